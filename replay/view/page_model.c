#include "replay/view/page_model.h"

#include <stdlib.h>

#include "replay/scores/standings.h"
#include "replay/text/json.h"

enum { MAX_ENTRIES = 2000, MAX_GAME_JSON = 1 << 20, MAX_DETAILS = 40 };

void page_model_clear(struct page_model *model)
{
    json_decref(model->log);
    model->log = NULL;
    bitmap_table_clear(&model->bitmaps);
}

static void add_entry(struct page_model *model, json_t *entry)
{
    if (!model->log)
        model->log = json_array();
    model->logged += json_array_append_new(model->log, entry) == 0;
    if (json_array_size(model->log) > MAX_ENTRIES)
        json_array_remove(model->log, 0);
}

void page_model_begin(struct page_model *model)
{
    add_entry(model, json_pack("{s:s}", "kind", "begin"));
}

void page_model_event(struct page_model *model, const struct karst_game *game,
                      const struct karst_event *event)
{
    add_entry(model, json_pack("{s:s, s:o}", "kind", "event", "event", json_of_event(game, event)));
}

void page_model_say(struct page_model *model, enum line_kind kind, const char *line)
{
    static const char *const kinds[] = {
        [SAID_STORY] = "story",   [SAID_INPUT] = "input",   [SAID_CHAT] = "chat",
        [SAID_SECRET] = "secret", [SAID_NOTICE] = "notice", [SAID_REFUSAL] = "refusal",
    };
    add_entry(model, json_pack("{s:s, s:o}", "kind", kinds[kind], "text", json_of_text(line)));
}

json_t *page_model_log(const struct page_model *model, int64_t first)
{
    json_t *entries = json_array();
    int64_t oldest = model->logged - (int64_t)json_array_size(model->log);
    for (int64_t i = max64(first, oldest); i < model->logged; i++)
        json_array_append(entries, json_array_get(model->log, (size_t)(i - oldest)));
    return entries;
}

/* What a game's json() writes of a frame, or with no frame its art(); null if that is not JSON. */
static json_t *json_from_game(const struct karst_ui *ui, const struct karst_frame *frame)
{
    char *written = malloc(MAX_GAME_JSON);
    if (!written)
        return NULL;
    struct karst_text text = text_over(written, MAX_GAME_JSON);
    if (frame)
        ui->json(frame, &text);
    else
        ui->art(&text);
    json_t *value = json_loadb(written, text.length, JSON_DECODE_ANY, NULL);
    free(written);
    return value ? value : json_null();
}

json_t *page_model_picture(struct page_model *model, const struct picture *picture,
                           struct page_room room)
{
    if (!picture_is_drawn(picture))
        return json_null();
    if (!picture->ui->script)
        return json_of_drawings(picture, room, &model->bitmaps);
    return picture->ui->json ? json_from_game(picture->ui, &picture->frame) : json_object();
}

static json_t *json_of_ui(const struct karst_ui *ui)
{
    json_t *skins = json_array();
    for (const struct karst_skin *skin = ui->skins; skin && skin->name; skin++)
        json_array_append_new(
            skins, json_pack("{s:s, s:b}", "name", skin->name, "is_printed", skin->is_printed));
    char help[TEXT_MAX_LINE];
    struct karst_text text = TEXT(help);
    karst_say(&text, "%s%s", ui->legend ? ui->legend : "", ui->keys ? ui->keys : "");
    const char *shown_by = ui->script ? "script" : ui->draw ? "canvas" : "transcript";
    return json_pack(
        "{s:s, s:o, s:s, s:b, s:b, s:s, s:o, s:o, s:o}", "shown_by", shown_by, "skins", skins,
        "script_skin", ui->script_skin ? ui->script_skin : "picture", "has_keys",
        ui->key && !ui->is_text_game, "fills_screen", ui->fills_screen && !ui->script,
        "control_keys", ui->control_keys ? ui->control_keys : "", "help", json_of_text(help), "art",
        ui->art ? json_from_game(ui, NULL) : json_null(), "sounds", json_of_text(ui->sounds));
}

json_t *page_model_instructions(const struct karst_setup *setup)
{
    char instructions[8192];
    struct karst_text text = TEXT(instructions);
    if (setup->game->instructions)
        setup->game->instructions(setup, &text);
    return json_of_text(instructions);
}

json_t *page_model_game(const struct karst_setup *setup, const struct karst_ui *ui)
{
    const struct karst_game *game = setup->game;
    struct names names;
    names_escape(&names, setup);
    json_t *players = json_array();
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        for (size_t each = json_array_size(players);
             setup->players[seat].name[0] && each <= (size_t)seat; each++)
            json_array_append_new(players, json_string(names.of[each]));
    json_t *whole = json_pack("{s:s, s:o, s:I, s:s?, s:o, s:o, s:o}", "name", game->name, "title",
                              json_of_text(game->title ? game->title : game->name), "rules_version",
                              (json_int_t)game->rules_version, "rules", setup_preset_name(setup),
                              "settings", json_of_settings(setup), "players", players,
                              "instructions", page_model_instructions(setup));
    json_object_set_new(whole, "tick_hz", json_integer(game->tick_hz));
    json_object_update_new(whole, json_of_ui(ui ? ui : &(struct karst_ui){0}));
    return whole;
}

json_t *page_model_standings(const struct run *run)
{
    const struct karst_game *game = run->game;
    struct standing standings[KARST_MAX_SEATS];
    int count = standings_of(run, standings);
    struct names names;
    names_escape(&names, &run->setup);
    json_t *columns = json_array(), *rows = json_array();
    for (int column = 0; column < names_count(game->scores); column++)
        json_array_append_new(columns, json_of_text(scores_column(game, column)));
    for (const struct standing *row = standings; row < standings + count; row++) {
        json_t *scores = json_array();
        for (int column = 0; game->scores[column]; column++)
            json_array_append_new(scores, json_integer(row->scores[column]));
        char haul[1024];
        struct karst_text text = TEXT(haul);
        standing_note(run, row, &text);
        json_array_append_new(rows, json_pack("{s:i, s:s, s:o, s:o}", "place", row->place, "name",
                                              names.of[row->seat], "scores", scores, "note",
                                              json_of_text(haul)));
    }
    return json_pack("{s:o, s:o}", "columns", columns, "rows", rows);
}

json_t *page_model_details(const struct viewer *viewer)
{
    json_t *changed = json_array(), *dice = json_array();
    char item[KARST_MAX_PATH + 128];
    struct viewer_change change;
    int changes = 0;
    for (uint32_t index = 0; viewer_next_change(viewer, &index, &change);) {
        if (changes++ >= MAX_DETAILS)
            continue;
        struct karst_text text = TEXT(item);
        viewer_say_change(viewer, &change, &text);
        json_array_append_new(changed, json_of_text(item));
    }
    for (int i = 0; i < min64(viewer->draw_count, MAX_DETAILS); i++) {
        struct karst_text text = TEXT(item);
        viewer_say_draw(&viewer->draws[i], &text);
        json_array_append_new(dice, json_of_text(item));
    }
    return json_pack("{s:o, s:i, s:o, s:I}", "changed", changed, "changes", changes, "dice", dice,
                     "draws", (json_int_t)viewer->draw_count);
}
