#include "core/games/crawl/ui/bindings.h"

#include <string.h>

#define CONTROL_D "\x04"
#define CONTROL_P "\x10"

const struct crawl_binding crawl_bindings[] = {
    {"o", "Explore", .verb = VERB_EXPLORE},
    {">", "Go down, or to the stairs down", .verb = VERB_DOWN},
    {"<", "Go up, or to the stairs up", .verb = VERB_UP},
    {"s", "Search for doors and traps", .verb = VERB_SEARCH},
    {"Z", "Rest until well", .verb = VERB_REST},
    {"e", "Eat", .verb = VERB_EAT},
    {"q", "Quaff a potion, or from a fountain", .verb = VERB_QUAFF},
    {"r", "Read a scroll", .verb = VERB_READ},
    {"z", "Zap a wand", .verb = VERB_ZAP},
    {"a", "Apply a tool", .verb = VERB_APPLY},
    {"t", "Throw", .verb = VERB_THROW},
    {"f", "Shoot at the nearest monster", .verb = VERBS},
    {"x", "Close in on the nearest monster", .verb = VERBS},
    {"i", "Look in your pack", .mode = MODE_PACK},
    {",g", "Pick up, or buy", .verb = VERB_PICKUP},
    {"d", "Drop", .verb = VERB_DROP},
    {"w", "Wield a weapon", .verb = VERB_WIELD},
    {"WP", "Wear armour or a ring", .verb = VERB_WEAR},
    {"TR", "Take something off", .verb = VERB_REMOVE},
    {".", "Wait a turn", .verb = VERB_WAIT},
    {"F", "Fight, without moving", .verb = VERB_ATTACK},
    {"D" CONTROL_D, "Kick", .verb = VERB_KICK},
    {"c", "Close a door", .verb = VERB_CLOSE},
    {"O", "Open a door", .verb = VERB_OPEN},
    {"_", "Travel to a square", .mode = MODE_TRAVEL},
    {";", "Look around", .mode = MODE_LOOK},
    {":", "Look here", .verb = VERBS},
    {"@", "Your figures", .mode = MODE_HERO},
    {"\\", "Discoveries", .mode = MODE_DISCOVERIES},
    {"M" CONTROL_P, "Earlier messages", .mode = MODE_HISTORY},
    {"m", "This menu", .mode = MODE_COMMANDS},
    {"+", "Zoom, on a touch screen", .verb = VERBS},
    {"=", "Digits walk, or make a count", .verb = VERBS},
    {"#", "Type a command", .verb = VERBS},
    {"A", "Ask for a hint", .mode = MODE_HINT},
    {"?", "How to play", .verb = VERBS},
    {"S", "Save and leave", .mode = MODE_SAVE},
    {0},
};

const struct crawl_binding *crawl_binding_of(int key)
{
    for (const struct crawl_binding *binding = crawl_bindings; binding->keys; binding++)
        if (key > 0 && key <= '~' && strchr(binding->keys, key))
            return binding;
    return NULL;
}

int crawl_key_for(int verb)
{
    const struct crawl_binding *binding = crawl_bindings;
    while (binding->keys && binding->verb != verb)
        binding++;
    return binding->keys ? binding->keys[0] : 0;
}

const char crawl_keys_help[] =
    "  arrows        walk, or attack, open or push what is in the way\n"
    "  h j k l       the same; y u b n are the diagonals, as on the number pad\n"
    "  Shift         with a direction, run\n"
    "  click or tap  travel there, or attack what is next to you\n"
    "  o             explore, until there is something to see\n"
    "  x             step towards the nearest monster, or attack it\n"
    "  > <           go down or up, or to the stairs\n"
    "  i             your pack: choose an item to see what it does, and use it\n"
    "  , d           pick up; drop\n"
    "  e q r z a     eat; quaff; read; zap; apply\n"
    "  w W T         wield; wear (or P); take off (or R)\n"
    "  f t           shoot at the nearest monster; throw\n"
    "  . s Z         wait; search (25s for 25 turns); rest until well\n"
    "  ; :           look around; look here\n"
    "  \\ M @         discoveries; earlier messages (or Ctrl-P); your figures\n"
    "  m             a menu of these and all the other commands\n"
    "  #             type a move in words, such as travel 40 10\n"
    "  S             save and leave\n";

const char crawl_legend[] =
    "  @             you; a letter is a monster\n"
    "  behind it     blue if it sleeps, red if it is hurt, green if peaceful\n"
    "  ) ( [         weapon; missile; armour\n"
    "  ! ? / =       potion; scroll; wand; ring\n"
    "  % & $ *       food; tool; gold; the Pearl\n"
    "  < > + '       stairs up; stairs down; closed door; open door\n"
    "  ^ { 0 8       trap; fountain; boulder; column\n"
    "  ~ : ,         deep water; chasm; rubble or moss\n\n";
