/* The line-by-line skin: the transcript on stdout, and everything else on stderr. */
#ifndef CLI_PLAY_PLAIN_H
#define CLI_PLAY_PLAIN_H

#include "cli/loop/loop.h"
#include "replay/screen/screen.h"

/* NULL if memory runs out. */
struct screen *plain_open(struct loop *loop);

#endif
