#include "replay/view/picture.h"

#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/sentence.h"
#include "core/session.h"

enum { USUAL_WIDTH = 40, USUAL_HEIGHT = 12 };

enum karst_status picture_adopt_ui(const struct karst_ui *table, struct karst_ui *ui,
                                   struct karst_error *error)
{
    enum karst_status status = table_adopt(table, ui, sizeof *ui, "karst_ui", error);
    if (status == KARST_OK && !ui->draw)
        return fail(error, KARST_REFUSED, "a screen's table needs a .draw");
    for (const struct karst_skin *skin = ui->skins; status == KARST_OK && skin && skin->name;
         skin++)
        if (!is_identifier(skin->name) || strcmp(skin->name, "plain") == 0)
            return fail(error, KARST_REFUSED, "a skin needs a lower-case name other than plain");
    if (status == KARST_OK && ui->script_skin && !is_identifier(ui->script_skin))
        return fail(error, KARST_REFUSED, "a script's skin needs a lower-case name");
    return status;
}

static size_t view_size_of(const struct karst_game *game)
{
    return game->observe ? game->view_size : game->state_size;
}

static void take_setup(struct picture *picture, const struct karst_setup *setup)
{
    picture->setup = *setup;
    picture->setup.seed = 0;
    picture->setup.file = NULL; /* it may hold secrets, and a picture may outlast it */
    names_escape(&picture->names, setup);
}

enum karst_status picture_open(struct picture *picture, const struct karst_ui *ui,
                               const struct karst_setup *setup, struct karst_error *error)
{
    static const struct karst_ui no_ui;
    *picture = (struct picture){.ui = ui ? ui : &no_ui};
    take_setup(picture, setup);
    picture->memory = malloc(picture->ui->memory_size + 1);
    picture->view = malloc(ui ? view_size_of(setup->game) : 1);
    picture->frame = (struct karst_frame){.setup = &picture->setup,
                                          .names = picture->names.of,
                                          .memory = picture->memory,
                                          .draft = picture->draft};
    if (!picture->memory || !picture->view) {
        picture_close(picture);
        return fail_memory(error);
    }
    picture_restart(picture);
    return KARST_OK;
}

void picture_close(struct picture *picture)
{
    free(picture->memory);
    free(picture->view);
    *picture = (struct picture){0};
}

void picture_restart(struct picture *picture)
{
    memset(picture->memory, 0, picture->ui->memory_size);
    if (picture->ui->begin)
        picture->ui->begin(picture->memory, &picture->setup);
}

uint32_t picture_history(const struct picture *picture)
{
    const struct karst_ui *ui = picture->ui;
    if (ui->memory_size == 0 || (!ui->event && !ui->next_turn && !ui->chat))
        return 0;
    return ui->history ? ui->history : SESSION_ALL_TURNS;
}

void picture_next_turn(struct picture *picture)
{
    if (picture->ui->next_turn)
        picture->ui->next_turn(picture->memory);
}

bool picture_event(struct picture *picture, const struct karst_event *event)
{
    return picture->ui->event && picture->ui->event(picture->memory, event);
}

void picture_chat(struct picture *picture, int seat, const char *words)
{
    char safe[TEXT_ESCAPED(TEXT_MAX_CHAT)];
    text_escape((struct karst_text[]){TEXT(safe)}, words);
    if (picture->ui->chat)
        picture->ui->chat(picture->memory, seat, safe);
}

void picture_look(struct picture *picture, struct run *run, int seat)
{
    struct karst_frame *frame = &picture->frame;
    take_setup(picture, &run->setup);
    if (picture->ui->draw)
        frame->view =
            memcpy(picture->view, run_observe(run, (int)max64(seat, 0)), view_size_of(run->game));
    frame->seat = seat;
    frame->is_asked = false;
    frame->state = NULL;
    frame->turn = run->turn;
}

void picture_set_draft(struct picture *picture, const char *typed)
{
    struct karst_text text = TEXT(picture->draft);
    if (*typed)
        sentence_parse(picture->frame.setup->game, "", typed, &text, &(struct karst_input){0},
                       NULL);
}

bool picture_is_drawn(const struct picture *picture)
{
    return picture && picture->frame.view;
}

bool picture_has_keys(const struct picture *picture)
{
    return picture_is_drawn(picture) && picture->ui->key && !picture->ui->is_text_game;
}

bool picture_fills_screen(const struct picture *picture)
{
    return picture_is_drawn(picture) && picture->ui->fills_screen;
}

int picture_skin_count(const struct picture *picture)
{
    int count = 0;
    while (picture_is_drawn(picture) && picture->ui->skins && picture->ui->skins[count].name)
        count++;
    return count;
}

int picture_find_skin(const struct picture *picture, const char *name)
{
    for (int skin = 0; name && skin < picture_skin_count(picture); skin++)
        if (strcmp(picture->ui->skins[skin].name, name) == 0)
            return skin;
    return -1;
}

bool picture_is_printed(const struct picture *picture)
{
    return picture_skin_count(picture) > 0 && picture->ui->skins[picture->frame.skin].is_printed;
}

struct picture_fit picture_fit(const struct picture *picture, struct karst_box room)
{
    const struct karst_ui *ui = picture->ui;
    struct picture_fit fit = {picture->frame, NULL, ui->width ? ui->width : USUAL_WIDTH,
                              ui->height ? ui->height : USUAL_HEIGHT};
    if (ui->skin_fault && (fit.skin_fault = ui->skin_fault(&fit.frame, room)))
        fit.frame.skin = 0;
    if (ui->fills_screen) {
        fit.width = room.width;
        fit.height = room.height;
    } else if (ui->measure) {
        ui->measure(&fit.frame, room, &fit.width, &fit.height);
    }
    fit.width = (int)max64(0, min64(fit.width, room.width));
    fit.height = (int)max64(0, min64(fit.height, room.height));
    return fit;
}

void picture_draw(const struct picture *picture, struct karst_box box)
{
    if (!picture_is_drawn(picture))
        return;
    struct picture_fit fit = picture_fit(picture, box);
    picture->ui->draw(&fit.frame, karst_inset(box, 0, 0, fit.width, fit.height));
    karst_cut_left(&box, fit.width + 1);
    if (picture->ui->draw_panel)
        picture->ui->draw_panel(&fit.frame, box);
}

void picture_caption(const struct picture *picture, struct karst_text *text)
{
    if (picture_is_drawn(picture) && picture->ui->caption)
        picture->ui->caption(&picture->frame, text);
}

const char *picture_hints(const struct picture *picture)
{
    const char *hints = picture_is_drawn(picture) && picture->ui->hints
                            ? picture->ui->hints(&picture->frame)
                            : NULL;
    return hints ? hints : "";
}

enum karst_key_use picture_key(struct picture *picture, int key, struct karst_input *input)
{
    *input = (struct karst_input){0};
    bool scrolls = key == KARST_KEY_PAGE_UP || key == KARST_KEY_PAGE_DOWN;
    bool is_reserved = key == '/' || (scrolls && !picture_fills_screen(picture));
    if (!picture_is_drawn(picture) || !picture->ui->key || is_reserved)
        return KARST_KEY_IGNORED;
    return picture->ui->key(picture->memory, &picture->frame, key, input);
}

bool picture_key_up(struct picture *picture, int key, struct karst_input *input)
{
    *input = (struct karst_input){0};
    return picture_is_drawn(picture) && picture->ui->key_up &&
           picture->ui->key_up(picture->memory, &picture->frame, key, input);
}

void picture_confirm(const struct picture *picture, const struct karst_input *input, bool is_typed,
                     struct karst_text *question)
{
    if (picture_is_drawn(picture) && picture->ui->confirm)
        picture->ui->confirm(&picture->frame, input, is_typed, question);
}

void picture_exercise(const struct picture *picture)
{
    enum { WIDTH = 80, HEIGHT = 22, PIXEL_WIDTH = 320, PIXEL_HEIGHT = 200 };
    struct karst_canvas canvas = {.unicode = true, .colours = CANVAS_RICH};
    struct picture shown =
        *picture; /* it is only read, so its pointers into the original will do */
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    for (int skin = 0; picture_is_drawn(picture) && skin < max64(picture_skin_count(picture), 1);
         skin++) {
        shown.frame.skin = skin;
        picture_draw(&shown, canvas_clear(&canvas, WIDTH, HEIGHT));
        picture_caption(&shown, &text);
        picture_hints(&shown);
        if (shown.ui->describe)
            shown.ui->describe(&shown.frame, &text);
        if (shown.ui->json)
            shown.ui->json(&shown.frame, &text);
    }
    canvas.pixel_width = PIXEL_WIDTH;
    canvas.pixel_height = PIXEL_HEIGHT;
    if (picture_fills_screen(picture))
        picture_draw(picture, canvas_clear(&canvas, WIDTH, HEIGHT));
    canvas_free(&canvas);
}
