/* Compares two draw traces, or the traces that have the same name in two folders. */
#ifndef REPLAY_DIFF_TRACE_SET_H
#define REPLAY_DIFF_TRACE_SET_H

#include "replay/diff/trace.h"

struct trace_file {
    char name[256];
    int only_in;            /* the one folder that has it, 0 or 1; -1 if both do */
    struct trace_diff diff; /* if both do */
};

struct trace_set {
    const char *paths[2];
    struct trace_sites sites; /* ranked, across all the pairs */
    /* For folders, this has the sums, and the `first` and `turn` of the first pair that differs. */
    struct trace_diff total;

    bool folders;
    struct trace_file *files; /* A's in order of name, and then those that only B has */
    size_t file_count;
    int64_t pairs, differing_pairs;
    struct buffer storage;
    struct trace_comparer *comparer;
};

/* Whether either path is a folder. */
bool trace_set_has_folder(const char *const paths[2]);

/* `ignored` is as for trace_comparer_new(). The paths must outlive the set, which must be freed
 * whatever these return. Traces without a single draw are refused. */
enum karst_status trace_set_of_files(struct log_reader readers[2], const char *const *ignored,
                                     struct trace_set *set, struct karst_error *error);
enum karst_status trace_set_of_folders(const char *const paths[2], const char *const *ignored,
                                       struct trace_set *set, struct karst_error *error);
void trace_set_free(struct trace_set *set);

#endif
