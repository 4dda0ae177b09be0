/* A player's inputs: which are legal, and how they are typed. */
#include <string.h>

#include "core/games/delve/state.h"

#define USAGE "Try \"move n\", \"attack e\", \"drop\", \"wait\" or \"help\"."

const char *const delve_directions[DELVE_DIRECTIONS] = {"north", "south", "east", "west"};

static const char *const verbs[] = {
    [DELVE_MOVE] = "move", [DELVE_ATTACK] = "attack",   [DELVE_DROP] = "drop",
    [DELVE_WAIT] = "wait", [DELVE_DESCEND] = "descend", [DELVE_LEAVE] = "leave",
};

bool delve_check(const void *state, int seat, const struct karst_input *input,
                 struct karst_text *why)
{
    (void)seat;
    const struct delve_view *seen = &((const struct delve *)state)->seen;
    if (input->size != 1 || input->bytes[0] > DELVE_LEAVE)
        return karst_say(why, USAGE);
    int action = input->bytes[0];
    if (action < DELVE_DESCEND)
        return !seen->choosing ||
               karst_say(why, "This room is done. Say \"descend\" or \"leave\".");
    return !seen->prowling ||
           karst_say(why, "Nobody can %s while a monster lives. " USAGE, verbs[action]);
}

/* This favours descending, so that games of random inputs reach some deeper rooms. */
void delve_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)seat;
    const struct delve_view *seen = view;
    if (seen->prowling || (!seen->choosing && karst_below(dice, 2) == 0))
        delve_input(input, (int)karst_below(dice, DELVE_DESCEND));
    else
        delve_input(input, karst_below(dice, 16) == 0 ? DELVE_LEAVE : DELVE_DESCEND);
}

/* A direction is its name or its initial. */
static int direction_named(const char *word)
{
    for (int direction = 0; direction < DELVE_DIRECTIONS; direction++) {
        const char *name = delve_directions[direction];
        if (strcmp(word, name) == 0 || (word[0] == name[0] && word[1] == '\0'))
            return direction;
    }
    return GRID_NO_WAY;
}

/* What follows a verb or its initial; NULL if the line is something else. Two initials need no
 * space between them, as in "ae". */
static const char *after_verb(const char *line, const char *verb)
{
    size_t length = strcspn(line, " ");
    if ((length == 1 || length == strlen(verb)) && strncmp(line, verb, length) == 0)
        return line + length + (line[length] == ' ');
    bool initials = strlen(line) == 2 && line[0] == verb[0];
    return initials && direction_named(line + 1) != GRID_NO_WAY ? line + 1 : NULL;
}

static enum karst_parse parse_aimed(int action, const char *way, struct karst_input *input,
                                    struct karst_text *why)
{
    if (*way == '\0') {
        karst_say(why, "Which way: n, s, e or w?");
        return KARST_INCOMPLETE;
    }
    int direction = direction_named(way);
    if (direction == GRID_NO_WAY) {
        karst_say(why, "\"%.40s\" is not a direction. You can %s n, s, e or w.", way,
                  verbs[action]);
        return KARST_MALFORMED;
    }
    delve_input(input, action + direction);
    return KARST_PARSED;
}

enum karst_parse delve_parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    if (strcmp(line, "d") == 0)
        line = verbs[DELVE_DROP];
    if (strcmp(line, ".") == 0)
        line = verbs[DELVE_WAIT];
    for (int action = DELVE_DROP; action <= DELVE_LEAVE; action++) {
        if (strcmp(line, verbs[action]) == 0) {
            delve_input(input, action);
            return KARST_PARSED;
        }
    }
    if (direction_named(line) != GRID_NO_WAY)
        return parse_aimed(DELVE_MOVE, line, input, why);
    for (int action = DELVE_MOVE; action <= DELVE_ATTACK; action += DELVE_DIRECTIONS) {
        const char *way = after_verb(line, verbs[action]);
        if (way)
            return parse_aimed(action, way, input, why);
    }
    if (strncmp(line, "drop ", strlen("drop ")) == 0)
        karst_say(why, "Say just \"drop\": it puts down your least useful item.");
    else
        karst_say(why, "A delver cannot \"%.40s\". " USAGE, line);
    return KARST_MALFORMED;
}

void delve_format(const struct karst_input *input, struct karst_text *text)
{
    int action = input->bytes[0], direction = action % DELVE_DIRECTIONS;
    if (action < DELVE_DROP)
        karst_say(text, "%s %c", verbs[action - direction], delve_directions[direction][0]);
    else
        karst_say(text, "%s", verbs[action]);
}
