/* The cache behind `karst scores` and `karst list` changes no answer. */
#include "cli/base/summaries.h"

#include <unistd.h>

#include "cli/base/catalog.h"
#include "tests/support/ranked.h"
#include "tests/support/shell.h"

#define ASK \
    "(%s scores --json games; echo $?; %s scores games; %s list --json games; %s list games) 2>&1; echo $?"

static const char *answers_of(const char *karst)
{
    return sh_ok(ASK, karst, karst, karst, karst);
}

/* The answers, once they are seen to be those that replaying gives. */
static const char *checked_answers(const char *karst)
{
    const char *answers = answers_of(karst);
    assert_string_equal(answers, answers_of(test_format("XDG_CACHE_HOME=/dev/null %s", karst)));
    return answers;
}

static const char *entries(void)
{
    return sh_ok("stat -c '%%n %%s %%y' .cache/karst/*");
}

static int entry_count(void)
{
    return (int)strtol(sh_ok("ls .cache/karst | wc -l"), NULL, 10);
}

enum { CACHED_GAMES = 9 };

static void record_games(void)
{
    sh_ok("mkdir games");
    record_as_ranked("wumpus", "", 1, "games/a.karst");
    record_as_ranked("wumpus", "arrows=3", 2, "games/b.karst");
    record_as_ranked("delve", "", 3, "games/c.karst");
    record_as_ranked("quest", "seconds=20", 4, "games/d.karst");
    sh_ok(
        "cd games; karst play --players bo -o open.karst; echo climb | karst play --players cy -o cy.karst;"
        "karst play crawl --seed 1 -o crawl.karst; karst sim wumpus --games 5 --record batch.karst;"
        "(cat cy.karst; echo junk) > damaged.karst; : > empty.karst");
    sh_ok("echo climb | karst play --players di -o di.karst");
}

TEST(a_recording_is_replayed_once_and_again_whenever_it_changes)
{
    record_games();
    sleep(CACHE_SETTLE_S);
    const char *first = checked_answers("karst"), *written = entries();
    assert_int_equal(entry_count(), CACHED_GAMES);
    assert_string_equal(answers_of("karst"), first);
    assert_string_equal(entries(), written);

    time_t before_changes = time(NULL);
    /* Grown, deleted, replaced, and damaged in place with its size, time and last bytes kept. */
    sh_ok(
        "cd games; echo climb | karst play --resume open.karst; rm c.karst; cp -p ../di.karst cy.karst;"
        "touch -r a.karst ../time; printf junk | dd of=a.karst bs=1 seek=220 conv=notrunc; touch -r ../time a.karst");
    const char *changed = checked_answers("karst");
    if (time(NULL) - before_changes < CACHE_SETTLE_S)
        assert_string_equal(entries(), written);
    assert_lacks(changed, "games/c.karst");
    assert_contains(sh("karst scores games").out, "  di  ");
    assert_contains(sh("karst scores games").out, "  bo  ");
    assert_contains(sh("karst list games/a.karst").out, "damaged");
    sleep(CACHE_SETTLE_S);
    assert_string_equal(answers_of("karst"), changed);
    assert_string_not_equal(entries(), written);
    assert_string_equal(answers_of("karst"), changed);
}

TEST(the_entries_of_recordings_that_are_gone_go_when_another_is_written)
{
    sh_ok("mkdir games");
    record_as_ranked("wumpus", "", 1, "games/a.karst");
    sh_ok(
        "for name in b c d; do cp games/a.karst games/$name.karst; done; cp games/a.karst new.karst");
    sleep(CACHE_SETTLE_S);
    sh_ok("karst list games");
    assert_int_equal(entry_count(), 4);
    sh_ok(
        "rm games/b.karst games/c.karst; cd .cache/karst; echo torn > 0.summary; echo mine > notes");
    sh_ok("cd games; karst list ../new.karst");
    sh_ok("rm .cache/karst/notes");
    assert_int_equal(entry_count(), 3);
    const char *written = entries();
    sh_ok("karst list games new.karst");
    assert_string_equal(entries(), written);
}

TEST(a_cache_in_any_state_gives_the_same_answers)
{
    static const char *const harms[] = {
        "rm $f",
        ": > $f",
        "truncate -s -1 $f",
        "echo >> $f",
        "printf '\\377' | dd of=$f bs=1 seek=$(($(wc -c < $f) - 2)) conv=notrunc",
        "cp $(ls | head -1) ../one; cp ../one $f",
        "rm $f; mkfifo $f",
        "rm $f; ln -s ../../di.karst $f",
        "rm $f; mkdir $f",
    };
    record_games();
    sleep(CACHE_SETTLE_S);
    const char *right = checked_answers("karst");
    for (size_t i = 0; i < COUNT(harms); i++) {
        sh_ok("cd .cache/karst; for f in *; do %s; done", harms[i]);
        assert_string_equal(answers_of("karst"), right);
    }
    sh_ok("karst verify di.karst; rm -r .cache");
    /* ThreadSanitizer would write a file of its own, if it had a folder for that. */
    assert_string_equal(sh_ok("(ulimit -f 0; TMPDIR=none karst list games || true) 2>&1 | cat"),
                        sh_ok("karst list games 2>&1 || true"));

    const char *alone = sh("karst list games").out;
    sh("rm -r .cache; for i in 1 2 3 4; do karst list games > $i.txt & done; wait");
    for (int i = 1; i <= 4; i++)
        assert_string_equal(file_text(test_format("%d.txt", i)), alone);
    assert_string_equal(answers_of("karst"), right);
}

TEST(an_entry_serves_only_the_program_that_wrote_it)
{
    sh_ok(
        "mkdir games; yes hold | karst --load \"$KARST_BUILD/pig.so\" play pig --players bot:random,bot:random --seed 1 -o games/pig.karst");
    record_as_ranked("wumpus", "", 1, "games/a.karst");
    sleep(CACHE_SETTLE_S);

    /* This test is another program, with an opinion of its own. */
    struct summary_task task;
    summary_task_open(&task, "games/a.karst", catalog_games());
    require(!task.is_whole && summary_task_continue(&task, UINT64_MAX));
    task.summary.turns = 12345;
    cache_slot_write(&task.slot, &task.summary);
    summary_task_close(&task);
    summary_task_open(&task, "games/a.karst", catalog_games());
    require(task.is_whole && task.summary.turns == 12345);
    summary_task_close(&task);
    checked_answers("karst");

    const char *loaded = checked_answers("karst --load \"$KARST_BUILD/pig.so\"");
    assert_int_equal(entry_count(), 1);
    assert_lacks(loaded, "diverged");
    assert_contains(checked_answers("karst --load \"$KARST_BUILD/pig-unlisted.so\""), "diverged");
    assert_contains(checked_answers("karst"), "unsupported");
}

TEST(a_recording_that_changes_during_its_replay_is_not_cached)
{
    record_as_ranked("wumpus", "", 1, "a.karst");
    record_as_ranked("wumpus", "", 2, "b.karst");
    sleep(CACHE_SETTLE_S);
    struct summary_task task;
    summary_task_open(&task, "a.karst", catalog_games());
    require(task.slot.is_usable && rename("b.karst", "a.karst") == 0);
    require(summary_task_continue(&task, UINT64_MAX));
    summary_task_close(&task);
    require(access(".cache", F_OK) != 0);
}
