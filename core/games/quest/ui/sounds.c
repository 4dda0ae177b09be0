/* Which of the tunes and effects in data/sounds.txt go with a picture. */
#include "core/games/quest/ui/drawing.h"

enum { SOUND_TURNS = 6 }; /* for which an effect is on offer, in case a page misses a picture */

static const char *effect_of(const struct quest_news *news)
{
    static const char *const effects[QUEST_EVENTS] = {
        [QUEST_STRUCK] = "hit",        [QUEST_WAS_STRUCK] = "hurt",  [QUEST_KILLED] = "kill",
        [QUEST_KING_FELL] = "victory", [QUEST_DIED] = "die",         [QUEST_REVIVED] = "revive",
        [QUEST_OPENED] = "chest",      [QUEST_UNCOVERED] = "appear", [QUEST_TALKED] = "talk",
        [QUEST_LIT] = "checkpoint",    [QUEST_EARNED] = "feat"};
    int first = news->args[0];
    if (news->kind == QUEST_TOOK)
        return first >= FIRST_WEAPON ? "gear" : first == FIRE_POTION ? "blaze" : "mend";
    if (news->kind == QUEST_KILLED && news->args[1] >= FIRST_WEAPON)
        return "loot";
    return news->kind == QUEST_PASSED ? (first ? "portal" : "door") : effects[news->kind];
}

static const char *tune_of(const struct quest_view *view)
{
    static const char *const tunes[REGIONS] = {"shore", "village", "forest", "graveyard",
                                               "caves", "desert",  "lava",   "lair"};
    for (int i = 0; i < view->monster_count; i++)
        if (view->monsters[i].species == KILN_KING && view->monsters[i].monster.foe != NOBODY)
            return "boss";
    return tunes[quest_own_hero(view)->region];
}

void quest_make_sounds(const struct quest_drawing *drawing)
{
    const struct quest_view *view = drawing->view;
    const struct quest_screen *screen = drawing->screen;
    karst_music(drawing->box, tune_of(view));
    for (const struct quest_news *news = screen->news; news < screen->news + screen->news_count;
         news++) {
        bool is_private =
            news->kind == QUEST_EARNED || news->kind == QUEST_LIT || news->kind == QUEST_PASSED;
        bool is_heard =
            news->kind == QUEST_KING_FELL || news->seat == view->seat ||
            (!is_private && quest_is_shown(drawing, view->heroes[news->seat].body.spot));
        uint32_t line = news->kind == QUEST_TALKED ? (uint32_t)news->args[1] : 0;
        if (news->age < SOUND_TURNS && is_heard && effect_of(news))
            karst_sound(drawing->box, effect_of(news),
                        (uint32_t)news->kind << 24 | (uint32_t)news->seat << 20 | line << 16 |
                            (uint32_t)news->args[0]);
    }
    for (int seat = 0; seat < HEROES; seat++)
        if (screen->chat[seat].turns_left > SPEECH_TURNS - SOUND_TURNS)
            karst_sound(drawing->box, "notice", (uint32_t)QUEST_EVENTS << 24 | (uint32_t)seat);
}
