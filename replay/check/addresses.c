#define _GNU_SOURCE /* NOLINT: the C library's own switch, for dladdr() and memfd_create() */
#include "replay/check/addresses.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/text.h"

/* NOLINTBEGIN(performance-no-int-to-ptr): C has no other way from a function to its address. */

static Dl_info object_at(uintptr_t address)
{
    Dl_info info;
    return dladdr((void *)address, &info) ? info : (Dl_info){0};
}

bool is_loaded(uintptr_t address)
{
    void *base = object_at(address).dli_fbase;
    return base && base != object_at((uintptr_t)object_at).dli_fbase;
}

/* A file in memory can be run even where the folder of temporary files forbids that. */
static FILE *nameless_file(void)
{
#ifdef MFD_CLOEXEC
    return fdopen(memfd_create("karst", 0), "w");
#else
    return tmpfile();
#endif
}

/* dlopen() would not load the same file twice, so its bytes are copied to another. */
static void *load_copy(const char *path, struct karst_error *error)
{
    FILE *original = fopen(path, "re"), *copy = nameless_file();
    for (int byte; original && copy && (byte = getc_unlocked(original)) != EOF;)
        putc_unlocked(byte, copy);
    void *object = NULL;
    if (original && copy && !ferror(original) && fflush(copy) == 0) {
        char name[32];
        struct karst_text text = TEXT(name);
        karst_say(&text, "/dev/fd/%d", fileno(copy));
        if (!(object = dlopen(name, RTLD_NOW | RTLD_LOCAL)))
            error_say(error, "%s", dlerror());
    } else {
        error_say(error, "%s", strerror(errno));
    }
    if (original)
        fclose(original);
    if (copy)
        fclose(copy);
    return object;
}

enum karst_status game_relocate(struct karst_game *game, struct karst_error *error)
{
    if (!IS_LOADED(game->apply))
        return KARST_OK;
    Dl_info original = object_at((uintptr_t)game->apply);
    void *copy = load_copy(original.dli_fname, error);
    if (!copy) {
        error_prefix(error, "cannot load a second copy of %s", original.dli_fname);
        return KARST_SYSTEM;
    }
    void *table = dlsym(copy, "karst_game_table");
    if (!table && !(table = dlsym(copy, "karst_plugin_table")))
        return KARST_OK; /* The rules are in some library that the plug-in uses. */
    uintptr_t distance =
        (uintptr_t)object_at((uintptr_t)table).dli_fbase - (uintptr_t)original.dli_fbase;
#define RELOCATE(function)                                                    \
    if (object_at((uintptr_t)game->function).dli_fbase == original.dli_fbase) \
    game->function = (__typeof__(game->function))((uintptr_t)game->function + distance)
    RELOCATE(settle);
    RELOCATE(prepare);
    RELOCATE(fields);
    RELOCATE(start);
    RELOCATE(outcome);
    RELOCATE(due);
    RELOCATE(check);
    RELOCATE(apply);
    RELOCATE(join);
    RELOCATE(leave);
    RELOCATE(score);
    RELOCATE(measure);
#undef RELOCATE
    return KARST_OK;
}

/* NOLINTEND(performance-no-int-to-ptr) */

/* The byte is sent through a pipe and back, since the system refuses a bad address with no signal.
 */
static bool is_writable(void *address, const int ends[2])
{
    if (write(ends[1], address, 1) != 1)
        return false;
    char unused;
    return read(ends[0], address, 1) == 1 || read(ends[0], &unused, 1) != 1;
}

bool find_pointer(const void *state, size_t size, size_t *offset)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    bool found = false;
    for (size_t at = 0; at + sizeof(void *) <= size && !found; at += sizeof(void *)) {
        void *address;
        memcpy(&address, (const char *)state + at, sizeof address);
        found = address && is_writable(address, ends);
        *offset = at;
    }
    close(ends[0]);
    close(ends[1]);
    return found;
}
