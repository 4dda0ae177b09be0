/* What the hero can see of squares, monsters and items. Whatever is secret is left out here. */
#include <string.h>

#include "core/games/crawl/rules.h"

void crawl_look(struct crawl *game)
{
    const struct crawl_level *level = this_level(game);
    const struct crawl_creature *hero = &game->hero.body;
    if (game->rays_are_stale)
        crawl_cast_rays(level->terrain, hero->square, &game->rays);
    game->rays_are_stale = false;

    struct crawl_squares *in_sight = &game->view.in_sight, bright = game->rays;
    *in_sight = (struct crawl_squares){0};
    squares_add(in_sight, hero->square);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        squares_add(in_sight, square_next(hero->square, direction));
    crawl_squares_intersect(&bright, &level->lit);
    if (hero->timers[EFFECT_BLIND] || squares_from(&bright, 0) == SQUARES)
        return;

    /* A ray cannot reach every square of a wall, so walls show by the light beside them. */
    crawl_squares_subtract(&bright, &game->opaque);
    crawl_squares_join(in_sight, &bright);
    crawl_squares_grow(&bright);
    crawl_squares_intersect(&bright, &game->opaque);
    crawl_squares_join(in_sight, &bright);
}

bool crawl_can_see(const struct crawl *game, const struct crawl_creature *creature)
{
    const struct crawl_creature *hero = &game->hero.body;
    if (creature == hero || hero->timers[EFFECT_SENSE])
        return true;
    if (!squares_have(&game->rays, creature->square) || hero->timers[EFFECT_BLIND])
        return false;
    uint32_t traits = kind_of(creature)->traits;
    if ((traits & INVISIBLE || creature->timers[EFFECT_VANISH]) &&
        !(game->gear.traits & SEES_UNSEEN))
        return false;
    return traits & GLOWS || squares_have(&game->view.in_sight, creature->square);
}

uint16_t crawl_conditions_of(const struct crawl_creature *creature)
{
    unsigned conditions = 0;
    for (int effect = 0; effect < CONDITIONS; effect++)
        conditions |= (unsigned)(creature->timers[effect] > 0) << effect;
    return (uint16_t)conditions;
}

bool crawl_see_monster(const struct crawl *game, const struct crawl_creature *monster,
                       struct crawl_seen_monster *seen)
{
    bool is_seen = crawl_can_see(game, monster);
    bool is_felt = monster->mood == MOOD_HUNTING &&
                   square_distance(monster->square, game->hero.body.square) == 1;
    if (!is_seen && !is_felt)
        return false;
    memset(seen, 0, sizeof *seen);
    seen->mood = monster->mood;
    seen->square = monster->square;
    seen->is_in_line = squares_have(&game->rays, monster->square);
    seen->health = HEALTH_SHARES;
    if (is_seen) {
        seen->kind = monster->kind;
        seen->health = (uint8_t)(1 + (monster->health * HEALTH_SHARES - 1) / monster->max_health);
        seen->conditions = crawl_conditions_of(monster);
    }
    return true;
}

uint64_t crawl_monsters_noticed(struct crawl *game)
{
    uint64_t noticed = 0;
    struct crawl_seen_monster seen;
    FOR_EACH_MONSTER (monster, game)
        if (squares_have(&game->rays, monster->square) && crawl_see_monster(game, monster, &seen))
            noticed |= UINT64_C(1) << (monster - this_level(game)->monsters);
    return noticed;
}

struct crawl_seen_item crawl_see_item(const struct crawl *game, const struct crawl_item *item)
{
    int look = game->looks[item->kind];
    struct crawl_seen_item seen = {(uint8_t)look, game->meanings[look], item->bonus, item->flags,
                                   item->count};
    if (look_class(look) == CLASS_WAND && seen.kind != ITEM_NONE)
        seen.flags |= ITEM_KNOWN;
    if (!(seen.flags & ITEM_KNOWN)) {
        seen.flags &= (uint8_t)~ITEM_CURSED;
        seen.bonus = 0;
    }
    return seen;
}
