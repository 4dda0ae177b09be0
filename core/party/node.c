#include "core/party/node.h"

#include <sodium.h>
#include <string.h>

void node_emit(struct party *party, struct party_event event)
{
    event.replayed = party->replaying;
    if (party->config.on_event)
        party->config.on_event(party->config.context, &event);
}

void node_random(struct party *party, void *bytes, size_t size)
{
    uint8_t count[8], block[crypto_generichash_BYTES_MAX];
    store_fixed(count, party->drawn++, sizeof count);
    crypto_generichash(block, sizeof block, count, sizeof count, party->config.random,
                       sizeof party->config.random);
    memcpy(bytes, block, size);
}

uint64_t node_random_number(struct party *party)
{
    uint8_t bytes[8];
    node_random(party, bytes, sizeof bytes);
    return load_fixed(bytes, sizeof bytes);
}

int64_t node_jitter_us(struct party *party, int64_t span_us)
{
    return span_us > 0 ? (int64_t)(karst_dice_bits(&party->jitter) % (uint64_t)span_us) : 0;
}
