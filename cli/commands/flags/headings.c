#include "cli/commands/flags/headings.h"

#include <ctype.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "core/game.h"
#include "core/setup.h"
#include "core/spelling.h"

enum { MAX_WORDS = 64 };

/* A line in lower case, split at spaces and punctuation, without the words that stand for "=". */
struct heading_words {
    char room[TEXT_MAX_LINE];
    const char *list[MAX_WORDS + 1];
    int count;
};

static void split(struct heading_words *words, const char *line)
{
    static const char between[] = " -=:,.>()\"'*";
    struct karst_text text = TEXT(words->room);
    spelling_fold(&text, line);
    text_tidy(words->room);
    words->count = 0;
    char *rest;
    for (char *word = strtok_r(words->room, between, &rest); word && words->count < MAX_WORDS;
         word = strtok_r(NULL, between, &rest))
        if (strcmp(word, "is") != 0 && strcmp(word, "to") != 0)
            words->list[words->count++] = word;
    words->list[words->count] = NULL;
}

const struct karst_game *heading_game(const char *heading)
{
    const struct karst_game *game;
    if (game_named(catalog_games(), heading, &game, NULL) == KARST_OK)
        return game;
    struct heading_words words;
    split(&words, heading);
    for (int i = 0; i < words.count; i++)
        if (game_named(catalog_games(), words.list[i], &game, NULL) == KARST_OK)
            return game;
    return NULL;
}

bool heading_may_be_game(const char *heading)
{
    static const char *const general[] = {
        "general", "settings",      "default", "defaults", "main",  "options",
        "config",  "configuration", "game",    "rules",    "karst", "global",
        "common",  "preferences",   "setup",   "user",     NULL};
    return is_identifier(heading) && guess_among(heading, general, "", &(int){0}, NULL) != KARST_OK;
}

/* A number counts even if it is out of range, or its key has one letter wrong. */
static bool is_setting(const char *key, const char *value)
{
    bool is_number = isdigit((unsigned char)*value);
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        struct karst_setup trial = {.game = *game};
        struct guess guess = {.typed = key};
        for (int i = 0; i < game_setting_count(*game); i++)
            guess_offer(&guess, (*game)->settings[i].key);
        if ((is_number && guess.nearest && guess.distance <= 1) ||
            setup_set(&trial, key, value, NULL) == KARST_OK ||
            (strcmp(key, "rules") == 0 &&
             setup_preset(&trial, value, SETUP_LIVE, NULL) == KARST_OK))
            return true;
    }
    return false;
}

/* It finds "arrows 3", "wumpus moves 1/2", "3 arrows", "no bats" and "startle". */
static bool holds_setting(const struct heading_words *words)
{
    const char *const *word = words->list;
    for (int i = 0; i + 1 < words->count; i++) {
        char pair[2 * KARST_MAX_NAME];
        struct karst_text text = TEXT(pair);
        karst_say(&text, "%s_%s", word[i], word[i + 1]);
        if (is_setting(word[i], word[i + 1]) ||
            is_setting(word[i + 1], strcmp(word[i], "no") == 0 ? "0" : word[i]) ||
            (word[i + 2] && is_setting(pair, word[i + 2])))
            return true;
    }
    return words->count == 1 && is_setting(word[0], "yes");
}

bool heading_is_title(const char *line, const char *const *more_keys)
{
    struct heading_words words, value;
    split(&words, line);
    if (words.count == 0 || holds_setting(&words) ||
        guess_among(words.list[0], more_keys, "", &(int){0}, NULL) == KARST_OK)
        return false;
    const char *colon = strchr(line, ':');
    if (!colon)
        return true;

    /* "Colour: red" is a setting, though an unknown one, and "Cave: very large" a wrong one. */
    char key[TEXT_MAX_LINE];
    struct karst_text text = TEXT(key);
    karst_say(&text, "%.*s", (int)(colon - line), line);
    text_tidy(key);
    split(&value, colon + 1);
    const struct karst_game *game;
    if (strcmp(key, "title") == 0 || game_named(catalog_games(), key, &game, NULL) == KARST_OK)
        return true;
    bool is_key = is_setting(key, "0") || strcmp(key, "rules") == 0;
    return !is_key &&
           (value.count == 0 || (value.count > 1 && !isdigit((unsigned char)*value.list[0])) ||
            words.count - value.count > 2);
}
