/* Who is in a party, how well each is heard, whom the turn waits for, and the airtime left. */
#ifndef REPLAY_TERM_PANEL_H
#define REPLAY_TERM_PANEL_H

#include "core/canvas.h"
#include "replay/screen/screen.h"

/* Each cuts what it needs from a box: a table from the top in a lobby, or a strip from the bottom
 * during a game. */
void panel_draw_table(const struct party_panel *party, struct karst_box *box);
void panel_draw_strip(const struct party_panel *party, struct karst_box *box);

#endif
