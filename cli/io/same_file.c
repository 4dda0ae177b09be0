#include "cli/io/same_file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/text.h"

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
