/* The events that a link reports to its user. */
#ifndef CLI_IO_LINK_EVENT_H
#define CLI_IO_LINK_EVENT_H

#include "core/radio/module.h"

enum link_path { LINK_RADIO = 1, LINK_TCP = 2 };

enum link_event_kind {
    LINK_FRAME,
    LINK_UP,   /* the module is back, or a TCP peer has come */
    LINK_DOWN, /* the module is lost, or a TCP peer has gone */
    LINK_NOTICE,
    LINK_CAUTION, /* about the settings, once, when the link is opened */
};

struct link_event {
    enum link_event_kind kind;
    enum link_path path;
    const struct radio_frame *frame; /* of LINK_FRAME */
    const char *words;               /* of the others: sentences for the user, not yet escaped */
    const char *address; /* of a TCP peer's LINK_FRAME or LINK_DOWN: the peer, as `words` has it */
};

struct link_listener {
    void (*on_event)(void *context, const struct link_event *event); /* may be NULL */
    void *context;
};

void link_emit_event(const struct link_listener *listener, struct link_event event);
void link_emit_frame(const struct link_listener *listener, enum link_path path,
                     const struct radio_frame *frame);
void link_emit(const struct link_listener *listener, enum link_event_kind kind, enum link_path path,
               const char *format, ...) KARST_PRINTF(4, 5);

#endif
