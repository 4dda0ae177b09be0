/* Bots playing whole games, as fast as the rules allow. */
#ifndef CORE_MATCH_H
#define CORE_MATCH_H

#include "core/match_loop.h"

/* `specs` names the bot of each seat. `activity` may be NULL. */
enum karst_status match_open(struct match *match, const struct karst_setup *setup,
                             const struct karst_bot *const *bots, const char *const *specs,
                             volatile struct activity *activity, struct karst_error *error);
void match_close(struct match *match);
enum karst_status match_play(struct match *match, uint64_t seed, struct karst_error *error);

#endif
