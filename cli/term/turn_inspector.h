/* Shows a viewer's turn in detail: its inputs, the fields that it changed, and its draws. */
#ifndef CLI_TERM_TURN_INSPECTOR_H
#define CLI_TERM_TURN_INSPECTOR_H

#include "replay/term/layout.h"
#include "replay/view/viewer.h"

/* Draws as much as fits in a box. */
void turn_inspector_draw(const struct viewer *viewer, struct karst_box box);
/* Puts all of it on the layout's page. */
void turn_inspector_open_page(const struct viewer *viewer, struct layout *layout);

#endif
