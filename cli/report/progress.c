#include "cli/report/progress.h"

#include <math.h>
#include <unistd.h>

#include "cli/base/output.h"

#define QUIET_S 0.5
#define LOG_EVERY_S 5.0

struct progress progress_begin(const char *trial, uint64_t expected)
{
    double now_s = batch_clock_s();
    return (struct progress){trial, expected, .began_s = now_s, .shown_s = now_s};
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

void progress_show(struct progress *progress, uint64_t played, uint64_t loaded)
{
    double now_s = batch_clock_s(), elapsed_s = now_s - progress->began_s;
    bool terminal = isatty(STDERR_FILENO);
    if (elapsed_s < QUIET_S || now_s - progress->shown_s < (terminal ? 0.09 : LOG_EVERY_S))
        return;
    uint64_t done = loaded + played;
    double rate = (double)played / elapsed_s;

    char line[160];
    struct karst_text text = TEXT(line);
    if (progress->expected > done)
        karst_say(&text, "%d%%: ", (int)(100 * (double)done / (double)progress->expected));
    karst_say(&text, "%s %s%s, ", GROUPED(done), progress->trial, text_plural((int64_t)done));
    say_rate(&text, rate);
    if (progress->expected > done && played > 0) {
        karst_say(&text, ", ");
        text_duration(&text,
                      (int64_t)fmin((double)(progress->expected - done) / rate * 1000, 1e18));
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

void progress_sum_up(const struct progress *progress, const struct experiment *experiment)
{
    uint64_t played = experiment->played, loaded = experiment->loaded;
    double elapsed_s = batch_clock_s() - progress->began_s;
    char line[200];
    struct karst_text text = TEXT(line);
    karst_say(&text, "%s %s%s in ", GROUPED(played), progress->trial, text_plural((int64_t)played));
    if (elapsed_s < 60)
        karst_say(&text, "%.2f s", elapsed_s);
    else
        text_duration(&text, (int64_t)(elapsed_s * 1000));
    karst_say(&text, " on ");
    if (experiment->cluster.size > 1)
        karst_say(&text, "%u processes of ", (unsigned)experiment->cluster.size);
    karst_say(&text, "%d thread%s, ", experiment->threads, text_plural(experiment->threads));
    say_rate(&text, (double)played / elapsed_s);
    if (loaded > 0)
        karst_say(&text, "; %s more from the checkpoint", GROUPED(loaded));
    notify("%s.", line);
    if (experiment->interrupted && experiment->checkpoint.path)
        notify("Stopped early. The same command goes on from %s.", experiment->checkpoint.path);
    else if (experiment->interrupted)
        notify("Stopped early. With --checkpoint FILE a run can go on where it left off.");
}
