/* karst.h: a recording's games, read as the steps of a learner.
 *
 * The playback is kept paused just before a turn, whose inputs it has read and not yet played. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/actions.h"
#include "core/setup.h"
#include "replay/playback/playback.h"
#include "sim/catalog.h"
#include "sim/learn/learner.h"

struct karst_dataset {
    char *path;
    struct playback playback;
    bool has_step; /* the playback is paused at a step of the learner */

    struct karst_learner asked; /* with a copy of its fields */
    struct learner learner;
    struct karst_setup rules; /* that the learner was opened for; only its game and numbers last */
    uint64_t layout;          /* that every game must have */
};

/* A hash of what gives a row its meaning: the paths of the view's fields, and how many actions. */
static uint64_t layout_of(const struct karst_fields *fields, const struct karst_setup *setup)
{
    uint64_t hash = (uint64_t)actions_count(setup);
    for (uint32_t i = 0; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        hash = short_hash(hash + span->count, span->path, strlen(span->path));
        hash = short_hash(hash, span->member, strlen(span->member));
    }
    return hash;
}

/* Opens the learner for a set-up. The first one fixes the layout. */
static enum karst_status take_rules(struct karst_dataset *dataset, const struct karst_setup *setup,
                                    struct karst_error *error)
{
    struct karst_fields fields = {0};
    enum karst_status status = fields_open_view(&fields, setup, error);
    uint64_t layout = layout_of(&fields, setup);
    if (status == KARST_OK && dataset->rules.game && layout != dataset->layout)
        status =
            fail(error, KARST_REFUSED, "its fields or actions are not those of the first game");
    if (status == KARST_OK) {
        learner_close(&dataset->learner);
        status = learner_open(&dataset->learner, &dataset->asked, setup, &fields, error);
        dataset->rules = *setup;
        dataset->layout = layout;
    }
    fields_close(&fields);
    return status;
}

static bool has_rules(const struct karst_dataset *dataset, const struct karst_setup *setup)
{
    const struct karst_setup *rules = &dataset->rules;
    bool same = setup->game == rules->game && setup->seats == rules->seats;
    for (int i = 0; same && i < KARST_MAX_SETTINGS; i++)
        same = setup->settings[i].number == rules->settings[i].number &&
               setup->settings[i].out_of == rules->settings[i].out_of;
    return same;
}

/* Plays up to the end of a turn, and on from there until the learner is due. False if the game's
 * records end first. */
static bool reach_step(struct karst_dataset *dataset, uint32_t turn)
{
    struct playback *p = &dataset->playback;
    for (p->stop_turn = turn; playback_drain(p) && p->held; p->stop_turn++)
        if (seats_have(run_due(&p->run), dataset->learner.seat))
            return true;
    return false;
}

static void reach_next_game(struct karst_dataset *dataset)
{
    struct playback *p = &dataset->playback;
    while (!dataset->has_step && playback_next_game(p)) {
        if (!has_rules(dataset, &p->run.setup) &&
            (p->status = take_rules(dataset, &p->run.setup, &p->error)) != KARST_OK)
            error_prefix(&p->error, "game %" PRIu64, p->games - 1);
        dataset->has_step = reach_step(dataset, 0);
    }
}

static void read_step(struct karst_dataset *dataset, const struct karst_rows *rows, size_t row)
{
    const struct learner *learner = &dataset->learner;
    const struct playback *p = &dataset->playback;
    const struct run *run = &p->run;
    const void *view = learner_observe(learner, run, rows, row);
    struct karst_transition *transition = &rows->transitions[row];
    *transition = (struct karst_transition){
        .game = p->games - 1,
        .turn = run->turn,
        .action = actions_find(run, view, learner->seat, &p->step.inputs[learner->seat]),
    };
    int64_t score = learner_score(learner, run);
    dataset->has_step = reach_step(dataset, run->turn + 1);
    transition->reward = learner_score(learner, run) - score;
    transition->outcome = run->game->outcome(run->state);
    transition->is_truncated = !dataset->has_step && transition->outcome == KARST_PLAYING;
}

static enum karst_status trouble_of(const struct karst_dataset *dataset, struct karst_error *error)
{
    const struct playback *p = &dataset->playback;
    return playback_is_sound(p) ? KARST_OK
                                : fail(error, p->status, "%s: %s", dataset->path, p->error.message);
}

/* A step in which the recording goes wrong is not counted. */
enum karst_status karst_dataset_read(struct karst_dataset *dataset, const struct karst_rows *given,
                                     size_t room, size_t *count, struct karst_error *error)
{
    struct karst_rows rows;
    *count = 0;
    enum karst_status status = learner_adopt_rows(given, &rows, error);
    if (status != KARST_OK)
        return status;
    for (; *count < room; *count += playback_is_sound(&dataset->playback)) {
        reach_next_game(dataset);
        if (!dataset->has_step)
            break;
        read_step(dataset, &rows, *count);
    }
    return trouble_of(dataset, error);
}

static enum karst_status open_dataset(struct karst_dataset *dataset, const char *path,
                                      const struct karst_setup *like,
                                      const struct karst_learner *learner,
                                      struct karst_error *error)
{
    struct karst_learner asked;
    enum karst_status status = learner_adopt(learner, &asked, error);
    if (status != KARST_OK)
        return status;
    size_t size = (size_t)asked.field_count * sizeof *asked.fields;
    int *fields = malloc(size);
    dataset->asked = asked;
    dataset->asked.fields = fields ? memcpy(fields, asked.fields, size) : NULL;
    if (!fields || !(dataset->path = strdup(path)))
        return fail_memory(error);
    if ((status = take_rules(dataset, like, error)) != KARST_OK)
        return status;
    playback_open(&dataset->playback, dataset->path, catalog_games(), RUN_QUIET);
    return trouble_of(dataset, error);
}

enum karst_status karst_dataset_open(const char *path, const struct karst_session *like,
                                     const struct karst_learner *learner,
                                     struct karst_dataset **dataset, struct karst_error *error)
{
    if (!(*dataset = calloc(1, sizeof **dataset)))
        return fail_memory(error);
    enum karst_status status = open_dataset(*dataset, path, karst_setup_of(like), learner, error);
    if (status != KARST_OK) {
        karst_dataset_close(*dataset);
        *dataset = NULL;
    }
    return status;
}

void karst_dataset_close(struct karst_dataset *dataset)
{
    if (!dataset)
        return;
    if (dataset->playback.path)
        playback_close(&dataset->playback, NULL);
    learner_close(&dataset->learner);
    free((void *)dataset->asked.fields);
    free(dataset->path);
    free(dataset);
}
