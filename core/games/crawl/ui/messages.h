/* The messages of a turn, and how they are cut into pages for --More--. */
#ifndef CRAWL_UI_MESSAGES_H
#define CRAWL_UI_MESSAGES_H

#include "core/games/crawl/ui/screen.h"

/* As in struct karst_ui. */
void crawl_next_turn(void *memory);
bool crawl_follow(void *memory, const struct karst_event *event);

/* A message by its number, or NULL if it has not come yet or is forgotten. */
const struct crawl_message *crawl_message(const struct crawl_screen *screen, int number);
void crawl_say_message(struct karst_text *text, const struct crawl_message *message);

/* Whether there are messages after the page that is showing; and showing the next. */
bool crawl_has_more(const struct crawl_screen *screen);
void crawl_turn_page(struct crawl_screen *screen);

/* Writes the page that is showing, or all the pages of the turn. */
void crawl_write_messages(struct karst_pen *pen, const struct crawl_screen *screen, bool is_paged);
/* Those of earlier turns, the latest first. */
void crawl_draw_old_messages(struct karst_box box, const struct crawl_screen *screen);

#endif
