/* A recording as the web page's viewer takes it: in clips, each with a frame of JSON for some turns
 * in a row. cli/web/page/types.d.ts has the shapes. */
#ifndef REPLAY_VIEW_REPLAY_FRAMES_H
#define REPLAY_VIEW_REPLAY_FRAMES_H

#include "replay/view/page_model.h"
#include "replay/view/viewer.h"

/* A clip begins `lead_in` turns before the one that is asked for. Once it has that one, it stops at
 * whichever limit it reaches first. */
struct clip_size {
    uint32_t lead_in;
    size_t max_frames, max_bytes;
};

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct replay_frames {
    struct viewer viewer;

    /* Private. */
    struct page_model model;
    json_t *game;
    uint32_t last_turn; /* as it seemed on opening */
    const char *outcome;
};

/* The options' `lead_in` and `output` are not used. Close the frames whatever happens. */
enum karst_status replay_frames_open(struct replay_frames *frames, struct viewer_options options,
                                     struct karst_error *error);
void replay_frames_close(struct replay_frames *frames);

/* The clip for a turn, or for the last if there are fewer. */
enum karst_status replay_frames_clip(struct replay_frames *frames, uint32_t turn,
                                     struct clip_size size, json_t **clip,
                                     struct karst_error *error);
/* What is known of the whole recording. A clip that meets a divergence changes that. */
json_t *replay_frames_summary(const struct replay_frames *frames, bool names_file);

#endif
