/* The paths of karst's own folders, and lists of the recordings in any folder. */
#ifndef CLI_BASE_STORE_H
#define CLI_BASE_STORE_H

#include <time.h>

#include "core/text.h"
#include "recorder/writer.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

struct path {
    char text[TEXT_MAX_LINE];
};

/* karst's folder under $XDG_DATA_HOME (recordings), $XDG_CONFIG_HOME, $XDG_STATE_HOME or
 * $XDG_CACHE_HOME. */
enum home { HOME_DATA, HOME_CONFIG, HOME_STATE, HOME_CACHE };

/* Gives the path of `name` in that folder, or of the folder itself if `name` is NULL. */
enum karst_status store_path(enum home home, const char *name, struct path *path,
                             struct karst_error *error);
/* Does the same, and creates the folder if it is missing. */
enum karst_status store_prepare(enum home home, const char *name, struct path *path,
                                struct karst_error *error);
/* Makes a folder, and those above it. */
enum karst_status make_folders(const char *path, struct karst_error *error);

/* Where a new recording goes. Zeroed, that is under a new name in the data folder. */
struct destination {
    const char *path;
    bool force; /* replace a file that exists */
};

enum karst_status store_create(struct destination destination, const struct karst_game *game,
                               struct writer *writer, struct karst_error *error);

struct listed {
    char *path;
    struct timespec modified;
};

struct listing {
    struct listed *files;
    size_t count;
    struct buffer storage;
};

/* Lists the files that the operands name, and the .karst files in and under the folders that they
 * name, in order of name. With no operand it lists the data folder. The listing must be freed
 * whatever this returns. */
enum karst_status listing_open(struct listing *listing, char *const *operands, int count,
                               struct karst_error *error);
void listing_oldest_first(struct listing *listing);
void listing_free(struct listing *listing);

/* Gives the latest recording in the data folder that suits, or an empty path if none does. If
 * `suits` is NULL, all do. */
enum karst_status store_find_latest(bool (*suits)(const char *path, const void *context),
                                    const void *context, struct path *path,
                                    struct karst_error *error);
/* Gives `named`, or if that is NULL the latest recording in the data folder. */
enum karst_status store_pick(const char *named, struct path *path, struct karst_error *error);

#endif
