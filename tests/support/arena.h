/* A game of Crawl on a level that a test draws by hand. */
#ifndef TESTS_SUPPORT_ARENA_H
#define TESTS_SUPPORT_ARENA_H

#include "core/games/crawl/rules.h"
#include "tests/support/games.h"

extern struct run *arena_run;
extern struct crawl *arena;

/* Starts a warden on a drawing whose rows end with \n, and whose top left is square 0,0:
 *     | wall   . lit floor   , dark floor   # dark corridor   + closed door   L locked   S secret
 *     @ the hero, on the stairs up   > stairs down   0 boulder   ~ water   ^ deadfall   { fountain
 * Anything else is rock. No wanderer comes. */
void arena_draw(const char *rows);
/* The same with a lit hall of 20 by 7, in which the hero is at 1,4. */
void arena_hall(void);

struct crawl_creature *arena_monster(const char *name, int x, int y, int mood);
struct crawl_item *arena_lay(const char *name, int x, int y);
/* Puts one, unidentified, in slot z of the pack. */
struct crawl_item *arena_give(const char *name);
/* Gives the hero so much health that nothing is fatal for a while. */
void arena_toughen(void);

/* Plays a typed line, and gives what was said of it: its sentences, or the refusal. */
const char *arena_play(const char *line);
/* Plays a line until something is said. It must be, within 200 tries. */
void arena_play_until(const char *line, const char *said);

#define assert_hero_at(x, y) assert_int_equal(arena->hero.body.square, square_at(x, y))

#endif
