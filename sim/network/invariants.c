#include "sim/network/invariants.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "sim/network/liveness.h"

/* ---- Frames ---------------------------------------------------------------------------------- */

struct used_nonces {
    uint8_t salt[SALT_SIZE];
    uint64_t unused; /* this counter and all above it */
};

static uint64_t position_of(const struct run *run)
{
    return (uint64_t)run->turn << 8 | run->present;
}

void check_frame(struct sim_host *host, const struct party_frame *frame)
{
    struct world *world = host->world;
    const struct party_game *game = party_game(host->party);
    struct envelope envelope;
    if (!envelope_read(&envelope, frame->bytes, frame->size))
        return;
    if (game && game->has_input && envelope.kind == FRAME_TURN) {
        host->input_sent = true;
        host->input_position = position_of(game->run);
    }

    uint8_t *salt = host->salts[frame->link];
    if (envelope.kind == FRAME_GREETING)
        memcpy(salt, envelope.salt, SALT_SIZE);
    struct used_nonces *all = (struct used_nonces *)world->sessions.data,
                       fresh = {.unused = envelope.counter + 1};
    for (size_t i = 0; i < world->sessions.size / sizeof *all; i++) {
        if (memcmp(all[i].salt, salt, SALT_SIZE) != 0)
            continue;
        if (envelope.counter < all[i].unused)
            report_violation(world, VIOLATION_NONCE,
                             "node %d used counter %" PRIu64 " again under one key", host->node,
                             envelope.counter);
        all[i].unused = fresh.unused;
        return;
    }
    memcpy(fresh.salt, salt, SALT_SIZE);
    put_bytes(&world->sessions, &fresh, sizeof fresh);
}

/* The busiest hour is one that ends with a frame. */
void check_airtime(struct sim_host *host, const struct transmission *transmission)
{
    struct world *world = host->world;
    put_bytes(&host->sent, transmission, sizeof *transmission);
    if (!world_check(world, host->sent.failed ? fail_memory(world->error) : KARST_OK))
        return;
    const struct transmission *oldest =
        (const struct transmission *)host->sent.data + host->expired;
    int64_t hour_began_us = transmission->start_us + transmission->airtime_us - HOUR_US;
    host->hour_us += transmission->airtime_us;
    for (; oldest->start_us + oldest->airtime_us <= hour_began_us; oldest++, host->expired++)
        host->hour_us -= oldest->airtime_us;
    int64_t used_us = host->hour_us - max64(hour_began_us - oldest->start_us, 0);
    size_t expired_size = host->expired * sizeof *oldest;
    if (expired_size > host->sent.size / 2) {
        memmove(host->sent.data, oldest, host->sent.size -= expired_size);
        host->expired = 0;
    }

    world->result->frames++;
    world->result->airtime_us += transmission->airtime_us;
    world->result->busiest_hour_us = max64(world->result->busiest_hour_us, used_us);
    if (used_us > radio_allowance_us(&world->scenario.radio))
        report_violation(world, VIOLATION_DUTY, "node %d had sent for %" PRId64 " ms of one hour",
                         host->node, used_us / MILLISECOND_US);
}

void check_input(struct sim_host *host)
{
    const struct run *run = party_game(host->party)->run;
    if (host->node < host->world->players && host->input_sent &&
        host->input_position == position_of(run))
        report_violation(host->world, VIOLATION_SECOND_INPUT,
                         "node %d was asked again for an input to turn %u", host->node,
                         run->turn + 1);
}

/* ---- Positions ------------------------------------------------------------------------------- */

static size_t recent_count(const struct game_notes *match)
{
    return (size_t)min64((int64_t)match->visit_count, RECENT_VISITS);
}

/* A node that takes a turn, or signs, vouches that every member had its own hash before. */
static void check_passing(struct sim_host *host, uint32_t turn, unsigned present)
{
    const struct game_notes *match = &host->world->match;
    const struct position_visit *latest[PARTY_MAX_SEATS] = {0};
    unsigned unseen = party_game(host->party)->members;
    for (size_t age = 1; age <= recent_count(match) && unseen; age++) {
        const struct position_visit *visit =
            &match->visits[(match->visit_count - age) % RECENT_VISITS];
        if (visit->turn == turn && visit->present == present && !latest[visit->seat]) {
            latest[visit->seat] = visit;
            unseen &= ~seat_bit(visit->seat);
        }
    }
    FOR_EACH_SEAT (seat, latest[host->seat] ? party_game(host->party)->members : 0)
        if (latest[seat] &&
            memcmp(latest[seat]->digest, latest[host->seat]->digest, DIGEST_SIZE) != 0)
            report_violation(host->world, VIOLATION_UNNOTICED,
                             "node %d passed turn %u, where node %d has another hash", host->node,
                             turn, latest[seat]->node);
}

static void report_disagreement(struct world *world, int node, const struct position_visit *visit)
{
    report_violation(world, VIOLATION_DISAGREEMENT,
                     "nodes %d and %d had different games at turn %u", node, visit->node,
                     visit->turn);
}

static void check_digests(struct world *world, const struct position_visit *visit)
{
    const struct position_visit *other = world->match.visits;
    for (; other < world->match.visits + recent_count(&world->match); other++)
        if (other->turn == visit->turn && other->present == visit->present && !other->tampered &&
            memcmp(other->digest, visit->digest, DIGEST_SIZE) != 0)
            report_disagreement(world, other->node, visit);
}

/* A seat that is dropped may get a turn further than the rest, but it may not go on, however long
 * ago they parted. */
static void check_groups(struct world *world, const struct position_visit *visit, bool took_turn)
{
    for (const struct sim_host *host = world->hosts; host < world->hosts + world->players; host++)
        FOR_EACH_BIT (seats, host->tampered ? 0 : host->known_groups)
            if (visit->present & ~seats &&
                (!(seats & visit->present) || (took_turn && host->groups[seats] < visit->turn)))
                report_disagreement(world, host->node, visit);
}

static void note_group(struct sim_host *host, const struct run *run)
{
    if (!seats_have(host->known_groups, (int)run->present))
        host->groups[run->present] = run->turn + 1;
    host->known_groups |= 1U << run->present;
}

/* Nodes reach each position one after another, and comparing a state is quicker than hashing it. */
static void digest_of(struct world *world, const struct run *run, uint8_t digest[DIGEST_SIZE])
{
    struct buffer *kept = &world->digested;
    const struct {
        const void *bytes;
        size_t size;
    } parts[] = {{&run->draws, sizeof run->draws},
                 {run->digest, sizeof *run->digest},
                 {run->state, run->game->state_size}};
    bool same = kept->size > 0 && !kept->failed;
    for (size_t i = 0, at = DIGEST_SIZE; i < COUNT(parts) && same; at += parts[i++].size)
        same = at + parts[i].size <= kept->size &&
               memcmp(kept->data + at, parts[i].bytes, parts[i].size) == 0;
    if (same) {
        memcpy(digest, kept->data, DIGEST_SIZE);
        return;
    }
    run_digest(run, digest);
    kept->size = 0;
    put_bytes(kept, digest, DIGEST_SIZE);
    for (size_t i = 0; i < COUNT(parts); i++)
        put_bytes(kept, parts[i].bytes, parts[i].size);
}

static void note_visit(struct sim_host *host, const struct run *run, bool took_turn)
{
    struct world *world = host->world;
    struct position_visit visit = {run->turn,  run->present,   host->node,
                                   host->seat, host->tampered, {0}};
    digest_of(world, run, visit.digest);
    if (!visit.tampered) {
        check_digests(world, &visit);
        check_groups(world, &visit, took_turn);
    }
    world->match.visits[world->match.visit_count++ % RECENT_VISITS] = visit;
    note_group(host, run);
}

void forget_visits(struct sim_host *host)
{
    struct game_notes *match = &host->world->match;
    host->known_groups = 0;
    host->has_finished = false;
    for (size_t i = 0; i < recent_count(match); i++)
        if (match->visits[i].node == host->node)
            match->visits[i].present = 0;
}

void count_game(struct world *world)
{
    struct game_notes *match = &world->match;
    struct run_result *result = world->result;
    if (!match->nodes)
        return;
    /* If nothing but moderate loss hindered them, all members must have learnt of a divergence. */
    bool clear =
        !(world->hindering & ~world->result->unfired) && world->scenario.loss <= PER_MILLION / 3;
    for (int node = 0; node < world->players && match->diverged && clear; node++)
        if (world->hosts[node].ending == PARTY_UNCONFIRMED)
            report_violation(world, VIOLATION_UNNOTICED, "node %d never heard of the divergence",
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
    *match = (struct game_notes){0};
    for (int node = 0; node < world->players; node++)
        forget_visits(&world->hosts[node]);
}

static void check_beginning(struct sim_host *host, const struct run *run)
{
    struct world *world = host->world;
    if (world->match.seed != run->setup.seed)
        count_game(world);
    if (!world->match.nodes)
        world->match.began_us = world->match.last_turn_us = world->now_us;
    world->match.seed = run->setup.seed;
    world->match.nodes |= seat_bit(host->node);
    note_visit(host, run, false);
}

static void check_step(struct sim_host *host, const struct run *run, const struct step *step)
{
    struct world *world = host->world;
    struct game_notes *match = &world->match;
    if (step->kind == STEP_TURN) {
        check_passing(host, run->turn - 1, run->present);
        if (run->turn > match->turns && world->keep)
            put_bytes(&world->keep->turns_us, &world->now_us, sizeof world->now_us);
        match->turns = (uint32_t)max64(match->turns, run->turn);
        match->last_turn_us = run->turn == match->turns ? world->now_us : match->last_turn_us;
        world->result->longest_turn_us =
            max64(world->result->longest_turn_us, world->now_us - host->stepped_us);
        host->stepped_before_us = host->stepped_us;
        host->stepped_us = world->now_us;
    } else {
        match->dropped |= seat_bit(step->seat);
        check_drop(host, step->seat);
    }
    note_visit(host, run, step->kind == STEP_TURN);
}

/* All who finish have played one game, however their disks made them forget it. */
static void check_finishers(struct sim_host *host, const struct party_game *game)
{
    struct world *world = host->world;
    run_digest(game->run, host->final_digest);
    host->has_finished = !host->tampered;
    for (const struct sim_host *other = world->hosts; other < world->hosts + world->players;
         other++)
        if (host->has_finished && other->has_finished &&
            memcmp(other->final_digest, host->final_digest, DIGEST_SIZE) != 0)
            report_violation(world, VIOLATION_DISAGREEMENT,
                             "nodes %d and %d finished different games", other->node, host->node);
}

static void check_stop(struct sim_host *host, const struct party_game *game)
{
    struct world *world = host->world;
    bool excused = false;
    for (int node = 0; node < world->players; node++)
        excused |= world->hosts[node].tampered;
    if (game->ending == PARTY_FINISHED) {
        check_passing(host, game->run->turn, game->run->present);
        check_finishers(host, game);
        world->match.finishers |= seat_bit(host->node);
    } else if (game->ending == PARTY_DIVERGED) {
        world->match.diverged = true;
        world->result->diverged_turn =
            (uint32_t)max64(world->result->diverged_turn, game->run->turn);
        if (!excused)
            report_violation(world, VIOLATION_FALSE_ALARM, "node %d called turn %u a divergence",
                             host->node, game->run->turn);
    } else if (game->ending == PARTY_STRANDED) {
        check_stranding(host);
    }
}

/* A line is "NODE LOG NUMBER" and some padding. Old ones expire once their speaker is in the
 * lobby. Lines of different logs may come in any order. */
static void check_chat(struct sim_host *host, const char *line)
{
    struct world *world = host->world;
    char *rest;
    long speaker = strtol(line, &rest, 10), log = strtol(rest, &rest, 10);
    long number = strtol(rest, NULL, 10);
    if (speaker == host->node)
        return;
    int64_t *next = &host->next_line[speaker][log];
    bool all_kept = host->began && party_phase(host->party) == PARTY_PLAYING;
    for (int node = 0; node < world->players; node++)
        all_kept &= world->hosts[node].began && !world->hosts[node].ended;
    if (*next >= 0 &&
        (number < *next || (number > *next && all_kept &&
                            world->hosts[speaker].lines[log] - *next <= PARTY_KEPT_CHAT)))
        report_violation(world, VIOLATION_CHAT,
                         "node %d heard line %ld of node %ld when line %" PRId64 " was next",
                         host->node, number, speaker, *next);
    *next = number + 1;
    world->result->lines_heard++;
}

void check_event(struct sim_host *host, const struct party_event *event)
{
    struct world *world = host->world;
    const struct party_game *game = party_game(host->party);
    if (event->kind == PARTY_EVENT_CHAT && !event->replayed)
        check_chat(host, event->text);
    if (game && event->replayed && event->kind == PARTY_EVENT_STEP)
        note_group(host, game->run);
    if (!game || event->replayed)
        return;
    if (event->kind == PARTY_EVENT_BEGAN)
        check_beginning(host, game->run);
    else if (event->kind == PARTY_EVENT_STEP)
        check_step(host, game->run, event->step);
    else if (event->kind == PARTY_EVENT_STOPPED)
        check_stop(host, game);
    else if (event->kind == PARTY_EVENT_SIGNATURE && game->signers == game->members)
        world->match.satisfied |= seat_bit(host->node);
    else if (event->kind != PARTY_EVENT_ENDED)
        return;
    world->progress_us = world->now_us;
}
