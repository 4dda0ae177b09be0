#include "cli/term/viewer.h"

#include <stdlib.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/term/tty.h"
#include "cli/term/turn_inspector.h"
#include "core/number.h"
#include "replay/term/editor.h"

enum { SPEEDS = 8, FIRST_SPEED = 2, FRAME_US = 20000 };
/* On a lower screen, a picture that would fill it gives up only one row. */
enum { ROOMY_HEIGHT = 27 };

/* In thousandths: of a turn a second, or in real time of the game's own pace. */
static const struct speed {
    const char *name;
    int pace;
} speeds[][SPEEDS] = {
    {{"0.5/s", 500},
     {"1/s", 1000},
     {"2/s", 2000},
     {"5/s", 5000},
     {"10/s", 10000},
     {"20/s", 20000},
     {"100/s", 100000},
     {"1000/s", 1000000}},
    {{"1/4x", 250},
     {"1/2x", 500},
     {"1x", 1000},
     {"2x", 2000},
     {"4x", 4000},
     {"8x", 8000},
     {"16x", 16000},
     {"64x", 64000}},
};

struct term_viewer {
    struct viewer model;
    struct layout layout;
    struct loop loop;
    struct loop_ticker ticker; /* it runs while the game plays */
    enum karst_status status;
    struct karst_error *error;

    bool is_playing, shows_inspector, asks_for_turn, is_pasting, takes_over, is_done;
    int speed;
    struct editor editor;
    char remark[sizeof(struct karst_error) + 64]; /* until the next key */
};

/* ---- Moving ---------------------------------------------------------------------------------- */

static void clear_log(void *layout)
{
    log_clear(&((struct layout *)layout)->log);
}

static void begin_turn(void *layout, uint32_t turn)
{
    (void)turn;
    ((struct layout *)layout)->in_inputs = false;
}

static void add_line(void *layout, enum line_kind kind, const char *line)
{
    char secret[TEXT_MAX_LINE];
    struct karst_text text = TEXT(secret);
    if (kind == SAID_SECRET)
        karst_say(&text, "[%s]", line);
    layout_say(layout, kind, kind == SAID_SECRET ? secret : line);
}

static const struct speed *speed_of(const struct term_viewer *viewer)
{
    return &speeds[viewer->model.run->game->tick_hz > 0][viewer->speed];
}

static int64_t turn_us(const struct term_viewer *viewer)
{
    return 1000000000 / (speed_of(viewer)->pace * max64(viewer->model.run->game->tick_hz, 1));
}

static int64_t turns_a_tick(const struct term_viewer *viewer)
{
    return (FRAME_US + turn_us(viewer) - 1) / turn_us(viewer);
}

static void set_playing(struct term_viewer *viewer, bool is_playing)
{
    viewer->is_playing = is_playing && viewer->model.turn < viewer->model.seek.turns;
    if (viewer->is_playing)
        loop_start_ticker(&viewer->loop, &viewer->ticker, turns_a_tick(viewer) * turn_us(viewer));
    else
        loop_stop_ticker(&viewer->loop, &viewer->ticker);
}

/* Shows where a move of the model has ended. */
static void show(struct term_viewer *viewer, enum karst_status status)
{
    struct viewer *model = &viewer->model;
    viewer->status = status;
    layout_show(&viewer->layout, &(struct scene){.setup = model->picture.frame.setup,
                                                 .picture = &model->picture,
                                                 .turn = model->turn,
                                                 .seat = -1,
                                                 .outcome = run_outcome(model->run)});
    viewer->layout.log.scroll = 0;
    if (model->turn == model->seek.turns)
        set_playing(viewer, false);
}

static void go_to(struct term_viewer *viewer, int64_t turn)
{
    show(viewer, viewer_go(&viewer->model, (uint32_t)max64(turn, 0), viewer->error));
}

/* The game waits while a page covers it. It makes up for one late tick, but not for a long stop. */
static void tick(void *context, int64_t count)
{
    struct term_viewer *viewer = context;
    int64_t turns = turns_a_tick(viewer);
    if (!layout_is_covered(&viewer->layout))
        go_to(viewer, viewer->model.turn + turns * min64(count, turns > 1 ? 2 : 1));
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_timeline(const struct term_viewer *viewer, struct karst_pen *pen)
{
    enum { STATE_WIDTH = 16 };
    const struct seek *seek = &viewer->model.seek;
    uint32_t turn = viewer->model.turn;
    if (turn == seek->turns && seek_trouble(seek, NULL) != KARST_OK) {
        struct karst_ink alarm = KARST_INK(KARST_RED, KARST_BOLD);
        if (seek->status == KARST_DIVERGED)
            karst_write(pen, alarm,
                        "Cannot go on: the next turn does not replay. %s diff says why.",
                        SAFE(program_words()));
        else
            karst_write(pen, alarm, "Cannot go on: %s", SAFE(seek->trouble.message));
        return;
    }
    if (viewer->is_playing)
        karst_write(pen, KARST_INK(KARST_GREEN, KARST_BOLD), "playing %s", speed_of(viewer)->name);
    else if (turn < seek->turns)
        karst_write(pen, KARST_INK(KARST_YELLOW, KARST_BOLD), "paused  %s", speed_of(viewer)->name);
    else
        karst_write(pen, KARST_STRONG, "%s", seek->status == KARST_OK ? "the end" : "unfinished");
    pen->x = STATE_WIDTH;
    if (viewer->model.options.perspective.reveal)
        karst_write(pen, KARST_INK(KARST_MAGENTA, KARST_BOLD), "revealed ");
    if (viewer->layout.skin_fault)
        karst_write(pen, KARST_INK(KARST_YELLOW, 0), "%s ", viewer->layout.skin_fault);
    int width = pen->box.height > 1 ? pen->box.width - pen->x - 1 : 0;
    for (int64_t i = 0; i < width; i++) {
        bool passed = i * seek->turns < (int64_t)turn * width;
        karst_write(pen, passed ? KARST_INK(KARST_CYAN, 0) : KARST_FAINT, "%s", passed ? "━" : "─");
    }
}

static void draw_foot(const struct term_viewer *viewer, struct karst_box foot)
{
    struct karst_pen pen = {foot, 0, 0};
    if (viewer->asks_for_turn) {
        karst_write(&pen, KARST_STRONG, "Go to turn: ");
        editor_draw(&viewer->editor, &pen, KARST_PLAIN);
    } else if (viewer->remark[0]) {
        karst_write(&pen, KARST_INK(KARST_YELLOW, KARST_BOLD), "%s", SAFE(viewer->remark));
    } else {
        draw_timeline(viewer, &pen);
    }
    pen.x++;
    if (foot.height > 1)
        karst_next_row(&pen);
    char hints[256];
    struct karst_text text = TEXT(hints);
    karst_say(&text, "Space %s\th l step\t%s\tt take over\t? keys",
              viewer->is_playing ? "pause" : "play",
              viewer->shows_inspector ? "Enter all of this turn\tf hide"
                                      : "n event\tr reveal\tf fields, dice");
    layout_draw_hints(&pen, viewer->asks_for_turn ? "Enter go\tEsc back" : hints);
}

static void draw(void *context, struct karst_box screen)
{
    struct term_viewer *viewer = context;
    struct layout *layout = &viewer->layout;
    if (layout_draw_cover(layout, screen))
        return;
    char corner[96];
    struct karst_text text = TEXT(corner);
    karst_say(&text, "turn %s of %s", GROUPED(viewer->model.turn),
              GROUPED(viewer->model.seek.turns));
    bool is_tight = layout_is_filled(layout) && screen.height < ROOMY_HEIGHT;
    struct karst_box foot =
        karst_cut_bottom(&screen, is_tight || layout_is_compact(screen) ? 1 : 2);
    struct karst_box title =
        is_tight ? karst_cut_left(&foot, (int)text.length + 2) : karst_cut_top(&screen, 1);
    if (is_tight)
        karst_write(KARST_PEN(title, 0, 0), KARST_INK(KARST_UNCOLOURED, KARST_REVERSE), "%s",
                    corner);
    else
        layout_draw_title(layout, title, corner);
    if (viewer->shows_inspector)
        turn_inspector_draw(
            &viewer->model,
            karst_cut_bottom(&screen, (int)max64(3, min64(screen.height * 2 / 7, 8))));
    layout_draw_game(layout, screen);
    draw_foot(viewer, foot);
    canvas_drop_buttons(screen.canvas); /* their keys mean other things here */
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void remark(struct term_viewer *viewer, const char *words)
{
    struct karst_text text = TEXT(viewer->remark);
    karst_say(&text, "%s", words);
}

static void open_help(struct layout *layout)
{
    layout_new_page(layout);
    layout_write_page(layout,
                      "KEYS\n"
                      "  Space         play or pause\n"
                      "  + -           faster or slower\n"
                      "  h l           a turn back or on (or the arrows)\n"
                      "  H L           ten turns (or Shift and an arrow)\n"
                      "  Home End      the first turn or the last\n"
                      "  g             go to a turn (or just type its number)\n"
                      "  n p           the next notable event, or the one before\n"
                      "  s             follow the next player\n"
                      "  r             reveal what the players could not see\n"
                      "  f             show the inputs, the fields that changed and the dice\n"
                      "  Enter         all of those for this turn, with call sites\n"
                      "  t             take over from here, into a new recording\n"
                      "  Tab           change the skin\n"
                      "  PgUp PgDn     read back through the log\n"
                      "  q             quit\n\n%s",
                      layout->scene.picture->ui->legend ? layout->scene.picture->ui->legend : "");
    layout_open_page(layout);
}

static void press_in_question(struct term_viewer *viewer, int key)
{
    viewer->asks_for_turn = key != KARST_KEY_ENTER && key != KARST_KEY_ESCAPE;
    editor_press(&viewer->editor, key);
    if (key != KARST_KEY_ENTER || !viewer->editor.text[0])
        return;
    int64_t turn;
    struct karst_error error;
    if (number_whole(text_trim(viewer->editor.text), 0, viewer->model.seek.turns, &turn, &error))
        remark(viewer, error.message);
    else
        go_to(viewer, turn);
}

static void go_to_notable(struct term_viewer *viewer, int direction)
{
    struct viewer *model = &viewer->model;
    int64_t found;
    show(viewer, viewer_find_notable(model, model->turn, direction, &found, viewer->error));
    if (found >= 0)
        go_to(viewer, found);
    else
        remark(viewer, direction > 0 ? "Nothing notable comes later." : "Nothing notable before.");
}

/* The keys that move through the game, and so pause it. False for any other. */
static bool press_to_move(struct term_viewer *viewer, int key)
{
    int64_t turn = viewer->model.turn;
    if (key == 'l' || key == KARST_KEY_RIGHT || key == 'h' || key == KARST_KEY_LEFT) {
        go_to(viewer, turn + (key == 'l' || key == KARST_KEY_RIGHT ? 1 : -1));
    } else if (key == 'L' || key == KARST_KEY_SHIFT_RIGHT || key == 'H' ||
               key == KARST_KEY_SHIFT_LEFT) {
        go_to(viewer, turn + (key == 'L' || key == KARST_KEY_SHIFT_RIGHT ? 10 : -10));
    } else if (key == KARST_KEY_HOME || key == KARST_KEY_END || key == 'G') {
        go_to(viewer, key == KARST_KEY_HOME ? 0 : viewer->model.seek.turns);
    } else if (key == 'n' || key == 'p' || key == 'N') {
        go_to_notable(viewer, key == 'n' ? 1 : -1);
    } else if (key == 'g' || (key >= '0' && key <= '9')) {
        viewer->asks_for_turn = true;
        editor_set(&viewer->editor, (char[]){key == 'g' ? '\0' : (char)key, '\0'});
    } else {
        return false;
    }
    set_playing(viewer, false);
    return true;
}

static void change_speed(struct term_viewer *viewer, int change)
{
    viewer->speed = (int)max64(0, min64(viewer->speed + change, SPEEDS - 1));
    set_playing(viewer, viewer->is_playing);
}

/* In a game with secrets that would give them away, so it waits until they are revealed. */
static void follow_next_player(struct term_viewer *viewer)
{
    struct viewer *model = &viewer->model;
    struct perspective other = model->options.perspective;
    unsigned present = model->run->present;
    unsigned later = present & ~seats_below(model->picture.frame.seat + 1);
    if (model->run->game->input_audience && !other.reveal) {
        remark(viewer, "The players keep secrets from each other. Press r to reveal them first.");
    } else if (present) {
        other = (struct perspective){true, seats_first(later ? later : present), other.reveal};
        show(viewer, viewer_set_perspective(model, other, viewer->error));
        karst_say((struct karst_text[]){TEXT(viewer->remark)}, "Following %s.",
                  model->run->setup.players[other.seat].name);
    }
}

static void press(struct term_viewer *viewer, int key)
{
    struct viewer *model = &viewer->model;
    if (key == ' ') {
        if (model->turn == model->seek.turns)
            go_to(viewer, 0);
        set_playing(viewer, !viewer->is_playing);
    } else if (key == '+' || key == '=' || key == KARST_KEY_UP) {
        change_speed(viewer, 1);
    } else if (key == '-' || key == KARST_KEY_DOWN) {
        change_speed(viewer, -1);
    } else if (key == 'r') {
        struct perspective other = model->options.perspective;
        other.reveal = !other.reveal;
        show(viewer, viewer_set_perspective(model, other, viewer->error));
    } else if (key == 's') {
        follow_next_player(viewer);
    } else if (key == 'f' || key == 'd') {
        viewer->shows_inspector = !viewer->shows_inspector;
    } else if (key == KARST_KEY_ENTER) {
        turn_inspector_open_page(model, &viewer->layout);
    } else if (key == 't' && run_over(model->run)) {
        remark(viewer, "The game is over here. Step back to take over.");
    } else if (key == '?') {
        open_help(&viewer->layout);
    } else {
        viewer->takes_over = key == 't';
        viewer->is_done = key == 't' || key == 'q' || key == TTY_CONTROL('D');
    }
}

static void take_key(void *context, int key)
{
    struct term_viewer *viewer = context;
    viewer->remark[0] = '\0';
    if (key == TTY_HANG_UP)
        viewer->is_done = true;
    else if (key == TTY_PASTE_BEGIN || key == TTY_PASTE_END)
        viewer->is_pasting = key == TTY_PASTE_BEGIN;
    else if (viewer->asks_for_turn)
        press_in_question(viewer, key);
    else if (!viewer->is_pasting && !layout_press(&viewer->layout, key) &&
             !press_to_move(viewer, key))
        press(viewer, key);
}

/* ---- Running --------------------------------------------------------------------------------- */

static enum karst_status run_viewer(struct term_viewer *viewer, const struct viewing *viewing)
{
    struct viewer *model = &viewer->model;
    struct karst_error *error = viewer->error;
    struct viewer_options options = {
        .path = viewing->path,
        .games = catalog_games(),
        .number = viewing->number,
        .find_ui = catalog_ui,
        .perspective = viewing->perspective,
        .lead_in = LOG_LINES,
        .output = {clear_log, begin_turn, add_line, NULL, &viewer->layout}};
    enum karst_status status = viewer_open(model, &options, error);
    if (status != KARST_OK)
        return status;
    layout_begin(&viewer->layout, model->picture.ui);
    go_to(viewer, viewing->turn);
    if ((status = viewer->status) || (status = seek_check_turn(&model->seek, viewing->turn, error)))
        return status;
    if (!tty_open(&viewer->loop, (struct tty_client){draw, take_key, viewer}))
        return fail(error, KARST_SYSTEM, "this terminal cannot show the viewer");
    while (viewer->status == KARST_OK && !viewer->is_done && !interrupted())
        loop_once(&viewer->loop);
    tty_close();
    return viewer->status || viewer->takes_over ? viewer->status
                                                : seek_trouble(&model->seek, error);
}

enum karst_status term_view(struct viewing *viewing, struct karst_error *error)
{
    struct term_viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return fail_memory(error);
    viewer->error = error;
    viewer->speed = FIRST_SPEED;
    viewer->layout.wanted_skin = viewing->skin;
    viewer->loop = LOOP(&system_clock);
    viewer->ticker = (struct loop_ticker){.tick = tick, .context = viewer};
    enum karst_status status = run_viewer(viewer, viewing);
    viewing->skin = viewer->layout.wanted_skin;
    viewing->turn = viewer->model.turn;
    viewing->takes_over = viewer->takes_over;
    layout_clear(&viewer->layout);
    viewer_close(&viewer->model);
    free(viewer);
    return status;
}
