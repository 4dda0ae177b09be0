/* An observer is a part of a game that may look at it, but must have no effect on its rules. */
#ifndef REPLAY_CHECK_OBSERVERS_H
#define REPLAY_CHECK_OBSERVERS_H

#include "replay/check/script.h"
#include "replay/view/picture.h"

enum observer {
    OBSERVER_WORDS,
    OBSERVER_QUERIES,
    OBSERVER_VIEWS,
    OBSERVER_TYPING,
    OBSERVER_RANDOM,
    OBSERVER_ACTIONS,
    OBSERVER_SCORES,
    OBSERVER_INSTRUCTIONS,
    OBSERVER_DRAWING,
    OBSERVER_BOTS,
    OBSERVER_COUNT
};

/* These name each one's functions. One that calls another comes after it, so as not to be blamed.
 */
extern const char *const observer_names[OBSERVER_COUNT];

struct observers {
    struct script_run *playing;
    unsigned chosen; /* bit N is for observer N */
    struct karst_dice dice;
    bool has_bots;
    struct picture picture; /* as one seat sees the game */
    int seat;
};

/* Calls the chosen observers, and drops what they give. The first comes after turn 0, the next two
 * go around each step, and the last comes after the game. */
enum karst_status observers_begin(struct observers *observers, struct script_run *playing,
                                  unsigned chosen, struct karst_error *error);
void observers_before(struct observers *observers, const struct step *step);
void observers_after(struct observers *observers, const struct step *step);
void observers_end(struct observers *observers);

#endif
