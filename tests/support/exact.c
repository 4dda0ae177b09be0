#include "tests/support/exact.h"

#include <math.h>

static const char *const figures[] = {"outcomes.won",           "outcomes.eaten",
                                      "outcomes.pit",           "outcomes.shot_self",
                                      "outcomes.out_of_arrows", "metrics.turns"};
enum { TURNS = COUNT(figures) - 1 };

static const double *exact_for(const char *bot)
{
    static const double blind[] = {0, 1.0 / 3, 2.0 / 3, 0, 0, 8.066193};
    static const double nose[] = {0.32435559, 0.14811137, 0.51519024, 0, 0.01234280, 6.935770};
    static const double wild[] = {0.19323160, 0.07786801, 0.14036491,
                                  0.57774133, 0.01079415, 2.839782};
    return strcmp(bot, "blind") == 0 ? blind : strcmp(bot, "nose") == 0 ? nose : wild;
}

double exact_worst_error(json_t *line)
{
    const double *exact = exact_for(json_text_at(line, "bot"));
    double worst = 0, games = json_number_at(line, "games");
    for (int i = 0; i <= TURNS; i++) {
        json_t *figure = json_at(line, figures[i]);
        double gap = fabs(json_number_at(figure, i == TURNS ? "mean" : "rate") - exact[i]);
        double deviation =
            i == TURNS ? json_number_at(figure, "sd") : sqrt(exact[i] * (1 - exact[i]));
        if (exact[i] == 0)
            assert_near(gap, 0, 0);
        else
            worst = fmax(worst, gap / deviation * sqrt(games));
    }
    return worst;
}

double exact_coverage(const char *bot, int batches, int games)
{
    const double *exact = exact_for(bot);
    const char *out = sh_ok("karst sim wumpus --bot %s --games %d --sweep seed=0..%d --json", bot,
                            games, batches - 1);
    int covered = 0, intervals = 0;
    for (int batch = 0; batch < batches; batch++) {
        size_t length = strcspn(out, "\n");
        json_t *line = json_loadb(out, length, 0, NULL);
        require(line);
        out += length + 1;
        for (int i = 0; i <= TURNS; i++) {
            json_t *figure = json_at(line, figures[i]);
            intervals += exact[i] > 0;
            covered += exact[i] > 0 && json_number_at(figure, "low") <= exact[i] &&
                       exact[i] <= json_number_at(figure, "high");
        }
        json_decref(line);
    }
    return (double)covered / intervals;
}
