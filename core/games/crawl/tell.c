/* Emits events, with whatever the player cannot know left out. */
#include "core/games/crawl/rules.h"

const struct karst_event_kind crawl_event_kinds[CRAWL_EVENT_KINDS + 1] = {
#define EVENT(constant, name, weight, sentence) {name, (weight) == NOTABLE},
#include "core/games/crawl/event_list.h"
#undef EVENT
};

static const uint8_t weights[CRAWL_EVENT_KINDS] = {
#define EVENT(constant, name, weight, sentence) weight,
#include "core/games/crawl/event_list.h"
#undef EVENT
};

void crawl_tell(struct crawl_turn *turn, int event, struct crawl_news news)
{
    turn->is_disturbed |= weights[event] != MINOR;
    if (!turn->events)
        return;
    const struct crawl *game = turn->game;
    int who = news.who && crawl_can_see(game, news.who) ? news.who->kind : MONSTER_NONE;
    struct crawl_seen_item item = {0};
    if (news.item)
        item = crawl_see_item(game, news.item);
    KARST_EMIT(turn->events, event, 0, KARST_EVERYONE, who, news.number, news.detail, item.look,
               item.kind, item.bonus, item.flags, item.count);
}
