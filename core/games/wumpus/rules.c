/* The rules of the hunt. */
#include <string.h>

#include "core/games/wumpus/state.h"

/* What a turn works with. */
struct turn {
    struct wumpus *w;
    struct karst_dice *dice;
    struct karst_events *events;
    bool plain; /* see state.h */
};

#define EMIT(turn, kind, ...) \
    KARST_EMIT((turn).events, kind, (turn).w->seat, KARST_EVERYONE, __VA_ARGS__)

static struct hunter *hunter_of(struct turn turn)
{
    return &turn.w->hunters[seat_of(turn.w, turn.plain)];
}

static bool smells_wumpus(const struct wumpus *w, bool plain)
{
    if (smell_of(w, plain) > 1)
        return cave_within(&w->cave, w->room, w->wumpus, w->rules.smell);
    return tunnel_leads(w, plain, w->wumpus, w->room);
}

static int hazards_near(const struct wumpus *w, bool plain)
{
    const struct room *room = room_of(w, plain, w->room);
    int senses = 0;
#pragma GCC unroll 3
    for (int i = 0; i < exits_of(room, plain); i++)
        senses |= w->hazard[room->exits[i]];
    return senses;
}

static void look_around(struct turn turn)
{
    struct wumpus *w = turn.w;
    if (!turn.events)
        return;
    const struct room *room = room_of(w, turn.plain, w->room);
    int senses = hazards_near(w, turn.plain) | smells_wumpus(w, turn.plain) * SENSE_WUMPUS;
    int32_t args[3 + WUMPUS_MAX_TUNNELS] = {w->room, hunter_of(turn)->arrows, senses};
    for (int i = 0; i < room->exit_count; i++)
        args[3 + i] = room->exits[i];
    karst_emit(turn.events, WUMPUS_STANDS, w->seat, KARST_EVERYONE, args, 3 + room->exit_count);
}

static void mark_hazards(struct wumpus *w, bool plain)
{
    memset(w->hazard, 0, (size_t)rooms_of(w, plain) + 1);
    for (int i = 0; i < w->rules.pits + w->rules.bats; i++)
        w->hazard[w->deck[i]] = i < w->rules.pits ? SENSE_PIT : SENSE_BATS;
}

/* Shuffles just enough of the rooms: the hazards, then the wumpus, then the hunter. */
static void deal(struct turn turn)
{
    struct wumpus *w = turn.w;
    int rooms = rooms_of(w, turn.plain), hazards = w->rules.pits + w->rules.bats;
    memcpy(w->deck, w->fresh_deck, (size_t)rooms * sizeof w->deck[0]);
    for (int i = 0; i < hazards + 2; i++) {
        uint32_t other = i + karst_below(turn.dice, rooms - i);
        uint16_t drawn = w->deck[other];
        w->deck[other] = w->deck[i];
        w->deck[i] = drawn;
    }
    w->wumpus = w->deck[hazards];
    w->room = w->deck[hazards + 1];
    mark_hazards(w, turn.plain);
    EMIT(turn, WUMPUS_DEALT, (int32_t)hunter_of(turn)->kills + 1);
    look_around(turn);
}

static bool outranks(const struct hunter *a, const struct hunter *b)
{
    if (a->kills != b->kills)
        return a->kills > b->kills;
    return a->arrows != b->arrows ? a->arrows > b->arrows : a->walked < b->walked;
}

static int outcome_of(const struct wumpus *w, bool plain)
{
    const struct hunter *best = w->hunters;
    for (int seat = 0; seat < seats_of(w, plain); seat++) {
        if (w->hunters[seat].fate == KARST_PLAYING)
            return KARST_PLAYING;
        if (outranks(&w->hunters[seat], best))
            best = &w->hunters[seat];
    }
    return best->fate;
}

static void reveal(struct turn turn)
{
    const struct wumpus *w = turn.w;
    int32_t args[2 + WUMPUS_MAX_ROOMS] = {w->wumpus, w->rules.pits};
    int count = 2;
    for (int kind = SENSE_PIT; kind <= SENSE_BATS; kind++)
        for (int room = 1; room <= w->rules.rooms; room++)
            if (w->hazard[room] == kind)
                args[count++] = room;
    karst_emit(turn.events, WUMPUS_REVEALED, w->seat, KARST_EVERYONE, args, count);
}

/* Ends this cave, and deals one to the next hunter who is still playing. */
static void end_cave(struct turn turn, enum wumpus_outcome how, bool wumpus_came)
{
    struct wumpus *w = turn.w;
    struct hunter *hunter = hunter_of(turn);
    hunter->kills += how == WUMPUS_WON;
    bool goes_on =
        how == WUMPUS_WON && (!w->rules.depth || hunter->kills < (uint32_t)w->rules.depth);
    hunter->fate = (int8_t)(goes_on ? KARST_PLAYING : (int)how);
    EMIT(turn, WUMPUS_ENDED, how, w->room, wumpus_came);
    if (turn.events)
        reveal(turn);

    w->outcome = outcome_of(w, turn.plain);
    if (w->outcome != KARST_PLAYING)
        return;
    do
        w->seat = (uint8_t)((w->seat + 1) % w->seats);
    while (hunter_of(turn)->fate != KARST_PLAYING);
    if (hunter_of(turn)->arrows < w->rules.arrows)
        hunter_of(turn)->arrows++;
    deal(turn);
}

static void wake(struct turn turn)
{
    struct wumpus *w = turn.w;
    if (karst_below(turn.dice, w->rules.moves_out_of) >= w->rules.moves)
        return;
    const struct room *lair = room_of(w, turn.plain, w->wumpus);
    int to = lair->exits[karst_below(turn.dice, exits_of(lair, turn.plain))];
    KARST_EMIT(turn.events, WUMPUS_STIRRED, w->seat, KARST_NOBODY, w->wumpus, to);
    w->wumpus = to;
}

/* Returns how the cave ends, or KARST_PLAYING. */
static int arrive(struct turn turn, int room)
{
    struct wumpus *w = turn.w;
    for (int carries = 0;; carries++) {
        w->room = room;
        if (room == w->wumpus && w->rules.startle) {
            EMIT(turn, WUMPUS_WOKEN, room);
            wake(turn);
        }
        if (room == w->wumpus)
            return WUMPUS_EATEN;
        if (!w->hazard[room])
            return KARST_PLAYING;
        if (w->hazard[room] == SENSE_PIT)
            return WUMPUS_PIT;
        if (carries == WUMPUS_MAX_CARRIES) {
            EMIT(turn, WUMPUS_ROOSTED, room);
            return KARST_PLAYING;
        }
        int to = 1 + (int)karst_below(turn.dice, rooms_of(w, turn.plain) - 1);
        to += to >= room;
        EMIT(turn, WUMPUS_CARRIED, room, to);
        room = to;
    }
}

static int walk(struct turn turn, int to)
{
    EMIT(turn, WUMPUS_WALKED, turn.w->room, to);
    hunter_of(turn)->walked++;
    return arrive(turn, to);
}

/* Returns the room in which the arrow comes to rest. */
static int fly(struct turn turn, const struct karst_input *input)
{
    const struct wumpus *w = turn.w;
    int32_t flight[1 + WUMPUS_MAX_RANGE];
    int at = w->room, flown = 0, strays = 0;
    do {
        int from = at;
        at = wumpus_input_room(input, flown);
        if (!tunnel_leads(w, turn.plain, from, at)) {
            const struct room *room = room_of(w, turn.plain, from);
            at = room->exits[karst_below(turn.dice, exits_of(room, turn.plain))];
            strays++;
        }
        flight[++flown] = at;
    } while (flown < wumpus_input_count(input) && at != w->wumpus && at != w->room);
    flight[0] = strays;
    karst_emit(turn.events, WUMPUS_FLEW, w->seat, KARST_EVERYONE, flight, 1 + flown);
    return at;
}

static int shoot(struct turn turn, const struct karst_input *input)
{
    struct wumpus *w = turn.w;
    int arrows = --hunter_of(turn)->arrows, struck = fly(turn, input);
    if (struck == w->wumpus)
        return WUMPUS_WON;
    if (struck == w->room)
        return WUMPUS_SHOT_SELF;
    EMIT(turn, WUMPUS_MISSED, arrows);
    wake(turn);
    if (w->wumpus == w->room)
        return WUMPUS_EATEN;
    return arrows == 0 ? WUMPUS_OUT_OF_ARROWS : KARST_PLAYING;
}

static int climb(struct turn turn)
{
    struct wumpus *w = turn.w;
    int others = 0;
    for (int seat = 0; seat < w->seats; seat++) {
        if (w->hunters[seat].fate != KARST_PLAYING)
            continue;
        w->hunters[seat].fate = WUMPUS_CLIMBED_OUT;
        others += seat != w->seat;
    }
    if (others > 0)
        EMIT(turn, WUMPUS_CALLED_OFF, others);
    return WUMPUS_CLIMBED_OUT;
}

void wumpus_prepare(void *state, const struct karst_setup *setup)
{
    struct wumpus *w = state;
    w->seats = setup->seats;
    w->rules = wumpus_rules_from(setup->settings);
    for (int i = 0; i < w->rules.rooms; i++)
        w->fresh_deck[i] = (uint16_t)(i + 1);
    if (w->rules.random_cave)
        return;
    cave_dodecahedron(&w->cave);
    for (int room = 1; room <= DODECAHEDRON_ROOMS; room++)
        for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
            w->neighbours[room] |= 1U << dodecahedron[room].exits[i];
}

static void start(struct turn turn)
{
    struct wumpus *w = turn.w;
    const struct wumpus_rules *rules = &w->rules;
    w->cave_hash = 0;
    if (!turn.plain && rules->random_cave) {
        cave_dig(&w->cave, rules->rooms, rules->tunnels, turn.dice);
        w->cave_hash = cave_hash(&w->cave, rules->rooms);
    }
    for (int seat = 0; seat < seats_of(w, turn.plain); seat++)
        w->hunters[seat] = (struct hunter){KARST_PLAYING, (uint8_t)rules->arrows, 0, 0};
    w->seat = 0;
    w->outcome = KARST_PLAYING;
    EMIT(turn, WUMPUS_OPENING, rules->rooms, rules->tunnels, rules->pits, rules->bats,
         rules->arrows);
    deal(turn);
}

static void apply(struct turn turn, const struct karst_input *inputs)
{
    const struct karst_input *input = &inputs[seat_of(turn.w, turn.plain)];
    enum wumpus_verb verb = input->bytes[0];
    int end = verb == WUMPUS_MOVE    ? walk(turn, wumpus_input_room(input, 0))
              : verb == WUMPUS_SHOOT ? shoot(turn, input)
                                     : climb(turn);
    if (end == KARST_PLAYING)
        look_around(turn);
    else
        end_cave(turn, end, end == WUMPUS_EATEN && verb == WUMPUS_SHOOT);
}

void wumpus_leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    struct wumpus *w = state;
    if (seat == w->seat) {
        end_cave((struct turn){w, dice, events, false}, WUMPUS_CLIMBED_OUT, false);
    } else if (w->hunters[seat].fate == KARST_PLAYING) {
        w->hunters[seat].fate = WUMPUS_CLIMBED_OUT;
        KARST_EMIT(events, WUMPUS_ENDED, seat, KARST_EVERYONE, WUMPUS_CLIMBED_OUT, 0, false);
    }
}

int wumpus_outcome(const void *state)
{
    return ((const struct wumpus *)state)->outcome;
}

static void observe(const struct wumpus *w, bool plain, struct wumpus_view *seen)
{
    const struct room *room = room_of(w, plain, w->room);
    const struct hunter *hunter = &w->hunters[seat_of(w, plain)];
    int senses = hazards_near(w, plain);
    bool smell = smells_wumpus(w, plain);
    seen->seat = w->seat;
    seen->arrows = hunter->arrows;
    seen->kills = hunter->kills;
    seen->range = (uint8_t)w->rules.range;
    seen->rooms = (uint16_t)rooms_of(w, plain);
    seen->room = (uint16_t)w->room;
    seen->wumpus_near = smell;
    seen->pit_near = senses & SENSE_PIT;
    seen->bats_near = senses & SENSE_BATS;
    seen->exit_count = (uint8_t)exits_of(room, plain);
    /* A view begins as zeros, and in a plain hunt no room fills more than one word of it. */
    memcpy(seen->exits, room->exits, plain ? sizeof(uint64_t) : sizeof seen->exits);
}

bool wumpus_restore(void *state)
{
    struct wumpus *w = state;
    mark_hazards(w, false);
    int marked = 0;
    for (int room = 1; room <= w->rules.rooms; room++)
        marked += w->hazard[room] != 0;
    w->outcome = outcome_of(w, false);
    const struct hunter *hunter = &w->hunters[w->seat];
    bool can_hunt = hunter->fate == KARST_PLAYING && hunter->arrows > 0;
    return marked == w->rules.pits + w->rules.bats && (can_hunt || w->outcome != KARST_PLAYING);
}

/* ---- The entry points that come in two builds ------------------------------------------------ */

void wumpus_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    (void)setup;
    start((struct turn){state, dice, events, false});
}

unsigned wumpus_due(const void *state)
{
    return seat_bit(seat_of(state, false));
}

void wumpus_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    apply((struct turn){state, dice, events, false}, inputs);
}

void wumpus_observe(const void *state, int seat, void *view)
{
    (void)seat;
    observe(state, false, view);
}

void wumpus_start_plain(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                        struct karst_events *events)
{
    (void)setup;
    start((struct turn){state, dice, events, true});
}

unsigned wumpus_due_plain(const void *state)
{
    return seat_bit(seat_of(state, true));
}

void wumpus_apply_plain(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                        struct karst_events *events)
{
    apply((struct turn){state, dice, events, true}, inputs);
}

void wumpus_observe_plain(const void *state, int seat, void *view)
{
    (void)seat;
    observe(state, true, view);
}
