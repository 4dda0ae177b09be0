#include "cli/report/progress.h"

#include <unistd.h>

#include "cli/base/output.h"
#include "sim/batch.h"

#define QUIET_S 0.5
#define LOG_EVERY_S 5.0

struct progress progress_begin(const char *trial, uint64_t expected)
{
    double now_s = batch_clock_s();
    return (struct progress){trial, expected, .began_s = now_s, .shown_s = now_s};
}

static void say_time(struct karst_text *text, double seconds, int places)
{
    if (seconds < 120)
        karst_say(text, "%.*f s", places, seconds);
    else if (seconds < 2 * 3600)
        karst_say(text, "%.0f min", seconds / 60);
    else
        karst_say(text, "%.1f h", seconds / 3600);
}

static void say_rate(struct karst_text *text, double rate)
{
    if (rate >= 1e6)
        karst_say(text, "%.1f million a second", rate / 1e6);
    else if (rate >= 100)
        karst_say(text, "%s a second", GROUPED((uint64_t)rate));
    else
        karst_say(text, "%.1f a second", rate);
}

void progress_show(struct progress *progress, uint64_t more)
{
    double now_s = batch_clock_s(), elapsed_s = now_s - progress->began_s;
    bool terminal = isatty(STDERR_FILENO);
    if (elapsed_s < QUIET_S || now_s - progress->shown_s < (terminal ? 0.09 : LOG_EVERY_S))
        return;
    uint64_t played = progress->played + more, done = progress->recalled + played;
    double rate = (double)played / elapsed_s;

    char line[160];
    struct karst_text text = TEXT(line);
    if (progress->expected > done)
        karst_say(&text, "%d%%: ", (int)(100 * (double)done / (double)progress->expected));
    karst_say(&text, "%s %s%s, ", GROUPED(done), progress->trial, text_plural((int64_t)done));
    say_rate(&text, rate);
    if (progress->expected > done && played > 0) {
        karst_say(&text, ", ");
        say_time(&text, (double)(progress->expected - done) / rate, 0);
        karst_say(&text, " to go");
    }
    if (terminal)
        fprintf(stderr, "\r%.*s\x1b[K\r", terminal_columns(stderr) - 1, line);
    else
        fprintf(stderr, "%s\n", line);
    progress->shown_s = now_s;
    progress->on_screen = terminal;
}

void progress_hide(struct progress *progress)
{
    if (progress->on_screen)
        fputs("\r\x1b[K", stderr);
    progress->on_screen = false;
}

void progress_sum_up(const struct progress *progress, const char *workers)
{
    double elapsed_s = batch_clock_s() - progress->began_s;
    char line[200];
    struct karst_text text = TEXT(line);
    karst_say(&text, "%s %s%s in ", GROUPED(progress->played), progress->trial,
              text_plural((int64_t)progress->played));
    say_time(&text, elapsed_s, 2);
    karst_say(&text, " on %s, ", workers);
    say_rate(&text, (double)progress->played / elapsed_s);
    if (progress->recalled > 0)
        karst_say(&text, "; %s more from the checkpoint", GROUPED(progress->recalled));
    notify("%s.", line);
}
