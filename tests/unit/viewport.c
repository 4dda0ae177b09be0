/* A canvas's viewport: its scale, its layers, and the JSON that a page gets. */
#include "replay/view/canvas_json.h"
#include "replay/view/viewport_json.h"
#include "tests/support/canvas.h"

static const struct karst_swatch palette[] = {
    {'r', 0xff0000}, {'g', 0x00ff00}, {'b', 0x0000ff}, {'~', KARST_TRANSLUCENT}, {0}};
static const struct karst_sprite corner = {(const char *const[]){"rgb", "~.."}, 3, 2,
                                           .palette = palette};
static const struct karst_sprite dot = {(const char *const[]){"#"}, 1, 1, .frames = 1};

static struct karst_viewport open_at(int width, int height, struct karst_camera camera)
{
    struct karst_canvas *canvas =
        test_canvas((struct karst_canvas){.pixel_width = width, .pixel_height = height});
    struct karst_viewport viewport;
    require(karst_open_viewport(canvas_clear(canvas, 1, 1), &camera, &viewport));
    return viewport;
}

static int32_t pixel_at(const struct karst_viewport *viewport, int x, int y)
{
    uint8_t rgb[8 * 8 * 3];
    require(viewport_paint(&viewport->canvas->viewport, rgb));
    const uint8_t *at = &rgb[3 * (8 * y + x)];
    return at[0] << 16 | at[1] << 8 | at[2];
}

TEST(the_scale_is_whole_and_comes_as_near_to_the_wish_as_the_least_allows)
{
    static const int rooms[][3] = {{1100, 652, 3}, {900, 552, 2}, {320, 512, 2},   {200, 160, 1},
                                   {100, 60, 1},   {390, 800, 2}, {1920, 1030, 5}, {9000, 5000, 8}};
    for (size_t i = 0; i < COUNT(rooms); i++) {
        struct karst_viewport viewport =
            open_at(rooms[i][0], rooms[i][1],
                    (struct karst_camera){0, 0, 480, 224, 144, 112, 688, .most_height = 464});
        assert_int_equal(viewport.canvas->viewport.scale, rooms[i][2]);
        assert_int_equal(viewport.shown.width, min64(rooms[i][0] / rooms[i][2], 688));
        require(viewport.finger * rooms[i][2] >= 44);
        require(viewport.scenery.x <= viewport.shown.x && viewport.scenery.x % VIEWPORT_PATCH == 0);
    }
}

TEST(a_terminal_has_no_viewport)
{
    struct karst_canvas canvas = {.unicode = true, .colours = CANVAS_RICH};
    assert_false(karst_open_viewport(canvas_clear(&canvas, 80, 24), &(struct karst_camera){0},
                                     &(struct karst_viewport){0}));
    canvas_free(&canvas);
}

TEST(what_stands_lower_is_in_front_and_the_fixed_layer_does_not_scroll)
{
    struct karst_viewport viewport = open_at(8, 8, (struct karst_camera){.x = 104, .y = 104});
    const struct karst_figure figures[] = {
        {dot, KARST_FIXED, 1, 1, .colour = KARST_RGB(0x111111)},
        {dot, KARST_STANDING, 100, 105, .top = -5, .colour = KARST_RGB(0x222222), .height = 5,
         .width = 2},
        {dot, KARST_STANDING, 100, 102, .colour = KARST_RGB(0x333333), .width = 3, .id = 1},
        {dot, KARST_GROUND, 100, 100, .colour = KARST_RGB(0x999999), .width = 8, .height = 8},
        {corner, KARST_OVERHEAD, 104, 104, .frame = 0},
    };
    for (size_t i = 0; i < COUNT(figures); i++)
        karst_place(&viewport, figures[i]);
    assert_int_equal(pixel_at(&viewport, 1, 1), 0x111111);
    assert_int_equal(pixel_at(&viewport, 1, 2), 0x222222);
    assert_int_equal(pixel_at(&viewport, 2, 2), 0x333333);
    assert_int_equal(pixel_at(&viewport, 4, 5), 0x666666); /* in a shadow */
    assert_int_equal(pixel_at(&viewport, 5, 5), 0x999999);
}

TEST(a_figure_can_be_turned_and_flashed)
{
    struct karst_figure figure = {corner, .looks = KARST_MIRRORED};
    assert_int_equal(figure_pixel(&figure, 0, 0, 0), 0x0000ff);
    figure.looks = KARST_TRANSPOSED | KARST_UPSIDE_DOWN;
    require(figure_width(&figure) == 2 && figure_pixel(&figure, 0, 0, 0) == 0x0000ff);
    figure.looks = KARST_FLASHING;
    require(figure_pixel(&figure, 0, 1, 0) == 0xffffff &&
            figure_pixel(&figure, 0, 0, 1) == KARST_TRANSLUCENT);
}

static json_t *row_of_dots(int camera_x, struct bitmap_table *table)
{
    struct karst_viewport viewport = open_at(300, 8, (struct karst_camera){.x = camera_x});
    for (int x = viewport.scenery.x; x < viewport.scenery.x + viewport.scenery.width; x += 16)
        karst_place(&viewport, (struct karst_figure){dot, KARST_GROUND, x, 0, .frame = 0});
    return json_of_viewport(&viewport.canvas->viewport, table);
}

TEST(scrolling_sends_only_the_scenery_that_is_new_and_no_bitmap_twice)
{
    struct bitmap_table table = {0};
    json_t *before = row_of_dots(0, &table), *after = row_of_dots(VIEWPORT_PATCH, &table);
    json_t *sent = json_of_abridged_patches(json_object_get(after, "patches"),
                                            json_object_get(before, "patches"));
    assert_int_equal(json_array_size(sent), 4);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(json_integer_value(json_array_get(sent, i)), i + 1);
    require(json_is_string(json_array_get(sent, 3)) && table.count == 1);
    json_decref(sent);
    json_decref(before);
    json_decref(after);
    bitmap_table_clear(&table);
}

static void draw_dot_and_corner(const struct karst_frame *frame, struct karst_box box)
{
    (void)frame;
    struct karst_viewport viewport;
    require(karst_open_viewport(box, &(struct karst_camera){0}, &viewport));
    karst_place(&viewport, (struct karst_figure){corner, KARST_GROUND, .frame = 0});
    karst_sprite(box, &dot, (struct karst_ink){0}, 1);
}

TEST(the_bitmaps_of_cells_are_numbered_before_those_of_the_viewport)
{
    const struct karst_ui ui = {.draw = draw_dot_and_corner, .fills_screen = true};
    struct bitmap_table table = {0};
    json_decref(json_of_drawings(&(struct picture){.ui = &ui}, (struct page_room){0}, &table));
    assert_int_equal(table.count, 2);
    json_t *first = json_array_get(table.bitmaps, 0);
    assert_int_equal(json_integer_value(json_object_get(first, "width")), dot.width);
    bitmap_table_clear(&table);
}
