#include "core/games/crawl/ui/ink.h"

enum {
    DOZING_PAPER = 0x1c2c87,
    PEACEFUL_PAPER = 0x005f00,
    WOUNDED_PAPER = 0x5f0000,
    DYING_PAPER = 0xaf0000,
    BUTTON_PAPER = 0x38345c,
    IDLE_BUTTON_PAPER = 0x1f1e2a,
};

struct karst_ink crawl_ink(int colour, unsigned style)
{
    static const int32_t colours[COLOURS] = {
        [COLOUR_GREY] = 0xc6c6c6,   [COLOUR_WHITE] = 0xffffff,  [COLOUR_DARK] = 0x9494a8,
        [COLOUR_BROWN] = 0xd79f5f,  [COLOUR_RED] = 0xff5f5f,    [COLOUR_ORANGE] = 0xff8700,
        [COLOUR_YELLOW] = 0xffdf5f, [COLOUR_GREEN] = 0x6fd75f,  [COLOUR_CYAN] = 0x5fdfdf,
        [COLOUR_BLUE] = 0x5f87ff,   [COLOUR_VIOLET] = 0xbf87ff, [COLOUR_PINK] = 0xffa0d7,
    };
    return KARST_INK(KARST_RGB(colours[colour]), style);
}

static int32_t halved(int32_t colour)
{
    enum { HALF_OF_EACH = 0x7f7f7f, TINT = 0x04060e };
    return colour ? KARST_RGB((colour >> 1 & HALF_OF_EACH) + TINT) : colour;
}

struct karst_ink crawl_faded(struct karst_box box, struct karst_ink ink)
{
    if (!karst_has_colours(box))
        return KARST_INK(ink.colour, KARST_DIM);
    return (struct karst_ink){halved(ink.colour), 0, halved(ink.paper)};
}

struct karst_ink crawl_on_paper(struct karst_box box, struct karst_ink ink, int32_t rgb,
                                unsigned style)
{
    if (karst_has_colours(box))
        ink.paper = KARST_RGB(rgb);
    else
        ink.style = style;
    return ink;
}

struct crawl_sign crawl_item_sign(int look)
{
    return (struct crawl_sign){{crawl_classes[look_class(look)].letter},
                               crawl_ink(crawl_item_kinds[look].colour, KARST_BOLD)};
}

struct crawl_sign crawl_monster_sign(struct karst_box box, const struct crawl_seen_monster *monster)
{
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[monster->kind];
    struct karst_ink ink = crawl_ink(kind->colour, KARST_BOLD);
    if (monster->mood == MOOD_PEACEFUL)
        ink = crawl_on_paper(box, ink, PEACEFUL_PAPER, 0);
    else if (monster->mood == MOOD_DOZING || conditions_have(monster->conditions, EFFECT_SLEEP))
        ink = crawl_on_paper(box, ink, DOZING_PAPER, KARST_DIM);
    else if (monster->health < HEALTH_SHARES)
        ink = crawl_on_paper(box, ink, monster->health > 2 ? WOUNDED_PAPER : DYING_PAPER,
                             KARST_REVERSE);
    return (struct crawl_sign){{kind->letter}, ink};
}

void crawl_draw_button(struct karst_box box, int key, const char *face, const char *label)
{
    struct karst_ink ink = crawl_ink(COLOUR_WHITE, KARST_BOLD);
    ink = crawl_on_paper(box, key ? ink : crawl_faded(box, ink),
                         key ? BUTTON_PAPER : IDLE_BUTTON_PAPER, KARST_REVERSE);
    int width = karst_text_width(box, face);
    karst_fill(box, ink, " ");
    if (width == 1 && box.height > 1)
        karst_letter(karst_inset(box, box.width / 2 - 1, 0, 2, box.height), ink, face);
    else
        karst_write(KARST_PEN(box, (box.width - width) / 2, box.height / 2), ink, "%s", face);
    if (key)
        karst_button(box, key, "%s", label);
}
