/* A game in real time, alone or in a party: one member of a world, with the screens and bots that
 * play through it. */
#ifndef CLI_WORLD_WORLD_H
#define CLI_WORLD_WORLD_H

#include "cli/world/plan.h"

/* Plays until the game is over or the user leaves. KARST_DIVERGED is for a game that differed from
 * the others', and for a party's bot that did not see the end. */
enum karst_status world_run(const struct world_plan *plan, struct karst_error *error);

#endif
