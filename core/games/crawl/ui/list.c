#include "core/games/crawl/ui/list.h"

#include <string.h>

#include "core/games/crawl/ui/pad.h"

enum { MENU_WIDTH = 50, LEAST_MARGIN = 6, MARKED_PAPER = 0x303050, CHOICE_PAPER = 0x24223a };

/* ---- Entries --------------------------------------------------------------------------------- */

/* A finger has no use for a key's name. */
static int indent_of(const struct crawl_entry *entry, struct karst_box box)
{
    int key = !entry->key ? 0 : karst_has_touch(box) ? 1 : 3;
    return key + (entry->sign.glyph[0] ? 2 : 0);
}

static struct karst_box text_box(const struct crawl_entry *entry, struct karst_box box)
{
    int indent = indent_of(entry, box), note = entry->note[0] ? (int)strlen(entry->note) + 2 : 0;
    return karst_inset(box, indent, 0, box.width - indent - note, box.height);
}

static void write_text(struct karst_pen *pen, const struct crawl_entry *entry, struct karst_ink ink)
{
    karst_wrap(pen, ink, entry->text);
    if (entry->help) {
        ink.colour = crawl_ink(COLOUR_DARK, 0).colour;
        karst_next_row(pen);
        karst_wrap(pen, ink, entry->help);
    }
}

static int text_rows(const struct crawl_entry *entry, struct karst_box box)
{
    struct karst_pen pen = {text_box(entry, box), 0, 0};
    pen.box.height = 0;
    write_text(&pen, entry, KARST_PLAIN);
    return pen.y + 1;
}

static int rows_of(const struct crawl_entry *entry, struct karst_box box)
{
    return greater(text_rows(entry, box), entry->key && karst_has_touch(box) ? BUTTON_ROWS : 1);
}

static void draw_entry(const struct crawl_entry *entry, struct karst_box box, bool is_marked)
{
    bool is_touched = karst_has_touch(box);
    struct karst_ink ink = crawl_ink(entry->colour, entry->is_heading ? KARST_BOLD : 0);
    if (entry->key && (is_marked || is_touched)) {
        ink = crawl_on_paper(box, ink, is_touched ? CHOICE_PAPER : MARKED_PAPER, KARST_REVERSE);
        karst_fill(box, ink, " ");
    }
    if (entry->key)
        karst_button(box, entry->key, "%s", entry->text);
    karst_cut_top(&box, (box.height - text_rows(entry, box)) / 2);
    struct karst_pen pen = {box, entry->key ? 1 : 0, 0};
    struct karst_ink accent = {crawl_ink(COLOUR_YELLOW, 0).colour, ink.style, ink.paper};
    if (entry->key && !is_touched)
        karst_write(&pen, accent, "%c ", entry->key);
    accent.colour = entry->sign.ink.colour;
    karst_write(&pen, accent, "%s", entry->sign.glyph);
    write_text(KARST_PEN(text_box(entry, box), 0, 0), entry, ink);
    accent.colour = crawl_ink(COLOUR_CYAN, 0).colour;
    karst_write(KARST_PEN(box, box.width - 1 - (int)strlen(entry->note), 0), accent, "%s",
                entry->note);
}

/* ---- Pages ----------------------------------------------------------------------------------- */

/* The entries that are in view, and the first of the page before. */
struct crawl_leaf {
    int earlier, first, end;
};

static int end_of_page(const struct crawl_menu *menu, struct karst_box box, int first)
{
    int end = first + 1;
    for (int rows = rows_of(&menu->entries[first], box); end < menu->count; end++)
        if ((rows += rows_of(&menu->entries[end], box)) > box.height)
            break;
    return end;
}

static struct crawl_leaf leaf_in_view(const struct crawl_menu *menu, struct karst_box box)
{
    struct crawl_leaf leaf = {0, 0, end_of_page(menu, box, 0)};
    bool fits = leaf.end == menu->count;
    while (leaf.end <= menu->cursor)
        leaf = (struct crawl_leaf){leaf.first, leaf.end, end_of_page(menu, box, leaf.end)};
    if (!menu->has_choices && !fits && menu->cursor > leaf.first)
        leaf = (struct crawl_leaf){leaf.first, menu->cursor, end_of_page(menu, box, menu->cursor)};
    return leaf;
}

static int rows_of_all(const struct crawl_menu *menu, struct karst_box box)
{
    int rows = 0;
    for (int i = 0; i < menu->count; i++)
        rows += rows_of(&menu->entries[i], box);
    return rows;
}

static void draw_link(struct karst_pen *pen, int key, const char *words)
{
    karst_button(karst_inset(pen->box, pen->x, pen->y, karst_text_width(pen->box, words), 1), key,
                 "%s", words);
    karst_write(pen, crawl_ink(COLOUR_DARK, 0), "%s", words);
}

/* `foot` is for the buttons that turn the pages and close the menu. */
static void draw_page(const struct crawl_menu *menu, struct karst_box box, struct karst_box foot,
                      bool closes)
{
    struct crawl_leaf leaf = leaf_in_view(menu, box);
    for (int i = leaf.first; i < leaf.end; i++)
        draw_entry(&menu->entries[i], karst_cut_top(&box, rows_of(&menu->entries[i], box)),
                   i == menu->cursor);
    int back = leaf.first > 0 ? KEY_ENTRY + leaf.earlier : 0;
    int on = leaf.end < menu->count ? KEY_ENTRY + leaf.end : 0;
    if (karst_has_touch(box)) {
        int width = foot.width / (closes ? 3 : 2);
        crawl_draw_button(karst_cut_left(&foot, width), back, "Back", "Page back");
        crawl_draw_button(karst_cut_left(&foot, width), on, "More", "Page on");
        if (closes)
            crawl_draw_button(foot, KARST_KEY_ESCAPE, "Close", "Close");
        return;
    }
    struct karst_pen pen = {foot, 0, 0};
    if (closes)
        draw_link(&pen, KARST_KEY_ESCAPE, " Esc close ");
    if (back)
        draw_link(&pen, back, " ↑ back ");
    if (on)
        draw_link(&pen, on, " ↓ more (Space) ");
}

static void draw_title(const struct crawl_menu *menu, struct karst_box row)
{
    struct karst_pen pen = {row, 0, 0};
    karst_column(&pen, crawl_ink(COLOUR_YELLOW, KARST_BOLD), menu->title, row.width);
}

void crawl_draw_list(const struct crawl_menu *menu, struct karst_box box)
{
    draw_title(menu, karst_cut_top(&box, 1));
    karst_cut_top(&box, rows_of_all(menu, box) < box.height);
    int foot_rows = karst_has_touch(box) ? BUTTON_ROWS : 1;
    struct karst_box foot =
        karst_cut_bottom(&box, rows_of_all(menu, box) > box.height ? foot_rows : 0);
    draw_page(menu, box, foot, false);
}

static void draw_frame(struct karst_box box)
{
    struct karst_ink ink = crawl_ink(COLOUR_DARK, 0);
    karst_fill(box, ink, "│");
    for (int y = 0; y < box.height; y += greater(box.height - 1, 1)) {
        karst_fill(karst_inset(box, 0, y, box.width, 1), ink, "─");
        karst_write(KARST_PEN(box, 0, y), ink, y ? "└" : "┌");
        karst_write(KARST_PEN(box, box.width - 1, y), ink, y ? "┘" : "┐");
    }
    karst_fill(karst_inset(box, 1, 1, box.width - 2, box.height - 2), KARST_PLAIN, " ");
}

void crawl_draw_menu(const struct crawl_menu *menu, struct karst_box box)
{
    if (karst_has_touch(box)) {
        karst_fill(box, KARST_PLAIN, " ");
        struct karst_box foot = karst_cut_bottom(&box, BUTTON_ROWS);
        draw_title(menu, karst_cut_top(&box, 1));
        draw_page(menu, box, foot, true);
        return;
    }
    if (box.width >= MENU_WIDTH + LEAST_MARGIN)
        karst_cut_left(&box, box.width - MENU_WIDTH);
    struct karst_box inside = karst_inset(box, 2, 1, box.width - 4, box.height - 2);
    inside.height = lesser(inside.height, rows_of_all(menu, inside));
    box.height = lesser(box.height, inside.height + 2);
    draw_frame(box);
    karst_write(KARST_PEN(karst_inset(box, 1, 0, box.width - 2, 1), 0, 0),
                crawl_ink(COLOUR_YELLOW, KARST_BOLD), " %s ", menu->title);
    draw_page(menu, inside, karst_inset(box, 1, box.height - 1, box.width - 2, 1), true);
}
