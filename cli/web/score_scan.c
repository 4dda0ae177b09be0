#include "cli/web/score_scan.h"

enum { PIECES_A_ROUND = 8, RECORDS_A_PIECE = 32 };

void score_scan_start(struct score_scan *scan, const struct karst_game *game)
{
    score_scan_stop(scan);
    scan->games[0] = game;
    if (listing_open(&scan->listing, NULL, 0, NULL) ||
        high_scores_open(&scan->scores, scan->games, NULL))
        score_scan_stop(scan);
    listing_oldest_first(&scan->listing);
}

json_t *score_scan_step(struct score_scan *scan, struct loop *loop)
{
    if (!scan->games[0])
        return NULL;
    for (int piece = 0; piece < PIECES_A_ROUND && scan->done < scan->listing.count; piece++)
        scan->done += high_scores_add_some(&scan->scores, scan->listing.files[scan->done].path,
                                           &scan->playback, RECORDS_A_PIECE);
    if (scan->done < scan->listing.count) {
        loop_wake_at(loop, 0);
        return NULL;
    }
    json_t *leaderboards = json_of_high_scores(&scan->scores, false);
    score_scan_stop(scan);
    return leaderboards;
}

void score_scan_stop(struct score_scan *scan)
{
    playback_close(&scan->playback, NULL);
    high_scores_close(&scan->scores);
    listing_free(&scan->listing);
    *scan = (struct score_scan){0};
}
