#include "cli/play/screen.h"

#include "cli/base/interrupt.h"

bool screen_take(struct screen *screen, struct answer *answer)
{
    if (interrupted())
        screen_answer(screen, ANSWER_QUIT);
    answer->kind = ANSWER_NONE;
    if (screen->answer.kind == ANSWER_NONE)
        return false;
    *answer = screen->answer;
    screen->answer.kind = ANSWER_NONE;
    return true;
}

void screen_await(struct screen *screen, struct answer *answer)
{
    screen->wants_answer = true;
    while (!screen_take(screen, answer))
        loop_once(screen->loop);
    screen->wants_answer = false;
}

bool screen_is_asked(const struct screen *screen)
{
    return screen->wants_answer && screen->answer.kind == ANSWER_NONE;
}

void screen_answer(struct screen *screen, enum answer_kind kind)
{
    screen->answer.kind = kind;
    screen->answer.line[0] = '\0';
}

void screen_answer_line(struct screen *screen, enum answer_manner manner, const char *prefix,
                        const char *line)
{
    screen->answer.kind = ANSWER_LINE;
    screen->answer.manner = manner;
    struct karst_text text = TEXT(screen->answer.line);
    karst_say(&text, "%s%s", prefix, line);
}

void screen_answer_input(struct screen *screen, enum answer_manner manner,
                         const struct karst_input *input)
{
    screen_answer(screen, ANSWER_INPUT);
    screen->answer.manner = manner;
    screen->answer.input = *input;
}
