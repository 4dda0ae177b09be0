#include "cli/base/store.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/base/output.h"

#define SUFFIX ".karst"

enum { MAX_DEPTH = 32, MAX_NAMES_A_SECOND = 1000 };

enum karst_status store_path(enum home home, const char *name, struct path *path,
                             struct karst_error *error)
{
    static const struct {
        const char *variable, *usual;
    } homes[] = {{"XDG_DATA_HOME", ".local/share"},
                 {"XDG_CONFIG_HOME", ".config"},
                 {"XDG_STATE_HOME", ".local/state"},
                 {"XDG_CACHE_HOME", ".cache"}};
    const char *set = getenv(homes[home].variable), *user = getenv("HOME");
    struct karst_text text = TEXT(path->text);
    if (set && *set)
        karst_say(&text, "%s", set);
    else if (user && *user)
        karst_say(&text, "%s/%s", user, homes[home].usual);
    else
        return fail(error, KARST_SYSTEM, "neither HOME nor %s is set", homes[home].variable);
    karst_say(&text, "/karst%s%s", name ? "/" : "", name ? name : "");
    return KARST_OK;
}

enum karst_status make_folders(const char *path, struct karst_error *error)
{
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] && path[end] != '/')
            continue;
        struct path above;
        struct karst_text text = TEXT(above.text);
        karst_say(&text, "%.*s", (int)end, path);
        struct stat folder;
        if (stat(above.text, &folder) != 0 && mkdir(above.text, 0777) != 0 && errno != EEXIST)
            return fail(error, KARST_SYSTEM, "cannot make the folder %s: %s", above.text,
                        strerror(errno));
    }
    return KARST_OK;
}

enum karst_status store_prepare(enum home home, const char *name, struct path *path,
                                struct karst_error *error)
{
    if (store_path(home, NULL, path, error) || make_folders(path->text, error))
        return KARST_SYSTEM;
    return store_path(home, name, path, error);
}

enum karst_status store_create(struct destination destination, const struct karst_game *game,
                               struct writer *writer, struct karst_error *error)
{
    *writer = (struct writer){0};
    if (destination.path && !destination.force && lstat(destination.path, &(struct stat){0}) == 0)
        return output_refuse(destination.path, error);
    if (destination.path)
        return writer_create(writer, destination.path, destination.force, error);

    char stamp[32], name[128];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    enum karst_status status = KARST_REFUSED;
    for (int attempt = 1; attempt <= MAX_NAMES_A_SECOND && status == KARST_REFUSED; attempt++) {
        struct karst_text text = TEXT(name);
        karst_say(&text, "%s-%s", game->name, stamp);
        if (attempt > 1)
            karst_say(&text, "_%d", attempt);
        karst_say(&text, SUFFIX);
        struct path path;
        status = store_prepare(HOME_DATA, name, &path, error);
        if (status == KARST_OK)
            status = writer_create(writer, path.text, false, error);
    }
    return status;
}

static void list_file(struct listing *listing, const char *path, const struct stat *status)
{
    struct listed file = {strdup(path), status->st_mtim};
    listing->storage.failed |= !file.path;
    put_bytes(&listing->storage, &file, sizeof file);
    if (listing->storage.failed)
        free(file.path);
    listing->files = (void *)listing->storage.data;
    listing->count = listing->storage.size / sizeof file;
}

static bool is_recording(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, SUFFIX) == 0;
}

/* Links to folders are not followed, so there can be no loop. */
static enum karst_status list_folder(struct listing *listing, const char *folder, int depth,
                                     struct karst_error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return fail(error, KARST_SYSTEM, "%s cannot be read: %s", folder, strerror(errno));
    enum karst_status status = KARST_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        struct path path;
        struct karst_text text = TEXT(path.text);
        karst_say(&text, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        struct stat entry;
        if (is_recording(name) && stat(path.text, &entry) == 0 && S_ISREG(entry.st_mode))
            list_file(listing, path.text, &entry);
        else if (status == KARST_OK && name[0] != '.' && depth < MAX_DEPTH &&
                 lstat(path.text, &entry) == 0 && S_ISDIR(entry.st_mode))
            status = list_folder(listing, path.text, depth + 1, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

enum karst_status listing_open(struct listing *listing, char *const *operands, int count,
                               struct karst_error *error)
{
    *listing = (struct listing){0};
    struct path home;
    struct stat named;
    enum karst_status status = count ? KARST_OK : store_path(HOME_DATA, NULL, &home, error);
    if (count == 0 && status == KARST_OK && stat(home.text, &named) == 0)
        status = list_folder(listing, home.text, 0, error);
    for (int i = 0; i < count && status == KARST_OK; i++) {
        if (stat(operands[i], &named) != 0)
            named = (struct stat){0}; /* the error is reported when it is opened */
        if (S_ISDIR(named.st_mode))
            status = list_folder(listing, operands[i], 0, error);
        else
            list_file(listing, operands[i], &named);
    }
    return listing->storage.failed ? fail_memory(error) : status;
}

static int oldest_first(const void *left, const void *right)
{
    const struct listed *a = left, *b = right;
    if (a->modified.tv_sec != b->modified.tv_sec)
        return a->modified.tv_sec > b->modified.tv_sec ? 1 : -1;
    if (a->modified.tv_nsec != b->modified.tv_nsec)
        return a->modified.tv_nsec > b->modified.tv_nsec ? 1 : -1;
    return strcmp(a->path, b->path);
}

void listing_oldest_first(struct listing *listing)
{
    if (listing->count > 0)
        qsort(listing->files, listing->count, sizeof *listing->files, oldest_first);
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->files[i].path);
    buffer_free(&listing->storage);
}

enum karst_status store_find_latest(bool (*suits)(const char *path, const void *context),
                                    const void *context, struct path *path,
                                    struct karst_error *error)
{
    struct listing listing;
    enum karst_status status = listing_open(&listing, NULL, 0, error);
    listing_oldest_first(&listing);
    size_t count = status == KARST_OK ? listing.count : 0;
    while (count > 0 && suits && !suits(listing.files[count - 1].path, context))
        count--;
    struct karst_text text = TEXT(path->text);
    karst_say(&text, "%s", count > 0 ? listing.files[count - 1].path : "");
    listing_free(&listing);
    return status;
}

enum karst_status store_pick(const char *named, struct path *path, struct karst_error *error)
{
    if (named) {
        struct karst_text text = TEXT(path->text);
        karst_say(&text, "%s", named);
        return KARST_OK;
    }
    enum karst_status status = store_find_latest(NULL, NULL, path, error);
    if (status == KARST_OK && !path->text[0])
        return fail(error, KARST_REFUSED,
                    "nothing is recorded yet; name a file, or begin a game with: %s play",
                    program_words());
    return status;
}
