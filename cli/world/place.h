/* A place at a world: a screen, and the player who sits at it, if any. */
#ifndef CLI_WORLD_PLACE_H
#define CLI_WORLD_PLACE_H

#include "replay/net/member.h"
#include "replay/screen/input_router.h"

/* It must not be moved. A zeroed one is empty. */
struct world_place {
    struct display display;
    struct input_router router;
    struct karst_net *net;
    int player;     /* of the net; or -1 */
    bool is_person; /* otherwise it watches, perhaps from a bot's seat */
    bool takes_lines;
    bool is_in_party;
    bool is_own; /* it is the program's own screen, and no further page */
    bool has_picture;
    bool is_stale; /* something has changed since it was shown */
    uint32_t shown_turn, confirmed_turn;
    int64_t shown_us;

    bool asks_name;
    struct welcome welcome;
    struct karst_session backdrop; /* which is shown behind the welcome until there is a world */
};

/* The caller has set all before `has_picture` but the display and the router. */
void place_open(struct world_place *place, struct screen *screen);
/* Puts up the first screen, which asks who is there. */
enum karst_status place_ask_name(struct world_place *place, struct karst_error *error);
/* Adds its person to the net, with the character that last had that name. */
enum karst_status place_seat(struct world_place *place, const char *name,
                             struct karst_error *error);
/* Closes its screen. */
void place_close(struct world_place *place);

/* Tells it what has happened. */
enum karst_status place_tell(struct world_place *place, const struct karst_net_event *event,
                             struct karst_error *error);
/* Does what its user asks. False if that is to leave. */
bool place_obey(struct world_place *place);
/* Shows how things stand, if that has changed. `link` says how others can join. */
void place_show(struct world_place *place, const char *link, int64_t now_us);

#endif
