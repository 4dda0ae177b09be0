/* Setting up and using one module, of any family, as a state machine with no I/O. The time and
 * the module's bytes go in, and bytes to write and received frames come out.
 *
 * It finds out what the module is, then reads each setting and writes those that differ, pass
 * after pass until all read back right. So a garbled command is corrected, the module's flash is
 * not written needlessly, and what still differs at the end is what the module has refused.
 * A mesh node is only asked for its settings, which are then followed. */
#ifndef CORE_RADIO_MODEM_H
#define CORE_RADIO_MODEM_H

#include "core/radio/load.h"
#include "core/radio/probe.h"

enum modem_state {
    MODEM_PROBING,
    MODEM_WARNING, /* a node's owner has time to stop us */
    MODEM_QUERYING,
    MODEM_ASKING,
    MODEM_SETTING,
    MODEM_COMMITTING,
    MODEM_READY,
    MODEM_FAILED, /* permanently; `error` says why */
};

struct modem {
    enum modem_state state;
    struct radio radio; /* settled once the module is known */
    struct karst_error error;
    uint8_t out[1024]; /* the caller writes these, all in one write if it can */
    size_t out_size;
    /* Lines for the user, which the caller shows and empties. Cautions hold for the whole run. */
    char notices[512], cautions[1024];

    const struct module_driver *driver;
    struct probe probe;
    struct reply_parser parser;
    int64_t due_us;   /* when the reply that is awaited is overdue */
    int64_t quiet_us; /* when the line counts as quiet */
    int restarts;

    struct setup_script script;
    int at, pass, tries;
    bool changed;       /* in this pass */
    char refused[300];  /* in this pass */
    const char *advice; /* about those */

    int64_t free_us;         /* when it can take another frame */
    int64_t drained_us;      /* when, on a free channel, its queue is sure to be empty */
    int64_t poll_us;         /* when the next poll is due */
    struct load load;        /* of what it has been given */
    uint32_t last_id;        /* of a frame */
    const char *trouble;     /* that the user has been told of, until a frame is taken */
    struct radio_frame sent; /* until it is confirmed */
    bool offer_again;        /* the module was too busy for it */
    int preamble;            /* as the module reports it, or 0 */
};

/* The module of `radio` may be NULL, to take whichever is there. */
void modem_start(struct modem *modem, const struct radio *radio, int64_t now_us);
/* Puts in `out` what must be written before the port is closed. */
void modem_stop(struct modem *modem);
/* The first `size` bytes of `out` have been written. */
void modem_wrote(struct modem *modem, size_t size);

/* Both return true if they have filled in `frame`. Tick only after taking what has arrived. */
bool modem_take(struct modem *modem, int64_t now_us, uint8_t byte, struct radio_frame *frame);
bool modem_tick(struct modem *modem, int64_t now_us, struct radio_frame *frame);
/* When the next tick is due; INT64_MAX for never. */
int64_t modem_wake_us(const struct modem *modem);

/* When modem_send() may next be called; INT64_MAX while that depends on the module. */
int64_t modem_free_us(const struct modem *modem);
void modem_send(struct modem *modem, int64_t now_us, const struct radio_frame *frame);
/* As radio_airtime_us(), but with any longer preamble that the module has reported. */
int64_t modem_airtime_us(const struct modem *modem, size_t size);

#endif
