/* The predicted game: the confirmed one, played on with our own inputs and every other seat idle.
 *
 * It runs as far ahead as the turn that an input given now would reach the host in time for. So an
 * input goes into the turn that is already on the screen, and shows at once. When a confirmed step
 * is not the one that was predicted, the prediction is rolled back and played again. */
#ifndef CORE_NET_PREDICTION_H
#define CORE_NET_PREDICTION_H

#include "core/net/players.h"

enum { MAX_ANNOUNCED = 256 };

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct net_prediction {
    struct karst_session session;
    bool is_stale;     /* it must be rolled back. Whoever uses its run as scratch sets this */
    uint32_t turn;     /* that it has been asked to reach */
    uint32_t rollback; /* turns that the latest prediction_advance() played again */

    /* Private: the events that were predicted and have not been confirmed. A rollback may move an
     * event to another turn, so each is known by what it says alone. */
    struct announced_event {
        uint64_t hash;
        uint32_t turn;
        bool is_current; /* it is among the events of the prediction as that stands */
    } announced[MAX_ANNOUNCED];
    int announced_count;
};

enum karst_status prediction_open(struct net_prediction *prediction, const struct run *confirmed,
                                  struct karst_error *error);
void prediction_close(struct net_prediction *prediction);

/* Notes a step that has just been confirmed, before the players' queues drop its inputs. */
void prediction_confirm(struct net_prediction *prediction, const struct run *confirmed,
                        const struct step *step, struct net_player *players);
/* Whether a confirmed event was predicted. Each prediction answers for one. */
bool prediction_had(struct net_prediction *prediction, const struct karst_event *event);

/* Brings it to a turn, and gives `announce` each event that has not been predicted before. */
void prediction_advance(struct net_prediction *prediction, const struct run *confirmed,
                        struct net_player *players, uint32_t turn,
                        void (*announce)(void *context, const struct karst_event *event),
                        void *context);

#endif
