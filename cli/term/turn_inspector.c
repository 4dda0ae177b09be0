#include "cli/term/turn_inspector.h"

#include <inttypes.h>

#include "cli/base/output.h"

enum { LABEL_WIDTH = 9, MAX_ITEM = 256, MAX_LISTED_FIELDS = LOG_LINES - 2 * VIEWER_MAX_DRAWS };

#define WITHHELD "Fields and dice would give secrets away: r reveals them."

static bool is_withheld(const struct viewer *viewer)
{
    return viewer->run->game->input_audience && !viewer->options.perspective.reveal;
}

static bool describe_next_change(const struct viewer *viewer, uint32_t *index, char item[MAX_ITEM])
{
    struct viewer_change change;
    if (!viewer_next_change(viewer, index, &change))
        return false;
    struct karst_text text = text_over(item, MAX_ITEM);
    viewer_say_change(viewer, &change, &text);
    return true;
}

/* Heads a strip with a label, and returns a pen for what follows it. */
static struct karst_pen labelled(struct karst_box strip, const char *label)
{
    karst_write(KARST_PEN(karst_cut_left(&strip, LABEL_WIDTH), 0, 0), KARST_STRONG, "%s", label);
    return (struct karst_pen){strip, 0, 0};
}

/* Says "none" for an empty strip, and puts a + by one that overflowed. */
static void finish(const struct karst_pen *pen, struct karst_box strip)
{
    if (pen->x == 0 && pen->y == 0)
        karst_write(KARST_PEN(pen->box, 0, 0), KARST_FAINT, "none");
    if (pen->y >= strip.height)
        karst_write(KARST_PEN(strip, LABEL_WIDTH - 2, strip.height - 1),
                    KARST_INK(KARST_YELLOW, KARST_BOLD), "+");
}

void turn_inspector_draw(const struct viewer *viewer, struct karst_box box)
{
    if (box.height > 3)
        karst_fill(karst_cut_top(&box, 1), KARST_FAINT, "─");
    struct karst_box strip = karst_cut_top(&box, 1);
    struct karst_pen pen = labelled(strip, "inputs");
    karst_write(&pen, KARST_PLAIN, "%s", viewer->inputs);
    finish(&pen, strip);
    if (is_withheld(viewer)) {
        karst_write(KARST_PEN(box, 0, 0), KARST_FAINT, WITHHELD);
        return;
    }

    char item[MAX_ITEM];
    strip = karst_cut_top(&box, (box.height + 1) / 2);
    pen = labelled(strip, viewer->turn > 0 ? "changed" : "fields");
    for (uint32_t index = 0; pen.y < strip.height && describe_next_change(viewer, &index, item);)
        karst_flow(&pen, "  ", KARST_INK(KARST_CYAN, 0), "%s", SAFE(item));
    finish(&pen, strip);

    pen = labelled(box, "dice");
    for (int i = 0; i < min64(viewer->draw_count, VIEWER_MAX_DRAWS); i++) {
        struct karst_text text = TEXT(item);
        viewer_say_draw(&viewer->draws[i], &text);
        karst_flow(&pen, "  ", KARST_INK(KARST_YELLOW, 0), "%s", SAFE(item));
    }
    finish(&pen, box);
}

static void write_fields_and_dice(const struct viewer *viewer, struct layout *layout)
{
    layout_write_page(layout, "\n%s", viewer->turn > 0 ? "FIELDS THAT CHANGED" : "FIELDS");
    char item[MAX_ITEM];
    int changes = 0;
    for (uint32_t index = 0; describe_next_change(viewer, &index, item);)
        if (changes++ < MAX_LISTED_FIELDS)
            layout_write_page(layout, "  %s", item);
    if (changes > MAX_LISTED_FIELDS)
        layout_write_page(layout, "  and %d more: see %s replay --fields",
                          changes - MAX_LISTED_FIELDS, program_words());
    layout_write_page(layout, "%s\nDICE\n%s", changes ? "" : "  none\n",
                      viewer->draw_count ? "" : "  none");
    for (int i = 0; i < min64(viewer->draw_count, VIEWER_MAX_DRAWS); i++) {
        const struct draw *draw = &viewer->draws[i];
        struct karst_text text = TEXT(item);
        viewer_say_draw(draw, &text);
        layout_write_page(layout, "  %s(%s:%d)", item, draw->file, draw->line);
    }
    if (viewer->draw_count > VIEWER_MAX_DRAWS)
        layout_write_page(layout, "  and %" PRIu32 " more: see %s replay --trace",
                          viewer->draw_count - VIEWER_MAX_DRAWS, program_words());
}

void turn_inspector_open_page(const struct viewer *viewer, struct layout *layout)
{
    const struct run *run = viewer->run;
    layout_new_page(layout);
    layout_write_page(layout, "TURN %s, hash %016" PRIx64 "\n  %s", GROUPED(run->turn),
                      run_hash(run), run->turn > 0 ? viewer->inputs : "the set-up");
    if (is_withheld(viewer))
        layout_write_page(layout, "\n" WITHHELD);
    else
        write_fields_and_dice(viewer, layout);
    layout_open_page(layout);
}
