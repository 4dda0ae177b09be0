/* What a look at a square or at an item tells. */
#ifndef CRAWL_UI_DESCRIBE_H
#define CRAWL_UI_DESCRIBE_H

#include "core/games/crawl/view.h"
#include "core/karst_ui.h"

/* Gives a text that has just been written a capital letter. */
void crawl_capitalise(char *words);
/* "asleep, badly hurt", or nothing for a monster that is whole and hunting. */
void crawl_say_state(struct karst_text *text, const struct crawl_seen_monster *monster);
void crawl_describe_square(struct karst_text *text, const struct crawl_view *view, int square);
/* What it is for, and then its figures. */
void crawl_describe_item(struct karst_text *text, const struct crawl_seen_item *item);
/* "hungry", "weak" or "starving"; or NULL. */
const char *crawl_hunger_of(const struct crawl_seen_hero *hero);
/* "wielded", "worn" or "". */
const char *crawl_use_of(const struct crawl_seen_item *item);
/* The hero, the monsters in sight and the pack. */
void crawl_describe(const struct karst_frame *frame, struct karst_text *text);

#endif
