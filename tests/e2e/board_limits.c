/* A board's fixed limits, met and then exceeded by one, with the board under caps. */
#include <arpa/inet.h>
#include <signal.h>
#include <unistd.h>

#include "tests/support/board.h"
#include "tests/support/caps.h"

static void close_socket(void *fd)
{
    close(*(int *)fd);
    free(fd);
}

/* Whether a new connection gets an answer. It stays open until the test ends. */
static bool is_served(struct served board, int wait_s)
{
    static const char request[] = "GET /scores.json HTTP/1.1\r\nHost: a\r\n\r\n";
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)board.port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int *fd = malloc(sizeof *fd);
    require(fd);
    *fd = socket(AF_INET, SOCK_STREAM, 0);
    test_defer(close_socket, fd);
    setsockopt(*fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = wait_s},
               sizeof(struct timeval));
    require(connect(*fd, (struct sockaddr *)&address, sizeof address) == 0);
    return send(*fd, request, strlen(request), MSG_NOSIGNAL) > 0 &&
           recv(*fd, &(char){0}, 1, 0) == 1;
}

static void assert_connections(const char *flags, int most)
{
    cap_this_process();
    struct served board = serve_board(flags);
    for (int i = 0; i < most; i++)
        if (!is_served(board, 60))
            fail_msg("connection %d of %d got no answer", i + 1, most);
    require(!is_served(board, 1));
    stop_board(board, SIGINT);
}

TEST(one_address_has_64_connections)
{
    assert_connections("--timeout 3600", 64);
}

TEST(a_proxy_has_256_connections)
{
    assert_connections("--timeout 3600 --proxied", 256);
}

TEST(an_upload_of_1_mib_is_read_and_one_byte_more_is_not)
{
    cap_this_process();
    struct served board = serve_board("");
    struct buffer zeros = {.data = test_defer(free, calloc((1 << 20) + 1, 1)), .size = 1 << 20};
    board_text(board, "games", &zeros, 422);
    zeros.size++;
    assert_contains(board_text(board, "games", &zeros, 413), "more than 1 MiB");
    stop_board(board, SIGINT);
}
