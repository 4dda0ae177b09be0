/* Finds a game's command in a line that somebody typed, such as "Go to room 5, please!".
 *
 * The game's own parse() gets the line as it is first, so what that accepts never changes its
 * meaning. Only if it finds the line malformed does it get plainer readings of it. */
#ifndef CORE_SENTENCE_H
#define CORE_SENTENCE_H

#include "core/text.h"

/* `half` is the start of a command whose rest has been asked for, or "". A line that does not
 * complete it may stand by itself. `command` gets the reading that the answer is about. */
enum karst_parse sentence_parse(const struct karst_game *game, const char *half, const char *line,
                                struct karst_text *command, struct karst_input *input,
                                struct karst_error *error);
/* Gives the game only the first of those readings. */
enum karst_parse sentence_parse_exactly(const struct karst_game *game, const char *line,
                                        struct karst_input *input, struct karst_error *error);

/* Whether a line is this one word, apart from punctuation and words such as "please". */
bool sentence_is(const char *line, const char *word);

#endif
