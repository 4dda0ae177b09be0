/* The start of a game, and the playing of one command. */
#include "core/games/crawl/rules.h"

/* Within each disguised class, every kind takes the look of some other row. */
static void shuffle_looks(struct crawl *game, struct karst_dice *dice)
{
    for (int class = 0; class < CLASSES; class ++) {
        uint8_t rows[MAX_ITEM_KINDS];
        int count = 0;
        for (int kind = 0; kind < crawl_item_kind_count; kind++) {
            if (crawl_item_kinds[kind].class != class || crawl_item_kinds[kind].since > game->rules)
                continue;
            rows[count++] = (uint8_t)kind;
            int other = crawl_classes[class].is_disguised ? rows[karst_below(dice, count)] : kind;
            game->looks[kind] = game->looks[other];
            game->looks[other] = (uint8_t)kind;
        }
    }
}

void crawl_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                 struct karst_events *events)
{
    struct crawl *game = state;
    struct crawl_turn turn = {game, dice, .events = events};
    size_t size;
    const char *file = karst_file(setup, CRAWL_SET_LEVEL, &size);
    game->rules = (int)setup->game->rules_version;
    game->max_time = (uint32_t)setup->settings[CRAWL_SET_MAX_TURNS].number;
    game->is_own_level = file != NULL;
    game->outcome = KARST_PLAYING;

    struct karst_stream stream;
    shuffle_looks(game, karst_stream_open(&stream, dice, STREAM_LOOKS));
    int role = (int)setup->settings[CRAWL_SET_ROLE].number;
    game->may_choose_role = role == ROLE_ASK;
    if (role == ROLE_ANY)
        role = (int)karst_below(karst_stream_open(&stream, dice, STREAM_ROLE), ROLES);
    /* A warden knows no looks, so a player who goes on to choose has learnt nothing from it. */
    crawl_take_role(game, role == ROLE_ASK ? ROLE_WARDEN : role);

    crawl_tell(&turn, file ? EVENT_BEGAN_OWN : EVENT_BEGAN, (struct crawl_news){0});
    if (file)
        game->depth =
            (uint8_t)crawl_make_own_level(&game->levels[0], file, size, game->rules, dice);
    crawl_enter_level(&turn, 0, TERRAIN_STAIRS_UP);
    TELL(&turn, BECAME, .detail = game->hero.role);
    crawl_perceive(&turn);
    crawl_update_view(game);
}

/* "down" and "up" travel to stairs that are not underfoot. */
static bool take_stairs(struct crawl_turn *turn, int verb)
{
    int square = crawl_stairs_for(&turn->game->view, verb);
    bool is_there = square == turn->game->hero.body.square;
    turn->is_long = !is_there;
    if (is_there)
        crawl_take_stairs(turn);
    else
        crawl_travel(turn, square);
    return is_there;
}

/* False if the command has passed its own time, or takes none. */
static bool obey(struct crawl_turn *turn, struct crawl_command command)
{
    if (command.verb == VERB_KICK)
        command.direction = (uint8_t)crawl_steer(turn, command.direction);
    int next = square_next(turn->game->hero.body.square, command.direction);
    turn->is_long = command.verb >= VERB_RUN && command.verb <= VERB_REST;
    /* clang-format off */
    switch (command.verb) {
    case VERB_MOVE:    crawl_step(turn, command.direction); return true;
    case VERB_RUN:     crawl_run(turn, command.direction); return false;
    case VERB_TRAVEL:  crawl_travel(turn, command.square); return false;
    case VERB_EXPLORE: crawl_explore(turn); return false;
    case VERB_SEARCH:  crawl_keep_searching(turn, command.number); return false;
    case VERB_REST:    crawl_rest(turn); return false;
    case VERB_WAIT:    return true;
    case VERB_PICKUP:  crawl_pick_up(turn, command.number); return true;
    case VERB_DROP:    crawl_drop(turn, command.slot); return true;
    case VERB_WIELD:
    case VERB_WEAR:    crawl_equip(turn, command.slot); return true;
    case VERB_REMOVE:  crawl_unequip(turn, command.slot); return true;
    case VERB_EAT:
    case VERB_QUAFF:
    case VERB_READ:    crawl_consume(turn, command.slot); return true;
    case VERB_ZAP:     crawl_zap(turn, command.slot, command.direction); return true;
    case VERB_THROW:   crawl_throw(turn, command.slot, command.direction); return true;
    case VERB_APPLY:   crawl_apply_tool(turn, command.slot); return true;
    case VERB_OPEN:    crawl_open(turn, next); return true;
    case VERB_CLOSE:   crawl_close(turn, next); return true;
    case VERB_KICK:    crawl_kick(turn, next); return true;
    case VERB_ATTACK:  crawl_strike(turn, command.direction); return true;
    case VERB_DOWN:
    case VERB_UP:      return take_stairs(turn, command.verb);
    case VERB_DRINK:   crawl_drink(turn); return true;
    case VERB_BECOME:
        crawl_take_role(turn->game, command.number);
        TELL(turn, BECAME, .detail = command.number);
        return false;
    default:           crawl_obey_wizard(turn, command); return false;
    }
    /* clang-format on */
}

void crawl_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                 struct karst_events *events)
{
    struct crawl *game = state;
    struct crawl_turn turn = {game, dice, .events = events};
    struct crawl_command command;
    crawl_decode(&inputs[0], &command);
    game->may_choose_role = false;
    if (obey(&turn, command))
        crawl_pass_time(&turn);
    else if (turn.steps == 0)
        crawl_perceive(&turn);
    crawl_update_view(game);
}
