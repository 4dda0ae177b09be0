/* What a key does. Exactly one mode has the keyboard, and a key that ends one does nothing else. */
#ifndef CRAWL_UI_KEYS_H
#define CRAWL_UI_KEYS_H

#include "core/games/crawl/ui/screen.h"

/* Whatever has the keyboard. */
enum crawl_mode crawl_mode(const struct karst_frame *frame);

/* As in struct karst_ui. */
enum karst_key_use crawl_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input);

#endif
