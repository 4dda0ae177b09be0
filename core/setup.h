/* Making a set-up: begin, then any presets, settings and players, then settle. */
#ifndef CORE_SETUP_H
#define CORE_SETUP_H

#include "core/bytes.h"
#include "core/text.h"

/* Some defaults differ between a game that people play and one that is simulated. */
enum setup_use { SETUP_SIMULATED, SETUP_LIVE };

/* Default settings, seed 0, and the fewest players that the game takes. */
enum karst_status setup_begin(struct karst_setup *setup, const struct karst_game *game,
                              enum setup_use use, struct karst_error *error);
/* A game without presets has one, called "standard". */
const struct karst_preset *setup_presets(const struct karst_game *game);
/* Puts every setting back to what a preset says. */
enum karst_status setup_preset(struct karst_setup *setup, const char *name, enum setup_use use,
                               struct karst_error *error);
/* The index of a setting that somebody named. */
enum karst_status setup_find(const struct karst_game *game, const char *key, int *index,
                             struct karst_error *error);
enum karst_status setup_set(struct karst_setup *setup, const char *key, const char *value,
                            struct karst_error *error);
/* Sets each KEY=VALUE of a list with spaces between. */
enum karst_status setup_assign(struct karst_setup *setup, const char *list,
                               struct karst_error *error);
/* Gives a set-up one setting of another of the same game. */
void setup_copy_setting(struct karst_setup *to, const struct karst_setup *from, int index);
/* Seats `count` people, named "Player 1" and so on. */
enum karst_status setup_seats(struct karst_setup *setup, int count, struct karst_error *error);
/* Fills in a player. Names are kept exactly; `bot` is "" for a person, and never has the
 * argument after a colon, which could be a command to run. */
enum karst_status setup_player(struct karst_player *player, const char *name, const char *bot,
                               struct karst_error *error);
/* The same, but the name may be blank, as stored games and users of the library may have it. */
enum karst_status setup_any_player(struct karst_player *player, const char *name, const char *bot,
                                   struct karst_error *error);
/* Checks the whole, and fills in the settings that others imply. */
enum karst_status setup_settle(struct karst_setup *setup, struct karst_error *error);

/* A setting's value in its one canonical spelling: 5, yes, random, 9/16, or for a file
 * nothing or "file:" and its hash. */
void setup_format(const struct karst_setup *setup, int index, struct karst_text *text);
/* Writes a setting as KEY=VALUE, and says whether it was given or is not as in `usual`. */
bool setup_say_changed(struct karst_text *text, const struct karst_setup *setup,
                       const struct karst_setup *usual, int index);
/* The preset that these settings are for live play, or NULL if they are custom. */
const char *setup_preset_name(const struct karst_setup *setup);

/* Players' names, escaped before a game sees them so that none can start a line of its own. */
struct names {
    const char *of[KARST_MAX_SEATS];
    char text[KARST_MAX_SEATS][TEXT_ESCAPED(KARST_MAX_NAME)];
};

void names_escape(struct names *names, const struct karst_setup *setup);

/* The same for set-ups that differ in nothing but their seeds and who the players are. */
uint64_t setup_rules_hash(const struct karst_setup *setup);

/* A setting that was added after its rules version's release is left out at its default. */
bool setup_is_encoded(const struct karst_setup *setup, int index);

/* The canonical encoding, which recordings store and the digest covers:
 *
 *     string game, varint rules version, u64 seed
 *     varint count, then that many of: string key, string value      in the game's order, but for
 *                                                 the game's `added_settings` that are at defaults
 *     varint count, then that many players: string name, string bot, u8 0 or 1, 32-byte key if 1
 *     the text of the file and a zero byte, if a setting has one
 */
void setup_encode(const struct karst_setup *setup, struct buffer *out);
/* All but that last line, in at most SETUP_HEAD_MAX bytes. */
enum { SETUP_HEAD_MAX = 4096 };
void setup_encode_head(const struct karst_setup *setup, struct buffer *out);
/* Its beginning: the game, the rules version and the seed. */
void setup_encode_to_seed(const struct karst_setup *setup, struct buffer *out);
/* Brings an encoding up to date after a change of seed, which is far faster than making it anew. */
void setup_update_seed(const struct karst_setup *setup, struct buffer *encoded);
void player_encode(const struct karst_player *player, struct buffer *out);
void player_decode(struct cursor *in, struct karst_player *player);
/* Gives a settled set-up, KARST_UNSUPPORTED or KARST_DAMAGED. Its file lies in the cursor's bytes.
 */
enum karst_status setup_decode(struct cursor *in, const struct karst_game *const *games,
                               struct karst_setup *setup, struct karst_error *error);

#endif
