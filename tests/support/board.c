#include "tests/support/board.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <signal.h>
#include <sodium.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "core/game.h"
#include "core/setup.h"
#include "tests/support/wander.h"

struct served serve_board(const char *flags)
{
    setenv("no_proxy", "*", 1);
    unlink("serve.err");
    pid_t pid = sh_start("exec karst serve --listen 0 --dir hall %s > url 2> serve.err", flags);
    await_text("serve.err", "Play for it with");
    const char *url = file_text("url");
    return (struct served){pid, (int)strtol(strrchr(url, ':') + 1, NULL, 10),
                           test_format("%.*s", (int)strcspn(url, "\n"), url)};
}

void stop_board(struct served board, int signal)
{
    kill(board.pid, signal);
    int status = sh_wait(board.pid);
    if (status != (signal == SIGKILL ? 128 + SIGKILL : 0))
        fail_msg("the board ended with %d: %s", status, file_text("serve.err"));
}

static void close_socket(void *fd)
{
    close(*(int *)fd);
    free(fd);
}

int bind_loopback(int *port)
{
    setenv("no_proxy", "*", 1);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int *fd = malloc(sizeof *fd);
    require(fd);
    *fd = socket(AF_INET, SOCK_STREAM, 0);
    test_defer(close_socket, fd);
    /* So that a board can be started on the port while it is still ours. */
    setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    require(bind(*fd, (struct sockaddr *)&address, size) == 0);
    require(getsockname(*fd, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return *fd;
}

static struct karst_setup setup_for(struct made made)
{
    const struct karst_game *game;
    struct karst_setup setup;
    assert_ok(game_named(catalog_games(), made.game ? made.game : "wumpus", &game, &test_error));
    assert_ok(setup_begin(&setup, game, SETUP_LIVE, &test_error));
    if (made.preset)
        assert_ok(setup_preset(&setup, made.preset, SETUP_LIVE, &test_error));
    if (made.settings)
        assert_ok(setup_assign(&setup, made.settings, &test_error));
    int named = names_count(made.names);
    assert_ok(setup_seats(&setup, named ? named : 1, &test_error));
    for (int seat = 0; seat < named; seat++)
        assert_ok(setup_any_player(&setup.players[seat], made.names[seat], "", &test_error));
    setup.seed = made.seed;
    assert_ok(setup_settle(&setup, &test_error));
    return setup;
}

void make_game(const char *path, struct made made)
{
    struct karst_setup setup = setup_for(made);
    uint8_t secrets[KARST_MAX_SEATS][crypto_sign_SECRETKEYBYTES];
    for (int seat = 0; made.is_party && seat < setup.seats; seat++) {
        uint8_t seed[crypto_sign_SEEDBYTES] = {(uint8_t)seat};
        crypto_sign_seed_keypair(setup.players[seat].key, secrets[seat], seed);
        setup.players[seat].has_key = true;
    }
    struct run run;
    struct writer writer;
    assert_ok(run_open(&run, &setup, RUN_QUIET, &test_error));
    run_start(&run);
    writer_in_memory(&writer);
    writer_game(&writer, &run, (struct note){made.note_flags, made.is_party ? 0 : -1});
    if (made.is_party) {
        writer_chat(&writer, 0, MADE_CHAT);
        writer_record(&writer, RECORD_NODE, MADE_CHAT, strlen(MADE_CHAT));
    }
    while (!run_over(&run)) {
        struct step step = run.turn < made.walk ? wander_turn(&run, 0) : test_random_turn(&run);
        assert_ok(run_apply(&run, &step, &test_error));
        writer_step(&writer, &run, &step);
    }
    writer_end(&writer, &run, END_FINISHED);
    for (int seat = 0; made.is_party && seat < setup.seats; seat++) {
        uint8_t digest[DIGEST_SIZE], signature[SIGNATURE_SIZE];
        run_digest(&run, digest);
        crypto_sign_detached(signature, NULL, digest, sizeof digest, secrets[seat]);
        writer_signature(&writer, seat, signature);
    }
    file_write(path, writer.pending.data, writer.pending.size);
    writer_close(&writer);
    run_close(&run);
}

static size_t collect(char *bytes, size_t one, size_t size, void *body)
{
    put_bytes(body, bytes, one * size);
    return size;
}

struct board_answer ask_board(struct served board, const char *path, const struct buffer *upload,
                              const char *header)
{
    char url[512];
    snprintf(url, sizeof url, "%s%s", board.url, path);
    struct board_answer answer = {0};
    struct curl_slist *headers = header ? curl_slist_append(NULL, header) : NULL;
    CURL *request = curl_easy_init();
    curl_easy_setopt(request, CURLOPT_URL, url);
    curl_easy_setopt(request, CURLOPT_PROXY, "");
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_TIMEOUT, 60L);
    curl_easy_setopt(request, CURLOPT_EXPECT_100_TIMEOUT_MS, 60000L);
    curl_easy_setopt(request, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, &answer.body);
    if (upload) {
        curl_easy_setopt(request, CURLOPT_POSTFIELDS, upload->size ? (char *)upload->data : "");
        curl_easy_setopt(request, CURLOPT_POSTFIELDSIZE, (long)upload->size);
    }
    curl_off_t retry_after = 0;
    if (curl_easy_perform(request) == CURLE_OK)
        curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_getinfo(request, CURLINFO_RETRY_AFTER, &retry_after);
    answer.retry_after_s = (long)retry_after;
    curl_easy_cleanup(request);
    curl_slist_free_all(headers);
    put_u8(&answer.body, 0);
    answer.body.size--;
    return answer;
}

const char *board_text(struct served board, const char *path, const struct buffer *upload,
                       long status)
{
    struct board_answer answer = ask_board(board, path, upload, NULL);
    const char *text = test_defer(free, answer.body.data);
    if (answer.status != status)
        fail_msg("/%s gave %ld, not %ld: %.300s", path, answer.status, status, text);
    return text;
}

json_t *board_json(struct served board, const char *path, const struct buffer *upload, long status)
{
    return test_defer_json(json_loads(board_text(board, path, upload, status), 0, NULL));
}

json_t *board_post(struct served board, const char *file, long status)
{
    struct buffer upload = file_read(file);
    return board_json(board, "games", &upload, status);
}
