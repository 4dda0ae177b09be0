#include <string.h>
#include <sys/stat.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/perspective.h"
#include "cli/web/web.h"
#include "replay/text/export.h"

static const struct flag export_flags[] = {
    {"format", "FORMAT", "jsonl, txt, cast or html; by default as -o ends, or else jsonl", 0},
    {"at", "TURN", "for html: open at this turn; a very long game is cut to the turns near it", 0},
    {0},
};

enum format { FORMAT_JSONL, FORMAT_TXT, FORMAT_CAST, FORMAT_HTML };

/* Asking for a game beyond the last counts them all, and plays none. */
static void tell_if_batch(const char *path)
{
    struct playback p;
    if (playback_open(&p, path, catalog_games(), RUN_QUIET) && p.is_batch &&
        !playback_game(&p, UINT64_MAX) && p.games > 1)
        notify("%s holds %s games, and this is only the first; choose another with --game N.", path,
               GROUPED(p.games));
    playback_close(&p, NULL);
}

/* What could be written of a recording that diverges or is damaged is kept. */
static enum karst_status close_export(struct output *output, enum karst_status status,
                                      struct karst_error *error)
{
    bool is_partial = status == KARST_DIVERGED || status == KARST_DAMAGED;
    if (!is_partial || !output->path || ftello(output->file) <= 0)
        return output_close(output, status, error);
    enum karst_status closed = output_close(output, KARST_OK, error);
    if (closed == KARST_OK)
        notify("%s has the game as far as it can be replayed.", output->path);
    return closed == KARST_OK ? status : closed;
}

static enum karst_status export_game(struct args *args, struct karst_error *error)
{
    static const char *const formats[] = {"jsonl", "txt", "cast", "html", NULL};
    const char *target = args_text(args, "output"), *dot = target ? strrchr(target, '.') : NULL;
    int format = FORMAT_JSONL;
    if (dot)
        guess_among(dot + 1, formats, "format", &format, NULL);
    int64_t at = 0, number = 0;
    struct path path;
    struct stat file;
    struct output output;
    struct perspective perspective;
    if (args_choice(args, "format", formats, &format, error) ||
        read_perspective(args, &perspective, error))
        return KARST_REFUSED;
    if (format == FORMAT_JSONL && perspective.has_seat)
        return fail(error, KARST_REFUSED,
                    "jsonl holds the seed and every input, so it cannot be kept to one --seat; "
                    "choose --format txt, cast or html");
    if (args_whole(args, "at", 0, RUN_MAX_TURNS, &at, error) ||
        args_whole(args, "game", 0, INT64_MAX, &number, error) ||
        store_pick(args_operand(args, 0), &path, error) || output_apart(target, path.text, error) ||
        output_open(&output, target, args_has(args, "force"), error))
        return KARST_REFUSED;

    if (!args_has(args, "game") && stat(path.text, &file) == 0 && S_ISREG(file.st_mode))
        tell_if_batch(path.text);
    if (format != FORMAT_HTML && args_has(args, "at"))
        notify("--at is for html, so this has the whole game.");
    if (format == FORMAT_HTML) {
        struct replay_request replay = {{path.text}, (uint64_t)number, perspective, at};
        return close_export(&output, web_export(&replay, output.file, error), error);
    }
    struct playback p;
    if (open_chosen_game(args, path.text, RUN_WITH_EVENTS, NULL, &p)) {
        if (format == FORMAT_JSONL)
            export_jsonl(&p, output.file);
        else if (format == FORMAT_TXT)
            export_text(&p, perspective, output.file);
        else
            export_cast(&p, perspective, output.file);
    }
    return close_export(&output, playback_close(&p, error), error);
}

const struct command export_command = {
    .name = "export",
    .topic = TOPIC_REPLAY,
    .summary = "write a game as JSON lines, text, an asciicast or a web page",
    .usage = "[FILE] [--format FORMAT] [-o FILE]",
    .about = "Writes FILE, or your latest recording, in another form: jsonl is its inputs, which "
             "karst import takes back; txt is the transcript; cast is for asciinema; and html is "
             "the replay viewer as one file that works offline.",
    .examples = "karst export hunt.karst --format jsonl > hunt.jsonl\n"
                "karst export hunt.karst -o hunt.html",
    .flags = {export_flags, perspective_flags, game_flags, output_flags},
    .max_operands = 1,
    .run = export_game,
};
