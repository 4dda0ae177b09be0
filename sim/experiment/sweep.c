#include "sim/experiment/sweep.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"
#include "replay/text/json.h"

enum { MILLION = 1000000, PLACES = 6 };

/* Small enough that two of them, and a common denominator, cannot overflow. */
#define MAX_TERM INT32_MAX

struct ratio {
    int64_t over, under;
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
    if (number_whole(typed, -MAX_TERM, MAX_TERM, &number, NULL) == KARST_OK)
        *ratio = (struct ratio){number, 1};
    else if (number_chance(typed, &chance, NULL) == KARST_OK && chance.out_of <= MILLION)
        *ratio = (struct ratio){chance.number, chance.out_of};
    else if (number_decimal(typed, PLACES, -MAX_TERM, MAX_TERM, &number, NULL) == KARST_OK)
        *ratio = lowest_terms(number, MILLION);
    else
        return false;
    return true;
}

bool sweep_number(const char *typed, double *number)
{
    struct ratio ratio;
    if (!read_ratio(typed, &ratio))
        return false;
    *number = (double)ratio.over / (double)ratio.under;
    return true;
}

static void add_value(struct axis *axis, const char *value)
{
    json_array_append_new(axis->assignments, json_sprintf("%s=%s", axis->key, value));
}

/* As a decimal where that is exact, since every kind of number can be read from one. */
static void add_ratio(struct axis *axis, struct ratio ratio)
{
    char value[64];
    struct karst_text text = TEXT(value);
    if (MILLION % ratio.under == 0)
        karst_say(&text, "%.15g", (double)ratio.over / (double)ratio.under);
    else
        karst_say(&text, "%" PRId64 "/%" PRId64, ratio.over, ratio.under);
    add_value(axis, value);
}

static enum karst_status read_range(struct axis *axis, char *typed, struct karst_error *error)
{
    char *dots = strstr(typed, ".."), *colon = strchr(dots, ':');
    *dots = '\0';
    if (colon)
        *colon = '\0';
    const char *parts[] = {typed, dots + 2, colon ? colon + 1 : "1"};
    struct ratio terms[COUNT(parts)];
    int64_t under = 1;
    for (size_t i = 0; i < COUNT(parts); i++) {
        if (!read_ratio(parts[i], &terms[i]))
            return fail(error, KARST_REFUSED,
                        "'%.40s' is not a number; a range is A..B or A..B:STEP", parts[i]);
        under *= terms[i].under / common_factor(under, terms[i].under);
        if (under > MAX_TERM)
            return fail(error, KARST_REFUSED, "those fractions are too fine; list the values");
    }
    int64_t from = terms[0].over * (under / terms[0].under);
    int64_t to = terms[1].over * (under / terms[1].under);
    int64_t step = terms[2].over * (under / terms[2].under);
    if (!colon && under > 1)
        return fail(error, KARST_REFUSED, "a range of fractions needs a step, as in 0..0.5:0.1");
    if (step <= 0 || to < from)
        return fail(error, KARST_REFUSED, "a range runs upwards, in steps above 0, as in 1..9:2");
    if ((to - from) / step >= SWEEP_MAX_POINTS)
        return fail(error, KARST_REFUSED, "a sweep has at most %d points", SWEEP_MAX_POINTS);
    for (int64_t at = from; at <= to; at += step)
        add_ratio(axis, lowest_terms(at, under));
    return KARST_OK;
}

static enum karst_status read_values(struct axis *axis, char *typed, struct karst_error *error)
{
    /* A bot's command may have a path such as ../agent in it. */
    if (strstr(typed, "..") && !strchr(typed, ',') && strcmp(axis->key, "bot") != 0)
        return read_range(axis, typed, error);
    for (char *value; (value = strsep(&typed, ","));) {
        value = text_trim(value);
        if (!*value)
            return fail(error, KARST_REFUSED, "a value is missing; give A,B,C or A..B");
        add_value(axis, value);
    }
    return KARST_OK;
}

static enum karst_status read_axis(struct sweep *sweep, const char *given, const char *const *flags,
                                   struct karst_error *error)
{
    char typed[TEXT_MAX_LINE];
    struct karst_text text = TEXT(typed);
    karst_say(&text, "%s", given);
    char *equals = strchr(typed, '=');
    if (!equals || !text_is_utf8(given) || strlen(given) >= sizeof typed)
        return fail(error, KARST_REFUSED, "it takes KEY=A..B[:STEP] or KEY=A,B,C");
    if (sweep->axis_count == SWEEP_MAX_AXES)
        return fail(error, KARST_REFUSED, "a sweep varies at most %d things", SWEEP_MAX_AXES);
    *equals = '\0';
    text_tidy(typed);
    for (char *dash; (dash = strchr(typed, '-'));)
        *dash = '_';

    struct axis *axis = &sweep->axes[sweep->axis_count++];
    struct karst_text key = TEXT(axis->key);
    karst_say(&key, "%s", typed);
    for (const struct axis *other = sweep->axes; other < axis; other++)
        if (strcmp(other->key, axis->key) == 0)
            return fail(error, KARST_REFUSED, "%s is swept twice; list its values once", axis->key);
    int flag;
    if (guess_among(axis->key, flags, "flag", &flag, NULL) == KARST_OK)
        axis->flag = flags[flag];

    axis->assignments = json_array();
    if (read_values(axis, equals + 1, error) != KARST_OK)
        return KARST_REFUSED;
    sweep->point_count *= json_array_size(axis->assignments);
    if (sweep->point_count > SWEEP_MAX_POINTS)
        return fail(error, KARST_REFUSED, "a sweep has at most %d points, and that makes %zu",
                    SWEEP_MAX_POINTS, sweep->point_count);
    return sweep->point_count > 0 ? KARST_OK : fail_memory(error);
}

enum karst_status sweep_read(struct sweep *sweep, const struct args *args, const char *const *flags,
                             struct karst_error *error)
{
    *sweep = (struct sweep){.point_count = 1};
    int place = 0;
    for (const char *given; (given = args_each(args, "sweep", &place));) {
        if (read_axis(sweep, given, flags, error) != KARST_OK) {
            error_prefix(error, "--sweep %.64s", given);
            return KARST_REFUSED;
        }
        const char *flag = sweep->axes[sweep->axis_count - 1].flag;
        if (flag && args_has(args, flag))
            return fail(error, KARST_REFUSED, "--%s is both given and swept; leave one out", flag);
    }
    return KARST_OK;
}

void sweep_close(struct sweep *sweep)
{
    for (int i = 0; i < sweep->axis_count; i++)
        json_decref(sweep->axes[i].assignments);
}

static const char *assignment_at(const struct sweep *sweep, size_t point, int axis)
{
    for (int faster = sweep->axis_count - 1; faster > axis; faster--)
        point /= json_array_size(sweep->axes[faster].assignments);
    json_t *assignments = sweep->axes[axis].assignments;
    return json_string_value(json_array_get(assignments, point % json_array_size(assignments)));
}

static const char *value_at(const struct sweep *sweep, size_t point, int axis)
{
    return assignment_at(sweep, point, axis) + strlen(sweep->axes[axis].key) + 1;
}

/* A swept flag takes the place of its --sweep, and goes last so that it beats any --set. */
void sweep_args(const struct sweep *sweep, size_t point, const struct args *args, struct args *out)
{
    *out = *args;
    out->count = 0;
    for (int i = 0; i < args->count; i++)
        if (strcmp(args->given[i].flag->name, "sweep") != 0)
            out->given[out->count++] = args->given[i];
    for (int axis = 0; axis < sweep->axis_count; axis++) {
        const char *name = sweep->axes[axis].flag;
        const struct flag *flag = NULL;
        for (int i = 0; !flag || strcmp(flag->name, name ? name : "set") != 0; i++)
            flag = command_flag(args->command, i);
        out->given[out->count].flag = flag;
        out->given[out->count++].value = (name ? value_at : assignment_at)(sweep, point, axis);
    }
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
        json_t *setting = sweep->axes[axis].flag ? NULL : json_object_get(settings, key);
        json_object_set_new(values, key,
                            setting ? json_incref(setting)
                                    : value_json(key, value_at(sweep, point, axis)));
    }
    return values;
}
