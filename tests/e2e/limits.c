/* Each stated limit, met and then exceeded, under a cap on memory and processor time. */
#include "core/games/wumpus/wumpus.h"
#include "recorder/writer.h"
#include "tests/support/caps.h"
#include "tests/support/games.h"
#include "tests/support/hunts.h"

#define GREEDY "python3 -c 'bytearray(300 << 20)'"

static const struct caps usual = {0};

TEST(the_cap_lets_karst_start_and_stops_a_greedy_program)
{
    if (TEST_SANITIZED)
        skip();
    assert_capped(usual, "karst --version", 0, KARST_VERSION);
    assert_capped(usual, GREEDY, 1, "MemoryError");
    cap_this_process();
    assert_contains(sh(GREEDY).err, "MemoryError");
}

TEST(the_cap_ends_with_its_test)
{
    assert_int_equal(sh(GREEDY).status, 0);
}

TEST(a_line_has_4_kib)
{
    assert_contains(sh_ok("printf '%%4096s\\n' 9 | karst play --seed 4"), "> move 9");
    assert_lacks(sh_ok("printf '%%4097s\\n' 9 | karst play --seed 4"), "> move 9");
#define ENDLESS "tr '\\0' x < /dev/zero"
    assert_capped(usual, "(printf '{\"'; " ENDLESS ") | karst import - -o a.karst", 2, "7168 KiB");
    assert_capped(usual, ENDLESS " | karst play --config -", 2, "4096");
}

TEST(a_line_of_a_log_has_1_gib)
{
    assert_capped(usual, "karst diff --traces /dev/zero /dev/null", 2, "1 GiB");
}

TEST(a_name_has_32_bytes_and_chat_200)
{
    sh_ok("karst play --players a%031d", 0);
    assert_contains(sh_trouble("karst play --players é%031d", 0), "at most 32 bytes");
    const char *log = "{\"game\": \"wumpus\", \"seed\": 1}\\n{\"seat\": 0, \"chat\": \"%0*d\"}";
    sh_ok("printf '%s' 200 0 | karst import - -o a.karst && karst verify a.karst", log);
    assert_contains(sh_trouble("printf '%s' 201 0 | karst import - -o b.karst", log), "200 bytes");
}

TEST(a_settings_file_has_1_mib)
{
    assert_capped(usual, "yes '#      ' | head -c 1048576 > a.ini; karst play --config a.ini", 0,
                  "");
    assert_capped(usual, "echo >> a.ini; karst play --config a.ini", 2, "1 MiB");
}

TEST(reading_holds_one_record_of_16_mib_at_a_time)
{
    struct writer writer;
    void *zeros = test_defer(free, calloc(1, RECORD_MAX_UNPACKED));
    assert_ok(writer_create(&writer, "a.karst", false, &test_error));
    writer_game(&writer, test_run(&wumpus_game, "", 1, 0), (struct note){0, -1});
    writer_record(&writer, RECORD_NODE, zeros, RECORD_MAX_SIZE);
    for (int i = 0; i < 5; i++)
        writer_record(&writer, RECORD_EVIDENCE, zeros, RECORD_MAX_UNPACKED);
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
    assert_capped(usual, "karst verify a.karst", 0, "unfinished");
}

TEST(a_game_has_100_million_turns)
{
    struct run *run = test_run(&wumpus_game, "", 1, 4);
    run->turn = RUN_MAX_TURNS - 1;
    assert_ok(test_type(run, "m 1"));
    assert_int_equal(test_type(run, "m 8"), KARST_REFUSED);
    assert_contains(test_error.message, "at most 100000000 turns");
    assert_contains(sh_trouble("karst sim wumpus --max-turns 100000001"), "100000000");
}

TEST(an_html_export_has_6_mib_of_frames)
{
    const char *export =
        "karst export \"$KARST_SOURCE/tests/golden/crawl-won.karst\" -o a.html --format html";
    assert_capped(usual, export, 0, "The page has room for turns 0 to ");
    const char *data = rest_of_line(file_text("a.html"), "id=\"replay\">");
    json_t *page = test_defer_json(json_loads(data, JSON_DISABLE_EOF_CHECK, NULL));
    json_t *frames = json_at(page, "clips.0.frames");
    size_t bytes = 0;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        require(bytes < 6 << 20); /* so the last frame is the one that reached the limit */
        bytes += json_dumpb(json_array_get(frames, i), NULL, 0, JSON_COMPACT);
    }
    require(bytes >= 6 << 20);
}
