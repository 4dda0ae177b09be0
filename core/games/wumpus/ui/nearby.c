/* A cave around the hunter: each tunnel from here, what is known to lie beyond it, and then lists
 * of what is known of the rest. It serves caves that have no fixed map, and small screens. */
#include "core/games/wumpus/ui/map.h"

enum { MARKS_WIDTH = 4 };

static int digits_of(int number)
{
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

static void say_marked(const struct map *map, int room, struct karst_pen *pen)
{
    map_say_room(map, room, digits_of(room), pen);
    map_say_marks(map, room, pen);
}

static bool has_room_for(const struct karst_pen *pen, int room)
{
    return pen->x + digits_of(room) + 2 + MARKS_WIDTH <= pen->box.width;
}

static void say_beyond(const struct map *map, int room, struct karst_pen *pen)
{
    const struct room *far = &map->chart->cave.rooms[room];
    karst_write(pen, KARST_FAINT, far->exit_count ? "─ " : "─ unexplored");
    for (int i = 0; i < far->exit_count; i++) {
        if (far->exits[i] == map->chart->room)
            continue;
        if (!has_room_for(pen, far->exits[i])) {
            karst_write(pen, KARST_FAINT, "…");
            return;
        }
        say_marked(map, far->exits[i], pen);
        pen->x++;
    }
}

static void draw_tree(const struct map *map, int spacing, struct karst_pen *pen)
{
    const struct chart *chart = map->chart;
    const struct room *here = &chart->cave.rooms[chart->room];
    int digits = digits_of(chart->rules.rooms);
    say_marked(map, chart->room, pen);
    int trunk = pen->x + 1;
    karst_write(pen, KARST_FAINT, "─");
    for (int i = 0; i < here->exit_count; i++) {
        bool is_last = i + 1 == here->exit_count;
        pen->x = trunk;
        karst_write(pen, KARST_FAINT, "%s─", i == 0 ? "┬" : is_last ? "╰" : "├");
        map_say_room(map, here->exits[i], digits, pen);
        int beyond = pen->x + MARKS_WIDTH + 1;
        map_say_marks(map, here->exits[i], pen);
        pen->x = beyond;
        say_beyond(map, here->exits[i], pen);
        karst_next_row(pen);
        for (int gap = 1; gap < spacing; gap++, pen->y++)
            karst_write(KARST_PEN(pen->box, trunk, pen->y), KARST_FAINT, "%s", is_last ? "" : "│");
    }
}

/* For more tunnels than there are rows. */
static void draw_exits(const struct map *map, struct karst_pen *pen)
{
    const struct room *here = &map->chart->cave.rooms[map->chart->room];
    say_marked(map, map->chart->room, pen);
    for (int i = 0; i < here->exit_count; i++) {
        karst_write(pen, KARST_FAINT, i == 0 ? " → " : " ");
        if (!has_room_for(pen, here->exits[i]))
            karst_next_row(pen);
        say_marked(map, here->exits[i], pen);
    }
    karst_next_row(pen);
}

static void list_hazard(const struct chart *chart, const struct hazard *hazard,
                        struct karst_pen *pen)
{
    bool begun = false;
    for (int room = 1; room <= chart->rules.rooms; room++) {
        bool known = chart->rooms[room].known & hazard->sense;
        if (!known && !(chart_suspects(chart, room) & hazard->sense))
            continue;
        if (!begun)
            karst_flow(pen, "   ", KARST_INK(hazard->colour, KARST_BOLD), "%s:", hazard->name);
        begun = true;
        karst_flow(pen, " ", KARST_INK(hazard->colour, 0), "%d%c", room, known ? '!' : '?');
    }
}

static void list_visited(const struct chart *chart, struct karst_pen *pen)
{
    karst_write(pen, KARST_INK(KARST_GREEN, KARST_BOLD), "visited:");
    for (int room = 1; room <= chart->rules.rooms; room++)
        if (chart->rooms[room].visited)
            karst_flow(pen, " ", KARST_INK(KARST_GREEN, 0), "%d", room);
}

void nearby_draw(const struct map *map, struct karst_box box)
{
    enum { LIST_ROWS = 6 };
    const struct chart *chart = map->chart;
    int exits = chart->cave.rooms[chart->room].exit_count;
    bool is_roomy = box.height > 2 * exits + LIST_ROWS;
    karst_cut_left(&box, is_roomy);
    struct karst_pen pen = {box, 0, is_roomy};
    if (exits > 0 && exits < box.height)
        draw_tree(map, is_roomy ? 2 : 1, &pen);
    else
        draw_exits(map, &pen);
    for (int i = 0; i < HAZARDS; i++) {
        list_hazard(chart, &map_hazards[i], &pen);
        if (pen.x > 0 && (is_roomy || i + 1 == HAZARDS))
            karst_next_row(&pen);
    }
    list_visited(chart, &pen);
}
