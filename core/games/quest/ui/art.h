/* Quest's pixel art. Each sprite NAME in art/ is quest_art_NAME, and each palette is
 * quest_palette_NAME. */
#ifndef CORE_GAMES_QUEST_UI_ART_H
#define CORE_GAMES_QUEST_UI_ART_H

#include "core/karst_ui.h"

enum { TILE = 16 }; /* pixels */

#define PALETTE(name, ...) extern const struct karst_swatch quest_palette_##name[];
#define SPRITE(name, ...) extern const struct karst_sprite quest_art_##name;
#include "quest_art.inc"
#undef PALETTE
#undef SPRITE

#endif
