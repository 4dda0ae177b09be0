#include "core/games/quest/rules.h"
#include "core/games/quest/townsfolk.h"
#include "core/games/quest/ui/drawing.h"

enum {
    FIRST_HERO_ID = END_OF_IDS,
    FIRST_CHECKPOINT_ID = FIRST_HERO_ID + HEROES,
    FLASH_TURNS = 3,
    BLINK_TURNS = 4 * TURNS_A_SECOND,
    NAMED_DISTANCE = 3, /* within which an item or a person has a caption */
    LINE_PIXELS = 7,    /* that a caption takes, about */
    BUBBLE_COLUMNS = 36,
};

/* Where words about something go. */
struct quest_head {
    struct quest_pose pose;
    struct quest_spot spot;
    int height;
};

int32_t quest_seat_colour(int seat)
{
    static const int32_t colours[HEROES] = {0xff6a55, 0x6ab0ff, 0xffc447, 0x5cc04a,
                                            0xc890f0, 0x40d0c8, 0xf58ab8, 0xf0f0e8};
    return KARST_RGB(colours[seat]);
}

/* ---- Poses ----------------------------------------------------------------------------------- */

static struct quest_pose pose_at(const struct quest_view *view, int id, struct quest_spot spot)
{
    return (struct quest_pose){1U + (uint32_t)id,
                               spot.x * TILE + TILE / 2,
                               (spot.y + 1) * TILE,
                               SOUTH,
                               STANDS,
                               view->turn + 7U * (uint32_t)id,
                               false};
}

/* A body is on its new tile as soon as it steps, and is drawn on the way there. */
static struct quest_pose pose_of(const struct quest_view *view, int id,
                                 const struct quest_body *body, int blow_ms, bool is_busy)
{
    struct quest_pose pose = pose_at(view, id, body->spot);
    struct quest_spot ahead = quest_next_spot((struct quest_spot){0, 0}, body->facing);
    int behind = body->stride_ms < body->step_ms ? TILE * body->stride_ms / body->step_ms : 0;
    int struck_turns = (blow_ms - body->reload_ms) / TURN_MS - 1;
    pose.x -= ahead.x * behind;
    pose.y -= ahead.y * behind;
    pose.facing = body->facing;
    if (body->health == 0) {
        pose.stance = LIES_DEAD;
    } else if (body->stride_ms > 0 || (is_busy && body->reload_ms == 0)) {
        pose.stance = WALKS;
    } else if (struck_turns >= 0 && struck_turns < STRIKE_TURNS) {
        pose.stance = STRIKES;
        pose.turns = (uint32_t)struck_turns;
    }
    return pose;
}

struct quest_pose quest_hero_pose(const struct quest_view *view, int seat)
{
    const struct quest_hero *hero = &view->heroes[seat];
    return pose_of(view, FIRST_HERO_ID + seat, &hero->body, HERO_BLOW_MS, hero->order != STANDING);
}

/* ---- Letters and words ----------------------------------------------------------------------- */

static void put_letters(const struct quest_drawing *drawing, struct quest_spot spot,
                        const char *letters, int32_t colour, int32_t paper)
{
    bool is_rich = karst_has_colours(drawing->box);
    karst_write(
        KARST_PEN(drawing->box, 2 * (spot.x - drawing->corner.x), spot.y - drawing->corner.y),
        (struct karst_ink){is_rich ? colour : 0, KARST_BOLD | (is_rich ? 0 : KARST_REVERSE),
                           is_rich ? paper : 0},
        "%s", letters);
}

static void put_words(const struct quest_drawing *drawing, const struct quest_head *head,
                      struct karst_label label, const char *words)
{
    struct karst_box box = drawing->box;
    int x = 2 * (head->spot.x - drawing->corner.x) + 1, y = head->spot.y - drawing->corner.y;
    bool is_bubble = label.kind == KARST_BUBBLE;
    int columns = karst_text_width(box, words);
    int width = columns < BUBBLE_COLUMNS ? columns : BUBBLE_COLUMNS;
    int left = x - width / 2 < 0            ? 0
               : x + width / 2 >= box.width ? box.width - width
                                            : x - width / 2;
    if (x < 0 || x > box.width || y < 0 || y >= box.height)
        return;
    struct karst_ink ink = is_bubble ? KARST_INK(KARST_UNCOLOURED, KARST_REVERSE)
                                     : KARST_INK(label.colour, KARST_BOLD);
    /* The words are first wrapped in a box of no height, to count their rows. */
    struct karst_pen pen = {karst_inset(box, left, 0, width, 0), 0, 0};
    karst_wrap(&pen, ink, words);
    int rows = pen.y + 1, top = y - rows - is_bubble + label.top;
    struct karst_box place = karst_inset(box, left, top < 0 ? 0 : top, width, rows);
    karst_fill(place, ink, " ");
    karst_wrap(KARST_PEN(place, 0, 0), ink, words);
    if (is_bubble)
        karst_write(KARST_PEN(box, x - 1, y - 1), KARST_STRONG, "\\/");
}

/* `line` counts upwards from the head. */
static void say(const struct quest_drawing *drawing, const struct quest_head *head,
                enum karst_label_kind kind, int32_t colour, int line, const char *words)
{
    struct karst_label label = {kind,  false,  head->pose.x,       head->pose.y,
                                -line, colour, .id = head->pose.id};
    if (drawing->screen->panel)
        return; /* a label would lie over it */
    if (!drawing->viewport) {
        put_words(drawing, head, label, words);
        return;
    }
    label.top = -head->height - line * LINE_PIXELS;
    karst_label(drawing->viewport, label, "%s", words);
}

static void say_number(const struct quest_drawing *drawing, const struct quest_head *head,
                       int32_t colour, const char *sign, int number)
{
    char words[16];
    struct karst_text text = KARST_TEXT(words);
    karst_say(&text, "%s%d", number ? sign : "", number);
    say(drawing, head, KARST_RISING, colour, 0, words);
}

static void place_mark(const struct quest_drawing *drawing, const struct quest_head *head,
                       struct karst_figure mark)
{
    mark.x = head->pose.x;
    mark.y = head->pose.y;
    mark.id = head->pose.id;
    if (drawing->viewport)
        karst_place(drawing->viewport, mark);
}

static void place_gauge(const struct quest_drawing *drawing, const struct quest_head *head,
                        int part, int whole, int32_t colour)
{
    enum { WIDTH = 14 };
    struct karst_figure bar = {quest_art_hud_dot, KARST_OVERHEAD, .left = -WIDTH / 2 - 1,
                               .top = 1,          .colour = SOOT, .width = WIDTH + 2,
                               .height = 3};
    if (part == 0 || part == whole)
        return;
    place_mark(drawing, head, bar);
    bar = (struct karst_figure){bar.sprite,           bar.layer,
                                .left = bar.left + 1, .top = bar.top + 1,
                                .colour = colour,     .width = 1 + (WIDTH - 1) * part / whole,
                                .height = 1};
    place_mark(drawing, head, bar);
}

static void mark_if_target(const struct quest_drawing *drawing, const struct quest_head *head,
                           int id)
{
    if (drawing->hero->order == TARGETING && drawing->hero->target == id)
        place_mark(drawing, head,
                   (struct karst_figure){quest_art_hud_cursor, KARST_GROUND, .left = -TILE / 2,
                                         .top = -TILE, .frame = KARST_EVERY_FRAME,
                                         .colour = id < MONSTERS ? BLOOD : GOLD});
}

/* ---- Who is there ---------------------------------------------------------------------------- */

/* In letters, all the figures are drawn before any of the words. */
enum quest_pass { FIGURES = 1, WORDS = 2 };

static void draw_monster(const struct quest_drawing *drawing, const struct quest_seen_monster *seen,
                         unsigned pass)
{
    const struct quest_monster_kind *kind = &quest_monster_kinds[seen->species];
    const struct quest_monster *monster = &seen->monster;
    const struct quest_screen *screen = drawing->screen;
    bool is_busy = monster->mood != RESTING && monster->nap_turns == 0;
    struct quest_head head = {
        pose_of(drawing->view, seen->id, &monster->body, kind->blow_ms, is_busy),
        monster->body.spot, 0};
    if (monster->body.health == 0)
        head.pose.turns = RETURN_TURNS - monster->nap_turns;
    for (const struct quest_news *news = screen->news; news < screen->news + screen->news_count;
         news++)
        head.pose.is_hurt |=
            news->kind == QUEST_STRUCK && news->args[0] == seen->id && news->age < FLASH_TURNS;
    if (drawing->viewport)
        head.height = quest_place_monster(drawing->viewport, head.pose, seen->species);
    else if (pass & FIGURES && monster->body.health > 0)
        put_letters(
            drawing, head.spot, (char[]){kind->letter, monster->foe == NOBODY ? ' ' : '!', 0},
            head.pose.is_hurt ? SOOT : CHALK, head.pose.is_hurt ? CHALK : KARST_RGB(0x870000));
    if (!(pass & WORDS))
        return;
    mark_if_target(drawing, &head, seen->id);
    place_gauge(drawing, &head, monster->body.health, kind->health, BLOOD);
    if (monster->mood == HUNTING && monster->nap_turns > 0 && monster->body.health == kind->health)
        say(drawing, &head, KARST_CAPTION, GOLD, 0, "!");
    for (const struct quest_news *news = screen->news; news < screen->news + screen->news_count;
         news++)
        if (news->kind == QUEST_STRUCK && news->args[0] == seen->id)
            say_number(drawing, &head,
                       news->seat == drawing->view->seat ? CHALK : quest_seat_colour(news->seat),
                       "", news->args[1]);
}

static void say_hero_news(const struct quest_drawing *drawing, const struct quest_head *head,
                          int seat)
{
    const struct quest_screen *screen = drawing->screen;
    for (const struct quest_news *news = screen->news; news < screen->news + screen->news_count;
         news++) {
        if (news->seat != seat || news->age >= BLOW_TURNS)
            continue;
        if (news->kind == QUEST_WAS_STRUCK)
            say_number(drawing, head, BLOOD, "-", news->args[1]);
        else if (news->kind == QUEST_TOOK && news->args[0] < FIRE_POTION)
            say_number(drawing, head, LEAF, "+", news->args[1]);
    }
    if (screen->chat[seat].turns_left > 0)
        say(drawing, head, KARST_BUBBLE, 0, 0, screen->chat[seat].words);
    else if (seat != drawing->view->seat || drawing->viewport) /* where a roof may hide the hero */
        say(drawing, head, KARST_CAPTION, quest_seat_colour(seat), 0, drawing->frame->names[seat]);
}

static void draw_hero(const struct quest_drawing *drawing, int seat, unsigned pass)
{
    static const char *const faces[WAYS] = {"@^", "@v", "@>", "<@"};
    const struct quest_hero *hero = &drawing->view->heroes[seat];
    struct quest_head head = {quest_hero_pose(drawing->view, seat), hero->body.spot, 0};
    const struct quest_news *blow =
        quest_latest(drawing->screen, QUEST_WAS_STRUCK, seat, FLASH_TURNS);
    head.pose.is_hurt = blow && blow->args[1] > 0;
    if (drawing->viewport)
        head.height =
            quest_place_hero(drawing->viewport, head.pose,
                             (struct quest_outfit){hero->weapon, hero->armour,
                                                   quest_seat_colour(seat), hero->blaze_turns > 0});
    else if (pass & FIGURES)
        put_letters(drawing, head.spot, hero->body.health ? faces[hero->body.facing] : "x_", SOOT,
                    head.pose.is_hurt             ? BLOOD
                    : seat == drawing->view->seat ? CHALK
                                                  : quest_seat_colour(seat));
    if (!(pass & WORDS))
        return;
    place_gauge(drawing, &head, hero->body.health, quest_full_health(hero), LEAF);
    say_hero_news(drawing, &head, seat);
}

static void draw_person(const struct quest_drawing *drawing, struct quest_head head, int person,
                        unsigned pass)
{
    const struct quest_screen *screen = drawing->screen;
    if (drawing->viewport)
        head.height = quest_place_person(drawing->viewport, head.pose, person);
    else if (pass & FIGURES)
        put_letters(drawing, head.spot, "&?", CHALK, KARST_RGB(0x005faf));
    if (!(pass & WORDS))
        return;
    for (const struct quest_news *news = screen->news; news < screen->news + screen->news_count;
         news++) {
        if (news->kind == QUEST_TALKED && news->args[0] == person) {
            say(drawing, &head, KARST_BUBBLE, 0, 0, quest_townsfolk[person].lines[news->args[1]]);
            return;
        }
    }
    if (quest_distance(head.spot, drawing->hero->body.spot) <= NAMED_DISTANCE)
        say(drawing, &head, KARST_CAPTION, CHALK, 0, quest_townsfolk[person].name);
    else if (drawing->hero->lines[person] == 0)
        place_mark(drawing, &head,
                   (struct karst_figure){quest_art_hud_talk, KARST_OVERHEAD,
                                         .left = -quest_art_hud_talk.width / 2,
                                         .top = -head.height - quest_art_hud_talk.height,
                                         .frame = KARST_EVERY_FRAME, .colour = GOLD});
}

static void draw_item(const struct quest_drawing *drawing, struct quest_head head,
                      const struct quest_thing *thing, unsigned pass)
{
    enum quest_item item = thing->kind;
    bool blinks = thing->turns_left < BLINK_TURNS && thing->turns_left / FLASH_TURNS % 2;
    head.height = TILE;
    if (drawing->viewport && !blinks)
        quest_place_item(drawing->viewport, head.pose, item);
    else if (!drawing->viewport && !blinks && pass & FIGURES)
        put_letters(drawing, head.spot,
                    item >= FIRST_ARMOUR   ? "[ "
                    : item >= FIRST_WEAPON ? "/ "
                    : item == MEAL         ? "% "
                                           : "! ",
                    SOOT, item >= FIRE_POTION ? GOLD : LEAF);
    if (pass & WORDS && item >= FIRE_POTION && quest_wants(drawing->hero, item))
        say(drawing, &head, KARST_CAPTION, GOLD, 0, quest_item_names[item]);
}

static void draw_thing(const struct quest_drawing *drawing, const struct quest_thing *thing,
                       unsigned pass)
{
    struct quest_head head = {pose_at(drawing->view, thing->id, thing->spot), thing->spot, 0};
    mark_if_target(drawing, &head, thing->id);
    if (thing->id >= FIRST_ITEM_ID)
        draw_item(drawing, head, thing, pass);
    else if (thing->id < FIRST_CHEST_ID)
        draw_person(drawing, head, thing->id - FIRST_PERSON_ID, pass);
    else if (drawing->viewport)
        quest_place_chest(drawing->viewport, head.pose, thing->kind);
    else if (pass & FIGURES)
        put_letters(drawing, head.spot, thing->kind ? "__" : "[]", GOLD, KARST_RGB(0x875f00));
}

static bool is_seen(const struct quest_drawing *drawing, struct quest_spot spot)
{
    return quest_is_in_sight(drawing->hero->body.spot, spot) &&
           quest_zone_has(&drawing->view->sight.zone, spot);
}

static void draw_checkpoint(const struct quest_drawing *drawing, int index)
{
    struct quest_spot spot = drawing->view->checkpoints[index];
    bool is_lit = drawing->hero->checkpoint == index;
    if (drawing->viewport)
        quest_place_checkpoint(drawing->viewport,
                               pose_at(drawing->view, FIRST_CHECKPOINT_ID + index, spot), is_lit);
    else
        put_letters(drawing, spot, "||", is_lit ? SOOT : CHALK, is_lit ? GOLD : SOOT);
}

static void draw_pass(const struct quest_drawing *drawing, unsigned pass)
{
    const struct quest_view *view = drawing->view;
    for (int i = 0; i < CHECKPOINTS && pass & FIGURES; i++)
        if (is_seen(drawing, view->checkpoints[i]))
            draw_checkpoint(drawing, i);
    for (int i = 0; i < view->thing_count; i++)
        draw_thing(drawing, &view->things[i], pass);
    for (int i = 0; i < view->monster_count; i++)
        draw_monster(drawing, &view->monsters[i], pass);
    /* One's own hero comes last, and so is on top. */
    for (int i = 1; i <= HEROES; i++) {
        int seat = (view->seat + i) % HEROES;
        if (view->heroes[seat].is_here && is_seen(drawing, view->heroes[seat].body.spot))
            draw_hero(drawing, seat, pass);
    }
}

void quest_draw_cast(const struct quest_drawing *drawing)
{
    const struct quest_hero *hero = drawing->hero;
    if (!drawing->viewport) {
        draw_pass(drawing, FIGURES);
        draw_pass(drawing, WORDS);
        return;
    }
    if (hero->order == GOING)
        karst_place(drawing->viewport,
                    (struct karst_figure){quest_art_hud_cursor, KARST_OVERHEAD,
                                          hero->body.goal.x * TILE, hero->body.goal.y * TILE,
                                          .frame = KARST_EVERY_FRAME, .colour = CHALK});
    draw_pass(drawing, FIGURES | WORDS);
}
