#include "core/sentence.h"

#include <string.h>

#include "core/spelling.h"

#define PUNCTUATION ".,;:!?()[]<>*&/+=`'\"-"

/* Each reading is plainer than the one before. A game may need the small words or the punctuation
 * inside its commands, as in "put key in box" and "e2-e4", so those go last. */
enum reading {
    READ_EXACT,    /* tidied, and no more */
    READ_TRIMMED,  /* in ASCII, and without the quotes, punctuation and courtesies around it */
    READ_BARE,     /* with no punctuation or small words, and with numbers in digits */
    READ_USUAL,    /* with the usual verbs, and no labels before numbers */
    READ_VERBLESS, /* for a game that has no verb for moving, whose commands are like "2 north" */
};

static const char *const courtesies[] = {
    "please", "pls",  "thanks", "ok",   "okay",  "now",  "then",  "so",   "just",
    "i",      "i'll", "i'd",    "will", "would", "want", "wanna", "like", "let's",
    "lets",   "let",  "me",     "we",   "we'll", "to",   NULL};
static const char *const small_words[] = {
    "the",    "an",      "my",  "and", "at",   "in",    "into", "onto", "through", "thru",
    "toward", "towards", "via", "a",   "back", "again", "here", "over", "next",    NULL};
/* These go only before a number: "room 2" is 2, but "2 rooms" is not. */
static const char *const labels[] = {"room", "rooms", "number", "card", "tunnel", NULL};
static const char *const numbers[] = {
    "zero",    "one",       "two",      "three",    "four",   "five",     "six",      "seven",
    "eight",   "nine",      "ten",      "eleven",   "twelve", "thirteen", "fourteen", "fifteen",
    "sixteen", "seventeen", "eighteen", "nineteen", "twenty", NULL};
static const struct {
    const char *typed, *usual;
} verbs[] = {{"go", "move"},    {"move", "move"},     {"walk", "move"},   {"step", "move"},
             {"run", "move"},   {"head", "move"},     {"enter", "move"},  {"goto", "move"},
             {"play", "move"},  {"take", "move"},     {"fire", "shoot"},  {"loose", "shoot"},
             {"hit", "attack"}, {"strike", "attack"}, {"fight", "attack"}};

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/* Whether `at` begins with this word, up to a space or its end. */
static bool begins_with(const char *at, const char *word)
{
    return strcspn(at, " ") == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

static int find_word(const char *at, const char *const *list)
{
    for (int i = 0; list[i]; i++)
        if (begins_with(at, list[i]))
            return i;
    return -1;
}

static const char *next_word(const char *at)
{
    at += strcspn(at, " ");
    return at + strspn(at, " ");
}

/* Whether the first word of `at` is a command of the game, or the start of one. */
static bool game_knows(const struct karst_game *game, const char *at)
{
    char word[KARST_MAX_NAME + 1];
    struct karst_text text = TEXT(word);
    karst_say(&text, "%.*s", (int)strcspn(at, " "), at);
    return game && game->parse(word, &(struct karst_input){0}, NULL) != KARST_MALFORMED;
}

/* A minus sign, a decimal point and an apostrophe are part of their words. */
static bool is_punctuation(const char *line, const char *at, enum reading reading)
{
    char before = (char)(at > line ? at[-1] : ' '), after = at[1];
    if (!strchr(PUNCTUATION, *at) || (*at == '-' && is_digit(after) && !is_digit(before)) ||
        (*at == '.' && is_digit(after) && !is_letter(before)) ||
        (*at == '\'' && is_letter(before) && is_letter(after)))
        return false;
    after = at[strspn(at, PUNCTUATION)];
    return reading >= READ_BARE || before == ' ' || after == ' ' || after == '\0';
}

static bool say_usual_verb(const struct karst_game *game, const char *at, enum reading reading,
                           struct karst_text *out)
{
    for (size_t i = 0; i < COUNT(verbs); i++) {
        if (!begins_with(at, verbs[i].typed))
            continue;
        if (reading == READ_USUAL || strcmp(verbs[i].usual, "move") != 0 ||
            game_knows(game, "move"))
            karst_say(out, " %s", verbs[i].usual);
        return true;
    }
    return false;
}

/* Says what the first word of `at` stands for, which may be nothing. False if it is just itself.
 * "Twenty one" must not become 20 and 1, so twenty is a number only where no other follows. */
static bool say_plainer(const struct karst_game *game, const char *at, enum reading reading,
                        struct karst_text *out)
{
    if (game_knows(game, at))
        return false;
    if (find_word(at, courtesies) >= 0)
        return reading >= READ_BARE || out->length == 0 || !*next_word(at);
    if (reading < READ_BARE)
        return false;
    int number = find_word(at, numbers), next_number = find_word(next_word(at), numbers);
    if (number >= 0 && (number < 20 || next_number < 0)) {
        karst_say(out, " %d", number);
        return true;
    }
    if (find_word(at, small_words) >= 0)
        return out->length > 0 || !begins_with(at, "a"); /* "a 5" may mean an arrow */
    if (reading == READ_BARE)
        return false;
    if (find_word(at, labels) >= 0)
        return next_number >= 0 || is_digit(*next_word(at)) ||
               find_word(next_word(at), labels) >= 0;
    return say_usual_verb(game, at, reading, out);
}

/* The sign in "room #7" begins no comment. */
static bool is_number_sign(const char *line, const char *sign)
{
    char before[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(before);
    karst_say(&text, "%s", line);
    text_tidy(before);
    const char *space = strrchr(before, ' ');
    return is_digit(sign[1]) && find_word(space ? space + 1 : before, labels) >= 0;
}

/* Where case counts, a letter by itself is a name, such as an item's, and never "a" or "I". Only
 * an "I" that opens a sentence is taken for the pronoun. */
static bool is_name(const struct karst_game *game, const char *at, const struct karst_text *out)
{
    return game && game->is_case_sensitive && is_letter(*at) && strcspn(at, " ") == 1 &&
           (out->length > 0 || !*next_word(at));
}

static void tidy_for(const struct karst_game *game, char *line)
{
    text_squeeze(line);
    if (!game || !game->is_case_sensitive)
        text_lower(line);
}

/* Words keep their case, but for a verb that the game knows only in lower case. */
static void say_words(const struct karst_game *game, const char *words, enum reading reading,
                      struct karst_text *out)
{
    char lower[TEXT_MAX_LINE + 1];
    memcpy(lower, words, strlen(words) + 1);
    text_lower(lower);
    for (const char *at = lower; *at; at = next_word(at)) {
        const char *typed = words + (at - lower);
        int length = (int)strcspn(at, " ");
        if (!is_name(game, at, out) && say_plainer(game, at, reading, out))
            continue;
        bool is_verb = out->length == 0 && length > 1 && !game_knows(game, typed);
        karst_say(out, " %.*s", length, is_verb ? at : typed);
    }
}

/* `game` may be NULL. */
static void read_as(const struct karst_game *game, const char *line, enum reading reading,
                    char read[TEXT_MAX_LINE + 1])
{
    struct karst_text out = text_over(read, TEXT_MAX_LINE + 1);
    if (reading == READ_EXACT) {
        karst_say(&out, "%s", line);
        tidy_for(game, read);
        return;
    }
    char words[TEXT_MAX_LINE + 1];
    struct karst_text folded = TEXT(words);
    spelling_fold(&folded, line);
    char *sign = strchr(words, '#');
    if (sign && is_number_sign(words, sign))
        *sign = ' ';
    text_squeeze(words);
    for (char *at = words; *at; at++)
        if (is_punctuation(words, at, reading))
            *at = ' ';
    tidy_for(game, words);
    say_words(game, words, reading, &out);
    text_squeeze(read);
}

static enum karst_parse parse(const struct karst_game *game, const char *half, const char *rest,
                              struct karst_text *command, struct karst_input *input,
                              struct karst_error *error)
{
    *command = text_over(command->data, command->size);
    karst_say(command, "%s%s%s", half, *half && *rest ? " " : "", rest);
    *input = (struct karst_input){0};
    if (!error)
        return game->parse(command->data, input, NULL);
    struct karst_text why = TEXT(error->message);
    return game->parse(command->data, input, &why);
}

/* The refusal is that of the plainest reading, whose first wrong word is the one at fault. A
 * line that holds no command at all is refused as it was typed. */
enum karst_parse sentence_parse(const struct karst_game *game, const char *half, const char *line,
                                struct karst_text *command, struct karst_input *input,
                                struct karst_error *error)
{
    char read[TEXT_MAX_LINE + 1];
    read_as(game, line, READ_EXACT, read);
    if (game->is_for_wizards && read[0] == '/') /* without its slash it would be another command */
        return parse(game, "", read, command, input, error);
    for (enum reading reading = READ_EXACT; reading <= READ_VERBLESS; reading++) {
        read_as(game, line, reading, read);
        if (reading != READ_EXACT && !read[0])
            continue;
        enum karst_parse parsed = parse(game, half, read, command, input, error);
        if (parsed == KARST_MALFORMED && *half &&
            (game_knows(game, read) ||
             game->parse(read, &(struct karst_input){0}, NULL) != KARST_MALFORMED))
            parsed = parse(game, "", read, command, input, error);
        if (parsed != KARST_MALFORMED)
            return parsed;
    }
    if (*half || game_knows(game, read))
        return KARST_MALFORMED;
    read_as(game, line, READ_EXACT, read);
    return parse(game, "", read, command, input, error);
}

enum karst_parse sentence_parse_exactly(const struct karst_game *game, const char *line,
                                        struct karst_input *input, struct karst_error *error)
{
    char read[TEXT_MAX_LINE + 1], whole[TEXT_MAX_LINE + 1];
    struct karst_text command = TEXT(whole);
    read_as(game, line, READ_EXACT, read);
    return parse(game, "", read, &command, input, error);
}

bool sentence_is(const char *line, const char *word)
{
    char read[TEXT_MAX_LINE + 1];
    read_as(NULL, line, READ_BARE, read);
    return strcmp(read, word) == 0;
}
