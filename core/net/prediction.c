#include "core/net/prediction.h"

#include <string.h>

enum karst_status prediction_open(struct net_prediction *prediction, const struct run *confirmed,
                                  struct karst_error *error)
{
    prediction->is_stale = true;
    return session_open_like(&prediction->session, &confirmed->setup, confirmed, error);
}

void prediction_close(struct net_prediction *prediction)
{
    session_close(&prediction->session);
    prediction->turn = 0;
    prediction->announced_count = 0;
}

/* ---- Events ---------------------------------------------------------------------------------- */

/* The hash never leaves this machine, so its byte order does not matter. */
static uint64_t hash_of(const struct karst_event *event)
{
    return short_hash((uint64_t)event->kind << 8 | (uint8_t)event->seat, event->args,
                      (size_t)event->count * sizeof *event->args);
}

static void forget(struct net_prediction *prediction, int index)
{
    struct announced_event *at = &prediction->announced[index];
    memmove(at, at + 1, (size_t)(--prediction->announced_count - index) * sizeof *at);
}

bool prediction_had(struct net_prediction *prediction, const struct karst_event *event)
{
    uint64_t hash = hash_of(event);
    for (int i = 0; i < prediction->announced_count; i++) {
        if (prediction->announced[i].hash == hash) {
            forget(prediction, i);
            return true;
        }
    }
    return false;
}

/* With no room to remember an event, it is not news until it is confirmed. */
static bool is_news(struct net_prediction *prediction, const struct karst_event *event)
{
    struct announced_event now = {hash_of(event), prediction->session.run->turn, true};
    for (int i = 0; i < prediction->announced_count; i++) {
        if (prediction->announced[i].hash == now.hash && !prediction->announced[i].is_current) {
            prediction->announced[i] = now;
            return false;
        }
    }
    if (prediction->announced_count == MAX_ANNOUNCED)
        return false;
    prediction->announced[prediction->announced_count++] = now;
    return true;
}

/* ---- Turns ----------------------------------------------------------------------------------- */

void prediction_confirm(struct net_prediction *prediction, const struct run *confirmed,
                        const struct step *step, struct net_player *players)
{
    unsigned expected = 0, busy = 0;
    FOR_EACH_PLAYER (player, players) {
        const struct net_item *item = queue_head(&player->queue);
        if (item && item->predicted_turn == confirmed->turn)
            expected |= seat_bit(player->seat);
    }
    FOR_EACH_SEAT (seat, step->kind == STEP_TURN ? KARST_EVERYONE : 0)
        busy |= step->inputs[seat].size > 0 ? seat_bit(seat) : 0;
    prediction->is_stale |= step->kind != STEP_TURN || busy != expected ||
                            prediction->session.run->turn < confirmed->turn;

    /* An event that has not come true within half a second of its turn was a wrong prediction. */
    uint32_t patience = (uint32_t)confirmed->game->tick_hz / 2 + 1;
    for (int i = prediction->announced_count - 1; i >= 0; i--)
        if (prediction->announced[i].turn + patience < confirmed->turn)
            forget(prediction, i);
}

static void roll_back(struct net_prediction *prediction, const struct run *confirmed,
                      struct net_player *players)
{
    run_copy(prediction->session.run, confirmed);
    prediction->is_stale = false;
    for (int i = 0; i < prediction->announced_count; i++)
        prediction->announced[i].is_current = false;
    FOR_EACH_PLAYER (player, players) {
        for (uint32_t number = player->queue.first; number < player->queue.end; number++)
            queue_item(&player->queue, number)->predicted_turn = 0;
    }
}

static void choose_input(const struct run *run, struct net_player *player, struct step *step)
{
    for (uint32_t number = player->queue.first; number < player->queue.end; number++) {
        struct net_item *item = queue_item(&player->queue, number);
        if (item->kind != NET_ITEM_INPUT || item->predicted_turn)
            continue;
        enum input_fate fate = input_fate(run, player->seat, item);
        if (fate == INPUT_PLAYS)
            step->inputs[player->seat] = item->input;
        if (fate != INPUT_WAITS)
            item->predicted_turn = fate == INPUT_PLAYS ? run->turn + 1 : ITEM_REFUSED;
        if (fate != INPUT_SKIPPED)
            return;
    }
}

void prediction_advance(struct net_prediction *prediction, const struct run *confirmed,
                        struct net_player *players, uint32_t turn,
                        void (*announce)(void *context, const struct karst_event *event),
                        void *context)
{
    struct run *run = prediction->session.run;
    prediction->rollback = 0;
    if (prediction->is_stale || turn < run->turn) {
        prediction->rollback = (uint32_t)max64(0, min64(prediction->turn, turn) - confirmed->turn);
        roll_back(prediction, confirmed, players);
    }
    prediction->turn = turn;
    while (run->turn < turn) {
        struct step step = {.kind = STEP_TURN};
        FOR_EACH_PLAYER (player, players)
            choose_input(run, player, &step);
        if (run_apply(run, &step, NULL) != KARST_OK)
            return;
        for (int i = 0; i < run->events->count; i++)
            if (is_news(prediction, &run->events->list[i]))
                announce(context, &run->events->list[i]);
    }
}
