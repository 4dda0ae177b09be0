/* Choosing what to do. */
#ifndef SIM_BOTS_SAGE_PLAN_H
#define SIM_BOTS_SAGE_PLAN_H

#include "sim/bots/sage/siege.h"

void plan_turn(const struct lore *lore, struct sieges *sieges, struct karst_input *input);

#endif
