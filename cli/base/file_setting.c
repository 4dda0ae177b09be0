#include "cli/base/file_setting.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"
#include "replay/text/setting_file.h"

/* A sweep reads its flags again for each point, so equal texts are kept once. */
static struct kept_text {
    struct kept_text *next;
    char text[];
} * kept_texts;

enum karst_status file_setting_keep(struct karst_setup *setup, struct karst_error *error)
{
    if (!setup->file)
        return KARST_OK;
    struct kept_text *kept = kept_texts;
    while (kept && strcmp(kept->text, setup->file) != 0)
        kept = kept->next;
    if (!kept) {
        size_t size = strlen(setup->file) + 1;
        if (!(kept = malloc(sizeof *kept + size)))
            return fail_memory(error);
        memcpy(kept->text, setup->file, size);
        kept->next = kept_texts;
        kept_texts = kept;
    }
    setup->file = kept->text;
    return KARST_OK;
}

bool file_setting_is(const struct karst_game *game, const char *key)
{
    int index;
    return setup_find(game, key, &index, NULL) == KARST_OK && index == game_file_setting(game);
}

static enum karst_status read_file(struct karst_setup *setup, const char *path,
                                   struct karst_error *error)
{
    struct karst_setup made = *setup;
    struct buffer text = {0};
    struct lines lines;
    enum karst_status status = lines_open(&lines, path, error);
    if (status == KARST_OK)
        status = setting_file_read(&made, &lines, path, &text, error);
    if (status == KARST_OK && (status = file_setting_keep(&made, error)) == KARST_OK)
        *setup = made;
    lines_close(&lines);
    buffer_free(&text);
    return status;
}

enum karst_status file_setting_set(struct karst_setup *setup, const char *key, const char *value,
                                   const char *beside, struct karst_error *error)
{
    if (!*value || !file_setting_is(setup->game, key))
        return setup_set(setup, key, value, error);
    const char *slash = *value == '/' ? NULL : strrchr(beside, '/');
    char path[2 * PATH_MAX];
    struct karst_text text = TEXT(path);
    karst_say(&text, "%.*s%s", slash ? (int)(slash + 1 - beside) : 0, beside, value);
    return read_file(setup, path, error);
}
