/* The hunter's map: what the events have said about this cave, and the simple deductions from that.
 *
 * It is made from events alone, so it cannot reveal hidden state, and two caves with the same
 * events have the same chart. */
#ifndef CORE_GAMES_WUMPUS_CHART_H
#define CORE_GAMES_WUMPUS_CHART_H

#include "core/games/wumpus/cave.h"

/* The last four are sets of SENSE_ bits. */
struct chart_room {
    bool visited;
    bool is_smell_noted; /* all that `felt` implies is on the chart */
    uint8_t felt;        /* the warnings at the latest visit */
    uint8_t hinted;      /* a warning could have come from here */
    uint8_t cleared;     /* it cannot be here */
    uint8_t known;       /* it is here: met, or revealed at the end */
};

struct chart {
    struct wumpus_rules rules;
    int seat, cave_number, room, arrows;
    int ending;                   /* how this cave ended, or KARST_PLAYING */
    int flight[WUMPUS_MAX_RANGE]; /* of the arrow, if the latest input shot one */
    int flight_length;
    struct chart_room rooms[WUMPUS_MAX_ROOMS + 1];
    struct cave cave; /* a room's exit_count is 0 until its tunnels are known */
};

void chart_begin(struct chart *chart, const struct karst_setup *setup);
/* The end of one cave and the deal of the next come in the same turn. To show the reveal, copy the
 * chart after WUMPUS_REVEALED. */
void chart_on_event(struct chart *chart, const struct karst_event *event);
/* The SENSE_ bits of what a room is suspected of. */
unsigned chart_suspects(const struct chart *chart, int room);

#endif
