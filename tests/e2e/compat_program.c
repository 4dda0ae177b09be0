/* Today's program keeps the flags, JSON keys, CSV headers and routes of every release, and goes on
 * from the files that it stored. Each test follows a transcript of each release that has one:
 *
 *     # a comment
 *     & a shell command, which runs until the transcript ends
 *     $ a shell command, which must succeed and print at least what follows
 *     = a line of text, exactly
 *       the keys of its lines of JSON, as .players[].name:string
 *
 * A key that was null may now have any type. Today's own transcripts are left in the build folder,
 * under compat/RELEASE/, for the next release to freeze. */
#include <unistd.h>

#include "tests/support/releases.h"
#include "tests/support/shell.h"

#define FUNCTIONS ". \"$frozen\"/functions.sh\n"

enum { WIDTH = 100 };

/* What a command printed. Each is a set, kept as the keys of an object. */
struct printed {
    json_t *lines, *keys;
};

static const char *type_name(const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "object",  [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "number", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",  [JSON_NULL] = "null"};
    return names[json_typeof(value)];
}

static void add_keys(json_t *keys, const char *path, json_t *value)
{
    const char *name;
    size_t index;
    json_t *member;
    json_object_set_new(keys, test_format("%s:%s", path, type_name(value)), json_true());
    json_object_foreach (value, name, member)
        add_keys(keys, test_format("%s.%s", path, name), member);
    json_array_foreach (value, index, member)
        add_keys(keys, test_format("%s[]", path), member);
}

static struct printed read_output(const char *output)
{
    struct printed printed = {test_defer_json(json_object()), test_defer_json(json_object())};
    char *rest, *copy = test_format("%s", output);
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_t *json = json_loads(line, 0, NULL);
        if (json)
            add_keys(printed.keys, "", json);
        else
            json_object_set_new(printed.lines, line, json_true());
        json_decref(json);
    }
    return printed;
}

/* Whether any key has this path and type, or only this path if the type is null. */
static bool has_key(struct printed printed, const char *wanted)
{
    const char *key, *type = strrchr(wanted, ':') + 1;
    json_t *unused;
    json_object_foreach (printed.keys, key, unused)
        if (strcmp(type, "null") == 0 && strncmp(key, wanted, (size_t)(type - wanted)) == 0)
            return true;
    return json_object_get(printed.keys, wanted);
}

/* Leaves out objects and arrays, which the paths of their members imply, unless they are empty. */
static void write_printed(FILE *out, struct printed printed)
{
    const char *text;
    json_t *unused;
    json_object_foreach (printed.lines, text, unused)
        fprintf(out, "= %s\n", text);
    size_t column = 0;
    json_object_foreach (printed.keys, text, unused) {
        void *next = json_object_iter_next(printed.keys, json_object_key_to_iter(text));
        size_t path = (size_t)(strrchr(text, ':') - text);
        if (next && strncmp(json_object_iter_key(next), text, path) == 0 &&
            strchr(".[", json_object_iter_key(next)[path]))
            continue;
        if (column == 0 || column + 1 + strlen(text) > WIDTH) {
            fputs(column ? "\n " : " ", out);
            column = 1;
        }
        column += (size_t)fprintf(out, " %s", text);
    }
    fputs(column ? "\n" : "", out);
}

/* The first thing that a line of a transcript expects and that was not printed, or NULL. */
static const char *first_missing(char *line, struct printed printed)
{
    if (line[0] == '=')
        return json_object_get(printed.lines, line + 2) ? NULL : line + 2;
    char *rest, *key = strtok_r(line, " ", &rest);
    while (key && has_key(printed, key))
        key = strtok_r(NULL, " ", &rest);
    return key;
}

/* Runs a transcript and writes today's to `out`. Returns what went wrong, a line for each. */
static const char *follow(const char *transcript, FILE *out)
{
    const char *faults = "", *command = "", *missing;
    struct printed printed = read_output("");
    char *rest, *copy = test_format("%s", transcript);
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strchr("#&$", line[0]))
            fprintf(out, "%s\n", line);
        else if ((missing = first_missing(line, printed)))
            faults = test_format("%s%s: no %s\n", faults, command, missing);
        if (line[0] == '&')
            sh_start(FUNCTIONS "%s", line + 2);
        if (line[0] != '$')
            continue;
        struct ran ran = sh(FUNCTIONS "%s", command = line + 2);
        if (ran.status != 0)
            return test_format("%s%s: status %d\n%.2000s", faults, command, ran.status, ran.err);
        write_printed(out, printed = read_output(ran.out));
    }
    return faults;
}

static void close_file(void *file)
{
    fclose(file);
}

static const char *transcript_name;
static int transcripts_followed;

static void follow_release(const char *version)
{
    const char *path = source_path(test_format("tests/compat/%s/%s", version, transcript_name));
    if (access(path, F_OK) != 0)
        return;
    transcripts_followed++;
    FILE *today = fopen(test_format("%s/%s", getenv("built"), transcript_name), "w");
    require(today);
    const char *faults = follow(file_text(path), test_defer(close_file, today));
    if (*faults)
        fail_msg("%s", faults);
}

static void assert_kept(const char *name)
{
    transcript_name = name;
    transcripts_followed = 0;
    for_each_release(follow_release);
    require(transcripts_followed > 0);
}

TEST(examples_and_the_names_for_python_and_scripts_are_kept)
{
    assert_kept("programs.txt");
}

TEST(every_command_and_flag_is_kept)
{
    assert_kept("flags.txt");
}

TEST(every_json_key_and_csv_header_is_kept)
{
    assert_kept("outputs.txt");
}

TEST(stored_files_still_work)
{
    assert_kept("stored.txt");
}

TEST(every_route_is_kept)
{
    if (!WITH_WEB)
        skip();
    assert_kept("routes.txt");
}

TEST(a_stored_board_still_works)
{
    if (!WITH_WEB)
        skip();
    assert_kept("stored_board.txt");
}

TEST(a_loss_is_noticed_and_an_addition_is_not)
{
#define ECHO "$ echo '{\"a\": [{\"b\": 1}], \"c\": true}'; echo x,y\n"
    static const struct {
        const char *transcript, *fault;
    } cases[] = {
        {ECHO "  .a[].b:string", "no .a[].b:string"},
        {ECHO "  .c:boolean .d:null", "no .d:null"},
        {ECHO "= x", "no x"},
        {"$ flags play --lost", "status 1\n"},
        {"$ flags play --wizard=", "status 1\n"},
        {"$ flags play --seed", "status 1\n"},
        {"$ flags play --resume=", "status 1\n"},
        {"$ flags lost", "status 1\n"},
    };
    choose_release("1.0.0");
    FILE *out = test_defer(close_file, fopen("transcript", "w"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(follow(cases[i].transcript, out), cases[i].fault);
    assert_string_equal(follow(ECHO "= x,y\n  .a[].b:number .a:null", out), "");
}

TEST(a_change_to_a_python_signature_is_noticed)
{
    static const char *const edits[] = {"s/def seek(/def go_to(/", "s/seat: int = 0/seat: int = 1/",
                                        "/^    \"dataset\",/d"};
    choose_release("1.1.0");
    const char *names = sh_ok("sed -n '/signatures.py/,/^#/{/^ /p}' \"$frozen\"/programs.txt");
    FILE *out = test_defer(close_file, fopen("transcript", "w"));
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        sh_ok("cp \"$KARST_SOURCE\"/python/karst/*.py . && sed -i '%s' *.py", edits[i]);
        assert_contains(
            follow(test_format("$ python3 \"$frozen\"/signatures.py .\n%s", names), out), ": no .");
    }
}
