/* A screen shows a game and hands back lines of text: the plain skin, the full-screen terminal, or
 * a page in a browser. It gets a seat's observation and events, never the state, and it decides
 * nothing. A key or a tap becomes the very line that could have been typed in the plain skin. */
#ifndef CLI_SCREEN_H
#define CLI_SCREEN_H

#include <poll.h>

#include "cli/commands/flags/args.h"
#include "replay/text/transcript.h"

enum { PANEL_MAX_MEMBERS = 16, SCREEN_MAX_OTHER_FDS = 32 };

/* Names in here, and in a set-up, are raw: escape them. */
struct party_panel {
    struct panel_member {
        char name[KARST_MAX_NAME + 1];
        bool is_self, playing, awaited;
        int64_t silent_ms; /* since last heard, or -1 if never */
        bool has_signal;
        int rssi_dbm;
    } members[PANEL_MAX_MEMBERS];
    int member_count;
    char status[200];           /* what is going on, or what to do next */
    char link[120];             /* the link settings */
    int64_t airtime_allowed_ms; /* in an hour; 0 where there is no limit */
    int64_t airtime_left_ms;
};

/* How things stand. What it points to lasts only for the call. */
struct scene {
    const struct karst_setup *setup; /* NULL in a lobby; its seed is not for showing */
    const void *view;
    uint32_t turn;
    unsigned due;                    /* the seats whose inputs are still awaited */
    int seat;                        /* whose input this screen is asked for, or -1 */
    const char *question;            /* if half an input has been typed: what the rest is */
    const char *outcome;             /* NULL until the game is over */
    const struct party_panel *party; /* NULL outside a party */
};

enum screen_wake {
    SCREEN_LINE,
    SCREEN_OTHER, /* the time is up, or one of the caller's descriptors is ready */
    SCREEN_QUIT,  /* end of input, or a signal */
};

struct screen {
    /* A person is watching as it happens, so bots should not race ahead. */
    bool is_watched;

    /* A new game: forget the last one's map. */
    void (*begin)(struct screen *screen, const struct karst_setup *setup);
    void (*hear)(struct screen *screen, const struct karst_event *event);
    /* One line, already escaped. */
    void (*say)(struct screen *screen, enum line_kind kind, const char *line);
    void (*show)(struct screen *screen, const struct scene *scene);
    /* Waits as poll() does, for `others` too. A line lasts until the next wait. If `line` is NULL
     * none is wanted yet: only a request to quit is. */
    enum screen_wake (*wait)(struct screen *screen, struct pollfd *others, int count,
                             int timeout_ms, const char **line);
    /* After a scene with an outcome it may linger, until the player has seen the end. */
    void (*close)(struct screen *screen);
};

/* --skin and --web */
extern const struct flag screen_flags[];

/* The screen that the flags ask for, or the best one for this game and terminal. From here on
 * Ctrl-C is a request to quit. */
enum karst_status screen_open(const struct args *args, const struct karst_game *game,
                              struct screen **screen, struct karst_error *error);

/* For screens: poll() on `own`, the caller's descriptors and Ctrl-C. An `own->fd` of -1 is none. */
enum screen_wake screen_poll(struct pollfd *own, struct pollfd *others, int count, int timeout_ms);

/* The line-by-line skin. */
struct screen *plain_open(void);

#endif
