#include "replay/screen/input_router.h"

#include <string.h>

#include "core/sentence.h"

enum { MAX_NOTICE = 16384 };

bool router_is_pending(const struct input_router *router)
{
    return router->half[0] || router->confirmation[0];
}

void router_cancel(struct input_router *router)
{
    router->half[0] = router->confirmation[0] = '\0';
}

void router_describe(const struct input_router *router, struct scene *scene)
{
    scene->question = router->half[0] ? router->question : NULL;
    scene->confirmation = router->confirmation[0] ? router->confirmation : NULL;
    scene->commands = router->commands;
}

static void help(const struct input_router *router, const struct run *run)
{
    char words[MAX_NOTICE];
    struct karst_text text = TEXT(words);
    if (run && run->game->instructions) {
        run->game->instructions(&run->setup, &text);
        karst_say(&text, "\n\n");
    }
    display_say(router->display, SAID_NOTICE, "%s%s  quit          stop for now; the game is saved",
                words, router->commands ? router->commands : "");
}

/* Answers a request to look, if the line is one and the game's screen can. */
static bool describe(const struct input_router *router, const char *line)
{
    const struct picture *picture = display_picture(router->display);
    if (!picture_is_drawn(picture) || !picture->ui->describe ||
        !(sentence_is(line, "look") || sentence_is(line, "inventory") || strcmp(line, "i") == 0))
        return false;
    char words[MAX_NOTICE];
    struct karst_text text = TEXT(words);
    picture->ui->describe(&picture->frame, &text);
    display_say(router->display, SAID_NOTICE, "%s", words);
    return true;
}

static bool is_cancellation(const char *line)
{
    static const char *const words[] = {"cancel", "no", "stop", "never mind"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (sentence_is(line, words[i]))
            return true;
    return false;
}

static enum karst_status check(const struct input_router *router, const struct run *run, int seat,
                               const struct karst_input *input, struct karst_error *error)
{
    return (router->is_wizard ? run_check : run_check_ordinary)(run, seat, input, error);
}

/* Whether a tidy line with a slash is the game's: it parses, or its first word is in the help. */
static bool is_for_wizards(const struct karst_game *game, const char *line, const char *tidy)
{
    if (!game->is_for_wizards || text_command(tidy, "show") || text_command(tidy, "set"))
        return false;
    size_t length = strcspn(tidy, " ");
    for (const char *at = game->wizard_help; at && (at = strchr(at, '/')); at++)
        if (strcspn(at, " \n") == length && strncmp(at, tidy, length) == 0)
            return true;
    return sentence_parse_exactly(game, line, &(struct karst_input){0}, NULL) != KARST_MALFORMED;
}

/* A line that is refused leaves the question open, or the next try at an arrow's path would be
 * taken for a move. */
static enum route read_input(struct input_router *router, const struct run *run, int seat,
                             const char *line, struct karst_input *input, struct karst_error *error)
{
    char whole[sizeof router->half + TEXT_MAX_LINE + 1];
    struct karst_text command = TEXT(whole);
    enum karst_parse parsed = sentence_parse(run->game, router->half, line, &command, input, error);
    if (parsed == KARST_MALFORMED && router->half[0] && is_cancellation(line)) {
        router_cancel(router);
        display_say(router->display, SAID_NOTICE, "Cancelled.");
        return ROUTE_NOTHING;
    }
    if (parsed == KARST_MALFORMED ||
        (parsed == KARST_PARSED && check(router, run, seat, input, error)))
        return ROUTE_REFUSED;
    struct karst_text half = TEXT(router->half), question = TEXT(router->question);
    if (parsed == KARST_PARSED)
        return ROUTE_INPUT;
    karst_say(&half, "%s", whole);
    karst_say(&question, "%s", error->message);
    return ROUTE_NOTHING;
}

static enum route read_line(struct input_router *router, const struct run *run, int seat,
                            const char *line, struct karst_input *input, struct karst_error *error)
{
    static const char *const own[] = {"help", "?", "instructions", "quit",
                                      "exit", "q", "hint",         NULL};
    enum { LAST_HELP = 2, LAST_QUIT = 5 };
    char tidy[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(tidy);
    karst_say(&text, "%s", line);
    text_tidy(tidy);
    if (!tidy[0])
        return ROUTE_NOTHING;

    /* In a lobby "help!" is chat, and a game may have a "help me" of its own. */
    bool may_be_sentence =
        run && tidy[0] != '/' && input_parse(run->game, line, input, NULL) == KARST_MALFORMED;
    int which = 0;
    while (own[which] && strcmp(tidy + (tidy[0] == '/'), own[which]) != 0 &&
           !(may_be_sentence && sentence_is(tidy, own[which])))
        which++;
    if ((may_be_sentence || tidy[0] == '/') && describe(router, tidy + (tidy[0] == '/')))
        return ROUTE_NOTHING;
    if (which <= LAST_HELP) {
        help(router, run);
        return ROUTE_NOTHING;
    }
    if (which <= LAST_QUIT)
        return ROUTE_QUIT;
    if (own[which] || (tidy[0] == '/' && !(run && is_for_wizards(run->game, line, tidy))))
        return ROUTE_COMMAND;
    if (tidy[0] == '/' && !router->is_wizard)
        return fail(error, ROUTE_REFUSED, WIZARDS_ONLY);
    if (!run)
        return fail(error, ROUTE_REFUSED, "No game is under way.");
    return read_input(router, run, seat, line, input, error);
}

static enum route take_input(struct input_router *router, const struct run *run, int seat,
                             const struct karst_input *given, struct karst_input *input,
                             struct karst_error *error)
{
    if (!run)
        return fail(error, ROUTE_REFUSED, "No game is under way.");
    if (check(router, run, seat, given, error) != KARST_OK)
        return ROUTE_REFUSED;
    *input = *given;
    router_cancel(router);
    return ROUTE_INPUT;
}

enum route router_read(struct input_router *router, const struct run *run, int seat,
                       const struct answer *answer, struct karst_input *input,
                       struct karst_error *error)
{
    if (answer->kind == ANSWER_QUIT)
        return ROUTE_QUIT;
    if (answer->kind == ANSWER_AGREE && router->confirmation[0])
        return take_input(router, run, seat, &router->doubted, input, error);
    if (answer->kind == ANSWER_AGREE || answer->kind == ANSWER_CANCEL) {
        router_cancel(router);
        return ROUTE_NOTHING;
    }
    struct karst_text confirmation = TEXT(router->confirmation);
    enum route route = answer->kind == ANSWER_INPUT
                           ? take_input(router, run, seat, &answer->input, input, error)
                           : read_line(router, run, seat, answer->line, input, error);
    if (route != ROUTE_INPUT || answer->manner == MANNER_UNATTENDED)
        return route;
    router->doubted = *input;
    picture_confirm(display_picture(router->display), input, answer->manner == MANNER_TYPED,
                    &confirmation);
    return confirmation.length > 0 ? ROUTE_NOTHING : ROUTE_INPUT;
}
