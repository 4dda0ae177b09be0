/* The guarantees. All that is looked at here is what a host could see: news, runs and frames. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sim/network/world.h"

/* One node's having been at one place in the game. */
struct visit {
    uint32_t turn;
    unsigned present;
    int node, seat;
    bool tampered;
    uint8_t digest[DIGEST_SIZE]; /* which covers the hash */
};

/* How far back among the visits those to the last few places may lie. */
enum { RECENT_VISITS = 24 * PARTY_MAX_SEATS };

void judge_violation(struct world *world, enum violation violation, const char *format, ...)
{
    struct radio_result *result = world->result;
    if (result->violation)
        return;
    result->violation = violation;
    struct karst_text why = TEXT(result->why);
    karst_say(&why, "at %" PRId64 " s, ", world->now_us / SECOND_US);
    va_list args;
    va_start(args, format);
    text_vsay(&why, format, args);
    va_end(args);
}

/* ---- Frames ---------------------------------------------------------------------------------- */

struct nonces {
    uint8_t salt[SALT_SIZE];
    uint64_t unused; /* this counter and all above it */
};

static uint64_t place_of(const struct run *run)
{
    return (uint64_t)run->turn << 8 | run->present;
}

void judge_frame(struct member *member, const struct party_frame *frame)
{
    struct world *world = member->world;
    const struct party_game *game = party_game(member->party);
    struct envelope envelope;
    if (!envelope_read(&envelope, frame->bytes, frame->size))
        return;
    if (game && game->has_input && envelope.kind == FRAME_TURN) {
        member->pledged = true;
        member->pledged_place = place_of(game->run);
    }

    uint8_t *salt = member->salts[frame->link];
    if (envelope.kind == FRAME_GREETING)
        memcpy(salt, envelope.salt, SALT_SIZE);
    struct nonces *all = (struct nonces *)world->sessions.data,
                  fresh = {.unused = envelope.counter + 1};
    for (size_t i = 0; i < world->sessions.size / sizeof *all; i++) {
        if (memcmp(all[i].salt, salt, SALT_SIZE) != 0)
            continue;
        if (envelope.counter < all[i].unused)
            judge_violation(world, VIOLATION_NONCE,
                            "node %d used counter %" PRIu64 " again under one key", member->node,
                            envelope.counter);
        all[i].unused = fresh.unused;
        return;
    }
    memcpy(fresh.salt, salt, SALT_SIZE);
    put_bytes(&world->sessions, &fresh, sizeof fresh);
}

/* The busiest hour is one that ends with a frame. */
void judge_airtime(struct member *member, const struct transmission *transmission)
{
    struct world *world = member->world;
    put_bytes(&member->sent, transmission, sizeof *transmission);
    if (!world_goes_on(world, member->sent.failed ? fail_memory(world->error) : KARST_OK))
        return;
    const struct transmission *oldest =
        (const struct transmission *)member->sent.data + member->expired;
    int64_t hour_began_us = transmission->start_us + transmission->airtime_us - HOUR_US;
    member->hour_us += transmission->airtime_us;
    for (; oldest->start_us + oldest->airtime_us <= hour_began_us; oldest++, member->expired++)
        member->hour_us -= oldest->airtime_us;
    int64_t used_us = member->hour_us - most(hour_began_us - oldest->start_us, 0);

    world->result->frames++;
    world->result->airtime_us += transmission->airtime_us;
    world->result->busiest_hour_us = most(world->result->busiest_hour_us, used_us);
    if (used_us > band_allowance_us(world->scenario.radio.band))
        judge_violation(world, VIOLATION_DUTY, "node %d had sent for %" PRId64 " ms of one hour",
                        member->node, used_us / MILLISECOND_US);
}

void judge_input(struct member *member)
{
    const struct run *run = party_game(member->party)->run;
    if (member->node < member->world->players && member->pledged &&
        member->pledged_place == place_of(run))
        judge_violation(member->world, VIOLATION_SECOND_INPUT,
                        "node %d was asked again for an input to turn %u", member->node,
                        run->turn + 1);
}

/* ---- Places ---------------------------------------------------------------------------------- */

static struct visit *recent_visits(const struct world *world, size_t *count)
{
    size_t all = world->match.visits.size / sizeof(struct visit);
    *count = (size_t)least((int64_t)all, RECENT_VISITS);
    return *count ? (struct visit *)world->match.visits.data + (all - *count) : NULL;
}

/* A node that takes a turn, or signs, vouches that every member had its own hash before. */
static void check_passing(struct member *member, uint32_t turn, unsigned present)
{
    size_t count;
    const struct visit *visits = recent_visits(member->world, &count),
                       *latest[PARTY_MAX_SEATS] = {0};
    for (size_t i = 0; i < count; i++)
        if (visits[i].turn == turn && visits[i].present == present)
            latest[visits[i].seat] = &visits[i];
    FOR_EACH_SEAT (seat, latest[member->seat] ? party_game(member->party)->members : 0)
        if (latest[seat] &&
            memcmp(latest[seat]->digest, latest[member->seat]->digest, DIGEST_SIZE) != 0)
            judge_violation(member->world, VIOLATION_UNNOTICED,
                            "node %d passed turn %u, where node %d has another hash", member->node,
                            turn, latest[seat]->node);
}

/* Two honest nodes may part by a turn when one is dropped, but they may not both go on. */
static void check_agreement(struct world *world, const struct visit *visit, bool took_turn)
{
    size_t count;
    const struct visit *visits = recent_visits(world, &count);
    for (size_t i = 0; i < count && !visit->tampered; i++) {
        const struct visit *other = &visits[i];
        bool same_place = other->turn == visit->turn && other->present == visit->present;
        bool apart =
            !(other->present & visit->present) ||
            (took_turn && other->turn + 2 <= visit->turn && visit->present & ~other->present);
        if (!other->tampered &&
            (apart || (same_place && memcmp(other->digest, visit->digest, DIGEST_SIZE) != 0)))
            judge_violation(world, VIOLATION_DISAGREEMENT,
                            "nodes %d and %d had different games at turn %u", other->node,
                            visit->node, visit->turn);
    }
}

static void note_visit(struct member *member, const struct run *run, bool took_turn)
{
    struct world *world = member->world;
    struct visit visit = {run->turn,    run->present,     member->node,
                          member->seat, member->tampered, {0}};
    run_digest(run, visit.digest);
    check_agreement(world, &visit, took_turn);
    put_bytes(&world->match.visits, &visit, sizeof visit);
}

void judge_close_game(struct world *world)
{
    struct match_notes *match = &world->match;
    struct radio_result *result = world->result;
    if (!match->nodes)
        return;
    /* With nothing in the way, whoever is still a member must have heard of a divergence. */
    bool clear =
        world->healed_us == 0 && !world->lasting && world->scenario.loss <= PER_MILLION / 3;
    for (int node = 0; node < world->players && match->diverged && clear; node++)
        if (world->members[node].ending == PARTY_UNCONFIRMED)
            judge_violation(world, VIOLATION_UNNOTICED, "node %d never heard of the divergence",
                            node);
    result->games++;
    result->turns += match->turns;
    result->playing_us += match->last_turn_us - match->began_us;
    result->drops += seats_count(match->dropped);
    result->unsigned_games += (match->finishers & ~match->satisfied) != 0;
    if (match->diverged)
        result->ending = RUN_DIVERGED;
    else if (!match->finishers && result->ending == RUN_FINISHED)
        result->ending = RUN_ABANDONED;
    match->visits.size = 0;
    *match = (struct match_notes){.visits = match->visits};
}

static void judge_beginning(struct member *member, const struct run *run)
{
    struct world *world = member->world;
    if (world->match.seed != run->setup.seed)
        judge_close_game(world);
    if (!world->match.nodes)
        world->match.began_us = world->match.last_turn_us = world->now_us;
    world->match.seed = run->setup.seed;
    world->match.nodes |= seat_bit(member->node);
    note_visit(member, run, false);
}

static void judge_step(struct member *member, const struct run *run, const struct step *step)
{
    struct world *world = member->world;
    struct match_notes *match = &world->match;
    if (step->kind == STEP_TURN) {
        check_passing(member, run->turn - 1, run->present);
        if (run->turn > match->turns && world->keep)
            put_bytes(&world->keep->turns_us, &world->now_us, sizeof world->now_us);
        match->turns = (uint32_t)most(match->turns, run->turn);
        match->last_turn_us = run->turn == match->turns ? world->now_us : match->last_turn_us;
        world->result->longest_turn_us =
            most(world->result->longest_turn_us, world->now_us - member->stepped_us);
        member->stepped_us = world->now_us;
    } else {
        match->dropped |= seat_bit(step->seat);
    }
    note_visit(member, run, step->kind == STEP_TURN);
}

/* Giving up is no way out when everybody has long been there to be heard. */
static void check_stranding(struct member *member, const struct party_game *game)
{
    struct world *world = member->world;
    const struct scenario *scenario = &world->scenario;
    unsigned playing = seat_bit(member->seat);
    for (const struct member *other = world->members; other < world->members + world->players;
         other++)
        if (other->party && other->began && !other->lost &&
            party_phase(other->party) == PARTY_PLAYING)
            playing |= seat_bit(other->seat);
    bool connected = scenario->topology == TOPOLOGY_MESH || game->members == game->run->seated;
    if (connected && !(game->members & ~playing) && !(game->leavers & ~seat_bit(member->seat)) &&
        scenario->loss == 0 && !world->lasting && scenario->think_max_us < scenario->patience_us &&
        world->now_us - scenario->patience_us * 2 > world->healed_us)
        judge_violation(world, VIOLATION_STALL, "node %d gave up after turn %u with nothing wrong",
                        member->node, game->run->turn);
}

static void judge_stop(struct member *member, const struct party_game *game)
{
    struct world *world = member->world;
    bool excused = false;
    for (int node = 0; node < world->players; node++)
        excused |= world->members[node].tampered;
    if (game->ending == PARTY_FINISHED) {
        check_passing(member, game->run->turn, game->run->present);
        world->match.finishers |= seat_bit(member->node);
    } else if (game->ending == PARTY_DIVERGED) {
        world->match.diverged = true;
        world->result->diverged_turn =
            (uint32_t)most(world->result->diverged_turn, game->run->turn);
        if (!excused)
            judge_violation(world, VIOLATION_FALSE_ALARM, "node %d called turn %u a divergence",
                            member->node, game->run->turn);
    } else if (game->ending == PARTY_STRANDED) {
        check_stranding(member, game);
    }
}

/* A line is "NODE NUMBER" and some padding. Old ones expire once their speaker is in the lobby. */
static void judge_chat(struct member *member, const char *line)
{
    struct world *world = member->world;
    char *rest;
    long speaker = strtol(line, &rest, 10), number = strtol(rest, NULL, 10);
    int64_t *next = &member->next_line[speaker];
    bool all_kept = member->began && party_phase(member->party) == PARTY_PLAYING;
    for (int node = 0; node < world->players; node++)
        all_kept &= world->members[node].began && !world->members[node].ended;
    if (speaker == member->node)
        return;
    if (*next >= 0 &&
        (number < *next ||
         (number > *next && all_kept && world->members[speaker].lines - *next <= PARTY_KEPT_CHAT)))
        judge_violation(world, VIOLATION_CHAT,
                        "node %d heard line %ld of node %ld when line %" PRId64 " was next",
                        member->node, number, speaker, *next);
    *next = number + 1;
    world->result->lines_heard++;
}

void judge_news(struct member *member, const struct party_event *event)
{
    struct world *world = member->world;
    const struct party_game *game = party_game(member->party);
    if (event->kind == PARTY_EVENT_CHAT && !event->replayed)
        judge_chat(member, event->text);
    if (!game || event->replayed)
        return;
    if (event->kind == PARTY_EVENT_BEGAN)
        judge_beginning(member, game->run);
    else if (event->kind == PARTY_EVENT_STEP)
        judge_step(member, game->run, event->step);
    else if (event->kind == PARTY_EVENT_STOPPED)
        judge_stop(member, game);
    else if (event->kind == PARTY_EVENT_SIGNATURE && game->signers == game->members)
        world->match.satisfied |= seat_bit(member->node);
    else if (event->kind != PARTY_EVENT_ENDED)
        return;
    world->progress_us = world->now_us;
}
