#include <inttypes.h>

#include "cli/output.h"
#include "cli/store.h"
#include "replay/export.h"

static const struct flag replay_flags[] = {
    {"trace", NULL, "print every draw of the dice, for karst diff --traces", 0},
    {"fields", NULL, "print every field after every turn, for karst diff --states", 0},
    {"reveal", NULL, "tell also what the players could not see", 0},
    {0},
};

static enum karst_status print_transcript(const struct args *args, const char *path,
                                          struct karst_error *error)
{
    struct playback p;
    if (store_open_game(args, path, RUN_WITH_EVENTS, NULL, &p))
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
    store_open_game(args, path, RUN_QUIET, args_has(args, "trace") ? &tracer : NULL, &p);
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

static enum karst_status replay(struct args *args, struct karst_error *error)
{
    struct path path;
    if (store_pick(args_operand(args, 0), NULL, &path, error) != KARST_OK)
        return KARST_REFUSED;
    if (args_has(args, "trace") || args_has(args, "fields"))
        return print_workings(args, path.text, error);
    return print_transcript(args, path.text, error);
}

const struct command replay_command = {
    .name = "replay",
    .topic = TOPIC_REPLAY,
    .summary = "watch a recorded game again",
    .usage = "[FILE] [FLAG]...",
    .about = "Replays FILE, or your latest recording, and prints the same transcript as the live "
             "game did.",
    .examples = "karst replay\n"
                "karst replay batch.karst --game 41\n"
                "karst replay hunt.karst --trace > draws.txt",
    .flags = {replay_flags, game_flags},
    .max_operands = 1,
    .run = replay,
};
