#include "core/setup_file.h"

#include <string.h>

#include "core/bytes.h"
#include "core/dice.h"
#include "core/game.h"
#include "core/text.h"

const char *karst_file(const struct karst_setup *setup, int setting, size_t *size)
{
    const char *text =
        setup->file && setting == game_file_setting(setup->game) ? setup->file : NULL;
    if (size)
        *size = text ? strlen(text) : 0;
    return text;
}

static bool is_utf8(const char *text, struct karst_text *why)
{
    int line = 1, column = 1;
    for (uint32_t point; *text;) {
        int length = text_decode(text, &point);
        if (length == 0)
            return karst_say(why, "%d:%d: this is not UTF-8 text; save the file as UTF-8", line,
                             column);
        text += length;
        line += point == '\n';
        column = point == '\n' ? 1 : column + 1;
    }
    return true;
}

static bool is_canonical(const char *text, size_t size)
{
    return size == 0 ||
           (size > 1 && text[size - 1] == '\n' && text[size - 2] != '\n' && !strchr(text, '\r'));
}

enum karst_status setup_give_file(struct karst_setup *setup, const char *text, const char *name,
                                  struct karst_error *error)
{
    const struct karst_game *game = setup->game;
    int index = game_file_setting(game);
    size_t size = strlen(text);
    const struct karst_setting *setting = &game->settings[index];
    if (size > (uint64_t)setting->max)
        return fail(error, KARST_REFUSED, "%s is too long: a file for %s has at most %s bytes",
                    name, setting->key, GROUPED((uint64_t)setting->max));
    if (!is_canonical(text, size))
        return fail(error, KARST_REFUSED, "%s does not have its lines ended as karst ends them",
                    name);

    char fault[sizeof error->message];
    struct karst_text why = TEXT(fault);
    struct karst_dice dice = karst_dice_open(karst_dice_key(0, DICE_RULES), 0);
    if (!is_utf8(text, &why) ||
        (game->check_file && !game->check_file(game, index, text, size, &dice, &why)))
        return fail(error, KARST_REFUSED, "%s:%s%s", name,
                    fault[0] >= '0' && fault[0] <= '9' ? "" : " ",
                    fault[0] ? fault : "the game cannot play it");

    setup->file = text;
    setup->settings[index] =
        (struct karst_value){(int64_t)(short_hash(0, text, size) | 1), 1, true};
    return KARST_OK;
}
