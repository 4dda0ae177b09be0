#include "core/setup.h"

#include <inttypes.h>
#include <string.h>

#include "core/game.h"
#include "core/number.h"
#include "core/setup_file.h"
#include "core/spelling.h"

static enum karst_status parse_value(const struct karst_setting *setting, const char *typed,
                                     struct karst_value *value, struct karst_error *error)
{
    static const char *const flags[] = {"no", "yes", "false", "true", "off", "on",
                                        "0",  "1",   "n",     "y",    NULL};
    char word[64];
    struct karst_text text = TEXT(word);
    if (setting->type == KARST_FLAG || setting->type == KARST_CHOICE) {
        karst_say(&text, "%s", typed);
        text_tidy(word);
    }

    int index = 0;
    *value = (struct karst_value){.out_of = 1};
    switch (setting->type) {
    case KARST_INTEGER:
        return number_whole(typed, setting->min, setting->max, &value->number, error);
    case KARST_CHANCE:
        return number_chance(typed, value, error);
    case KARST_FLAG:
        if (guess_among(word, flags, "answer", &index, NULL) != KARST_OK)
            return fail(error, KARST_REFUSED, "'%.40s' is neither yes nor no", typed);
        value->number = index % 2;
        return KARST_OK;
    case KARST_CHOICE:
        if (guess_among(word, setting->choices, "choice", &index, error) != KARST_OK)
            return KARST_REFUSED;
        value->number = index;
        return KARST_OK;
    case KARST_FILE:
        return *typed ? fail(error, KARST_REFUSED,
                             "a file cannot be named here; give --set %s=FILE, by itself",
                             setting->key)
                      : KARST_OK;
    }
    return fail(error, KARST_REFUSED, "its type is unknown");
}

static enum karst_status set_at(struct karst_setup *setup, int index, const char *typed,
                                struct karst_error *error)
{
    const struct karst_setting *setting = &setup->game->settings[index];
    struct karst_value value;
    if (parse_value(setting, typed, &value, error) != KARST_OK) {
        error_prefix(error, "%s", setting->key);
        return KARST_REFUSED;
    }
    value.given = true;
    setup->settings[index] = value;
    if (setting->type == KARST_FILE)
        setup->file = NULL;
    return KARST_OK;
}

void setup_copy_setting(struct karst_setup *to, const struct karst_setup *from, int index)
{
    to->settings[index] = from->settings[index];
    if (index == game_file_setting(to->game))
        to->file = from->file;
}

/* The defaults, then `changes`, none of which counts as given. */
static enum karst_status reset(struct karst_setup *setup, const char *changes, enum setup_use use,
                               struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int i = 0; i < game_setting_count(setup->game) && status == KARST_OK; i++) {
        const struct karst_setting *setting = &setup->game->settings[i];
        bool live = use == SETUP_LIVE && setting->live;
        status = set_at(setup, i, live ? setting->live : setting->standard, error);
    }
    if (status == KARST_OK)
        status = setup_assign(setup, changes, error);
    for (int i = 0; i < KARST_MAX_SETTINGS; i++)
        setup->settings[i].given = false;
    return status;
}

enum karst_status setup_begin(struct karst_setup *setup, const struct karst_game *game,
                              enum setup_use use, struct karst_error *error)
{
    *setup = (struct karst_setup){.game = game};
    enum karst_status status = reset(setup, "", use, error);
    return status == KARST_OK ? setup_seats(setup, game->min_seats, error) : status;
}

const struct karst_preset *setup_presets(const struct karst_game *game)
{
    static const struct karst_preset only[] = {{"standard", "the default settings", ""}, {0}};
    return game->presets ? game->presets : only;
}

/* A value without the quotes around it, or the punctuation or // comment after it. */
static const char *bare_value(const char *typed, char room[TEXT_MAX_LINE])
{
    struct karst_text text = text_over(room, TEXT_MAX_LINE);
    spelling_fold(&text, typed);
    char *comment = strstr(room, " //");
    if (comment)
        *comment = '\0';
    char *value = text_trim(room), *end = value + strlen(value);
    while (end > value && strchr(",;.\"'", end[-1]))
        *--end = '\0';
    return *value ? value + spelling_quote(value) : typed;
}

enum karst_status setup_preset(struct karst_setup *setup, const char *name, enum setup_use use,
                               struct karst_error *error)
{
    char room[TEXT_MAX_LINE];
    struct guess guess = {.typed = bare_value(name, room)};
    for (const struct karst_preset *preset = setup_presets(setup->game); preset->name; preset++)
        if (guess_offer(&guess, preset->name))
            return reset(setup, preset->settings, use, error);
    return guess_refuse(&guess, "preset", error);
}

enum karst_status setup_find(const struct karst_game *game, const char *key, int *index,
                             struct karst_error *error)
{
    char word[80];
    struct karst_text text = TEXT(word);
    spelling_fold(&text, key);
    text_tidy(word);
    struct guess guess = {.typed = word};
    for (*index = 0; *index < game_setting_count(game); ++*index)
        if (guess_offer(&guess, game->settings[*index].key))
            return KARST_OK;
    for (*index = 0; *index < game_setting_count(game); ++*index)
        if (spelling_same(word, game->settings[*index].key))
            return KARST_OK;
    return guess_refuse(&guess, "setting", error);
}

enum karst_status setup_set(struct karst_setup *setup, const char *key, const char *value,
                            struct karst_error *error)
{
    int index;
    enum karst_status status = setup_find(setup->game, key, &index, error);
    char room[TEXT_MAX_LINE];
    return status == KARST_OK ? set_at(setup, index, bare_value(value, room), error) : status;
}

enum karst_status setup_assign(struct karst_setup *setup, const char *list,
                               struct karst_error *error)
{
    for (list += strspn(list, " "); *list; list += strspn(list, " ")) {
        char pair[128];
        struct karst_text text = TEXT(pair);
        size_t length = strcspn(list, " ");
        karst_say(&text, "%.*s", (int)length, list);
        list += length;
        char *equals = strchr(pair, '=');
        if (!equals)
            return fail(error, KARST_REFUSED, "'%.40s' is not KEY=VALUE", pair);
        *equals = '\0';
        enum karst_status status = setup_set(setup, pair, equals + 1, error);
        if (status != KARST_OK)
            return status;
    }
    return KARST_OK;
}

static enum karst_status check_seats(const struct karst_game *game, int count,
                                     struct karst_error *error)
{
    if (count >= game->min_seats && count <= game->max_seats)
        return KARST_OK;
    return fail(error, KARST_REFUSED, "%s takes %d to %d players, not %d", game->name,
                game->min_seats, game->max_seats, count);
}

enum karst_status setup_seats(struct karst_setup *setup, int count, struct karst_error *error)
{
    if (check_seats(setup->game, count, error) != KARST_OK)
        return KARST_REFUSED;
    memset(setup->players, 0, sizeof setup->players);
    for (int seat = 0; seat < count; seat++) {
        struct karst_text name = TEXT(setup->players[seat].name);
        karst_say(&name, "Player %d", seat + 1);
    }
    setup->seats = count;
    return KARST_OK;
}

enum karst_status setup_player(struct karst_player *player, const char *name, const char *bot,
                               struct karst_error *error)
{
    if (*name && spelling_is_blank(name))
        return fail(error, KARST_REFUSED, "a name cannot be blank; give it a letter or a sign");
    return setup_any_player(player, name, bot, error);
}

enum karst_status setup_any_player(struct karst_player *player, const char *name, const char *bot,
                                   struct karst_error *error)
{
    const char *longest = strlen(bot) > strlen(name) ? bot : name;
    if (!*name)
        return fail(error, KARST_REFUSED, "a name cannot be empty");
    if (!text_is_utf8(name) || !text_is_utf8(bot))
        return fail(error, KARST_REFUSED, "the name '%.40s' is not UTF-8 text", name);
    if (strlen(longest) > KARST_MAX_NAME)
        return fail(error, KARST_REFUSED, "a name has at most %d bytes, and '%.48s' has %zu",
                    KARST_MAX_NAME, longest, strlen(longest));
    if (strchr(bot, ':'))
        return fail(error, KARST_REFUSED, "a player's bot is a name alone, not '%s'", bot);
    struct karst_player made = {0};
    memcpy(made.name, name, strlen(name) + 1);
    memcpy(made.bot, bot, strlen(bot) + 1);
    *player = made;
    return KARST_OK;
}

enum karst_status setup_settle(struct karst_setup *setup, struct karst_error *error)
{
    if (check_seats(setup->game, setup->seats, error) != KARST_OK)
        return KARST_REFUSED;
    char why[256];
    struct karst_text text = TEXT(why);
    if (setup->game->settle && !setup->game->settle(setup->settings, &text))
        return fail(error, KARST_REFUSED, "%s", why);
    return KARST_OK;
}

void setup_format(const struct karst_setup *setup, int index, struct karst_text *text)
{
    const struct karst_setting *setting = &setup->game->settings[index];
    struct karst_value value = setup->settings[index];
    if (setting->type == KARST_FLAG)
        karst_say(text, value.number ? "yes" : "no");
    else if (setting->type == KARST_CHOICE)
        karst_say(text, "%s", setting->choices[value.number]);
    else if (setting->type == KARST_CHANCE)
        karst_say(text, "%" PRId64 "/%" PRIu32, value.number, value.out_of);
    else if (setting->type == KARST_INTEGER)
        karst_say(text, "%" PRId64, value.number);
    else if (value.number != 0)
        karst_say(text, "file:%016" PRIx64, (uint64_t)value.number);
}

static bool same_settings(const struct karst_setup *a, const struct karst_setup *b)
{
    for (int i = 0; i < game_setting_count(a->game); i++)
        if (a->settings[i].number != b->settings[i].number ||
            a->settings[i].out_of != b->settings[i].out_of)
            return false;
    return true;
}

bool setup_say_changed(struct karst_text *text, const struct karst_setup *setup,
                       const struct karst_setup *usual, int index)
{
    const struct karst_value *value = &setup->settings[index], *other = &usual->settings[index];
    karst_say(text, "%s=", setup->game->settings[index].key);
    setup_format(setup, index, text);
    return value->given || value->number != other->number || value->out_of != other->out_of;
}

const char *setup_preset_name(const struct karst_setup *setup)
{
    struct karst_setup trial = *setup;
    for (const struct karst_preset *preset = setup_presets(setup->game); preset->name; preset++)
        if (reset(&trial, preset->settings, SETUP_LIVE, NULL) == KARST_OK &&
            setup_settle(&trial, NULL) == KARST_OK && same_settings(setup, &trial))
            return preset->name;
    return NULL;
}

void player_encode(const struct karst_player *player, struct buffer *out)
{
    put_string(out, player->name);
    put_string(out, player->bot);
    put_u8(out, player->has_key);
    if (player->has_key)
        put_bytes(out, player->key, sizeof player->key);
}

void player_decode(struct cursor *in, struct karst_player *player)
{
    *player = (struct karst_player){0};
    get_string(in, player->name, sizeof player->name);
    get_string(in, player->bot, sizeof player->bot);
    player->has_key = get_varint(in, 1);
    if (player->has_key)
        get_bytes(in, player->key, sizeof player->key);
    in->failed |= !player->name[0] || strchr(player->bot, ':');
}

void names_escape(struct names *names, const struct karst_setup *setup)
{
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        struct karst_text text = TEXT(names->text[seat]);
        text_escape(&text, setup->players[seat].name);
        names->of[seat] = names->text[seat];
    }
}

bool setup_is_encoded(const struct karst_setup *setup, int index)
{
    const struct karst_game *game = setup->game;
    const struct karst_setting *setting = &game->settings[index];
    struct karst_value standard, value = setup->settings[index];
    return index < game_setting_count(game) - game->added_settings ||
           parse_value(setting, setting->standard, &standard, NULL) != KARST_OK ||
           value.number != standard.number || value.out_of != standard.out_of;
}

void setup_encode_to_seed(const struct karst_setup *setup, struct buffer *out)
{
    put_string(out, setup->game->name);
    put_varint(out, setup->game->rules_version);
    put_u64(out, setup->seed);
}

void setup_encode_head(const struct karst_setup *setup, struct buffer *out)
{
    int count = game_setting_count(setup->game), encoded = 0;
    for (int i = 0; i < count; i++)
        encoded += setup_is_encoded(setup, i);
    setup_encode_to_seed(setup, out);
    put_varint(out, (uint64_t)encoded);
    for (int i = 0; i < count; i++) {
        if (!setup_is_encoded(setup, i))
            continue;
        char value[KARST_MAX_NAME + 1];
        struct karst_text text = TEXT(value);
        setup_format(setup, i, &text);
        put_string(out, setup->game->settings[i].key);
        put_string(out, value);
    }
    put_varint(out, (uint64_t)setup->seats);
    for (int seat = 0; seat < setup->seats; seat++)
        player_encode(&setup->players[seat], out);
}

void setup_encode(const struct karst_setup *setup, struct buffer *out)
{
    setup_encode_head(setup, out);
    if (setup->file)
        put_bytes(out, setup->file, strlen(setup->file) + 1);
}

void setup_update_seed(const struct karst_setup *setup, struct buffer *encoded)
{
    size_t size = encoded->size;
    encoded->size = 0;
    setup_encode_to_seed(setup, encoded);
    encoded->size = size;
}

uint64_t setup_rules_hash(const struct karst_setup *setup)
{
    uint8_t bytes[SETUP_HEAD_MAX];
    struct buffer encoded = BUFFER(bytes);
    put_string(&encoded, setup->game->name);
    put_varint(&encoded, setup->game->rules_version);
    put_varint(&encoded, (uint64_t)setup->seats);
    for (int i = 0, count = game_setting_count(setup->game); i < count; i++) {
        put_signed(&encoded, setup->settings[i].number);
        put_varint(&encoded, setup->settings[i].out_of);
    }
    return short_hash(0, encoded.data, encoded.size);
}

/* False unless the settings are this game's, exactly as setup_encode() would give them. A file's
 * text comes later, so its value is left in `file_value`. */
static bool decode_settings(struct cursor *in, struct karst_setup *setup,
                            char file_value[KARST_MAX_NAME + 1])
{
    const struct karst_game *game = setup->game;
    int count = game_setting_count(game), original = count - game->added_settings;
    uint64_t left = get_varint(in, KARST_MAX_SETTINGS);
    for (int i = 0; i < count; i++) {
        char key[KARST_MAX_NAME + 1] = "", value[KARST_MAX_NAME + 1] = "";
        struct cursor before = *in;
        if (left > 0) {
            get_string(in, key, sizeof key);
            get_string(in, value, sizeof value);
        }
        if (strcmp(key, game->settings[i].key) == 0) {
            left--;
            if (game->settings[i].type == KARST_FILE && value[0])
                memcpy(file_value, value, sizeof value);
            else if (set_at(setup, i, value, NULL) != KARST_OK || !setup_is_encoded(setup, i))
                return false;
        } else if (i < original || set_at(setup, i, game->settings[i].standard, NULL)) {
            return false;
        } else {
            *in = before;
        }
    }
    return left == 0;
}

static bool decode_file(struct cursor *in, struct karst_setup *setup, const char *value)
{
    const uint8_t *end = in->failed ? NULL : memchr(in->at, '\0', in->left);
    const char *text = end ? (const char *)get_span(in, (size_t)(end - in->at) + 1) : NULL;
    if (!text || setup_give_file(setup, text, "", NULL) != KARST_OK)
        return false;
    char ours[KARST_MAX_NAME + 1];
    struct karst_text formatted = TEXT(ours);
    setup_format(setup, game_file_setting(setup->game), &formatted);
    return strcmp(ours, value) == 0;
}

enum karst_status setup_decode(struct cursor *in, const struct karst_game *const *games,
                               struct karst_setup *setup, struct karst_error *error)
{
    char name[KARST_MAX_NAME + 1];
    get_string(in, name, sizeof name);
    uint32_t rules_version = (uint32_t)get_varint(in, UINT32_MAX);
    *setup = (struct karst_setup){.seed = get_u64(in)};
    if (in->failed)
        return fail(error, KARST_DAMAGED, "the set-up cannot be read");
    if (game_versioned(games, name, rules_version, &setup->game, error) != KARST_OK)
        return KARST_UNSUPPORTED;

    char file_value[KARST_MAX_NAME + 1] = "";
    if (!decode_settings(in, setup, file_value) && !in->failed)
        return fail(
            error, KARST_UNSUPPORTED,
            "its settings are not those of this %s, though both have rules version %" PRIu32,
            setup->game->name, rules_version);
    setup->seats = (int)get_varint(in, KARST_MAX_SEATS);
    for (int seat = 0; seat < setup->seats; seat++)
        player_decode(in, &setup->players[seat]);
    if (in->failed || (file_value[0] && !decode_file(in, setup, file_value)) ||
        setup_settle(setup, NULL) != KARST_OK)
        return fail(error, KARST_DAMAGED, "the set-up is not one that %s allows",
                    setup->game->name);
    return KARST_OK;
}
