/* Turns events into sentences, and says how to play. */
#include <string.h>

#include "core/games/crawl/rules.h"

static const char *const sentences[CRAWL_EVENT_KINDS] = {
#define EVENT(constant, name, weight, sentence) sentence,
#include "core/games/crawl/event_list.h"
#undef EVENT
};

static const struct {
    const char *hits, *misses;
} manners[MANNERS] = {
    [MANNER_BITE] = {"bites", "snaps at the air"},
    [MANNER_CLAW] = {"claws you", "swipes and misses"},
    [MANNER_STING] = {"stings", "misses"},
    [MANNER_TOUCH] = {"touches you", "reaches for you and misses"},
    [MANNER_BUTT] = {"rams you", "blunders past"},
    [MANNER_STRIKE] = {"hits", "misses"},
    [MANNER_CRUSH] = {"crushes you", "fails to get a grip"},
    [MANNER_BURST] = {"bursts", ""},
    [MANNER_RETALIATE] = {"splashes you", ""},
    [MANNER_SHOOT] = {"lets fly, and hits", "lets fly, and misses"},
    [MANNER_SPIT] = {"spits at you", "spits wide"},
    [MANNER_BREATHE] = {"breathes on you", "breathes, and you duck"},
    [MANNER_GAZE] = {"stares", ""},
    [MANNER_CAST] = {"mutters", ""},
    [MANNER_CALL] = {"calls out", ""},
};

static const char *const advances[] = {
    "The dark seems smaller than it did. Welcome to level {number}.",
    "Your hands have learnt something. Welcome to level {number}.",
    "You are getting the knack of this. Welcome to level {number}.",
    "You have stopped jumping at drips. Welcome to level {number}.",
    "Your village would hardly know you. Welcome to level {number}.",
};

static const char *sentence_for(const struct karst_event *event)
{
    const int32_t *args = event->args;
    bool is_hero = args[ARG_WHO] == MONSTER_HERO;
    switch (event->kind) {
    case EVENT_AFFECTED:
        return is_hero ? crawl_effects[args[ARG_DETAIL]].on_hero
                       : crawl_effects[args[ARG_DETAIL]].on_monster;
    case EVENT_RESISTED:
        if (args[ARG_DETAIL])
            return "The air shivers, but this place lets nobody go.";
        return is_hero ? "It has no hold on you." : "{who} shrugs it off.";
    case EVENT_ADVANCED:
        return advances[args[ARG_NUMBER] % LENGTH(advances)];
    case EVENT_RECOVERED:
        return crawl_effects[args[ARG_DETAIL]].ended;
    default:
        return sentences[event->kind];
    }
}

/* Writes what stands for the name in some braces. */
static void fill(struct karst_text *text, const char *braces, const int32_t *args)
{
    struct crawl_seen_item item = {(uint8_t)args[ARG_LOOK], (uint8_t)args[ARG_KIND],
                                   (int8_t)args[ARG_BONUS], (uint8_t)args[ARG_FLAGS],
                                   (uint16_t)args[ARG_COUNT]};
    int detail = args[ARG_DETAIL];
    const char *name = braces + 1, *after_a = crawl_after(name, "a "),
               *after_the = crawl_after(name, "the ");
    name = after_a ? after_a : after_the ? after_the : name;

    if (crawl_after(name, "who}"))
        crawl_say_monster(text, args[ARG_WHO], after_a ? ARTICLE_A : ARTICLE_THE);
    else if (crawl_after(name, "item}"))
        crawl_say_item(text, &item, after_the ? ARTICLE_THE : ARTICLE_A);
    else if (crawl_after(name, "disguise}"))
        crawl_say_item(text, &(struct crawl_seen_item){item.look, .count = item.count},
                       ARTICLE_THE);
    else if (crawl_after(name, "was}"))
        karst_say(text, item.count > 1 ? "were" : "was");
    else if (crawl_after(name, "terrain}"))
        crawl_say_terrain(text, detail, after_the ? ARTICLE_THE : ARTICLE_A);
    else if (crawl_after(name, "role}"))
        karst_say(text, "%s %s", detail == ROLE_APOTHECARY ? "an" : "a", crawl_roles[detail].name);
    else if (crawl_after(name, "hits}"))
        karst_say(text, "%s", manners[detail].hits);
    else if (crawl_after(name, "misses}"))
        karst_say(text, "%s", manners[detail].misses);
    else if (crawl_after(name, "cause}"))
        crawl_say_cause(text, detail);
    else if (crawl_after(name, "letter}"))
        karst_say(text, "%c", pack_letter(args[ARG_NUMBER]));
    else
        karst_say(text, "%d", args[ARG_NUMBER]);
}

void crawl_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text)
{
    (void)names, (void)seats;
    char words[2 * GREETING_SIZE] = "";
    if (event->kind == EVENT_GREETED) {
        for (int i = 0; i < event->count && i < GREETING_SIZE; i++)
            words[i] = (char)event->args[i];
        karst_say(text, "%s", words);
        return;
    }
    const char *sentence = sentence_for(event);
    struct karst_text filled = KARST_TEXT(words);
    for (const char *at = sentence; at && *at;) {
        size_t length = *at == '{' ? strcspn(at, "}") + 1 : strcspn(at, "{");
        if (*at == '{')
            fill(&filled, at, event->args);
        else
            karst_say(&filled, "%.*s", (int)length, at);
        at += length;
    }
    if (words[0] >= 'a' && words[0] <= 'z' && event->kind != EVENT_PICKED)
        words[0] = (char)(words[0] - 'a' + 'A');
    karst_say(text, "%s", words);
}

void crawl_instructions(const struct karst_setup *setup, struct karst_text *text)
{
    (void)setup;
    karst_say(
        text,
        "Go down sixteen levels, take the Wellspring Pearl, and climb out with it. Death is final. "
        "Walk into a monster to fight it, a door to open it, and a boulder to push it. Sleepers "
        "take double damage. Potions, scrolls, wands and rings are known only once you have tried "
        "them, and look different in each dungeon. Resting heals, but uses up food.\n"
        "\n"
        "Typed commands, with a direction such as ne, or the letter of an item:\n"
        "  move ne, run e, travel X Y, explore, down, up     explore never leaves you stuck\n"
        "  wait, rest, search 10, open n, close n, kick n, attack n\n"
        "  pickup, pickup 2, drop f, wield a, wear b, remove b\n"
        "  eat c, quaff f, read g, apply e, zap h n, throw d se, drink (at a fountain)\n"
        "  look                                              yourself and your pack\n"
        "  become warden, become poacher, become apothecary  before your first move\n");
}
