#include "tests/support/quest.h"

#include "core/bot.h"
#include "core/games/quest/bots/hero.h"

struct run *quest_world(int seats, uint64_t seed)
{
    return test_run(&quest_game, "seconds=0 goal=none", seats, seed);
}

struct quest_spot quest_field_spot(int across, int down)
{
    return (struct quest_spot){(int16_t)(FIELD_X + across), (int16_t)(FIELD_Y + down)};
}

struct quest_monster *quest_post(struct run *run, int index, enum quest_species species,
                                 struct quest_spot home)
{
    struct quest *game = run->state;
    game->land.posts[index] = (struct quest_post){home, (uint8_t)species, 0, NO_CHEST};
    quest_post_monster(game, index);
    game->monsters[index].nap_turns = 0;
    return &game->monsters[index];
}

struct run *quest_field(int seats)
{
    struct run *run = quest_world(seats, 1);
    struct quest *game = run->state;
    for (int down = -FIELD_RADIUS; down <= FIELD_RADIUS; down++) {
        for (int across = -FIELD_RADIUS; across <= FIELD_RADIUS; across++) {
            int tile = quest_tile_number(quest_field_spot(across, down));
            game->land.blocked[tile / 8] &= (uint8_t) ~(1 << tile % 8);
        }
    }
    for (int i = 0; i < MONSTERS; i++)
        quest_post(run, i, VOLE, quest_next_spot(game->land.checkpoints[AT_CAVES], SOUTH));
    for (int seat = 0; seat < seats; seat++)
        game->heroes[seat].body.spot = quest_field_spot(0, 0);
    return run;
}

void quest_order(struct run *run, int seat, const char *line)
{
    struct step step = {.kind = STEP_TURN};
    require(input_parse(run->game, line, &step.inputs[seat], &test_error) == KARST_PARSED);
    assert_ok(run_apply(run, &step, &test_error));
}

void quest_wait(struct run *run, int turns)
{
    for (int i = 0; i < turns; i++)
        assert_ok(run_apply(run, &(struct step){.kind = STEP_TURN}, &test_error));
}

int quest_await(struct run *run, enum quest_event kind)
{
    for (int turns = 1; turns <= 60 * TURNS_A_SECOND; turns++) {
        quest_wait(run, 1);
        if (test_event(run, kind))
            return turns;
    }
    fail_msg("no %s event came", quest_event_kinds[kind].name);
}

void quest_bots_play(struct run *run)
{
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, run_due(run)) {
        struct agent agent;
        assert_ok(agent_seat(&agent, &quest_hero_bot, "", &run->setup, seat, &test_error));
        assert_ok(agent_choose(&agent, run, &step.inputs[seat], &test_error));
        agent_close(&agent);
    }
    assert_ok(run_apply(run, &step, &test_error));
}
