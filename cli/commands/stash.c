#include "replay/scores/stash.h"
#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/base/table.h"
#include "cli/commands/flags/args.h"

static void print_game(const struct playback *p, bool first)
{
    const struct run *run = &p->run;
    printf("%s%s%s%s: %s after %s turn%s%s\n", first ? "" : "\n", style(stdout, STYLE_BOLD),
           SAFE(path_file_name(p->path)), style(stdout, STYLE_PLAIN), run_outcome(run),
           GROUPED(run->turn), text_plural(run->turn),
           p->note.flags & NOTE_SEED_CHOSEN ? ", from a chosen seed" : "");
    struct table table = {.align = "lll"};
    char room[TEXT_MAX_LINE];
    FOR_EACH_SEAT (seat, run->present) {
        const char *haul = haul_of(run, seat, room);
        table_row(&table, !haul ? STYLE_DIM : seat == p->note.seat ? STYLE_YELLOW : STYLE_PLAIN);
        table_cell(&table, seat == p->note.seat ? ">" : " ");
        table_cell(&table, "%s", run->setup.players[seat].name);
        table_cell(&table, "%s", haul ? haul : "nothing");
    }
    table_print(&table, "");
}

static enum karst_status list_hauls(struct args *args, struct karst_error *error)
{
    struct stash stash = {0};
    bool as_json = args_has(args, "json");
    struct listing listing;
    bool skipped = false;
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    listing_oldest_first(&listing);
    for (size_t i = 0; i < listing.count && status == KARST_OK; i++) {
        struct playback p;
        struct karst_error trouble;
        if (playback_open(&p, listing.files[i].path, catalog_games(), RUN_QUIET) && !p.is_batch &&
            playback_game(&p, 0) && playback_is_party(&p) && playback_drain(&p) &&
            stash_add(&stash, &p)) {
            if (as_json)
                status = print_json(stdout, json_of_hauls(&p), error);
            else
                print_game(&p, stash.count == 1);
        }
        /* A party that diverged leaves recordings that do not replay, so that is not an error. */
        enum karst_status read = playback_close(&p, &trouble);
        if (read != KARST_OK && read != KARST_DIVERGED) {
            notify("Left out %s", trouble.message);
            skipped = true;
        }
    }
    if (status == KARST_OK && stash.count == 0 && !as_json)
        printf("The stash is empty. Come home with something from a game of %s party.\n",
               program_words());
    if (stash.unsigned_games > 0)
        notify("%d more with a haul %s a signature; %s party --resume FILE collects it, once its "
               "owner resumes too.",
               stash.unsigned_games, stash.unsigned_games == 1 ? "lacks" : "lack", program_words());
    listing_free(&listing);
    stash_free(&stash);
    return status == KARST_OK && skipped && args->operand_count > 0 ? KARST_DAMAGED : status;
}

const struct command stash_command = {
    .name = "stash",
    .topic = TOPIC_RADIO,
    .summary = "list what your parties have brought home",
    .usage = "[FILE | DIR]...",
    .about =
        "Replays your recordings, or those named, and lists the hauls of each game that all who "
        "remained in the party signed, oldest first, with > beside your own seat. A game counts "
        "once, however many members' recordings of it there are.",
    .examples = "karst stash\nkarst stash --json club/  # a line for each game",
    .flags = {json_flags},
    .max_operands = ANY_NUMBER,
    .run = list_hauls,
};
