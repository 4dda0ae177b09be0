#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "replay/session/rejoin.h"
#include "replay/text/json.h"

struct stash {
    struct buffer digests; /* of the games listed: each member has a recording of the same one */
    bool as_json;
    int unsigned_games;
};

static bool is_new(struct stash *stash, const uint8_t digest[DIGEST_SIZE])
{
    for (size_t at = 0; at < stash->digests.size; at += DIGEST_SIZE)
        if (memcmp(stash->digests.data + at, digest, DIGEST_SIZE) == 0)
            return false;
    put_bytes(&stash->digests, digest, DIGEST_SIZE);
    return true;
}

/* NULL if the seat took nothing home. */
static const char *haul_of(const struct run *run, int seat, char room[TEXT_MAX_LINE])
{
    struct karst_text text = text_over(room, TEXT_MAX_LINE);
    run->game->haul(run->state, seat, &text);
    return text.length ? room : NULL;
}

static json_t *game_json(const struct playback *p, const uint8_t digest[DIGEST_SIZE])
{
    const struct run *run = &p->run;
    json_t *hauls = json_array();
    char room[TEXT_MAX_LINE];
    FOR_EACH_SEAT (seat, run->present)
        json_array_append_new(hauls, json_pack("{s:i, s:o, s:o}", "seat", seat, "name",
                                               json_of_text(run->setup.players[seat].name), "haul",
                                               json_of_text(haul_of(run, seat, room))));
    return json_pack("{s:o, s:s, s:o, s:s, s:I, s:b, s:o, s:o}", "file", json_of_text(p->path),
                     "game", run->game->name, "digest", json_of_hex(digest, DIGEST_SIZE), "outcome",
                     run_outcome(run), "turns", (json_int_t)run->turn, "seed_chosen",
                     p->note.flags & NOTE_SEED_CHOSEN, "seat",
                     p->note.seat >= 0 ? json_integer(p->note.seat) : json_null(), "hauls", hauls);
}

static void print_game(const struct playback *p, bool first)
{
    const struct run *run = &p->run;
    const char *slash = strrchr(p->path, '/');
    printf("%s%s%s%s: %s after %s turn%s%s\n", first ? "" : "\n", style(stdout, STYLE_BOLD),
           SAFE(slash ? slash + 1 : p->path), style(stdout, STYLE_PLAIN), run_outcome(run),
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

static enum karst_status show(struct stash *stash, const struct playback *p,
                              struct karst_error *error)
{
    const struct run *run = &p->run;
    uint8_t digest[DIGEST_SIZE];
    bool has_haul = false;
    if (!run->game->haul || !run_over(run))
        return KARST_OK;
    FOR_EACH_SEAT (seat, run->present)
        has_haul |= haul_of(run, seat, (char[TEXT_MAX_LINE]){0}) != NULL;
    stash->unsigned_games += has_haul && rejoin_possible(p);
    run_digest(run, digest);
    if (!has_haul || run->present & ~p->signers || !is_new(stash, digest))
        return KARST_OK;
    if (stash->as_json)
        return print_json(stdout, game_json(p, digest), error);
    print_game(p, stash->digests.size == DIGEST_SIZE);
    return KARST_OK;
}

static enum karst_status list_hauls(struct args *args, struct karst_error *error)
{
    struct stash stash = {.as_json = args_has(args, "json")};
    struct listing listing;
    bool skipped = false;
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    listing_oldest_first(&listing);
    for (size_t i = 0; i < listing.count && status == KARST_OK; i++) {
        struct playback p;
        struct karst_error trouble;
        if (playback_open(&p, listing.files[i].path, catalog_games(), RUN_QUIET) && !p.is_batch &&
            playback_game(&p, 0) && playback_is_party(&p) && playback_drain(&p))
            status = show(&stash, &p, error);
        /* A party that diverged leaves recordings that do not replay, so that is not an error. */
        enum karst_status read = playback_close(&p, &trouble);
        if (read != KARST_OK && read != KARST_DIVERGED) {
            notify("Left out %s", trouble.message);
            skipped = true;
        }
    }
    if (status == KARST_OK && stash.digests.size == 0 && !stash.as_json)
        printf("The stash is empty. Come home with something from a game of %s party.\n",
               program_words());
    if (stash.unsigned_games > 0)
        notify("%d more with a haul %s a signature; %s party --resume FILE collects it, once its "
               "owner resumes too.",
               stash.unsigned_games, stash.unsigned_games == 1 ? "lacks" : "lack", program_words());
    listing_free(&listing);
    buffer_free(&stash.digests);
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
