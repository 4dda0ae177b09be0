#include "cli/io/link_event.h"

#include "core/text.h"

void news_frame(const struct link_listener *listener, enum link_path path,
                const struct link_frame *frame)
{
    listener->hear(listener->context, &(struct link_news){LINK_FRAME, path, .frame = frame});
}

void news_say(const struct link_listener *listener, enum link_news_kind kind, enum link_path path,
              const char *format, ...)
{
    char words[1024];
    struct karst_text text = TEXT(words);
    va_list args;
    va_start(args, format);
    text_vsay(&text, format, args);
    va_end(args);
    listener->hear(listener->context, &(struct link_news){kind, path, .words = words});
}
