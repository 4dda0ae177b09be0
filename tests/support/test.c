#include "tests/support/test.h"

#include <ftw.h>
#include <math.h>
#include <sodium.h>
#include <unistd.h>

#include "core/bytes.h"

enum { MAX_TESTS = 256 };

struct deferred {
    void (*release)(void *);
    void *thing;
};

struct karst_error test_error;
static struct CMUnitTest tests[MAX_TESTS];
static void (*bodies[MAX_TESTS])(void);
static size_t test_count;
static struct buffer deferred;
static char folder[256];

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        test_fail(file, line, "%s \"%s\" in:\n%.4000s", wanted ? "no" : "an unwanted", part,
                  text ? text : "(NULL)");
}

void test_near(double value, double wanted, double margin, const char *file, int line)
{
    if (!(fabs(value - wanted) <= margin))
        test_fail(file, line, "%g is not within %g of %g", value, margin, wanted);
}

void *test_defer(void (*release)(void *), void *thing)
{
    require(thing);
    put_bytes(&deferred, &(struct deferred){release, thing}, sizeof(struct deferred));
    return thing;
}

char *test_format(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *string = test_defer(free, malloc(size));
    va_start(args, format);
    vsnprintf(string, size, format, args);
    va_end(args);
    return string;
}

static int enter_folder(void **state)
{
    (void)state;
    snprintf(folder, sizeof folder, "%s/karst-test-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    static const char *const unset[] = {"XDG_DATA_HOME",   "XDG_CONFIG_HOME", "XDG_STATE_HOME",
                                        "XDG_CACHE_HOME",  "NO_COLOR",        "TMUX",
                                        "KARST_PASSPHRASE"};
    for (size_t i = 0; i < COUNT(unset); i++)
        unsetenv(unset[i]);
    return setenv("HOME", folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static int leave_folder(void **state)
{
    (void)state;
    while (deferred.size > 0) {
        struct deferred last;
        deferred.size -= sizeof last;
        memcpy(&last, deferred.data + deferred.size, sizeof last);
        last.release(last.thing);
    }
    return chdir("/") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void run_body(void **state)
{
    (*(void (**)(void)) * state)();
}

void test_enrol(const char *name, void (*body)(void))
{
    if (test_count == MAX_TESTS)
        abort();
    bodies[test_count] = body;
    tests[test_count] =
        (struct CMUnitTest){name, run_body, enter_folder, leave_folder, &bodies[test_count]};
    test_count++;
}

int main(int argc, char **argv)
{
    const char *build = getenv("KARST_BUILD"), *path = getenv("PATH");
    if (!build || !getenv("KARST_SOURCE") || sodium_init() < 0) {
        fputs("Run this with `make test`, or set KARST_BUILD and KARST_SOURCE.\n", stderr);
        return 2;
    }
    char search[8192];
    snprintf(search, sizeof search, "%s:%s", build, path ? path : "");
    setenv("PATH", search, 1);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
