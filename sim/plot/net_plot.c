#include "sim/plot/net_plot.h"

#include <math.h>
#include <string.h>

#include "sim/experiment/net_results.h"

/* An even index is the median of the sample of half that number, and the next its 99th percentile.
 */
static struct estimate figure_at(const struct result *result, int index)
{
    const struct sample_figures *figures =
        &((const struct network_summary *)result)->samples[index / 2];
    double value = figures->count == 0 ? NAN : (double)(index % 2 ? figures->p99 : figures->median);
    return (struct estimate){value, value, value};
}

static const char *name_axis(const char *key)
{
    return strcmp(key, "latency") == 0  ? "ms of latency, one way"
           : strcmp(key, "jitter") == 0 ? "ms of jitter"
                                        : key;
}

static void draw_sweep(struct plot *plot, const char *title, const struct results *results)
{
    unsigned measured = 0;
    for (size_t i = 0; i < results->count; i++)
        for (int kind = 0; kind < NET_SAMPLE_KINDS; kind++)
            measured |= isnan(figure_at(results->list[i], 2 * kind).value) ? 0 : 1U << kind;
    /* One's own input nearly always shows at once, so it is drawn only if there is nothing else. */
    measured &= ~(1U << SAMPLE_OWN_INPUT);
    measured = measured ? measured : 1U << SAMPLE_OWN_INPUT;
    plot_begin(plot, title, __builtin_popcount(measured));
    plot->name_axis = name_axis;
    FOR_EACH_BIT (kind, measured) {
        struct curve curves[] = {{"median", figure_at, 2 * kind, true},
                                 {"99th percentile", figure_at, 2 * kind + 1, true}};
        plot_sweep(plot, results, net_sample_names[kind].meaning, 1, curves, COUNT(curves));
    }
}

/* A row has a node, a phase, and when that began and ended. */
static int write_phases(struct plot *plot, const struct buffer *roles, int64_t end_us)
{
    const struct role_change *all = (const struct role_change *)roles->data;
    size_t count = roles->size / sizeof *all;
    int block = plot_data(plot);
    plot_say(plot, "-9 -1 0 0\n"); /* gnuplot refuses an empty block */
    for (size_t i = 0; i < count; i++) {
        size_t next = i + 1;
        while (next < count && all[next].node != all[i].node)
            next++;
        plot_say(plot, "%d %d %.3f %.3f\n", all[i].node, (int)all[i].phase,
                 (double)all[i].at_us / 1e6,
                 (double)(next < count ? all[next].at_us : end_us) / 1e6);
    }
    plot_say(plot, "EOD\n");
    return block;
}

static void draw_timeline(struct plot *plot, const char *title, const struct run_result *result,
                          const struct run_keep *keep)
{
    static const struct {
        enum karst_net_phase phase;
        const char *name;
    } phases[] = {{KARST_NET_GUEST, "guest"},
                  {KARST_NET_HOST, "host"},
                  {KARST_NET_JOINING, "joining"},
                  {KARST_NET_ELECTING, "choosing a host"},
                  {KARST_NET_LOOKING, "looking"}};
    int block = write_phases(plot, &keep->roles, result->elapsed_us);
    plot_begin(plot, title, 1);
    plot_panel(plot, "seconds", "");
    plot_say(plot, "set xrange [0:%.3f]\nset yrange [%d-0.4:-0.6-%d*0.12]\nunset grid\nset ytics (",
             (double)result->elapsed_us / 1e6 + 0.001, result->players, result->players);
    for (int node = 0; node < result->players; node++)
        plot_say(plot, "%s'node %d' %d", node ? ", " : "", node, node);
    plot_say(plot, ")\nset key top center horizontal\nplot ");
    for (size_t i = 0; i < COUNT(phases); i++)
        plot_say(
            plot,
            "%s$d%d using 3:($2 == %d ? $1 : -9):3:4:($2 == %d ? $1 - 0.35 : -9):($2 == %d ? $1 + "
            "0.35 : -9) with boxxyerror linetype %zu title '%s'",
            i ? ", " : "", block, (int)phases[i].phase, (int)phases[i].phase, (int)phases[i].phase,
            i + 1, phases[i].name);
    plot_say(plot, "\n");
}

enum karst_status net_plot(const struct results *results, struct plot *plot,
                           struct karst_error *error)
{
    const struct network_summary *first = (const struct network_summary *)results->list[0];
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    if (json_is_object(first->common.sweep)) {
        net_say_title(&text, first, first->first, first->runs);
        draw_sweep(plot, title, results);
        return KARST_OK;
    }
    struct run_result result;
    struct run_keep keep = {0};
    enum karst_status status = network_summary_repeat(first, &result, &keep, error);
    net_say_title(&text, first, network_summary_shown_run(first), 1);
    if (status == KARST_OK)
        draw_timeline(plot, title, &result, &keep);
    run_keep_free(&keep);
    return status;
}
