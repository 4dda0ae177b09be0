/* Quest's numbered list of actions, and its random inputs. */
#ifndef CORE_GAMES_QUEST_ACTIONS_H
#define CORE_GAMES_QUEST_ACTIONS_H

#include "core/karst.h"

int quest_action_count(const struct karst_setup *setup);
void quest_action(const void *view, int seat, int index, struct karst_input *input);
void quest_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);

#endif
