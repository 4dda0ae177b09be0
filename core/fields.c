#include "core/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

enum { LONG_RUN = 32 };

static const char too_long[] = "has a path of more than 63 bytes";

static bool fits_range(size_t size, int64_t min, int64_t max)
{
    if (min > max || (size != 1 && size != 2 && size != 4 && size != 8))
        return false;
    if (size == 8)
        return true;
    int64_t values = INT64_C(1) << 8 * size;
    return min < 0 ? min >= -values / 2 && max < values / 2 : max < values;
}

static void say_path(struct karst_text *text, struct field field)
{
    karst_say(text, "%s", field.span->path);
    if (field.span->is_array)
        karst_say(text, "[%u]%s", (unsigned)field.element, field.span->member);
}

static const char *fault_of(const struct karst_fields *list, const struct field_span *span,
                            size_t offset, size_t size, size_t stride)
{
    if (!fits_range(size, span->min, span->max))
        return "is not an integer that can hold its range";
    if (stride < size)
        return "has a stride smaller than itself";
    if (offset > list->object_size || size > list->object_size - offset ||
        span->count - 1 > (list->object_size - offset - size) / stride)
        return "lies outside the state; nothing behind a pointer or in a global can be listed";
    char last[2 * KARST_MAX_PATH + 16];
    struct karst_text text = TEXT(last);
    say_path(&text, (struct field){span, span->count - 1});
    return text.length <= KARST_MAX_PATH ? NULL : too_long;
}

/* `span` comes with its count, range and member. `path` may be longer than it has room for. */
static void add_span(struct karst_fields *list, struct field_span *span, const char *path,
                     const void *first, size_t size, size_t stride)
{
    if (list->status != KARST_OK || span->count == 0)
        return;
    size_t offset = (uintptr_t)first - (uintptr_t)list->object;
    memcpy(span->path, path, strnlen(path, KARST_MAX_PATH));
    const char *fault =
        strlen(path) > KARST_MAX_PATH ? too_long : fault_of(list, span, offset, size, stride);
    if (fault) {
        list->status = fail(list->error, KARST_REFUSED, "the field '%s%s%s' %s", path,
                            span->member[0] ? "[]" : "", span->member, fault);
        return;
    }
    span->offset = (uint32_t)offset;
    span->size = (uint8_t)size;
    span->stride = (uint32_t)(span->count > 1 ? stride : size);
    span->first = list->count;
    put_bytes(&list->storage, span, sizeof *span);
    list->span_count++;
    list->count += span->count;
}

void karst_list(struct karst_fields *list, const void *member, size_t size, int count, int64_t min,
                int64_t max, const char *path, ...)
{
    struct field_span span = {
        .count = count < 0 ? 1 : (uint32_t)count, .is_array = count > 0, .min = min, .max = max};
    char whole[2 * KARST_MAX_PATH];
    struct karst_text text = TEXT(whole);
    TEXT_SAY_REST(&text, path);
    add_span(list, &span, whole, member, size, size);
}

void karst_list_members(struct karst_fields *list, const void *first, size_t size, size_t stride,
                        int count, int64_t min, int64_t max, const char *member_name,
                        const char *path, ...)
{
    struct field_span span = {
        .count = count < 0 ? 0 : (uint32_t)count, .is_array = true, .min = min, .max = max};
    char whole[2 * KARST_MAX_PATH];
    struct karst_text text = TEXT(whole), member = TEXT(span.member);
    TEXT_SAY_REST(&text, path);
    karst_say(&member, ".%s", member_name);
    add_span(list, &span, whole, first, size, stride);
}

static void find_runs(struct karst_fields *fields)
{
    struct field_run *run = NULL;
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        if (!run || run->size != span->size || run->stride != span->stride ||
            run->is_signed != (span->min < 0) ||
            run->offset + run->count * run->stride != span->offset) {
            run = &fields->runs[fields->run_count++];
            *run = (struct field_run){span->offset, span->stride, 0, span->size, span->min < 0};
        }
        run->count += span->count;
    }
}

/* Finishes a list whose spans are in its storage. */
static enum karst_status finish(struct karst_fields *fields, struct karst_error *error)
{
    fields->spans = (void *)fields->storage.data;
    fields->runs = malloc((fields->span_count + 1) * sizeof *fields->runs);
    if ((fields->users = malloc(sizeof *fields->users)))
        atomic_init(fields->users, 1);
    bool failed = fields->storage.failed || !fields->runs || !fields->users;
    enum karst_status status = failed ? fail_memory(error) : fields->status;
    if (status == KARST_OK)
        find_runs(fields);
    else
        fields_close(fields);
    return status;
}

enum karst_status fields_open(struct karst_fields *fields, field_lister *lister, const void *object,
                              size_t object_size, const struct karst_setup *setup,
                              struct karst_error *error)
{
    *fields = (struct karst_fields){.object = object, .object_size = object_size, .error = error};
    lister(object, setup, fields);
    return finish(fields, error);
}

void fields_share(struct karst_fields *to, const struct karst_fields *from)
{
    *to = *from;
    atomic_fetch_add(to->users, 1);
}

enum karst_status fields_open_view(struct karst_fields *fields, const struct karst_setup *setup,
                                   struct karst_error *error)
{
    const struct karst_game *game = setup->game;
    size_t size = game->observe ? game->view_size : game->state_size;
    void *sample = calloc(1, size);
    if (!sample)
        return fail_memory(error);
    if (!game->observe && game->prepare)
        game->prepare(sample, setup);
    enum karst_status status = fields_open(fields, game->observe ? game->view_fields : game->fields,
                                           sample, size, setup, error);
    free(sample);
    return status;
}

void fields_close(struct karst_fields *fields)
{
    if (!fields->users || atomic_fetch_sub(fields->users, 1) == 1) {
        buffer_free(&fields->storage);
        free(fields->runs);
        free(fields->users);
    }
    *fields = (struct karst_fields){0};
}

struct field fields_at(const struct karst_fields *fields, uint32_t index)
{
    uint32_t low = 0, high = fields->span_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(fields->spans[middle].first <= index ? &low : &high) = middle;
    }
    return (struct field){&fields->spans[low], index - fields->spans[low].first};
}

const char *field_path(struct field field, char path[KARST_MAX_PATH + 1])
{
    struct karst_text text = text_over(path, KARST_MAX_PATH + 1);
    say_path(&text, field);
    return path;
}

/* The path is spelled out only if the prefix reaches its index. */
bool field_begins_with(struct field field, const char *prefix)
{
    size_t same = 0;
    while (prefix[same] && prefix[same] == field.span->path[same])
        same++;
    if (!prefix[same] || field.span->path[same])
        return !prefix[same];
    char path[KARST_MAX_PATH + 1];
    return strncmp(field_path(field, path), prefix, strlen(prefix)) == 0;
}

/* The field of a span that a path would mean: its index is as many brackets from the end as the
 * span's own is. An index beyond the span means its last field. */
static struct field field_meant(const struct field_span *span, const char *path)
{
    int brackets = 1;
    for (const char *at = span->member; *at; at++)
        brackets += *at == '[';
    const char *at = path + strlen(path);
    while (at > path && brackets > 0)
        brackets -= *--at == '[';
    unsigned long element = *at == '[' ? strtoul(at + 1, NULL, 10) : 0;
    return (struct field){span, element < span->count ? (uint32_t)element : span->count - 1};
}

bool fields_have(const struct karst_fields *fields, const char *path, uint32_t *index)
{
    char spelled[KARST_MAX_PATH + 1];
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        if (strncmp(path, span->path, strlen(span->path)) != 0)
            continue;
        struct field field = field_meant(span, path);
        if (strcmp(path, field_path(field, spelled)) == 0) {
            *index = span->first + field.element;
            return true;
        }
    }
    return false;
}

enum karst_status fields_find(const struct karst_fields *fields, const char *path, uint32_t *index,
                              struct karst_error *error)
{
    if (fields_have(fields, path, index))
        return KARST_OK;
    struct guess guess = {.typed = path};
    char candidate[KARST_MAX_PATH + 1], nearest[KARST_MAX_PATH + 1];
    for (uint32_t i = 0; i < fields->span_count; i++) {
        struct field field = field_meant(&fields->spans[i], path);
        if (guess_offer(&guess, field_path(field, candidate))) {
            *index = field.span->first + field.element;
            return KARST_OK;
        }
        if (guess.nearest == candidate)
            guess.nearest = field_path(field, nearest);
    }
    guess_refuse(&guess, "field", error);
    return KARST_REFUSED;
}

int64_t field_get(struct field field, const void *object)
{
    return field_load((const uint8_t *)object + field_offset(field), field.span->size,
                      field.span->min < 0);
}

const char *field_stray_value(struct field field, const void *object, char room[48])
{
    int64_t value = field_get(field, object);
    int64_t as_signed =
        field_load((const uint8_t *)object + field_offset(field), field.span->size, true);
    struct karst_text text = text_over(room, 48);
    karst_say(&text, "%" PRId64, field.span->size < 4 ? value : as_signed);
    if (field.span->size < 4 && as_signed != value)
        karst_say(&text, " (or %" PRId64 ", if it is signed)", as_signed);
    return room;
}

void field_put(struct field field, void *object, int64_t value)
{
    uint8_t *at = (uint8_t *)object + field_offset(field);
    switch (field.span->size) {
    case 1:
        *at = (uint8_t)value;
        break;
    case 2:
        memcpy(at, &(uint16_t){(uint16_t)value}, 2);
        break;
    case 4:
        memcpy(at, &(uint32_t){(uint32_t)value}, 4);
        break;
    default:
        memcpy(at, &value, 8);
    }
}

/* `size` and `is_signed` are constants where this is inlined, which makes a loop for each type. */
__attribute__((always_inline)) static inline uint8_t *
encode_run(struct field_run run, uint8_t size, bool is_signed, const uint8_t *at, uint8_t *out)
{
    for (; run.count > 0; run.count--, at += run.stride)
        out = store_varint(out, zigzag(field_load(at, size, is_signed)));
    return out;
}

/* Most of a large state is bytes that lie side by side and are below 64. The encoding of such a
 * byte is just twice its value, so eight are done at once. */
static uint8_t *encode_bytes(struct field_run run, const uint8_t *at, uint8_t *out)
{
    const struct field_run eight = {.stride = 1, .count = sizeof(uint64_t)};
    for (uint64_t bytes; run.count >= eight.count; run.count -= eight.count, at += eight.count) {
        memcpy(&bytes, at, sizeof bytes);
        if (bytes & 0xc0 * EACH_BYTE) {
            out = encode_run(eight, 1, run.is_signed, at, out);
        } else {
            memcpy(out, &(uint64_t){bytes << 1}, sizeof bytes);
            out += sizeof bytes;
        }
    }
    return encode_run(run, 1, run.is_signed, at, out);
}

__attribute__((noinline)) static uint8_t *encode_any(struct field_run run, const uint8_t *at,
                                                     uint8_t *out)
{
    if (run.count >= LONG_RUN && run.stride == 1)
        return encode_bytes(run, at, out);
    if (run.size == 1 && !run.is_signed)
        return encode_run(run, 1, false, at, out);
    return encode_run(run, run.size, run.is_signed, at, out);
}

uint8_t *fields_encode(const struct karst_fields *fields, const void *object, uint8_t *out)
{
    const struct field_run *end = fields->runs + fields->run_count;
    for (const struct field_run *run = fields->runs; run < end; run++) {
        const uint8_t *at = (const uint8_t *)object + run->offset;
        if (run->size == 4 && !run->is_signed)
            out = encode_run(*run, 4, false, at, out);
        else if (run->size == 2 && !run->is_signed)
            out = encode_run(*run, 2, false, at, out);
        else if (run->size == 1 && run->count == 1)
            out = store_varint(out, zigzag(field_load(at, 1, run->is_signed)));
        else
            out = encode_any(*run, at, out);
    }
    return out;
}

/* Most values take one byte, and those are read without a call. */
static inline int64_t next_value(struct cursor *cursor)
{
    if (cursor->left == 0 || *cursor->at & 0x81)
        return get_signed(cursor);
    cursor->left--;
    return *cursor->at++ >> 1;
}

void fields_decode(const struct karst_fields *fields, struct cursor *cursor, void *object)
{
    FOR_EACH_FIELD (field, fields) {
        int64_t value = next_value(cursor);
        cursor->failed |= value < field.span->min || value > field.span->max;
        if (cursor->failed)
            return;
        field_put(field, object, value);
    }
}

bool fields_find_stray(const struct karst_fields *fields, const void *object, struct field *found)
{
    FOR_EACH_FIELD (field, fields) {
        int64_t value = field_get(field, object);
        if (value < field.span->min || value > field.span->max) {
            *found = field;
            return true;
        }
    }
    return false;
}

bool fields_find_change(const struct karst_fields *fields, const void *a, const void *b,
                        struct field *found)
{
    if (memcmp(a, b, fields->object_size) == 0)
        return false;
    FOR_EACH_FIELD (field, fields) {
        if (field_get(field, a) != field_get(field, b)) {
            *found = field;
            return true;
        }
    }
    return false;
}
