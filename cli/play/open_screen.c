#include "cli/play/open_screen.h"

#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/play/plain.h"
#include "cli/term/term.h"
#include "cli/web/web.h"

enum karst_status screen_open(struct screen_choice choice, struct loop *loop,
                              struct screen **screen, struct karst_error *error)
{
    if (choice.web)
        return web_open(choice.web, choice.skin, loop, screen, error);
    interrupt_catch();
    *screen =
        choice.skin && strcmp(choice.skin, "plain") == 0 ? NULL : term_open(loop, choice.skin);
    if (!*screen)
        *screen = plain_open(loop);
    return *screen ? KARST_OK : fail_memory(error);
}
