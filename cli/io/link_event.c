#include "cli/io/link_event.h"

#include "core/text.h"

void link_emit_event(const struct link_listener *listener, struct link_event event)
{
    if (listener->on_event)
        listener->on_event(listener->context, &event);
}

void link_emit_frame(const struct link_listener *listener, enum link_path path,
                     const struct radio_frame *frame)
{
    link_emit_event(listener, (struct link_event){LINK_FRAME, path, .frame = frame});
}

void link_emit(const struct link_listener *listener, enum link_event_kind kind, enum link_path path,
               const char *format, ...)
{
    char words[1024];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    link_emit_event(listener, (struct link_event){kind, path, .words = words});
}
