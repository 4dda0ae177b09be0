#include "cli/play/plain.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/output.h"
#include "replay/text/lines.h"

enum { PICTURE_HEIGHT = 13, DUMB_TERMINAL_ROWS = 200 };

struct plain {
    struct screen screen;
    struct loop_source source;
    struct lines lines;
    bool typed_at;    /* a person types at a terminal, and so wants prompts */
    bool on_terminal; /* stdout is one */
    bool prompted;    /* the cursor stands after a prompt */
    bool just_typed;  /* the terminal's own echo is the last thing on it */
    char prompt[512];
    int64_t drawn_turn; /* of the latest picture, or -1 */
};

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    (void)ui;
    ((struct plain *)screen)->drawn_turn = -1;
}

static void leave_prompt(struct plain *plain)
{
    if (plain->prompted)
        fputc('\n', stderr);
    plain->prompted = false;
}

/* The last escape empties the scroll-back too. */
static void clear(struct screen *screen)
{
    struct plain *plain = (struct plain *)screen;
    const char *term = getenv("TERM");
    bool is_dumb = !term || strcmp(term, "dumb") == 0;
    leave_prompt(plain);
    for (int row = 0; row < (is_dumb ? DUMB_TERMINAL_ROWS : 1); row++)
        fputs(is_dumb ? "\n" : "\x1b[H\x1b[2J\x1b[3J", stdout);
    plain->just_typed = false;
    plain->drawn_turn = -1;
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct plain *plain = (struct plain *)screen;
    size_t prompt_length = strlen(plain->prompt);
    if (kind == SAID_INPUT && plain->just_typed && plain->on_terminal &&
        strncmp(line, plain->prompt, prompt_length) == 0)
        return;
    plain->just_typed &= kind == SAID_INPUT;
    leave_prompt(plain);
    FILE *out = kind == SAID_NOTICE || kind == SAID_REFUSAL ? stderr : stdout;
    if (out == stderr)
        fflush(stdout);
    if (out == stderr ? plain->typed_at : plain->on_terminal)
        print_wrapped(out, line, 0, 0, terminal_columns(out) - 1);
    else
        fprintf(out, "%s\n", line);
}

/* With no colours, so a sprite is its letter. */
static void print_picture(const struct picture *picture)
{
    struct karst_canvas canvas = {0};
    char row[TEXT_MAX_LINE];
    struct karst_text text = TEXT(row);
    canvas_suit_locale(&canvas);
    picture_caption(picture, &text);
    fflush(stdout);
    fprintf(stderr, "\n%s%s", SAFE(row), row[0] ? "\n" : "");
    int height = (int)max64(PICTURE_HEIGHT, picture->ui->height);
    /* A picture that fills the screen would prompt for keys, which it cannot get here. */
    struct picture shown = *picture;
    shown.frame.is_asked &= !picture_fills_screen(picture);
    picture_draw(&shown, canvas_clear(&canvas, terminal_columns(stderr) - 1, height));
    for (int y = 0, blank = 0; y < canvas.height; y++) {
        text = TEXT(row);
        canvas_row_text(&canvas, y, &text);
        for (blank += !row[0]; row[0] && blank > 0; blank--)
            fputc('\n', stderr);
        fprintf(stderr, "%s%s", row, row[0] ? "\n" : "");
    }
    canvas_free(&canvas);
}

static void show(struct screen *screen, const struct scene *scene)
{
    struct plain *plain = (struct plain *)screen;
    if (plain->typed_at && scene->seat >= 0 && picture_is_drawn(scene->picture) &&
        !scene->picture->ui->is_text_game && scene->turn != plain->drawn_turn &&
        (!scene->setup->game->tick_hz || plain->just_typed)) {
        leave_prompt(plain);
        print_picture(scene->picture);
        plain->drawn_turn = scene->turn;
        plain->just_typed &= !scene->setup->game->tick_hz;
    }
    char prompt[sizeof plain->prompt];
    struct karst_text text = TEXT(prompt);
    if (scene->is_hand_over)
        karst_say(&text, HAND_OVER_WORDS " ", SAFE(scene->setup->players[scene->seat].name));
    else if (scene->question)
        karst_say(&text, "%s ", SAFE(scene->question));
    else if (scene->seat >= 0 && scene->setup->seats > 1)
        karst_say(&text, "%s> ", SAFE(scene->setup->players[scene->seat].name));
    else if (scene->seat >= 0)
        karst_say(&text, "> ");
    if (strcmp(prompt, plain->prompt) == 0)
        return;
    leave_prompt(plain);
    /* A pipe gets no prompts, but should hear that a line was only half a command. */
    if (!plain->typed_at && scene->question)
        say(screen, SAID_NOTICE, SAFE(scene->question));
    memcpy(plain->prompt, prompt, sizeof prompt);
}

/* Answers with a line that has been read already. False if there is none. */
static bool answer(struct plain *plain)
{
    enum line_state state = lines_take(&plain->lines);
    if (state == LINE_NEEDED)
        return false;
    if (state == LINE_END) {
        screen_answer(&plain->screen, ANSWER_QUIT);
        return true;
    }
    plain->prompted = false;
    plain->just_typed = plain->typed_at;
    if (state == LINE_UNFIT)
        notify("That is ignored: %s.", plain->lines.fault);
    else
        screen_answer_line(&plain->screen, MANNER_UNATTENDED, "", plain->lines.line);
    return true;
}

static void prepare(void *context, struct loop *loop)
{
    struct plain *plain = context;
    fflush(stdout);
    if (!screen_is_asked(&plain->screen))
        return;
    if (plain->typed_at && !plain->prompted && plain->prompt[0]) {
        fputs(plain->prompt, stderr);
        plain->prompted = true;
    }
    if (answer(plain))
        loop_wake_at(loop, 0);
    else
        loop_watch(loop, STDIN_FILENO, POLLIN);
}

static void serve(void *context, struct loop *loop)
{
    struct plain *plain = context;
    if (loop_ready(loop, STDIN_FILENO) && screen_is_asked(&plain->screen)) {
        lines_fill(&plain->lines);
        answer(plain);
    }
}

static void close_screen(struct screen *screen)
{
    struct plain *plain = (struct plain *)screen;
    leave_prompt(plain);
    loop_remove(screen->loop, &plain->source);
    free(plain);
}

struct screen *plain_open(struct loop *loop)
{
    struct plain *plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->typed_at = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
    plain->on_terminal = isatty(STDOUT_FILENO);
    plain->screen = (struct screen){.loop = loop,
                                    .is_watched = plain->on_terminal,
                                    .begin = begin,
                                    .clear = clear,
                                    .say = say,
                                    .show = show,
                                    .close = close_screen};
    plain->source = (struct loop_source){.prepare = prepare, .serve = serve, .context = plain};
    lines_from_fd(&plain->lines, STDIN_FILENO);
    loop_add(loop, &plain->source);
    return &plain->screen;
}
