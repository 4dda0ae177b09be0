#include "cli/report/plot.h"

#include <errno.h>
#include <libgen.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/base/output.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every unistd.h */

enum { PANEL_WIDTH = 860, PANEL_HEIGHT = 520, SMALL_WIDTH = 640, SMALL_HEIGHT = 400 };

/* Gives gnuplot's name for a file's format, or NULL. */
static const char *terminal_for(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && strcasecmp(dot, ".png") == 0)
        return "pngcairo font 'sans,11'";
    return dot && strcasecmp(dot, ".svg") == 0 ? "svg font 'sans-serif,14'" : NULL;
}

enum karst_status plot_check(const char *path, bool force, struct karst_error *error)
{
    if (!terminal_for(path))
        return fail(error, KARST_REFUSED, "--plot takes a name that ends in .png or .svg, not '%s'",
                    path);
    char folder[TEXT_MAX_LINE];
    struct karst_text text = TEXT(folder);
    karst_say(&text, "%s", path);
    if (access(dirname(folder), W_OK) != 0)
        return fail(error, KARST_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    return output_allowed(path, force, error);
}

enum karst_status plot_open(struct plot *plot, const char *path, bool force,
                            struct karst_error *error)
{
    *plot = (struct plot){path, force, .script = tmpfile()};
    return plot->script ? KARST_OK
                        : fail(error, KARST_SYSTEM, "cannot make a temporary file for the plot: %s",
                               strerror(errno));
}

void plot_say(struct plot *plot, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(plot->script, format, args);
    va_end(args);
}

/* Between single quotes gnuplot expands nothing. Its scanner pairs quotes more simply than its
 * parser does, so one in the text becomes a typographer's and is not doubled. */
const char *plot_text(char *room, size_t size, const char *raw)
{
    char cut[160];
    struct karst_text text = text_over(room, size);
    karst_say(&text, "'");
    for (const char *c = safe_text(cut, sizeof cut, raw); *c;) {
        int plain = (int)strcspn(c, "'");
        karst_say(&text, "%.*s%s", plain, c, c[plain] ? "\u2019" : "");
        c += plain + (c[plain] != '\0');
    }
    karst_say(&text, "'");
    return room;
}

int plot_data(struct plot *plot)
{
    plot_say(plot, "$d%d << EOD\n", plot->blocks);
    return plot->blocks++;
}

void plot_begin(struct plot *plot, const char *title, int panels)
{
    /* This is Okabe and Ito's palette. */
    static const char *const colours[] = {"0072b2", "d55e00", "009e73", "cc79a7",
                                          "e69f00", "56b4e9", "000000", "999999"};
    int columns = panels > 1 ? 2 : 1, rows = (panels + 1) / 2;
    plot_say(plot, "set encoding utf8\nset terminal %s noenhanced background 'white' size %d,%d\n",
             terminal_for(plot->path), panels > 1 ? columns * SMALL_WIDTH : PANEL_WIDTH,
             panels > 2 ? rows * SMALL_HEIGHT : PANEL_HEIGHT);
    for (size_t i = 0; i < COUNT(colours); i++)
        plot_say(plot, "set linetype %zu linecolor '#%s' linewidth 2 pointtype 7 pointsize 0.6\n",
                 i + 1, colours[i]);
    plot_say(
        plot,
        "set linetype cycle %zu\nset pointintervalbox 0.001\nset multiplot layout %d,%d title %s . \"\\n \"\n",
        COUNT(colours), rows, columns, PLOT_TEXT(title));
}

void plot_panel(struct plot *plot, const char *x_label, const char *y_label)
{
    plot_say(
        plot,
        "set autoscale\nset xrange [*:*]\nset yrange [*:*]\nunset xtics\nunset ytics\n"
        "set xtics nomirror out norotate autofreq\nset ytics nomirror out autofreq\nset border 3\n"
        "set grid ytics linetype 1 linewidth 1 linecolor '#e4e4e4'\nset key default\nunset key\n"
        "set style fill solid 0.75 noborder\nset xlabel %s\nset ylabel %s\n",
        PLOT_TEXT(x_label), PLOT_TEXT(y_label));
}

/* Without gnuplot the script is kept, so that the experiment need not be run again. */
static enum karst_status keep_script(struct plot *plot, struct karst_error *error)
{
    char kept[TEXT_MAX_LINE];
    struct karst_text text = TEXT(kept);
    karst_say(&text, "%s" PLOT_SCRIPT_SUFFIX, plot->path);
    struct output output;
    enum karst_status status = output_open(&output, kept, plot->force, NULL);
    for (int byte; status == KARST_OK && (byte = getc(plot->script)) != EOF;)
        putc(byte, output.file);
    if (output_close(&output, status, NULL) == KARST_OK)
        notify("The plot's data are kept. To draw it later: gnuplot < %s > %s", QUOTED(kept),
               QUOTED(plot->path));
    return fail(error, KARST_SYSTEM,
                "--plot needs gnuplot: apt install gnuplot-nox, dnf install gnuplot, "
                "pacman -S gnuplot or brew install gnuplot");
}

/* The picture comes on gnuplot's standard output, so its name is never part of the script. */
static enum karst_status run_gnuplot(struct plot *plot, FILE *picture, struct karst_error *error)
{
    char program[] = "gnuplot", no_settings_file[] = "-d";
    char *words[] = {program, no_settings_file, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return fail_memory(error);
    posix_spawn_file_actions_adddup2(&actions, fileno(plot->script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
    pid_t child;
    int refusal = posix_spawnp(&child, program, &actions, NULL, words, environ), status;
    posix_spawn_file_actions_destroy(&actions);
    if (refusal == ENOENT)
        return keep_script(plot, error);
    if (refusal != 0)
        return fail(error, KARST_SYSTEM, "cannot run gnuplot: %s", strerror(refusal));
    if (waitpid(child, &status, 0) != child || status != 0)
        return fail(error, KARST_SYSTEM, "gnuplot could not draw %s", plot->path);
    return KARST_OK;
}

enum karst_status plot_close(struct plot *plot, enum karst_status status, struct karst_error *error)
{
    if (!plot->script)
        return status;
    plot_say(plot, "unset multiplot\n");
    if (status == KARST_OK && (fflush(plot->script) != 0 || fseek(plot->script, 0, SEEK_SET) != 0 ||
                               lseek(fileno(plot->script), 0, SEEK_SET) != 0))
        status = fail(error, KARST_SYSTEM, "cannot write the plot's script: %s", strerror(errno));
    struct output output = {0};
    if (status == KARST_OK)
        status = output_open(&output, plot->path, plot->force, error);
    if (status == KARST_OK)
        status = run_gnuplot(plot, output.file, error);
    fclose(plot->script);
    return output_close(&output, status, error);
}
