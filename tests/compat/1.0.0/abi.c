/* Compiles only if today's karst.h keeps every layout, type, number and prototype of 1.0.0's.
 * renamed.h is 1.0.0's header, with old_ for karst_ in the tags that it defines and OLD_ for KARST_.
 * Its functions keep their names, so the compiler refuses any prototype that has changed. */
#include <karst.h>

#include "renamed.h"

#define SAME(name) _Static_assert((long)KARST_##name == (long)OLD_##name, "changed: " #name);
#define FINAL(tag) \
    _Static_assert(sizeof(struct karst_##tag) == sizeof(struct old_##tag), "resized: " #tag);
#define TYPE(type, member) __typeof__(((struct type *)0)->member) *
#define AT(tag, member) \
    _Static_assert(offsetof(struct karst_##tag, member) == offsetof(struct old_##tag, member), \
                   "moved: " #tag "." #member); \
    _Static_assert(__builtin_types_compatible_p(TYPE(karst_##tag, member), TYPE(old_##tag, member)), \
                   "retyped: " #tag "." #member);

SAME(MAX_SEATS) SAME(MAX_SETTINGS) SAME(MAX_OUTCOMES) SAME(MAX_METRICS) SAME(MAX_SCORES)
SAME(MAX_FEATS) SAME(MAX_NAME) SAME(MAX_PATH) SAME(MAX_INPUT) SAME(OK) SAME(REFUSED) SAME(SYSTEM)
SAME(UNFINISHED) SAME(DIVERGED) SAME(DAMAGED) SAME(UNSUPPORTED) SAME(INTEGER) SAME(FLAG)
SAME(CHOICE) SAME(CHANCE) SAME(PARSED) SAME(MALFORMED) SAME(INCOMPLETE) SAME(PLAYING) SAME(EVERYONE)
SAME(NOBODY)

/* The structs that are not FINAL may grow at the end. */
FINAL(error) AT(error, message)
FINAL(setting) AT(setting, key) AT(setting, help) AT(setting, type) AT(setting, standard)
AT(setting, live) AT(setting, min) AT(setting, max) AT(setting, choices)
FINAL(preset) AT(preset, name) AT(preset, help) AT(preset, settings)
FINAL(value) AT(value, number) AT(value, out_of) AT(value, given)
FINAL(player) AT(player, name) AT(player, bot) AT(player, has_key) AT(player, key)
AT(setup, game) AT(setup, seed) AT(setup, seats) AT(setup, players) AT(setup, settings)
FINAL(event_kind) AT(event_kind, name) AT(event_kind, notable)
AT(event, kind) AT(event, seat) AT(event, audience) AT(event, count) AT(event, args)
FINAL(input) AT(input, size) AT(input, bytes)
FINAL(feat) AT(feat, name) AT(feat, help)
AT(game, size) AT(game, name) AT(game, title) AT(game, rules_version) AT(game, min_seats)
AT(game, max_seats) AT(game, state_size) AT(game, outcomes) AT(game, events) AT(game, start)
AT(game, fields) AT(game, due) AT(game, check) AT(game, apply) AT(game, outcome) AT(game, random)
AT(game, parse) AT(game, format) AT(game, words) AT(game, settings) AT(game, presets)
AT(game, settle) AT(game, instructions) AT(game, prepare) AT(game, restore) AT(game, view_size)
AT(game, observe) AT(game, view_fields) AT(game, join) AT(game, leave) AT(game, metrics)
AT(game, measure) AT(game, scores) AT(game, score) AT(game, haul) AT(game, feats) AT(game, earned)
AT(game, hash_every)
AT(options, size) AT(options, seed) AT(options, preset) AT(options, settings) AT(options, seats)
AT(options, names) AT(options, path) AT(options, unsynced)
AT(report, size) AT(report, games) AT(report, turns) AT(report, digest)
