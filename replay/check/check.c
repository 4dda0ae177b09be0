#include "replay/check/check.h"

#include <poll.h>
#include <string.h>
#include <time.h>

#include "core/setup.h"
#include "core/text.h"
#include "replay/check/addresses.h"
#include "replay/check/generate.h"
#include "replay/check/observers.h"
#include "replay/check/rerun.h"

/* Games of each set-up are checked so many at a time, which bounds the memory for their scripts. */
enum { GAMES_A_ROUND = 1000, ALL_OBSERVERS = (1 << OBSERVER_COUNT) - 1 };

#define NO_MOMENT SIZE_MAX

/* What a subprocess is asked to do. A JOB_EXPLAIN is followed by a moment_encode(). */
struct job {
    enum {
        JOB_GENERATE,    /* replies with a size_t count, that many scripts, and their steps */
        JOB_FINGERPRINT, /* replies with the fingerprint of every moment */
        JOB_COMPARE,     /* replies with the first moment that is not the baseline's, if any is */
        JOB_EXPLAIN,     /* replies with a struct difference, for the moment of this number */
    } kind;
    enum variation variation;
    unsigned observers;
    size_t moment;
};

/* Every reply begins with this. */
struct reply_head {
    enum karst_status status;
    struct karst_error error;
    size_t moment; /* where JOB_COMPARE stopped, or NO_MOMENT */
};

/* The processes that rerun the baseline are started together, so their addresses are the same. */
enum { BASELINE, BASELINE_AGAIN, EXPLAINER, BASELINE_PROCESSES };

struct checker {
    struct check check; /* of this round */
    struct time_limit limit;
    struct check_result *result;
    struct karst_error *error;
    struct subprocess baselines[BASELINE_PROCESSES];
    struct buffer generated, fingerprints; /* the replies to those jobs */
    struct scripts scripts;
};

/* ---- In a subprocess ------------------------------------------------------------------------- */

struct job_run {
    const struct checker *checker;
    struct job job;
    struct cursor rest;
    struct buffer *reply;
    size_t stopped_at;
};

static struct reply_head head_of(const struct buffer *reply)
{
    struct reply_head head;
    struct cursor in = cursor_over(reply->data, reply->size);
    get_bytes(&in, &head, sizeof head);
    return head;
}

static struct fingerprint *fingerprints_in(const struct buffer *reply)
{
    return (struct fingerprint *)(reply->data + sizeof(struct reply_head));
}

static bool visit(void *context, size_t number, const struct moment *moment, const struct run *run)
{
    struct job_run *running = context;
    if (running->job.kind == JOB_EXPLAIN) {
        if (number < running->job.moment)
            return true;
        struct difference difference = moment_compare(moment, run, running->rest);
        running->reply->size = sizeof(struct reply_head);
        put_bytes(running->reply, &difference, sizeof difference);
        return false;
    }
    struct fingerprint print = moment_fingerprint(moment, run);
    if (running->job.kind == JOB_FINGERPRINT) {
        fingerprints_in(running->reply)[number] = print;
        return true;
    }
    if (fingerprints_agree(print, fingerprints_in(&running->checker->fingerprints)[number]))
        return true;
    running->stopped_at = number;
    moment_encode(moment, run, running->reply);
    return false;
}

static enum karst_status serve_scripts(const struct check *check,
                                       volatile struct activity *activity, struct buffer *reply,
                                       struct karst_error *error)
{
    struct buffer list = {0}, steps = {0};
    enum karst_status status = generate_scripts(check, activity, &list, &steps, error);
    put_u64(reply, list.size / sizeof(struct script));
    put_bytes(reply, list.data, list.size);
    put_bytes(reply, steps.data, steps.size);
    buffer_free(&list);
    buffer_free(&steps);
    return status;
}

static void serve(void *context, struct cursor request, struct buffer *reply,
                  volatile struct activity *activity)
{
    const struct checker *checker = context;
    struct job_run running = {checker, .reply = reply, .stopped_at = NO_MOMENT};
    struct reply_head head = {0};
    get_bytes(&request, &running.job, sizeof running.job);
    running.rest = request;
    put_bytes(reply, &head, sizeof head);
    /* An explainer makes this room too, to keep its heap like the baseline's. */
    for (size_t i = 0; running.job.kind != JOB_COMPARE && i < checker->scripts.moments; i++)
        put_bytes(reply, &(struct fingerprint){0}, sizeof(struct fingerprint));
    if (reply->failed)
        return;

    struct rerun rerun = {
        &checker->check, &checker->scripts, running.job.variation, running.job.observers,
        visit,           &running};
    head.status = running.job.kind == JOB_GENERATE
                      ? serve_scripts(&checker->check, activity, reply, &head.error)
                      : rerun_scripts(&rerun, activity, &head.error);
    head.moment = running.stopped_at;
    memcpy(reply->data, &head, sizeof head);
}

/* ---- Asking for jobs ------------------------------------------------------------------------- */

static void say_crash(struct checker *checker, const struct crash *crash)
{
    const struct check *check = &checker->check;
    bool has_bot = crash->at.bot >= 0 && crash->at.bot < check->bot_count;
    struct karst_text text = TEXT(checker->error->message);
    crash_say(&text, crash, has_bot ? check->bots[crash->at.bot]->name : "");
    checker->result->crashed = true;
    checker->result->crash = *crash;
}

/* Has a process do one job, and stops it. With no process, it starts one. */
static enum karst_status run_job(struct checker *checker, struct subprocess *process,
                                 struct job job, const struct buffer *rest, struct buffer *reply)
{
    struct subprocess own;
    if (!process && subprocess_start(&own, serve, checker, NULL, checker->error) != KARST_OK)
        return KARST_SYSTEM;
    process = process ? process : &own;
    struct buffer request = {0};
    put_bytes(&request, &job, sizeof job);
    if (rest)
        put_bytes(&request, rest->data + sizeof(struct reply_head),
                  rest->size - sizeof(struct reply_head));
    enum karst_status status = request.failed
                                   ? fail_memory(checker->error)
                                   : subprocess_call(process, request.data, request.size,
                                                     checker->limit, reply, checker->error);
    buffer_free(&request);
    subprocess_stop(process);
    checker->result->at = process->crash.at;
    if (status == KARST_DIVERGED)
        say_crash(checker, &process->crash);
    if (status != KARST_OK)
        return status;
    struct reply_head head = head_of(reply);
    return head.status == KARST_OK ? KARST_OK
                                   : fail(checker->error, head.status, "%s", head.error.message);
}

static enum karst_status generate(struct checker *checker)
{
    enum karst_status status =
        run_job(checker, NULL, (struct job){.kind = JOB_GENERATE}, NULL, &checker->generated);
    if (status != KARST_OK)
        return status;
    struct scripts *scripts = &checker->scripts;
    const uint8_t *body = checker->generated.data + sizeof(struct reply_head);
    scripts->count = (size_t)load_fixed(body, sizeof(uint64_t));
    scripts->list = (const struct script *)(body + sizeof(uint64_t));
    scripts->steps = (const uint8_t *)(scripts->list + scripts->count);
    for (const struct script *script = scripts->list; script < scripts->list + scripts->count;
         script++) {
        bool random = script->chooser == CHOOSER_RANDOM;
        scripts->moments += script->moments;
        checker->result->turns += random ? script->turns : 0;
        checker->result->random_games += random;
        checker->result->bot_games += script->chooser >= 0;
    }
    return KARST_OK;
}

/* ---- Naming the cause ------------------------------------------------------------------------ */

static void say_cause(struct karst_text *text, struct job job, const struct difference *difference)
{
    static const char *const causes[VARY_COUNT] = {
        [VARY_ADDRESSES] = "when it is run at other addresses: a rule depends on an address, or on "
                           "memory that was never set. Do not hash, compare or sort by pointers",
        [VARY_EMPTY_INPUTS] = "when inputs of size 0 hold other bytes: a rule reads the input of a "
                              "seat that is idle or not due. `inputs` is indexed by seat, and "
                              "due() gives a set of seats, such as 1U << seat",
        [VARY_LISTENING] = "when nobody listens to its events: KARST_EMIT does not evaluate its "
                           "arguments then, so they must have no draw or other side effect, and no "
                           "rule may depend on whether `events` is NULL",
        [VARY_ORDER] =
            "when the games are played in another order: a rule reads a global or static "
            "variable, or rand(), which an earlier game changed. Keep it in the state",
        [VARY_INTERLEAVING] =
            "when another game is played between its turns: a rule keeps something "
            "in a global or static variable, or calls rand(). Keep it in the state",
        [VARY_COPYING] =
            "when play goes on from a copy of its state: some of the state is behind a "
            "pointer, which a copy shares. Put it in the struct itself, and use an index",
        [VARY_REUSE] =
            "when its state was used for an earlier game: with a prepare(), start() must "
            "set everything that a game changes",
        [VARY_SNAPSHOTS] = "when each turn is played again from a snapshot: restore() changes a "
                           "global or static variable that a rule reads",
    };
    if (job.variation == VARY_OBSERVERS)
        karst_say(
            text,
            "when the game is watched: %s changes a global or static variable (or rand(), or "
            "the state itself) that a rule reads. It does not run in every replay, so it must change nothing",
            job.observers == ALL_OBSERVERS ? "something that is not a rule"
                                           : observer_names[__builtin_ctz(job.observers)]);
    else if (job.variation == VARY_LISTENING && difference->extra_draw[0])
        karst_say(
            text,
            "when nobody listens to its events: the draw at %s, is then not made. KARST_EMIT "
            "does not evaluate its arguments if `events` is NULL, so make the draw first, in a statement of its own",
            difference->extra_draw);
    else
        karst_say(text, "%s", causes[job.variation]);
    if (difference->has_pointer && job.variation >= VARY_ORDER && job.variation <= VARY_COPYING)
        karst_say(
            text,
            ". There is a pointer at byte %zu of the state, and what it points to is not copied, hashed or saved",
            difference->pointer_offset);
}

/* A clock or the like would upset any variation, so it has to be ruled out before one is blamed. */
static enum karst_status check_repeatable(struct checker *checker)
{
    struct buffer again = {0};
    enum karst_status status = run_job(checker, &checker->baselines[BASELINE_AGAIN],
                                       (struct job){.kind = JOB_FINGERPRINT}, NULL, &again);
    const struct scripts *scripts = &checker->scripts;
    for (size_t i = 0; i < scripts->count && status == KARST_OK; i++) {
        const struct script *script = &scripts->list[i];
        struct cursor steps = script_steps(scripts, script);
        struct activity at = {script->game, .variant = script->setup};
        for (size_t n = script->first_moment;
             n < script->first_moment + script->moments && status == KARST_OK; n++) {
            checker->result->at = at;
            if (!fingerprints_agree(fingerprints_in(&again)[n],
                                    fingerprints_in(&checker->fingerprints)[n]))
                status = fail(
                    checker->error, KARST_DIVERGED,
                    "two runs of the same game differ, though nothing was varied: a rule reads "
                    "a clock, the process id, a file or something else outside the game");
            struct step step;
            step_decode(&steps, &step);
            at.turn += step.kind == STEP_TURN;
        }
    }
    buffer_free(&again);
    return status;
}

/* `reply` is that of the job, unless it crashed. */
static enum karst_status explain(struct checker *checker, struct job job,
                                 const struct buffer *reply)
{
    struct check_result found = *checker->result;
    struct karst_error crash = *checker->error;
    struct difference difference = {"the state", .has_pointer = false};
    enum karst_status status = check_repeatable(checker);
    if (status == KARST_OK && !found.crashed) {
        struct buffer answer = {0};
        struct job asked = {JOB_EXPLAIN, .moment = head_of(reply).moment};
        status = run_job(checker, &checker->baselines[EXPLAINER], asked, reply, &answer);
        if (status == KARST_OK && answer.size == sizeof(struct reply_head) + sizeof difference)
            memcpy(&difference, answer.data + sizeof(struct reply_head), sizeof difference);
        buffer_free(&answer);
    }
    if (status != KARST_OK)
        return status;
    *checker->result = found;
    struct karst_text text = TEXT(checker->error->message);
    if (found.crashed)
        karst_say(&text, "%s, but only ", crash.message);
    else
        karst_say(&text, "two runs of the same game differ in %s ", difference.what);
    say_cause(&text, job, &difference);
    return KARST_DIVERGED;
}

static bool differed(enum karst_status status, const struct buffer *reply)
{
    return status == KARST_OK && head_of(reply).moment != NO_MOMENT;
}

/* Whether a crash was in the rules, which the baseline ran with no trouble. */
static bool rules_crashed(const struct check_result *result)
{
    enum call call = result->crash.at.call;
    return result->crashed && call >= CALL_START && call <= CALL_LEAVE && call != CALL_OBSERVE &&
           call != CALL_CHECK;
}

static enum karst_status try_variation(struct checker *checker, enum variation variation,
                                       struct buffer *reply)
{
    struct job job = {JOB_COMPARE, variation,
                      .observers = variation == VARY_OBSERVERS ? ALL_OBSERVERS : 0};
    enum karst_status status = run_job(checker, NULL, job, NULL, reply);
    if (!differed(status, reply) && !rules_crashed(checker->result))
        return status;
    /* Each observer is tried alone, and if none is to blame by itself, all of them once more. */
    for (int i = 0; variation == VARY_OBSERVERS && i <= OBSERVER_COUNT; i++) {
        job.observers = i < OBSERVER_COUNT ? 1U << i : ALL_OBSERVERS;
        checker->result->crashed = false;
        status = run_job(checker, NULL, job, NULL, reply);
        if (differed(status, reply) || status != KARST_OK)
            break;
    }
    if (differed(status, reply) || rules_crashed(checker->result))
        return explain(checker, job, reply);
    if (status != KARST_OK || (status = check_repeatable(checker)) != KARST_OK)
        return status;
    return fail(checker->error, KARST_DIVERGED,
                "two runs of the same game differ now and then, when it is watched");
}

/* ---- The whole check ------------------------------------------------------------------------- */

enum karst_status check_list_setups(const struct karst_setup *asked, bool each_preset,
                                    bool each_size, struct buffer *setups,
                                    struct karst_error *error)
{
    const struct karst_game *game = asked->game;
    const struct karst_preset *preset = setup_presets(game);
    do {
        for (int seats = game->min_seats; seats <= game->max_seats; seats++) {
            struct karst_setup setup = *asked;
            if (!each_size && seats != asked->seats)
                continue;
            if ((each_preset && setup_preset(&setup, preset->name, SETUP_LIVE, error)) ||
                setup_seats(&setup, seats, error))
                return KARST_REFUSED;
            put_bytes(setups, &setup, sizeof setup);
        }
    } while (each_preset && (++preset)->name);
    return setups->failed ? fail_memory(error) : KARST_OK;
}

static enum karst_status check_round(struct checker *checker)
{
    enum karst_status status = generate(checker);
    for (int i = 0; i < BASELINE_PROCESSES && status == KARST_OK; i++)
        status = subprocess_start(&checker->baselines[i], serve, checker, NULL, checker->error);
    time_t began = time(NULL);
    if (status == KARST_OK)
        status = run_job(checker, &checker->baselines[BASELINE],
                         (struct job){.kind = JOB_FINGERPRINT}, NULL, &checker->fingerprints);
    struct buffer reply = {0};
    for (int variation = VARY_NOTHING + 1; variation < VARY_COUNT && status == KARST_OK;
         variation++)
        status = try_variation(checker, (enum variation)variation, &reply);
    buffer_free(&reply);

    /* A rule that reads time() would otherwise get the same second in every run. */
    while (status == KARST_OK && IS_LOADED(checker->check.setups[0].game->apply) &&
           time(NULL) == began)
        poll(NULL, 0, 20);
    return status == KARST_OK ? check_repeatable(checker) : status;
}

enum karst_status check_run(const struct check *check, struct time_limit limit,
                            struct check_result *result, struct karst_error *error)
{
    *result = (struct check_result){0};
    enum karst_status status = KARST_OK;
    for (uint64_t done = 0; done < check->games && status == KARST_OK; done += GAMES_A_ROUND) {
        struct checker checker = {*check, limit, result, .error = error};
        checker.check.first += done;
        checker.check.games =
            check->games - done < GAMES_A_ROUND ? check->games - done : GAMES_A_ROUND;
        status = check_round(&checker);
        for (int i = 0; i < BASELINE_PROCESSES; i++)
            subprocess_stop(&checker.baselines[i]);
        buffer_free(&checker.generated);
        buffer_free(&checker.fingerprints);
    }
    if (status == KARST_OK && result->turns == 0 && result->random_games > 1)
        status = fail(error, KARST_DIVERGED,
                      "every game is over before its first turn: outcome() must give "
                      "KARST_PLAYING, which is not 0, until the game ends");
    if (result->at.variant < 0 || result->at.variant >= check->setup_count)
        result->at.variant = 0;
    result->seed = dice_game_seed(check->setups[result->at.variant].seed, result->at.game);
    return status;
}

bool check_narrow(struct check *check, struct time_limit limit, const struct check_result *result)
{
    struct check narrow = *check;
    narrow.setups += result->at.variant;
    narrow.setup_count = 1;
    narrow.first = result->at.game;
    narrow.games = 1;
    struct check_result alone = {0};
    if (result->crashed)
        check_run(&narrow, crash_retry_limit(&result->crash, limit), &alone,
                  &(struct karst_error){{0}});
    if (!alone.crashed || alone.at.turn != result->at.turn)
        return false;
    *check = narrow;
    return true;
}
