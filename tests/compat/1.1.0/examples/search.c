/* Flat Monte Carlo search on libkarst: at each turn of a delve it tries every legal action on a
 * copy, has a bot play on from there, and takes the action that scores best. The copies have the
 * real game's dice, so this player sees the future.
 *
 *     cc search.c $(pkg-config --cflags --libs karst) -o search && ./search
 */
#include <inttypes.h>
#include <karst.h>
#include <stdio.h>

/* The first score that the bot reaches after an input, on a copy of the game. */
static int64_t roll_out(struct karst_session *copy, const struct karst_session *game,
                        struct karst_input input)
{
    int64_t scores[KARST_MAX_SCORES];
    karst_copy(copy, game, NULL);
    while (karst_play(copy, &input, NULL) == KARST_OK && !karst_outcome(copy))
        karst_bot_input(copy, 0, &input, NULL);
    karst_scores(copy, 0, scores);
    return scores[0];
}

int main(void)
{
    const struct karst_game *delve = karst_game_named("delve");
    const struct karst_bot *bots[] = {karst_bot_named(delve, "veteran")};
    struct karst_options options = {
        .size = sizeof options, .seed = 1, .settings = "depth=5", .bots = bots, .simulated = true};
    struct karst_session *game, *copy;
    struct karst_error error;
    if (karst_create(delve, &options, &game, &error) || karst_clone(game, &copy, &error)) {
        fprintf(stderr, "%s\n", error.message);
        karst_close(game);
        return 1;
    }
    struct karst_input input, best;
    karst_bot_input(game, 0, &best, NULL);
    int64_t best_score = roll_out(copy, game, best);
    printf("the bot alone scores %" PRId64 "\n", best_score);

    for (; !karst_outcome(game); karst_play(game, &best, NULL)) {
        karst_bot_input(game, 0, &best, NULL);
        for (int action = 0; action < karst_action_count(game); action++) {
            if (karst_action(game, 0, action, &input, NULL) != KARST_OK)
                continue;
            int64_t score = roll_out(copy, game, input);
            if (score > best_score) {
                best_score = score;
                best = input;
            }
        }
    }
    printf("with search it scores %" PRId64 "\n", best_score);
    karst_close(copy);
    karst_close(game);
    return 0;
}
