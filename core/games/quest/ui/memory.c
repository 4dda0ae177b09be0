#include <string.h>

#include "core/games/quest/ui/screen.h"

enum { SAME_NEWS_TURNS = 10 };

static bool is_blow(int kind)
{
    return kind == QUEST_STRUCK || kind == QUEST_WAS_STRUCK;
}

static void forget(struct quest_screen *screen, int index)
{
    struct quest_news *at = &screen->news[index];
    memmove(at, at + 1, (size_t)(--screen->news_count - index) * sizeof *at);
    screen->news[screen->news_count] = (struct quest_news){0};
}

void quest_screen_next_turn(void *memory)
{
    struct quest_screen *screen = memory;
    for (int i = screen->news_count - 1; i >= 0; i--) {
        int kind = screen->news[i].kind;
        if (++screen->news[i].age >= (is_blow(kind)          ? BLOW_TURNS
                                      : kind == QUEST_TALKED ? SPEECH_TURNS
                                                             : NEWS_TURNS))
            forget(screen, i);
    }
    for (struct quest_chat *chat = screen->chat; chat < screen->chat + HEROES; chat++)
        if (chat->turns_left > 0 && --chat->turns_left == 0)
            *chat = (struct quest_chat){.turns_left = 0};
}

/* A blow that was predicted with other dice is still the same blow, and a person's new line takes
 * the place of the last. */
static void note(struct quest_screen *screen, struct quest_news news)
{
    for (int i = screen->news_count - 1; i >= 0; i--) {
        struct quest_news *old = &screen->news[i];
        if (old->kind != news.kind || old->args[0] != news.args[0])
            continue;
        if (news.kind == QUEST_TALKED) {
            forget(screen, i);
        } else if (old->seat == news.seat && old->age < SAME_NEWS_TURNS) {
            old->args[1] = news.args[1];
            return;
        }
    }
    if (screen->news_count < MAX_NEWS)
        screen->news[screen->news_count++] = news;
}

bool quest_screen_event(void *memory, const struct karst_event *event)
{
    if (!event->is_repeat)
        note(memory, (struct quest_news){event->kind,
                                         event->seat,
                                         0,
                                         {event->args[0], event->count > 1 ? event->args[1] : 0}});
    return is_blow(event->kind) || event->kind == QUEST_PASSED;
}

void quest_screen_chat(void *memory, int seat, const char *words)
{
    struct quest_chat *chat = &((struct quest_screen *)memory)->chat[seat];
    struct karst_text text = KARST_TEXT(chat->words);
    karst_say(&text, "%s", words);
    chat->turns_left = SPEECH_TURNS;
}

const struct quest_news *quest_latest(const struct quest_screen *screen, enum quest_event kind,
                                      int seat, int turns)
{
    for (int i = screen->news_count - 1; i >= 0; i--) {
        const struct quest_news *news = &screen->news[i];
        if (news->kind == (int)kind && (seat < 0 || news->seat == seat) && news->age < turns)
            return news;
    }
    return NULL;
}
