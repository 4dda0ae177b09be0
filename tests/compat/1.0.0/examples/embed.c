/* A game loop of your own on libkarst: it plays a hunt from standard input and records it.
 *
 *     cc embed.c $(pkg-config --cflags --libs karst) -o embed && ./embed hunt.karst
 */
#include <karst.h>
#include <stdio.h>

static void tell(const struct karst_session *session)
{
    const struct karst_event *event;
    char words[1024];
    for (int i = 0; (event = karst_event_at(session, i)); i++)
        if (event->audience & 1 && *karst_words(session, event, words, sizeof words))
            puts(words);
}

int main(int argc, char **argv)
{
    struct karst_options options = {
        .size = sizeof options, .seed = 4, .path = argc > 1 ? argv[1] : NULL};
    struct karst_session *session;
    struct karst_error error;
    enum karst_status status = karst_create(karst_game_named("wumpus"), &options, &session, &error);
    if (status == KARST_OK)
        tell(session);

    char line[256];
    while (status == KARST_OK && !karst_outcome(session) && fgets(line, sizeof line, stdin)) {
        struct karst_input input;
        if (karst_parse(session, 0, line, &input, &error) != KARST_OK)
            puts(error.message);
        else if ((status = karst_play(session, &input, &error)) == KARST_OK)
            tell(session);
    }
    if (status != KARST_OK)
        fprintf(stderr, "%s\n", error.message);
    karst_close(session);
    return status != KARST_OK;
}
