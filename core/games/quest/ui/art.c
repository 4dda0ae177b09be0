#include "core/games/quest/ui/art.h"

#define PALETTE(name, ...) const struct karst_swatch quest_palette_##name[] = {__VA_ARGS__};
#define SPRITE(name, colours, across, down, count, ...)                                       \
    const struct karst_sprite quest_art_##name = {(const char *const[]){__VA_ARGS__}, across, \
                                                  down, .palette = quest_palette_##colours,   \
                                                  .frames = (count)};
#include "quest_art.inc"
