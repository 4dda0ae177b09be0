/* What a link tells its user. */
#ifndef CLI_IO_LINK_EVENT_H
#define CLI_IO_LINK_EVENT_H

#include "core/radio/module.h"

enum link_path { LINK_RADIO = 1, LINK_TCP = 2, LINK_ALL = 3 };

struct link_frame {
    uint8_t bytes[MODULE_MAX_FRAME];
    size_t size;
    bool has_rssi, has_snr;
    int rssi_dbm, snr_db;
};

enum link_news_kind {
    LINK_FRAME,
    LINK_UP,   /* the module is back, or a TCP peer has come */
    LINK_DOWN, /* the module is lost, or a TCP peer has gone */
    LINK_NOTICE,
};

struct link_news {
    enum link_news_kind kind;
    enum link_path path;
    const struct link_frame *frame; /* of LINK_FRAME */
    const char *words;              /* of the others: sentences for the user, not yet escaped */
};

struct link_listener {
    void (*hear)(void *context, const struct link_news *news);
    void *context;
};

void news_frame(const struct link_listener *listener, enum link_path path,
                const struct link_frame *frame);
void news_say(const struct link_listener *listener, enum link_news_kind kind, enum link_path path,
              const char *format, ...) KARST_PRINTF(4, 5);

#endif
