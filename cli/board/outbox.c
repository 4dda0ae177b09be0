/* An outbox is the folder outbox/HASH, where HASH comes from its URL, and the file boards/HASH
 * holds that URL. A game in it is DIGEST-NAME.karst, where NAME is its recording's. */
#include "cli/board/outbox.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "replay/text/lines.h"

static enum karst_status path_in(const char *folder, const char *name, struct path *path,
                                 struct karst_error *error)
{
    enum karst_status status = store_path(HOME_STATE, folder, path, error);
    struct karst_text text = {path->text, sizeof path->text, status ? 0 : strlen(path->text)};
    karst_say(&text, "/%s", name);
    return status;
}

/* Failing to is no reason not to post. */
static void note_url(const char *hash, const char *url)
{
    struct path path;
    struct output output;
    if (path_in("boards", "", &path, NULL) || make_folders(path.text, NULL) ||
        path_in("boards", hash, &path, NULL) || output_open(&output, path.text, false, NULL))
        return;
    fprintf(output.file, "%s\n", url);
    output_close(&output, KARST_OK, NULL);
}

enum karst_status outbox_open(const char *url, struct path *outbox, struct karst_error *error)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, short_hash(0, url, strlen(url)));
    if (path_in("outbox", hash, outbox, error) || make_folders(outbox->text, error))
        return KARST_SYSTEM;
    note_url(hash, url);
    struct path inside;
    struct karst_text text = TEXT(inside.text);
    karst_say(&text, "%s/", outbox->text);
    drafts_remove(inside.text, DRAFTS_ABANDONED);
    return KARST_OK;
}

void outbox_label(const char *path, struct karst_text *text)
{
    const char *file = path_file_name(path), *dash = strchr(file, '-'),
               *name = dash ? dash + 1 : file;
    karst_say(text, "%.*s", (int)(strlen(name) - strlen(".karst")), name);
}

static bool is_waiting(const char *path, const char *digest)
{
    struct path outboxes;
    return strncmp(path_file_name(path), digest, strlen(digest)) == 0 &&
           path_in("outbox", "", &outboxes, NULL) == KARST_OK &&
           strncmp(path, outboxes.text, strlen(outboxes.text)) == 0;
}

/* A game that is waiting already keeps its place in the queue, ahead of those that come again. */
enum karst_status outbox_add(const struct path *outbox, const char *path,
                             char digest[DIGEST_HEX_SIZE], struct karst_error *error)
{
    struct entry entry;
    enum karst_status status = entry_read(&entry, path, catalog_games(), error);
    if (status == KARST_OK) {
        bool moves = is_waiting(path, entry.digest);
        struct path queued;
        struct karst_text text = TEXT(queued.text);
        if (moves)
            karst_say(&text, "%s/%s", outbox->text, path_file_name(path));
        else
            karst_say(
                &text, "%s/%s-%s.karst", outbox->text, entry.digest,
                safe_text((char[OUTBOX_MAX_LABEL]){0}, OUTBOX_MAX_LABEL, path_file_name(path)));
        if (access(queued.text, F_OK) != 0)
            status = entry_save(&entry, queued.text, error);
        if (status == KARST_OK && moves && !same_file(path, queued.text))
            unlink(path);
    }
    memcpy(digest, entry.digest, DIGEST_HEX_SIZE);
    entry_close(&entry);
    return status;
}

/* The URL of an outbox that an earlier release made is not known. */
static void print_outbox(const char *folder, size_t count, const char *url, FILE *out)
{
    struct path path;
    struct lines lines = {0};
    bool has_url = path_in("boards", path_file_name(folder), &path, NULL) == KARST_OK &&
                   lines_open(&lines, path.text, NULL) == KARST_OK &&
                   lines_next(&lines) == LINE_READY;
    lines_close(&lines);
    const char *them = count == 1 ? "it" : "them";
    fprintf(out, "%zu game%s waiting for %s\n", count, count == 1 ? " is" : "s are",
            has_url ? SAFE(lines.line) : "a board at another address");
    if (has_url)
        fprintf(out, "  To send %s there: %s post --board %s\n", them, program_words(),
                QUOTED(lines.line));
    fprintf(out, "  If that board has moved: %s post %s --board %s\n", program_words(),
            QUOTED(folder), url ? QUOTED(url) : "URL");
}

size_t outbox_print_others(const struct path *own, const char *url, FILE *out)
{
    struct path folder;
    struct listing all = {0};
    if (path_in("outbox", "", &folder, NULL) == KARST_OK && access(folder.text, F_OK) == 0)
        listing_open(&all, (char *[]){folder.text}, 1, NULL);
    size_t total = 0;
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        const char *path = all.files[first].path;
        size_t length = (size_t)(path_file_name(path) - path);
        while (end < all.count && strncmp(all.files[end].path, path, length) == 0)
            end++;
        struct karst_text text = TEXT(folder.text);
        karst_say(&text, "%.*s", (int)length - 1, path);
        if (own && strcmp(folder.text, own->text) == 0)
            continue;
        print_outbox(folder.text, end - first, url, out);
        total += end - first;
    }
    listing_free(&all);
    return total;
}
