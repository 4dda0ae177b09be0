/* Events as sentences. Moves have none and an attack has one line, so a busy turn stays short. */
#include <string.h>

#include "core/games/delve/state.h"
#include "core/text.h"

/* The player whom a sentence is about. Somebody who delves alone is "you". */
struct subject {
    struct karst_text *text;
    const char *name; /* NULL for "you" */
};

/* Begins a sentence: "You miss" or "ana misses". */
static void say_does(struct subject subject, const char *verb)
{
    bool ends_in_s = verb[strlen(verb) - 1] == 's';
    if (subject.name)
        karst_say(subject.text, "%s %s%s", subject.name, verb, ends_in_s ? "es" : "s");
    else
        karst_say(subject.text, "You %s", verb);
}

static const char *article(const char *word)
{
    return strchr("aeiou", word[0]) ? "an" : "a";
}

enum detail { NAME_ONLY, WITH_EFFECT };

static void say_item(const int32_t *args, enum detail detail, struct karst_text *text)
{
    struct delve_item item = delve_item_from(args);
    char name[64];
    struct karst_text naming = TEXT(name);
    delve_item_name(&item, &naming);
    karst_say(text, "%s %s", article(name), name);
    if (detail == WITH_EFFECT) {
        karst_say(text, " (");
        delve_item_effect(&item, text);
        karst_say(text, ")");
    }
}

/* `goods` is some coin and then items, in `count` arguments. */
static void say_goods(const int32_t *goods, int count, enum detail detail, struct karst_text *text)
{
    int items = count / DELVE_ITEM_ARGS, things = items + (goods[0] > 0);
    for (int i = 0; i < things; i++) {
        text_separate(text, i, things, "and");
        if (i < items)
            say_item(goods + 1 + i * DELVE_ITEM_ARGS, detail, text);
        else
            karst_say(text, "%d coin%s", (int)goods[0], text_plural(goods[0]));
    }
}

static void say_entered(const struct karst_event *event, struct karst_text *text)
{
    static const char *const numbers[DELVE_MAX_MONSTERS + 1] = {
        NULL, NULL, "two", "three", "four", "five", "six", "seven", "eight"};
    int room = event->args[0], depth = event->args[1], heads[DELVE_PLAYER] = {0}, kinds = 0;
    for (int i = 3; i < event->count; i++)
        kinds += heads[event->args[i]]++ == 0;
    if (room > 1)
        karst_say(text, "The stairs are long, and wounds mend by %d on the way down.\n",
                  DELVE_STAIRS_MEND);
    if (depth > 1)
        karst_say(text, "Room %d of %d. ", room, depth);
    karst_say(text, "The lamp finds ");
    for (int species = DELVE_RAT, said = 0; species <= DELVE_OGRE; species++) {
        const char *name = delve_species[species].name;
        int count = heads[species];
        if (count == 0)
            continue;
        text_separate(text, said++, kinds, "and");
        karst_say(text, "%s %s%s", count > 1 ? numbers[count] : article(name), name,
                  text_plural(count));
    }
    karst_say(text, event->args[2] ? ". There is a shrine." : ".");
}

static void say_mapped(const int32_t *letters, struct karst_text *text)
{
    for (int y = 0; y < DELVE_HEIGHT; y++) {
        karst_say(text, y == 0 ? " " : "\n ");
        for (int x = 0; x < DELVE_WIDTH; x++)
            karst_say(text, " %c", (int)letters[y * DELVE_WIDTH + x]);
    }
}

static void say_blocked(struct subject subject, int direction, int species)
{
    say_does(subject, "bump");
    if (species == DELVE_NOBODY)
        karst_say(subject.text, " into stone");
    else if (species == DELVE_PLAYER)
        karst_say(subject.text, " into a friend");
    else
        karst_say(subject.text, " into the %s", delve_species[species].name);
    karst_say(subject.text, " to the %s.", delve_directions[direction]);
}

static void say_struck(struct subject subject, const int32_t *args)
{
    static const char *const verbs[] = {"hit", "cut", "shoot", "sear"};
    const char *monster = delve_species[args[1]].name;
    int damage = args[2], left = args[3];
    say_does(subject, damage > 0 ? verbs[args[4]] : "miss");
    if (damage == 0)
        karst_say(subject.text, " the %s.", monster);
    else if (left > 0)
        karst_say(subject.text, " the %s for %d (%d left).", monster, damage, left);
    else
        karst_say(subject.text, " the %s for %d, and it dies.", monster, damage);
}

static void say_mauled(struct subject subject, const int32_t *args)
{
    static const char *const bare[] = {NULL, "nips", "jabs", "bites", "clubs"};
    static const char *const armed[] = {NULL, "cuts", "shoots", "sears"};
    const char *monster = delve_species[args[1]].name,
               *victim = subject.name ? subject.name : "you";
    const char *verb = args[4] == DELVE_NOTHING ? bare[args[1]] : armed[args[4]];
    int damage = args[2], left = args[3];
    if (damage == 0) {
        karst_say(subject.text, "The %s misses %s.", monster, victim);
    } else if (left > 0) {
        karst_say(subject.text, "The %s %s %s for %d (%d left).", monster, verb, victim, damage,
                  left);
    } else {
        karst_say(subject.text, "The %s %s %s for %d. ", monster, verb, victim, damage);
        say_does(subject, "die");
        karst_say(subject.text, ".");
    }
}

static void say_took(struct subject subject, const int32_t *args, int count)
{
    int healed = args[0], stay = args[1];
    if (args[2] > 0 || count > 3) {
        say_does(subject, "take");
        karst_say(subject.text, " ");
        say_goods(args + 2, count - 2, WITH_EFFECT, subject.text);
        if (healed > 0)
            karst_say(subject.text, ", and heal%s by %d", subject.name ? "s" : "", healed);
        karst_say(subject.text, stay > 0 ? ". " : ".");
    }
    if (stay > 0) {
        say_does(subject, "leave");
        karst_say(subject.text, " %d item%s lying: the pack is full.", stay, text_plural(stay));
    }
}

static void say_dropped(struct subject subject, const int32_t *item)
{
    say_does(subject, item[0] ? "drop" : "find");
    karst_say(subject.text, item[0] ? " " : " nothing to drop");
    if (item[0])
        say_item(item, NAME_ONLY, subject.text);
    karst_say(subject.text, ".");
}

static void say_prayed(struct subject subject, int mended, int health, bool hurt)
{
    say_does(subject, mended > 0 ? "give" : "pass");
    if (mended > 0)
        karst_say(subject.text, " the shrine %d coins for %d health (%d now). It goes dark.",
                  mended * DELVE_SHRINE_PRICE, mended, health);
    else if (hurt)
        karst_say(subject.text, " the shrine, which wants %d coins a point.", DELVE_SHRINE_PRICE);
    else
        karst_say(subject.text, " the shrine, with nothing to mend.");
}

static void say_ended(const int32_t *args, int seats, struct karst_text *text)
{
    const char *party = seats > 1 ? "The party climbs" : "You climb";
    int room = args[1], depth = args[2];
    if (args[0] == DELVE_WIPED)
        karst_say(text, "The lamp rolls away and goes out. The delve ends in room %d.", room);
    else if (args[0] == DELVE_WITHDREW)
        karst_say(text, "Time is up. %s out, and leave%s room %d to the monsters.", party,
                  seats > 1 ? "s" : "", room);
    else if (depth > 1 && room == depth)
        karst_say(text, "The last room is cleared. %s all the way back to daylight.", party);
    else
        karst_say(text, "%s back to daylight, with %d room%s cleared.", party, room,
                  text_plural(room));
}

static void say_hauled(struct subject subject, const int32_t *args, int count)
{
    say_does(subject, "bring");
    karst_say(subject.text, " home ");
    say_goods(args + 1, count - 1, NAME_ONLY, subject.text);
    if (args[0] == 0)
        karst_say(subject.text, "nothing but the story");
    else if (count > 2)
        karst_say(subject.text, ": a haul worth %d", (int)args[0]);
    karst_say(subject.text, ".");
}

/* Events about the room and its monsters. */
static void say_scene(const struct karst_event *event, int seats, struct karst_text *text)
{
    const int32_t *args = event->args;
    switch (event->kind) {
    case DELVE_ENTERED:
        say_entered(event, text);
        break;
    case DELVE_MAPPED:
        say_mapped(args, text);
        break;
    case DELVE_SPILLED:
        karst_say(text, "On the floor: ");
        say_goods(args + 2, event->count - 2, NAME_ONLY, text);
        karst_say(text, ".");
        break;
    case DELVE_LOOTED:
        karst_say(text, "The %s snatches ", delve_species[args[1]].name);
        say_goods(args + 4, event->count - 4, WITH_EFFECT, text);
        karst_say(text, ".");
        break;
    case DELVE_QUIET:
        karst_say(text, "The room falls quiet. Gather what you like, then %ssay %s\"leave\".",
                  seats > 1 ? "all " : "", args[0] ? "\"descend\" or " : "");
        break;
    case DELVE_STAIRS:
        karst_say(text, "Room %d is cleared, and stairs lead down. Say \"descend\" or \"leave\"%s.",
                  (int)args[0], seats > 1 ? "; it takes all of you to descend" : "");
        break;
    case DELVE_ENDED:
        say_ended(args, seats, text);
        break;
    default:
        break;
    }
}

void delve_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text)
{
    const int32_t *args = event->args;
    struct subject subject = {text, seats > 1 && event->seat >= 0 ? names[event->seat] : NULL};
    switch (event->kind) {
    case DELVE_BLOCKED:
        say_blocked(subject, args[0], args[1]);
        break;
    case DELVE_SWUNG:
        say_does(subject, "strike");
        karst_say(text, " %s, at nothing.", delve_directions[args[0]]);
        break;
    case DELVE_HELD:
        say_does(subject, "hold");
        karst_say(text, " back: %s is in the way.", names[args[0]]);
        break;
    case DELVE_STRUCK:
    case DELVE_SLEW:
        say_struck(subject, args);
        break;
    case DELVE_MAULED:
    case DELVE_FELL:
        say_mauled(subject, args);
        break;
    case DELVE_TOOK:
        say_took(subject, args, event->count);
        break;
    case DELVE_DROPPED:
        say_dropped(subject, args);
        break;
    case DELVE_PRAYED:
        say_prayed(subject, args[0], args[1], args[2]);
        break;
    case DELVE_WAITED:
        say_does(subject, "wait");
        karst_say(text, " to %s.", args[0] == DELVE_DESCEND ? "descend" : "leave");
        break;
    case DELVE_PARTED:
        say_does(subject, "part");
        karst_say(text, " from the delve in room %d.", (int)args[0]);
        break;
    case DELVE_HAULED:
        say_hauled(subject, args, event->count);
        break;
    default:
        say_scene(event, seats, text);
    }
}

void delve_haul(const void *state, int seat, struct karst_text *text)
{
    const struct delve_actor *player = &((const struct delve *)state)->seen.players[seat];
    struct delve_args goods = {1, {player->coin}};
    delve_args_add(&goods, player->pack, player->held);
    if (player->hp > 0)
        say_goods(goods.args, goods.count, NAME_ONLY, text);
}

void delve_instructions(const struct karst_setup *setup, struct karst_text *text)
{
    int depth = (int)setup->settings[DELVE_SET_DEPTH].number;
    karst_say(text, "Kill the monsters, take what they leave, and come home alive.\n\n"
                    "  move n      step north, or s, e or w (m n, or just n)\n"
                    "  attack e    strike east, as far as your weapons reach (a e)\n"
                    "  drop        put down your least useful item (d)\n"
                    "  wait        let the turn go by (.)\n");
    if (depth > 1)
        karst_say(text, "  descend     once no monster lives, go down a room, if all say so\n");
    karst_say(text,
              "  leave       once no monster lives, go home with your haul\n\n"
              "  1-4 players   r rat   g goblin   h hound   O ogre   %% rubble   _ shrine\n"
              "  ) blade   } bow   / rod   [ armour   * charm   $ coin\n\n"
              "Walk over things to take them. A pack holds %d; the best of each kind counts.\n"
              "A bow reaches %d squares. A rod reaches %d and never misses. Friends block shots.\n"
              "A shrine mends a point for every %d coins, once. A room lasts %d turns at most.",
              DELVE_PACK, delve_kinds[DELVE_BOW].reach, delve_kinds[DELVE_ROD].reach,
              DELVE_SHRINE_PRICE, DELVE_ROOM_TURNS);
    if (depth > 1)
        karst_say(text,
                  "\nThere are %d rooms, with worse monsters and better loot below.\n"
                  "Stairs mend %d health. Only the living keep their haul.",
                  depth, DELVE_STAIRS_MEND);
}
