#include "core/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

static bool fits_range(size_t size, int64_t min, int64_t max)
{
    if (min > max || (size != 1 && size != 2 && size != 4 && size != 8))
        return false;
    if (size == 8)
        return true;
    int64_t values = INT64_C(1) << 8 * size;
    return min < 0 ? min >= -values / 2 && max < values / 2 : max < values;
}

void karst_list(struct karst_fields *list, const void *member, size_t size, int count, int64_t min,
                int64_t max, const char *path, ...)
{
    if (list->status != KARST_OK || count == 0)
        return;
    struct field_span span = {.first = list->count,
                              .count = count < 0 ? 1 : (uint32_t)count,
                              .size = (uint8_t)size,
                              .is_array = count > 0,
                              .min = min,
                              .max = max};
    struct karst_text text = TEXT(span.path);
    TEXT_SAY_REST(&text, path);

    size_t offset = (uintptr_t)member - (uintptr_t)list->object;
    const char *fault = NULL;
    if (!fits_range(size, min, max))
        fault = "is not an integer that can hold its range";
    else if (offset > list->object_size || span.count > (list->object_size - offset) / size)
        fault = "lies outside the state; nothing behind a pointer or in a global can be listed";
    else if (text.length + (span.is_array ? sizeof "[4294967295]" : 1) > KARST_MAX_PATH)
        fault = "has too long a path";
    if (fault) {
        list->status = fail(list->error, KARST_REFUSED, "the field '%s' %s", span.path, fault);
        return;
    }
    span.offset = (uint32_t)offset;
    put_bytes(&list->storage, &span, sizeof span);
    list->span_count++;
    list->count += span.count;
}

static void find_runs(struct karst_fields *fields)
{
    struct field_run *run = NULL;
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        if (!run || run->size != span->size || run->is_signed != (span->min < 0) ||
            run->offset + run->count * run->size != span->offset) {
            run = &fields->runs[fields->run_count++];
            *run = (struct field_run){span->offset, 0, span->size, span->min < 0};
        }
        run->count += span->count;
    }
}

/* Finishes a list whose spans are in its storage. */
static enum karst_status finish(struct karst_fields *fields, struct karst_error *error)
{
    fields->spans = (void *)fields->storage.data;
    fields->runs = malloc((fields->span_count + 1) * sizeof *fields->runs);
    enum karst_status status =
        fields->storage.failed || !fields->runs ? fail_memory(error) : fields->status;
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

enum karst_status fields_copy(struct karst_fields *to, const struct karst_fields *from,
                              struct karst_error *error)
{
    *to = (struct karst_fields){.span_count = from->span_count, .count = from->count};
    put_bytes(&to->storage, from->spans, from->span_count * sizeof *from->spans);
    return finish(to, error);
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
    buffer_free(&fields->storage);
    free(fields->runs);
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
    karst_say(&text, "%s", field.span->path);
    if (field.span->is_array)
        karst_say(&text, "[%u]", (unsigned)field.element);
    return path;
}

/* Finds a path that is spelled exactly, without formatting every path and measuring its
 * distance. */
static bool find_exactly(const struct karst_fields *fields, const char *path, unsigned long element,
                         uint32_t *index)
{
    char spelled[KARST_MAX_PATH + 1];
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        struct field field = {span, span->is_array ? (uint32_t)element : 0};
        if (strncmp(path, span->path, strlen(span->path)) == 0 && field.element < span->count &&
            strcmp(path, field_path(field, spelled)) == 0) {
            *index = span->first + field.element;
            return true;
        }
    }
    return false;
}

enum karst_status fields_find(const struct karst_fields *fields, const char *path, uint32_t *index,
                              struct karst_error *error)
{
    const char *bracket = strrchr(path, '[');
    unsigned long element = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    if (find_exactly(fields, path, element, index))
        return KARST_OK;
    struct guess guess = {.typed = path};
    char candidate[KARST_MAX_PATH + 1], nearest[KARST_MAX_PATH + 1];
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        struct field field = {span, element < span->count ? (uint32_t)element : span->count - 1};
        if (guess_offer(&guess, field_path(field, candidate))) {
            *index = span->first + field.element;
            return KARST_OK;
        }
        if (guess.nearest == candidate)
            guess.nearest = field_path(field, nearest);
    }
    guess_refuse(&guess, "field", error);
    return KARST_REFUSED;
}

static inline int64_t load(const uint8_t *at, uint8_t size, bool is_signed)
{
    uint16_t two;
    uint32_t four;
    int64_t eight;
    switch (size) {
    case 1:
        return is_signed ? (int8_t)*at : (int64_t)*at;
    case 2:
        memcpy(&two, at, sizeof two);
        return is_signed ? (int16_t)two : (int64_t)two;
    case 4:
        memcpy(&four, at, sizeof four);
        return is_signed ? (int32_t)four : (int64_t)four;
    default:
        memcpy(&eight, at, sizeof eight);
        return eight;
    }
}

static size_t offset_of(struct field field)
{
    return field.span->offset + (size_t)field.element * field.span->size;
}

int64_t field_get(struct field field, const void *object)
{
    return load((const uint8_t *)object + offset_of(field), field.span->size, field.span->min < 0);
}

const char *field_stray_value(struct field field, const void *object, char room[48])
{
    int64_t value = field_get(field, object);
    int64_t as_signed = load((const uint8_t *)object + offset_of(field), field.span->size, true);
    struct karst_text text = text_over(room, 48);
    karst_say(&text, "%" PRId64, field.span->size < 4 ? value : as_signed);
    if (field.span->size < 4 && as_signed != value)
        karst_say(&text, " (or %" PRId64 ", if it is signed)", as_signed);
    return room;
}

void field_put(struct field field, void *object, int64_t value)
{
    uint8_t *at = (uint8_t *)object + offset_of(field);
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

uint8_t *fields_encode(const struct karst_fields *fields, const void *object, uint8_t *out)
{
    const struct field_run *end = fields->runs + fields->run_count;
    for (const struct field_run *each = fields->runs; each < end; each++) {
        struct field_run run = *each;
        const uint8_t *at = (const uint8_t *)object + run.offset;
        /* Most fields are unsigned bytes, and this is the loop below with that folded in. */
        for (; run.size == 1 && !run.is_signed && run.count > 0; run.count--)
            out = store_varint(out, zigzag(*at++));
        for (; run.count > 0; run.count--, at += run.size)
            out = store_varint(out, zigzag(load(at, run.size, run.is_signed)));
    }
    return out;
}

void fields_decode(const struct karst_fields *fields, struct cursor *cursor, void *object)
{
    for (uint32_t i = 0; i < fields->span_count; i++) {
        struct field field = {&fields->spans[i], 0};
        for (; field.element < field.span->count; field.element++) {
            int64_t value = get_signed(cursor);
            cursor->failed |= value < field.span->min || value > field.span->max;
            if (cursor->failed)
                return;
            field_put(field, object, value);
        }
    }
}
