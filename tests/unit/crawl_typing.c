/* Crawl's commands as people type them. */
#include "core/games/crawl/rules.h"
#include "tests/support/games.h"

static const char *reading_of(const char *line, enum karst_parse wanted)
{
    struct karst_input input;
    assert_int_equal(input_parse(&crawl_game, line, &input, &test_error), wanted);
    if (wanted != KARST_PARSED)
        return test_error.message;
    char typed[100];
    struct karst_text text = TEXT(typed);
    crawl_format(&input, &text);
    return test_format("%s", typed);
}

TEST(each_way_of_saying_a_command_is_that_command)
{
    static const char *const forms[][2] = {
        {"ne", "move ne"},
        {"Go North-East", "move ne"},
        {"walk south west", "move sw"},
        {"northwest", "move nw"},
        {"RUN E", "run e"},
        {"travel 10,5", "travel 10 5"},
        {"go to 0 20", "travel 0 20"},
        {"search", "search 10"},
        {"search  3", "search 3"},
        {"pick up", "pickup"},
        {",", "pickup"},
        {"get 2", "pickup 2"},
        {"drop a", "drop a"},
        {"drop F", "drop F"},
        {"Drop F", "drop F"},
        {"DROP F", "drop f"},
        {"drink f", "quaff f"},
        {"drink", "drink"},
        {"put on b", "wear b"},
        {"take off b", "remove b"},
        {"fire d south", "throw d s"},
        {"zap e e", "zap e e"},
        {">", "down"},
        {"go up", "up"},
        {"be a poacher", "become poacher"},
        {"/create an olm", "/create olm"},
        {"/create sluice king", "/create the Sluice King"},
        {"/wish Potion of Healing", "/wish potion of healing"},
        {"/wish potions of healing", "/wish potion of healing"},
        {"/wish arrows", "/wish arrow"},
        {"/wish gold", "/wish gold piece"},
        {"/wish gold pieces", "/wish gold piece"},
        {"/wish the Wellspring Pearl", "/wish Wellspring Pearl"},
        {"become the warden", "become warden"},
    };
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_string_equal(reading_of(forms[i][0], KARST_PARSED), forms[i][1]);
}

TEST(a_mistake_is_named_and_half_a_command_is_asked_about)
{
    static const char *const wrong[][2] = {
        {"dance", "\"dance\" is no command"},
        {"move up", "\"up\" is not a direction"},
        {"travel 80 1", "0 to 79"},
        {"travel 5", "not a square"},
        {"search 0", "1 to 200"},
        {"search 99999999999999999999", "1 to 200"},
        {"drop sword", "not the letter"},
        {"drop é", "not the letter"},
        {"rest 5", "more than"},
        {"/wish pony", "no item"},
        {"/level 20", "1 to 19"},
        {"become king", "no role"},
    };
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_contains(reading_of(wrong[i][0], KARST_MALFORMED), wrong[i][1]);
    assert_contains(reading_of("zap", KARST_INCOMPLETE), "Which item");
    assert_contains(reading_of("zap f", KARST_INCOMPLETE), "Which way");
}

TEST(any_bytes_that_are_accepted_are_typed_and_read_back_alike)
{
    struct run *run = test_run(&crawl_game, "role=ask", 1, 1);
    int accepted = 0;
    for (int bytes = 0; bytes < 3 * 64 * 256 * 24; bytes++) {
        struct karst_input again, input = {.size = (uint8_t)(1 + bytes % 3)};
        input.bytes[0] = (uint8_t)(bytes / 3 % 64);
        input.bytes[1] = (uint8_t)(bytes / 3 / 64);
        input.bytes[2] = (uint8_t)(bytes / 3 / 64 / 256);
        if (!crawl_game.check(run->state, 0, &input, NULL))
            continue;
        char typed[100];
        struct karst_text text = TEXT(typed);
        crawl_format(&input, &text);
        if (crawl_parse(typed, &again, NULL) != KARST_PARSED || !input_equal(&input, &again))
            fail_msg("\"%s\" is not read back", typed);
        accepted++;
    }
    require(accepted > 2 * SQUARES);
}
