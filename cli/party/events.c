#include "cli/party/events.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/party/identity.h"
#include "cli/report/diff/report.h"
#include "replay/session/party_recording.h"

static void show_arrival(struct live_party *live, const struct karst_player *player)
{
    live->has_met_others = true;
    const char *name = SAFE(player->name);
    live_say(live, "%s%s is here.", name, player->bot[0] ? ", a bot," : "");
    if (strcmp(player->name, live->plan.player.name) == 0)
        live_warn(live,
                  "Warning: somebody with another key (%s) has your nick. You cannot both be in "
                  "one game until one of you changes.",
                  SHORT_KEY(player));
    else if (!identity_matches(player))
        live_warn(live,
                  "Warning: %s has a new key (%s), and so is on a new machine or is somebody else. "
                  "If /who shows them the same key, accept it with /trust %s.",
                  name, SHORT_KEY(player), name);
}

/* -o names the first game's file; any more go to the data folder. So does the first, if its name
 * was taken while we were in the lobby. */
static void open_recording(struct live_party *live, const struct karst_game *game)
{
    struct writer *writer = &live->recording.writer;
    struct destination destination =
        writer->path ? (struct destination){0} : live->plan.destination;
    if (!live_commit(live))
        return;
    writer_close(writer);
    enum karst_status status = store_create(destination, game, writer, &live->error);
    if (status != KARST_OK && destination.path) {
        live_warn(live, "Recording to the data folder instead: %s.", SAFE(live->error.message));
        status = store_create((struct destination){0}, game, writer, &live->error);
    }
    live_check(live, status);
}

static void seat_bot(struct live_party *live, const struct party_game *game)
{
    struct agent agent;
    if (live_check(live, agent_open(&agent, catalog_bots(game->run->game), live->plan.bot,
                                    &game->run->setup, game->seat, &live->error)))
        session_seat(game->session, agent);
}

/* The display joins the session only now, since turn 0 was not on the disk before. */
static void begin_game(struct live_party *live, const struct party_game *game)
{
    struct display *display = &live->display;
    live->game = (struct live_game){.last_agreed = UINT32_MAX};
    router_cancel(&live->router);
    if (!live_check(live, display_begin(display, &game->run->setup, catalog_ui(game->run->game),
                                        (struct note){.seat = game->seat}, &live->error)))
        return;
    session_listen(game->session, &display->listener);
    display->listener.on_step(display->listener.context, game->run, NULL);
}

static void stop_game(struct live_party *live, const struct party_game *game)
{
    const struct transcript *transcript = display_transcript(&live->display);
    if (!run_over(game->run))
        bot_thread_cut_short(&live->bot_thread, game->session, game->seat);
    if (game->ending == PARTY_DIVERGED) {
        transcript_ending(transcript, game->run, END_DIVERGED);
        live->game.last_agreed = (uint32_t)min64(live->game.last_agreed, game->run->turn);
        live->game.divergence_us = live->now_us + live_grace_us(live);
    } else if (game->ending >= PARTY_LEFT) {
        transcript_ending(transcript, game->run, END_ABANDONED);
    }
}

void events_show_divergence(struct live_party *live)
{
    if (!live->game.divergence_us || !live_commit(live))
        return;
    live->game.divergence_us = 0;
    /* The report has every seat's input, and the game may yet go on with bots. */
    if (party_game(live->party)->run->game->input_audience) {
        live_say(live, "To see the cause, and with it the others' secrets: %s diff %s",
                 program_words(), QUOTED(live->recording.writer.path));
        return;
    }
    char *words = NULL;
    size_t size;
    struct karst_error error = {"out of memory"};
    FILE *out = open_memstream(&words, &size);
    bool found = out && report_divergence(out, live->recording.writer.path, &error) == KARST_OK;
    if (out && fclose(out) == 0 && found)
        live_say(live, "%s", words);
    else
        live_say(live, "The cause could not be looked for: %s.", SAFE(error.message));
    free(words);
}

static void end_game(struct live_party *live, const struct party_game *game)
{
    live->game.ended = true;
    events_show_divergence(live);
    if (!live->plan.bot && live_can_branch(live))
        live_say(live, "Back in the lobby. /bots goes on from turn %s, with bots for the others.",
                 GROUPED(live_branch_turn(live)));
    else if (!live->plan.bot)
        live_say(live, "Back in the lobby. /%s calls another game.", game->run->game->name);
}

static void show_event(struct live_party *live, const struct party_event *event)
{
    const struct party_game *game = party_game(live->party);
    const struct party_plan *plan = &live->plan;
    if (event->kind == PARTY_EVENT_ARRIVED)
        show_arrival(live, &event->peer->player);
    else if (event->kind == PARTY_EVENT_CHAT)
        transcript_chat(display_transcript(&live->display), event->peer->player.name, event->text);
    else if (event->kind == PARTY_EVENT_BEGAN)
        begin_game(live, game);
    else if (event->kind == PARTY_EVENT_STOPPED)
        stop_game(live, game);
    else if (event->kind == PARTY_EVENT_HEARD)
        live->game.last_agreed =
            (uint32_t)min64(live->game.last_agreed, max64((int64_t)event->heard->turn - 1, 0));
    else if (event->kind == PARTY_EVENT_QUIET &&
             strcmp(event->peer->player.name, plan->player.name) < 0)
        live->yield_us = max64(live->yield_us, live->now_us + event->wait_us);
    live->pongs += event->kind == PARTY_EVENT_PONG;

    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    party_text_event(&text, live->party, event,
                     (struct party_prompts){!plan->bot && !plan->party_size, !plan->bot});
    live_say(live, "%s", words);
    if (event->kind == PARTY_EVENT_BEGAN && !live->display.screen->is_watched)
        live_say(live, "(Recording to %s.)", SAFE(live->recording.writer.path));
    else if (event->kind == PARTY_EVENT_ENDED)
        end_game(live, game);
}

void events_on_party_event(void *context, const struct party_event *event)
{
    struct live_party *live = context;
    const struct party_game *game = party_game(live->party);
    live->wake_us = live->now_us;
    if (event->kind == PARTY_EVENT_UNRECORDED && live->status == KARST_OK)
        live_check(live, fail(&live->error, KARST_SYSTEM, "%s", event->text));
    if (event->kind == PARTY_EVENT_OPENED && !event->replayed)
        open_recording(live, game->run->game);
    if (live->status != KARST_OK)
        return;
    recording_party_event(&live->recording, live->party, event);
    if (event->kind == PARTY_EVENT_OPENED && live->plan.bot)
        seat_bot(live, game);
    if (event->kind != PARTY_EVENT_OPENED && event->kind != PARTY_EVENT_JOURNAL &&
        live_commit(live))
        show_event(live, event);
}
