/* Crawl's level files. One that is refused gets a line and a column, and one that is accepted makes
 * a level that can be played. */
#include "core/dice.h"
#include "core/games/crawl/rules.h"
#include "tests/fuzz/common/fuzz.h"
#include "tests/support/level_promises.h"

enum { TURNS = 30 };

static void play(const uint8_t *data, size_t size)
{
    const struct karst_bot *bots[] = {karst_bot_named(&crawl_game, "explorer")};
    struct karst_options options = {sizeof options, size, .bots = bots, .file = data,
                                    .file_size = size};
    struct karst_session *session;
    if (karst_create(&crawl_game, &options, &session, NULL) != KARST_OK)
        return; /* it is no text file */
    static struct crawl copy;
    copy = *(const struct crawl *)karst_state(session);
    INSIST(level_broken_promise(&copy.levels[0], 0) == NULL && crawl_restore(&copy));
    for (struct karst_input input; karst_turn(session) < TURNS && !karst_outcome(session);) {
        INSIST(karst_bot_input(session, 0, &input, NULL) == KARST_OK);
        INSIST(karst_play(session, &input, NULL) == KARST_OK);
    }
    karst_close(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char words[512], *rest;
    struct karst_text why = KARST_TEXT(words);
    struct karst_dice dice = karst_dice_open(size, 0);
    if (crawl_check_level_file(&crawl_game, 0, (const char *)data, size, &dice, &why)) {
        play(data, size);
        return 0;
    }
    INSIST(strtol(words, &rest, 10) > 0 && *rest == ':');
    INSIST(strtol(rest + 1, &rest, 10) > 0 && *rest == ':');
    INSIST(crawl_is_plain_text(words, sizeof words));
    return 0;
}
