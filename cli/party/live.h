/* A member of a live party: the protocol, between its links, a recording and a screen.
 *
 *     open.c       from the command line to a node in the lobby, or back in its game
 *     loop.c       the event loop, and all that is sent
 *     news.c       records and tells what the protocol reports
 *     orders.c     what a user types, and when a piped line's turn has come
 *     pilot.c      what happens unattended: forming a party, and a bot's moves
 *     panel.c      how things stand
 *     reminders.c  what is worth saying only because time has passed
 *     alone.c      going on with bots */
#ifndef CLI_PARTY_LIVE_H
#define CLI_PARTY_LIVE_H

#include "cli/base/request.h"
#include "cli/board/upload.h"
#include "cli/commands/flags/radio.h"
#include "cli/io/link.h"
#include "cli/play/input_router.h"
#include "core/bot.h"
#include "core/party/party.h"
#include "replay/session/recording.h"

/* What is kept about the latest game. */
struct live_game {
    bool ended;           /* the party is back in the lobby */
    bool concluded;       /* and the result has been handed on */
    uint32_t last_agreed; /* UINT32_MAX unless it diverged */
    int64_t finding_us;   /* when to show the cause of a divergence; 0 if none is owed */
    int64_t reminded_us;  /* the start of the latest turn whose slowness was remarked on */
};

struct live {
    /* What was asked for. */
    const struct args *args;
    struct request request; /* the game that we would call */
    struct karst_player player;
    const char *bot;     /* plays for us, one game, with nobody attending; or NULL */
    int party_size;      /* form a party of so many unasked; or 0 */
    int64_t patience_us; /* 0 for no end of it */
    bool scripted;       /* lines come from a pipe or a file, and so wait for their turn */
    bool takes_lines;    /* a bot leaves the terminal alone, so that it can run in the background */

    struct loop loop;
    struct uploader *uploader;
    struct link *link;
    struct duty duty;
    struct party *party;
    struct loop_source link_source;
    struct display display;
    struct input_router router;
    struct recording recording;
    struct agent agent;
    struct live_game game;

    int64_t now_us, wake_us, opened_us;
    bool radio_ready;
    int connections;
    char listening[160]; /* what TCP said before there was a screen */

    /* orders.c */
    enum { HOLDING_NOTHING, HOLDING_LINE, HOLDING_END } holding;
    struct answer held;
    int64_t held_us;
    int64_t pinged_us; /* 0 unless answers are awaited */
    int pongs;

    /* pilot.c */
    int64_t gathered_us; /* since when enough are here; 0 if they are not */

    /* reminders.c */
    bool had_company, told_silence, told_passphrase, told_version;

    /* How it ends. */
    bool stopping;
    bool wants_bots, wants_branch; /* alone_play() is to follow */
    enum karst_status status;
    struct karst_error error;
};

#define live_say(live, ...) display_say(&(live)->display, SAID_NOTICE, __VA_ARGS__)

/* open.c */
/* Takes a zeroed `live`, which is to be closed whatever happens. */
enum karst_status live_open(struct live *live, struct args *args, struct karst_error *error);
/* Lets go of the links and the recording. The screen stays open until live_close(). */
void live_disconnect(struct live *live);
void live_close(struct live *live);

/* loop.c */
/* Runs until it is time to stop, and says goodbye. */
enum karst_status live_run(struct live *live, struct karst_error *error);
void live_hear_link(void *context, const struct link_event *news);
/* Stops for good if `status` is trouble, which `live->error` describes. True if all is well. */
bool live_check(struct live *live, enum karst_status status);
bool live_commit(struct live *live);
/* Whether a time has come. If not, the loop will come round when it does. */
bool live_reached(struct live *live, int64_t at_us);
/* Long enough for whoever is there to answer, through a few losses. */
int64_t live_grace_us(const struct live *live);
/* How many others are about. */
int live_company(const struct live *live);

/* news.c */
void news_hear(void *context, const struct party_event *news);
void news_show_finding(struct live *live);

/* orders.c */
extern const char orders_help[];
/* Obeys the held line, or the end of input, if its turn has come. */
void orders_serve(struct live *live);

/* pilot.c */
void pilot_serve(struct live *live);

/* panel.c */
void panel_show(struct live *live);
/* The panel in sentences, with everybody's key. */
void panel_tell(struct live *live);
void panel_say_link(const struct live *live, struct karst_text *text);
void panel_say_seats(struct karst_text *text, const struct party_game *game, unsigned seats);
void panel_say_span(struct karst_text *text, int64_t span_us);
void panel_say_signal(struct karst_text *text, struct party_signal signal);

/* reminders.c */
void reminders_serve(struct live *live);

/* alone.c */
/* Whether the latest game is one that bots could take over. */
bool alone_can_branch(const struct live *live);
/* The turn from which they would. */
uint32_t alone_branch_turn(const struct live *live);
/* Leaves the party, and plays on the same screen. */
enum karst_status alone_play(struct live *live, struct karst_error *error);

#endif
