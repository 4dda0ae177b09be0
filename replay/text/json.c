#include "replay/text/json.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"
#include "core/text.h"

json_t *json_of_base64(const struct buffer *bytes)
{
    size_t size = sodium_base64_encoded_len(bytes->size, sodium_base64_VARIANT_ORIGINAL);
    char *text = bytes->failed ? NULL : malloc(size);
    json_t *string =
        text ? json_string_nocheck(sodium_bin2base64(text, size, bytes->data, bytes->size,
                                                     sodium_base64_VARIANT_ORIGINAL))
             : json_null();
    free(text);
    return string;
}

json_t *json_of_seed(uint64_t seed)
{
    return json_sprintf("%" PRIu64, seed);
}

json_t *json_of_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

json_t *json_of_hex(const uint8_t *bytes, size_t size)
{
    char hex[2 * 64 + 1];
    return json_string(sodium_bin2hex(hex, sizeof hex, bytes, size));
}

json_t *json_of_text(const char *text)
{
    if (!text || text_is_utf8(text))
        return text ? json_string(text) : json_null();
    char spelled[TEXT_ESCAPED(TEXT_MAX_LINE)];
    struct karst_text out = TEXT(spelled);
    text_escape(&out, text);
    return json_string(spelled);
}

json_t *json_of_names(const char *const *names, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_of_text(names[i]));
    return list;
}

json_t *json_of_seats(unsigned seats)
{
    json_t *list = json_array();
    FOR_EACH_SEAT (seat, seats)
        json_array_append_new(list, json_integer(seat));
    return list;
}

json_t *json_of_setting(const struct karst_setup *setup, int index)
{
    enum karst_type type = setup->game->settings[index].type;
    if (type == KARST_INTEGER)
        return json_integer(setup->settings[index].number);
    if (type == KARST_FLAG)
        return json_boolean(setup->settings[index].number);
    char value[KARST_MAX_NAME + 1];
    struct karst_text text = TEXT(value);
    setup_format(setup, index, &text);
    return json_string(value);
}

json_t *json_of_settings(const struct karst_setup *setup)
{
    json_t *settings = json_object();
    for (int i = 0; i < game_setting_count(setup->game); i++)
        if (setup->settings[i].given || setup_is_encoded(setup, i))
            json_object_set_new(settings, setup->game->settings[i].key, json_of_setting(setup, i));
    return settings;
}

json_t *json_of_player(const struct karst_player *player)
{
    return json_pack("{s:s, s:s?, s:o*}", "name", player->name, "bot",
                     player->bot[0] ? player->bot : NULL, "key",
                     player->has_key ? json_of_hex(player->key, sizeof player->key) : NULL);
}

json_t *json_of_setup(const struct karst_setup *setup, unsigned joined)
{
    json_t *players = json_array();
    FOR_EACH_SEAT (seat, seats_below(setup->seats) | joined)
        json_array_append_new(players, json_of_player(&setup->players[seat]));
    return json_pack("{s:s, s:I, s:o, s:o, s:o}", "game", setup->game->name, "rules_version",
                     (json_int_t)setup->game->rules_version, "seed", json_of_seed(setup->seed),
                     "settings", json_of_settings(setup), "players", players);
}

json_t *json_of_fields(const struct karst_fields *fields, const void *object, const char *prefix)
{
    json_t *values = json_object();
    FOR_EACH_FIELD (field, fields) {
        char path[KARST_MAX_PATH + 1];
        if (field_begins_with(field, prefix))
            json_object_set_new(values, field_path(field, path),
                                json_integer(field_get(field, object)));
    }
    return values;
}

/* Puts a value at a path under `at`, making the objects and arrays on the way. */
static void set_at_path(json_t *at, const char *path, json_t *value)
{
    while (*path) {
        path += *path == '.';
        bool indexed = *path == '[';
        size_t length = indexed ? strcspn(path, "]") : strcspn(path, ".[");
        const char *rest = path + length + (indexed && path[length]);
        size_t index = indexed ? strtoul(path + 1, NULL, 10) : 0;
        json_t *child = indexed ? json_array_get(at, index) : json_object_getn(at, path, length);
        if (!child) {
            child = !*rest ? json_incref(value) : *rest == '[' ? json_array() : json_object();
            if (indexed ? json_array_append_new(at, child)
                        : json_object_setn_new(at, path, length, child))
                break;
        }
        at = child;
        path = rest;
    }
    json_decref(value);
}

json_t *json_of_fields_nested(const struct karst_fields *fields, const void *object)
{
    json_t *root = json_object();
    for (uint32_t i = 0; i < fields->span_count; i++) {
        struct field field = {&fields->spans[i], 0};
        char path[KARST_MAX_PATH + 1];
        if (field.span->is_array && !field.span->member[0]) {
            json_t *values = json_array();
            for (; field.element < field.span->count; field.element++)
                json_array_append_new(values, json_integer(field_get(field, object)));
            set_at_path(root, field.span->path, values);
        }
        for (; field.element < field.span->count; field.element++)
            set_at_path(root, field_path(field, path), json_integer(field_get(field, object)));
    }
    return root;
}

json_t *json_of_event(const struct karst_game *game, const struct karst_event *event)
{
    json_t *args = json_array();
    for (int i = 0; i < event->count; i++)
        json_array_append_new(args, json_integer(event->args[i]));
    return json_pack("{s:s, s:o, s:o}", "kind", game->events[event->kind].name, "seat",
                     event->seat < 0 ? json_null() : json_integer(event->seat), "args", args);
}

json_t *json_of_input(const struct karst_game *game, const struct karst_input *input)
{
    if (input->size == 0)
        return json_null();
    char typed[512];
    struct karst_text text = TEXT(typed);
    game->format(input, &text);
    return json_of_text(typed);
}
