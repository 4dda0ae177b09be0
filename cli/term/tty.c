#include "cli/term/tty.h"

#include <curses.h>
#include <langinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/term/palette.h"
#include "cli/term/term.h"

/* Between these, a terminal marks what is pasted, so that it is never taken for keys. */
#define MARK_PASTES "\x1b[?2004h"
#define UNMARK_PASTES "\x1b[?2004l"

enum {
    ESCAPE_WAIT_MS = 60,
    /* A change of size interrupts poll(), unless it comes just before. This bounds the delay. */
    LONGEST_WAIT_MS = 1000,
    MAX_SEQUENCE = 16,
};

static const int deadly[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGABRT,
                             SIGSEGV, SIGBUS,  SIGFPE, SIGILL};

static struct {
    SCREEN *screen;
    struct canvas canvas;
    bool has_modes; /* it is of the xterm kind, and ignores any mode that it lacks */

    /* For a signal handler, which may not call curses. */
    struct termios shell_mode;
    char farewell[256];
    size_t farewell_length;
    struct sigaction previous[COUNT(deadly)];
} tty;

/* ---- Taking and giving back ------------------------------------------------------------------ */

static void set_mode(const char *mode)
{
    fputs(tty.has_modes ? mode : "", stdout);
    fflush(stdout);
}

static int add_to_farewell(int byte)
{
    if (tty.farewell_length < sizeof tty.farewell)
        tty.farewell[tty.farewell_length++] = (char)byte;
    return byte;
}

static void prepare_farewell(void)
{
    const char *const parts[] = {exit_attribute_mode, cursor_normal, keypad_local, exit_ca_mode,
                                 tty.has_modes ? UNMARK_PASTES : NULL};
    tty.farewell_length = 0;
    for (size_t i = 0; i < COUNT(parts); i++)
        if (parts[i])
            tputs(parts[i], 1, add_to_farewell);
}

/* A first request to stop is passed on. Anything else is the end, once the terminal is sane. */
static void on_signal(int number)
{
    size_t which = 0;
    while (deadly[which] != number)
        which++;
    struct sigaction next = tty.previous[which];
    bool is_request = number == SIGINT || number == SIGTERM || number == SIGHUP;
    if (is_request && next.sa_handler != SIG_DFL && !interrupted()) {
        next.sa_handler(number);
        return;
    }
    ssize_t written = write(STDOUT_FILENO, tty.farewell, tty.farewell_length);
    (void)written;
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_mode);
    if (is_request)
        next.sa_handler = SIG_DFL;
    sigaction(number, &next, NULL);
    raise(number);
}

/* Ctrl-Z comes as a key, so that pastes can be unmarked before the shell gets the terminal. */
static void take_keyboard(void)
{
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_WAIT_MS);
    struct termios mode;
    if (tcgetattr(STDIN_FILENO, &mode) == 0) {
        mode.c_cc[VSUSP] = _POSIX_VDISABLE;
        mode.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
        def_prog_mode();
    }
    define_key("\x1b[200~", KEY_MAX - 1);
    define_key("\x1b[201~", KEY_MAX);
    set_mode(MARK_PASTES);
}

bool term_is_fit(void)
{
    int problem;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &problem) != OK)
        return false;
    bool can = cursor_address != NULL;
    del_curterm(cur_term);
    return can;
}

bool tty_open(void)
{
    if (!term_is_fit() || tcgetattr(STDIN_FILENO, &tty.shell_mode) != 0)
        return false;
    interrupt_catch();
    tty.screen = newterm(NULL, stdout, stdin);
    if (!tty.screen)
        return false;
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                    use_default_colors() == OK;
    tty.canvas.colours = coloured ? COLORS : 0;
    tty.canvas.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    tty.has_modes = key_mouse != NULL;
    prepare_farewell();
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT(deadly); i++)
        if (sigaction(deadly[i], NULL, &tty.previous[i]) == 0 &&
            tty.previous[i].sa_handler != SIG_IGN)
            sigaction(deadly[i], &action, NULL);
    take_keyboard();
    return true;
}

void tty_close(void)
{
    set_mode(UNMARK_PASTES);
    endwin();
    for (size_t i = 0; i < COUNT(deadly); i++)
        sigaction(deadly[i], &tty.previous[i], NULL);
    delscreen(tty.screen);
    canvas_free(&tty.canvas);
}

/* Curses catches the signal, leaves the screen, stops, and later draws it all again. */
static void suspend(void)
{
    set_mode(UNMARK_PASTES);
    kill(0, SIGTSTP);
    set_mode(MARK_PASTES);
}

/* ---- Showing --------------------------------------------------------------------------------- */

struct box tty_blank(void)
{
    return canvas_clear(&tty.canvas, COLS, LINES);
}

static void show_cell(const struct cell *cell, int x, int y)
{
    struct ink ink = cell->ink;
    attr_t style = (ink.style & BOLD ? A_BOLD : 0) | (ink.style & DIM ? A_DIM : 0) |
                   (ink.style & REVERSE ? A_REVERSE : 0);
    int colour = palette_number(ink.colour, tty.canvas.colours);
    int paper = palette_number(ink.paper, tty.canvas.colours);
    int pair = colour < 0 && paper < 0 ? 0 : (int)most(alloc_pair(colour, paper), 0);
    cchar_t character;
    if (setcchar(&character, cell->glyph, style, (short)pair, NULL) == OK)
        mvadd_wch(y, x, &character);
}

void tty_show(void)
{
    const struct canvas *canvas = &tty.canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        if (canvas->cells[i].glyph[0])
            show_cell(&canvas->cells[i], i % canvas->width, i / canvas->width);
    curs_set(canvas->cursor_x >= 0);
    move((int)most(canvas->cursor_y, 0), (int)most(canvas->cursor_x, 0));
    refresh();
}

/* ---- Keys ------------------------------------------------------------------------------------ */

/* Of the sequences that terminfo does not list, the arrows are known anyway. Any other is swallowed
 * whole: its letters must not become moves. */
static int after_escape(void)
{
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return PRESS_ESCAPE;
    }
    char modifiers[MAX_SEQUENCE + 1] = "";
    for (int length = 0; (next = getch()) >= ' ' && next < '@' && length < MAX_SEQUENCE; length++)
        modifiers[length] = (char)next;
    if (next < 'A' || next > 'D' || (modifiers[0] && strcmp(modifiers, "1;2") != 0))
        return PRESS_UNKNOWN;
    return (modifiers[0] ? PRESS_SHIFT_UP : PRESS_UP) + next - 'A';
}

/* Decoded here rather than by the locale, since what is typed is kept as UTF-8 in any locale. */
static int after_lead_byte(int lead)
{
    char bytes[5] = {(char)lead};
    uint32_t point;
    timeout(ESCAPE_WAIT_MS);
    for (int length = 1; length < 4 && !text_decode(bytes, &point); length++) {
        int next = getch();
        if (next != ERR && (next & ~0x3f) != 0x80)
            ungetch(next);
        if ((next & ~0x3f) != 0x80)
            break;
        bytes[length] = (char)next;
    }
    timeout(0);
    return text_decode(bytes, &point) ? (int)point : PRESS_UNKNOWN;
}

static int read_key(void)
{
    static const int meanings[][2] = {
        {ERR, PRESS_NONE},
        {'\r', PRESS_ENTER},
        {'\b', PRESS_BACKSPACE},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_SR, PRESS_SHIFT_UP},
        {KEY_SF, PRESS_SHIFT_DOWN},
        {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
        {KEY_SLEFT, PRESS_SHIFT_LEFT},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_MAX - 1, PRESS_PASTE_BEGIN},
        {KEY_MAX, PRESS_PASTE_END},
    };
    int code = getch();
    for (size_t i = 0; i < COUNT(meanings); i++)
        if (meanings[i][0] == code)
            return meanings[i][1];
    if (code == PRESS_ESCAPE)
        return after_escape();
    if (code == PRESS_CONTROL('Z'))
        suspend();
    else if (code == PRESS_CONTROL('L'))
        clearok(curscr, TRUE);
    else if (code < KEY_MIN)
        return code < 0x80 ? code : after_lead_byte(code);
    return PRESS_UNKNOWN;
}

enum screen_wake tty_wait(struct pollfd *others, int count, int timeout_ms, int *key)
{
    struct pollfd own = {STDIN_FILENO, POLLIN, 0};
    int wait_ms = timeout_ms < 0 ? LONGEST_WAIT_MS : (int)least(timeout_ms, LONGEST_WAIT_MS);
    *key = read_key();
    if (screen_poll(&own, others, count, *key == PRESS_NONE ? wait_ms : 0) == SCREEN_QUIT ||
        own.revents & (POLLHUP | POLLERR | POLLNVAL))
        return SCREEN_QUIT;
    if (*key == PRESS_NONE)
        *key = read_key();
    return SCREEN_OTHER;
}
