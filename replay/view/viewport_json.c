#include "replay/view/viewport_json.h"

#include <limits.h>
#include <string.h>

#include "replay/text/json.h"

enum { MAX_PATCHES = 256 }; /* scenery that would need another is left out */

struct patch_list {
    struct patch {
        int row, column;
        struct buffer figures;
    } all[MAX_PATCHES];
    int count;
};

/* They are kept in reading order, with the fixed layer as the last. */
static struct patch *patch_for(struct patch_list *patches, const struct karst_figure *figure)
{
    bool is_fixed = figure->layer == KARST_FIXED;
    int row = is_fixed ? INT_MAX : viewport_patch_of(figure->y);
    int column = is_fixed ? 0 : viewport_patch_of(figure->x);
    struct patch *at = patches->all, *end = patches->all + patches->count;
    while (at < end && (at->row < row || (at->row == row && at->column < column)))
        at++;
    if (at < end && at->row == row && at->column == column)
        return at;
    if (patches->count == MAX_PATCHES)
        return NULL;
    memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
    patches->count++;
    *at = (struct patch){row, column, {0}};
    return at;
}

static void put_figure(struct buffer *out, const struct karst_figure *figure, int64_t bitmap)
{
    const int64_t numbers[] = {bitmap,      figure->layer, figure->x,      figure->y, figure->left,
                               figure->top, figure->width, figure->height, figure->id};
    for (size_t i = 0; i < COUNT(numbers); i++)
        put_signed(out, numbers[i]);
}

static void add_figures(json_t *whole, const struct canvas_viewport *viewport,
                        struct bitmap_table *table)
{
    struct patch_list patches = {.count = 0};
    struct buffer moving = {0};
    FOR_EACH_MARK (struct karst_figure, figure, viewport->figures) {
        int64_t bitmap = bitmap_table_find(table, figure);
        struct patch *patch = figure->id ? NULL : patch_for(&patches, figure);
        if (bitmap >= 0 && (patch || figure->id))
            put_figure(patch ? &patch->figures : &moving, figure, bitmap);
    }
    json_t *list = json_array();
    for (struct patch *patch = patches.all; patch < patches.all + patches.count; patch++) {
        json_array_append_new(list, json_of_base64(&patch->figures));
        buffer_free(&patch->figures);
    }
    json_object_set_new(whole, "patches", list);
    json_object_set_new(whole, "figures", json_of_base64(&moving));
    buffer_free(&moving);
}

static json_t *json_of_rect(struct karst_rect rect)
{
    return json_pack("[i, i, i, i]", rect.x, rect.y, rect.width, rect.height);
}

json_t *json_of_viewport(const struct canvas_viewport *viewport, struct bitmap_table *table)
{
    if (viewport->scale == 0)
        return json_null();
    json_t *labels = json_array(), *buttons = json_array();
    FOR_EACH_MARK (struct viewport_label, each, viewport->labels) {
        const struct karst_label *label = &each->label;
        json_array_append_new(labels, json_pack("[i, b, i, i, i, i, I, o]", (int)label->kind,
                                                label->is_fixed, label->x, label->y, label->top,
                                                label->colour, (json_int_t)label->id,
                                                json_of_text(each->text)));
    }
    FOR_EACH_MARK (struct viewport_button, button, viewport->buttons)
        json_array_append_new(buttons, json_pack("[o, i, o]", json_of_rect(button->place),
                                                 button->key, json_of_text(button->label)));
    struct karst_grid taps = viewport->taps;
    json_t *whole = json_pack("{s:i, s:o, s:[i, i, i, i], s:o, s:o}", "scale", viewport->scale,
                              "shown", json_of_rect(viewport->shown), "taps", taps.key, taps.stride,
                              taps.across, taps.down, "labels", labels, "buttons", buttons);
    add_figures(whole, viewport, table);
    return whole;
}

json_t *json_of_abridged_patches(const json_t *patches, const json_t *earlier)
{
    json_t *abridged = json_array(), *patch;
    size_t index;
    json_array_foreach (patches, index, patch) {
        size_t old = 0;
        while (old < json_array_size(earlier) && !json_equal(patch, json_array_get(earlier, old)))
            old++;
        json_array_append_new(abridged, old < json_array_size(earlier)
                                            ? json_integer((json_int_t)old)
                                            : json_incref(patch));
    }
    return abridged;
}
