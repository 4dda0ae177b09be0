/* Commands as they are typed. Letter case matters only in the letter of an item. */
#include <string.h>

#include "core/games/crawl/rules.h"

#define USAGE "Try \"move ne\", \"explore\", \"quaff f\", \"down\" or \"help\"."

enum { NO_VERB = -1 };

/* Other ways to say a verb. The longer of two that begin alike comes first. */
static const struct {
    const char *words;
    uint8_t verb;
} synonyms[] = {
    {"go down", VERB_DOWN},    {"go up", VERB_UP},     {"go to", VERB_TRAVEL},
    {"go", VERB_MOVE},         {"walk", VERB_MOVE},    {"m", VERB_MOVE},
    {"o", VERB_EXPLORE},       {".", VERB_WAIT},       {"pick up", VERB_PICKUP},
    {"take off", VERB_REMOVE}, {"take", VERB_PICKUP},  {"get", VERB_PICKUP},
    {",", VERB_PICKUP},        {"put on", VERB_WEAR},  {"fire", VERB_THROW},
    {"shoot", VERB_THROW},     {"use", VERB_APPLY},    {"fight", VERB_ATTACK},
    {"hit", VERB_ATTACK},      {"descend", VERB_DOWN}, {">", VERB_DOWN},
    {"climb", VERB_UP},        {"<", VERB_UP},         {"be", VERB_BECOME},
};

/* Moves past some whole words and the space after them, if they come next. */
static bool take_words(const char **line, const char *words)
{
    const char *rest = crawl_after(*line, words);
    if (!rest || (*rest != ' ' && *rest != '\0'))
        return false;
    *line = rest + (*rest == ' ');
    return true;
}

static int take_verb(const char **line)
{
    for (int verb = 0; verb < VERBS; verb++)
        if (take_words(line, crawl_verbs[verb].name))
            return verb == VERB_DRINK && **line ? VERB_QUAFF : verb;
    for (int i = 0; i < LENGTH(synonyms); i++)
        if (take_words(line, synonyms[i].words))
            return synonyms[i].verb;
    return NO_VERB;
}

/* The whole of a line: "ne", "north-east", "north east" or "northeast". */
static int direction_named(const char *line)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const char *rest = crawl_after(line, crawl_direction_names[direction]);
        if (rest && !*rest)
            return direction;
        bool is_north = direction == NORTH_WEST || direction == NORTH_EAST;
        rest = crawl_after(line, crawl_direction_words[direction % 2 == 0 ? direction
                                                       : is_north         ? NORTH
                                                                          : SOUTH]);
        if (rest && direction % 2)
            rest = crawl_after(rest + (*rest == '-' || *rest == ' '),
                               direction < SOUTH ? "east" : "west");
        if (rest && !*rest)
            return direction;
    }
    return NO_DIRECTION;
}

/* A number in a range, and the space or comma after it. */
static bool take_number(const char **line, int least, int most, int *number)
{
    size_t digits = strspn(*line, "0123456789");
    if (digits == 0 || digits > 3)
        return false;
    for (*number = 0; digits > 0; digits--)
        *number = *number * 10 + *(*line)++ - '0';
    *line += strspn(*line, ", ");
    return *number >= least && *number <= most;
}

static enum karst_parse ask(struct karst_text *why, const char *question)
{
    karst_say(why, "%s", question);
    return KARST_INCOMPLETE;
}

static enum karst_parse refuse(struct karst_text *why, const char *words, const char *fault)
{
    karst_say(why, "\"%.40s\" %s", words, fault);
    return KARST_MALFORMED;
}

/* "arrow", "arrows" or "gold"; or ITEM_NONE. */
static int item_wished_for(const char *name)
{
    const char *rest = name;
    if (take_words(&rest, crawl_classes[CLASS_GOLD].name) && !*rest)
        return ITEM_GOLD;
    int kind = crawl_item_named(name);
    return kind != ITEM_NONE ? kind : crawl_item_named_in_plural(name);
}

static enum karst_parse parse_name(const char *name, struct crawl_command *command,
                                   struct karst_text *why)
{
    if (!*name)
        return ask(why, command->verb == VERB_BECOME ? "Which: warden, poacher or apothecary?"
                                                     : "What is it called?");
    if (!take_words(&name, "a") && !take_words(&name, "an"))
        take_words(&name, "the");
    if (command->verb == VERB_BECOME) {
        const char *rest = name;
        while (command->number < ROLES && !take_words(&rest, crawl_roles[command->number].name))
            command->number++;
        return command->number < ROLES && !*rest
                   ? KARST_PARSED
                   : refuse(why, name, "is no role. Become a warden, a poacher or an apothecary.");
    }
    bool is_monster = command->verb == VERB_WIZARD_CREATE;
    command->number = is_monster ? crawl_monster_named(name) : item_wished_for(name);
    return command->number ? KARST_PARSED
           : is_monster    ? refuse(why, name, "is no monster. Try \"/create cave rat\".")
                           : refuse(why, name, "is no item. Try \"/wish potion of healing\".");
}

static enum karst_parse parse_number(const char *line, struct crawl_command *command,
                                     struct karst_text *why)
{
    const struct crawl_verb_kind *verb = &crawl_verbs[command->verb];
    const char *rest = line;
    if (!*line && command->verb == VERB_WIZARD_LEVEL)
        return ask(why, "Which level?");
    command->number = command->verb == VERB_SEARCH ? USUAL_SEARCH : 0;
    if (!*line || (take_number(&rest, verb->least, verb->most, &command->number) && !*rest))
        return KARST_PARSED;
    karst_say(why, "\"%.40s\" is not a number from 1 to %d.", line, verb->most);
    return KARST_MALFORMED;
}

static enum karst_parse parse_square(const char *line, struct crawl_command *command,
                                     struct karst_text *why)
{
    const char *rest = line;
    int x, y;
    if (!*line)
        return ask(why, "To which column and row?");
    if (!take_number(&rest, 0, MAP_WIDTH - 1, &x) || !take_number(&rest, 0, MAP_HEIGHT - 1, &y) ||
        *rest)
        return refuse(why, line, "is not a square. Give a column, 0 to 79, and a row, 0 to 20.");
    command->square = square_at(x, y);
    return KARST_PARSED;
}

static enum karst_parse parse_arguments(const char *line, bool is_shouted,
                                        struct crawl_command *command, struct karst_text *why)
{
    unsigned takes = crawl_verbs[command->verb].takes;
    if (takes & TAKES_SQUARE)
        return parse_square(line, command, why);
    if (command->verb == VERB_BECOME || command->verb == VERB_WIZARD_CREATE ||
        command->verb == VERB_WIZARD_WISH)
        return parse_name(line, command, why);
    if (takes & TAKES_NUMBER)
        return parse_number(line, command, why);
    if (takes & TAKES_SLOT) {
        if (!*line)
            return ask(why, "Which item? Give its letter.");
        command->slot = pack_slot(*line);
        if (command->slot < 0 || (line[1] != ' ' && line[1] != '\0'))
            return refuse(why, line, "is not the letter of an item. \"help\" says more.");
        command->slot %= is_shouted ? PACK_SLOTS / 2 : PACK_SLOTS;
        line += 1 + (line[1] == ' ');
    }
    if (!(takes & TAKES_DIRECTION))
        return *line ? refuse(why, line, "is more than that command needs.") : KARST_PARSED;
    if (!*line)
        return ask(why, "Which way: n, ne, e, se, s, sw, w or nw?");
    command->direction = direction_named(line);
    return command->direction != NO_DIRECTION
               ? KARST_PARSED
               : refuse(why, line, "is not a direction. Use n, ne, e, se, s, sw, w or nw.");
}

enum karst_parse crawl_parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    /* "DROP F" was typed with Caps Lock on, and means "drop f". */
    bool is_shouted = line[strcspn(line, "abcdefghijklmnopqrstuvwxyz")] == '\0';
    const char *rest = line;
    struct crawl_command command = {
        .verb = direction_named(line) != NO_DIRECTION ? VERB_MOVE : take_verb(&rest)};
    if (command.verb == NO_VERB)
        return refuse(why, line, "is no command. " USAGE);
    enum karst_parse result = parse_arguments(rest, is_shouted, &command, why);
    if (result == KARST_PARSED)
        crawl_encode(command, input);
    return result;
}

void crawl_format(const struct karst_input *input, struct karst_text *text)
{
    struct crawl_command command;
    crawl_decode(input, &command);
    unsigned takes = crawl_verbs[command.verb].takes;
    karst_say(text, "%s", crawl_verbs[command.verb].name);
    if (takes & TAKES_SLOT)
        karst_say(text, " %c", pack_letter(command.slot));
    if (takes & TAKES_DIRECTION)
        karst_say(text, " %s", crawl_direction_names[command.direction]);
    if (takes & TAKES_SQUARE)
        karst_say(text, " %d %d", square_x(command.square), square_y(command.square));

    uint8_t kind = (uint8_t)command.number;
    if (command.verb == VERB_BECOME) {
        karst_say(text, " %s", crawl_roles[kind].name);
    } else if (command.verb == VERB_WIZARD_CREATE) {
        karst_say(text, " %s", crawl_monster_kinds[kind].name);
    } else if (command.verb == VERB_WIZARD_WISH) {
        karst_say(text, " ");
        crawl_say_item(text, &(struct crawl_seen_item){kind, kind, .count = 1}, ARTICLE_NONE);
    } else if (command.number > 0) {
        karst_say(text, " %d", command.number);
    }
}
