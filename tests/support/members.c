#include "tests/support/members.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/air.h"

static void close_keys(struct member *member)
{
    if (member->keys >= 0)
        close(member->keys);
    member->keys = -1;
}

static void release(void *member)
{
    close_keys(member);
    free(member);
}

static void launch(struct member *member, const char *naming, const char *format, va_list args)
    KARST_PRINTF(3, 0);

static void launch(struct member *member, const char *naming, const char *format, va_list args)
{
    char flags[1024];
    struct karst_text text = TEXT(flags);
    text_vsay(&text, format, args);
    const char *fifo = test_format("%s.in", member->recording);
    unlink(fifo);
    require(mkfifo(fifo, 0600) == 0);
    file_put(member->out, "");
    file_put(member->err, "");
    member->pid = sh_start("%s %s %s %s < %s >> %s 2>> %s", member->launch, naming,
                           member->recording, flags, fifo, member->out, member->err);
    member->keys = open(fifo, O_WRONLY | O_CLOEXEC);
    require(member->keys >= 0);
}

struct member *member_start(const char *name, const char *format, ...)
{
    struct member *member = test_defer(release, calloc(1, sizeof *member));
    const char *party = test_format("%.*s", (int)strcspn(name, "/"), name);
    mkdir(party, 0700);
    *member = (struct member){
        .nick = test_format("%s", name + strlen(party) + 1),
        .recording = test_format("%s.karst", name),
        .out = test_format("%s.out", name),
        .err = test_format("%s.err", name),
        .launch = test_format("export KARST_PASSPHRASE=%s; exec %s karst party", party, air_shim()),
        .keys = -1};
    va_list args;
    va_start(args, format);
    launch(member, test_format("--nick %s -o", member->nick), format, args);
    va_end(args);
    return member;
}

void member_resume(struct member *member, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    launch(member, "--resume", format, args);
    va_end(args);
}

void member_kill(struct member *member)
{
    kill(member->pid, SIGKILL);
    assert_int_equal(sh_wait(member->pid), 128 + SIGKILL);
    close_keys(member);
}

void member_type(const struct member *member, const char *lines)
{
    require(dprintf(member->keys, "%s\n", lines) > 0);
}

void member_end(struct member *member, int status)
{
    close_keys(member);
    int got = sh_wait(member->pid);
    const char *said = file_text(member->err);
    if (got != status || strstr(said, "Sanitizer") || strstr(said, "runtime error:"))
        fail_msg("%s gave %d, and %d was wanted:\n%s", member->recording, got, status, said);
}

const char *member_address(const struct member *member)
{
    await_text(member->err, "Listening on ");
    const char *port = strchr(strstr(file_text(member->err), "Listening on "), ':') + 1;
    return test_format("--connect 127.0.0.1:%ld", strtol(port, NULL, 10));
}

void assert_one_signed_game(struct member *const *members, int count)
{
    const char *digest = NULL;
    for (int i = 0; i < count; i++) {
        member_end(members[i], 0);
        json_t *verdict = sh_json("karst verify --json %s", members[i]->recording);
        if ((int)json_array_size(json_at(verdict, "signed")) != count)
            fail_msg("%s lacks a signature:\n%s", members[i]->recording,
                     file_text(members[i]->err));
        assert_string_equal(json_text_at(verdict, "status"), "ok");
        digest = digest ? digest : json_text_at(verdict, "digest");
        assert_string_equal(json_text_at(verdict, "digest"), digest);
    }
}
