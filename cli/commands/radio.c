#include <stdlib.h>

#include "cli/base/store.h"
#include "cli/commands/flags/radio.h"
#include "sim/experiment/experiment.h"
#include "cli/report/radio.h"

enum { DEFAULT_RUNS = 100 };

static const struct flag run_flags[] = {
    {"runs", "N", "how many parties at each point; 100 by default", 0},
    {"run", "N", "play only the run of this number, counting from 0", 0},
    {"save", "DIR", "with one run, leave each node's recording as DIR/seat0.karst and so on", 0},
    {0},
};

struct experiment {
    struct radio_request asked;
    const struct args *args;
    uint64_t first;
    bool saving;
    struct radio_keep keep;
};

static enum karst_status open_world(void *context, void *world, struct karst_error *error)
{
    (void)context;
    return world_open(world, error);
}

static void close_world(void *world)
{
    world_close(*(struct world **)world);
}

static enum karst_status play(void *context, void *world, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    (void)notes;
    struct experiment *experiment = context;
    uint64_t seed = dice_game_seed(experiment->asked.request.setup.seed, experiment->first + index);
    struct radio_result result;
    enum karst_status status =
        radio_run(*(struct world **)world, &experiment->asked.scenario, seed, &result,
                  experiment->saving ? &experiment->keep : NULL, error);
    row[COLUMN_ENDING] = result.ending;
    row[COLUMN_VIOLATED] = result.violation != VIOLATION_NONE;
    row[COLUMN_GAMES] = result.games;
    row[COLUMN_TURNS] = result.turns;
    row[COLUMN_PLAYER_TURNS] = result.turns * result.players;
    row[COLUMN_FRAMES] = result.frames;
    row[COLUMN_AIRTIME_US] = result.airtime_us;
    row[COLUMN_PLAYING_US] = result.playing_us;
    row[COLUMN_ELAPSED_US] = result.elapsed_us;
    row[COLUMN_LONGEST_TURN_US] = result.longest_turn_us;
    row[COLUMN_BUSIEST_HOUR_US] = result.busiest_hour_us;
    row[COLUMN_DROPS] = result.drops;
    row[COLUMN_UNSIGNED] = result.unsigned_games;
    row[COLUMN_TAMPERED] = result.tampered;
    return status;
}

static enum karst_status plan(void *context, const struct args *args, json_t **json,
                              struct trials *trials, struct karst_error *error)
{
    struct experiment *experiment = context;
    if (radio_read_setup_flags(&experiment->asked, args, error) != KARST_OK)
        return KARST_REFUSED;
    *trials = (struct trials){.columns = RADIO_COLUMNS,
                              .context = experiment,
                              .worker_size = sizeof(struct world *),
                              .open = open_world,
                              .close = close_world,
                              .play = play};
    *json = radio_plan(&experiment->asked, args, experiment->first);
    return KARST_OK;
}

static struct path seat_path(const struct args *args, int seat)
{
    struct path path;
    struct karst_text text = TEXT(path.text);
    karst_say(&text, "%s/seat%d.karst", args_text(args, "save"), seat);
    return path;
}

static enum karst_status save(void *context, enum karst_status status, struct karst_error *error)
{
    const struct experiment *experiment = context;
    if (status != KARST_OK || !experiment->saving)
        return status;
    status = make_folders(args_text(experiment->args, "save"), error);
    for (int seat = 0; seat < PARTY_MAX_SEATS && status == KARST_OK; seat++) {
        const struct buffer *recording = &experiment->keep.recordings[seat];
        struct path path = seat_path(experiment->args, seat);
        struct output output;
        if (recording->failed)
            return fail_memory(error);
        if (recording->size == 0 ||
            (status = output_open(&output, path.text, args_has(experiment->args, "force"), error)))
            continue;
        fwrite(recording->data, 1, recording->size, output.file);
        status = output_close(&output, KARST_OK, error);
    }
    return status;
}

static enum karst_status check_saving(const struct args *args, int64_t runs,
                                      struct karst_error *error)
{
    if (runs != 1 || args_has(args, "sweep"))
        return fail(error, KARST_REFUSED,
                    "--save keeps one run: give it --runs 1 or --run N, and no --sweep");
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++) {
        struct path path = seat_path(args, seat);
        if (output_allowed(path.text, args_has(args, "force"), error) != KARST_OK)
            return KARST_REFUSED;
    }
    return KARST_OK;
}

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    static const char *const sweepable[] = {"loss",     "players", "topology", "think", "hours",
                                            "patience", "band",    "module",   "sf",    "bw",
                                            "power",    "bot",     "rules",    "seed",  NULL};
    bool saving = args_has(args, "save");
    int64_t runs = args_has(args, "run") ? 1 : DEFAULT_RUNS, first = 0;
    if (args_whole(args, "runs", 1, LAB_MAX_TRIALS, &runs, error) ||
        args_whole(args, "run", 0, LAB_MAX_TRIALS, &first, error) ||
        (saving && check_saving(args, runs, error)))
        return KARST_REFUSED;
    if (args_has(args, "run") && runs != 1)
        return fail(error, KARST_REFUSED, "--run plays one run, so it does not go with --runs");
    struct experiment *experiment = calloc(1, sizeof *experiment);
    if (!experiment)
        return fail_memory(error);
    experiment->args = args;
    experiment->first = (uint64_t)first;
    experiment->saving = saving;
    struct study study = {.report = &radio_report,
                          .trial_count = (uint64_t)runs,
                          .sweepable = sweepable,
                          .context = experiment,
                          .plan = plan,
                          .finish = save,
                          .local_flag = saving ? "save" : NULL};
    enum karst_status status = lab_run(&study, args, error);
    radio_keep_free(&experiment->keep);
    free(experiment);
    return status;
}

const struct command radio_command = {
    .name = "radio",
    .topic = TOPIC_RADIO,
    .summary = "simulate parties on a radio channel, and check the protocol's guarantees",
    .usage = "[GAME] [--runs N] [--loss CHANCE] [--swarm] [FLAG]...",
    .about =
        "Has bots play whole games through the real protocol, from the lobby to the signatures, "
        "on a simulated LoRa channel, and measures pace and airtime. By default three players "
        "play one room of delve on eu868 with Waveshare modules. A run depends only on the seed "
        "(0 by default) and its number.\n"
        "It exits with 1 if a run breaks a guarantee, and prints the command that repeats it. "
        "--plot draws pace and airtime along a --sweep, or else who sent when in one run.\n"
        "A fault is KIND[:ARGUMENT][@FROM[..UNTIL]], in seconds: loss:0.5, fade:0.3, echo:0.1, "
        "noise:0.1, cut:0-1, split:0+1, far:2=3000, crash:1, tear:1, idle:1, leave:1, drop:0-2, "
        "call:1, talk:1, rivals, tamper:SPEC or bug:stall.",
    .examples =
        "karst radio --loss 30%\n"
        "karst radio --sweep loss=0..0.5:0.1 --plot loss.png\n"
        "karst radio --set depth=9 --hours 3  # an evening\n"
        "karst radio --runs 1 --fault crash:1@30..90 --plot timeline.png\n"
        "karst radio --runs 1 --tamper '1:5:players[0].hp=3' --save out && karst diff out/*\n"
        "karst radio --swarm --runs 1000",
    .flags = {run_flags, scenario_flags, setup_flags, radio_flags, batch_flags, report_flags},
    .max_operands = 1,
    .run = simulate,
};
