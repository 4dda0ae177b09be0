/* Where karst keeps things, and finding recordings there or anywhere. */
#ifndef CLI_BASE_STORE_H
#define CLI_BASE_STORE_H

#include <time.h>

#include "cli/commands/flags/args.h"
#include "recorder/writer.h"
#include "replay/playback/playback.h"

struct path {
    char text[TEXT_MAX_LINE];
};

/* karst's folder under $XDG_DATA_HOME (recordings), $XDG_CONFIG_HOME or $XDG_STATE_HOME. */
enum home { HOME_DATA, HOME_CONFIG, HOME_STATE };

/* The path of `name` there, or of the folder itself if `name` is NULL. */
enum karst_status store_path(enum home home, const char *name, struct path *path,
                             struct karst_error *error);
/* The same, once the folder has been made. */
enum karst_status store_prepare(enum home home, const char *name, struct path *path,
                                struct karst_error *error);
/* Makes a folder, and those above it. */
enum karst_status make_folders(const char *path, struct karst_error *error);

/* Begins a recording: at -o if the command has it, otherwise under a new name in the data folder.
 */
enum karst_status store_create(const struct args *args, const struct karst_game *game,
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

/* The files that a command's operands name, and the .karst files in and under the folders that
 * they name, in order of name. With no operand it is the data folder. Free it whatever happens. */
enum karst_status listing_open(struct listing *listing, char *const *operands, int count,
                               struct karst_error *error);
void listing_oldest_first(struct listing *listing);
void listing_free(struct listing *listing);

/* Gives `named`, or if that is NULL the latest recording in the data folder. */
enum karst_status store_pick(const char *named, struct path *path, struct karst_error *error);
/* Opens a recording and goes to turn 0 of the game that --game asks for. `tracer` may be NULL.
 * Close the playback whatever happens: that gives the status. */
bool store_open_game(const struct args *args, const char *path, enum run_listen listen,
                     const struct tracer *tracer, struct playback *p);

#endif
