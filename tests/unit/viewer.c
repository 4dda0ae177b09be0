/* The viewer model, with no terminal or page on it. */
#include "replay/view/viewer.h"

#include "cli/base/catalog.h"
#include "recorder/keyframe.h"
#include "tests/support/long_games.h"
#include "tests/support/quarry.h"
#include "tests/support/shell.h"
#include "tests/support/wander.h"

enum { LONG = 2 * KEYFRAME_MIN_INTERVAL + 500, LEAD_IN = 3 };

struct watched {
    struct viewer viewer;
    char lines[8192];
    struct karst_text text;
};

static void clear_lines(void *context)
{
    struct watched *watched = context;
    watched->text = TEXT(watched->lines);
}

static void mark_turn(void *watched, uint32_t turn)
{
    karst_say(&((struct watched *)watched)->text, "#%u\n", turn);
}

static void add_line(void *watched, enum line_kind kind, const char *line)
{
    karst_say(&((struct watched *)watched)->text, kind == SAID_SECRET ? "[%s]\n" : "%s\n", line);
}

static void release_watched(void *watched)
{
    viewer_close(&((struct watched *)watched)->viewer);
    free(watched);
}

static struct viewer *watch(struct viewer_options options)
{
    struct watched *watched = test_defer(release_watched, calloc(1, sizeof *watched));
    options.games = options.games ? options.games : catalog_games();
    options.find_ui = options.find_ui ? options.find_ui : catalog_ui;
    options.lead_in = LEAD_IN;
    options.output = (struct viewer_output){clear_lines, mark_turn, add_line, NULL, watched};
    assert_ok(viewer_open(&watched->viewer, &options, &test_error));
    return &watched->viewer;
}

static const char *lines_of(const struct viewer *viewer)
{
    return ((struct watched *)viewer->options.output.context)->lines;
}

static struct viewer *at(struct viewer *viewer, uint32_t turn)
{
    assert_ok(viewer_go(viewer, turn, &test_error));
    return viewer;
}

static uint64_t memory_hash(const struct viewer *viewer)
{
    return short_hash(0, viewer->picture.memory, viewer->picture.ui->memory_size);
}

TEST(a_jump_gives_the_map_and_lines_that_stepping_gives)
{
    static const uint32_t stops[] = {0, 1, 59, 2100, KEYFRAME_MIN_INTERVAL + LEAD_IN, 7000, LONG};
    wander_then_pace("a.karst", 60, LONG);
    struct viewer *stepper = at(watch((struct viewer_options){.path = "a.karst"}), 0);
    struct viewer *jumper = watch((struct viewer_options){.path = "a.karst"});
    uint64_t first_map = memory_hash(stepper);
    for (size_t i = 0; i < COUNT(stops); i++) {
        while (stepper->turn < stops[i]) {
            if (stepper->turn + LEAD_IN < stops[i])
                clear_lines(stepper->options.output.context);
            at(stepper, stepper->turn + 1);
        }
        at(at(jumper, i % 2 ? 0 : LONG - 100), stops[i]);
        assert_int_equal(memory_hash(jumper), memory_hash(stepper));
        assert_int_equal(run_hash(jumper->run), run_hash(stepper->run));
        assert_string_equal(lines_of(jumper), lines_of(stepper));
        assert_string_equal(jumper->inputs, stepper->inputs);
        assert_int_equal(jumper->draw_count, stepper->draw_count);
    }
    assert_int_not_equal(memory_hash(jumper), first_map);
    assert_contains(lines_of(jumper), test_format("#%d\n> move ", LONG - LEAD_IN));
}

TEST(a_turn_has_its_inputs_changes_and_draws)
{
    sh_ok("printf '20\\n19\\n11\\ns 10\\n10\\n' | karst play --seed 3 -o a.karst");
    struct viewer *viewer = at(watch((struct viewer_options){.path = "a.karst"}), 1);
    int64_t notable;
    assert_ok(viewer_find_notable(viewer, 1, 1, &notable, &test_error));
    assert_int_equal(notable, 4);
    assert_string_equal(at(viewer, 4)->inputs, "> shoot 10");
    assert_string_equal(viewer->draws[viewer->draw_count - 1].function, "wake");

    char changes[1024], path[KARST_MAX_PATH + 1];
    struct karst_text text = TEXT(changes);
    struct viewer_change change;
    for (uint32_t index = 0; viewer_next_change(viewer, &index, &change);)
        karst_say(&text, "%s:%d>%d ", field_path(change.field, path), (int)change.before,
                  (int)change.after);
    assert_contains(changes, "hunters[0].arrows:5>4 ");
    assert_lacks(changes, "room:");
}

/* The quarry, with an event each turn that only seat 1 may see, and a screen that counts them. */
static void apply_with_secret(void *state, const struct karst_input *inputs,
                              struct karst_dice *dice, struct karst_events *events)
{
    quarry_game.apply(state, inputs, dice, events);
    KARST_EMIT(events, 1, 1, seat_bit(1), 7);
}

static bool count_secret(void *memory, const struct karst_event *event)
{
    *(int *)memory += event->audience == seat_bit(1);
    return false;
}

static void draw_nothing(const struct karst_frame *frame, struct karst_box box)
{
    (void)frame, (void)box;
}

static const struct karst_ui *counting_ui(const struct karst_game *game)
{
    static const struct karst_ui ui = {sizeof ui, draw_nothing, .memory_size = sizeof(int),
                                       .event = count_secret};
    (void)game;
    return &ui;
}

static int secrets_seen(struct viewer *viewer, struct perspective perspective)
{
    assert_ok(viewer_set_perspective(viewer, perspective, &test_error));
    assert_ptr_equal(viewer->picture.frame.state, perspective.reveal ? viewer->run->state : NULL);
    assert_int_equal(viewer->picture.frame.seat, perspective.seat);
    return *(int *)viewer->picture.memory;
}

TEST(another_perspective_keeps_nothing_of_the_last)
{
    record_quarry("a.karst", 300);
    struct karst_game secretive = quarry_game;
    secretive.apply = apply_with_secret;
    const struct karst_game *const games[] = {&secretive, NULL};
    struct viewer *viewer =
        at(watch((struct viewer_options){"a.karst", games, .find_ui = counting_ui}), 200);
    assert_int_equal(secrets_seen(viewer, (struct perspective){true, 0, true}), 200);
    assert_contains(lines_of(viewer), "\n[Player 2 carts off 7 stone.]");
    assert_int_equal(secrets_seen(viewer, (struct perspective){true, 0, false}), 0);
    assert_lacks(lines_of(viewer), "carts off");
    assert_int_equal(secrets_seen(viewer, (struct perspective){true, 1, false}), 200);
    assert_contains(lines_of(viewer), "\nPlayer 2 carts off 7 stone.");
}

static unsigned only_its_player(const void *state, int seat, const struct karst_input *input)
{
    (void)state, (void)input;
    return seat_bit(seat);
}

TEST(one_who_began_alone_is_not_told_the_secrets_of_those_who_join)
{
    struct karst_game secretive = quarry_game;
    secretive.input_audience = only_its_player;
    struct karst_setup alone = {.game = &secretive, .seats = 1};
    assert_int_equal(transcript_audience(&alone, (struct note){.seat = -1}), seat_bit(0));
}

TEST(a_search_plays_the_turns_that_keyframes_skipped_and_comes_back)
{
    record_quarry("a.karst", 14000);
    const struct karst_game *const games[] = {&quarry_game, NULL};
    struct viewer *viewer = watch((struct viewer_options){"a.karst", games, .number = 0});
    /* Somebody joins at every thousandth turn. */
    uint32_t turn = (uint32_t)keyframe_interval(viewer->run) + 100, joined = turn / 1000 * 1000;
    const char *lines = test_format("%s", lines_of(at(viewer, turn)));
    assert_false(seek_has_played(&viewer->seek, joined));
    for (int direction = -1; direction <= 1; direction += 2) {
        int64_t notable;
        assert_ok(viewer_find_notable(viewer, turn, direction, &notable, &test_error));
        assert_int_equal(notable, direction < 0 ? joined : joined + 1000);
        assert_int_equal(viewer->run->turn, turn);
        assert_string_equal(lines_of(viewer), lines);
    }
    assert_contains(lines_of(at(viewer, 11000)), "(digger 11000 joins the game.)");
}

TEST(a_divergence_behind_a_keyframe_ends_the_recording_once_it_is_met)
{
    record_quarry("good.karst", 10000);
    edit_recording("good.karst", "a.karst", RECORD_STEP, 299, flip_last_bit);
    const struct karst_game *const games[] = {&quarry_game, NULL};
    struct viewer *viewer = watch((struct viewer_options){"a.karst", games, .number = 0});
    assert_int_equal(viewer->seek.turns, 10000);
    assert_int_equal(at(at(viewer, 298), 301)->turn, 299);
    assert_int_equal(seek_trouble(&viewer->seek, &test_error), KARST_DIVERGED);
    assert_contains(test_error.message, "a.karst: turn 300 was recorded with the hash");
    assert_contains(lines_of(viewer), "#296\n");
    assert_lacks(lines_of(viewer), "#300\n");
}

TEST(a_side_of_a_comparison_passes_wrong_hashes_and_shows_its_evidence)
{
    wander_record("good.karst", 20);
    edit_recording("good.karst", "a.karst", RECORD_STEP, 9, flip_last_bit);
    assert_int_equal(watch((struct viewer_options){.path = "a.karst"})->turn, 9);

    struct run *held = at(watch((struct viewer_options){.path = "good.karst"}), 20)->session.run;
    test_set(held, "hunters[0].arrows", 2);
    struct buffer after = {0};
    run_snapshot(held, &after);
    struct evidence evidence = {.turn = 20,
                                .after = cursor_over(test_defer(free, after.data), after.size)};
    struct viewer *side =
        watch((struct viewer_options){"a.karst", .is_compared = true, .evidence = &evidence});
    assert_int_equal(test_get(at(side, 19)->run, "hunters[0].arrows"), 5);
    assert_int_equal(test_get(at(side, 20)->run, "hunters[0].arrows"), 2);
}
