#include "cli/io/air_console.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "core/number.h"
#include "replay/text/lines.h"
#include "sim/network/fault.h"

struct air_console {
    struct air_ports *air;
    struct lines typing;
    bool at_end, quit;
};

enum verb { UNPLUG, PLUG, RESET, CUT, MEND, LOSS, STATUS, QUIT, HELP };
static const char *const verbs[] = {"unplug", "plug",   "reset", "cut",  "mend",
                                    "loss",   "status", "quit",  "help", NULL};
static const int operand_counts[] = {1, 1, 1, 2, 2, 1, 0, 0, 0};

static void print_status(const struct air_ports *air)
{
    for (int i = 0; i < air->emulator.hosted; i++) {
        const struct emulator_node *node = &air->emulator.nodes[i];
        const struct radio *tuning = &node->device.tuning;
        const char *state = !node->plugged           ? "unplugged"
                            : air->ports[i].attached ? "in use"
                                                     : "free";
        printf("module %d: %s", i, state);
        if (node->device.ram.commanding)
            printf(", in command mode");
        if (node->device.radio_on)
            printf(", %g MHz, SF%d, %g kHz, %d dBm", tuning->frequency_hz / 1e6, tuning->sf,
                   tuning->bandwidth_hz / 1e3, tuning->power_dbm);
        if (node->device.unread > 0)
            printf(", %d unread", node->device.unread);
        printf("; sent %s packet%s in %.3f s\n", GROUPED(node->packets),
               text_plural((int64_t)node->packets), (double)node->airtime_us / SECOND_US);
    }
}

static enum karst_status act_on_module(struct air_ports *air, enum verb verb, int node,
                                       struct karst_error *error)
{
    struct air_port *port = &air->ports[node];
    bool is_plugged = air->emulator.nodes[node].plugged;
    if (is_plugged == (verb == PLUG))
        return fail(error, KARST_REFUSED, "module %d is %s", node,
                    is_plugged ? "plugged in already" : "unplugged");
    if (verb == PLUG && air_port_open(port, error) != KARST_OK)
        return KARST_SYSTEM;
    if (verb == UNPLUG) {
        air_port_close(port);
        emulator_unplug(&air->emulator, node);
    } else {
        air_port_hang_up(port);
        emulator_plug(&air->emulator, node);
        emulator_advance(&air->emulator,
                         air->emulator.nodes[node].device.now_us); /* so that it has booted */
    }
    printf("Module %d is %s.\n", node,
           verb == UNPLUG ? "unplugged"
           : verb == PLUG ? "plugged in"
                          : "reset");
    return KARST_OK;
}

static enum karst_status act(struct air_ports *air, enum verb verb, char *const *operands,
                             struct karst_error *error)
{
    struct channel *channel = &air->emulator.channel;
    int64_t nodes[2] = {0};
    for (int i = 0; verb < LOSS && i < operand_counts[verb]; i++)
        if (number_whole(operands[i], 0, air->emulator.hosted - 1, &nodes[i], error) != KARST_OK)
            return KARST_REFUSED;
    int a = (int)nodes[0], b = (int)nodes[1];
    if (verb <= RESET)
        return act_on_module(air, verb, a, error);
    if (verb == CUT || verb == MEND) {
        if (a == b)
            return fail(error, KARST_REFUSED, "name two different modules");
        channel_cut(channel, a, b, verb == CUT);
        channel_cut(channel, b, a, verb == CUT);
        printf("Modules %d and %d are %s range of each other.\n", a, b,
               verb == CUT ? "out of" : "in");
    } else if (verb == LOSS) {
        int64_t loss;
        if (chance_parse(operands[0], &loss, error) != KARST_OK)
            return KARST_REFUSED;
        channel->loss = (double)loss / PER_MILLION;
        printf("The loss is %g%%.\n", 100 * channel->loss);
    } else if (verb == STATUS) {
        print_status(air);
    } else if (verb == HELP) {
        printf("Type " CONSOLE_COMMANDS ".\n");
    }
    return KARST_OK;
}

static enum karst_status execute(struct air_console *console, char *line, struct karst_error *error)
{
    char *words[4] = {0}, *rest = NULL;
    int count = 0, verb;
    text_tidy(line);
    while (count < (int)COUNT(words) && (words[count] = strtok_r(count ? NULL : line, " ", &rest)))
        count++;
    if (count == 0)
        return KARST_OK;
    if (guess_among(words[0], verbs, "command", &verb, error) != KARST_OK)
        return KARST_REFUSED;
    if (count - 1 != operand_counts[verb])
        return fail(error, KARST_REFUSED, "type " CONSOLE_COMMANDS);
    console->quit = verb == QUIT;
    return act(console->air, verb, words + 1, error);
}

/* Reading a terminal from the background would stop the process, so that is tried again later. */
static void prepare(void *context, struct loop *loop)
{
    const struct air_console *console = context;
    fflush(stdout);
    if (isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) != getpgrp())
        loop_wake_at(loop, loop_now_us(loop) + SECOND_US);
    else if (!console->at_end)
        loop_watch(loop, STDIN_FILENO, POLLIN);
}

static void serve(void *context, struct loop *loop)
{
    struct air_console *console = context;
    if (!loop_ready(loop, STDIN_FILENO))
        return;
    lines_fill(&console->typing);
    enum line_state state;
    while (!console->quit && !console->at_end &&
           (state = lines_take(&console->typing)) != LINE_NEEDED) {
        struct karst_error error;
        if (state == LINE_END)
            console->at_end = true;
        else if (state == LINE_UNFIT)
            notify("karst: %s", console->typing.fault);
        else if (execute(console, console->typing.line, &error) != KARST_OK)
            notify("karst: %s", error.message);
    }
}

void console_run(struct air_ports *air, struct loop *loop)
{
    struct air_console console = {.air = air};
    struct loop_source source = {prepare, serve, .context = &console};
    lines_from_fd(&console.typing, STDIN_FILENO);
    loop_add(loop, &source);
    while (!interrupted() && !console.quit)
        loop_once(loop);
    loop_remove(loop, &source);
    print_status(air);
}
