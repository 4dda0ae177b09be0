/* Quest's sentences, but for the townsfolk's. */
#include <string.h>

#include "core/games/quest/events.h"
#include "core/games/quest/townsfolk.h"

const struct karst_event_kind quest_event_kinds[QUEST_EVENTS + 1] = {
    [QUEST_ENTERED] = {"entered", false},
    [QUEST_STRUCK] = {"struck", false},
    [QUEST_WAS_STRUCK] = {"was_struck", false},
    [QUEST_KILLED] = {"killed", false},
    [QUEST_KING_FELL] = {"king_fell", true},
    [QUEST_DIED] = {"died", true},
    [QUEST_REVIVED] = {"revived", false},
    [QUEST_TOOK] = {"took", false},
    [QUEST_OPENED] = {"opened", false},
    [QUEST_UNCOVERED] = {"uncovered", true},
    [QUEST_TALKED] = {"talked", false},
    [QUEST_PASSED] = {"passed", false},
    [QUEST_LIT] = {"lit", false},
    [QUEST_EARNED] = {"earned", true},
};

const struct karst_feat quest_feats[FEATS + 1] = {
    [FEAT_TALK] = {"Well met", "talk to somebody"},
    [FEAT_CHEST] = {"Lid lifter", "open a chest"},
    [FEAT_WEAPON] = {"Better than a stick", "find a weapon"},
    [FEAT_ARMOUR] = {"Dressed for it", "find some armour"},
    [FEAT_POTION] = {"Fireproof", "drink a fire potion"},
    [FEAT_SHORE] = {"Wet feet", "reach the shore"},
    [FEAT_FOREST] = {"Under the yews", "reach the forest"},
    [FEAT_GRAVEYARD] = {"Only visiting", "reach the graveyard"},
    [FEAT_CAVES] = {"Mind your head", "enter a cave"},
    [FEAT_DESERT] = {"Dry as a bone", "reach the desert"},
    [FEAT_LAVA_FIELDS] = {"Warm underfoot", "reach the lava fields"},
    [FEAT_LAIR] = {"Uninvited", "reach the Great Kiln"},
    [FEAT_VOLES] = {"Turnips avenged", "fell 10 voles in one world"},
    [FEAT_KILLS] = {"Half a hundred", "fell 50 monsters in one world"},
    [FEAT_ESCAPE] = {"Clean heels", "outrun a monster"},
    [FEAT_REVIVALS] = {"Hard to keep down", "revive 3 times in one world"},
    [FEAT_HIDDEN_CHEST] = {"A promise kept", "open a chest that was hidden"},
    [FEAT_PORTAL] = {"Short cut", "step through a portal"},
    [FEAT_HERMIT] = {"Unwanted company", "find the hermit"},
    [FEAT_KING] = {"The fire goes out", "help to fell the Kiln King"},
};

int quest_feat_count(uint32_t feats)
{
    int count = 0;
    for (; feats; feats &= feats - 1)
        count++;
    return count;
}

const char *quest_article(const char *noun)
{
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

static void say_taking(struct karst_text *text, const char *name, int item, int health)
{
    const char *noun = quest_item_names[item];
    if (item == FIRE_POTION)
        karst_say(text, "%s drinks a fire potion, and blazes.", name);
    else if (item < FIRST_WEAPON)
        karst_say(text, "%s %s a %s, and mends by %d.", name, item == FLASK ? "drains" : "eats",
                  noun, health);
    else
        karst_say(text, "%s %s %s %s.", name, item < FIRST_ARMOUR ? "takes up" : "puts on",
                  quest_article(noun), noun);
}

/* Blows have no words, since there are so many. */
void quest_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text)
{
    const char *name = names[event->seat];
    const int32_t *args = event->args;
    (void)seats;
    switch (event->kind) {
    case QUEST_ENTERED:
        karst_say(text, "%s comes to %s.", name, quest_region_names[args[0]]);
        break;
    case QUEST_KILLED:
        karst_say(text, "%s fells the %s", name, quest_monster_kinds[args[0]].name);
        if (args[1] != NO_ITEM)
            karst_say(text, ", which leaves %s %s", quest_article(quest_item_names[args[1]]),
                      quest_item_names[args[1]]);
        karst_say(text, ".");
        break;
    case QUEST_KING_FELL:
        karst_say(text, "The Great Kiln goes cold. Far to the south, a spring begins to run.");
        break;
    case QUEST_DIED:
        karst_say(text, "%s falls to the %s.", name, quest_monster_kinds[args[0]].name);
        break;
    case QUEST_REVIVED:
        karst_say(text, "%s wakes beside a beacon.", name);
        break;
    case QUEST_TOOK:
        say_taking(text, name, args[0], args[1]);
        break;
    case QUEST_OPENED:
        karst_say(text, "%s opens a chest, and finds %s %s.", name,
                  quest_article(quest_item_names[args[0]]), quest_item_names[args[0]]);
        break;
    case QUEST_UNCOVERED:
        karst_say(text, "With its guards gone, a chest appears.");
        break;
    case QUEST_TALKED:
        karst_say(text, "The %s says to %s: \"%s\"", quest_townsfolk[args[0]].name, name,
                  quest_townsfolk[args[0]].lines[args[1]]);
        break;
    case QUEST_LIT:
        karst_say(text, "%s lights a beacon.", name);
        break;
    case QUEST_EARNED:
        karst_say(text, "%s earns \"%s\": %s.", name, quest_feats[args[0]].name,
                  quest_feats[args[0]].help);
        break;
    default:
        break;
    }
}

void quest_instructions(const struct karst_setup *setup, struct karst_text *text)
{
    (void)setup;
    karst_say(
        text,
        "At the north end of the island the Kiln King is burning the hills for lime. Put him out.\n"
        "\n"
        "Monsters leave weapons, armour and things to mend with. Walk over one to take it, if it is "
        "better than what you have. Out of a fight you mend by yourself, and you can outrun "
        "anything. If you fall, you wake by the last beacon that you lit, with all your gear.\n"
        "\n"
        "With --skin plain you type orders, and go on with the last until you give another:\n"
        "  walk n        or s, e or w; \"stop\" stops\n"
        "  go X Y        walk there by the shortest way\n"
        "  target ID     fight it, talk to it, open it or fetch it\n"
        "  act           the same for what is next to you, or a monster within 3 tiles\n"
        "  revive        stand up again\n"
        "  look          what is in sight, with places and ids");
}
