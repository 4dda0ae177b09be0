#include "replay/view/bitmap_table.h"

#include "core/viewport.h"
#include "replay/text/json.h"

enum { MAX_BITMAPS = 1 << 16, MAX_SIDE = 256, MAX_FRAMES = 16 };

void bitmap_table_clear(struct bitmap_table *table)
{
    json_decref(table->numbers);
    json_decref(table->bitmaps);
    table->numbers = table->bitmaps = NULL;
}

json_t *json_of_bitmaps(const struct bitmap_table *table, int64_t first)
{
    json_t *list = json_array();
    int64_t oldest = table->count - (int64_t)json_array_size(table->bitmaps);
    for (int64_t number = max64(first, oldest); number < table->count; number++)
        json_array_append(list, json_array_get(table->bitmaps, (size_t)(number - oldest)));
    return list;
}

/* A pixel comes from one byte of the sprite's rows, so there are never more colours than that. */
static json_t *json_of_bitmap(const struct karst_figure *figure, int64_t number)
{
    int frames = figure->frame == KARST_EVERY_FRAME ? figure->sprite.frames : 1;
    int width = figure_width(figure), height = figure_height(figure);
    int32_t colours[UINT8_MAX + 1];
    json_t *listed = json_array();
    struct buffer pixels = {0};
    for (int i = 0, count = 0; i < frames * height * width; i++) {
        int32_t pixel = figure_pixel(figure, frames > 1 ? i / width / height : figure->frame,
                                     i % width, i / width % height);
        int index = 0;
        while (index < count && colours[index] != pixel)
            index++;
        if (index == count)
            json_array_append_new(listed, json_integer(colours[count++] = pixel));
        put_u8(&pixels, (unsigned)index);
    }
    json_t *bitmap =
        json_pack("{s:I, s:i, s:i, s:o, s:o}", "number", (json_int_t)number, "width", width,
                  "frames", frames, "colours", listed, "pixels", json_of_base64(&pixels));
    buffer_free(&pixels);
    return bitmap;
}

/* A sprite's rows and palette are constant, so their addresses identify them. Thousands of figures
 * are looked up for each picture, which is why the key is not made by printf(). */
static void make_key(const struct karst_figure *figure, char key[17])
{
    const struct karst_sprite *sprite = &figure->sprite;
    const uint64_t parts[] = {(uintptr_t)sprite->rows, (uintptr_t)sprite->palette,
                              (uint64_t)(uint32_t)sprite->left << 32 | (uint32_t)figure->colour,
                              (uint64_t)sprite->width << 48 | (uint64_t)sprite->height << 32 |
                                  (uint64_t)(uint16_t)figure->frame << 16 |
                                  (uint8_t)sprite->frames << 8 | (uint8_t)figure->looks};
    uint64_t hash = short_hash(0, parts, sizeof parts);
    for (int i = 0; i < 16; i++)
        key[i] = (char)('a' + (hash >> 4 * i & 15));
    key[16] = '\0';
}

int64_t bitmap_table_find(struct bitmap_table *table, const struct karst_figure *figure)
{
    char key[17];
    if (max64(figure->sprite.width, figure->sprite.height) > MAX_SIDE ||
        (figure->frame == KARST_EVERY_FRAME && figure->sprite.frames > MAX_FRAMES))
        return -1;
    make_key(figure, key);
    const json_t *known = json_object_get(table->numbers, key);
    if (known)
        return json_integer_value(known);
    if (!table->numbers) {
        table->numbers = json_object();
        table->bitmaps = json_array();
    }
    if (json_array_size(table->bitmaps) == MAX_BITMAPS ||
        json_array_append_new(table->bitmaps, json_of_bitmap(figure, table->count)) != 0)
        return -1;
    json_object_set_new(table->numbers, key, json_integer(table->count));
    return table->count++;
}
