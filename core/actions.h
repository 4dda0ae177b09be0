/* A game's numbered actions. `view` is what run_observe() gives for the seat. */
#ifndef CORE_ACTIONS_H
#define CORE_ACTIONS_H

#include "core/run.h"

/* 0 if the game has no list. */
int actions_count(const struct karst_setup *setup);
/* Writes the input for an action of a due seat, and says whether it is legal. */
bool actions_input(const struct run *run, const void *view, int seat, int index,
                   struct karst_input *input);
/* Sets a flag for each of the `count` actions, and returns how many are legal. */
int actions_legal(const struct run *run, const void *view, int seat, int count, bool *legal);
/* The first legal action that gives an input, or -1. */
int actions_find(const struct run *run, const void *view, int seat,
                 const struct karst_input *input);

#endif
