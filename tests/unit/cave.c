/* The shapes of caves: the dodecahedron, and those that are dug at random. */
#include "core/games/wumpus/cave.h"
#include "core/dice.h"
#include "tests/support/test.h"

static struct cave cave;

/* The greatest distance from a room to any other, or -1 if some room cannot be reached. */
static int farthest(int from, int rooms)
{
    int distance[WUMPUS_MAX_ROOMS + 1] = {0}, queue[WUMPUS_MAX_ROOMS] = {from}, count = 1;
    distance[from] = 1;
    for (int head = 0; head < count; head++) {
        const struct room *room = &cave.rooms[queue[head]];
        for (int i = 0; i < room->exit_count; i++) {
            if (!distance[room->exits[i]]) {
                distance[room->exits[i]] = distance[queue[head]] + 1;
                queue[count++] = room->exits[i];
            }
        }
    }
    return count == rooms ? distance[queue[count - 1]] - 1 : -1;
}

static void assert_sound(int rooms, int tunnels)
{
    int short_rooms = 0;
    for (int at = 1; at <= rooms; at++) {
        const struct room *room = &cave.rooms[at];
        assert_in_range(room->exit_count, tunnels - 1, tunnels);
        short_rooms += room->exit_count < tunnels;
        for (int i = 0; i < room->exit_count; i++) {
            assert_in_range(room->exits[i], i ? room->exits[i - 1] + 1 : 1, rooms);
            assert_int_not_equal(room->exits[i], at);
            assert_true(room_leads_to(&cave.rooms[room->exits[i]], at));
        }
    }
    assert_int_equal(short_rooms, rooms * tunnels % 2);
    assert_true(farthest(1, rooms) > 0);
}

/* Closed walks of `steps` more tunnels that never turn straight back. */
static int circuits(int home, int before, int at, int steps)
{
    int count = 0;
    for (int i = 0; steps > 0 && i < DODECAHEDRON_TUNNELS; i++)
        if (dodecahedron[at].exits[i] != before)
            count += circuits(home, at, dodecahedron[at].exits[i], steps - 1);
    return steps ? count : at == home;
}

TEST(the_dodecahedron_is_one)
{
    cave_dodecahedron(&cave);
    assert_sound(20, 3);
    for (int room = 1; room <= 20; room++) {
        assert_int_equal(farthest(room, 20), 5);
        assert_int_equal(circuits(room, 0, room, 3) + circuits(room, 0, room, 4), 0);
        assert_int_equal(circuits(room, 0, room, 5), 3 * 2); /* each pentagon, both ways round */
    }
}

TEST(every_legal_size_digs_a_sound_cave)
{
    static const int large[] = {99, 100, 999, 1000};
    for (int i = 0; i < 44 + (int)COUNT(large); i++) {
        int rooms = i < 44 ? 10 + i : large[i - 44];
        for (int tunnels = 2; tunnels <= min64(25, rooms / 2); tunnels++) {
            struct karst_dice dice = karst_dice_open(karst_dice_key(rooms, DICE_RULES), tunnels);
            cave_dig(&cave, rooms, tunnels, &dice);
            assert_sound(rooms, tunnels);
        }
    }
}

TEST(no_two_rooms_are_joined_more_often_than_others)
{
    enum { CAVES = 5000 };
    int joined[21] = {0};
    for (int seed = 0; seed < CAVES; seed++) {
        struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RULES), 0);
        cave_dig(&cave, 20, 3, &dice);
        for (int i = 0; i < 3; i++)
            joined[cave.rooms[1].exits[i]]++;
    }
    for (int room = 2; room <= 20; room++)
        assert_near((double)joined[room] / CAVES, 3.0 / 19, 0.025);
}
