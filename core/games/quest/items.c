/* Items on the ground. */
#include "core/games/quest/rules.h"

enum { FLASK_HEALTH = 40, MEAL_HEALTH = 100 };

/* With no room, the oldest gives way. */
void quest_drop(struct quest *game, struct quest_spot spot, enum quest_item item)
{
    struct quest_dropped *oldest = game->items;
    for (int i = 1; i < MAX_ITEMS; i++)
        if (game->items[i].turns_left < oldest->turns_left)
            oldest = &game->items[i];
    if (item != NO_ITEM)
        *oldest = (struct quest_dropped){spot, DROP_TURNS, (uint8_t)item};
}

bool quest_wants(const struct quest_hero *hero, enum quest_item item)
{
    if (item >= FIRST_WEAPON)
        return (int)item > (item < FIRST_ARMOUR ? WEAPON(hero->weapon) : ARMOUR(hero->armour));
    return item == FIRE_POTION || (item != NO_ITEM && hero->body.health < quest_full_health(hero));
}

int quest_mend(struct quest_hero *hero, int health)
{
    int lacking = quest_full_health(hero) - hero->body.health;
    health = health < lacking ? health : lacking;
    hero->body.health = (uint16_t)(hero->body.health + health);
    return health;
}

/* New armour comes with the health that it adds. */
void quest_take(const struct quest_turn *turn, int seat, enum quest_item item)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    int before = quest_full_health(hero);
    if (item >= FIRST_ARMOUR)
        hero->armour = (uint8_t)(item - FIRST_ARMOUR + 1);
    else if (item >= FIRST_WEAPON)
        hero->weapon = (uint8_t)(item - FIRST_WEAPON + 1);
    else if (item == FIRE_POTION)
        hero->blaze_turns = BLAZE_TURNS;
    int health = quest_mend(hero, item == FLASK  ? FLASK_HEALTH
                                  : item == MEAL ? MEAL_HEALTH
                                                 : quest_full_health(hero) - before);
    TELL_NEARBY(turn, QUEST_TOOK, seat, item, health);
    if (item >= FIRE_POTION)
        quest_award(turn, seat,
                    item >= FIRST_ARMOUR   ? FEAT_ARMOUR
                    : item >= FIRST_WEAPON ? FEAT_WEAPON
                                           : FEAT_POTION);
}

/* Who comes first changes with the turn, so that no seat is favoured. */
static void offer(const struct quest_turn *turn, struct quest_dropped *dropped)
{
    for (uint32_t i = 0; i < HEROES; i++) {
        int seat = (int)((turn->game->turn + i) % HEROES);
        const struct quest_hero *hero = &turn->game->heroes[seat];
        if (quest_distance(hero->body.spot, dropped->spot) == 0 && quest_is_alive(hero) &&
            quest_wants(hero, dropped->item)) {
            dropped->turns_left = 0;
            quest_take(turn, seat, dropped->item);
            return;
        }
    }
}

void quest_tend_items(const struct quest_turn *turn)
{
    struct quest *game = turn->game;
    for (struct quest_dropped *each = game->items; each < game->items + MAX_ITEMS; each++)
        if (each->turns_left > 0 && --each->turns_left > 0)
            offer(turn, each);
    for (int i = 0; i < CHESTS - PLAIN_CHESTS; i++)
        if (game->chest_turns[i] > 0)
            game->chest_turns[i]--;
}
