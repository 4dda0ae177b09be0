/* How a room looks, in either kind of map. Colour only ever repeats what the signs say. */
#include "core/games/wumpus/ui/map.h"

#include "core/games/wumpus/state.h"

const struct hazard map_hazards[HAZARDS] = {
    {SENSE_WUMPUS, 'W', "wumpus", KARST_RED},
    {SENSE_PIT, 'P', "pit", KARST_CYAN},
    {SENSE_BATS, 'B', "bats", KARST_MAGENTA},
};

static bool is_on_path(const struct map *map, int room)
{
    for (int i = 0; i < map->path_length; i++)
        if (map->path[i] == room)
            return true;
    return false;
}

void map_say_room(const struct map *map, int room, int digits, struct karst_pen *pen)
{
    const struct chart *chart = map->chart;
    unsigned known = chart->rooms[room].known, feared = known ? known : chart_suspects(chart, room);
    bool is_near = room_leads_to(&chart->cave.rooms[chart->room], room);
    struct karst_ink ink = KARST_INK(KARST_UNCOLOURED, is_near ? KARST_BOLD : 0);
    for (int i = HAZARDS - 1; i >= 0; i--)
        if (feared & map_hazards[i].sense)
            ink = KARST_INK(map_hazards[i].colour, known ? KARST_BOLD | KARST_REVERSE : ink.style);

    if (room == chart->room)
        karst_write(pen, KARST_INK(known ? ink.colour : KARST_GREEN, KARST_BOLD | KARST_REVERSE),
                    "@%*d ", digits, room);
    else if (is_on_path(map, room))
        karst_write(pen, known ? ink : KARST_INK(KARST_YELLOW, KARST_BOLD), ">%*d<", digits, room);
    else if (chart->rooms[room].visited)
        karst_write(pen, feared ? ink : KARST_INK(KARST_GREEN, ink.style), "[%*d]", digits, room);
    else
        karst_write(pen, ink, " %*d ", digits, room);
}

void map_say_marks(const struct map *map, int room, struct karst_pen *pen)
{
    unsigned known = map->chart->rooms[room].known;
    unsigned marks = known ? known : chart_suspects(map->chart, room);
    struct karst_ink ink = KARST_PLAIN;
    for (const struct hazard *hazard = map_hazards; hazard < map_hazards + HAZARDS; hazard++) {
        if (marks & hazard->sense) {
            ink = KARST_INK(hazard->colour, KARST_BOLD);
            karst_write(pen, ink, "%c", hazard->letter);
        }
    }
    if (marks)
        karst_write(pen, ink, "%c", known ? '!' : '?');
}

struct chart map_current_chart(const struct karst_frame *frame)
{
    struct chart chart = ((const struct hunt *)frame->memory)->chart;
    const struct wumpus *truth = frame->state;
    if (!truth)
        return chart;
    chart.cave = truth->cave;
    chart.room = truth->room;
    for (int room = 1; room <= chart.rules.rooms; room++)
        chart.rooms[room] = (struct chart_room){
            .visited = chart.rooms[room].visited,
            .felt = chart.rooms[room].felt,
            .known = truth->hazard[room] | (room == truth->wumpus ? SENSE_WUMPUS : 0)};
    return chart;
}
