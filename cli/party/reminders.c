#include "cli/party/reminders.h"

#include "cli/party/events.h"

/* A person is never reminded sooner than this, however quick the link. */
#define LEAST_WAIT_US (30 * SECOND_US)

/* Another program's packet can pass for a greeting in some other version, but seldom twice. */
enum { OTHER_VERSION_FRAMES = 2 };

static void warn_of_other_parties(struct live_party *live)
{
    struct party_traffic traffic = party_traffic(live->party);
    if (traffic.strangers > 0 && !live->warned_of_passphrase) {
        live->warned_of_passphrase = true;
        live_warn(live,
                  "Somebody here has a different passphrase. If it is one of your party, compare "
                  "yours, in which case and spaces count, and start again with the right one.");
    }
    if (traffic.others >= OTHER_VERSION_FRAMES && !live->warned_of_version) {
        live->warned_of_version = true;
        live_warn(
            live,
            "Somebody here speaks version %d of the party protocol, and you speak version %d. "
            "Whoever has the older karst must update it.",
            traffic.other_version, PARTY_VERSION);
    }
}

static void remind_of_silence(struct live_party *live)
{
    const struct radio *radio = link_radio(&live->link);
    int64_t silence_us = max64(LEAST_WAIT_US, live_grace_us(live));
    if (live->warned_of_silence || !live_reached(live, live->opened_us + silence_us))
        return;
    live->warned_of_silence = true;
    live_say(live, "Nobody has been heard for %s. The likely causes:", DURATION(silence_us));
    if (radio) {
        char settings[200];
        struct karst_text text = TEXT(settings);
        radio_describe(&text, radio);
        live_say(live,
                 "- Modules of different families cannot talk to each other. Yours is a %s.\n"
                 "- The link settings differ. All but the power must match: %s.\n"
                 "- An antenna is missing, or is for another band.\n"
                 "- You are out of range. Try in one room first; then %s for all.",
                 radio->module->title, settings,
                 radio->module->is_node ? "a slower setting" : "a higher --sf");
        if (radio->channel[0])
            live_say(live, "- Your channels have the same name, but not the same key.");
    }
    if (live->link.paths & ~link_paths_up(&live->link) & LINK_TCP)
        live_say(live, "- There is no TCP connection. One of you has --listen PORT and the rest "
                       "--connect HOST:PORT, with no firewall between.");
    live_say(live,
             "- The passphrases differ%s.\n"
             "- The others have not started yet.",
             live->warned_of_passphrase ? ": another one has been heard" : "");
    if (!live->plan.bot)
        live_say(live, "Still listening. To play with bots instead, type /bots.");
}

/* Frames of our party arrive, so the modules, settings and passphrase are right. */
static void remind_of_meeting(struct live_party *live)
{
    if (!live->told_of_contact && live_grace_us(live) > LEAST_WAIT_US) {
        live->told_of_contact = true;
        live_say(live, "Somebody with your passphrase is heard. Names take a few more frames.");
    }
    int64_t meeting_us = max64(LEAST_WAIT_US, 2 * live_answer_us(live));
    if (live->warned_of_contact || !live_reached(live, live->contact_us + meeting_us))
        return;
    live->warned_of_contact = true;
    live_say(live,
             "Somebody with your passphrase was heard %s ago, but no name has come. They may not "
             "hear you, may have stopped, or may share your home folder and your --nick.",
             DURATION(meeting_us));
}

/* A wait for airtime is not slowness, whether it is theirs or ours. */
static void remind_of_slow_turn(struct live_party *live, const struct party_game *game)
{
    unsigned slow = game->awaited & ~seat_bit(game->seat);
    int64_t since_us = max64(game->turn_began_us, live->waited_us);
    FOR_EACH_SEAT (seat, slow)
        since_us = max64(since_us, game->quiet_until_us[seat]);
    if (!slow || party_owes_input(live->party) || live->game.reminded_us == game->turn_began_us ||
        !live_reached(live, since_us + max64(LEAST_WAIT_US, live_turn_us(live))))
        return;
    live->game.reminded_us = game->turn_began_us;
    live_say(live, "Turn %s is still waiting for %s.%s", GROUPED(game->run->turn + 1),
             SEAT_NAMES(game, slow),
             live->plan.bot ? "" : " There is also /ping, /drop NAME or /bots.");
}

static void finish_ping(struct live_party *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    int neighbours = 0;
    for (int i = party_peers(live->party, peers) - 1; i > 0; i--)
        neighbours += peers[i].direct;
    bool complete = live->pongs > 0 && live->pongs >= neighbours;
    if (!complete && !live_reached(live, max64(live->pinged_us, live->waited_us) +
                                             live_grace_us(live) + live_answer_us(live)))
        return;
    if (live->pongs == 0)
        live_say(live, "Nobody answered the ping.");
    else if (!complete)
        live_say(live, "Only %d of the %d whom you hear answered.", live->pongs, neighbours);
    live->pinged_us = 0;
    live->wake_us = live->now_us;
}

void reminders_serve(struct live_party *live)
{
    if (party_traffic(live->party).wait_us > 0)
        live->waited_us = live->now_us;
    warn_of_other_parties(live);
    if (live->pinged_us)
        finish_ping(live);
    if (live->game.divergence_us && live_reached(live, live->game.divergence_us))
        events_show_divergence(live);
    if (!live->contact_us)
        remind_of_silence(live);
    else if (live_is_meeting(live))
        remind_of_meeting(live);
    else if (party_phase(live->party) == PARTY_PLAYING)
        remind_of_slow_turn(live, party_game(live->party));
}
