/* The player's commands. An input is the verb as a byte, and then a byte for each argument that the
 * verb takes, in the order of `enum crawl_argument`. A square takes two: x and y. */
#ifndef CRAWL_COMMANDS_H
#define CRAWL_COMMANDS_H

#include "core/games/crawl/view.h"

enum crawl_verb {
    VERB_MOVE, /* or attack, open, force or push whatever is there */
    VERB_RUN,
    VERB_TRAVEL, /* to a square, or as near to it as is known to be possible */
    VERB_EXPLORE,
    VERB_SEARCH,
    VERB_REST, /* until health is whole and bad conditions are over */
    VERB_WAIT,
    VERB_PICKUP, /* that item of those underfoot, counted from 1, buying it if need be; or for 0,
                    all that are not for sale */
    VERB_DROP,
    VERB_WIELD,
    VERB_WEAR,
    VERB_REMOVE,
    VERB_EAT,
    VERB_QUAFF,
    VERB_READ,
    VERB_ZAP,
    VERB_THROW,
    VERB_APPLY,
    VERB_OPEN,
    VERB_CLOSE,
    VERB_KICK,
    VERB_ATTACK, /* without moving, even at a peaceful monster or an empty square */
    VERB_DOWN,   /* these two travel to the stairs, if the hero is not on them */
    VERB_UP,
    VERB_DRINK,  /* from a fountain */
    VERB_BECOME, /* another role, before the first move */
    VERB_WIZARD_MAP,
    VERB_WIZARD_LEVEL, /* counted from 1 */
    VERB_WIZARD_TELEPORT,
    VERB_WIZARD_CREATE,
    VERB_WIZARD_WISH,
    VERB_WIZARD_IDENTIFY,
    VERBS
};

enum { USUAL_SEARCH = 10 }; /* turns, if the player gives no number */

enum crawl_argument {
    TAKES_SLOT = 1 << 0,
    TAKES_DIRECTION = 1 << 1,
    TAKES_SQUARE = 1 << 2,
    TAKES_NUMBER = 1 << 3, /* or a role, a kind of monster or a kind of item */
};

struct crawl_verb_kind {
    const char *name; /* a wizard's begins with a slash */
    uint8_t takes;
    uint16_t classes;    /* bit N if it takes an item of class N */
    uint8_t least, most; /* of its number */
};

extern const struct crawl_verb_kind crawl_verbs[VERBS];
extern const char *const crawl_direction_names[DIRECTIONS]; /* "ne" */
extern const char *const crawl_direction_words[DIRECTIONS]; /* "north-east" */

struct crawl_command {
    int verb, slot, direction, square, number;
};

/* These two are inline because a list of legal actions calls each some 200 times. */

static inline void crawl_encode(struct crawl_command command, struct karst_input *input)
{
    unsigned takes = crawl_verbs[command.verb].takes;
    uint8_t *at = input->bytes;
    *at++ = (uint8_t)command.verb;
    if (takes & TAKES_SLOT)
        *at++ = (uint8_t)command.slot;
    if (takes & TAKES_DIRECTION)
        *at++ = (uint8_t)command.direction;
    if (takes & TAKES_SQUARE) {
        *at++ = (uint8_t)square_x(command.square);
        *at++ = (uint8_t)square_y(command.square);
    }
    if (takes & TAKES_NUMBER)
        *at++ = (uint8_t)command.number;
    input->size = (uint8_t)(at - input->bytes);
}

/* False if the bytes are no command. */
static inline bool crawl_decode(const struct karst_input *input, struct crawl_command *command)
{
    const uint8_t *at = input->bytes;
    *command = (struct crawl_command){0};
    if (input->size == 0 || *at >= VERBS)
        return false;
    command->verb = *at++;
    const struct crawl_verb_kind *verb = &crawl_verbs[command->verb];
    unsigned takes = verb->takes;
    if (input->size != 1 + !!(takes & TAKES_SLOT) + !!(takes & TAKES_DIRECTION) +
                           2 * !!(takes & TAKES_SQUARE) + !!(takes & TAKES_NUMBER))
        return false;
    if (takes & TAKES_SLOT)
        command->slot = *at++;
    if (takes & TAKES_DIRECTION)
        command->direction = *at++;
    if (takes & TAKES_SQUARE) {
        if (at[0] >= MAP_WIDTH || at[1] >= MAP_HEIGHT)
            return false;
        command->square = square_at(at[0], at[1]);
    }
    if (takes & TAKES_NUMBER)
        command->number = *at;
    return command->slot < PACK_SLOTS && command->direction < DIRECTIONS &&
           command->number >= verb->least && command->number <= verb->most;
}

/* Whether a command may be given now. `why` may be NULL. */
bool crawl_allows(const struct crawl_view *view, struct crawl_command command,
                  struct karst_text *why);
/* The same for an input, whose bytes may be anything. */
bool crawl_allows_input(const struct crawl_view *view, const struct karst_input *input,
                        struct karst_text *why);
/* The verb that uses an item as it is meant to be used: VERB_QUAFF for a potion, VERB_REMOVE for
 * what is worn. It is VERB_DROP for an item that has none. */
int crawl_verb_for(const struct crawl_seen_item *item);
/* The slot of the item that would have to come off for this one to be put on, or -1. */
int crawl_displaced_by(const struct crawl_view *view, int slot);
/* The known stairs that VERB_DOWN or VERB_UP would take, or NOWHERE. */
int crawl_stairs_for(const struct crawl_view *view, int verb);

/* ---- Aiming (aiming.c) ----------------------------------------------------------------------- */

/* The first monster that is seen along a line from the hero, or NULL. */
const struct crawl_seen_monster *crawl_first_in_line(const struct crawl_view *view, int verb,
                                                     int direction);
/* The direction in which a verb would best be aimed, or NO_DIRECTION. */
int crawl_usual_direction(const struct crawl_view *view, int verb);
/* The best missile, at the nearest monster in line. `why` may be NULL. */
bool crawl_best_shot(const struct crawl_view *view, struct crawl_command *shot,
                     struct karst_text *why);
/* The direction of the nearest hostile monster that has a clear, straight line, or NO_DIRECTION. */
int crawl_aim(const struct crawl_view *view, int range);

#endif
