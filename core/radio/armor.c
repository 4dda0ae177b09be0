#include "core/radio/armor.h"

#include <string.h>

static const uint8_t avoided[] = {'\0', '\n', '\r', '+'}; /* in rising order */
enum { BASE = 256 - COUNT(avoided) };

/* number = number x factor + addend, in `count` digits of `base`. False if it overflows. */
static bool multiply_add(uint8_t *number, size_t count, unsigned base, unsigned factor,
                         unsigned addend)
{
    unsigned carry = addend;
    while (count-- > 0) {
        carry += number[count] * factor;
        number[count] = (uint8_t)(carry % base);
        carry /= base;
    }
    return carry == 0;
}

void armor_put(struct buffer *out, const uint8_t *frame, size_t size)
{
    uint8_t digits[MODULE_MAX_FRAME + 1] = {0};
    for (size_t i = 0; i < size; i++)
        multiply_add(digits, size + 1, BASE, 256, frame[i]);
    for (size_t i = 0; i <= size; i++) {
        unsigned byte = digits[i];
        for (size_t k = 0; k < COUNT(avoided); k++)
            byte += byte >= avoided[k];
        put_u8(out, byte);
    }
}

bool armor_remove(const uint8_t *digits, size_t count, struct radio_frame *frame)
{
    if (count < 2 || count - 1 > sizeof frame->bytes)
        return false;
    *frame = (struct radio_frame){.size = count - 1};
    for (size_t i = 0; i < count; i++) {
        unsigned digit = digits[i];
        for (size_t k = 0; k < COUNT(avoided); k++)
            digit -= digits[i] > avoided[k];
        if (memchr(avoided, digits[i], sizeof avoided) ||
            !multiply_add(frame->bytes, frame->size, 256, BASE, digit))
            return false;
    }
    return true;
}
