#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "replay/text/import.h"

/* The recording is made under another name, so that a bad line replaces nothing. */
static enum karst_status write_game(const struct args *args, struct lines *lines, const char *path,
                                    struct karst_error *error)
{
    struct output output;
    struct writer writer = {0};
    enum karst_status status = output_open(&output, path, args_has(args, "force"), error);
    if (status == KARST_OK)
        status = writer_create(&writer, output.draft[0] ? output.draft : path, true, error);
    if (status == KARST_OK && (status = import_jsonl(lines, catalog_games(), &writer, error)))
        error_prefix(error, "%s:%" PRIu64, args->operands[0], lines->number + !lines->number);
    writer_close(&writer);
    return output_close(&output, status, error);
}

static enum karst_status import_game(struct args *args, struct karst_error *error)
{
    const char *path = args_text(args, "output");
    if (!path || (path[0] == '-' && !path[1]))
        return fail(error, KARST_REFUSED, "say where the recording goes, with -o FILE");
    if (output_apart(path, args->operands[0], error) != KARST_OK)
        return KARST_REFUSED;
    struct lines lines;
    enum karst_status status = lines_open(&lines, args->operands[0], error);
    if (status == KARST_OK)
        status = write_game(args, &lines, path, error);
    lines_close(&lines);
    if (status == KARST_OK)
        notify("Imported. See it with: %s replay %s", program_words(), QUOTED(path));
    return status;
}

const struct command import_command = {
    .name = "import",
    .topic = TOPIC_REPLAY,
    .summary = "make a recording from JSON lines",
    .usage = "FILE.jsonl -o FILE",
    .about = "Plays the lines that karst export wrote, or that you typed, through the rules. The "
             "first is like {\"game\": \"wumpus\", \"seed\": \"7\"}, and each turn like "
             "{\"inputs\": [\"move 5\"]}. Hashes may be left out; one that is wrong exits with 1.",
    .examples = "karst import hunt.jsonl -o hunt.karst\n"
                "my-agent | karst import - -o hunt.karst",
    .flags = {output_flags},
    .min_operands = 1,
    .max_operands = 1,
    .run = import_game,
};
