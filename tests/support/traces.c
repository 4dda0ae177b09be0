#include "tests/support/traces.h"

#include "core/games/delve/delve.h"

static char *next_line(struct buffer *lines)
{
    char *line = (char *)buffer_reserve(lines, TRACE_TEXT_WIDTH);
    require(line);
    lines->size += TRACE_TEXT_WIDTH;
    return line;
}

struct tracing {
    struct buffer lines;
    int draws;
};

static void add_draw(void *context, const struct draw *draw)
{
    struct tracing *tracing = context;
    tracing->draws++;
    snprintf(next_line(&tracing->lines), TRACE_TEXT_WIDTH, "below(%u)=%u @ %s(%s:%d)", draw->bound,
             draw->result, draw->function, draw->file, draw->line);
}

struct trace_text trace_of_delve(int draws, bool marked)
{
    struct run *run = test_run(&delve_game, "", 4, 0);
    struct tracing tracing = {0};
    run->tracer = &(struct karst_tracer){add_draw, &tracing};
    for (unsigned turn = 0; tracing.draws < draws; turn++) {
        if (marked)
            snprintf(next_line(&tracing.lines), TRACE_TEXT_WIDTH, "# turn %u", turn);
        if (turn == 0 || run_over(run)) {
            test_restart(run, turn);
        } else {
            struct step step = test_random_turn(run);
            assert_ok(run_apply(run, &step, &test_error));
        }
    }
    run->tracer = NULL;
    return (struct trace_text){test_defer(free, tracing.lines.data),
                               (int)(tracing.lines.size / TRACE_TEXT_WIDTH)};
}

int trace_write(FILE *file, struct trace_text trace, int from, int to)
{
    int draws = 0;
    for (int i = from; i < to; i++) {
        fprintf(file, "%s\n", trace.lines[i]);
        draws += trace.lines[i][0] != '#';
    }
    return draws;
}
