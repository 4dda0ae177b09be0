#include "core/run.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "core/setup.h"
#include "core/text.h"

static uint64_t hash_players(const struct karst_setup *setup)
{
    uint8_t bytes[SETUP_HEAD_MAX];
    struct buffer encoded = BUFFER(bytes);
    for (int seat = 0; seat < setup->seats; seat++)
        player_encode(&setup->players[seat], &encoded);
    return short_hash(0, encoded.data, encoded.size);
}

static bool has_fields_of(const struct run *like, const struct karst_setup *setup)
{
    return like && like->game && like->game->fields == setup->game->fields &&
           setup_rules_hash(&like->setup) == setup_rules_hash(setup);
}

enum karst_status run_open(struct run *run, const struct karst_setup *setup, enum run_listen listen,
                           struct karst_error *error)
{
    return run_open_like(run, setup, listen, NULL, error);
}

enum karst_status run_open_like(struct run *run, const struct karst_setup *setup,
                                enum run_listen listen, const struct run *like,
                                struct karst_error *error)
{
    const struct karst_game *game = setup->game;
    *run = (struct run){.game = game, .setup = *setup, .players_hash = hash_players(setup)};
    run->state = calloc(1, game->state_size);
    run->view = calloc(1, game->view_size + 1);
    run->digest = aligned_alloc(alignof(crypto_generichash_state), sizeof *run->digest);
    run->events = listen == RUN_WITH_EVENTS ? malloc(sizeof *run->events) : NULL;
    events_clear(run->events);
    size_t file_size = setup->file ? strlen(setup->file) + 1 : 0;
    if (setup->file && (run->file = malloc(file_size)))
        run->setup.file = memcpy(run->file, setup->file, file_size);

    enum karst_status status = KARST_OK;
    if (!run->state || (setup->file && !run->file) || !run->view || !run->digest ||
        (listen == RUN_WITH_EVENTS && !run->events))
        status = fail_memory(error);
    if (status == KARST_OK && game->prepare)
        game->prepare(run->state, setup);
    if (status == KARST_OK && has_fields_of(like, setup))
        fields_share(&run->fields, &like->fields);
    else if (status == KARST_OK)
        status =
            fields_open(&run->fields, game->fields, run->state, game->state_size, setup, error);
    if (status == KARST_OK &&
        !(run->scratch = malloc(fields_encoded_max(&run->fields) + VARINT_MAX_BYTES)))
        status = fail_memory(error);
    if (status != KARST_OK)
        run_close(run);
    return status;
}

void run_close(struct run *run)
{
    fields_close(&run->fields);
    free(run->state);
    free(run->file);
    free(run->view);
    free(run->digest);
    free(run->events);
    free(run->scratch);
    *run = (struct run){0};
}

/* Whatever their purpose, the dice open the same streams as a turn's. */
static inline void open_dice(struct karst_dice *dice, const struct run *run, unsigned purpose)
{
    *dice = karst_dice_open(karst_dice_key(run->setup.seed, purpose), run->turn);
    dice->key = karst_dice_key(run->setup.seed, DICE_RULES);
    dice->tracer = run->tracer;
}

static void start_digest(struct run *run, const struct buffer *head)
{
    static const char label[] = "karst game";
    memset(run->digest, 0, sizeof *run->digest); /* so that equal digests have equal bytes */
    crypto_generichash_init(run->digest, NULL, 0, DIGEST_SIZE);
    run_digest_more(run, label, strlen(label));
    run_digest_more(run, head->data, head->size);
    if (run->setup.file)
        run_digest_more(run, run->setup.file, strlen(run->setup.file) + 1);
}

void run_start(struct run *run)
{
    uint8_t bytes[SETUP_HEAD_MAX];
    struct buffer head = BUFFER(bytes);
    if (!run->skips_digest)
        setup_encode_head(&run->setup, &head);
    run_start_encoded(run, &head);
}

void run_start_encoded(struct run *run, const struct buffer *head)
{
    if (!run->skips_digest)
        start_digest(run, head);
    run->turn = 0;
    run->present = run->seated = seats_below(run->setup.seats);
    if (!run->game->prepare)
        memset(run->state, 0, run->game->state_size);
    events_clear(run->events);
    struct karst_dice dice;
    open_dice(&dice, run, DICE_RULES);
    run->game->start(run->state, &run->setup, &dice, run->events);
    run->draws = dice.draws;
}

void run_copy(struct run *to, const struct run *from)
{
    memcpy(to->state, from->state, from->game->state_size);
    memmove(to->digest, from->digest, sizeof *to->digest); /* gcc would inline a slower memcpy() */
    to->setup.seed = from->setup.seed;
    if (from->game->join || to->players_hash != from->players_hash) {
        memcpy(to->setup.players, from->setup.players, sizeof to->setup.players);
        to->players_hash = from->players_hash;
    }
    to->turn = from->turn;
    to->draws = from->draws;
    to->present = from->present;
    to->seated = from->seated;
    events_clear(to->events);
}

bool run_over(const struct run *run)
{
    return run->game->outcome(run->state) != KARST_PLAYING;
}

const char *run_outcome(const struct run *run)
{
    return run_over(run) ? run->game->outcomes[run->game->outcome(run->state)] : NULL;
}

unsigned run_due(const struct run *run)
{
    return run_over(run) ? 0 : run->game->due(run->state) & KARST_EVERYONE;
}

const void *run_observe(const struct run *run, int seat)
{
    if (!run->game->observe)
        return run->state;
    run->game->observe(run->state, seat, run->view);
    return run->view;
}

static bool allows(const struct run *run, int seat, const struct karst_input *input,
                   struct karst_text *why)
{
    return input->size <= KARST_MAX_INPUT && run->game->check(run->state, seat, input, why);
}

/* The game is asked for its reason only once it has refused. */
static enum karst_status refuse_input(const struct run *run, int seat,
                                      const struct karst_input *input, struct karst_error *error)
{
    char why[sizeof error->message];
    struct karst_text text = TEXT(why);
    allows(run, seat, input, &text);
    return fail(error, KARST_REFUSED, "%s", why[0] ? why : "That is not allowed now.");
}

static inline enum karst_status check_input(const struct run *run, unsigned due, int seat,
                                            const struct karst_input *input,
                                            struct karst_error *error)
{
    if (!seats_include(due, seat))
        return fail(error, KARST_REFUSED, "seat %d is not due to play", seat);
    return allows(run, seat, input, NULL) ? KARST_OK : refuse_input(run, seat, input, error);
}

enum karst_status run_check(const struct run *run, int seat, const struct karst_input *input,
                            struct karst_error *error)
{
    return check_input(run, run_due(run), seat, input, error);
}

enum karst_status run_check_ordinary(const struct run *run, int seat,
                                     const struct karst_input *input, struct karst_error *error)
{
    if (input_is_for_wizards(run->game, input))
        return fail(error, KARST_REFUSED, WIZARDS_ONLY);
    return run_check(run, seat, input, error);
}

static void stray_draw(struct karst_dice *dice)
{
    karst_below(dice, 2);
}

static enum karst_status take_turn(struct run *run, const struct karst_input *inputs,
                                   struct karst_error *error)
{
    if (run->turn >= RUN_MAX_TURNS)
        return fail(error, KARST_REFUSED, "a game has at most %d turns", RUN_MAX_TURNS);
    unsigned due = run->game->due(run->state) & KARST_EVERYONE;
    FOR_EACH_SEAT (seat, due | inputs_busy(inputs))
        if (check_input(run, due, seat, &inputs[seat], error) != KARST_OK)
            return KARST_REFUSED;

    run->turn++;
    events_clear(run->events);
    struct karst_dice dice;
    open_dice(&dice, run, DICE_RULES);
    for (; run->stray_draws > 0; run->stray_draws--)
        stray_draw(&dice);
    run->game->apply(run->state, inputs, &dice, run->events);
    run->draws = dice.draws;
    return KARST_OK;
}

static enum karst_status come_or_go(struct run *run, const struct step *step,
                                    struct karst_error *error)
{
    bool joins = step->kind == STEP_JOIN;
    int seat = step->seat;
    if (!(joins ? run->game->join : run->game->leave))
        return fail(error, KARST_REFUSED, "nobody can %s a game of %s once it has begun",
                    joins ? "join" : "leave", run->game->name);
    if (seat < 0 || seat >= run->game->max_seats || seats_have(run->present, seat) == joins)
        return fail(error, KARST_REFUSED, "seat %d is not %s", seat, joins ? "free" : "taken");

    if (joins)
        run->setup.players[seat] = step->player;
    run->present ^= seat_bit(seat);
    run->seated |= seat_bit(seat);
    events_clear(run->events);
    struct karst_dice dice;
    open_dice(&dice, run, (joins ? DICE_JOIN : DICE_LEAVE) + (unsigned)seat);
    (joins ? run->game->join : run->game->leave)(run->state, seat, &dice, run->events);
    run->draws = dice.draws;
    return KARST_OK;
}

/* Edits, looks and hints are steps that do not run the rules. */
static enum karst_status intervene(struct run *run, const struct step *step,
                                   struct karst_error *error)
{
    uint32_t field;
    if (step->kind == STEP_EDIT && (fields_find(&run->fields, step->path, &field, error) ||
                                    run_set(run, field, step->value, error)))
        return KARST_REFUSED;
    if (step->kind == STEP_HINT && !seats_have(run->present, step->seat))
        return fail(error, KARST_REFUSED, "seat %d is not taken", step->seat);
    events_clear(run->events);
    return KARST_OK;
}

enum karst_status run_apply_rules(struct run *run, const struct step *step,
                                  struct karst_error *error)
{
    if (run_over(run))
        return fail(error, KARST_REFUSED, "the game is over");
    if (step->kind == STEP_TURN)
        return take_turn(run, step->inputs, error);
    if (step->kind == STEP_JOIN || step->kind == STEP_LEAVE)
        return come_or_go(run, step, error);
    return intervene(run, step, error);
}

enum karst_status run_apply(struct run *run, const struct step *step, struct karst_error *error)
{
    enum karst_status status = run_apply_rules(run, step, error);
    if (status != KARST_OK || run->skips_digest)
        return status;

    uint8_t bytes[STEP_ENCODED_MAX];
    struct buffer encoded = BUFFER(bytes);
    step_encode(step, &encoded);
    run_digest_more(run, encoded.data, encoded.size);
    return KARST_OK;
}

uint64_t run_hash(const struct run *run)
{
    uint8_t *end = store_varint(fields_encode(&run->fields, run->state, run->scratch), run->draws);
    return short_hash(0, run->scratch, (size_t)(end - run->scratch));
}

void run_digest(const struct run *run, uint8_t digest[DIGEST_SIZE])
{
    run_digest_hashed(run, run_hash(run), digest);
}

void run_digest_hashed(const struct run *run, uint64_t hash, uint8_t digest[DIGEST_SIZE])
{
    uint8_t closing[9] = {0};
    store_fixed(closing + 1, hash, 8);
    crypto_generichash_state so_far = *run->digest;
    crypto_generichash_update(&so_far, closing, sizeof closing);
    crypto_generichash_final(&so_far, digest, DIGEST_SIZE);
}

void run_digest_more(struct run *run, const void *bytes, size_t size)
{
    crypto_generichash_update(run->digest, bytes, size);
}

static bool game_accepts(struct run *run)
{
    return !run->game->restore || run->game->restore(run->state);
}

enum karst_status run_set(struct run *run, uint32_t field, int64_t value, struct karst_error *error)
{
    struct field at = fields_at(&run->fields, field);
    char path[KARST_MAX_PATH + 1];
    if (value < at.span->min || value > at.span->max)
        return fail(error, KARST_REFUSED, "%s goes from %" PRId64 " to %" PRId64 ", not %" PRId64,
                    error ? field_path(at, path) : "", at.span->min, at.span->max, value);
    int64_t before = field_get(at, run->state);
    field_put(at, run->state, value);
    if (game_accepts(run))
        return KARST_OK;
    field_put(at, run->state, before);
    game_accepts(run);
    return fail(error, KARST_REFUSED, "%s=%" PRId64 " does not fit the rest of the state",
                error ? field_path(at, path) : "", value);
}

void run_snapshot(const struct run *run, struct buffer *out)
{
    put_varint(out, run->turn);
    put_varint(out, run->draws);
    put_u8(out, run->present);
    put_u8(out, run->seated);
    uint8_t *end = fields_encode(&run->fields, run->state, run->scratch);
    put_bytes(out, run->scratch, (size_t)(end - run->scratch));
}

enum karst_status run_restore(struct run *run, const uint8_t *snapshot, size_t size,
                              struct karst_error *error)
{
    struct cursor in = cursor_over(snapshot, size);
    uint32_t turn = (uint32_t)get_varint(&in, RUN_MAX_TURNS);
    uint32_t draws = (uint32_t)get_varint(&in, UINT32_MAX);
    unsigned present = get_u8(&in);
    unsigned seated = get_u8(&in);
    if (in.failed || present & ~seated || seated & ~seats_below(run->game->max_seats))
        return fail(error, KARST_DAMAGED, "the snapshot cannot be read");

    uint8_t *end = fields_encode(&run->fields, run->state, run->scratch);
    fields_decode(&run->fields, &in, run->state);
    if (!cursor_done(&in) || !game_accepts(run)) {
        struct cursor before = cursor_over(run->scratch, (size_t)(end - run->scratch));
        fields_decode(&run->fields, &before, run->state);
        game_accepts(run);
        return fail(error, KARST_DAMAGED, "the snapshot is not a valid state of %s",
                    run->game->name);
    }
    run->turn = turn;
    run->draws = draws;
    run->present = present;
    run->seated = seated;
    events_clear(run->events);
    return KARST_OK;
}
