/* What the screen chooses for the player, and what it asks about first. */
#ifndef CRAWL_UI_AIM_H
#define CRAWL_UI_AIM_H

#include "core/games/crawl/ui/screen.h"

/* Whether a third of the hero's health is left, or less. */
bool crawl_is_in_danger(const struct crawl_seen_hero *hero);
/* Each is NULL if none is in sight. A foe is a threat, or failing that a monster that is asleep. */
const struct crawl_seen_monster *crawl_nearest_threat(const struct crawl_view *view);
const struct crawl_seen_monster *crawl_nearest_foe(const struct crawl_view *view);

/* As in struct karst_ui. */
void crawl_confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                   struct karst_text *question);

#endif
