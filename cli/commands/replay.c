#include <inttypes.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/perspective.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/world.h"
#include "cli/term/tty.h"
#include "cli/term/viewer.h"
#include "cli/web/web.h"
#include "replay/text/export.h"

static const struct flag replay_flags[] = {
    {"trace", NULL, "print every draw of the dice, for karst diff --traces", 0},
    {"fields", NULL, "print every field after every turn, for karst diff --states", 0},
    {"at", "TURN", "open the viewer at this turn", 0},
    {0},
};

static enum karst_status print_transcript(const struct args *args, const char *path,
                                          struct perspective perspective, struct karst_error *error)
{
    struct playback p;
    if (open_chosen_game(args, path, RUN_WITH_EVENTS, NULL, &p))
        export_text(&p, perspective, stdout);
    return playback_close(&p, error);
}

/* A turn's mark is printed before its first draw, or else when the turn is done. */
struct marks {
    uint32_t turn, printed;
};

static void mark_turn(struct marks *marks)
{
    for (; marks->printed <= marks->turn; marks->printed++)
        printf("# turn %" PRIu32 "\n", marks->printed);
}

static void print_draw(void *marks, const struct draw *draw)
{
    mark_turn(marks);
    printf("below(%" PRIu32 ")=%" PRIu32 " @ %s(%s:%d)\n", draw->bound, draw->result,
           draw->function, draw->file, draw->line);
}

static void print_fields(const struct run *run)
{
    FOR_EACH_FIELD (field, &run->fields) {
        char path[KARST_MAX_PATH + 1];
        printf("%s=%" PRId64 "\n", field_path(field, path), field_get(field, run->state));
    }
}

/* These dumps are how two builds that disagree get compared, so they go on past a wrong hash. */
static enum karst_status print_dumps(const struct args *args, const char *path,
                                     struct karst_error *error)
{
    struct marks marks = {0};
    struct karst_tracer tracer = {print_draw, &marks};
    struct playback p;
    struct karst_error first = {{0}};
    open_chosen_game(args, path, RUN_QUIET, args_has(args, "trace") ? &tracer : NULL, &p);
    for (bool more = p.status == KARST_OK || p.status == KARST_DIVERGED; more; marks.turn++) {
        p.stop_turn = marks.turn;
        while (!playback_drain(&p) && p.status == KARST_DIVERGED && p.fault_turn == p.run.turn &&
               !p.lenient) {
            first = p.error;
            p.status = KARST_OK;
            p.lenient = true;
        }
        if (p.run.turn < marks.turn)
            break;
        mark_turn(&marks);
        if (args_has(args, "fields"))
            print_fields(&p.run);
        more = p.held;
    }
    if (p.lenient) {
        p.error = first;
        p.status = KARST_DIVERGED;
    }
    return playback_close(&p, error);
}

/* This is live play, so unless the viewer has chosen a skin the remembered one applies. */
static enum karst_status take_over(struct args *args, const struct path *path,
                                   const struct viewing *viewing, struct karst_error *error)
{
    struct resume_plan resume = {
        .path = *path, .number = viewing->number, .at = viewing->turn, .branches = true};
    struct play_plan plan = {.resume = &resume, .screen.skin = viewing->skin};
    if (!viewing->skin &&
        (config_recall_flags(args, error) || read_screen_flags(args, &plan.screen, error)))
        return KARST_REFUSED;
    return play_at_game_pace(&plan, args, error);
}

static enum karst_status view(struct args *args, const struct path *path, struct karst_error *error)
{
    struct screen_choice choice;
    struct perspective perspective;
    int64_t number = 0, at = 0;
    if (read_screen_flags(args, &choice, error) || read_perspective(args, &perspective, error) ||
        args_whole(args, "game", 0, INT64_MAX, &number, error) ||
        args_whole(args, "at", 0, RUN_MAX_TURNS, &at, error))
        return KARST_REFUSED;
    if (args_has(args, "web")) {
        struct replay_request replay = {{path->text, args_operand(args, 1)},
                                        (uint64_t)number,
                                        perspective,
                                        args_has(args, "at") ? at : -1};
        return web_serve_replay(&replay, args_text(args, "web"), choice.skin, error);
    }
    bool plain = (choice.skin && strcmp(choice.skin, "plain") == 0) || !tty_is_fit();
    if (plain && args_has(args, "at"))
        return fail(error, KARST_REFUSED,
                    "--at is for the viewer, which needs a terminal; for the state then, see "
                    "%s inspect --turn",
                    program_words());
    if (plain)
        return print_transcript(args, path->text, perspective, error);

    struct viewing viewing = {.path = path->text,
                              .number = (uint64_t)number,
                              .perspective = perspective,
                              .skin = choice.skin,
                              .turn = (uint32_t)at};
    enum karst_status status = term_view(&viewing, error);
    return status == KARST_OK && viewing.takes_over ? take_over(args, path, &viewing, error)
                                                    : status;
}

static enum karst_status replay(struct args *args, struct karst_error *error)
{
    struct path path;
    if (store_pick(args_operand(args, 0), &path, error) != KARST_OK)
        return KARST_REFUSED;
    if (args_operand(args, 1) && !args_has(args, "web"))
        return fail(error, KARST_REFUSED,
                    "to watch two recordings side by side add --web, or compare them with %s diff",
                    program_words());
    if (!args_has(args, "web") && (args_has(args, "trace") || args_has(args, "fields")))
        return print_dumps(args, path.text, error);
    return view(args, &path, error);
}

const struct command replay_command = {
    .name = "replay",
    .topic = TOPIC_REPLAY,
    .summary = "watch a recorded game again",
    .usage = "[FILE] [FLAG]...\nFILE FILE --web",
    .about = "Replays FILE, or your latest recording. On a terminal it opens a viewer that plays, "
             "steps both ways, reveals what was hidden and lets you take over; ? lists its keys. "
             "Elsewhere, or with --skin plain, it prints the same transcript as the live game did.",
    .examples = "karst replay\n"
                "karst replay batch.karst --game 41\n"
                "karst replay cards.karst --seat 1  # as the second player saw it\n"
                "karst replay mine.karst yours.karst --web  # side by side, from where they part\n"
                "karst replay hunt.karst --trace > draws.txt",
    .flags = {replay_flags, perspective_flags, screen_flags, game_flags},
    .max_operands = 2,
    .run = replay,
};
