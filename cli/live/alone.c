#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/files.h"
#include "cli/live/live.h"
#include "cli/resume.h"
#include "cli/web/web.h"

enum { COMPANY = 3 }; /* ourselves and two bots */

extern const struct command play_command;

bool alone_can_branch(const struct live *live)
{
    const struct party_game *game = party_game(live->party);
    return game && (game->ending == PARTY_DIVERGED || !run_over(game->run));
}

uint32_t alone_branch_turn(const struct live *live)
{
    return (uint32_t)least(party_game(live->party)->run->turn, live->game.last_agreed);
}

/* Just what `karst play --resume FILE --at TURN` does. */
static enum karst_status open_branch(struct live *live, struct resumption *from,
                                     struct session *session, struct karst_error *error)
{
    char path[TEXT_MAX_LINE], turn[16];
    struct karst_text path_text = TEXT(path), turn_text = TEXT(turn);
    karst_say(&path_text, "%s", live->recording.writer.path);
    karst_say(&turn_text, "%u", (unsigned)alone_branch_turn(live));
    live_disconnect(live);
    struct args args = {.command = &play_command};
    args_suggest(&args, "resume", path);
    args_suggest(&args, "at", turn);
    return resume_open(from, session, &args, error);
}

static enum karst_status open_game(struct live *live, struct session *session,
                                   struct karst_error *error)
{
    static const struct args no_flags;
    const struct args *naming = party_game(live->party) ? &no_flags : live->args;
    live_disconnect(live);
    struct request *request = &live->request;
    struct karst_setup *setup = &request->setup;
    const struct karst_game *game = setup->game;
    int seats = (int)least(most(live->party_size ? live->party_size : COMPANY, game->min_seats),
                           game->max_seats);
    enum karst_status status = setup_seats(setup, seats, error);
    if (status == KARST_OK)
        status = setup_player(&setup->players[0], live->player.name, "", error);
    for (int seat = 1; seat < seats && status == KARST_OK; seat++)
        status = request_bot(request, seat, catalog_default_bot(game)->name, error);
    struct note note = {request->seed_chosen ? NOTE_SEED_CHOSEN : 0, -1};
    if (status == KARST_OK)
        status = local_open(session, request, note, error);
    return status == KARST_OK
               ? store_create(read_destination(naming), game, &session->writer, error)
               : status;
}

enum karst_status alone_play(struct live *live, struct karst_error *error)
{
    struct session session = {0};
    struct resumption from = {0};
    bool branches = live->wants_branch;
    enum karst_status status =
        branches ? open_branch(live, &from, &session, error) : open_game(live, &session, error);
    if (status == KARST_OK)
        status = session_begin(&session, live->desk.screen, branches ? &from.past : NULL, error);
    if (status == KARST_OK) {
        live_say(live, "(You have left the party, and play with bots.)");
        status = session_play(&session, error);
    }
    if (status == KARST_OK && run_over(&session.run))
        web_conclude(live->desk.screen, &session.run);
    live_close(live);
    if (status == KARST_OK)
        notify(run_over(&session.run) ? "See the game with bots again: karst replay %s"
                                      : "Go on with the bots: karst play --resume %s",
               QUOTED(session.writer.path));
    playback_close(&from.past, NULL);
    local_close(&session);
    return status;
}
