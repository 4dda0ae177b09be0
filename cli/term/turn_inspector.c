#include "cli/term/turn_inspector.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/output.h"

enum { LABEL_WIDTH = 9, MAX_ITEM = 256, MAX_LISTED_FIELDS = LOG_LINES - 2 * WORKINGS_MAX_DRAWS };

static void drew(void *context, const struct draw *draw)
{
    struct workings *workings = context;
    if (workings->draw_count < WORKINGS_MAX_DRAWS)
        workings->draws[workings->draw_count] = *draw;
    workings->draw_count++;
}

struct tracer workings_begin(struct workings *workings)
{
    workings->inputs[0] = '\0';
    workings->draw_count = 0;
    return (struct tracer){drew, workings};
}

void workings_hear(struct workings *workings, enum line_kind kind, const char *line)
{
    struct karst_text text = {workings->inputs, sizeof workings->inputs, strlen(workings->inputs)};
    if (kind == SAID_INPUT)
        karst_say(&text, "%s%s", text.length ? "   " : "", line);
}

/* Describes the next field from `*index` on that the turn changed. At turn 0 that is all of them.
 */
static bool next_change(const struct seek *seek, uint32_t *index, char item[MAX_ITEM])
{
    const struct run *run = &seek->playback.run;
    while (*index < run->fields.count) {
        struct field field = fields_at(&run->fields, (*index)++);
        int64_t before = field_get(field, seek->before), now = field_get(field, run->state);
        if (before == now && run->turn > 0)
            continue;
        char path[KARST_MAX_PATH + 1];
        struct karst_text text = text_over(item, MAX_ITEM);
        karst_say(&text, "%s ", SAFE(field_path(field, path)));
        if (run->turn > 0)
            karst_say(&text, "%" PRId64 "→", before);
        karst_say(&text, "%" PRId64, now);
        return true;
    }
    return false;
}

/* Heads a strip with a label, and returns a pen for what follows it. */
static struct karst_pen labelled(struct karst_box strip, const char *label)
{
    karst_write(KARST_PEN(karst_cut_left(&strip, LABEL_WIDTH), 0, 0), KARST_STRONG, "%s", label);
    return (struct karst_pen){strip, 0, 0};
}

static void finish(const struct karst_pen *pen, struct karst_box strip)
{
    if (pen->x == 0 && pen->y == 0)
        karst_write(KARST_PEN(pen->box, 0, 0), KARST_FAINT, "none");
    if (pen->y >= strip.height)
        karst_write(KARST_PEN(strip, LABEL_WIDTH - 2, strip.height - 1),
                    KARST_INK(KARST_YELLOW, KARST_BOLD), "+");
}

void workings_draw(const struct workings *workings, const struct seek *seek, struct karst_box box)
{
    if (box.height > 3)
        karst_fill(karst_cut_top(&box, 1), KARST_FAINT, "─");
    struct karst_box strip = karst_cut_top(&box, 1);
    struct karst_pen pen = labelled(strip, "inputs");
    karst_write(&pen, KARST_PLAIN, "%s", workings->inputs);
    finish(&pen, strip);

    char item[MAX_ITEM];
    strip = karst_cut_top(&box, (box.height + 1) / 2);
    pen = labelled(strip, seek->playback.run.turn > 0 ? "changed" : "fields");
    for (uint32_t index = 0; pen.y < strip.height && next_change(seek, &index, item);)
        karst_flow(&pen, "  ", KARST_INK(KARST_CYAN, 0), "%s", item);
    finish(&pen, strip);

    pen = labelled(box, "dice");
    for (int i = 0; i < least(workings->draw_count, WORKINGS_MAX_DRAWS); i++) {
        const struct draw *draw = &workings->draws[i];
        karst_flow(&pen, "  ", KARST_INK(KARST_YELLOW, 0), "below(%" PRIu32 ")=%" PRIu32 " @ %s",
                   draw->bound, draw->result, SAFE(draw->function));
    }
    finish(&pen, box);
}

void workings_open_page(const struct workings *workings, const struct seek *seek,
                        struct layout *layout)
{
    const struct run *run = &seek->playback.run;
    layout_new_page(layout);
    layout_write_page(layout, "TURN %s, hash %016" PRIx64 "\n  %s\n\n%s", GROUPED(run->turn),
                      run_hash(run), run->turn > 0 ? workings->inputs : "the set-up",
                      run->turn > 0 ? "FIELDS THAT CHANGED" : "FIELDS");
    char item[MAX_ITEM];
    int changes = 0;
    for (uint32_t index = 0; next_change(seek, &index, item);)
        if (changes++ < MAX_LISTED_FIELDS)
            layout_write_page(layout, "  %s", item);
    if (changes > MAX_LISTED_FIELDS)
        layout_write_page(layout, "  and %d more: see karst replay --fields",
                          changes - MAX_LISTED_FIELDS);
    layout_write_page(layout, "%s\nDICE\n%s", changes ? "" : "  none\n",
                      workings->draw_count ? "" : "  none");
    for (int i = 0; i < least(workings->draw_count, WORKINGS_MAX_DRAWS); i++) {
        const struct draw *draw = &workings->draws[i];
        layout_write_page(layout, "  below(%" PRIu32 ")=%" PRIu32 " @ %s(%s:%d)", draw->bound,
                          draw->result, draw->function, draw->file, draw->line);
    }
    if (workings->draw_count > WORKINGS_MAX_DRAWS)
        layout_write_page(layout, "  and %" PRIu32 " more: see karst replay --trace",
                          workings->draw_count - WORKINGS_MAX_DRAWS);
    layout_open_page(layout);
}
