/* Quest's inputs. Each is a byte for its verb, and then its numbers, low byte first. */
#ifndef CORE_GAMES_QUEST_COMMANDS_H
#define CORE_GAMES_QUEST_COMMANDS_H

#include "core/karst.h"

enum quest_verb {
    DO_NOTHING, /* an input of no bytes */
    DO_WALK,    /* way */
    DO_STOP,
    DO_GO,     /* x, y */
    DO_TARGET, /* id */
    DO_ACT,
    DO_REVIVE,
    DO_BRING, /* a character: weapon, armour, checkpoint, feats */
    QUEST_VERBS,
};

enum { MAX_NUMBERS = 4 };

struct quest_command {
    enum quest_verb verb;
    int32_t numbers[MAX_NUMBERS];
};

#define COMMAND(...) quest_encode((struct quest_command){.verb = __VA_ARGS__})

struct karst_input quest_encode(struct quest_command command);
/* False, with the reason in `why`, unless the bytes are a command with its numbers in range. */
bool quest_decode(const struct karst_input *input, struct quest_command *command,
                  struct karst_text *why);
enum karst_parse quest_parse(const char *line, struct karst_input *input, struct karst_text *why);
void quest_format(const struct karst_input *input, struct karst_text *text);

#endif
