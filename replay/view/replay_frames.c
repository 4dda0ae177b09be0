#include "replay/view/replay_frames.h"

#include <string.h>

#include "replay/text/json.h"

static void clear(void *frames)
{
    json_array_clear(((struct replay_frames *)frames)->model.log);
}

static void say(void *frames, enum line_kind kind, const char *line)
{
    page_model_say(&((struct replay_frames *)frames)->model, kind, line);
}

static void on_event(void *context, const struct karst_event *event)
{
    struct replay_frames *frames = context;
    page_model_event(&frames->model, frames->viewer.run->game, event);
}

enum karst_status replay_frames_open(struct replay_frames *frames, struct viewer_options options,
                                     struct karst_error *error)
{
    *frames = (struct replay_frames){0};
    options.lead_in = 0;
    options.output =
        (struct viewer_output){.clear = clear, .say = say, .on_event = on_event, .context = frames};
    enum karst_status status = viewer_open(&frames->viewer, &options, error);
    if (status != KARST_OK)
        return status;
    const struct run *run = frames->viewer.run;
    frames->last_turn = run->turn;
    frames->outcome = run_outcome(run);
    frames->game = page_model_game(&run->setup, options.find_ui(run->game));
    return frames->game ? KARST_OK : fail_memory(error);
}

void replay_frames_close(struct replay_frames *frames)
{
    viewer_close(&frames->viewer);
    page_model_clear(&frames->model);
    json_decref(frames->game);
}

/* Takes the log that the last move left. */
static json_t *take_frame(struct replay_frames *frames)
{
    json_t *frame =
        json_pack("{s:o, s:o, s:o}", "log", page_model_log(&frames->model, 0), "picture",
                  page_model_picture(&frames->model, &frames->viewer.picture), "hash",
                  json_of_hash(run_hash(frames->viewer.run)));
    clear(frames);
    return frame;
}

/* Adds frames from the viewer's turn on, until it has `wanted` and is full, or the game ends. */
static enum karst_status add_frames(struct replay_frames *frames, json_t *list, uint32_t wanted,
                                    struct clip_size size, struct karst_error *error)
{
    struct viewer *viewer = &frames->viewer;
    size_t bytes = 0;
    for (uint32_t turn = viewer->turn; viewer->turn == turn; turn++) {
        json_t *frame = take_frame(frames);
        bytes += json_dumpb(frame, NULL, 0, JSON_COMPACT);
        if (json_array_append_new(list, frame) != 0)
            return fail_memory(error);
        if (turn >= wanted && (json_array_size(list) >= size.max_frames || bytes >= size.max_bytes))
            break;
        enum karst_status status = viewer_go(viewer, turn + 1, error);
        if (status != KARST_OK)
            return status;
    }
    return KARST_OK;
}

/* It starts again if it meets a divergence, since that may prove to lie before the clip. */
enum karst_status replay_frames_clip(struct replay_frames *frames, uint32_t turn,
                                     struct clip_size size, json_t **clip,
                                     struct karst_error *error)
{
    struct viewer *viewer = &frames->viewer;
    json_t *list = json_array();
    enum karst_status status;
    uint32_t first, turns;
    do {
        page_model_clear(&frames->model);
        json_array_clear(list);
        turns = viewer->seek.turns;
        first = first_of_last_turns((uint32_t)least(turn, turns), size.lead_in + 1);
        if ((status = viewer_jump(viewer, first, error)) == KARST_OK)
            status = add_frames(frames, list, turn, size, error);
    } while (status == KARST_OK && viewer->seek.turns != turns);
    *clip = json_pack("{s:I, s:o, s:o}", "first", (json_int_t)first, "frames", list, "bitmaps",
                      json_of_bitmaps(&frames->model.bitmaps, 0));
    return status;
}

/* The seed would give away a game that may yet go on, or what its players keep from each other. */
json_t *replay_frames_summary(const struct replay_frames *frames, bool names_file)
{
    const struct seek *seek = &frames->viewer.seek;
    const char *path = frames->viewer.options.path, *slash = strrchr(path, '/');
    const char *outcome = seek->turns == frames->last_turn ? frames->outcome : NULL;
    bool is_secret = seek->setup.game->input_audience && !frames->viewer.options.perspective.reveal;
    bool is_sound = seek->status == KARST_OK || seek->status == KARST_UNFINISHED;
    return json_pack("{s:o, s:O, s:I, s:o, s:o, s:o}", "file",
                     json_of_text(!names_file ? NULL
                                  : slash     ? slash + 1
                                              : path),
                     "game", frames->game, "turns", (json_int_t)seek->turns, "outcome",
                     json_of_text(outcome), "seed",
                     outcome && !is_secret ? json_of_seed(seek->setup.seed) : json_null(),
                     "trouble", json_of_text(is_sound ? NULL : seek->trouble.message));
}
