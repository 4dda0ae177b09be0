/* The real program in a pseudo-terminal: a pane of a tmux server that belongs to the test, and is
 * stopped when the test ends. Screens are UTF-8 text, a line a row, and last until then too. */
#ifndef TESTS_SUPPORT_PANE_H
#define TESTS_SUPPORT_PANE_H

#include "tests/support/shell.h"

struct pane;

/* Runs a shell command in the test's folder, with 256 colours and a UTF-8 locale. */
struct pane *pane_open(int width, int height, const char *format, ...) KARST_PRINTF(3, 4);
void pane_resize(struct pane *pane, int width, int height);

/* Presses keys, by tmux's names for them: "h Up S-Left C-z Enter Escape". */
void pane_press(struct pane *pane, const char *keys);
/* Each takes text as it is. A paste is marked as one, if the program has asked for that. */
void pane_type(struct pane *pane, const char *text);
void pane_paste(struct pane *pane, const char *text);

/* The screen, once it holds some text or no longer does. The test fails if that takes a minute. */
const char *pane_await(struct pane *pane, const char *part);
const char *pane_await_gone(struct pane *pane, const char *part);
/* The screen as it is, with the escapes that give its colours. */
const char *pane_colours(struct pane *pane);

/* Whether a program has the full screen, or any of the modes that go with it. */
bool pane_is_taken(struct pane *pane);
/* The command's exit status. The test fails unless it leaves the terminal as it found it. */
int pane_finish(struct pane *pane);

#endif
