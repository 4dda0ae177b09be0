#include "core/games/wumpus/bots/inference.h"

#include <string.h>

#include "core/games/wumpus/bots/hazards.h"
#include "core/games/wumpus/bots/smell_model.h"

enum { HAZARDS = SENSE_PIT | SENSE_BATS };

/* ---- The map, which lasts for a whole expedition --------------------------------------------- */

static void forget_map(struct beliefs *beliefs)
{
    beliefs->unmapped = beliefs->rules.rooms;
    memset(beliefs->map, 0, ((size_t)beliefs->rules.rooms + 1) * sizeof beliefs->map[0]);
}

static void add_exit(struct beliefs *beliefs, int from, int to)
{
    struct room_tunnels *place = &beliefs->map[from];
    if (place->mapped || has_known_tunnel(place, to))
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
    struct room_tunnels *place = &beliefs->map[beliefs->room];
    if (place->mapped)
        return;
    for (int i = 0; i < count; i++)
        add_tunnel(beliefs, beliefs->room, exits[i]);
    beliefs->unmapped -= !place->mapped;
    place->mapped = true;
}

/* ---- Pits and bats --------------------------------------------------------------------------- */

static void note_hazard(struct beliefs *beliefs, int kind)
{
    const struct room_tunnels *place = &beliefs->map[beliefs->room];
    struct room_notes *here = &beliefs->notes[beliefs->room];
    if (kind == SENSE_PIT || !here->roost)
        here->cleared |= (uint8_t)kind;
    here->warned |= (uint8_t)(beliefs->senses & kind);
    for (int i = 0; !(beliefs->senses & kind) && i < place->exit_count; i++)
        beliefs->notes[place->exits[i]].cleared |= (uint8_t)kind;
}

static void forget_hazard(struct beliefs *beliefs, int kind)
{
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        struct room_notes *note = &beliefs->notes[room];
        note->warned &= (uint8_t)~kind;
        note->cleared &= (uint8_t)~kind;
        note->visited = room == beliefs->room;
        note->roost &= kind != SENSE_BATS;
    }
}

static void update_hazard_odds(struct beliefs *beliefs, int kind, chance *odds)
{
    note_hazard(beliefs, kind);
    if (hazard_odds(beliefs, kind, odds))
        return;
    forget_hazard(beliefs, kind);
    note_hazard(beliefs, kind);
    hazard_odds(beliefs, kind, odds);
}

/* ---- The wumpus ------------------------------------------------------------------------------ */

/* Rules out the rooms fewer than `clear_radius` tunnels away. It runs again when a room is entered,
 * to extend an earlier room's radius down tunnels that were not known then. */
static void spread_clear_radius(struct beliefs *beliefs, int room, int clear_radius)
{
    const struct room_tunnels *place = &beliefs->map[room];
    clear_radius = (int)max64(clear_radius, beliefs->notes[room].clear_radius);
    beliefs->notes[room].clear_radius = (uint8_t)clear_radius;
    for (int i = 0; clear_radius > 1 && i < place->exit_count; i++)
        if (beliefs->notes[place->exits[i]].clear_radius < clear_radius - 1)
            spread_clear_radius(beliefs, place->exits[i], clear_radius - 1);
}

static void note_smell(struct beliefs *beliefs)
{
    bool smelled = beliefs->senses & SENSE_WUMPUS;
    spread_clear_radius(beliefs, beliefs->room, smelled ? 1 : 1 + beliefs->rules.smell);
    if (smelled && !beliefs->notes[beliefs->room].smell_checked)
        beliefs->smells[beliefs->smell_count++ % SMELLS_KEPT] = (uint16_t)beliefs->room;
    beliefs->notes[beliefs->room].smell_checked = true;
}

/* Discards what was smelled, so that the odds start again from beliefs->after_waking. */
static void forget_smells(struct beliefs *beliefs)
{
    beliefs->woken = true;
    beliefs->smell_count = beliefs->idle_turns = 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        beliefs->notes[room].smell_checked = false;
        beliefs->notes[room].clear_radius = 0;
    }
}

/* Whether this room was visited since the wumpus woke, and smelled different then. */
static bool smell_has_changed(const struct beliefs *beliefs)
{
    const struct room_notes *here = &beliefs->notes[beliefs->room];
    bool was_smelled = here->clear_radius <= beliefs->rules.smell,
         smelled = beliefs->senses & SENSE_WUMPUS;
    return here->smell_checked && was_smelled != smelled;
}

static void update_wumpus_odds(struct beliefs *beliefs)
{
    bool changed = smell_has_changed(beliefs);
    note_smell(beliefs);
    if (!changed && smell_odds(beliefs, beliefs->wumpus))
        return;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        beliefs->after_waking[room] = CERTAIN / beliefs->rules.rooms;
    forget_smells(beliefs);
    note_smell(beliefs);
    smell_odds(beliefs, beliefs->wumpus);
}

static void wake(struct beliefs *beliefs)
{
    smell_after_waking(beliefs, beliefs->wumpus, beliefs->after_waking);
    forget_smells(beliefs);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void begin_cave(struct beliefs *beliefs, int number)
{
    int depth = beliefs->rules.depth;
    memset(beliefs->notes, 0, ((size_t)beliefs->rules.rooms + 1) * sizeof beliefs->notes[0]);
    beliefs->caves_ahead =
        depth ? (int)max64(min64(depth - number, CAVES_FORESEEN), 0) : CAVES_FORESEEN;
    beliefs->woken = false;
    beliefs->smell_count = 0;
}

static void on_standing(struct beliefs *beliefs, int room, int arrows, int senses,
                        const int32_t *exits, int exit_count)
{
    struct room_notes *here = &beliefs->notes[room];
    bool moved_on = room != beliefs->room;
    bool new_hazards = beliefs->new_roost || !here->visited || here->warned != (senses & HAZARDS);
    beliefs->room = room;
    beliefs->arrows = arrows;
    beliefs->senses = senses;
    beliefs->idle_turns = here->smell_checked && moved_on ? beliefs->idle_turns + 1 : 0;
    beliefs->new_roost = false;
    here->visited = true;
    map_room(beliefs, exits, exit_count);
    if (new_hazards) {
        update_hazard_odds(beliefs, SENSE_PIT, beliefs->pit);
        update_hazard_odds(beliefs, SENSE_BATS, beliefs->bats);
    }
    if (new_hazards || !here->smell_checked || smell_has_changed(beliefs))
        update_wumpus_odds(beliefs);
}

/* The hunter was in a roost and lived. */
static void find_roost(struct beliefs *beliefs, int room)
{
    struct room_notes *note = &beliefs->notes[room];
    note->roost = true;
    note->cleared = SENSE_PIT;
    note->clear_radius = (uint8_t)max64(note->clear_radius, 1);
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

void inference_begin(struct beliefs *beliefs, const struct karst_value *settings)
{
    beliefs->rules = wumpus_rules_from(settings);
    forget_map(beliefs);
    for (int room = 1; !beliefs->rules.random_cave && room <= DODECAHEDRON_ROOMS; room++)
        for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
            add_exit(beliefs, room, dodecahedron[room].exits[i]);
}

void inference_on_event(struct beliefs *beliefs, const struct karst_event *event)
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
        on_standing(beliefs, args[0], args[1], args[2], args + 3, event->count - 3);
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

bool inference_matches_view(const struct beliefs *beliefs, const struct wumpus_view *view)
{
    return beliefs->room == view->room && beliefs->arrows == view->arrows &&
           beliefs->senses == senses_in(view);
}

void inference_on_view(struct beliefs *beliefs, const struct wumpus_view *view)
{
    int32_t exits[WUMPUS_MAX_TUNNELS];
    for (int i = 0; i < view->exit_count; i++)
        exits[i] = view->exits[i];
    on_standing(beliefs, view->room, view->arrows, senses_in(view), exits, view->exit_count);
}
