/* The limits of the public headers, met and then exceeded by one. Python has the same ones. */
#include "core/fields.h"
#include "core/game.h"
#include "core/games/wumpus/wumpus.h"
#include "core/viewport.h"
#include "replay/scores/high_scores.h"
#include "sim/filter.h"
#include "tests/support/caps.h"
#include "tests/support/shell.h"

/* Each of these tries an amount of one thing, and leaves any refusal in test_error. */

static const char *word_of(int size)
{
    return test_format("a%0*d", size - 1, 0);
}

static const char *const *names_of(int count)
{
    const char **names = test_defer(free, calloc((size_t)count + 1, sizeof *names));
    for (int i = 0; i < count; i++)
        names[i] = test_format("n%d", i);
    return names;
}

static const struct karst_setting *settings_of(int count, enum karst_type type, int max)
{
    struct karst_setting *settings = test_defer(free, calloc((size_t)count + 1, sizeof *settings));
    for (int i = 0; i < count; i++)
        settings[i] = (struct karst_setting){test_format("s%d", i), "help", type,
                                             type == KARST_FILE ? "" : "0", .max = max};
    return settings;
}

#define TABLE_WITH(function, member, value)               \
    static enum karst_status function(int amount)         \
    {                                                     \
        struct karst_game table = wumpus_game, adopted;   \
        table.added_settings = 0;                         \
        table.member = (value);                           \
        return game_adopt(&table, &adopted, &test_error); \
    }
TABLE_WITH(game_name, name, word_of(amount))
TABLE_WITH(seats, max_seats, amount)
TABLE_WITH(outcomes, outcomes, names_of(amount))
TABLE_WITH(metrics, metrics, names_of(amount))
TABLE_WITH(scores, scores, names_of(amount))
TABLE_WITH(tick_rate, tick_hz, amount)
TABLE_WITH(settings, settings, settings_of(amount, KARST_INTEGER, 1))
TABLE_WITH(file_settings, settings, settings_of(amount, KARST_FILE, 1))
TABLE_WITH(file_size, settings, settings_of(1, KARST_FILE, amount))

struct listed {
    int value, count;
    const char *path;
};

static void list_field(const void *object, const struct karst_setup *setup,
                       struct karst_fields *list)
{
    (void)setup;
    const struct listed *listed = object;
    karst_list(list, &listed->value, sizeof listed->value, listed->count, 0, 1, "%s", listed->path);
}

static enum karst_status find_field(struct listed listed, const char *index)
{
    struct karst_fields fields;
    enum karst_status status =
        fields_open(&fields, list_field, &listed, sizeof listed, NULL, &test_error);
    if (status != KARST_OK)
        return status;
    status = fields_find(&fields, test_format("%s%s", listed.path, index), &(uint32_t){0}, NULL);
    fields_close(&fields);
    return status;
}

static enum karst_status field_name(int amount)
{
    return find_field((struct listed){.count = -1, .path = word_of(amount)}, "");
}

static enum karst_status element_name(int amount)
{
    return find_field((struct listed){.count = 1, .path = word_of(amount - 3)}, "[0]");
}

static enum karst_status open_envs(struct karst_envs_options options)
{
    struct karst_learner learner = {sizeof learner, 0, &(int){0}, 1, 8};
    struct karst_options game = {sizeof game, .path = options.best ? "best.karst" : NULL};
    struct karst_envs *envs;
    options.size = sizeof options;
    options.learner = &learner;
    options.game_options = &game;
    enum karst_status status = karst_envs_open(&wumpus_game, &options, &envs, &test_error);
    return status == KARST_OK ? karst_envs_close(envs, &test_error) : status;
}

static enum karst_status environments(int amount)
{
    return open_envs((struct karst_envs_options){.count = amount});
}

static enum karst_status threads(int amount)
{
    return open_envs((struct karst_envs_options){.threads = amount});
}

static enum karst_status best_episodes(int amount)
{
    return open_envs((struct karst_envs_options){.best = (uint32_t)amount});
}

static void close_net(void *net)
{
    karst_net_close(net);
}

static void send_nowhere(void *context, const struct karst_address *to, const void *bytes,
                         size_t size)
{
    (void)context, (void)to, (void)bytes, (void)size;
}

static struct karst_net *open_net(struct karst_net_options options)
{
    struct karst_net *net;
    options.size = sizeof options;
    if (karst_net_open(karst_game_named("quest"), &options, &net, &test_error) != KARST_OK)
        return NULL;
    return test_defer(close_net, net);
}

static enum karst_status contacts(int amount)
{
    struct karst_address addresses[KARST_MAX_CONTACTS + 1];
    for (size_t i = 0; i < COUNT(addresses); i++)
        addresses[i] = (struct karst_address){KARST_MAX_ADDRESS, {(uint8_t)i}};
    struct karst_net_options options = {
        .send = send_nowhere, .passphrase = "x", .contacts = addresses, .contact_count = amount};
    return open_net(options) ? KARST_OK : KARST_REFUSED;
}

static enum karst_status address_size(int amount)
{
    struct karst_address address = {.size = (uint8_t)amount};
    struct karst_net_options options = {
        .send = send_nowhere, .passphrase = "x", .contacts = &address, .contact_count = 1};
    return open_net(options) ? KARST_OK : KARST_REFUSED;
}

static enum karst_status world_number(int amount)
{
    return open_net((struct karst_net_options){.world = (uint32_t)amount}) ? KARST_OK
                                                                           : KARST_REFUSED;
}

static enum karst_status own_players(int amount)
{
    struct karst_net *net = open_net((struct karst_net_options){0});
    enum karst_status status = KARST_OK;
    for (int i = 0; i < amount && status == KARST_OK; i++)
        status = karst_net_add_player(net, test_format("p%d", i), NULL, NULL, &test_error);
    return status;
}

static enum karst_status player_name(int amount)
{
    struct karst_net *net = open_net((struct karst_net_options){0});
    return karst_net_add_player(net, word_of(amount), NULL, NULL, &test_error);
}

static enum karst_status character(int amount)
{
    struct karst_net *net = open_net((struct karst_net_options){0});
    struct karst_input input = {.size = (uint8_t)amount};
    return karst_net_add_player(net, "ana", &input, NULL, &test_error);
}

static enum karst_status chat(int amount)
{
    struct karst_net *net = open_net((struct karst_net_options){0});
    assert_ok(karst_net_add_player(net, "ana", NULL, NULL, &test_error));
    for (int64_t now_us = 0, next_us; karst_net_seat(net, 0) < 0; now_us += 100000)
        assert_ok(karst_net_update(net, now_us, &next_us, &test_error));
    return karst_net_say(net, 0, word_of(amount), &test_error);
}

TEST(each_limit_is_met_and_one_more_is_refused)
{
    static const struct {
        enum karst_status (*attempt)(int amount);
        int most;
        const char *refusal;
        bool skips_most; /* since so many need more memory than the cap */
    } limits[] = {
        {game_name, KARST_MAX_NAME, .refusal = "up to 32"},
        {seats, KARST_MAX_SEATS, .refusal = "from 1 to 8"},
        {outcomes, KARST_MAX_OUTCOMES, .refusal = "1 to 16"},
        {metrics, KARST_MAX_METRICS, .refusal = "up to 16"},
        {scores, KARST_MAX_SCORES, .refusal = "up to 4"},
        {tick_rate, 120, .refusal = "120 at most"},
        {settings, KARST_MAX_SETTINGS, .refusal = "at most 32 .settings"},
        {file_settings, 1, .refusal = "at most one file"},
        {file_size, KARST_MAX_FILE, .refusal = "1 to 1048576"},
        {field_name, KARST_MAX_PATH, .refusal = "more than 63 bytes"},
        {element_name, KARST_MAX_PATH, .refusal = "more than 63 bytes"},
        {environments, 1 << 20, "1 to 1,048,576 environments", true},
        {threads, 1024, "1 to 1,024 threads", true},
        {best_episodes, 1000000, .refusal = "1,000,000 best"},
        {contacts, KARST_MAX_CONTACTS, .refusal = "at most 8 contacts"},
        {address_size, KARST_MAX_ADDRESS, .refusal = "at most 31 bytes"},
        {world_number, 65535, .refusal = "65535"},
        {own_players, KARST_MAX_SEATS, .refusal = "at most 8 players"},
        {player_name, KARST_MAX_NAME, .refusal = "at most 32 bytes"},
        {character, KARST_MAX_INPUT, .refusal = "at most 63 bytes"},
        {chat, 200, .refusal = "200 bytes"},
    };
    cap_this_process();
    for (size_t i = 0; i < COUNT(limits); i++) {
        if (!limits[i].skips_most && limits[i].attempt(limits[i].most) != KARST_OK)
            fail_msg("row %zu: %d is refused: %s", i, limits[i].most, test_error.message);
        if (limits[i].attempt(limits[i].most + 1) != KARST_REFUSED)
            fail_msg("row %zu: one more than \"%s\" is not refused", i, limits[i].refusal);
        assert_contains(test_error.message, limits[i].refusal);
    }
}

/* Whether the last of some figures, whose sprite has this width, is in a picture of one pixel. */
static bool shows_last(int figures, int width)
{
    const char *row = memset(test_format("%*s", width, ""), '#', (size_t)width);
    struct karst_sprite dot = {&row, 1, 1, .frames = 1}, bar = {&row, width, 1, .frames = 1};
    struct karst_canvas canvas = {.pixel_width = 1, .pixel_height = 1};
    struct karst_viewport viewport;
    require(karst_open_viewport(canvas_clear(&canvas, 1, 1), &(struct karst_camera){0}, &viewport));
    for (int i = 1; i < figures; i++)
        karst_place(&viewport, (struct karst_figure){dot, KARST_GROUND, .x = 9});
    karst_place(&viewport, (struct karst_figure){bar, KARST_FIXED, .colour = KARST_RGB(0x770000)});
    uint8_t rgb[3];
    require(viewport_paint(&canvas.viewport, rgb));
    canvas_free(&canvas);
    return rgb[0] == 0x77;
}

TEST(a_picture_leaves_out_what_is_past_its_limits)
{
    cap_this_process();
    require(shows_last(8192, 1) && !shows_last(8193, 1));
    require(shows_last(1, 256) && !shows_last(1, 257));
}

TEST(feats_past_the_32nd_are_left_out)
{
    cap_this_process();
    struct karst_feat feats[KARST_MAX_FEATS + 2] = {0};
    for (int i = 0; i <= KARST_MAX_FEATS; i++)
        feats[i] = (struct karst_feat){test_format("feat %d", i), "help"};
    struct karst_game game = wumpus_game;
    game.feats = feats;
    const struct karst_game *const games[] = {&game, NULL};
    struct high_scores scores;
    assert_ok(high_scores_open(&scores, games, &test_error));
    json_t *listed = test_defer_json(json_of_achievements(&scores));
    high_scores_close(&scores);
    assert_int_equal(json_array_size(listed), KARST_MAX_FEATS);
}

static const char *name_edge_values(int metric, int value)
{
    (void)metric;
    return value == KARST_MAX_NAMED ? "last" : value == KARST_MAX_NAMED + 1 ? "beyond" : NULL;
}

TEST(a_metric_has_no_name_past_1023)
{
    cap_this_process();
    struct karst_game game = wumpus_game;
    game.metrics = names_of(1);
    game.metric_name = name_edge_values;
    static struct comparison comparison = {.variant_count = 1};
    comparison.variants[0] = (struct variant){.name = "a", .setup.game = &game};
    comparison_settle(&comparison);
    struct filter filter = {0};
    assert_ok(filter_parse(&filter, &comparison, "n0=last", &test_error));
    assert_int_equal(filter.terms[0].value, KARST_MAX_NAMED);
    assert_int_equal(filter_parse(&filter, &comparison, "n0=beyond", &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "beyond");
}
