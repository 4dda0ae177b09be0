#include "cli/commands/flags/comparison.h"

#include "cli/base/catalog.h"
#include "cli/commands/flags/setup.h"

enum { DEFAULT_MAX_TURNS = 100000 };

static enum karst_status take_request(struct variant *variant, const struct request *request,
                                      struct karst_error *error)
{
    _Static_assert(sizeof variant->spec_storage == sizeof request->bots, "they are copied whole");
    memcpy(variant->spec_storage, request->bots, sizeof request->bots);
    for (int seat = 0; seat < request->setup.seats; seat++)
        variant->specs[seat] = variant->spec_storage[seat];
    variant->setup = request->setup;
    return setup_settle(&variant->setup, error);
}

/* The bot takes every seat that --players has not given to another. */
static enum karst_status add_variant(struct comparison *comparison, const struct request *asked,
                                     const char *bot, struct karst_error *error)
{
    if (comparison->variant_count == COMPARISON_MAX_VARIANTS)
        return fail(error, KARST_REFUSED, "at most %d bots can be compared",
                    COMPARISON_MAX_VARIANTS);
    struct variant *variant = &comparison->variants[comparison->variant_count++];
    struct request request = *asked;
    int own_seat = -1;
    for (int seat = 0; seat < request.setup.seats; seat++) {
        if (request.bots[seat][0])
            continue;
        if (request_bot(&request, seat, bot, error) != KARST_OK)
            return KARST_REFUSED;
        own_seat = seat;
    }
    if (own_seat < 0 && comparison->variant_count > 1)
        return fail(error, KARST_REFUSED,
                    "--players leaves no seat for the bots to be compared in");
    variant->name = own_seat < 0       ? variant->spec_storage[0]
                    : strchr(bot, ':') ? variant->spec_storage[own_seat]
                                       : variant->setup.players[own_seat].bot;
    return take_request(variant, &request, error);
}

/* A variant is named after the bot in its first seat. */
static enum karst_status add_rotations(struct comparison *comparison, const struct request *asked,
                                       const char *list, struct karst_error *error)
{
    char typed[TEXT_MAX_LINE], *rest = typed;
    const char *bots[KARST_MAX_SEATS];
    int count = 0;
    karst_say((struct karst_text[]){TEXT(typed)}, "%s", list);
    while (rest && count < KARST_MAX_SEATS)
        bots[count++] = text_trim(strsep(&rest, ","));
    const struct karst_game *game = asked->setup.game;
    if (game->max_seats == 1 || !game->score)
        return fail(error, KARST_REFUSED, "%s does not rank players against each other",
                    game->name);
    if (count == 1 || rest)
        return fail(error, KARST_REFUSED, "it takes 2 to %d bots, with commas between",
                    game->max_seats);
    comparison->is_contest = true;
    for (int rotation = 0; rotation < count; rotation++) {
        struct request request = *asked;
        if (setup_seats(&request.setup, count, error) != KARST_OK)
            return KARST_REFUSED;
        for (int seat = 0; seat < count; seat++)
            if (request_bot(&request, seat, bots[contest_bot(count, rotation, seat)], error))
                return KARST_REFUSED;
        struct variant *variant = &comparison->variants[comparison->variant_count++];
        variant->name =
            strchr(bots[rotation], ':') ? variant->spec_storage[0] : variant->setup.players[0].bot;
        if (take_request(variant, &request, error) != KARST_OK)
            return KARST_REFUSED;
    }
    return KARST_OK;
}

static enum karst_status read_contest(struct comparison *comparison, const struct request *asked,
                                      const struct args *args, struct karst_error *error)
{
    static const char *const others[] = {"bot", "players",   "where", "disagree",
                                         "top", "histogram", "show"};
    for (size_t i = 0; i < COUNT(others); i++)
        if (args_has(args, others[i]))
            return fail(error, KARST_REFUSED, "--versus does not go with --%s", others[i]);
    enum karst_status status = add_rotations(comparison, asked, args_text(args, "versus"), error);
    if (status != KARST_OK)
        error_prefix(error, "--versus");
    return status;
}

static enum karst_status read_bots(struct comparison *comparison, const struct request *asked,
                                   const struct args *args, struct karst_error *error)
{
    int place = 0;
    const char *bot = args_each(args, "bot", &place);
    if (!bot)
        bot = catalog_default_bot(asked->setup.game)->name;
    for (; bot; bot = args_each(args, "bot", &place))
        if (add_variant(comparison, asked, bot, error) != KARST_OK)
            return KARST_REFUSED;
    return KARST_OK;
}

enum karst_status read_comparison(struct comparison *comparison, const struct args *args,
                                  struct karst_error *error)
{
    static const char *const responses[] = {"stop", "lose", NULL};
    struct request asked;
    int64_t max_turns = DEFAULT_MAX_TURNS;
    int response = 0;
    if (read_setup_flags(&asked, args, args->operands[0], SETUP_SIMULATED, 1, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error) ||
        args_choice(args, "on-illegal", responses, &response, error))
        return KARST_REFUSED;
    *comparison = (struct comparison){.bots = catalog_bots(asked.setup.game),
                                      .max_turns = (uint32_t)max_turns,
                                      .forgiving = response == 1,
                                      .logged = args_has(args, "record")};
    if ((args_has(args, "versus") ? read_contest : read_bots)(comparison, &asked, args, error))
        return KARST_REFUSED;
    comparison_settle(comparison);
    return KARST_OK;
}
