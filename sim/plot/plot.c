#include "sim/plot/plot.h"

#include <string.h>

enum { PANEL_WIDTH = 860, PANEL_HEIGHT = 520, SMALL_WIDTH = 640, SMALL_HEIGHT = 400 };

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
             plot->terminal, panels > 1 ? columns * SMALL_WIDTH : PANEL_WIDTH,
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
