/* Updates the sage's beliefs from events. If new evidence contradicts what it believed, as after
 * a wizard's edit, the new evidence wins. */
#ifndef CORE_GAMES_WUMPUS_BOTS_INFERENCE_H
#define CORE_GAMES_WUMPUS_BOTS_INFERENCE_H

#include "core/games/wumpus/bots/beliefs.h"

void inference_begin(struct beliefs *beliefs, const struct karst_value *settings);
void inference_on_event(struct beliefs *beliefs, const struct karst_event *event);

/* Whether the view shows only what the events have already told it. */
bool inference_matches_view(const struct beliefs *beliefs, const struct wumpus_view *view);
void inference_on_view(struct beliefs *beliefs, const struct wumpus_view *view);

#endif
