#include "core/games/crawl/ui/describe.h"

void crawl_capitalise(char *words)
{
    if (*words >= 'a' && *words <= 'z')
        *words = (char)(*words - 'a' + 'A');
}

void crawl_say_state(struct karst_text *text, const struct crawl_seen_monster *monster)
{
    static const char *const moods[] = {
        [MOOD_DOZING] = "dozing", [MOOD_WANDERING] = "unaware", [MOOD_PEACEFUL] = "peaceful"};
    static const char *const wounds[HEALTH_SHARES + 1] = {NULL, "nearly dead", "badly hurt", "hurt",
                                                          "scratched"};
    const char *words[CONDITIONS + 2] = {moods[monster->mood], wounds[monster->health]}, *gap = "";
    for (int effect = 0; effect < CONDITIONS; effect++)
        if (conditions_have(monster->conditions, effect))
            words[effect + 2] = crawl_effects[effect].name;
    for (int i = 0; i < LENGTH(words); i++) {
        if (words[i]) {
            karst_say(text, "%s%s", gap, words[i]);
            gap = ", ";
        }
    }
}

static void describe_monster(struct karst_text *text, const struct crawl_seen_monster *monster)
{
    if (monster->kind == MONSTER_NONE) {
        karst_say(text, "something that you cannot see.");
        return;
    }
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[monster->kind];
    char state[128];
    struct karst_text state_text = KARST_TEXT(state);
    crawl_say_state(&state_text, monster);
    crawl_say_monster(text, monster->kind, ARTICLE_A);
    karst_say(text, " (level %d%s%s%s). %s", kind->level,
              kind->speed > NORMAL_SPEED   ? ", fast"
              : kind->speed < NORMAL_SPEED ? ", slow"
                                           : "",
              *state ? ", " : "", state, kind->lore);
}

static const char *advice_on(int terrain)
{
    static const char *const advice[TERRAIN_KINDS] = {
        [TERRAIN_UNSEEN] = "You have not seen what is there.",
        [TERRAIN_CLOSED_DOOR] = "Walk into it to open it.",
        [TERRAIN_LOCKED_DOOR] = "Walk into it to force it.",
        [TERRAIN_CAVE_MOUTH] = "It leads off the main way, into caverns.",
        [TERRAIN_FOUNTAIN] = "Stand on it to drink, and take your chance.",
        [TERRAIN_BOULDER] = "Walk into it to push it.",
    };
    if (terrain >= TERRAIN_FIRST_TRAP)
        return "It is a trap.";
    return advice[terrain] ? advice[terrain] : "";
}

void crawl_describe_square(struct karst_text *text, const struct crawl_view *view, int square)
{
    const struct crawl_seen_monster *monster = crawl_seen_at(view, square);
    int look = view->items[square], terrain = view->terrain[square];
    char *start = text->data + text->length;
    if (monster) {
        describe_monster(text, monster);
    } else if (square == view->hero.square) {
        karst_say(text, "You, on ");
        crawl_say_terrain(text, terrain, ARTICLE_THE);
        for (int i = 0; i < view->underfoot_count; i++) {
            karst_say(text, i == 0 ? ". Here: " : ", ");
            crawl_say_item(text, &view->underfoot[i], ARTICLE_A);
        }
        karst_say(text, ".");
    } else if (look) {
        struct crawl_seen_item item = {(uint8_t)look, view->meanings[look], .count = 1};
        crawl_say_item(text, &item, ARTICLE_A);
        karst_say(text, ". ");
        crawl_describe_item(text, &item);
    } else {
        crawl_say_terrain(text, terrain, ARTICLE_A);
        karst_say(text, ". %s", advice_on(terrain));
    }
    crawl_capitalise(start);
}

void crawl_describe_item(struct karst_text *text, const struct crawl_seen_item *item)
{
    int class = look_class(item->look);
    if (crawl_classes[class].is_disguised && item->kind == ITEM_NONE) {
        karst_say(text, "You do not know what it does. Using it may tell you.");
        return;
    }
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind ? item->kind : item->look];
    karst_say(text, "%s", kind->help);
    if (class == CLASS_WEAPON || class == CLASS_MISSILE)
        karst_say(text, " Damage %d to %d.", kind->power.count,
                  kind->power.count * kind->power.sides);
    if (kind->armour)
        karst_say(text, " Armour %+d.", kind->armour);
    if (kind->accuracy)
        karst_say(text, " Aim %+d.", kind->accuracy);
    if (kind->damage)
        karst_say(text, " Damage %+d.", kind->damage);
}

const char *crawl_use_of(const struct crawl_seen_item *item)
{
    if (!(item->flags & ITEM_IN_USE))
        return "";
    return look_class(item->look) == CLASS_WEAPON ? "wielded" : "worn";
}

const char *crawl_hunger_of(const struct crawl_seen_hero *hero)
{
    if (hero->food < FOOD_WEAK)
        return hero->food > 0 ? "weak" : "starving";
    return hero->food < FOOD_HUNGRY ? "hungry" : NULL;
}

static void say_where(struct karst_text *text, int square)
{
    karst_say(text, " at %d %d", square_x(square), square_y(square));
}

void crawl_describe(const struct karst_frame *frame, struct karst_text *text)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_seen_hero *hero = &view->hero;
    karst_say(text, "You are");
    say_where(text, hero->square);
    karst_say(text, " on depth %d, with %d of %d health and %d gold", view->depth, hero->health,
              hero->max_health, hero->gold);
    for (int effect = 0; effect < CONDITIONS; effect++)
        if (conditions_have(hero->conditions, effect))
            karst_say(text, ", %s", crawl_effects[effect].name);
    if (crawl_hunger_of(hero))
        karst_say(text, ", %s", crawl_hunger_of(hero));
    karst_say(text, ".\n");
    for (int i = 0; i < view->monster_count; i++) {
        karst_say(text, "In sight");
        say_where(text, view->monsters[i].square);
        karst_say(text, ": ");
        describe_monster(text, &view->monsters[i]);
        karst_say(text, "\n");
    }
    karst_say(text, "Your pack:");
    for (int slot = 0; slot < PACK_SLOTS; slot++) {
        const struct crawl_seen_item *item = &view->pack[slot];
        if (item->look == ITEM_NONE)
            continue;
        karst_say(text, "\n  %c  ", pack_letter(slot));
        crawl_say_item(text, item, ARTICLE_A);
        karst_say(text, "%s%s", *crawl_use_of(item) ? ", " : "", crawl_use_of(item));
    }
}
