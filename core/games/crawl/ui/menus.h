/* What is on each menu. A menu is worked out afresh from the view, for each key and each drawing.
 */
#ifndef CRAWL_UI_MENUS_H
#define CRAWL_UI_MENUS_H

#include "core/games/crawl/ui/ink.h"

enum { MAX_ENTRIES = MESSAGES + 8, KEY_FOUNTAIN = '.', KEY_ALL = ',' };

struct crawl_entry {
    int key; /* that chooses it, or 0 if it is only to be read */
    int colour;
    bool is_heading;
    struct crawl_sign sign;
    char text[MESSAGE_SIZE + 16];
    const char *help; /* on rows of its own, or NULL */
    char note[16];    /* at the right */
};

struct crawl_menu {
    char title[MESSAGE_SIZE];
    bool has_choices;
    int cursor; /* the choice that is marked; or if there are none, the first entry in view */
    int count;
    struct crawl_entry entries[MAX_ENTRIES];
};

void crawl_make_menu(struct crawl_menu *menu, const struct karst_frame *frame,
                     enum crawl_mode mode);
/* Whether a command could be given with some item in the pack, or for VERB_QUAFF at a fountain. */
bool crawl_has_item_for(const struct crawl_view *view, int verb, struct karst_text *why);

#endif
