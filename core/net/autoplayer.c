#include "core/net/autoplayer.h"

void autoplayer_close(struct autoplayer *bot)
{
    agent_close(&bot->agent);
}

void autoplayer_hear(struct autoplayer *bot, const struct karst_net_event *event)
{
    const struct agent *agent = &bot->agent;
    const struct karst_event *happened = event->game_event;
    if (event->kind == KARST_NET_MOVING ||
        (event->kind == KARST_NET_UNSEATED && event->player == bot->player))
        autoplayer_close(bot);
    else if (happened && !happened->is_predicted && agent->bot && agent->bot->event &&
             seats_have(happened->audience, agent->seat))
        agent->bot->event(agent->memory, happened);
}

enum karst_status autoplayer_choose(struct autoplayer *bot, struct net *net,
                                    struct karst_input *input, struct karst_error *error)
{
    struct karst_session *predicted = net_predicted(net);
    int seat = net_seat(net, bot->player);
    *input = (struct karst_input){0};
    if (seat < 0 || !predicted || !seats_have(run_due(predicted->run), seat) ||
        net_inputs_unshown(net, bot->player) > 0)
        return KARST_OK;
    struct run *run = predicted->run;
    if (!bot->agent.bot || bot->agent.seat != seat) {
        autoplayer_close(bot);
        enum karst_status status =
            agent_open(&bot->agent, bot->bots, bot->spec, &run->setup, seat, error);
        if (status != KARST_OK)
            return status;
        agent_begin(&bot->agent, net_confirmed(net)->run);
    } else if (bot->turn == run->turn) {
        return KARST_OK;
    }
    bot->turn = run->turn;
    return agent_choose(&bot->agent, run, input, error);
}
