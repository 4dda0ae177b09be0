#include "cli/base/output.h"

#include <dirent.h>
#include <errno.h>
#include <langinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "recorder/writer.h"

const char *quoted_text(char *room, size_t size, const char *raw)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    const char *quote = *raw && strspn(raw, harmless) == strlen(raw) ? "" : "'";
    struct karst_text text = text_over(room, size);
    karst_say(&text, "%s", quote);
    for (const char *c = SAFE(raw); *c; c++)
        karst_say(&text, *c == '\'' ? "'\\%c'" : "%c", *c);
    karst_say(&text, "%s", quote);
    return room;
}

static char program[TEXT_MAX_LINE] = "karst";

const char *program_words(void)
{
    return program;
}

void program_words_add(const char *flag, const char *value)
{
    struct karst_text text = {program, sizeof program, strlen(program)};
    karst_say(&text, " %s %s", flag, QUOTED(value));
}

void notify(const char *format, ...)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    fflush(stdout);
    fprintf(stderr, "%s\n", SAFE(line));
}

/* All in ASCII, so that no character of anybody's text can reach a terminal as a control. */
enum karst_status print_json(FILE *out, json_t *value, struct karst_error *error)
{
    if (!value)
        return fail_memory(error);
    json_dumpf(value, out, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    fputc('\n', out);
    json_decref(value);
    return KARST_OK;
}

static int columns_of(const char *text, size_t size)
{
    int columns = 0;
    for (const char *end = text + size; text < end;) {
        uint32_t point;
        int length = text_decode(text, &point), width = wcwidth((wchar_t)point);
        columns += width < 0 ? 1 : width;
        text += length ? length : 1;
    }
    return columns;
}

static int width_of(uint32_t point)
{
    return wcwidth((wchar_t)point);
}

void canvas_suit_locale(struct karst_canvas *canvas)
{
    canvas->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    canvas->columns_of = width_of;
}

int text_columns(const char *text)
{
    return columns_of(text, strlen(text));
}

void print_wrapped(FILE *out, const char *text, int at, int indent, int width)
{
    while (*text) {
        size_t gap = strspn(text, " "), word = strcspn(text + gap, " \n");
        int columns = columns_of(text + gap, word);
        bool breaks = text[gap] == '\n';
        if (breaks || (at > indent && at + (int)gap + columns > width)) {
            fprintf(out, "\n%*s", text[gap + 1] == '\n' ? 0 : indent, "");
            text += gap + breaks;
            at = indent;
            continue;
        }
        fwrite(text, 1, gap + word, out);
        text += gap + word;
        at += (int)gap + columns;
    }
    fputc('\n', out);
}

int terminal_columns(FILE *out)
{
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

const char *style(FILE *out, enum style style)
{
    static const char *const escapes[] = {"\x1b[0m",  "\x1b[1m",  "\x1b[2m",
                                          "\x1b[31m", "\x1b[32m", "\x1b[33m"};
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    bool plain = (no_color && *no_color) || !term || strcmp(term, "dumb") == 0;
    return plain || !isatty(fileno(out)) ? "" : escapes[style];
}

enum karst_status output_refuse(const char *path, struct karst_error *error)
{
    return fail(error, KARST_REFUSED, WRITER_EXISTS ", or replace it with --force", path);
}

enum karst_status output_allowed(const char *path, bool force, struct karst_error *error)
{
    struct stat file;
    if (force || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return KARST_OK;
    return output_refuse(path, error);
}

enum { MAX_LINKS = 40 };

/* A file that exists is known by its inode. Any other is known by its folder's, and its name. */
struct file_id {
    struct stat inode;
    char name[TEXT_MAX_LINE];
};

static bool identify(const char *given, struct file_id *id)
{
    id->name[0] = '\0';
    if (stat(given, &id->inode) == 0)
        return S_ISREG(id->inode.st_mode);

    /* Writing to a symbolic link that leads nowhere makes the file that it names. */
    char path[TEXT_MAX_LINE], target[TEXT_MAX_LINE];
    struct karst_text text = TEXT(path), name = TEXT(id->name);
    karst_say(&text, "%s%s", given[0] == '/' ? "" : "./", given);
    ssize_t size;
    for (int i = 0; i < MAX_LINKS && (size = readlink(path, target, sizeof target)) > 0; i++) {
        text.length = target[0] == '/' ? 0 : (size_t)(strrchr(path, '/') + 1 - path);
        karst_say(&text, "%.*s", (int)size, target);
    }
    char *last = strrchr(path, '/') + 1;
    karst_say(&name, "%s", last);
    *last = '\0';
    return stat(path, &id->inode) == 0;
}

bool same_file(const char *a, const char *b)
{
    struct file_id first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.inode.st_dev == second.inode.st_dev && first.inode.st_ino == second.inode.st_ino &&
           strcmp(first.name, second.name) == 0;
}

enum karst_status output_apart(const char *path, const char *source, struct karst_error *error)
{
    if (path && same_file(path, source))
        return fail(error, KARST_REFUSED, "%s is being read, so the result needs a file of its own",
                    source);
    return KARST_OK;
}

/* The length of NAME if a file is called NAME.PID.part, and otherwise 0. */
static size_t read_draft_name(const char *file, pid_t *writer)
{
    const char *suffix = strrchr(file, '.'), *number = suffix;
    if (!suffix || strcmp(suffix, ".part") != 0)
        return 0;
    while (number > file && number[-1] >= '0' && number[-1] <= '9')
        number--;
    *writer = (pid_t)strtol(number, NULL, 10);
    return number > file && number < suffix && number[-1] == '.' ? (size_t)(number - 1 - file) : 0;
}

void drafts_remove(const char *prefix, enum drafts which)
{
    const char *name = path_file_name(prefix);
    char path[TEXT_MAX_LINE];
    struct karst_text text = TEXT(path);
    karst_say(&text, "%.*s.", (int)(name - prefix), prefix);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pid_t writer;
        size_t length = read_draft_name(entry->d_name, &writer);
        if (length == 0 ||
            (*name && (length != strlen(name) || strncmp(entry->d_name, name, length) != 0)))
            continue;
        if (which == DRAFTS_ALL || (kill(writer, 0) != 0 && errno == ESRCH))
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

static void unlock(struct output *output)
{
    if (output->replaced)
        fclose(output->replaced);
    output->replaced = NULL;
}

enum karst_status output_open(struct output *output, const char *path, bool force,
                              struct karst_error *error)
{
    *output = (struct output){.file = stdout};
    if (!path || strcmp(path, "-") == 0)
        return KARST_OK;
    if (output_allowed(path, force, error) != KARST_OK)
        return KARST_REFUSED;
    struct stat file;
    struct karst_text draft = TEXT(output->draft);
    *output = (struct output){.path = path};
    drafts_remove(path, DRAFTS_ABANDONED);
    if (lstat(path, &file) != 0 || S_ISREG(file.st_mode))
        karst_say(&draft, "%s.%ld.part", path, (long)getpid());
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode))
        output->replaced = fopen(path, "re");

    enum karst_status status = KARST_OK;
    if (output->replaced && flock(fileno(output->replaced), LOCK_SH | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK)
        status = fail(error, KARST_REFUSED, "%s is being written by another karst", path);
    else if (!(output->file = fopen(draft.length ? output->draft : path, "we")))
        status = fail(error, KARST_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    if (status != KARST_OK || !draft.length) /* written in place, it may be locked by its writer */
        unlock(output);
    return status;
}

enum karst_status output_close(struct output *output, enum karst_status status,
                               struct karst_error *error)
{
    if (!output->path || !output->file)
        return status;
    bool drafted = output->draft[0];
    bool whole = fflush(output->file) == 0 && !ferror(output->file) &&
                 (!drafted || fsync(fileno(output->file)) == 0);
    if (status == KARST_OK && (!whole || (drafted && rename(output->draft, output->path) != 0)))
        status = fail(error, KARST_SYSTEM, "cannot write %s: %s", output->path, strerror(errno));
    fclose(output->file);
    output->file = NULL;
    unlock(output);
    if (status != KARST_OK && drafted)
        unlink(output->draft);
    return status;
}
