#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/playback/seek.h"
#include "replay/text/field_listing.h"
#include "replay/text/json.h"

static const struct flag inspect_flags[] = {
    {"turn", "N", "the state after this turn, instead of the last; 0 is the start", 0},
    {"field", "PATH", "only the fields whose paths begin so", 0},
    {0},
};

/* Adds what is true of the whole game. Unless it is `sound`, it has no outcome or digest. */
static void describe_game(json_t *report, const struct playback *p, bool sound)
{
    uint8_t digest[DIGEST_SIZE];
    run_digest(&p->run, digest);
    json_object_update_new(report, json_of_setup(&p->run.setup, p->run.seated));
    json_object_update_new(
        report, json_pack("{s:I, s:s?, s:s?, s:o, s:o?}", "turns", (json_int_t)p->run.turn,
                          "outcome", sound ? run_outcome(&p->run) : NULL, "ending",
                          p->ended ? ending_names[p->ending] : NULL, "index",
                          p->is_batch ? json_integer((json_int_t)p->index) : json_null(), "digest",
                          sound ? json_of_hex(digest, sizeof digest) : NULL));
}

static void print_row(const char *label, const char *text)
{
    printf("%-10s", label);
    print_wrapped(stdout, text, 10, 10, terminal_columns(stdout));
}

static void print_report(const struct playback *p, json_t *report)
{
    const struct karst_setup *setup = &p->run.setup;
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    printf("game      %s, rules version %" PRIu32 "\nseed      %" PRIu64 "\n", setup->game->name,
           setup->game->rules_version, setup->seed);
    for (int i = 0; i < game_setting_count(setup->game); i++) {
        karst_say(&text, "%s%s=", i ? " " : "", setup->game->settings[i].key);
        setup_format(setup, i, &text);
    }
    print_row("settings", words);
    text = TEXT(words);
    FOR_EACH_SEAT (seat, p->run.seated) {
        karst_say(&text, "%s%s", seat ? ", " : "", SAFE(setup->players[seat].name));
        if (setup->players[seat].bot[0])
            karst_say(&text, " (bot %s)", SAFE(setup->players[seat].bot));
    }
    print_row("players", words);
    const char *ending = json_string_value(json_object_get(report, "ending"));
    printf("turns     %s\n", GROUPED(p->run.turn));
    const char *digest = json_string_value(json_object_get(report, "digest"));
    if (digest) {
        print_row("outcome", run_over(&p->run) ? run_outcome(&p->run)
                             : ending          ? ending
                                               : "unfinished");
        print_row("digest", digest);
    }
    printf("\nAfter turn %" JSON_INTEGER_FORMAT ", with the hash %s:\n",
           json_integer_value(json_object_get(report, "turn")),
           json_string_value(json_object_get(report, "hash")));
    size_t index;
    json_t *line;
    json_array_foreach (json_object_get(report, "state"), index, line)
        printf("  %s\n", json_string_value(line));
}

struct state_lines {
    json_t *list;
    bool has_parts;
};

static void add_line(void *context, const char *path, const char *value, bool is_part)
{
    struct state_lines *lines = context;
    json_array_append_new(lines->list, json_sprintf(is_part ? "%s: %s" : "%s = %s", path, value));
    lines->has_parts |= is_part;
}

/* The state in words, for print_report(). */
static json_t *lines_of_state(const struct run *run, const char *prefix)
{
    struct state_lines lines = {json_array(), false};
    if (!field_listing_run((struct field_listing){prefix, add_line, &lines}, &run->fields,
                           run->state))
        json_array_append_new(lines.list, json_string("No field begins like that."));
    if (lines.has_parts)
        json_array_append_new(
            lines.list,
            json_string("(--field PATH opens one of these parts, and --json has every field.)"));
    return lines.list;
}

/* A seek stops short of any trouble, which the playback then meets. A pipe cannot be scanned, and
 * is simply played through. */
static bool play_to(struct seek *seek, uint32_t turn, bool uses_keyframes)
{
    struct playback *p = &seek->playback;
    struct karst_error error;
    enum karst_status status = uses_keyframes && seek_scan(seek, NULL) == KARST_OK
                                   ? seek_to(seek, turn, 0, &error)
                                   : KARST_OK;
    if (status != KARST_OK)
        p->status = fail(&p->error, status, "%s", error.message);
    p->stop_turn = turn;
    return playback_drain(p);
}

/* `turn` is -1 for the last. Any trouble is left in the playback. */
static void report_on(struct seek *seek, int64_t turn, const char *prefix, bool as_json)
{
    struct playback *p = &seek->playback;
    if (play_to(seek, turn < 0 ? UINT32_MAX : (uint32_t)turn, turn >= 0) && turn > p->run.turn)
        p->status = fail(&p->error, KARST_REFUSED,
                         "there is no turn %" PRId64 ": the last is %" PRIu32, turn, p->run.turn);
    if (!playback_is_sound(p) && !(p->status == KARST_DAMAGED && turn == p->run.turn))
        return;

    json_t *report = json_object();
    json_t *moment = json_pack("{s:I, s:o, s:o}", "turn", (json_int_t)p->run.turn, "hash",
                               json_of_hash(run_hash(&p->run)), "state",
                               as_json ? json_of_fields(&p->run.fields, p->run.state, prefix)
                                       : lines_of_state(&p->run, prefix));
    describe_game(report, p, play_to(seek, UINT32_MAX, turn >= 0 && p->held));
    if (json_object_update_new(report, moment) != 0)
        p->status = fail_memory(&p->error);
    else if (as_json)
        print_json(stdout, json_incref(report), NULL);
    else
        print_report(p, report);
    json_decref(report);
}

static enum karst_status inspect(struct args *args, struct karst_error *error)
{
    int64_t turn = -1, number = 0;
    struct path path;
    if (args_whole(args, "turn", 0, RUN_MAX_TURNS, &turn, error) ||
        store_pick(args_operand(args, 0), &path, error) ||
        args_whole(args, "game", 0, INT64_MAX, &number, error))
        return KARST_REFUSED;
    struct seek seek;
    enum karst_status status =
        seek_open(&seek, path.text, catalog_games(), (uint64_t)number, error);
    if (status != KARST_OK)
        return status;
    report_on(&seek, turn, args_has(args, "field") ? args_text(args, "field") : "",
              args_has(args, "json"));
    status = playback_close(&seek.playback, error);
    seek_close(&seek);
    return status;
}

const struct command inspect_command = {
    .name = "inspect",
    .topic = TOPIC_REPLAY,
    .summary = "show a recording's set-up, and its state at any turn",
    .usage = "[FILE] [--turn N] [FLAG]...",
    .about = "Shows what FILE, or your latest recording, is a game of, and every field of its "
             "state, hidden ones included.",
    .examples = "karst inspect hunt.karst\n"
                "karst inspect hunt.karst --turn 0 --json  # where everything was dealt",
    .flags = {inspect_flags, game_flags, json_flags},
    .max_operands = 1,
    .run = inspect,
};
