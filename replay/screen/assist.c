#include "replay/screen/assist.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"
#include "core/sentence.h"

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

static enum karst_status wizard_show(struct karst_session *session, const struct display *display,
                                     const char *prefix, struct karst_error *error)
{
    enum { WIDTH = 76 };
    const struct run *run = session->run;
    enum karst_status status = session_step(session, &(struct step){.kind = STEP_SHOW}, error);
    char row[2 * WIDTH + 16], path[KARST_MAX_PATH + 1];
    struct karst_text text = TEXT(row);
    for (uint32_t i = 0; i < run->fields.count && status == KARST_OK; i++) {
        struct field field = fields_at(&run->fields, i);
        if (strncmp(field_path(field, path), prefix, strlen(prefix)) != 0)
            continue;
        if (text.length > 0 && text.length + strlen(path) + sizeof "  =100" > WIDTH) {
            display_say(display, SAID_NOTICE, "%s", row);
            text = TEXT(row);
        }
        karst_say(&text, "%s%s=%" PRId64, text.length ? "  " : "", path,
                  field_get(field, run->state));
    }
    if (status == KARST_OK)
        display_say(display, SAID_NOTICE, "%s", text.length ? row : "No field begins like that.");
    return status;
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

enum karst_status assist_obey(struct karst_session *session, const struct display *display,
                              int seat, const char *line, bool wizard, struct karst_error *error)
{
    const char *show = text_command(line, "show"), *set = text_command(line, "set");
    if (text_command(line, "hint") || sentence_is(line, "hint"))
        return give_hint(session, display, seat, error);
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
