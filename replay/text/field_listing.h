/* Lists the fields whose paths begin in some way, for a person to read.
 *
 * A large state would fill thousands of screens. So when there are too many, each big part of it is
 * given as one line, like a folder, and a longer prefix opens it. */
#ifndef REPLAY_TEXT_FIELD_LISTING_H
#define REPLAY_TEXT_FIELD_LISTING_H

#include "core/fields.h"

struct field_listing {
    const char *prefix;
    /* Gets a field's path and value, or a part's path and a few words about it. */
    void (*add)(void *context, const char *path, const char *value, bool is_part);
    void *context;
};

/* Returns the number of fields that begin so. */
uint32_t field_listing_run(struct field_listing listing, const struct karst_fields *fields,
                           const void *object);

#endif
