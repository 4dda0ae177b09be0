/* Taking notes from events. */
#include "core/games/wumpus/bots/beliefs.h"

#include <string.h>

enum { HAZARDS = SENSE_PIT | SENSE_BATS };

/* ---- The map, which lasts for a whole expedition ----------------------------------------------
 */

static void forget_map(struct beliefs *beliefs)
{
    beliefs->unmapped = beliefs->rules.rooms;
    memset(beliefs->map, 0, ((size_t)beliefs->rules.rooms + 1) * sizeof beliefs->map[0]);
}

static void add_exit(struct beliefs *beliefs, int from, int to)
{
    struct place *place = &beliefs->map[from];
    if (place->mapped || place_leads_to(place, to))
        return;
    place->exits[place->exit_count++] = (uint16_t)to;
    place->mapped = place->exit_count == beliefs->rules.tunnels;
    beliefs->unmapped -= place->mapped;
}

static void add_tunnel(struct beliefs *beliefs, int a, int b)
{
    add_exit(beliefs, a, b);
    add_exit(beliefs, b, a);
}

static void map_room(struct beliefs *beliefs, const int32_t *exits, int count)
{
    struct place *place = &beliefs->map[beliefs->room];
    if (place->mapped)
        return;
    for (int i = 0; i < count; i++)
        add_tunnel(beliefs, beliefs->room, exits[i]);
    beliefs->unmapped -= !place->mapped;
    place->mapped = true;
}

/* ---- Pits and bats ----------------------------------------------------------------------------
 */

static void note_hazard(struct beliefs *beliefs, int kind)
{
    const struct place *place = &beliefs->map[beliefs->room];
    struct note *here = &beliefs->notes[beliefs->room];
    if (kind == SENSE_PIT || !here->roost)
        here->cleared |= (uint8_t)kind;
    here->warned |= (uint8_t)(beliefs->senses & kind);
    for (int i = 0; !(beliefs->senses & kind) && i < place->exit_count; i++)
        beliefs->notes[place->exits[i]].cleared |= (uint8_t)kind;
}

static void forget_hazard(struct beliefs *beliefs, int kind)
{
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        struct note *note = &beliefs->notes[room];
        note->warned &= (uint8_t)~kind;
        note->cleared &= (uint8_t)~kind;
        note->visited = room == beliefs->room;
        note->roost &= kind != SENSE_BATS;
    }
}

static void weigh_hazard(struct beliefs *beliefs, int kind, chance *odds)
{
    note_hazard(beliefs, kind);
    if (hazard_odds(beliefs, kind, odds))
        return;
    forget_hazard(beliefs, kind);
    note_hazard(beliefs, kind);
    hazard_odds(beliefs, kind, odds);
}

/* ---- The wumpus -------------------------------------------------------------------------------
 */

/* Rules out the rooms less than `hush` tunnels away. It runs again when a room is entered, to carry
 * an earlier room's hush down tunnels that were not known then. */
static void spread_hush(struct beliefs *beliefs, int room, int hush)
{
    const struct place *place = &beliefs->map[room];
    hush = (int)most(hush, beliefs->notes[room].hush);
    beliefs->notes[room].hush = (uint8_t)hush;
    for (int i = 0; hush > 1 && i < place->exit_count; i++)
        if (beliefs->notes[place->exits[i]].hush < hush - 1)
            spread_hush(beliefs, place->exits[i], hush - 1);
}

static void note_smell(struct beliefs *beliefs)
{
    bool smelled = beliefs->senses & SENSE_WUMPUS;
    spread_hush(beliefs, beliefs->room, smelled ? 1 : 1 + beliefs->rules.smell);
    if (smelled && !beliefs->notes[beliefs->room].sniffed)
        beliefs->smells[beliefs->smell_count++ % SMELLS_KEPT] = (uint16_t)beliefs->room;
    beliefs->notes[beliefs->room].sniffed = true;
}

/* Starts again from beliefs->stirred. */
static void forget_smells(struct beliefs *beliefs)
{
    beliefs->woken = true;
    beliefs->smell_count = beliefs->idle_turns = 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        beliefs->notes[room].sniffed = false;
        beliefs->notes[room].hush = 0;
    }
}

/* Whether a room has been sniffed since the wumpus woke, and smelled otherwise than it does now. */
static bool smell_has_changed(const struct beliefs *beliefs)
{
    const struct note *here = &beliefs->notes[beliefs->room];
    bool was_smelled = here->hush <= beliefs->rules.smell, smelled = beliefs->senses & SENSE_WUMPUS;
    return here->sniffed && was_smelled != smelled;
}

static void weigh_wumpus(struct beliefs *beliefs)
{
    bool changed = smell_has_changed(beliefs);
    note_smell(beliefs);
    if (!changed && smell_odds(beliefs, beliefs->wumpus))
        return;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        beliefs->stirred[room] = CERTAIN / beliefs->rules.rooms;
    forget_smells(beliefs);
    note_smell(beliefs);
    smell_odds(beliefs, beliefs->wumpus);
}

static void wake(struct beliefs *beliefs)
{
    smell_stir(beliefs, beliefs->wumpus, beliefs->stirred);
    forget_smells(beliefs);
}

/* ---- Events -----------------------------------------------------------------------------------
 */

static void begin_cave(struct beliefs *beliefs, int number)
{
    int depth = beliefs->rules.depth;
    memset(beliefs->notes, 0, ((size_t)beliefs->rules.rooms + 1) * sizeof beliefs->notes[0]);
    beliefs->caves_ahead =
        depth ? (int)most(least(depth - number, CAVES_FORESEEN), 0) : CAVES_FORESEEN;
    beliefs->woken = false;
    beliefs->smell_count = 0;
}

static void stand(struct beliefs *beliefs, int room, int arrows, int senses, const int32_t *exits,
                  int exit_count)
{
    struct note *here = &beliefs->notes[room];
    bool moved_on = room != beliefs->room;
    bool new_hazards = beliefs->new_roost || !here->visited || here->warned != (senses & HAZARDS);
    beliefs->room = room;
    beliefs->arrows = arrows;
    beliefs->senses = senses;
    beliefs->idle_turns = here->sniffed && moved_on ? beliefs->idle_turns + 1 : 0;
    beliefs->new_roost = false;
    here->visited = true;
    map_room(beliefs, exits, exit_count);
    if (new_hazards) {
        weigh_hazard(beliefs, SENSE_PIT, beliefs->pit);
        weigh_hazard(beliefs, SENSE_BATS, beliefs->bats);
    }
    if (new_hazards || !here->sniffed || smell_has_changed(beliefs))
        weigh_wumpus(beliefs);
}

/* The hunter was in a roost and lived. */
static void find_roost(struct beliefs *beliefs, int room)
{
    struct note *note = &beliefs->notes[room];
    note->roost = true;
    note->cleared = SENSE_PIT;
    note->hush = (uint8_t)most(note->hush, 1);
    beliefs->new_roost = true;
}

/* If the arrow struck, the cave is over and none of this matters. */
static void follow_arrow(struct beliefs *beliefs, const int32_t *rooms, int count)
{
    for (int i = 0; i < count; i++) {
        beliefs->wumpus[rooms[i]] = 0;
        if (i > 0)
            add_tunnel(beliefs, rooms[i - 1], rooms[i]);
    }
}

void beliefs_open(struct beliefs *beliefs, const struct karst_value *settings)
{
    beliefs->rules = wumpus_rules_from(settings);
    forget_map(beliefs);
    for (int room = 1; !beliefs->rules.random_cave && room <= DODECAHEDRON_ROOMS; room++)
        for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
            add_exit(beliefs, room, dodecahedron[room][i]);
}

void beliefs_hear(struct beliefs *beliefs, const struct karst_event *event)
{
    const int32_t *args = event->args;
    switch (event->kind) {
    case WUMPUS_OPENING:
        if (beliefs->rules.random_cave)
            forget_map(beliefs);
        break;
    case WUMPUS_DEALT:
        begin_cave(beliefs, args[0]);
        break;
    case WUMPUS_STANDS:
        stand(beliefs, args[0], args[1], args[2], args + 3, event->count - 3);
        break;
    case WUMPUS_WOKEN:
        memset(beliefs->wumpus, 0, sizeof beliefs->wumpus);
        beliefs->wumpus[args[0]] = CERTAIN;
        wake(beliefs);
        break;
    case WUMPUS_CARRIED:
    case WUMPUS_ROOSTED:
        find_roost(beliefs, args[0]);
        break;
    case WUMPUS_FLEW:
        follow_arrow(beliefs, args + 1, event->count - 1);
        break;
    case WUMPUS_MISSED:
        wake(beliefs);
        break;
    default:
        break;
    }
}

static int senses_in(const struct wumpus_view *view)
{
    return view->pit_near * SENSE_PIT | view->bats_near * SENSE_BATS |
           view->wumpus_near * SENSE_WUMPUS;
}

bool beliefs_agrees(const struct beliefs *beliefs, const struct wumpus_view *view)
{
    return beliefs->room == view->room && beliefs->arrows == view->arrows &&
           beliefs->senses == senses_in(view);
}

void beliefs_see(struct beliefs *beliefs, const struct wumpus_view *view)
{
    int32_t exits[WUMPUS_MAX_TUNNELS];
    for (int i = 0; i < view->exit_count; i++)
        exits[i] = view->exits[i];
    stand(beliefs, view->room, view->arrows, senses_in(view), exits, view->exit_count);
}
