#include "cli/term/tty.h"

#include <curses.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>
#include <wctype.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "replay/term/palette.h"

/* Between these, a terminal marks what is pasted, so that it is never taken for keys. */
#define MARK_PASTES "\x1b[?2004h"
#define UNMARK_PASTES "\x1b[?2004l"
#define STOP_CLICKS "\x1b[?1000;1006l"

enum {
    ESCAPE_WAIT_MS = 60,
    /* A change of size interrupts poll(), unless it comes just before. This bounds the delay. */
    LONGEST_WAIT_US = 1000000,
    MAX_SEQUENCE = 16,
    TTY_NONE = 0,
    TTY_UNKNOWN = -1, /* a key of no use here, or a change of size */
};

static const int deadly[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGABRT,
                             SIGSEGV, SIGBUS,  SIGFPE, SIGILL};

static struct {
    struct loop *loop;
    struct loop_source source;
    struct tty_client client;
    bool may_have_keys; /* curses has read ahead, so poll() would not tell */
    bool has_hung_up;

    SCREEN *screen;
    struct karst_canvas canvas;
    bool has_modes; /* it is of the xterm kind, and ignores any mode that it lacks */
    bool takes_clicks;

    /* For a signal handler, which may not call curses. */
    struct termios shell_mode;
    char farewell[256];
    size_t farewell_length;
    struct sigaction previous[COUNT(deadly)];
} tty;

/* ---- The mode, and signals ------------------------------------------------------------------- */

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
                                 tty.has_modes ? UNMARK_PASTES STOP_CLICKS : NULL};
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

/* Terminals differ in what their number pads send, and terminfo lists only some of it. */
static void define_number_pad(void)
{
    static const int keys[] = {KEY_END,   KEY_DOWN, KEY_NPAGE, KEY_LEFT, KEY_B2,
                               KEY_RIGHT, KEY_HOME, KEY_UP,    KEY_PPAGE};
    for (size_t i = 0; i < COUNT(keys); i++)
        define_key((char[]){'\x1b', 'O', (char)('q' + i), '\0'}, keys[i]);
    define_key("\x1bOE", KEY_B2);
    define_key("\x1b[E", KEY_B2);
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
    define_number_pad();
    mouseinterval(0);
    set_mode(MARK_PASTES);
}

bool tty_is_fit(void)
{
    int problem;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &problem) != OK)
        return false;
    bool can = cursor_address != NULL;
    del_curterm(cur_term);
    return can;
}

/* Curses catches the signal, leaves the screen, stops, and later draws it all again. */
static void suspend(void)
{
    set_mode(UNMARK_PASTES);
    kill(0, SIGTSTP);
    set_mode(MARK_PASTES);
}

/* ---- Showing --------------------------------------------------------------------------------- */

static void show_cell(const struct canvas_cell *cell, int x, int y)
{
    struct karst_ink ink = cell->ink;
    attr_t style = (ink.style & KARST_BOLD ? A_BOLD : 0) | (ink.style & KARST_DIM ? A_DIM : 0) |
                   (ink.style & KARST_REVERSE ? A_REVERSE : 0);
    int colour = palette_number(ink.colour, tty.canvas.colours);
    int paper = palette_number(ink.paper, tty.canvas.colours);
    int pair = colour < 0 && paper < 0 ? 0 : (int)max64(alloc_pair(colour, paper), 0);
    wchar_t glyph[CCHARW_MAX] = {0};
    uint32_t point;
    for (size_t i = 0, at = 0; cell->glyph[at] && i + 1 < COUNT(glyph); i++) {
        at += (size_t)text_decode(cell->glyph + at, &point);
        glyph[i] = (wchar_t)(ink.style & TTY_CAPITALS ? towupper(point) : point);
    }
    cchar_t character;
    if (setcchar(&character, glyph, style, (short)pair, NULL) == OK)
        mvadd_wch(y, x, &character);
}

/* While it reports clicks, a terminal does not select text. So it does that only for buttons. */
static void show_canvas(void)
{
    const struct karst_canvas *canvas = &tty.canvas;
    if (tty.takes_clicks != canvas_has_buttons(canvas)) {
        tty.takes_clicks = !tty.takes_clicks;
        mousemask(tty.takes_clicks ? ALL_MOUSE_EVENTS : 0, NULL);
    }
    for (int i = 0; i < canvas->width * canvas->height; i++)
        if (canvas->cells[i].glyph[0])
            show_cell(&canvas->cells[i], i % canvas->width, i / canvas->width);
    curs_set(canvas->cursor_x >= 0);
    move((int)max64(canvas->cursor_y, 0), (int)max64(canvas->cursor_x, 0));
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
        return KARST_KEY_ESCAPE;
    }
    char modifiers[MAX_SEQUENCE + 1] = "";
    for (int length = 0; (next = getch()) >= ' ' && next < '@' && length < MAX_SEQUENCE; length++)
        modifiers[length] = (char)next;
    if (next < 'A' || next > 'D' || (modifiers[0] && strcmp(modifiers, "1;2") != 0))
        return TTY_UNKNOWN;
    return (modifiers[0] ? KARST_KEY_SHIFT_UP : KARST_KEY_UP) + next - 'A';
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
    return text_decode(bytes, &point) ? (int)point : TTY_UNKNOWN;
}

/* A tap on a touchpad is a press and a release at once, and curses gives the later first. */
static int after_click(void)
{
    int key = 0;
    for (MEVENT click; getmouse(&click) == OK;)
        if (click.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED))
            key = canvas_key_at(&tty.canvas, click.x, click.y);
    return key ? key : TTY_UNKNOWN;
}

static int read_key(void)
{
    static const int meanings[][2] = {
        {ERR, TTY_NONE},
        {'\r', KARST_KEY_ENTER},
        {'\b', KARST_KEY_BACKSPACE},
        {KEY_ENTER, KARST_KEY_ENTER},
        {KEY_BACKSPACE, KARST_KEY_BACKSPACE},
        {KEY_UP, KARST_KEY_UP},
        {KEY_DOWN, KARST_KEY_DOWN},
        {KEY_RIGHT, KARST_KEY_RIGHT},
        {KEY_LEFT, KARST_KEY_LEFT},
        {KEY_SR, KARST_KEY_SHIFT_UP},
        {KEY_SF, KARST_KEY_SHIFT_DOWN},
        {KEY_SRIGHT, KARST_KEY_SHIFT_RIGHT},
        {KEY_SLEFT, KARST_KEY_SHIFT_LEFT},
        {KEY_HOME, KARST_KEY_HOME},
        {KEY_END, KARST_KEY_END},
        {KEY_DC, KARST_KEY_DELETE},
        {KEY_PPAGE, KARST_KEY_PAGE_UP},
        {KEY_NPAGE, KARST_KEY_PAGE_DOWN},
        {KEY_B2, KARST_KEY_CENTRE},
        {KEY_MAX - 1, TTY_PASTE_BEGIN},
        {KEY_MAX, TTY_PASTE_END},
    };
    int code = getch();
    for (size_t i = 0; i < COUNT(meanings); i++)
        if (meanings[i][0] == code)
            return meanings[i][1];
    if (code == KARST_KEY_ESCAPE)
        return after_escape();
    if (code == KEY_MOUSE)
        return after_click();
    if (code == TTY_CONTROL('Z'))
        suspend();
    else if (code == TTY_CONTROL('L'))
        clearok(curscr, TRUE);
    else if (code < KEY_MIN)
        return code < 0x80 ? code : after_lead_byte(code);
    return TTY_UNKNOWN;
}

/* ---- On the loop ----------------------------------------------------------------------------- */

static void prepare(void *context, struct loop *loop)
{
    (void)context;
    tty.client.draw(tty.client.context, canvas_clear(&tty.canvas, COLS, LINES));
    show_canvas();
    if (!tty.has_hung_up)
        loop_watch(loop, STDIN_FILENO, POLLIN);
    loop_wake_at(loop, tty.may_have_keys ? 0 : loop_now_us(loop) + LONGEST_WAIT_US);
}

static void serve(void *context, struct loop *loop)
{
    (void)context;
    tty.has_hung_up |= (loop_ready(loop, STDIN_FILENO) & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    int key = tty.has_hung_up ? TTY_HANG_UP : read_key();
    tty.may_have_keys = key != TTY_NONE && key != TTY_HANG_UP;
    if (key != TTY_NONE && key != TTY_UNKNOWN)
        tty.client.press(tty.client.context, key);
}

bool tty_open(struct loop *loop, struct tty_client client)
{
    if (!tty_is_fit() || tcgetattr(STDIN_FILENO, &tty.shell_mode) != 0)
        return false;
    interrupt_catch();
    tty.screen = newterm(NULL, stdout, stdin);
    if (!tty.screen)
        return false;
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                    use_default_colors() == OK;
    tty.canvas.colours = coloured ? COLORS : 0;
    canvas_suit_locale(&tty.canvas);
    tty.takes_clicks = false;
    tty.has_modes = key_mouse != NULL;
    prepare_farewell();
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT(deadly); i++)
        if (sigaction(deadly[i], NULL, &tty.previous[i]) == 0 &&
            tty.previous[i].sa_handler != SIG_IGN)
            sigaction(deadly[i], &action, NULL);
    take_keyboard();
    tty.loop = loop;
    tty.client = client;
    tty.source = (struct loop_source){.prepare = prepare, .serve = serve};
    loop_add(loop, &tty.source);
    return true;
}

void tty_close(void)
{
    loop_remove(tty.loop, &tty.source);
    set_mode(UNMARK_PASTES);
    endwin();
    for (size_t i = 0; i < COUNT(deadly); i++)
        sigaction(deadly[i], &tty.previous[i], NULL);
    delscreen(tty.screen);
    canvas_free(&tty.canvas);
}
