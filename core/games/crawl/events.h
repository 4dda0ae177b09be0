/* Crawl's events. Each tells only what the player could see or feel.
 *
 * Every event but `greeted` has the arguments of `enum crawl_event_argument`. `greeted` has the
 * bytes of a level's own text. */
#ifndef CRAWL_EVENTS_H
#define CRAWL_EVENTS_H

#include "core/games/crawl/view.h"

enum crawl_event_argument {
    ARG_WHO,    /* a kind of monster; MONSTER_HERO; or MONSTER_NONE for one that is unseen */
    ARG_NUMBER, /* an amount; or a slot of the pack, for {letter} */
    ARG_DETAIL, /* an effect, a manner, a terrain, a role or a cause */
    ARG_LOOK,   /* the rest are a struct crawl_seen_item */
    ARG_KIND,
    ARG_BONUS,
    ARG_FLAGS,
    ARG_COUNT,
    EVENT_ARGS
};

/* A minor event lets a long command go on. A viewer can skip ahead to a notable one. */
enum crawl_weight { MINOR, STOPPING, NOTABLE };

/* Each row has an event's constant, its name, its weight and its sentence. words.c fills in the
 * braces, and has code for the sentences that are NULL. */
#define CRAWL_EVENTS(X)                                                                                                     \
    X(BEGAN, "began", MINOR,                                                                                                \
      "The wells of your village are dry. Sixteen floors down, the Sluice King has the Wellspring Pearl. Bring it home.")   \
    X(BEGAN_OWN, "began_own", MINOR, "Somebody has built this place for you. Find the way down.")                           \
    X(BECAME, "became", MINOR, "You are {a role}.")                                                                         \
    X(CLIMBED, "climbed", NOTABLE, "You climb to depth {number}.")                                                          \
    X(DESCENDED, "descended", NOTABLE, "You go down to depth {number}.")                                                    \
    X(GREETED, "greeted", STOPPING, NULL)                                                                                   \
    X(ADVANCED, "advanced", NOTABLE,                                                                                        \
      "You are getting the knack of this. Welcome to level {number}.")                                                      \
    X(HIT, "hit", STOPPING, "You hit {who}.")                                                                               \
    X(AMBUSHED, "ambushed", STOPPING, "You catch {who} off guard!")                                                         \
    X(MISSED, "missed", STOPPING, "You miss {who}.")                                                                        \
    X(SWUNG, "swung", STOPPING, "You strike at nothing.")                                                                   \
    X(KILLED, "killed", STOPPING, "You kill {who}.")                                                                        \
    X(SLEW, "slew", NOTABLE, "{who} falls, and the whole cave seems to breathe out.")                                       \
    X(PERISHED, "perished", STOPPING, "{who} dies.")                                                                        \
    X(ATTACKED, "attacked", STOPPING, "{who} {hits}.")                                                                      \
    X(DODGED, "dodged", STOPPING, "{who} {misses}.")                                                                        \
    X(AFFECTED, "affected", STOPPING, NULL)                                                                                 \
    X(RESISTED, "resisted", STOPPING, NULL)                                                                                 \
    X(RECOVERED, "recovered", MINOR, NULL)                                                                                  \
    X(FLEW, "flew", MINOR, "") /* from the hero to square `number`, with effect `detail` */                                 \
    X(PIERCED, "pierced", STOPPING, "{the item} hits {who}.")                                                               \
    X(WHISTLED, "whistled", STOPPING, "{the item} misses {who}.")                                                           \
    X(SHATTERED, "shattered", STOPPING, "{the item} shatters.")                                                             \
    X(VANISHED, "vanished", STOPPING, "{the item} is lost to sight.")                                                       \
    X(ROBBED, "robbed", STOPPING, "{who} makes off with {item}!")                                                           \
    X(BRED, "bred", STOPPING, "{who} has multiplied.")                                                                      \
    X(SPLIT, "split", STOPPING, "{who} splits in two.")                                                                     \
    X(NOTICED, "noticed", STOPPING, "You see {a who}.")                                                                     \
    X(WOKE, "woke", STOPPING, "{who} notices you.")                                                                         \
    X(FLED, "fled", STOPPING, "{who} turns to run.")                                                                        \
    X(PASSED, "passed", MINOR, "You edge past {who}.")                                                                      \
    X(BLOCKED, "blocked", STOPPING, "{who} is in the way.")                                                                 \
    X(SPOTTED, "spotted", STOPPING, "You see {item}.")                                                                      \
    X(SIGHTED, "sighted", STOPPING, "You see {a terrain}.")                                                                 \
    X(FOUND, "found", STOPPING, "You find {a terrain}.")                                                                    \
    X(SPRANG, "sprang", STOPPING, "You set off {a terrain}!")                                                               \
    X(SKIRTED, "skirted", MINOR, "You step around {the terrain}.")                                                          \
    X(STOOD, "stood", STOPPING, "Here: {item}.")                                                                            \
    X(STOOD_ON_PILE, "stood_on_pile", STOPPING, "Here: {item}, and {number} more.")                                         \
    X(OFFERED, "offered", STOPPING, "For sale: {item}, at {number} gold.")                                                  \
    X(COLLECTED, "collected", MINOR, "You pocket {item}.")                                                                  \
    X(PICKED, "picked", MINOR, "{letter} - {item}.")                                                                        \
    X(BOUGHT, "bought", STOPPING, "You count out {number} gold.")                                                           \
    X(OVERFLOWED, "overflowed", STOPPING, "Your pack has no room for {the item}.")                                          \
    X(CLAIMED, "claimed", NOTABLE,                                                                                          \
      "The Pearl is cold, and wet, and humming. Far below, something enormous begins to rise. Climb!")                      \
    X(DROPPED, "dropped", STOPPING, "You put down {item}.")                                                                 \
    X(CLUTTERED, "cluttered", STOPPING, "There is no room on this level for anything more.")                                \
    X(WIELDED, "wielded", STOPPING, "You take up {item}.")                                                                  \
    X(WORE, "wore", STOPPING, "You put on {item}.")                                                                         \
    X(CLUNG, "clung", STOPPING, "It tightens, and will not let go.")                                                        \
    X(REMOVED, "removed", STOPPING, "You put away {the item}.")                                                             \
    X(ATE, "ate", STOPPING, "You eat {the item}.")                                                                          \
    X(QUAFFED, "quaffed", STOPPING, "You drink {the item}.")                                                                \
    X(READ, "read", STOPPING, "You read {the item}, and it crumbles.")                                                      \
    X(ZAPPED, "zapped", STOPPING, "You point {the item}.")                                                                  \
    X(APPLIED, "applied", STOPPING, "You use {the item}.")                                                                  \
    X(EXHAUSTED, "exhausted", STOPPING, "{the item} is spent.")                                                             \
    X(FIZZLED, "fizzled", STOPPING, "Nothing seems to happen.")                                                             \
    X(LEARNT, "learnt", STOPPING, "Now you know: {item}.")                                                                  \
    X(DRANK, "drank", STOPPING, "You drink from the fountain.")                                                             \
    X(DRIED, "dried", STOPPING, "The fountain coughs, and is dry.")                                                         \
    X(OPENED, "opened", MINOR, "You open the door.")                                                                        \
    X(CLOSED, "closed", STOPPING, "You close the door.")                                                                    \
    X(JAMMED, "jammed", STOPPING, "Something is in the doorway.")                                                           \
    X(CREAKED, "creaked", STOPPING, "A door swings open.")                                                                  \
    X(RATTLED, "rattled", STOPPING, "The door is locked. Walk into it again to force it.")                                  \
    X(KICKED, "kicked", MINOR, "You kick {the terrain}, and it holds.")                                                     \
    X(BROKE, "broke", STOPPING, "{the terrain} gives way with a crash.")                                                    \
    X(STUBBED, "stubbed", STOPPING, "You kick out, to no purpose.")                                                         \
    X(PUSHED, "pushed", STOPPING, "You heave the boulder along.")                                                           \
    X(FILLED, "filled", STOPPING, "The boulder topples into {the terrain}, and makes a footing.")                           \
    X(STRAINED, "strained", STOPPING,                                                                                       \
      "The boulder will not go that way. Kicking would break it, in time.")                                                 \
    X(BUMPED, "bumped", STOPPING, "You stumble, and get nowhere.")                                                          \
    X(STRUGGLED, "struggled", STOPPING, "You struggle, but are held fast.")                                                 \
    X(HUNGERED, "hungered", STOPPING, "You are hungry.")                                                                    \
    X(WEAKENED, "weakened", STOPPING, "You are weak with hunger. Eat soon!")                                                \
    X(STARVED, "starved", STOPPING, "You are starving!")                                                                    \
    X(BLED, "bled", STOPPING, "You are badly hurt!")                                                                        \
    X(BURDENED, "burdened", STOPPING, "Your pack is heavy enough to slow you.")                                             \
    X(RESTED, "rested", STOPPING, "You feel rested.")                                                                       \
    X(DRAUGHT, "draught", STOPPING,                                                                                         \
      "There is a draught here, and it comes through the wall. Search, or explore again.")                                  \
    X(EXPLORED, "explored", STOPPING, "There is nothing more to explore here.")                                             \
    X(LOST, "lost", STOPPING, "You know no way there.")                                                                     \
    X(WON, "won", NOTABLE,                                                                                                  \
      "You climb into daylight with the Pearl in your fist. Before you reach the village, you can hear the wells filling.") \
    X(WON_OWN, "won_own", NOTABLE, "You have found the way down.")                                                          \
    X(ESCAPED, "escaped", NOTABLE,                                                                                          \
      "You climb into daylight with no Pearl. The village will have to carry its water.")                                   \
    X(DIED, "died", NOTABLE, "You die at depth {number}, {cause}.")                                                         \
    X(TIMED_OUT, "timed_out", NOTABLE, "Too long. Up above, the last cart leaves the village.")                             \
    X(REVEALED, "revealed", MINOR, "{the disguise} {was} {item}.")                                                          \
    X(SCORED, "scored", MINOR, "Your score is {number}.")

enum crawl_event {
#define AS_CONSTANT(constant, name, weight, sentence) EVENT_##constant,
    CRAWL_EVENTS(AS_CONSTANT)
#undef AS_CONSTANT
        CRAWL_EVENT_KINDS
};

void crawl_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text);

#endif
