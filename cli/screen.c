#include "cli/screen.h"

#include <assert.h>

#include "cli/base/interrupt.h"
#include "cli/term/term.h"
#include "cli/web/web.h"

const struct flag screen_flags[] = {
    {"skin", "NAME", "how the game looks: " TERM_SKINS_HELP, 0},
    {"web", "[=lan|ADDR:PORT]", "play in a browser; lan lets a phone on your network in", 0},
    {0},
};

enum karst_status screen_open(const struct args *args, const struct karst_game *game,
                              struct screen **screen, struct karst_error *error)
{
    static const char *const skins[] = {"plain", TERM_SKINS, NULL};
    int skin = -1;
    if (args_choice(args, "skin", skins, &skin, error) != KARST_OK)
        return KARST_REFUSED;
    if (args_has(args, "web"))
        return web_open(args, screen, error);
    interrupt_catch();
    *screen = skin == 0 ? NULL : term_open(game, skin < 0 ? NULL : skins[skin]);
    if (!*screen)
        *screen = plain_open();
    return *screen ? KARST_OK : fail_memory(error);
}

enum screen_wake screen_poll(struct pollfd *own, struct pollfd *others, int count, int timeout_ms)
{
    assert(count <= SCREEN_MAX_OTHER_FDS);
    struct pollfd all[2 + SCREEN_MAX_OTHER_FDS] = {{own->fd, own->events, 0},
                                                   {interrupt_fd(), POLLIN, 0}};
    for (int i = 0; i < count; i++)
        all[2 + i] = (struct pollfd){others[i].fd, others[i].events, 0};
    poll(all, 2 + (nfds_t)count, timeout_ms);
    own->revents = all[0].revents;
    for (int i = 0; i < count; i++)
        others[i].revents = all[2 + i].revents;
    return interrupted() ? SCREEN_QUIT : SCREEN_OTHER;
}
