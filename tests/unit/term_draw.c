/* The parts of the terminal that need no terminal: canvas, log, text line, colours and layouts. */
#include <locale.h>

#include "cli/term/editor.h"
#include "cli/term/palette.h"
#include "cli/term/panel.h"
#include "cli/term/stage.h"
#include "cli/term/tty.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/games.h"

static void free_canvas(void *canvas)
{
    canvas_free(canvas);
    free(canvas);
}

static struct box blank(int width, int height)
{
    require(setlocale(LC_CTYPE, "C.UTF-8"));
    struct canvas *canvas = test_defer(free_canvas, calloc(1, sizeof *canvas));
    canvas->unicode = true;
    canvas->colours = PALETTE_RICH;
    return canvas_clear(canvas, width, height);
}

/* Each row ends with | in place of its trailing spaces. */
static const char *text_of(struct box box)
{
    char rows[16384];
    struct karst_text text = TEXT(rows);
    const struct canvas *canvas = box.canvas;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            karst_say(&text, "%ls", canvas->cells[y * canvas->width + x].glyph);
        while (text.length > 0 && rows[text.length - 1] == ' ')
            text.length--;
        karst_say(&text, "|");
    }
    return test_format("%s", rows);
}

static void free_stage(void *stage)
{
    stage_close(stage);
    free(stage);
}

static struct stage *new_stage(void)
{
    return test_defer(free_stage, calloc(1, sizeof(struct stage)));
}

TEST(wide_and_accented_letters_take_their_own_width)
{
    struct box box = blank(5, 3);
    pen_say(PEN(box, 0, 0), PLAIN, "李雷李");
    pen_say(PEN(box, 0, 1), PLAIN, "Zoe\xcc\x88 abc");
    pen_column(PEN(box, 0, 2), PLAIN, "李雷李", 4);
    assert_string_equal(text_of(box), "李雷|Zoe\xcc\x88 a|李…|");
}

TEST(without_utf8_everything_is_ascii)
{
    struct box box = blank(12, 1);
    box.canvas->unicode = false;
    pen_say(PEN(box, 0, 0), PLAIN, "╭─━■· Zoë 李");
    assert_string_equal(text_of(box), "+-*#. Zo? ?|");
}

TEST(colours_come_as_near_as_the_terminal_allows)
{
    assert_int_equal(palette_number(RGB(0xffaf00), 256), 214);
    assert_int_equal(palette_number(RGB(0x121212), 256), 233);
    assert_int_equal(palette_number(RGB(0xffaf1f), 8), YELLOW);
    assert_int_equal(palette_number(RGB(0x121212), 8), -1);
    assert_int_equal(palette_number(RGB(0xffaf1f), 1 << 24), 0xffaf1f);
    assert_int_equal(palette_number(RED, 0), -1);
}

TEST(the_log_wraps_scrolls_and_keeps_its_place)
{
    struct log *log = &new_stage()->log;
    log_add(log, SAID_STORY, "one two three fourfourfourfourfourfour");
    log_add(log, SAID_STORY, "");
    log_add(log, SAID_STORY, "last");
    struct box box = blank(18, 3);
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
    struct log *log = &new_stage()->log;
    log_add(log, SAID_STORY, "cold draught");
    log_add(log, SAID_STORY, "bats");
    struct box box = blank(8, 4);
    struct pen head = log_print(log, box, 7);
    assert_string_equal(text_of(box), "COLD|DR|||");
    require(head.x == 2 && head.y == 1);
    head = log_print(log, box, log->end);
    assert_string_equal(text_of(box), "COLD|DRAUGHT|BATS||");
    require(head.x == 0 && head.y == 3);
}

TEST(the_text_line_edits_by_character_and_keeps_its_cursor_in_sight)
{
    static struct editor editor;
    const int keys[] = {0x674e,  0xeb,      'x', PRESS_LEFT, PRESS_BACKSPACE,
                        0x1f987, PRESS_END, ' ', 'y'};
    for (size_t i = 0; i < COUNT(keys); i++)
        editor_press(&editor, keys[i]);
    assert_string_equal(editor.text, "李\xf0\x9f\xa6\x87x y");
    editor_press(&editor, PRESS_CONTROL('W'));
    editor_press(&editor, 0x202e);
    struct box box = blank(8, 1);
    editor_draw(&editor, PEN(box, 1, 0), PLAIN);
    assert_string_equal(text_of(box), " \\u202e|");
    assert_int_equal(box.canvas->cursor_x, 7);
    for (int i = 0; i < TEXT_MAX_LINE; i++)
        editor_press(&editor, 0x674e);
    require(text_is_utf8(editor.text));
}

TEST(the_party_panel_says_who_is_heard_and_awaited_in_words)
{
    struct party_panel party = {.members = {{"ana", .is_self = true, .playing = true},
                                            {"bo\x1b[2J", .awaited = true, .silent_ms = 42000,
                                             .has_signal = true, .rssi_dbm = -97},
                                            {"cy", .silent_ms = -1}},
                                .member_count = 3,
                                .status = "Type /begin.",
                                .link = "eu868 SF9",
                                .airtime_allowed_ms = 36000,
                                .airtime_left_ms = 31500};
    struct box box = blank(80, 22);
    panel_draw_table(&party, &box);
    assert_contains(text_of(box), " bo\\x1b[2J      awaited  -97 dBm heard 42 s ago|");
    assert_contains(text_of(box), "|Type /begin.|eu868 SF9   airtime left 31 s of 36 s|");
    box = blank(80, 22);
    panel_draw_strip(&party, &box);
    assert_int_equal(box.height, 19);
    assert_contains(text_of(box),
                    "-97 dBm heard 42 s ago, awaited   cy not heard yet|airtime left");
}

static void pass_line(void *stage, enum line_kind kind, const char *line)
{
    stage_say(stage, kind, line);
}

static void pass_event(void *stage, const struct karst_event *event)
{
    stage_hear(stage, event);
}

/* Plays at random, and draws each turn at another size, in either skin, with or without secrets. */
static void draw_at_every_size(const struct karst_game *game, const char *settings, int seats)
{
    struct run *run = test_run(game, settings, seats, 0);
    struct stage *stage = new_stage();
    struct transcript transcript = {pass_line, pass_event, stage, KARST_EVERYONE, false};
    struct canvas *canvas = blank(1, 1).canvas;
    struct karst_dice dice = dice_open(1, 0);
    for (int frame = 0; frame < 400; frame++) {
        struct step step = {0};
        if (frame == 0 || run_over(run)) {
            test_restart(run, frame);
            stage_begin(stage, &run->setup);
        } else {
            step = test_random_turn(run);
            assert_ok(run_apply(run, &step, &test_error));
        }
        transcript_step(&transcript, run, step.kind ? &step : NULL);
        stage_show(stage, &(struct scene){.setup = &run->setup, .view = run_observe(run, 0)});
        stage_set_skin(stage, frame % RENDERER_SKINS);
        int width = 32 + (int)karst_below(&dice, 100), height = 8;
        height += (int)karst_below(&dice, 34);
        struct sight sight = stage_sight(stage);
        sight.state = frame % 3 ? NULL : run->state;
        stage_draw_game(stage, &sight, canvas_clear(canvas, width, height));
        if (stage->log.box.width < 28 || stage->log.box.height < 1)
            fail_msg("%s has no room for its log at %dx%d", game->name, width, height);
    }
}

TEST(every_layout_has_room_for_the_log)
{
    draw_at_every_size(&wumpus_game, "depth=0", 2);
    draw_at_every_size(&wumpus_game, "rooms=1000 tunnels=25 pits=90 bats=90", 1);
    draw_at_every_size(&delve_game, "depth=9", 4);
}
