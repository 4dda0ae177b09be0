/* A board's page, which needs no script. Its style is in cli/web/page/board.css. */
#ifndef CLI_BOARD_SCORE_PAGE_H
#define CLI_BOARD_SCORE_PAGE_H

#include "cli/board/score_store.h"

/* Shows one of the hall's ladders, with links to the others. */
void sheet_write(struct buffer *page, const struct hall *hall, const struct ladder *shown);

#endif
