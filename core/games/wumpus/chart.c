#include "core/games/wumpus/chart.h"

#include <string.h>

enum { SENSE_ALL = SENSE_PIT | SENSE_BATS | SENSE_WUMPUS };

void chart_begin(struct chart *chart, const struct karst_setup *setup)
{
    memset(chart, 0, sizeof *chart);
    chart->rules = wumpus_rules_from(setup->settings);
    chart->ending = KARST_PLAYING;
    if (!chart->rules.random_cave)
        cave_dodecahedron(&chart->cave);
}

unsigned chart_suspects(const struct chart *chart, int room)
{
    const struct chart_room *at = &chart->rooms[room];
    return chart->ending == KARST_PLAYING ? at->hinted & ~at->cleared & ~at->known : 0;
}

static bool is_mapped(const struct chart *chart, int room)
{
    return chart->cave.rooms[room].exit_count > 0;
}

enum tunnels { KNOWN_TUNNELS, POSSIBLE_TUNNELS };

/* Adds to a set of rooms those one tunnel away. A tunnel is known from either end, and one is
 * possible between any two rooms that are not mapped. */
static void spread(const struct chart *chart, bool set[WUMPUS_MAX_ROOMS + 1], enum tunnels tunnels)
{
    bool before[WUMPUS_MAX_ROOMS + 1], open = false;
    memcpy(before, set, sizeof before);
    for (int room = 1; room <= chart->rules.rooms; room++) {
        if (!before[room] && !chart->rules.random_cave)
            continue; /* the dodecahedron lists each tunnel at both of its ends */
        open |= before[room] && !is_mapped(chart, room);
        for (int i = 0; i < chart->cave.rooms[room].exit_count; i++) {
            int other = chart->cave.rooms[room].exits[i];
            set[other] |= before[room];
            set[room] |= before[other];
        }
    }
    for (int room = 1; open && tunnels == POSSIBLE_TUNNELS && room <= chart->rules.rooms; room++)
        set[room] |= !is_mapped(chart, room);
}

/* The same smell in the same room says more once a tunnel is found, or the wumpus has woken. */
static void forget_smells(struct chart *chart)
{
    for (int room = 1; room <= chart->rules.rooms; room++)
        chart->rooms[room].is_smell_noted = false;
}

/* There is one wumpus, so a smell also clears every room that is surely too far away. */
static void note_smell(struct chart *chart, bool smelled)
{
    bool near[WUMPUS_MAX_ROOMS + 1] = {0}, perhaps_near[WUMPUS_MAX_ROOMS + 1] = {0};
    near[chart->room] = perhaps_near[chart->room] = true;
    for (int step = 0; step < chart->rules.smell; step++) {
        spread(chart, near, KNOWN_TUNNELS);
        if (smelled)
            spread(chart, perhaps_near, POSSIBLE_TUNNELS);
    }
    for (int room = 1; room <= chart->rules.rooms; room++) {
        if (smelled && near[room])
            chart->rooms[room].hinted |= SENSE_WUMPUS;
        if (smelled ? !perhaps_near[room] : near[room])
            chart->rooms[room].cleared |= SENSE_WUMPUS;
    }
}

/* A woken wumpus may have taken any tunnel from any room where it might have been. */
static void note_waking(struct chart *chart)
{
    bool suspect[WUMPUS_MAX_ROOMS + 1] = {0}, possible[WUMPUS_MAX_ROOMS + 1] = {0};
    forget_smells(chart);
    if (chart->rules.moves == 0)
        return;
    for (int room = 1; room <= chart->rules.rooms; room++) {
        suspect[room] = chart_suspects(chart, room) & SENSE_WUMPUS;
        possible[room] = !(chart->rooms[room].cleared & SENSE_WUMPUS);
    }
    spread(chart, suspect, KNOWN_TUNNELS);
    spread(chart, possible, POSSIBLE_TUNNELS);
    for (int room = 1; room <= chart->rules.rooms; room++) {
        struct chart_room *at = &chart->rooms[room];
        at->hinted = (uint8_t)((at->hinted & ~SENSE_WUMPUS) | (suspect[room] ? SENSE_WUMPUS : 0));
        if (possible[room])
            at->cleared &= (uint8_t)~SENSE_WUMPUS;
    }
}

static void note_standing(struct chart *chart, const struct karst_event *event)
{
    uint8_t senses = (uint8_t)event->args[2], fixed = SENSE_PIT | SENSE_BATS;
    chart->room = event->args[0];
    chart->arrows = event->args[1];
    struct chart_room *here = &chart->rooms[chart->room];
    if (!is_mapped(chart, chart->room))
        forget_smells(chart);
    bool is_news = !here->is_smell_noted || here->felt != senses;
    here->visited = here->is_smell_noted = true;
    here->felt = senses;
    here->cleared = SENSE_ALL & ~here->known;
    struct room *room = &chart->cave.rooms[chart->room];
    room->exit_count = (uint16_t)(event->count - 3);
    for (int i = 0; i < room->exit_count; i++) {
        room->exits[i] = (uint16_t)event->args[3 + i];
        chart->rooms[room->exits[i]].hinted |= senses & fixed;
        chart->rooms[room->exits[i]].cleared |= ~senses & fixed;
    }
    if (is_news)
        note_smell(chart, senses & SENSE_WUMPUS);
}

static void note_roost(struct chart *chart, int room)
{
    chart->rooms[room].visited = true;
    chart->rooms[room].known |= SENSE_BATS;
    chart->rooms[room].cleared |= SENSE_PIT | SENSE_WUMPUS;
}

static void note_reveal(struct chart *chart, const struct karst_event *event)
{
    for (int room = 1; room <= chart->rules.rooms; room++)
        chart->rooms[room].known = 0;
    chart->rooms[event->args[0]].known |= SENSE_WUMPUS;
    for (int i = 2; i < event->count; i++)
        chart->rooms[event->args[i]].known |= i < 2 + event->args[1] ? SENSE_PIT : SENSE_BATS;
}

void chart_on_event(struct chart *chart, const struct karst_event *event)
{
    const int32_t *args = event->args;
    switch ((enum wumpus_event)event->kind) {
    case WUMPUS_DEALT:
        memset(chart->rooms, 0, sizeof chart->rooms);
        chart->seat = event->seat;
        chart->cave_number = args[0];
        chart->ending = KARST_PLAYING;
        chart->flight_length = 0;
        break;
    case WUMPUS_STANDS:
        note_standing(chart, event);
        break;
    case WUMPUS_WALKED:
        chart->flight_length = 0;
        break;
    case WUMPUS_CARRIED:
    case WUMPUS_ROOSTED:
        note_roost(chart, args[0]);
        break;
    case WUMPUS_WOKEN:
        for (int room = 1; room <= chart->rules.rooms; room++)
            chart->rooms[room].cleared |= SENSE_WUMPUS;
        chart->rooms[args[0]].cleared &= (uint8_t)~SENSE_WUMPUS;
        chart->rooms[args[0]].hinted |= SENSE_WUMPUS;
        note_waking(chart);
        break;
    case WUMPUS_FLEW:
        chart->arrows--;
        chart->flight_length = event->count - 1;
        for (int i = 0; i < chart->flight_length; i++)
            chart->flight[i] = args[1 + i];
        break;
    case WUMPUS_MISSED:
        for (int i = 0; i < chart->flight_length; i++)
            chart->rooms[chart->flight[i]].cleared |= SENSE_WUMPUS;
        note_waking(chart);
        break;
    case WUMPUS_ENDED:
        if (args[1] != 0) {
            chart->ending = args[0];
            chart->room = args[1];
        }
        break;
    case WUMPUS_REVEALED:
        note_reveal(chart, event);
        break;
    case WUMPUS_OPENING:
    case WUMPUS_STIRRED:
    case WUMPUS_CALLED_OFF:
        break;
    }
}
