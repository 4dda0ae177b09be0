/* Pools, mesas and the like, in the room that the road and the sites have left. */
#include "core/games/quest/land/draft.h"

enum { FACE_HEIGHT = 2, MARGIN = 16 };

static const struct landform {
    uint8_t region, ground;
    uint8_t face;        /* the cliff under it, or VOID */
    uint8_t least, most; /* tiles from its middle to its side */
    uint8_t tries;
} landforms[] = {
    {SHORE, GRASS, VOID, 4, 6, 20},      {SHORE, WATER, VOID, 4, 5, 8},
    {VILLAGE, WATER, VOID, 4, 7, 8},     {VILLAGE, WILDWOOD, VOID, 4, 7, 24},
    {FOREST, WILDWOOD, VOID, 2, 4, 40},  {FOREST, WATER, VOID, 4, 6, 14},
    {GRAVEYARD, WATER, VOID, 4, 7, 40},  {DESERT, MESA, RED_CLIFF, 5, 8, 90},
    {DESERT, MESA, RED_CLIFF, 4, 5, 50}, {LAVA_FIELDS, CRAG, DARK_CLIFF, 4, 6, 90},
    {LAVA_FIELDS, LAVA, VOID, 4, 5, 70}, {LAIR, CRAG, DARK_CLIFF, 4, 8, 60},
    {LAIR, LAVA, VOID, 4, 7, 90},
};

static bool is_free(const struct quest_draft *draft, struct quest_spot middle, int across, int down)
{
    for (int y = middle.y - down; y <= middle.y + down; y++)
        for (int x = middle.x - across; x <= middle.x + across; x++)
            if (draft->claims[y][x] || !quest_is_footing(draft->land->tiles[y][x].ground))
                return false;
    return true;
}

static void add_face(struct quest_draft *draft, const struct landform *form,
                     struct quest_spot middle, int across, int down)
{
    struct quest_tile(*tiles)[LAND_WIDTH] = draft->land->tiles;
    for (int y = middle.y - down; y <= middle.y + down; y++)
        for (int x = middle.x - across; x <= middle.x + across; x++)
            for (int drop = 1; drop <= FACE_HEIGHT && tiles[y][x].ground == form->ground; drop++)
                if (tiles[y + drop][x].ground != form->ground)
                    tiles[y + drop][x].ground = form->face;
}

static void try_landform(struct quest_draft *draft, const struct landform *form)
{
    int x = quest_roll(draft, MARGIN, LAND_WIDTH - 1 - MARGIN);
    int south =
        form->region == SHORE ? COUNTRY_HEIGHT - MARGIN : draft->south_edges[form->region][x];
    int y = south - quest_roll(draft, 0, form->region == SHORE ? 14 : 40);
    int across = quest_roll(draft, form->least, form->most), down = across / 2 + 1;
    int below = form->face ? FACE_HEIGHT / 2 : 0;
    if (y < MARGIN || quest_band_at(draft, x, y) != form->region ||
        !is_free(draft, SPOT(x, y + below), across, down + below))
        return;
    quest_lay_blob(draft, SPOT(x, y), across, down, form->ground);
    if (form->face)
        add_face(draft, form, SPOT(x, y), across, down);
}

void quest_add_landforms(struct quest_draft *draft)
{
    struct quest_spot hermit = draft->land->people[HERMIT];
    for (int y = hermit.y - 9; y <= hermit.y + 8; y++)
        for (int x = hermit.x - 13; x <= hermit.x + 13; x++)
            if (draft->land->tiles[y][x].ground == WOODLAND && !draft->claims[y][x])
                draft->land->tiles[y][x].ground = WILDWOOD;
    for (int i = 0; i < COUNT_OF(landforms); i++)
        for (int try = 0; try < landforms[i].tries; try++)
            try_landform(draft, &landforms[i]);
}
