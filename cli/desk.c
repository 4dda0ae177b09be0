#include "cli/desk.h"

#include <string.h>
#include <strings.h>

enum { MAX_NOTICE = 16384 };

static void pass_line(void *screen, enum line_kind kind, const char *line)
{
    ((struct screen *)screen)->say(screen, kind, line);
}

static void pass_event(void *screen, const struct karst_event *event)
{
    ((struct screen *)screen)->hear(screen, event);
}

void desk_open(struct desk *desk, struct screen *screen, const char *commands)
{
    *desk = (struct desk){.screen = screen,
                          .transcript = {.say = pass_line, .hear = pass_event, .context = screen},
                          .commands = commands};
}

void desk_begin(struct desk *desk, const struct run *run, struct note note)
{
    desk->half[0] = '\0';
    desk->transcript.audience = transcript_audience(&run->setup, note);
    desk->screen->begin(desk->screen, &run->setup);
    transcript_step(&desk->transcript, run, NULL);
}

void desk_say(const struct desk *desk, enum line_kind kind, const char *format, ...)
{
    char words[MAX_NOTICE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    transcript_say(&desk->transcript, kind, words);
}

struct scene desk_scene(const struct desk *desk, struct run *run, int seat)
{
    int observer = seat >= 0 ? seat : seats_first(desk->transcript.audience);
    return (struct scene){.setup = &run->setup,
                          .view = run_observe(run, observer),
                          .turn = run->turn,
                          .due = run_due(run),
                          .seat = seat,
                          .question = desk->half[0] ? desk->question : NULL,
                          .outcome = run_outcome(run)};
}

const char *desk_command(const char *line, const char *name)
{
    while (text_space(line))
        line += text_space(line);
    line += *line == '/';
    if (strncasecmp(line, name, strlen(name)) != 0)
        return NULL;
    line += strlen(name);
    return !*line || *line == '#' || text_space(line) ? line + text_space(line) : NULL;
}

static void help(const struct desk *desk, const struct run *run)
{
    char words[MAX_NOTICE];
    struct karst_text text = TEXT(words);
    if (run && run->game->instructions) {
        run->game->instructions(&run->setup, &text);
        karst_say(&text, "\n\n");
    }
    desk_say(desk, SAID_NOTICE, "%s%s  quit          stop for now; the game is saved", words,
             desk->commands ? desk->commands : "");
}

/* A line that does not complete the half before it may stand by itself. One that is refused leaves
 * the question open, or the next try at an arrow's path would be taken for a move. */
static enum desk_reading read_input(struct desk *desk, const struct run *run, int seat,
                                    const char *line, struct karst_input *input,
                                    struct karst_error *error)
{
    char whole[sizeof desk->half + TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(whole);
    karst_say(&text, "%s %s", desk->half, line);
    if (input_parse(run->game, whole, input, NULL) != KARST_MALFORMED ||
        input_parse(run->game, line, input, NULL) == KARST_MALFORMED)
        line = whole;

    enum karst_parse parsed = input_parse(run->game, line, input, error);
    if (parsed == KARST_MALFORMED || (parsed == KARST_PARSED && run_check(run, seat, input, error)))
        return DESK_REFUSED;
    struct karst_text half = TEXT(desk->half), question = TEXT(desk->question);
    if (parsed == KARST_PARSED)
        return DESK_INPUT;
    karst_say(&half, "%s", line);
    karst_say(&question, "%s", error->message);
    return DESK_NOTHING;
}

enum desk_reading desk_read(struct desk *desk, const struct run *run, int seat, const char *line,
                            struct karst_input *input, struct karst_error *error)
{
    static const char *const own[] = {"help", "?", "instructions", "quit",
                                      "exit", "q", "hint",         NULL};
    enum { LAST_HELP = 2, LAST_QUIT = 5 };
    char tidy[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(tidy);
    karst_say(&text, "%s", line);
    text_tidy(tidy);
    if (!tidy[0])
        return DESK_NOTHING;

    int which = 0;
    while (own[which] && strcmp(tidy + (tidy[0] == '/'), own[which]) != 0)
        which++;
    if (which <= LAST_HELP) {
        help(desk, run);
        return DESK_NOTHING;
    }
    if (which <= LAST_QUIT)
        return DESK_QUIT;
    if (own[which] || tidy[0] == '/')
        return DESK_COMMAND;
    if (!run)
        return fail(error, DESK_REFUSED, "No game is under way.");
    return read_input(desk, run, seat, tidy, input, error);
}
