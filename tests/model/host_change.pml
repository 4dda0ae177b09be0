/* The change of host in a real-time world of four members, as core/net/election.c makes it. Member
 * 0 hosts at first, and a member's number is its id. Up to CRASHES of them die, at any moment.
 *
 * A log is a number with a digit for each entry, which says who appended it. What a seeker knows of
 * a peer is a status that may be old. What a dead host had sent may still come to its guests.
 *
 * The protocol's timers stand here as two assumptions: a member gives up only on a host or a peer
 * that is dead, and by the time that it gives up on a peer it has heard afresh from the living. The
 * search then looks for two hosts at once, and for a host that lacks an entry which a living member
 * has. Each of DOUBTS breaks the first assumption once, as a split does, and then those may happen.
 * Either way it looks for a state of rest in which the living are not of one host and one log.
 *
 * These switches each take a rule away:
 *     NO_COPY           the chosen member goes on from its own log
 *     NO_WAIT           it does not wait for peers that still follow the old host
 *     SEEKERS_LISTEN    a seeker goes on taking entries from the old host
 *     NO_GIVING_WAY     a host takes no notice of one with a lower id */

#define MEMBERS 4
#define ENTRIES 3

#define UNKNOWN 0 /* only in a status: it has been given up */
#define SEEKING 1
#define FOLLOWING 2
#define HOSTING 3

typedef Known {
    byte role[MEMBERS], end[MEMBERS];
    bool has_forked[MEMBERS]
};

byte role[MEMBERS], source[MEMBERS], end[MEMBERS], entries[MEMBERS];
bool is_dead[MEMBERS], is_served[MEMBERS] /* its source lived to hear from it */;
Known known[MEMBERS];
byte appended, crashes, doubts;

#define FIRST(count, of) (entries[of] & ((1 << 2 * (count)) - 1))
#define GOES_ON(later, from) (end[from] <= end[later] && FIRST(end[from], later) == entries[from])
#define ALL(test) (test(0) && test(1) && test(2) && test(3))
#define IS_HOST(m) (!is_dead[m] && role[m] == HOSTING)

#define IS_NO_SEEKER_BEFORE(m) (m >= us || known[us].role[m] != SEEKING)
#define IS_NO_LONGER(m) \
    (known[us].role[m] != SEEKING || known[us].has_forked[m] || known[us].end[m] <= end[us])
#define HAS_NO_HOST(m) \
    (known[us].role[m] != HOSTING || known[us].has_forked[m]) && !HOLDS_US_UP(m)
#ifdef NO_WAIT
#define HOLDS_US_UP(m) false
#else
/* One that follows a host whose log has forked from ours is waited for only for a time. */
#define HOLDS_US_UP(m) \
    (known[us].role[m] == FOLLOWING && !known[us].has_forked[source[m]])
#endif
#define IS_CHOSEN (role[us] == SEEKING && ALL(HAS_NO_HOST) && ALL(IS_NO_SEEKER_BEFORE))
#ifdef NO_COPY
#define HAS_LONGEST true
#else
#define HAS_LONGEST ALL(IS_NO_LONGER)
#endif
#ifdef SEEKERS_LISTEN
#define LISTENS (role[us] != HOSTING)
#else
#define LISTENS (role[us] == FOLLOWING)
#endif
#ifdef NO_GIVING_WAY
#define GIVES_WAY false
#else
#define GIVES_WAY true
#endif

inline hear(peer) {
    known[us].role[peer] = role[peer];
    known[us].end[peer] = (role[peer] == SEEKING -> end[peer] : 0)
}

/* A seeker waits for every member of the roster, as it does for one that it knows to follow. */
inline take_role(next) {
    role[us] = next;
    for (i : 0 .. MEMBERS - 1) {
        known[us].role[i] = (next == SEEKING && i != us -> FOLLOWING : UNKNOWN);
        known[us].end[i] = 0;
        known[us].has_forked[i] = false
    }
    i = 0
}

inline follow(peer) {
    printf("seat %d follows %d\n", us, peer);
    take_role(FOLLOWING);
    source[us] = peer;
    is_served[us] = !is_dead[peer]
}

inline copy_entry(peer) {
    printf("seat %d copies an entry from %d\n", us, peer);
    end[us]++;
    entries[us] = FIRST(end[us], peer)
}

#define IS_NEWS(peer) \
    (known[us].role[peer] != role[peer] || (role[peer] == SEEKING && known[us].end[peer] != end[peer]))

/* All that a member can do about one peer. */
#define WITH(peer) \
    :: d_step { peer != us && role[us] == SEEKING && !is_dead[peer] && IS_NEWS(peer) -> hear(peer) } \
    :: d_step { role[us] == SEEKING && is_dead[peer] && known[us].role[peer] != UNKNOWN -> \
        printf("seat %d gives up on %d\n", us, peer); \
        for (i : 0 .. MEMBERS - 1) { if :: i != us && !is_dead[i] -> hear(i) :: else fi } \
        i = 0; known[us].role[peer] = UNKNOWN; known[us].end[peer] = 0 } \
    :: d_step { role[us] == SEEKING && doubts < DOUBTS && known[us].role[peer] != UNKNOWN -> \
        doubts++; known[us].role[peer] = UNKNOWN; known[us].end[peer] = 0 } \
    :: d_step { role[us] == SEEKING && known[us].role[peer] == HOSTING && \
                !known[us].has_forked[peer] -> \
        if :: GOES_ON(peer, us) -> follow(peer) :: else -> known[us].has_forked[peer] = true fi } \
    :: d_step { IS_CHOSEN && !IS_NO_LONGER(peer) && !is_dead[peer] -> \
        if \
        :: GOES_ON(peer, us) && end[peer] > end[us] -> copy_entry(peer) \
        :: else -> known[us].has_forked[peer] = true \
        fi } \
    :: d_step { GIVES_WAY && role[us] == HOSTING && peer < us && IS_HOST(peer) -> \
        if :: GOES_ON(peer, us) :: else -> end[us] = 0; entries[us] = 0 fi; follow(peer) }

proctype member(byte us) provided (!is_dead[us]) {
    byte i;
    do
    WITH(0) WITH(1) WITH(2) WITH(3)
    :: d_step { role[us] == HOSTING && appended < ENTRIES ->
        printf("seat %d appends\n", us);
        entries[us] = entries[us] | us << 2 * end[us];
        end[us]++;
        appended++ }
    :: d_step { LISTENS && is_served[us] && role[source[us]] == HOSTING &&
                GOES_ON(source[us], us) && end[source[us]] > end[us] -> copy_entry(source[us]) }
    :: d_step { role[us] == FOLLOWING && (!IS_HOST(source[us]) || !GOES_ON(source[us], us)) ->
        printf("seat %d seeks\n", us);
        take_role(SEEKING) }
    :: d_step { role[us] == FOLLOWING && doubts < DOUBTS ->
        doubts++;
        take_role(SEEKING);
        known[us].role[source[us]] = UNKNOWN }
    :: d_step { IS_CHOSEN && HAS_LONGEST -> printf("seat %d hosts\n", us); take_role(HOSTING) }
    :: d_step { crashes < CRASHES ->
        printf("seat %d dies\n", us);
        crashes++;
        take_role((role[us] == HOSTING -> HOSTING : UNKNOWN));
        is_dead[us] = true }
    od
}

#define IS_SAFE(m) (!IS_HOST(m) || (SAFE_FOR(m, 0) && SAFE_FOR(m, 1) && SAFE_FOR(m, 2) && SAFE_FOR(m, 3)))
#define SAFE_FOR(host, m) (m == host || is_dead[m] || (GOES_ON(host, m) && role[m] != HOSTING))
#define AGREES(m) (is_dead[m] || (end[m] == end[host] && entries[m] == entries[host] && \
                                  (m == host || (role[m] == FOLLOWING && source[m] == host))))

init {
    byte host;
    atomic {
        role[0] = HOSTING;
        for (host : 1 .. MEMBERS - 1) {
            role[host] = FOLLOWING;
            is_served[host] = true
        }
        host = 0;
        run member(0); run member(1); run member(2); run member(3)
    }
    if
    :: d_step { doubts == 0 && !ALL(IS_SAFE) -> assert(false) }
    :: atomic { timeout ->
        host = (IS_HOST(0) -> 0 : (IS_HOST(1) -> 1 : (IS_HOST(2) -> 2 : 3)));
        assert(IS_HOST(host) && ALL(AGREES)) }
    fi
}
