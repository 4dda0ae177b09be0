#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/board/board_server.h"
#include "cli/commands/flags/args.h"
#include "cli/web/listener.h"

enum { USUAL_PORT = 1973 };

static const struct flag serve_flags[] = {
    {"listen", "ADDR", "ADDR:PORT, PORT, or lan for other machines too (127.0.0.1:1973)", 0},
    {"dir", "DIR", "keep the accepted games here (~/.local/state/karst/board)", 0},
    {"quota", "MIB", "take no more games once they fill this much (1024)", 0},
    {"rate", "N", "uploads and replays that one address may ask for in a minute (60)", 0},
    {"replay-ms", "MS", "refuse a game that takes longer to replay (1000)", 0},
    {"timeout", "SECONDS", "hang up on a request or a reply that takes longer (60)", 0},
    {"proxied", NULL, "behind a reverse proxy: take addresses from X-Forwarded-For", 0},
    {0},
};

static void announce(const struct listener *listener, const struct score_store *store)
{
    printf("%s/\n", listener->url);
    notify("The board has %s game%s, in %s. Ctrl-C stops it.", GROUPED(store->count),
           text_plural((int64_t)store->count), store->folder);
    notify("Play for it with: %s play --board %s", program_words(), QUOTED(listener->url));
    if (listener->is_local)
        notify("Only this machine can reach it; --listen lan opens it to others.");
}

static enum karst_status load_games(struct score_store *store, struct karst_error *error)
{
    struct path folder;
    struct karst_text text = TEXT(folder.text);
    karst_say(&text, "%s/", store->folder);
    drafts_remove(folder.text, DRAFTS_ALL);

    struct listing listing;
    enum karst_status status = listing_open(&listing, (char *[]){(char *)store->folder}, 1, error);
    for (size_t i = 0; i < listing.count && status == KARST_OK; i++) {
        struct karst_error why;
        enum karst_status loaded = score_store_load(store, listing.files[i].path, &why);
        if (loaded == KARST_REFUSED)
            notify("%s is left off the board: %s.", listing.files[i].path, why.message);
        else if (loaded != KARST_OK)
            status = fail(error, loaded, "%s", why.message);
    }
    listing_free(&listing);
    return status;
}

static enum karst_status serve(struct args *args, struct karst_error *error)
{
    struct board_limits limits = {
        .per_minute = 60, .replay_ms = 1000, .timeout_s = 60, .proxied = args_has(args, "proxied")};
    int64_t quota_mib = 1024;
    if (args_whole(args, "quota", 0, 1 << 20, &quota_mib, error) ||
        args_whole(args, "rate", 1, 1000000, &limits.per_minute, error) ||
        args_whole(args, "replay-ms", 1, 60000, &limits.replay_ms, error) ||
        args_whole(args, "timeout", 1, 3600, &limits.timeout_s, error))
        return KARST_REFUSED;
    struct path usual;
    const char *folder = args_text(args, "dir"), *where = args_text(args, "listen");
    if (!folder && store_path(HOME_STATE, "board", &usual, error) != KARST_OK)
        return KARST_SYSTEM;
    folder = folder ? folder : usual.text;
    if (make_folders(folder, error) != KARST_OK)
        return KARST_SYSTEM;

    struct score_store store;
    struct listener listener;
    enum karst_status status =
        score_store_open(&store, folder, quota_mib << 20, catalog_games(), error);
    if (status == KARST_OK)
        status = load_games(&store, error);
    if (status == KARST_OK)
        status = listener_open(&listener, where ? where : "", USUAL_PORT, error);
    if (status == KARST_OK) {
        interrupt_catch();
        announce(&listener, &store);
        status = board_serve(&store, listener.fd, limits, error);
    }
    score_store_close(&store);
    return status;
}

const struct command serve_command = {
    .name = "serve",
    .topic = TOPIC_PLAY,
    .summary = "run a score board for everybody",
    .usage = "[FLAG]...",
    .about =
        "Serves the top 50 of each game and preset, as a page and as JSON, and prints its URL. "
        "An entry is a recording: the board replays it and ranks what it finds, and every row "
        "links to its replay. Unranked games, custom rules and a second game on one seed are "
        "refused.\n\n"
        "A replay proves the moves, not that they were made blind: whoever knows the seed "
        "knows what is hidden.",
    .examples = "karst serve --listen lan  # for the whole house\n"
                "karst serve --listen 8080 --proxied --dir /srv/karst  # behind an https proxy",
    .flags = {serve_flags},
    .run = serve,
};
