/* A wizard's commands, which take no time. */
#include "core/games/crawl/rules.h"

static bool teleport(struct crawl *game, int square)
{
    if (!crawl_is_free_for(game, MONSTER_HERO, square))
        return false;
    crawl_put(game, &game->hero.body, square);
    return true;
}

static bool create(struct crawl_turn *turn, int kind)
{
    struct crawl *game = turn->game;
    struct crawl_creature monster = crawl_new_monster(turn->dice, kind, NOWHERE);
    if (monster.mood != MOOD_PEACEFUL)
        crawl_provoke(game, &monster);
    const struct crawl_creature *made = crawl_spawn_near(game, monster, game->hero.body.square);
    if (made)
        TELL(turn, NOTICED, .who = made);
    return made;
}

static bool wish(struct crawl_turn *turn, int kind)
{
    struct crawl *game = turn->game;
    struct crawl_item item = crawl_new_item(chance_of(turn), kind);
    if (crawl_item_kinds[kind].slot != SLOT_NONE && !crawl_item_kinds[kind].is_cursed)
        item = (struct crawl_item){item.kind, .count = 1};
    if (kind == ITEM_GOLD)
        item.count = 1000;
    if (!crawl_lay_item(this_level(game), item, game->hero.body.square))
        return false;
    crawl_pick_up(turn, 0);
    return true;
}

static void reveal_map(struct crawl_turn *turn)
{
    const uint8_t *terrain = this_level(turn->game)->terrain;
    crawl_affect_hero(turn, EFFECT_MAP, 1, (struct crawl_source){0});
    crawl_affect_hero(turn, EFFECT_FIND_ITEMS, 1, (struct crawl_source){0});
    for (int square = 0; square < SQUARES; square++)
        if (crawl_terrains[terrain[square]].guise)
            crawl_reveal_square(turn, square);
}

void crawl_obey_wizard(struct crawl_turn *turn, struct crawl_command command)
{
    bool works = true;
    switch (command.verb) {
    case VERB_WIZARD_MAP:
        reveal_map(turn);
        break;
    case VERB_WIZARD_LEVEL:
        crawl_enter_level(turn, command.number - 1, TERRAIN_STAIRS_UP);
        break;
    case VERB_WIZARD_TELEPORT:
        works = teleport(turn->game, command.square);
        break;
    case VERB_WIZARD_CREATE:
        works = create(turn, command.number);
        break;
    case VERB_WIZARD_WISH:
        works = wish(turn, command.number);
        break;
    default:
        crawl_affect_hero(turn, EFFECT_IDENTIFY, PACK_SLOTS, (struct crawl_source){0});
    }
    if (!works)
        TELL(turn, FIZZLED, 0);
}
