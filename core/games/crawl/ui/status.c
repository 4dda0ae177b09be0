#include "core/games/crawl/ui/status.h"

#include <string.h>

#include "core/games/crawl/ui/aim.h"
#include "core/games/crawl/ui/describe.h"
#include "core/games/crawl/ui/ink.h"

enum { FULL_WORDS_WIDTH = 72 };

static struct karst_ink health_ink(const struct crawl_seen_hero *hero)
{
    if (crawl_is_in_danger(hero))
        return crawl_ink(COLOUR_RED, KARST_BOLD);
    return crawl_ink(3 * hero->health <= 2 * hero->max_health ? COLOUR_YELLOW : COLOUR_GREEN, 0);
}

static void write_figure(struct karst_pen *pen, const char *name, const char *brief, int64_t value)
{
    bool is_wide = pen->box.width >= FULL_WORDS_WIDTH;
    karst_write(pen, crawl_ink(COLOUR_DARK, 0), is_wide ? "%s " : "%s", is_wide ? name : brief);
    karst_write(pen, crawl_ink(COLOUR_WHITE, 0), "%lld", (long long)value);
    pen->x += is_wide ? 2 : 1;
}

static void write_warning(struct karst_pen *pen, int colour, const char *word)
{
    karst_write(pen, crawl_ink(colour, KARST_BOLD), "%s ", word);
}

/* The worst come first, since a narrow screen loses the last. */
static void write_conditions(struct karst_pen *pen, const struct crawl_view *view)
{
    const struct crawl_seen_hero *hero = &view->hero;
    if (crawl_hunger_of(hero))
        write_warning(pen, hero->food < FOOD_WEAK ? COLOUR_RED : COLOUR_ORANGE,
                      crawl_hunger_of(hero));
    if (hero->weight > hero->capacity)
        write_warning(pen, COLOUR_ORANGE, "burdened");
    for (int effect = 0; effect < CONDITIONS; effect++)
        if (conditions_have(hero->conditions, effect))
            write_warning(pen, crawl_effects[effect].is_welcome ? COLOUR_GREEN : COLOUR_RED,
                          crawl_effects[effect].name);
    if (hero->food >= FOOD_FULL)
        write_warning(pen, COLOUR_GREY, "full");
    if (view->has_prize)
        write_warning(pen, COLOUR_CYAN, "Pearl");
}

static int key_named(const char *hint)
{
    if (hint[1] == ' ')
        return hint[0];
    return hint[0] == 'S' ? ' ' : hint[1] == 's' ? KARST_KEY_ESCAPE : KARST_KEY_ENTER;
}

void crawl_draw_hints(const struct karst_pen *pen, const char *hints)
{
    for (int x = pen->box.width; *hints && !karst_has_touch(pen->box); x -= 2) {
        int width = (int)strcspn(hints, "\t"), key = (int)strcspn(hints, " ");
        if ((x -= width) <= pen->x)
            return;
        struct karst_pen place = {karst_inset(pen->box, x, pen->y, width, 1), 0, 0};
        karst_write(&place, crawl_ink(COLOUR_YELLOW, 0), "%.*s", key, hints);
        karst_write(&place, crawl_ink(COLOUR_DARK, 0), "%s", hints + key);
        karst_button(place.box, key_named(hints), "%.*s", width - key - 1, hints + key + 1);
        hints += width + (hints[width] != '\0');
    }
}

void crawl_draw_status(const struct karst_frame *frame, struct karst_box box, const char *hints)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_seen_hero *hero = &view->hero;
    bool is_wide = box.width >= FULL_WORDS_WIDTH;
    struct karst_pen pen = {box, 0, 0};
    struct karst_ink ink = health_ink(hero);
    karst_write(&pen, crawl_ink(COLOUR_DARK, 0), "%s", is_wide ? "Health " : "");
    karst_gauge(&pen, ink, hero->health, hero->max_health, is_wide ? 14 : 8);
    karst_write(&pen, ink, " %d/%d%s", greater(hero->health, 0), hero->max_health,
                is_wide ? "  " : " ");
    write_figure(&pen, "Level", "Lv", hero->level);
    write_figure(&pen, "Armour", "Ar", hero->armour);
    write_figure(&pen, "Gold", "$", hero->gold);
    write_figure(&pen, "Time", "T", view->time);

    karst_next_row(&pen);
    karst_write(&pen, crawl_ink(COLOUR_DARK, 0), "Depth ");
    karst_write(&pen, crawl_ink(COLOUR_WHITE, 0), "%d ", view->depth);
    pen.x += is_wide;
    write_conditions(&pen, view);
    karst_write(&pen, crawl_ink(COLOUR_CYAN, 0), "%s", view->level_name);
    crawl_draw_hints(&pen, hints);
}

static void write_heading(struct karst_pen *pen, const char *heading)
{
    karst_write(pen, crawl_ink(COLOUR_YELLOW, 0), "%s", heading);
    karst_next_row(pen);
}

static void write_monsters(struct karst_pen *pen, const struct crawl_view *view)
{
    enum { MOST = 8 };
    write_heading(pen, "In sight");
    for (int i = 0; i < lesser(view->monster_count, MOST); i++, karst_next_row(pen)) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        struct crawl_sign sign = crawl_monster_sign(pen->box, monster);
        char words[MESSAGE_SIZE];
        struct karst_text text = KARST_TEXT(words);
        crawl_say_monster(&text, monster->kind, ARTICLE_NONE);
        karst_write(pen, sign.ink, "%s", sign.glyph);
        karst_write(pen, KARST_PLAIN, " %s ", words);
        text = KARST_TEXT(words);
        crawl_say_state(&text, monster);
        karst_column(pen, crawl_ink(COLOUR_DARK, 0), words, greater(pen->box.width - pen->x, 1));
    }
    if (view->monster_count > MOST)
        karst_write(pen, crawl_ink(COLOUR_DARK, 0), "and %d more", view->monster_count - MOST);
    pen->x = 0;
    pen->y = greater(pen->y + 1, MOST / 2 + 2);
}

void crawl_draw_side(const struct karst_frame *frame, struct karst_box box)
{
    const struct crawl_view *view = frame->view;
    struct karst_pen pen = {box, 0, 0};
    write_monsters(&pen, view);
    write_heading(&pen, "Pack");
    for (int slot = 0; slot < PACK_SLOTS; slot++) {
        const struct crawl_seen_item *item = &view->pack[slot];
        if (!item->look)
            continue;
        char words[MESSAGE_SIZE];
        struct karst_text text = KARST_TEXT(words);
        crawl_say_item(&text, item, ARTICLE_NONE);
        struct crawl_sign sign = crawl_item_sign(item->look);
        karst_write(&pen, crawl_ink(COLOUR_DARK, 0), "%c ", pack_letter(slot));
        karst_write(&pen, sign.ink, "%s ", sign.glyph);
        karst_column(&pen, crawl_ink(item->flags & ITEM_IN_USE ? COLOUR_CYAN : COLOUR_GREY, 0),
                     words, box.width - pen.x);
        karst_next_row(&pen);
    }
}
