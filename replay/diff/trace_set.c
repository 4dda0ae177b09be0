#include "replay/diff/trace_set.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_of_kind(const char *path, mode_t kind)
{
    struct stat file;
    return stat(path, &file) == 0 && (file.st_mode & S_IFMT) == kind;
}

static void add_to_total(struct trace_set *set, const struct trace_diff *diff)
{
    set->pairs++;
    for (int side = A; side <= B; side++) {
        struct trace_totals *sum = &set->total.totals[side];
        sum->draws += diff->totals[side].draws;
        sum->ignored.count += diff->totals[side].ignored.count;
        sum->unread.count += diff->totals[side].unread.count;
        sum->unread_hash = short_hash(sum->unread_hash, &diff->totals[side].unread_hash, 8);
        sum->marks_hash = short_hash(sum->marks_hash, &diff->totals[side].marks_hash, 8);
    }
    set->total.renumbered.count += diff->renumbered.count;
    set->total.reworded.count += diff->reworded.count;
    if (diff->same)
        return;
    if (set->differing_pairs++ == 0) {
        set->total.first = diff->first;
        set->total.turn = diff->turn;
    }
    set->total.same = false;
    set->total.knock_on += diff->knock_on;
    set->total.rough |= diff->rough;
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        set->total.counts[kind] += diff->counts[kind];
}

/* Adds a name from the folder of `side`. A name that both folders have is added from A's. */
static enum karst_status add_file(struct trace_set *set, const char *name, int side,
                                  struct karst_error *error)
{
    char paths[2][TEXT_MAX_LINE];
    for (int i = 0; i < 2; i++)
        karst_say((struct karst_text[]){TEXT(paths[i])}, "%s/%s", set->paths[i], name);
    if (name[0] == '.' || !is_of_kind(paths[side], S_IFREG))
        return KARST_OK;
    bool paired = is_of_kind(paths[!side], S_IFREG);
    if (paired && side == 1)
        return KARST_OK;

    struct trace_file file = {.only_in = paired ? -1 : side};
    karst_say((struct karst_text[]){TEXT(file.name)}, "%s", name);
    if (paired) {
        struct log_reader readers[2];
        enum karst_status status =
            log_open_pair(readers, (const char *[]){paths[A], paths[B]}, error);
        if (status == KARST_OK)
            status = trace_compare(set->comparer, readers, &file.diff, error);
        log_close_pair(readers);
        if (status != KARST_OK)
            return status;
        add_to_total(set, &file.diff);
    }
    set->total.same &= paired;
    put_bytes(&set->storage, &file, sizeof file);
    set->files = (void *)set->storage.data;
    set->file_count = set->storage.size / sizeof file;
    return set->storage.failed ? fail_memory(error) : KARST_OK;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static enum karst_status compare_folders(struct trace_set *set, struct karst_error *error)
{
    set->total = (struct trace_diff){.same = true, .first = -1};
    enum karst_status status = KARST_OK;
    for (int side = 0; side < 2 && status == KARST_OK; side++) {
        struct dirent **entries;
        int count = scandir(set->paths[side], &entries, NULL, by_name);
        if (count < 0)
            return fail(error, KARST_SYSTEM, "%s: %s", set->paths[side], strerror(errno));
        for (int i = 0; i < count; i++) {
            if (status == KARST_OK)
                status = add_file(set, entries[i]->d_name, side, error);
            free(entries[i]);
        }
        free(entries);
    }
    if (status == KARST_OK && set->pairs == 0)
        return fail(error, KARST_REFUSED, "no file in %s has one of the same name in %s",
                    set->paths[0], set->paths[1]);
    return status;
}

static enum karst_status begin(struct trace_set *set, const char *const *ignored,
                               struct karst_error *error)
{
    enum karst_status status = trace_sites_open(&set->sites, error);
    if (status == KARST_OK && !(set->comparer = trace_comparer_new(ignored, &set->sites)))
        return fail_memory(error);
    return status;
}

static enum karst_status finish(struct trace_set *set, struct karst_error *error)
{
    trace_sites_rank(&set->sites);
    bool has_draws = set->total.totals[A].draws + set->total.totals[B].draws > 0;
    return has_draws ? KARST_OK : trace_refuse(set->paths[A], error);
}

enum karst_status trace_set_of_files(struct log_reader readers[2], const char *const *ignored,
                                     struct trace_set *set, struct karst_error *error)
{
    *set = (struct trace_set){.paths = {readers[A].path, readers[B].path}};
    enum karst_status status = begin(set, ignored, error);
    if (status == KARST_OK)
        status = trace_compare(set->comparer, readers, &set->total, error);
    return status == KARST_OK ? finish(set, error) : status;
}

bool trace_set_has_folder(const char *const paths[2])
{
    return is_of_kind(paths[A], S_IFDIR) || is_of_kind(paths[B], S_IFDIR);
}

enum karst_status trace_set_of_folders(const char *const paths[2], const char *const *ignored,
                                       struct trace_set *set, struct karst_error *error)
{
    *set = (struct trace_set){.paths = {paths[A], paths[B]}, .folders = true};
    for (int side = A; side <= B; side++)
        if (!is_of_kind(paths[side], S_IFDIR))
            return fail(error, KARST_REFUSED, "%s is a folder and %s is not; name two of a kind",
                        paths[!side], paths[side]);
    enum karst_status status = begin(set, ignored, error);
    if (status == KARST_OK)
        status = compare_folders(set, error);
    return status == KARST_OK ? finish(set, error) : status;
}

void trace_set_free(struct trace_set *set)
{
    trace_comparer_free(set->comparer);
    trace_sites_close(&set->sites);
    buffer_free(&set->storage);
}
