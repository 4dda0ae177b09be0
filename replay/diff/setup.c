/* Recordings that never were of one game. */
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"
#include "replay/diff/parts.h"

/* The next term, which keep_term() counts if its values differ. */
static struct term *new_term(struct diff *diff, bool is_number, const char *name, int seat)
{
    struct term *term = &diff->terms[diff->term_count];
    struct karst_text text = TEXT(term->name);
    term->is_number = is_number;
    if (seat >= 0)
        karst_say(&text, "players[%d].", seat);
    karst_say(&text, "%s", name);
    return term;
}

static void keep_term(struct diff *diff, const struct term *term)
{
    diff->term_count += strcmp(term->values[0], term->values[1]) != 0;
}

static void compare_texts(struct diff *diff, const char *name, int seat, const char *a,
                          const char *b)
{
    struct term *term = new_term(diff, false, name, seat);
    for (int side = 0; side < 2; side++) {
        struct karst_text text = TEXT(term->values[side]);
        karst_say(&text, "%s", side ? b : a);
    }
    keep_term(diff, term);
}

static void compare_numbers(struct diff *diff, const char *name, bool is_small, uint64_t a,
                            uint64_t b)
{
    struct term *term = new_term(diff, is_small, name, -1);
    for (int side = 0; side < 2; side++) {
        struct karst_text text = TEXT(term->values[side]);
        karst_say(&text, "%" PRIu64, side ? b : a);
    }
    keep_term(diff, term);
}

static bool conclude(struct diff *diff, enum cause cause, int other)
{
    if (diff->term_count == 0)
        return false;
    diff->cause = cause;
    diff->sides[0] = &diff->accounts[0];
    diff->sides[1] = &diff->accounts[other];
    return true;
}

struct rules {
    char game[KARST_MAX_NAME + 1];
    uint64_t version;
};

/* Every encoded set-up begins with these two, whatever its version. */
static bool read_rules(const struct playback *p, struct rules *rules)
{
    struct cursor in = cursor_over(p->record.payload, p->record.size);
    get_string(&in, rules->game, sizeof rules->game);
    rules->version = get_varint(&in, UINT32_MAX);
    return !in.failed && (p->record.type == RECORD_GAME || p->record.type == RECORD_BATCH);
}

bool diff_rules(struct diff *diff, const struct playback *playbacks)
{
    struct rules first, other;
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
        struct term *term = new_term(diff, setting->type == KARST_INTEGER, setting->key, -1);
        for (int side = 0; side < 2; side++) {
            struct karst_text text = TEXT(term->values[side]);
            setup_format(side ? b : a, i, &text);
        }
        keep_term(diff, term);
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
    for (int seat = 0; seat < least(a->seats, b->seats); seat++) {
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
        if (diff->term_count == 0) {
            compare_numbers(diff, "seed", false, a->seed, b->seed);
            compare_settings(diff, a, b);
            compare_rosters(diff, a, b);
        }
        if (conclude(diff, CAUSE_SETUP, i))
            return true;
    }
    return false;
}
