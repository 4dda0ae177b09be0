/* The session: a run, with the bots, the recorder and the listeners that follow it.
 *
 * Every game that is played or watched is stepped by session_step(), which keeps this order: the
 * rules, the bots, the recorder, and then the listeners. So nothing is shown or sent that the
 * recorder has not accepted. The public functions on a session are in replay/session/. */
#ifndef CORE_SESSION_H
#define CORE_SESSION_H

#include "core/bot.h"

/* In both of these `step` is the one just taken, or NULL at turn 0. */

struct session_recorder {
    enum karst_status (*record)(void *context, const struct run *run, const struct step *step,
                                struct karst_error *error);
    void *context;
};

enum { SESSION_ALL_TURNS = RUN_MAX_TURNS + 1 };

/* A seek or a resume may leave turns out. A listener is then given turn 0, and after that at least
 * the last `history` turns before the one that is sought. */
struct session_listener {
    void (*on_step)(void *context, const struct run *run, const struct step *step);
    void *context;

    /* How many turns of events the listener's memory depends on; it may be SESSION_ALL_TURNS. */
    uint32_t history;
    /* All that it has learned from events, with no pointer into itself. A seek may put back a copy
     * of this in place of giving it every turn again. */
    void *memory;
    size_t memory_size;

    struct session_listener *next; /* private */
};

struct session_file;
struct renderer;

/* A session points into itself, so it must not be moved. A zeroed one may be closed. */
struct karst_session {
    struct run *run; /* `own_run`, or in a replay the playback's */
    struct run own_run;
    uint64_t rules_hash; /* says whether one session may be copied to another */

    struct agent agents[KARST_MAX_SEATS];
    struct karst_bot bot_tables[KARST_MAX_SEATS]; /* copies of the agents' */
    unsigned agent_seats;                         /* those that have an agent */
    bool has_stepped;

    struct session_recorder recorder; /* zeroed if there is none */
    struct session_listener *listeners;
    unsigned follower_changes; /* counts each seating of a bot and each new listener */
    /* The step lies far back in a seek or a resume. Listeners learn from it, but show no words. */
    bool is_catching_up;

    /* These belong to the functions of karst.h. */
    struct session_file *file;       /* NULL unless the library opened one */
    struct karst_game game_table;    /* a clone's copy */
    struct karst_fields view_fields; /* made when first needed */
    bool has_view_fields;
    void *shown_view; /* what karst_view() gave, and for which seat */
    int shown_seat;
    struct buffer snapshot;
    struct renderer *renderer; /* karst_watch()'s, or NULL */
    void (*close_renderer)(struct renderer *renderer);
};

/* Makes room for games of a settled set-up. Add bots, a recorder and listeners, and then start. */
enum karst_status session_open(struct karst_session *session, const struct karst_setup *setup,
                               struct karst_error *error);
/* The same, by run_open_like(). */
enum karst_status session_open_like(struct karst_session *session, const struct karst_setup *setup,
                                    const struct run *like, struct karst_error *error);
/* The same around a playback's run, which must outlive the session. */
void session_open_replay(struct karst_session *session, struct run *run);
void session_close(struct karst_session *session);

static inline bool session_is_replay(const struct karst_session *session)
{
    return session->run != &session->own_run;
}

/* Takes over an agent, and closes the one that had its seat. */
void session_seat(struct karst_session *session, struct agent agent);
/* Listeners are called in the order added. Each must last as long as the session is stepped. */
void session_listen(struct karst_session *session, struct session_listener *listener);
void session_unlisten(struct karst_session *session, const struct session_listener *listener);

/* Goes to turn 0 of run->setup.seed. */
enum karst_status session_start(struct karst_session *session, struct karst_error *error);
/* A step that is refused changes nothing. If the recorder fails, the step has been taken but the
 * listeners have not been told. */
enum karst_status session_step(struct karst_session *session, const struct step *step,
                               struct karst_error *error);
/* The rest of either of those, for a run that a playback has just started or stepped. */
enum karst_status session_follow(struct karst_session *session, const struct step *step,
                                 struct karst_error *error);

/* Whether both have the same bot in a seat, and its memory may be copied. */
bool session_copies_bot(const struct karst_session *to, const struct karst_session *from, int seat);
/* Puts `to` where `from` is, with the memory of those bots.
 * They must have one `rules_hash`. Neither recorders nor listeners are told. */
void session_copy(struct karst_session *to, const struct karst_session *from);

/* What a session's followers, which are its bots and listeners, need of the turns before a jump. */
struct session_needs {
    uint32_t history; /* the longest, among those that do not need every turn */
    bool all_turns;   /* some need every turn, or else a copy of their memory */
    bool can_copy;    /* each of those has a memory that may be copied */
    size_t memory_size;
};

struct session_needs session_needs(const struct karst_session *session);
/* These copy `memory_size` bytes: the memory of each follower that needs every turn. Call them only
 * if `can_copy`. */
void session_save_memory(const struct karst_session *session, uint8_t *to);
void session_load_memory(struct karst_session *session, const uint8_t *from);

#endif
