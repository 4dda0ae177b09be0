/* A plug-in with no rules: a bot for karst's own Wumpus, from its rules version OLDEST on. */
#include <karst.h>

#ifndef OLDEST
#define OLDEST 1
#endif

static enum karst_status open_coward(void *memory, const struct karst_setup *setup, int seat,
                                     const char *argument, struct karst_error *error)
{
    (void)seat, (void)argument, (void)error;
    return setup->game->parse("climb", memory, NULL) == KARST_PARSED ? KARST_OK : KARST_REFUSED;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)view, (void)seat, (void)dice, (void)error;
    *input = *(struct karst_input *)memory;
    return KARST_OK;
}

static const struct karst_bot coward = {
    sizeof coward,      "coward", "climbs out at once", choose, sizeof(struct karst_input),
    .open = open_coward};
static const struct karst_bot *const bots[] = {&coward, NULL};

const struct karst_plugin karst_plugin_table = {
    .size = sizeof(struct karst_plugin), .bots = bots, .game = "wumpus", .oldest_rules = OLDEST};
