/* A figure is made of parts, such as a shadow, a body, a head and a weapon. Offsets are from the
 * middle of the bottom edge of its tile. One that faces west is one that faces east, mirrored. */
#include "core/games/quest/ui/figures.h"

#include "core/games/quest/ui/art.h"

enum {
    FOOT = -1,  /* where the bottom edge of whatever stands is */
    WAIST = -8, /* the height at which blows land */
    BREATH_TURNS = 10,
    BLINK_EVERY_TURNS = 70,
    GLINT_EVERY_TURNS = 30,
};

#define VIEWS(name) &quest_art_##name##_north, &quest_art_##name##_south, &quest_art_##name##_east

/* ---- Parts ----------------------------------------------------------------------------------- */

struct offset {
    int x, y;
};

/* One part of a figure. */
struct cutout {
    const struct karst_sprite *sprite;
    const struct karst_swatch *palette; /* in place of the sprite's own, or NULL */
    int frame;
    struct offset at; /* the middle of its bottom edge */
    unsigned looks;
};

/* What the parts of one figure have in common. */
struct figure {
    const struct karst_viewport *viewport;
    struct quest_pose pose;
    int32_t colour;
    struct offset shift; /* of a lunge or a hop */
};

static void place(const struct figure *figure, struct cutout part)
{
    const struct karst_sprite *sprite = part.sprite;
    bool is_transposed = part.looks & KARST_TRANSPOSED;
    int width = is_transposed ? sprite->height : sprite->width;
    int height = is_transposed ? sprite->width : sprite->height;
    struct karst_figure placed = {
        .sprite = *sprite,
        .layer = KARST_STANDING,
        .x = figure->pose.x,
        .y = figure->pose.y,
        .left = figure->shift.x + part.at.x - width / 2,
        .top = figure->shift.y + part.at.y - height,
        .frame = part.frame,
        .looks = part.looks | (figure->pose.is_hurt ? KARST_FLASHING : 0),
        .colour = figure->colour,
        .id = figure->pose.id,
    };
    if (part.palette)
        placed.sprite.palette = part.palette;
    if (figure->pose.facing == WEST) {
        placed.left = -placed.left - width;
        placed.looks ^= KARST_MIRRORED;
    }
    karst_place(figure->viewport, placed);
}

static void place_shadow(const struct figure *figure, const struct karst_sprite *shadow)
{
    place(figure, (struct cutout){shadow, .at = {0, shadow->height / 5 - 1}});
}

/* The way that a pose is drawn: north, south or east. */
static enum quest_way drawn_way(struct quest_pose pose)
{
    return pose.facing == WEST ? EAST : pose.facing;
}

/* A count of turns that differs between figures, so that a crowd does not breathe as one. */
static uint32_t own_turns(struct quest_pose pose)
{
    return pose.turns + pose.id * 7;
}

static bool is_breathing_out(struct quest_pose pose)
{
    return pose.stance == STANDS && own_turns(pose) / BREATH_TURNS % 2;
}

static bool is_blinking(struct quest_pose pose)
{
    return pose.stance == STANDS && own_turns(pose) % BLINK_EVERY_TURNS < 3;
}

/* 1 or 2 while one foot or the other is forward, and otherwise 0. */
static int stride(struct quest_pose pose)
{
    static const int cycle[] = {1, 0, 2, 0};
    return pose.stance == WALKS ? cycle[pose.turns / 2 % 4] : 0;
}

/* ---- Blows ----------------------------------------------------------------------------------- */

enum phase { CARRIES, WINDS_UP, SWINGS, FOLLOWS_THROUGH, PHASES };

static enum phase phase_of(struct quest_pose pose)
{
    static const enum phase phases[STRIKE_TURNS] = {WINDS_UP,        WINDS_UP,        SWINGS,
                                                    FOLLOWS_THROUGH, FOLLOWS_THROUGH, CARRIES};
    return pose.stance == STRIKES && pose.turns < STRIKE_TURNS ? phases[pose.turns] : CARRIES;
}

static struct offset ahead(struct quest_pose pose, int pixels)
{
    enum quest_way way = drawn_way(pose);
    return way == EAST ? (struct offset){pixels, 0}
                       : (struct offset){0, way == SOUTH ? pixels : -pixels};
}

static struct offset lunge(struct quest_pose pose, int reach)
{
    static const int quarters[PHASES] = {[WINDS_UP] = -2, [SWINGS] = 4, [FOLLOWS_THROUGH] = 2};
    return ahead(pose, reach * quarters[phase_of(pose)] / 4);
}

enum { SLANTED, UPRIGHT }; /* a weapon's frames */
enum { GRIP_INSET = 3 };   /* from the edges of its sprite: see art/items.art */

/* How a weapon is held by someone of a hero's size. */
static const struct hold {
    struct offset hand;
    int frame;
    unsigned looks;
    bool is_behind;
} holds[WEST][PHASES] = {
    [NORTH] = {{{6, -6}, SLANTED, 0, true},
               {{7, -9}, UPRIGHT, KARST_TRANSPOSED | KARST_MIRRORED, false},
               {{3, -16}, UPRIGHT, 0, true},
               {{-3, -14}, SLANTED, KARST_MIRRORED, true}},
    [SOUTH] = {{{-5, -6}, SLANTED, KARST_MIRRORED, false},
               {{-8, -11}, UPRIGHT, 0, false},
               {{-1, -4}, UPRIGHT, KARST_UPSIDE_DOWN, false},
               {{2, -5}, SLANTED, KARST_UPSIDE_DOWN, false}},
    [EAST] = {{{4, -6}, SLANTED, 0, true},
              {{-5, -11}, SLANTED, KARST_MIRRORED, true},
              {{6, -8}, UPRIGHT, KARST_TRANSPOSED | KARST_MIRRORED, false},
              {{5, -7}, SLANTED, KARST_UPSIDE_DOWN, false}},
};

static const struct hold *hold_of(struct quest_pose pose)
{
    return &holds[drawn_way(pose)][phase_of(pose)];
}

/* A weapon's sprite is square. Its grip goes in the hand, however it is turned. */
static void place_weapon(const struct figure *figure, struct cutout weapon, struct offset hand)
{
    const struct hold *hold = hold_of(figure->pose);
    int side = weapon.sprite->width;
    struct offset grip = {hold->frame == UPRIGHT ? side / 2 : GRIP_INSET, side - GRIP_INSET};
    if (hold->looks & KARST_TRANSPOSED)
        grip = (struct offset){grip.y, grip.x};
    grip.x = hold->looks & KARST_MIRRORED ? side - grip.x : grip.x;
    grip.y = hold->looks & KARST_UPSIDE_DOWN ? side - grip.y : grip.y;
    struct offset at = {hand.x - grip.x + side / 2, hand.y - grip.y + side};
    place(figure, (struct cutout){weapon.sprite, weapon.palette, hold->frame, at, hold->looks});
}

static void place_trail(const struct figure *figure, const struct karst_sprite *trail, int reach)
{
    static const unsigned looks[WEST] = {
        [NORTH] = KARST_TRANSPOSED | KARST_UPSIDE_DOWN | KARST_MIRRORED,
        [SOUTH] = KARST_TRANSPOSED,
    };
    enum phase phase = phase_of(figure->pose);
    if (phase < SWINGS)
        return;
    enum quest_way way = drawn_way(figure->pose);
    struct offset at = ahead(figure->pose, reach);
    at.y += (way == EAST ? trail->height : trail->width) / 2 + WAIST;
    place(figure, (struct cutout){trail, NULL, phase == FOLLOWS_THROUGH, at, looks[way]});
}

/* ---- Things ---------------------------------------------------------------------------------- */

static const struct cutout items[ITEM_KINDS] = {
    [FLASK] = {.sprite = &quest_art_flask},
    [MEAL] = {.sprite = &quest_art_pie},
    [FIRE_POTION] = {.sprite = &quest_art_potion},
    [WEAPON(1)] = {.sprite = &quest_art_weapon_stick},
    [WEAPON(2)] = {.sprite = &quest_art_weapon_sword},
    [WEAPON(3)] = {.sprite = &quest_art_weapon_axe},
    [WEAPON(4)] = {.sprite = &quest_art_weapon_hammer},
    [WEAPON(5)] = {.sprite = &quest_art_weapon_spar},
    [WEAPON(6)] = {.sprite = &quest_art_weapon_ember},
    [WEAPON(7)] = {.sprite = &quest_art_weapon_king},
    [ARMOUR(1)] = {.sprite = &quest_art_shirt, .palette = quest_palette_linen},
    [ARMOUR(2)] = {.sprite = &quest_art_jerkin, .palette = quest_palette_leather},
    [ARMOUR(3)] = {.sprite = &quest_art_coat, .palette = quest_palette_mail},
    [ARMOUR(4)] = {.sprite = &quest_art_harness, .palette = quest_palette_steel},
    [ARMOUR(5)] = {.sprite = &quest_art_harness, .palette = quest_palette_garnet},
    [ARMOUR(6)] = {.sprite = &quest_art_harness, .palette = quest_palette_golden},
};

struct karst_sprite quest_item_icon(enum quest_item item)
{
    if (!items[item].sprite)
        return (struct karst_sprite){0};
    struct karst_sprite icon = *items[item].sprite;
    icon.frames = 1;
    if (items[item].palette)
        icon.palette = items[item].palette;
    return icon;
}

/* One that is only ever seen from the south. */
static struct figure facing_south(const struct karst_viewport *viewport, struct quest_pose pose)
{
    pose.facing = SOUTH;
    return (struct figure){viewport, .pose = pose};
}

void quest_place_item(const struct karst_viewport *viewport, struct quest_pose pose,
                      enum quest_item item)
{
    static const int bob[] = {0, 0, 1, 2, 2, 1};
    struct figure figure = facing_south(viewport, pose);
    struct karst_sprite icon = quest_item_icon(item);
    int glint = (int)(own_turns(pose) % GLINT_EVERY_TURNS / 2);
    place_shadow(&figure, &quest_art_shadow);
    figure.shift.y = -2 - bob[own_turns(pose) / 3 % 6];
    place(&figure, (struct cutout){.sprite = &icon});
    if (glint < quest_art_glint.frames)
        place(&figure, (struct cutout){&quest_art_glint, .frame = glint, .at = {3, -9}});
}

void quest_place_chest(const struct karst_viewport *viewport, struct quest_pose pose, bool is_open)
{
    struct figure figure = facing_south(viewport, pose);
    place_shadow(&figure, &quest_art_shadow_wide);
    place(&figure, (struct cutout){&quest_art_chest, .frame = is_open, .at = {0, FOOT}});
}

void quest_place_checkpoint(const struct karst_viewport *viewport, struct quest_pose pose,
                            bool is_lit)
{
    struct figure figure = facing_south(viewport, pose);
    place_shadow(&figure, &quest_art_shadow_wide);
    place(&figure, (struct cutout){is_lit ? &quest_art_beacon_lit : &quest_art_beacon,
                                   .frame = (int)(pose.turns / 3 % 4), .at = {0, FOOT}});
}

/* ---- Heroes ---------------------------------------------------------------------------------- */

enum { WOUND_UP_BODY = 3, SWUNG_BODY = 4, SHUT_EYES = 3 }; /* frames */
enum { HERO_HEIGHT = 23, CHIN = -9, SHOULDER = -6, FIRST_PLATE_ARMOUR = 4 };

static const struct karst_sprite *const bodies[WEST] = {VIEWS(hero)};
static const struct karst_sprite *const heads[BEST_ARMOUR] = {
    &quest_art_head_linen, &quest_art_head_leather, &quest_art_head_mail,
    &quest_art_head_steel, &quest_art_head_garnet,  &quest_art_head_golden};

static int level_within(int level, int best)
{
    return level < 1 ? 1 : level > best ? best : level;
}

static int place_fallen_hero(const struct figure *figure, const struct karst_sprite *head)
{
    place_shadow(figure, &quest_art_shadow_wide);
    place(figure, (struct cutout){bodies[SOUTH], head->palette, 0, {5, 2}, KARST_TRANSPOSED});
    place(figure, (struct cutout){head, NULL, SHUT_EYES, {-5, 2}, KARST_TRANSPOSED});
    return head->width;
}

static void place_hero_body(const struct figure *figure, int armour)
{
    struct quest_pose pose = figure->pose;
    const struct karst_sprite *head = heads[armour - 1];
    enum quest_way way = drawn_way(pose);
    enum phase phase = phase_of(pose);
    int body = phase == CARRIES ? stride(pose) : phase == WINDS_UP ? WOUND_UP_BODY : SWUNG_BODY;
    int face = way == SOUTH && is_blinking(pose) ? SHUT_EYES : (int)way;
    struct offset chin = {way == EAST && phase >= SWINGS, CHIN + is_breathing_out(pose)};
    place(figure, (struct cutout){bodies[way], head->palette, body, .at = {0, FOOT}});
    if (armour >= FIRST_PLATE_ARMOUR)
        place(figure,
              (struct cutout){&quest_art_pauldrons, head->palette, way, .at = {0, SHOULDER}});
    place(figure, (struct cutout){head, .frame = face, .at = chin});
}

int quest_place_hero(const struct karst_viewport *viewport, struct quest_pose pose,
                     struct quest_outfit outfit)
{
    struct figure figure = {viewport, pose, .colour = outfit.colour};
    int armour = level_within(outfit.armour, BEST_ARMOUR);
    if (pose.stance == LIES_DEAD)
        return place_fallen_hero(&figure, heads[armour - 1]);
    const struct hold *hold = hold_of(pose);
    struct offset hand = {hold->hand.x, hold->hand.y + (stride(pose) == 2) - (stride(pose) == 1)};
    figure.shift = lunge(pose, 2);
    place_shadow(&figure, &quest_art_shadow);
    if (outfit.is_ablaze)
        place(&figure, (struct cutout){&quest_art_blaze, .frame = (int)(pose.turns / 2 % 4)});
    figure.shift.y -= stride(pose) != 0;
    if (!hold->is_behind)
        place_hero_body(&figure, armour);
    place_trail(&figure, &quest_art_swing, 12);
    place_weapon(&figure, items[WEAPON(level_within(outfit.weapon, BEST_WEAPON))], hand);
    place(&figure, (struct cutout){&quest_art_fist, .at = {hand.x, hand.y + 1}});
    if (hold->is_behind)
        place_hero_body(&figure, armour);
    return HERO_HEIGHT;
}

/* ---- Monsters and townsfolk ------------------------------------------------------------------ */

static const struct monster_look {
    const struct karst_sprite *views[WEST], *shadow;
    struct cutout weapon;
    int girth; /* in percent of a hero's, to find its hand */
    int hover; /* pixels above the ground */
} monsters[SPECIES] = {
    [VOLE] = {{VIEWS(vole)}, .shadow = &quest_art_shadow},
    [CRAB] = {{VIEWS(crab)}, .shadow = &quest_art_shadow_wide},
    [MOTH] = {{VIEWS(moth)}, .shadow = &quest_art_shadow, .hover = 5},
    [CAPLING] = {{VIEWS(capling)}, .shadow = &quest_art_shadow},
    [SKELETON] = {{VIEWS(skeleton)},
                  .shadow = &quest_art_shadow,
                  {.sprite = &quest_art_weapon_sword, .palette = quest_palette_rust},
                  100},
    [OLM] = {{VIEWS(olm)}, .shadow = &quest_art_shadow, {.sprite = &quest_art_olm_staff}, 120},
    [SCORPION] = {{VIEWS(scorpion)}, .shadow = &quest_art_shadow_wide},
    [GOLEM] = {{VIEWS(golem)}, .shadow = &quest_art_shadow_wide},
    [MUMMY] = {{VIEWS(mummy)}, .shadow = &quest_art_shadow},
    [CINDER] = {{VIEWS(cinder)}, .shadow = &quest_art_shadow},
    [HOUND] = {{VIEWS(hound)}, .shadow = &quest_art_shadow_wide},
    [WARDEN] = {{VIEWS(warden)},
                .shadow = &quest_art_shadow_wide,
                {.sprite = &quest_art_warden_glaive},
                140},
    [KILN_KING] = {{VIEWS(king)},
                   .shadow = &quest_art_king_shadow,
                   {.sprite = &quest_art_king_maul},
                   290},
};

static int monster_frame(const struct monster_look *look, struct quest_pose pose)
{
    enum { STIRS = 1, STEPS = 2 };
    if (look->hover)
        return (int)(own_turns(pose) / 3 % 2);
    if (pose.stance == WALKS)
        return STEPS + (int)(pose.turns / 3 % 2);
    enum phase phase = phase_of(pose);
    return phase >= SWINGS ? STEPS : phase == WINDS_UP || is_breathing_out(pose) ? STIRS : 0;
}

/* It flashes, and then there is only a puff of dust. */
static void place_dying_monster(struct figure *figure, struct cutout body)
{
    enum { FLASH_TURNS = 2 };
    uint32_t turns = figure->pose.turns;
    figure->pose.is_hurt = turns < FLASH_TURNS;
    if (turns < FLASH_TURNS) {
        place(figure, body);
    } else if (turns < DYING_TURNS) {
        int frame =
            (int)(turns - FLASH_TURNS) * quest_art_puff.frames / (DYING_TURNS - FLASH_TURNS);
        int spread = body.sprite->height / 2 / TILE * TILE / 2; /* 0 unless it is a giant */
        for (int y = -spread; y <= spread; y += TILE)
            for (int x = -spread; x <= spread; x += TILE)
                place(figure, (struct cutout){&quest_art_puff, NULL, frame, .at = {x, y - spread}});
    }
}

int quest_place_monster(const struct karst_viewport *viewport, struct quest_pose pose,
                        enum quest_species species)
{
    const struct monster_look *look = &monsters[species];
    const struct hold *hold = hold_of(pose);
    struct figure figure = {viewport, .pose = pose};
    struct cutout body = {look->views[drawn_way(pose)], .frame = monster_frame(look, pose),
                          .at = {0, FOOT - look->hover}};
    int height = body.sprite->height - body.at.y;
    if (pose.stance == LIES_DEAD) {
        place_dying_monster(&figure, body);
        return height;
    }
    figure.shift = lunge(pose, look->weapon.sprite ? 3 : 6);
    place_shadow(&figure, look->shadow);
    figure.shift.y -= body.frame % 2 && (look->hover || pose.stance == WALKS);
    if (!hold->is_behind)
        place(&figure, body);
    if (look->weapon.sprite) {
        int girth = drawn_way(pose) == EAST ? look->girth * 3 / 4 : look->girth;
        struct offset hand = {hold->hand.x * girth / 100, hold->hand.y * height / HERO_HEIGHT};
        place_trail(&figure, &quest_art_swing, look->weapon.sprite->width - 2);
        place_weapon(&figure, look->weapon, hand);
    } else {
        place_trail(&figure, &quest_art_scratch, 11);
    }
    if (hold->is_behind)
        place(&figure, body);
    return height;
}

static const struct karst_sprite *const people[PEOPLE] = {
    [REEVE] = &quest_art_person_reeve,
    [SMITH] = &quest_art_person_smith,
    [CHILD] = &quest_art_person_child,
    [GATEKEEPER] = &quest_art_person_gatekeeper,
    [BAKER] = &quest_art_person_baker,
    [MAPMAKER] = &quest_art_person_mapmaker,
    [FISHER] = &quest_art_person_fisher,
    [WOODCUTTER] = &quest_art_person_woodcutter,
    [SEXTON] = &quest_art_person_sexton,
    [CAVER] = &quest_art_person_caver,
    [WELL_KEEPER] = &quest_art_person_well_keeper,
    [LIME_BURNER] = &quest_art_person_lime_burner,
    [OLD_KNIGHT] = &quest_art_person_old_knight,
    [HERMIT] = &quest_art_person_hermit,
};

int quest_place_person(const struct karst_viewport *viewport, struct quest_pose pose,
                       enum quest_person person)
{
    struct figure figure = facing_south(viewport, pose);
    place_shadow(&figure, &quest_art_shadow);
    place(&figure,
          (struct cutout){people[person], .frame = is_breathing_out(pose), .at = {0, FOOT}});
    return people[person]->height - FOOT;
}
