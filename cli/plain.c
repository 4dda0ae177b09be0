/* The plain skin: the transcript on stdout, and everything else on stderr. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/screen.h"
#include "replay/text/lines.h"

struct plain {
    struct screen screen;
    struct lines lines;
    bool typed_at;    /* a person types at a terminal, and so wants prompts */
    bool on_terminal; /* stdout is one */
    bool prompted;    /* the cursor stands after a prompt */
    bool just_typed;  /* the terminal's own echo is the last thing on it */
    char prompt[512];
    uint32_t sketched_turn;
};

static void begin(struct screen *screen, const struct karst_setup *setup)
{
    (void)setup;
    ((struct plain *)screen)->sketched_turn = 0;
}

static void hear(struct screen *screen, const struct karst_event *event)
{
    (void)screen, (void)event;
}

static void leave_prompt(struct plain *plain)
{
    if (plain->prompted)
        fputc('\n', stderr);
    plain->prompted = false;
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

static void sketch(struct plain *plain, const struct scene *scene)
{
    struct names names;
    char drawing[TEXT_MAX_LINE];
    struct karst_text text = TEXT(drawing);
    names_escape(&names, scene->setup);
    catalog_sketch(scene->setup->game, scene->view, names.of, &text);
    plain->sketched_turn = scene->turn;
    if (text.length > 0) {
        leave_prompt(plain);
        fflush(stdout);
        fprintf(stderr, "\n%s\n", drawing);
    }
}

static void show(struct screen *screen, const struct scene *scene)
{
    struct plain *plain = (struct plain *)screen;
    if (plain->typed_at && scene->seat >= 0 && scene->turn != plain->sketched_turn)
        sketch(plain, scene);
    char prompt[sizeof plain->prompt];
    struct karst_text text = TEXT(prompt);
    if (scene->question)
        karst_say(&text, "%s ", SAFE(scene->question));
    else if (scene->seat >= 0 && scene->setup->seats > 1)
        karst_say(&text, "%s> ", SAFE(scene->setup->players[scene->seat].name));
    else if (scene->seat >= 0)
        karst_say(&text, "> ");
    if (strcmp(prompt, plain->prompt) != 0)
        leave_prompt(plain);
    memcpy(plain->prompt, prompt, sizeof prompt);
}

static enum screen_wake wait_for_line(struct screen *screen, struct pollfd *others, int count,
                                      int timeout_ms, const char **line)
{
    struct plain *plain = (struct plain *)screen;
    fflush(stdout);
    if (line && plain->typed_at && !plain->prompted && plain->prompt[0]) {
        fputs(plain->prompt, stderr);
        plain->prompted = true;
    }
    enum line_state state = line ? lines_take(&plain->lines) : LINE_NEEDED;
    struct pollfd own = {line ? STDIN_FILENO : -1, POLLIN, 0};
    if (screen_poll(&own, others, count, state == LINE_NEEDED ? timeout_ms : 0) == SCREEN_QUIT)
        return SCREEN_QUIT;
    if (state == LINE_NEEDED && own.revents) {
        lines_fill(&plain->lines);
        state = lines_take(&plain->lines);
    }
    if (!line || state == LINE_NEEDED)
        return SCREEN_OTHER;
    if (state == LINE_END)
        return SCREEN_QUIT;
    plain->prompted = false;
    plain->just_typed = plain->typed_at;
    if (state == LINE_UNFIT) {
        notify("That is ignored: %s.", plain->lines.fault);
        return SCREEN_OTHER;
    }
    *line = plain->lines.line;
    return SCREEN_LINE;
}

static void close_screen(struct screen *screen)
{
    leave_prompt((struct plain *)screen);
    free(screen);
}

struct screen *plain_open(void)
{
    struct plain *plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->typed_at = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
    plain->on_terminal = isatty(STDOUT_FILENO);
    plain->screen =
        (struct screen){plain->on_terminal, begin, hear, say, show, wait_for_line, close_screen};
    lines_from_fd(&plain->lines, STDIN_FILENO);
    return &plain->screen;
}
