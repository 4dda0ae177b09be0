#include "sim/experiment/sweep.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"
#include "core/text.h"
#include "replay/text/json.h"

enum { MILLION = 1000000, PLACES = 6 };

struct ratio {
    int64_t over, under;
};

/* The values (first + i x step) / under, up to `last`. The ends are kept as their bits, since seeds
 * need all 64 and other values need a sign. */
struct sweep_range {
    uint64_t first, last, step;
    int64_t under;
    bool is_signed;
};

static int64_t common_factor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

static struct ratio lowest_terms(int64_t over, int64_t under)
{
    int64_t factor = common_factor(over, under);
    return (struct ratio){over / factor, under / factor};
}

static bool read_ratio(const char *typed, struct ratio *ratio)
{
    int64_t number;
    struct karst_value chance;
    if (number_whole(typed, -INT64_MAX, INT64_MAX, &number, NULL) == KARST_OK)
        *ratio = (struct ratio){number, 1};
    else if (number_chance(typed, &chance, NULL) == KARST_OK)
        *ratio = (struct ratio){chance.number, chance.out_of};
    else if (number_decimal(typed, PLACES, -INT64_MAX, INT64_MAX, &number, NULL) == KARST_OK)
        *ratio = lowest_terms(number, MILLION);
    else
        return false;
    return true;
}

bool sweep_number(const json_t *value, double *number)
{
    struct ratio ratio;
    if (json_is_number(value))
        *number = json_number_value(value);
    else if (json_is_string(value) && read_ratio(json_string_value(value), &ratio))
        *number = (double)ratio.over / (double)ratio.under;
    else
        return false;
    return true;
}

/* Writes a decimal where that is exact, since every kind of number can be read from one. */
static void say_ratio(struct karst_text *text, struct ratio ratio)
{
    if (MILLION % ratio.under != 0) {
        karst_say(text, "%" PRId64 "/%" PRId64, ratio.over, ratio.under);
        return;
    }
    int64_t size = imaxabs(ratio.over), rest = size % ratio.under;
    karst_say(text, "%s%" PRId64 "%s", ratio.over < 0 ? "-" : "", size / ratio.under,
              rest ? "." : "");
    for (; rest > 0; rest = rest * 10 % ratio.under)
        karst_say(text, "%" PRId64, rest * 10 / ratio.under);
}

static void add_value(struct sweep_axis *axis, const char *value)
{
    json_array_append_new(axis->assignments, json_sprintf("%s=%s", axis->key, value));
}

/* Reads the ends and the step as numbers without a sign. A seed that is a word has no order. */
static bool read_unsigned(const char *const terms[3], struct sweep_range *range)
{
    *range = (struct sweep_range){.under = 1};
    uint64_t *values[] = {&range->first, &range->last, &range->step};
    for (size_t i = 0; i < COUNT(values); i++)
        if (strspn(terms[i] + strspn(terms[i], " "), "0123456789") == 0 ||
            number_seed(terms[i], values[i], NULL) != KARST_OK)
            return false;
    return true;
}

static enum karst_status read_signed(const char *const terms[3], struct sweep_range *range,
                                     struct karst_error *error)
{
    struct ratio ratios[3];
    int64_t under = 1, scaled[3];
    bool overflows = false;
    for (size_t i = 0; i < COUNT(ratios) && !overflows; i++) {
        if (!read_ratio(terms[i], &ratios[i]))
            return fail(error, KARST_REFUSED,
                        "'%.40s' is not a number; a range is A..B or A..B:STEP", terms[i]);
        int64_t factor = ratios[i].under / common_factor(under, ratios[i].under);
        overflows = __builtin_mul_overflow(under, factor, &under);
    }
    for (size_t i = 0; i < COUNT(ratios) && !overflows; i++)
        overflows = __builtin_mul_overflow(ratios[i].over, under / ratios[i].under, &scaled[i]);
    if (overflows)
        return fail(error, KARST_REFUSED, "those fractions are too fine; list the values");
    *range = (struct sweep_range){(uint64_t)scaled[0], (uint64_t)scaled[1],
                                  scaled[2] > 0 ? (uint64_t)scaled[2] : 0, under, true};
    return KARST_OK;
}

static enum karst_status add_range(struct sweep_axis *axis, char *typed, struct karst_error *error)
{
    char *dots = strstr(typed, ".."), *colon = strchr(dots, ':');
    *dots = '\0';
    if (colon)
        *colon = '\0';
    const char *terms[] = {typed, dots + 2, colon ? colon + 1 : "1"};
    struct sweep_range range;
    if (!read_unsigned(terms, &range) && read_signed(terms, &range, error) != KARST_OK)
        return KARST_REFUSED;
    if (!colon && range.under > 1)
        return fail(error, KARST_REFUSED, "a range of fractions needs a step, as in 0..0.5:0.1");
    if (range.step == 0 ||
        (range.is_signed ? (int64_t)range.last < (int64_t)range.first : range.last < range.first))
        return fail(error, KARST_REFUSED, "a range runs upwards, in steps above 0, as in 1..9:2");
    uint64_t steps = (range.last - range.first) / range.step;
    if (steps >= SWEEP_MAX_POINTS)
        return fail(error, KARST_REFUSED, "a sweep has at most %d points", SWEEP_MAX_POINTS);

    for (uint64_t i = 0; i <= steps; i++) {
        uint64_t bits = range.first + i * range.step;
        char value[64];
        struct karst_text text = TEXT(value);
        if (range.is_signed)
            say_ratio(&text, lowest_terms((int64_t)bits, range.under));
        else
            karst_say(&text, "%" PRIu64, bits);
        add_value(axis, value);
    }
    return KARST_OK;
}

static enum karst_status add_values(struct sweep_axis *axis, char *typed, struct karst_error *error)
{
    /* A file's name, or a bot's command, may have a path such as ../agent in it. */
    if (strstr(typed, "..") && !strstr(typed, "../") && !strchr(typed, ',') &&
        strcmp(axis->key, "bot") != 0)
        return add_range(axis, typed, error);
    for (char *value; (value = strsep(&typed, ","));) {
        value = text_trim(value);
        if (!*value)
            return fail(error, KARST_REFUSED, "a value is missing; give A,B,C or A..B");
        add_value(axis, value);
    }
    return KARST_OK;
}

enum karst_status sweep_add(struct sweep *sweep, const char *typed, const char *const *parameters,
                            struct karst_error *error)
{
    char copy[TEXT_MAX_LINE];
    struct karst_text text = TEXT(copy);
    karst_say(&text, "%s", typed);
    char *equals = strchr(copy, '=');
    if (!equals || !text_is_utf8(typed) || strlen(typed) >= sizeof copy)
        return fail(error, KARST_REFUSED, "it takes KEY=A..B[:STEP] or KEY=A,B,C");
    if (sweep->axis_count == SWEEP_MAX_AXES)
        return fail(error, KARST_REFUSED, "a sweep varies at most %d things", SWEEP_MAX_AXES);
    *equals = '\0';
    text_tidy(copy);
    for (char *dash; (dash = strchr(copy, '-'));)
        *dash = '_';

    struct sweep_axis *axis = &sweep->axes[sweep->axis_count++];
    struct karst_text key = TEXT(axis->key);
    karst_say(&key, "%s", copy);
    for (const struct sweep_axis *other = sweep->axes; other < axis; other++)
        if (strcmp(other->key, axis->key) == 0)
            return fail(error, KARST_REFUSED, "%s is swept twice; list its values once", axis->key);
    int index;
    if (guess_among(axis->key, parameters, "parameter", &index, NULL) == KARST_OK)
        axis->parameter = parameters[index];

    axis->assignments = json_array();
    if (add_values(axis, equals + 1, error) != KARST_OK)
        return KARST_REFUSED;
    size_t points = sweep_point_count(sweep);
    if (points > SWEEP_MAX_POINTS)
        return fail(error, KARST_REFUSED, "a sweep has at most %d points, and that makes %zu",
                    SWEEP_MAX_POINTS, points);
    return points > 0 ? KARST_OK : fail_memory(error);
}

void sweep_close(struct sweep *sweep)
{
    for (int i = 0; i < sweep->axis_count; i++)
        json_decref(sweep->axes[i].assignments);
}

size_t sweep_point_count(const struct sweep *sweep)
{
    size_t count = 1;
    for (int i = 0; i < sweep->axis_count; i++)
        count *= json_array_size(sweep->axes[i].assignments);
    return count;
}

const char *sweep_assignment(const struct sweep *sweep, size_t point, int axis)
{
    for (int faster = sweep->axis_count - 1; faster > axis; faster--)
        point /= json_array_size(sweep->axes[faster].assignments);
    json_t *assignments = sweep->axes[axis].assignments;
    return json_string_value(json_array_get(assignments, point % json_array_size(assignments)));
}

const char *sweep_value(const struct sweep *sweep, size_t point, int axis)
{
    return sweep_assignment(sweep, point, axis) + strlen(sweep->axes[axis].key) + 1;
}

static json_t *value_json(const char *key, const char *typed)
{
    struct ratio ratio;
    if (strcmp(key, "seed") == 0 || !read_ratio(typed, &ratio))
        return json_of_text(typed);
    return ratio.under == 1 ? json_integer(ratio.over)
                            : json_real((double)ratio.over / (double)ratio.under);
}

json_t *sweep_json(const struct sweep *sweep, size_t point, json_t *settings)
{
    json_t *values = sweep->axis_count > 0 ? json_object() : json_null();
    for (int axis = 0; axis < sweep->axis_count; axis++) {
        const char *key = sweep->axes[axis].key;
        json_t *setting = sweep->axes[axis].parameter ? NULL : json_object_get(settings, key);
        json_object_set_new(values, key,
                            setting ? json_incref(setting)
                                    : value_json(key, sweep_value(sweep, point, axis)));
    }
    return values;
}
