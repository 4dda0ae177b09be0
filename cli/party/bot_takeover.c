#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/files.h"
#include "cli/party/live.h"
#include "cli/play/resume.h"

enum { COMPANY = 3 }; /* ourselves and two bots */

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
static enum karst_status open_branch(struct live *live, struct resume_plan *plan,
                                     struct playback *past, struct local_game *local,
                                     struct karst_error *error)
{
    *plan = (struct resume_plan){.at = alone_branch_turn(live), .branches = true};
    struct karst_text path = TEXT(plan->path.text);
    karst_say(&path, "%s", live->recording.writer.path);
    live_disconnect(live);
    return resume_open(plan, past, local, error);
}

static enum karst_status open_game(struct live *live, struct local_game *local,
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
        status = local_game_open(local, request, note, error);
    return status == KARST_OK
               ? store_create(read_destination(naming), game, &local->recording.writer, error)
               : status;
}

enum karst_status alone_play(struct live *live, struct karst_error *error)
{
    struct local_game local = {0};
    struct resume_plan plan;
    struct playback past = {0};
    bool branches = live->wants_branch;
    enum karst_status status =
        branches ? open_branch(live, &plan, &past, &local, error) : open_game(live, &local, error);
    if (status == KARST_OK)
        status = local_game_begin(&local, &live->display, branches ? &past : NULL, error);
    if (status == KARST_OK) {
        live_say(live, "(You have left the party, and play with bots.)");
        status = local_game_play(&local, error);
    }
    live_close(live);
    if (status == KARST_OK)
        notify(karst_outcome(&local.session) ? "See the game with bots again: %s replay %s"
                                             : "Go on with the bots: %s play --resume %s",
               program_words(), QUOTED(local.recording.writer.path));
    playback_close(&past, NULL);
    local_game_close(&local);
    return status;
}
