#include "core/bot.h"

#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/text.h"

enum karst_status bot_adopt(const struct karst_bot *table, struct karst_bot *bot,
                            struct karst_error *error)
{
    enum karst_status status = table_adopt(table, bot, sizeof *bot, "karst_bot", error);
    if (status == KARST_OK && !(is_identifier(bot->name) && bot->help && bot->choose))
        return fail(error, KARST_REFUSED, "a bot needs a lower-case .name, a .help and a .choose");
    if (status == KARST_OK && bot->loop && bot_follows(bot))
        return fail(error, KARST_REFUSED,
                    "the bot %s has a .loop, so it cannot have a .begin, .event, .result or .end",
                    bot->name);
    return status;
}

enum karst_status bot_named(const struct karst_bot *const *bots, const char *spec,
                            const struct karst_bot **bot, struct karst_error *error)
{
    char name[2 * KARST_MAX_NAME];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%.*s", (int)strcspn(spec, ":"), spec);
    struct guess guess = {.typed = text_trim(name)};
    for (; *bots; bots++) {
        if (guess_offer(&guess, (*bots)->name)) {
            *bot = *bots;
            return KARST_OK;
        }
    }
    guess_refuse(&guess, "bot", error);
    return KARST_REFUSED;
}

enum karst_status agent_seat(struct agent *agent, const struct karst_bot *bot, const char *argument,
                             const struct karst_setup *setup, int seat, struct karst_error *error)
{
    *agent = (struct agent){0};
    void *memory = calloc(1, bot->memory_size + 1);
    if (!memory)
        return fail_memory(error);
    struct karst_setup known = *setup;
    known.seed = 0;
    enum karst_status status =
        bot->open ? bot->open(memory, &known, seat, argument, error) : KARST_OK;
    if (status == KARST_OK)
        *agent = (struct agent){bot, memory, seat};
    else
        free(memory);
    return status;
}

enum karst_status agent_open(struct agent *agent, const struct karst_bot *const *bots,
                             const char *spec, const struct karst_setup *setup, int seat,
                             struct karst_error *error)
{
    *agent = (struct agent){0};
    const struct karst_bot *bot;
    if (bot_named(bots, spec, &bot, error) != KARST_OK)
        return KARST_REFUSED;
    const char *colon = strchr(spec, ':');
    return agent_seat(agent, bot, colon ? colon + 1 : "", setup, seat, error);
}

void agent_close(struct agent *agent)
{
    if (agent->bot && agent->bot->close)
        agent->bot->close(agent->memory);
    free(agent->memory);
    *agent = (struct agent){0};
}

static struct karst_dice dice_for(const struct agent *agent, const struct run *run, uint32_t turn)
{
    return karst_dice_open(karst_dice_key(run->setup.seed, DICE_BOT + agent->seat), turn);
}

void agent_begin(struct agent *agent, const struct run *run)
{
    struct karst_dice dice = dice_for(agent, run, 0);
    if (agent->bot && agent->bot->begin)
        agent->bot->begin(agent->memory, &dice);
    agent_follow(agent, run);
}

void agent_follow(struct agent *agent, const struct run *run)
{
    for (int i = 0; agent->bot && agent->bot->event && i < run->events->count; i++)
        if (seats_have(run->events->list[i].audience, agent->seat))
            agent->bot->event(agent->memory, &run->events->list[i]);
}

void agent_end(struct agent *agent, const struct run *run)
{
    if (agent->bot && agent->bot->result) {
        int64_t scores[KARST_MAX_SCORES] = {0};
        if (run->game->score)
            run->game->score(run->state, agent->seat, scores);
        agent->bot->result(agent->memory, run_observe(run, agent->seat), scores);
    }
    if (agent->bot && agent->bot->end)
        agent->bot->end(agent->memory, run->game->outcome(run->state));
}

void agents_follow(struct agent *agents, unsigned seats, const struct run *run,
                   const struct step *step)
{
    FOR_EACH_SEAT (seat, seats) {
        (step ? agent_follow : agent_begin)(&agents[seat], run);
        if (run_over(run))
            agent_end(&agents[seat], run);
    }
}

enum karst_status agent_check(const struct agent *agent, const struct run *run,
                              const struct karst_input *input, struct karst_error *error)
{
    enum karst_status status = run_check_ordinary(run, agent->seat, input, error);
    if (status != KARST_OK)
        error_prefix(error, "the bot %s gave an illegal input for turn %u", agent->bot->name,
                     (unsigned)run->turn + 1);
    return status;
}

enum karst_status agent_choose(struct agent *agent, struct run *run, struct karst_input *input,
                               struct karst_error *error)
{
    struct karst_dice dice = dice_for(agent, run, run->turn + 1);
    enum karst_status status = agent->bot->choose(agent->memory, run_observe(run, agent->seat),
                                                  agent->seat, &dice, input, error);
    return status == KARST_OK ? agent_check(agent, run, input, error) : status;
}
