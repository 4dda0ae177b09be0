/* The sentences for Wumpus's events, and its instructions. */
#include "core/games/wumpus/state.h"
#include "core/text.h"

static void say_rooms(struct karst_text *text, const int32_t *rooms, int count, const char *last)
{
    for (int i = 0; i < count; i++) {
        text_separate(text, i, count, last);
        karst_say(text, "%d", (int)rooms[i]);
    }
}

static void say_count(struct karst_text *text, int count, const char *one, const char *many)
{
    if (count == 0)
        karst_say(text, "no %s", many);
    else
        karst_say(text, "%d %s", count, count == 1 ? one : many);
}

static void say_opening(const int32_t *args, int seats, struct karst_text *text)
{
    karst_say(text, "HUNT THE WUMPUS\nUnder the hill lie %d rooms, with %d tunnels from each.\n",
              (int)args[0], (int)args[1]);
    karst_say(text, "In the dark are ");
    say_count(text, args[2], "pit", "pits");
    karst_say(text, ", ");
    say_count(text, args[3], "roost of bats", "roosts of bats");
    karst_say(text, " and one sleeping wumpus.\n%s ", seats > 1 ? "Each of you has" : "You have");
    say_count(text, args[4], "crooked arrow", "crooked arrows");
    karst_say(text, ".");
}

static void say_dealt(int cave, const char *name, int seats, struct karst_text *text)
{
    karst_say(text, "\n");
    if (seats > 1)
        karst_say(text, "%s takes the lantern. ", name);
    if (cave == 1)
        karst_say(text, "You let yourself down the rope.");
    else
        karst_say(text, "You pull your arrow free and climb down to cave %d.", cave);
}

static void say_stands(const struct karst_event *event, struct karst_text *text)
{
    karst_say(text, "Room %d. Tunnels lead to ", (int)event->args[0]);
    say_rooms(text, event->args + 3, event->count - 3, "and");
    karst_say(text, ". You have ");
    say_count(text, event->args[1], "arrow", "arrows");
    karst_say(text, ".");
    if (event->args[2] & SENSE_WUMPUS)
        karst_say(text, "\nThe air is rank with the smell of wumpus.");
    if (event->args[2] & SENSE_PIT)
        karst_say(text, "\nA cold draught from a pit tugs at your lantern.");
    if (event->args[2] & SENSE_BATS)
        karst_say(text, "\nYou hear bats shuffling their wings.");
}

static void say_flew(const struct karst_event *event, struct karst_text *text)
{
    karst_say(text, event->args[0] ? "The arrow glances off the rock and goes its own way, "
                                   : "The arrow hums away ");
    karst_say(text, event->count > 2 ? "through rooms " : "into room ");
    say_rooms(text, event->args + 1, event->count - 1, "and");
    karst_say(text, ".");
}

static void say_ended(const int32_t *args, const char *name, struct karst_text *text)
{
    static const char *const endings[] = {
        [WUMPUS_WON] = "A bellow, a slither, a long silence. You have killed the wumpus!",
        [WUMPUS_EATEN] = "The wall is warm, and it is breathing. The wumpus eats you.",
        [WUMPUS_PIT] = "There is no floor. You fall into the pit, and have time to think it over.",
        [WUMPUS_SHOT_SELF] = "You know that hum. Your own arrow takes you from behind.",
        [WUMPUS_OUT_OF_ARROWS] = "That was your last arrow, and the wumpus can count.",
        [WUMPUS_CLIMBED_OUT] = "You find the rope and climb out into the daylight.",
    };
    if (args[1] == 0)
        karst_say(text, "%s has had enough, and climbs out alone.", name);
    else if (args[2])
        karst_say(text, "Heavy feet come down the tunnel. The wumpus finds you, and eats you.");
    else
        karst_say(text, "%s", endings[args[0]]);
}

static void say_revealed(const struct karst_event *event, struct karst_text *text)
{
    int pits = event->args[1], roosts = event->count - 2 - pits;
    karst_say(text, "The wumpus was in room %d", (int)event->args[0]);
    if (pits > 0)
        karst_say(text, "; the pit%s in ", text_plural(pits));
    say_rooms(text, event->args + 2, pits, "and");
    if (roosts > 0)
        karst_say(text, "; the bats in ");
    say_rooms(text, event->args + 2 + pits, roosts, "and");
    karst_say(text, ".");
}

void wumpus_words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    const int32_t *args = event->args;
    switch ((enum wumpus_event)event->kind) {
    case WUMPUS_OPENING:
        say_opening(args, seats, text);
        break;
    case WUMPUS_DEALT:
        say_dealt(args[0], names[event->seat], seats, text);
        break;
    case WUMPUS_STANDS:
        say_stands(event, text);
        break;
    case WUMPUS_WALKED:
        break;
    case WUMPUS_WOKEN:
        karst_say(text, "You tread on something soft in room %d. It wakes.", (int)args[0]);
        break;
    case WUMPUS_CARRIED:
        karst_say(text, "Bats! They haul you out of room %d and drop you in room %d.", (int)args[0],
                  (int)args[1]);
        break;
    case WUMPUS_ROOSTED:
        karst_say(text, "More bats, but these have heard how heavy you are, and let you be.");
        break;
    case WUMPUS_FLEW:
        say_flew(event, text);
        break;
    case WUMPUS_MISSED:
        karst_say(text, "It clatters on bare stone. Somewhere, the snoring stops.");
        break;
    case WUMPUS_STIRRED:
        karst_say(text, "The wumpus pads from room %d to room %d.", (int)args[0], (int)args[1]);
        break;
    case WUMPUS_ENDED:
        say_ended(args, names[event->seat], text);
        break;
    case WUMPUS_REVEALED:
        say_revealed(event, text);
        break;
    case WUMPUS_CALLED_OFF:
        karst_say(text, "%s calls off the expedition, which ends the game for everybody.",
                  names[event->seat]);
        break;
    }
}

void wumpus_instructions(const struct karst_setup *setup, struct karst_text *text)
{
    struct wumpus_rules rules = wumpus_rules_from(setup->settings);
    karst_say(text, "Work out where the wumpus is, and shoot it without walking in on it.\n\n"
                    "  move 5        take the tunnel to room 5 (or m 5, or just 5)\n");
    karst_say(text, "  shoot 2 3 4   send an arrow through up to %d room%s (or s 2 3 4)\n",
              rules.range, text_plural(rules.range));
    karst_say(text, "  climb         end the expedition%s and see the standings\n\n",
              setup->seats > 1 ? " for everybody" : "");
    karst_say(text, "You smell the wumpus from %d tunnel%s away. ", rules.smell,
              text_plural(rules.smell));
    karst_say(text, rules.startle ? "Walk in on it and it wakes; if it stays, it eats you.\n"
                                  : "Walk in on it and it eats you.\n");
    karst_say(text, "You feel a pit's draught from next door. Walk in, and you fall.\n"
                    "You hear bats from next door. Walk in, and they drop you anywhere at all.\n"
                    "Where no tunnel leads to the next room that you name, the arrow picks its "
                    "own, and it can come back to you.\n");
    karst_say(text, "A miss wakes the wumpus, which moves one room %u time%s in %u. ",
              (unsigned)rules.moves, text_plural(rules.moves), (unsigned)rules.moves_out_of);
    karst_say(text, "Run out of arrows and the hunt is lost.");
    if (rules.depth != 1)
        karst_say(text, "\nA kill gives one arrow back and leads to a fresh cave. "
                        "Most kills ranks first, then most arrows, then fewest steps.");
}
