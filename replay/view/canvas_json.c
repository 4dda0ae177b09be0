#include "replay/view/canvas_json.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "replay/text/json.h"
#include "replay/view/viewport_json.h"

/* The page scales a picture to fit, so the room here only has to keep its text legible. */
enum {
    ROOM_WIDTH = 60,
    ROOM_HEIGHT = 24,
    MAX_SIDE = 256, /* of a picture, in cells */
    PANEL_WIDTH = 38,
    POSTER_WIDTH = 48,
    POSTER_HEIGHT = 16,
    LARGE_STYLE = 8,      /* besides those of an ink */
    MAX_PIXELS = 1 << 14, /* along a side of the screen */
};

/* The right and bottom edges of what has been drawn. */
struct extent {
    int width, height;
};

static json_t *json_of_box(struct karst_box box, struct extent *used)
{
    used->width = (int)max64(used->width, box.x + box.width);
    used->height = (int)max64(used->height, box.y + box.height);
    return json_pack("[i, i, i, i]", box.x, box.y, box.width, box.height);
}

static bool is_ascii(const struct canvas_cell *cell)
{
    return (unsigned char)cell->glyph[0] > ' ' && !cell->glyph[1];
}

/* A run has one ink, and is either ASCII or one character repeated. A browser may take any other
 * character from a font of another width. */
static bool continues_run(const struct canvas_cell *first, const struct canvas_cell *cell)
{
    if (!cell->glyph[0])
        return true;
    if (first->across || cell->across)
        return cell == first;
    return cell->ink.colour == first->ink.colour && cell->ink.style == first->ink.style &&
           cell->ink.paper == first->ink.paper &&
           ((is_ascii(first) && is_ascii(cell)) || strcmp(first->glyph, cell->glyph) == 0);
}

/* The cells under a large letter are blank, and its box reaches over them. */
static void add_runs(json_t *runs, struct karst_box row, struct extent *used)
{
    for (int x = 0, end; x < row.width; x = end) {
        const struct canvas_cell *first = canvas_cell(row, x, 0);
        char glyphs[MAX_SIDE * sizeof first->glyph];
        char *at = glyphs;
        for (end = x; end < row.width && continues_run(first, canvas_cell(row, end, 0)); end++)
            at = stpcpy(at, canvas_cell(row, end, 0)->glyph);
        struct karst_ink ink = first->ink;
        if (strcmp(first->glyph, " ") == 0 && !ink.paper && !(ink.style & KARST_REVERSE))
            continue;
        struct karst_box place = karst_inset(row, x, 0, first->across ? first->across : end - x, 1);
        place.height = first->down ? first->down : 1;
        ink.style |= first->across ? LARGE_STYLE : 0;
        json_t *box = json_of_box(place, used);
        json_array_append_new(runs, json_pack("[o, o, i, i, i]", box, json_of_text(glyphs),
                                              ink.colour, (int)ink.style, ink.paper));
    }
}

static json_t *json_of_button(const struct canvas_button *button, struct extent *used)
{
    struct karst_grid grid = button->grid;
    bool is_grid = grid.across < button->box.width || grid.down < button->box.height;
    return json_pack("[o, i, o, o*]", json_of_box(button->box, used), grid.key,
                     json_of_text(button->label),
                     is_grid ? json_pack("[i, i, i]", grid.stride, grid.across, grid.down) : NULL);
}

/* `size` is the least that it may have. It grows to take in all that was drawn. */
static json_t *json_of_canvas(struct karst_box whole, struct extent size,
                              struct bitmap_table *table)
{
    const struct karst_canvas *canvas = whole.canvas;
    json_t *runs = json_array(), *sprites = json_array(), *buttons = json_array();
    for (int y = 0; y < whole.height; y++)
        add_runs(runs, karst_inset(whole, 0, y, whole.width, 1), &size);
    FOR_EACH_MARK (struct canvas_sprite, sprite, canvas->sprites) {
        json_int_t bitmap = bitmap_table_find(
            table, &(struct karst_figure){sprite->sprite, .colour = sprite->ink.colour});
        if (bitmap >= 0)
            json_array_append_new(sprites, json_pack("[o, I, I]", json_of_box(sprite->box, &size),
                                                     bitmap, (json_int_t)sprite->id));
    }
    FOR_EACH_MARK (struct canvas_button, button, canvas->buttons)
        json_array_append_new(buttons, json_of_button(button, &size));
    return json_pack("{s:i, s:i, s:o, s:o, s:o}", "width", size.width, "height", size.height,
                     "runs", runs, "sprites", sprites, "buttons", buttons);
}

static int columns_of(uint32_t point)
{
    int columns = wcwidth((wchar_t)point);
    return columns < 0 ? 1 : columns;
}

static struct karst_canvas page_canvas(struct page_room room)
{
    return (struct karst_canvas){.unicode = true,
                                 .colours = KARST_EXACT_COLOUR,
                                 .columns_of = columns_of,
                                 .lists_sprites = true,
                                 .has_touch = room.has_touch,
                                 .pixel_width = (int)min64(room.pixel_width, MAX_PIXELS),
                                 .pixel_height = (int)min64(room.pixel_height, MAX_PIXELS)};
}

static struct page_room room_for(const struct karst_ui *ui, struct page_room offered)
{
    static const struct page_room usual = {80, ROOM_HEIGHT, false, 960, 512};
    if (!ui->fills_screen)
        return (struct page_room){.width = (int)max64(ui->width, ROOM_WIDTH),
                                  .height = (int)max64(ui->height, ROOM_HEIGHT)};
    return offered.width > 0 && offered.height > 0 ? offered : usual;
}

static json_t *json_of_sounds(const struct karst_canvas *canvas)
{
    json_t *sounds = json_array();
    FOR_EACH_MARK (struct canvas_sound, sound, canvas->sounds)
        json_array_append_new(
            sounds, json_pack("[o, I]", json_of_text(sound->name), (json_int_t)sound->id));
    return sounds;
}

static json_t *json_of_drawing(const struct picture *picture, struct page_room room,
                               struct bitmap_table *table)
{
    const struct karst_ui *ui = picture->ui;
    struct karst_canvas canvas = page_canvas(room);
    struct picture_fit fit =
        picture_fit(picture, canvas_clear(&canvas, (int)min64(room.width, MAX_SIDE),
                                          (int)min64(room.height, MAX_SIDE)));
    struct karst_box box = canvas_clear(&canvas, fit.width, fit.height);
    ui->draw(&fit.frame, box);
    /* Both number bitmaps, so each has a statement of its own. */
    json_t *cells = json_of_canvas(box, (struct extent){box.width, box.height}, table);
    json_t *viewport = json_of_viewport(&canvas.viewport, table);
    json_t *drawing =
        json_pack("{s:o, s:o, s:o, s:o}", "main", cells, "viewport", viewport, "music",
                  json_of_text(canvas.music), "sounds", json_of_sounds(&canvas));

    box = canvas_clear(&canvas, PANEL_WIDTH, ROOM_HEIGHT);
    if (ui->draw_panel)
        ui->draw_panel(&fit.frame, box);
    json_t *panel = json_of_canvas(box, (struct extent){0}, table);
    canvas_free(&canvas);

    char caption[256];
    struct karst_text text = TEXT(caption);
    picture_caption(picture, &text);
    json_object_update_new(drawing, json_pack("{s:o, s:o, s:o}", "panel", panel, "caption",
                                              json_of_text(caption), "hints",
                                              json_of_text(picture_hints(picture))));
    return drawing;
}

/* wcwidth() needs a UTF-8 locale. A browser has Unicode whatever the locale that karst runs in. */
json_t *json_of_drawings(const struct picture *picture, struct page_room room,
                         struct bitmap_table *table)
{
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), usual = uselocale(unicode);
    json_t *drawings = json_array();
    struct picture skinned = *picture; /* It is only read, so it may point into the original. */
    for (int skin = 0; skin < max64(picture_skin_count(picture), 1); skin++) {
        skinned.frame.skin = skin;
        bool is_blank = skin > 0 && picture_is_printed(&skinned);
        json_array_append_new(
            drawings,
            is_blank ? json_null() : json_of_drawing(&skinned, room_for(picture->ui, room), table));
    }
    uselocale(usual);
    if (unicode)
        freelocale(unicode);
    return drawings;
}

/* Runs are in reading order. */
static json_int_t place_of(const json_t *run)
{
    const json_t *box = json_array_get(run, 0);
    return MAX_SIDE * json_integer_value(json_array_get(box, 1)) +
           json_integer_value(json_array_get(box, 0));
}

static json_t *abridge_runs(const json_t *runs, const json_t *earlier)
{
    json_t *abridged = json_array(), *run, *range = NULL;
    size_t index, old = 0;
    json_array_foreach (runs, index, run) {
        for (; old < json_array_size(earlier) &&
               place_of(json_array_get(earlier, old)) < place_of(run);
             old++)
            range = NULL;
        if (!json_equal(run, json_array_get(earlier, old))) {
            json_array_append(abridged, run);
            range = NULL;
            continue;
        }
        if (!range)
            json_array_append_new(abridged,
                                  range = json_pack("[I, I]", (json_int_t)old, (json_int_t)old));
        json_integer_set(json_array_get(range, 1), (json_int_t)++old);
    }
    return abridged;
}

/* Replaces one list in one part of a drawing. What the drawing shares is left as it is. */
static void abridge(json_t *drawing, const json_t *earlier, const char *part, const char *list,
                    json_t *(*abridged)(const json_t *list, const json_t *earlier))
{
    json_t *own = json_object_get(drawing, part);
    if (!json_is_object(own) || !(own = json_copy(own)))
        return;
    json_object_set_new(own, list,
                        abridged(json_object_get(own, list),
                                 json_object_get(json_object_get(earlier, part), list)));
    json_object_set_new(drawing, part, own);
}

json_t *json_of_abridged_drawings(const json_t *drawings, const json_t *earlier)
{
    json_t *abridged = json_array(), *each;
    size_t skin;
    json_array_foreach (drawings, skin, each) {
        json_t *drawing = json_copy(each);
        abridge(drawing, json_array_get(earlier, skin), "main", "runs", abridge_runs);
        abridge(drawing, json_array_get(earlier, skin), "viewport", "patches",
                json_of_abridged_patches);
        json_array_append_new(abridged, drawing);
    }
    return abridged;
}

json_t *json_of_poster(const struct karst_ui *ui)
{
    if (!ui || !ui->draw_poster)
        return json_null();
    struct karst_canvas canvas = page_canvas((struct page_room){0});
    struct bitmap_table table = {0};
    struct karst_box box = canvas_clear(&canvas, POSTER_WIDTH, POSTER_HEIGHT);
    ui->draw_poster(box);
    json_t *drawn = json_of_canvas(box, (struct extent){box.width, box.height}, &table);
    json_t *poster =
        json_pack("{s:o, s:o}", "canvas", drawn, "bitmaps", json_of_bitmaps(&table, 0));
    bitmap_table_clear(&table);
    canvas_free(&canvas);
    return poster;
}
