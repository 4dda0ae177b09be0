/* The game table of Crawl, with its settings, scores and metrics. */
#include <string.h>

#include "core/games/crawl/rules.h"

static const char *const roles[] = {"warden", "poacher", "apothecary", "any", "ask", NULL};

static const struct karst_setting settings[] = {
    [CRAWL_SET_ROLE] = {"role",
                        "who you are; \"any\" goes by the seed, and \"ask\" lets you choose",
                        KARST_CHOICE, "any", .live = "ask", .choices = roles},
    [CRAWL_SET_MAX_TURNS] = {"max_turns",
                             "turns of game time before it is too late; 0 for no limit",
                             KARST_INTEGER, "20000", .live = "0", .max = MAX_TIME},
    [CRAWL_SET_LEVEL] = {"level", "a level file, to play as a dungeon of one level", KARST_FILE, "",
                         .max = MAX_LEVEL_FILE},
    {0},
};

static unsigned due(const void *state)
{
    (void)state;
    return 1;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)seat;
    return crawl_allows_input(&((const struct crawl *)state)->view, input, why);
}

static int outcome(const void *state)
{
    return ((const struct crawl *)state)->outcome;
}

static void observe(const void *state, int seat, void *view)
{
    (void)seat;
    memcpy(view, &((const struct crawl *)state)->view, sizeof(struct crawl_view));
}

static bool is_for_wizards(const struct karst_input *input)
{
    return input->size > 0 && input->bytes[0] < VERBS &&
           crawl_verbs[input->bytes[0]].name[0] == '/';
}

static const char *const scores[] = {"score", "depth", "-time", NULL};

static void score(const void *state, int seat, int64_t *values)
{
    (void)seat;
    const struct crawl *game = state;
    values[0] = crawl_score(game);
    values[1] = game->deepest;
    values[2] = game->time;
}

enum { DEPTH, SCORE, KILLS, LEVEL, STEPS, TIME, GOLD, ROLE, CAUSE, METRICS };

static const char *const metrics[METRICS + 1] = {
    [DEPTH] = "depth", [SCORE] = "score", [KILLS] = "kills",
    [LEVEL] = "level", [STEPS] = "steps", [TIME] = "game_time",
    [GOLD] = "gold",   [ROLE] = "role",   [CAUSE] = "cause",
};

/* The metric `cause` counts items by their class. */
enum { SURVIVED = CAUSE_HUNGER + 1 };

static void measure(const void *state, int64_t *values)
{
    const struct crawl *game = state;
    values[DEPTH] = game->deepest;
    values[SCORE] = crawl_score(game);
    values[KILLS] = game->hero.kills;
    values[LEVEL] = game->hero.level;
    values[STEPS] = game->steps;
    values[TIME] = game->time;
    values[GOLD] = game->hero.gold;
    values[ROLE] = game->hero.role;
    values[CAUSE] = game->outcome == CRAWL_DIED ? game->cause : SURVIVED;
    if (game->cause >= CAUSE_ITEM && game->cause < CAUSE_TERRAIN)
        values[CAUSE] = CAUSE_ITEM + crawl_item_kinds[game->cause - CAUSE_ITEM].class;
}

static const char *cause_name(int cause)
{
    if (cause < CAUSE_ITEM)
        return cause < crawl_monster_kind_count ? crawl_monster_kinds[cause].name : NULL;
    if (cause < CAUSE_TERRAIN)
        return cause - CAUSE_ITEM < CLASSES ? crawl_classes[cause - CAUSE_ITEM].name : NULL;
    if (cause < CAUSE_TERRAIN + TERRAIN_KINDS)
        return crawl_terrains[cause - CAUSE_TERRAIN].name;
    return cause == CAUSE_HUNGER ? "hunger" : cause == SURVIVED ? "none" : NULL;
}

static const char *metric_name(int metric, int value)
{
    if (metric == ROLE)
        return value < ROLES ? roles[value] : NULL;
    return metric == CAUSE ? cause_name(value) : NULL;
}

static void haul(const void *state, int seat, struct karst_text *text)
{
    (void)seat;
    const struct crawl *game = state;
    if (game->outcome == CRAWL_WON || game->outcome == CRAWL_ESCAPED)
        karst_say(text, "%s%d gold", game->gear.has_prize ? "the Wellspring Pearl and " : "",
                  game->hero.gold);
}

static const char *const outcomes[] = {"won", "died", "escaped", "time", NULL};

const struct karst_game crawl_game = {
    .size = sizeof(struct karst_game),
    .name = "crawl",
    .title = "Crawl",
    .rules_version = 1,
    .min_seats = 1,
    .max_seats = 1,
    .state_size = sizeof(struct crawl),
    .outcomes = outcomes,
    .events = crawl_event_kinds,
    .start = crawl_start,
    .fields = crawl_fields,
    .due = due,
    .check = check,
    .apply = crawl_apply,
    .outcome = outcome,
    .random = crawl_random,
    .parse = crawl_parse,
    .format = crawl_format,
    .words = crawl_words,
    .settings = settings,
    .instructions = crawl_instructions,
    .restore = crawl_restore,
    .view_size = sizeof(struct crawl_view),
    .observe = observe,
    .view_fields = crawl_view_fields,
    .metrics = metrics,
    .measure = measure,
    .metric_name = metric_name,
    .scores = scores,
    .score = score,
    .haul = haul,
    .feats = crawl_feats,
    .earned = crawl_earned,
    .hash_every = 64,
    .action_count = crawl_action_count,
    .action = crawl_action,
    .is_case_sensitive = true,
    .is_for_wizards = is_for_wizards,
    .wizard_help =
        "  /map          show the whole level      /identify    know all that you carry\n"
        "  /level N      go to a level, 1 to 19    /teleport X Y\n"
        "  /create NAME  call up a monster         /wish NAME   get an item\n",
    .check_file = crawl_check_level_file,
};
