#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "replay/playback/playback.h"
#include "replay/text/json.h"

/* A batch can be very large, so only its header is read. */
static const char *state_name(const struct playback *p)
{
    if (!playback_is_sound(p))
        return p->status == KARST_SYSTEM ? "unreadable" : karst_status_name(p->status);
    if (p->is_batch)
        return "batch";
    if (!p->ended)
        return "unfinished";
    return p->ending == END_FINISHED ? run_outcome(&p->run) : ending_names[p->ending];
}

static json_t *entry_json(const struct listed *file, const struct playback *p)
{
    char when[32];
    struct tm utc;
    strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&file->modified.tv_sec, &utc));
    json_t *entry = json_pack("{s:o, s:s?, s:s, s:o, s:n, s:n, s:n, s:n, s:n}", "file",
                              json_of_text(file->path), "modified",
                              p->status == KARST_SYSTEM ? NULL : when, "state", state_name(p),
                              "turns", p->games ? json_integer(p->run.turn) : json_null(), "game",
                              "rules_version", "seed", "settings", "players");
    if (p->run.game)
        json_object_update_new(entry, json_of_setup(&p->run.setup));
    return entry;
}

static void add_row(struct table *table, const struct listed *file, const struct playback *p,
                    size_t folder_length)
{
    char when[32], names[KARST_MAX_SEATS * (KARST_MAX_NAME + 2)];
    struct tm local;
    strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&file->modified.tv_sec, &local));
    struct karst_text text = TEXT(names);
    FOR_EACH_SEAT (seat, seats_below(p->run.setup.seats) | p->run.seated)
        karst_say(&text, "%s%s", seat ? ", " : "", p->run.setup.players[seat].name);
    table_row(table, STYLE_PLAIN);
    table_cell(table, "%s", file->path + folder_length);
    table_cell(table, "%s", p->status == KARST_SYSTEM ? "" : when);
    table_cell(table, "%s", p->run.game ? p->run.game->name : "");
    table_cell(table, "%s", p->games ? GROUPED(p->run.turn) : "");
    table_cell(table, "%s", state_name(p));
    table_cell(table, "%s", names);
}

static enum karst_status list(struct args *args, struct karst_error *error)
{
    static const char *const headings[] = {"recording", "last played", "game",
                                           "turns",     "state",       "players"};
    struct listing listing;
    struct path home = {{0}};
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    if (args->operand_count == 0)
        store_path(HOME_DATA, "", &home, NULL);
    listing_oldest_first(&listing);

    struct table table = {.align = "lllrll"};
    bool unread = false;
    bool as_table = !args_has(args, "json") && status == KARST_OK && listing.count > 0;
    if (as_table && home.text[0])
        printf("In %s\n\n", SAFE(home.text));
    if (as_table)
        table_row(&table, STYLE_DIM);
    for (size_t i = 0; as_table && i < COUNT(headings); i++)
        table_cell(&table, "%s", headings[i]);
    for (size_t i = 0; i < listing.count && status == KARST_OK; i++) {
        struct playback p;
        playback_open(&p, listing.files[i].path, catalog_games(), RUN_QUIET);
        if (!p.is_batch && playback_next_game(&p))
            playback_drain(&p);
        if (as_table)
            add_row(&table, &listing.files[i], &p, strlen(home.text));
        else
            status = print_json(stdout, entry_json(&listing.files[i], &p), error);
        unread |= playback_close(&p, NULL) != KARST_OK && args->operand_count > 0;
    }
    table_print(&table, "");
    if (status == KARST_OK && listing.count == 0)
        notify("Nothing is recorded here yet. Begin a game with: %s play", program_words());
    listing_free(&listing);
    return status == KARST_OK && unread
               ? fail(error, KARST_DAMAGED, "not all of those could be read; %s verify says why",
                      program_words())
               : status;
}

const struct command list_command = {
    .name = "list",
    .topic = TOPIC_REPLAY,
    .summary = "list your recordings",
    .usage = "[FILE | DIR]...",
    .about = "Lists your recordings, or those named, with the latest last. They are kept in "
             "$XDG_DATA_HOME/karst, which is ~/.local/share/karst unless you have set it.",
    .examples = "karst list\nkarst list --json games/  # a line for each recording in a folder",
    .flags = {json_flags},
    .max_operands = ANY_NUMBER,
    .run = list,
};
