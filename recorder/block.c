#include "recorder/block.h"

#include "recorder/pack.h"

enum { BLOCK_TARGET_SIZE = 256 << 10 };

void block_add(struct block *block, const struct block_game *game)
{
    put_u64(&block->hashes, game->hash);
    put_signed(&block->games, (int64_t)(game->index - block->last_index));
    put_varint(&block->games, game->log_size);
    put_bytes(&block->games, game->log, game->log_size);
    block->last_index = game->index;
    block->count++;
}

bool block_full(const struct block *block)
{
    return block->games.size >= BLOCK_TARGET_SIZE;
}

void block_encode(struct block *block, struct buffer *out)
{
    out->failed |= block->hashes.failed || block->games.failed;
    put_varint(out, block->count);
    put_bytes(out, block->hashes.data, block->hashes.size);
    pack(block->games.data, block->games.size, out);
    block->count = block->last_index = block->hashes.size = block->games.size = 0;
}

void block_free(struct block *block)
{
    buffer_free(&block->hashes);
    buffer_free(&block->games);
}

uint64_t block_count(const uint8_t *payload, size_t size)
{
    struct cursor in = cursor_over(payload, size);
    return get_varint(&in, size / 8);
}

bool block_open(struct block_reader *reader, const uint8_t *payload, size_t size)
{
    struct cursor in = cursor_over(payload, size);
    size_t count = (size_t)get_varint(&in, size / 8);
    reader->hashes = cursor_over(get_span(&in, 8 * count), 8 * count);
    if (in.failed || !unpack(in.at, in.left, &reader->unpacked))
        return false;
    reader->games = cursor_over(reader->unpacked.data, reader->unpacked.size);
    reader->left = count;
    reader->last_index = 0;
    return count > 0 || reader->games.left == 0;
}

bool block_next(struct block_reader *reader, struct block_game *game)
{
    reader->last_index += (uint64_t)get_signed(&reader->games);
    game->index = reader->last_index;
    game->hash = get_u64(&reader->hashes);
    game->log_size = (size_t)get_varint(&reader->games, RECORD_MAX_UNPACKED);
    game->log = get_span(&reader->games, game->log_size);
    return --reader->left > 0 ? !reader->games.failed : cursor_done(&reader->games);
}
