#include "sim/network/liveness.h"

#include <string.h>

/* With no more loss than this, nobody should time out. */
enum { SLIGHT_LOSS = PER_MILLION / 50 };

static double share_lost(const struct world *world)
{
    return 1 - (1 - world->channel.loss) * (1 - world->channel.fade_share);
}

bool fault_hinders(const struct fault *fault)
{
    if (fault->kind == FAULT_LOSS || fault->kind == FAULT_FADE)
        return fault->value > SLIGHT_LOSS;
    static const bool hinders[FAULT_KINDS] = {
        [FAULT_CUT] = true,  [FAULT_SPLIT] = true, [FAULT_FAR] = true,   [FAULT_CRASH] = true,
        [FAULT_TEAR] = true, [FAULT_IDLE] = true,  [FAULT_RIVALS] = true};
    return hinders[fault->kind];
}

static bool hears(const struct world *world, int from, int to)
{
    if (world_has_link(world, from, PARTY_WIRE) && world_has_link(world, to, PARTY_WIRE) &&
        (from == 0 || to == 0) && !world_is_cut(world, from, to))
        return true;
    return world_has_link(world, from, PARTY_RADIO) && world_has_link(world, to, PARTY_RADIO) &&
           channel_reaches(&world->channel, from, to) && share_lost(world) <= 0.5;
}

bool can_all_talk(const struct world *world, unsigned nodes)
{
    unsigned reached = nodes & -nodes;
    FOR_EACH_SEAT (node, nodes) {
        if (!world->hosts[node].party)
            return false;
        FOR_EACH_SEAT (from, reached)
            FOR_EACH_SEAT (to, nodes & ~reached)
                if (hears(world, from, to) && hears(world, to, from))
                    reached |= seat_bit(to);
    }
    return reached == nodes;
}

/* The node that plays a seat of a host's game. Nodes differ in their keys. */
static int node_at(const struct sim_host *host, int seat)
{
    const uint8_t *key = party_game(host->party)->run->setup.players[seat].key;
    int node = 0;
    while (memcmp(key, host->world->identities[node].key, sizeof host->world->identities->key) != 0)
        node++;
    return node;
}

/* The game as the node of another seat has it, or NULL. */
static const struct party_game *game_of(const struct sim_host *host, int seat)
{
    const struct party *party = host->world->hosts[node_at(host, seat)].party;
    return party ? party_game(party) : NULL;
}

/* Whether the nodes of some seats of a host's game could play now. Only members carry turns. */
static bool could_play_alone(const struct sim_host *host, unsigned seats)
{
    const struct world *world = host->world;
    unsigned nodes = 0;
    FOR_EACH_SEAT (seat, seats) {
        int node = node_at(host, seat);
        if (world->hosts[node].lost || world_has_fault(world, FAULT_IDLE, node))
            return false;
        nodes |= seat_bit(node);
    }
    return can_all_talk(world, nodes);
}

/* The same, unless one of them has asked to drop the seat that joins it to the rest. */
static bool could_play(const struct sim_host *host, unsigned seats)
{
    FOR_EACH_SEAT (seat, could_play_alone(host, seats) ? seats : 0) {
        const struct party_game *game = game_of(host, seat);
        unsigned drops = game && game->seat == seat ? game->drops[seat] : 0;
        if (host->world->hindered_us >= 0 && !could_play_alone(host, seats & ~drops))
            return false;
    }
    return could_play_alone(host, seats);
}

/* A member in doubt cannot vote to drop one that left in doubt too, until its user vouches for its
 * disk. The simulated user never does. */
static bool is_doubt_in_the_way(const struct sim_host *host)
{
    const struct party_game *game = party_game(host->party);
    bool stays = false, left = false;
    FOR_EACH_SEAT (seat, game->members) {
        const struct party_game *theirs = game_of(host, seat);
        if (theirs && theirs->in_doubt)
            *(seats_have(game->leavers, seat) ? &left : &stays) = true;
    }
    return stays && left;
}

/* Whether a host that is playing has nothing to wait for but the protocol. */
static bool could_go_on(const struct sim_host *host)
{
    const struct party_game *game = party_game(host->party);
    if (host->world->scenario.patience_us == 0 && is_doubt_in_the_way(host))
        return false;
    return host->world->scenario.patience_us > 0 ||
           could_play(host, game->members & ~game->leavers);
}

void check_stall(struct world *world)
{
    bool any_plays = false, could = false;
    for (const struct sim_host *host = world->hosts; host < world->hosts + world->players; host++)
        if (host->party && party_phase(host->party) == PARTY_PLAYING) {
            any_plays = true;
            could |= could_go_on(host);
        }
    if (any_plays ? could
                  : world->awaits_signatures || can_all_talk(world, seats_below(world->players)))
        report_violation(world, VIOLATION_STALL,
                         "nobody had got anywhere for %d minutes, after turn %u",
                         (int)(world->stall_us / SECOND_US / 60), world->match.turns);
}

/* Whether these seats are all playing, and nothing has hindered them since that time. */
static bool was_nothing_wrong(const struct sim_host *host, unsigned seats, int64_t since_us)
{
    const struct world *world = host->world;
    FOR_EACH_SEAT (seat, seats & ~seat_bit(host->seat)) {
        const struct sim_host *other = &world->hosts[node_at(host, seat)];
        bool yet_to_begin = world->hindered_us < 0 && !other->began;
        if (!other->party || other->has_left ||
            (party_phase(other->party) != PARTY_PLAYING && !yet_to_begin))
            return false;
    }
    return could_play(host, seats) && !(world->active & world->hindering) &&
           world->scenario.loss <= SLIGHT_LOSS && world->hindered_us < since_us &&
           world->scenario.think_max_us < world->scenario.patience_us;
}

/* Whatever else is wrong, a user who has had time to think must have been able to move. */
static bool was_kept_from_moving(const struct sim_host *host, unsigned seats)
{
    const struct world *world = host->world;
    FOR_EACH_SEAT (seat, seats) {
        const struct sim_host *other = &world->hosts[node_at(host, seat)];
        if (other->party && other->wanting_us < world->now_us - world->scenario.think_max_us)
            return true;
    }
    return false;
}

/* A request to drop holds for the turn after the one in which it was made. */
void check_drop(struct sim_host *host, int seat)
{
    const struct party_game *game = party_game(host->party);
    if (was_kept_from_moving(host, seat_bit(seat)) ||
        was_nothing_wrong(host, game->run->present | seat_bit(seat), host->stepped_before_us))
        report_violation(host->world, VIOLATION_STALL,
                         "node %d dropped node %d after turn %u with nothing wrong", host->node,
                         node_at(host, seat), game->run->turn);
}

void check_stranding(struct sim_host *host)
{
    struct world *world = host->world;
    const struct party_game *game = party_game(host->party);
    int64_t timeout_us =
        max64(world->scenario.patience_us, party_beacon_us(&world->scenario.radio));
    if (was_kept_from_moving(host, game->members) ||
        (!(game->leavers & ~seat_bit(host->seat)) &&
         was_nothing_wrong(host, game->members, max64(world->now_us - 2 * timeout_us, 0))))
        report_violation(world, VIOLATION_STALL, "node %d gave up after turn %u with nothing wrong",
                         host->node, game->run->turn);
}
