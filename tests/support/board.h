/* A board of the test's own, on loopback, and games for it. */
#ifndef TESTS_SUPPORT_BOARD_H
#define TESTS_SUPPORT_BOARD_H

#include "recorder/writer.h"
#include "tests/support/shell.h"

struct served {
    pid_t pid;
    int port;
    const char *url; /* ends with a slash */
};

/* Runs `karst serve --dir hall FLAGS` on a free port, and has karst use no proxy. */
struct served serve_board(const char *flags);
void stop_board(struct served board, int signal);
/* A socket that is bound to a free port of loopback until the test ends, and does not listen. */
int bind_loopback(int *port);

/* A game to make up. Whatever is left zero is as in an ordinary classic hunt. */
struct made {
    uint64_t seed;
    const char *game, *preset, *settings;
    const char *names[4];
    unsigned note_flags;
    uint32_t walk; /* a lone hunter walks this far in safety first */
    bool is_party; /* with keys, chat, a node's own record and signatures */
};

#define MADE_CHAT "the key is under the mat"

/* Plays it to its end at random, and records it. */
void make_game(const char *path, struct made made);

struct board_answer {
    long status;        /* 0 if there was no answer */
    struct buffer body; /* with a NUL after it that `size` does not count */
    long retry_after_s;
};

/* A POST, or with no upload a GET; `header` may be NULL. Any thread may call it. Free the body. */
struct board_answer ask_board(struct served board, const char *path, const struct buffer *upload,
                              const char *header);
/* The same, for an answer that must have this status. It lasts until the test ends. */
const char *board_text(struct served board, const char *path, const struct buffer *upload,
                       long status);
json_t *board_json(struct served board, const char *path, const struct buffer *upload, long status);
json_t *board_post(struct served board, const char *file, long status);

#endif
