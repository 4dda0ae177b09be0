#include "core/games/quest/commands.h"

#include <string.h>

#include "core/games/quest/events.h"
#include "core/games/quest/state.h"

#define NO_SUCH_COMMAND \
    "Say \"walk n\", \"stop\", \"go X Y\", \"target ID\", \"act\" or \"revive\"."

static const char *const way_names[WAYS] = {"north", "south", "east", "west"};

static const struct quest_syntax {
    const char *verb;
    struct quest_operand {
        const char *name;
        int bytes;
        int32_t least, most;
    } operands[MAX_NUMBERS + 1];
} syntax[QUEST_VERBS] = {
    [DO_NOTHING] = {"wait", {{0}}},
    [DO_WALK] = {"walk", {{"way", 1, 0, WAYS - 1}}},
    [DO_STOP] = {"stop", {{0}}},
    [DO_GO] = {"go", {{"X", 1, 0, LAND_WIDTH - 1}, {"Y", 2, 0, LAND_HEIGHT - 1}}},
    [DO_TARGET] = {"target", {{"id", 2, 0, END_OF_IDS - 1}}},
    [DO_ACT] = {"act", {{0}}},
    [DO_REVIVE] = {"revive", {{0}}},
    [DO_BRING] = {"bring",
                  {{"weapon", 1, 1, BEST_WEAPON},
                   {"armour", 1, 1, BEST_ARMOUR},
                   {"checkpoint", 1, 0, CHECKPOINTS - 1},
                   {"set of achievements", 3, 0, (1 << FEATS) - 1}}},
};

struct karst_input quest_encode(struct quest_command command)
{
    struct karst_input input = {command.verb != DO_NOTHING, {(uint8_t)command.verb}};
    for (int i = 0; i < MAX_NUMBERS; i++)
        for (int byte = 0; byte < syntax[command.verb].operands[i].bytes; byte++)
            input.bytes[input.size++] = (uint8_t)(command.numbers[i] >> 8 * byte);
    return input;
}

static bool is_in_range(const struct quest_operand *operand, int32_t number, struct karst_text *why)
{
    return (number >= operand->least && number <= operand->most) ||
           karst_say(why, "There is no such %s: give a number from %d to %d.", operand->name,
                     (int)operand->least, (int)operand->most);
}

bool quest_decode(const struct karst_input *input, struct quest_command *command,
                  struct karst_text *why)
{
    *command = (struct quest_command){DO_NOTHING, {0}};
    if (input->size == 0)
        return true;
    if (input->bytes[0] == DO_NOTHING || input->bytes[0] >= QUEST_VERBS)
        return karst_say(why, NO_SUCH_COMMAND);
    command->verb = input->bytes[0];
    const struct quest_operand *operands = syntax[command->verb].operands;
    int size = 1;
    for (int i = 0; operands[i].name; i++) {
        for (int byte = 0; byte < operands[i].bytes && size < input->size; byte++)
            command->numbers[i] |= input->bytes[size++] << 8 * byte;
        if (!is_in_range(&operands[i], command->numbers[i], why))
            return false;
    }
    return (size == input->size && quest_encode(*command).size == size) ||
           karst_say(why, NO_SUCH_COMMAND);
}

void quest_format(const struct karst_input *input, struct karst_text *text)
{
    struct quest_command command;
    quest_decode(input, &command, NULL);
    karst_say(text, "%s", syntax[command.verb].verb);
    if (command.verb == DO_WALK)
        karst_say(text, " %c", way_names[command.numbers[0]][0]);
    for (int i = 0; command.verb != DO_WALK && syntax[command.verb].operands[i].name; i++)
        karst_say(text, " %d", (int)command.numbers[i]);
}

/* ---- Reading a line -------------------------------------------------------------------------- */

/* A way is its name or its first letter. -1 if the text is neither. */
static int way_of(const char *text)
{
    for (int way = 0; way < WAYS; way++)
        if (strcmp(text, way_names[way]) == 0 || (text[0] == way_names[way][0] && !text[1]))
            return way;
    return -1;
}

static enum karst_parse parse_numbers(const char *rest, struct quest_command *command,
                                      struct karst_text *why)
{
    enum { TOO_LARGE = 100000000 };
    const struct quest_operand *operands = syntax[command->verb].operands;
    for (int i = 0; operands[i].name; i++) {
        rest += strspn(rest, " ,");
        if (!*rest) {
            karst_say(why, "Which %s?", operands[i].name);
            return KARST_INCOMPLETE;
        }
        int32_t number = *rest >= '0' && *rest <= '9' ? 0 : -1;
        for (; *rest >= '0' && *rest <= '9'; rest++)
            number = number < TOO_LARGE ? 10 * number + (*rest - '0') : number;
        if (!is_in_range(&operands[i], number, why))
            return KARST_MALFORMED;
        command->numbers[i] = number;
    }
    return !*rest || karst_say(why, NO_SUCH_COMMAND) ? KARST_PARSED : KARST_MALFORMED;
}

enum karst_parse quest_parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    size_t length = strcspn(line, " ");
    const char *rest = line + length + (line[length] == ' ');
    struct quest_command command = {DO_NOTHING, {0}};
    while (command.verb < QUEST_VERBS && (strlen(syntax[command.verb].verb) != length ||
                                          strncmp(syntax[command.verb].verb, line, length) != 0))
        command.verb++;
    int way = way_of(command.verb == DO_WALK || command.verb == DO_GO ? rest : line);
    enum karst_parse parsed = KARST_PARSED;
    if (way >= 0) {
        command = (struct quest_command){DO_WALK, {way}};
    } else if (command.verb == DO_WALK || command.verb == QUEST_VERBS) {
        karst_say(why, command.verb == DO_WALK ? "Which way: n, s, e or w?" : NO_SUCH_COMMAND);
        parsed = command.verb == DO_WALK && !*rest ? KARST_INCOMPLETE : KARST_MALFORMED;
    } else {
        parsed = parse_numbers(rest, &command, why);
    }
    if (parsed == KARST_PARSED)
        *input = quest_encode(command);
    return parsed;
}
