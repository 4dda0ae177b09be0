/* Commands inside sentences. */
#include "core/sentence.h"

#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/test.h"

/* The input as the game writes it, or else the question or the refusal. */
static const char *reading(const struct karst_game *game, const char *half, const char *line)
{
    char room[TEXT_MAX_LINE];
    struct karst_text text = TEXT(room);
    struct karst_input input;
    if (sentence_parse(game, half, line, &text, &input, &test_error) != KARST_PARSED)
        return test_format("(%s)", test_error.message);
    text = TEXT(room);
    game->format(&input, &text);
    return test_format("%s", room);
}

#define assert_all_read(game, half, wanted, ...) \
    all_read(game, half, wanted, (const char *const[]){__VA_ARGS__, NULL})

/* A `wanted` that begins with a bracket is the start of a refusal. */
static void all_read(const struct karst_game *game, const char *half, const char *wanted,
                     const char *const *lines)
{
    for (; *lines; lines++) {
        const char *read = reading(game, half, *lines);
        if (strncmp(read, wanted, strlen(wanted) + (*wanted != '(')) != 0)
            fail_msg("'%s' is read as '%s', not '%s'", *lines, read, wanted);
    }
}

TEST(a_sentence_is_read_as_its_bare_command)
{
    assert_all_read(&wumpus_game, "", "move 5", "go to room 5!", "Move to 5.", "room 5",
                    "Go back to Room #5", "take tunnel 5", "go to 5 #7 next", "5.", "“m 5”",
                    "I’d like to walk into room number five, please", "move: 5", "move — 5",
                    "> move 5", "ｍ　５。", "Let's go to 5…", "move (5)", "m 5\u200e");
    assert_all_read(&wumpus_game, "", "shoot 2 3", "shoot 2–3", "shoot 2;3",
                    "shoot a arrow at the wumpus in 2, 3", "s 2 — 3", "s 2→3", "s [2, 3]",
                    "Shoot an arrow through rooms 2 and 3!", "fire at ‘2’, then ‘3’", "s 2、3",
                    "s 2/3");
    assert_all_read(&wumpus_game, "", "climb", "Climb out!", "climb out of the cave.");
    assert_all_read(&delve_game, "", "move n", "Go north.", "walk to the north", "N!",
                    "move-north");
    assert_all_read(&delve_game, "", "attack e", "attack to the east!", "a to the east",
                    "please a e", "hit east");
    assert_all_read(&delve_game, "", "wait", "Wait.", "wait…", ".");
}

TEST(what_might_mean_something_else_is_refused)
{
    assert_all_read(&wumpus_game, "", "(", "don't go to 5", "move 2 rooms", "m -7", "m –7",
                    "go to −7!", "m 1.5", "m .5", "s 1.5", "shoot twenty one", "shoot twenty-one",
                    "arrow to 5", "a 5", "can I climb?", "climb down", "!", "please");
    assert_all_read(&delve_game, "", "(", "leave it", "leave the room", "go d", "...", "north-east",
                    "no, wait");
}

TEST(a_sub_prompt_takes_the_rest_or_a_whole_command)
{
    assert_all_read(&wumpus_game, "s", "shoot 5", "5", "5!", "room 5", "to 5, please", "shoot 5.");
    assert_all_read(&wumpus_game, "s", "move 5", "m 5", "go to 5");
    assert_all_read(&delve_game, "m", "wait", ".");
    assert_all_read(&delve_game, "a", "move n", "move north", "Go north!");
    assert_all_read(&delve_game, "a", "attack n", "north", "to the north.");
}

TEST(a_refusal_blames_the_word_at_fault)
{
    assert_all_read(&wumpus_game, "m", "(\"north\" is not a room", "move north", "north",
                    "go to the north!");
    assert_all_read(&wumpus_game, "", "(\"x\" is not a room", "shoot 2–x", "go to x, please");
    assert_all_read(&delve_game, "m", "(\"5\" is not a direction", "move 5", "attack 5", "5");
}

static enum karst_parse parse_own(const char *line, struct karst_input *input,
                                  struct karst_text *why)
{
    (void)input;
    (void)why;
    bool known = !strcmp(line, "put key in box") || !strcmp(line, "e2-e4") ||
                 !strcmp(line, "2 north") || !strcmp(line, "move e4") ||
                 !strcmp(line, "take card 3");
    return known ? KARST_PARSED : KARST_MALFORMED;
}

TEST(a_game_keeps_the_small_words_and_punctuation_that_it_needs)
{
    static const char *const lines[][2] = {{"Please put key in box!", "put key in box"},
                                           {"“E2–e4”.", "e2-e4"},
                                           {"move to e4", "move e4"},
                                           {"go to e4", "move e4"},
                                           {"take the card three", "take card 3"},
                                           {"go two to the north", "2 north"}};
    for (size_t i = 0; i < COUNT(lines); i++) {
        char room[64];
        struct karst_text command = TEXT(room);
        assert_int_equal(sentence_parse(&(struct karst_game){.parse = parse_own}, "", lines[i][0],
                                        &command, &(struct karst_input){0}, NULL),
                         KARST_PARSED);
        assert_string_equal(room, lines[i][1]);
    }
}
