/* What the parts of the live terminal share: keys.c reads its keys, and the program draws it. */
#ifndef REPLAY_TERM_TERM_SCREEN_H
#define REPLAY_TERM_TERM_SCREEN_H

#include "replay/term/editor.h"
#include "replay/term/layout.h"

struct term_screen {
    struct screen screen;
    struct layout layout;
    struct editor editor;
    bool line_is_open, pasting, lingering;
    bool is_offering, has_lingered; /* another game can follow the one that lingers */
    /* Over a picture that fills the screen: what karst has said since the last key. */
    struct log notices;

    char typed[TEXT_MAX_LINE]; /* the last thing entered */
    bool answering;            /* what is said now is the answer to that */
    bool owes_echo;            /* and the log does not have it yet */
    bool was_chat;             /* it goes back on the line if it is refused */

    int64_t printed, printed_at_us; /* the place that a printing skin has reached, and when */
};

static inline bool has_keys(const struct term_screen *term)
{
    return term->layout.scene.setup && picture_has_keys(term->layout.scene.picture);
}

/* Whether keys are text. A picture that fills the screen has only the line to ask a question on. */
static inline bool is_typing(const struct term_screen *term)
{
    return term->line_is_open || term->editor.text[0] ||
           (term->layout.scene.question && layout_is_filled(&term->layout));
}

static inline bool is_printed(const struct layout *layout)
{
    return layout->scene.setup && picture_is_printed(layout->scene.picture);
}

static inline bool is_chatting(const struct term_screen *term)
{
    const struct scene *scene = &term->layout.scene;
    return scene->party && (term->line_is_open || !scene->setup);
}

#endif
