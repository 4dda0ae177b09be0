/* What Quest's screen remembers: the last few seconds' events and chat, and what its player has
 * opened or is holding down. */
#ifndef CORE_GAMES_QUEST_UI_SCREEN_H
#define CORE_GAMES_QUEST_UI_SCREEN_H

#include "core/games/quest/events.h"
#include "core/games/quest/view.h"
#include "core/karst_ui.h"

enum {
    BLOW_TURNS = 14, /* for which a blow is remembered; less than from one to the next */
    NEWS_TURNS = 4 * TURNS_A_SECOND,
    SPEECH_TURNS = 7 * TURNS_A_SECOND,
    MAX_NEWS = 96,
};

/* The keys of buttons, and of taps on the world. */
enum {
    KEY_MAP = 'm',
    KEY_FEATS = 'f',
    KEY_PLAYERS = 'o',
    KEY_PAD = KARST_KEY_OWN,
    KEY_MORE,
    KEY_CHAT,
    KEY_FIRST_TILE,
    KEYS_A_ROW = 256,
};

enum quest_panel { NO_PANEL, MAP_PANEL, FEATS_PANEL };

struct quest_screen {
    struct quest_news {
        int kind, seat, age;
        int args[2];
    } news[MAX_NEWS]; /* the oldest first */
    int news_count;
    struct quest_chat {
        char words[256];
        int turns_left;
    } chat[HEROES];

    enum quest_panel panel;
    unsigned page;
    bool is_pad_toggled;
    uint8_t held[WAYS]; /* in the order that they were pressed */
    int held_count;
    bool is_walking;    /* by one of those */
    uint32_t step_turn; /* of the last step by a key that is never let go */
};

/* memory.c */
void quest_screen_next_turn(void *memory);
bool quest_screen_event(void *memory, const struct karst_event *event);
void quest_screen_chat(void *memory, int seat, const char *words);
/* The latest of a kind about a seat, or about anybody for -1, that is younger than so many turns.
 */
const struct quest_news *quest_latest(const struct quest_screen *screen, enum quest_event kind,
                                      int seat, int turns);

/* keys.c */
enum karst_key_use quest_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input);
bool quest_key_up(void *memory, const struct karst_frame *frame, int key,
                  struct karst_input *input);

#endif
