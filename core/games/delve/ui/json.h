/* A room as JSON, for the game's own page: every thing in it, with its name and its picture. The
 * shapes are in ../page/types.d.ts. */
#ifndef CORE_GAMES_DELVE_UI_JSON_H
#define CORE_GAMES_DELVE_UI_JSON_H

#include "core/karst_ui.h"

void delve_json(const struct karst_frame *frame, struct karst_text *text);
void delve_art_json(struct karst_text *text);

#endif
