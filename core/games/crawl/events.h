/* Crawl's events. Each tells only what the player could see or feel.
 *
 * Every event but `greeted` has the arguments of `enum crawl_event_argument`. `greeted` has the
 * bytes of a level's own text. */
#ifndef CRAWL_EVENTS_H
#define CRAWL_EVENTS_H

#include "core/games/crawl/view.h"

enum crawl_event_argument {
    ARG_WHO,    /* a kind of monster; MONSTER_HERO; or MONSTER_NONE for one that is unseen */
    ARG_NUMBER, /* an amount; or a slot of the pack, for {letter} */
    ARG_DETAIL, /* an effect, a manner, a terrain, a role or a cause */
    ARG_LOOK,   /* the rest are a struct crawl_seen_item */
    ARG_KIND,
    ARG_BONUS,
    ARG_FLAGS,
    ARG_COUNT,
    EVENT_ARGS
};

/* A minor event lets a long command go on. A viewer can skip ahead to a notable one. */
enum crawl_weight { MINOR, STOPPING, NOTABLE };

enum crawl_event {
#define EVENT(constant, name, weight, sentence) EVENT_##constant,
#include "core/games/crawl/event_list.h"
#undef EVENT
    CRAWL_EVENT_KINDS
};

void crawl_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text);

#endif
