/* One recording, or two side by side, as the web page's viewer takes them: in clips, each with a
 * frame of JSON for some turns in a row. page_model.d.ts has the shapes. */
#ifndef REPLAY_VIEW_REPLAY_FRAMES_H
#define REPLAY_VIEW_REPLAY_FRAMES_H

#include "replay/diff/diff.h"
#include "replay/view/page_model.h"
#include "replay/view/viewer.h"

struct replay_request {
    const char *paths[2]; /* the second may be NULL */
    uint64_t number;      /* of the game, in a batch */
    struct perspective perspective;
    int64_t at; /* the turn to open at; or -1 for turn 0, or where the two first differ */
};

enum replay_use {
    REPLAY_SERVED,   /* to this user, in clips that are short and so quick to make */
    REPLAY_ON_BOARD, /* to strangers, in long clips as their requests are limited, naming no file */
    REPLAY_EXPORTED, /* as one long clip */
};

struct replay_side {
    struct viewer viewer;
    struct page_model model;
    json_t *last_wide, *last_narrow; /* the drawings of the frame before */
    json_t *game;
    uint32_t last_turn; /* as it seemed on opening */
    const char *outcome;
};

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct replay_frames {
    uint32_t at;
    int count;
    struct perspective perspective; /* unless a page asks for a seat */
    struct replay_side sides[2];
    struct diff *diff; /* NULL with one recording, or if either is damaged */
};

/* `games` and find_ui() are as in struct viewer_options. The paths must outlive the frames. Close
 * them whatever happens, which leaves them zeroed. */
enum karst_status replay_frames_open(struct replay_frames *frames,
                                     const struct replay_request *request,
                                     const struct karst_game *const *games,
                                     const struct karst_ui *(*find_ui)(const struct karst_game *),
                                     struct karst_error *error);
void replay_frames_close(struct replay_frames *frames);

/* What a page asks for. Zeroed but for the turn, it is the usual. */
struct clip_request {
    uint32_t turn;
    uint32_t stride; /* a frame for every so many turns, for playing fast */
    int notable;     /* 1 or -1: in place of `turn`, the nearest notable one after or before it */
    int seat;        /* 1 more than the seat to follow, in a game that keeps no secrets */
};

/* What is known of each recording, and its clip for a turn, or for its last if it has fewer. The
 * caller releases `*replay` whatever happens. */
enum karst_status replay_frames_at(struct replay_frames *frames, struct clip_request request,
                                   enum replay_use use, json_t **replay, struct karst_error *error);

#endif
