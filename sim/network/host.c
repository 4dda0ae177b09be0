#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/setup.h"
#include "recorder/party.h"
#include "replay/rejoin.h"
#include "sim/network/world.h"

enum { TORN_BYTES = 150, LONGEST_PAUSE_S = 20, BUG_TURN = 2 };

static bool is_rival(const struct member *member)
{
    return member->node >= member->world->players;
}

static const char *bot_of(const struct member *member)
{
    return member->world->scenario.seat_bots[member->node % member->world->players];
}

static bool has_bug(const struct member *member, enum violation bug)
{
    return member->world->bug == bug && member->node == BUGGY_NODE;
}

/* ---- Tampering ------------------------------------------------------------------------------- */

static void tamper(struct member *member, struct run *run, int index)
{
    struct world *world = member->world;
    const struct fault *fault = &world->scenario.faults[index];
    uint32_t field;
    struct karst_error why;
    if (!fault->path[0]) {
        run->stray_draws++;
    } else if (fields_find(&run->fields, fault->path, &field, &why) != KARST_OK ||
               run_set(run, field, fault->value, &why) != KARST_OK) {
        if (!world->lenient)
            world_goes_on(world, fail(world->error, KARST_REFUSED,
                                      "cannot tamper with seat %d at turn %u: %.400s", fault->node,
                                      fault->turn, why.message));
        return;
    }
    member->tampered = world->result->tampered = true;
}

static void before_turn(void *context, struct run *run)
{
    struct member *member = context;
    const struct scenario *scenario = &member->world->scenario;
    for (int i = 0; i < scenario->fault_count && !is_rival(member); i++) {
        const struct fault *fault = &scenario->faults[i];
        if (fault->kind == FAULT_TAMPER && fault->node == member->seat &&
            fault->turn == run->turn + 1)
            tamper(member, run, i);
    }

    /* A hint changes the digest, and not the hash. */
    if (run->turn + 1 == BUG_TURN && has_bug(member, VIOLATION_DISAGREEMENT))
        run_apply(run, &(struct step){.kind = STEP_HINT, .seat = member->seat}, NULL);
}

/* ---- Listening ------------------------------------------------------------------------------- */

static void begin_game(struct member *member, const struct party_game *game, bool replayed)
{
    struct world *world = member->world;
    /* Bots are listed under the usual build of the game. */
    struct karst_setup setup = game->run->setup;
    setup.game = world->scenario.setup.game;
    agent_close(&member->agent);
    if (world_goes_on(world, agent_open(&member->agent, world->scenario.bots, bot_of(member),
                                        &setup, game->seat, world->error)))
        agent_begin(&member->agent, game->run);
    member->seat = game->seat;
    member->ending = PARTY_UNENDED;
    member->ended = false;
    if (replayed)
        return;
    member->began = true;
    member->lost = member->recalled = member->pledged = false;
    member->tampered = !is_rival(member) && world->scenario.rules[member->node];
    member->stepped_us = world->now_us;
    member->committed = 0;
    if (world->recorded && !is_rival(member)) {
        writer_close(&member->writer);
        writer_in_memory(&member->writer);
    }
}

static void on_party_event(void *context, const struct party_event *event)
{
    struct member *member = context;
    struct world *world = member->world;
    const struct party_game *game = member->party ? party_game(member->party) : NULL;
    if (game && event->kind == PARTY_EVENT_BEGAN) {
        begin_game(member, game, event->replayed);
    } else if (game && event->kind == PARTY_EVENT_STEP) {
        agent_follow(&member->agent, game->run);
        member->input_us = PARTY_NEVER;
        /* The party has taken its hash by now, so this one differs behind its back. */
        if (game->run->turn == BUG_TURN && has_bug(member, VIOLATION_UNNOTICED)) {
            member->tampered = true;
            game->run->draws++;
        }
    } else if (game && event->kind == PARTY_EVENT_STOPPED) {
        member->ending = game->ending;
        agent_end(&member->agent, game->run);
    } else if (event->kind == PARTY_EVENT_ENDED) {
        member->ended = true;
    }
    member->in_lobby_news |=
        event->kind <= PARTY_EVENT_ANSWERED || event->kind == PARTY_EVENT_ENDED;
    if (is_rival(member) || !member->party)
        return;
    /* What a user has been shown is on the disk. */
    member->must_commit |= event->kind == PARTY_EVENT_CHAT || event->kind == PARTY_EVENT_STOPPED;
    bool forgotten = event->kind == PARTY_EVENT_JOURNAL &&
                     has_bug(member, VIOLATION_SECOND_INPUT) && game && game->run->turn > 0;
    if (world->recorded && member->began && !member->lost && !forgotten)
        writer_party_event(&member->writer, member->party, event);
    judge_news(member, event);
    if (event->kind == PARTY_EVENT_CHAT && has_bug(member, VIOLATION_CHAT))
        judge_news(member, event);
}

/* ---- Starting and stopping ------------------------------------------------------------------- */

static bool distrust_seat_0(const void *state, int seat, const struct karst_input *input,
                            struct karst_text *why)
{
    (void)state;
    (void)input;
    return seat != 0 || karst_say(why, "That is seat 0's.");
}

void member_init(struct member *member, struct world *world, int node)
{
    const struct karst_game *own = node < world->players ? world->scenario.rules[node] : NULL;
    *member = (struct member){
        .world = world,
        .node = node,
        .games = {own ? own : world->scenario.setup.game},
        .dice = dice_open(dice_key(world->seed, DICE_RADIO), 2 + (uint32_t)node),
        .due_us = PARTY_NEVER,
        .start_us = PARTY_NEVER,
    };
    if (has_bug(member, VIOLATION_FALSE_ALARM)) {
        member->buggy_game = *member->games[0];
        member->buggy_game.check = distrust_seat_0;
        member->games[0] = &member->buggy_game;
    }
    bool unlimited = has_bug(member, VIOLATION_DUTY);
    duty_init(&member->duty, unlimited ? HOUR_US : band_allowance_us(world->scenario.radio.band));
}

static void shut_down(struct member *member)
{
    party_close(member->party);
    member->party = NULL;
    member->due_us = member->start_us = PARTY_NEVER;
}

void member_free(struct member *member)
{
    shut_down(member);
    agent_close(&member->agent);
    writer_close(&member->writer);
    buffer_free(&member->sent);
}

void member_wake(struct member *member, int64_t at_us)
{
    if (!member->party)
        member->due_us = member->start_us = at_us;
}

void member_crash(struct member *member, bool torn)
{
    struct buffer *disk = &member->writer.pending;
    if (member->party && disk->size > 0) {
        int64_t safe = (int64_t)member->committed - (torn ? TORN_BYTES : 0);
        int64_t kept = dice_between(&member->dice, most(safe, 0),
                                    (int64_t)(torn ? member->committed : disk->size));
        disk->size = (size_t)kept;
        /* As writer_resume() would, go on after the last whole record. */
        struct reader reader;
        struct record record;
        if (reader_open_bytes(&reader, disk->data, disk->size, NULL) == KARST_OK)
            while (reader_next(&reader, &record, NULL) == KARST_OK)
                continue;
        member->committed = disk->size = reader.offset;
        member->writer.chain = reader.chain;
        reader_close(&reader);
    }
    member->pledged &= !torn;
    for (int node = 0; node < PARTY_MAX_SEATS && torn; node++)
        member->next_line[node] = -1;
    shut_down(member);
}

static bool open_party(struct member *member)
{
    struct world *world = member->world;
    const struct scenario *scenario = &world->scenario;
    struct party_config config = {
        .games = member->games,
        .player = scenario->setup.players[member->node % world->players],
        .key = {is_rival(member)},
        .radio = world_has_link(world, member->node, PARTY_RADIO) ? &scenario->radio : NULL,
        .duty = &member->duty,
        .wire = world_has_link(world, member->node, PARTY_WIRE),
        .patience_us = scenario->patience_us,
        .on_event = on_party_event,
        .before_turn = before_turn,
        .context = member,
    };
    struct karst_text bot = TEXT(config.player.bot);
    karst_say(&bot, "%.*s", (int)strcspn(bot_of(member), ":"), bot_of(member));
    config.player.has_key = true;
    memcpy(config.player.key, world->identities[member->node].key, sizeof config.player.key);
    memcpy(config.secret, world->identities[member->node].secret, sizeof config.secret);
    store_fixed(config.random, world->seed, 8);
    store_fixed(config.random + 8, (uint64_t)member->node, 8);
    store_fixed(config.random + 16, has_bug(member, VIOLATION_NONCE) ? 0 : member->starts++, 8);

    member->input_us = PARTY_NEVER;
    member->talk_us = world->now_us;
    member->in_lobby_news = true;
    return world_goes_on(world, party_open(&member->party, &config, world->now_us, world->error));
}

static bool resume(struct member *member)
{
    struct buffer copy = {0};
    struct playback playback;
    put_bytes(&copy, member->writer.pending.data, member->writer.pending.size);
    playback_open_bytes(&playback, copy.data, copy.size, member->games, RUN_QUIET);
    bool resumed = !copy.failed && rejoin(member->party, &playback, NULL) == KARST_OK;
    playback_close(&playback, NULL);
    buffer_free(&copy);
    return resumed;
}

static void start(struct member *member)
{
    member->start_us = PARTY_NEVER;
    bool has_game = member->began && !member->lost && !is_rival(member);
    if (!open_party(member) || (has_game && resume(member)))
        return;
    /* Its game was stopped for good, or tampered with, or nothing of it reached the disk. */
    if (has_game) {
        shut_down(member);
        member->lost = member->ended = true;
        open_party(member);
    }
    for (int node = 0; node < PARTY_MAX_SEATS; node++)
        member->next_line[node] = -1;
}

/* ---- Being its user -------------------------------------------------------------------------- */

static bool wants_a_game(const struct member *member)
{
    const struct world *world = member->world;
    return is_rival(member) || world->now_us < world->scenario.evening_us || !member->began;
}

/* Join whatever is called, call if nobody has, and set off once everybody is in. */
static void tend_lobby(struct member *member)
{
    struct world *world = member->world;
    struct party_invite call;
    member->in_lobby_news = false;
    bool leads = member->node == 0 || member->node == world->players;
    if (party_open_invite(member->party, &call)) {
        if (call.answer == PARTY_UNDECIDED)
            party_answer(member->party, world->now_us, true, NULL);
        else if (call.is_ours && call.joined == (is_rival(member) ? RIVALS : world->players))
            world_goes_on(world, party_begin(member->party, world->now_us, world->error));
    } else if (wants_a_game(member) && (leads || world_suffers(world, FAULT_CALL, member->node))) {
        struct karst_setup setup = world->scenario.setup;
        setup.game = member->games[0];
        world_goes_on(world,
                      party_invite(member->party, world->now_us, &setup, false, world->error));
    }
}

static void talk(struct member *member)
{
    struct world *world = member->world;
    char line[TEXT_MAX_CHAT + 1];
    struct karst_text text = TEXT(line);
    int padding = (int)dice_between(&member->dice, 0, 5);
    karst_say(&text, "%d %u %.*d", member->node, member->lines, padding == 5 ? 180 : 8 * padding,
              0);
    if (party_say(member->party, world->now_us, line, NULL) == KARST_OK) {
        member->lines++;
        world->result->lines_said++;
    }
    member->talk_us = world->now_us + dice_between(&member->dice, 1, LONGEST_PAUSE_S * SECOND_US);
}

static void act_on_faults(struct member *member)
{
    struct world *world = member->world;
    FOR_EACH_SEAT (index, member->pending) {
        const struct fault *fault = &world->scenario.faults[index];
        if (fault->kind == FAULT_LEAVE)
            party_leave(member->party, world->now_us, NULL);
        else
            party_drop(member->party, world->now_us, fault->other, NULL);
    }
    member->pending = 0;
}

static void play(struct member *member)
{
    struct world *world = member->world;
    const struct scenario *scenario = &world->scenario;
    bool idle = world_suffers(world, FAULT_IDLE, member->node) || has_bug(member, VIOLATION_STALL);
    if (idle || !party_owes_input(member->party)) {
        member->input_us = PARTY_NEVER;
        return;
    }
    if (member->input_us == PARTY_NEVER)
        member->input_us = world->now_us + dice_between(&member->dice, scenario->think_min_us,
                                                        scenario->think_max_us);
    if (member->input_us > world->now_us)
        return;
    struct karst_input input;
    judge_input(member);
    member->input_us = PARTY_NEVER;
    if (world_goes_on(world, agent_choose(&member->agent, party_game(member->party)->run, &input,
                                          world->error)))
        world_goes_on(world, party_input(member->party, world->now_us, &input, world->error));
}

/* Whether its user has something to do that it has not yet seen. */
static bool has_chore(const struct member *member)
{
    const struct world *world = member->world;
    if (party_phase(member->party) == PARTY_LOBBY)
        return member->in_lobby_news;
    return member->input_us == PARTY_NEVER && party_owes_input(member->party) &&
           !world_suffers(world, FAULT_IDLE, member->node) && !has_bug(member, VIOLATION_STALL);
}

void member_serve(struct member *member)
{
    struct world *world = member->world;
    if (member->start_us <= world->now_us)
        start(member);
    if (!member->party)
        return;
    struct party *party = member->party;
    bool talks =
        party_phase(party) == PARTY_PLAYING && world_suffers(world, FAULT_TALK, member->node);
    if (party_phase(party) == PARTY_LOBBY && member->in_lobby_news)
        tend_lobby(member);
    if (talks && member->talk_us <= world->now_us)
        talk(member);
    if (party_phase(party) == PARTY_PLAYING && member->pending)
        act_on_faults(member);
    play(member);

    struct party_frame frame;
    while (party_poll(party, world->now_us, &frame)) {
        member->must_commit = true;
        judge_frame(member, &frame);
        world_send(world, member->node, &frame);
    }
    if (member->must_commit)
        member->committed = member->writer.pending.size;
    member->must_commit = false;
    member->due_us =
        least(party_wake_us(party), least(member->input_us, talks ? member->talk_us : PARTY_NEVER));
    if (has_chore(member))
        member->due_us = world->now_us;
}
