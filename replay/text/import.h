/* A recording from lines of JSON: those of export_jsonl(), or the fewer that a person would type.
 */
#ifndef REPLAY_TEXT_IMPORT_H
#define REPLAY_TEXT_IMPORT_H

#include "recorder/writer.h"
#include "replay/text/lines.h"

/* Plays every object through the rules and writes the game, marked as imported. On failure
 * `lines->number` is the line at fault. A hash or digest that is wrong is KARST_DIVERGED. */
enum karst_status import_jsonl(struct lines *lines, const struct karst_game *const *games,
                               struct writer *writer, struct karst_error *error);

#endif
