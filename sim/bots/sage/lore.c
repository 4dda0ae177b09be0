/* Taking notes from events. */
#include "sim/bots/sage/lore.h"

#include <string.h>

enum { HAZARDS = SENSE_PIT | SENSE_BATS };

/* ---- The map, which lasts for a whole expedition ----------------------------------------------
 */

static void forget_map(struct lore *lore)
{
    lore->unmapped = lore->rules.rooms;
    memset(lore->map, 0, ((size_t)lore->rules.rooms + 1) * sizeof lore->map[0]);
}

static void add_exit(struct lore *lore, int from, int to)
{
    struct place *place = &lore->map[from];
    if (place->mapped || place_leads_to(place, to))
        return;
    place->exits[place->exit_count++] = (uint16_t)to;
    place->mapped = place->exit_count == lore->rules.tunnels;
    lore->unmapped -= place->mapped;
}

static void add_tunnel(struct lore *lore, int a, int b)
{
    add_exit(lore, a, b);
    add_exit(lore, b, a);
}

static void map_room(struct lore *lore, const int32_t *exits, int count)
{
    struct place *place = &lore->map[lore->room];
    if (place->mapped)
        return;
    for (int i = 0; i < count; i++)
        add_tunnel(lore, lore->room, exits[i]);
    lore->unmapped -= !place->mapped;
    place->mapped = true;
}

/* ---- Pits and bats ----------------------------------------------------------------------------
 */

static void note_hazard(struct lore *lore, int kind)
{
    const struct place *place = &lore->map[lore->room];
    struct note *here = &lore->notes[lore->room];
    if (kind == SENSE_PIT || !here->roost)
        here->cleared |= (uint8_t)kind;
    here->warned |= (uint8_t)(lore->senses & kind);
    for (int i = 0; !(lore->senses & kind) && i < place->exit_count; i++)
        lore->notes[place->exits[i]].cleared |= (uint8_t)kind;
}

static void forget_hazard(struct lore *lore, int kind)
{
    for (int room = 1; room <= lore->rules.rooms; room++) {
        struct note *note = &lore->notes[room];
        note->warned &= (uint8_t)~kind;
        note->cleared &= (uint8_t)~kind;
        note->visited = room == lore->room;
        note->roost &= kind != SENSE_BATS;
    }
}

static void weigh_hazard(struct lore *lore, int kind, chance *odds)
{
    note_hazard(lore, kind);
    if (hazard_odds(lore, kind, odds))
        return;
    forget_hazard(lore, kind);
    note_hazard(lore, kind);
    hazard_odds(lore, kind, odds);
}

/* ---- The wumpus -------------------------------------------------------------------------------
 */

/* Rules out the rooms less than `hush` tunnels away. It runs again when a room is entered, to carry
 * an earlier room's hush down tunnels that were not known then. */
static void spread_hush(struct lore *lore, int room, int hush)
{
    const struct place *place = &lore->map[room];
    hush = (int)most(hush, lore->notes[room].hush);
    lore->notes[room].hush = (uint8_t)hush;
    for (int i = 0; hush > 1 && i < place->exit_count; i++)
        if (lore->notes[place->exits[i]].hush < hush - 1)
            spread_hush(lore, place->exits[i], hush - 1);
}

static void note_scent(struct lore *lore)
{
    bool smelled = lore->senses & SENSE_WUMPUS;
    spread_hush(lore, lore->room, smelled ? 1 : 1 + lore->rules.smell);
    if (smelled && !lore->notes[lore->room].sniffed)
        lore->scents[lore->scent_count++ % SCENTS_KEPT] = (uint16_t)lore->room;
    lore->notes[lore->room].sniffed = true;
}

/* Starts again from lore->stirred. */
static void forget_scents(struct lore *lore)
{
    lore->woken = true;
    lore->scent_count = lore->idle_turns = 0;
    for (int room = 1; room <= lore->rules.rooms; room++) {
        lore->notes[room].sniffed = false;
        lore->notes[room].hush = 0;
    }
}

/* Whether a room has been sniffed since the wumpus woke, and smelled otherwise than it does now. */
static bool scent_has_changed(const struct lore *lore)
{
    const struct note *here = &lore->notes[lore->room];
    bool was_smelled = here->hush <= lore->rules.smell, smelled = lore->senses & SENSE_WUMPUS;
    return here->sniffed && was_smelled != smelled;
}

static void weigh_wumpus(struct lore *lore)
{
    bool changed = scent_has_changed(lore);
    note_scent(lore);
    if (!changed && scent_odds(lore, lore->wumpus))
        return;
    for (int room = 1; room <= lore->rules.rooms; room++)
        lore->stirred[room] = CERTAIN / lore->rules.rooms;
    forget_scents(lore);
    note_scent(lore);
    scent_odds(lore, lore->wumpus);
}

static void wake(struct lore *lore)
{
    scent_stir(lore, lore->wumpus, lore->stirred);
    forget_scents(lore);
}

/* ---- Events -----------------------------------------------------------------------------------
 */

static void begin_cave(struct lore *lore, int number)
{
    int depth = lore->rules.depth;
    memset(lore->notes, 0, ((size_t)lore->rules.rooms + 1) * sizeof lore->notes[0]);
    lore->caves_ahead =
        depth ? (int)most(least(depth - number, CAVES_FORESEEN), 0) : CAVES_FORESEEN;
    lore->woken = false;
    lore->scent_count = 0;
}

static void stand(struct lore *lore, int room, int arrows, int senses, const int32_t *exits,
                  int exit_count)
{
    struct note *here = &lore->notes[room];
    bool moved_on = room != lore->room;
    bool new_hazards = lore->new_roost || !here->visited || here->warned != (senses & HAZARDS);
    lore->room = room;
    lore->arrows = arrows;
    lore->senses = senses;
    lore->idle_turns = here->sniffed && moved_on ? lore->idle_turns + 1 : 0;
    lore->new_roost = false;
    here->visited = true;
    map_room(lore, exits, exit_count);
    if (new_hazards) {
        weigh_hazard(lore, SENSE_PIT, lore->pit);
        weigh_hazard(lore, SENSE_BATS, lore->bats);
    }
    if (new_hazards || !here->sniffed || scent_has_changed(lore))
        weigh_wumpus(lore);
}

/* The hunter was in a roost and lived. */
static void find_roost(struct lore *lore, int room)
{
    struct note *note = &lore->notes[room];
    note->roost = true;
    note->cleared = SENSE_PIT;
    note->hush = (uint8_t)most(note->hush, 1);
    lore->new_roost = true;
}

/* If the arrow struck, the cave is over and none of this matters. */
static void follow_arrow(struct lore *lore, const int32_t *rooms, int count)
{
    for (int i = 0; i < count; i++) {
        lore->wumpus[rooms[i]] = 0;
        if (i > 0)
            add_tunnel(lore, rooms[i - 1], rooms[i]);
    }
}

void lore_open(struct lore *lore, const struct karst_value *settings)
{
    lore->rules = wumpus_rules_from(settings);
    forget_map(lore);
    for (int room = 1; !lore->rules.random_cave && room <= DODECAHEDRON_ROOMS; room++)
        for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
            add_exit(lore, room, dodecahedron[room][i]);
}

void lore_hear(struct lore *lore, const struct karst_event *event)
{
    const int32_t *args = event->args;
    switch (event->kind) {
    case WUMPUS_OPENING:
        if (lore->rules.random_cave)
            forget_map(lore);
        break;
    case WUMPUS_DEALT:
        begin_cave(lore, args[0]);
        break;
    case WUMPUS_STANDS:
        stand(lore, args[0], args[1], args[2], args + 3, event->count - 3);
        break;
    case WUMPUS_WOKEN:
        memset(lore->wumpus, 0, sizeof lore->wumpus);
        lore->wumpus[args[0]] = CERTAIN;
        wake(lore);
        break;
    case WUMPUS_CARRIED:
    case WUMPUS_ROOSTED:
        find_roost(lore, args[0]);
        break;
    case WUMPUS_FLEW:
        follow_arrow(lore, args + 1, event->count - 1);
        break;
    case WUMPUS_MISSED:
        wake(lore);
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

bool lore_agrees(const struct lore *lore, const struct wumpus_view *view)
{
    return lore->room == view->room && lore->arrows == view->arrows &&
           lore->senses == senses_in(view);
}

void lore_see(struct lore *lore, const struct wumpus_view *view)
{
    int32_t exits[WUMPUS_MAX_TUNNELS];
    for (int i = 0; i < view->exit_count; i++)
        exits[i] = view->exits[i];
    stand(lore, view->room, view->arrows, senses_in(view), exits, view->exit_count);
}
