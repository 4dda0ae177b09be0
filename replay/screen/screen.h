/* A screen shows a game and hands back answers: the line-by-line skin, the full-screen terminal, or
 * a page in a browser. It gets a seat's picture and events, never the state, and it decides
 * nothing.
 *
 * A screen is a source on the event loop, and never waits. Its owner sets `wants_answer`, turns the
 * loop, and takes the answer. */
#ifndef REPLAY_SCREEN_SCREEN_H
#define REPLAY_SCREEN_SCREEN_H

#include "replay/text/transcript.h"

/* These are the program's, and are only passed along. */
struct loop;
struct request;

enum { PANEL_MAX_MEMBERS = 16 };

/* Names in here, and in a set-up, are raw: escape them. */
struct party_panel {
    struct panel_member {
        char name[KARST_MAX_NAME + 1];
        bool is_self, playing, awaited;
        const char *doing;   /* a constant word or two, such as "awaited" */
        int64_t silent_ms;   /* since last heard, or -1 if never */
        bool is_missing;     /* cut off, or silent for longer than a member should be */
        bool may_be_dropped; /* there is cause to, and those who are still heard could carry it */
        bool has_signal;
        int rssi_dbm;
    } members[PANEL_MAX_MEMBERS];
    int member_count;
    bool is_world; /* of a game in real time, which has no lobby, calls or airtime */
    struct panel_choices {
        bool call, call_off, join, stay, begin, leave;
    } may;                      /* the commands that would work now */
    uint32_t world;             /* its number, if there can be others; or 0 */
    char status[200];           /* what is going on, or what to do next */
    char link[120];             /* the link settings */
    int64_t airtime_allowed_ms; /* in an hour; 0 where there is no limit */
    int64_t airtime_left_ms;
};

/* In real time, before a player has a name. A screen answers with the line "/name NAME". Both are
 * raw, and empty if nobody has played here before. */
struct welcome {
    char name[KARST_MAX_NAME + 1]; /* of the character from last time */
    char haul[200];                /* what that has */
};

/* How things stand. The picture and the set-up last until the next scene, or the screen's close();
 * the strings, the party and the welcome only for the call. */
struct scene {
    const struct karst_setup *setup; /* NULL in a lobby; its seed is hidden */
    /* NULL during a hand-over. In a lobby it is NULL, or how the last game ended. */
    struct picture *picture;
    uint32_t turn;
    unsigned due;      /* the seats whose inputs are still awaited */
    int seat;          /* whose input this screen is asked for, or -1 */
    bool is_hand_over; /* show nothing but whose turn it is, and answer once that person is there */
    const char *question;            /* if half an input has been typed: what the rest is */
    const char *confirmation;        /* if an input looks like a slip: what to agree to */
    const char *outcome;             /* NULL until the game is over */
    const struct party_panel *party; /* NULL outside a party */
    const struct welcome *welcome;   /* NULL unless a name is asked for */
    const char *recording;           /* the path of the game's recording, or NULL */
    const char *commands;            /* those that can be typed, as lines of help; or NULL */
};

#define HAND_OVER_WORDS "Pass the screen to %s, who presses Enter."

enum answer_kind {
    ANSWER_NONE,
    ANSWER_LINE,   /* something was typed */
    ANSWER_INPUT,  /* a key made an input, which has not been checked; `line` is empty */
    ANSWER_AGREE,  /* yes to the scene's confirmation */
    ANSWER_CANCEL, /* no to that, or the half input is taken back */
    ANSWER_GAME,   /* the request that was offered is now the game to play */
    ANSWER_QUIT,   /* the end of input, a request to quit, or a signal */
};

/* Only an answer that a person gave on a screen which can ask is ever confirmed. */
enum answer_manner { MANNER_UNATTENDED, MANNER_TYPED, MANNER_PRESSED };

struct answer {
    enum answer_kind kind;
    enum answer_manner manner;
    struct karst_input input;
    char line[TEXT_MAX_LINE + sizeof "/say "];
};

struct screen;

/* In real time, each further browser that opens a page is a screen of its own. The owner closes
 * each that it takes, at depart() or sooner. */
struct screen_visitors {
    bool (*arrive)(void *context, struct screen *screen, const char *nick); /* which may be NULL */
    void (*depart)(void *context, struct screen *screen);
    void *context;
};

struct screen {
    struct loop *loop;
    bool is_watched;     /* a person is watching as it happens, so bots should not race ahead */
    bool draws_pictures; /* always, so the words of what a picture shows can be left out */
    bool is_full_screen; /* its lines are gone once it closes, and it breaks a long word */
    bool has_setup_form; /* its offer() can come before the first game too */
    bool has_key_ups;
    bool is_away; /* it is a page that nobody is looking at, as far as it can tell */
    const struct screen_visitors *visitors; /* the owner of a game in real time sets this */

    /* A new game begins, and the last scene's picture is gone. The transcript goes on. `ui` is
     * NULL if the game has no screen of its own. */
    void (*begin)(struct screen *screen, const struct karst_ui *ui);
    /* Forgets every line and event so far, for good: somebody else is about to look. */
    void (*clear)(struct screen *screen);
    /* One line, already escaped. */
    void (*say)(struct screen *screen, enum line_kind kind, const char *line);
    /* Optional: an event, just before its words. */
    void (*event)(struct screen *screen, const struct karst_game *game,
                  const struct karst_event *event);
    void (*show)(struct screen *screen, const struct scene *scene);
    /* Optional: a game is over, and these are its standings. */
    void (*conclude)(struct screen *screen, const struct run *run);
    /* Optional: offers a game like `request`, which it may change, or with NULL stops offering. */
    void (*offer)(struct screen *screen, struct request *request);
    /* After a scene with an outcome it may turn the loop, until the player has seen the end. */
    void (*close)(struct screen *screen);

    /* While this is false, the only answer that can come is ANSWER_QUIT. */
    bool wants_answer;
    struct karst_error failure; /* for close(): why the owner cannot go on, if it cannot */
    struct answer answer;       /* private */
};

/* For screens: whether the owner wants an answer and has none yet, and giving one. */
bool screen_is_asked(const struct screen *screen);
void screen_answer(struct screen *screen, enum answer_kind kind);
void screen_answer_line(struct screen *screen, enum answer_manner manner, const char *prefix,
                        const char *line);
void screen_answer_input(struct screen *screen, enum answer_manner manner,
                         const struct karst_input *input);

#endif
