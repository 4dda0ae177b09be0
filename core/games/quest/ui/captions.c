/* The lines of text that come and go over the world. */
#include "core/games/quest/rules.h"
#include "core/games/quest/ui/drawing.h"

/* The words for a screen: one with a finger, one with a mouse, or a terminal. */
static const char *for_screen(const struct quest_drawing *drawing, const char *touch,
                              const char *mouse, const char *terminal)
{
    return !drawing->viewport ? terminal : karst_has_touch(drawing->box) ? touch : mouse;
}

static bool say_news(const struct quest_drawing *drawing, const struct quest_news *news,
                     struct karst_text *text)
{
    int first = news->args[0];
    if (news->seat != drawing->view->seat && news->kind != QUEST_KING_FELL)
        return false;
    if (news->kind == QUEST_KING_FELL)
        karst_say(text, "The Great Kiln goes cold.\nFar to the south, a spring begins to run.");
    else if (news->kind == QUEST_ENTERED)
        karst_say(text, "%s", quest_region_names[first]);
    else if (news->kind == QUEST_EARNED)
        karst_say(text, "Achievement: %s", quest_feats[first].name);
    else if (news->kind == QUEST_LIT)
        karst_say(text, "Beacon lit");
    else if (news->kind == QUEST_UNCOVERED)
        karst_say(text, "A chest appears");
    else if (news->kind == QUEST_TOOK && first >= FIRST_WEAPON)
        karst_say(text, "You have %s %s", quest_article(quest_item_names[first]),
                  quest_item_names[first]);
    else
        return false;
    return true;
}

void quest_say_headline(const struct quest_drawing *drawing, struct karst_text *text)
{
    enum { MOST_LINES = 3 };
    const struct quest_screen *screen = drawing->screen;
    if (drawing->hero->body.health == 0) {
        karst_say(text, "%s fallen.\n%s", drawing->frame->is_asked ? "You have" : "This hero has",
                  !drawing->frame->is_asked
                      ? ""
                      : for_screen(drawing, "Tap to wake by your beacon.",
                                   "Click or press Space to wake by your beacon.",
                                   "Press Space to wake by your beacon."));
        return;
    }
    unsigned told = 0;
    for (int i = screen->news_count - 1, lines = 0; i >= 0 && lines < MOST_LINES; i--) {
        char line[128];
        struct karst_text own = KARST_TEXT(line);
        const struct quest_news *news = &screen->news[i];
        if (!(told >> news->kind & 1) && say_news(drawing, news, &own)) {
            karst_say(text, "%s%s", lines++ ? "\n" : "", line);
            told |= (unsigned)(news->kind != QUEST_EARNED) << news->kind;
        }
    }
}

static const char *lesson(const struct quest_drawing *drawing)
{
    const struct quest_hero *hero = drawing->hero;
    if (!drawing->frame->is_asked || hero->region != VILLAGE ||
        hero->feats & (1U << FEAT_SHORE | 1U << FEAT_FOREST))
        return NULL;
    if (hero->is_new)
        return for_screen(drawing, "Tap where you want to go.",
                          "Click where you want to go, or walk with the arrow keys.",
                          "Walk with the arrows or WASD. With Shift you keep going.");
    if (!(hero->feats >> FEAT_TALK & 1) && hero->weapon == 1)
        return for_screen(drawing, "Tap somebody to talk. Tap again to hear more.",
                          "Click somebody to talk, or stand by them and press Space.",
                          "Stand by somebody &? and press Space to talk.");
    if (hero->weapon == 1)
        return for_screen(drawing, "There is a sword in the chest by the square.",
                          "There is a sword in the chest by the square. Click it.",
                          "Space opens the chest [] by the square.");
    if (hero->kills == 0)
        return for_screen(drawing, "Find a vole, and tap it to fight.",
                          "Find a vole. Click it to fight, or press Space when it is near.",
                          "Press Space near a vole v to fight it.");
    return for_screen(
        drawing, "The shore is to the south, and the Kiln King far to the north.",
        "The shore is south, and the Kiln King far north. M is the map, and Enter chats.",
        "The shore is to the south, and the Kiln King far to the north.");
}

void quest_say_advice(const struct quest_drawing *drawing, struct karst_text *text)
{
    const struct quest_screen *screen = drawing->screen;
    const char *const *names = drawing->frame->names;
    for (int seat = 0; seat < HEROES; seat++) {
        struct quest_spot spot = drawing->view->heroes[seat].body.spot;
        if (screen->chat[seat].turns_left > 0 && !quest_is_shown(drawing, spot)) {
            karst_say(text, "%s, far off: %s", names[seat], screen->chat[seat].words);
            return;
        }
    }
    if (drawing->frame->is_live && !drawing->frame->is_asked && drawing->hero->is_here) {
        karst_say(text, "You are watching %s.", names[drawing->view->seat]);
        return;
    }
    if (lesson(drawing)) {
        karst_say(text, "%s", lesson(drawing));
        return;
    }
    const struct quest_news *death = quest_latest(screen, QUEST_DIED, -1, NEWS_TURNS);
    if (death && death->seat != drawing->view->seat)
        karst_say(text, "%s falls to the %s.", names[death->seat],
                  quest_monster_kinds[death->args[0]].name);
}
