#include "replay/diff/setup.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"

/* Starts the next change. keep_if_different() then adds it to the list. */
static struct text_change *begin_change(struct diff *diff, bool is_number, const char *name,
                                        int seat)
{
    struct text_change *change = &diff->text_changes[diff->text_change_count];
    struct karst_text text = TEXT(change->name);
    change->is_number = is_number;
    if (seat >= 0)
        karst_say(&text, "players[%d].", seat);
    karst_say(&text, "%s", name);
    return change;
}

static void keep_if_different(struct diff *diff, const struct text_change *change)
{
    diff->text_change_count += strcmp(change->values[0], change->values[1]) != 0;
}

static void compare_texts(struct diff *diff, const char *name, int seat, const char *a,
                          const char *b)
{
    struct text_change *change = begin_change(diff, false, name, seat);
    for (int side = 0; side < 2; side++) {
        struct karst_text text = TEXT(change->values[side]);
        karst_say(&text, "%s", side ? b : a);
    }
    keep_if_different(diff, change);
}

static void compare_numbers(struct diff *diff, const char *name, bool is_small, uint64_t a,
                            uint64_t b)
{
    struct text_change *change = begin_change(diff, is_small, name, -1);
    for (int side = 0; side < 2; side++) {
        struct karst_text text = TEXT(change->values[side]);
        karst_say(&text, "%" PRIu64, side ? b : a);
    }
    keep_if_different(diff, change);
}

static bool conclude(struct diff *diff, enum cause cause, int other)
{
    if (diff->text_change_count == 0)
        return false;
    diff->cause = cause;
    diff->headers_differ = true;
    diff->sides[0] = &diff->machines[0];
    diff->sides[1] = &diff->machines[other];
    return true;
}

struct rules_id {
    char game[KARST_MAX_NAME + 1];
    uint64_t version;
};

/* Every encoded set-up begins with these two, whatever its version. */
static bool read_rules(const struct playback *p, struct rules_id *rules)
{
    struct cursor in = cursor_over(p->record.payload, p->record.size);
    get_string(&in, rules->game, sizeof rules->game);
    rules->version = get_varint(&in, UINT32_MAX);
    return !in.failed && (p->record.type == RECORD_GAME || p->record.type == RECORD_BATCH);
}

bool diff_rules(struct diff *diff, const struct playback *playbacks)
{
    struct rules_id first, other;
    for (int i = 1; i < diff->file_count && read_rules(&playbacks[0], &first); i++) {
        if (read_rules(&playbacks[i], &other) && strcmp(first.game, other.game) == 0)
            compare_numbers(diff, "rules_version", true, first.version, other.version);
        if (conclude(diff, CAUSE_RULES, i))
            return true;
    }
    return false;
}

static void compare_settings(struct diff *diff, const struct karst_setup *a,
                             const struct karst_setup *b)
{
    for (int i = 0; i < game_setting_count(a->game); i++) {
        const struct karst_setting *setting = &a->game->settings[i];
        struct text_change *change =
            begin_change(diff, setting->type == KARST_INTEGER, setting->key, -1);
        for (int side = 0; side < 2; side++) {
            struct karst_text text = TEXT(change->values[side]);
            setup_format(side ? b : a, i, &text);
        }
        keep_if_different(diff, change);
    }
}

static const char *key_text(const struct karst_player *player, char *hex, size_t size)
{
    return player->has_key ? sodium_bin2hex(hex, size, player->key, sizeof player->key) : "";
}

static void compare_rosters(struct diff *diff, const struct karst_setup *a,
                            const struct karst_setup *b)
{
    compare_numbers(diff, "players", true, (uint64_t)a->seats, (uint64_t)b->seats);
    for (int seat = 0; seat < min64(a->seats, b->seats); seat++) {
        const struct karst_player *ours = &a->players[seat], *theirs = &b->players[seat];
        char keys[2][2 * sizeof ours->key + 1];
        compare_texts(diff, "name", seat, ours->name, theirs->name);
        compare_texts(diff, "bot", seat, ours->bot, theirs->bot);
        compare_texts(diff, "key", seat, key_text(ours, keys[0], sizeof keys[0]),
                      key_text(theirs, keys[1], sizeof keys[1]));
    }
}

bool diff_setups(struct diff *diff, const struct playback *playbacks)
{
    const struct karst_setup *a = &playbacks[0].run.setup;
    for (int i = 1; i < diff->file_count; i++) {
        const struct karst_setup *b = &playbacks[i].run.setup;
        compare_texts(diff, "game", -1, a->game->name, b->game->name);
        if (diff->text_change_count == 0) {
            compare_numbers(diff, "seed", false, a->seed, b->seed);
            compare_settings(diff, a, b);
            compare_rosters(diff, a, b);
        }
        if (conclude(diff, CAUSE_SETUP, i))
            return true;
    }
    return false;
}

/* A game's format() takes only inputs that it has checked. */
static void say_input(struct karst_text *text, const struct diff *diff, int seat,
                      const struct karst_input *input)
{
    struct run run;
    if (input->size == 0 || run_open(&run, &diff->run.setup, RUN_QUIET, NULL) != KARST_OK)
        return;
    run_start(&run);
    if (run_restore(&run, diff->replayed.before.at, diff->replayed.before.left, NULL) == KARST_OK &&
        run_check(&run, seat, input, NULL) == KARST_OK)
        run.game->format(input, text);
    else
        karst_say(text, "(not allowed)");
    run_close(&run);
}

static void say_step(struct karst_text *text, const struct step *step)
{
    if (step->kind == STEP_TURN)
        karst_say(text, "the next turn");
    else if (step->kind == STEP_JOIN)
        karst_say(text, "%s joins seat %d", step->player.name, step->seat);
    else if (step->kind == STEP_EDIT)
        karst_say(text, "edit %s=%" PRId64, step->path, step->value);
    else if (step->kind == STEP_SHOW)
        karst_say(text, "a look at the state");
    else
        karst_say(text, "seat %d %s", step->seat,
                  step->kind == STEP_LEAVE ? "leaves" : "takes a hint");
}

void diff_inputs(struct diff *diff)
{
    const struct step *steps[2] = {&diff->sides[0]->step, &diff->sides[1]->step};
    if (steps[0]->kind != STEP_TURN || steps[1]->kind != STEP_TURN) {
        struct text_change *change = &diff->text_changes[diff->text_change_count++];
        *change = (struct text_change){.name = "step"};
        for (int side = 0; side < 2; side++)
            say_step((struct karst_text[]){TEXT(change->values[side])}, steps[side]);
        return;
    }
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        if (input_equal(&steps[0]->inputs[seat], &steps[1]->inputs[seat]))
            continue;
        struct text_change *change = &diff->text_changes[diff->text_change_count++];
        *change = (struct text_change){0};
        karst_say((struct karst_text[]){TEXT(change->name)}, "inputs[%d]", seat);
        for (int side = 0; side < 2; side++)
            say_input((struct karst_text[]){TEXT(change->values[side])}, diff, seat,
                      &steps[side]->inputs[seat]);
    }
}
