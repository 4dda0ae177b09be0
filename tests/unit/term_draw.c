/* The parts of the terminal that need no terminal: canvas, log, text line, colours and layouts. */
#include <locale.h>

#include "cli/base/output.h"
#include "cli/term/tty.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "replay/term/editor.h"
#include "replay/term/layout.h"
#include "replay/term/palette.h"
#include "replay/term/panel.h"
#include "tests/support/canvas.h"
#include "tests/support/games.h"

static struct karst_box blank(int width, int height)
{
    require(setlocale(LC_CTYPE, "C.UTF-8"));
    struct karst_canvas *canvas = test_canvas((struct karst_canvas){0});
    canvas_suit_locale(canvas);
    canvas->colours = CANVAS_RICH;
    return canvas_clear(canvas, width, height);
}

/* Each row ends with | in place of its trailing spaces. */
static const char *text_of(struct karst_box box)
{
    return test_canvas_text(box.canvas, "|");
}

static void free_layout(void *layout)
{
    layout_clear(layout);
    free(layout);
}

static struct layout *new_layout(void)
{
    return test_defer(free_layout, calloc(1, sizeof(struct layout)));
}

TEST(wide_and_accented_letters_take_their_own_width)
{
    struct karst_box box = blank(5, 3);
    karst_write(KARST_PEN(box, 0, 0), KARST_PLAIN, "李雷李");
    karst_write(KARST_PEN(box, 0, 1), KARST_PLAIN, "Zoe\xcc\x88 abc");
    karst_column(KARST_PEN(box, 0, 2), KARST_PLAIN, "李雷李", 4);
    assert_string_equal(text_of(box), "李雷|Zoe\xcc\x88 a|李…|");
}

TEST(without_utf8_everything_is_ascii)
{
    struct karst_box box = blank(12, 1);
    box.canvas->unicode = false;
    karst_write(KARST_PEN(box, 0, 0), KARST_PLAIN, "╭─━■· Zoë 李");
    assert_string_equal(text_of(box), "+-*#. Zo? ?|");
}

TEST(colours_come_as_near_as_the_terminal_allows)
{
    assert_int_equal(palette_number(KARST_RGB(0xffaf00), 256), 214);
    assert_int_equal(palette_number(KARST_RGB(0x121212), 256), 233);
    assert_int_equal(palette_number(KARST_RGB(0xffaf1f), 8), KARST_YELLOW);
    assert_int_equal(palette_number(KARST_RGB(0x121212), 8), -1);
    assert_int_equal(palette_number(KARST_RGB(0xffaf1f), 1 << 24), 0xffaf1f);
    assert_int_equal(palette_number(KARST_RED, 0), -1);
}

TEST(the_log_wraps_scrolls_and_keeps_its_place)
{
    struct log *log = &new_layout()->log;
    log_add(log, SAID_STORY, "one two three fourfourfourfourfourfour");
    log_add(log, SAID_STORY, "");
    log_add(log, SAID_STORY, "last");
    struct karst_box box = blank(18, 3);
    log_draw(log, box);
    assert_string_equal(text_of(box), "urfour||last|");
    log_scroll(log, 99);
    log_draw(log, canvas_clear(box.canvas, 18, 3));
    log_add(log, SAID_CHAT, "more");
    log_draw(log, canvas_clear(box.canvas, 18, 3));
    assert_string_equal(text_of(box), "one two three|fourfourfourfourfo| ↓ 4 more: PgDn|");
    for (int i = 0; i < 3 * LOG_LINES; i++)
        log_add(log, SAID_STORY, "again");
    assert_int_equal(log_rows(log, box), LOG_LINES);
}

TEST(a_printed_log_shows_only_what_the_head_has_reached)
{
    struct log *log = &new_layout()->log;
    log_add(log, SAID_STORY, "cold draught");
    log_add(log, SAID_STORY, "bats");
    struct karst_box box = blank(8, 4);
    struct karst_pen head = log_print(log, box, 7);
    assert_string_equal(text_of(box), "cold|dr|||");
    require(canvas_cell(box, 0, 0)->ink.style & TTY_CAPITALS);
    require(head.x == 2 && head.y == 1);
    head = log_print(log, box, log->end);
    assert_string_equal(text_of(box), "cold|draught|bats||");
    require(head.x == 0 && head.y == 3);
}

TEST(the_text_line_edits_by_character_and_keeps_its_cursor_in_sight)
{
    static struct editor editor;
    const int keys[] = {0x674e,        0xeb, 'x', KARST_KEY_LEFT, KARST_KEY_BACKSPACE, 0x1f987,
                        KARST_KEY_END, ' ',  'y'};
    for (size_t i = 0; i < COUNT(keys); i++)
        editor_press(&editor, keys[i]);
    assert_string_equal(editor.text, "李\xf0\x9f\xa6\x87x y");
    editor_press(&editor, TTY_CONTROL('W'));
    editor_press(&editor, 0x202e);
    struct karst_box box = blank(8, 1);
    editor_draw(&editor, KARST_PEN(box, 1, 0), KARST_PLAIN);
    assert_string_equal(text_of(box), " \\u202e|");
    assert_int_equal(box.canvas->cursor_x, 7);
    for (int i = 0; i < TEXT_MAX_LINE; i++)
        editor_press(&editor, 0x674e);
    require(text_is_utf8(editor.text));
}

TEST(the_party_panel_says_who_is_heard_and_awaited_in_words)
{
    struct party_panel party = {
        .members = {{"ana", .is_self = true, .playing = true, .doing = "ready"},
                    {"bo\x1b[2J", .awaited = true, .doing = "awaited", .silent_ms = 42000,
                     .has_signal = true, .rssi_dbm = -97},
                    {"cy", .doing = "here", .silent_ms = -1}},
        .member_count = 3,
        .status = "Type /begin.",
        .link = "eu868 SF9",
        .airtime_allowed_ms = 36000,
        .airtime_left_ms = 31500};
    struct karst_box box = blank(80, 22);
    panel_draw_table(&party, &box);
    assert_contains(text_of(box), " bo\\x1b[2J      awaited     -97 dBm heard 42 s ago|");
    assert_contains(text_of(box), "|Type /begin.|eu868 SF9   airtime left 31 s of 36 s|");
    box = blank(80, 22);
    panel_draw_strip(&party, &box);
    assert_int_equal(box.height, 19);
    assert_contains(text_of(box),
                    "-97 dBm heard 42 s ago, awaited   cy not heard yet|airtime left");
}

static void pass_line(void *layout, enum line_kind kind, const char *line)
{
    layout_say(layout, kind, line);
}

/* Plays at random, and draws each turn at another size, in either skin, with or without secrets. */
static void draw_at_every_size(const struct karst_game *game, const char *settings, int seats)
{
    struct run *run = test_run(game, settings, seats, 0);
    struct layout *layout = new_layout();
    struct picture *picture = test_picture(&run->setup);
    struct transcript transcript = {
        .say = pass_line, .context = layout, .audience = KARST_EVERYONE, .picture = picture};
    struct karst_canvas *canvas = blank(1, 1).canvas;
    struct karst_dice dice = karst_dice_open(1, 0);
    for (int frame = 0; frame < 400; frame++) {
        struct step step = {0};
        if (frame == 0 || run_over(run)) {
            test_restart(run, frame);
            layout_begin(layout, picture->ui);
            picture_restart(picture);
        } else {
            step = test_random_turn(run);
            assert_ok(run_apply(run, &step, &test_error));
        }
        transcript_step(&transcript, run, step.kind ? &step : NULL);
        picture_look(picture, run, 0);
        layout_show(layout, &(struct scene){.setup = &run->setup, .picture = picture});
        layout_set_skin(layout, frame % picture_skin_count(picture));
        int width = 32 + (int)karst_below(&dice, 100), height = 8;
        height += (int)karst_below(&dice, 34);
        picture->frame.state = frame % 3 ? NULL : run->state;
        layout_draw_game(layout, canvas_clear(canvas, width, height));
        if (layout->log.box.width < 28 || layout->log.box.height < 1)
            fail_msg("%s has no room for its log at %dx%d", game->name, width, height);
    }
}

TEST(every_layout_has_room_for_the_log)
{
    draw_at_every_size(&wumpus_game, "depth=0", 2);
    draw_at_every_size(&wumpus_game, "rooms=1000 tunnels=25 pits=90 bats=90", 1);
    draw_at_every_size(&delve_game, "depth=9", 4);
}
