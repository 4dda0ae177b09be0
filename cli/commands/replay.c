#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/screen.h"
#include "cli/term/tty.h"
#include "cli/term/viewer.h"
#include "cli/web/web.h"
#include "replay/text/export.h"

static const struct flag replay_flags[] = {
    {"trace", NULL, "print every draw of the dice, for karst diff --traces", 0},
    {"fields", NULL, "print every field after every turn, for karst diff --states", 0},
    {"reveal", NULL, "tell also what the players could not see", 0},
    {"at", "TURN", "open the viewer at this turn", 0},
    {0},
};

static enum karst_status print_transcript(const struct args *args, const char *path,
                                          struct karst_error *error)
{
    struct playback p;
    if (open_chosen_game(args, path, RUN_WITH_EVENTS, NULL, &p))
        export_text(&p, args_has(args, "reveal"), stdout);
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
    for (uint32_t i = 0; i < run->fields.count; i++) {
        struct field field = fields_at(&run->fields, i);
        char path[KARST_MAX_PATH + 1];
        printf("%s=%" PRId64 "\n", field_path(field, path), field_get(field, run->state));
    }
}

/* These dumps are how two builds that disagree get compared, so they go on past a wrong hash. */
static enum karst_status print_workings(const struct args *args, const char *path,
                                        struct karst_error *error)
{
    struct marks marks = {0};
    struct tracer tracer = {print_draw, &marks};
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

/* Taking over is `karst play --resume FILE --at TURN`, so it is that command that runs. */
static enum karst_status take_over(const struct args *args, const char *path,
                                   const struct viewing *viewing, struct karst_error *error)
{
    extern const struct command play_command;
    char at[16];
    snprintf(at, sizeof at, "%" PRIu32, viewing->turn);
    struct args play = {.command = &play_command};
    args_suggest(&play, "resume", path);
    args_suggest(&play, "at", at);
    if (viewing->skin)
        args_suggest(&play, "skin", viewing->skin);
    if (args_has(args, "game"))
        args_suggest(&play, "game", args_text(args, "game"));
    return play_command.run(&play, error);
}

static enum karst_status view(const struct args *args, const char *path, struct karst_error *error)
{
    struct screen_choice choice;
    int64_t number = 0, at = 0;
    if (read_screen_flags(args, &choice, error) ||
        args_whole(args, "game", 0, INT64_MAX, &number, error) ||
        args_whole(args, "at", 0, RUN_MAX_TURNS, &at, error))
        return KARST_REFUSED;
    bool plain = (choice.skin && strcmp(choice.skin, "plain") == 0) || !tty_is_fit();
    if (plain && args_has(args, "at"))
        return fail(
            error, KARST_REFUSED,
            "--at is for the viewer, which needs a terminal; for the state then, see karst inspect --turn");
    if (plain)
        return print_transcript(args, path, error);

    struct seek seek;
    struct viewing viewing = {
        .skin = choice.skin, .reveal = args_has(args, "reveal"), .turn = (uint32_t)at};
    enum karst_status status = seek_open(&seek, path, catalog_games(), number, error);
    if (status == KARST_OK)
        status = viewer_run(&seek, &viewing, error);
    if (status == KARST_OK && !viewing.takes_over && seek.status != KARST_OK &&
        seek.status != KARST_UNFINISHED)
        status = fail(error, seek.status, "%s: %s", path, seek.trouble.message);
    seek_close(&seek);
    return status == KARST_OK && viewing.takes_over ? take_over(args, path, &viewing, error)
                                                    : status;
}

static enum karst_status replay(struct args *args, struct karst_error *error)
{
    struct path path;
    if (store_pick(args_operand(args, 0), &path, error) != KARST_OK)
        return KARST_REFUSED;
    const char *const sides[] = {path.text, args_operand(args, 1)};
    if (args_has(args, "web"))
        return web_replay(args, sides, sides[1] ? 2 : 1, error);
    if (sides[1])
        return fail(
            error, KARST_REFUSED,
            "to watch two recordings side by side add --web, or compare them with karst diff");
    if (args_has(args, "trace") || args_has(args, "fields"))
        return print_workings(args, path.text, error);
    return view(args, path.text, error);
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
                "karst replay mine.karst yours.karst --web  # side by side, from where they part\n"
                "karst replay hunt.karst --trace > draws.txt",
    .flags = {replay_flags, screen_flags, game_flags},
    .max_operands = 2,
    .run = replay,
};
