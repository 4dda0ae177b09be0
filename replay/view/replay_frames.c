#include "replay/view/replay_frames.h"

#include <string.h>

#include "replay/diff/json.h"
#include "replay/text/json.h"
#include "replay/view/findings.h"

/* A clip begins `lead_in` frames before the one that is asked for. Once it has that one, it stops
 * at whichever limit it reaches first. */
struct clip_size {
    uint32_t lead_in;
    size_t max_frames, max_bytes;
    uint32_t stride; /* turns from one frame to the next */
};

enum { MAX_STRIDE = 64 };

static const struct clip_size short_clip = {20, 50, 1 << 20, 1},
                              long_clip = {200, 2000, 6 << 20, 1};
/* Real time needs some seconds in hand, and has no transcript to lead up to a turn. */
static const struct clip_size real_time_clip = {10, 70, 2 << 20, 1};
/* An export cannot ask for another size, so a picture that fills the screen has one for phones. */
static const struct page_room narrow_room = {40, 22, false, 320, 352};

static void clear(void *side)
{
    json_array_clear(((struct replay_side *)side)->model.log);
}

static void say(void *side, enum line_kind kind, const char *line)
{
    page_model_say(&((struct replay_side *)side)->model, kind, line);
}

static void on_event(void *context, const struct karst_event *event)
{
    struct replay_side *side = context;
    page_model_event(&side->model, side->viewer.run->game, event);
}

static enum karst_status open_side(struct replay_side *side, struct viewer_options options,
                                   struct karst_error *error)
{
    options.lead_in = 0;
    options.output =
        (struct viewer_output){.clear = clear, .say = say, .on_event = on_event, .context = side};
    enum karst_status status = viewer_open(&side->viewer, &options, error);
    if (status != KARST_OK)
        return status;
    const struct run *run = side->viewer.run;
    side->last_turn = run->turn;
    side->outcome = run_outcome(run);
    side->game = page_model_game(&run->setup, options.find_ui(run->game));
    return side->game ? KARST_OK : fail_memory(error);
}

static bool keeps_secrets(const struct viewer *viewer)
{
    return viewer->seek.setup.game->input_audience && !viewer->options.perspective.reveal;
}

/* A compared recording's own hash may not be that of the state that is shown. */
static uint64_t hash_to_show(const struct viewer *viewer)
{
    bool is_recorded =
        viewer->options.is_compared && viewer->has_recorded_hash && !viewer->shows_unrecorded_turn;
    return is_recorded ? viewer->recorded_hash : run_hash(viewer->run);
}

/* Takes the drawings over, as the earlier ones for the next frame. */
static json_t *abridged(json_t *drawings, json_t **earlier)
{
    json_t *shorter = json_of_abridged_drawings(drawings, *earlier);
    json_decref(*earlier);
    *earlier = drawings;
    return shorter;
}

/* Takes the log that the last move left. A hash would give a hidden hand away to anybody who tried
 * each hand in turn, so it is left out, unless a comparison shows the state anyway. */
static json_t *take_frame(struct replay_side *side)
{
    const struct viewer *viewer = &side->viewer;
    json_t *hash = keeps_secrets(viewer) && !viewer->options.is_compared
                       ? json_string("hidden")
                       : json_of_hash(hash_to_show(viewer));
    json_t *frame = json_pack(
        "{s:o, s:o, s:o}", "log", page_model_log(&side->model, 0), "picture",
        page_model_picture(&side->model, &viewer->picture, (struct page_room){0}), "hash", hash);
    if (picture_fills_screen(&viewer->picture) && !viewer->picture.ui->script) {
        json_t *narrow = page_model_picture(&side->model, &viewer->picture, narrow_room);
        json_t *wide = json_incref(json_object_get(frame, "picture"));
        json_object_set_new(frame, "picture", abridged(wide, &side->last_wide));
        json_object_set_new(frame, "narrow_picture", abridged(narrow, &side->last_narrow));
    }
    /* The fields and the dice give away as much as the seed does. */
    if (viewer->options.perspective.reveal || (side->outcome && !keeps_secrets(viewer)))
        json_object_set_new(frame, "details", page_model_details(viewer));
    clear(side);
    return frame;
}

static void forget_frames(struct replay_side *side)
{
    page_model_clear(&side->model);
    json_decref(side->last_wide);
    json_decref(side->last_narrow);
    side->last_wide = side->last_narrow = NULL;
}

/* Adds frames from the viewer's turn on, until it has `wanted` and is full, or the game ends. */
static enum karst_status add_frames(struct replay_side *side, json_t *list, uint32_t wanted,
                                    struct clip_size size, struct karst_error *error)
{
    struct viewer *viewer = &side->viewer;
    size_t bytes = 0;
    for (uint32_t turn = viewer->turn; viewer->turn == turn; turn += size.stride) {
        json_t *frame = take_frame(side);
        bytes += json_dumpb(frame, NULL, 0, JSON_COMPACT);
        if (json_array_append_new(list, frame) != 0)
            return fail_memory(error);
        if (turn >= wanted && (json_array_size(list) >= size.max_frames || bytes >= size.max_bytes))
            return KARST_OK;
        enum karst_status status = KARST_OK;
        for (uint32_t ahead = 1; ahead <= size.stride && status == KARST_OK; ahead++)
            status = viewer_go(viewer, turn + ahead, error);
        if (status != KARST_OK)
            return status;
    }
    if (!viewer_has_unrecorded_turn(viewer) || size.stride > 1)
        return KARST_OK;
    viewer_show_unrecorded_turn(viewer);
    return json_array_append_new(list, take_frame(side)) == 0 ? KARST_OK : fail_memory(error);
}

/* It starts again if it meets a divergence, since that may prove to lie before the clip. */
static enum karst_status make_clip(struct replay_side *side, uint32_t turn, struct clip_size size,
                                   json_t **clip, struct karst_error *error)
{
    struct viewer *viewer = &side->viewer;
    json_t *list = json_array();
    enum karst_status status;
    uint32_t first, turns;
    do {
        forget_frames(side);
        json_array_clear(list);
        turns = viewer->seek.turns;
        first = (uint32_t)min64(turn, turns);
        first -= (uint32_t)min64(size.lead_in, first / size.stride) * size.stride;
        if ((status = viewer_jump(viewer, first, error)) == KARST_OK)
            status = add_frames(side, list, turn, size, error);
    } while (status == KARST_OK && viewer->seek.turns != turns);
    *clip = json_pack("{s:I, s:I, s:o, s:o}", "first", (json_int_t)first, "stride",
                      (json_int_t)size.stride, "frames", list, "bitmaps",
                      json_of_bitmaps(&side->model.bitmaps, 0));
    return status;
}

/* An export cannot ask for more, so it has all of a game that fits, wherever it opens. */
static enum karst_status make_clip_for(struct replay_side *side, struct clip_request request,
                                       enum replay_use use, json_t **clip,
                                       struct karst_error *error)
{
    uint32_t turn = request.turn;
    if (use == REPLAY_EXPORTED && turn > long_clip.lead_in &&
        side->last_turn < long_clip.max_frames) {
        enum karst_status status = make_clip(side, 0, long_clip, clip, error);
        if (status != KARST_OK || side->viewer.turn >= side->viewer.seek.turns)
            return status;
        json_decref(*clip);
    }
    struct clip_size size = use == REPLAY_SERVED ? short_clip : long_clip;
    if (use != REPLAY_EXPORTED && side->viewer.run->game->tick_hz)
        size = real_time_clip;
    size.stride = (uint32_t)max64(1, min64(request.stride, MAX_STRIDE));
    return make_clip(side, turn, size, clip, error);
}

/* The seed would give away a game that may yet go on, or what its players keep from each other. */
static json_t *json_of_recording(const struct replay_side *side, bool names_file)
{
    const struct seek *seek = &side->viewer.seek;
    const char *outcome = seek->turns == side->last_turn ? side->outcome : NULL;
    bool is_secret = keeps_secrets(&side->viewer);
    bool is_sound = seek_trouble(seek, NULL) == KARST_OK;
    return json_pack("{s:b, s:o, s:O, s:I, s:o, s:o, s:o}", "has_secrets",
                     seek->setup.game->input_audience != NULL, "file",
                     json_of_text(names_file ? path_file_name(side->viewer.options.path) : NULL),
                     "game", side->game, "turns",
                     (json_int_t)seek->turns + viewer_has_unrecorded_turn(&side->viewer), "outcome",
                     json_of_text(outcome), "seed",
                     outcome && !is_secret ? json_of_seed(seek->setup.seed) : json_null(),
                     "trouble", json_of_text(is_sound ? NULL : seek->trouble.message));
}

/* Turns the viewers to the seat that is asked for, and finds the turn. With no notable one in that
 * direction, that stays as it is. */
static enum karst_status aim(struct replay_frames *frames, struct clip_request *request,
                             struct karst_error *error)
{
    struct viewer *first = &frames->sides[0].viewer;
    struct perspective perspective = frames->perspective, now = first->options.perspective;
    if (request->seat > 0 && request->seat <= KARST_MAX_SEATS && !first->run->game->input_audience)
        perspective = (struct perspective){true, request->seat - 1, perspective.reveal};
    enum karst_status status = KARST_OK;
    for (int i = 0; i < frames->count && status == KARST_OK; i++)
        if (perspective.has_seat != now.has_seat || perspective.seat != now.seat)
            status = viewer_set_perspective(&frames->sides[i].viewer, perspective, error);
    int64_t found = -1;
    if (status == KARST_OK && request->notable)
        status = viewer_find_notable(first, (uint32_t)min64(request->turn, first->seek.turns),
                                     request->notable, &found, error);
    request->turn = found < 0 ? request->turn : (uint32_t)found;
    return status;
}

enum karst_status replay_frames_at(struct replay_frames *frames, struct clip_request request,
                                   enum replay_use use, json_t **replay, struct karst_error *error)
{
    json_t *recordings = json_array(), *clips = json_array();
    enum karst_status status = aim(frames, &request, error);
    for (int i = 0; i < frames->count && status == KARST_OK; i++) {
        struct replay_side *side = &frames->sides[i];
        json_t *clip;
        status = make_clip_for(side, request, use, &clip, error);
        if (json_array_append_new(clips, clip) ||
            json_array_append_new(recordings, json_of_recording(side, use != REPLAY_ON_BOARD)))
            status = fail_memory(error);
    }
    *replay = json_pack("{s:I, s:b, s:o?, s:o, s:o}", "at", (json_int_t)request.turn, "is_served",
                        use != REPLAY_EXPORTED, "difference",
                        frames->diff ? json_of_diff(frames->diff) : NULL, "recordings", recordings,
                        "clips", clips);
    if (frames->diff)
        json_object_set_new(*replay, "findings", json_of_findings(frames->diff));
    return *replay ? status : fail_memory(error);
}

enum karst_status replay_frames_open(struct replay_frames *frames,
                                     const struct replay_request *request,
                                     const struct karst_game *const *games,
                                     const struct karst_ui *(*find_ui)(const struct karst_game *),
                                     struct karst_error *error)
{
    *frames = (struct replay_frames){.count = request->paths[1] ? 2 : 1};
    struct diff_request both = {
        .paths = request->paths, .count = 2, .games = games, .game = request->number};
    enum karst_status status =
        frames->count == 2 ? diff_recordings(&both, &frames->diff, error) : KARST_OK;
    if (status == KARST_DAMAGED) {
        /* They cannot be compared, but each is shown as far as it goes, with its trouble. */
        diff_free(frames->diff);
        frames->diff = NULL;
        status = KARST_OK;
    }
    const struct diff *diff = frames->diff;
    /* A difference of state may lie in what no player sees. Players' own secrets stay hidden. */
    struct perspective perspective = request->perspective;
    perspective.reveal |= status == KARST_OK && diff && diff->cause == CAUSE_STATE &&
                          !perspective.has_seat && !diff->run.game->input_audience;
    for (int i = 0; i < frames->count && status == KARST_OK; i++) {
        struct viewer_options options = {.path = request->paths[i],
                                         .games = games,
                                         .number = request->number,
                                         .find_ui = find_ui,
                                         .perspective = perspective,
                                         .is_compared = diff,
                                         .evidence = diff ? diff->machines[i].evidence : NULL};
        status = open_side(&frames->sides[i], options, error);
    }
    frames->perspective = perspective;
    uint32_t usual = diff && diff->cause != CAUSE_NONE ? diff->turn : 0;
    frames->at = request->at < 0 ? usual : (uint32_t)request->at;
    return status;
}

void replay_frames_close(struct replay_frames *frames)
{
    for (int i = 0; i < frames->count; i++) {
        viewer_close(&frames->sides[i].viewer);
        forget_frames(&frames->sides[i]);
        json_decref(frames->sides[i].game);
    }
    diff_free(frames->diff);
    *frames = (struct replay_frames){0};
}
