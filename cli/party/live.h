/* The state of a live party's member: the protocol, between its link, a recording and a screen.
 * member.h is the way in. Each file of cli/party calls only those that are listed above it:
 *
 *     identity.c, passphrase.c    keys
 *     unfinished.c                finds a game to resume
 *     live.c                      queries and failures that the rest share
 *     links.c, events.c, panel.c  the link's frames, the protocol's events, and the status
 *     slash_commands.c, autoplay.c, reminders.c    what is typed, done unasked, or overdue
 *     member.c, bot_takeover.c    the source on the loop, and what follows /bots */
#ifndef CLI_PARTY_LIVE_H
#define CLI_PARTY_LIVE_H

#include "cli/base/request.h"
#include "cli/base/store.h"
#include "cli/board/upload.h"
#include "cli/io/link.h"
#include "cli/play/bot_thread.h"
#include "replay/screen/input_router.h"
#include "replay/session/recording.h"
#include "replay/text/party_text.h"

struct party_plan {
    struct request request;       /* the game that we would invite to */
    bool names_game;              /* unattended, we join no other */
    bool has_terms, has_settings; /* any of its set-up was given; some single settings were */
    /* Applies the user's usual settings to another game. */
    enum karst_status (*recall_settings)(struct karst_setup *setup, struct karst_error *error);

    struct karst_player player; /* it has a key if the game is resumed */
    const char *bot;            /* plays one game for us, unattended; or NULL */
    int party_size;             /* form a party of so many unasked; or 0 */
    int64_t patience_us;        /* 0 for no timeout */
    bool is_scripted;           /* lines come from a pipe or a file, and so wait for their turn */
    bool takes_lines; /* a bot leaves the terminal alone, so it can run in the background */

    struct link_options link;
    const char *passphrase_file, *resume, *board; /* each may be NULL */
    struct path found;              /* what `resume` points to, if no file was named */
    struct destination destination; /* of the first game */
};

/* What is kept about the latest game. */
struct live_game {
    bool ended,
        concluded;        /* the party is back in the lobby; the result has been shown and posted */
    bool is_put_away;     /* the lobby no longer shows its last picture */
    uint32_t last_agreed; /* UINT32_MAX unless it diverged */
    int64_t divergence_us;  /* when to show the cause of a divergence; 0 if none is owed */
    unsigned doubted_drops; /* the seats whose /drop has been answered with our doubt */
    int64_t reminded_us;    /* the start of the latest turn that had a reminder */
};

/* The TCP connection on which a member was last heard. */
struct live_route {
    char name[KARST_MAX_NAME + 1];
    char address[ADDRESS_TEXT]; /* empty once that connection is lost */
};

/* It points into itself, so it must not be moved. */
struct live_party {
    struct party_plan plan;
    struct loop *loop;
    struct loop_source source;
    int64_t now_us, wake_us, opened_us;

    struct link link;
    bool radio_ready;
    struct live_route routes[PARTY_MAX_PEERS]; /* the latest first */
    char early_notices[2048]; /* what the link reported before there was a screen */
    struct duty duty;
    struct party *party;
    struct recording recording;
    struct uploader *uploader;
    struct display display;
    struct input_router router;
    char help[TEXT_MAX_LINE];
    struct bot_thread bot_thread;
    struct live_game game;

    struct answer held; /* what was typed and has yet to be carried out, since `held_us` */
    int64_t held_us;
    int64_t pinged_us; /* 0 unless pongs are awaited */
    int pongs;
    int64_t waited_us;   /* when a frame of ours last waited for airtime */
    int64_t gathered_us; /* since when enough are here for a party; 0 if they are not */
    int64_t yield_us;    /* until then, one whose name is before ours has no airtime to call */
    int64_t contact_us;  /* when the first frame of our party came; 0 before */
    bool has_met_others; /* somebody has been known by name */
    bool told_of_contact, warned_of_contact;
    bool warned_of_silence, warned_of_passphrase, warned_of_version;

    bool stopping, stopped;
    int64_t goodbye_us;            /* when we said it; 0 before */
    bool wants_bots, wants_branch; /* bot_takeover() is to follow; from the latest game */
    enum karst_status status;
    struct karst_error error;
};

#define live_say(live, ...) display_say(&(live)->display, SAID_NOTICE, __VA_ARGS__)
#define live_warn(live, ...) display_say(&(live)->display, SAID_REFUSAL, __VA_ARGS__)

/* Stops for good if `status` is a failure, which `live->error` describes. True if all is well. */
bool live_check(struct live_party *live, enum karst_status status);
/* Puts on the disk what has been recorded. Nothing is sent or shown unless this is true. */
bool live_commit(struct live_party *live);
/* Whether a time has come. If not, the loop will wake when it does. */
bool live_reached(struct live_party *live, int64_t at_us);
/* The grace period: long enough for whoever is there to answer, through a few losses. */
int64_t live_grace_us(const struct live_party *live);
/* The longest that the link should make a turn last; 0 without a radio. */
int64_t live_turn_us(const struct live_party *live);
/* The grace period, and time for both question and answer to wait for airtime. */
int64_t live_answer_us(const struct live_party *live);
/* Whether frames of our party have come, but nobody has been known by name yet. */
bool live_is_meeting(const struct live_party *live);
/* How many others are present. */
int live_others(const struct live_party *live);
/* Whether bots could take over the latest game, and from which turn. */
bool live_can_branch(const struct live_party *live);
uint32_t live_branch_turn(const struct live_party *live);

const char *phrase_link(struct karst_text text, const struct link *link);
#define LINK_SETTINGS(link) PHRASE(phrase_link, link)

#endif
