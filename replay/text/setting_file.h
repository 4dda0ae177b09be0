/* Reads the text of a setting that is a file, so that every way of saving it gives the same game.
 */
#ifndef REPLAY_TEXT_SETTING_FILE_H
#define REPLAY_TEXT_SETTING_FILE_H

#include "core/bytes.h"
#include "replay/text/lines.h"

/* Gives a set-up the text as its file. It is kept in `text`, which begins empty and is the caller's
 * to free whatever happens. `name` begins a refusal. */
enum karst_status setting_file_read(struct karst_setup *setup, struct lines *lines,
                                    const char *name, struct buffer *text,
                                    struct karst_error *error);
/* The same from a file's bytes. A refusal begins with the setting's key. */
enum karst_status setting_file_take(struct karst_setup *setup, const void *bytes, size_t size,
                                    struct buffer *text, struct karst_error *error);

#endif
