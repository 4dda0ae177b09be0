/* The layout learns from events, as it does in a live game. So a step forward tells it one more
 * turn, and any other jump begins again and retells the turns that lead there. */
#include "cli/term/viewer.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/term/editor.h"
#include "cli/term/tty.h"
#include "cli/term/turn_inspector.h"
#include "core/number.h"

enum { RETOLD_TURNS = 2000, FIRST_SPEED = 2, FRAME_MS = 20 };

static const struct speed {
    const char *name;
    int turn_ms;
} speeds[] = {{"0.5", 2000}, {"1", 1000}, {"2", 500},  {"5", 200},
              {"10", 100},   {"20", 50},  {"100", 10}, {"1000", 1}};

struct viewer {
    struct seek *seek;
    struct viewing *viewing;
    struct layout layout;
    struct picture picture;
    struct transcript transcript;
    struct loop loop;
    struct workings workings;
    bool awaits_set_up; /* the next record is the game's first */
    enum karst_status status;
    struct karst_error *error;

    bool is_playing, shows_workings, asks_for_turn, is_pasting, is_done;
    int speed;
    int64_t stepped_at_ms;
    struct editor editor;
    char remark[sizeof(struct karst_error) + 64]; /* until the next key */
};

/* ---- Moving ---------------------------------------------------------------------------------- */

static void pass_line(void *context, enum line_kind kind, const char *line)
{
    struct viewer *viewer = context;
    char secret[TEXT_MAX_LINE];
    struct karst_text text = TEXT(secret);
    if (kind == SAID_SECRET)
        karst_say(&text, "[%s]", line);
    workings_hear(&viewer->workings, kind, line);
    layout_say(&viewer->layout, kind, kind == SAID_SECRET ? secret : line);
}

static enum karst_status tell_record(void *context, struct playback *p, struct karst_error *error)
{
    (void)error;
    struct viewer *viewer = context;
    if (viewer->awaits_set_up)
        transcript_step(&viewer->transcript, &p->run, NULL);
    else
        transcript_record(&viewer->transcript, p);
    viewer->awaits_set_up = false;
    return KARST_OK;
}

static void tell_turns(struct viewer *viewer, uint32_t first, uint32_t last)
{
    struct run *run = &viewer->seek->playback.run;
    struct watcher watcher = {tell_record, viewer};
    viewer->awaits_set_up = first == 0;
    for (uint32_t turn = first; turn <= last && viewer->status == KARST_OK; turn++) {
        struct tracer tracer = workings_begin(&viewer->workings);
        viewer->layout.in_inputs = false;
        viewer->status = seek_to(viewer->seek, turn, &watcher, &tracer, viewer->error);
    }
    viewer->viewing->turn = last;
    picture_look(&viewer->picture, run, seats_first(viewer->transcript.audience));
    viewer->picture.frame.state = viewer->viewing->reveal ? run->state : NULL;
    struct scene scene = {.setup = &run->setup,
                          .picture = &viewer->picture,
                          .turn = last,
                          .seat = -1,
                          .outcome = run_outcome(run)};
    layout_show(&viewer->layout, &scene);
    viewer->layout.log.scroll = 0;
}

static void retell(struct viewer *viewer, uint32_t turn)
{
    viewer->transcript.reveal = viewer->viewing->reveal;
    log_clear(&viewer->layout.log);
    layout_begin(&viewer->layout, viewer->picture.ui);
    picture_restart(&viewer->picture);
    tell_turns(viewer, (uint32_t)most((int64_t)turn - RETOLD_TURNS, 0), turn);
}

static void go_to(struct viewer *viewer, int64_t wanted)
{
    uint32_t now = viewer->viewing->turn;
    uint32_t turn = (uint32_t)most(0, least(wanted, viewer->seek->turns));
    if (turn > now && turn - now <= RETOLD_TURNS)
        tell_turns(viewer, now + 1, turn);
    else if (turn != now)
        retell(viewer, turn);
    viewer->is_playing &= turn < viewer->seek->turns;
}

/* Plays the turns that have fallen due, and returns how long to wait. Time spent stopped, or
 * behind a page, is not made up. */
static int keep_time(struct viewer *viewer)
{
    int turn_ms = speeds[viewer->speed].turn_ms;
    int64_t now_ms = loop_now_us(&viewer->loop) / 1000;
    if (!viewer->is_playing || viewer->layout.page_is_open) {
        viewer->stepped_at_ms = now_ms;
        return -1;
    }
    int64_t due = (now_ms - viewer->stepped_at_ms) / turn_ms;
    viewer->stepped_at_ms += due * turn_ms;
    go_to(viewer, viewer->viewing->turn + least(due, 1 + 2 * FRAME_MS / turn_ms));
    return (int)most(viewer->stepped_at_ms + turn_ms - now_ms, FRAME_MS);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_timeline(const struct viewer *viewer, struct karst_pen *pen)
{
    enum { STATE_WIDTH = 16 };
    const struct seek *seek = viewer->seek;
    uint32_t turn = viewer->viewing->turn;
    bool is_sound = seek->status == KARST_OK || seek->status == KARST_UNFINISHED;
    if (turn == seek->turns && !is_sound) {
        karst_write(pen, KARST_INK(KARST_RED, KARST_BOLD), "Cannot go on: %s",
                    seek->status == KARST_DIVERGED
                        ? "the next turn does not replay. karst diff says why."
                        : SAFE(seek->trouble.message));
        return;
    }
    if (viewer->is_playing)
        karst_write(pen, KARST_INK(KARST_GREEN, KARST_BOLD), "playing %s/s",
                    speeds[viewer->speed].name);
    else if (turn < seek->turns)
        karst_write(pen, KARST_INK(KARST_YELLOW, KARST_BOLD), "paused  %s/s",
                    speeds[viewer->speed].name);
    else
        karst_write(pen, KARST_STRONG, "%s", seek->status == KARST_OK ? "the end" : "unfinished");
    pen->x = STATE_WIDTH;
    if (viewer->viewing->reveal)
        karst_write(pen, KARST_INK(KARST_MAGENTA, KARST_BOLD), "revealed ");
    if (viewer->layout.skin_fault)
        karst_write(pen, KARST_INK(KARST_YELLOW, 0), "%s ", viewer->layout.skin_fault);
    int width = pen->box.height > 1 ? pen->box.width - pen->x - 1 : 0;
    for (int64_t i = 0; i < width; i++) {
        bool passed = i * seek->turns < (int64_t)turn * width;
        karst_write(pen, passed ? KARST_INK(KARST_CYAN, 0) : KARST_FAINT, "%s", passed ? "━" : "─");
    }
}

static void draw_foot(const struct viewer *viewer, struct karst_box foot)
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
              viewer->shows_workings ? "Enter all of this turn\tf hide"
                                     : "n event\tr reveal\tf fields, dice");
    layout_draw_hints(&pen, viewer->asks_for_turn ? "Enter go\tEsc back" : hints);
}

static void draw(void *context, struct karst_box screen)
{
    struct viewer *viewer = context;
    struct layout *layout = &viewer->layout;
    if (layout_draw_cover(layout, screen))
        return;
    char corner[96];
    struct karst_text text = TEXT(corner);
    karst_say(&text, "turn %s of %s", GROUPED(viewer->viewing->turn), GROUPED(viewer->seek->turns));
    layout_draw_title(layout, karst_cut_top(&screen, 1), corner);
    struct karst_box foot = karst_cut_bottom(&screen, layout_is_compact(screen) ? 1 : 2);
    if (viewer->shows_workings)
        workings_draw(&viewer->workings, viewer->seek,
                      karst_cut_bottom(&screen, (int)most(3, least(screen.height * 2 / 7, 8))));
    layout_draw_game(layout, screen);
    draw_foot(viewer, foot);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void remark(struct viewer *viewer, const char *words)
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

static void press_in_question(struct viewer *viewer, int key)
{
    viewer->asks_for_turn = key != KARST_KEY_ENTER && key != KARST_KEY_ESCAPE;
    editor_press(&viewer->editor, key);
    if (key != KARST_KEY_ENTER || !viewer->editor.text[0])
        return;
    int64_t turn;
    struct karst_error error;
    if (number_whole(text_trim(viewer->editor.text), 0, viewer->seek->turns, &turn, &error))
        remark(viewer, error.message);
    else
        go_to(viewer, turn);
}

/* The keys that move through the game, and so pause it. False for any other. */
static bool travel(struct viewer *viewer, int key)
{
    int64_t turn = viewer->viewing->turn;
    if (key == 'l' || key == KARST_KEY_RIGHT || key == 'h' || key == KARST_KEY_LEFT) {
        go_to(viewer, turn + (key == 'l' || key == KARST_KEY_RIGHT ? 1 : -1));
    } else if (key == 'L' || key == KARST_KEY_SHIFT_RIGHT || key == 'H' ||
               key == KARST_KEY_SHIFT_LEFT) {
        go_to(viewer, turn + (key == 'L' || key == KARST_KEY_SHIFT_RIGHT ? 10 : -10));
    } else if (key == KARST_KEY_HOME || key == KARST_KEY_END || key == 'G') {
        go_to(viewer, key == KARST_KEY_HOME ? 0 : viewer->seek->turns);
    } else if (key == 'n' || key == 'p' || key == 'N') {
        int64_t notable = seek_notable(viewer->seek, (uint32_t)turn, key == 'n' ? 1 : -1);
        if (notable < 0)
            remark(viewer, key == 'n' ? "Nothing notable comes later." : "Nothing notable before.");
        go_to(viewer, notable < 0 ? turn : notable);
    } else if (key == 'g' || (key >= '0' && key <= '9')) {
        viewer->asks_for_turn = true;
        editor_set(&viewer->editor, (char[]){key == 'g' ? '\0' : (char)key, '\0'});
    } else {
        return false;
    }
    viewer->is_playing = false;
    return true;
}

static void press(struct viewer *viewer, int key)
{
    struct viewing *viewing = viewer->viewing;
    if (key == ' ') {
        if (viewing->turn == viewer->seek->turns)
            go_to(viewer, 0);
        viewer->is_playing = !viewer->is_playing;
    } else if (key == '+' || key == '=' || key == KARST_KEY_UP) {
        viewer->speed = (int)least(viewer->speed + 1, COUNT(speeds) - 1);
    } else if (key == '-' || key == KARST_KEY_DOWN) {
        viewer->speed = (int)most(viewer->speed - 1, 0);
    } else if (key == 'r') {
        viewing->reveal = !viewing->reveal;
        retell(viewer, viewing->turn);
    } else if (key == 'f' || key == 'd') {
        viewer->shows_workings = !viewer->shows_workings;
    } else if (key == KARST_KEY_ENTER) {
        workings_open_page(&viewer->workings, viewer->seek, &viewer->layout);
    } else if (key == 't' && viewer->layout.scene.outcome) {
        remark(viewer, "The game is over here. Step back to take over.");
    } else if (key == '?') {
        open_help(&viewer->layout);
    } else {
        viewing->takes_over = key == 't';
        viewer->is_done = key == 't' || key == 'q' || key == TTY_CONTROL('D');
    }
}

static void take_key(void *context, int key)
{
    struct viewer *viewer = context;
    keep_time(viewer);
    viewer->is_done = key == TTY_HANG_UP;
    if (viewer->is_done)
        return;
    viewer->remark[0] = '\0';
    if (key == TTY_PASTE_BEGIN || key == TTY_PASTE_END)
        viewer->is_pasting = key == TTY_PASTE_BEGIN;
    else if (viewer->asks_for_turn)
        press_in_question(viewer, key);
    else if (!viewer->is_pasting && !layout_press(&viewer->layout, key) && !travel(viewer, key))
        press(viewer, key);
}

static void watch(struct viewer *viewer)
{
    while (viewer->status == KARST_OK && !viewer->is_done && !interrupted()) {
        int64_t wait_ms = keep_time(viewer);
        loop_once_until(&viewer->loop,
                        wait_ms < 0 ? CLOCK_NEVER : loop_now_us(&viewer->loop) + 1000 * wait_ms);
    }
}

enum karst_status viewer_run(struct seek *seek, struct viewing *viewing, struct karst_error *error)
{
    if (viewing->turn > seek->turns)
        return seek_to(seek, viewing->turn, NULL, NULL, error); /* for its refusal */
    struct viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return fail_memory(error);
    const struct playback *p = &seek->playback;
    viewer->seek = seek;
    viewer->viewing = viewing;
    viewer->error = error;
    viewer->speed = FIRST_SPEED;
    viewer->layout.wanted_skin = viewing->skin;
    viewer->loop = LOOP(&system_clock);
    viewer->transcript =
        (struct transcript){.say = pass_line,
                            .context = viewer,
                            .audience = transcript_audience(&p->run.setup, p->note),
                            .picture = &viewer->picture,
                            .omits_drawn = true};
    viewer->status = picture_open(&viewer->picture, catalog_ui(p->run.game), &p->run.setup, error);
    if (viewer->status == KARST_OK)
        retell(viewer, viewing->turn);
    if (viewer->status == KARST_OK &&
        tty_open(&viewer->loop, (struct tty_client){draw, take_key, viewer})) {
        watch(viewer);
        tty_close();
    } else if (viewer->status == KARST_OK) {
        viewer->status = fail(error, KARST_SYSTEM, "this terminal cannot show the viewer");
    }
    enum karst_status status = viewer->status;
    viewing->skin = viewer->layout.wanted_skin;
    layout_clear(&viewer->layout);
    picture_close(&viewer->picture);
    free(viewer);
    return status;
}
