#include "core/games/quest/actions.h"

#include "core/games/quest/commands.h"
#include "core/games/quest/view.h"

enum {
    GO_ON,
    FIRST_WALK,
    STOP = FIRST_WALK + WAYS,
    ACT,
    NEAREST_MONSTER,
    NEAREST_LOOT, /* an item, or a chest that is shut */
    ROAD_NORTH,   /* to the checkpoint after the nearest */
    ROAD_SOUTH,
    REVIVE,
    ACTIONS,
};

int quest_action_count(const struct karst_setup *setup)
{
    (void)setup;
    return ACTIONS;
}

struct quest_nearest {
    struct quest_spot from;
    int distance;
    struct karst_input input;
};

static void consider(struct quest_nearest *nearest, struct quest_spot spot, int id)
{
    if (quest_distance(nearest->from, spot) < nearest->distance)
        *nearest = (struct quest_nearest){nearest->from, quest_distance(nearest->from, spot),
                                          COMMAND(DO_TARGET, {id})};
}

static struct karst_input target_nearest(const struct quest_view *view, bool is_monster)
{
    struct quest_nearest nearest = {quest_own_hero(view)->body.spot, LAND_TILES, {0}};
    for (int i = 0; is_monster && i < view->monster_count; i++)
        if (view->monsters[i].monster.body.health > 0)
            consider(&nearest, view->monsters[i].monster.body.spot, view->monsters[i].id);
    for (int i = 0; !is_monster && i < view->thing_count; i++) {
        const struct quest_thing *thing = &view->things[i];
        if (thing->id >= FIRST_ITEM_ID || (thing->id >= FIRST_CHEST_ID && !thing->kind))
            consider(&nearest, thing->spot, thing->id);
    }
    return nearest.input;
}

static struct karst_input follow_road(const struct quest_view *view, int change)
{
    int next = quest_nearest_checkpoint(view) + change;
    if (next < 0 || next >= AT_CAVES)
        return COMMAND(DO_NOTHING);
    return COMMAND(DO_GO, {view->checkpoints[next].x, view->checkpoints[next].y});
}

/* An action with nothing to aim at gives no input. */
void quest_action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)seat;
    if (index >= FIRST_WALK && index < STOP)
        *input = COMMAND(DO_WALK, {index - FIRST_WALK});
    else if (index == NEAREST_MONSTER || index == NEAREST_LOOT)
        *input = target_nearest(view, index == NEAREST_MONSTER);
    else if (index == ROAD_NORTH || index == ROAD_SOUTH)
        *input = follow_road(view, index == ROAD_NORTH ? 1 : -1);
    else
        *input = COMMAND(index == STOP     ? DO_STOP
                         : index == ACT    ? DO_ACT
                         : index == REVIVE ? DO_REVIVE
                                           : DO_NOTHING);
}

/* It gives an order about once a second. */
void quest_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    int index = (int)karst_below(dice, REVIVE * TURNS_A_SECOND);
    bool is_dead = ((const struct quest_view *)view)->heroes[seat].body.health == 0;
    quest_action(view, seat, index >= REVIVE ? GO_ON : is_dead ? REVIVE : index, input);
}
