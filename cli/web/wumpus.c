/* The hunter's chart, for the page. */
#include "cli/web/painter.h"
#include "core/games/wumpus/chart.h"

/* More than this would not be legible, so a large cave shows the rooms nearest to the hunter. */
enum { MAX_SHOWN = 40 };

struct charts {
    struct chart now;
    struct chart revealed; /* the cave before this one, until the hunt moves on */
    bool has_revealed;
};

static void begin(void *memory, const struct karst_setup *setup)
{
    chart_begin(&((struct charts *)memory)->now, setup);
}

static void hear(void *memory, const struct karst_event *event)
{
    struct charts *charts = memory;
    if (event->kind == WUMPUS_DEALT && charts->now.ending != KARST_PLAYING) {
        charts->revealed = charts->now;
        charts->has_revealed = true;
    } else if (event->kind != WUMPUS_STANDS) {
        charts->has_revealed = false;
    }
    chart_hear(&charts->now, event);
}

struct selection {
    bool has[WUMPUS_MAX_ROOMS + 1];
    int rooms[MAX_SHOWN], count;
};

static void select_room(struct selection *shown, int room)
{
    if (shown->count < MAX_SHOWN && !shown->has[room]) {
        shown->has[room] = true;
        shown->rooms[shown->count++] = room;
    }
}

static void select_neighbours(struct selection *shown, const struct chart *chart, int room)
{
    for (int other = 1; other <= chart->rules.rooms; other++)
        if (room_leads_to(&chart->cave.rooms[room], other) ||
            room_leads_to(&chart->cave.rooms[other], room))
            select_room(shown, other);
}

/* Breadth first from the hunter; then whatever else is known, such as where the bats came from. */
static void select_rooms(struct selection *shown, const struct chart *chart)
{
    select_room(shown, chart->room);
    select_neighbours(shown, chart, chart->room);
    for (int i = 0; i < chart->flight_length; i++)
        select_room(shown, chart->flight[i]);
    for (int room = 1; room <= chart->rules.rooms; room++)
        if (chart->rooms[room].known & SENSE_WUMPUS)
            select_room(shown, room);
    for (int done = 1, apart = 1; shown->count < MAX_SHOWN && apart <= chart->rules.rooms;) {
        if (done < shown->count)
            select_neighbours(shown, chart, shown->rooms[done++]);
        else if (chart->rooms[apart].visited || chart->rooms[apart].known)
            select_room(shown, apart++);
        else
            apart++;
    }
}

static json_t *json_of_senses(unsigned senses)
{
    json_t *list = json_array();
    if (senses & SENSE_WUMPUS)
        json_array_append_new(list, json_string("wumpus"));
    if (senses & SENSE_PIT)
        json_array_append_new(list, json_string("pit"));
    if (senses & SENSE_BATS)
        json_array_append_new(list, json_string("bats"));
    return list;
}

static json_t *json_of_room(const struct chart *chart, int number)
{
    const struct chart_room *room = &chart->rooms[number];
    json_t *exits = json_array();
    for (int i = 0; i < chart->cave.rooms[number].exit_count; i++)
        json_array_append_new(exits, json_integer(chart->cave.rooms[number].exits[i]));
    return json_pack("{s:i, s:o, s:b, s:o, s:o}", "number", number, "exits", exits, "visited",
                     room->visited, "suspects", json_of_senses(chart_suspects(chart, number)),
                     "known", json_of_senses(room->known));
}

static json_t *json_of_chart(const struct chart *chart)
{
    struct selection shown = {0};
    select_rooms(&shown, chart);
    json_t *rooms = json_array(), *flight = json_array();
    for (int number = 1; number <= chart->rules.rooms; number++)
        if (shown.has[number])
            json_array_append_new(rooms, json_of_room(chart, number));
    for (int i = 0; i < chart->flight_length; i++)
        json_array_append_new(flight, json_integer(chart->flight[i]));
    bool playing = chart->ending == KARST_PLAYING;
    return json_pack("{s:i, s:i, s:i, s:i, s:s?, s:o, s:o, s:o}", "seat", chart->seat, "cave",
                     chart->cave_number, "room", chart->room, "arrows", chart->arrows, "ending",
                     playing ? NULL : wumpus_game.outcomes[chart->ending], "felt",
                     json_of_senses(playing ? chart->rooms[chart->room].felt : 0), "flight", flight,
                     "rooms", rooms);
}

static json_t *paint(const void *memory, const void *view)
{
    const struct charts *charts = memory;
    return json_pack("{s:o, s:o, s:I}", "chart", json_of_chart(&charts->now), "revealed",
                     charts->has_revealed ? json_of_chart(&charts->revealed) : json_null(), "kills",
                     (json_int_t)((const struct wumpus_view *)view)->kills);
}

const struct painter wumpus_painter = {
    .game = &wumpus_game,
    .paint = paint,
    .memory_size = sizeof(struct charts),
    .begin = begin,
    .hear = hear,
};
