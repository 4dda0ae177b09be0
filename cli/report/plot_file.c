#include "cli/report/plot_file.h"

#include <errno.h>
#include <libgen.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/base/output.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every unistd.h */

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

enum karst_status plot_open(struct plot_file *file, const char *path, bool force,
                            struct karst_error *error)
{
    *file = (struct plot_file){path, force, {.script = tmpfile(), .terminal = terminal_for(path)}};
    return file->plot.script
               ? KARST_OK
               : fail(error, KARST_SYSTEM, "cannot make a temporary file for the plot: %s",
                      strerror(errno));
}

/* Without gnuplot the script is kept, so that the experiment need not be run again. */
static enum karst_status keep_script(struct plot_file *file, struct karst_error *error)
{
    char kept[TEXT_MAX_LINE];
    struct karst_text text = TEXT(kept);
    karst_say(&text, "%s" PLOT_SCRIPT_SUFFIX, file->path);
    struct output output;
    enum karst_status status = output_open(&output, kept, file->force, NULL);
    for (int byte; status == KARST_OK && (byte = getc(file->plot.script)) != EOF;)
        putc(byte, output.file);
    if (output_close(&output, status, NULL) == KARST_OK)
        notify("The plot's data are kept. To draw it later: gnuplot < %s > %s", QUOTED(kept),
               QUOTED(file->path));
    return fail(error, KARST_SYSTEM,
                "--plot needs gnuplot: apt install gnuplot-nox, dnf install gnuplot, "
                "pacman -S gnuplot or brew install gnuplot");
}

/* The picture comes on gnuplot's standard output, so its name is never part of the script. */
static enum karst_status run_gnuplot(struct plot_file *file, FILE *picture,
                                     struct karst_error *error)
{
    char program[] = "gnuplot", no_settings_file[] = "-d";
    char *words[] = {program, no_settings_file, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return fail_memory(error);
    posix_spawn_file_actions_adddup2(&actions, fileno(file->plot.script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
    pid_t child;
    int refusal = posix_spawnp(&child, program, &actions, NULL, words, environ), status;
    posix_spawn_file_actions_destroy(&actions);
    if (refusal == ENOENT)
        return keep_script(file, error);
    if (refusal != 0)
        return fail(error, KARST_SYSTEM, "cannot run gnuplot: %s", strerror(refusal));
    if (waitpid(child, &status, 0) != child || status != 0)
        return fail(error, KARST_SYSTEM, "gnuplot could not draw %s", file->path);
    return KARST_OK;
}

enum karst_status plot_close(struct plot_file *file, enum karst_status status,
                             struct karst_error *error)
{
    if (!file->plot.script)
        return status;
    plot_say(&file->plot, "unset multiplot\n");
    if (status == KARST_OK &&
        (fflush(file->plot.script) != 0 || fseek(file->plot.script, 0, SEEK_SET) != 0 ||
         lseek(fileno(file->plot.script), 0, SEEK_SET) != 0))
        status = fail(error, KARST_SYSTEM, "cannot write the plot's script: %s", strerror(errno));
    struct output output = {0};
    if (status == KARST_OK)
        status = output_open(&output, file->path, file->force, error);
    if (status == KARST_OK)
        status = run_gnuplot(file, output.file, error);
    fclose(file->plot.script);
    return output_close(&output, status, error);
}
