#include <stdlib.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/commands/flags/radio.h"
#include "cli/io/air_console.h"
#include "core/number.h"
#include "core/radio/settle.h"
#include "sim/network/fault.h"

static const struct flag air_flags[] = {
    {"nodes", "N", "how many modules, up to 16 (default 3)", 0},
    {"loss", "CHANCE", "the chance that a module misses a packet, such as 0.3 or 30% (default 0)",
     0},
    {"topology", "NAME", "mesh (the default), or chain, where each hears only its neighbours", 0},
    {"seed", "SEED", "the seed of the losses (default 0)", 0},
    {"dir", "DIR", "the folder for the ports (default: ~/.local/state/karst/air)", 0},
    {"tcp", NULL, "put mesh nodes on TCP ports of this machine, and not on terminals", 0},
    {"quirk", "NAME=N", "switch a behaviour that no source confirms; may be repeated", 0},
    {"quirks", NULL, "list the module's switches, and stop", 0},
    {"trace", NULL, "print each packet, and who heard it", 0},
    {0},
};

static void list_quirks(const struct module *module, const struct quirks *quirks)
{
    for (int i = 0; i < QUIRK_COUNT; i++) {
        if (!seats_have(all_quirks[i].modules, module->id))
            continue;
        int width = printf("%s=%d", all_quirks[i].name, quirks->of[i]);
        printf("%*s%s\n", (int)max64(19 - width, 1), "", all_quirks[i].help);
    }
}

static void trace_packet(const struct emulator *emulator, int from, unsigned heard)
{
    const struct channel_node *sender = &emulator->channel.nodes[from];
    if (from < emulator->hosted)
        printf("module %d", from);
    else
        printf("a stranger");
    heard &= seats_below(emulator->hosted);
    printf(" sent %zu bytes in %.1f ms; heard by", emulator->nodes[from].on_air.size,
           (double)(sender->end_us - sender->start_us) / MILLISECOND_US);
    FOR_EACH_SEAT (to, heard)
        printf(" %d", to);
    printf("%s\n", heard ? "" : " none");
}

static enum karst_status make_emulator(struct emulator *emulator, const struct args *args,
                                       const struct radio *radio, const struct quirks *quirks,
                                       int64_t now_us, struct karst_error *error)
{
    static const char *const topologies[] = {"mesh", "chain", NULL};
    const char *seed_text = args_text(args, "seed"), *loss_text = args_text(args, "loss");
    int64_t nodes = 3, loss = 0;
    uint64_t seed = 0;
    int chain = 0;
    if (args_whole(args, "nodes", 1, CHANNEL_MAX_NODES - (quirks->of[QUIRK_STRANGERS_MS] > 0),
                   &nodes, error) ||
        args_choice(args, "topology", topologies, &chain, error) ||
        (seed_text && number_seed(seed_text, &seed, error)))
        return KARST_REFUSED;
    if (loss_text && chance_parse(loss_text, &loss, error) != KARST_OK)
        return refuse_flag("loss", error);
    emulator_init(emulator, (int)nodes, radio, quirks, seed, now_us);
    emulator->channel.loss = (double)loss / PER_MILLION;
    emulator->trace = args_has(args, "trace") ? trace_packet : NULL;
    for (int from = 0; from < nodes; from++)
        for (int to = 0; to < nodes; to++)
            channel_cut(&emulator->channel, from, to, chain && abs(from - to) > 1);
    return KARST_OK;
}

/* A mesh node has its settings already, so its party needs none of them. */
static void say_how_to_join(const struct air_ports *air, const struct args *args,
                            const struct radio *radio)
{
    int count = air->emulator.hosted;
    printf("%d emulated %s%s%s, at %g%% loss. Join from other terminals:\n\n", count,
           radio->module->title, radio->module->is_node ? "" : " module", text_plural(count),
           100 * air->emulator.channel.loss);
    for (int i = 0; i < count; i++) {
        printf("  %s party --port %s", program_words(), QUOTED(air->ports[i].name.text));
        if (!radio->region)
            printf(" --band %s", radio->band->name);
        printf(" --module %s", radio->module->name);
        for (const struct flag *flag = radio_flags; flag->name && !radio->module->is_node; flag++)
            if (args_has(args, flag->name) && strcmp(flag->value, "NAME") != 0)
                printf(" --%s %s", flag->name, QUOTED(args_text(args, flag->name)));
        printf(" --nick player%d\n", i);
    }
    printf("\nType " CONSOLE_COMMANDS ".\n");
}

/* TCP ports have no folder. */
static enum karst_status choose_folder(const struct args *args, const struct module *module,
                                       struct path *standard, const char **dir,
                                       struct karst_error *error)
{
    *dir = args_text(args, "dir");
    if (args_has(args, "tcp") && !module->tcp_port)
        return fail(error, KARST_REFUSED, "--tcp is for --module meshtastic or meshcore");
    if (args_has(args, "tcp") && *dir)
        return fail(error, KARST_REFUSED, "TCP ports have no folder; give --tcp or --dir");
    if (args_has(args, "tcp") || *dir)
        return KARST_OK;
    *dir = standard->text;
    return store_path(HOME_STATE, "air", standard, error) ? KARST_SYSTEM : KARST_OK;
}

static enum karst_status emulate(struct args *args, struct karst_error *error)
{
    struct radio radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    struct quirks quirks = quirks_standard();
    if (radio_read_flags(&radio, args, error) || radio_settle(&radio, error))
        return KARST_REFUSED;
    const char *typed;
    for (int place = 0; (typed = args_each(args, "quirk", &place));)
        if (quirks_set(&quirks, radio.module, typed, error) != KARST_OK)
            return KARST_REFUSED;
    if (args_has(args, "quirks")) {
        list_quirks(radio.module, &quirks);
        return KARST_OK;
    }

    struct path standard;
    const char *dir;
    enum karst_status status = choose_folder(args, radio.module, &standard, &dir, error);
    if (status != KARST_OK)
        return status;
    struct air_ports *air = calloc(1, sizeof *air);
    if (!air)
        return fail_memory(error);
    struct loop loop = LOOP(&system_clock);
    interrupt_catch();
    status = make_emulator(&air->emulator, args, &radio, &quirks, loop_now_us(&loop), error);
    if (status == KARST_OK) {
        status = air_ports_open(air, &loop, dir, error);
        if (status == KARST_OK) {
            say_how_to_join(air, args, &radio);
            console_run(air, &loop);
        }
        air_ports_close(air, &loop);
    }
    free(air);
    return status;
}

const struct command air_command = {
    .name = "air",
    .topic = TOPIC_RADIO,
    .summary = "emulate LoRa modules, to try a radio party with no hardware",
    .usage = "[--module NAME] [--nodes N] [--loss CHANCE]",
    .about = "Puts emulated modules on pseudo-terminals, joined by the simulator's channel in real "
             "time, and prints the commands that join them. Nothing is transmitted. The modules "
             "start as they leave the factory and each party sets its own up, so link settings "
             "here only go into those commands; they default to waveshare and eu868. "
             "Meshtastic and MeshCore nodes start with the link settings given here, by default "
             "their usual ones in eu869.\n"
             "While it runs, type " CONSOLE_COMMANDS ". Ctrl-C ends it too.",
    .examples = "karst air --module rnode --nodes 3 --loss 0.3\n"
                "karst air --module meshtastic --preset ShortFast --quirk strangers-ms=5000\n"
                "karst air --topology chain --trace  # 0 and 2 hear each other only through 1\n"
                "karst air --module rnode --quirk boot-ms=2000  # opening the port resets it",
    .flags = {air_flags, radio_flags},
    .run = emulate,
};
