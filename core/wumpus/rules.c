/* The rules of the hunt. */
#include <string.h>

#include "core/wumpus/state.h"

/* What a turn works with. */
struct hunt {
    struct wumpus *w;
    struct karst_dice *dice;
    struct karst_events *events;
};

#define TELL(hunt, kind, ...) \
    KARST_EMIT((hunt).events, kind, (hunt).w->seat, KARST_EVERYONE, __VA_ARGS__)

static struct hunter *hunter_of(struct wumpus *w)
{
    return &w->hunters[w->seat];
}

static uint8_t senses_of(const struct wumpus *w)
{
    const struct room *room = &w->cave.rooms[w->room];
    unsigned senses = 0;
    for (int i = 0; i < room->exit_count; i++)
        senses |= w->hazard[room->exits[i]] | (room->exits[i] == w->wumpus) * SENSE_WUMPUS;
    if (w->rules.smell > 1 && cave_within(&w->cave, w->room, w->wumpus, w->rules.smell))
        senses |= SENSE_WUMPUS;
    return (uint8_t)senses;
}

static void look_around(struct hunt hunt)
{
    struct wumpus *w = hunt.w;
    w->senses = senses_of(w);
    if (!hunt.events)
        return;
    const struct room *room = &w->cave.rooms[w->room];
    int32_t args[3 + WUMPUS_MAX_TUNNELS] = {w->room, hunter_of(w)->arrows, w->senses};
    for (int i = 0; i < room->exit_count; i++)
        args[3 + i] = room->exits[i];
    karst_emit(hunt.events, WUMPUS_STANDS, w->seat, KARST_EVERYONE, args, 3 + room->exit_count);
}

static void mark_hazards(struct wumpus *w)
{
    memset(w->hazard, 0, (size_t)w->rules.rooms + 1);
    for (int i = 0; i < w->rules.pits + w->rules.bats; i++)
        w->hazard[w->deck[i]] = i < w->rules.pits ? SENSE_PIT : SENSE_BATS;
}

/* Shuffles just enough of the rooms: the hazards, then the wumpus, then the hunter. */
static void deal(struct hunt hunt)
{
    struct wumpus *w = hunt.w;
    int rooms = w->rules.rooms, hazards = w->rules.pits + w->rules.bats;
    memcpy(w->deck, w->fresh_deck, (size_t)rooms * sizeof w->deck[0]);
    for (int i = 0; i < hazards + 2; i++) {
        uint32_t other = i + karst_below(hunt.dice, rooms - i);
        uint16_t drawn = w->deck[other];
        w->deck[other] = w->deck[i];
        w->deck[i] = drawn;
    }
    w->wumpus = w->deck[hazards];
    w->room = w->deck[hazards + 1];
    mark_hazards(w);
    TELL(hunt, WUMPUS_DEALT, (int32_t)hunter_of(w)->kills + 1);
    look_around(hunt);
}

static bool outranks(const struct hunter *a, const struct hunter *b)
{
    if (a->kills != b->kills)
        return a->kills > b->kills;
    return a->arrows != b->arrows ? a->arrows > b->arrows : a->walked < b->walked;
}

static int outcome_of(const struct wumpus *w)
{
    const struct hunter *best = w->hunters;
    for (int seat = 0; seat < w->seats; seat++) {
        if (w->hunters[seat].fate == KARST_PLAYING)
            return KARST_PLAYING;
        if (outranks(&w->hunters[seat], best))
            best = &w->hunters[seat];
    }
    return best->fate;
}

static void reveal(struct hunt hunt)
{
    const struct wumpus *w = hunt.w;
    int32_t args[2 + WUMPUS_MAX_ROOMS] = {w->wumpus, w->rules.pits};
    int count = 2;
    for (int kind = SENSE_PIT; kind <= SENSE_BATS; kind++)
        for (int room = 1; room <= w->rules.rooms; room++)
            if (w->hazard[room] == kind)
                args[count++] = room;
    karst_emit(hunt.events, WUMPUS_REVEALED, w->seat, KARST_EVERYONE, args, count);
}

/* Ends this cave, and seats the next hunter who has one to come. */
static void end_cave(struct hunt hunt, enum wumpus_outcome how, bool wumpus_came)
{
    struct wumpus *w = hunt.w;
    struct hunter *hunter = hunter_of(w);
    hunter->kills += how == WUMPUS_WON;
    bool goes_on =
        how == WUMPUS_WON && (!w->rules.depth || hunter->kills < (uint32_t)w->rules.depth);
    hunter->fate = (int8_t)(goes_on ? KARST_PLAYING : (int)how);
    TELL(hunt, WUMPUS_ENDED, how, w->room, wumpus_came);
    if (hunt.events)
        reveal(hunt);

    w->outcome = outcome_of(w);
    if (w->outcome != KARST_PLAYING)
        return;
    do
        w->seat = (uint8_t)((w->seat + 1) % w->seats);
    while (hunter_of(w)->fate != KARST_PLAYING);
    if (hunter_of(w)->arrows < w->rules.arrows)
        hunter_of(w)->arrows++;
    deal(hunt);
}

static void wake(struct hunt hunt)
{
    struct wumpus *w = hunt.w;
    if (karst_below(hunt.dice, w->rules.moves_out_of) >= w->rules.moves)
        return;
    const struct room *lair = &w->cave.rooms[w->wumpus];
    uint16_t to = lair->exits[karst_below(hunt.dice, lair->exit_count)];
    KARST_EMIT(hunt.events, WUMPUS_STIRRED, w->seat, KARST_NOBODY, w->wumpus, to);
    w->wumpus = to;
}

/* Returns how the cave ends, or KARST_PLAYING. */
static int arrive(struct hunt hunt)
{
    struct wumpus *w = hunt.w;
    for (int carries = 0;; carries++) {
        if (w->room == w->wumpus && w->rules.startle) {
            TELL(hunt, WUMPUS_WOKEN, w->room);
            wake(hunt);
        }
        if (w->room == w->wumpus)
            return WUMPUS_EATEN;
        if (!w->hazard[w->room])
            return KARST_PLAYING;
        if (w->hazard[w->room] == SENSE_PIT)
            return WUMPUS_PIT;
        if (carries == WUMPUS_MAX_CARRIES) {
            TELL(hunt, WUMPUS_ROOSTED, w->room);
            return KARST_PLAYING;
        }
        int to = 1 + (int)karst_below(hunt.dice, w->rules.rooms - 1);
        to += to >= w->room;
        TELL(hunt, WUMPUS_CARRIED, w->room, to);
        w->room = (uint16_t)to;
    }
}

static int walk(struct hunt hunt, int to)
{
    TELL(hunt, WUMPUS_WALKED, hunt.w->room, to);
    hunt.w->room = (uint16_t)to;
    hunter_of(hunt.w)->walked++;
    return arrive(hunt);
}

/* Returns the room in which the arrow comes to rest. */
static int fly(struct hunt hunt, const struct karst_input *input)
{
    const struct wumpus *w = hunt.w;
    int32_t flight[1 + WUMPUS_MAX_RANGE];
    int at = w->room, flown = 0, strays = 0;
    do {
        const struct room *room = &w->cave.rooms[at];
        at = wumpus_input_room(input, flown);
        if (!room_leads_to(room, at)) {
            at = room->exits[karst_below(hunt.dice, room->exit_count)];
            strays++;
        }
        flight[++flown] = at;
    } while (flown < wumpus_input_count(input) && at != w->wumpus && at != w->room);
    flight[0] = strays;
    karst_emit(hunt.events, WUMPUS_FLEW, w->seat, KARST_EVERYONE, flight, 1 + flown);
    return at;
}

static int shoot(struct hunt hunt, const struct karst_input *input)
{
    struct wumpus *w = hunt.w;
    int arrows = --hunter_of(w)->arrows, struck = fly(hunt, input);
    if (struck == w->wumpus)
        return WUMPUS_WON;
    if (struck == w->room)
        return WUMPUS_SHOT_SELF;
    TELL(hunt, WUMPUS_MISSED, arrows);
    wake(hunt);
    if (w->wumpus == w->room)
        return WUMPUS_EATEN;
    return arrows == 0 ? WUMPUS_OUT_OF_ARROWS : KARST_PLAYING;
}

static int climb(struct wumpus *w)
{
    for (int seat = 0; seat < w->seats; seat++)
        if (w->hunters[seat].fate == KARST_PLAYING)
            w->hunters[seat].fate = WUMPUS_CLIMBED_OUT;
    return WUMPUS_CLIMBED_OUT;
}

void wumpus_prepare(void *state, const struct karst_setup *setup)
{
    struct wumpus *w = state;
    w->seats = setup->seats;
    w->rules = wumpus_rules_from(setup->settings);
    for (int i = 0; i < w->rules.rooms; i++)
        w->fresh_deck[i] = (uint16_t)(i + 1);
    if (!w->rules.random_cave)
        cave_dodecahedron(&w->cave);
}

void wumpus_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    (void)setup;
    struct wumpus *w = state;
    const struct wumpus_rules *rules = &w->rules;
    w->cave_hash = 0;
    if (rules->random_cave) {
        cave_dig(&w->cave, rules->rooms, rules->tunnels, dice);
        w->cave_hash = cave_hash(&w->cave, rules->rooms);
    }
    for (int seat = 0; seat < w->seats; seat++)
        w->hunters[seat] = (struct hunter){KARST_PLAYING, (uint8_t)rules->arrows, 0, 0};
    w->seat = 0;
    w->outcome = KARST_PLAYING;
    struct hunt hunt = {w, dice, events};
    TELL(hunt, WUMPUS_OPENING, rules->rooms, rules->tunnels, rules->pits, rules->bats,
         rules->arrows);
    deal(hunt);
}

unsigned wumpus_due(const void *state)
{
    return seat_bit(((const struct wumpus *)state)->seat);
}

void wumpus_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct hunt hunt = {state, dice, events};
    const struct karst_input *input = &inputs[hunt.w->seat];
    enum wumpus_verb verb = input->bytes[0];
    int end = verb == WUMPUS_MOVE    ? walk(hunt, wumpus_input_room(input, 0))
              : verb == WUMPUS_SHOOT ? shoot(hunt, input)
                                     : climb(hunt.w);
    if (end == KARST_PLAYING)
        look_around(hunt);
    else
        end_cave(hunt, end, end == WUMPUS_EATEN && verb == WUMPUS_SHOOT);
}

void wumpus_leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    struct wumpus *w = state;
    if (seat == w->seat) {
        end_cave((struct hunt){w, dice, events}, WUMPUS_CLIMBED_OUT, false);
    } else if (w->hunters[seat].fate == KARST_PLAYING) {
        w->hunters[seat].fate = WUMPUS_CLIMBED_OUT;
        KARST_EMIT(events, WUMPUS_ENDED, seat, KARST_EVERYONE, WUMPUS_CLIMBED_OUT, 0, false);
    }
}

int wumpus_outcome(const void *state)
{
    return ((const struct wumpus *)state)->outcome;
}

void wumpus_observe(const void *state, int seat, void *view)
{
    (void)seat;
    const struct wumpus *w = state;
    const struct room *room = &w->cave.rooms[w->room];
    struct wumpus_view *seen = view;
    seen->seat = w->seat;
    seen->arrows = w->hunters[w->seat].arrows;
    seen->kills = w->hunters[w->seat].kills;
    seen->range = (uint8_t)w->rules.range;
    seen->rooms = (uint16_t)w->rules.rooms;
    seen->room = w->room;
    seen->wumpus_near = w->senses & SENSE_WUMPUS;
    seen->pit_near = w->senses & SENSE_PIT;
    seen->bats_near = w->senses & SENSE_BATS;
    seen->exit_count = (uint8_t)room->exit_count;
    memcpy(seen->exits, room->exits, sizeof seen->exits);
}

bool wumpus_restore(void *state)
{
    struct wumpus *w = state;
    mark_hazards(w);
    int marked = 0;
    for (int room = 1; room <= w->rules.rooms; room++)
        marked += w->hazard[room] != 0;
    w->senses = senses_of(w);
    w->outcome = outcome_of(w);
    bool can_hunt = hunter_of(w)->fate == KARST_PLAYING && hunter_of(w)->arrows > 0;
    return marked == w->rules.pits + w->rules.bats && (can_hunt || w->outcome != KARST_PLAYING);
}
