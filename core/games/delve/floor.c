/* Moves coin and items between packs and the floor. Nothing is created or destroyed here. */
#include <string.h>

#include "core/games/delve/state.h"

static void lay_item(struct delve_view *seen, const struct delve_actor *actor,
                     const struct delve_item *item)
{
    seen->floor[seen->floor_count++] = (struct delve_lying){{actor->x, actor->y}, *item};
    seen->items_at |= actor->at;
}

/* The purse on an actor's square, or else the first empty one. */
static struct delve_purse *purse_under(struct delve_view *seen, const struct delve_actor *actor)
{
    struct delve_purse *purse = seen->purses;
    while (purse->coin > 0 && (purse->place.x != actor->x || purse->place.y != actor->y))
        purse++;
    return purse;
}

static void lay_coin(struct delve_view *seen, const struct delve_actor *actor, int coin)
{
    struct delve_purse *purse = purse_under(seen, actor);
    if (purse->coin == 0)
        seen->purse_count++;
    *purse = (struct delve_purse){{actor->x, actor->y}, (uint16_t)(purse->coin + coin)};
    seen->coin_at |= actor->at;
}

static void take_coin(struct delve_view *seen, struct delve_actor *actor)
{
    struct delve_purse *purse = purse_under(seen, actor);
    actor->coin += purse->coin;
    for (seen->purse_count--; purse < seen->purses + seen->purse_count; purse++)
        purse[0] = purse[1];
    *purse = (struct delve_purse){0};
    seen->coin_at &= ~actor->at;
}

static void stow(struct delve_actor *actor, struct delve_item item)
{
    int cap = actor->max_hp;
    bool heals = item.fresh;
    item.fresh = false;
    actor->pack[actor->held++] = item;
    delve_derive_stats(actor);
    if (heals)
        actor->hp += (uint8_t)(actor->max_hp - cap);
}

/* Returns how many items had to stay. */
static int take_items(struct delve_view *seen, struct delve_actor *actor)
{
    int count = seen->floor_count, stay = 0;
    seen->floor_count = 0;
    for (int i = 0; i < count; i++) {
        struct delve_lying lying = seen->floor[i];
        seen->floor[i] = (struct delve_lying){0};
        bool here = lying.place.x == actor->x && lying.place.y == actor->y;
        if (here && actor->held < DELVE_PACK) {
            stow(actor, lying.item);
        } else {
            seen->floor[seen->floor_count++] = lying;
            stay += here;
        }
    }
    if (stay == 0)
        seen->items_at &= ~actor->at;
    return stay;
}

void delve_take(const struct delve_turn *turn, struct delve_actor *actor)
{
    struct delve_view *seen = turn->seen;
    int hp = actor->hp, coin = actor->coin, held = actor->held;
    if (actor->at & seen->coin_at)
        take_coin(seen, actor);
    int stay = actor->at & seen->items_at ? take_items(seen, actor) : 0;
    if (!turn->events)
        return;

    bool is_player = actor->species == DELVE_PLAYER;
    int index = (int)(actor - (is_player ? seen->players : seen->monsters));
    struct delve_args list = {5, {index, actor->species, actor->hp - hp, stay, actor->coin - coin}};
    delve_args_add(&list, actor->pack + held, actor->held - held);
    if (is_player)
        karst_emit(turn->events, DELVE_TOOK, index, KARST_EVERYONE, list.args + 2, list.count - 2);
    else if (actor->coin > coin || actor->held > held)
        karst_emit(turn->events, DELVE_LOOTED, -1, KARST_EVERYONE, list.args, list.count);
}

void delve_drop(const struct delve_turn *turn, int seat)
{
    struct delve_actor *player = &turn->seen->players[seat];
    int slot = delve_least_useful(player);
    struct delve_item item = {0};
    if (slot >= 0) {
        item = player->pack[slot];
        lay_item(turn->seen, player, &item);
        for (player->held--; slot < player->held; slot++)
            player->pack[slot] = player->pack[slot + 1];
        player->pack[slot] = (struct delve_item){0};
        delve_derive_stats(player);
        player->hp = (uint8_t)min64(player->hp, player->max_hp);
    }
    DELVE_EMIT(turn, DELVE_DROPPED, seat, item.noun, item.adjective, item.tier);
}

void delve_spill(const struct delve_turn *turn, struct delve_actor *victim, struct delve_loot *loot)
{
    struct delve_view *seen = turn->seen;
    int first = seen->floor_count, coin = victim->coin + loot->coin;
    if (loot->item.noun)
        lay_item(seen, victim, &loot->item);
    for (int i = 0; i < victim->held; i++)
        lay_item(seen, victim, &victim->pack[i]);
    if (coin > 0)
        lay_coin(seen, victim, coin);
    *loot = (struct delve_loot){0};
    memset(victim->pack, 0, sizeof victim->pack);
    victim->held = 0;
    victim->coin = 0;
    delve_derive_stats(victim);

    if (turn->events && (coin > 0 || seen->floor_count > first)) {
        struct delve_args list = {3, {victim->x, victim->y, coin}};
        for (int i = first; i < seen->floor_count; i++)
            delve_args_add(&list, &seen->floor[i].item, 1);
        karst_emit(turn->events, DELVE_SPILLED, -1, KARST_EVERYONE, list.args, list.count);
    }
}
