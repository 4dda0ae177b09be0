#include "sim/experiment/shard.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/report/report.h"
#include "sim/experiment/sweep.h"
#include "replay/text/json.h"
#include "sim/batch.h"

enum { FORMAT = 1, BASE64 = sodium_base64_VARIANT_ORIGINAL, MAX_FILE_MIB = 512 };

uint64_t part_first(const struct part *part)
{
    return batch_share(part->trials, part->shard, part->shards);
}

uint64_t part_end(const struct part *part)
{
    return batch_share(part->trials, part->shard + 1, part->shards);
}

/* Reals are written as print_json() does, so that they are the same after a trip through a file. */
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

json_t *part_json(const struct part *part)
{
    json_t *json =
        json_pack("{s:i, s:s, s:i, s:i, s:i, s:i, s:I, s:O, s:o}", "format", FORMAT, "command",
                  part->command, "index", (int)part->shard, "of", (int)part->shards, "point",
                  (int)part->point, "points", (int)part->points, "trials", (json_int_t)part->trials,
                  "plan", part->plan, "tally", tally_json(&part->tally));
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

enum karst_status part_from_json(struct part *part, json_t *json, struct karst_error *error)
{
    *part = (struct part){0};
    if (DIG_NUMBER(json, "format") > FORMAT)
        return fail(error, KARST_UNSUPPORTED, "it is in format %s, and this karst reads format %d",
                    SPELLED(dig(json, "format")), FORMAT);
    json_t *check = check_of(json);
    bool intact = json_equal(check, dig(json, "check"));
    json_decref(check);

    json_int_t shard, shards, point, points, trials;
    const char *tally;
    if (!intact ||
        json_unpack(json, "{s:s, s:I, s:I, s:I, s:I, s:I, s:o, s:s}", "command", &part->command,
                    "index", &shard, "of", &shards, "point", &point, "points", &points, "trials",
                    &trials, "plan", &part->plan, "tally", &tally) != 0 ||
        shard < 0 || shard >= shards || shards > PART_MAX_SHARDS || point < 0 || point >= points ||
        points > SWEEP_MAX_POINTS || trials < 1 || !dig(part->plan, "sweep"))
        return fail(error, KARST_DAMAGED, "it has been changed or damaged since karst wrote it");
    part->shard = (uint32_t)shard;
    part->shards = (uint32_t)shards;
    part->point = (size_t)point;
    part->points = (size_t)points;
    part->trials = (uint64_t)trials;
    return read_tally(&part->tally, tally, error);
}

/* We write only ASCII. A shell may have saved that as UTF-16 or put a byte-order mark before it,
 * and dropping every other byte undoes both. */
static enum karst_status read_ascii(const char *path, struct buffer *text,
                                    struct karst_error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file)
        return fail(error, KARST_SYSTEM, "%s", strerror(errno));
    size_t room = (size_t)MAX_FILE_MIB << 20;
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
        json_t *part = dig(json, "shard");
        bool sharded = part != NULL;
        if (json_is_object(part))
            json_array_append(list, part);
        json_decref(json);
        if (!sharded)
            return fail(error, KARST_REFUSED, "line %zu was not made with --shard", line);
    }
    return json_array_size(list) > before ? KARST_OK : fail(error, KARST_REFUSED, "it is empty");
}

enum karst_status parts_read(const char *path, json_t *list, struct karst_error *error)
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

enum karst_status part_belongs(const struct part *part, const struct part *model,
                               struct karst_error *error)
{
    if (strcmp(part->command, model->command) != 0)
        return fail(error, KARST_REFUSED, "it is from karst %.32s, not karst %.32s", part->command,
                    model->command);
    if (part->points != model->points)
        return fail(error, KARST_REFUSED, "its sweep has %zu point%s, not %zu", part->points,
                    text_plural((int64_t)part->points), model->points);
    if (plans_differ(part->plan, model->plan, error))
        return KARST_REFUSED;
    if (part->shards != model->shards)
        return fail(error, KARST_REFUSED, "it is one shard of %u, not of %u",
                    (unsigned)part->shards, (unsigned)model->shards);
    if (part->trials != model->trials)
        return fail(error, KARST_REFUSED, "it is a share of %s trials, not of %s",
                    GROUPED(part->trials), GROUPED(model->trials));
    if (part->tally.columns != model->tally.columns)
        return fail(error, KARST_REFUSED, "it measures other things");
    return KARST_OK;
}
