#include "replay/screen/screen.h"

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
