/* A hunter's odds, for a person to read. */
#ifndef SIM_BOTS_SAGE_ADVICE_H
#define SIM_BOTS_SAGE_ADVICE_H

#include "sim/bots/sage/lore.h"

/* At most 17 lines of 80 columns, with no newline after the last. */
void advice_say(const struct lore *lore, struct karst_text *text);

#endif
