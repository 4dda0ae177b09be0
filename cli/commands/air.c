#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/commands/flags/radio.h"
#include "cli/io/air_console.h"
#include "cli/io/link.h"
#include "core/number.h"
#include "replay/text/lines.h"

/* Nothing wakes poll() when a host opens a port, so ports without one are looked at this often. */
enum { GREET_MS = 20 };

static const struct flag air_flags[] = {
    {"nodes", "N", "how many modules, up to 16 (default 3)", 0},
    {"loss", "CHANCE", "the chance that a module misses a packet, such as 0.3 or 30% (default 0)",
     0},
    {"topology", "NAME", "mesh (the default), or chain, where each hears only its neighbours", 0},
    {"seed", "SEED", "the seed of the losses (default 0)", 0},
    {"dir", "DIR", "the folder for the ports (default: ~/.local/state/karst/air)", 0},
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
        printf("%*s%s\n", (int)most(19 - width, 1), "", all_quirks[i].help);
    }
}

static void trace_packet(const struct emulator *emulator, int from, unsigned heard)
{
    const struct channel_node *sender = &emulator->channel.nodes[from];
    printf("module %d sent %zu bytes in %.1f ms; heard by", from, emulator->nodes[from].on_air.size,
           (double)(sender->end_us - sender->start_us) / MILLISECOND_US);
    FOR_EACH_SEAT (to, heard)
        printf(" %d", to);
    printf("%s\n", heard ? "" : " none");
}

static enum karst_status make_sky(struct emulator *emulator, const struct args *args,
                                  const struct radio *radio, const struct quirks *quirks,
                                  struct karst_error *error)
{
    static const char *const topologies[] = {"mesh", "chain", NULL};
    const char *seed_text = args_text(args, "seed"), *loss_text = args_text(args, "loss");
    int64_t nodes = 3;
    uint64_t seed = 0;
    double loss = 0;
    int chain = 0;
    if (args_whole(args, "nodes", 1, CHANNEL_MAX_NODES, &nodes, error) ||
        args_choice(args, "topology", topologies, &chain, error) ||
        (seed_text && number_seed(seed_text, &seed, error)))
        return KARST_REFUSED;
    if (loss_text && console_read_chance(loss_text, &loss, error) != KARST_OK) {
        error_prefix(error, "--loss");
        return KARST_REFUSED;
    }
    emulator_init(emulator, (int)nodes, radio, quirks, seed, link_now_us());
    emulator->channel.loss = loss;
    emulator->trace = args_has(args, "trace") ? trace_packet : NULL;
    for (int from = 0; from < nodes; from++)
        for (int to = 0; to < nodes; to++)
            channel_cut(&emulator->channel, from, to, chain && abs(from - to) > 1);
    return KARST_OK;
}

/* The folder stays locked through `lock`, so that a second air cannot take over its ports. */
static enum karst_status make_ports(struct air *air, const char *dir, int *lock,
                                    struct karst_error *error)
{
    struct path standard;
    if (!dir && store_path(HOME_STATE, "air", &standard, error) != KARST_OK)
        return KARST_SYSTEM;
    dir = dir ? dir : standard.text;
    if (make_folders(dir, error) != KARST_OK)
        return KARST_SYSTEM;
    *lock = open(dir, O_RDONLY | O_DIRECTORY);
    if (*lock < 0)
        return fail(error, KARST_SYSTEM, "cannot use %s: %s", dir, strerror(errno));
    if (flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, KARST_REFUSED,
                    "another `karst air` has its ports in %s; stop it, or give this one a --dir",
                    dir);
    enum karst_status status = KARST_OK;
    for (int i = 0; i < air->emulator.channel.node_count && status == KARST_OK; i++) {
        struct karst_text name = TEXT(air->ptys[i].name.text);
        karst_say(&name, "%s/%d", dir, i);
        status = pty_open(&air->ptys[i], error);
    }
    return status;
}

static void say_how_to_join(const struct air *air, const struct args *args,
                            const struct radio *radio)
{
    const struct channel *channel = &air->emulator.channel;
    printf("%d emulated %s module%s, at %g%% loss. Join from other terminals:\n\n",
           channel->node_count, radio->module->title, text_plural(channel->node_count),
           100 * channel->loss);
    for (int i = 0; i < channel->node_count; i++) {
        printf("  karst party --port %s --band %s --module %s", QUOTED(air->ptys[i].name.text),
               radio->band->name, radio->module->name);
        for (const struct flag *flag = radio_flags; flag->name; flag++)
            if (args_has(args, flag->name) && strcmp(flag->value, "NAME") != 0)
                printf(" --%s %s", flag->name, QUOTED(args_text(args, flag->name)));
        printf(" --nick player%d\n", i);
    }
    printf("\nType " CONSOLE_COMMANDS ".\n");
}

/* False at the end of the input. The air goes on without it. */
static bool read_typing(struct air *air, struct lines *typing)
{
    lines_fill(typing);
    for (;;) {
        struct karst_error error;
        enum line_state state = lines_take(typing);
        if (state == LINE_NEEDED || state == LINE_END || air->ending)
            return state != LINE_END;
        if (state == LINE_UNFIT)
            notify("karst: %s", typing->fault);
        else if (console_execute(air, typing->line, &error) != KARST_OK)
            notify("karst: %s", error.message);
    }
}

/* What a host wrote before it closed the port still counts. What none is there to read is lost. */
static void take_input(struct air *air, int node)
{
    struct pty *pty = &air->ptys[node];
    uint8_t bytes[4096];
    if (pty_check_host(pty))
        emulator_port_opened(&air->emulator, node);
    ssize_t size = pty->fd >= 0 ? read(pty->fd, bytes, sizeof bytes) : 0;
    if (size > 0)
        emulator_write(&air->emulator, node, bytes, size);
}

static void give_output(struct air *air, int node)
{
    struct emulated_module *device = &air->emulator.nodes[node].device;
    if (air->ptys[node].attached && device->output_size > 0)
        while (write(air->ptys[node].fd, device->output, device->output_size) < 0 && errno == EINTR)
            continue;
    device->output_size = 0;
}

static void run_air(struct air *air)
{
    struct lines typing;
    lines_from_fd(&typing, STDIN_FILENO);
    bool typed_at = true;
    int count = air->emulator.channel.node_count;
    while (!interrupted() && !air->ending) {
        emulator_advance(&air->emulator, link_now_us());
        for (int i = 0; i < count; i++)
            take_input(air, i);
        int64_t now_us = link_now_us(), wake_us = emulator_advance(&air->emulator, now_us);
        int wait_ms = (int)least((wake_us - now_us) / MILLISECOND_US + 1, 1000);

        /* Reading a terminal from the background would stop the process. */
        bool ours = !isatty(STDIN_FILENO) || tcgetpgrp(STDIN_FILENO) == getpgrp();
        struct pollfd fds[2 + CHANNEL_MAX_NODES] = {
            {.fd = ours && typed_at ? STDIN_FILENO : -1, .events = POLLIN},
            {.fd = interrupt_fd(), .events = POLLIN}};
        for (int i = 0; i < count; i++) {
            const struct pty *pty = &air->ptys[i];
            give_output(air, i);
            fds[2 + i] = (struct pollfd){.fd = pty->attached ? pty->fd : -1, .events = POLLIN};
            wait_ms = (int)least(wait_ms, pty->attached ? wait_ms : GREET_MS);
        }
        fflush(stdout);
        if (poll(fds, 2 + count, wait_ms) > 0 && fds[0].revents)
            typed_at = read_typing(air, &typing);
    }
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

    struct air *air = calloc(1, sizeof *air);
    if (!air)
        return fail_memory(error);
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        air->ptys[i].fd = -1;
    int lock = -1;
    interrupt_catch();
    enum karst_status status = make_sky(&air->emulator, args, &radio, &quirks, error);
    if (status == KARST_OK)
        status = make_ports(air, args_text(args, "dir"), &lock, error);
    if (status == KARST_OK) {
        say_how_to_join(air, args, &radio);
        run_air(air);
        console_status(air);
    }
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        pty_close(&air->ptys[i]);
    if (lock >= 0)
        close(lock);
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
             "here only go into those commands; they default to waveshare and eu868.\n"
             "While it runs, type " CONSOLE_COMMANDS ". Ctrl-C ends it too.",
    .examples = "karst air --module rnode --nodes 3 --loss 0.3\n"
                "karst air --topology chain --trace  # 0 and 2 hear each other only through 1\n"
                "karst air --module rnode --quirk boot-ms=2000  # opening the port resets it",
    .flags = {air_flags, radio_flags},
    .run = emulate,
};
