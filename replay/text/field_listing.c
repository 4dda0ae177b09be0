#include "replay/text/field_listing.h"

#include <inttypes.h>
#include <string.h>

#include "core/text.h"

enum { MAX_LISTED_WHOLE = 2000, MAX_SMALL_PART = 32 };

/* Consecutive spans whose paths agree up to the first dot after the prefix. */
struct part {
    struct karst_fields fields;
    char path[KARST_MAX_PATH + 1];
};

static size_t part_length(const char *path, const char *prefix)
{
    size_t length = (size_t)min64((int64_t)strlen(path), (int64_t)strlen(prefix) + 1);
    return length + strcspn(path + length, ".");
}

static struct part part_from(struct field_span *first, const struct field_span *end,
                             const char *prefix)
{
    struct part part = {.fields.spans = first};
    size_t length = part_length(first->path, prefix);
    memcpy(part.path, first->path, length);
    for (const struct field_span *span = first;
         span < end && part_length(span->path, prefix) == length &&
         memcmp(span->path, part.path, length) == 0;
         span++)
        part.fields.span_count++;
    return part;
}

static uint32_t count_matches(const struct karst_fields *fields, const char *prefix)
{
    uint32_t count = 0;
    FOR_EACH_FIELD (field, fields)
        count += field_begins_with(field, prefix);
    return count;
}

static void add_fields(struct field_listing listing, const struct part *part, const void *object)
{
    FOR_EACH_FIELD (field, &part->fields) {
        if (!field_begins_with(field, listing.prefix))
            continue;
        char path[KARST_MAX_PATH + 1], value[24];
        struct karst_text text = TEXT(value);
        karst_say(&text, "%" PRId64, field_get(field, object));
        listing.add(listing.context, field_path(field, path), value, false);
    }
}

static void add_summary(struct field_listing listing, const struct part *part, const void *object)
{
    uint32_t count = 0, set = 0;
    FOR_EACH_FIELD (field, &part->fields) {
        count++;
        set += field_get(field, object) != 0;
    }
    char words[64];
    struct karst_text text = TEXT(words);
    karst_say(&text, set ? "%s fields, %s of them not 0" : "%s fields, all 0", GROUPED(count),
              GROUPED(set));
    listing.add(listing.context, part->path, words, true);
}

uint32_t field_listing_run(struct field_listing listing, const struct karst_fields *fields,
                           const void *object)
{
    uint32_t total = count_matches(fields, listing.prefix);
    for (uint32_t i = 0; total > 0 && i < fields->span_count;) {
        struct part part =
            part_from(&fields->spans[i], fields->spans + fields->span_count, listing.prefix);
        if (total > MAX_LISTED_WHOLE && strlen(part.path) > strlen(listing.prefix) &&
            count_matches(&part.fields, listing.prefix) > MAX_SMALL_PART)
            add_summary(listing, &part, object);
        else
            add_fields(listing, &part, object);
        i += part.fields.span_count;
    }
    return total;
}
