/* Blows, and deaths. */
#include <string.h>

#include "core/games/quest/rules.h"

static int roll_damage(struct karst_dice *dice, int weapon, int armour)
{
    int dealt = weapon * (5 + (int)karst_below(dice, 6));
    int turned = armour * (1 + (int)karst_below(dice, 3));
    return dealt > turned ? dealt - turned : (int)karst_below(dice, 4);
}

static void wound(struct quest_body *body, int damage)
{
    body->health = damage < body->health ? (uint16_t)(body->health - damage) : 0;
}

static enum quest_item roll_drop(struct karst_dice *dice, const struct quest_monster_kind *kind)
{
    int roll = (int)karst_below(dice, 100);
    for (int i = 0; i < MAX_DROPS; i++)
        if ((roll -= kind->drops[i].percent) < 0)
            return kind->drops[i].item;
    return NO_ITEM;
}

static void uncover_chest(const struct quest_turn *turn, int seat, int chest)
{
    struct quest *game = turn->game;
    for (int i = 0; i < MONSTERS; i++)
        if (game->land.posts[i].guards == chest && game->monsters[i].body.health > 0)
            return;
    game->chest_turns[chest - PLAIN_CHESTS] = CHEST_TURNS;
    TELL_NEARBY(turn, QUEST_UNCOVERED, seat, chest);
}

static void fell_king(const struct quest_turn *turn, int seat, int index)
{
    turn->game->king_has_fallen = true;
    KARST_EMIT(turn->events, QUEST_KING_FELL, seat, KARST_EVERYONE, KILN_KING);
    for (int each = 0; each < HEROES; each++)
        if (turn->game->heroes[each].is_here &&
            (turn->game->grudges[index][each] > 0 || quest_witnesses(turn->game, seat) >> each & 1))
            quest_award(turn, each, FEAT_KING);
}

static void kill(const struct quest_turn *turn, int seat, int index)
{
    struct quest *game = turn->game;
    struct quest_hero *hero = &game->heroes[seat];
    struct quest_monster *monster = &game->monsters[index];
    const struct quest_post *post = &game->land.posts[index];
    const struct quest_monster_kind *kind = &quest_monster_kinds[post->species];
    enum quest_item item = roll_drop(turn->dice, kind);
    TELL_NEARBY(turn, QUEST_KILLED, seat, post->species, item);
    quest_drop(game, monster->body.spot, item);
    quest_tally(&hero->points, kind->health);
    quest_tally(&hero->kills, 1);
    quest_tally(&hero->voles, post->species == VOLE);
    if (hero->voles >= VOLES_FOR_FEAT)
        quest_award(turn, seat, FEAT_VOLES);
    if (hero->kills >= KILLS_FOR_FEAT)
        quest_award(turn, seat, FEAT_KILLS);
    if (post->guards != NO_CHEST)
        uncover_chest(turn, seat, post->guards);
    if (post->species == KILN_KING)
        fell_king(turn, seat, index);
    memset(game->grudges[index], 0, sizeof game->grudges[index]);
    *monster = (struct quest_monster){
        {monster->body.spot, .facing = monster->body.facing}, RETURN_TURNS, RESTING, NOBODY};
}

void quest_strike_monster(const struct quest_turn *turn, int seat, int index)
{
    struct quest *game = turn->game;
    struct quest_hero *hero = &game->heroes[seat];
    struct quest_monster *monster = &game->monsters[index];
    uint16_t *grudge = &game->grudges[index][seat];
    int damage = roll_damage(turn->dice, hero->weapon,
                             quest_monster_kinds[game->land.posts[index].species].armour);
    TELL_NEARBY(turn, QUEST_STRUCK, seat, index, damage);
    hero->body.reload_ms = HERO_BLOW_MS;
    hero->calm_turns = 0;
    wound(&monster->body, damage);
    *grudge = *grudge + damage < UINT16_MAX ? (uint16_t)(*grudge + damage + !*grudge) : UINT16_MAX;
    quest_rouse(monster);
    if (monster->body.health == 0)
        kill(turn, seat, index);
}

void quest_strike_hero(const struct quest_turn *turn, int index, int seat)
{
    struct quest *game = turn->game;
    struct quest_hero *hero = &game->heroes[seat];
    enum quest_species species = game->land.posts[index].species;
    const struct quest_monster_kind *kind = &quest_monster_kinds[species];
    int damage = hero->blaze_turns ? 0 : roll_damage(turn->dice, kind->weapon, hero->armour);
    TELL_NEARBY(turn, QUEST_WAS_STRUCK, seat, index, damage);
    game->monsters[index].body.reload_ms = (uint16_t)kind->blow_ms;
    wound(&hero->body, damage);
    if (hero->body.health > 0)
        return;
    hero->order = STANDING;
    quest_tally(&hero->deaths, 1);
    for (int i = 0; i < MONSTERS; i++)
        game->grudges[i][seat] = 0;
    KARST_EMIT(turn->events, QUEST_DIED, seat, KARST_EVERYONE, species);
}
