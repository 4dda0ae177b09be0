/* karst serve, as any HTTP client meets it. */
#include "tests/support/board.h"

#include <signal.h>
#include <zstd.h>

#include "cli/board/rate_limit.h"
#include "recorder/pack.h"
#include "replay/scores/entry.h"
#include "tests/support/hunts.h"

#define CLASSIC "scores.json?game=wumpus&preset=classic"

static json_t *classic_rows(struct served board)
{
    return json_at(board_json(board, CLASSIC, NULL, 200), "ladders.0.rows");
}

static const char *refusal(struct served board, const char *file, long status)
{
    json_t *answer = board_post(board, file, status);
    assert_string_equal(json_text_at(answer, "status"), "refused");
    return json_text_at(answer, "reason");
}

TEST(every_hunter_gets_a_row_that_links_to_the_replay)
{
    struct served board = serve_board("");
    make_game("a.karst", (struct made){1, .names = {"<b>\"Zoë\"&", "李雷\x1b[2J", "=1+1"}});
    json_t *receipt = board_post(board, "a.karst", 201);
    assert_string_equal(json_text_at(receipt, "status"), "accepted");
    assert_string_equal(json_text_at(receipt, "digest"), digest_of("a.karst"));

    json_t *rows = classic_rows(board);
    assert_int_equal(json_array_size(rows), 3);
    for (int i = 0; i < 3; i++) {
        json_t *row = json_array_get(rows, i);
        json_t *told = json_array_get(json_at(receipt, "places"), i);
        assert_string_equal(json_text_at(told, "name"), json_text_at(row, "name"));
        assert_int_equal(json_number_at(told, "place"), i + 1);
    }
    const char *page = board_text(board, "", NULL, 200), *link = json_text_at(rows, "0.replay");
    assert_contains(page, "&lt;b&gt;&quot;Zoë&quot;&amp;");
    assert_contains(page, "李雷\\x1b[2J");
    assert_lacks(page, "<script");
    assert_contains(page, test_format("href=\"%s\"", link));
    const char *replay = board_text(board, link, NULL, 200);
    assert_contains(replay, "id=\"replay\"");
    json_t *frames = board_json(board, test_format("%s/frames?at=1", link), NULL, 200);
    assert_true(json_array_size(json_at(frames, "clips.0.frames")) > 1);
    assert_true(json_is_null(json_at(frames, "recordings.0.file")));
    assert_lacks(replay, "<b>\\\"Zo");
    stop_board(board, SIGINT);
}

TEST(the_top_50_are_those_of_karst_scores_and_survive_a_kill)
{
    struct served board = serve_board("--rate 1000");
    for (uint64_t seed = 1; seed <= 70; seed++) {
        const char *file = test_format("%02d.karst", (int)seed);
        make_game(file, (struct made){seed, .preset = seed % 10 ? "classic" : "yob"});
        board_post(board, file, 201);
    }
    json_t *ours = classic_rows(board);
    json_t *theirs = json_at(sh_json("karst scores --json ."), "ladders.0.rows");
    assert_int_equal(json_array_size(ours), 50);
    for (size_t i = 0; i < 50; i++)
        assert_string_equal(json_text_at(json_array_get(ours, i), "digest"),
                            json_text_at(json_array_get(theirs, i), "digest"));
    assert_int_equal(json_array_size(json_at(board_json(board, "scores.json?preset=YOB", NULL, 200),
                                             "ladders.0.rows")),
                     7);

    const char *before = board_text(board, "scores.json", NULL, 200);
    stop_board(board, SIGKILL);
    sh_ok("head -c 50 01.karst > hall/torn.karst");
    board = serve_board("--rate 1000");
    assert_contains(file_text("serve.err"), "torn.karst is left off the board");
    assert_string_equal(board_text(board, "scores.json", NULL, 200), before);
    int unplaced = 0;
    for (int seed = 1; seed <= 70; seed++) {
        json_t *receipt = board_post(board, test_format("%02d.karst", seed), 200);
        unplaced += json_is_null(json_at(receipt, "places.0.place"));
    }
    assert_int_equal(unplaced, 70 - 50 - 7);
    stop_board(board, SIGTERM);
}

TEST(a_party_is_entered_once_with_its_signatures_and_without_its_chat)
{
    struct served board = serve_board("");
    make_game("a.karst", (struct made){3, "delve", .names = {"ana", "bo"}, .is_party = true});
    json_t *first = board_post(board, "a.karst", 201), *second = board_post(board, "a.karst", 200);
    assert_string_equal(json_text_at(second, "status"), "known");
    assert_true(json_equal(json_at(first, "places"), json_at(second, "places")));

    struct board_answer copy = ask_board(board, json_text_at(first, "recording"), NULL, NULL);
    file_write("copy.karst", test_defer(free, copy.body.data), copy.body.size);
    assert_string_equal(digest_of("copy.karst"), digest_of("a.karst"));
    assert_int_equal(json_array_size(json_at(sh_json("karst verify --json copy.karst"), "signed")),
                     2);
    assert_string_equal(sh_ok("grep -l '" MADE_CHAT "' *.karst hall/*"), "a.karst\n");
    assert_lacks(board_text(board, json_text_at(first, "replay"), NULL, 200), MADE_CHAT);
    stop_board(board, SIGINT);
}

TEST(games_that_do_not_count_are_refused_with_the_reason)
{
    struct served board = serve_board("");
    play_typing(HUNT, "--seed 4 -o chosen.karst");
    play_typing("", "-o unfinished.karst");
    play_typing("hint\nclimb\n", "-o hinted.karst");
    sh_ok("karst play --bot nose -o bot.karst && karst sim wumpus --games 5 --record batch.karst");
    make_game("custom.karst", (struct made){1, .settings = "arrows=9"});
    make_game("first.karst", (struct made){.seed = 1});
    make_game("second.karst", (struct made){1, .preset = "yob"});
    assert_contains(refusal(board, "chosen.karst", 422), "seed was chosen");
    assert_contains(refusal(board, "unfinished.karst", 422), "not played to its end");
    assert_contains(refusal(board, "hinted.karst", 422), "hint");
    sh_ok("printf '/map\\nup\\n' | karst play crawl --wizard -o wizard.karst");
    assert_contains(refusal(board, "wizard.karst", 422), "a wizard");
    assert_contains(refusal(board, "bot.karst", 422), "a bot played");
    assert_contains(refusal(board, "batch.karst", 422), "simulation");
    assert_contains(refusal(board, "custom.karst", 422), "rules are custom");
    assert_int_equal(json_array_size(classic_rows(board)), 0);
    board_post(board, "first.karst", 201);
    assert_contains(refusal(board, "second.karst", 409), "another game on its seed");
    stop_board(board, SIGINT);
}

TEST(a_game_with_a_large_state_has_a_ladder_like_any_other)
{
    struct served board = serve_board("");
    play_typing("become poacher\nup\n", "crawl --nick ana -o a.karst");
    board_post(board, "a.karst", 201);
    json_t *ladders = board_json(board, "scores.json?game=crawl", NULL, 200);
    assert_string_equal(json_text_at(ladders, "ladders.0.rows.0.name"), "ana");
    assert_contains(board_text(board, test_format("games/%s", digest_of("a.karst")), NULL, 200),
                    "no Pearl");
    stop_board(board, SIGINT);
}

TEST(a_score_cannot_be_claimed)
{
    struct served board = serve_board("");
    make_game("true.karst", (struct made){2, .walk = 5});
    struct playback game;
    struct writer forged;
    writer_in_memory(&forged);
    playback_open(&game, "true.karst", karst_games(), RUN_QUIET);
    require(playback_game(&game, 0));
    writer_game(&forged, &game.run, game.note);
    require(playback_drain(&game));
    game.run.turn = 0; /* the ending, without the turns that led to it */
    writer_end(&forged, &game.run, END_FINISHED);
    file_write("forged.karst", forged.pending.data, forged.pending.size);
    writer_close(&forged);
    playback_close(&game, NULL);
    assert_contains(refusal(board, "forged.karst", 422), "and replays to");

    struct buffer flipped = file_read("true.karst");
    flipped.data[flipped.size / 2] ^= 1;
    assert_contains(board_text(board, "games", &flipped, 422), "it does not replay (byte");
    assert_contains(board_text(board, "games", &(struct buffer){0}, 422), "before any game");
    stop_board(board, SIGINT);
}

TEST(size_and_replay_time_are_limited)
{
    struct served board = serve_board("--replay-ms 60000");
    make_game("long.karst", (struct made){1, .walk = 40000});
    struct buffer plain = file_read("long.karst"), packed = {0};
    require(plain.size > ENTRY_MAX_UPLOAD);
    assert_contains(board_text(board, "games", &plain, 413), "more than 1 MiB");
    struct board_answer chunked = ask_board(board, "games", &plain, "Transfer-Encoding: chunked");
    buffer_free(&chunked.body);
    assert_int_equal(chunked.status, 413);
    pack(plain.data, plain.size, &packed);
    test_defer(free, packed.data);
    board_json(board, "games", &packed, 201);

    uint8_t room[8192];
    struct buffer bomb = BUFFER(room);
    bomb.size =
        ZSTD_compress(room, sizeof room, test_defer(free, calloc(RECORD_MAX_UNPACKED + 1, 1)),
                      RECORD_MAX_UNPACKED + 1, 1);
    require(!ZSTD_isError(bomb.size));
    assert_contains(board_text(board, "games", &bomb, 422), "at most 64 MiB");
    stop_board(board, SIGINT);

    board = serve_board("--replay-ms 1");
    assert_contains(board_text(board, "games", &packed, 422), "more than 1 ms to replay");
    stop_board(board, SIGINT);
}

static long status_from(struct served board, const char *addresses)
{
    struct board_answer answer = ask_board(board, "games", &(struct buffer){0},
                                           test_format("X-Forwarded-For: %s", addresses));
    buffer_free(&answer.body);
    assert_int_equal(answer.retry_after_s > 0, answer.status == 429);
    return answer.status;
}

TEST(the_rate_is_limited_by_an_address_that_only_a_proxy_may_name)
{
    struct served board = serve_board("--rate 1");
    assert_int_equal(status_from(board, "192.0.2.1"), 422);
    assert_int_equal(status_from(board, "192.0.2.2"), 429);
    board_text(board, "", NULL, 200);
    stop_board(board, SIGINT);

    board = serve_board("--rate 1 --proxied");
    assert_int_equal(status_from(board, "192.0.2.1"), 422);
    assert_int_equal(status_from(board, "192.0.2.9, ::ffff:192.0.2.1"), 429);
    /* Any one address may happen to share a bucket with the first. */
    assert_true(status_from(board, "192.0.2.2") == 422 || status_from(board, "192.0.2.3") == 422);
    stop_board(board, SIGINT);
}

TEST(an_allowance_comes_back_evenly_and_covers_an_ipv6_network)
{
    static struct rate_limit limit;
    rate_limit_init(&limit, 6);
    for (int i = 0; i < 6; i++)
        assert_int_equal(rate_limit_take(&limit, NULL, test_format("2001:db8::%d", i), 1000000), 0);
    assert_int_equal(rate_limit_take(&limit, NULL, "2001:db8::9", 1000000), 10);
    assert_int_equal(rate_limit_take(&limit, NULL, "2001:db8::9", 10999000), 1);
    assert_int_equal(rate_limit_take(&limit, NULL, "2001:db8::9", 11000000), 0);
    assert_int_equal(rate_limit_take(&limit, NULL, "2001:db8::9", 11000000), 10);
}

TEST(a_game_that_cannot_be_stored_is_not_accepted)
{
    make_game("a.karst", (struct made){.seed = 1});
    struct served board = serve_board("--quota 0");
    assert_string_equal(json_text_at(board_post(board, "a.karst", 507), "status"), "later");
    stop_board(board, SIGINT);

    board = serve_board("");
    sh_ok("rmdir hall");
    assert_lacks(json_text_at(board_post(board, "a.karst", 500), "reason"), "hall");
    assert_contains(file_text("serve.err"), "cannot write hall/");
    assert_int_equal(json_array_size(classic_rows(board)), 0);
    sh_ok("mkdir hall");
    board_post(board, "a.karst", 201);
    stop_board(board, SIGINT);
}

TEST(nothing_else_is_served_and_nothing_clears_the_board)
{
    struct served board = serve_board("");
    make_game("a.karst", (struct made){.seed = 1});
    const char *link = json_text_at(board_post(board, "a.karst", 201), "replay");
    const char *const missing[] = {
        "games/",      "games/..%2fa.karst",     "hall",
        "?game=chess", test_format("%s0", link), test_format("%s.part", link)};
    for (size_t i = 0; i < COUNT(missing); i++)
        board_json(board, missing[i], NULL, 404);
    const char *const present[] = {"", "scores.json", "games", link};
    for (size_t i = 0; i < COUNT(present); i++)
        assert_contains(
            sh_ok("python3 -c 'import http.client as h; "
                  "c = h.HTTPConnection(\"127.0.0.1\", %d); c.request(\"DELETE\", \"/%s\"); "
                  "r = c.getresponse(); print(r.status, r.headers[\"Allow\"])'",
                  board.port, present[i]),
            i == 2 ? "405 POST" : "405 GET, HEAD");
    assert_int_equal(json_array_size(classic_rows(board)), 1);

    assert_contains(sh_trouble("karst serve --listen 0 --dir hall"), "another karst is serving");
    assert_contains(sh_trouble("karst serve --listen %d --dir other", board.port), "in use");
    assert_contains(sh_trouble("karst serve --listen 0 --dir a.karst"), "cannot keep a board");
    stop_board(board, SIGINT);
}

TEST(a_browser_gets_its_errors_as_a_page)
{
    struct served board = serve_board("");
    struct board_answer answer =
        ask_board(board, "games/none", NULL, "Accept: text/html,*/*;q=0.8");
    const char *page = test_format("%s", (const char *)answer.body.data);
    buffer_free(&answer.body);
    assert_int_equal(answer.status, 404);
    assert_contains(page, "Sorry: there is no such game on this board.</p>");
    assert_contains(page, "href=\"./../\"");
    assert_string_equal(json_text_at(board_json(board, "games/none", NULL, 404), "status"),
                        "refused");
    stop_board(board, SIGINT);
}

TEST(a_lost_file_is_restored_by_posting_and_drafts_do_not_outlive_a_crash)
{
    sh_ok("mkdir hall; touch hall/000000001-ab.karst.1.part hall/notes.part");
    struct served board = serve_board("");
    assert_string_equal(sh_ok("ls hall; rm hall/notes.part"), "notes.part\n");
    make_game("a.karst", (struct made){.seed = 1});
    const char *link = json_text_at(board_post(board, "a.karst", 201), "replay");
    sh_ok("rm hall/*");
    assert_contains(board_text(board, link, NULL, 404), "posting the game again");
    board_post(board, "a.karst", 200);
    sh_ok("truncate -s 20 hall/*");
    board_post(board, "a.karst", 200);
    assert_contains(board_text(board, link, NULL, 200), "id=\"replay\"");
    stop_board(board, SIGINT);
}

TEST(a_blank_name_is_refused_but_one_that_is_stored_stays)
{
    sh_ok("mkdir hall");
    make_game("hall/000000001-old.karst", (struct made){1, .names = {" "}});
    make_game("a.karst", (struct made){2, .names = {"ana", "\u200b"}});
    struct served board = serve_board("");
    assert_contains(refusal(board, "a.karst", 422), "blank");
    assert_int_equal(json_array_size(classic_rows(board)), 1);
    stop_board(board, SIGINT);
}
