#include "cli/commands/flags/files.h"

#include "cli/base/catalog.h"

struct destination read_destination(const struct args *args)
{
    return (struct destination){args_text(args, "output"), args_has(args, "force")};
}

bool open_chosen_game(const struct args *args, const char *path, enum run_listen listen,
                      const struct karst_tracer *tracer, struct playback *p)
{
    int64_t number = 0;
    *p = (struct playback){0};
    if ((p->status = args_whole(args, "game", 0, INT64_MAX, &number, &p->error)) != KARST_OK)
        return false;
    playback_open(p, path, catalog_games(), listen);
    p->tracer = tracer;
    return playback_game(p, (uint64_t)number);
}
