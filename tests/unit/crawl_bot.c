/* What Crawl's explorer does in set situations, and that it finishes its games. */
#include "core/games/crawl/bots/explorer.h"
#include "tests/support/arena.h"

/* Its command, and then its reason. */
static const char *advice(void)
{
    require(crawl_restore(arena));
    struct karst_input input;
    char said[200];
    struct karst_text text = TEXT(said);
    assert_ok(crawl_explorer.choose(NULL, &arena->view, 0, NULL, &input, &test_error));
    crawl_format(&input, &text);
    karst_say(&text, ": ");
    crawl_explorer.advise(NULL, &arena->view, &text);
    return test_format("%s", said);
}

static void give_known(const char *name)
{
    crawl_identify(arena, arena_give(name));
}

TEST(it_explores_and_then_goes_down_or_with_the_pearl_up)
{
    arena_hall();
    assert_contains(advice(), "explore: ");
    arena_play("explore");
    assert_contains(advice(), "travel 20 7: ");
    arena_give("wellspring pearl");
    assert_contains(advice(), "up: ");
}

TEST(it_shoots_waits_and_strikes)
{
    arena_hall();
    struct crawl_creature *rat = arena_monster("cave rat", 5, 4, MOOD_HUNTING);
    arena_give("dart");
    assert_contains(advice(), "throw z e: ");
    rat->square = (uint16_t)square_at(3, 3);
    arena->time = 1;
    assert_contains(advice(), "wait: Let it come");
    rat->square = (uint16_t)square_at(2, 3);
    assert_contains(advice(), "move ne: ");
}

TEST(it_heals_or_flees_when_death_is_near)
{
    arena_hall();
    arena->hero.body.health = 3;
    struct crawl_creature *monster = arena_monster("knocker", 2, 4, MOOD_HUNTING);
    assert_contains(advice(), "apply e: ");
    give_known("potion of healing");
    arena_play("drop e");
    arena->hero.body.health = 3;
    assert_contains(advice(), "quaff z: ");
    give_known("scroll of elsewhere");
    assert_contains(advice(), "read z: ");
    arena_give("cudgel");
    monster->kind = (uint8_t)crawl_monster_named("drowned miner");
    monster->square = (uint16_t)square_at(2, 3);
    assert_contains(advice(), "move se: It is slower");
}

TEST(it_eats_rests_equips_and_tries_what_it_finds)
{
    arena_hall();
    arena->hero.food = FOOD_WEAK;
    assert_contains(advice(), "eat d: ");
    arena->hero.food = FOOD_FULL;
    arena->hero.body.health = 5;
    assert_contains(advice(), "rest: ");
    arena_toughen();
    arena_give("mail shirt");
    assert_contains(advice(), "wear z: ");
    arena_give("cudgel");
    assert_contains(advice(), "drop z: ");
    arena->hero.level = 2;
    arena_give("potion of poison");
    assert_contains(advice(), "quaff z: You are fit and alone");
}

TEST(its_games_are_legal_and_come_to_an_end)
{
    struct karst_session *session;
    const struct karst_bot *bots[] = {&crawl_explorer};
    struct karst_options options = {sizeof options, .bots = bots, .simulated = true};
    assert_ok(karst_create(&crawl_game, &options, &session, &test_error));
    for (int seed = 0; seed < (TEST_SANITIZED ? 4 : 30); seed++) {
        assert_ok(karst_restart(session, seed, &test_error));
        for (struct karst_input input; !karst_outcome(session);) {
            require(karst_turn(session) < 20000);
            assert_ok(karst_bot_input(session, 0, &input, &test_error));
            assert_ok(karst_play(session, &input, &test_error));
        }
    }
    karst_close(session);
}
