/* The explorer bot. It has no memory: each choice is the first of a list of priorities that applies
 * to the view. It goes by the powers in the tables, so a new monster or item needs no code here. */
#ifndef CRAWL_BOTS_EXPLORER_H
#define CRAWL_BOTS_EXPLORER_H

#include "core/karst.h"

extern const struct karst_bot crawl_explorer;

#endif
