/* Tells which comparison suits two files. */
#ifndef REPLAY_DIFF_TEXT_KIND_H
#define REPLAY_DIFF_TEXT_KIND_H

#include "replay/diff/log_reader.h"

enum text_kind { TEXT_TRACES, TEXT_STATES, TEXT_LOGS };

/* False for a folder, a recording, and any other file that does not begin as text. A pipe is taken
 * to be text without being read, and so is a file that is not there. */
bool is_text_file(const char *path);
/* Judges by how the two begin, and leaves them unread. */
enum text_kind text_kind_of(struct log_reader readers[2]);

#endif
