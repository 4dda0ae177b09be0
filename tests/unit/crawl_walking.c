/* Crawl's sight, time and ways of getting about, on levels that are drawn by hand. */
#include "tests/support/arena.h"

static int known(int x, int y)
{
    return arena->view.terrain[square_at(x, y)];
}

TEST(a_lit_room_shows_whole_and_a_dark_square_only_from_beside_it)
{
    arena_draw("||||||||||||\n"
               "|@...,,,,,,|\n"
               "|....,,,,,,|\n"
               "||||||||||||\n");
    arena_play("wait");
    assert_int_equal(known(4, 2), TERRAIN_FLOOR);
    assert_int_equal(known(5, 0), TERRAIN_WALL);
    assert_int_equal(known(5, 1), TERRAIN_UNSEEN);
    arena_play("travel 6 1");
    assert_hero_at(4, 1);
    assert_int_equal(known(5, 1), TERRAIN_FLOOR);
    assert_int_equal(known(6, 1), TERRAIN_UNSEEN);
}

TEST(the_map_remembers_items_and_not_monsters)
{
    arena_draw("||||||||\n"
               "|@.+...|\n"
               "||||||||\n");
    arena_lay("cudgel", 5, 1);
    arena_monster("inkcap", 6, 1, MOOD_DOZING);
    arena_play("e");
    assert_int_equal(arena->view.monster_count, 0);
    assert_string_equal(arena_play("e"), "You open the door.\nYou see an inkcap.\n");
    assert_int_equal(arena->view.monster_count, 1);
    arena_play("close e");
    assert_int_equal(arena->view.monster_count, 0);
    assert_int_equal(arena->view.items[square_at(5, 1)], crawl_item_named("cudgel"));
}

TEST(a_refused_step_takes_no_time)
{
    arena_hall();
    assert_contains(arena_play("move w"), "barred by a wall");
    assert_contains(arena_play("open e"), "no closed door");
    assert_contains(arena_play("pickup"), "nothing here");
    assert_int_equal(arena_run->turn, 0);
    assert_int_equal(arena->time, 0);
}

TEST(time_passes_by_speed_points)
{
    static const struct {
        int condition, time;
    } cases[] = {{EFFECT_MIGHT, 8}, {EFFECT_HASTE, 4}, {EFFECT_SLOW, 16}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        arena_hall();
        arena->hero.body.timers[cases[i].condition] = 100;
        arena_play("search 8");
        assert_int_equal(arena->steps, 8);
        assert_int_equal(arena->time, cases[i].time);
    }
    arena_hall();
    struct crawl_creature *miner = arena_monster("drowned miner", 20, 4, MOOD_HUNTING);
    for (int i = 0; i < 8; i++)
        arena_play("wait");
    assert_int_equal(square_x(miner->square), 20 - 8 * kind_of(miner)->speed / NORMAL_SPEED);
    assert_int_equal(arena->view.monsters[0].square, miner->square);
}

TEST(long_commands_stop_for_anything_new)
{
    static const char *const commands[] = {"run e", "explore"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        arena_draw("||||||||||||\n"
                   "|@,,,,,,,,,|\n"
                   "||||||||||||\n");
        arena_lay("cudgel", 5, 1);
        arena_monster("inkcap", 9, 1, MOOD_DOZING)->timers[EFFECT_SLEEP] = 99;
        assert_string_equal(arena_play(commands[i]), "You see a cudgel.\n");
        assert_hero_at(4, 1);
        assert_string_equal(arena_play(commands[i]), "Here: a cudgel.\n");
        assert_string_equal(arena_play(commands[i]), "You see an inkcap.\n");
        assert_hero_at(8, 1);
        assert_string_equal(arena_play(commands[i]), "The inkcap is in the way.\n");
    }
}

TEST(a_threat_in_sight_allows_one_step_at_a_time)
{
    static const char *const commands[] = {"run e", "travel 10 4", "search 10", "rest", "down"};
    arena_hall();
    arena_monster("drowned miner", 20, 1, MOOD_HUNTING);
    arena->hero.body.health = 1;
    for (size_t i = 0; i < COUNT(commands); i++) {
        arena_play(commands[i]);
        assert_int_equal(arena->steps, i + 1);
    }
}

TEST(a_run_follows_a_corridor_round_its_bends_to_a_fork)
{
    arena_draw("\n"
               " @###\n"
               "    #   #\n"
               "    #####\n"
               "        #\n");
    arena_play("run e");
    assert_hero_at(8, 3);
}

TEST(a_locked_door_is_found_by_trying_and_then_forced)
{
    arena_draw("|||||\n"
               "|@L.|\n"
               "|||||\n");
    arena_play("wait");
    assert_int_equal(known(2, 1), TERRAIN_CLOSED_DOOR);
    assert_contains(arena_play("e"), "locked");
    arena_play_until("e", "The locked door gives way");
    arena_play("e");
    assert_hero_at(2, 1);
}

TEST(exploring_follows_a_draught_to_the_secret_door_that_hides_the_way_down)
{
    arena_draw("|||||||||||||\n"
               "|@......S..>|\n"
               "|.......|||||\n"
               "|||S|||||\n"
               "  |.|\n"
               "  |||\n");
    arena_play("wait");
    assert_int_equal(known(8, 1), TERRAIN_WALL);
    assert_contains(arena_play("down"), "no way down");
    arena_play_until("explore", "You find a secret door");
    arena_play_until("explore", "nothing more to explore");
    assert_true(arena->view.is_explored);
    arena_play("down");
    assert_hero_at(11, 1);
    assert_contains(arena_play("down"), "depth 2");
}

TEST(exploring_still_visits_what_has_only_been_mapped)
{
    arena_draw("||||||||||\n"
               "|@.+,,,,,|\n"
               "||||||||||\n");
    arena_lay("cudgel", 8, 1);
    arena_give("scroll of surveying");
    arena_play("read z");
    assert_int_equal(known(8, 1), TERRAIN_FLOOR);
    assert_string_equal(arena_play("explore"), "You see a cudgel.\n");
}

TEST(a_boulder_rolls_straight_fills_water_and_can_be_broken)
{
    arena_draw("|||||||||\n"
               "|@0.~.0.|\n"
               "|.0......|\n"
               "|||||||||\n");
    assert_contains(arena_play("se"), "will not go");
    assert_contains(arena_play("e"), "You heave");
    assert_contains(arena_play("e"), "topples into the deep water");
    arena_play("travel 5 1");
    assert_hero_at(5, 1);
    arena_play("e");
    assert_contains(arena_play("e"), "will not go");
    arena_play_until("kick e", "The boulder gives way");
    assert_int_equal(known(7, 1), TERRAIN_FLOOR);
}

TEST(a_trap_springs_once_and_is_then_stepped_around)
{
    arena_draw("|||||\n"
               "|@^.|\n"
               "|||||\n");
    arena_play("wait");
    assert_int_equal(known(2, 1), TERRAIN_FLOOR);
    assert_contains(arena_play("e"), "You set off a deadfall!");
    arena_play("e");
    assert_string_equal(arena_play("w"), "You step around the deadfall.\n");
}

TEST(levels_stay_as_they_were_left_and_a_monster_at_ones_heels_follows)
{
    arena_hall();
    arena_toughen();
    arena_play("/teleport 20 7");
    arena_play("drop c");
    arena_monster("inkcap", 19, 7, MOOD_HUNTING);
    struct crawl_creature *badger = arena_monster("badger", 20, 6, MOOD_HUNTING);
    arena_play("down");
    assert_int_equal(badger->kind, MONSTER_NONE);
    assert_int_equal(arena->view.monsters[0].kind, crawl_monster_named("badger"));
    assert_contains(arena_play("up"), "You climb to depth 1");
    assert_hero_at(20, 7);
    assert_int_equal(arena->view.underfoot[0].kind, crawl_item_named("buckler"));
    assert_non_null(crawl_seen_at(&arena->view, square_at(19, 7)));
}

TEST(climbing_out_wins_only_with_the_pearl)
{
    arena_hall();
    assert_contains(arena_play("up"), "no Pearl");
    assert_string_equal(run_outcome(arena_run), "escaped");
    arena_hall();
    arena_give("wellspring pearl");
    assert_contains(arena_play("drop z"), "too far to let go");
    assert_contains(arena_play("throw z e"), "too far to let go");
    arena_play("up");
    assert_string_equal(run_outcome(arena_run), "won");
}

TEST(hunger_warns_three_times_and_then_kills)
{
    arena_hall();
    arena_play_until("search 200", "You are hungry");
    arena_play_until("search 200", "You are weak");
    arena_play_until("search 200", "You are starving");
    arena_play_until("search 200", "You die at depth 1, starved.");
}

TEST(time_runs_out_at_max_turns)
{
    arena_hall();
    arena->max_time = 30;
    arena_play("search 200");
    assert_string_equal(run_outcome(arena_run), "time");
    assert_int_equal(arena->time, 30);
}

static int count_of(const struct crawl_level *level, const char *name)
{
    int count = 0;
    for (int i = 0; i < MAX_MONSTERS; i++)
        count += level->monsters[i].kind == crawl_monster_named(name);
    return count;
}

TEST(a_follower_brings_what_it_carries_and_one_with_no_room_stays_behind)
{
    arena_draw("\n @#>\n");
    arena_toughen();
    arena_play("/teleport 3 1");
    arena_play("down");
    for (int i = 0; i < 3; i++)
        arena_play("/create the Sluice King");
    struct crawl_level *below = &arena->levels[1];
    for (int i = 0; i < MAX_MONSTERS; i++)
        if (below->monsters[i].kind == crawl_monster_named("the Sluice King"))
            require(crawl_lay_item(
                below, (struct crawl_item){ITEM_GOLD, .count = 7, .carrier = (uint8_t)(1 + i)},
                NOWHERE));
    arena_play("up");
    assert_int_equal(count_of(&arena->levels[0], "the Sluice King"), 2);
    assert_int_equal(count_of(below, "the Sluice King"), 1);
    assert_int_equal(arena->levels[0].item_count, 2);
    require(arena->levels[0].items[1].carrier && crawl_restore(arena));
}

TEST(a_journey_ends_where_the_last_turn_of_confusion_leads_it_astray)
{
    int strayed = 0;
    arena_hall();
    for (int try = 0; try < 60; try++) {
        arena_play("/teleport 5 4");
        arena->hero.body.timers[EFFECT_CONFUSE] = 1;
        uint32_t began = arena->time;
        arena_play("travel 15 4");
        bool has_arrived = arena->hero.body.square == square_at(15, 4);
        assert_int_equal(arena->time - began, has_arrived ? 10 : 1);
        strayed += !has_arrived;
    }
    require(strayed > 10);
}

TEST(confusion_spoils_a_kick)
{
    arena_hall();
    arena_toughen();
    arena_monster("drowned miner", 2, 4, MOOD_HUNTING)->health = 1;
    arena->hero.body.timers[EFFECT_CONFUSE] = 200;
    arena_play_until("kick n", "You kill");
}

TEST(a_rooted_monster_is_a_threat_only_from_beside_it)
{
    arena_hall();
    arena_monster("stranglecap", 10, 4, MOOD_HUNTING);
    arena_play("wait");
    require(!crawl_is_threat(&arena->view.monsters[0], arena->hero.body.square));
    arena_play("travel 19 4");
    assert_hero_at(9, 4);
    require(crawl_is_threat(&arena->view.monsters[0], arena->hero.body.square));
}

TEST(exploring_with_nothing_left_still_takes_a_turn)
{
    arena_hall();
    arena_play_until("explore", "nothing more to explore");
    uint32_t began = arena->time;
    arena_play("explore");
    assert_int_equal(arena->time, began + 1);
}
