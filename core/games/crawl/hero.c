/* What befalls the hero in the long run: experience, hunger and the end. */
#include "core/games/crawl/rules.h"

void crawl_gain_experience(struct crawl_turn *turn, int amount)
{
    struct crawl_hero *hero = &turn->game->hero;
    hero->experience = lesser(hero->experience + amount, MAX_TALLY);
    while (hero->level < MAX_HERO_LEVEL &&
           hero->experience >= crawl_experience_to_leave(hero->level)) {
        int more = crawl_roles[hero->role].health_per_level;
        hero->level++;
        hero->body.max_health = (int16_t)lesser(hero->body.max_health + more, MAX_HEALTH);
        heal(&hero->body, more);
        TELL(turn, ADVANCED, .number = hero->level);
    }
}

void crawl_feed(struct crawl_turn *turn, int amount)
{
    struct crawl_hero *hero = &turn->game->hero;
    int before = hero->food;
    hero->food = (int16_t)clamped(before + amount, 0, MAX_FOOD);
    if (before > 0 && hero->food == 0)
        TELL(turn, STARVED, 0);
    else if (before >= FOOD_WEAK && hero->food < FOOD_WEAK)
        TELL(turn, WEAKENED, 0);
    else if (before >= FOOD_HUNGRY && hero->food < FOOD_HUNGRY)
        TELL(turn, HUNGERED, 0);
}

static void reveal_everything(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    for (int slot = 0; slot < PACK_SLOTS; slot++) {
        struct crawl_item *item = &game->hero.pack[slot];
        if (item->kind == ITEM_NONE)
            continue;
        bool was_unknown = game->meanings[game->looks[item->kind]] == ITEM_NONE;
        crawl_identify(game, item);
        if (was_unknown)
            TELL(turn, REVEALED, .item = item);
    }
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++)
        if (crawl_item_kinds[kind].name && crawl_item_kinds[kind].since <= game->rules)
            game->meanings[game->looks[kind]] = (uint8_t)kind;
}

void crawl_end_game(struct crawl_turn *turn, int outcome, int cause)
{
    static const uint8_t events[] = {[CRAWL_WON] = EVENT_WON,
                                     [CRAWL_DIED] = EVENT_DIED,
                                     [CRAWL_ESCAPED] = EVENT_ESCAPED,
                                     [CRAWL_TIME] = EVENT_TIMED_OUT};
    struct crawl *game = turn->game;
    if (!is_playing(game))
        return;
    game->outcome = (int8_t)outcome;
    game->cause = (uint16_t)cause;
    crawl_tell(turn, outcome == CRAWL_WON && game->is_own_level ? EVENT_WON_OWN : events[outcome],
               (struct crawl_news){.number = game->depth, .detail = cause});
    reveal_everything(turn);
    TELL(turn, SCORED, .number = crawl_score(game));
}
