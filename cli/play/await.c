#include "cli/play/await.h"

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
