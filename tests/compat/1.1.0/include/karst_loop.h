/* karst's simulation loop and dice, inline, so that a compiler can fuse them with a game's rules
 * and a bot. It changes no result. Include this before the rules, compile with -O2, and write:
 *
 *     KARST_LOOP(hungry_loop, karst_game_table, hungry)
 *     static const struct karst_bot bot = {..., .choose = hungry, .loop = hungry_loop};
 *
 * karst then uses the loop to simulate games in which that bot has every seat. It takes gcc or
 * clang. The promises at the head of karst.h hold here too. */
#ifndef KARST_LOOP_H
#define KARST_LOOP_H

#include <string.h>

#include "karst.h"

/* ---- Dice ------------------------------------------------------------------------------------ */

/* All of this part is here to be inlined. A game calls only karst_below().
 *
 * A stream of dice is a counter that steps by KARST_DICE_STEP, and each value is one 64 x 64 -> 128
 * bit multiplication of it, folded (the wyrand construction). A seed and a purpose give a key. Turn
 * N of that key starts N x KARST_DICE_TURN_STEPS steps in, so no two turns share a value, a turn's
 * dice do not depend on how many were thrown before it, and opening them costs one multiplication.
 *
 * The generator is not cryptographic. Every recording depends on its exact values, so they never
 * change. */
#define KARST_DICE_STEP UINT64_C(0xa0761d6478bd642f)
#define KARST_DICE_TWIST UINT64_C(0xe7037ed1a0b428db)
#define KARST_DICE_TURN_STEPS UINT64_C(0x19e3779b1)

enum { KARST_DICE_RULES = 0, KARST_DICE_BOT = 8 }; /* purposes; a bot adds its seat */

struct karst_dice {
    uint64_t key, counter;
    uint32_t draws;
    const struct karst_tracer *tracer; /* set if the dice are traced, or keyed */
};

/* SplitMix64's finaliser: a bijection in which every bit depends on every other. */
static inline uint64_t karst_dice_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t karst_dice_key(uint64_t seed, unsigned purpose)
{
    return karst_dice_scramble(seed + (purpose + 1) * KARST_DICE_TWIST);
}

static inline struct karst_dice karst_dice_open(uint64_t key, uint32_t turn)
{
    struct karst_dice dice = {key, key + turn * (KARST_DICE_TURN_STEPS * KARST_DICE_STEP), 0, NULL};
    return dice;
}

/* 64 raw bits, neither counted nor traced. */
static inline uint64_t karst_dice_bits(struct karst_dice *dice)
{
    uint64_t a = dice->counter += KARST_DICE_STEP, b = a ^ KARST_DICE_TWIST;
#ifdef __SIZEOF_INT128__
    return (uint64_t)((__uint128_t)a * b >> 64) ^ a * b; /* gcc would spill a whole product */
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t carry = (a0 * b1 + (uint32_t)middle) >> 32;
    return (a1 * b1 + (middle >> 32) + carry) ^ a * b;
#endif
}

/* Lemire's method: scale 32 bits to the bound, and throw again on the few that would bias it. */
__attribute__((always_inline)) static inline uint32_t karst_dice_throw(struct karst_dice *dice,
                                                                       uint32_t bound)
{
    uint64_t scaled = (karst_dice_bits(dice) & UINT32_MAX) * bound;
    while (__builtin_expect((uint32_t)scaled < bound, 0) && (uint32_t)scaled < -bound % bound)
        scaled = (karst_dice_bits(dice) & UINT32_MAX) * bound;
    dice->draws++;
    return (uint32_t)(scaled >> 32);
}

/* The library gets a copy, since dice whose address has gone to it cannot stay in registers. */
static inline uint32_t karst_draw_inline(struct karst_dice *dice, uint32_t bound,
                                         const char *function, const char *file, int line)
{
    if (__builtin_expect(!dice->tracer, 1))
        return karst_dice_throw(dice, bound);
    struct karst_dice copy = *dice;
    uint32_t result = karst_draw(&copy, bound, function, file, line);
    *dice = copy;
    return result;
}

#undef karst_below
#define karst_below(dice, bound) karst_draw_inline(dice, bound, __func__, __FILE__, __LINE__)

/* ---- The loop -------------------------------------------------------------------------------- */

/* A game's row: its outcome or KARST_PLAYING, its turns, and then its metrics. */
enum { KARST_ROW_OUTCOME, KARST_ROW_TURNS, KARST_ROW_METRICS };
enum { KARST_ROW_WIDTH = KARST_ROW_METRICS + (int)KARST_MAX_METRICS };

/* Some games to play. Only karst allocates this, so it may gain members at the end. */
struct karst_batch {
    size_t count;
    const uint64_t *seeds;            /* one for each game */
    int64_t (*rows)[KARST_ROW_WIDTH]; /* the same */
    uint32_t max_turns;
    uint32_t draws; /* gets how many the last turn made */

    struct karst_setup *setup; /* gets each seed in turn */
    void *state, *view;
    const struct karst_bot *bot;
    void *memory[KARST_MAX_SEATS]; /* the bot's, in each seat */

    /* Gets each turn's inputs, unless it is NULL. */
    void (*log)(void *context, const struct karst_input *inputs, unsigned due);
    void *context;
};

/* Whether a bot may play an input. */
__attribute__((always_inline)) static inline bool karst_loop_allows(const struct karst_game *game,
                                                                    const void *state, int seat,
                                                                    const struct karst_input *input)
{
    return input->size <= KARST_MAX_INPUT &&
           !(game->is_for_wizards && input->size > 0 && game->is_for_wizards(input)) &&
           game->check(state, seat, input, NULL);
}

/* Plays one game, and gives whether the bot kept to the rules. `inputs` are empty between turns,
 * since the rules may look at the size of one whose seat is not due. */
__attribute__((always_inline)) static inline bool
karst_loop_game(struct karst_batch *batch, const struct karst_game *game,
                __typeof__(batch->bot->choose) choose, void *view, struct karst_input *inputs,
                bool is_logged, uint64_t seed, int64_t *row)
{
    void *state = batch->state;
    uint32_t max_turns = batch->max_turns;
    uint64_t key = karst_dice_key(seed, KARST_DICE_RULES);
    struct karst_dice dice = karst_dice_open(key, 0);
    if (!game->prepare)
        memset(state, 0, batch->setup->game->state_size);
    batch->setup->seed = seed;
    game->start(state, batch->setup, &dice, NULL);

    uint32_t turn = 0;
    while (game->outcome(state) == KARST_PLAYING && turn < max_turns) {
        unsigned due = game->due(state);
        turn++;
        for (unsigned left = due; left; left &= left - 1) {
            int seat = __builtin_ctz(left);
            struct karst_input *input = &inputs[seat];
            struct karst_dice own =
                karst_dice_open(karst_dice_key(seed, KARST_DICE_BOT + (unsigned)seat), turn);
            if (game->observe)
                game->observe(state, seat, view);
            if (choose(batch->memory[seat], game->observe ? view : state, seat, &own, input,
                       NULL) != KARST_OK ||
                !karst_loop_allows(game, state, seat, input))
                return false;
        }
        if (is_logged)
            batch->log(batch->context, inputs, due);
        dice = karst_dice_open(key, turn);
        game->apply(state, inputs, &dice, NULL);
        for (unsigned left = due; left; left &= left - 1)
            inputs[__builtin_ctz(left)].size = 0;
    }
    batch->draws = dice.draws;
    row[KARST_ROW_OUTCOME] = game->outcome(state);
    row[KARST_ROW_TURNS] = turn;
    if (game->measure)
        game->measure(state, row + KARST_ROW_METRICS);
    return true;
}

/* Plays a batch, and gives how many games it played before any that the bot failed in. `view` is
 * batch->view, or zeroed room on the stack, which lets the compiler leave out what the bot does not
 * look at. */
__attribute__((always_inline)) static inline size_t
karst_loop_games(struct karst_batch *batch, const struct karst_game *game,
                 __typeof__(batch->bot->choose) choose, void *view)
{
    size_t played = 0;
    struct karst_input inputs[KARST_MAX_SEATS];
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        inputs[seat].size = 0;
    bool is_logged = batch->log != NULL;
    while (played < batch->count && karst_loop_game(batch, game, choose, view, inputs, is_logged,
                                                    batch->seeds[played], batch->rows[played]))
        played++;
    return played;
}

/* The same, but it plays none if the batch is of another game, rules version or bot. */
__attribute__((always_inline)) static inline size_t
karst_loop(struct karst_batch *batch, const struct karst_game *game,
           __typeof__(batch->bot->choose) choose, void *view)
{
    const struct karst_game *wanted = batch->setup->game;
    if ((game->name && strcmp(wanted->name, game->name) != 0) ||
        wanted->rules_version != game->rules_version || batch->bot->choose != choose)
        return 0;
    return karst_loop_games(batch, game, choose, view);
}

/* Defines a function for a bot's `loop`, from a constant table of rules and the bot's choose(). */
#define KARST_LOOP(name, game, choose)                                               \
    __attribute__((flatten, noinline)) static size_t name(struct karst_batch *batch) \
    {                                                                                \
        return karst_loop(batch, &(game), choose, batch->view);                      \
    }

#endif
