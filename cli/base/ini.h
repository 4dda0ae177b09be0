/* Reads the KEY = VALUE lines of a settings file. */
#ifndef CLI_BASE_INI_H
#define CLI_BASE_INI_H

#include "replay/text/lines.h"

enum { INI_MAX_BYTES = 1 << 20 };

struct ini_entry {
    const char *section, *key; /* in lower case; the section is "" before the first */
    const char *value;         /* without comment or quotes */
    uint64_t line;
};

struct ini_visitor {
    enum karst_status (*visit)(void *context, const struct ini_entry *entry,
                               struct karst_error *error);
    /* Optional: whether a line that comes before any entry is a title, which is passed over. */
    bool (*is_title)(const char *line);
    void *context;
};

/* Visits each entry until one fails. The error then reads "NAME:LINE: reason". */
enum karst_status ini_read(struct lines *lines, const char *name, struct ini_visitor visitor,
                           struct karst_error *error);

#endif
