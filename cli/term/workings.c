#include "cli/term/workings.h"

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
static struct pen labelled(struct box strip, const char *label)
{
    pen_say(PEN(box_cut_left(&strip, LABEL_WIDTH), 0, 0), STRONG, "%s", label);
    return (struct pen){strip, 0, 0};
}

static void finish(const struct pen *pen, struct box strip)
{
    if (pen->x == 0 && pen->y == 0)
        pen_say(PEN(pen->box, 0, 0), FAINT, "none");
    if (pen->y >= strip.height)
        pen_say(PEN(strip, LABEL_WIDTH - 2, strip.height - 1), INK(YELLOW, BOLD), "+");
}

void workings_draw(const struct workings *workings, const struct seek *seek, struct box box)
{
    if (box.height > 3)
        box_fill(box_cut_top(&box, 1), FAINT, "─");
    struct box strip = box_cut_top(&box, 1);
    struct pen pen = labelled(strip, "inputs");
    pen_say(&pen, PLAIN, "%s", workings->inputs);
    finish(&pen, strip);

    char item[MAX_ITEM];
    strip = box_cut_top(&box, (box.height + 1) / 2);
    pen = labelled(strip, seek->playback.run.turn > 0 ? "changed" : "fields");
    for (uint32_t index = 0; pen.y < strip.height && next_change(seek, &index, item);)
        pen_flow(&pen, "  ", INK(CYAN, 0), "%s", item);
    finish(&pen, strip);

    pen = labelled(box, "dice");
    for (int i = 0; i < least(workings->draw_count, WORKINGS_MAX_DRAWS); i++) {
        const struct draw *draw = &workings->draws[i];
        pen_flow(&pen, "  ", INK(YELLOW, 0), "below(%" PRIu32 ")=%" PRIu32 " @ %s", draw->bound,
                 draw->result, SAFE(draw->function));
    }
    finish(&pen, box);
}

void workings_open_page(const struct workings *workings, const struct seek *seek,
                        struct stage *stage)
{
    const struct run *run = &seek->playback.run;
    stage_new_page(stage);
    stage_write_page(stage, "TURN %s, hash %016" PRIx64 "\n  %s\n\n%s", GROUPED(run->turn),
                     run_hash(run), run->turn > 0 ? workings->inputs : "the set-up",
                     run->turn > 0 ? "FIELDS THAT CHANGED" : "FIELDS");
    char item[MAX_ITEM];
    int changes = 0;
    for (uint32_t index = 0; next_change(seek, &index, item);)
        if (changes++ < MAX_LISTED_FIELDS)
            stage_write_page(stage, "  %s", item);
    if (changes > MAX_LISTED_FIELDS)
        stage_write_page(stage, "  and %d more: see karst replay --fields",
                         changes - MAX_LISTED_FIELDS);
    stage_write_page(stage, "%s\nDICE\n%s", changes ? "" : "  none\n",
                     workings->draw_count ? "" : "  none");
    for (int i = 0; i < least(workings->draw_count, WORKINGS_MAX_DRAWS); i++) {
        const struct draw *draw = &workings->draws[i];
        stage_write_page(stage, "  below(%" PRIu32 ")=%" PRIu32 " @ %s(%s:%d)", draw->bound,
                         draw->result, draw->function, draw->file, draw->line);
    }
    if (workings->draw_count > WORKINGS_MAX_DRAWS)
        stage_write_page(stage, "  and %" PRIu32 " more: see karst replay --trace",
                         workings->draw_count - WORKINGS_MAX_DRAWS);
    stage_open_page(stage);
}
