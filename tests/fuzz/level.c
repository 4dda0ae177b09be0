/* Crawl's level files. One that is refused gets a line and a column, and one that is accepted makes
 * a level that can be played. */
#include "core/dice.h"
#include "tests/fuzz/common/fuzz.h"
#include "tests/support/level_promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct karst_game game = {.rules_version = 1};
    char words[512];
    struct karst_text why = KARST_TEXT(words);
    struct karst_dice dice = dice_open(size, 0);
    if (!crawl_check_level_file(&game, 0, (const char *)data, size, &dice, &why)) {
        char *rest;
        INSIST(strtol(words, &rest, 10) > 0 && *rest == ':');
        INSIST(strtol(rest + 1, &rest, 10) > 0 && *rest == ':');
        INSIST(crawl_is_plain_text(words, sizeof words));
        return 0;
    }
    struct crawl_level level = {0};
    int depth = crawl_make_own_level(&level, (const char *)data, size, 1, &dice);
    INSIST(depth >= 1 && depth <= MAIN_LEVELS);
    INSIST(level_broken_promise(&level, 0) == NULL);
    return 0;
}
