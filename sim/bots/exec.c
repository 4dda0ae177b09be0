/* The protocol, version 1. karst writes one JSON object a line, each with a "type":
 *
 *     begin   protocol, seat, seed, game, rules_version, settings, players
 *     event   seat, event: {kind, seat, args}
 *     turn    seat, view
 *     end     seat, outcome, score, view
 *
 * Only a turn is answered, with one line: an input as a person types it, or {"input": "..."}. */
#include "sim/bots/exec.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "replay/scores/leaderboard.h"
#include "replay/text/json.h"
#include "sim/bots/exec/program.h"

enum { DEFAULT_LIMIT_MS = 10000, MAX_LIMIT_MS = 86400000, QUOTED_BYTES = 60 };

struct exec {
    struct karst_setup setup;
    struct karst_fields view_fields;
    int seat;
    int64_t limit_ms;
    char command[TEXT_MAX_LINE];
    struct bot_program *program; /* NULL before the first game, or if memory ran out */
    json_t *score, *view;        /* for the message that ends this game; or NULL */
};

static enum karst_status open_exec(void *memory, const struct karst_setup *setup, int seat,
                                   const char *argument, struct karst_error *error)
{
    struct exec *exec = memory;
    exec->setup = *setup;
    exec->seat = seat;
    size_t length = strlen(argument);
    if (strspn(argument, " \t") == length)
        return fail(error, KARST_REFUSED,
                    "the bot exec needs a command, as in --bot 'exec:python3 agent.py'");
    if (length >= sizeof exec->command)
        return fail(error, KARST_REFUSED, "a bot's command must be under %d bytes", TEXT_MAX_LINE);
    memcpy(exec->command, argument, length + 1);

    const char *limit = getenv("KARST_BOT_TIMEOUT");
    exec->limit_ms = DEFAULT_LIMIT_MS;
    if (limit && *limit &&
        number_decimal(limit, 3, 0, MAX_LIMIT_MS, &exec->limit_ms, error) != KARST_OK) {
        error_prefix(error, "KARST_BOT_TIMEOUT, in seconds");
        return KARST_REFUSED;
    }
    return fields_open_view(&exec->view_fields, setup, error);
}

static bool is_playing(const struct exec *exec)
{
    return exec->program && seats_have(exec->program->playing, exec->seat);
}

static void send_message(struct exec *exec, const char *type, const char *key, json_t *value)
{
    program_send(exec->program,
                 json_pack("{s:s, s:i, s:o}", "type", type, "seat", exec->seat, key, value));
}

static void take_result(void *memory, const void *view, const int64_t *scores)
{
    struct exec *exec = memory;
    if (!is_playing(exec))
        return;
    exec->score = json_of_scores(exec->setup.game, scores);
    exec->view = json_of_fields_nested(&exec->view_fields, view);
}

static void end(void *memory, int outcome)
{
    struct exec *exec = memory;
    if (!is_playing(exec))
        return;
    const char *name = outcome == KARST_PLAYING ? NULL : exec->setup.game->outcomes[outcome];
    program_send(exec->program, json_pack("{s:s, s:i, s:o, s:o?, s:o?}", "type", "end", "seat",
                                          exec->seat, "outcome", json_of_text(name), "score",
                                          exec->score, "view", exec->view));
    exec->score = exec->view = NULL;
    exec->program->playing &= ~seat_bit(exec->seat);
}

static void close_exec(void *memory)
{
    struct exec *exec = memory;
    program_release(exec->program);
    fields_close(&exec->view_fields);
}

/* The dice are not cryptographic, and a raw value could reveal the game's seed, so it is hashed. */
static uint64_t hashed_seed(struct karst_dice *dice)
{
    uint8_t bits[8], hash[crypto_generichash_BYTES];
    store_fixed(bits, karst_dice_bits(dice), sizeof bits);
    crypto_generichash(hash, sizeof hash, bits, sizeof bits, NULL, 0);
    return load_fixed(hash, 8);
}

static void begin(void *memory, struct karst_dice *dice)
{
    struct exec *exec = memory;
    const struct karst_game *game = exec->setup.game;
    exec->program = program_acquire(exec->program, exec->command, exec->limit_ms);
    if (!exec->program)
        return;
    end(exec, KARST_PLAYING); /* in case the last game was abandoned */
    program_clear_failure(exec->program);
    exec->program->playing |= seat_bit(exec->seat);
    program_send(exec->program,
                 json_pack("{s:s, s:i, s:i, s:o, s:s, s:I, s:o, s:i}", "type", "begin", "seat",
                           exec->seat, "protocol", EXEC_PROTOCOL, "seed",
                           json_of_seed(hashed_seed(dice)), "game", game->name, "rules_version",
                           (json_int_t)game->rules_version, "settings",
                           json_of_settings(&exec->setup), "players", exec->setup.seats));
}

static void on_event(void *memory, const struct karst_event *event)
{
    struct exec *exec = memory;
    if (is_playing(exec))
        send_message(exec, "event", "event", json_of_event(exec->setup.game, event));
}

static bool parse_typed(const struct karst_game *game, const char *typed, struct karst_input *input,
                        struct karst_text *why)
{
    struct karst_error refusal;
    return input_parse(game, typed, input, &refusal) == KARST_PARSED ||
           karst_say(why, "%s", refusal.message);
}

static bool parse_answer(const struct karst_game *game, const char *answer,
                         struct karst_input *input, struct karst_text *why)
{
    *input = (struct karst_input){0};
    if (answer[0] != '{')
        return parse_typed(game, answer, input, why);
    json_t *object = json_loads(answer, 0, NULL), *typed = json_object_get(object, "input");
    bool parsed = json_is_null(typed);
    if (json_is_string(typed))
        parsed = parse_typed(game, json_string_value(typed), input, why);
    else if (!parsed)
        karst_say(why, "An answer in JSON is {\"input\": \"...\"}, on one line.");
    json_decref(object);
    return parsed;
}

/* Appends the start of somebody's text, in quotes. */
static void quote(struct karst_text *text, const char *raw)
{
    char start[QUOTED_BYTES + 1];
    struct karst_text cut = TEXT(start);
    karst_say(&cut, "%s", raw);
    karst_say(text, "'");
    text_escape(text, start);
    karst_say(text, "%s'", raw[cut.length] ? "..." : "");
}

static void refuse_answer(struct bot_program *program, const char *answer, const char *reason)
{
    struct karst_text fault = TEXT(program->fault.message);
    karst_say(&fault, "answered ");
    quote(&fault, answer);
    karst_say(&fault, ", which is no input (all other output belongs on stderr): ");
    text_escape(&fault, reason);
    program_fail(program, KARST_REFUSED);
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)seat, (void)dice;
    struct exec *exec = memory;
    struct bot_program *program = exec->program;
    if (!program)
        return fail_memory(error);
    if (is_playing(exec)) {
        send_message(exec, "turn", "view", json_of_fields_nested(&exec->view_fields, view));
        const char *answer = program_receive(program);
        char reason[256];
        struct karst_text why = TEXT(reason);
        if (answer && parse_answer(exec->setup.game, answer, input, &why))
            return KARST_OK;
        if (answer)
            refuse_answer(program, answer, reason);
    }
    char command[TEXT_ESCAPED(QUOTED_BYTES) + 8];
    struct karst_text quoted = TEXT(command);
    quote(&quoted, exec->command);
    return fail(error, program->status == KARST_SYSTEM ? KARST_SYSTEM : KARST_REFUSED,
                "the bot %s %s", command, program->fault.message);
}

const struct karst_bot exec_bot = {
    .size = sizeof(struct karst_bot),
    .name = "exec",
    .help = "a program of your own, as in 'exec:python3 agent.py'",
    .memory_size = sizeof(struct exec),
    .open = open_exec,
    .close = close_exec,
    .begin = begin,
    .event = on_event,
    .result = take_result,
    .end = end,
    .choose = choose,
};
