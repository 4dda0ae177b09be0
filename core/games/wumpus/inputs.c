/* A hunter's inputs: which are legal, and how they are typed. */
#include <string.h>

#include "core/games/wumpus/state.h"
#include "core/text.h"

#define USAGE "Try \"move 5\", \"shoot 2 3 4\", \"climb\" or \"help\"."

__attribute__((cold)) static void refuse_move(const struct wumpus *w, int to,
                                              struct karst_text *why)
{
    const struct room *room = &w->cave.rooms[w->room];
    if (to == w->room)
        karst_say(why, "You are in room %d already. You can move to ", to);
    else
        karst_say(why, "No tunnel leads from here to room %d. You can move to ", to);
    for (int i = 0; i < room->exit_count; i++) {
        text_separate(why, i, room->exit_count, "or");
        karst_say(why, "%d", room->exits[i]);
    }
    karst_say(why, ".");
}

static bool check_shot(const struct wumpus *w, const struct karst_input *input,
                       struct karst_text *why)
{
    int count = wumpus_input_count(input), range = w->rules.range;
    if (count > range) {
        karst_say(why, "An arrow flies through %d room%s at most, and you named %d.", range,
                  text_plural(range), count);
        return false;
    }
    for (int i = 0; i < count; i++) {
        int room = wumpus_input_room(input, i);
        if (room < 1 || room > w->rules.rooms) {
            karst_say(why, "There is no room %d. The rooms are 1 to %d.", room, w->rules.rooms);
            return false;
        }
    }
    return true;
}

static bool check(const struct wumpus *w, bool plain, const struct karst_input *input,
                  struct karst_text *why)
{
    if (input->size == 3 && input->bytes[0] == WUMPUS_MOVE) {
        int to = wumpus_input_room(input, 0);
        if (to <= rooms_of(w, plain) && tunnel_leads(w, plain, w->room, to))
            return true;
        refuse_move(w, to, why);
        return false;
    }
    if (input->size >= 3 && input->size % 2 == 1 && input->bytes[0] == WUMPUS_SHOOT)
        return check_shot(w, input, why);
    return (input->size == 1 && input->bytes[0] == WUMPUS_CLIMB) || karst_say(why, USAGE);
}

bool wumpus_check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)seat;
    return check(state, false, input, why);
}

bool wumpus_check_plain(const void *state, int seat, const struct karst_input *input,
                        struct karst_text *why)
{
    (void)seat;
    return check(state, true, input, why);
}

void wumpus_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)seat;
    const struct wumpus_view *seen = view;
    uint32_t roll = karst_below(dice, 100);
    if (roll == 0) {
        wumpus_input(input, WUMPUS_CLIMB);
        return;
    }
    wumpus_input(input, roll < 20 ? WUMPUS_SHOOT : WUMPUS_MOVE);
    wumpus_input_add(input, seen->exits[karst_below(dice, seen->exit_count)]);
    for (uint32_t more = roll < 20 ? karst_below(dice, seen->range) : 0; more > 0; more--)
        wumpus_input_add(input, 1 + karst_below(dice, seen->rooms));
}

static bool is_word(const char *line, size_t length, const char *word)
{
    return strlen(word) == length && strncmp(line, word, length) == 0;
}

/* What "shoot an arrow at the wumpus in room 7" has before its rooms, once its small words go. */
static size_t objects_length(const char *rest)
{
    static const char *const objects[] = {" arrow", " wumpus"};
    size_t length = 0;
    for (size_t i = 0; i < COUNT(objects); i++)
        if (strncmp(rest + length, objects[i], strlen(objects[i])) == 0)
            length += strlen(objects[i]);
    return rest[length] == ' ' ? length : 0;
}

/* A minus sign joins two rooms, as in 2-3-4, but cannot come before the first. */
static bool parse_rooms(const char *at, struct karst_input *input, struct karst_text *why)
{
    for (at += strspn(at, " ,"); *at; at += strspn(at, " ,->")) {
        size_t digits = strspn(at, "0123456789"), length = 1 + strcspn(at + 1, " ,->");
        unsigned room = 0;
        for (size_t i = 0; i < digits && room <= UINT16_MAX; i++)
            room = room * 10 + (unsigned)(at[i] - '0');
        if (digits != length || room > UINT16_MAX)
            return karst_say(why, "\"%.*s\" is not a room's number. " USAGE,
                             (int)min64((int64_t)length, 24), at);
        if (input->size + 2 > KARST_MAX_INPUT)
            return karst_say(why, "No arrow flies as far as that. " USAGE);
        wumpus_input_add(input, room);
        at += length;
    }
    return true;
}

enum karst_parse wumpus_parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    size_t verb = strspn(line, "abcdefghijklmnopqrstuvwxyz");
    if (strcmp(line, "climb") == 0 || strcmp(line, "climb out") == 0 ||
        strcmp(line, "climb out of cave") == 0) {
        wumpus_input(input, WUMPUS_CLIMB);
        return KARST_PARSED;
    }
    bool shoots = is_word(line, verb, "s") || is_word(line, verb, "shoot");
    bool moves = is_word(line, verb, "m") || is_word(line, verb, "move");
    if (!shoots && !moves && (*line < '0' || *line > '9')) {
        karst_say(why, "A hunter cannot \"%.40s\". " USAGE, line);
        return KARST_MALFORMED;
    }
    if (shoots)
        verb += objects_length(line + verb);
    wumpus_input(input, shoots ? WUMPUS_SHOOT : WUMPUS_MOVE);
    if (!parse_rooms(line + verb, input, why))
        return KARST_MALFORMED;
    if (wumpus_input_count(input) == 0) {
        karst_say(why, shoots ? "Through which rooms?" : "To which room?");
        return KARST_INCOMPLETE;
    }
    if (!shoots && wumpus_input_count(input) > 1) {
        karst_say(why, "You move one room at a time; only arrows take a list. " USAGE);
        return KARST_MALFORMED;
    }
    return KARST_PARSED;
}

void wumpus_format(const struct karst_input *input, struct karst_text *text)
{
    static const char *const verbs[] = {"move", "shoot", "climb"};
    karst_say(text, "%s", verbs[input->bytes[0]]);
    for (int i = 0; i < wumpus_input_count(input); i++)
        karst_say(text, " %d", wumpus_input_room(input, i));
}
