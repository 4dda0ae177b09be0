#include <string.h>

#include "core/games/quest/ui/drawing.h"

enum {
    MARGIN = 2,
    BAR_HEIGHT = 22,
    CAP = 4, /* the width of each end of a panel */
    GAUGE = 48,
    SLOT = 18,
    ICON = 16,
    ADVICE_FINGERS = 5, /* on a lower screen, advice would cover the hero */
    STATUS_WIDTH = 2 * CAP + 11 + GAUGE + 2 + 2 * SLOT + 1,
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* ---- In pixels ------------------------------------------------------------------------------- */

static void put(const struct karst_viewport *viewport, struct karst_sprite sprite, int x, int y)
{
    karst_place(viewport, (struct karst_figure){sprite, KARST_FIXED, x, y, .frame = 0});
}

/* A sprite of three frames: its left end, a middle that is stretched, and its right end. */
static void stretch(const struct karst_viewport *viewport, struct karst_sprite sprite, int x, int y,
                    int width)
{
    int cap = sprite.width;
    put(viewport, sprite, x, y);
    karst_place(viewport, (struct karst_figure){sprite, KARST_FIXED, x + cap, y, .frame = 1,
                                                .width = width - 2 * cap});
    karst_place(viewport,
                (struct karst_figure){sprite, KARST_FIXED, x + width - cap, y, .frame = 2});
}

static void draw_status(const struct quest_drawing *drawing, int x, int y)
{
    const struct karst_viewport *viewport = drawing->viewport;
    const struct quest_hero *hero = drawing->hero;
    const enum quest_item gear[] = {WEAPON(hero->weapon), ARMOUR(hero->armour)};
    int health = hero->body.health, full = quest_full_health(hero);
    stretch(viewport, quest_art_hud_panel, x, y, STATUS_WIDTH);
    put(viewport, quest_art_hud_heart, x += CAP, y + 6);
    stretch(viewport, quest_art_hud_gauge, x += 11, y + 6, GAUGE);
    if (health > 0)
        karst_place(viewport,
                    (struct karst_figure){quest_art_hud_fill, KARST_FIXED, x + 2, y + 8,
                                          .colour = hero->blaze_turns ? GOLD : KARST_RGB(0xd8483a),
                                          .width = larger((GAUGE - 4) * health / full, 1)});
    if (viewport->finger <= BAR_HEIGHT && !drawing->screen->panel)
        karst_label(
            viewport,
            (struct karst_label){KARST_CAPTION, true, x + GAUGE / 2, y + 14, .colour = CHALK}, "%d",
            health);
    for (int i = 0; i < 2; i++) {
        put(viewport, quest_art_hud_slot, x + GAUGE + 2 + i * (SLOT + 1), y + 2);
        put(viewport, quest_item_icon(gear[i]), x + GAUGE + 3 + i * (SLOT + 1), y + 3);
    }
}

static const struct quest_button {
    const struct karst_sprite *icon;
    int key;
    const char *label;
} buttons[] = {
    {&quest_art_hud_chat, KEY_CHAT, "Chat"},
    {&quest_art_hud_players, KEY_PLAYERS, "Players"},
    {&quest_art_hud_feats, KEY_FEATS, "Achievements"},
    {&quest_art_hud_map, KEY_MAP, "Map"},
    {&quest_art_hud_pad, KEY_PAD, "On-screen pad"},
};

enum { BUTTONS = sizeof buttons / sizeof *buttons };

/* Gives the width of their panel. */
static int draw_buttons(const struct quest_drawing *drawing, int y)
{
    const struct karst_viewport *viewport = drawing->viewport;
    int room = (viewport->shown.width - 2 * MARGIN - CAP) / BUTTONS;
    int pitch = larger(karst_has_touch(drawing->box) ? viewport->finger : 0, ICON + 3);
    pitch = pitch < room ? pitch : room;
    int width = BUTTONS * pitch + CAP, x = viewport->shown.width - MARGIN - width;
    int height = larger(pitch, BAR_HEIGHT);
    stretch(viewport, quest_art_hud_panel, x, y, width);
    for (int i = 0; i < BUTTONS; i++) {
        int left = x + CAP / 2 + i * pitch;
        put(viewport, *buttons[i].icon, left + (pitch - ICON) / 2, y + 3);
        karst_viewport_button(viewport,
                              (struct karst_rect){left, y + BAR_HEIGHT - height, pitch, height},
                              buttons[i].key, buttons[i].label);
    }
    return width;
}

static void draw_pad_button(const struct karst_viewport *viewport, struct karst_figure figure,
                            int side, int key, const char *label)
{
    karst_viewport_button(viewport, (struct karst_rect){figure.x, figure.y, side, side}, key,
                          label);
    figure.left = (side - figure.sprite.width) / 2;
    figure.top = (side - figure.sprite.height) / 2;
    karst_place(viewport, figure);
}

/* Gives its top edge. */
static int draw_pad(const struct karst_viewport *viewport, int bottom)
{
    static const char *const labels[WAYS] = {"North", "South", "East", "West"};
    static const unsigned looks[WAYS] = {0, KARST_UPSIDE_DOWN, KARST_TRANSPOSED | KARST_MIRRORED,
                                         KARST_TRANSPOSED};
    int side = larger(viewport->finger, quest_art_hud_arrow.width);
    side = 3 * side < bottom - BAR_HEIGHT ? side : quest_art_hud_arrow.width;
    int act = larger(side, quest_art_hud_act.width);
    for (int way = 0; way < WAYS; way++) {
        struct quest_spot at = quest_next_spot((struct quest_spot){1, -2}, way);
        draw_pad_button(viewport,
                        (struct karst_figure){quest_art_hud_arrow, KARST_FIXED,
                                              MARGIN + at.x * side, bottom + at.y * side,
                                              .looks = looks[way]},
                        side, KARST_KEY_UP + way, labels[way]);
    }
    draw_pad_button(viewport,
                    (struct karst_figure){quest_art_hud_act, KARST_FIXED,
                                          viewport->shown.width - act - 4 * MARGIN,
                                          bottom - (3 * side + act) / 2, .frame = 0},
                    act, ' ', "Act");
    return bottom - 3 * side;
}

/* The buttons are at the bottom right. Health and gear are beside them, or above if need be. */
void quest_draw_pixel_bar(const struct quest_drawing *drawing)
{
    const struct karst_viewport *viewport = drawing->viewport;
    int width = viewport->shown.width, foot = viewport->shown.height - BAR_HEIGHT - MARGIN;
    if (drawing->hero->body.health == 0)
        karst_place(viewport,
                    (struct karst_figure){quest_art_hud_shade, KARST_FIXED, .width = width,
                                          .height = viewport->shown.height});
    int taken = drawing->frame->is_live ? draw_buttons(drawing, foot) : 0;
    draw_status(drawing, MARGIN, STATUS_WIDTH + taken + 3 * MARGIN <= width ? foot : MARGIN);
    if (drawing->frame->is_asked &&
        karst_has_touch(drawing->box) != drawing->screen->is_pad_toggled)
        foot = draw_pad(viewport, foot - MARGIN);
    char words[512];
    struct karst_text text = KARST_TEXT(words);
    quest_say_headline(drawing, &text);
    if (text.length > 0 && !drawing->screen->panel)
        karst_label(viewport,
                    (struct karst_label){KARST_HEADLINE, true, width / 2,
                                         viewport->shown.height / 4, .colour = GOLD},
                    "%s", words);
    text = KARST_TEXT(words);
    quest_say_advice(drawing, &text);
    bool has_room = viewport->shown.height >= ADVICE_FINGERS * viewport->finger;
    if (text.length > 0 && !drawing->screen->panel && has_room)
        karst_label(
            viewport,
            (struct karst_label){KARST_SUBTITLE, true, width / 2, foot - MARGIN, .colour = CHALK},
            "%s", words);
}

/* ---- In letters ------------------------------------------------------------------------------ */

static void name_target(const struct quest_drawing *drawing, struct karst_pen *pen)
{
    const struct quest_view *view = drawing->view;
    for (const struct quest_seen_monster *seen = view->monsters;
         seen < view->monsters + view->monster_count; seen++) {
        if (drawing->hero->order == TARGETING && drawing->hero->target == seen->id) {
            karst_write(pen, KARST_INK(KARST_RED, KARST_BOLD), "%s %d",
                        quest_monster_kinds[seen->species].name, seen->monster.body.health);
            return;
        }
    }
    karst_write(pen, KARST_FAINT, "%s", quest_region_names[drawing->hero->region]);
}

void quest_draw_letter_bar(const struct quest_drawing *drawing, struct karst_box foot)
{
    const struct quest_hero *hero = drawing->hero;
    struct karst_pen pen = {foot, 0, 1};
    karst_gauge(&pen, KARST_INK(hero->blaze_turns ? KARST_YELLOW : KARST_RED, KARST_BOLD),
                hero->body.health, quest_full_health(hero), 10);
    karst_write(&pen, KARST_STRONG, " %d/%d  ", hero->body.health, quest_full_health(hero));
    karst_write(&pen, KARST_PLAIN, "%s, %s  ", quest_item_names[WEAPON(hero->weapon)],
                quest_item_names[ARMOUR(hero->armour)]);
    name_target(drawing, &pen);

    char words[512];
    struct karst_text text = KARST_TEXT(words);
    quest_say_headline(drawing, &text);
    for (char *end; (end = strchr(words, '\n'));)
        *end = end[-1] == '.' ? ' ' : '\t';
    pen = (struct karst_pen){foot, 0, 0};
    for (const char *line = words; *line; line += strspn(line, "\t")) {
        int length = (int)strcspn(line, "\t");
        karst_write(&pen, KARST_INK(KARST_YELLOW, KARST_BOLD), "%s%.*s", pen.x ? " · " : "", length,
                    line);
        line += length;
    }
    text = KARST_TEXT(words);
    quest_say_advice(drawing, &text);
    if (pen.x == 0 && text.length > 0)
        karst_column(&pen, KARST_STRONG, words, foot.width);
    else if (pen.x == 0 && drawing->frame->is_asked)
        karst_write(&pen, KARST_FAINT,
                    "Space act  Enter chat  m map  f achievements  o players  ? help");
}
