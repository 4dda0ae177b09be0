#include "sim/network/fault.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"

enum shape { NOTHING, CHANCE, NODE, PAIR, NODES, DISTANCE, TAMPERING, BUG };

static const char *const examples[] = {
    [NOTHING] = "",
    [CHANCE] = ":0.3",
    [NODE] = ":1",
    [PAIR] = ":0-1",
    [NODES] = ":0+1",
    [DISTANCE] = ":1=2500",
    [TAMPERING] = ":1:5:draw",
    [BUG] = ":stall",
};

static const struct {
    const char *name;
    enum shape shape;
} kinds[FAULT_KINDS] = {
    [FAULT_LOSS] = {"loss", CHANCE},      [FAULT_FADE] = {"fade", CHANCE},
    [FAULT_ECHO] = {"echo", CHANCE},      [FAULT_NOISE] = {"noise", CHANCE},
    [FAULT_CUT] = {"cut", PAIR},          [FAULT_SPLIT] = {"split", NODES},
    [FAULT_FAR] = {"far", DISTANCE},      [FAULT_CRASH] = {"crash", NODE},
    [FAULT_TEAR] = {"tear", NODE},        [FAULT_IDLE] = {"idle", NODE},
    [FAULT_LEAVE] = {"leave", NODE},      [FAULT_DROP] = {"drop", PAIR},
    [FAULT_CALL] = {"call", NODE},        [FAULT_TALK] = {"talk", NODE},
    [FAULT_RIVALS] = {"rivals", NOTHING}, [FAULT_TAMPER] = {"tamper", TAMPERING},
    [FAULT_BUG] = {"bug", BUG},
};

const char *const violation_names[] = {
    "none",  "disagreement", "false-alarm",  "unnoticed", "stall",
    "nonce", "duty",         "second-input", "chat",      NULL};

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
    enum karst_status status = number_whole(typed, 0, PARTY_MAX_SEATS - 1, &number, error);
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

static enum karst_status parse_argument(char *argument, struct fault *fault,
                                        struct karst_error *error)
{
    enum shape shape = kinds[fault->kind].shape;
    char *rest = shape == PAIR       ? split(argument, "-")
                 : shape == DISTANCE ? split(argument, "=")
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
        if (guess_among(argument, violation_names + 1, "bug", &index, error) != KARST_OK)
            return KARST_REFUSED;
        fault->value = index + 1;
        return KARST_OK;
    default:
        if (parse_node(argument, &fault->node, error) != KARST_OK)
            return KARST_REFUSED;
        return shape == PAIR       ? parse_node(rest, &fault->other, error)
               : shape == DISTANCE ? number_whole(rest, 1, PER_MILLION, &fault->value, error)
                                   : KARST_OK;
    }
}

enum karst_status fault_parse(const char *typed, struct fault *fault, struct karst_error *error)
{
    char name[FAULT_MAX_TEXT];
    if (strlen(typed) >= sizeof name)
        return fail(error, KARST_REFUSED, "'%.40s...' is too long", typed);
    memcpy(name, typed, strlen(typed) + 1);
    char *times = split(name, "@"), *argument = split(name, ":");
    struct guess guess = {.typed = text_trim(name)};
    *fault = (struct fault){0};
    while (fault->kind < FAULT_KINDS && !guess_offer(&guess, kinds[fault->kind].name))
        fault->kind++;
    if (fault->kind == FAULT_KINDS)
        return guess_refuse(&guess, "fault", error);
    if (times && span_parse(times, &fault->from_us, &fault->until_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (!times || !strstr(times, ".."))
        fault->until_us = PARTY_NEVER;
    return parse_argument(argument, fault, error);
}

void fault_format(const struct fault *fault, struct karst_text *text)
{
    enum shape shape = kinds[fault->kind].shape;
    karst_say(text, "%s%s", kinds[fault->kind].name, shape == NOTHING ? "" : ":");
    if (shape == CHANCE)
        say_millionths(text, fault->value);
    else if (shape == NODE)
        karst_say(text, "%d", fault->node);
    else if (shape == PAIR)
        karst_say(text, "%d-%d", fault->node, fault->other);
    else if (shape == DISTANCE)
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
    return fault->nodes | seat_bit(fault->node) | seat_bit(fault->other);
}
