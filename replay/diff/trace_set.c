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
                                  const char *const *ignored, struct karst_error *error)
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
        enum karst_status status =
            trace_compare(paths[0], paths[1], ignored, &set->sites, &file.diff, error);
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

static enum karst_status compare_folders(struct trace_set *set, const char *const *ignored,
                                         struct karst_error *error)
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
                status = add_file(set, entries[i]->d_name, side, ignored, error);
            free(entries[i]);
        }
        free(entries);
    }
    if (status == KARST_OK && set->pairs == 0)
        return fail(error, KARST_REFUSED, "no file in %s has one of the same name in %s",
                    set->paths[0], set->paths[1]);
    return status;
}

enum karst_status trace_set_compare(const char *path_a, const char *path_b,
                                    const char *const *ignored, struct trace_set *set,
                                    struct karst_error *error)
{
    *set = (struct trace_set){.paths = {path_a, path_b}, .folders = is_of_kind(path_a, S_IFDIR)};
    if (set->folders != is_of_kind(path_b, S_IFDIR))
        return fail(error, KARST_REFUSED, "%s is a folder and %s is not; name two of a kind",
                    set->paths[!set->folders], set->paths[set->folders]);
    enum karst_status status = trace_sites_open(&set->sites, error);
    if (status != KARST_OK)
        return status;
    status = set->folders ? compare_folders(set, ignored, error)
                          : trace_compare(path_a, path_b, ignored, &set->sites, &set->total, error);
    trace_sites_rank(&set->sites);
    return status;
}

void trace_set_free(struct trace_set *set)
{
    trace_sites_close(&set->sites);
    buffer_free(&set->storage);
}
