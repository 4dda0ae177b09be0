#include "cli/party/slash_commands.h"

#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "cli/base/catalog.h"
#include "cli/party/identity.h"
#include "cli/party/panel.h"
#include "core/game.h"
#include "core/sentence.h"

void slash_commands_help(struct karst_text *text)
{
    karst_say(text, "  /say TEXT     talk to the party\n");
    for (const struct karst_game *const *game = catalog_games(), *newest; *game; game++)
        if (game_named(catalog_games(), (*game)->name, &newest, NULL) == KARST_OK &&
            newest == *game && !newest->tick_hz)
            karst_say(text, "  /%-12s call a game of %s; a preset or KEY=VALUE may follow\n",
                      newest->name, newest->title);
    karst_say(text, "  /join, /stay  answer a call; the caller's /stay calls it off\n"
                    "  /begin        set off with those who have joined your call\n"
                    "  /drop NAME    propose, or agree, to go on without somebody\n"
                    "  /leave        leave this game for good, and stay in the lobby\n"
                    "  /bots [GAME]  leave the party, and play on with bots\n"
                    "  /who          who is here, with their keys; the link; the airtime left\n"
                    "  /ping         measure loss and signal, each way\n"
                    "  /trust NAME   accept somebody's new key\n");
}

/* A command that is being carried out. */
struct slash_call {
    struct live_party *live;
    const char *exact;             /* what follows its name */
    const char *rest;              /* the same, trimmed */
    const struct karst_game *game; /* if its name is that of a game */
    struct karst_error *error;
};

/* ---- Commands -------------------------------------------------------------------------------- */

static enum karst_status say(const struct slash_call *call)
{
    struct live_party *live = call->live;
    if (party_say(live->party, live->now_us, call->exact, call->error) != KARST_OK)
        return KARST_REFUSED;
    struct party_traffic traffic = party_traffic(live->party);
    if (traffic.wait_us >= SECOND_US)
        live_say(live, "(Queued for %s, %s.)", DURATION(traffic.wait_us), WAIT_REASON(traffic));
    else if (traffic.chat_queued > 1 && live->radio_ready)
        live_say(live, "(Queued behind %d of your lines. Moves go first.)",
                 traffic.chat_queued - 1);
    else if (live_others(live) == 0 && !live_is_meeting(live))
        live_say(live, "(Nobody is here to hear that yet.)");
    return KARST_OK;
}

/* The command line's settings are for the game that it names. */
static enum karst_status request_game(const struct party_plan *plan, const struct karst_game *game,
                                      struct request *request, struct karst_error *error)
{
    *request = game == plan->request.setup.game ? plan->request : (struct request){0};
    if (request->setup.game)
        return KARST_OK;
    if (setup_begin(&request->setup, game, SETUP_LIVE, error) ||
        plan->recall_settings(&request->setup, error))
        return KARST_REFUSED;
    randombytes_buf(&request->setup.seed, sizeof request->setup.seed);
    return KARST_OK;
}

/* A preset resets every setting, so it is applied first, wherever it was typed. */
static enum karst_status apply_terms(const struct slash_call *call, struct karst_setup *setup)
{
    char terms[TEXT_MAX_LINE + 1], assignments[sizeof terms + 1];
    struct karst_text copy = TEXT(terms), list = TEXT(assignments);
    const char *preset = NULL;
    karst_say(&copy, "%s", call->rest);
    text_tidy(terms);
    for (char *rest, *term = strtok_r(terms, " ", &rest); term; term = strtok_r(NULL, " ", &rest)) {
        if (strchr(term, '='))
            karst_say(&list, "%s ", term);
        else if (preset)
            return fail(call->error, KARST_REFUSED, "give one preset, not '%.40s' and '%.40s'",
                        preset, term);
        else
            preset = term;
    }
    if (preset && setup_preset(setup, preset, SETUP_LIVE, call->error) != KARST_OK)
        return KARST_REFUSED;
    const struct party_plan *plan = &call->live->plan;
    if (preset && plan->has_settings && setup->game == plan->request.setup.game)
        live_say(call->live, "(That preset replaces the settings of your command line.)");
    return setup_assign(setup, assignments, call->error);
}

static enum karst_status invite(const struct slash_call *call)
{
    struct live_party *live = call->live;
    struct request request;
    if (request_game(&live->plan, call->game, &request, call->error) ||
        apply_terms(call, &request.setup)) {
        error_prefix(call->error, "That cannot be called");
        return KARST_REFUSED;
    }
    return party_invite(live->party, live->now_us, &request.setup, request.seed_chosen,
                        call->error);
}

static enum karst_status join(const struct slash_call *call)
{
    return party_answer(call->live->party, call->live->now_us, true, call->error);
}

static enum karst_status stay(const struct slash_call *call)
{
    return party_answer(call->live->party, call->live->now_us, false, call->error);
}

static enum karst_status begin(const struct slash_call *call)
{
    return party_begin(call->live->party, call->live->now_us, call->error);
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
    if (matches == 0 && typed[0] >= '0' && typed[0] < '0' + min64(count, 10) && !typed[1]) {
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

/* A member in doubt casts no vote, unless its user insists. */
static void mind_doubt(struct live_party *live, int seat)
{
    const struct party_game *game = party_game(live->party);
    if (!game->in_doubt || !seats_have(game->members, seat))
        return;
    if (seats_have(live->game.doubted_drops, seat)) {
        party_trust_recording(live->party, live->now_us);
        return;
    }
    live->game.doubted_drops |= seat_bit(seat);
    live_warn(live,
              "You cast no vote yet: this machine has restarted, and its disk may have lost an "
              "earlier vote of yours. If you are sure that nobody has gone on in another group, "
              "type /drop %s again.",
              SEAT_NAMES(game, seat_bit(seat)));
}

static enum karst_status drop(const struct slash_call *call)
{
    struct live_party *live = call->live;
    if (party_phase(live->party) != PARTY_PLAYING)
        return fail(call->error, KARST_REFUSED, "No game is being played.");
    const struct karst_setup *setup = &party_game(live->party)->run->setup;
    int seat;
    if (find_player(setup->players, setup->seats, call->rest, &seat, call->error) != KARST_OK)
        return KARST_REFUSED;
    if (party_drop(live->party, live->now_us, seat, call->error) == KARST_OK) {
        mind_doubt(live, seat);
        return KARST_OK;
    }
    struct karst_error reason = *call->error;
    return fail(call->error, KARST_REFUSED, "%s /bots goes on without the party.", reason.message);
}

static enum karst_status leave(const struct slash_call *call)
{
    struct live_party *live = call->live;
    if (party_phase(live->party) == PARTY_LOBBY)
        return fail(call->error, KARST_REFUSED, "You are in no game; /quit leaves the lobby.");
    return party_leave(live->party, live->now_us, call->error);
}

static enum karst_status bots(const struct slash_call *call)
{
    struct live_party *live = call->live;
    const struct karst_game *game = live->plan.request.setup.game;
    struct request request;
    if ((call->rest[0] && game_named(catalog_games(), call->rest, &game, call->error)) ||
        request_game(&live->plan, game, &request, call->error))
        return KARST_REFUSED;
    live->plan.request = request;
    live->wants_branch = !call->rest[0] && live_can_branch(live);
    live->wants_bots = live->stopping = true;
    return KARST_OK;
}

static enum karst_status who(const struct slash_call *call)
{
    panel_say(call->live);
    return KARST_OK;
}

static enum karst_status ping(const struct slash_call *call)
{
    struct live_party *live = call->live;
    if (!link_paths_up(&live->link))
        return fail(call->error, KARST_REFUSED, "No link is up, so there is nothing to ping on.");
    party_ping(live->party, live->now_us);
    live->pinged_us = live->now_us;
    live->pongs = 0;
    live_say(live, "Pinging...");
    return KARST_OK;
}

static enum karst_status trust(const struct slash_call *call)
{
    struct live_party *live = call->live;
    struct party_peer peers[PARTY_MAX_PEERS];
    struct karst_player others[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers) - 1, found;
    if (count == 0)
        return fail(call->error, KARST_REFUSED, "Nobody else is here.");
    for (int i = 0; i < count; i++)
        others[i] = peers[i + 1].player;
    if (find_player(others, count, call->rest, &found, call->error) ||
        identity_trust(&others[found], call->error))
        return KARST_REFUSED;
    live_say(live, "From now on %s is known by that key.", SAFE(others[found].name));
    return KARST_OK;
}

/* ---- When a script's line is due ------------------------------------------------------------- */

static bool has_waited(struct live_party *live)
{
    return live_reached(live, live->held_us + live_answer_us(live));
}

static bool in_lobby(struct live_party *live)
{
    return party_phase(live->party) == PARTY_LOBBY;
}

/* Nodes that are already there take a moment to be heard. */
static bool has_scanned(struct live_party *live)
{
    int64_t until_us = live_is_meeting(live) ? live->contact_us + live_answer_us(live)
                                             : live->opened_us + live_grace_us(live);
    return live_others(live) > 0 || live_reached(live, until_us);
}

static bool can_talk(struct live_party *live)
{
    enum { LINES_AHEAD = 4 };
    bool has_room = party_traffic(live->party).chat_queued < LINES_AHEAD || live_others(live) == 0;
    return has_scanned(live) && (has_room || has_waited(live));
}

static bool is_invited(struct live_party *live)
{
    return party_open_invite(live->party, &(struct party_invite){0});
}

static bool has_joiners(struct live_party *live)
{
    struct party_invite standing;
    struct party_peer peers[PARTY_MAX_PEERS];
    if (!party_open_invite(live->party, &standing) || !standing.is_ours)
        return true;
    bool all_answered = true;
    for (int i = party_peers(live->party, peers) - 1; i > 0; i--)
        all_answered &= peers[i].answer != PARTY_UNDECIDED;
    return standing.joined >= max64(live->plan.party_size, PARTY_MIN_SEATS) &&
           (all_answered || has_waited(live));
}

/* A script's last move may end the game, and then it must stay to sign. */
static bool can_leave(struct live_party *live)
{
    if (party_phase(live->party) != PARTY_PLAYING)
        return in_lobby(live);
    int64_t since_us = max64(live->held_us, party_game(live->party)->turn_began_us);
    return live_reached(live, since_us + live_answer_us(live));
}

static bool awaits_absentee(const struct live_party *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    unsigned missing = party_game(live->party)->awaited;
    for (int i = party_peers(live->party, peers) - 1; i >= 0; i--)
        missing &= peers[i].seat >= 0 ? ~seat_bit(peers[i].seat) : ~0U;
    return missing;
}

/* At the end of its input, a script stays for as long as the game can go on without it. */
static bool can_end(struct live_party *live)
{
    if (party_phase(live->party) == PARTY_PLAYING && !awaits_absentee(live))
        return false;
    return can_leave(live);
}

struct slash_command {
    const char *name;
    enum karst_status (*run)(const struct slash_call *call);
    bool (*is_due)(struct live_party *live); /* NULL if it always is */
};

static const struct slash_command commands[] = {
    {"say", say, can_talk},        {"join", join, is_invited}, {"stay", stay, is_invited},
    {"begin", begin, has_joiners}, {"drop", drop, NULL},       {"leave", leave, can_leave},
    {"bots", bots, NULL},          {"who", who, has_scanned},  {"ping", ping, has_scanned},
    {"trust", trust, has_scanned},
};
static const struct slash_command inviting = {NULL, invite, in_lobby};

/* Scripted commands are not delayed when our move is due, except chat, which may need room. */
static bool must_wait(struct live_party *live, bool (*is_due)(struct live_party *live))
{
    bool holds_up = party_owes_input(live->party) && !live->plan.bot;
    if (!live->plan.is_scripted || (holds_up && is_due != can_talk))
        return false;
    return live->pinged_us || (is_due && !is_due(live));
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static const struct slash_command *find_command(const char *line, struct slash_call *call)
{
    for (const struct slash_command *command = commands; command < commands + COUNT(commands);
         command++)
        if ((call->exact = text_command(line, command->name)))
            return command;
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        if ((call->exact = text_command(line, (*game)->name)))
            return game_named(catalog_games(), (*game)->name, &call->game, call->error) ? NULL
                                                                                        : &inviting;

    char name[KARST_MAX_NAME + 1];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%s", line + strspn(line, " \t/"));
    text_tidy(name);
    name[strcspn(name, " ")] = '\0';
    struct guess guess = {.typed = name};
    for (size_t i = 0; i < COUNT(commands); i++)
        guess_offer(&guess, commands[i].name);
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        guess_offer(&guess, (*game)->name);
    if (strcmp(name, "hint") == 0)
        error_say(call->error, "A party has no hints. Ask your friends.");
    else if (guess.nearest)
        error_say(call->error, "There is no /%s here. Did you mean /%s?", name, guess.nearest);
    else
        error_say(call->error, "There is no /%s here. /help lists the commands.", name);
    return NULL;
}

/* The functions below return KARST_UNFINISHED for a line that must wait. */
static enum karst_status serve_command(struct live_party *live, struct karst_error *error)
{
    struct slash_call call = {live, .error = error};
    const struct slash_command *command = find_command(live->held.line, &call);
    if (!command)
        return KARST_REFUSED;
    if (must_wait(live, command->is_due))
        return KARST_UNFINISHED;
    char copy[sizeof live->held.line];
    call.rest = text_trim(memcpy(copy, call.exact, strlen(call.exact) + 1));
    return command->run(&call);
}

static bool is_move(const struct karst_game *game, const char *line, struct karst_error *error)
{
    return game &&
           sentence_parse_exactly(game, line, &(struct karst_input){0}, error) != KARST_MALFORMED;
}

/* Between games a line is chat, unless it reads as a move in the next game or the last. */
static enum karst_status serve_chat(struct live_party *live, struct karst_error *error)
{
    const struct party_game *last = party_game(live->party);
    const struct karst_game *next =
        live->plan.party_size && !last ? live->plan.request.setup.game : NULL;
    struct party_invite standing;
    if (party_open_invite(live->party, &standing) && standing.answer == PARTY_JOINS)
        next = standing.setup.game;
    bool is_early = is_move(next, live->held.line, error);
    if (is_early && live->plan.is_scripted)
        return KARST_UNFINISHED;
    if (is_early || (last && is_move(last->run->game, live->held.line, error)))
        return fail(error, KARST_REFUSED, "No game is under way. To talk, begin with /say.");
    if (must_wait(live, can_talk))
        return KARST_UNFINISHED;
    return say(&(struct slash_call){live, live->held.line, .error = error});
}

static enum karst_status serve_move(struct live_party *live, struct karst_error *error)
{
    const struct party_game *game = party_game(live->party);
    struct karst_input input = {0};
    if (live->held.kind == ANSWER_LINE && !live->router.half[0] &&
        input_parse(game->run->game, live->held.line, &input, error) == KARST_MALFORMED) {
        struct karst_error reason = *error;
        return fail(error, KARST_REFUSED, "%s To talk, begin with /say.", reason.message);
    }
    if (party_owes_input(live->party)) {
        enum route reading =
            router_read(&live->router, game->run, game->seat, &live->held, &input, error);
        if (reading != ROUTE_INPUT)
            return reading == ROUTE_REFUSED ? KARST_REFUSED : KARST_OK;
    } else if (live->plan.is_scripted) {
        return KARST_UNFINISHED;
    }
    return party_input(live->party, live->now_us, &input, error);
}

static bool is_comment(const char *line)
{
    while (text_space(line))
        line += text_space(line);
    return *line == '#';
}

/* A person in the lobby is chatting, whatever the line begins with. */
static enum karst_status serve_comment(struct live_party *live, struct karst_error *error)
{
    if (!live->plan.is_scripted && party_phase(live->party) != PARTY_PLAYING)
        return say(&(struct slash_call){live, live->held.line, .error = error});
    live_say(live, "(A line that begins with # is a comment. To say it, begin with /say.)");
    return KARST_OK;
}

/* A copy of the router sorts the line, so that a move which must wait leaves no trace on ours. */
static enum karst_status serve_line(struct live_party *live, struct karst_error *error)
{
    const struct party_game *game = party_game(live->party);
    const struct run *run = party_phase(live->party) == PARTY_PLAYING ? game->run : NULL;
    if (is_comment(live->held.line))
        return serve_comment(live, error);
    struct input_router trial = live->router;
    struct karst_input unused;
    if (live->held.kind == ANSWER_CANCEL)
        router_cancel(&live->router);
    if (live->held.kind != ANSWER_AGREE)
        router_cancel(&trial);
    enum route reading =
        router_read(&trial, run, run ? game->seat : -1, &live->held, &unused, error);
    if (reading == ROUTE_NOTHING && !router_is_pending(&trial))
        return KARST_OK;
    if (reading == ROUTE_COMMAND)
        return serve_command(live, error);
    if (!run && live->held.kind != ANSWER_LINE)
        return KARST_REFUSED;
    if (reading != ROUTE_QUIT && live->plan.bot)
        return fail(error, KARST_REFUSED, "The bot makes the moves. To talk, begin with /say.");
    if (reading != ROUTE_QUIT)
        return run ? serve_move(live, error) : serve_chat(live, error);
    live->stopping = !must_wait(live, can_leave);
    return live->stopping ? KARST_OK : KARST_UNFINISHED;
}

void slash_commands_serve(struct live_party *live)
{
    if (live->held.kind == ANSWER_QUIT && !live->plan.bot)
        live->stopping |= !must_wait(live, can_end);
    if (live->held.kind == ANSWER_NONE || live->held.kind == ANSWER_QUIT)
        return;
    struct karst_error error;
    enum karst_status status = serve_line(live, &error);
    if (status == KARST_UNFINISHED)
        return;
    live->held.kind = ANSWER_NONE;
    if (status != KARST_OK)
        live_warn(live, "%s", SAFE(error.message));
}
