/* Typed lines, in any encoding: as inputs, as numbers and as a settings file. */
#include "cli/base/ini.h"
#include "core/number.h"
#include "core/setup.h"
#include "tests/fuzz/common/fuzz.h"

static void type(struct run *run, const char *line)
{
    struct karst_error error;
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, run_due(run))
        if (input_parse(run->game, line, &step.inputs[seat], &error) != KARST_PARSED)
            return;
    if (run_apply(run, &step, &error) == KARST_OK)
        fuzz_show(run, &step);
}

static enum karst_status set(void *setup, const struct ini_entry *entry, struct karst_error *error)
{
    setup_set(setup, entry->key, entry->value, error);
    return KARST_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct lines lines;
    if (size == 0)
        return 0;
    struct run *run = fuzz_run(data[0]);
    struct karst_error error;
    const char *path = fuzz_file(0, data + 1, size - 1);
    INSIST(lines_open(&lines, path, NULL) == KARST_OK);
    while (lines_next(&lines) != LINE_END) {
        struct karst_value chance;
        type(run, lines.line);
        number_seed(lines.line, &(uint64_t){0}, &error);
        number_decimal(lines.line, 3, -INT64_MAX, INT64_MAX, &(int64_t){0}, &error);
        if (lines.number == 1 && run->game == karst_game_named("wumpus"))
            fields_find(&run->fields, lines.line, &(uint32_t){0}, &error);
        if (number_chance(lines.line, &chance, &error) == KARST_OK)
            INSIST(chance.out_of > 0 && chance.number <= chance.out_of);
    }
    struct karst_setup setup = run->setup;
    lines_close(&lines);
    INSIST(lines_open(&lines, path, NULL) == KARST_OK);
    ini_read(&lines, "file", (struct ini_visitor){set, NULL, &setup}, &error);
    lines_close(&lines);
    setup_settle(&setup, &error);
    return 0;
}
