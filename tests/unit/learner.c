/* Environments, datasets and rendering, through karst.h. python/tests has more, but those do not
 * run under the sanitizers. */
#include "tests/support/test.h"

enum { ENVS = 6, STEPS = 60, MAX_ACTIONS = 197, FIELDS = 3 };

static const struct karst_learner learner = {sizeof learner, 0, (const int[]){2, 0, 1}, FIELDS, 8};

struct table_of_rows {
    int64_t observations[ENVS * STEPS][FIELDS];
    bool legal[ENVS * STEPS * MAX_ACTIONS];
    struct karst_transition transitions[ENVS * STEPS];
};

static struct karst_rows rows_of(struct table_of_rows *table)
{
    return (struct karst_rows){sizeof(struct karst_rows), table->observations, table->legal,
                               table->transitions};
}

static struct karst_envs_options options_for(const struct karst_options *game_options, int threads)
{
    return (struct karst_envs_options){
        sizeof(struct karst_envs_options), game_options, &learner, ENVS, threads, .max_steps = 20};
}

/* Plays, records and draws some episodes. Gives their whole reward, and how many turns they had. */
static int64_t play(const struct karst_game *game, int threads, const char *path, size_t *played)
{
    static struct table_of_rows table;
    const struct karst_rows rows = rows_of(&table);
    const struct karst_options game_options = {sizeof game_options, .path = path, .simulated = true,
                                               .seats = game->max_seats > 1 ? 2 : 1};
    const struct karst_envs_options options = options_for(&game_options, threads);
    struct karst_envs *envs;
    struct karst_session *session;
    assert_ok(karst_envs_open(game, &options, &envs, &test_error));
    assert_ok(karst_envs_session(envs, 1, &session, &test_error));
    assert_ok(karst_watch(session, 0, NULL, &test_error));
    assert_ok(karst_envs_reset(envs, (const uint64_t[ENVS]){1, 2, 3, 4, 5, 6}, &rows, &test_error));

    int64_t reward = 0, actions[ENVS];
    for (int step = 0; step < STEPS; step++) {
        bool begins[ENVS];
        for (int i = 0; i < ENVS; i++) {
            actions[i] = (step * step / 3 + i) % 7;
            begins[i] = table.transitions[i].is_truncated || table.transitions[i].outcome >= 0;
        }
        assert_ok(karst_envs_step(envs, actions, &rows, &test_error));
        for (int i = 0; i < ENVS; i++) {
            reward += table.transitions[i].reward;
            *played += !begins[i] && (table.transitions[i].action >= 0 || game->tick_hz);
        }
        int64_t value;
        assert_ok(karst_envs_session(envs, 1, &session, &test_error));
        assert_ok(karst_field_values(session, 0, 2, 1, &value, &test_error));
        assert_int_equal(table.observations[1][0], value);
        assert_int_equal(table.transitions[1].turn, karst_turn(session));
    }
    for (int side = 1; side < 200; side *= 3) {
        struct karst_image image;
        assert_ok(karst_render(session, KARST_IMAGE_RGB, side, side / 3 + 1, &image, &test_error));
        assert_int_equal(image.width, 6 * side);
        assert_ok(karst_render(session, KARST_IMAGE_ANSI, side, 24, &image, &test_error));
        assert_contains((const char *)image.bytes, "\n");
    }
    assert_ok(karst_envs_close(envs, &test_error));
    return reward;
}

TEST(what_environments_record_on_any_threads_reads_back_as_a_dataset)
{
    static struct table_of_rows table;
    const struct karst_rows rows = rows_of(&table);
    for (const struct karst_game *const *game = karst_catalog(); *game; game++) {
        const char *one = test_format("%s-1", (*game)->name);
        const char *many = test_format("%s-4", (*game)->name);
        size_t played = 0, count;
        int64_t reward = play(*game, 1, one, &played);
        assert_int_equal(play(*game, 4, many, &(size_t){0}), reward);
        struct karst_report a = {.size = sizeof a}, b = a;
        assert_ok(karst_verify(one, karst_catalog(), &a, &test_error));
        assert_ok(karst_verify(many, karst_catalog(), &b, &test_error));
        assert_memory_equal(a.digest, b.digest, sizeof a.digest);

        struct karst_session *like;
        struct karst_dataset *dataset;
        assert_ok(karst_replay(one, karst_catalog(), 0, &like, &test_error));
        assert_ok(karst_dataset_open(one, like, &learner, &dataset, &test_error));
        karst_close(like);
        assert_ok(
            karst_dataset_read(dataset, &rows, COUNT(table.transitions), &count, &test_error));
        karst_dataset_close(dataset);
        require(played > 0);
        assert_int_equal(count, played);
        for (size_t i = 0; i < count; i++)
            reward -= table.transitions[i].reward;
        assert_int_equal(reward, 0);
    }
}

TEST(a_learner_that_does_not_fit_the_game_is_refused)
{
    const struct {
        struct karst_learner learner;
        const char *words;
    } cases[] = {
        {{sizeof learner, 0, (const int[]){10}, 1, 8}, "there are 10 fields"},
        {{sizeof learner, 0, (const int[]){6}, 1, 2}, "kills does not fit in 16-bit"},
        {{sizeof learner, 0, (const int[]){0}, 1, 3}, "not 3"},
        {{sizeof learner, -1, (const int[]){0}, 1, 1}, "seat -1 is not taken"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct karst_envs_options options = options_for(NULL, 2);
        struct karst_envs *envs;
        options.learner = &cases[i].learner;
        assert_int_equal(karst_envs_open(karst_game_named("wumpus"), &options, &envs, &test_error),
                         KARST_REFUSED);
        assert_contains(test_error.message, cases[i].words);
    }
}

TEST(rows_need_their_size_and_may_leave_out_the_legal_actions)
{
    static struct table_of_rows table;
    struct karst_rows rows = {0, table.observations, NULL, table.transitions};
    const struct karst_envs_options options = options_for(NULL, 1);
    struct karst_envs *envs;
    assert_ok(karst_envs_open(karst_game_named("delve"), &options, &envs, &test_error));
    assert_int_equal(karst_envs_reset(envs, NULL, &rows, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "sizeof(struct karst_rows)");
    rows.size = sizeof rows;
    assert_ok(karst_envs_reset(envs, NULL, &rows, &test_error));
    assert_ok(karst_envs_step(envs, (const int64_t[ENVS]){0}, &rows, &test_error));
    assert_int_equal(table.transitions[ENVS - 1].turn, 1);
    rows.transitions = NULL;
    assert_int_equal(karst_envs_step(envs, (const int64_t[ENVS]){0}, &rows, &test_error),
                     KARST_REFUSED);
    assert_ok(karst_envs_close(envs, &test_error));
}
