#include <string.h>

#include "cli/base/summaries.h"
#include "cli/base/table.h"
#include "cli/commands/flags/threads.h"
#include "replay/text/json.h"

struct list_output {
    bool as_table;
    struct table table;
    size_t folder_length; /* of the part of each path that the table leaves out */
    bool has_unread;
    enum karst_status status;
    struct karst_error *error;
};

static const char *state_name(const struct summary *summary)
{
    if (!status_is_sound(summary->status))
        return summary->status == KARST_SYSTEM ? "unreadable" : karst_status_name(summary->status);
    if (summary->is_batch)
        return "batch";
    if (!summary->ended)
        return "unfinished";
    return summary->ending == END_FINISHED ? summary_outcome(summary)
                                           : ending_names[summary->ending];
}

static json_t *entry_json(const struct listed *file, const struct summary *summary)
{
    char when[32];
    struct tm utc;
    strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&file->modified.tv_sec, &utc));
    json_t *entry = json_pack(
        "{s:o, s:s?, s:s, s:o, s:n, s:n, s:n, s:n, s:n}", "file", json_of_text(file->path),
        "modified", summary->status == KARST_SYSTEM ? NULL : when, "state", state_name(summary),
        "turns", summary->has_begun ? json_integer(summary->turns) : json_null(), "game",
        "rules_version", "seed", "settings", "players");
    if (summary->setup.game)
        json_object_update_new(entry, json_of_setup(&summary->setup, summary->seated));
    return entry;
}

static void add_row(struct table *table, const struct listed *file, const struct summary *summary,
                    size_t folder_length)
{
    char when[32], names[KARST_MAX_SEATS * (KARST_MAX_NAME + 2)];
    struct tm local;
    strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&file->modified.tv_sec, &local));
    struct karst_text text = TEXT(names);
    FOR_EACH_SEAT (seat, seats_below(summary->setup.seats) | summary->seated)
        karst_say(&text, "%s%s", seat ? ", " : "", summary->setup.players[seat].name);
    table_row(table, STYLE_PLAIN);
    table_cell(table, "%s", file->path + folder_length);
    table_cell(table, "%s", summary->status == KARST_SYSTEM ? "" : when);
    table_cell(table, "%s", summary->setup.game ? summary->setup.game->name : "");
    table_cell(table, "%s", summary->has_begun ? GROUPED(summary->turns) : "");
    table_cell(table, "%s", state_name(summary));
    table_cell(table, "%s", names);
}

static void show_file(void *context, const struct listed *file, const struct summary *summary)
{
    struct list_output *output = context;
    if (output->as_table)
        add_row(&output->table, file, summary, output->folder_length);
    else if (output->status == KARST_OK)
        output->status = print_json(stdout, entry_json(file, summary), output->error);
    output->has_unread |= !status_is_sound(summary->status);
}

static enum karst_status list(struct args *args, struct karst_error *error)
{
    static const char *const headings[] = {"recording", "last played", "game",
                                           "turns",     "state",       "players"};
    int threads;
    if (read_replay_threads(args, &threads, error) != KARST_OK)
        return KARST_REFUSED;
    struct listing listing;
    struct path home = {{0}};
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    if (args->operand_count == 0)
        store_path(HOME_DATA, "", &home, NULL);
    listing_oldest_first(&listing);

    struct list_output output = {.as_table = !args_has(args, "json") && status == KARST_OK &&
                                             listing.count > 0,
                                 .table = {.align = "lllrll"},
                                 .folder_length = strlen(home.text),
                                 .error = error};
    if (output.as_table && home.text[0])
        printf("In %s\n\n", SAFE(home.text));
    if (output.as_table)
        table_row(&output.table, STYLE_DIM);
    for (size_t i = 0; output.as_table && i < COUNT(headings); i++)
        table_cell(&output.table, "%s", headings[i]);
    if (status == KARST_OK &&
        (status = summaries_each(&listing, threads, show_file, &output, error)) == KARST_OK)
        status = output.status;
    table_print(&output.table, "");
    if (status == KARST_OK && listing.count == 0)
        notify("Nothing is recorded here yet. Begin a game with: %s play", program_words());
    listing_free(&listing);
    return status == KARST_OK && output.has_unread && args->operand_count > 0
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
    .flags = {thread_flags, json_flags},
    .max_operands = ANY_NUMBER,
    .run = list,
};
