/* karst: every game is a seed and a log of inputs that replays byte for byte.
 *
 * This, karst_ui.h and karst_loop.h are the public interface of libkarst. A game is a table of pure
 * functions, struct karst_game, over a state that karst allocates. They use no clock, float,
 * mutable global, rand() or I/O. karst copies the state with memcpy(), so it holds no pointer into
 * itself or to the set-up. In return the game is recorded, replayed, simulated, compared and played
 * in lockstep without another line of code.
 *
 * karst copies a table or options that it is given. What a table points to, such as its names, must
 * outlast every session that uses it. A pointer may be NULL only where this file says so.
 *
 * Names and numbers here never change. A struct that begins with its own `size` may gain members at
 * the end, as may struct karst_setup, struct karst_event and struct karst_net_event, which only
 * karst allocates. Every other struct is final. */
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

#define KARST_VERSION "1.1.0"

enum {
    KARST_MAX_SEATS = 8,
    KARST_MAX_SETTINGS = 32,
    KARST_MAX_OUTCOMES = 16,
    KARST_MAX_METRICS = 16,
    KARST_MAX_SCORES = 4,
    KARST_MAX_FEATS = 32,
    KARST_MAX_NAMED = 1023,   /* the greatest value of a metric that can have a name */
    KARST_MAX_NAME = 32,      /* bytes in any name */
    KARST_MAX_PATH = 63,      /* bytes in a field's path */
    KARST_MAX_INPUT = 63,     /* bytes in one seat's input */
    KARST_MAX_FILE = 1 << 20, /* bytes in a setting that is a file */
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

/* A bounded string. It is always NUL-terminated, and is never cut inside a UTF-8 character. */
struct karst_text {
    char *data;
    size_t size, length;
};

/* An empty text over `size` bytes, 1 or more; KARST_TEXT() makes one over a char array. */
KARST_API struct karst_text karst_text_over(char *data, size_t size);
#define KARST_TEXT(array) karst_text_over(array, sizeof(array))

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

/* ISAAC64 as NetHack seeds and reads it, for rules that must match another program's dice or make a
 * level from a seed of its own. Its outputs are not traced. One that is kept from turn to turn is
 * state, and every member of it belongs in the field list. */
struct karst_isaac64 {
    uint64_t table[256], results[256], sum, batches;
    uint64_t outputs; /* how many it has given */
};

KARST_API void karst_isaac64_seed(struct karst_isaac64 *generator, uint64_t seed);
KARST_API uint64_t karst_isaac64_next(struct karst_isaac64 *generator);

/* Room for keyed dice, on the caller's stack. Its contents are karst's own. */
struct karst_stream {
    struct karst_isaac64 generator;
    union {
        unsigned char bytes[64];
        uint64_t number;
        void *pointer;
    } room;
};

/* Dice that come from ISAAC64, keyed by the game's seed and `key` alone: they fall the same way on
 * any turn, whatever was drawn before. They last until the call that was given `dice` returns, and
 * their draws are traced and counted with those of `dice`. */
KARST_API struct karst_dice *karst_stream_open(struct karst_stream *stream, struct karst_dice *dice,
                                               uint64_t key);

/* ---- Settings and players -------------------------------------------------------------------- */

enum karst_type { KARST_INTEGER, KARST_FLAG, KARST_CHOICE, KARST_CHANCE, KARST_FILE };

struct karst_setting {
    const char *key; /* lower case, with _ between words */
    const char *help;
    enum karst_type type;
    const char *standard;       /* the default, as a person would type it; "" for a file */
    const char *live;           /* another default for live play, or NULL */
    int64_t min, max;           /* of an integer; `max` is also the most bytes in a file */
    const char *const *choices; /* of a choice; ends with NULL */
};

struct karst_preset {
    const char *name;
    const char *help;
    const char *settings; /* what differs from the defaults: "arrows=3 startle=yes" */
};

/* A flag is 0 or 1, a choice is its index, and a chance is number/out_of in lowest terms. A
 * file is 0 if none was given, and otherwise a hash of its text. */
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
    const char *file;                                /* for karst_file() */
};

/* The text of a KARST_FILE setting, or NULL if none was given. It is UTF-8 with \n after every
 * line and a NUL at the end, and the state must not point into it. A game has one such setting at
 * most. Like the seed, it is hidden from screens. `size` may be NULL. */
KARST_API const char *karst_file(const struct karst_setup *setup, int setting, size_t *size);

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

/* Lists one integer member of the first `count` structs of an array, as path[0].member and so on:
 *     KARST_MEMBERS(list, s->levels[i].monsters, 64, item.kind, 0, 99, "levels[%d].monsters", i);
 */
#define KARST_MEMBERS(list, array, count, member, min, max, ...)                                \
    karst_list_members(list, &(array)[0].member, sizeof((array)[0].member), sizeof((array)[0]), \
                       count, min, max, #member, __VA_ARGS__)

KARST_API void karst_list(struct karst_fields *list, const void *member, size_t size, int count,
                          int64_t min, int64_t max, const char *path, ...) KARST_PRINTF(7, 8);
/* `first` is the member in the first struct, and each of the rest is `stride` bytes further on. */
KARST_API void karst_list_members(struct karst_fields *list, const void *first, size_t size,
                                  size_t stride, int count, int64_t min, int64_t max,
                                  const char *member_name, const char *path, ...)
    KARST_PRINTF(9, 10);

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

    /* In real-time play an event comes as soon as it is predicted, which may prove wrong, and again
     * when it is confirmed. For sounds, take all but repeats; for words, all but predictions. */
    bool is_predicted, is_repeat;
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
    /* Plays a turn. `inputs` is indexed by seat, and each due seat's has passed check(). A seat
     * that is not due has an input of size 0. */
    void (*apply)(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events);
    /* An index into `outcomes`, or KARST_PLAYING. */
    int (*outcome)(const void *state);
    /* Any legal input for a due seat, from what that seat observes. */
    void (*random)(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
    /* Reads a typed line, which comes trimmed, with single spaces and, unless the game
     * `is_case_sensitive`, in lower case. */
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
     * one after the event's turn. Any past the first KARST_MAX_FEATS are left out. */
    const struct karst_feat *feats;
    uint32_t (*earned)(const void *state, const struct karst_event *event);

    /* Optional: recordings keep a hash only every so many turns, for a large state. */
    uint32_t hash_every;

    /* Optional: the seats that may see an input, given the state after its turn. A game that has
     * this keeps secrets between its players, so people who share a screen take turns at it. */
    unsigned (*input_audience)(const void *state, int seat, const struct karst_input *input);

    /* Optional: a numbered list of inputs, for tree search and learning agents. action() writes
     * entry `index` as it stands for a seat with this view; check() says whether it is legal. */
    int (*action_count)(const struct karst_setup *setup);
    void (*action)(const void *view, int seat, int index, struct karst_input *input);

    /* Optional: how many of the last `settings` were added after this rules version was released.
     * At its default such a setting must change nothing, and is left out of headers and digests. */
    int added_settings;

    /* Optional: whether a seat had a turn in a finished game. One that had none gets no row among
     * the high scores, and unless it has left it comes last in the standings whatever its scores.
     */
    bool (*had_turn)(const void *state, int seat);

    /* Optional: parse() gets lines in the case that they were typed in. */
    bool is_case_sensitive;

    /* Optional: whether an input, whose bytes may be anything, is only for a wizard. Such an input
     * is typed with a slash before it, which parse() gets and format() writes. It is recorded like
     * any other, is refused from bots and in parties, and makes the game unranked. */
    bool (*is_for_wizards)(const struct karst_input *input);
    const char *wizard_help; /* a line for each: "  /map          see the whole level\n" */

    /* Optional: whether the text of a KARST_FILE setting, which may be anybody's, can be played.
     * `dice` are for trial runs, and always fall the same way. `why` gets
     * "LINE:COLUMN: what is wrong". */
    bool (*check_file)(const struct karst_game *game, int setting, const char *text, size_t size,
                       struct karst_dice *dice, struct karst_text *why);

    /* Optional: for a metric that is a kind rather than an amount, such as a cause of death, the
     * name of a value from 0 to KARST_MAX_NAMED, or NULL. Names are constant and differ. */
    const char *(*metric_name)(int metric, int value);

    /* Optional: turns a second, from 1 to 120, for a game in real time. A turn then waits for
     * nobody, so check() must let every due seat be idle. */
    int tick_hz;
    /* Optional, in real time: what a seat's player takes to another world, as an input that gives
     * it back. That is played first after they join, and check() should allow it only then. */
    void (*character)(const void *state, int seat, struct karst_input *input);
};

/* ---- Bots and plug-ins ----------------------------------------------------------------------- */

struct karst_batch; /* see karst_loop.h */

/* A bot plays one seat, from that seat's view and events and from dice of its own. Its choice must
 * follow from those alone, never from an earlier game or an earlier choice: a resumed game gives it
 * the events again, and has to go on exactly as an unbroken one would have.
 *
 * Only `size`, `name`, `help` and choose() are required. */
struct karst_bot {
    size_t size; /* sizeof(struct karst_bot) */
    const char *name;
    const char *help;

    /* Writes a legal input. A bot that cannot returns another status than KARST_OK, and says why in
     * `error` unless that is NULL. */
    enum karst_status (*choose)(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error);

    /* Zeroed memory for one seat, kept from open() to close() over any number of games. Without a
     * close() it must hold no pointer into itself, since it may be copied. The set-up has its seed
     * hidden, and it and its game's table last only for the call. `argument` is what followed
     * "NAME:" when the bot was asked for, or "". */
    size_t memory_size;
    enum karst_status (*open)(void *memory, const struct karst_setup *setup, int seat,
                              const char *argument, struct karst_error *error);
    void (*close)(void *memory);

    /* A game begins; then comes each event that the seat may see, turn 0's included; then its end,
     * with the outcome, or KARST_PLAYING if it was cut short. After a seek, a restart or a restore,
     * begin() comes again with no end() before it, and close() may come without one too. */
    void (*begin)(void *memory, struct karst_dice *dice);
    void (*event)(void *memory, const struct karst_event *event);
    void (*end)(void *memory, int outcome);

    /* What it thinks of the position, for a person who asks for a hint. */
    void (*advise)(void *memory, const void *view, struct karst_text *text);

    /* Comes just before end(), with the seat's last view and a number for each of the game's
     * `scores`. */
    void (*result)(void *memory, const void *view, const int64_t *scores);

    /* Makes simulation faster: see karst_loop.h. Not for a bot that has a begin(), an event(), a
     * result() or an end(). */
    size_t (*loop)(struct karst_batch *batch);
};

struct karst_ui; /* a game's screen: see karst_ui.h */

/* Everything that comes with a game. Every member but `size` is optional. */
struct karst_plugin {
    size_t size; /* sizeof(struct karst_plugin) */
    /* The rules, as one table for each rules version, ending with NULL. The tables may share their
     * functions, which learn the version from setup->game->rules_version. */
    const struct karst_game *const *versions;
    const struct karst_ui *ui;
    /* The first is the default. The list ends with NULL. */
    const struct karst_bot *const *bots;

    /* For a screen or bots without rules: the game that they serve, and the range of its rules
     * versions, in which 0 is no bound. Otherwise they serve the rules that came with them. */
    const char *game;
    uint32_t oldest_rules, newest_rules;
};

/* A shared object for `karst --load` defines either of these, or both. */
KARST_API extern const struct karst_game karst_game_table;
KARST_API extern const struct karst_plugin karst_plugin_table;

/* ---- Running a game in a program of your own ------------------------------------------------- */

/* karst's own games, in every rules version and in no promised order, ending with NULL. The layout
 * of their states and views is not promised either: read them by their fields. */
KARST_API const struct karst_game *const *karst_games(void);
/* The newest rules of one of them, or NULL. */
KARST_API const struct karst_game *karst_game_named(const char *name);
/* One of the bots that karst has for a game, or NULL. Every game has one called "random", which is
 * also the only one for a NULL game. */
KARST_API const struct karst_bot *karst_bot_named(const struct karst_game *game, const char *name);

/* One game, being played or replayed. Different threads may use different sessions. Even a const
 * session has scratch space, so threads may share one only as the original of karst_clone() or
 * karst_copy(). */
struct karst_session;

/* Whatever is left zero takes its default, and NULL options take them all. */
struct karst_options {
    size_t size; /* sizeof(struct karst_options) */
    uint64_t seed;
    const char *preset;
    const char *settings; /* "arrows=3 startle=yes" */
    int seats;
    const char *const *names; /* one for each seat */
    const char *path;         /* a new file to record to */
    bool unsynced;            /* begin with KARST_SYNC_ON_SAVE rather than KARST_SYNC_EACH_STEP */

    /* One for each seat, or NULL for a person: as karst_seat_bot(), and named in the recording. */
    const struct karst_bot *const *bots;
    bool simulated; /* settings take the defaults of `karst sim`, not those of live play */

    /* The contents of the game's KARST_FILE setting, as they are in a text file; or NULL. */
    const void *file;
    size_t file_size;
};

/* These four give a session to close, or NULL. A list of `games` ends with NULL. */

/* A new game, at turn 0. Its settings have the defaults of live play unless `options->simulated`:
 * a live hunt, for one, goes on from cave to cave, and a simulated one ends with its first. Its
 * seed was chosen, so it has no place in karst's own scores. */
KARST_API enum karst_status karst_create(const struct karst_game *game,
                                         const struct karst_options *options,
                                         struct karst_session **session, struct karst_error *error);
/* An unfinished recording, at its last whole turn, to play on and record to. The rules are run from
 * its last keyframe, so only karst_verify() checks the hashes before that. */
KARST_API enum karst_status karst_resume(const char *path, const struct karst_game *const *games,
                                         struct karst_session **session, struct karst_error *error);
/* The same, with a bot or NULL for each seat. A bot with an event() is shown the whole game. */
KARST_API enum karst_status
karst_resume_with_bots(const char *path, const struct karst_game *const *games,
                       const struct karst_bot *const bots[KARST_MAX_SEATS],
                       struct karst_session **session, struct karst_error *error);
/* Game `number` of a recording, at turn 0, for karst_next() and karst_seek(). */
KARST_API enum karst_status karst_replay(const char *path, const struct karst_game *const *games,
                                         uint64_t number, struct karst_session **session,
                                         struct karst_error *error);
/* Saves first, but cannot say whether that worked: karst_save() can. NULL is allowed. */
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

/* When a session's steps reach its file. */
enum karst_sync {
    KARST_SYNC_EACH_STEP, /* each is on the disk before its call returns */
    KARST_SYNC_ON_SAVE, /* each survives the program's death, and karst_save() waits for the disk */
    KARST_SYNC_BUFFERED, /* they are written in large pieces, and by karst_save() */
};
KARST_API void karst_set_sync(struct karst_session *session, enum karst_sync sync);

/* Replays the next step and checks its hash. `*stepped` is false if there was none left. */
KARST_API enum karst_status karst_next(struct karst_session *session, bool *stepped,
                                       struct karst_error *error);

/* Takes a replay to the end of a turn, backwards or forwards, from the nearest keyframe or earlier
 * seek. Its bots follow; one with an event() needs every turn, and so gains nothing from keyframes.
 * A turn beyond the last is refused, or gives the trouble that ends the recording early. Only the
 * hashes on the way are checked: at a wrong one, the replay is left at the last good turn. */
KARST_API enum karst_status karst_seek(struct karst_session *session, uint32_t turn,
                                       struct karst_error *error);
/* The last turn of a replay, as far as is known without running the rules. It is given even if the
 * status says that the recording is damaged, or has diverged, after it. */
KARST_API enum karst_status karst_last_turn(struct karst_session *session, uint32_t *turn,
                                            struct karst_error *error);
/* A new game, recorded to a new file, that has a replay's steps up to the end of its present turn.
 * It has bots as karst_clone() gives them, and no place in karst's own scores. The replay is left
 * at the end of that turn. */
KARST_API enum karst_status karst_branch(struct karst_session *replay, const char *path,
                                         struct karst_session **branch, struct karst_error *error);

/* What these point to lasts until the session's game next changes, and a view until the next
 * karst_view(). That gives NULL if memory runs out, and may for a seat that cannot exist. */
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
/* The events of the latest step, from 0 until NULL. */
KARST_API const struct karst_event *karst_event_at(const struct karst_session *session, int index);
/* Writes an event's sentences, with the players' names made safe to print, and returns `words`. */
KARST_API char *karst_words(const struct karst_session *session, const struct karst_event *event,
                            char *words, size_t size);

/* Writes a legal input as it would be typed, and returns `line`. */
KARST_API char *karst_format(const struct karst_session *session, const struct karst_input *input,
                             char *line, size_t size);
/* These two return how many numbers they wrote: one for each of the game's `scores` or `metrics`.
 * A seat that nobody has taken has no scores. */
KARST_API int karst_scores(const struct karst_session *session, int seat,
                           int64_t scores[KARST_MAX_SCORES]);
KARST_API int karst_metrics(const struct karst_session *session,
                            int64_t metrics[KARST_MAX_METRICS]);

/* ---- Reading fields -------------------------------------------------------------------------- */

/* A field by its path: "room" in the state, or "view[1].room" in seat 1's view. A path that only
 * views have is read from the seat of the latest karst_view(), and before that from seat 0. */
KARST_API enum karst_status karst_field(const struct karst_session *session, const char *path,
                                        int64_t *value, struct karst_error *error);

/* The rest take a seat, for its view, or KARST_STATE. Fields are numbered from 0, alike in every
 * seat's view and in every game with the same settings and seats. */
enum { KARST_STATE = -1 };

struct karst_field_info {
    char path[KARST_MAX_PATH + 1];
    int64_t min, max;
};

/* 0 for a seat that nobody has taken. */
KARST_API int karst_field_count(const struct karst_session *session, int seat);
KARST_API enum karst_status karst_field_info(const struct karst_session *session, int seat,
                                             int index, struct karst_field_info *info,
                                             struct karst_error *error);
KARST_API enum karst_status karst_field_index(const struct karst_session *session, int seat,
                                              const char *path, int *index,
                                              struct karst_error *error);
/* Reads `count` fields, from number `first` on. */
KARST_API enum karst_status karst_field_values(const struct karst_session *session, int seat,
                                               int first, int count, int64_t *values,
                                               struct karst_error *error);

/* ---- Actions and bots ------------------------------------------------------------------------ */

/* The length of the game's numbered list of actions, or 0 if it has none. */
KARST_API int karst_action_count(const struct karst_session *session);
/* The input for an action. It is refused unless the seat may play it now. */
KARST_API enum karst_status karst_action(const struct karst_session *session, int seat, int index,
                                         struct karst_input *input, struct karst_error *error);
/* Sets each of karst_action_count() flags, and returns how many of the actions are legal. */
KARST_API int karst_legal_actions(const struct karst_session *session, int seat, bool *legal);

/* Has a bot follow the game from a seat, in place of any before it; a NULL bot only removes that
 * one. A bot with an event() must see the whole game, and so is refused after the first step, in a
 * clone, and after karst_copy() or karst_restore(), until karst_restart() or a seek to turn 0.
 * `argument` may be NULL. */
KARST_API enum karst_status karst_seat_bot(struct karst_session *session, int seat,
                                           const struct karst_bot *bot, const char *argument,
                                           struct karst_error *error);
/* What the seat's bot would play now, just as it would in `karst sim`. The input is not played. */
KARST_API enum karst_status karst_bot_input(struct karst_session *session, int seat,
                                            struct karst_input *input, struct karst_error *error);

/* ---- Copying, rolling back and starting again ------------------------------------------------ */

/* A new session at the same point of the same game, to play on and to close. It has no file and no
 * events yet. It has copies of the bots, but for those that have a close(). */
KARST_API enum karst_status karst_clone(const struct karst_session *session,
                                        struct karst_session **clone, struct karst_error *error);

/* The next three change a session's past, so they refuse one that has a file. */

/* Makes `to` a clone of `from` with no allocation, at about the cost of a memcpy() of the state.
 * They must have the same rules, settings and number of seats. A bot's memory is copied where both
 * have the same bot in a seat, unless it has a close(). Any other bot of `to` is left as it is; but
 * if that has an event() it would remember another game, and so the copy is refused. */
KARST_API enum karst_status karst_copy(struct karst_session *to, const struct karst_session *from,
                                       struct karst_error *error);
/* Goes to turn 0 of another seed, with the same settings, seats and bots. */
KARST_API enum karst_status karst_restart(struct karst_session *session, uint64_t seed,
                                          struct karst_error *error);
/* Goes to a snapshot of a session with the same rules, settings and number of seats. Any bytes are
 * safe, and unless they are such a snapshot nothing changes. The game goes on as the original does,
 * hash for hash, but its digest starts again from the snapshot and its bots from turn 0. */
KARST_API enum karst_status karst_restore(struct karst_session *session, const void *snapshot,
                                          size_t size, struct karst_error *error);
/* Gives the game as it stands, in bytes that any machine and any later karst can restore. They last
 * until the next karst_snapshot() or karst_close(). */
KARST_API enum karst_status karst_snapshot(struct karst_session *session, const void **snapshot,
                                           size_t *size, struct karst_error *error);

/* ---- Verifying ------------------------------------------------------------------------------- */

struct karst_report {
    size_t size;           /* set it to sizeof(struct karst_report) */
    uint64_t games, turns; /* that replayed well */
    uint8_t digest[32];    /* if the status is KARST_OK or KARST_UNFINISHED; else zeros */
};

/* Replays all of a recording, and checks every checksum, hash, signature and keyframe. */
KARST_API enum karst_status karst_verify(const char *path, const struct karst_game *const *games,
                                         struct karst_report *report, struct karst_error *error);

/* ---- Loading plug-ins ------------------------------------------------------------------------ */

/* Adds the rules, screen and bots of a shared object to the catalog, as `karst --load` does. The
 * object finds karst's functions among the process's global symbols, and is never unloaded. No
 * other thread may use the catalog meanwhile. */
KARST_API enum karst_status karst_load(const char *path, struct karst_error *error);
/* karst_games(), and then every game that has been loaded, ending with NULL. */
KARST_API const struct karst_game *const *karst_catalog(void);
/* The bots that the catalog has for a game, ending with NULL. The first is its default. */
KARST_API const struct karst_bot *const *karst_catalog_bots(const struct karst_game *game);

/* ---- Rendering ------------------------------------------------------------------------------- */

/* Has a screen follow the game from a seat, in place of any before it: the picture that the catalog
 * has for the game, in a skin or with NULL in its first, and the latest of the transcript. Like a
 * bot with an event(), it is refused after the first step, except in a replay. */
KARST_API enum karst_status karst_watch(struct karst_session *session, int seat, const char *skin,
                                        struct karst_error *error);

enum karst_image_kind {
    KARST_IMAGE_ANSI = 0, /* lines of UTF-8 with a terminal's codes for colour, and then a NUL */
    KARST_IMAGE_RGB = 1,  /* rows of pixels from the top, each pixel three bytes */
};

struct karst_image {
    int width, height; /* in cells, or in pixels */
    const uint8_t *bytes;
};

/* Draws that screen on so many cells, each way from 1 to 1,000. The bytes last until the next call,
 * or karst_watch() or karst_close(). */
KARST_API enum karst_status karst_render(struct karst_session *session, enum karst_image_kind kind,
                                         int columns, int rows, struct karst_image *image,
                                         struct karst_error *error);

/* ---- Learning agents ------------------------------------------------------------------------- */

/* A learner plays one seat by numbered actions. A step of its own is a turn at which it is due, and
 * the turns after that until it is due again. */
struct karst_learner {
    size_t size; /* sizeof(struct karst_learner) */
    int seat;
    /* Its observation: these fields of its view, by their numbers, as signed integers of
     * `value_size` bytes. That is 1, 2, 4 or 8, and must hold their ranges. */
    const int *fields;
    int field_count, value_size;
};

/* One step of a learner. */
struct karst_transition {
    int64_t reward;    /* how much the seat's first score improved */
    uint64_t game;     /* its number: in the recording, or among the environment's episodes */
    uint32_t turn;     /* that the observation is of */
    int32_t action;    /* -1 for an input that has no number, and for an action that was refused */
    int32_t outcome;   /* after the step: an index into the game's `outcomes`, or KARST_PLAYING */
    bool is_truncated; /* it stops here with the game not over, or this was step `max_steps` */
};

/* The caller's arrays, each with a row for every environment or step. */
struct karst_rows {
    size_t size; /* sizeof(struct karst_rows) */
    void *observations;
    bool *legal; /* karst_action_count() flags a row; or NULL, to save finding them */
    struct karst_transition *transitions;
};

/* Environments: many games, in each of which a learner plays one episode after another, with bots
 * in the other seats. Episode N of a seed has the seed of game N in `karst sim`. Nothing that they
 * give or record depends on the number of threads. One thread at a time may use them. */
struct karst_envs;

/* Whatever is left zero takes its default. */
struct karst_envs_options {
    size_t size; /* sizeof(struct karst_envs_options) */
    /* Its seed is not read. A seat without a bot gets the catalog's default, and `path` is a new
     * recording of a batch, for the episodes. */
    const struct karst_options *game_options;
    const struct karst_learner *learner; /* required */
    int count, threads;                  /* 1 of each by default */
    uint32_t max_steps;                  /* an episode is truncated after so many */
    /* If either is set, only the episodes with the most and the least reward are recorded, from
     * the best to the worst. */
    uint32_t best, worst;
};

KARST_API enum karst_status karst_envs_open(const struct karst_game *game,
                                            const struct karst_envs_options *options,
                                            struct karst_envs **envs, struct karst_error *error);
/* Completes the recording, and frees the environments whether or not that works. NULL is allowed.
 */
KARST_API enum karst_status karst_envs_close(struct karst_envs *envs, struct karst_error *error);
/* Begins an episode in each: the first of its entry in `seeds`, or with NULL its next. This must
 * come first, and again after any failure but a refused action number. */
KARST_API enum karst_status karst_envs_reset(struct karst_envs *envs, const uint64_t *seeds,
                                             const struct karst_rows *rows,
                                             struct karst_error *error);
/* Takes a step in each, and writes what the learner then observes. An action that the rules refuse
 * plays nothing, or in real time an idle turn. Where an episode ended at the last step, the action
 * is not played, and the next episode begins. */
KARST_API enum karst_status karst_envs_step(struct karst_envs *envs, const int64_t *actions,
                                            const struct karst_rows *rows,
                                            struct karst_error *error);
/* One environment's episode as it stands, in a session that the environments own and bring up to
 * date at each call. Read, clone or watch it, but do not play it. */
KARST_API enum karst_status karst_envs_session(struct karst_envs *envs, int index,
                                               struct karst_session **session,
                                               struct karst_error *error);

/* A dataset: the steps that one seat took in every game of a recording, as a learner's. */
struct karst_dataset;

/* The recording's games must be in the catalog, and have the fields and actions of `like`. */
KARST_API enum karst_status karst_dataset_open(const char *path, const struct karst_session *like,
                                               const struct karst_learner *learner,
                                               struct karst_dataset **dataset,
                                               struct karst_error *error);
/* NULL is allowed. */
KARST_API void karst_dataset_close(struct karst_dataset *dataset);
/* Writes the next steps, each with what was observed before it. `*count` is less than `room` only
 * at the end, or at a failure. */
KARST_API enum karst_status karst_dataset_read(struct karst_dataset *dataset,
                                               const struct karst_rows *rows, size_t room,
                                               size_t *count, struct karst_error *error);

/* ---- Real-time play -------------------------------------------------------------------------- */

/* One member of a world: a game with a `tick_hz`, shared over datagrams. It does nothing by itself.
 * Hand it datagrams and inputs as they come, and then call karst_net_update(). Times are
 * microseconds on any clock that never steps back. One thread at a time may use it. */
struct karst_net;

enum { KARST_MAX_DATAGRAM = 1200, KARST_MAX_ADDRESS = 31, KARST_MAX_CONTACTS = 8 };

/* Where a datagram goes, in the transport's own bytes. Members pass these on, so an address must
 * mean the same to all of them. */
struct karst_address {
    uint8_t size;
    uint8_t bytes[KARST_MAX_ADDRESS];
};

enum karst_net_phase {
    KARST_NET_LOOKING = 0,  /* for a world */
    KARST_NET_JOINING = 1,  /* it is copying a world's log */
    KARST_NET_GUEST = 2,    /* it plays, and another hosts */
    KARST_NET_HOST = 3,     /* it plays and hosts */
    KARST_NET_ELECTING = 4, /* the host is lost, and play waits for another */
    KARST_NET_STOPPED = 5,  /* it has left, or failed, or the game is over: close it */
};

/* More kinds may come, so pass over any that you do not know. */
enum karst_net_event_kind {
    KARST_NET_GAME_EVENT = 0,
    KARST_NET_FOUNDED = 1,    /* nobody was found, so this member has begun a world */
    KARST_NET_ENTERED = 2,    /* it has caught up with a world */
    KARST_NET_SEATED = 3,     /* somebody has taken `seat` */
    KARST_NET_UNSEATED = 4,   /* or has left it */
    KARST_NET_CHAT = 5,       /* `words` are what `seat` said, and are not escaped */
    KARST_NET_REFUSED = 6,    /* when its turn came, the rules refused an input of `player` */
    KARST_NET_HOST_LOST = 7,  /* play waits */
    KARST_NET_HOST_FOUND = 8, /* and goes on */
    KARST_NET_MOVING = 9,     /* it leaves its world for another, and both sessions are gone */
    KARST_NET_FULL = 10,      /* a world has no seat for it */
    KARST_NET_STRANGER = 11,  /* `address` has another passphrase, game or version */
    KARST_NET_ENDED = 12,     /* the game is over */
};

/* It lasts only for the call. */
struct karst_net_event {
    enum karst_net_event_kind kind;
    const char *words; /* a sentence for the user; "" for a game event */
    int seat, player;  /* or -1; `player` is the seat's, if that is one of this member's */
    const struct karst_address *address;
    const struct karst_event *game_event;
};

/* Whatever is left zero takes its default. */
struct karst_net_options {
    size_t size; /* sizeof(struct karst_net_options) */

    /* The seed, settings and seats of a world that this member begins, and the `path` of its
     * recording. A world that it joins has its own. Names and bots are not read. */
    const struct karst_options *game_options;
    bool resumes; /* `path` is an unfinished recording, whose world it rejoins or goes on with */

    /* The transport. Without it the member plays alone, at once, and needs no passphrase. */
    void (*send)(void *context, const struct karst_address *to, const void *bytes, size_t size);
    void *send_context;
    const char *passphrase;
    /* Where to look for a world: any of its members, or a broadcast address. */
    const struct karst_address *contacts;
    int contact_count;

    uint32_t world;    /* its number; by default the first that has room */
    bool never_founds; /* it waits until somebody else has begun a world */

    /* It may call only the functions that take a const net. */
    void (*on_event)(void *context, const struct karst_net_event *event);
    void *event_context;
};

struct karst_net_info {
    size_t size; /* set it to sizeof(struct karst_net_info) */
    enum karst_net_phase phase;
    uint32_t world;
    int members;            /* with this one, and those that have no seat */
    int percent_copied;     /* of the log, while it is joining */
    int64_t round_trip_us;  /* to the host, roughly; 0 at the host */
    uint32_t last_rollback; /* the turns that the latest karst_net_update() played again */
    bool is_paused;
};

KARST_API enum karst_status karst_net_open(const struct karst_game *game,
                                           const struct karst_net_options *options,
                                           struct karst_net **net, struct karst_error *error);
/* Saves the recording. To leave without holding the others up, call karst_net_leave() first and go
 * on until the phase is KARST_NET_STOPPED, which takes a second at most. NULL is allowed. */
KARST_API void karst_net_close(struct karst_net *net);
KARST_API void karst_net_leave(struct karst_net *net);

/* Takes in a datagram, whose bytes may be anything. It may send an answer. */
KARST_API void karst_net_receive(struct karst_net *net, const struct karst_address *from,
                                 const void *bytes, size_t size, int64_t now_us);
/* Plays, predicts, records and sends whatever is due, and says when to call again at the latest.
 * After a failure the member has stopped. KARST_DIVERGED means that its game differed from the
 * others', and that its recording has the evidence. */
KARST_API enum karst_status karst_net_update(struct karst_net *net, int64_t now_us,
                                             int64_t *next_us, struct karst_error *error);

/* A member has up to 8 players, numbered from 0, and with none it watches. Each is given a seat as
 * soon as there is one. `character` and `player` may be NULL. A member that resumes gets its seats
 * back for the players that are added, in their old order, before it is first updated. */
KARST_API enum karst_status karst_net_add_player(struct karst_net *net, const char *name,
                                                 const struct karst_input *character, int *player,
                                                 struct karst_error *error);
KARST_API void karst_net_remove_player(struct karst_net *net, int player);
/* A player's seat, or -1. It can change with the world. */
KARST_API int karst_net_seat(const struct karst_net *net, int player);
/* Gives an input, which the next karst_net_update() shows and sends. A seat plays one a turn, in
 * order. It is refused if the player has no seat, or if the predicted game does not allow it. */
KARST_API enum karst_status karst_net_input(struct karst_net *net, int player,
                                            const struct karst_input *input,
                                            struct karst_error *error);
/* Chat: up to 200 bytes, and a line a second. */
KARST_API enum karst_status karst_net_say(struct karst_net *net, int player, const char *words,
                                          struct karst_error *error);
/* Stops or starts the clock. Only a member that is alone can pause, until somebody joins it. */
KARST_API enum karst_status karst_net_pause(struct karst_net *net, bool paused,
                                            struct karst_error *error);

/* Goes to the world of that number with all its players and their characters, and begins it if
 * nobody has. */
KARST_API enum karst_status karst_net_move(struct karst_net *net, uint32_t world,
                                           struct karst_error *error);

/* The game as the host has settled it, and as it will be if nobody else does anything new. Draw the
 * second. They are only to be read, last until the net is next changed, and are NULL until the
 * member has caught up with a world. */
KARST_API struct karst_session *karst_net_confirmed(const struct karst_net *net);
KARST_API struct karst_session *karst_net_predicted(const struct karst_net *net);
KARST_API void karst_net_info(const struct karst_net *net, struct karst_net_info *info);

/* karst's own transport: a UDP socket that never blocks. */
struct karst_udp;

enum { KARST_UDP_PORT = 4717 };

/* `listen` is "PORT", "HOST" or "HOST:PORT"; or NULL for any free port. */
KARST_API enum karst_status karst_udp_open(const char *listen, struct karst_udp **udp,
                                           struct karst_error *error);
/* NULL is allowed. */
KARST_API void karst_udp_close(struct karst_udp *udp);
/* Looks up "HOST" or "HOST:PORT", which may take a while. */
KARST_API enum karst_status karst_udp_address(const char *text, struct karst_address *address,
                                              struct karst_error *error);
/* For the options' `send`, with the socket as its context. */
KARST_API void karst_udp_send(void *udp, const struct karst_address *to, const void *bytes,
                              size_t size);
/* Hands a net the datagrams that have come. To wait for some, poll the descriptor. */
KARST_API void karst_udp_receive(struct karst_udp *udp, struct karst_net *net, int64_t now_us);
KARST_API int karst_udp_descriptor(const struct karst_udp *udp);

#ifdef __cplusplus
}
#endif

#endif
