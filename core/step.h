/* A step is anything that happens to a game. Keyboard, recording, bot and radio all make these,
 * and run_apply() plays them.
 *
 * Only a turn advances the count of turns. The others fall between two turns. The canonical
 * encoding, which recordings store and the digest covers, is the kind as a u8 and then:
 *
 *     turn         u8 set of seats whose input is not empty; for each: u8 size, the bytes
 *     join         u8 seat, a player as in a set-up
 *     leave        u8 seat
 *     edit         string path, signed value
 *     show         nothing
 *     hint         u8 seat
 */
#ifndef CORE_STEP_H
#define CORE_STEP_H

#include "core/bytes.h"

enum step_kind {
    STEP_TURN = 1,
    STEP_JOIN = 2,
    STEP_LEAVE = 3,
    STEP_EDIT = 4, /* a wizard set a field */
    STEP_SHOW = 5, /* a wizard looked at the state */
    STEP_HINT = 6, /* a seat took advice */
};

struct step {
    enum step_kind kind;
    int seat;                                   /* join, leave, hint */
    struct karst_input inputs[KARST_MAX_SEATS]; /* turn; empty for a seat that is not due */
    struct karst_player player;                 /* join */
    char path[KARST_MAX_PATH + 1];              /* edit */
    int64_t value;                              /* edit */
};

enum { STEP_ENCODED_MAX = 2 + KARST_MAX_SEATS * (1 + KARST_MAX_INPUT) };

void step_encode(const struct step *step, struct buffer *out);
void step_decode(struct cursor *in, struct step *step);

/* The seats whose input is not empty. */
static inline unsigned inputs_busy(const struct karst_input inputs[KARST_MAX_SEATS])
{
    unsigned busy = 0;
#pragma GCC unroll 8
    for (int seat = KARST_MAX_SEATS - 1; seat >= 0; seat--)
        busy += busy + (inputs[seat].size > 0);
    return busy;
}

/* A turn's encoding without the kind, for the given seats' inputs. */
void inputs_encode(const struct karst_input *inputs, unsigned seats, struct buffer *out);
void inputs_decode(struct cursor *in, struct karst_input inputs[KARST_MAX_SEATS]);
/* Parses a line as a person typed it. If it does not parse, `error` has the game's explanation. */
enum karst_parse input_parse(const struct karst_game *game, const char *line,
                             struct karst_input *input, struct karst_error *error);
/* Whether an input is one that only a wizard may play. */
static inline bool input_is_for_wizards(const struct karst_game *game,
                                        const struct karst_input *input)
{
    return game->is_for_wizards && input->size > 0 && game->is_for_wizards(input);
}

bool input_equal(const struct karst_input *a, const struct karst_input *b);

#endif
