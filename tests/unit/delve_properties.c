/* What holds of every delve, whatever is played and whatever is done to its fields. */
#include "core/games/delve/art.h"
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/state.h"
#include "tests/support/games.h"

enum { LONGEST_GAME = DELVE_MAX_DEPTH * (DELVE_ROOM_TURNS + 1) };

static const struct delve_view *seen_in(const struct run *run)
{
    return &((const struct delve *)run->state)->seen;
}

/* Random inputs alone seldom leave the first room, so with two seeds in three a veteran gives most
 * of them. Now and then a seat leaves. */
static void play_a_step(struct run *run)
{
    struct step step = test_random_turn(run);
    struct karst_dice dice =
        karst_dice_open(karst_dice_key(run->setup.seed, DICE_COSMETIC), run->turn);
    FOR_EACH_SEAT (seat, run_due(run)) {
        struct karst_input *input = &step.inputs[seat];
        if (run->setup.seed % 3 == 0 || karst_below(&dice, 8) == 0)
            continue;
        assert_ok(veteran_bot.choose(NULL, seen_in(run), seat, NULL, input, &test_error));
        if (input->bytes[0] == DELVE_LEAVE)
            delve_input(input, DELVE_DESCEND);
    }
    if (karst_below(&dice, 400) == 0 && run->present)
        step = (struct step){.kind = STEP_LEAVE, .seat = seats_first(run->present)};
    assert_ok(run_apply(run, &step, &test_error));
}

/* Calls `check` at turn 0 and after each step of some games of every size. */
static void in_many_games(int games, void (*check)(struct run *run))
{
    static const struct {
        int seats;
        const char *settings;
    } setups[] = {
        {1, ""},
        {2, ""},
        {3, ""},
        {4, ""},
        {2, "monsters=8 monster_health=10 monster_damage=10 loot=1 shrines=1/3"},
        {4, "monsters=1 monster_health=400 monster_damage=150"},
    };
    for (size_t i = 0; i < COUNT(setups); i++) {
        int seats = setups[i].seats;
        struct run *run =
            test_run(&delve_game, test_format("depth=9 %s", setups[i].settings), seats, 0);
        for (int game = 0; game < (*setups[i].settings ? games / 4 : games); game++) {
            test_restart(run, (uint64_t)seats * 1000003 + game);
            for (check(run); !run_over(run); check(run)) {
                require(run->turn < LONGEST_GAME);
                play_a_step(run);
            }
        }
    }
}

static void check_the_clock(struct run *run)
{
    static uint32_t entered;
    if (test_event(run, DELVE_ENTERED))
        entered = run->turn;
    uint32_t limit = DELVE_ROOM_TURNS + seen_in(run)->choosing;
    require(run_over(run) ? run->turn - entered <= DELVE_ROOM_TURNS + 1
                          : run->turn - entered < limit && run_due(run) != 0);
}

TEST(every_room_ends)
{
    in_many_games(150, check_the_clock);
}

static void paint(char rows[DELVE_HEIGHT][DELVE_WIDTH + 1], int x, int y)
{
    if (strchr("#% ", rows[y][x]))
        return;
    rows[y][x] = ' ';
    paint(rows, x - 1, y);
    paint(rows, x + 1, y);
    paint(rows, x, y - 1);
    paint(rows, x, y + 1);
}

/* This reads the room's letters, so that it does not depend on the rules' own search. */
static void check_reach(struct run *run)
{
    const struct delve_view *seen = seen_in(run);
    if (!seen->standing || seen->turn % 8 != 0)
        return;
    char rows[DELVE_HEIGHT][DELVE_WIDTH + 1];
    delve_letters(seen, rows);
    const struct delve_actor *first = &seen->players[seats_first(seen->standing)];
    paint(rows, first->x, first->y);
    for (int y = 0; y < DELVE_HEIGHT; y++)
        for (int x = 0; x < DELVE_WIDTH; x++)
            require(seen->walls[y][x] ? strchr("#%", rows[y][x]) != NULL : rows[y][x] == ' ');
}

TEST(everything_in_a_room_can_be_reached)
{
    in_many_games(150, check_reach);
}

/* Items are summed as scrambled names, so that one cannot turn into another unnoticed. */
struct wealth {
    uint64_t coin, items;
};

static void count_item(struct wealth *wealth, struct delve_item item)
{
    wealth->items +=
        karst_dice_scramble((uint64_t)(item.noun << 16 | item.adjective << 8 | item.tier));
}

static void count_actor(struct wealth *wealth, const struct delve_actor *actor)
{
    wealth->coin += actor->coin;
    for (int slot = 0; slot < DELVE_PACK; slot++)
        count_item(wealth, actor->pack[slot]);
}

static void check_wealth(struct run *run)
{
    static struct wealth carried_before, all_before;
    const struct delve *state = run->state;
    struct wealth carried = {0};
    for (int i = 0; i < DELVE_MAX_PLAYERS; i++)
        count_actor(&carried, &state->seen.players[i]);
    struct wealth all = carried;
    for (int i = 0; i < DELVE_MAX_MONSTERS; i++) {
        count_actor(&all, &state->seen.monsters[i]);
        count_item(&all, state->loot[i].item);
        all.coin += state->loot[i].coin;
    }
    for (size_t i = 0; i < COUNT(state->seen.floor); i++)
        count_item(&all, state->seen.floor[i].item);
    for (size_t i = 0; i < COUNT(state->seen.purses); i++)
        all.coin += state->seen.purses[i].coin;
    for (int i = 0; i < run->events->count; i++)
        if (run->events->list[i].kind == DELVE_PRAYED)
            all_before.coin -= (uint64_t)run->events->list[i].args[0] * DELVE_SHRINE_PRICE;

    if (!test_event(run, DELVE_ENTERED))
        assert_memory_equal(&all, &all_before, sizeof all);
    else if (state->seen.room > 1)
        assert_memory_equal(&carried, &carried_before, sizeof carried);
    carried_before = carried;
    all_before = all;
}

TEST(coin_and_items_are_conserved)
{
    in_many_games(200, check_wealth);
}

/* Whether a change to one byte of the state shows in the hash, or is undone by restore(). */
static bool is_hashed_or_derived(struct run *run, size_t offset)
{
    uint8_t *bytes = run->state, original[sizeof(struct delve)];
    memcpy(original, bytes, sizeof original);
    uint64_t hash = run_hash(run);
    bytes[offset] ^= 1;
    bool covered =
        run_hash(run) != hash || (delve_restore(bytes) && bytes[offset] == original[offset]);
    memcpy(bytes, original, sizeof original);
    return covered;
}

/* This walks the state's memory rather than its field list, which is what is being tested. */
TEST(every_byte_that_play_changes_is_hashed_or_derived)
{
    struct run *run = test_run(&delve_game, "depth=9", DELVE_MAX_PLAYERS, 0);
    const uint8_t *bytes = run->state;
    uint8_t first[sizeof(struct delve)], changed[sizeof first] = {0};
    memcpy(first, bytes, sizeof first);
    for (uint64_t seed = 0; seed < 100; seed++)
        for (test_restart(run, seed); !run_over(run); play_a_step(run))
            for (size_t i = 0; i < sizeof first; i++)
                changed[i] |= bytes[i] ^ first[i];

    test_restart(run, 0);
    size_t count = 0;
    for (size_t i = 0; i < sizeof first; i++) {
        count += changed[i] != 0;
        if (changed[i] && !is_hashed_or_derived(run, i))
            fail_msg("byte %zu of the state is neither hashed nor derived", i);
    }
    require(count > sizeof first / 3);
    require(!is_hashed_or_derived(run, offsetof(struct delve, seen.depth))); /* play leaves it */
}

/* The fields must be in range, and must rebuild every other byte of the state from nothing. */
static void check_fields_are_whole(struct run *run)
{
    const struct delve_view *seen = seen_in(run);
    struct delve copy;
    memset(&copy, 0, sizeof copy);
    copy.seen.seats = seen->seats;
    delve_take_settings(&copy, &run->setup);
    for (int seat = 0; seat < seen->seats; seat++)
        copy.seen.players[seat].species = DELVE_PLAYER;
    uint8_t *end = fields_encode(&run->fields, run->state, run->scratch);
    struct cursor in = cursor_over(run->scratch, (size_t)(end - run->scratch));
    fields_decode(&run->fields, &in, &copy);
    require(cursor_done(&in) && delve_restore(&copy));
    assert_memory_equal(&copy, run->state, sizeof copy);
}

TEST(the_fields_are_the_whole_state)
{
    in_many_games(40, check_fields_are_whole);
}

static int edits_accepted, edits_refused;

static void tamper_and_check(struct run *run)
{
    struct karst_dice dice =
        karst_dice_open(karst_dice_key(run->setup.seed, DICE_RADIO), run->turn);
    for (int i = 0; i < 12 && run->turn < 100; i++) {
        uint32_t index = karst_below(&dice, run->fields.count);
        struct field field = fields_at(&run->fields, index);
        const struct field_span *span = field.span;
        int64_t value = span->min + karst_below(&dice, (uint32_t)(span->max - span->min + 1));
        if (strcmp(span->path, "outcome") == 0 || value == field_get(field, run->state))
            continue;
        bool accepted = run_set(run, index, value, NULL) == KARST_OK;
        require(accepted == (field_get(field, run->state) == value));
        edits_accepted += accepted;
        edits_refused += !accepted;
    }
    check_fields_are_whole(run);
}

TEST(a_state_that_restore_accepts_stays_valid)
{
    in_many_games(60, tamper_and_check);
    require(edits_accepted > 10000 && edits_refused > 10000);
}

static void check_loot_is_hidden(struct run *run)
{
    struct delve bare = *(struct delve *)run->state;
    memset(bare.loot, 0, sizeof bare.loot);
    bare.rare_made = bare.named_made = 0;
    require(delve_restore(&bare));
    struct delve_view view;
    delve_game.observe(&bare, 0, &view);
    assert_memory_equal(&view, run_observe(run, 0), sizeof view);
}

TEST(the_view_does_not_depend_on_hidden_loot)
{
    in_many_games(5, check_loot_is_hidden);
}

static uint32_t kinds_heard, feats_earned;

static void check_words(struct run *run)
{
    static const char *const names[] = {"ana", "bo", "cy", "di"};
    for (int i = 0; i < run->events->count; i++) {
        const struct karst_event *event = &run->events->list[i];
        char said[1024];
        struct karst_text text = TEXT(said);
        delve_words(event, names, run->setup.seats, &text);
        if (event->kind == DELVE_WALKED || event->kind == DELVE_PROWLED)
            require(text.length == 0);
        else if (event->kind != DELVE_MAPPED)
            require(text.length > 0 && said[text.length - 1] == '.' && !strstr(said, "  "));
        kinds_heard |= 1U << event->kind;
        feats_earned |= event->seat >= 0 ? delve_earned(run->state, event) : 0;
    }
}

TEST(every_event_has_words_and_every_feat_can_be_earned)
{
    in_many_games(900, check_words);
    assert_int_equal(kinds_heard, (2U << DELVE_HAULED) - 1);
    for (int i = 0; delve_feats[i].name; i++)
        if (!(feats_earned >> i & 1))
            fail_msg("nobody earned %s", delve_feats[i].name);
}

static uint64_t picture_hash(struct delve_picture picture, int size)
{
    int32_t pixels[DELVE_LARGE * DELVE_LARGE] = {0};
    struct karst_sprite sprite = delve_sprite(picture.shape, size);
    for (int y = 0; y < size; y++) {
        assert_int_equal(strspn(sprite.rows[y] + sprite.left, ".#+-"), size);
        for (int x = 0; x < size; x++)
            pixels[y * size + x] = sprite_pixel(&sprite, KARST_RGB(picture.colour), x, y);
    }
    return short_hash(0, pixels, sizeof pixels);
}

TEST(there_are_406_things_and_no_two_look_alike)
{
    assert_int_equal(DELVE_ADJECTIVES * DELVE_NOUNS, 406);
    for (int size = DELVE_SMALL; size <= DELVE_LARGE; size *= 2) {
        uint64_t hashes[DELVE_SHAPES * DELVE_ADJECTIVES];
        for (int i = 0; i < (int)COUNT(hashes); i++) {
            int32_t colour = delve_adjective_colours[i % DELVE_ADJECTIVES];
            hashes[i] = picture_hash((struct delve_picture){i / DELVE_ADJECTIVES, colour}, size);
            for (int j = 0; j < i; j++)
                require(hashes[i] != hashes[j]);
        }
    }
}
