/* A board under 50 clients at once, some of them slow and some sending rubbish. */
#include <arpa/inet.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sodium.h>
#include <stdatomic.h>
#include <unistd.h>

#include "recorder/pack.h"
#include "replay/scores/entry.h"
#include "tests/support/board.h"
#include "tests/support/clock.h"

enum {
    CLIENTS = 50,
    POSTERS = 25,
    GAMES = POSTERS * 24,
    MAX_ROUNDS = 2000,    /* of any one client */
    PATIENCE_MS = 120000, /* for the next answer */
    MAX_PEAK_MIB = 320,
};

static struct crowd {
    struct served board;
    struct buffer games[GAMES], bomb, noise;
    const char *long_replay;
    atomic_bool over;
    atomic_long statuses[GAMES]; /* the latest answer to each game */
    atomic_int answered, pages, rubbish, slow, surprises;
} crowd;

static int connect_to(struct served board)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)board.port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){1024}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 30},
               sizeof(struct timeval));
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static bool say(int fd, const void *bytes, size_t size)
{
    return send(fd, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static long ask(const char *path, const struct buffer *upload)
{
    struct board_answer answer = ask_board(crowd.board, path, upload, NULL);
    buffer_free(&answer.body);
    return answer.status;
}

static void post_games(int client)
{
    for (int game = client; game < GAMES && !crowd.over; game += POSTERS) {
        crowd.statuses[game] = ask("games", &crowd.games[game]);
        crowd.answered++;
    }
}

static void read_pages(int round)
{
    long status = ask(round % 2 ? "" : "scores.json", NULL);
    crowd.pages += status == 200;
    crowd.surprises += status != 200 && !crowd.over;
}

/* Either nearly all of the largest upload and then a trickle, or a long replay that is never read.
 */
static void dawdle(bool uploads)
{
    char head[256];
    if (uploads)
        snprintf(head, sizeof head, "POST /games HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n",
                 ENTRY_MAX_UPLOAD);
    else
        snprintf(head, sizeof head, "GET /%s HTTP/1.1\r\nHost: a\r\n\r\n", crowd.long_replay);
    int fd = connect_to(crowd.board);
    if (fd < 0)
        return;
    bool open = say(fd, head, strlen(head)) &&
                (!uploads || say(fd, crowd.noise.data, ENTRY_MAX_UPLOAD - MAX_ROUNDS - 1));
    crowd.slow += open;
    for (int drop = 0; open && drop < MAX_ROUNDS && !crowd.over; drop++) {
        poll(NULL, 0, 50);
        open = !uploads || say(fd, "x", 1);
    }
    close(fd);
}

static void send_rubbish(int client, int round)
{
    struct buffer cut = crowd.games[round % GAMES], oversized = crowd.noise, scrap = crowd.noise;
    cut.size /= 2;
    scrap.data += round;
    scrap.size = 5000;
    const struct buffer *uploads[] = {&cut, &scrap, &oversized, round < 5 ? &crowd.bomb : &cut};
    size_t kind = (size_t)(client + round) % (COUNT(uploads) + 1);
    if (kind < COUNT(uploads)) {
        long status = ask("games", uploads[kind]);
        crowd.surprises += status != (uploads[kind] == &oversized ? 413 : 422) && !crowd.over;
    } else {
        int fd = connect_to(crowd.board); /* not even HTTP */
        if (fd < 0)
            return;
        say(fd, scrap.data, scrap.size);
        close(fd);
    }
    crowd.rubbish++;
}

/* 25 post games, 5 read the scores, 12 are slow and 8 send rubbish. */
static void *be_client(void *number)
{
    int client = *(int *)number;
    if (client < POSTERS)
        post_games(client);
    for (int round = 0; client >= POSTERS && round < MAX_ROUNDS && !crowd.over; round++) {
        if (client < 30)
            read_pages(round);
        else if (client < 42)
            dawdle(client % 2);
        else
            send_rubbish(client, round);
        poll(NULL, 0, 50);
    }
    return NULL;
}

/* False if the board stops answering. On a busy machine it may merely be slow. */
static bool await_answers(int answers)
{
    int64_t answered_ms = clock_ms();
    for (int seen = 0; seen < answers; poll(NULL, 0, 2)) {
        if (crowd.answered > seen) {
            seen = crowd.answered;
            answered_ms = clock_ms();
        } else if (clock_ms() - answered_ms > PATIENCE_MS) {
            return false;
        }
    }
    return true;
}

/* Lets the crowd in until so many games have been answered, and then kills the board under it. */
static void admit_crowd(int answers)
{
    pthread_t threads[CLIENTS];
    int numbers[CLIENTS];
    crowd.over = false;
    crowd.answered = 0;
    for (int i = CLIENTS - 1; i >= 0; i--) {
        numbers[i] = i;
        require(pthread_create(&threads[i], NULL, be_client, &numbers[i]) == 0);
    }
    bool answered = await_answers(answers);
    kill(crowd.board.pid, SIGSTOP); /* in mid-stride, to read its memory */
    const char *status = sh("cat /proc/%d/status", crowd.board.pid).out;
    crowd.over = true;
    kill(crowd.board.pid, SIGKILL);
    for (int i = 0; i < CLIENTS; i++)
        pthread_join(threads[i], NULL);
    stop_board(crowd.board, SIGKILL);
    assert_true(answered);
    /* A sanitizer's own memory would swamp the figure, and only Linux gives it. */
    if (TEST_SANITIZED || access("/proc/self/status", R_OK) != 0)
        return;
    long peak_mib = strtol(rest_of_line(status, "VmHWM:"), NULL, 10) / 1024;
    printf("peak memory: %ld MiB\n", peak_mib);
    assert_in_range(peak_mib, 1, MAX_PEAK_MIB);
}

static void prepare_crowd(void)
{
    for (int game = 0; game < GAMES; game++) {
        make_game("game.karst", (struct made){.seed = 100 + (uint64_t)game});
        crowd.games[game] = file_read("game.karst");
    }
    crowd.noise.size = 2 << 20;
    crowd.noise.data = test_defer(free, malloc(crowd.noise.size));
    randombytes_buf_deterministic(crowd.noise.data, crowd.noise.size,
                                  (const uint8_t[randombytes_SEEDBYTES]){0});

    /* The most memory that one upload can take: the largest evidence, the largest record, and
     * zeros up to the limit. */
    uint8_t *zeros = test_defer(free, calloc(RECORD_MAX_UNPACKED, 1));
    struct playback game;
    struct writer bomb;
    playback_open(&game, "game.karst", karst_games(), RUN_QUIET);
    require(playback_game(&game, 0));
    writer_in_memory(&bomb);
    writer_game(&bomb, &game.run, game.note);
    writer_record(&bomb, RECORD_EVIDENCE, zeros, RECORD_MAX_UNPACKED);
    writer_record(&bomb, RECORD_NODE, zeros, RECORD_MAX_SIZE);
    put_bytes(&bomb.pending, zeros, RECORD_MAX_UNPACKED - bomb.pending.size);
    pack(bomb.pending.data, bomb.pending.size, &crowd.bomb);
    test_defer(free, crowd.bomb.data);
    writer_close(&bomb);
    playback_close(&game, NULL);
}

TEST(fifty_clients_and_a_kill_lose_no_accepted_game)
{
    prepare_crowd();
    crowd.board = serve_board("--rate 1000000 --timeout 600");
    make_game("long.karst", (struct made){1, .walk = 3000});
    crowd.long_replay = json_text_at(board_post(crowd.board, "long.karst", 201), "replay");
    admit_crowd(GAMES / 2);
    bool accepted[GAMES];
    int accepted_count = 0;
    for (int game = 0; game < GAMES; game++)
        accepted_count += accepted[game] = crowd.statuses[game] == 201;
    assert_in_range(accepted_count, GAMES / 2, GAMES - 1);

    /* Everybody posts everything again, and what was accepted must be known. */
    crowd.board = serve_board("--rate 1000000 --timeout 600");
    assert_lacks(file_text("serve.err"), "left off");
    admit_crowd(GAMES);
    for (int game = 0; game < GAMES; game++)
        assert_in_range(crowd.statuses[game], 200, accepted[game] ? 200 : 201);
    stop_board(serve_board(""), SIGINT);
    assert_contains(file_text("serve.err"), test_format("has %d games", GAMES + 1));
    sh_ok("karst verify hall");

    printf("%d accepted before the kill; %d pages, %d slow and %d rubbish requests\n",
           accepted_count, (int)crowd.pages, (int)crowd.slow, (int)crowd.rubbish);
    assert_int_equal(crowd.surprises, 0);
    assert_true(crowd.pages > 0 && crowd.slow >= 12 && crowd.rubbish >= 8);
}

TEST(a_trickle_is_cut_off_in_time)
{
    struct served board = serve_board("--timeout 1");
    int fd = connect_to(board), drops = 0;
    const char *head = "GET / HTTP/1.1\r\nX-Slow: ";
    require(say(fd, head, strlen(head)));
    while (drops < 600 && say(fd, "x", 1) && poll(&(struct pollfd){fd, POLLIN, 0}, 1, 50) == 0)
        drops++;
    close(fd);
    assert_in_range(drops, 0, 599);
    board_text(board, "", NULL, 200);
    stop_board(board, SIGINT);
}

TEST(uploads_that_hang_are_not_all_held_and_keep_no_game_out)
{
    struct served board = serve_board("");
    uint8_t *zeros = test_defer(free, calloc(ENTRY_MAX_UPLOAD, 1));
    const char *head = "POST /games HTTP/1.1\r\nHost: a\r\nContent-Length: 1048576\r\n\r\n";
    int hanging[40];
    for (size_t i = 0; i < COUNT(hanging); i++) {
        hanging[i] = connect_to(board);
        require(say(hanging[i], head, strlen(head)) &&
                say(hanging[i], zeros, ENTRY_MAX_UPLOAD - 1));
    }
    make_game("a.karst", (struct made){.seed = 1});
    board_post(board, "a.karst", 201);
    int busy = 0;
    for (size_t i = 0; i < COUNT(hanging); i++)
        require(say(hanging[i], zeros, 1));
    for (size_t i = 0; i < COUNT(hanging); i++) {
        char status[sizeof "HTTP/1.1 200"] = "";
        require(recv(hanging[i], status, sizeof status - 1, MSG_WAITALL) > 0);
        if (strstr(status, "503"))
            busy++;
        else
            assert_contains(status, "422");
        close(hanging[i]);
    }
    assert_in_range(busy, 1, COUNT(hanging) - 1);
    stop_board(board, SIGINT);
}
