/* Who is in a party, how well each is heard, whom the turn waits for, and the airtime left. */
#ifndef CLI_TERM_PANEL_H
#define CLI_TERM_PANEL_H

#include "cli/play/screen.h"
#include "core/canvas.h"

/* Each cuts what it needs from a box: a table from the top in a lobby, or a strip from the bottom
 * during a game. */
void panel_draw_table(const struct party_panel *party, struct karst_box *box);
void panel_draw_strip(const struct party_panel *party, struct karst_box *box);

#endif
