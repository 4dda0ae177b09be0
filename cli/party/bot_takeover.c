#include "cli/party/bot_takeover.h"

#include "cli/base/catalog.h"
#include "cli/play/resume.h"

enum { USUAL_SEATS = 3 }; /* ourselves and two bots */

static enum karst_status open_new_game(struct live_party *live, struct local_game *local,
                                       struct karst_error *error)
{
    struct party_plan *plan = &live->plan;
    struct karst_setup *setup = &plan->request.setup;
    const struct karst_game *game = setup->game;
    int wanted = plan->party_size ? plan->party_size : USUAL_SEATS;
    enum karst_status status =
        setup_seats(setup, (int)min64(max64(wanted, game->min_seats), game->max_seats), error);
    if (status == KARST_OK)
        status = setup_player(&setup->players[0], plan->player.name, "", error);
    for (int seat = 1; seat < setup->seats && status == KARST_OK; seat++)
        status = request_bot(&plan->request, seat, catalog_default_bot(game)->name, error);
    struct note note = {plan->request.seed_chosen ? NOTE_SEED_CHOSEN : 0, -1};
    if (status == KARST_OK)
        status = local_game_open(local, &plan->request, note, error);
    struct destination destination =
        party_game(live->party) ? (struct destination){0} : plan->destination;
    return status == KARST_OK ? store_create(destination, game, &local->recording.writer, error)
                              : status;
}

enum karst_status bot_takeover(struct live_party *live, struct local_game *game,
                               struct karst_text *farewell, struct karst_error *error)
{
    struct seek past = {0};
    struct resume_plan branch = {.at = live->wants_branch ? live_branch_turn(live) : 0,
                                 .branches = true};
    struct karst_text path = TEXT(branch.path.text);
    karst_say(&path, "%s", live->wants_branch ? live->recording.writer.path : "");
    link_close(&live->link);
    writer_close(&live->recording.writer);

    enum karst_status status = live->wants_branch ? resume_open(&branch, &past, game, error)
                                                  : open_new_game(live, game, error);
    if (status == KARST_OK)
        status = live->wants_branch ? resume_begin(&past, game, &live->display, error)
                                    : local_game_begin(game, &live->display, error);
    seek_close(&past);
    if (status != KARST_OK)
        return status;
    live_say(live, "(You have left the party, and play with bots.)");
    if ((status = local_game_play(game, error)) == KARST_OK)
        karst_say(farewell,
                  karst_outcome(&game->session) ? "See the game with bots again: %s replay %s"
                                                : "Go on with the bots: %s play --resume %s",
                  program_words(), QUOTED(game->recording.writer.path));
    return status;
}
