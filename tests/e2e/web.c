/* The server behind --web, over loopback. The page itself is tested in tests/web. */
#include <curl/curl.h>
#include <signal.h>

#include "core/karst_ui.h"
#include "tests/support/caps.h"
#include "tests/support/clock.h"
#include "tests/support/shell.h"

#define HUNT "--seed 1 --set 'pits=0 bats=0'" /* room 11, by 10, 12 and 19; the wumpus is in 20 */

struct served {
    pid_t pid;
    const char *printed; /* the URL as karst gave it */
    const char *origin;  /* its port on 127.0.0.1 */
    const char *url;     /* that, and the token */
};

struct reply {
    long status;
    const char *head, *body;
};

static struct served serve(const char *command)
{
    sh_ok("rm -f out err");
    struct served served = {.pid = sh_start("exec karst %s > out 2> err", command)};
    await_text("out", "\n");
    served.printed = file_text("out");
    const char *port = strrchr(served.printed, ':'), *token = strchr(port, '/');
    served.origin = test_format("http://127.0.0.1%.*s", (int)(token - port), port);
    served.url = test_format("%s%.*s", served.origin, (int)strcspn(token, "?\n"), token);
    return served;
}

static int stop(struct served served)
{
    kill(served.pid, SIGINT);
    return sh_wait(served.pid);
}

/* A POST if there is a body. */
static struct reply ask(const char *url, const char *path, const char *header, const char *body)
{
    CURL *curl = curl_easy_init();
    FILE *head = fopen("head", "w"), *content = fopen("content", "w");
    require(curl && head && content);
    struct curl_slist *headers = header ? curl_slist_append(NULL, header) : NULL;
    curl_easy_setopt(curl, CURLOPT_URL, test_format("%s%s", url, path));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 60L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, head);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, content);
    if (body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    fclose(head);
    fclose(content);
    assert_int_equal(result, CURLE_OK);
    return (struct reply){status, file_text("head"), file_text("content")};
}

static json_t *state_of(struct served served)
{
    assert_int_equal(ask(served.url, "state", NULL, NULL).status, 200);
    return sh_json("cat content");
}

static long post_line(struct served served, int ticket, const char *line)
{
    const char *body = test_format("{\"ticket\": %d, \"line\": \"%s\"}", ticket, line);
    return ask(served.url, "line", NULL, body).status;
}

static int turn_of(struct served served)
{
    return (int)json_number_at(state_of(served), "scene.turn");
}

TEST(it_listens_on_loopback_with_a_new_token_each_time)
{
    struct served first = serve("play --web"), second = serve("play --web");
    assert_string_equal(first.printed, test_format("%s\n", first.url));
    const char *token = first.url + strlen(first.origin);
    assert_int_equal(strlen(token), strlen("//") + 32);
    assert_int_equal(ask(second.origin, token, NULL, NULL).status, 403);

    struct reply page = ask(first.url, "", NULL, NULL);
    assert_int_equal(page.status, 200);
    assert_contains(page.head, "frame-ancestors 'none'");
    assert_contains(page.head, "no-store");
    assert_contains(page.body, "default-src 'none'");
    assert_int_equal(stop(first), 0);
    assert_string_equal(sh_ok("find . -name '*.karst'"), "");
}

TEST(requests_without_the_token_or_from_elsewhere_are_refused)
{
    static const char *const strangers[] = {
        "Origin: http://elsewhere.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Host: elsewhere.example",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    };
    const char *move = "{\"ticket\": 1, \"line\": \"move 10\"}";
    struct served served = serve("play --web " HUNT);
    const char *cut = test_format("%.*s", (int)strlen(served.url) - 2, served.url);
    assert_int_equal(ask(served.origin, "/", NULL, NULL).status, 403);
    assert_int_equal(ask(served.origin, "/line", NULL, move).status, 403);
    assert_int_equal(ask(cut, "/state", NULL, NULL).status, 403);
    assert_int_equal(ask(cut, "x/line", NULL, move).status, 403);
    for (size_t i = 0; i < COUNT(strangers); i++) {
        assert_int_equal(ask(served.url, "state", strangers[i], NULL).status, 403);
        assert_int_equal(ask(served.url, "line", strangers[i], move).status, 403);
    }
    assert_int_equal(turn_of(served), 0);
    const char *own = test_format("Origin: %s", served.origin);
    assert_int_equal(ask(served.url, "line", own, move).status, 200);
    assert_int_equal(turn_of(served), 1);
}

TEST(a_ticket_plays_once_and_a_late_line_not_at_all)
{
    struct served served = serve("play --web -o game.karst " HUNT);
    assert_int_equal(post_line(served, 1, "shoot 12"), 200);
    assert_int_equal(post_line(served, 1, "shoot 12"), 409);
    const char *late = "{\"ticket\": 2, \"turn\": 0, \"line\": \"shoot 12\"}";
    assert_int_equal(ask(served.url, "line", NULL, late).status, 409);
    assert_int_equal(turn_of(served), 1);
    assert_int_equal(post_line(served, 2, "quit"), 200);
    assert_int_equal(sh_wait(served.pid), 0);
    assert_contains(file_text("err"), "Saved at turn 1");

    served = serve("play --web --resume game.karst");
    assert_contains(ask(served.url, "state", NULL, NULL).body, "> shoot 12");
    assert_int_equal(json_number_at(state_of(served), "scene.picture.chart.arrows"), 4);
}

TEST(bad_posts_change_nothing)
{
    static const char *const bad[] = {
        "",
        "move 10",
        "[1]",
        "{\"ticket\": 1}",
        "{\"ticket\": 1, \"line\": 10}",
        "{\"ticket\": 1, \"line\": \"move 10\\nclimb\"}",
        "{\"ticket\": 1, \"line\": \"m\\u0000\"}",
        "{\"ticket\": 1, \"line\": \"\xff\"}",
    };
    struct served served = serve("play --web " HUNT);
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(ask(served.url, "line", NULL, bad[i]).status, 400);
    assert_int_equal(post_line(served, 1, test_format("%4097s", "climb")), 400);
    assert_int_equal(post_line(served, 1, test_format("%99999s", "climb")), 413);
    assert_contains(ask(served.url, "begin", NULL, "{\"ticket\": 1}").body, "under way");
    assert_int_equal(ask(served.url, "nothing", NULL, NULL).status, 404);
    assert_int_equal(ask(served.url, "state?log=9223372036854775807&after=x", NULL, NULL).status,
                     200);
    assert_int_equal(turn_of(served), 0);
    assert_int_equal(post_line(served, 1, test_format("%4096s", "climb")), 200);
    assert_string_equal(json_text_at(state_of(served), "scene.outcome"), "climbed_out");
    assert_int_equal(stop(served), 0);
}

/* What the page is given, after one line. */
static const char *seen_after(const char *setup, const char *line)
{
    struct served served = serve(test_format("play --web %s", setup));
    assert_int_equal(post_line(served, 1, line), 200);
    json_t *state = state_of(served);
    json_object_del(state, "serial");
    assert_int_equal(stop(served), 0);
    return test_defer(free, json_dumps(state, 0));
}

TEST(two_caves_that_tell_one_story_give_the_page_the_same_bytes)
{
    const char *twin = "--seed 13 --set 'pits=0 bats=0'";
    assert_contains(sh_ok("echo climb | karst play " HUNT), "The wumpus was in room 20.");
    assert_contains(sh_ok("echo climb | karst play %s", twin), "The wumpus was in room 9.");
    assert_string_equal(seen_after(HUNT, "shoot 12"), seen_after(twin, "shoot 12"));
}

#define FROGS "--load \"$KARST_BUILD/frogs.so\" play frogs --web --players ana,bo --seed 3"

static int ticket_of(struct served served)
{
    return (int)json_number_at(state_of(served), "ticket");
}

static const char *post_key(struct served served, int key)
{
    const char *body = test_format("{\"ticket\": %d, \"key\": %d}", ticket_of(served), key);
    return ask(served.url, "key", NULL, body).body;
}

static const char *state_text(struct served served)
{
    json_t *state = state_of(served);
    json_object_del(state, "serial");
    json_object_del(state, "ticket");
    return test_defer(free, json_dumps(state, 0));
}

/* All that bo is given, at the hand-over and after it, once ana has swapped one of her cards. */
static const char *seen_by_bo(int slot, const char **seen_by_ana)
{
    struct served served = serve(FROGS);
    assert_int_equal(post_line(served, 1, ""), 200);
    assert_string_equal(post_key(served, KARST_KEY_OWN + slot), "{\"refusal\":null}");
    *seen_by_ana = state_text(served);
    post_key(served, 'x');
    const char *seen = state_text(served);
    post_line(served, ticket_of(served), "");
    seen = test_format("%s%s", seen, state_text(served));
    post_key(served, KARST_KEY_UP);
    seen = test_format("%s%s", seen, state_text(served));
    for (int turn = 0; turn < 3; turn++) {
        post_line(served, ticket_of(served), "");
        if (json_number_at(state_of(served), "scene.seat") == 1)
            break;
        post_key(served, 'x');
    }
    seen = test_format("%s%s", seen, state_text(served));
    assert_int_equal(stop(served), 0);
    return seen;
}

TEST(two_secret_moves_give_the_other_seat_the_same_bytes)
{
    const char *first, *second, *seen = seen_by_bo(0, &first);
    assert_contains(seen, "ana> (a secret move)");
    assert_string_equal(seen, seen_by_bo(1, &second));
    assert_string_not_equal(first, second);
}

TEST(a_hand_over_gives_out_nothing_and_ends_only_at_an_empty_line)
{
    struct served served = serve(FROGS);
    post_line(served, 1, "");
    assert_true(json_array_size(json_at(state_of(served), "bitmaps")) > 0);
    assert_contains(post_key(served, 'z'), "\"ignored\":true");
    post_key(served, 'x');

    assert_contains(post_key(served, 'x'), "\"ignored\":true");
    post_line(served, ticket_of(served), "1 north");
    assert_contains(file_text("content"), "being handed over");
    json_t *state = state_of(served);
    assert_string_equal(json_text_at(state, "hand_over"), "bo");
    assert_true(json_is_null(json_at(state, "scene.picture")));
    assert_int_equal(json_array_size(json_at(state, "log")), 0);
    assert_int_equal(json_array_size(json_at(state, "bitmaps")), 0);
}

TEST(a_bitmap_is_sent_once)
{
    struct served served = serve(FROGS);
    post_line(served, 1, "");
    json_t *state = state_of(served);
    assert_int_equal(json_array_size(json_at(state, "bitmaps")), 4); /* a pad, a fly, two frogs */
    assert_true(json_array_size(json_at(state, "scene.picture.0.main.sprites")) > 30);
    post_key(served, KARST_KEY_OWN + 1);
    assert_contains(ask(served.url, "state?bitmaps=4", NULL, NULL).body, "\"bitmaps\":[]");
    assert_int_equal(ask(served.url, "key", NULL, "{\"ticket\": 3, \"key\": \"x\"}").status, 400);
}

TEST(the_leaderboard_is_worked_out_over_many_rounds_and_skips_what_cannot_count)
{
    sh_ok("for i in $(seq 20); do echo climb | karst play || exit; done");
    sh_ok("(yes wait | head -300; echo quit) | karst play delve");
    sh_ok("echo climb | karst play --seed 1");
    struct served served = serve("play --web");
    json_t *state = state_of(served);
    for (int64_t until_ms = clock_ms() + 60000; json_is_null(json_at(state, "board"));) {
        require(clock_ms() < until_ms);
        state = state_of(served);
    }
    assert_int_equal(json_array_size(json_at(state, "board")), 1);
    assert_int_equal(json_array_size(json_at(state, "board.0.rows")), 20);
    assert_contains(file_text("content"), "\"latest\":false");
    assert_lacks(file_text("content"), "\"latest\":true");
}

TEST(a_set_up_is_checked_and_cannot_ask_for_a_bot)
{
    static const char *const refused[][2] = {
        {"\"players\": []", "1 to 4"},
        {"\"players\": [\"a\", \"b\", \"c\", \"d\", \"e\"]", "1 to 4"},
        {"\"players\": [\"ana\", \"ana\"]", "tell them apart"},
        {"\"players\": [7]", "a name is a string"},
        {"\"players\": [\"a name that goes on for rather too long\"]", "32 bytes"},
        {"\"players\": [\"\"], \"rules\": \"yobb\"", "yob"},
        {"\"players\": [\"\"], \"seed\": \"18446744073709551616\"", "seed"},
        {"\"players\": [\"\"], \"seed\": 5", "as strings"},
    };
    struct served served = serve("play --web -o game.karst");
    post_line(served, 1, "climb");
    assert_contains(file_text("content"), "nobody is to play");
    for (size_t i = 0; i < COUNT(refused); i++) {
        const char *body = test_format("{\"ticket\": 1, %s}", refused[i][0]);
        assert_contains(ask(served.url, "begin", NULL, body).body, refused[i][1]);
    }
    const char *form = "{\"ticket\": 1, \"players\": [\"bot:sage\"]}";
    assert_string_equal(ask(served.url, "begin", NULL, form).body, "{\"refusal\":null}");
    assert_int_equal(turn_of(served), 0);
    json_t *game = sh_json("karst inspect --json game.karst");
    assert_string_equal(json_text_at(game, "players.0.name"), "bot:sage");
    assert_true(json_is_null(json_at(game, "players.0.bot")));
}

TEST(a_set_up_can_ask_for_a_wizard)
{
    for (int is_wizard = false; is_wizard <= true; is_wizard++) {
        struct served served = serve("play crawl --web");
        ask(served.url, "begin", NULL,
            test_format("{\"ticket\": 1, \"players\": [\"\"], \"seed\": \"1\", \"wizard\": %s}",
                        is_wizard ? "true" : "false"));
        assert_int_equal(turn_of(served), 0);
        post_line(served, 2, "/map");
        assert_int_equal(turn_of(served), is_wizard);
        stop(served);
    }
}

TEST(lan_prints_a_code_and_still_wants_the_token)
{
    struct served served = serve("play --web=lan --skin 1973");
    assert_contains(served.printed, "/?skin=1973");
    assert_contains(file_text("err"), "\u2588 \u2584\u2584\u2584\u2584\u2584 \u2588");
    assert_int_equal(ask(served.url, "", NULL, NULL).status, 200);
    assert_int_equal(ask(served.origin, "/", NULL, NULL).status, 403);
}

TEST(an_address_is_used_or_refused_with_the_reason)
{
    struct served first = serve("play --web");
    const char *port = strrchr(first.origin, ':') + 1;
    assert_contains(sh_trouble("karst play --web=127.0.0.1:%s", port),
                    "cannot listen on 127.0.0.1");
    assert_int_equal(stop(first), 0);
    assert_string_equal(serve(test_format("play --web=%s", port)).origin, first.origin);
    assert_contains(sh_trouble("karst play --web=127.0.0.1:65536"), "ADDR:PORT");
    assert_contains(sh_trouble("karst play --web=lan:http"), "ADDR:PORT");
    assert_contains(sh_trouble("touch taken; karst play --web -o taken"), "--force");
}

TEST(the_viewer_is_private_and_keeps_an_unfinished_games_seed)
{
    sh_ok("karst play --seed 987654321987 -o game.karst < /dev/null");
    struct served served = serve("replay --web game.karst");
    assert_int_equal(ask(served.origin, "/", NULL, NULL).status, 403);
    assert_lacks(ask(served.url, "?at=99999999999", NULL, NULL).body, "987654321987");
    sh_ok("echo climb | karst play --resume game.karst");
    assert_contains(ask(served.url, "", NULL, NULL).body, "987654321987");
    assert_int_equal(stop(served), 0);
    assert_contains(sh_trouble("karst replay --web missing.karst"), "missing.karst");
}

TEST(the_viewer_and_the_export_show_one_seats_side_unless_they_reveal)
{
    const char *load = "--load \"$KARST_BUILD/frogs.so\"";
    sh_ok("printf '%%s swap\\n' 1 2 3 4 1 2 3 4 | karst %s play frogs --players ana,bo "
          "--set turns=1 --seed 987654321987 -o game.karst",
          load);
    static const struct {
        const char *flags;
        bool hides_ana, hides_bo;
    } sides[] = {{"", true, true},
                 {"--seat 0", false, true},
                 {"--seat 1", true, false},
                 {"--reveal", false, false}};
    for (size_t i = 0; i < COUNT(sides); i++) {
        struct served served =
            serve(test_format("%s replay --web game.karst %s", load, sides[i].flags));
        const char *pages[] = {
            ask(served.url, "", NULL, NULL).body, ask(served.url, "frames?at=1", NULL, NULL).body,
            sh_ok("karst %s export game.karst --format html %s", load, sides[i].flags)};
        for (size_t each = 0; each < COUNT(pages); each++) {
            assert_int_equal(strstr(pages[each], "ana> (a secret move)") != NULL,
                             sides[i].hides_ana);
            assert_int_equal(strstr(pages[each], "bo> (a secret move)") != NULL, sides[i].hides_bo);
            assert_int_equal(strstr(pages[each], "987654321987") == NULL,
                             sides[i].hides_ana || sides[i].hides_bo);
        }
        assert_int_equal(stop(served), 0);
    }
}

TEST(the_viewer_shows_what_there_is_of_a_damaged_game)
{
    sh_ok("printf '10\\n11\\n12\\n11\\n' | karst play -o game.karst " HUNT);
    struct buffer file = file_read("game.karst");
    file.data[file.size - 3] ^= 1;
    file_write("game.karst", file.data, file.size);
    struct served served = serve("replay --web game.karst");
    const char *page = ask(served.url, "", NULL, NULL).body;
    assert_contains(page, "> move 12");
    assert_contains(page, "\"trouble\":\"");
    assert_int_equal(stop(served), 2);
}

TEST(a_request_has_32_kib)
{
    cap_this_process();
    struct served served = serve("play --web " HUNT);
    assert_int_equal(ask(served.url, "line", NULL, test_format("%32768s", "[1]")).status, 400);
    assert_int_equal(ask(served.url, "line", NULL, test_format("%32769s", "[1]")).status, 413);
    assert_int_equal(stop(served), 0);
}
