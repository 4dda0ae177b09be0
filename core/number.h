/* Numbers as people type them. Stray spaces and letter case never matter, except in a seed word. */
#ifndef CORE_NUMBER_H
#define CORE_NUMBER_H

#include "core/base.h"

/* A whole number in min..max: 1000000, 1_000_000, 1,000,000, 1e6 or 1M (also k, G and B). */
enum karst_status number_whole(const char *typed, int64_t min, int64_t max, int64_t *value,
                               struct karst_error *error);

/* A number of 10^-places in min..max: with three places, "867.5" and "867,5" are both 867500. */
enum karst_status number_decimal(const char *typed, int places, int64_t min, int64_t max,
                                 int64_t *value, struct karst_error *error);

/* A chance from 0 to 1, exactly and in lowest terms: 3/4, 3 in 4, 0.75, 0,75 or 75%. */
enum karst_status number_chance(const char *typed, struct karst_value *value,
                                struct karst_error *error);

/* Any 64-bit number, in decimal or after 0x; or a word that starts with a letter, which stands for
 * the first 8 bytes of its BLAKE2b-256, as a u64. */
enum karst_status number_seed(const char *typed, uint64_t *seed, struct karst_error *error);

#endif
