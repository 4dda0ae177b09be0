#include "cli/term/stage.h"

#include <stdlib.h>
#include <string.h>

#include "cli/term/tty.h"

enum {
    LEAST_WIDTH = 32,
    LEAST_HEIGHT = 10,
    FULL_HEIGHT = 18,
    LEAST_LOG_WIDTH = 28,
    LEAST_LOG_HEIGHT = 6,
};

const struct renderer *renderer_for(const struct karst_game *game)
{
    static const struct renderer *const renderers[] = {&wumpus_renderer, &delve_renderer};
    for (size_t i = 0; i < COUNT(renderers); i++)
        if (renderers[i]->game == game)
            return renderers[i];
    return NULL;
}

/* ---- Following the game ---------------------------------------------------------------------- */

static void forget_game(struct stage *stage)
{
    free(stage->memory);
    free(stage->view);
    stage->memory = stage->view = NULL;
    stage->renderer = NULL;
    stage->scene.view = NULL;
}

/* Without the memory for a picture, there are still the words. */
void stage_begin(struct stage *stage, const struct karst_setup *setup)
{
    const struct renderer *renderer = renderer_for(setup->game);
    forget_game(stage);
    stage->setup = *setup;
    stage->log.news = stage->log.end;
    if (!renderer)
        return;
    stage->memory = calloc(1, renderer->memory_size);
    stage->view = malloc(setup->game->view_size);
    if (!stage->memory || !stage->view)
        return;
    stage->renderer = renderer;
    stage->skin = 0;
    for (int skin = 0; skin < RENDERER_SKINS && stage->wanted_skin; skin++)
        if (strcmp(renderer->skins[skin].name, stage->wanted_skin) == 0)
            stage->skin = skin;
    if (renderer->begin)
        renderer->begin(stage->memory, setup);
}

void stage_hear(struct stage *stage, const struct karst_event *event)
{
    stage->hearing_inputs = false;
    if (stage->renderer)
        stage->needless_lines = stage->renderer->hear(stage->memory, event);
}

void stage_say(struct stage *stage, enum line_kind kind, const char *line)
{
    const struct renderer *renderer = stage->renderer;
    if (kind == SAID_INPUT && !stage->hearing_inputs) {
        stage->log.news = stage->log.end;
        if (renderer)
            renderer->next_turn(stage->memory);
    }
    stage->hearing_inputs = kind == SAID_INPUT;
    if (stage->needless_lines > 0)
        stage->needless_lines--;
    else if (kind != SAID_INPUT || !renderer || !renderer->hides_inputs)
        log_add(&stage->log, kind, line);
}

void stage_show(struct stage *stage, const struct scene *scene)
{
    struct scene *copy = &stage->scene;
    *copy = *scene;
    copy->view = NULL;
    stage->hearing_inputs = false;
    if (scene->setup && scene->view && stage->renderer &&
        stage->renderer->game == scene->setup->game)
        copy->view = memcpy(stage->view, scene->view, scene->setup->game->view_size);
    if (scene->setup)
        copy->setup = memcpy(&stage->setup, scene->setup, sizeof stage->setup);
    if (scene->party)
        copy->party = memcpy(&stage->party, scene->party, sizeof stage->party);
    if (scene->question) {
        struct karst_text text = TEXT(stage->question);
        text_escape(&text, scene->question);
        copy->question = stage->question;
    }
}

void stage_close(struct stage *stage)
{
    forget_game(stage);
    log_clear(&stage->log);
    log_clear(&stage->page);
}

const struct renderer *stage_renderer(const struct stage *stage)
{
    return stage->scene.view ? stage->renderer : NULL;
}

struct sight stage_sight(const struct stage *stage)
{
    return (struct sight){stage->memory, &stage->scene, stage->skin, "", NULL};
}

bool stage_is_printed(const struct stage *stage)
{
    return stage_renderer(stage) && stage->renderer->skins[stage->skin].is_printed;
}

void stage_set_skin(struct stage *stage, int skin)
{
    stage->skin = skin;
    stage->wanted_skin = stage->renderer->skins[skin].name;
}

/* ---- The page, and keys ---------------------------------------------------------------------- */

void stage_new_page(struct stage *stage)
{
    log_clear(&stage->page);
    stage->page_is_open = false;
}

static void add_to_page(void *page, enum line_kind kind, const char *line)
{
    log_add(page, kind, line);
}

void stage_write_page(struct stage *stage, const char *format, ...)
{
    char words[2 * TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    transcript_say(&(struct transcript){.say = add_to_page, .context = &stage->page}, SAID_STORY,
                   words);
}

void stage_open_page(struct stage *stage)
{
    stage->page_is_open = true;
    log_scroll_to_top(&stage->page);
}

bool stage_press(struct stage *stage, int key)
{
    bool paging = stage->page_is_open;
    struct log *log = paging ? &stage->page : &stage->log;
    int leaf = (int)most(log->box.height - 2, 1);
    if (key == PRESS_PAGE_UP)
        log_scroll(log, leaf);
    else if (key == PRESS_PAGE_DOWN || (paging && key == ' ' && log->scroll > 0))
        log_scroll(log, -leaf);
    else if (paging && (key == PRESS_UP || key == PRESS_DOWN))
        log_scroll(log, key == PRESS_UP ? 1 : -1);
    else if (paging)
        stage->page_is_open = false;
    else if (key == PRESS_TAB && stage_renderer(stage))
        stage_set_skin(stage, (stage->skin + 1) % RENDERER_SKINS);
    else
        return false;
    return true;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

bool stage_is_compact(struct box screen)
{
    return screen.canvas->height < FULL_HEIGHT;
}

bool stage_draw_cover(struct stage *stage, struct box screen)
{
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        struct pen pen = {screen, 0, 0};
        pen_flow(&pen, " ", STRONG, "Too small:");
        pen_flow(&pen, " ", PLAIN, "%dx%d.", screen.width, screen.height);
        pen_flow(&pen, " ", PLAIN, "karst needs");
        pen_flow(&pen, " ", PLAIN, "%dx%d.", LEAST_WIDTH, LEAST_HEIGHT);
        pen_flow(&pen, " ", FAINT, "Ctrl-C quits.");
        return true;
    }
    if (!stage->page_is_open)
        return false;
    struct box foot = box_cut_bottom(&screen, 1);
    log_draw(&stage->page, screen);
    stage_draw_hints(PEN(foot, 0, 0), "↑↓ scroll\tEsc back");
    return true;
}

void stage_draw_title(const struct stage *stage, struct box row, const char *corner)
{
    const struct ink bar = INK(UNCOLOURED, REVERSE);
    const char *title = stage->scene.setup ? stage->setup.game->title : "karst";
    char caption[256];
    struct karst_text text = TEXT(caption);
    struct sight sight = stage_sight(stage);
    if (stage_renderer(stage))
        stage->renderer->caption(&sight, &text);

    int spare = row.width - canvas_columns(row.canvas, caption, text.length) - 2;
    int corner_width = canvas_columns(row.canvas, corner, strlen(corner)) + 2;
    struct pen pen = {row, 1, 0};
    box_fill(row, bar, " ");
    if (spare >= corner_width + (int)strlen(title) + 3)
        pen_say(&pen, INK(UNCOLOURED, REVERSE | BOLD), "%s   ", title);
    pen_column(&pen, bar, caption, (int)most(row.width - corner_width - pen.x, 1));
    pen_say(PEN(row, row.width - corner_width + 1, 0), bar, "%s", corner);
}

static void draw_rule(struct box *box)
{
    if (box->height > 3)
        box_fill(box_cut_top(box, 1), FAINT, "─");
}

/* The picture is at the top left, with its facts beside it. The log is below both if that leaves
 * it room enough, and otherwise down the right side. */
void stage_draw_game(struct stage *stage, const struct sight *sight, struct box box)
{
    const struct renderer *renderer = stage_renderer(stage);
    stage->hindrance = NULL;
    if (stage_is_printed(stage)) {
        log_print(&stage->log, box, stage->log.end);
        return;
    }
    if (!renderer) {
        log_draw(&stage->log, box);
        return;
    }
    struct sight shown = *sight;
    stage->hindrance = renderer->hindrance ? renderer->hindrance(shown.skin, box) : NULL;
    shown.skin = stage->hindrance ? 0 : shown.skin;
    struct extent wanted = renderer->measure(&shown, box);
    bool log_is_beside =
        box.width - wanted.width > LEAST_LOG_WIDTH && box.height - wanted.height < LEAST_LOG_HEIGHT;
    struct box side = box_cut_top(&box, log_is_beside ? box.height : wanted.height);
    renderer->draw(&shown, box_cut_left(&side, wanted.width));
    box_cut_left(&side, 1);
    if (!log_is_beside) {
        if (renderer->draw_facts)
            renderer->draw_facts(&shown, side);
        draw_rule(&box);
    } else if (renderer->draw_facts) {
        box = side;
        renderer->draw_facts(&shown, box_cut_top(&box, box.height / 2));
        draw_rule(&box);
    } else {
        box = side;
    }
    log_draw(&stage->log, box);
}

void stage_draw_hints(struct pen *pen, const char *hints)
{
    enum { GAP = 2 };
    const struct canvas *canvas = pen->box.canvas;
    const char *last = strrchr(hints, '\t') ? strrchr(hints, '\t') + 1 : hints;
    int limit = pen->box.width - canvas_columns(canvas, last, strlen(last));
    for (const char *hint = hints; hint <= last; hint += strcspn(hint, "\t") + 1) {
        size_t length = strcspn(hint, "\t"), key = strcspn(hint, " \t");
        if (pen->x + (hint == last ? 0 : canvas_columns(canvas, hint, length) + GAP) > limit)
            continue;
        pen_write(pen, STRONG, hint, key);
        pen_write(pen, FAINT, hint + key, length - key);
        pen->x += GAP;
    }
}
