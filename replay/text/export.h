/* A game as text, for other programs. docs/recordings.md describes each form.
 *
 * Each takes a playback with events at turn 0, and plays it to the end: its status says how that
 * went, and ferror() how the writing did. */
#ifndef REPLAY_TEXT_EXPORT_H
#define REPLAY_TEXT_EXPORT_H

#include <stdio.h>

#include "replay/view/perspective.h"

/* The set-up and then a line a record, which import_jsonl() turns back into the same game. */
void export_jsonl(struct playback *p, FILE *out);
/* The transcript. Whatever is revealed comes in [brackets]. */
void export_text(struct playback *p, struct perspective perspective, FILE *out);
/* The transcript as asciicast v2, at a pace for reading. */
void export_cast(struct playback *p, struct perspective perspective, FILE *out);

#endif
