/* How a room looks, in either kind of map. Colour only ever repeats what the signs say. */
#include "cli/term/wumpus/map.h"

const struct hazard map_hazards[HAZARDS] = {
    {SENSE_WUMPUS, 'W', "wumpus", RED},
    {SENSE_PIT, 'P', "pit", CYAN},
    {SENSE_BATS, 'B', "bats", MAGENTA},
};

static bool is_on_path(const struct map *map, int room)
{
    for (int i = 0; i < map->path_length; i++)
        if (map->path[i] == room)
            return true;
    return false;
}

void map_say_room(const struct map *map, int room, int digits, struct pen *pen)
{
    const struct chart *chart = map->chart;
    unsigned known = chart->rooms[room].known, feared = known ? known : chart_suspects(chart, room);
    bool is_near = room_leads_to(&chart->cave.rooms[chart->room], room);
    struct ink ink = INK(UNCOLOURED, is_near ? BOLD : 0);
    for (int i = HAZARDS - 1; i >= 0; i--)
        if (feared & map_hazards[i].sense)
            ink = INK(map_hazards[i].colour, known ? BOLD | REVERSE : ink.style);

    if (room == chart->room)
        pen_say(pen, INK(known ? ink.colour : GREEN, BOLD | REVERSE), "@%*d ", digits, room);
    else if (is_on_path(map, room))
        pen_say(pen, known ? ink : INK(YELLOW, BOLD), ">%*d<", digits, room);
    else if (chart->rooms[room].visited)
        pen_say(pen, feared ? ink : INK(GREEN, ink.style), "[%*d]", digits, room);
    else
        pen_say(pen, ink, " %*d ", digits, room);
}

void map_say_marks(const struct map *map, int room, struct pen *pen)
{
    unsigned known = map->chart->rooms[room].known;
    unsigned marks = known ? known : chart_suspects(map->chart, room);
    struct ink ink = PLAIN;
    for (const struct hazard *hazard = map_hazards; hazard < map_hazards + HAZARDS; hazard++) {
        if (marks & hazard->sense) {
            ink = INK(hazard->colour, BOLD);
            pen_say(pen, ink, "%c", hazard->letter);
        }
    }
    if (marks)
        pen_say(pen, ink, "%c", known ? '!' : '?');
}
