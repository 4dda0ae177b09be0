#include "core/net/replica.h"

#include <inttypes.h>

/* So far behind its source, a member keeps no history, which would slow it down. */
enum { FAR_BEHIND_BYTES = 16 << 10 };

static const char *name_in(const struct net *net, int seat)
{
    return net->log.session.run->setup.players[seat].name;
}

static enum karst_status open_world(struct net *net, const uint8_t *payload, size_t size)
{
    struct net_log *log = &net->log;
    enum karst_status status = net_log_open(log, net_game(net), payload, size, &net->error);
    if (status == KARST_OK)
        status = prediction_open(&net->prediction, log->session.run, &net->error);
    if (status != KARST_OK)
        return status == KARST_REFUSED ? KARST_UNSUPPORTED : status;
    log->session.is_catching_up = !net->is_founder;
    if (!net_record(net, (struct net_record){.kind = NET_RECORD_OPENED}))
        return net->status;
    return net_log_start(log, payload, size, &net->error);
}

/* ---- Seats ----------------------------------------------------------------------------------- */

static void unseat(struct net *net, struct net_player *player)
{
    const struct run *run = net->log.session.run;
    /* A character that has yet to be played is not in the state. */
    const struct net_item *head = queue_head(&player->queue);
    bool is_unplayed = head && player->queue.first == 0 && head->kind == NET_ITEM_INPUT &&
                       input_equal(&head->input, &player->character);
    if (run->game->character && !is_unplayed) {
        player->character = (struct karst_input){0};
        run->game->character(run->state, player->seat, &player->character);
    }
    player->seat = -1;
    player->queue.first = player->queue.end = 0;
    if (player->is_leaving)
        player->token = 0;
}

static void seat_player(struct net *net, struct net_player *player, int seat, bool is_taken_over)
{
    player->seat = seat;
    net->was_seated = true;
    player->former_token = 0;
    player->was_told_full = false;
    if (!is_taken_over && player->character.size > 0)
        queue_offer(&player->queue, 0,
                    &(struct net_item){NET_ITEM_INPUT, .input = player->character});
    net->guest.has_news = true;
    if (player == net->players)
        net->recorded_seat = seat;
    net_record(net, (struct net_record){NET_RECORD_SEAT, .seat = seat,
                                        .player = (int)(player - net->players)});
}

/* `before` is the token that held the seat until this claim or release, or 0. */
static void change_hands(struct net *net, const struct log_entry *note, uint64_t before)
{
    int seat = note->seat;
    struct karst_net_event event = {KARST_NET_UNSEATED, .seat = seat};
    struct net_player *holder = net_player_in(net, seat);
    if (net->is_caught_up && before && (holder || note->kind == ENTRY_RELEASE))
        net_tell(net, event, "%s has left.", SAFE(name_in(net, seat)));
    if (holder)
        unseat(net, holder);
    net->host.seats[seat].queue.first = net->host.seats[seat].queue.end = 0;
    net->host.seats[seat].heard_us = net->now_us;
    if (note->kind != ENTRY_CLAIM)
        return;
    FOR_EACH_PLAYER (player, net->players) {
        if (player->token == note->number && player->seat < 0)
            seat_player(net, player, seat, before && before == player->former_token);
    }
    event.kind = KARST_NET_SEATED;
    if (net->is_caught_up)
        net_tell(net, event, "%s has joined.", SAFE(name_in(net, seat)));
}

/* Any token that a player has had may be claimed in the log that it copies next. */
void replica_forget_seats(struct net *net)
{
    FOR_EACH_PLAYER (player, net->players) {
        if (player->seat >= 0 || !player->former_token)
            player->former_token = player->token;
        player->token = peers_draw(&net->peers);
        if (player->seat >= 0)
            unseat(net, player);
    }
}

/* ---- Entries --------------------------------------------------------------------------------- */

static void before_step(struct net *net, const struct step *step)
{
    struct run *run = net->log.session.run;
    if (step->kind == STEP_TURN && net->config.before_turn && net->is_caught_up)
        net->config.before_turn(net->config.before_turn_context, run);
    if (net->has_started && net->copy.source_end < net->log.end + FAR_BEHIND_BYTES)
        history_add(&net->history, run, step);
    else
        net->history.count = 0;
}

static void after_step(struct net *net, const struct step *step)
{
    const struct run *run = net->log.session.run;
    prediction_confirm(&net->prediction, run, step, net->players);
    for (int i = 0; i < run->events->count && net->is_caught_up; i++)
        net_tell_game_event(net, &run->events->list[i], false,
                            prediction_had(&net->prediction, &run->events->list[i]));
}

static void after_note(struct net *net, const struct log_entry *note, struct net_record record,
                       uint64_t token_before)
{
    struct karst_net_event event = {KARST_NET_CHAT, .seat = note->seat};
    if (note->kind == ENTRY_CHAT)
        record = (struct net_record){NET_RECORD_CHAT, .seat = note->seat, .bytes = note->words};
    if (note->kind == ENTRY_END)
        record.kind = NET_RECORD_FINISHED;
    net_record(net, record);
    if (note->kind == ENTRY_CLAIM || note->kind == ENTRY_RELEASE) {
        net->prediction.is_stale = true;
        change_hands(net, note, token_before);
    } else if (note->kind == ENTRY_CHAT && net->is_caught_up) {
        net_tell(net, event, "%s", note->words);
    } else if (note->kind == ENTRY_SKIP && net_player_in(net, note->seat)) {
        net->prediction.is_stale = true;
        event.kind = KARST_NET_REFUSED;
        net_tell(net, event, "By the time of its turn, that was no longer allowed.");
    } else if (note->kind == ENTRY_END) {
        replica_catch_up(net);
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_ENDED}, "The game is over.");
    }
}

static enum karst_status take_entry(struct net *net, const uint8_t *payload, size_t size)
{
    struct net_log *log = &net->log;
    struct log_entry entry;
    if (!entry_decode(&entry, payload, size))
        return fail(&net->error, KARST_REFUSED, "an entry of the world's log cannot be read");
    bool is_step = entry.kind == ENTRY_STEP;
    uint64_t token =
        !is_step && seats_have(log->claimed, entry.seat) ? log->seats[entry.seat].token : 0;
    if (is_step)
        before_step(net, &entry.step);
    enum karst_status status = net_log_append(log, &entry, payload, size, &net->error);
    if (status != KARST_OK)
        return status;
    if (is_step)
        after_step(net, &entry.step);
    else
        after_note(net, &entry,
                   (struct net_record){NET_RECORD_NOTE, .bytes = payload, .size = size}, token);
    FOR_EACH_PLAYER (player, net->players) {
        if (player->seat >= 0)
            queue_drop(&player->queue, log->seats[player->seat].taken);
    }
    return KARST_OK;
}

enum karst_status replica_append(struct net *net, const uint8_t *payload, size_t size)
{
    if (net->role == NET_GONE)
        return net->status ? net->status : KARST_UNFINISHED;
    enum karst_status status = (net->log.end ? take_entry : open_world)(net, payload, size);
    if (status != KARST_OK && status != KARST_REFUSED)
        net_stop(net, status);
    return status;
}

void replica_catch_up(struct net *net)
{
    if (net->is_caught_up || net->log.end == 0)
        return;
    net->is_caught_up = true;
    net->log.session.is_catching_up = false;
    net->prediction.turn = net->log.session.run->turn;
    run_copy(net->prediction.session.run, net->log.session.run);
    net->prediction.is_stale = true;
    if (net->is_founder)
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_FOUNDED},
                 "Nobody else is here, so you have world %" PRIu32 " to yourself for now.",
                 net->world);
    else
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_ENTERED},
                 "You are in world %" PRIu32 ".", net->world);
}

void replica_abandon(struct net *net)
{
    if (net->log.end == 0)
        return;
    replica_forget_seats(net);
    net->is_caught_up = net->was_seated = net->has_lost_host = false;
    net_record(net, (struct net_record){.kind = NET_RECORD_CLOSED});
    net_tell(net, (struct karst_net_event){.kind = KARST_NET_MOVING},
             "You are moving to another world.");
    prediction_close(&net->prediction);
    net_log_clear(&net->log);
    net->history.count = 0;
    net->recorded_seat = -1;
    net->is_founder = false;
}

/* ---- Divergence ------------------------------------------------------------------------------ */

bool replica_is_consistent(struct net *net)
{
    net->prediction.is_stale = true;
    enum karst_status status =
        net_log_check_itself(&net->log, net->prediction.session.run, &net->error);
    if (status == KARST_DIVERGED)
        replica_diverge(net, "from its own replay of the same inputs");
    else if (status != KARST_OK)
        net_stop(net, status);
    return status == KARST_OK;
}

void replica_diverge(struct net *net, const char *why)
{
    struct buffer evidence = {0};
    for (size_t i = 0; i < history_size(&net->history) && net->recorded_seat >= 0; i++) {
        evidence.size = 0;
        history_evidence(&net->history, i, net->recorded_seat, net->prediction.session.run,
                         &evidence);
        if (!evidence.failed)
            net_record(net, (struct net_record){NET_RECORD_EVIDENCE, .bytes = evidence.data,
                                                .size = evidence.size});
    }
    buffer_free(&evidence);
    run_copy(net->prediction.session.run, net->log.session.run);
    if (!net_record(net, (struct net_record){.kind = NET_RECORD_DIVERGED}))
        return;
    error_say(&net->error, "by turn %" PRIu32 ", this machine's game differed %s",
              net->log.session.run->turn, why);
    net_stop(net, KARST_DIVERGED);
}
