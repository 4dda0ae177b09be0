#include "sim/plot/radio_plot.h"

#include "sim/experiment/radio_results.h"

static double seconds(int64_t time_us)
{
    return (double)time_us / (double)SECOND_US;
}

/* A frame's row has its start, node, kind, whether it was missed, and the node's airtime so far. */
static int write_frames(struct plot *plot, const struct buffer *transmissions)
{
    const struct transmission *all = (const struct transmission *)transmissions->data;
    int64_t used_us[PARTY_MAX_SEATS] = {0};
    int block = plot_data(plot);
    plot_say(plot, "-1 -1 -1 0 0\n"); /* gnuplot refuses an empty block */
    for (size_t i = 0; i < transmissions->size / sizeof *all; i++) {
        used_us[all[i].node] += all[i].airtime_us;
        plot_say(plot, "%.3f %d %d %d %.3f\n", seconds(all[i].start_us), all[i].node, all[i].kind,
                 all[i].missed != 0, seconds(used_us[all[i].node]));
    }
    plot_say(plot, "EOD\n");
    return block;
}

static int write_turns(struct plot *plot, const struct buffer *turns_us)
{
    int block = plot_data(plot);
    plot_say(plot, "-1\n");
    for (size_t i = 0; i < turns_us->size / sizeof(int64_t); i++)
        plot_say(plot, "%.3f\n", seconds(((const int64_t *)turns_us->data)[i]));
    plot_say(plot, "EOD\n");
    return block;
}

static void draw_timeline(struct plot *plot, const char *title, const struct run_result *result,
                          const struct run_keep *keep)
{
    static const char *const kinds[] = {"messages", "turn", "greeting"}; /* enum frame_kind */
    int frames = write_frames(plot, &keep->transmissions),
        turns = write_turns(plot, &keep->turns_us);
    plot_begin(plot, title, 2);

    plot_panel(plot, "seconds", "who sent");
    plot_say(plot, "set xrange [0:%.3f]\nset yrange [%d-0.5:-1]\nunset grid\nset ytics (",
             seconds(result->elapsed_us) + 1, result->players);
    for (int node = 0; node < result->players; node++)
        plot_say(plot, "%s'node %d' %d", node ? ", " : "", node, node);
    plot_say(plot, ")\nset key top center horizontal\n");
    plot_say(
        plot,
        "plot $d%d using 1:(-0.5):(0):(%d) with vectors nohead lc rgb '#dddddd' title 'turn played'",
        turns, result->players);
    for (int kind = 0; kind < (int)COUNT(kinds); kind++)
        plot_say(
            plot,
            ", $d%d using 1:($3 == %d ? $2 - 0.25 : NaN):(0):(0.5) with vectors nohead lt %d lw 2 title '%s'",
            frames, kind, kind + 1, kinds[kind]);
    plot_say(
        plot,
        ", $d%d using 1:($4 > 0 ? $2 + 0.35 : NaN) with points pt 2 ps 0.7 lc rgb 'black' title 'missed by somebody'\n",
        frames);

    plot_panel(plot, "seconds", "airtime used, s");
    plot_say(
        plot,
        "set xrange [0:%.3f]\nset yrange [0:*]\nset ytics autofreq\nset grid\nset key top left vertical\nplot ",
        seconds(result->elapsed_us) + 1);
    for (int node = 0; node < result->players; node++)
        plot_say(
            plot,
            "%s$d%d using 1:($2 == %d ? $5 : NaN) with points pt 7 ps 0.5 lt %d title 'node %d'",
            node ? ", " : "", frames, node, node + 4, node);
    plot_say(plot, "\n");
}

enum { CURVE_PACE, CURVE_AIRTIME };

static struct estimate figure_at(const struct result *result, int curve)
{
    const struct network_summary *summary = (const struct network_summary *)result;
    double value = curve == CURVE_PACE ? summary->turn_s : summary->airtime_ms;
    return (struct estimate){value, value, value};
}

enum karst_status radio_plot(const struct results *results, struct plot *plot,
                             struct karst_error *error)
{
    const struct network_summary *first = (const struct network_summary *)results->list[0];
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    if (json_is_object(first->common.sweep)) {
        radio_say_title(&text, first, first->first, first->runs);
        plot_begin(plot, title, 2);
        plot_sweep(plot, results, "seconds a turn", 1,
                   &(struct curve){"", figure_at, CURVE_PACE, true}, 1);
        plot_sweep(plot, results, "airtime a player a turn, ms", 1,
                   &(struct curve){"", figure_at, CURVE_AIRTIME, true}, 1);
        return KARST_OK;
    }
    struct run_result result;
    struct run_keep keep = {0};
    enum karst_status status = network_summary_repeat(first, &result, &keep, error);
    radio_say_title(&text, first, network_summary_shown_run(first), 1);
    if (status == KARST_OK)
        draw_timeline(plot, title, &result, &keep);
    run_keep_free(&keep);
    return status;
}
