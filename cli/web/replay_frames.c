#include "cli/web/replay_frames.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/web/page.h"
#include "replay/diff/json.h"
#include "replay/text/json.h"
#include "replay/view/page_model.h"

struct take {
    struct page_model model;
    struct picture picture;
    struct transcript transcript;
    json_t *frames;
    size_t bytes;
    uint32_t first;                  /* the first turn that gets a frame */
    const struct evidence *evidence; /* what this side's machine held when it diverged, or NULL */
};

static void pass_line(void *take, enum line_kind kind, const char *line)
{
    page_model_say(&((struct take *)take)->model, kind, line);
}

static void pass_event(void *context, const struct karst_event *event)
{
    struct take *take = context;
    page_model_event(&take->model, take->picture.frame.setup->game, event);
}

static void add_frame(struct take *take, struct run *run, uint64_t first_entry)
{
    const struct evidence *held = take->evidence;
    if (held && held->turn == run->turn)
        run_restore(run, held->after.at, held->after.left,
                    NULL); /* if refused, the replay's will do */
    picture_look(&take->picture, run, seats_first(take->transcript.audience));
    json_t *frame = json_pack("{s:o, s:o, s:o}", "log", page_model_log(&take->model, first_entry),
                              "picture", page_model_picture(&take->model, &take->picture), "hash",
                              json_of_hash(run_hash(run)));
    take->bytes += json_dumpb(frame, NULL, 0, JSON_COMPACT);
    json_array_append_new(take->frames, frame);
}

/* Earlier turns are told too, though not kept, since a painter remembers them. */
static void shoot_frames(struct take *take, struct playback *p)
{
    page_model_begin(&take->model);
    transcript_step(&take->transcript, &p->run, NULL);
    uint64_t first_entry = 0;
    for (p->stop_turn = 0;; p->stop_turn++) {
        while (playback_next(p))
            transcript_record(&take->transcript, p);
        if (p->run.turn < p->stop_turn)
            break;
        if (p->run.turn >= take->first || !p->held)
            add_frame(take, &p->run, first_entry);
        first_entry = take->model.logged;
        if (!p->held || json_array_size(take->frames) == REEL_MAX_FRAMES ||
            take->bytes > REEL_MAX_BYTES)
            break;
    }
}

/* The seed of a game that may yet go on would give it away. */
static json_t *json_of_side(struct playback *p, struct reel reel, int side, json_t *clips)
{
    struct take *take = calloc(1, sizeof *take);
    if (!take || picture_open(&take->picture, catalog_ui(p->run.game), &p->run.setup, NULL)) {
        free(take);
        return NULL;
    }
    take->frames = json_array();
    take->first = reel.at > REEL_LEAD_IN ? reel.at - REEL_LEAD_IN : 0;
    take->evidence = reel.diff ? reel.diff->known[side] : NULL;
    p->lenient = reel.diff; /* the wrong hash is what there is to see */
    take->transcript = (struct transcript){.say = pass_line,
                                           .on_event = pass_event,
                                           .context = take,
                                           .picture = &take->picture,
                                           .omits_drawn = true,
                                           .reveal = reel.reveal,
                                           .audience = transcript_audience(&p->run.setup, p->note)};
    shoot_frames(take, p);
    json_int_t first = (json_int_t)p->run.turn + 1 - (json_int_t)json_array_size(take->frames);
    json_array_append_new(clips,
                          json_pack("{s:I, s:o, s:o}", "first", first, "frames", take->frames,
                                    "bitmaps", json_of_bitmaps(&take->model.bitmaps, 0)));
    page_model_clear(&take->model);
    picture_close(&take->picture);
    free(take);

    p->stop_turn = UINT32_MAX;
    bool sound = playback_drain(p), over = run_over(&p->run);
    const char *name = p->path && strrchr(p->path, '/') ? strrchr(p->path, '/') + 1 : p->path;
    return json_pack("{s:o, s:o, s:I, s:o, s:o, s:o}", "file", json_of_text(name), "game",
                     page_model_game(&p->run.setup, catalog_ui(p->run.game)), "turns",
                     (json_int_t)p->run.turn, "outcome", json_of_text(run_outcome(&p->run)), "seed",
                     over ? json_of_seed(p->run.setup.seed) : json_null(), "trouble",
                     json_of_text(sound ? NULL : p->error.message));
}

json_t *reel_json(struct reel reel, struct playback *playbacks, int count)
{
    json_t *sides = json_array(), *clips = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(sides, json_of_side(&playbacks[i], reel, i, clips));
    return json_pack("{s:I, s:b, s:o?, s:o, s:o}", "at", (json_int_t)reel.at, "is_served",
                     reel.paged, "difference", reel.diff ? json_of_diff(reel.diff) : NULL,
                     "recordings", sides, "clips", clips);
}

void reel_page(struct buffer *page, struct reel reel, struct playback *playbacks, int count)
{
    json_t *whole = reel_json(reel, playbacks, count);
    page->failed |= !whole;
    page_app(page, "karst replay", catalog_games(), whole);
    json_decref(whole);
}
