#include "sim/network/fault.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"

enum shape { NOTHING, CHANCE, NODE, PAIR, NODES, AMOUNT, TAMPERING, BUG };

static const char *const examples[] = {
    [NOTHING] = "",
    [CHANCE] = ":0.3",
    [NODE] = ":1",
    [PAIR] = ":0-1",
    [NODES] = ":0+1",
    [AMOUNT] = ":1=2500",
    [TAMPERING] = ":1:5:draw",
    [BUG] = ":unnoticed",
};

enum { ON_RADIO = 1 << NETWORK_RADIO, ON_NET = 1 << NETWORK_NET, ON_BOTH = ON_RADIO | ON_NET };

static const struct {
    const char *name;
    enum shape shape;
    unsigned networks;
    int least, most; /* of an amount */
} kinds[FAULT_KINDS] = {
    [FAULT_LOSS] = {"loss", CHANCE, .networks = ON_BOTH},
    [FAULT_FADE] = {"fade", CHANCE, .networks = ON_BOTH},
    [FAULT_ECHO] = {"echo", CHANCE, .networks = ON_BOTH},
    [FAULT_NOISE] = {"noise", CHANCE, .networks = ON_BOTH},
    [FAULT_CUT] = {"cut", PAIR, .networks = ON_BOTH},
    [FAULT_SPLIT] = {"split", NODES, .networks = ON_BOTH},
    [FAULT_FAR] = {"far", AMOUNT, ON_RADIO, 1, PER_MILLION},
    [FAULT_CRASH] = {"crash", NODE, .networks = ON_BOTH},
    [FAULT_TEAR] = {"tear", NODE, .networks = ON_RADIO},
    [FAULT_IDLE] = {"idle", NODE, .networks = ON_RADIO},
    [FAULT_LEAVE] = {"leave", NODE, .networks = ON_BOTH},
    [FAULT_DROP] = {"drop", PAIR, .networks = ON_RADIO},
    [FAULT_CALL] = {"call", NODE, .networks = ON_RADIO},
    [FAULT_TALK] = {"talk", NODE, .networks = ON_BOTH},
    [FAULT_RIVALS] = {"rivals", NOTHING, .networks = ON_RADIO},
    [FAULT_TAMPER] = {"tamper", TAMPERING, .networks = ON_BOTH},
    [FAULT_BUG] = {"bug", BUG, .networks = ON_BOTH},
    [FAULT_REORDER] = {"reorder", CHANCE, .networks = ON_NET},
    [FAULT_SPIKE] = {"spike", AMOUNT, ON_NET, 1, 60000},
    [FAULT_NARROW] = {"narrow", AMOUNT, ON_NET, 1, PER_MILLION},
    [FAULT_DRIFT] = {"drift", AMOUNT, ON_NET, -PER_MILLION / 20, PER_MILLION / 20},
    [FAULT_FREEZE] = {"freeze", NODE, .networks = ON_NET},
    [FAULT_LATE] = {"late", NODE, .networks = ON_NET},
    [FAULT_FLOOD] = {"flood", NODE, .networks = ON_NET},
};

const char *const violation_names[] = {
    "none", "disagreement", "false-alarm", "unnoticed", "stall", "nonce",  "duty", "second-input",
    "chat", "lost-turn",    "input",       "delay",     "split", "memory", NULL};

static bool has_bug(enum network network, int bug)
{
    return network == NETWORK_RADIO ? bug < RADIO_VIOLATIONS
                                    : bug <= VIOLATION_UNNOTICED || bug >= RADIO_VIOLATIONS;
}

/* Ends a string at a separator and returns what follows that, or NULL if there is none. */
static char *split(char *text, const char *separator)
{
    char *at = text ? strstr(text, separator) : NULL;
    if (!at)
        return NULL;
    *at = '\0';
    return at + strlen(separator);
}

enum karst_status chance_parse(const char *typed, int64_t *per_million, struct karst_error *error)
{
    struct karst_value chance;
    if (number_chance(typed, &chance, error) != KARST_OK)
        return KARST_REFUSED;
    *per_million = (chance.number * PER_MILLION + chance.out_of / 2) / chance.out_of;
    return KARST_OK;
}

enum karst_status span_parse(const char *typed, int64_t *from_us, int64_t *until_us,
                             struct karst_error *error)
{
    char from[FAULT_MAX_TEXT];
    struct karst_text text = TEXT(from);
    karst_say(&text, "%s", typed);
    const char *until = split(from, "..");
    if (number_decimal(from, 6, 0, 100 * HOUR_US, from_us, error) != KARST_OK ||
        number_decimal(until ? until : from, 6, 0, 100 * HOUR_US, until_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (*until_us < *from_us)
        return fail(error, KARST_REFUSED, "'%.40s' ends before it begins", typed);
    return KARST_OK;
}

void say_millionths(struct karst_text *text, int64_t millionths)
{
    int digits = 6;
    int64_t fraction = millionths % PER_MILLION;
    karst_say(text, "%" PRId64, millionths / PER_MILLION);
    for (; fraction && fraction % 10 == 0; fraction /= 10)
        digits--;
    if (fraction)
        karst_say(text, ".%0*" PRId64, digits, fraction);
}

static enum karst_status parse_node(const char *typed, int *node, struct karst_error *error)
{
    int64_t number = 0;
    enum karst_status status = number_whole(typed, 0, KARST_MAX_SEATS - 1, &number, error);
    *node = (int)number;
    return status;
}

static enum karst_status parse_tampering(char *seat, struct fault *fault, struct karst_error *error)
{
    char *turn = split(seat, ":"), *path = split(turn, ":"), *value = split(path, "=");
    int64_t number;
    if (path)
        text_tidy(path);
    if (!path || (value ? !*path || strlen(path) > KARST_MAX_PATH : strcmp(path, "draw") != 0))
        return fail(error, KARST_REFUSED, "a tampering is SEAT:TURN:PATH=VALUE or SEAT:TURN:draw");
    if (parse_node(seat, &fault->node, error) != KARST_OK ||
        number_whole(turn, 1, RUN_MAX_TURNS, &number, error) != KARST_OK)
        return KARST_REFUSED;
    fault->turn = (uint32_t)number;
    if (!value)
        return KARST_OK;
    memcpy(fault->path, path, strlen(path) + 1);
    return number_whole(value, INT64_MIN, INT64_MAX, &fault->value, error);
}

static enum karst_status parse_bug(const char *typed, enum network network, struct fault *fault,
                                   struct karst_error *error)
{
    struct guess guess = {.typed = typed};
    for (fault->value = 1; fault->value < VIOLATIONS; fault->value++)
        if (has_bug(network, (int)fault->value) &&
            guess_offer(&guess, violation_names[fault->value]))
            return KARST_OK;
    return guess_refuse(&guess, "bug", error);
}

static enum karst_status parse_argument(char *argument, enum network network, struct fault *fault,
                                        struct karst_error *error)
{
    enum shape shape = kinds[fault->kind].shape;
    char *rest = shape == PAIR     ? split(argument, "-")
                 : shape == AMOUNT ? split(argument, "=")
                                   : argument;
    int index = 0;
    if ((shape == NOTHING) != !rest)
        return fail(error, KARST_REFUSED, "it is written like %s%s@10..60", kinds[fault->kind].name,
                    examples[shape]);
    switch (shape) {
    case NOTHING:
        return KARST_OK;
    case CHANCE:
        return chance_parse(argument, &fault->value, error);
    case NODES:
        for (; argument; argument = rest) {
            rest = split(argument, "+");
            if (parse_node(argument, &index, error) != KARST_OK)
                return KARST_REFUSED;
            fault->nodes |= seat_bit(index);
        }
        return KARST_OK;
    case TAMPERING:
        return parse_tampering(argument, fault, error);
    case BUG:
        return parse_bug(argument, network, fault, error);
    default:
        if (network == NETWORK_NET && strcmp(argument, "host") == 0 &&
            (fault->kind == FAULT_CRASH || fault->kind == FAULT_LEAVE ||
             fault->kind == FAULT_FREEZE)) {
            fault->node = FAULT_THE_HOST;
            return KARST_OK;
        }
        if (parse_node(argument, &fault->node, error) != KARST_OK)
            return KARST_REFUSED;
        return shape == PAIR     ? parse_node(rest, &fault->other, error)
               : shape == AMOUNT ? number_whole(rest, kinds[fault->kind].least,
                                                kinds[fault->kind].most, &fault->value, error)
                                 : KARST_OK;
    }
}

enum karst_status fault_parse(const char *typed, enum network network, struct fault *fault,
                              struct karst_error *error)
{
    char name[FAULT_MAX_TEXT];
    if (strlen(typed) >= sizeof name)
        return fail(error, KARST_REFUSED, "'%.40s...' is too long", typed);
    memcpy(name, typed, strlen(typed) + 1);
    char *times = split(name, "@"), *argument = split(name, ":");
    struct guess guess = {.typed = text_trim(name)};
    *fault = (struct fault){0};
    while (fault->kind < FAULT_KINDS && !(kinds[fault->kind].networks >> network & 1 &&
                                          guess_offer(&guess, kinds[fault->kind].name)))
        fault->kind++;
    if (fault->kind == FAULT_KINDS)
        return guess_refuse(&guess, "fault", error);
    if (times && span_parse(times, &fault->from_us, &fault->until_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (!times || !strstr(times, ".."))
        fault->until_us = PARTY_NEVER;
    return parse_argument(argument, network, fault, error);
}

void fault_format(const struct fault *fault, struct karst_text *text)
{
    enum shape shape = kinds[fault->kind].shape;
    karst_say(text, "%s%s", kinds[fault->kind].name, shape == NOTHING ? "" : ":");
    if (shape == CHANCE)
        say_millionths(text, fault->value);
    else if (fault->node == FAULT_THE_HOST)
        karst_say(text, "host");
    else if (shape == NODE)
        karst_say(text, "%d", fault->node);
    else if (shape == PAIR)
        karst_say(text, "%d-%d", fault->node, fault->other);
    else if (shape == AMOUNT)
        karst_say(text, "%d=%" PRId64, fault->node, fault->value);
    else if (shape == TAMPERING && fault->path[0])
        karst_say(text, "%d:%u:%s=%" PRId64, fault->node, fault->turn, fault->path, fault->value);
    else if (shape == TAMPERING)
        karst_say(text, "%d:%u:draw", fault->node, fault->turn);
    else if (shape == BUG)
        karst_say(text, "%s", violation_names[fault->value]);
    FOR_EACH_SEAT (node, fault->nodes)
        karst_say(text, "%s%d", node == seats_first(fault->nodes) ? "" : "+", node);

    if (fault->from_us > 0 || fault->until_us != PARTY_NEVER) {
        karst_say(text, "@");
        say_millionths(text, fault->from_us);
    }
    if (fault->until_us != PARTY_NEVER) {
        karst_say(text, "..");
        say_millionths(text, fault->until_us);
    }
}

unsigned fault_nodes(const struct fault *fault)
{
    return fault->nodes | seat_bit((int)max64(fault->node, 0)) | seat_bit(fault->other);
}

bool fault_cuts(const struct fault *fault, int from, int to)
{
    if (fault->kind == FAULT_SPLIT)
        return seats_have(fault->nodes, from) != seats_have(fault->nodes, to);
    return fault->kind == FAULT_CUT && fault->node == from && fault->other == to;
}

enum karst_status fault_tamper(const struct fault *fault, struct run *run,
                               struct karst_error *error)
{
    uint32_t field;
    if (!fault->path[0]) {
        run->stray_draws++;
    } else if (fields_find(&run->fields, fault->path, &field, error) != KARST_OK ||
               run_set(run, field, fault->value, error) != KARST_OK) {
        error_prefix(error, "cannot tamper with seat %d at turn %" PRIu32, fault->node,
                     fault->turn);
        return KARST_REFUSED;
    }
    return KARST_OK;
}
