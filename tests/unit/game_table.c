/* Keyed dice, rows of structs and files, as a game and a user of the library meet them. */
#include "core/game.h"
#include "core/games/wumpus/wumpus.h"
#include "core/isaac64.h"
#include "core/setup.h"
#include "tests/support/games.h"

#define LEVEL "<..>\n"

static void count_draw(void *count, const struct draw *draw)
{
    assert_string_equal(draw->file, "game_table.c");
    ++*(int *)count;
}

TEST(keyed_dice_are_isaac64_and_leave_the_turns_own_as_they_fall)
{
    int traced = 0;
    struct karst_dice dice = karst_dice_open(77, 9), alone = karst_dice_open(77, 9);
    dice.tracer = &(struct karst_tracer){count_draw, &traced};
    struct karst_stream outer, inner;
    struct karst_dice *keyed = karst_stream_open(&inner, karst_stream_open(&outer, &dice, 1), 5);
    struct karst_isaac64 expected;
    isaac64_key(&expected, 77, 5);
    for (int i = 0; i < 600; i++) {
        assert_int_equal(karst_below(keyed, 1000), karst_isaac64_next(&expected) % 1000);
        assert_int_equal(karst_below(&dice, 1000), karst_below(&alone, 1000));
    }
    assert_int_equal(dice.draws, 1200);
    assert_int_equal(traced, 1200);
}

struct herd {
    uint8_t bytes[100];
    struct {
        int8_t age;
        uint16_t weights[2];
    } cows[40];
};

static void list_in_spans(const void *object, const struct karst_setup *setup,
                          struct karst_fields *list)
{
    const struct herd *herd = object;
    KARST_ARRAY(list, herd->bytes, 100, 0, UINT8_MAX, "bytes");
    KARST_MEMBERS(list, herd->cows, setup->seats, age, INT8_MIN, INT8_MAX, "cows");
    KARST_MEMBERS(list, herd->cows, setup->seats, weights[1], 0, UINT16_MAX, "cows");
}

TEST(members_are_named_found_and_encoded_as_single_fields_are)
{
    struct herd herd = {0};
    struct karst_fields fields;
    assert_ok(fields_open(&fields, list_in_spans, &herd, sizeof herd,
                          &(struct karst_setup){.seats = 40}, &test_error));
    assert_int_equal(fields.span_count, 3);
    struct karst_dice dice = karst_dice_open(1, 0);
    for (int changes = 0; changes < 200; changes++) {
        uint32_t number = karst_below(&dice, fields.count), found;
        struct field changed = fields_at(&fields, number);
        field_put(changed, &herd, karst_below(&dice, changes % 2 ? 64 : 1000));
        assert_ok(fields_find(&fields, field_path(changed, (char[KARST_MAX_PATH + 1]){0}), &found,
                              &test_error));
        assert_int_equal(found, number);

        uint8_t quick[1000], plain[1000];
        struct buffer expected = BUFFER(plain);
        for (int i = 0; i < 180; i++)
            put_signed(&expected, i < 100   ? herd.bytes[i]
                                  : i < 140 ? herd.cows[i - 100].age
                                            : herd.cows[i - 140].weights[1]);
        assert_int_equal(fields_encode(&fields, &herd, quick) - quick, expected.size);
        assert_memory_equal(quick, plain, expected.size);
    }
    assert_string_equal(field_path(fields_at(&fields, 179), (char[KARST_MAX_PATH + 1]){0}),
                        "cows[39].weights[1]");
    fields_close(&fields);

    assert_int_equal(fields_open(&fields, list_in_spans, &herd, sizeof herd,
                                 &(struct karst_setup){.seats = 41}, &test_error),
                     KARST_REFUSED);
    assert_contains(test_error.message, "'cows[].age' lies outside the state");
}

static bool check_level(const struct karst_game *game, int setting, const char *text, size_t size,
                        struct karst_dice *dice, struct karst_text *why)
{
    (void)game, (void)setting, (void)dice;
    return memchr(text, '<', size) || karst_say(why, "1:1: there is no way in");
}

/* The hunt, with a file for its last setting. */
static const struct karst_game *hunt(void)
{
    static struct karst_setting settings[KARST_MAX_SETTINGS];
    static struct karst_game game;
    size_t count = (size_t)game_setting_count(&wumpus_game);
    memcpy(settings, wumpus_game.settings, count * sizeof *settings);
    settings[count] = (struct karst_setting){"level", "a file", KARST_FILE, "", .max = 99};
    game = wumpus_game;
    game.settings = settings;
    game.check_file = check_level;
    return &game;
}

/* The file's bytes are gone by the time that this returns. */
static struct karst_session *hunt_in(const char *level)
{
    char *bytes = strdup(level);
    struct karst_options options = {sizeof options, .file = bytes, .file_size = strlen(level)};
    struct karst_session *session;
    karst_create(hunt(), &options, &session, &test_error);
    free(bytes);
    return session ? test_defer_close(session) : NULL;
}

TEST(a_file_goes_with_clones_and_snapshots)
{
    struct karst_session *first = hunt_in(LEVEL), *other = hunt_in("\n" LEVEL), *clone;
    require(first && other);
    assert_ok(karst_clone(first, &clone, &test_error));
    test_defer_close(clone);
    const struct karst_setup *setup = karst_setup_of(clone);
    assert_string_equal(karst_file(setup, game_file_setting(setup->game), NULL), LEVEL);
    assert_null(karst_file(setup, 0, NULL));

    const void *snapshot;
    size_t size;
    assert_ok(karst_snapshot(first, &snapshot, &size, &test_error));
    assert_ok(karst_restore(clone, snapshot, size, &test_error));
    assert_int_equal(karst_restore(other, snapshot, size, NULL), KARST_REFUSED);
    assert_int_equal(karst_copy(other, first, NULL), KARST_REFUSED);
}

TEST(the_library_reads_no_path_and_names_a_fault)
{
    assert_null(hunt_in("nonsense\n"));
    assert_contains(test_error.message, "level:1:1: ");
    struct karst_session *session;
    struct karst_options options = {sizeof options, .settings = "level=mine.txt"};
    assert_int_equal(karst_create(hunt(), &options, &session, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "a file cannot be named here");
}

TEST(a_stored_file_must_be_the_one_that_its_setting_names)
{
    const struct karst_game *const games[] = {hunt(), NULL};
    struct buffer encoded = {0};
    struct karst_setup setup;
    setup_encode(karst_setup_of(hunt_in(LEVEL)), &encoded);
    test_defer(free, encoded.data);
    struct cursor in = cursor_over(encoded.data, encoded.size);
    assert_ok(setup_decode(&in, games, &setup, &test_error));
    in = cursor_over(encoded.data, encoded.size - 1);
    assert_int_equal(setup_decode(&in, games, &setup, NULL), KARST_DAMAGED);
    memcpy(strstr((char *)encoded.data + encoded.size - sizeof LEVEL, "<..>"), ">..<", 4);
    in = cursor_over(encoded.data, encoded.size);
    assert_int_equal(setup_decode(&in, games, &setup, NULL), KARST_DAMAGED);
}
