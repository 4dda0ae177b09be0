#include "sim/experiment/shard.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "replay/text/json.h"
#include "sim/batch.h"
#include "sim/experiment/sweep.h"

enum { FORMAT = 1, BASE64 = sodium_base64_VARIANT_ORIGINAL, MAX_FILE_MIB = 512 };
/* Release 1.0.0 had no column for the faults that did not fire. */
enum { FIRST_RADIO_COLUMNS = 14 };

uint64_t shard_first(const struct shard *shard)
{
    return batch_share(shard->trials, shard->index, shard->count);
}

uint64_t shard_size(const struct shard *shard)
{
    return batch_share(shard->trials, shard->index + 1, shard->count) - shard_first(shard);
}

/* Reals get the 15 digits that they have in files, so that reading one back changes nothing. */
static char *canonical(const json_t *json)
{
    return json_dumps(json,
                      JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static json_t *check_of(json_t *json)
{
    json_t *others = json_copy(json);
    json_object_del(others, "check");
    char *text = canonical(others);
    json_t *check = text ? json_of_hash(short_hash(0, text, strlen(text))) : NULL;
    free(text);
    json_decref(others);
    return check;
}

static json_t *tally_json(const struct tally *tally)
{
    struct buffer bytes = {0};
    tally_encode(tally, &bytes);
    size_t size = sodium_base64_encoded_len(bytes.size, BASE64);
    char *text = bytes.failed ? NULL : malloc(size);
    json_t *json =
        text ? json_string(sodium_bin2base64(text, size, bytes.data, bytes.size, BASE64)) : NULL;
    free(text);
    buffer_free(&bytes);
    return json;
}

json_t *shard_json(const struct shard *shard)
{
    json_t *json = json_pack("{s:i, s:s, s:i, s:i, s:i, s:i, s:I, s:O, s:o}", "format", FORMAT,
                             "command", shard->command, "index", (int)shard->index, "of",
                             (int)shard->count, "point", (int)shard->point, "points",
                             (int)shard->points, "trials", (json_int_t)shard->trials, "plan",
                             shard->plan, "tally", tally_json(&shard->tally));
    json_object_set_new(json, "check", check_of(json));
    return json;
}

static enum karst_status read_tally(struct tally *tally, const char *text,
                                    struct karst_error *error)
{
    size_t length = strlen(text), size = 0;
    uint8_t *bytes = malloc(length + 1);
    if (!bytes)
        return fail_memory(error);
    bool decoded = sodium_base642bin(bytes, length, text, length, NULL, &size, NULL, BASE64) == 0;
    struct cursor in = cursor_over(bytes, decoded ? size : 0);
    enum karst_status status = tally_decode(tally, &in, error);
    free(bytes);
    return status;
}

enum karst_status shard_from_json(struct shard *shard, json_t *json, struct karst_error *error)
{
    *shard = (struct shard){0};
    double format = json_number_value(json_object_get(json, "format"));
    if (format > FORMAT)
        return fail(error, KARST_UNSUPPORTED, "it is in format %g, and this karst reads format %d",
                    format, FORMAT);
    json_t *check = check_of(json);
    bool intact = json_equal(check, json_object_get(json, "check"));
    json_decref(check);

    json_int_t index, count, point, points, trials;
    const char *tally;
    if (!intact ||
        json_unpack(json, "{s:s, s:I, s:I, s:I, s:I, s:I, s:o, s:s}", "command", &shard->command,
                    "index", &index, "of", &count, "point", &point, "points", &points, "trials",
                    &trials, "plan", &shard->plan, "tally", &tally) != 0 ||
        index < 0 || index >= count || count > MAX_SHARDS || point < 0 || point >= points ||
        points > SWEEP_MAX_POINTS || trials < 1 || !json_object_get(shard->plan, "sweep"))
        return fail(error, KARST_DAMAGED, "it has been changed or damaged since karst wrote it");
    shard->index = (uint32_t)index;
    shard->count = (uint32_t)count;
    shard->point = (size_t)point;
    shard->points = (size_t)points;
    shard->trials = (uint64_t)trials;
    enum karst_status status = read_tally(&shard->tally, tally, error);
    if (status == KARST_OK && strcmp(shard->command, "radio") == 0 &&
        shard->tally.columns == FIRST_RADIO_COLUMNS)
        status = tally_add_column(&shard->tally, error);
    return status;
}

/* karst writes only ASCII. A shell may have saved that as UTF-16 or put a byte-order mark before
 * it, and dropping every other byte undoes both. */
static enum karst_status read_ascii(const char *path, struct buffer *text,
                                    struct karst_error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file)
        return fail(error, KARST_SYSTEM, "%s", strerror(errno));
    size_t room = ((size_t)MAX_FILE_MIB << 20) + 1;
    for (int byte; room > 0 && (byte = getc_unlocked(file)) != EOF; room--)
        if (byte != 0 && (byte < 0x80 || text->size > 0))
            put_u8(text, (unsigned)byte);
    enum karst_status status = text->failed ? fail_memory(error) : KARST_OK;
    if (ferror(file))
        status = fail(error, KARST_SYSTEM, "%s", strerror(errno));
    else if (room == 0)
        status = fail(error, KARST_REFUSED, "it is larger than %d MiB", MAX_FILE_MIB);
    if (file != stdin)
        fclose(file);
    return status;
}

static enum karst_status parse_lines(const struct buffer *text, json_t *list,
                                     struct karst_error *error)
{
    size_t before = json_array_size(list), line = 1;
    for (size_t at = 0, parsed = 0; at < text->size; at++) {
        line += text->data[at] == '\n';
        if (at < parsed || strchr(" \t\r\n", text->data[at]))
            continue;
        json_error_t end;
        json_t *json = json_loadb((const char *)text->data + at, text->size - at,
                                  JSON_DISABLE_EOF_CHECK, &end);
        if (!json)
            return fail(error, KARST_DAMAGED, "line %zu is cut short, or is not JSON", line);
        parsed = at + (size_t)end.position;
        json_t *shard = json_object_get(json, "shard");
        bool sharded = shard != NULL;
        if (json_is_object(shard))
            json_array_append(list, shard);
        json_decref(json);
        if (!sharded)
            return fail(error, KARST_REFUSED, "line %zu was not made with --shard", line);
    }
    return json_array_size(list) > before ? KARST_OK : fail(error, KARST_REFUSED, "it is empty");
}

enum karst_status shards_read(const char *path, json_t *list, struct karst_error *error)
{
    struct buffer text = {0};
    enum karst_status status = read_ascii(path, &text, error);
    if (status == KARST_OK)
        status = parse_lines(&text, list, error);
    buffer_free(&text);
    return status;
}

/* Says how a value differs from the one wanted, if it does. */
static bool differs(const char *name, const json_t *value, const json_t *wanted,
                    struct karst_error *error)
{
    char *has = canonical(value), *wants = canonical(wanted);
    bool different = !has || !wants || strcmp(has, wants) != 0;
    if (different)
        error_say(error, "it has %s %.150s, not %.150s", name, has ? has : "null",
                  wants ? wants : "null");
    free(has);
    free(wants);
    return different;
}

static bool plans_differ(json_t *plan, json_t *model, struct karst_error *error)
{
    const char *key, *inner_key;
    json_t *wanted, *inner;
    json_object_foreach (model, key, wanted) {
        json_t *value = json_object_get(plan, key);
        json_object_foreach (wanted, inner_key, inner)
            if (differs(inner_key, json_object_get(value, inner_key), inner, error))
                return true;
        if (differs(key, value, wanted, error))
            return true;
    }
    return differs("the plan", plan, model, error);
}

enum karst_status shard_belongs(const struct shard *shard, const struct shard *model,
                                struct karst_error *error)
{
    if (strcmp(shard->command, model->command) != 0)
        return fail(error, KARST_REFUSED, "it is from karst %.32s, not karst %.32s", shard->command,
                    model->command);
    if (shard->points != model->points)
        return fail(error, KARST_REFUSED, "its sweep has %zu point%s, not %zu", shard->points,
                    text_plural((int64_t)shard->points), model->points);
    if (plans_differ(shard->plan, model->plan, error))
        return KARST_REFUSED;
    if (shard->count != model->count)
        return fail(error, KARST_REFUSED, "it is one shard of %u, not of %u",
                    (unsigned)shard->count, (unsigned)model->count);
    if (shard->trials != model->trials)
        return fail(error, KARST_REFUSED, "it is a share of %s trials, not of %s",
                    GROUPED(shard->trials), GROUPED(model->trials));
    if (shard->tally.columns != model->tally.columns ||
        shard->tally.sample_columns != model->tally.sample_columns)
        return fail(error, KARST_REFUSED, "it measures other things");
    return KARST_OK;
}
