/* Frames as bytes that a module cannot mistake for a command or the end of a line.
 *
 * A frame of n bytes is read as one big-endian number and written as n + 1 digits in base 252,
 * highest first. The digits are the byte values in order, without NUL, LF, CR and '+'. As
 * 252^(n + 1) > 256^n up to n = 351, the cost is one byte whatever the frame holds: escaping would
 * cost two on average and could double it, and base64 costs a third.
 *
 * An RYLR carries just that. A Waveshare shows no packet edges, so there the frame first gets a
 * check byte, and the digits a closing LF. An RNode needs none of it. */
#ifndef CORE_RADIO_ARMOR_H
#define CORE_RADIO_ARMOR_H

#include "core/bytes.h"
#include "core/radio/module.h"

/* For a size up to MODULE_MAX_FRAME. */
void armor_put(struct buffer *out, const uint8_t *frame, size_t size);
/* Fills in bytes and size, unless armor_put() cannot have written these digits. */
bool armor_remove(const uint8_t *digits, size_t count, struct radio_frame *frame);

#endif
