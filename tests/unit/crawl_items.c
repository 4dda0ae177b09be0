/* Crawl's items: the pack, identification and what each thing does. */
#include "tests/support/arena.h"

static const struct crawl_seen_item *seen_z(void)
{
    return &arena->view.pack[pack_slot('z')];
}

static const char *whole_name(int kind)
{
    char name[100];
    struct karst_text text = TEXT(name);
    crawl_say_item(&text, &(struct crawl_seen_item){(uint8_t)kind, (uint8_t)kind, .count = 1},
                   ARTICLE_NONE);
    return test_format("%s", name);
}

TEST(the_table_is_large_and_every_row_is_whole)
{
    int named = 0, weights[CLASSES] = {0};
    require(crawl_item_kind_count <= MAX_ITEM_KINDS);
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++) {
        const struct crawl_item_kind *row = &crawl_item_kinds[kind];
        assert_int_equal(row->disguise != NULL, crawl_classes[row->class].is_disguised);
        if (row->disguise && weights[row->class])
            assert_int_equal(row->weight, weights[row->class]);
        weights[row->class] = row->weight;
        if (!row->name) {
            assert_int_equal(row->frequency, 0);
            continue;
        }
        named++;
        assert_int_equal(crawl_item_named(whole_name(kind)), kind);
        require(strlen(row->help) > 5);
    }
    require(named >= 100);
}

TEST(every_item_can_be_used_and_thrown_and_says_what_came_of_it)
{
    for (int kind = ITEM_MEAT; kind < crawl_item_kind_count; kind++) {
        for (int throws = 0; throws < 2 && crawl_item_kinds[kind].name; throws++) {
            arena_hall();
            arena_monster("badger", 4, 4, MOOD_DOZING);
            arena_give(whole_name(kind));
            require(crawl_restore(arena));
            const struct crawl_verb_kind *verb =
                &crawl_verbs[throws ? VERB_THROW : crawl_verb_for(seen_z())];
            const char *said = arena_play(
                test_format("%s z%s", verb->name, verb->takes & TAKES_DIRECTION ? " e" : ""));
            if (arena_run->turn != 1 || !*said || !crawl_restore(arena))
                fail_msg("%s, %s: %s", verb->name, whole_name(kind), said);
        }
    }
}

TEST(a_potion_is_known_by_its_look_until_it_is_drunk)
{
    arena_hall();
    arena_give("potion of haste")->count = 2;
    arena_play("wait");
    const char *look = crawl_item_kinds[seen_z()->look].disguise;
    assert_int_equal(seen_z()->kind, ITEM_NONE);
    assert_contains(arena_play("quaff z"),
                    test_format("The %s potion was a potion of haste.", look));
    assert_int_equal(seen_z()->kind, crawl_item_named("potion of haste"));
    assert_int_equal(seen_z()->count, 1);
    assert_true(conditions_have(arena->view.hero.conditions, EFFECT_HASTE));
}

TEST(a_wand_is_known_only_once_it_is_seen_to_work_and_then_runs_out)
{
    arena_hall();
    arena_give("wand of drowsing");
    struct crawl_creature *badger = arena_monster("badger", 6, 4, MOOD_DOZING);
    assert_contains(arena_play("zap z n"), "Nothing seems to happen");
    assert_int_equal(seen_z()->kind, ITEM_NONE);
    assert_contains(arena_play("zap z e"), "was a wand of drowsing (0 left)");
    require(badger->timers[EFFECT_SLEEP] > 0);
    assert_contains(arena_play("zap z e"), "nothing left in the wand of drowsing");
}

TEST(a_curse_shows_when_the_thing_is_put_on_and_holds_until_it_is_lifted)
{
    arena_hall();
    struct crawl_item *helm = arena_give("iron helm");
    helm->flags = ITEM_CURSED;
    helm->bonus = -1;
    arena_play("wait");
    int armour = arena->view.hero.armour;
    require(seen_z()->flags == 0 && seen_z()->bonus == 0);
    assert_contains(arena_play("wear z"), "a cursed -1 iron helm");
    assert_int_equal(arena->view.hero.armour, armour + crawl_item_kinds[helm->kind].armour - 1);
    arena_play("/wish felt hat");
    arena_play("/wish scroll of loosening");
    static const char *const refused[] = {"remove z", "drop z", "throw z e", "wear f"};
    for (size_t i = 0; i < COUNT(refused); i++)
        assert_contains(arena_play(refused[i]), "cannot be rid of the cursed -1 iron helm");
    arena_play("read g");
    assert_contains(arena_play("wear f"),
                    "You put away the -1 iron helm.\nYou put on a +0 felt hat.");
}

TEST(two_rings_are_worn_and_no_more)
{
    arena_hall();
    for (int i = 0; i < 3; i++)
        arena_play("/wish ring of soft steps");
    arena_play("wear f");
    arena_play("wear g");
    assert_contains(arena_play("wear h"), "two rings");
    require(arena->view.hero.traits & STEALTHY);
}

TEST(the_pack_has_52_letters_and_what_does_not_fit_stays_on_the_floor)
{
    arena_hall();
    for (int i = 5; i < PACK_SLOTS; i++)
        assert_contains(arena_play("/wish dowsing rod"), test_format("%c - ", pack_letter(i)));
    assert_contains(arena_play("/wish cudgel"), "no room for the cudgel");
    assert_int_equal(arena->view.underfoot_count, 1);
    arena_play("drop Z");
    require(arena->hero.pack[pack_slot('z')].kind && !arena->hero.pack[pack_slot('Z')].kind);
    assert_contains(arena_play("pickup 2"), "Z - a cudgel");
}

TEST(small_things_are_picked_up_in_passing_but_not_what_was_dropped)
{
    arena_hall();
    arena_lay("oatcake", 2, 4);
    arena_lay("gold piece", 2, 4)->count = 12;
    assert_string_equal(arena_play("e"), "You pocket 12 gold pieces.\nf - an oatcake.\n");
    arena_play("drop f");
    arena_play("w");
    assert_string_equal(arena_play("e"), "Here: an oatcake.\n");
}

TEST(a_burden_slows)
{
    arena_hall();
    arena_lay("javelin", 1, 4)->count = 100;
    assert_contains(arena_play("pickup"), "heavy enough to slow you");
    uint32_t before = arena->time;
    arena_play("search 30");
    assert_int_equal(arena->time - before, 40);
}

TEST(what_is_for_sale_is_paid_for)
{
    arena_hall();
    int price = crawl_classes[CLASS_POTION].price;
    arena_lay("potion of might", 2, 4)->flags = ITEM_FOR_SALE;
    assert_contains(arena_play("e"), test_format("at %d gold", price));
    assert_contains(arena_play("pickup"), "for sale");
    assert_contains(arena_play("pickup 1"), "you have 0");
    arena->hero.gold = price + 1;
    arena_play("pickup 1");
    assert_int_equal(arena->hero.gold, 1);
    assert_int_equal(arena->view.pack[pack_slot('f')].flags, 0);
}

static int harm_of_arrows(bool has_bow)
{
    arena_hall();
    struct crawl_creature *target = arena_monster("stranglecap", 4, 4, MOOD_HUNTING);
    target->health = target->max_health = MAX_HEALTH;
    arena_play("/wish yew bow");
    arena_play(has_bow ? "wield f" : "wait");
    arena_give("arrow")->count = 40;
    for (int i = 0; i < 40; i++)
        arena_play("throw z e");
    assert_int_equal(seen_z()->look, ITEM_NONE);
    return MAX_HEALTH - target->health;
}

TEST(arrows_hit_harder_from_a_bow)
{
    require(harm_of_arrows(true) > 2 * harm_of_arrows(false));
}

TEST(digging_stops_at_the_border)
{
    arena_hall();
    arena_give("wand of burrowing");
    assert_contains(arena_play("zap z w"), "Nothing seems to happen");
    assert_contains(arena_play("zap z s"), "The rock runs away");
    assert_int_equal(this_level(arena)->terrain[square_at(1, 12)], TERRAIN_CORRIDOR);
}

TEST(a_death_names_its_cause_and_what_the_unknown_things_were)
{
    arena_hall();
    arena_play("/wish wand of hurry");
    arena_give("potion of vitriol");
    arena->hero.body.health = 1;
    const char *said = arena_play("quaff z");
    assert_contains(said, "You die at depth 1, killed by a potion of vitriol.");
    assert_contains(said, " wand was a wand of hurry (");
    assert_int_equal(arena->view.meanings[arena->looks[crawl_item_named("ring of fasting")]],
                     crawl_item_named("ring of fasting"));
}

TEST(a_role_is_chosen_once_and_only_before_the_first_move)
{
    struct run *run = test_run(&crawl_game, "role=ask", 1, 1);
    assert_ok(test_type(run, "become an apothecary"));
    const struct crawl *game = run->state;
    int poison = crawl_item_named("potion of poison");
    assert_int_equal(game->view.meanings[game->looks[poison]], poison);
    assert_int_equal(test_type(run, "become warden"), KARST_REFUSED);
    run = test_run(&crawl_game, "role=ask", 1, 1);
    assert_ok(test_type(run, "wait"));
    assert_int_equal(test_type(run, "become poacher"), KARST_REFUSED);
}

TEST(what_is_dropped_on_its_like_is_not_picked_up_in_passing)
{
    arena_hall();
    arena_give("potion of haste");
    arena_lay("potion of haste", 1, 4);
    arena_play("drop z");
    arena_play("move e");
    assert_contains(arena_play("move w"), "Here: 2 ");
}

TEST(a_wish_buys_nothing)
{
    arena_hall();
    arena_lay("gold piece", 1, 4);
    arena_lay("cudgel", 1, 4)->flags = ITEM_FOR_SALE;
    assert_lacks(arena_play("/wish gold piece"), "cudgel");
    assert_int_equal(arena->hero.gold, 1001);
}
