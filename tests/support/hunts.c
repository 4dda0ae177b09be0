#include "tests/support/hunts.h"

struct ran play_typing(const char *typed, const char *flags)
{
    file_put("typed", typed);
    struct ran ran = sh("karst play %s < typed", flags);
    if (ran.status != 0)
        fail_msg("`karst play %s` gave %d: %s", flags, ran.status, ran.err);
    return ran;
}

const char *digest_by(const char *karst, const char *path)
{
    return json_text_at(sh_json("%s verify --json %s", karst, path), "digest");
}

const char *digest_of(const char *path)
{
    return digest_by("karst", path);
}

const char *digest_after(const char *typed, const char *flags)
{
    play_typing(typed, test_format("%s -o scratch.karst --force", flags));
    return digest_of("scratch.karst");
}
