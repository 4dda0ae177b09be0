/* Crawl's monsters: each habit, and each kind in a fight. */
#include "tests/support/arena.h"

static int monsters_alive(void)
{
    return __builtin_popcountll(arena->living);
}

TEST(there_are_many_kinds_and_some_at_every_depth)
{
    require(crawl_monster_kind_count - FIRST_MONSTER >= 60 &&
            crawl_monster_kind_count <= CAUSE_ITEM);
    struct karst_dice dice = karst_dice_open(1, 1);
    bool met[CAUSE_ITEM] = {0};
    for (int depth = 1; depth <= MAX_DEPTH; depth++) {
        for (int i = 0; i < 1000; i++) {
            int kind = crawl_random_monster((struct crawl_chance){&dice, depth, 1}, 0);
            require(kind >= FIRST_MONSTER &&
                    crawl_monster_kinds[kind].depth <= (depth == 1 ? 1 : depth + 2));
            met[kind] = true;
        }
    }
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++) {
        assert_int_equal(met[kind], crawl_monster_kinds[kind].frequency > 0);
        assert_int_equal(crawl_monster_named(crawl_monster_kinds[kind].name), kind);
    }
}

TEST(every_kind_gets_an_attack_in)
{
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++) {
        const struct crawl_monster_kind *row = &crawl_monster_kinds[kind];
        arena_draw("|||||\n"
                   "|@.~|\n"
                   "|.~.|\n"
                   "|||||\n");
        arena_monster(row->name, 2, row->traits & STAYS_IN_WATER ? 2 : 1, MOOD_HUNTING);
        for (int turn = 0; turn == 0 || !test_event(arena_run, EVENT_ATTACKED); turn++) {
            if (turn == 100)
                fail_msg("%s never attacks", row->name);
            arena_toughen();
            require(strlen(arena_play("wait")) < 2000);
        }
    }
}

TEST(a_sleeper_is_caught_off_guard_and_a_kill_teaches)
{
    arena_hall();
    arena_monster("cave bear", 2, 4, MOOD_DOZING)->health = 1;
    const char *said = arena_play("e");
    assert_contains(said, "You catch the cave bear off guard!\nYou kill the cave bear.");
    assert_contains(said, "level 2");
    assert_int_equal(arena->view.hero.kills, 1);
    require(arena->hero.body.max_health > crawl_roles[ROLE_WARDEN].health);
}

TEST(a_thief_makes_off_with_something_and_gives_it_up_at_death)
{
    arena_hall();
    struct crawl_creature *nixie = arena_monster("nixie", 2, 4, MOOD_HUNTING);
    arena->hero.pack[pack_slot('e')] = (struct crawl_item){0};
    arena_play_until("wait", "The nixie makes off with 2 miner's pasties!");
    require(square_distance(nixie->square, arena->hero.body.square) > 1);
    assert_int_equal(arena->view.pack[pack_slot('d')].look, ITEM_NONE);
    int square = nixie->square;
    nixie->health = 1;
    arena_give("scroll of rockfall");
    assert_contains(arena_play("read z"), "The nixie dies.");
    assert_int_equal(arena->view.items[square], crawl_item_named("miner's pasty"));
}

TEST(breeders_and_splitters_multiply_up_to_a_limit)
{
    arena_hall();
    arena_monster("stone louse", 2, 4, MOOD_HUNTING);
    for (int turn = 0; turn < 300; turn++) {
        arena_toughen();
        arena_play("wait");
    }
    require(monsters_alive() > 3 && monsters_alive() <= 8);
    arena_hall();
    arena_toughen();
    arena_monster("tar pudding", 2, 4, MOOD_HUNTING);
    arena_play_until("attack e", "splits in two");
    assert_int_equal(monsters_alive(), 2);
}

TEST(an_invisible_monster_is_only_felt_from_beside_it)
{
    arena_hall();
    arena_toughen();
    arena_monster("echo", 6, 4, MOOD_HUNTING);
    arena_play("wait");
    assert_int_equal(arena->view.monster_count, 0);
    arena_play_until("wait", "Something touches you.");
    require(arena->view.monster_count == 1 && arena->view.monsters[0].kind == MONSTER_NONE);
    arena_give("ring of a clear head");
    arena_play("wear z");
    assert_int_equal(arena->view.monsters[0].kind, crawl_monster_named("echo"));
}

TEST(an_archer_shoots_only_along_a_clear_line)
{
    arena_draw("|||||||||\n"
               "|@.~~~..|\n"
               "|||||||||\n");
    arena_toughen();
    arena_monster("knocker slinger", 7, 1, MOOD_HUNTING);
    arena_play_until("wait", "The knocker slinger lets fly");
    arena_monster("inkcap", 2, 1, MOOD_PEACEFUL);
    for (int turn = 0; turn < 30; turn++)
        assert_string_equal(arena_play("wait"), "");
}

TEST(only_some_monsters_open_doors)
{
    static const char *const names[] = {"cave rat", "knocker"};
    for (int i = 0; i < 2; i++) {
        arena_draw("|||||||\n"
                   "|@.+..|\n"
                   "|||||||\n");
        arena_toughen();
        arena_monster(names[i], 5, 1, MOOD_HUNTING)->goal = arena->hero.body.square;
        arena_play("search 20");
        assert_int_equal(this_level(arena)->terrain[square_at(3, 1)],
                         i ? TERRAIN_OPEN_DOOR : TERRAIN_CLOSED_DOOR);
    }
}

TEST(a_hunter_follows_the_trail_round_corners)
{
    arena_draw("\n"
               " ##@####\n"
               "       #\n"
               "  ######\n");
    arena_toughen();
    arena_monster("drowned miner", 1, 1, MOOD_HUNTING);
    static const char *const steps[] = {"e", "e", "e", "se", "sw", "w", "w", "w", "w"};
    for (size_t i = 0; i < COUNT(steps); i++)
        arena_play(steps[i]);
    for (int turn = 0; turn < 12; turn++)
        arena_play("wait");
    assert_int_equal(this_level(arena)->monsters[0].square, square_at(3, 3));
}

TEST(a_coward_flees_when_it_is_badly_hurt)
{
    arena_hall();
    struct crawl_creature *fox = arena_monster("sinkhole fox", 2, 4, MOOD_HUNTING);
    fox->health = 1;
    for (int turn = 0; turn < 4; turn++)
        arena_play("wait");
    require(square_distance(fox->square, arena->hero.body.square) >= 4);
}

TEST(a_peaceful_monster_is_passed_unless_it_is_attacked)
{
    arena_hall();
    arena_toughen();
    struct crawl_creature *peddler = arena_monster("peddler", 2, 4, MOOD_PEACEFUL);
    peddler->timers[EFFECT_HOLD] = 10;
    assert_string_equal(arena_play("e"), "You edge past the peddler.\n");
    arena_play("attack w");
    assert_int_equal(peddler->mood, MOOD_HUNTING);
}

TEST(a_resistance_stops_an_effect)
{
    arena_hall();
    struct crawl_creature *worm = arena_monster("lindworm", 9, 4, MOOD_DOZING);
    arena_toughen();
    arena_give("wand of flame");
    assert_contains(arena_play("zap z e"), "The lindworm shrugs it off.");
    assert_int_equal(worm->health, worm->max_health);
}

TEST(a_sleeping_hero_misses_turns_and_then_has_one)
{
    arena_hall();
    arena_give("potion of slumber");
    assert_contains(arena_play("quaff z"), "You wake with a start.");
    require(arena->time > 2 && arena->steps == 1);
}
