/* A board's page, which needs no script. Its style is in cli/web/page/board.css. */
#ifndef CLI_BOARD_SCORE_PAGE_H
#define CLI_BOARD_SCORE_PAGE_H

#include "replay/scores/score_store.h"

/* Shows one of the store's leaderboards, with links to the others. */
void score_page_write(struct buffer *page, const struct score_store *store,
                      const struct leaderboard *shown);
/* The page that a browser gets in place of a refusal in JSON. */
void score_page_refuse(struct buffer *page, const char *path, const char *reason);

#endif
