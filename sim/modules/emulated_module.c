#include "sim/modules/emulated_module.h"

#include <string.h>

#include "core/text.h"

void board_write(struct board *board, const void *bytes, size_t size)
{
    size_t fits = least((int64_t)size, (int64_t)(sizeof board->output - board->output_size));
    memcpy(board->output + board->output_size, bytes, fits);
    board->output_size += fits;
}

void board_print(struct board *board, const char *format, ...)
{
    char line[256];
    struct karst_text text = TEXT(line);
    va_list args;
    va_start(args, format);
    text_vsay(&text, format, args);
    va_end(args);
    board_write(board, line, text.length);
}

struct packet *board_queue(struct board *board, const uint8_t *bytes, size_t size)
{
    if (board->ram.queued == BOARD_QUEUE)
        return NULL;
    struct packet *packet = &board->ram.queue[board->ram.queued++];
    *packet = (struct packet){.size = size, .ready_us = board->now_us + module_serial_us(size)};
    memcpy(packet->bytes, bytes, size);
    return packet;
}

void board_modulate(struct board *board, int coding, int preamble)
{
    board->lora = (struct lora){.sf = board->tuning.sf,
                                .bandwidth_hz = board->tuning.bandwidth_hz,
                                .coding = coding,
                                .preamble = preamble};
    board->lora.low_rate = lora_wants_low_rate(&board->lora);
}

const char *board_numbers(const char *text, int64_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0 && *text++ != ',')
            return NULL;
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 10)
            return NULL;
        for (numbers[i] = 0; digits > 0; digits--)
            numbers[i] = 10 * numbers[i] + (*text++ - '0');
    }
    return text;
}
