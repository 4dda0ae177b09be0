/* What a hero can make for: a monster, a person, a chest or an item. */
#include "core/games/quest/rules.h"
#include "core/games/quest/sight.h"
#include "core/games/quest/townsfolk.h"

enum { ACT_DISTANCE = 3 };

static bool locate(const struct quest *game, int seat, int id, struct quest_spot *spot)
{
    if (id >= FIRST_ITEM_ID) {
        *spot = game->items[id - FIRST_ITEM_ID].spot;
        return game->items[id - FIRST_ITEM_ID].turns_left > 0;
    }
    if (id >= FIRST_CHEST_ID && id < FIRST_CHEST_ID + CHESTS) {
        int chest = id - FIRST_CHEST_ID;
        *spot = game->land.chests[chest].spot;
        return quest_chest_is_there(game, chest) && !(game->heroes[seat].opened >> chest & 1);
    }
    if (id >= FIRST_PERSON_ID && id < FIRST_PERSON_ID + PEOPLE) {
        *spot = game->land.people[id - FIRST_PERSON_ID];
        return true;
    }
    if (id >= MONSTERS)
        return false;
    *spot = game->monsters[id].body.spot;
    return game->monsters[id].body.health > 0;
}

bool quest_find_target(const struct quest *game, int seat, int id, struct quest_spot *spot)
{
    return locate(game, seat, id, spot) &&
           quest_zone_has(quest_zone_at(&game->land, game->heroes[seat].body.spot), *spot);
}

/* The nearest; and of two as near, the one that the hero faces, or else a monster. */
int quest_nearest_target(const struct quest *game, int seat)
{
    const struct quest_body *body = &game->heroes[seat].body;
    struct quest_spot spot, ahead = quest_next_spot(body->spot, body->facing);
    int nearest = -1, least = 2 * ACT_DISTANCE + 1;
    for (int id = 0; id < END_OF_IDS; id++) {
        if (!locate(game, seat, id, &spot))
            continue;
        int distance = quest_distance(body->spot, spot);
        int rank = 2 * distance - (quest_distance(ahead, spot) == 0);
        bool is_diagonal = distance == 2 && spot.x != body->spot.x && spot.y != body->spot.y;
        if (rank < least && (id < MONSTERS || distance <= 1 || is_diagonal) &&
            (id < FIRST_ITEM_ID ||
             quest_wants(&game->heroes[seat], game->items[id - FIRST_ITEM_ID].item))) {
            nearest = id;
            least = rank;
        }
    }
    return nearest;
}

static void talk(const struct quest_turn *turn, int seat, enum quest_person person)
{
    uint8_t *line = &turn->game->heroes[seat].lines[person];
    TELL_NEARBY(turn, QUEST_TALKED, seat, person, *line);
    *line = (uint8_t)((*line + 1) % LINES_EACH);
    quest_award(turn, seat, FEAT_TALK);
    if (person == HERMIT)
        quest_award(turn, seat, FEAT_HERMIT);
}

/* A chest has something for every hero, so that eight need not queue for one sword. */
static void open_chest(const struct quest_turn *turn, int seat, int chest)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    enum quest_item item = turn->game->land.chests[chest].item;
    hero->opened |= UINT32_C(1) << chest;
    TELL_NEARBY(turn, QUEST_OPENED, seat, item);
    quest_award(turn, seat, FEAT_CHEST);
    if (quest_wants(hero, item))
        quest_take(turn, seat, item);
    else
        quest_drop(turn->game, hero->body.spot, item);
    if (chest >= PLAIN_CHESTS)
        quest_award(turn, seat, FEAT_HIDDEN_CHEST);
}

bool quest_meet_target(const struct quest_turn *turn, int seat, int id)
{
    if (id >= FIRST_CHEST_ID)
        open_chest(turn, seat, id - FIRST_CHEST_ID);
    else if (id >= FIRST_PERSON_ID)
        talk(turn, seat, id - FIRST_PERSON_ID);
    else if (turn->game->heroes[seat].body.reload_ms == 0)
        quest_strike_monster(turn, seat, id);
    return id >= FIRST_PERSON_ID || turn->game->monsters[id].body.health == 0;
}
