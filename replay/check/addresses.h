/* What a check needs to know about a game's place in memory. */
#ifndef REPLAY_CHECK_ADDRESSES_H
#define REPLAY_CHECK_ADDRESSES_H

#include "core/base.h"

/* Whether a function came from another shared object than karst's. */
#define IS_LOADED(function) is_loaded((uintptr_t)(function))
bool is_loaded(uintptr_t address);

/* Loads a copy of a game's shared object, for good, and points a table's rules at it. Their
 * functions, constants and globals then have new addresses. It leaves a built-in game as it is. */
enum karst_status game_relocate(struct karst_game *game, struct karst_error *error);

/* Looks in a state for a pointer to memory that can be written, and gives its offset. */
bool find_pointer(const void *state, size_t size, size_t *offset);

#endif
