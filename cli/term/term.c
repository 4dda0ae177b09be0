#include "cli/term/term.h"

#include <sodium.h>
#include <stdlib.h>

#include "cli/base/output.h"
#include "cli/base/request.h"
#include "cli/play/await.h"
#include "cli/term/draw.h"
#include "cli/term/tty.h"
#include "replay/term/keys.h"

/* ---- What the game says ---------------------------------------------------------------------- */

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    struct term_screen *term = (struct term_screen *)screen;
    layout_begin(&term->layout, ui);
    log_clear(&term->notices);
    term->line_is_open |= term->editor.text[0] != '\0';
    term->printed_at_us = loop_now_us(screen->loop);
}

static void clear(struct screen *screen)
{
    struct term_screen *term = (struct term_screen *)screen;
    layout_clear(&term->layout);
    log_clear(&term->notices);
    editor_set(&term->editor, "");
    term->typed[0] = '\0';
    term->line_is_open = term->answering = term->owes_echo = false;
    term->printed = 0;
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct term_screen *term = (struct term_screen *)screen;
    struct layout *layout = &term->layout;
    bool is_answer = term->answering && (kind == SAID_NOTICE || kind == SAID_REFUSAL);
    if (term->printed >= layout->log.end)
        term->printed_at_us = loop_now_us(term->screen.loop);
    if (is_answer && term->owes_echo) {
        char echo[TEXT_MAX_LINE];
        struct karst_text text = TEXT(echo);
        karst_say(&text, "> %s", SAFE(term->typed));
        log_add(&layout->log, SAID_INPUT, echo);
        term->printed = layout->log.end;
    }
    if (is_answer && kind == SAID_REFUSAL && term->was_chat) {
        editor_set(&term->editor, term->typed);
        term->line_is_open = true;
    }
    term->owes_echo &= kind == SAID_STORY;
    if (is_answer)
        log_add(&layout->page, SAID_STORY, line);
    if (kind == SAID_NOTICE || kind == SAID_REFUSAL)
        log_add(&term->notices, kind, line);
    layout_say(layout, kind, line);
    if (kind == SAID_INPUT && term->answering)
        term->printed = layout->log.end;
}

static void show(struct screen *screen, const struct scene *scene)
{
    layout_show(&((struct term_screen *)screen)->layout, scene);
}

/* The last picture stays until a key asks for another game, or leaves. */
static void offer(struct screen *screen, struct request *request)
{
    struct term_screen *term = (struct term_screen *)screen;
    term->is_offering = term->lingering = request != NULL;
    term->has_lingered = true;
    if (request) {
        randombytes_buf(&request->setup.seed, sizeof request->setup.seed);
        request->seed_chosen = false;
    }
}

/* ---- Opening and closing --------------------------------------------------------------------- */

/* The screen takes its text with it, so the last turn is left behind in the shell's. */
static void print_last_turn(const struct layout *layout)
{
    const struct log *log = &layout->log;
    int64_t back = 0;
    while (log_back(log, back) && log_back(log, back)->place >= log->news)
        back++;
    while (back-- > 0) {
        const struct log_line *line = log_back(log, back);
        if (line->kind == SAID_STORY || (line->kind == SAID_NOTICE && layout->scene.party))
            print_wrapped(stdout, line->text, 0, 0, terminal_columns(stdout) - 1);
    }
    fflush(stdout);
}

static void close_screen(struct screen *screen)
{
    struct term_screen *term = (struct term_screen *)screen;
    struct answer answer;
    term->lingering =
        term->layout.scene.outcome && !term->layout.scene.party && !term->has_lingered;
    screen->wants_answer = false;
    while (term->lingering && !screen_take(screen, &answer))
        loop_once(screen->loop);
    tty_close();
    print_last_turn(&term->layout);
    layout_clear(&term->layout);
    log_clear(&term->notices);
    free(term);
}

struct screen *term_open(struct loop *loop, const char *skin)
{
    struct term_screen *term = calloc(1, sizeof *term);
    if (!term || !tty_open(loop, (struct tty_client){term_draw, term_press, term})) {
        free(term);
        return NULL;
    }
    term->screen = (struct screen){.loop = loop,
                                   .is_watched = true,
                                   .draws_pictures = true,
                                   .is_full_screen = true,
                                   .begin = begin,
                                   .clear = clear,
                                   .say = say,
                                   .show = show,
                                   .offer = offer,
                                   .close = close_screen};
    term->layout.wanted_skin = skin;
    term->layout.scene.seat = -1;
    return &term->screen;
}
