#include "core/bot.h"

/* It keeps the function and not the table, which a clone of its session may outlive. */
struct memory {
    void (*random)(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
};

static enum karst_status remember_game(void *memory, const struct karst_setup *setup, int seat,
                                       const char *argument, struct karst_error *error)
{
    (void)seat, (void)argument, (void)error;
    ((struct memory *)memory)->random = setup->game->random;
    return KARST_OK;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)error;
    ((struct memory *)memory)->random(view, seat, dice, input);
    return KARST_OK;
}

const struct karst_bot random_bot = {
    .size = sizeof(struct karst_bot),
    .name = "random",
    .help = "plays any legal input",
    .memory_size = sizeof(struct memory),
    .open = remember_game,
    .choose = choose,
};
