#include "tests/fuzz/common/fuzz.h"

#include <stdio.h>
#include <unistd.h>

#include "core/setup.h"
#include "replay/scores/scores.h"
#include "replay/text/transcript.h"

struct run *fuzz_run(uint8_t choice)
{
    static const struct {
        const char *game;
        int seats;
        const char *settings;
    } kinds[] = {{"wumpus", 1, ""},
                 {"wumpus", 3, "rooms=11 smell=2 startle=yes"},
                 {"delve", 1, ""},
                 {"delve", 4, "depth=2"}};
    static struct run runs[COUNT(kinds)];
    size_t kind = choice % COUNT(kinds);
    struct karst_setup setup;
    if (!runs[kind].game)
        INSIST(!setup_begin(&setup, karst_game_named(kinds[kind].game), SETUP_LIVE, NULL) &&
               !setup_assign(&setup, kinds[kind].settings, NULL) &&
               !setup_seats(&setup, kinds[kind].seats, NULL) && !setup_settle(&setup, NULL) &&
               !run_open(&runs[kind], &setup, RUN_WITH_EVENTS, NULL));
    run_start(&runs[kind]);
    return &runs[kind];
}

static void check_line(void *context, enum line_kind kind, const char *line)
{
    (void)context, (void)kind;
    for (; *line; line++)
        INSIST((unsigned char)*line >= ' ');
}

void fuzz_show(struct run *run, const struct step *step)
{
    transcript_step(&(struct transcript){.say = check_line, .reveal = true}, run, step);
    FOR_EACH_SEAT (seat, run->seated) {
        run_observe(run, seat);
        scores_earned(run, seat);
    }
}

const char *fuzz_file(int which, const uint8_t *data, size_t size)
{
    static FILE *files[2];
    static char paths[2][32];
    if (!files[which])
        files[which] = tmpfile();
    INSIST(files[which]);
    int fd = fileno(files[which]);
    /* Emptying the file first would make ext4 write it to the disk whenever it is closed. */
    INSIST(pwrite(fd, data, size, 0) == (ssize_t)size && ftruncate(fd, (off_t)size) == 0);
    snprintf(paths[which], sizeof paths[which], "/dev/fd/%d", fd);
    return paths[which];
}

bool fuzz_logs(struct log_reader readers[2], const uint8_t *data, size_t size)
{
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    size_t first = feed ? (size_t)(feed - data) : size, second = feed ? size - first - 1 : size;
    const char *paths[] = {fuzz_file(0, data, first), fuzz_file(1, feed ? feed + 1 : data, second)};
    return log_open_pair(readers, paths, NULL) == KARST_OK;
}
