#include "sim/modules/emulated_module.h"

#include <assert.h>
#include <string.h>

#include "core/text.h"

void emulated_write(struct emulated_module *device, const void *bytes, size_t size)
{
    size_t fits = min64((int64_t)size, (int64_t)(sizeof device->output - device->output_size));
    memcpy(device->output + device->output_size, bytes, fits);
    device->output_size += fits;
}

void emulated_print(struct emulated_module *device, const char *format, ...)
{
    char line[256];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    emulated_write(device, line, text.length);
}

struct lora_packet *emulated_queue(struct emulated_module *device, const uint8_t *bytes,
                                   size_t size)
{
    if (device->ram.queued == EMULATED_QUEUE)
        return NULL;
    struct lora_packet *packet = &device->ram.queue[device->ram.queued++];
    *packet =
        (struct lora_packet){.size = size, .ready_us = device->now_us + module_serial_us(size)};
    memcpy(packet->bytes, bytes, size);
    return packet;
}

void emulated_dequeue(struct emulated_module *device, int index)
{
    struct lora_packet *packet = &device->ram.queue[index];
    memmove(packet, packet + 1, (--device->ram.queued - index) * sizeof *packet);
}

bool emulated_has_room(struct emulated_module *device, int capacity)
{
    bool is_full = device->ram.node.refusals < device->quirks->of[QUIRK_FULL_QUEUE];
    device->ram.node.refusals += is_full;
    return !is_full && device->ram.queued < capacity;
}

bool recent_has(struct recent *recent, size_t depth, uint64_t value)
{
    assert(depth > 0 && depth <= COUNT(recent->values));
    for (size_t i = 0; i < depth && i < recent->count; i++)
        if (recent->values[i] == value)
            return true;
    recent->values[recent->count++ % depth] = value;
    return false;
}

void emulated_modulate(struct emulated_module *device, int coding, int preamble)
{
    device->lora = (struct lora){.sf = device->tuning.sf,
                                 .bandwidth_hz = device->tuning.bandwidth_hz,
                                 .coding = coding,
                                 .preamble = preamble};
    device->lora.low_rate = lora_wants_low_rate(&device->lora);
}

const char *emulated_numbers(const char *text, int64_t *numbers, int count)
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
