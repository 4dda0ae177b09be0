#include "sim/experiment/results.h"

#include <stdlib.h>
#include <string.h>

void *results_add(struct results *results, size_t size, json_t *plan)
{
    struct result **list = realloc(results->list, (results->count + 1) * sizeof(struct result *));
    if (!list)
        return NULL;
    results->list = list;
    struct result *result = calloc(1, size);
    if (!result)
        return NULL;
    *result = (struct result){json_incref(plan), json_incref(json_object_get(plan, "sweep"))};
    return list[results->count++] = result;
}

enum karst_status results_add_line(struct results *results, json_t *line, struct karst_error *error)
{
    json_object_set(line, "sweep", results->list[results->count - 1]->sweep);
    return json_array_append_new(results->lines, line) == 0 ? KARST_OK : fail_memory(error);
}

void results_sweep_over_bot(struct result *result, const char *bot)
{
    json_t *sweep = json_is_object(result->sweep) ? json_copy(result->sweep) : json_object();
    json_object_set_new(sweep, "bot", json_string(bot));
    json_decref(result->sweep);
    result->sweep = sweep;
}

static void drop_from(struct results *results, size_t first)
{
    while (results->count > first) {
        struct result *result = results->list[--results->count];
        json_decref(result->plan);
        json_decref(result->sweep);
        free(result);
    }
}

enum karst_status results_add_shard(struct results *results, const struct shard *shard,
                                    bool interrupted, struct karst_error *error)
{
    if (!results->lines && !(results->lines = json_array()))
        return fail_memory(error);
    json_t *lines = results->lines;
    size_t first_line = json_array_size(lines), first = results->count;
    enum karst_status status = shard->tally.count > 0
                                   ? results->summarise(results, shard->plan, &shard->tally, error)
                                   : KARST_OK;
    if (status != KARST_OK) {
        drop_from(results, first);
        return status;
    }
    for (size_t i = first_line; i < json_array_size(lines); i++)
        json_object_set_new(json_array_get(lines, i), "interrupted", json_boolean(interrupted));

    if (results->with_shards && shard->tally.count == 0)
        json_array_append_new(lines, json_object());
    for (size_t i = first_line; results->with_shards && i < json_array_size(lines); i++)
        if (json_object_set_new(json_array_get(lines, i), "shard",
                                i == first_line ? shard_json(shard) : json_null()) != 0)
            return fail_memory(error);
    return KARST_OK;
}

void results_close(struct results *results)
{
    drop_from(results, 0);
    free(results->list);
    json_decref(results->lines);
}

/* A small number is written as it would be typed, 0.00005, where that loses nothing. */
static void say_real(struct karst_text *text, double value)
{
    char plain[32];
    for (int places = 5; value > 0 && value < 1e-4 && places <= 12; places++) {
        snprintf(plain, sizeof plain, "%.*f", places, value);
        if (strtod(plain, NULL) == value) {
            karst_say(text, "%s", plain);
            return;
        }
    }
    karst_say(text, "%.15g", value);
}

const char *spelled_value(char *room, size_t size, const json_t *value)
{
    struct karst_text text = text_over(room, size);
    if (json_is_string(value))
        karst_say(&text, "%s", json_string_value(value));
    else if (json_is_boolean(value))
        karst_say(&text, json_is_true(value) ? "yes" : "no");
    else if (json_is_integer(value))
        karst_say(&text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        say_real(&text, json_real_value(value));
    return room;
}

void results_say_point(struct karst_text *text, json_t *sweep, const char *except)
{
    const char *key, *gap = "";
    json_t *value;
    json_object_foreach (sweep, key, value) {
        if (except && strcmp(key, except) == 0)
            continue;
        karst_say(text, "%s%s=%s", gap, key, SPELLED(value));
        gap = " ";
    }
}
