/* What Crawl's screen remembers: its messages, and whatever owns the keyboard.
 *
 * Nothing that a key does depends on the size of the screen, so the same keys play the same game
 * everywhere. */
#ifndef CRAWL_UI_SCREEN_H
#define CRAWL_UI_SCREEN_H

#include "core/games/crawl/commands.h"
#include "core/karst_ui.h"

enum crawl_skin { SKIN_LINES, SKIN_ASCII };

enum crawl_mode {
    MODE_MAP,
    /* These prompt on the message line. */
    MODE_MORE,
    MODE_DIRECTION,
    MODE_LOOK,
    MODE_TRAVEL,
    /* The rest are menus. */
    MODE_PACK,
    FIRST_MENU = MODE_PACK,
    MODE_WHICH_ITEM,
    MODE_ITEM,
    MODE_PILE,
    MODE_DISCOVERIES,
    MODE_HISTORY,
    MODE_HERO,
    MODE_COMMANDS,
    MODE_SAVE,
    MODE_HINT,
    /* These two have a picture, and the whole screen. */
    MODE_START,
    MODE_END,
};

/* The keys of buttons. */
enum {
    KEY_SQUARE = KARST_KEY_OWN,       /* plus a square */
    KEY_ENTRY = KEY_SQUARE + SQUARES, /* plus an entry of a menu, to scroll to it */
};

enum { MESSAGES = 128, MESSAGE_SIZE = 200, MAX_TRAILS = 8, MAX_MONSTER_KINDS = 256 };

struct crawl_message {
    char text[MESSAGE_SIZE];
    uint8_t event, colour, repeats;
    bool is_minor; /* it is left out rather than cause a --More-- */
    char letter;   /* of what it introduces, or 0 */
    uint8_t letter_colour;
};

struct crawl_trail {
    uint16_t square;
    uint8_t colour;
};

struct crawl_screen {
    /* A ring. The others count the messages that there have ever been. */
    struct crawl_message messages[MESSAGES];
    int message_count, first_of_turn, first_unread;
    char remark[MESSAGE_SIZE]; /* in place of the messages, until the next key */
    struct crawl_trail trails[MAX_TRAILS];
    int trail_count;
    bool has_met[MAX_MONSTER_KINDS];

    enum crawl_mode mode;         /* what was opened; crawl_mode() says what is in force */
    struct crawl_command pending; /* as much of a command as has been given */
    int cursor;                   /* an entry of a menu, or a square */
    int count;                    /* typed before a command */
    int zoom;
    bool has_started, digits_walk, shows_last_map;
};

#endif
