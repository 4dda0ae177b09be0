/* A block of a batch: many games in one record.
 *
 *     varint count
 *     count x u64    each game's last hash; these would only dilute the compression
 *     a zstd frame   for each game: signed index, less the index before it in the block (or 0);
 *                    varint size of its log; the log, which is each turn's inputs_encode()
 *
 * The game with index i has the seed dice_game_seed(seed of the batch, i). */
#ifndef RECORDER_BLOCK_H
#define RECORDER_BLOCK_H

#include "recorder/format.h"

struct block_game {
    uint64_t index, hash;
    const uint8_t *log;
    size_t log_size;
};

/* A zeroed block is empty. */
struct block {
    uint64_t count, last_index;
    struct buffer hashes, games;
};

void block_add(struct block *block, const struct block_game *game);
/* Whether the block is large enough to be written. */
bool block_full(const struct block *block);
/* Appends the payload of a RECORD_BLOCK to `out`, and empties the block. */
void block_encode(struct block *block, struct buffer *out);
void block_free(struct block *block);

struct block_reader {
    uint64_t left, last_index;
    struct cursor hashes, games;
    struct buffer unpacked; /* the caller frees it after the last block */
};

/* The count of games that a payload claims, or 0. */
uint64_t block_count(const uint8_t *payload, size_t size);
/* Both are false on bytes that are not a block. The payload must outlive the reading. */
bool block_open(struct block_reader *reader, const uint8_t *payload, size_t size);
bool block_next(struct block_reader *reader, struct block_game *game);

#endif
