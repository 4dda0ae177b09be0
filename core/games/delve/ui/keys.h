/* What Delve's keys and taps do, on any screen. */
#ifndef CORE_GAMES_DELVE_UI_KEYS_H
#define CORE_GAMES_DELVE_UI_KEYS_H

#include "core/karst_ui.h"

/* A tap on a square is this key, plus DELVE_WIDTH times its y, plus its x. */
enum { DELVE_KEY_SQUARE = KARST_KEY_OWN };

enum karst_key_use delve_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input);
void delve_confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                   struct karst_text *question);

#endif
