/* karst: every game is a seed and a log of inputs that replays byte for byte.
 *
 * This is the whole public interface of libkarst. A game is a table of pure functions, struct
 * karst_game, over a state that karst allocates. They use no clock, float, mutable global, rand()
 * or I/O, and the state holds no pointer into itself. In return the game is recorded, replayed,
 * simulated, compared and played in lockstep without another line of code.
 *
 * Names and numbers here never change. A struct that begins with its own `size` may gain members at
 * the end, as may struct karst_setup and struct karst_event, which only karst allocates. Every
 * other struct is final. */
#ifndef KARST_H
#define KARST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define KARST_API __attribute__((visibility("default")))
#define KARST_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define KARST_API
#define KARST_PRINTF(at, first)
#endif

#define KARST_VERSION "1.0.0"

enum {
    KARST_MAX_SEATS = 8,
    KARST_MAX_SETTINGS = 32,
    KARST_MAX_OUTCOMES = 16,
    KARST_MAX_METRICS = 16,
    KARST_MAX_SCORES = 4,
    KARST_MAX_FEATS = 32,
    KARST_MAX_NAME = 32,  /* bytes in any name */
    KARST_MAX_PATH = 63,  /* bytes in a field's path */
    KARST_MAX_INPUT = 63, /* bytes in one seat's input */
};

/* ---- Errors ---------------------------------------------------------------------------------- */

enum karst_status {
    KARST_OK = 0,
    KARST_REFUSED = 1,     /* an input, setting or request is not allowed; nothing changed */
    KARST_SYSTEM = 2,      /* the system failed us: a file, a disk, memory */
    KARST_UNFINISHED = 3,  /* a recording is a valid beginning, and no more */
    KARST_DIVERGED = 4,    /* a recording's hashes are not the ones that its inputs give */
    KARST_DAMAGED = 5,     /* stored bytes are not the ones that were written */
    KARST_UNSUPPORTED = 6, /* a format, game or rules version that this build lacks */
};

/* Filled in by a call that fails. Passing NULL instead is always allowed. */
struct karst_error {
    char message[512];
};

/* "ok", "refused", "system", "unfinished", "diverged", "damaged" or "unsupported". */
KARST_API const char *karst_status_name(enum karst_status status);

/* ---- Text ------------------------------------------------------------------------------------ */

struct karst_text;

/* Appends to a text, as printf would. What does not fit is left out; a NULL text takes nothing.
 * Always returns false, so that a refusal is one line: `return karst_say(why, "No.")`. */
KARST_API bool karst_say(struct karst_text *text, const char *format, ...) KARST_PRINTF(2, 3);

/* ---- Dice ------------------------------------------------------------------------------------ */

struct karst_dice;

/* A uniform number in 0..bound-1, for a bound of 1 or more. Make one draw a statement: compilers
 * disagree on the order of f(karst_below(...), karst_below(...)). */
#define karst_below(dice, bound) karst_draw(dice, bound, __func__, __FILE__, __LINE__)

KARST_API uint32_t karst_draw(struct karst_dice *dice, uint32_t bound, const char *function,
                              const char *file, int line);

/* ---- Settings and players -------------------------------------------------------------------- */

enum karst_type { KARST_INTEGER, KARST_FLAG, KARST_CHOICE, KARST_CHANCE };

struct karst_setting {
    const char *key; /* lower case, with _ between words */
    const char *help;
    enum karst_type type;
    const char *standard;       /* the default, as a person would type it */
    const char *live;           /* another default for live play, or NULL */
    int64_t min, max;           /* of an integer */
    const char *const *choices; /* of a choice; ends with NULL */
};

struct karst_preset {
    const char *name;
    const char *help;
    const char *settings; /* what differs from the defaults: "arrows=3 startle=yes" */
};

/* A flag is 0 or 1, a choice is its index, and a chance is number/out_of in lowest terms. */
struct karst_value {
    int64_t number;
    uint32_t out_of;
    bool given; /* somebody asked for it; only settle() may look at this */
};

struct karst_player {
    char name[KARST_MAX_NAME + 1];
    char bot[KARST_MAX_NAME + 1]; /* empty for a person */
    bool has_key;
    uint8_t key[32]; /* Ed25519, in a party */
};

/* All that a game begins from. */
struct karst_setup {
    const struct karst_game *game;
    uint64_t seed;
    int seats;
    struct karst_player players[KARST_MAX_SEATS];
    struct karst_value settings[KARST_MAX_SETTINGS]; /* in the order of game->settings */
};

/* ---- Fields ---------------------------------------------------------------------------------- */

struct karst_fields;

/* Lists an integer member of the state, with its range and its path as printf would make it:
 *     KARST_FIELD(list, s->players[i].hp, 0, 20, "players[%d].hp", i);
 * The hash, snapshots, inspection and diff all come from this one list. */
#define KARST_FIELD(list, member, min, max, ...) \
    karst_list(list, &(member), sizeof(member), -1, min, max, __VA_ARGS__)

/* Lists the first `count` integers of an array, as path[0], path[1] and so on. */
#define KARST_ARRAY(list, array, count, min, max, ...) \
    karst_list(list, array, sizeof((array)[0]), count, min, max, __VA_ARGS__)

KARST_API void karst_list(struct karst_fields *list, const void *member, size_t size, int count,
                          int64_t min, int64_t max, const char *path, ...) KARST_PRINTF(7, 8);

/* ---- Events ---------------------------------------------------------------------------------- */

/* A set of seats has bit N set for seat N. */
#define KARST_EVERYONE ((1U << KARST_MAX_SEATS) - 1)
#define KARST_NOBODY 0U

struct karst_event_kind {
    const char *name;
    bool notable; /* the replay viewer can skip ahead to it */
};

struct karst_event {
    int kind;          /* an index into game->events */
    int seat;          /* whom it is about, or -1 */
    unsigned audience; /* the seats that may see it */
    int count;
    const int32_t *args;
};

/* Where a turn's events go. It is NULL when nobody listens, so the state must not depend on it. */
struct karst_events;

/* Emits an event with one or more integer arguments, which are not evaluated if nobody listens. */
#define KARST_EMIT(events, kind, seat, audience, ...)                    \
    do {                                                                 \
        if (events) {                                                    \
            const int32_t karst_args[] = {__VA_ARGS__};                  \
            karst_emit(events, kind, seat, audience, karst_args,         \
                       (int)(sizeof karst_args / sizeof karst_args[0])); \
        }                                                                \
    } while (0)

/* A turn holds up to 1,024 events with 8,192 arguments between them; any more are dropped. */
KARST_API void karst_emit(struct karst_events *events, int kind, int seat, unsigned audience,
                          const int32_t *args, int count);

/* ---- The game table -------------------------------------------------------------------------- */

/* One seat's move, in the game's own bytes. Size 0 is an idle seat, for games that allow one. */
struct karst_input {
    uint8_t size;
    uint8_t bytes[KARST_MAX_INPUT];
};

enum karst_parse {
    KARST_PARSED,
    KARST_MALFORMED, /* `why` says what would be accepted */
    KARST_INCOMPLETE /* `why` asks for the rest, which is then parsed joined to this line */
};

struct karst_feat {
    const char *name;
    const char *help;
};

enum { KARST_PLAYING = -1 };

/* Every list ends with a zeroed entry. A member marked optional may be NULL or 0. */
struct karst_game {
    size_t size; /* sizeof(struct karst_game), so that the table can grow */
    const char *name;
    const char *title;
    uint32_t rules_version; /* raise it whenever a seed and inputs would give another game */
    int min_seats, max_seats;
    size_t state_size;
    const char *const *outcomes;
    const struct karst_event_kind *events;

    /* Sets up turn 0, in a zeroed state unless there is a prepare(). */
    void (*start)(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events);
    /* Lists every member that a turn can change. Called once, before start(): go by `setup`. */
    void (*fields)(const void *state, const struct karst_setup *setup, struct karst_fields *list);
    /* The seats that owe an input for the next turn. */
    unsigned (*due)(const void *state);
    /* Whether a due seat may play this input, whose bytes may be anything at all. */
    bool (*check)(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why);
    /* Plays a turn. `inputs` is indexed by seat, and each due seat's has passed check(). */
    void (*apply)(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events);
    /* An index into `outcomes`, or KARST_PLAYING. */
    int (*outcome)(const void *state);
    /* Any legal input for a due seat, from what that seat observes. */
    void (*random)(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
    /* Reads a typed line, which comes trimmed, in lower case and with single spaces. */
    enum karst_parse (*parse)(const char *line, struct karst_input *input, struct karst_text *why);
    /* Writes a checked input the way that parse() reads it. */
    void (*format)(const struct karst_input *input, struct karst_text *text);
    /* An event's sentences, with \n between lines. `names` is indexed by seat. */
    void (*words)(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text);

    /* Optional: settings. The first preset is the default, and changes nothing. */
    const struct karst_setting *settings;
    const struct karst_preset *presets;
    /* Optional: checks the settings against each other, and fills in those that others imply. */
    bool (*settle)(struct karst_value *settings, struct karst_text *why);

    /* Optional: how to play. */
    void (*instructions)(const struct karst_setup *setup, struct karst_text *text);

    /* Optional: work done once for many games with the same settings and seats. The state is then
     * not zeroed between them, so start() must set every field. */
    void (*prepare)(void *state, const struct karst_setup *setup);
    /* Optional: fields were written from outside, each within its range. Says whether they make a
     * state that is safe to run, and rebuilds whatever is derived from them. */
    bool (*restore)(void *state);

    /* Optional: what one seat can see, and its field list. Without them a seat sees the state. */
    size_t view_size;
    void (*observe)(const void *state, int seat, void *view);
    void (*view_fields)(const void *view, const struct karst_setup *setup,
                        struct karst_fields *list);

    /* Optional: a seat comes or goes between two turns. */
    void (*join)(void *state, int seat, struct karst_dice *dice, struct karst_events *events);
    void (*leave)(void *state, int seat, struct karst_dice *dice, struct karst_events *events);

    /* Optional: numbers that a simulation collects from each finished game. */
    const char *const *metrics;
    void (*measure)(const void *state, int64_t *metrics);
    /* Optional: columns that rank a seat, first to last. More is better, unless the name begins
     * with a minus sign. */
    const char *const *scores;
    void (*score)(const void *state, int seat, int64_t *scores);
    /* Optional: what a seat takes home from a finished game; nothing if it takes nothing. */
    void (*haul)(const void *state, int seat, struct karst_text *text);
    /* Optional: achievements. Bit N says that event->seat has just earned feats[N]; `state` is the
     * one after the event's turn. */
    const struct karst_feat *feats;
    uint32_t (*earned)(const void *state, const struct karst_event *event);

    /* Optional: recordings keep a hash only every so many turns, for a large state. */
    uint32_t hash_every;
};

/* A shared object for `karst --load` defines this. */
KARST_API extern const struct karst_game karst_game_table;

/* ---- Running a game in a program of your own ------------------------------------------------- */

/* karst's own games, in every rules version and in no promised order, ending with NULL. The layout
 * of their states and views is not promised either: read them with karst_field(). */
KARST_API const struct karst_game *const *karst_games(void);
/* The newest rules of one of them, or NULL. */
KARST_API const struct karst_game *karst_game_named(const char *name);

/* One game, being played or replayed. Different threads may use different sessions. */
struct karst_session;

/* Whatever is left zero takes its default. */
struct karst_options {
    size_t size; /* sizeof(struct karst_options) */
    uint64_t seed;
    const char *preset;
    const char *settings; /* "arrows=3 startle=yes" */
    int seats;
    const char *const *names; /* one for each seat */
    const char *path;         /* a new file to record to */
    bool unsynced;            /* do not wait for the disk after each turn */
};

/* These three give a session to close, or NULL. A list of `games` ends with NULL. */

/* A new game, at turn 0. Its seed was chosen, so it has no place in karst's own scores. */
KARST_API enum karst_status karst_create(const struct karst_game *game,
                                         const struct karst_options *options,
                                         struct karst_session **session, struct karst_error *error);
/* An unfinished recording, at its last whole turn, to play on and record to. */
KARST_API enum karst_status karst_resume(const char *path, const struct karst_game *const *games,
                                         struct karst_session **session, struct karst_error *error);
/* Game `number` of a recording, at turn 0, for karst_next(). */
KARST_API enum karst_status karst_replay(const char *path, const struct karst_game *const *games,
                                         uint64_t number, struct karst_session **session,
                                         struct karst_error *error);
KARST_API void karst_close(struct karst_session *session);

/* Reads a typed line as an input that this seat may play now. */
KARST_API enum karst_status karst_parse(const struct karst_session *session, int seat,
                                        const char *line, struct karst_input *input,
                                        struct karst_error *error);

/* These three take a step and record it. After KARST_SYSTEM the step has been taken but is not in
 * the file, until karst_save() or a later step succeeds. `inputs` is indexed by seat, and only
 * those of due seats are read. */
KARST_API enum karst_status karst_play(struct karst_session *session,
                                       const struct karst_input *inputs, struct karst_error *error);
KARST_API enum karst_status karst_join(struct karst_session *session, int seat, const char *name,
                                       struct karst_error *error);
KARST_API enum karst_status karst_leave(struct karst_session *session, int seat,
                                        struct karst_error *error);
/* Puts every step so far on the disk. */
KARST_API enum karst_status karst_save(struct karst_session *session, struct karst_error *error);
/* Replays the next step and checks its hash. `*stepped` is false if there was none left. */
KARST_API enum karst_status karst_next(struct karst_session *session, bool *stepped,
                                       struct karst_error *error);

/* What these point to lasts until the next step, and a view until the next karst_view(). */
KARST_API const struct karst_setup *karst_setup_of(const struct karst_session *session);
KARST_API const void *karst_state(const struct karst_session *session);
KARST_API const void *karst_view(struct karst_session *session, int seat);
KARST_API uint32_t karst_turn(const struct karst_session *session);
KARST_API unsigned karst_due(const struct karst_session *session);
/* NULL while the game goes on. */
KARST_API const char *karst_outcome(const struct karst_session *session);
KARST_API uint64_t karst_hash(const struct karst_session *session);
/* What names the game so far, whatever file holds it. */
KARST_API void karst_digest(const struct karst_session *session, uint8_t digest[32]);
/* A field of the state, by its path. */
KARST_API enum karst_status karst_field(const struct karst_session *session, const char *path,
                                        int64_t *value, struct karst_error *error);
/* The events of the latest step, from 0 until NULL. */
KARST_API const struct karst_event *karst_event_at(const struct karst_session *session, int index);
/* Writes an event's sentences, with the players' names made safe to print, and returns `words`. */
KARST_API char *karst_words(const struct karst_session *session, const struct karst_event *event,
                            char *words, size_t size);

struct karst_report {
    size_t size;           /* set it to sizeof(struct karst_report) */
    uint64_t games, turns; /* that replayed well */
    uint8_t digest[32];    /* if the status is KARST_OK or KARST_UNFINISHED; else zeros */
};

/* Replays all of a recording, and checks every checksum, hash and signature. */
KARST_API enum karst_status karst_verify(const char *path, const struct karst_game *const *games,
                                         struct karst_report *report, struct karst_error *error);

#ifdef __cplusplus
}
#endif

#endif
