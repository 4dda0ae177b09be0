/* The types of Hunt the Wumpus that its rules, bots and screen share. docs/wumpus.md has the rules.
 * Rooms count from 1. */
#ifndef CORE_GAMES_WUMPUS_WUMPUS_H
#define CORE_GAMES_WUMPUS_WUMPUS_H

#include "core/base.h"

extern const struct karst_game wumpus_game;

enum {
    WUMPUS_MAX_HUNTERS = 4,
    WUMPUS_MAX_ROOMS = 1000,
    WUMPUS_MAX_TUNNELS = 25,
    WUMPUS_MAX_RANGE = 16,
    WUMPUS_MAX_CARRIES = 5,
    DODECAHEDRON_ROOMS = 20,
    DODECAHEDRON_TUNNELS = 3,
};

/* It is padded to 64 bytes, so that finding a room takes one shift. */
struct room {
    uint16_t exit_count;
    uint16_t exits[WUMPUS_MAX_TUNNELS + 6]; /* rising, then zeros */
};

/* The rooms of the classic cave, which are no secret from players or bots. Room 0 is unused. */
extern const struct room dodecahedron[DODECAHEDRON_ROOMS + 1];

enum wumpus_setting {
    WUMPUS_SET_CAVE,
    WUMPUS_SET_ROOMS,
    WUMPUS_SET_TUNNELS,
    WUMPUS_SET_PITS,
    WUMPUS_SET_BATS,
    WUMPUS_SET_ARROWS,
    WUMPUS_SET_RANGE,
    WUMPUS_SET_SMELL,
    WUMPUS_SET_MOVES,
    WUMPUS_SET_STARTLE,
    WUMPUS_SET_DEPTH,
};

enum { CAVE_DODECAHEDRON, CAVE_RANDOM };

/* The settings, by name. */
struct wumpus_rules {
    int random_cave, startle; /* These are flags. As bools, they would leave padding to copy. */
    int rooms, tunnels, pits, bats, arrows, range, smell, depth;
    uint32_t moves, moves_out_of;
};

struct wumpus_rules wumpus_rules_from(const struct karst_value *settings);

enum wumpus_outcome {
    WUMPUS_WON,
    WUMPUS_EATEN,
    WUMPUS_PIT,
    WUMPUS_SHOT_SELF,
    WUMPUS_OUT_OF_ARROWS,
    WUMPUS_CLIMBED_OUT,
};

/* What a hunter can notice, as bits. */
enum { SENSE_PIT = 1, SENSE_BATS = 2, SENSE_WUMPUS = 4 };

/* Every event is about the hunter in event->seat, and all but one are for everyone to see. */
enum wumpus_event {
    WUMPUS_OPENING,    /* rooms, tunnels, pits, bats, arrows */
    WUMPUS_DEALT,      /* which of the hunter's caves this is, from 1 */
    WUMPUS_STANDS,     /* room, arrows, senses, the exits... */
    WUMPUS_WALKED,     /* from, to */
    WUMPUS_WOKEN,      /* room: walked in on, with `startle` */
    WUMPUS_CARRIED,    /* from, to */
    WUMPUS_ROOSTED,    /* room: the bats are tired of carrying */
    WUMPUS_FLEW,       /* how many times it went astray, the rooms... */
    WUMPUS_MISSED,     /* arrows left */
    WUMPUS_STIRRED,    /* from, to: where the wumpus went. Nobody sees this one. */
    WUMPUS_ENDED,      /* outcome, the hunter's room (0 if not in a cave), 1 if it came to them */
    WUMPUS_REVEALED,   /* the wumpus's room, how many pits, the pits..., the roosts... */
    WUMPUS_CALLED_OFF, /* how many other hunters must climb out too */
};

/* Every seat sees the same: what the hunter in the cave does. */
struct wumpus_view {
    uint8_t seat, arrows, exit_count, range;
    bool wumpus_near, pit_near, bats_near;
    uint16_t room, rooms;
    uint16_t exits[WUMPUS_MAX_TUNNELS]; /* rising, then zeros */
    uint32_t kills;
};

/* An input is a verb, and then each room that it names as a u16. */
enum wumpus_verb { WUMPUS_MOVE, WUMPUS_SHOOT, WUMPUS_CLIMB };

static inline void wumpus_input(struct karst_input *input, enum wumpus_verb verb)
{
    input->bytes[0] = (uint8_t)verb;
    input->size = 1;
}

static inline void wumpus_input_add(struct karst_input *input, unsigned room)
{
    uint8_t size = input->size;
    input->bytes[size] = (uint8_t)room;
    input->bytes[size + 1] = (uint8_t)(room >> 8);
    input->size = size + 2;
}

static inline int wumpus_input_count(const struct karst_input *input)
{
    return input->size / 2;
}

static inline int wumpus_input_room(const struct karst_input *input, int index)
{
    return input->bytes[1 + 2 * index] | input->bytes[2 + 2 * index] << 8;
}

#endif
