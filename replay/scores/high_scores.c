#include "replay/scores/high_scores.h"

#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "replay/text/json.h"

enum karst_status high_scores_open(struct high_scores *scores,
                                   const struct karst_game *const *games, struct karst_error *error)
{
    size_t game_count = 0;
    while (games[game_count])
        game_count++;
    *scores = (struct high_scores){.games = games};
    scores->leaderboards = leaderboards_create(games, true, &scores->count);
    scores->achievements = calloc(game_count + 1, sizeof *scores->achievements);
    return scores->leaderboards && scores->achievements ? KARST_OK : fail_memory(error);
}

void high_scores_close(struct high_scores *scores)
{
    free(scores->leaderboards);
    free(scores->achievements);
    buffer_free(&scores->paths);
    *scores = (struct high_scores){0};
}

static void award(struct high_scores *scores, const struct summary *summary, const char *path)
{
    struct achievements *achievements = scores->achievements;
    for (const struct karst_game *const *game = scores->games;
         !game_is_same(*game, summary->setup.game); game++)
        achievements++;
    FOR_EACH_SEAT (seat, summary->seated) {
        for (int feat = 0; feat < KARST_MAX_FEATS; feat++) {
            if (summary->feats[seat] >> feat & 1 && !achievements->feats[feat].name[0]) {
                memcpy(achievements->feats[feat].name, summary->setup.players[seat].name,
                       KARST_MAX_NAME + 1);
                achievements->feats[feat].path = path;
            }
        }
    }
}

void high_scores_add(struct high_scores *scores, const struct summary *summary, const char *path)
{
    if (!status_is_sound(summary->status) || !summary->setup.game) {
        scores->skipped++;
        error_say(&scores->trouble, "%s",
                  status_is_sound(summary->status) ? STOPS_BEFORE_GAME : summary->error.message);
        error_prefix(&scores->trouble, "%s", path);
    }
    if (summary->ended) {
        memcpy(scores->latest, summary->digest, DIGEST_SIZE);
        memcpy(scores->latest_unranked, summary->unranked, REASON_SIZE);
    }
    size_t source = scores->paths.size / sizeof path;
    put_bytes(&scores->paths, &path, sizeof path);
    if (summary->unranked[0] || scores->paths.failed)
        return;
    leaderboards_add(scores->leaderboards, scores->count, summary, source);
    award(scores, summary, path);
}

void high_scores_pass_over(struct high_scores *scores, const struct summary *summary)
{
    memset(scores->latest, 0, sizeof scores->latest);
    memcpy(scores->latest_unranked, summary->ruled_out, REASON_SIZE);
}

const char *high_scores_path(const struct high_scores *scores, const struct score *row)
{
    return ((const char *const *)(const void *)scores->paths.data)[row->source];
}

bool high_scores_is_latest(const struct high_scores *scores, const struct score *row)
{
    return memcmp(row->digest, scores->latest, DIGEST_SIZE) == 0;
}

json_t *json_of_high_scores(const struct high_scores *scores, bool with_files)
{
    json_t *list = json_array();
    for (size_t i = 0; i < scores->count; i++) {
        const struct leaderboard *leaderboard = &scores->leaderboards[i];
        if (leaderboard->count == 0)
            continue;
        json_t *entry = json_of_leaderboard(leaderboard);
        for (int place = 0; place < leaderboard->count; place++) {
            const struct score *score = &leaderboard->rows[place];
            json_t *row = json_array_get(json_object_get(entry, "rows"), (size_t)place);
            if (with_files)
                json_object_set_new(row, "file", json_of_text(high_scores_path(scores, score)));
            json_object_set_new(row, "latest", json_boolean(high_scores_is_latest(scores, score)));
        }
        json_array_append_new(list, entry);
    }
    return list;
}

json_t *json_of_achievements(const struct high_scores *scores)
{
    json_t *list = json_array();
    const struct achievements *earned = scores->achievements;
    for (const struct karst_game *const *game = scores->games; *game; game++, earned++) {
        for (int i = 0; (*game)->feats && i < KARST_MAX_FEATS && (*game)->feats[i].name; i++) {
            const char *by = earned->feats[i].name[0] ? earned->feats[i].name : NULL;
            json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s?, s:o}", "game",
                                                  (*game)->name, "name", (*game)->feats[i].name,
                                                  "help", (*game)->feats[i].help, "earned_by", by,
                                                  "file", json_of_text(earned->feats[i].path)));
        }
    }
    return list;
}
