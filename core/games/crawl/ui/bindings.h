/* The commands of the map, and their keys. */
#ifndef CRAWL_UI_BINDINGS_H
#define CRAWL_UI_BINDINGS_H

#include "core/games/crawl/ui/screen.h"

#define DIRECTION_KEYS "kulnjbhy"

/* It begins a verb, or opens a mode, or else keys.c has code for it. */
struct crawl_binding {
    const char *keys; /* the first is the one that menus show */
    const char *help;
    int verb;
    enum crawl_mode mode;
};

/* In the order of the menu. It ends with a zeroed entry. */
extern const struct crawl_binding crawl_bindings[];

/* NULL if the key has none. */
const struct crawl_binding *crawl_binding_of(int key);
int crawl_key_for(int verb);

/* The lines of karst's help. */
extern const char crawl_keys_help[], crawl_legend[];

#endif
