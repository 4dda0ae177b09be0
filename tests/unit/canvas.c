/* Sprites, buttons and boxes, as a game draws them through karst_ui.h. */
#include "tests/support/canvas.h"

static struct karst_box blank(int width, int height, int colours)
{
    struct karst_canvas *canvas =
        test_canvas((struct karst_canvas){.unicode = true, .colours = colours});
    return canvas_clear(canvas, width, height);
}

static void assert_cell(struct karst_box box, int x, const char *glyph, int32_t colour,
                        int32_t paper)
{
    const struct canvas_cell *cell = canvas_cell(box, x, 0);
    assert_string_equal(cell->glyph, glyph);
    assert_int_equal(cell->ink.colour, colour);
    assert_int_equal(cell->ink.paper, paper);
}

static const struct karst_swatch palette[] = {{'g', 0x00ff00}, {0}};
static const struct karst_sprite lower = {(const char *const[]){"#.g", ".#g"}, 3, 2, "L",
                                          .palette = palette};
static const struct karst_sprite upper = {(const char *const[]){".", "#"}, 3, 2, .letter = "U"};
enum { RED = KARST_RGB(0xff0000), GREEN = KARST_RGB(0x00ff00), BLUE = KARST_RGB(0x0000ff) };

TEST(a_sprite_is_half_blocks_that_show_what_lies_under_them)
{
    struct karst_box box = blank(3, 1, CANVAS_RICH);
    karst_sprite(box, &lower, KARST_INK(RED, 0), 0);
    assert_cell(box, 0, "▀", RED, KARST_UNCOLOURED);
    assert_cell(box, 1, "▄", RED, KARST_UNCOLOURED);
    assert_cell(box, 2, " ", GREEN, GREEN);
    /* This one's rows are short, and the rest is clear. */
    karst_sprite(box, &upper, KARST_INK(BLUE, 0), 0);
    assert_cell(box, 0, "▀", RED, BLUE);
    assert_cell(box, 1, "▄", RED, KARST_UNCOLOURED);
}

TEST(a_sprite_is_its_letter_without_the_colours_or_the_room)
{
    struct karst_box poor = blank(3, 1, 8), small = blank(2, 1, CANVAS_RICH);
    karst_sprite(poor, &lower, KARST_INK(RED, 0), 0);
    karst_sprite(small, &lower, (struct karst_ink){RED, 0, BLUE}, 0);
    assert_cell(poor, 1, "L", RED, KARST_UNCOLOURED);
    assert_cell(small, 0, "L", RED, BLUE);
}

TEST(sprites_and_buttons_are_listed_up_to_a_limit)
{
    struct karst_box box = blank(4, 4, CANVAS_RICH);
    box.canvas->lists_sprites = true;
    karst_button(karst_inset(box, 9, 0, 1, 1), 'a', "nowhere");
    for (int i = 0; i <= CANVAS_MAX_MARKS; i++) {
        karst_sprite(box, &lower, KARST_PLAIN, 7);
        karst_button(karst_inset(box, -1, 3, 3, 9), 'b', "button %d", i);
    }
    assert_cell(box, 0, " ", KARST_UNCOLOURED, KARST_UNCOLOURED);
    assert_int_equal(box.canvas->sprites.size, CANVAS_MAX_MARKS * sizeof(struct canvas_sprite));
    assert_int_equal(box.canvas->buttons.size, CANVAS_MAX_MARKS * sizeof(struct canvas_button));
    const struct canvas_button *first = (const void *)box.canvas->buttons.data;
    assert_string_equal(first->label, "button 0");
    require(first->box.x == 0 && first->box.y == 3 && first->box.width == 2 &&
            first->box.height == 1);
}

static const char *text_of(struct karst_box box)
{
    return test_canvas_text(box.canvas, "");
}

TEST(nothing_is_drawn_off_the_canvas_and_no_control_reaches_a_cell)
{
    struct karst_box box = blank(5, 1, 0);
    karst_fill((struct karst_box){box.canvas, -3, -3, 40, 40}, KARST_PLAIN, ".");
    karst_write(KARST_PEN(box, 0, 0), KARST_PLAIN, "\x1b\xc2\x9b\xff\n");
    assert_string_equal(text_of(box), "????.");
}

static int wide_from_cjk_on(uint32_t point)
{
    return point >= 0x3000 ? 2 : 1;
}

TEST(drawing_over_half_of_a_wide_character_blanks_the_other_half)
{
    struct karst_box box = blank(9, 1, CANVAS_RICH);
    box.canvas->columns_of = wide_from_cjk_on;
    karst_write(KARST_PEN(box, 0, 0), KARST_PLAIN, "一二三四.");
    karst_write(KARST_PEN(box, 1, 0), KARST_PLAIN, "ab");
    assert_string_equal(text_of(box), " ab 三四.");
    karst_write(KARST_PEN(box, 5, 0), KARST_PLAIN, "五");
    assert_string_equal(text_of(box), " ab  五 .");
    karst_sprite(karst_inset(box, 6, 0, 1, 1), &(struct karst_sprite){upper.rows, 1, 2, .left = 0},
                 KARST_PLAIN, 0);
    assert_string_equal(text_of(box), " ab   ▄ .");
    karst_fill(box, KARST_PLAIN, "六");
    assert_string_equal(text_of(box), "六六六六.");
}

TEST(a_gauge_takes_numbers_of_any_size)
{
    struct karst_box box = blank(12, 1, 0);
    struct karst_pen pen = {box, 0, 0};
    karst_gauge(&pen, KARST_PLAIN, INT64_MAX / 2, INT64_MAX, 4);
    karst_gauge(&pen, KARST_PLAIN, 1, INT64_MAX, 4);
    karst_gauge(&pen, KARST_PLAIN, INT64_MAX, 10, 4);
    assert_string_equal(text_of(box), "■■··■···■■■■");
}

TEST(any_text_becomes_a_json_string)
{
    char json[128];
    struct karst_text text = TEXT(json);
    karst_say_json(&text, "Zoë \"\\\n\xff");
    karst_say_json(&text, NULL);
    assert_string_equal(json, "\"Zoë \\u0022\\u005c\\u000a\\ufffd\"null");
}

TEST(a_tap_presses_the_topmost_button_and_a_grid_says_which_square)
{
    struct karst_box box = blank(20, 10, CANVAS_RICH);
    karst_grid_button(karst_inset(box, 2, 1, 12, 6), (struct karst_grid){1000, 80, 3, 2}, "map");
    karst_button(karst_inset(box, 11, 5, 6, 2), 'x', "over it");
    karst_grid_button(box, (struct karst_grid){7, 1, 0, 0}, "squares of no size");
    assert_int_equal(canvas_key_at(box.canvas, 4, 2), 1000);
    assert_int_equal(canvas_key_at(box.canvas, 5, 2), 1001);
    assert_int_equal(canvas_key_at(box.canvas, 10, 6), 1162);
    assert_int_equal(canvas_key_at(box.canvas, 11, 6), 'x');
    assert_int_equal(canvas_key_at(box.canvas, 16, 5), 'x');
    assert_int_equal(canvas_key_at(box.canvas, 1, 1), 0);
}

TEST(a_letter_is_centred_in_a_terminal_and_large_in_a_browser)
{
    struct karst_box box = blank(3, 2, CANVAS_RICH);
    karst_letter(box, (struct karst_ink){RED, 0, BLUE}, "@");
    assert_cell(box, 0, " ", RED, BLUE);
    assert_cell(box, 1, "@", RED, BLUE);
    box.canvas->lists_sprites = true;
    karst_letter(box, (struct karst_ink){RED, 0, BLUE}, "@");
    assert_cell(box, 0, "@", RED, BLUE);
    assert_int_equal(canvas_cell(box, 0, 0)->across, 3);
    assert_int_equal(canvas_cell(box, 0, 0)->down, 2);
}

TEST(words_wrap_between_rows_and_go_on_from_the_pen)
{
    struct karst_box box = blank(9, 3, 0);
    struct karst_pen pen = {box, 0, 0};
    karst_wrap(&pen, KARST_PLAIN, " one three five");
    karst_wrap(&pen, KARST_PLAIN, " six seven");
    assert_string_equal(test_canvas_text(box.canvas, "|"), "one three|five six|seven|");
}
