#include "replay/text/setting_file.h"

#include <inttypes.h>

#include "core/game.h"
#include "core/setup_file.h"

/* Empty lines at the end are dropped, so a file may have up to KARST_MAX_FILE of them beyond its
 * limit. Reading stops there, and what was read is then refused as too long. */
enum karst_status setting_file_read(struct karst_setup *setup, struct lines *lines,
                                    const char *name, struct buffer *text,
                                    struct karst_error *error)
{
    size_t kept = 0;
    lines->splits = true;
    while (lines_next(lines) == LINE_READY) {
        put_bytes(text, lines->line, lines->length);
        put_bytes(text, "\n", !lines->is_partial);
        bool is_too_long = text->size > (size_t)2 * KARST_MAX_FILE;
        if (is_too_long || lines->length > 0 || (kept > 0 && text->data[kept - 1] != '\n'))
            kept = text->size;
        if (is_too_long || text->failed)
            break;
    }
    if (lines->fault && lines->number == 0)
        return fail(error, KARST_SYSTEM, "%s cannot be read: %s", name, lines->fault);
    if (lines->fault)
        return fail(error, KARST_REFUSED, "%s:%" PRIu64 ": %s", name, lines->number, lines->fault);
    text->size = kept;
    put_bytes(text, "\n", kept > 0 && text->data[kept - 1] != '\n');
    put_u8(text, '\0');
    return text->failed ? fail_memory(error)
                        : setup_give_file(setup, (const char *)text->data, name, error);
}

enum karst_status setting_file_take(struct karst_setup *setup, const void *bytes, size_t size,
                                    struct buffer *text, struct karst_error *error)
{
    int index = game_file_setting(setup->game);
    if (index < 0)
        return fail(error, KARST_REFUSED, "%s has no setting that is a file", setup->game->name);
    struct lines lines;
    lines_from_bytes(&lines, bytes, size);
    return setting_file_read(setup, &lines, setup->game->settings[index].key, text, error);
}
