#include "replay/screen/assist.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"
#include "core/sentence.h"
#include "replay/text/field_listing.h"

#define HINT_HELP "  hint          ask a bot's advice; the game is then unranked\n"
#define WIZARD_HELP                                                       \
    "  /show [PATH]  look at the state, or at the fields that begin so\n" \
    "  /set PATH N   change a field; after either of these the game is unranked\n"

const struct karst_bot *assist_advisor(const struct karst_bot *const *bots)
{
    while (*bots && !(*bots)->advise)
        bots++;
    return *bots;
}

void assist_help(struct karst_text *text, const struct karst_game *game,
                 const struct karst_bot *const *bots, bool wizard)
{
    if (assist_advisor(bots))
        karst_say(text, HINT_HELP);
    if (wizard)
        karst_say(text, WIZARD_HELP "%s", game->wizard_help ? game->wizard_help : "");
}

static enum karst_status give_hint(struct karst_session *session, const struct display *display,
                                   int seat, struct karst_error *error)
{
    struct run *run = session->run;
    struct agent *advisor = &session->agents[seat];
    if (!advisor->bot)
        return fail(error, KARST_REFUSED, "No bot gives hints for %s.", run->game->title);
    struct karst_input input;
    enum karst_status status = karst_bot_input(session, seat, &input, error);
    if (status == KARST_OK)
        status = session_step(session, &(struct step){.kind = STEP_HINT, .seat = seat}, error);
    if (status != KARST_OK)
        return status;
    char words[8192];
    struct karst_text text = TEXT(words);
    advisor->bot->advise(advisor->memory, karst_view(session, seat), &text);
    bool open_line = text.length > 0 && words[text.length - 1] != '\n';
    karst_say(&text, "%sThe %s would: ", open_line ? "\n" : "", advisor->bot->name);
    run->game->format(&input, &text);
    display_say(display, SAID_NOTICE, "%s", words);
    return KARST_OK;
}

enum { SHOW_WIDTH = 76 };

struct shown_row {
    const struct display *display;
    struct karst_text text;
};

static void end_row(struct shown_row *row)
{
    if (row->text.length > 0)
        display_say(row->display, SAID_NOTICE, "%s", row->text.data);
    row->text = text_over(row->text.data, row->text.size);
}

static void add_to_row(void *context, const char *path, const char *value, bool is_part)
{
    struct shown_row *row = context;
    if (is_part || row->text.length + strlen(path) + sizeof "  =100" > SHOW_WIDTH)
        end_row(row);
    karst_say(&row->text, "%s%s%s%s", row->text.length ? "  " : "", path, is_part ? ": " : "=",
              value);
    if (is_part)
        end_row(row);
}

static enum karst_status wizard_show(struct karst_session *session, const struct display *display,
                                     const char *prefix, struct karst_error *error)
{
    const struct run *run = session->run;
    enum karst_status status = session_step(session, &(struct step){.kind = STEP_SHOW}, error);
    if (status != KARST_OK)
        return status;
    char room[2 * SHOW_WIDTH + 16];
    struct shown_row row = {display, TEXT(room)};
    if (!field_listing_run((struct field_listing){prefix, add_to_row, &row}, &run->fields,
                           run->state))
        karst_say(&row.text, "No field begins like that.");
    end_row(&row);
    return KARST_OK;
}

static enum karst_status wizard_set(struct karst_session *session, char *words,
                                    struct karst_error *error)
{
    size_t length = strcspn(words, " =");
    const char *value = words + length + strspn(words + length, " =");
    if (!*value)
        return fail(error, KARST_REFUSED, "Write /set PATH VALUE; /show lists the paths.");
    words[length] = '\0';
    struct step step = {.kind = STEP_EDIT};
    uint32_t index;
    if (fields_find(&session->run->fields, words, &index, error) != KARST_OK)
        return KARST_REFUSED;
    struct field field = fields_at(&session->run->fields, index);
    field_path(field, step.path);
    if (number_whole(value, field.span->min, field.span->max, &step.value, error) != KARST_OK)
        return KARST_REFUSED;
    return session_step(session, &step, error);
}

static bool is_games_own(const struct karst_game *game, const char *line)
{
    const char *slash = strchr(line, '/');
    return slash && input_parse(game, slash + 1, &(struct karst_input){0}, NULL) != KARST_MALFORMED;
}

enum karst_status assist_obey(struct karst_session *session, const struct display *display,
                              int seat, const char *line, bool wizard, struct karst_error *error)
{
    const char *show = text_command(line, "show"), *set = text_command(line, "set");
    if (text_command(line, "hint") || sentence_is(line, "hint"))
        return give_hint(session, display, seat, error);
    if (!show && !set && is_games_own(session->run->game, line))
        return fail(error, KARST_REFUSED, "That is a move in the game: type it without the \"/\".");
    if (!show && !set)
        return fail(error, KARST_REFUSED, "There is no command \"%.40s\" here. Try \"help\".",
                    line);
    if (!wizard)
        return fail(error, KARST_REFUSED, WIZARDS_ONLY);
    char rest[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(rest);
    karst_say(&text, "%s", show ? show : set);
    text_tidy(rest);
    return show ? wizard_show(session, display, rest, error) : wizard_set(session, rest, error);
}
