#include "cli/party/unfinished.h"

#include <string.h>
#include <sys/stat.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "replay/session/rejoin.h"

#ifndef CLOCK_BOOTTIME
#define CLOCK_BOOTTIME CLOCK_MONOTONIC /* on macOS this counts sleep too */
#endif

struct wanted_party {
    const struct karst_game *game;
    const char *nick;
};

/* One that is damaged counts, so that the user hears of it instead of landing in an older game. */
static bool can_rejoin(const char *path, const void *context)
{
    const struct wanted_party *wanted = context;
    struct playback p;
    bool suits = playback_open(&p, path, catalog_games(), RUN_QUIET) && !p.is_batch &&
                 playback_game(&p, 0) && playback_is_party(&p) && p.note.seat >= 0 &&
                 (!wanted->game || wanted->game == p.run.game) &&
                 (!wanted->nick || !strcmp(wanted->nick, p.run.setup.players[p.note.seat].name));
    if (suits) {
        playback_drain(&p);
        suits = rejoin_possible(&p) || p.status == KARST_DAMAGED;
    }
    playback_close(&p, NULL);
    return suits && !writer_holds(path);
}

enum karst_status unfinished_find(const struct karst_game *game, const char *nick,
                                  struct path *path, struct karst_error *error)
{
    enum karst_status status =
        store_find_latest(can_rejoin, &(struct wanted_party){game, nick}, path, error);
    if (status == KARST_OK && !path->text[0])
        return fail(error, KARST_REFUSED,
                    "no party's game%s%s in the data folder is left unfinished; to resume one that "
                    "is elsewhere, or to hand over a signature, name its file",
                    nick ? " of " : "", nick ? nick : "");
    return status;
}

/* Only the protocol reads its own notes, so they are played into a party that has no link. */
bool unfinished_was_left(const char *path, const struct karst_player *member)
{
    struct party *party;
    struct party_config config = {.games = catalog_games(), .player = *member};
    if (party_open(&party, &config, 0, NULL) != KARST_OK)
        return false;
    struct playback p;
    playback_open(&p, path, catalog_games(), RUN_QUIET);
    bool left = rejoin(party, &p, NULL) == KARST_OK && party_restored_has_left(party);
    playback_close(&p, NULL);
    party_close(party);
    return left;
}

bool unfinished_may_be_cut(const char *path)
{
    struct stat file;
    struct timespec uptime, now;
    return stat(path, &file) != 0 || clock_gettime(CLOCK_BOOTTIME, &uptime) != 0 ||
           clock_gettime(CLOCK_REALTIME, &now) != 0 || file.st_mtime < now.tv_sec - uptime.tv_sec ||
           file.st_mtime > now.tv_sec;
}
