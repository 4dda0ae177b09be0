/* The formula is that of Semtech's SX126x, with which the SX127x agrees from SF7 up:
 *
 *     symbols = preamble + sync + 8 + coding x ceil(bits / bits a block)
 *
 * The sync word takes 4.25 symbols, or 6.25 below SF7, so the sum is kept in quarters. */
#include "core/radio/airtime.h"

int64_t lora_symbol_us(const struct lora *lora)
{
    return (SECOND_US << lora->sf) / lora->bandwidth_hz;
}

bool lora_wants_low_rate(const struct lora *lora)
{
    return lora_symbol_us(lora) >= 16384;
}

int64_t lora_airtime_us(const struct lora *lora, size_t size)
{
    bool below_sf7 = lora->sf < 7;
    int bits = 8 * (int)size - 4 * lora->sf + (below_sf7 ? 0 : 8);
    bits += (lora->no_crc ? 0 : 16) + (lora->implicit_header ? 0 : 20);
    int block_bits = 4 * (lora->sf - (lora->low_rate && !below_sf7 ? 2 : 0));
    int blocks = bits > 0 ? (bits + block_bits - 1) / block_bits : 0;
    int64_t quarters = 4 * (lora->preamble + 8 + lora->coding * blocks) + (below_sf7 ? 25 : 17);
    return quarters * (SECOND_US << lora->sf) / (4 * (int64_t)lora->bandwidth_hz);
}
