#include "cli/board/score_page.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/web/page.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/scores/standings.h"

/* For our own markup and numbers. Names of any kind go through page_text(). */
static void KARST_PRINTF(2, 3) markup(struct buffer *page, const char *format, ...)
{
    char line[512];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    page_markup(page, line);
}

/* A name such as "arrows_left", as words. */
static void put_words(struct buffer *page, const char *name)
{
    for (; *name; name++)
        page_text(page, (char[]){(char)(*name == '_' ? ' ' : *name), '\0'});
}

static void put_tabs(struct buffer *page, const struct score_store *store,
                     const struct leaderboard *shown)
{
    page_markup(page, "<nav aria-label=\"Games and rules\">\n");
    for (size_t i = 0; i < store->leaderboard_count; i++) {
        const struct leaderboard *leaderboard = &store->leaderboards[i];
        if (i == 0 || !game_is_same(leaderboard[-1].game, leaderboard->game))
            page_between(page, "<div><h2>", leaderboard->game->title, "</h2>\n");
        page_between(page, "<a href=\"?game=", leaderboard->game->name, "&amp;preset=");
        page_between(page, "", leaderboard->preset,
                     leaderboard == shown ? "\" aria-current=\"page\">" : "\">");
        page_text(page, leaderboard->preset);
        markup(page, " <small>%d<span class=\"unseen\"> row%s</span></small></a>\n",
               leaderboard->count, text_plural(leaderboard->count));
        if (i + 1 == store->leaderboard_count ||
            !game_is_same(leaderboard[1].game, leaderboard->game))
            page_markup(page, "</div>\n");
    }
    page_markup(page, "</nav>\n");
}

static void put_row(struct buffer *page, const struct leaderboard *leaderboard, int index)
{
    const struct score *row = &leaderboard->rows[index];
    char digest[DIGEST_HEX_SIZE];
    sodium_bin2hex(digest, sizeof digest, row->digest, DIGEST_SIZE);
    markup(page, "<tr><td><b>%d</b><td><a href=\"games/%s\">", index + 1, digest);
    page_between(page, "<span class=\"unseen\">Replay: </span><bdi>", SAFE(row->name),
                 "</bdi></a><small>");
    /* The outcome is the whole game's, so it is shown only for a single player. */
    if (row->seats > 1)
        markup(page, "one of %d", row->seats);
    else
        put_words(page, row->outcome);
    markup(page, ", %s&nbsp;turn%s</small>", GROUPED(row->turns), text_plural(row->turns));
    for (int column = 0; leaderboard->game->scores[column]; column++)
        markup(page, "<td>%" PRId64, row->scores[column]);
    page_markup(page, "\n");
}

static void put_leaderboard(struct buffer *page, const struct leaderboard *leaderboard)
{
    const struct karst_preset *preset = setup_presets(leaderboard->game);
    while (strcmp(preset->name, leaderboard->preset) != 0)
        preset++;
    page_between(page, "<main class=\"card\">\n<h2 id=\"shown\">", leaderboard->game->title, ", ");
    page_between(page, "", preset->name, " rules</h2>\n");
    page_between(page, "<p class=\"aside\">", preset->help ? preset->help : "", "</p>\n");
    if (leaderboard->count == 0) {
        page_markup(page,
                    "<p class=\"vacant\">No game has been posted yet. First place is there for "
                    "the taking.</p>\n</main>\n");
        return;
    }
    page_markup(page, "<table aria-labelledby=\"shown\">\n<thead><tr><th scope=\"col\" "
                      "aria-label=\"place\">#<th scope=\"col\">name");
    for (int column = 0; leaderboard->game->scores[column]; column++) {
        page_markup(page, "<th scope=\"col\">");
        put_words(page, scores_column(leaderboard->game, column));
    }
    page_markup(page, "\n<tbody>\n");
    for (int i = 0; i < leaderboard->count; i++)
        put_row(page, leaderboard, i);
    page_markup(page, "</table>\n</main>\n");
}

void score_page_write(struct buffer *page, const struct score_store *store,
                      const struct leaderboard *shown)
{
    char title[256];
    struct karst_text text = TEXT(title);
    karst_say(&text, "%s, %s rules: karst board", shown->game->title, shown->preset);
    page_begin(page, title);
    page_markup(page, "<div class=\"board\">\n<header><h1>karst <span>board</span></h1>\n"
                      "<p class=\"aside\">Every score here was found by replaying its game. "
                      "Pick a row to watch it.</p></header>\n");
    put_tabs(page, store, shown);
    put_leaderboard(page, shown);
    page_between(page,
                 "<footer class=\"aside\"><p>To join in, with this page's address:</p>\n"
                 "<code>karst play ",
                 shown->game->name, " <span>--rules ");
    page_between(page, "", shown->preset, "</span> <span>--board URL</span></code>\n");
    page_markup(page, "<p>A replay proves the moves, not that they were made blind: whoever knows "
                      "the seed knows what is hidden.</p>\n"
                      "<p><a href=\"scores.json\">These scores as JSON</a></p></footer>\n</div>\n");
    page_end(page);
}

void score_page_refuse(struct buffer *page, const char *path, const char *reason)
{
    page_begin(page, "karst board");
    page_markup(page, "<div class=\"board\">\n<header><h1>karst <span>board</span></h1></header>\n"
                      "<main class=\"card\">\n<h2>That cannot be shown</h2>\n");
    page_between(page, "<p class=\"vacant\">Sorry: ", reason, ".</p>\n</main>\n");
    /* The link is relative, since a proxy may have put the board under any path. */
    page_markup(page, "<footer class=\"aside\"><p><a href=\"./");
    for (const char *at = path + (*path == '/'); (at = strchr(at, '/')); at++)
        page_markup(page, "../");
    page_markup(page, "\">Back to the scores</a></p></footer>\n</div>\n");
    page_end(page);
}
