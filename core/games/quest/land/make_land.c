/* Makes a land in stages, and makes another if anything found no room or cannot be reached. */
#include "core/games/quest/land/land.h"

#include <string.h>

#include "core/games/quest/land/draft.h"
#include "core/games/quest/land/hash.h"

enum { MAX_DRAFTS = 32 }; /* a few drafts in a hundred fail */

static bool is_reached(const struct quest_draft *draft, int x, int y)
{
    return draft->steps[y][x] != UNREACHED;
}

/* Blocks all that cannot be walked to from one door's foot in each zone. */
static void block_unreached(struct quest_draft *draft)
{
    struct quest_land *land = draft->land;
    struct quest_spot starts[MAX_ZONES];
    for (int zone = 0; zone < land->zone_count; zone++) {
        int door = 0;
        while (!quest_zone_has(&land->zones[zone], land->doors[door].to))
            door++;
        starts[zone] = land->doors[door].to;
    }
    quest_measure(draft, starts, land->zone_count, UNREACHED);
    for (int y = 0, number = 0; y < LAND_HEIGHT; y++)
        for (int x = 0; x < LAND_WIDTH; x++, number++)
            land->blocked[number / 8] |= (uint8_t)(!is_reached(draft, x, y) << number % 8);
}

static bool is_all_reached(const struct quest_draft *draft)
{
    const struct quest_land *land = draft->land;
    bool is_so = true;
    for (int i = 0; i < land->door_count; i++)
        is_so &= is_reached(draft, land->doors[i].to.x, land->doors[i].to.y);
    for (int i = 0; i < PEOPLE; i++)
        is_so &= is_reached(draft, land->people[i].x, land->people[i].y + 1);
    for (int i = 0; i < CHECKPOINTS; i++)
        is_so &= is_reached(draft, land->checkpoints[i].x, land->checkpoints[i].y + 1);
    for (int i = 0; i < CHESTS; i++)
        is_so &= is_reached(draft, land->chests[i].spot.x, land->chests[i].spot.y + 1);
    for (int i = 0; i < draft->post_count; i++)
        is_so &= is_reached(draft, land->posts[i].home.x, land->posts[i].home.y);
    return is_so;
}

/* A square shows its commonest ground, but a road or a cliff counts for more, so as to be unbroken.
 */
static uint8_t ground_of_square(const struct quest_land *land, int left, int top)
{
    int votes[GROUNDS] = {0};
    uint8_t best = VOID;
    for (int y = top; y < top + CHART_SCALE; y++) {
        for (int x = left; x < left + CHART_SCALE && x < LAND_WIDTH; x++) {
            uint8_t ground = land->tiles[y][x].ground;
            votes[ground] += quest_is_road(ground) || quest_is_cliff(ground) ? 2 : 1;
            best = votes[ground] > votes[best] ? ground : best;
        }
    }
    return best;
}

static void draw_chart(struct quest_draft *draft)
{
    for (int row = 0; row < CHART_HEIGHT; row++) {
        for (int column = 0; column < CHART_WIDTH; column++) {
            int x = column * CHART_SCALE, y = row * CHART_SCALE;
            draft->land->chart[row][column] = ground_of_square(draft->land, x, y);
            draft->land->regions[row][column] = (uint8_t)quest_band_at(draft, x + 1, y + 1);
        }
    }
}

static bool try_draft(struct quest_land *land, uint32_t seed)
{
    struct quest_draft draft = {.land = land, .seed = seed};
    memset(land, 0, sizeof *land);
    quest_shape_country(&draft);
    quest_dig_caves(&draft);
    quest_build_sites(&draft);
    if (draft.has_failed)
        return false;
    quest_add_landforms(&draft);
    quest_tread_trails(&draft);
    quest_scatter_props(&draft);
    block_unreached(&draft);
    if (!is_all_reached(&draft))
        return false;
    draw_chart(&draft);
    quest_post_monsters(&draft);
    return !draft.has_failed;
}

static uint32_t add_value(uint32_t sum, int value)
{
    return ((sum << 5 | sum >> 27) ^ (uint32_t)value) * 0x01000193U;
}

static uint32_t add_spot(uint32_t sum, struct quest_spot spot, int detail)
{
    return add_value(add_value(sum, quest_tile_number(spot)), detail);
}

static uint32_t checksum_of(const struct quest_land *land)
{
    uint32_t sum = 0;
    for (int y = 0; y < LAND_HEIGHT; y++)
        for (int x = 0; x < LAND_WIDTH; x++)
            sum = add_value(sum, land->tiles[y][x].ground | land->tiles[y][x].prop << 8);
    for (int i = 0; i < COUNT_OF(land->blocked); i++)
        sum = add_value(sum, land->blocked[i]);
    for (int row = 0; row < CHART_HEIGHT; row++)
        for (int column = 0; column < CHART_WIDTH; column++)
            sum = add_value(sum, land->chart[row][column] | land->regions[row][column] << 8);
    for (const struct quest_zone *zone = land->zones; zone < land->zones + land->zone_count; zone++)
        sum = add_spot(add_spot(sum, SPOT(zone->x, zone->y), zone->region),
                       SPOT(zone->width, zone->height), 0);
    for (const struct quest_door *door = land->doors; door < land->doors + land->door_count; door++)
        sum = add_spot(add_spot(sum, door->from, door->is_portal), door->to, 0);
    for (const struct quest_post *post = land->posts; post < land->posts + MONSTERS; post++)
        sum = add_spot(sum, post->home, post->species | post->roams << 8 | post->guards << 16);
    for (int i = 0; i < CHESTS; i++)
        sum = add_spot(sum, land->chests[i].spot, land->chests[i].item);
    for (int i = 0; i < PEOPLE; i++)
        sum = add_spot(sum, land->people[i], 0);
    for (int i = 0; i < CHECKPOINTS; i++)
        sum = add_spot(sum, land->checkpoints[i], 0);
    return sum;
}

void quest_make_land(struct quest_land *land, struct karst_dice *dice)
{
    uint32_t seed = karst_below(dice, UINT32_MAX);
    for (int draft = 0; draft < MAX_DRAFTS; draft++)
        if (try_draft(land, quest_hash_at(seed, draft, 0)))
            break;
    land->checksum = checksum_of(land);
}
