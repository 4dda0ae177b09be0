/* Two drivers on two emulated modules, on a virtual clock. */
#ifndef TESTS_SUPPORT_MODEMS_H
#define TESTS_SUPPORT_MODEMS_H

#include "core/radio/modem.h"
#include "core/radio/settle.h"
#include "sim/modules/emulator.h"
#include "tests/support/test.h"

enum { HOSTS = 2 };

extern struct emulator emulator;
extern struct modem modems[HOSTS];
extern struct radio_frame last_heard[HOSTS];
extern int heard_count[HOSTS];
extern bool attached[HOSTS];
extern int64_t now_us;
extern char notices[HOSTS][4096]; /* all that each has given since it was attached */

/* Makes the modules anew. `quirks` has spaces between them. */
void build_on(struct radio radio, const char *quirks);
void attach(int host, struct radio radio);
void run_for(int64_t span_us);
void await_free(int host);
/* Why the first host gives up, with nothing sent. */
const char *trouble_with(struct radio radio);

/* Mostly the bytes that mean something to some module. */
struct radio_frame awkward_frame(size_t size);
void send_awkward(int host, size_t size);
void assert_carries(int from, size_t size);

#endif
