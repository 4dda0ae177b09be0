#include "cli/party/identity.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/base/output.h"
#include "cli/base/store.h"
#include "replay/text/lines.h"

enum { KEY_SIZE = 32 };

/* A nick may hold any bytes, and a file system may ignore case, so all else is spelled as %XX. */
static enum karst_status locate(const char *folder, const char *nick, const char *suffix,
                                struct path *path, struct karst_error *error)
{
    if (store_path(HOME_DATA, folder, path, error) || make_folders(path->text, error))
        return KARST_SYSTEM;
    struct karst_text text = {path->text, sizeof path->text, strlen(path->text)};
    karst_say(&text, "/");
    for (const char *c = nick; *c; c++) {
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", *c))
            karst_say(&text, "%c", *c);
        else
            karst_say(&text, "%%%02X", (unsigned char)*c);
    }
    karst_say(&text, ".%s", suffix);
    return KARST_OK;
}

static enum karst_status read_key(const char *path, uint8_t key[KEY_SIZE],
                                  struct karst_error *error)
{
    struct lines lines;
    enum karst_status status = lines_open(&lines, path, error);
    const char *hex = "";
    while (status == KARST_OK && !*hex && lines_next(&lines) == LINE_READY)
        hex = text_trim(lines.line);
    size_t size = 0;
    if (status == KARST_OK &&
        (sodium_hex2bin(key, KEY_SIZE, hex, strlen(hex), NULL, &size, NULL) || size != KEY_SIZE))
        status = fail(error, KARST_DAMAGED,
                      "%s is not a key of 64 hex digits; restore it, or remove it to get a new one",
                      path);
    lines_close(&lines);
    sodium_memzero(&lines, sizeof lines);
    return status;
}

/* Like rename(), except that a file which is there already stays: of two nodes that make one key
 * at once, both must end up with the same. Some file systems have no links. */
static int rename_unless_taken(const char *from, const char *to)
{
    return link(from, to) == 0 || errno == EEXIST ? unlink(from) : rename(from, to);
}

/* The file has mode 0600 from the first, and takes its name only once it is whole. */
static enum karst_status write_key(const char *path, const uint8_t key[KEY_SIZE],
                                   int (*name_it)(const char *from, const char *to),
                                   struct karst_error *error)
{
    char line[2 * KEY_SIZE + 1];
    sodium_bin2hex(line, sizeof line, key, KEY_SIZE);
    line[sizeof line - 1] = '\n';
    struct path draft;
    struct karst_text name = TEXT(draft.text);
    karst_say(&name, "%s.XXXXXX", path);

    int fd = mkstemp(draft.text);
    bool written = fd >= 0 && write(fd, line, sizeof line) == sizeof line && fsync(fd) == 0 &&
                   name_it(draft.text, path) == 0;
    int cause = errno;
    sodium_memzero(line, sizeof line);
    if (fd >= 0)
        close(fd);
    if (fd >= 0 && !written)
        unlink(draft.text);
    return written ? KARST_OK
                   : fail(error, KARST_SYSTEM, "cannot write %s: %s", path, strerror(cause));
}

enum karst_status identity_load(struct karst_player *player, uint8_t secret[PARTY_SECRET_SIZE],
                                bool may_make, struct karst_error *error)
{
    struct path path;
    if (locate("keys", player->name, "key", &path, error) != KARST_OK)
        return KARST_SYSTEM;
    struct stat file;
    bool exists = stat(path.text, &file) == 0;
    if (!exists && !may_make)
        return fail(error, KARST_REFUSED,
                    "%s's key is not in %s; copy it from the machine that played", player->name,
                    path.text);
    if (exists && file.st_mode & (S_IRWXG | S_IRWXO))
        return fail(error, KARST_REFUSED, "others can get at your key; run: chmod 600 %s",
                    QUOTED(path.text));

    uint8_t seed[KEY_SIZE];
    randombytes_buf(seed, sizeof seed);
    enum karst_status status =
        exists ? KARST_OK : write_key(path.text, seed, rename_unless_taken, error);
    if (status == KARST_OK)
        status = read_key(path.text, seed, error);
    crypto_sign_seed_keypair(player->key, secret, seed);
    sodium_memzero(seed, sizeof seed);
    player->has_key = true;
    return status == KARST_OK ? identity_trust(player, error) : status;
}

bool identity_matches(const struct karst_player *player)
{
    struct path path;
    uint8_t known[KEY_SIZE];
    if (locate("known", player->name, "pub", &path, NULL) != KARST_OK)
        return true;
    if (access(path.text, F_OK) != 0) {
        write_key(path.text, player->key, rename_unless_taken, NULL);
        return true;
    }
    return read_key(path.text, known, NULL) == KARST_OK && !memcmp(known, player->key, KEY_SIZE);
}

enum karst_status identity_trust(const struct karst_player *player, struct karst_error *error)
{
    struct path path;
    if (locate("known", player->name, "pub", &path, error) != KARST_OK)
        return KARST_SYSTEM;
    return write_key(path.text, player->key, rename, error);
}
