/* The game table of Quest, with its settings, scores and metrics. */
#include "core/games/quest/actions.h"
#include "core/games/quest/rules.h"
#include "core/games/quest/view.h"

enum { SET_SECONDS, SET_GOAL };
enum { WON, OUT_OF_TIME };

static const struct karst_setting settings[] = {
    [SET_SECONDS] = {"seconds", "until the world ends; 0 for never", KARST_INTEGER, "1800",
                     .live = "0", .max = 5000000},
    [SET_GOAL] = {"goal", "with \"boss\", the Kiln King's death ends the world", KARST_CHOICE,
                  "boss", .live = "none", .choices = (const char *const[]){"none", "boss", NULL}},
    {0},
};

static void join(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    quest_seat_hero(&(struct quest_turn){state, dice, events}, seat);
}

static void leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct quest *)state)->heroes[seat].is_here = false;
}

/* An empty seat has a hero too, from whose place an onlooker can see an empty world. */
static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct quest *game = state;
    game->last_turn = (uint32_t)setup->settings[SET_SECONDS].number * TURNS_A_SECOND;
    game->ends_with_king = setup->settings[SET_GOAL].number;
    quest_make_land(&game->land, dice);
    for (int i = 0; i < MONSTERS; i++)
        quest_post_monster(game, i);
    for (int seat = 0; seat < HEROES; seat++) {
        join(game, seat, dice, seat < setup->seats ? events : NULL);
        game->heroes[seat].is_here = seat < setup->seats;
    }
}

static unsigned due(const void *state)
{
    unsigned seats = 0;
    for (int seat = 0; seat < HEROES; seat++)
        seats |= (unsigned)((const struct quest *)state)->heroes[seat].is_here << seat;
    return seats;
}

/* An order that has been overtaken, as by its target's death or the hero's, is allowed and comes to
 * nothing. In real time that is nobody's mistake. */
static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    const struct quest_hero *hero = &((const struct quest *)state)->heroes[seat];
    struct quest_command command;
    if (input->size == 0)
        return true;
    if (!quest_decode(input, &command, why))
        return false;
    if (command.verb == DO_BRING && !hero->is_new)
        return karst_say(why, "A character can be brought only on arriving.");
    return command.verb != DO_REVIVE || hero->body.health == 0 ||
           karst_say(why, "You are on your feet already.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct quest *game = state;
    const struct quest_turn turn = {game, dice, events};
    game->turn++;
    for (int seat = 0; seat < HEROES; seat++) {
        struct quest_command command;
        if (!game->heroes[seat].is_here)
            continue;
        if (inputs[seat].size > 0 && quest_decode(&inputs[seat], &command, NULL))
            quest_obey(&turn, seat, command);
        quest_move_hero(&turn, seat);
    }
    quest_move_monsters(&turn);
    quest_tend_items(&turn);
}

static int outcome(const void *state)
{
    const struct quest *game = state;
    if (game->ends_with_king && game->king_has_fallen)
        return WON;
    return game->last_turn > 0 && game->turn >= game->last_turn ? OUT_OF_TIME : KARST_PLAYING;
}

static void character(const void *state, int seat, struct karst_input *input)
{
    const struct quest_hero *hero = &((const struct quest *)state)->heroes[seat];
    *input =
        COMMAND(DO_BRING, {hero->weapon, hero->armour, hero->checkpoint, (int32_t)hero->feats});
}

static void haul(const void *state, int seat, struct karst_text *text)
{
    const struct quest_hero *hero = &((const struct quest *)state)->heroes[seat];
    karst_say(text, "%s, %s, %d of %d achievements", quest_item_names[WEAPON(hero->weapon)],
              quest_item_names[ARMOUR(hero->armour)], quest_feat_count(hero->feats), FEATS);
}

static void score(const void *state, int seat, int64_t *values)
{
    const struct quest_hero *hero = &((const struct quest *)state)->heroes[seat];
    values[0] = hero->points;
    values[1] = hero->kills;
    values[2] = hero->deaths;
}

enum { SECONDS, KILLS, DEATHS, WEAPON_HELD, ARMOUR_WORN, FEATS_EARNED, METRICS };

static const char *const metrics[METRICS + 1] = {
    [SECONDS] = "seconds",         [KILLS] = "kills",
    [DEATHS] = "deaths",           [WEAPON_HELD] = "best_weapon",
    [ARMOUR_WORN] = "best_armour", [FEATS_EARNED] = "achievements",
};

static void measure(const void *state, int64_t *values)
{
    const struct quest *game = state;
    uint32_t feats = 0;
    values[SECONDS] = game->turn / TURNS_A_SECOND;
    values[KILLS] = values[DEATHS] = values[WEAPON_HELD] = values[ARMOUR_WORN] = 0;
    for (const struct quest_hero *hero = game->heroes; hero < game->heroes + HEROES; hero++) {
        values[KILLS] += hero->kills;
        values[DEATHS] += hero->deaths;
        values[WEAPON_HELD] =
            hero->weapon > values[WEAPON_HELD] ? hero->weapon : values[WEAPON_HELD];
        values[ARMOUR_WORN] =
            hero->armour > values[ARMOUR_WORN] ? hero->armour : values[ARMOUR_WORN];
        feats |= hero->feats;
    }
    values[FEATS_EARNED] = quest_feat_count(feats);
}

static uint32_t earned(const void *state, const struct karst_event *event)
{
    (void)state;
    return event->kind == QUEST_EARNED ? UINT32_C(1) << event->args[0] : 0;
}

const struct karst_game quest_game = {
    .size = sizeof(struct karst_game),
    .name = "quest",
    .title = "Quest",
    .rules_version = 1,
    .tick_hz = TURNS_A_SECOND,
    .min_seats = 1,
    .max_seats = HEROES,
    .state_size = sizeof(struct quest),
    .outcomes = (const char *const[]){[WON] = "won", [OUT_OF_TIME] = "time", NULL},
    .events = quest_event_kinds,
    .start = start,
    .fields = quest_fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = quest_random,
    .parse = quest_parse,
    .format = quest_format,
    .words = quest_words,
    .settings = settings,
    .instructions = quest_instructions,
    .restore = quest_restore,
    .view_size = sizeof(struct quest_view),
    .observe = quest_observe,
    .view_fields = quest_view_fields,
    .join = join,
    .leave = leave,
    .character = character,
    .metrics = metrics,
    .measure = measure,
    .scores = (const char *const[]){"points", "kills", "-deaths", NULL},
    .score = score,
    .haul = haul,
    .feats = quest_feats,
    .earned = earned,
    .hash_every = 2 * TURNS_A_SECOND,
    .action_count = quest_action_count,
    .action = quest_action,
};
