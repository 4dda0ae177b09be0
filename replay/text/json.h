/* karst's values as JSON. Each returns a new reference, or NULL if memory ran out, which jansson
 * passes on. Seeds are decimal strings and hashes hex ones, as JSON readers round large numbers. */
#ifndef REPLAY_TEXT_JSON_H
#define REPLAY_TEXT_JSON_H

#include <jansson.h>

#include "core/run.h"

/* Null if the buffer has failed. */
json_t *json_of_base64(const struct buffer *bytes);
json_t *json_of_seed(uint64_t seed);
json_t *json_of_hash(uint64_t hash);
/* `size` is at most 64. */
json_t *json_of_hex(const uint8_t *bytes, size_t size);
/* Takes any bytes, such as a file's name, and escapes those that are not UTF-8. NULL gives null. */
json_t *json_of_text(const char *text);
json_t *json_of_names(const char *const *names, int count);
json_t *json_of_seats(unsigned seats);

/* An integer, a boolean or a string. */
json_t *json_of_setting(const struct karst_setup *setup, int index);
/* As a header does, this leaves out a game's added settings at their defaults, unless they were
 * asked for. So the shards and the CSV of earlier releases stay as they were. */
json_t *json_of_settings(const struct karst_setup *setup);
/* {"name", "bot"}, and "key" if there is one. */
json_t *json_of_player(const struct karst_player *player);
/* {"game", "rules_version", "seed", "settings", "players"}. The players are those who began the
 * game, and those of the seats in `joined`. */
json_t *json_of_setup(const struct karst_setup *setup, unsigned joined);

/* {"players[1].hp": 20}, of the fields whose paths begin with `prefix`. */
json_t *json_of_fields(const struct karst_fields *fields, const void *object, const char *prefix);
/* {"players": [{"hp": 17}, {"hp": 20}]} */
json_t *json_of_fields_nested(const struct karst_fields *fields, const void *object);
/* {"kind", "seat", "args"} */
json_t *json_of_event(const struct karst_game *game, const struct karst_event *event);
/* The input as a person would type it, or null if it is empty. */
json_t *json_of_input(const struct karst_game *game, const struct karst_input *input);

#endif
