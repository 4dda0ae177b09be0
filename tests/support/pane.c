#include "tests/support/pane.h"

#include <poll.h>

#include "tests/support/clock.h"

enum { AWAIT_MS = 60000, LOOK_EVERY_MS = 15 };

/* Its files in the test's folder all begin with its name. */
struct pane {
    char name[16];
    char tmux[64];
};

/* Killed rather than hung up on, which can leave a sanitizer's check at exit spinning for ever. */
static void close_pane(void *pane)
{
    const char *tmux = ((struct pane *)pane)->tmux;
    char command[256];
    snprintf(command, sizeof command,
             "leader=$(%s display -p '#{pane_pid}') && kill -KILL -\"$leader\"; "
             "%s kill-server 2>/dev/null; true",
             tmux, tmux);
    if (system(command) != 0)
        fputs("A tmux server could not be stopped.\n", stderr);
    free(pane);
}

struct pane *pane_open(int width, int height, const char *format, ...)
{
    static int opened;
    char command[TEXT_MAX_LINE];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(command, sizeof command, format, args);
    va_end(args);
    require(length < (int)sizeof command);

    struct pane *pane = calloc(1, sizeof *pane);
    require(pane);
    snprintf(pane->name, sizeof pane->name, "pane%d", opened++);
    snprintf(pane->tmux, sizeof pane->tmux, "tmux -u -f /dev/null -S %s.socket", pane->name);
    test_defer(close_pane, pane);
    const char *name = pane->name;
    file_put(test_format("%s.sh", name),
             test_format("export TERM=tmux-256color LC_ALL=C.UTF-8 PATH='%s'\n"
                         "unset LINES COLUMNS ESCDELAY\n"
                         "trap : INT QUIT\n"
                         "stty -g > %s.before\n"
                         "%s\n"
                         "status=$?\n"
                         "stty -g > %s.after\n"
                         "echo \"$status.\" > %s.status\n"
                         "exec sleep 300\n",
                         getenv("PATH"), name, command, name, name));
    sh_ok("%s new-session -d -x %d -y %d sh %s.sh", pane->tmux, width, height, name);
    return pane;
}

void pane_resize(struct pane *pane, int width, int height)
{
    sh_ok("%s resize-window -x %d -y %d", pane->tmux, width, height);
}

void pane_press(struct pane *pane, const char *keys)
{
    sh_ok("%s send-keys %s", pane->tmux, keys);
}

static void send_text(struct pane *pane, const char *text, const char *flags)
{
    file_put(test_format("%s.text", pane->name), text);
    sh_ok("%s load-buffer %s.text \\; paste-buffer -d %s", pane->tmux, pane->name, flags);
}

void pane_type(struct pane *pane, const char *text)
{
    send_text(pane, text, "");
}

void pane_paste(struct pane *pane, const char *text)
{
    send_text(pane, text, "-p");
}

/* A screen can be caught half drawn, so it counts only once it is the same twice running. A screen
 * that never keeps still counts after a few looks. */
static const char *await(struct pane *pane, const char *part, bool wanted)
{
    enum { ENOUGH_LOOKS = 5 };
    const char *screen = "";
    int looks = 0;
    for (int64_t until_ms = clock_ms() + AWAIT_MS; clock_ms() < until_ms;) {
        const char *before = screen;
        screen = sh_ok("%s capture-pane -p", pane->tmux);
        looks = (strstr(screen, part) != NULL) == wanted ? looks + 1 : 0;
        if (looks == ENOUGH_LOOKS || (looks > 1 && strcmp(before, screen) == 0))
            return screen;
        poll(NULL, 0, LOOK_EVERY_MS);
    }
    fail_msg("the screen %s \"%s\":\n%s", wanted ? "never showed" : "still shows", part, screen);
}

const char *pane_await(struct pane *pane, const char *part)
{
    return await(pane, part, true);
}

const char *pane_await_gone(struct pane *pane, const char *part)
{
    return await(pane, part, false);
}

const char *pane_colours(struct pane *pane)
{
    return sh_ok("%s capture-pane -p -e", pane->tmux);
}

bool pane_is_taken(struct pane *pane)
{
    const char *modes =
        sh_ok("%s display -p '#{alternate_on}#{keypad_cursor_flag}#{cursor_flag}'", pane->tmux);
    return strcmp(modes, "001\n") != 0;
}

int pane_finish(struct pane *pane)
{
    const char *status = test_format("%s.status", pane->name);
    await_text(status, ".");
    assert_string_equal(file_text(test_format("%s.after", pane->name)),
                        file_text(test_format("%s.before", pane->name)));
    for (int64_t until_ms = clock_ms() + AWAIT_MS; pane_is_taken(pane);) {
        require(clock_ms() < until_ms);
        poll(NULL, 0, LOOK_EVERY_MS);
    }
    return (int)strtol(file_text(status), NULL, 10);
}
