/* karst.h's copies, snapshots, fields, actions and bots. */
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/games.h"
#include "tests/support/quarry.h"
#include "tests/support/shell.h"

#define OPTIONS(...) (&(struct karst_options){.size = sizeof(struct karst_options), __VA_ARGS__})
#define assert_refused(call, words) \
    (assert_int_equal(call, KARST_REFUSED), assert_contains(test_error.message, words))

static struct karst_session *create(const struct karst_game *game,
                                    const struct karst_options *options)
{
    struct karst_session *session;
    assert_ok(karst_create(game, options, &session, &test_error));
    return test_defer_close(session);
}

static struct karst_session *clone_of(const struct karst_session *session)
{
    struct karst_session *clone;
    assert_ok(karst_clone(session, &clone, &test_error));
    return test_defer_close(clone);
}

static void seat_bots(struct karst_session *session, const char *name)
{
    const struct karst_setup *setup = karst_setup_of(session);
    for (int seat = 0; seat < setup->seats; seat++)
        assert_ok(
            karst_seat_bot(session, seat, karst_bot_named(setup->game, name), NULL, &test_error));
}

static void play_bots(struct karst_session *session, int turns)
{
    for (; turns > 0 && !karst_outcome(session); turns--) {
        struct karst_input inputs[KARST_MAX_SEATS];
        FOR_EACH_SEAT (seat, karst_due(session))
            assert_ok(karst_bot_input(session, seat, &inputs[seat], &test_error));
        assert_ok(karst_play(session, inputs, &test_error));
    }
}

static bool same_digest(const struct karst_session *a, const struct karst_session *b)
{
    uint8_t digests[2][32];
    karst_digest(a, digests[0]);
    karst_digest(b, digests[1]);
    return memcmp(digests[0], digests[1], sizeof digests[0]) == 0;
}

static int64_t field(const struct karst_session *session, const char *path)
{
    int64_t value;
    assert_ok(karst_field(session, path, &value, &test_error));
    return value;
}

TEST(a_clone_and_a_copy_go_on_as_the_original_does_bots_and_all)
{
    static const struct {
        const struct karst_game *game;
        const char *settings, *bot;
    } cases[] = {{&wumpus_game, "rooms=60 pits=0 arrows=20", "sage"},
                 {&delve_game, "", "veteran"},
                 {&quarry_game, "", "random"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct karst_session *original =
            create(cases[i].game, OPTIONS(.seed = 4, .seats = 2, .settings = cases[i].settings));
        struct karst_session *other =
            create(cases[i].game, OPTIONS(.seed = 99, .seats = 2, .settings = cases[i].settings));
        seat_bots(original, cases[i].bot);
        seat_bots(other, cases[i].bot);
        play_bots(original, 12);
        play_bots(other, 3);
        require(!karst_outcome(original));
        struct karst_session *clone = clone_of(original);
        assert_ok(karst_copy(other, original, &test_error));
        play_bots(clone, 30);
        assert_int_equal(karst_turn(original), 12);
        play_bots(original, 30);
        play_bots(other, 30);
        require(same_digest(original, clone) && same_digest(original, other));
    }
}

TEST(a_clone_outlives_its_original_and_the_callers_table)
{
    struct karst_game table = quarry_game;
    struct karst_session *original;
    assert_ok(karst_create(&table, NULL, &original, &test_error));
    memset(&table, 0, sizeof table);
    seat_bots(original, "random");
    struct karst_session *clone = clone_of(original);
    karst_close(original);
    play_bots(clone, 5);
    assert_int_equal(karst_turn(clone), 5);
    require(karst_setup_of(create(&delve_game, NULL))->game == karst_game_named("delve"));
}

TEST(a_rollback_takes_back_those_who_joined)
{
    struct karst_session *game = create(&quarry_game, NULL), *saved = clone_of(game);
    assert_ok(karst_join(game, 5, "late", &test_error));
    struct karst_session *later = clone_of(game);
    assert_ok(karst_copy(game, saved, &test_error));
    require(same_digest(game, saved) && !karst_setup_of(game)->players[5].name[0]);
    assert_ok(karst_copy(game, later, &test_error));
    assert_string_equal(karst_setup_of(game)->players[5].name, "late");
    assert_ok(karst_restart(game, 0, &test_error));
    require(same_digest(game, saved) && !karst_setup_of(game)->players[5].name[0]);
}

TEST(a_past_is_not_changed_under_a_file_or_from_other_rules)
{
    struct karst_session *plain = create(&wumpus_game, NULL),
                         *recorded = create(&wumpus_game, OPTIONS(.path = "a.karst"));
    const void *snapshot;
    size_t size;
    assert_ok(karst_snapshot(plain, &snapshot, &size, &test_error));
    assert_refused(karst_copy(recorded, plain, &test_error), "karst_clone()");
    assert_refused(karst_restart(recorded, 1, &test_error), "karst_clone()");
    assert_refused(karst_restore(recorded, snapshot, size, &test_error), "karst_clone()");
    assert_ok(karst_copy(plain, recorded, &test_error));

    struct karst_session *others[] = {create(&delve_game, NULL),
                                      create(&wumpus_game, OPTIONS(.seats = 2)),
                                      create(&wumpus_game, OPTIONS(.settings = "arrows=2"))};
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_refused(karst_copy(others[i], plain, &test_error), "other rules");
        assert_refused(karst_restore(others[i], snapshot, size, &test_error), "other rules");
    }
}

TEST(a_bot_that_learns_from_events_goes_on_after_a_resume_as_if_there_had_been_none)
{
    const struct karst_bot *bots[KARST_MAX_SEATS] = {karst_bot_named(&wumpus_game, "sage")};
    struct karst_options *options =
        OPTIONS(.seed = 4, .settings = "rooms=60 pits=0 arrows=20", .bots = bots);
    struct karst_session *unbroken = create(&wumpus_game, options), *session;
    options->path = "a.karst";
    assert_ok(karst_create(&wumpus_game, options, &session, &test_error));
    play_bots(session, 12);
    karst_close(session);
    assert_ok(karst_resume_with_bots("a.karst", karst_games(), bots, &session, &test_error));
    test_defer_close(session);
    play_bots(session, 30);
    play_bots(unbroken, 42);
    require(karst_turn(session) > 12 && same_digest(session, unbroken));
}

TEST(a_copy_does_not_leave_a_bot_with_what_it_learned_in_another_game)
{
    struct karst_session *from = create(&wumpus_game, NULL), *to = create(&wumpus_game, NULL);
    seat_bots(to, "sage");
    assert_refused(karst_copy(to, from, &test_error), "the bot sage in seat 0");
    seat_bots(to, "random");
    assert_ok(karst_copy(to, from, &test_error));
}

static void mark_as_begun(void *memory, struct karst_dice *dice)
{
    (void)dice;
    *(uint8_t *)memory = 1;
}

static enum karst_status climb_if_begun(void *memory, const void *view, int seat,
                                        struct karst_dice *dice, struct karst_input *input,
                                        struct karst_error *error)
{
    (void)view, (void)seat, (void)dice, (void)error;
    wumpus_input(input, WUMPUS_CLIMB);
    return *(uint8_t *)memory == 1 ? KARST_OK : KARST_SYSTEM;
}

TEST(two_bots_that_share_a_function_do_not_share_their_memory)
{
    struct karst_bot small = {sizeof small,   "small",          "",
                              climb_if_begun, .memory_size = 1, .begin = mark_as_begun},
                     large = {sizeof large, "large", "", climb_if_begun, .memory_size = 8};
    struct karst_session *from = create(&wumpus_game, NULL), *to = create(&wumpus_game, NULL);
    assert_ok(karst_seat_bot(from, 0, &large, NULL, &test_error));
    assert_ok(karst_seat_bot(to, 0, &small, NULL, &test_error));
    assert_ok(karst_copy(to, from, &test_error));
    assert_ok(karst_bot_input(to, 0, &(struct karst_input){0}, &test_error));
}

TEST(a_restart_is_a_new_game_of_that_seed)
{
    struct karst_session *used = create(&wumpus_game, OPTIONS(.settings = "cave=random"));
    seat_bots(used, "sage");
    for (uint64_t seed = 1; seed < 20; seed++) {
        struct karst_session *fresh =
            create(&wumpus_game, OPTIONS(.seed = seed, .settings = "cave=random"));
        seat_bots(fresh, "sage");
        assert_ok(karst_restart(used, seed, &test_error));
        require(karst_event_at(used, 0));
        play_bots(used, 50);
        play_bots(fresh, 50);
        require(same_digest(used, fresh));
    }
}

TEST(a_snapshot_brings_its_seed_and_players_and_any_other_bytes_change_nothing)
{
    const struct karst_options *options =
        OPTIONS(.seed = 8, .settings = "cave=random pits=0", .names = (const char *[]){"Zoë"});
    struct karst_session *original = create(&wumpus_game, options);
    struct karst_session *other =
        create(&wumpus_game, OPTIONS(.seed = 1, .settings = options->settings));
    seat_bots(original, "blind");
    seat_bots(other, "blind");
    play_bots(original, 2);
    const void *snapshot;
    size_t size;
    assert_ok(karst_snapshot(original, &snapshot, &size, &test_error));

    struct karst_session *before = clone_of(other);
    uint8_t spoiled[1024];
    require(size > 8 && size < sizeof spoiled);
    for (size_t i = 0; i < size; i++) {
        memcpy(spoiled, snapshot, size);
        assert_int_equal(karst_restore(other, spoiled, i, NULL), KARST_DAMAGED);
        spoiled[i] ^= 0x55;
        assert_int_equal(karst_restore(other, spoiled, size, NULL), KARST_DAMAGED);
        require(same_digest(other, before));
    }
    /* These have a good checksum, so that the reader is reached. */
    for (size_t i = 0; i < size - 8; i++) {
        struct karst_session *victim = clone_of(before);
        memcpy(spoiled, snapshot, size);
        spoiled[i] ^= 0x55;
        store_fixed(spoiled + size - 8, short_hash(0, spoiled, size - 8), 8);
        require(karst_restore(victim, spoiled, size, NULL) == KARST_OK ||
                same_digest(victim, before));
    }

    assert_ok(karst_restore(other, snapshot, size, &test_error));
    assert_string_equal(karst_setup_of(other)->players[0].name, "Zoë");
    require(karst_turn(other) == 2 && !same_digest(other, original));
    play_bots(original, 100);
    play_bots(other, 100);
    require(karst_turn(other) > 2 && karst_turn(other) == karst_turn(original));
    require(karst_hash(other) == karst_hash(original));
}

TEST(fields_of_the_state_and_of_views_are_read_by_index_and_by_path)
{
    struct karst_session *session = create(&delve_game, OPTIONS(.seats = 3, .seed = 2));
    for (int seat = KARST_STATE; seat < 3; seat++) {
        int count = karst_field_count(session, seat), index;
        int64_t *values = test_defer(free, calloc((size_t)count + 1, sizeof *values));
        require(count > 50);
        assert_ok(karst_field_values(session, seat, 0, count, values, &test_error));
        for (int i = 0; i < count; i++) {
            struct karst_field_info info;
            assert_ok(karst_field_info(session, seat, i, &info, &test_error));
            assert_ok(karst_field_index(session, seat, info.path, &index, &test_error));
            require(index == i && info.min <= values[i] && values[i] <= info.max);
            require(
                values[i] ==
                field(session, seat < 0 ? info.path : test_format("view[%d].%s", seat, info.path)));
        }
        assert_refused(karst_field_values(session, seat, 1, count, values, &test_error),
                       "counted from 0");
    }
    assert_int_equal(karst_field_count(session, 3), 0);
    assert_refused(karst_field(session, "view[3].room", &(int64_t){0}, &test_error),
                   "seat 3 is not taken");
}

TEST(a_path_that_only_a_view_has_is_read_from_the_latest_view)
{
    int smelled = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct karst_session *session = create(&wumpus_game, OPTIONS(.seed = seed));
        const struct wumpus_view *view = karst_view(session, 0);
        require(field(session, "wumpus_near") == view->wumpus_near &&
                field(session, "exits[2]") == view->exits[2]);
        smelled += view->wumpus_near;
        assert_refused(karst_field(session, "wumpsu", &(int64_t){0}, &test_error), "'wumpus'");
    }
    require(smelled > 0 && smelled < 40);
}

static void play_any_action(struct karst_session *session, struct karst_dice *dice, int *illegal)
{
    struct karst_input inputs[KARST_MAX_SEATS], input, parsed;
    int count = karst_action_count(session);
    bool legal[64];
    char line[128];
    for (int seat = 0; seat < karst_setup_of(session)->seats; seat++) {
        int left = karst_legal_actions(session, seat, legal);
        require((left > 0) == seats_have(karst_due(session), seat));
        int chosen = left ? (int)karst_below(dice, (uint32_t)left) : -1;
        for (int index = 0; index < count; index++) {
            require(legal[index] == (karst_action(session, seat, index, &input, NULL) == KARST_OK));
            *illegal += !legal[index];
            if (!legal[index])
                continue;
            assert_ok(karst_parse(session, seat, karst_format(session, &input, line, sizeof line),
                                  &parsed, &test_error));
            require(input_equal(&input, &parsed));
            if (chosen-- == 0)
                inputs[seat] = input;
        }
    }
    assert_ok(karst_play(session, inputs, &test_error));
}

TEST(numbered_actions_are_legal_exactly_when_they_are_said_to_be)
{
    struct karst_session *sessions[] = {
        create(&wumpus_game, OPTIONS(.seats = 2, .settings = "rooms=30 tunnels=5")),
        create(&delve_game, OPTIONS(.seats = 2))};
    assert_int_equal(karst_action_count(sessions[0]), 11);
    assert_int_equal(karst_action_count(sessions[1]), 12);
    assert_refused(karst_action(sessions[1], 0, 12, &(struct karst_input){0}, &test_error),
                   "no action 12");
    assert_int_equal(karst_action_count(create(&quarry_game, NULL)), 0);
    struct karst_dice dice = karst_dice_open(1, 0);
    for (size_t i = 0; i < COUNT(sessions); i++) {
        int illegal = 0;
        for (uint64_t seed = 0; seed < 20; seed++)
            for (assert_ok(karst_restart(sessions[i], seed, &test_error));
                 !karst_outcome(sessions[i]);)
                play_any_action(sessions[i], &dice, &illegal);
        require(illegal > 0);
    }
}

TEST(bots_and_simulated_defaults_give_the_games_of_karst_sim)
{
    sh_ok("karst sim wumpus --bot sage --games 5 --seed 3 --record batch.karst");
    for (uint64_t number = 0; number < 5; number++) {
        struct karst_session *stored;
        assert_ok(karst_replay("batch.karst", karst_games(), number, &stored, &test_error));
        test_defer_close(stored);
        const struct karst_bot *bots[] = {karst_bot_named(&wumpus_game, "sage")};
        struct karst_session *ours =
            create(&wumpus_game, OPTIONS(.seed = karst_setup_of(stored)->seed, .simulated = true,
                                         .bots = bots, .names = (const char *[]){"sage"}));
        for (bool more = true; more;)
            assert_ok(karst_next(stored, &more, &test_error));
        play_bots(ours, 1000);
        require(same_digest(ours, stored));

        int64_t scores[KARST_MAX_SCORES], metrics[KARST_MAX_METRICS];
        require(karst_scores(ours, 0, scores) == 3 && karst_metrics(ours, metrics) == 3);
        require(scores[2] == field(ours, "hunters[0].walked") &&
                metrics[1] == field(ours, "hunters[0].arrows"));
        assert_int_equal(karst_scores(ours, 1, scores), 0);
    }
}

TEST(a_bot_that_needs_the_whole_game_is_refused_half_way)
{
    struct karst_session *session = create(&wumpus_game, OPTIONS(.settings = "pits=0 bats=0"));
    struct karst_input input;
    assert_refused(karst_bot_input(session, 0, &input, &test_error), "has no bot");
    seat_bots(session, "nose");
    play_bots(session, 1);
    assert_refused(
        karst_seat_bot(session, 0, karst_bot_named(&wumpus_game, "sage"), NULL, &test_error),
        "before the first step");
    assert_refused(karst_seat_bot(session, 0, &(struct karst_bot){.size = sizeof(struct karst_bot)},
                                  NULL, &test_error),
                   ".choose");
    assert_ok(karst_bot_input(session, 0, &input, &test_error));
    assert_refused(karst_bot_input(session, -1, &input, &test_error), "not due");
    require(!karst_bot_named(&delve_game, "sage"));
}

TEST(steps_reach_the_file_when_the_sync_policy_says)
{
    struct karst_session *session = create(&delve_game, OPTIONS(.path = "a.karst"));
    seat_bots(session, "random");
    size_t size = file_read("a.karst").size;
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    play_bots(session, 3);
    require(file_read("a.karst").size == size);
    assert_ok(karst_save(session, &test_error));
    require(file_read("a.karst").size > size);
    size = file_read("a.karst").size;
    karst_set_sync(session, KARST_SYNC_ON_SAVE);
    play_bots(session, 1);
    require(file_read("a.karst").size > size);
}
