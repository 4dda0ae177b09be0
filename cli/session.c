#include "cli/session.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "core/number.h"

enum { BOT_PAUSE_MS = 500 };

#define HINT_HELP "  hint          ask a bot's advice; the game is then unranked\n"
#define WIZARD_HELP                                                       \
    "  /show [PATH]  look at the state, or at the fields that begin so\n" \
    "  /set PATH N   change a field; after either of these the game is unranked\n"

static const char *advisor_for(const struct karst_game *game)
{
    for (const struct karst_bot *const *bot = catalog_bots(game); *bot; bot++)
        if ((*bot)->advise)
            return (*bot)->name;
    return NULL;
}

enum karst_status local_open(struct session *session, struct request *request, struct note note,
                             struct karst_error *error)
{
    *session = (struct session){.note = note};
    struct karst_setup *setup = &request->setup;
    enum karst_status status = setup_settle(setup, error);
    if (status == KARST_OK)
        status = run_open(&session->run, setup, RUN_WITH_EVENTS, error);
    for (int seat = 0; seat < setup->seats && status == KARST_OK; seat++) {
        const char *spec = request->bots[seat][0] ? request->bots[seat] : advisor_for(setup->game);
        if (spec)
            status = agent_open(&session->agents[seat], catalog_bots(setup->game), spec, setup,
                                seat, error);
    }
    return status;
}

void local_close(struct session *session)
{
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_close(&session->agents[seat]);
    writer_close(&session->writer);
    run_close(&session->run);
}

static void tell(struct session *session, const struct step *step)
{
    transcript_step(&session->desk.transcript, &session->run, step);
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_follow(&session->agents[seat], &session->run);
}

/* Puts everything on the disk, with the end if the game has come to it. */
static enum karst_status save(struct session *session, struct karst_error *error)
{
    if (run_over(&session->run))
        writer_end(&session->writer, &session->run, END_FINISHED);
    return writer_commit(&session->writer, error);
}

enum karst_status session_begin(struct session *session, struct screen *screen,
                                struct playback *past, struct karst_error *error)
{
    struct run *run = &session->run;
    struct writer *writer = &session->writer;
    bool hints = advisor_for(run->game), is_new = writer->size == 0;
    desk_open(&session->desk, screen,
              session->wizard ? (hints ? HINT_HELP WIZARD_HELP : WIZARD_HELP)
                              : (hints ? HINT_HELP : ""));
    run_start(run);
    if (is_new)
        writer_game(writer, run, session->note);
    enum karst_status status = writer_commit(writer, error);
    if (status != KARST_OK)
        return status;
    desk_begin(&session->desk, run, session->note);
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_begin(&session->agents[seat], run);

    while (status == KARST_OK && past && playback_next(past)) {
        if (past->record.type != RECORD_STEP)
            continue;
        if ((status = run_apply(run, &past->step, error)) != KARST_OK)
            return status;
        if (is_new)
            writer_step(writer, run, &past->step);
        status = writer_spill(writer, error);
        tell(session, &past->step);
    }
    return status == KARST_OK ? save(session, error) : status;
}

/* A step is on the disk before anyone sees what came of it. */
static enum karst_status advance(struct session *session, const struct step *step,
                                 struct karst_error *error)
{
    enum karst_status status = run_apply(&session->run, step, error);
    if (status != KARST_OK)
        return status;
    writer_step(&session->writer, &session->run, step);
    if ((status = save(session, error)) == KARST_OK)
        tell(session, step);
    return status;
}

static enum karst_status give_hint(struct session *session, int seat, struct karst_error *error)
{
    struct run *run = &session->run;
    struct agent *advisor = &session->agents[seat];
    if (!advisor->bot)
        return fail(error, KARST_REFUSED, "No bot gives hints for %s.", run->game->title);
    struct karst_input input;
    enum karst_status status = agent_choose(advisor, run, &input, error);
    if (status == KARST_OK)
        status = advance(session, &(struct step){.kind = STEP_HINT, .seat = seat}, error);
    if (status != KARST_OK)
        return status;
    char words[8192];
    struct karst_text text = TEXT(words);
    advisor->bot->advise(advisor->memory, run_observe(run, seat), &text);
    bool open_line = text.length > 0 && words[text.length - 1] != '\n';
    karst_say(&text, "%sThe %s would: ", open_line ? "\n" : "", advisor->bot->name);
    run->game->format(&input, &text);
    desk_say(&session->desk, SAID_NOTICE, "%s", words);
    return KARST_OK;
}

static enum karst_status wizard_show(struct session *session, const char *prefix,
                                     struct karst_error *error)
{
    enum { WIDTH = 76 };
    const struct run *run = &session->run;
    enum karst_status status = advance(session, &(struct step){.kind = STEP_SHOW}, error);
    char row[2 * WIDTH + 16], path[KARST_MAX_PATH + 1];
    struct karst_text text = TEXT(row);
    for (uint32_t i = 0; i < run->fields.count && status == KARST_OK; i++) {
        struct field field = fields_at(&run->fields, i);
        if (strncmp(field_path(field, path), prefix, strlen(prefix)) != 0)
            continue;
        if (text.length > 0 && text.length + strlen(path) + sizeof "  =100" > WIDTH) {
            desk_say(&session->desk, SAID_NOTICE, "%s", row);
            text = TEXT(row);
        }
        karst_say(&text, "%s%s=%" PRId64, text.length ? "  " : "", path,
                  field_get(field, run->state));
    }
    if (status == KARST_OK)
        desk_say(&session->desk, SAID_NOTICE, "%s",
                 text.length ? row : "No field begins like that.");
    return status;
}

static enum karst_status wizard_set(struct session *session, char *words, struct karst_error *error)
{
    size_t length = strcspn(words, " =");
    const char *value = words + length + strspn(words + length, " =");
    if (!*value)
        return fail(error, KARST_REFUSED, "Write /set PATH VALUE; /show lists the paths.");
    words[length] = '\0';
    struct step step = {.kind = STEP_EDIT};
    uint32_t index;
    if (fields_find(&session->run.fields, words, &index, error) != KARST_OK)
        return KARST_REFUSED;
    struct field field = fields_at(&session->run.fields, index);
    field_path(field, step.path);
    if (number_whole(value, field.span->min, field.span->max, &step.value, error) != KARST_OK)
        return KARST_REFUSED;
    return advance(session, &step, error);
}

static enum karst_status obey(struct session *session, int seat, const char *line,
                              struct karst_error *error)
{
    const char *show = desk_command(line, "show"), *set = desk_command(line, "set");
    if (desk_command(line, "hint"))
        return give_hint(session, seat, error);
    if (!show && !set)
        return fail(error, KARST_REFUSED, "There is no command \"%.40s\" here. Try \"help\".",
                    line);
    if (!session->wizard)
        return fail(error, KARST_REFUSED, "Only a wizard may do that: play with --wizard.");
    char rest[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(rest);
    karst_say(&text, "%s", show ? show : set);
    text_tidy(rest);
    return show ? wizard_show(session, rest, error) : wizard_set(session, rest, error);
}

enum answer { ANSWER_INPUT, ANSWER_CHANGED, ANSWER_QUIT, ANSWER_TROUBLE };

/* Asks a person for an input. A wizard's edit may void those that others have given this turn. */
static enum answer ask(struct session *session, int seat, unsigned awaited,
                       struct karst_input *input, struct karst_error *error)
{
    struct desk *desk = &session->desk;
    for (;;) {
        struct scene scene = desk_scene(desk, &session->run, seat);
        scene.due = awaited;
        desk->screen->show(desk->screen, &scene);
        const char *line;
        enum screen_wake wake;
        while ((wake = desk->screen->wait(desk->screen, NULL, 0, -1, &line)) == SCREEN_OTHER)
            continue;
        enum desk_reading reading = wake == SCREEN_QUIT
                                        ? DESK_QUIT
                                        : desk_read(desk, &session->run, seat, line, input, error);
        if (reading == DESK_INPUT || reading == DESK_QUIT)
            return reading == DESK_INPUT ? ANSWER_INPUT : ANSWER_QUIT;

        bool edits = reading == DESK_COMMAND && desk_command(line, "set");
        enum karst_status status = reading == DESK_COMMAND   ? obey(session, seat, line, error)
                                   : reading == DESK_REFUSED ? KARST_REFUSED
                                                             : KARST_OK;
        if (status == KARST_REFUSED)
            desk_say(desk, SAID_REFUSAL, "%s", SAFE(error->message));
        else if (status != KARST_OK)
            return ANSWER_TROUBLE;
        else if (edits)
            return ANSWER_CHANGED;
    }
}

/* Lets whoever is watching take in a turn that only bots play. */
static enum answer pause_for_bots(struct session *session)
{
    struct screen *screen = session->desk.screen;
    struct scene scene = desk_scene(&session->desk, &session->run, -1);
    screen->show(screen, &scene);
    int64_t until_ms = clock_ms() + (screen->is_watched ? BOT_PAUSE_MS : 0);
    do {
        if (screen->wait(screen, NULL, 0, (int)most(until_ms - clock_ms(), 0), NULL) == SCREEN_QUIT)
            return ANSWER_QUIT;
    } while (clock_ms() < until_ms);
    return ANSWER_INPUT;
}

static enum answer gather(struct session *session, struct step *step, struct karst_error *error)
{
    struct run *run = &session->run;
    unsigned bots = 0, people = 0;
    FOR_EACH_SEAT (seat, run_due(run))
        *(run->setup.players[seat].bot[0] && session->agents[seat].bot ? &bots : &people) |=
            seat_bit(seat);
    enum answer answer = people ? ANSWER_INPUT : pause_for_bots(session);
    for (; people && answer == ANSWER_INPUT; people &= people - 1)
        answer =
            ask(session, seats_first(people), people, &step->inputs[seats_first(people)], error);
    FOR_EACH_SEAT (seat, answer == ANSWER_INPUT ? bots : 0)
        if (agent_choose(&session->agents[seat], run, &step->inputs[seat], error) != KARST_OK)
            return ANSWER_TROUBLE;
    return answer;
}

enum karst_status session_play(struct session *session, struct karst_error *error)
{
    while (!run_over(&session->run)) {
        struct step step = {.kind = STEP_TURN};
        enum answer answer = gather(session, &step, error);
        if (answer == ANSWER_QUIT)
            return KARST_OK;
        if (answer == ANSWER_TROUBLE || (answer == ANSWER_INPUT && advance(session, &step, error)))
            return KARST_SYSTEM;
    }
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_end(&session->agents[seat], &session->run);
    struct scene scene = desk_scene(&session->desk, &session->run, -1);
    session->desk.screen->show(session->desk.screen, &scene);
    return KARST_OK;
}
