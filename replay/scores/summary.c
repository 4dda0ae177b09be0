#include "replay/scores/summary.h"

#include "core/game.h"
#include "core/setup.h"
#include "replay/scores/scores.h"
#include "replay/scores/standings.h"

static void note_reason(char reason[REASON_SIZE], const char *found)
{
    struct karst_text text = text_over(reason, REASON_SIZE);
    karst_say(&text, "%s", found ? found : "");
}

static void note_feats(struct summary *summary, const struct run *run)
{
    FOR_EACH_SEAT (seat, run->seated)
        summary->feats[seat] |= scores_earned(run, seat);
}

void summary_begin(struct summary *summary, struct playback *p, const char *path,
                   const struct karst_game *const *games)
{
    *summary = (struct summary){0};
    if (playback_open(p, path, games, RUN_WITH_EVENTS) && !p->is_batch && playback_next_game(p))
        note_feats(summary, &p->run);
    note_reason(summary->ruled_out, scores_ruled_out(p));
}

bool summary_continue(struct summary *summary, struct playback *p, uint64_t max_records)
{
    for (; max_records > 0; max_records--) {
        if (!playback_next(p)) {
            summary_conclude(summary, p);
            return true;
        }
        note_feats(summary, &p->run);
    }
    return false;
}

void summary_conclude(struct summary *summary, const struct playback *p)
{
    const struct run *run = &p->run;
    summary->status = p->status;
    summary->error = p->error;
    summary->setup = run->setup;
    summary->setup.file = NULL;
    summary->is_batch = p->is_batch;
    summary->has_begun = p->games > 0;
    summary->ended = p->ended;
    summary->ending = p->ending;
    summary->turns = run->turn;
    summary->seated = run->seated;
    summary->outcome = p->ended ? run->game->outcome(run->state) : KARST_PLAYING;
    if (p->ended)
        run_digest(run, summary->digest);
    note_reason(summary->unranked, scores_unranked(p));
    FOR_EACH_SEAT (seat, summary->unranked[0] ? 0 : run->seated) {
        if (scores_had_turn(run, seat)) {
            summary->had_turn |= seat_bit(seat);
            run->game->score(run->state, seat, summary->scores[seat]);
        }
    }
}

const char *summary_outcome(const struct summary *summary)
{
    return summary->outcome == KARST_PLAYING ? NULL
                                             : summary->setup.game->outcomes[summary->outcome];
}

/* ---- As bytes -------------------------------------------------------------------------------- */

/* setup_encode() will not do: it needs the file's text, and leaves out those who joined. */
static void encode_setup(const struct karst_setup *setup, unsigned seated, struct buffer *out)
{
    setup_encode_to_seed(setup, out);
    for (int i = 0; i < game_setting_count(setup->game); i++) {
        put_signed(out, setup->settings[i].number);
        put_varint(out, setup->settings[i].out_of);
        put_u8(out, setup->settings[i].given);
    }
    put_u8(out, (unsigned)setup->seats);
    FOR_EACH_SEAT (seat, seated | seats_below(setup->seats))
        player_encode(&setup->players[seat], out);
}

static bool decode_setup(struct cursor *in, const struct karst_game *const *games, unsigned seated,
                         struct karst_setup *setup)
{
    char name[KARST_MAX_NAME + 1];
    get_string(in, name, sizeof name);
    uint32_t version = (uint32_t)get_varint(in, UINT32_MAX);
    if (game_versioned(games, name, version, &setup->game, NULL) != KARST_OK)
        return false;
    setup->seed = get_u64(in);
    for (int i = 0; i < game_setting_count(setup->game); i++) {
        const struct karst_setting *setting = &setup->game->settings[i];
        struct karst_value *value = &setup->settings[i];
        value->number = get_signed(in);
        value->out_of = (uint32_t)get_varint(in, UINT32_MAX);
        value->given = get_varint(in, 1);
        in->failed |= setting->type == KARST_CHOICE &&
                      (value->number < 0 || value->number >= names_count(setting->choices));
    }
    setup->seats = (int)get_varint(in, KARST_MAX_SEATS);
    FOR_EACH_SEAT (seat, seated | seats_below(setup->seats))
        player_decode(in, &setup->players[seat]);
    return true;
}

void summary_encode(const struct summary *summary, struct buffer *out)
{
    put_u8(out, summary->seated);
    encode_setup(&summary->setup, summary->seated, out);
    put_u8(out, summary->status);
    put_string(out, summary->error.message);
    put_u8(out, summary->is_batch);
    put_u8(out, summary->has_begun);
    put_u8(out, summary->ended);
    put_u8(out, summary->ending);
    put_varint(out, summary->turns);
    put_varint(out, (uint64_t)(summary->outcome - KARST_PLAYING));
    put_bytes(out, summary->digest, DIGEST_SIZE);
    put_string(out, summary->ruled_out);
    put_string(out, summary->unranked);
    put_u8(out, summary->had_turn);
    FOR_EACH_SEAT (seat, summary->seated) {
        for (int column = 0; column < KARST_MAX_SCORES; column++)
            put_signed(out, summary->scores[seat][column]);
        put_varint(out, summary->feats[seat]);
    }
}

bool summary_decode(struct cursor in, const struct karst_game *const *games,
                    struct summary *summary)
{
    *summary = (struct summary){.seated = get_u8(&in)};
    if (!decode_setup(&in, games, summary->seated, &summary->setup))
        return false;
    summary->status = get_u8(&in);
    get_string(&in, summary->error.message, sizeof summary->error.message);
    summary->is_batch = get_varint(&in, 1);
    summary->has_begun = get_varint(&in, 1);
    summary->ended = get_varint(&in, 1);
    summary->ending = (enum ending)get_varint(&in, END_DIVERGED);
    summary->turns = (uint32_t)get_varint(&in, RUN_MAX_TURNS);
    summary->outcome =
        KARST_PLAYING + (int)get_varint(&in, (uint64_t)names_count(summary->setup.game->outcomes));
    get_bytes(&in, summary->digest, DIGEST_SIZE);
    get_string(&in, summary->ruled_out, sizeof summary->ruled_out);
    get_string(&in, summary->unranked, sizeof summary->unranked);
    summary->had_turn = get_u8(&in);
    FOR_EACH_SEAT (seat, summary->seated) {
        for (int column = 0; column < KARST_MAX_SCORES; column++)
            summary->scores[seat][column] = get_signed(&in);
        summary->feats[seat] = (uint32_t)get_varint(&in, UINT32_MAX);
    }
    return cursor_done(&in);
}
