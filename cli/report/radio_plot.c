#include "cli/report/plot.h"
#include "cli/report/radio.h"

static double seconds(int64_t time_us)
{
    return (double)time_us / (double)SECOND_US;
}

/* A row a frame: start, node, kind, whether somebody missed it, its node's airtime so far. */
static int write_frames(struct plot *plot, const struct buffer *transmissions)
{
    const struct transmission *all = (const struct transmission *)transmissions->data;
    int64_t used_us[PARTY_MAX_SEATS] = {0};
    int block = plot_data(plot);
    plot_say(plot, "-1 -1 -1 0 0\n"); /* gnuplot will not have a block that is empty */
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

void radio_plot_timeline(struct plot *plot, const char *title, const struct radio_result *result,
                         const struct radio_keep *keep)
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
