#include "replay/playback/playback.h"

#include <inttypes.h>
#include <sodium.h>

#include "core/setup.h"

static bool succeeds(struct playback *p, enum karst_status status)
{
    p->status = status;
    return status == KARST_OK;
}

/* The record has a good checksum, so it was written like this. */
__attribute__((cold)) static bool malformed(struct playback *p, const char *fault)
{
    return succeeds(p,
                    fail(&p->error, KARST_DAMAGED, "byte %" PRIu64 ": %s", p->fault_offset, fault));
}

__attribute__((cold)) static bool too_new(struct playback *p, const char *what, int number)
{
    return succeeds(p, fail(&p->error, KARST_UNSUPPORTED,
                            "byte %" PRIu64 ": %s %d is newer than this karst, %s",
                            p->record.offset, what, number, KARST_VERSION));
}

static inline bool read_record(struct playback *p)
{
    p->fault_offset = p->reader.offset;
    enum karst_status status = reader_next(&p->reader, &p->record, &p->error);
    if (status == KARST_OK)
        p->fault_offset = p->record.offset;
    else if (status == KARST_DAMAGED)
        p->fault_offset = p->reader.offset;
    if (status == KARST_OK && p->record.type > RECORD_TOTAL && !(p->record.type & RECORD_OPTIONAL))
        return too_new(p, "record type", p->record.type);
    bool complete = status == KARST_UNFINISHED && p->reader.at_end && (p->ended || p->totalled);
    if (complete && p->is_batch == p->totalled) {
        p->status = KARST_OK;
        return false;
    }
    return succeeds(p, status);
}

static bool take_header(struct playback *p)
{
    struct cursor in = cursor_over(p->record.payload, p->record.size);
    struct karst_setup setup;
    if (!succeeds(p, setup_decode(&in, p->catalog, &setup, &p->error))) {
        if (p->status == KARST_DAMAGED)
            error_prefix(&p->error, "byte %" PRIu64, p->record.offset);
        return false;
    }
    p->is_batch = p->record.type == RECORD_BATCH;
    p->batch_seed = setup.seed;
    p->note = (struct note){NOTE_SEED_CHOSEN, -1};
    if (!p->is_batch) {
        p->hash = get_u64(&in);
        p->note.flags = (unsigned)get_varint(&in, UINT32_MAX);
        int64_t seat = get_signed(&in);
        in.failed |= seat < -1 || seat >= setup.seats;
        p->note.seat = in.failed ? -1 : (int)seat;
    }
    if (!cursor_done(&in))
        return malformed(p, "the header cannot be read");
    p->head.size = 0;
    if (p->is_batch)
        setup_encode_head(&setup, &p->head);
    if (p->head.failed)
        return succeeds(p, fail_memory(&p->error));
    struct run before = p->run;
    enum karst_status status = run_open_like(&p->run, &setup, p->listen, &before, &p->error);
    run_close(&before);
    return succeeds(p, status);
}

static bool begin_file(struct playback *p, const struct karst_game *const *games,
                       enum run_listen listen)
{
    p->catalog = games;
    p->listen = listen;
    p->stop_turn = UINT32_MAX;
    if (p->status != KARST_OK || !read_record(p))
        return false;
    if (p->record.type != RECORD_GAME && p->record.type != RECORD_BATCH)
        return malformed(p, "the first record is not a header");
    return take_header(p);
}

bool playback_open(struct playback *p, const char *path, const struct karst_game *const *games,
                   enum run_listen listen)
{
    *p = (struct playback){.path = path};
    p->status = reader_open(&p->reader, path, &p->error);
    return begin_file(p, games, listen);
}

bool playback_open_bytes(struct playback *p, const void *bytes, size_t size,
                         const struct karst_game *const *games, enum run_listen listen)
{
    *p = (struct playback){0};
    reader_open_bytes(&p->reader, bytes, size);
    return begin_file(p, games, listen);
}

bool playback_open_again(struct playback *p, const struct playback *first)
{
    *p = (struct playback){.path = first->path};
    p->status = reader_open_again(&p->reader, &first->reader, &p->error);
    return begin_file(p, first->catalog, first->listen);
}

enum karst_status playback_close(struct playback *p, struct karst_error *error)
{
    enum karst_status status = p->status == KARST_UNFINISHED ? KARST_OK : p->status;
    if (status != KARST_OK) {
        error_say(error, "%s", p->error.message);
        if (p->path)
            error_prefix(error, "%s", p->path);
    }
    run_close(&p->run);
    reader_close(&p->reader);
    buffer_free(&p->head);
    buffer_free(&p->block.unpacked);
    return status;
}

static inline bool check_hash_of(struct playback *p, const struct run *run)
{
    uint64_t ours = p->has_hash && !p->lenient ? run_hash(run) : p->hash;
    p->fault_turn = run->turn;
    return ours == p->hash ||
           succeeds(p, fail(&p->error, KARST_DIVERGED,
                            "turn %" PRIu32 " was recorded with the hash %016" PRIx64
                            ", and replays to %016" PRIx64,
                            run->turn, p->hash, ours));
}

static bool check_hash(struct playback *p)
{
    return p->skips_rules || check_hash_of(p, &p->run);
}

static bool take_block(struct playback *p, uint64_t wanted)
{
    uint64_t count = p->skips_blocks ? block_count(p->record.payload, p->record.size) : 0;
    if (count == 0 || p->games + count > wanted)
        return block_open(&p->block, p->record.payload, p->record.size);
    p->games += count;
    return true;
}

/* Steps to the next game of a batch, on the way to game `wanted`, without playing it. */
static bool next_stored(struct playback *p, uint64_t wanted)
{
    while (p->block.left == 0) {
        if (!read_record(p))
            return false;
        struct cursor in = cursor_over(p->record.payload, p->record.size);
        bool sound = !p->totalled;
        if (p->record.type & RECORD_OPTIONAL)
            continue;
        if (p->record.type == RECORD_BLOCK)
            sound = sound && take_block(p, wanted);
        else if (p->record.type == RECORD_TOTAL)
            sound = p->totalled =
                sound && get_varint(&in, UINT64_MAX) == p->games && cursor_done(&in);
        else if (p->record.type != RECORD_BATCH)
            sound = false;
        else if (sound && !take_header(p))
            return false;
        if (!sound)
            return malformed(p, "this record does not belong in the batch");
    }
    if (!block_next(&p->block, &p->stored))
        return malformed(p, "a block of games cannot be read");
    p->games++;
    return true;
}

/* A batch has stepped to the game already. */
static bool begin_game(struct playback *p)
{
    if (p->is_batch) {
        p->index = p->stored.index;
        p->run.setup.seed = dice_game_seed(p->batch_seed, p->index);
        setup_update_seed(&p->run.setup, &p->head);
        p->log = cursor_over(p->stored.log, p->stored.log_size);
    } else {
        p->games = 1;
    }
    p->kinds = 0;
    p->ended = p->held = p->drained = false;
    p->has_hash = !p->is_batch;
    p->run.tracer = p->tracer;
    if (p->is_batch)
        run_start_encoded(&p->run, &p->head);
    else
        run_start(&p->run);
    return check_hash(p);
}

bool playback_next_game(struct playback *p)
{
    return p->status == KARST_OK && (p->is_batch ? next_stored(p, p->games) : p->games == 0) &&
           begin_game(p);
}

bool playback_game(struct playback *p, uint64_t number)
{
    while (p->status == KARST_OK && p->is_batch && p->games <= number && next_stored(p, number))
        if (p->games > number)
            return begin_game(p);
    if (!p->is_batch && number == 0 && playback_next_game(p))
        return true;
    uint64_t count = p->is_batch ? p->games : p->run.game != NULL;
    if (count == 0 && p->status == KARST_UNFINISHED)
        p->status = fail(&p->error, KARST_REFUSED, STOPS_BEFORE_GAME);
    else if (playback_is_sound(p))
        p->status =
            fail(&p->error, KARST_REFUSED,
                 "there is no game %" PRIu64 ": it holds %" PRIu64 " game%s, counted from 0",
                 number, count, text_plural((int64_t)count));
    return false;
}

static void count_step(struct run *run, const struct step *step)
{
    if (step->kind == STEP_TURN) {
        run->turn++;
    } else if (step->kind == STEP_JOIN) {
        run->setup.players[step->seat] = step->player;
        run->present |= seat_bit(step->seat);
        run->seated |= seat_bit(step->seat);
    } else if (step->kind == STEP_LEAVE) {
        run->present &= ~seat_bit(step->seat);
    }
}

/* A step is stored in the encoding that the digest covers. */
static void digest_step(const struct playback *p, struct run *run)
{
    if (p->is_batch)
        run_digest_more(run, &(uint8_t){STEP_TURN}, 1);
    run_digest_more(run, p->encoded, p->encoded_size);
}

/* A batch has no keyframe to which a scan could bring the digest. */
void playback_scan_step(const struct playback *p, struct run *run)
{
    count_step(run, &p->step);
    if (!p->is_batch)
        digest_step(p, run);
}

bool playback_play_step(struct playback *p, struct run *run)
{
    if (run_apply_rules(run, &p->step, &p->error) == KARST_OK) {
        if (!run->skips_digest)
            digest_step(p, run);
        return check_hash_of(p, run);
    }
    p->fault_turn = run->turn + (p->step.kind == STEP_TURN);
    error_prefix(&p->error, "turn %" PRIu32 " does not replay", p->fault_turn);
    return succeeds(p, KARST_DIVERGED);
}

static bool has_wizard_input(const struct playback *p)
{
    const struct karst_game *game = p->run.game;
    FOR_EACH_SEAT (seat, game->is_for_wizards && p->step.kind == STEP_TURN ? p->run.seated : 0)
        if (input_is_for_wizards(game, &p->step.inputs[seat]))
            return true;
    return false;
}

static inline bool apply_step(struct playback *p)
{
    p->held = p->step.kind == STEP_TURN && p->run.turn >= p->stop_turn;
    if (p->held)
        return false;
    p->kinds |= 1U << p->step.kind | (has_wizard_input(p) ? KINDS_WIZARD_INPUT : 0);
    p->run.tracer = p->tracer;
    if (!p->skips_rules)
        return playback_play_step(p, &p->run);
    if (p->skips_digest)
        count_step(&p->run, &p->step);
    else
        playback_scan_step(p, &p->run);
    return true;
}

/* A batch keeps no records for a game, so these are made up from its log. */
static bool next_of_log(struct playback *p)
{
    p->hash = p->stored.hash;
    if (p->log.left > 0) {
        p->record.type = RECORD_STEP;
        p->step.kind = STEP_TURN;
        p->encoded = p->log.at;
        inputs_decode(&p->log, p->step.inputs);
        p->encoded_size = (size_t)(p->log.at - p->encoded);
        p->has_hash = p->log.left == 0;
        return p->log.failed ? malformed(p, "a game's inputs cannot be read") : apply_step(p);
    }
    p->drained = p->has_hash = true;
    if (p->run.turn == 0 && !check_hash(p))
        return false;
    p->record.type = RECORD_END;
    p->ending = END_FINISHED;
    return p->ended = run_over(&p->run);
}

static bool take_step(struct playback *p, struct cursor *in)
{
    if (in->left > 0 && in->at[0] > STEP_HINT)
        return too_new(p, "step kind", in->at[0]);
    step_decode(in, &p->step);
    p->encoded = p->record.payload;
    p->encoded_size = p->record.size - in->left;
    p->has_sum = in->left % sizeof p->hash == SUM_SIZE;
    p->sum = p->has_sum ? (uint32_t)get_fixed(in, SUM_SIZE) : 0;
    p->has_hash = in->left > 0;
    p->hash = p->has_hash ? get_u64(in) : 0;
    return cursor_done(in) ? apply_step(p) : malformed(p, "a step cannot be read");
}

static bool take_end(struct playback *p, struct cursor *in)
{
    if (in->left > 0 && in->at[0] > END_DIVERGED)
        return too_new(p, "ending", in->at[0]);
    p->ending = (enum ending)get_varint(in, END_DIVERGED);
    uint64_t turns = get_varint(in, RUN_MAX_TURNS);
    p->hash = get_u64(in);
    p->has_hash = true;
    if (!cursor_done(in) || turns != p->run.turn)
        return malformed(p, "the end does not fit the game");
    if (!check_hash(p))
        return false;
    if (p->ending == END_FINISHED && !p->lenient && !p->skips_rules && !run_over(&p->run))
        return malformed(p, "the recording ends a game that is not over");
    return p->ended = true;
}

static bool take_chat(struct playback *p, struct cursor *in)
{
    p->seat = (int)get_varint(in, KARST_MAX_SEATS - 1);
    get_string(in, p->chat, sizeof p->chat);
    return (cursor_done(in) && seats_have(p->run.seated, p->seat)) ||
           malformed(p, "a line of chat cannot be read");
}

static bool take_seat(struct playback *p, struct cursor *in)
{
    p->seat = (int)get_varint(in, KARST_MAX_SEATS - 1);
    p->player = (int)get_varint(in, KARST_MAX_SEATS - 1);
    p->world = (uint32_t)get_varint(in, UINT32_MAX);
    if (p->player == 0)
        p->note.seat = p->seat;
    return (cursor_done(in) && seats_have(p->run.seated, p->seat)) ||
           malformed(p, "a seat cannot be read");
}

static bool take_signature(struct playback *p, struct cursor *in)
{
    p->seat = (int)get_varint(in, KARST_MAX_SEATS - 1);
    const uint8_t *signature = get_span(in, SIGNATURE_SIZE);
    const struct karst_player *signer = &p->run.setup.players[p->seat];
    if (!cursor_done(in) || !signer->has_key)
        return malformed(p, "a signature cannot be read");
    if (p->skips_rules)
        return true;
    uint8_t digest[DIGEST_SIZE];
    run_digest(&p->run, digest);
    if (crypto_sign_verify_detached(signature, digest, sizeof digest, signer->key) == 0)
        p->signers |= seat_bit(p->seat);
    else if (!p->lenient)
        return malformed(p, "a signature is not its signer's for this game");
    return true;
}

bool playback_next(struct playback *p)
{
    if (p->status != KARST_OK || p->drained || p->games == 0)
        return false;
    if (p->held)
        return apply_step(p);
    if (p->is_batch)
        return next_of_log(p);
    if (!read_record(p)) {
        p->drained = true;
        return false;
    }
    struct cursor in = cursor_over(p->record.payload, p->record.size);
    if (p->record.type == RECORD_STEP && !p->ended) {
        p->signers = 0; /* they signed less than there now is */
        return take_step(p, &in);
    }
    if (p->record.type == RECORD_END && !p->ended)
        return take_end(p, &in);
    if (p->record.type == RECORD_CHAT)
        return take_chat(p, &in);
    if (p->record.type == RECORD_SIGNATURE)
        return take_signature(p, &in);
    if (p->record.type == RECORD_SEAT)
        return take_seat(p, &in);
    return p->record.type & RECORD_OPTIONAL || malformed(p, "this record does not belong here");
}

bool playback_drain(struct playback *p)
{
    while (playback_next(p))
        continue;
    return playback_is_sound(p);
}

bool status_is_sound(enum karst_status status)
{
    return status == KARST_OK || status == KARST_UNFINISHED;
}

bool playback_is_sound(const struct playback *p)
{
    return status_is_sound(p->status);
}

bool playback_is_party(const struct playback *p)
{
    return p->run.setup.players[0].has_key;
}
