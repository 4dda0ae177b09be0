/* Commands as bytes, and which of them may be given. Legality goes by the view alone, so neither a
 * refusal nor the list of legal actions can give a secret away. */
#include "core/games/crawl/commands.h"

#define OF(class) .classes = 1 << CLASS_##class

enum { ANY_CLASS = (1 << CLASSES) - 1, MOST_SEARCHES = 200 };

const struct crawl_verb_kind crawl_verbs[VERBS] = {
    [VERB_MOVE] = {"move", .takes = TAKES_DIRECTION},
    [VERB_RUN] = {"run", .takes = TAKES_DIRECTION},
    [VERB_TRAVEL] = {"travel", .takes = TAKES_SQUARE},
    [VERB_EXPLORE] = {.name = "explore"},
    [VERB_SEARCH] = {"search", TAKES_NUMBER, .least = 1, .most = MOST_SEARCHES},
    [VERB_REST] = {.name = "rest"},
    [VERB_WAIT] = {.name = "wait"},
    [VERB_PICKUP] = {"pickup", TAKES_NUMBER, .most = MAX_UNDERFOOT},
    [VERB_DROP] = {"drop", TAKES_SLOT, .classes = ANY_CLASS},
    [VERB_WIELD] = {"wield", TAKES_SLOT, OF(WEAPON)},
    [VERB_WEAR] = {"wear", TAKES_SLOT, OF(ARMOUR) | 1 << CLASS_RING},
    [VERB_REMOVE] = {"remove", TAKES_SLOT, OF(WEAPON) | 1 << CLASS_ARMOUR | 1 << CLASS_RING},
    [VERB_EAT] = {"eat", TAKES_SLOT, OF(FOOD)},
    [VERB_QUAFF] = {"quaff", TAKES_SLOT, OF(POTION)},
    [VERB_READ] = {"read", TAKES_SLOT, OF(SCROLL)},
    [VERB_ZAP] = {"zap", TAKES_SLOT | TAKES_DIRECTION, OF(WAND)},
    [VERB_THROW] = {"throw", TAKES_SLOT | TAKES_DIRECTION, .classes = ANY_CLASS},
    [VERB_APPLY] = {"apply", TAKES_SLOT, OF(TOOL)},
    [VERB_OPEN] = {"open", .takes = TAKES_DIRECTION},
    [VERB_CLOSE] = {"close", .takes = TAKES_DIRECTION},
    [VERB_KICK] = {"kick", .takes = TAKES_DIRECTION},
    [VERB_ATTACK] = {"attack", .takes = TAKES_DIRECTION},
    [VERB_DOWN] = {.name = "down"},
    [VERB_UP] = {.name = "up"},
    [VERB_DRINK] = {.name = "drink"},
    [VERB_BECOME] = {"become", TAKES_NUMBER, .most = ROLES - 1},
    [VERB_WIZARD_MAP] = {.name = "/map"},
    [VERB_WIZARD_LEVEL] = {"/level", TAKES_NUMBER, .least = 1, .most = LEVELS},
    [VERB_WIZARD_TELEPORT] = {"/teleport", .takes = TAKES_SQUARE},
    [VERB_WIZARD_CREATE] = {"/create", TAKES_NUMBER, .least = FIRST_MONSTER, .most = UINT8_MAX},
    [VERB_WIZARD_WISH] = {"/wish", TAKES_NUMBER, .least = ITEM_GOLD, .most = UINT8_MAX},
    [VERB_WIZARD_IDENTIFY] = {.name = "/identify"},
};

const char *const crawl_direction_names[DIRECTIONS] = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
const char *const crawl_direction_words[DIRECTIONS] = {"north", "north-east", "east", "south-east",
                                                       "south", "south-west", "west", "north-west"};

int crawl_verb_for(const struct crawl_seen_item *item)
{
    if (item->flags & ITEM_IN_USE)
        return VERB_REMOVE;
    for (int verb = VERB_WIELD; verb <= VERB_APPLY; verb++)
        if (verb != VERB_THROW && crawl_verbs[verb].classes >> look_class(item->look) & 1)
            return verb;
    return look_class(item->look) == CLASS_MISSILE ? VERB_THROW : VERB_DROP;
}

int crawl_displaced_by(const struct crawl_view *view, int slot)
{
    int place = crawl_item_kinds[view->pack[slot].look].slot, displaced = -1, count = 0;
    for (int other = 0; other < PACK_SLOTS; other++) {
        const struct crawl_seen_item *item = &view->pack[other];
        if (item->flags & ITEM_IN_USE && crawl_item_kinds[item->look].slot == place) {
            displaced = other;
            count++;
        }
    }
    return count >= (place == SLOT_FINGER ? RING_FINGERS : 1) ? displaced : -1;
}

int crawl_stairs_for(const struct crawl_view *view, int verb)
{
    if (verb == VERB_UP)
        return crawl_find_terrain(view->terrain, TERRAIN_STAIRS_UP);
    if (view->terrain[view->hero.square] == TERRAIN_CAVE_MOUTH)
        return view->hero.square;
    return crawl_find_terrain(view->terrain, TERRAIN_STAIRS_DOWN);
}

/* Writes a sentence around an item's name, and returns false. */
static bool refuse_item(struct karst_text *why, const char *before,
                        const struct crawl_seen_item *item, const char *after)
{
    if (why) {
        karst_say(why, "%s", before);
        crawl_say_item(why, item, ARTICLE_THE);
    }
    return karst_say(why, "%s", after);
}

static bool allows_putting_on(const struct crawl_view *view, int slot, struct karst_text *why)
{
    const struct crawl_seen_item *item = &view->pack[slot];
    int displaced = crawl_displaced_by(view, slot);
    if (item->flags & ITEM_IN_USE)
        return refuse_item(why, "You are already using ", item, ".");
    if (displaced >= 0 && look_class(item->look) == CLASS_RING)
        return karst_say(why, "You are wearing two rings. Remove one first.");
    if (displaced >= 0 && view->pack[displaced].flags & ITEM_CURSED)
        return refuse_item(why, "You cannot be rid of ", &view->pack[displaced], ".");
    return true;
}

static bool allows_item(const struct crawl_view *view, struct crawl_command command,
                        struct karst_text *why)
{
    const struct crawl_seen_item *item = &view->pack[command.slot];
    const struct crawl_verb_kind *verb = &crawl_verbs[command.verb];
    if (item->look == ITEM_NONE)
        return why &&
               karst_say(why, "You have nothing under the letter %c.", pack_letter(command.slot));
    if (!(verb->classes >> look_class(item->look) & 1)) {
        karst_say(why, "You cannot %s ", verb->name);
        refuse_item(why, "", item, ".");
        int proper = crawl_verb_for(item);
        return proper != VERB_REMOVE && proper != VERB_DROP &&
               karst_say(why, " You could %s it.", crawl_verbs[proper].name);
    }
    bool is_stuck = item->flags & ITEM_IN_USE && item->flags & ITEM_CURSED;
    switch (command.verb) {
    case VERB_WIELD:
    case VERB_WEAR:
        return allows_putting_on(view, command.slot, why);
    case VERB_EAT:
        return view->hero.food < FOOD_FULL || karst_say(why, "You are too full to eat.");
    case VERB_READ:
        return !conditions_have(view->hero.conditions, EFFECT_BLIND) ||
               karst_say(why, "You cannot read while you are blind.");
    case VERB_ZAP:
        return !(item->flags & ITEM_KNOWN) || item->bonus > 0 ||
               refuse_item(why, "There is nothing left in ", item, ".");
    case VERB_REMOVE:
        if (!(item->flags & ITEM_IN_USE))
            return refuse_item(why, "You are not using ", item, ".");
        break;
    case VERB_THROW:
        if (item->flags & ITEM_IN_USE && !is_stuck)
            return refuse_item(why, "You are using ", item, ". Remove it first.");
        break;
    default:
        break;
    }
    if (item->look == ITEM_PRIZE)
        return karst_say(why, "You have come too far to let go of the Pearl.");
    return !is_stuck || refuse_item(why, "You cannot be rid of ", item, ".");
}

static bool allows_picking_up(const struct crawl_view *view, int number, struct karst_text *why)
{
    if (view->underfoot_count == 0)
        return karst_say(why, "There is nothing here to pick up.");
    if (number > view->underfoot_count)
        return karst_say(why, "The things here are numbered 1 to %d.", view->underfoot_count);
    if (number > 0) {
        const struct crawl_seen_item *item = &view->underfoot[number - 1];
        return !(item->flags & ITEM_FOR_SALE) || crawl_price(item) <= view->hero.gold ||
               karst_say(why, "That costs %d gold, and you have %d.", crawl_price(item),
                         view->hero.gold);
    }
    for (int i = 0; i < view->underfoot_count; i++)
        if (!(view->underfoot[i].flags & ITEM_FOR_SALE))
            return true;
    return karst_say(why, "That is for sale, at %d gold. Say \"pickup 1\" to buy it.",
                     crawl_price(&view->underfoot[0]));
}

static bool allows_step(const struct crawl_view *view, int square, struct karst_text *why)
{
    int terrain = view->terrain[square];
    if (terrain_allows(terrain, PASS_SOMEHOW) || crawl_seen_at(view, square))
        return true;
    karst_say(why, "The way is barred by ");
    if (why)
        crawl_say_terrain(why, terrain, ARTICLE_A);
    return karst_say(why, ".");
}

static bool allows_wizard(const struct crawl_view *view, struct crawl_command command,
                          struct karst_text *why)
{
    int kind = command.number;
    switch (command.verb) {
    case VERB_WIZARD_LEVEL:
        return !view->is_own_level || karst_say(why, "This dungeon has only one level.");
    case VERB_WIZARD_CREATE:
        return (kind < crawl_monster_kind_count &&
                crawl_monster_kinds[kind].since <= view->rules) ||
               karst_say(why, "These rules have no such monster.");
    case VERB_WIZARD_WISH:
        return (kind < crawl_item_kind_count && crawl_item_kinds[kind].since <= view->rules &&
                crawl_item_kinds[kind].name) ||
               karst_say(why, "These rules have no such item.");
    default:
        return true;
    }
}

bool crawl_allows(const struct crawl_view *view, struct crawl_command command,
                  struct karst_text *why)
{
    if (crawl_verbs[command.verb].takes & TAKES_SLOT)
        return allows_item(view, command, why);
    int here = view->hero.square, next = square_next(here, command.direction);
    switch (command.verb) {
    case VERB_MOVE:
    case VERB_RUN:
        return allows_step(view, next, why);
    case VERB_TRAVEL:
        return command.square != here || karst_say(why, "You are there already.");
    case VERB_PICKUP:
        return allows_picking_up(view, command.number, why);
    case VERB_OPEN:
        return terrain_allows(view->terrain[next], PASS_OPEN | PASS_FORCE) ||
               karst_say(why, "There is no closed door there.");
    case VERB_CLOSE:
        return view->terrain[next] == TERRAIN_OPEN_DOOR ||
               karst_say(why, "There is no open door there.");
    case VERB_DOWN:
    case VERB_UP:
        return crawl_stairs_for(view, command.verb) != NOWHERE ||
               karst_say(why, "You know of no way %s on this level.",
                         crawl_verbs[command.verb].name);
    case VERB_DRINK:
        return view->terrain[here] == TERRAIN_FOUNTAIN ||
               karst_say(why, "There is no fountain here. To drink a potion, quaff it.");
    case VERB_BECOME:
        return view->may_choose_role || karst_say(why, "It is too late to change your trade.");
    default:
        return allows_wizard(view, command, why);
    }
}

/* Flattened, the command stays in registers. */
__attribute__((flatten)) bool crawl_allows_input(const struct crawl_view *view,
                                                 const struct karst_input *input,
                                                 struct karst_text *why)
{
    struct crawl_command command;
    if (!crawl_decode(input, &command))
        return karst_say(why, "That is no command of Crawl's.");
    return crawl_allows(view, command, why);
}
