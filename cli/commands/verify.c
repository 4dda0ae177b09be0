#include <inttypes.h>
#include <sodium.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "replay/playback/self_check.h"
#include "replay/playback/verify.h"
#include "replay/text/json.h"

static const struct flag verify_flags[] = {
    {"paranoid", NULL,
     "also rerun every turn from a snapshot, to catch state that the field list misses", 0},
    {0},
};

static const char *status_name(const struct playback *p)
{
    bool unread = p->status == KARST_SYSTEM || p->status == KARST_REFUSED;
    return unread ? "unreadable" : karst_status_name(p->status);
}

static json_t *integer_if(bool applies, uint64_t value)
{
    return applies ? json_integer((json_int_t)value) : json_null();
}

static json_t *verdict_json(const struct playback *p, const struct verdict *verdict)
{
    bool party = playback_is_party(p), sound = playback_is_sound(p);
    return json_pack("{s:o, s:s, s:I, s:I, s:o?, s:o, s:o, s:o?, s:o?, s:o}", "file",
                     json_of_text(p->path), "status", status_name(p), "games",
                     (json_int_t)verdict->games, "turns", (json_int_t)verdict->turns, "digest",
                     verdict->has_digest ? json_of_hex(verdict->digest, DIGEST_SIZE) : NULL, "turn",
                     integer_if(p->status == KARST_DIVERGED, p->fault_turn), "offset",
                     integer_if(p->status == KARST_DAMAGED, p->fault_offset), "signed",
                     party ? json_of_seats(p->signers) : NULL, "unsigned",
                     party ? json_of_seats(p->run.present & ~p->signers) : NULL, "message",
                     json_of_text(sound ? NULL : p->error.message));
}

static void print_names(const char *lead, const struct run *run, unsigned seats)
{
    FOR_EACH_SEAT (seat, seats) {
        printf("%s%s", lead, SAFE(run->setup.players[seat].name));
        lead = ", ";
    }
}

static void print_verdict(const struct playback *p, const struct verdict *verdict)
{
    enum style colour = p->status == KARST_OK           ? STYLE_GREEN
                        : p->status == KARST_UNFINISHED ? STYLE_YELLOW
                                                        : STYLE_RED;
    printf("%s: %s%s%s", SAFE(p->path), style(stdout, colour), status_name(p),
           style(stdout, STYLE_PLAIN));
    if (!verdict->has_digest) {
        if (p->is_batch && p->status == KARST_DIVERGED)
            printf(" in game %" PRIu64, p->games - 1);
        printf(": %s\n", SAFE(p->error.message));
        if (p->status == KARST_DAMAGED && !p->is_batch && verdict->games > 0)
            printf("  To rescue %s: %s play --resume %s --at %" PRIu64 " -o rescued.karst\n",
                   verdict->has_wrong_keyframe ? "every turn" : "the turns before it",
                   program_words(), QUOTED(p->path), verdict->turns);
        return;
    }
    char hex[2 * DIGEST_SIZE + 1];
    if (verdict->games != 1)
        printf(", %s games", GROUPED(verdict->games));
    printf(", %s turn%s, digest %s", GROUPED(verdict->turns), text_plural((int64_t)verdict->turns),
           sodium_bin2hex(hex, sizeof hex, verdict->digest, DIGEST_SIZE));
    if (playback_is_party(p)) {
        print_names("; signed by ", &p->run, p->signers);
        print_names("; not signed by ", &p->run, p->run.present & ~p->signers);
    }
    printf("\n");
}

/* `game` is -1 for all of them. */
static enum karst_status verify_one(const struct args *args, const char *path, int64_t game)
{
    struct playback p;
    playback_open(&p, path, catalog_games(), RUN_QUIET);
    struct self_check self_check = {0};
    const struct watcher *watcher =
        args_has(args, "paranoid") ? &(struct watcher){self_check_look, &self_check} : NULL;
    struct verdict verdict = game < 0 ? verify_file(&p, watcher) : verify_game(&p, game, watcher);
    self_check_close(&self_check);
    if (!args_has(args, "json"))
        print_verdict(&p, &verdict);
    else if (print_json(stdout, verdict_json(&p, &verdict), NULL) != KARST_OK)
        p.status = KARST_SYSTEM;
    if (args_has(args, "json") && (p.status == KARST_SYSTEM || p.status == KARST_REFUSED))
        notify("karst: %s: %s", path, p.error.message);
    return playback_close(&p, NULL);
}

static enum karst_status verify(struct args *args, struct karst_error *error)
{
    int64_t game = -1;
    if (args_whole(args, "game", 0, INT64_MAX, &game, error) != KARST_OK)
        return KARST_REFUSED;
    struct listing listing;
    enum karst_status worst = listing_open(&listing, args->operands, args->operand_count, error);
    if (worst == KARST_OK && listing.count == 0)
        worst = fail(error, KARST_REFUSED, "there is no .karst file in %s", args->operands[0]);
    for (size_t i = 0; i < listing.count; i++) {
        enum karst_status status = verify_one(args, listing.files[i].path, game);
        if (worst == KARST_OK || (worst == KARST_DIVERGED && status != KARST_OK))
            worst = status;
    }
    listing_free(&listing);
    return worst;
}

const struct command verify_command = {
    .name = "verify",
    .topic = TOPIC_REPLAY,
    .summary = "check that recordings are whole and replay to their own hashes",
    .usage = "(FILE | DIR)...",
    .about =
        "Replays each recording and checks every checksum, hash, signature and keyframe. A file is ok; "
        "or unfinished, a valid beginning that can be resumed; or diverged, when its inputs "
        "do not give its hashes (exit 1); or damaged, unsupported or unreadable (exit 2).",
    .examples = "karst verify hunt.karst\n"
                "karst verify --json ~/.local/share/karst  # every game that you have played",
    .flags = {verify_flags, game_flags, json_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = verify,
};
