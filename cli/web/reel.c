#include "cli/web/reel.h"

#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "cli/web/page.h"
#include "cli/web/scribe.h"
#include "replay/json.h"

struct take {
    struct scribe scribe;
    struct transcript transcript;
    json_t *frames;
    size_t bytes;
};

static void pass_line(void *scribe, enum line_kind kind, const char *line)
{
    scribe_say(scribe, kind, line);
}

static void pass_event(void *scribe, const struct karst_event *event)
{
    scribe_hear(scribe, event);
}

static void add_frame(struct take *take, struct run *run, uint64_t first_entry)
{
    const void *view = run_observe(run, seats_first(take->transcript.audience));
    json_t *frame =
        json_pack("{s:o, s:o, s:o}", "log", scribe_entries(&take->scribe, first_entry), "picture",
                  scribe_picture(&take->scribe, view), "hash", json_of_hash(run_hash(run)));
    take->bytes += json_dumpb(frame, NULL, 0, JSON_COMPACT);
    json_array_append_new(take->frames, frame);
}

/* Turns before `first` are told too, though not kept, since a painter remembers them. */
static void shoot_frames(struct take *take, struct playback *p, uint32_t first)
{
    scribe_begin(&take->scribe, &p->run.setup);
    transcript_step(&take->transcript, &p->run, NULL);
    uint64_t first_entry = 0;
    for (p->stop_turn = 0;; p->stop_turn++) {
        while (playback_next(p))
            transcript_record(&take->transcript, p);
        if (p->run.turn < p->stop_turn)
            break;
        if (p->run.turn >= first || !p->held)
            add_frame(take, &p->run, first_entry);
        first_entry = take->scribe.count;
        if (!p->held || json_array_size(take->frames) == REEL_MAX_FRAMES ||
            take->bytes > REEL_MAX_BYTES)
            break;
    }
}

/* The seed of a game that may yet go on would give it away. */
static json_t *json_of_side(struct playback *p, uint32_t first)
{
    struct take *take = calloc(1, sizeof *take);
    if (!take)
        return NULL;
    take->frames = json_array();
    take->transcript = (struct transcript){.say = pass_line,
                                           .hear = pass_event,
                                           .context = &take->scribe,
                                           .audience = transcript_audience(&p->run.setup, p->note)};
    shoot_frames(take, p, first);
    json_t *frames = take->frames;
    json_int_t last = p->run.turn;
    scribe_close(&take->scribe);
    free(take);

    p->stop_turn = UINT32_MAX;
    bool sound = playback_drain(p), over = run_over(&p->run);
    const char *name = p->path && strrchr(p->path, '/') ? strrchr(p->path, '/') + 1 : p->path;
    return json_pack("{s:o, s:o, s:o, s:I, s:I, s:o, s:o, s:o, s:o}", "file", json_of_text(name),
                     "game", scribe_game(&p->run.setup), "frames", frames, "last", last, "turns",
                     (json_int_t)p->run.turn, "outcome", json_of_text(run_outcome(&p->run)), "seed",
                     over ? json_of_seed(p->run.setup.seed) : json_null(), "standings",
                     over ? scribe_standings(&p->run) : json_null(), "trouble",
                     json_of_text(sound ? NULL : p->error.message));
}

void reel_page(struct buffer *page, struct reel reel, struct playback *playbacks, int count)
{
    uint32_t first = reel.at > REEL_LEAD_IN ? reel.at - REEL_LEAD_IN : 0;
    json_t *sides = json_array();
    for (int i = 0; i < count; i++)
        if (json_array_append_new(sides, json_of_side(&playbacks[i], first)) != 0)
            page->failed = true;
    json_t *whole = json_pack("{s:I, s:b, s:O?, s:o}", "at", (json_int_t)reel.at, "paged",
                              reel.paged, "parting", reel.parting, "sides", sides);
    page->failed |= !whole;
    page_app(page, "karst replay", whole);
    json_decref(whole);
}
