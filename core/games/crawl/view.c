/* Questions that can be answered from a view. */
#include "core/games/crawl/view.h"

bool crawl_is_threat(const struct crawl_seen_monster *monster, int hero_square)
{
    return monster->is_in_line && monster->mood != MOOD_DOZING && monster->mood != MOOD_PEACEFUL &&
           !conditions_have(monster->conditions, EFFECT_SLEEP) &&
           (!(crawl_monster_kinds[monster->kind].traits & (ROOTED | STAYS_IN_WATER)) ||
            square_distance(monster->square, hero_square) == 1);
}

const struct crawl_seen_monster *crawl_seen_at(const struct crawl_view *view, int square)
{
    for (int i = 0; i < view->monster_count; i++)
        if (view->monsters[i].square == square)
            return &view->monsters[i];
    return NULL;
}

int crawl_price(const struct crawl_seen_item *item)
{
    return crawl_classes[look_class(item->look)].price * item->count;
}

int crawl_hit_percent(int accuracy, int armour)
{
    return clamped(72 + 4 * (accuracy - armour), 15, 95);
}
