#include "replay/scores/high_scores.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "core/setup.h"
#include "replay/scores/standings.h"
#include "replay/text/json.h"

/* An empty ladder for every preset of every game, and one for its custom rules. */
static bool lay_out(struct ladders *ladders)
{
    struct buffer all = {0};
    size_t games = 0;
    for (const struct karst_game *const *game = catalog_games(); *game; game++, games++) {
        const struct karst_preset *preset = setup_presets(*game);
        do
            put_bytes(&all, &(struct ladder){.game = *game, .preset = preset->name},
                      sizeof(struct ladder));
        while (preset++->name);
    }
    ladders->ladders = (void *)all.data;
    ladders->count = all.size / sizeof(struct ladder);
    ladders->honours = calloc(games + 1, sizeof *ladders->honours);
    return !all.failed && ladders->honours;
}

static void honour(struct ladders *ladders, const struct run *run, const uint32_t *earned,
                   size_t source)
{
    size_t game = 0;
    while (catalog_games()[game] != run->game)
        game++;
    struct honours *honours = &ladders->honours[game];
    FOR_EACH_SEAT (seat, run->seated) {
        for (int feat = 0; feat < KARST_MAX_FEATS; feat++) {
            if (earned[seat] >> feat & 1 && !honours->feats[feat].name[0]) {
                memcpy(honours->feats[feat].name, run->setup.players[seat].name,
                       KARST_MAX_NAME + 1);
                honours->feats[feat].source = source;
            }
        }
    }
}

static void enter(struct ladders *ladders, size_t source)
{
    struct playback p;
    uint32_t earned[KARST_MAX_SEATS] = {0};
    playback_open(&p, ladders->listing.files[source].path, catalog_games(), RUN_WITH_EVENTS);
    for (bool more = !p.is_batch && playback_game(&p, 0); more; more = playback_next(&p))
        FOR_EACH_SEAT (seat, p.run.seated)
            earned[seat] |= scores_earned(&p.run, seat);
    const char *unranked = scores_unranked(&p);
    if (p.ended) {
        run_digest(&p.run, ladders->latest);
        ladders->latest_unranked = unranked;
    }
    for (size_t i = 0; i < ladders->count && !unranked; i++)
        if (ladder_takes(&ladders->ladders[i], &p.run.setup))
            ladder_add(&ladders->ladders[i], &p.run, source);
    if (!unranked)
        honour(ladders, &p.run, earned, source);
    ladders->skipped += playback_close(&p, &ladders->trouble) != KARST_OK;
}

enum karst_status ladders_open(struct ladders *ladders, char *const *operands, int count,
                               struct karst_error *error)
{
    *ladders = (struct ladders){0};
    if (!lay_out(ladders))
        return fail_memory(error);
    enum karst_status status = listing_open(&ladders->listing, operands, count, error);
    listing_oldest_first(&ladders->listing);
    for (size_t i = 0; i < ladders->listing.count && status == KARST_OK; i++)
        enter(ladders, i);
    size_t used = 0;
    for (size_t i = 0; i < ladders->count; i++)
        if (ladders->ladders[i].count > 0)
            memmove(&ladders->ladders[used++], &ladders->ladders[i], sizeof(struct ladder));
    ladders->count = used;
    return status;
}

void ladders_free(struct ladders *ladders)
{
    listing_free(&ladders->listing);
    free(ladders->ladders);
    free(ladders->honours);
}

bool ladders_is_latest(const struct ladders *ladders, const struct score *row)
{
    return memcmp(row->digest, ladders->latest, DIGEST_SIZE) == 0;
}

json_t *ladder_json(const struct ladder *ladder)
{
    const struct karst_game *game = ladder->game;
    json_t *columns = json_array(), *rows = json_array();
    for (int column = 0; column < names_count(game->scores); column++)
        json_array_append_new(columns, json_string(scores_column(game, column)));
    for (int i = 0; i < ladder->count; i++) {
        const struct score *row = &ladder->rows[i];
        json_t *scores = json_object();
        for (int column = 0; game->scores[column]; column++)
            json_object_set_new(scores, scores_column(game, column),
                                json_integer(row->scores[column]));
        json_array_append_new(rows, json_pack("{s:i, s:s, s:i, s:i, s:o, s:I, s:s, s:o}", "place",
                                              i + 1, "name", row->name, "seat", row->seat,
                                              "players", row->seats, "scores", scores, "turns",
                                              (json_int_t)row->turns, "outcome", row->outcome,
                                              "digest", json_of_hex(row->digest, DIGEST_SIZE)));
    }
    return json_pack("{s:s, s:I, s:s?, s:o, s:o}", "game", game->name, "rules_version",
                     (json_int_t)game->rules_version, "preset", ladder->preset, "columns", columns,
                     "rows", rows);
}

static json_t *achievements_json(const struct ladders *ladders)
{
    json_t *list = json_array();
    const struct honours *honours = ladders->honours;
    for (const struct karst_game *const *game = catalog_games(); *game; game++, honours++) {
        for (int i = 0; (*game)->feats && i < KARST_MAX_FEATS && (*game)->feats[i].name; i++) {
            const char *by = honours->feats[i].name[0] ? honours->feats[i].name : NULL;
            const char *file = by ? ladders->listing.files[honours->feats[i].source].path : NULL;
            json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s?, s:o}", "game",
                                                  (*game)->name, "name", (*game)->feats[i].name,
                                                  "help", (*game)->feats[i].help, "earned_by", by,
                                                  "file", json_of_text(file)));
        }
    }
    return list;
}

json_t *ladders_json(const struct ladders *ladders)
{
    json_t *list = json_array();
    for (const struct ladder *ladder = ladders->ladders; ladder < ladders->ladders + ladders->count;
         ladder++) {
        json_t *entry = ladder_json(ladder);
        for (int i = 0; i < ladder->count; i++) {
            const struct score *row = &ladder->rows[i];
            json_object_update_new(json_array_get(json_object_get(entry, "rows"), (size_t)i),
                                   json_pack("{s:o, s:b}", "file",
                                             json_of_text(ladders->listing.files[row->source].path),
                                             "latest", ladders_is_latest(ladders, row)));
        }
        json_array_append_new(list, entry);
    }
    return json_pack("{s:o, s:o}", "ladders", list, "achievements", achievements_json(ladders));
}
