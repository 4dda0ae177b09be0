/* The stage learns from events, as it does in a live game. So a step forward tells it one more
 * turn, and any other jump begins again and retells the turns that lead there. */
#include "cli/term/viewer.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/term/editor.h"
#include "cli/term/tty.h"
#include "cli/term/workings.h"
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
    struct stage stage;
    struct transcript transcript;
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
    stage_say(&viewer->stage, kind, kind == SAID_SECRET ? secret : line);
}

static void pass_event(void *viewer, const struct karst_event *event)
{
    stage_hear(&((struct viewer *)viewer)->stage, event);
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
        viewer->stage.hearing_inputs = false;
        viewer->status = seek_to(viewer->seek, turn, &watcher, &tracer, viewer->error);
    }
    viewer->viewing->turn = last;
    struct scene scene = {.setup = &run->setup,
                          .view = run_observe(run, seats_first(viewer->transcript.audience)),
                          .turn = last,
                          .seat = -1,
                          .outcome = run_outcome(run)};
    stage_show(&viewer->stage, &scene);
    viewer->stage.log.scroll = 0;
}

static void retell(struct viewer *viewer, uint32_t turn)
{
    viewer->transcript.reveal = viewer->viewing->reveal;
    log_clear(&viewer->stage.log);
    stage_begin(&viewer->stage, &viewer->seek->playback.run.setup);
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
    int64_t now_ms = clock_ms();
    if (!viewer->is_playing || viewer->stage.page_is_open) {
        viewer->stepped_at_ms = now_ms;
        return -1;
    }
    int64_t due = (now_ms - viewer->stepped_at_ms) / turn_ms;
    viewer->stepped_at_ms += due * turn_ms;
    go_to(viewer, viewer->viewing->turn + least(due, 1 + 2 * FRAME_MS / turn_ms));
    return (int)most(viewer->stepped_at_ms + turn_ms - now_ms, FRAME_MS);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_timeline(const struct viewer *viewer, struct pen *pen)
{
    enum { STATE_WIDTH = 16 };
    const struct seek *seek = viewer->seek;
    uint32_t turn = viewer->viewing->turn;
    bool is_sound = seek->status == KARST_OK || seek->status == KARST_UNFINISHED;
    if (turn == seek->turns && !is_sound) {
        pen_say(pen, INK(RED, BOLD), "Cannot go on: %s",
                seek->status == KARST_DIVERGED
                    ? "the next turn does not replay. karst diff says why."
                    : SAFE(seek->trouble.message));
        return;
    }
    if (viewer->is_playing)
        pen_say(pen, INK(GREEN, BOLD), "playing %s/s", speeds[viewer->speed].name);
    else if (turn < seek->turns)
        pen_say(pen, INK(YELLOW, BOLD), "paused  %s/s", speeds[viewer->speed].name);
    else
        pen_say(pen, STRONG, "%s", seek->status == KARST_OK ? "the end" : "unfinished");
    pen->x = STATE_WIDTH;
    if (viewer->viewing->reveal)
        pen_say(pen, INK(MAGENTA, BOLD), "revealed ");
    if (viewer->stage.hindrance)
        pen_say(pen, INK(YELLOW, 0), "%s ", viewer->stage.hindrance);
    int width = pen->box.height > 1 ? pen->box.width - pen->x - 1 : 0;
    for (int64_t i = 0; i < width; i++) {
        bool passed = i * seek->turns < (int64_t)turn * width;
        pen_say(pen, passed ? INK(CYAN, 0) : FAINT, "%s", passed ? "━" : "─");
    }
}

static void draw_foot(const struct viewer *viewer, struct box foot)
{
    struct pen pen = {foot, 0, 0};
    if (viewer->asks_for_turn) {
        pen_say(&pen, STRONG, "Go to turn: ");
        editor_draw(&viewer->editor, &pen, PLAIN);
    } else if (viewer->remark[0]) {
        pen_say(&pen, INK(YELLOW, BOLD), "%s", SAFE(viewer->remark));
    } else {
        draw_timeline(viewer, &pen);
    }
    pen.x++;
    if (foot.height > 1)
        pen_next_row(&pen);
    char hints[256];
    struct karst_text text = TEXT(hints);
    karst_say(&text, "Space %s\th l step\t%s\tt take over\t? keys",
              viewer->is_playing ? "pause" : "play",
              viewer->shows_workings ? "Enter all of this turn\tf hide"
                                     : "n event\tr reveal\tf fields, dice");
    stage_draw_hints(&pen, viewer->asks_for_turn ? "Enter go\tEsc back" : hints);
}

static void draw(struct viewer *viewer)
{
    struct stage *stage = &viewer->stage;
    struct box screen = tty_blank();
    if (stage_draw_cover(stage, screen))
        return;
    char corner[96];
    struct karst_text text = TEXT(corner);
    karst_say(&text, "turn %s of %s", GROUPED(viewer->viewing->turn), GROUPED(viewer->seek->turns));
    stage_draw_title(stage, box_cut_top(&screen, 1), corner);
    struct box foot = box_cut_bottom(&screen, stage_is_compact(screen) ? 1 : 2);
    if (viewer->shows_workings)
        workings_draw(&viewer->workings, viewer->seek,
                      box_cut_bottom(&screen, (int)most(3, least(screen.height * 2 / 7, 8))));
    struct sight sight = stage_sight(stage);
    sight.state = viewer->viewing->reveal ? viewer->seek->playback.run.state : NULL;
    stage_draw_game(stage, &sight, screen);
    draw_foot(viewer, foot);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void remark(struct viewer *viewer, const char *words)
{
    struct karst_text text = TEXT(viewer->remark);
    karst_say(&text, "%s", words);
}

static void open_help(struct stage *stage)
{
    stage_new_page(stage);
    stage_write_page(stage,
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
                     stage_renderer(stage) ? stage->renderer->legend : "");
    stage_open_page(stage);
}

static void press_in_question(struct viewer *viewer, int key)
{
    viewer->asks_for_turn = key != PRESS_ENTER && key != PRESS_ESCAPE;
    editor_press(&viewer->editor, key);
    if (key != PRESS_ENTER || !viewer->editor.text[0])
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
    if (key == 'l' || key == PRESS_RIGHT || key == 'h' || key == PRESS_LEFT) {
        go_to(viewer, turn + (key == 'l' || key == PRESS_RIGHT ? 1 : -1));
    } else if (key == 'L' || key == PRESS_SHIFT_RIGHT || key == 'H' || key == PRESS_SHIFT_LEFT) {
        go_to(viewer, turn + (key == 'L' || key == PRESS_SHIFT_RIGHT ? 10 : -10));
    } else if (key == PRESS_HOME || key == PRESS_END || key == 'G') {
        go_to(viewer, key == PRESS_HOME ? 0 : viewer->seek->turns);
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
    } else if (key == '+' || key == '=' || key == PRESS_UP) {
        viewer->speed = (int)least(viewer->speed + 1, COUNT(speeds) - 1);
    } else if (key == '-' || key == PRESS_DOWN) {
        viewer->speed = (int)most(viewer->speed - 1, 0);
    } else if (key == 'r') {
        viewing->reveal = !viewing->reveal;
        retell(viewer, viewing->turn);
    } else if (key == 'f' || key == 'd') {
        viewer->shows_workings = !viewer->shows_workings;
    } else if (key == PRESS_ENTER) {
        workings_open_page(&viewer->workings, viewer->seek, &viewer->stage);
    } else if (key == 't' && viewer->stage.scene.outcome) {
        remark(viewer, "The game is over here. Step back to take over.");
    } else if (key == '?') {
        open_help(&viewer->stage);
    } else {
        viewing->takes_over = key == 't';
        viewer->is_done = key == 't' || key == 'q' || key == PRESS_CONTROL('D');
    }
}

static void take_key(struct viewer *viewer, int key)
{
    if (key == PRESS_NONE || key == PRESS_UNKNOWN)
        return;
    viewer->remark[0] = '\0';
    if (key == PRESS_PASTE_BEGIN || key == PRESS_PASTE_END)
        viewer->is_pasting = key == PRESS_PASTE_BEGIN;
    else if (viewer->asks_for_turn)
        press_in_question(viewer, key);
    else if (!viewer->is_pasting && !stage_press(&viewer->stage, key) && !travel(viewer, key))
        press(viewer, key);
}

static void watch(struct viewer *viewer)
{
    while (viewer->status == KARST_OK && !viewer->is_done) {
        int key, wait_ms = keep_time(viewer);
        draw(viewer);
        tty_show();
        if (tty_wait(NULL, 0, wait_ms, &key) == SCREEN_QUIT)
            break;
        keep_time(viewer);
        take_key(viewer, key);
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
    viewer->stage.wanted_skin = viewing->skin;
    viewer->transcript = (struct transcript){pass_line, pass_event, viewer,
                                             transcript_audience(&p->run.setup, p->note), false};
    retell(viewer, viewing->turn);
    if (viewer->status == KARST_OK && tty_open()) {
        watch(viewer);
        tty_close();
    } else if (viewer->status == KARST_OK) {
        viewer->status = fail(error, KARST_SYSTEM, "this terminal cannot show the viewer");
    }
    enum karst_status status = viewer->status;
    viewing->skin = viewer->stage.wanted_skin;
    stage_close(&viewer->stage);
    free(viewer);
    return status;
}
