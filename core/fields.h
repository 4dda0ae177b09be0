/* A game's field list: every piece of its state as a path, an integer and a range.
 *
 * The list is made once and says only where the fields lie, so it serves any state of the same
 * set-up. Fields are numbered from 0 in the order listed. Encoded, they are one `signed` each, so
 * the bytes depend on the values alone and never on C types, padding or byte order. */
#ifndef CORE_FIELDS_H
#define CORE_FIELDS_H

#include <stdatomic.h>
#include <string.h>

#include "core/bytes.h"

/* One member, an array of them, or the same member of each struct in an array. */
struct field_span {
    uint32_t offset, stride, first, count;
    uint8_t size;
    bool is_array;
    int64_t min, max;
    char path[KARST_MAX_PATH + 1];
    char member[KARST_MAX_PATH + 1]; /* what follows the index, such as ".hp", or "" */
};

/* Consecutive fields of one type that are evenly spaced, and so can be encoded in one loop. */
struct field_run {
    uint32_t offset, stride, count;
    uint8_t size;
    bool is_signed;
};

struct karst_fields {
    struct field_span *spans;
    struct field_run *runs;
    uint32_t span_count, run_count, count;
    atomic_int *users;
    size_t object_size;

    /* Only while the list is being made. */
    struct buffer storage;
    const uint8_t *object;
    struct karst_error *error;
    enum karst_status status;
};

/* One field of a list. */
struct field {
    const struct field_span *span;
    uint32_t element;
};

typedef void field_lister(const void *object, const struct karst_setup *setup,
                          struct karst_fields *list);

enum karst_status fields_open(struct karst_fields *fields, field_lister *lister, const void *object,
                              size_t object_size, const struct karst_setup *setup,
                              struct karst_error *error);
/* The list for what a seat sees: its view, or in a game without views the state. */
enum karst_status fields_open_view(struct karst_fields *fields, const struct karst_setup *setup,
                                   struct karst_error *error);
/* Opens `to` as the same list, which lasts until both are closed, on any threads. */
void fields_share(struct karst_fields *to, const struct karst_fields *from);
void fields_close(struct karst_fields *fields);

static inline uint32_t field_number(struct field field)
{
    return field.span->first + field.element;
}

static inline size_t field_offset(struct field field)
{
    return field.span->offset + (size_t)field.element * field.span->stride;
}

/* Reads an integer of 1, 2, 4 or 8 bytes. */
static inline int64_t field_load(const uint8_t *at, uint8_t size, bool is_signed)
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

/* After the last field this gives one whose span is the end of the list's. */
static inline struct field field_after(struct field field)
{
    return field.element + 1 < field.span->count ? (struct field){field.span, field.element + 1}
                                                 : (struct field){field.span + 1, 0};
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name being declared. */
#define FOR_EACH_FIELD(name, list)               \
    for (struct field name = {(list)->spans, 0}; \
         name.span && name.span < (list)->spans + (list)->span_count; name = field_after(name))
/* NOLINTEND(bugprone-macro-parentheses) */

struct field fields_at(const struct karst_fields *fields, uint32_t index);
/* Finds the first field whose path is spelled exactly so. */
bool fields_have(const struct karst_fields *fields, const char *path, uint32_t *index);
/* Finds a path as a person typed it; the refusal suggests the nearest. */
enum karst_status fields_find(const struct karst_fields *fields, const char *path, uint32_t *index,
                              struct karst_error *error);

/* Writes the field's path and returns it. */
const char *field_path(struct field field, char path[KARST_MAX_PATH + 1]);
bool field_begins_with(struct field field, const char *prefix);
int64_t field_get(struct field field, const void *object);
/* Each finds the first such field, if there is one: a value outside its range, and one that is not
 * the same in two objects. */
bool fields_find_stray(const struct karst_fields *fields, const void *object, struct field *found);
bool fields_find_change(const struct karst_fields *fields, const void *a, const void *b,
                        struct field *found);
/* A value that is outside its range, for a message. The list does not say whether a member is
 * signed, so one that may be negative is given both ways, or if it has 4 bytes as an int. */
const char *field_stray_value(struct field field, const void *object, char room[48]);
/* Writes a value with no check at all: run_set() is the safe way. */
void field_put(struct field field, void *object, int64_t value);

static inline size_t fields_encoded_max(const struct karst_fields *fields)
{
    return (size_t)fields->count * VARINT_MAX_BYTES;
}

/* Writes every value, in at most fields_encoded_max() bytes, and returns their end. */
uint8_t *fields_encode(const struct karst_fields *fields, const void *object, uint8_t *out);
/* Reads every value into `object`, and fails at the first that is out of range. */
void fields_decode(const struct karst_fields *fields, struct cursor *cursor, void *object);

#endif
