/* A person's line is obeyed or refused at once. A script cannot see when to speak, so each of its
 * lines is held until its turn has come, and those after it wait unread. */
#include <string.h>
#include <strings.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/setup.h"
#include "cli/party/identity.h"
#include "cli/party/live.h"
#include "core/game.h"

const char orders_help[] =
    "  /say TEXT     talk to the party\n"
    "  /delve        call a game, with any settings: /delve depth=3, /wumpus yob\n"
    "  /join, /stay  answer a call; the caller's /stay calls it off\n"
    "  /begin        set off with those who have joined your call\n"
    "  /drop NAME    propose, or agree, to go on without somebody\n"
    "  /leave        leave this game for good, and stay in the lobby\n"
    "  /bots [GAME]  leave the party, and play on with bots\n"
    "  /who          who is here, with their keys; the link; the airtime left\n"
    "  /ping         measure loss and signal, each way\n"
    "  /trust NAME   accept somebody's new key\n";

/* A typed command, taken apart. */
struct words {
    const char *exact;             /* what follows its name */
    char rest[TEXT_MAX_LINE + 1];  /* the same, trimmed */
    const struct karst_game *game; /* if its name is that of a game */
};

/* ---- Commands -------------------------------------------------------------------------------- */

static enum karst_status say(struct live *live, const struct words *words,
                             struct karst_error *error)
{
    if (party_say(live->party, live->now_us, words->exact, error) != KARST_OK)
        return KARST_REFUSED;
    struct party_traffic traffic = party_traffic(live->party);
    char wait[32];
    struct karst_text text = TEXT(wait);
    panel_say_span(&text, traffic.wait_us);
    if (traffic.wait_us >= SECOND_US)
        live_say(live, "(Queued: the radio has no airtime for another %s.)", wait);
    else if (traffic.chat_queued > 1 && live->radio_ready)
        live_say(live, "(Queued behind %d of your lines. Moves go first.)",
                 traffic.chat_queued - 1);
    else if (live_company(live) == 0)
        live_say(live, "(Nobody is here to hear that yet.)");
    return KARST_OK;
}

/* The command line's settings are for the game that it names. */
static enum karst_status request_game(const struct live *live, const struct karst_game *game,
                                      struct request *request, struct karst_error *error)
{
    static const struct args no_flags;
    *request = live->request;
    if (game == request->setup.game)
        return KARST_OK;
    return read_setup_flags(request, &no_flags, game->name, SETUP_LIVE, PARTY_MIN_SEATS, error);
}

static enum karst_status invite(struct live *live, const struct words *words,
                                struct karst_error *error)
{
    struct request request;
    char terms[sizeof words->rest];
    memcpy(terms, words->rest, sizeof terms);
    text_tidy(terms);
    enum karst_status status = request_game(live, words->game, &request, error);
    for (char *rest, *term = strtok_r(terms, " ", &rest); term && status == KARST_OK;
         term = strtok_r(NULL, " ", &rest))
        status = strchr(term, '=') ? setup_assign(&request.setup, term, error)
                                   : setup_preset(&request.setup, term, SETUP_LIVE, error);
    if (status != KARST_OK) {
        error_prefix(error, "That cannot be called");
        return status;
    }
    return party_invite(live->party, live->now_us, &request.setup, request.seed_chosen, error);
}

static enum karst_status join(struct live *live, const struct words *words,
                              struct karst_error *error)
{
    (void)words;
    return party_answer(live->party, live->now_us, true, error);
}

static enum karst_status stay(struct live *live, const struct words *words,
                              struct karst_error *error)
{
    (void)words;
    return party_answer(live->party, live->now_us, false, error);
}

static enum karst_status begin(struct live *live, const struct words *words,
                               struct karst_error *error)
{
    (void)words;
    return party_begin(live->party, live->now_us, error);
}

/* Finds somebody by name, in any case if none has it exactly, or by their number in the list. */
static enum karst_status find_player(const struct karst_player *players, int count,
                                     const char *typed, int *found, struct karst_error *error)
{
    int (*const comparisons[])(const char *, const char *) = {strcmp, strcasecmp};
    int matches = 0;
    for (size_t way = 0; way < COUNT(comparisons) && matches == 0; way++)
        for (int i = 0; i < count; i++)
            if (comparisons[way](players[i].name, typed) == 0 && matches++ == 0)
                *found = i;
    if (matches == 0 && typed[0] >= '0' && typed[0] < '0' + least(count, 10) && !typed[1]) {
        *found = typed[0] - '0';
        return KARST_OK;
    }
    if (matches == 1)
        return KARST_OK;
    char names[sizeof error->message];
    struct karst_text text = TEXT(names);
    for (int i = 0; i < count; i++) {
        text_separate(&text, i, count, "or");
        karst_say(&text, "%s (%d)", players[i].name, i);
    }
    return fail(error, KARST_REFUSED, "Whom? Give the name or number of %s.", names);
}

static enum karst_status drop(struct live *live, const struct words *words,
                              struct karst_error *error)
{
    if (party_phase(live->party) != PARTY_PLAYING)
        return fail(error, KARST_REFUSED, "No game is being played.");
    const struct karst_setup *setup = &party_game(live->party)->run->setup;
    int seat;
    if (find_player(setup->players, setup->seats, words->rest, &seat, error) != KARST_OK)
        return KARST_REFUSED;
    if (party_drop(live->party, live->now_us, seat, error) == KARST_OK)
        return KARST_OK;
    struct karst_error reason = *error;
    return fail(error, KARST_REFUSED, "%s /bots goes on without the party.", reason.message);
}

static enum karst_status leave(struct live *live, const struct words *words,
                               struct karst_error *error)
{
    (void)words;
    if (party_phase(live->party) == PARTY_LOBBY)
        return fail(error, KARST_REFUSED, "You are in no game; /quit leaves the lobby.");
    return party_leave(live->party, live->now_us, error);
}

static enum karst_status bots(struct live *live, const struct words *words,
                              struct karst_error *error)
{
    const struct karst_game *game = live->request.setup.game;
    struct request request;
    if ((words->rest[0] && game_named(catalog_games(), words->rest, &game, error)) ||
        request_game(live, game, &request, error))
        return KARST_REFUSED;
    live->request = request;
    live->wants_branch = !words->rest[0] && alone_can_branch(live);
    live->wants_bots = live->stopping = true;
    return KARST_OK;
}

static enum karst_status who(struct live *live, const struct words *words,
                             struct karst_error *error)
{
    (void)words, (void)error;
    panel_tell(live);
    return KARST_OK;
}

static enum karst_status ping(struct live *live, const struct words *words,
                              struct karst_error *error)
{
    (void)words;
    if (!link_paths_up(live->link))
        return fail(error, KARST_REFUSED, "No link is up, so there is nothing to ping on.");
    party_ping(live->party, live->now_us);
    live->pinged_us = live->now_us;
    live->pongs = 0;
    live_say(live, "Pinging...");
    return KARST_OK;
}

static enum karst_status trust(struct live *live, const struct words *words,
                               struct karst_error *error)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    struct karst_player others[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers) - 1, found;
    if (count == 0)
        return fail(error, KARST_REFUSED, "Nobody else is here.");
    for (int i = 0; i < count; i++)
        others[i] = peers[i + 1].player;
    if (find_player(others, count, words->rest, &found, error) ||
        identity_trust(&others[found], error))
        return KARST_REFUSED;
    live_say(live, "From now on %s is known by that key.", SAFE(others[found].name));
    return KARST_OK;
}

/* ---- When a script's line is due ------------------------------------------------------------- */

static bool has_waited(struct live *live)
{
    return live_reached(live, live->held_us + live_grace_us(live));
}

static bool in_lobby(struct live *live)
{
    return party_phase(live->party) == PARTY_LOBBY;
}

static bool at_once(struct live *live)
{
    (void)live;
    return true;
}

/* Those who are there already take a moment to be heard. */
static bool has_listened(struct live *live)
{
    return live_company(live) > 0 || live_reached(live, live->opened_us + live_grace_us(live));
}

static bool can_talk(struct live *live)
{
    enum { LINES_AHEAD = 4 };
    bool has_room = party_traffic(live->party).chat_queued < LINES_AHEAD || live_company(live) == 0;
    return has_listened(live) && (has_room || has_waited(live));
}

static bool is_called(struct live *live)
{
    return party_open_invite(live->party, &(struct party_invite){0});
}

static bool has_joiners(struct live *live)
{
    struct party_invite standing;
    struct party_peer peers[PARTY_MAX_PEERS];
    if (!party_open_invite(live->party, &standing) || !standing.is_ours)
        return true;
    bool all_answered = true;
    for (int i = party_peers(live->party, peers) - 1; i > 0; i--)
        all_answered &= peers[i].answer != PARTY_UNDECIDED;
    return standing.joined >= most(live->party_size, PARTY_MIN_SEATS) &&
           (all_answered || has_waited(live));
}

/* A script's last move may be the game's last, and then there is the signing to stay for. */
static bool can_part(struct live *live)
{
    if (party_phase(live->party) != PARTY_PLAYING)
        return in_lobby(live);
    int64_t since_us = most(live->held_us, party_game(live->party)->turn_began_us);
    return live_reached(live, since_us + live_grace_us(live));
}

static bool is_deserted(const struct live *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    unsigned missing = party_game(live->party)->awaited;
    for (int i = party_peers(live->party, peers) - 1; i >= 0; i--)
        missing &= peers[i].seat >= 0 ? ~seat_bit(peers[i].seat) : ~0U;
    return missing;
}

/* With no more to say, a script stays for as long as the game goes on without its help. */
static bool can_end(struct live *live)
{
    if (party_phase(live->party) == PARTY_PLAYING && !is_deserted(live))
        return false;
    return can_part(live);
}

static const struct order {
    const char *name;
    enum karst_status (*obey)(struct live *live, const struct words *words,
                              struct karst_error *error);
    bool (*is_due)(struct live *live);
} orders[] =
    {
        {"say", say, can_talk},         {"join", join, is_called},  {"stay", stay, is_called},
        {"begin", begin, has_joiners},  {"drop", drop, at_once},    {"leave", leave, can_part},
        {"bots", bots, at_once},        {"who", who, has_listened}, {"ping", ping, has_listened},
        {"trust", trust, has_listened},
},
  calling = {NULL, invite, in_lobby};

/* Once the party is waiting for our move, nothing but room for chat can come of waiting. */
static bool must_wait(struct live *live, bool (*is_due)(struct live *live))
{
    bool holds_up = party_owes_input(live->party) && !live->bot;
    if (!live->scripted || (holds_up && is_due != can_talk))
        return false;
    return live->pinged_us || !is_due(live);
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static const struct order *find_order(const char *line, struct words *words,
                                      struct karst_error *error)
{
    for (const struct order *order = orders; order < orders + COUNT(orders); order++)
        if ((words->exact = text_command(line, order->name)))
            return order;
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        if ((words->exact = text_command(line, (*game)->name)))
            return game_named(catalog_games(), (*game)->name, &words->game, error) ? NULL
                                                                                   : &calling;

    char name[KARST_MAX_NAME + 1];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%s", line + strspn(line, " \t/"));
    text_tidy(name);
    name[strcspn(name, " ")] = '\0';
    struct guess guess = {.typed = name};
    for (size_t i = 0; i < COUNT(orders); i++)
        guess_offer(&guess, orders[i].name);
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        guess_offer(&guess, (*game)->name);
    if (strcmp(name, "hint") == 0)
        error_say(error, "A party has no hints. Ask your friends.");
    else if (guess.nearest)
        error_say(error, "There is no /%s here. Did you mean /%s?", name, guess.nearest);
    else
        error_say(error, "There is no /%s here. /help lists the commands.", name);
    return NULL;
}

/* These three return KARST_UNFINISHED for a line that must wait. */
static enum karst_status serve_command(struct live *live, struct karst_error *error)
{
    struct words words = {0};
    const struct order *order = find_order(live->held.line, &words, error);
    if (!order)
        return KARST_REFUSED;
    if (must_wait(live, order->is_due))
        return KARST_UNFINISHED;
    char copy[sizeof words.rest];
    struct karst_text text = TEXT(copy), rest = TEXT(words.rest);
    karst_say(&text, "%s", words.exact);
    karst_say(&rest, "%s", text_trim(copy));
    return order->obey(live, &words, error);
}

static bool is_move(const struct karst_game *game, const char *line, struct karst_error *error)
{
    char tidy[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(tidy), why = TEXT(error->message);
    karst_say(&text, "%s", line);
    text_tidy(tidy);
    return game && game->parse(tidy, &(struct karst_input){0}, &why) != KARST_MALFORMED;
}

/* Between games a line is talk, unless it reads as a move in the game to come or the one before. */
static enum karst_status serve_talk(struct live *live, struct karst_error *error)
{
    const struct party_game *last = party_game(live->party);
    const struct karst_game *next = live->party_size && !last ? live->request.setup.game : NULL;
    struct party_invite standing;
    if (party_open_invite(live->party, &standing) && standing.answer == PARTY_JOINS)
        next = standing.setup.game;
    bool is_early = is_move(next, live->held.line, error);
    if (is_early && live->scripted)
        return KARST_UNFINISHED;
    if (is_early || (last && is_move(last->run->game, live->held.line, error)))
        return fail(error, KARST_REFUSED, "No game is under way. To talk, begin with /say.");
    if (must_wait(live, can_talk))
        return KARST_UNFINISHED;
    return say(live, &(struct words){.exact = live->held.line}, error);
}

static enum karst_status serve_move(struct live *live, struct karst_error *error)
{
    const struct party_game *game = party_game(live->party);
    struct karst_input input = {0};
    if (live->held.kind == ANSWER_LINE && !live->router.half[0] &&
        !is_move(game->run->game, live->held.line, error)) {
        struct karst_error reason = *error;
        return fail(error, KARST_REFUSED, "%s To talk, begin with /say.", reason.message);
    }
    if (party_owes_input(live->party)) {
        enum route reading =
            router_read(&live->router, game->run, game->seat, &live->held, &input, error);
        if (reading != ROUTE_INPUT)
            return reading == ROUTE_REFUSED ? KARST_REFUSED : KARST_OK;
    } else if (live->scripted) {
        return KARST_UNFINISHED;
    }
    return party_input(live->party, live->now_us, &input, error);
}

/* A copy of the router sorts the line, so that a move which must wait leaves no trace on ours. */
static enum karst_status serve_line(struct live *live, struct karst_error *error)
{
    const struct party_game *game = party_game(live->party);
    const struct run *run = party_phase(live->party) == PARTY_PLAYING ? game->run : NULL;
    struct input_router trial = live->router;
    struct karst_input unused;
    trial.half[0] = '\0';
    enum route reading =
        router_read(&trial, run, run ? game->seat : -1, &live->held, &unused, error);
    if (reading == ROUTE_NOTHING && !trial.half[0])
        return KARST_OK;
    if (reading == ROUTE_COMMAND)
        return serve_command(live, error);
    if (!run && live->held.kind == ANSWER_INPUT)
        return KARST_REFUSED;
    if (reading != ROUTE_QUIT && live->bot)
        return fail(error, KARST_REFUSED, "The bot makes the moves. To talk, begin with /say.");
    if (reading != ROUTE_QUIT)
        return run ? serve_move(live, error) : serve_talk(live, error);
    live->stopping = !must_wait(live, can_part);
    return live->stopping ? KARST_OK : KARST_UNFINISHED;
}

void orders_serve(struct live *live)
{
    if (live->holding == HOLDING_END && !live->bot)
        live->stopping |= !must_wait(live, can_end);
    if (live->holding != HOLDING_LINE)
        return;
    struct karst_error error;
    enum karst_status status = serve_line(live, &error);
    if (status == KARST_UNFINISHED)
        return;
    live->holding = HOLDING_NOTHING;
    if (status != KARST_OK)
        display_say(&live->display, SAID_REFUSAL, "%s", SAFE(error.message));
}
