/* Worlds of Quest for tests, and ways to arrange them. */
#ifndef TESTS_SUPPORT_QUEST_H
#define TESTS_SUPPORT_QUEST_H

#include "core/games/quest/rules.h"
#include "tests/support/games.h"

enum { FIELD_X = 85, FIELD_Y = 150, FIELD_RADIUS = 70 };

/* A world that never ends by itself, with all its land and monsters. */
struct run *quest_world(int seats, uint64_t seed);
/* The same, but all is open around FIELD_X, FIELD_Y. The heroes stand there, and no monster does.
 */
struct run *quest_field(int seats);
/* A spot so far from the middle of the field. */
struct quest_spot quest_field_spot(int across, int down);
/* Makes monster `index` one of a species that keeps to a post on the field. */
struct quest_monster *quest_post(struct run *run, int index, enum quest_species species,
                                 struct quest_spot home);

static inline struct quest_hero *quest_hero(const struct run *run, int seat)
{
    return &((struct quest *)run->state)->heroes[seat];
}

/* One turn, in which a seat plays a typed line. */
void quest_order(struct run *run, int seat, const char *line);
void quest_wait(struct run *run, int turns);
/* Waits for an event, and gives the turns that passed. The test fails if it takes a minute. */
int quest_await(struct run *run, enum quest_event kind);
/* One turn, in which the bot `hero` plays every seat. */
void quest_bots_play(struct run *run);

#endif
