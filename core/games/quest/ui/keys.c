/* What keys, buttons and taps do. */
#include <string.h>

#include "core/games/quest/commands.h"
#include "core/games/quest/ui/screen.h"

enum { NO_KEY_WAY = -1 };

/* The way of an arrow or of WASD, and whether it came with Shift. */
static int way_of(int key, bool *is_shifted)
{
    static const char letters[] = "wsdaWSDA";
    const char *letter = key > 0 && key < 128 ? strchr(letters, key) : NULL;
    int index = letter ? (int)(letter - letters) : key - KARST_KEY_UP;
    *is_shifted = index >= WAYS;
    return index >= 0 && index < 2 * WAYS ? index % WAYS : NO_KEY_WAY;
}

static void let_go(struct quest_screen *screen, int way)
{
    int kept = 0;
    for (int i = 0; i < screen->held_count; i++)
        if (screen->held[i] != way)
            screen->held[kept++] = screen->held[i];
    screen->held_count = kept;
}

/* A terminal does not say when a key is let go, but repeats one that is held. There each press is
 * a step, and only with Shift does the hero walk on. */
static struct karst_input steer(struct quest_screen *screen, const struct karst_frame *frame,
                                int way, bool is_shifted)
{
    const struct quest_hero *hero = quest_own_hero(frame->view);
    if (frame->has_key_ups) {
        let_go(screen, way);
        screen->held[screen->held_count++] = (uint8_t)way;
        screen->is_walking = true;
        return COMMAND(DO_WALK, {way});
    }
    struct quest_spot goal = quest_next_spot(hero->body.spot, way);
    bool is_under_way = is_shifted ? hero->order == WALKING && hero->way == way
                                   : hero->order == GOING && !quest_distance(hero->body.goal, goal);
    if (is_under_way || screen->step_turn == frame->turn)
        return COMMAND(DO_NOTHING);
    screen->step_turn = frame->turn;
    return is_shifted ? COMMAND(DO_WALK, {way}) : COMMAND(DO_GO, {goal.x, goal.y});
}

/* A figure reaches up over the tile behind it, and one that is moving is hard to hit. */
static int miss_of(struct quest_spot tapped, struct quest_spot spot, bool is_moving)
{
    int distance = quest_distance(tapped, spot);
    bool is_head = tapped.x == spot.x && tapped.y == spot.y - 1;
    return distance == 0 ? 0 : is_head ? 1 : is_moving && distance == 1 ? 2 : LAND_TILES;
}

/* A doorway or a portal is drawn taller than its tile, and wider. */
static struct quest_spot snap_to_door(const struct quest_sight *sight, struct quest_spot tapped)
{
    static const struct quest_spot near[] = {{0, 0}, {0, 1}, {0, 2}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < sizeof near / sizeof *near; i++) {
        struct quest_spot spot = {(int16_t)(tapped.x + near[i].x), (int16_t)(tapped.y + near[i].y)};
        if (quest_is_door(quest_tile_in_sight(sight, spot).prop) &&
            (i < 2 || !quest_is_walkable(quest_tile_in_sight(sight, tapped))) &&
            (i == 0 || quest_tile_in_sight(sight, spot).prop != WAY_OUT))
            return spot;
    }
    return tapped;
}

static struct karst_input tap(const struct quest_view *view, int tile)
{
    int x = tile % KEYS_A_ROW, y = tile / KEYS_A_ROW;
    struct quest_spot tapped = {(int16_t)(x < LAND_WIDTH ? x : LAND_WIDTH - 1),
                                (int16_t)(y < LAND_HEIGHT ? y : LAND_HEIGHT - 1)};
    struct quest_spot goal = snap_to_door(&view->sight, tapped);
    struct karst_input input = COMMAND(DO_GO, {goal.x, goal.y});
    int least = LAND_TILES;
    for (int i = 0; i < view->monster_count; i++) {
        const struct quest_body *body = &view->monsters[i].monster.body;
        int miss = miss_of(tapped, body->spot, body->stride_ms > 0);
        if (miss < least && body->health > 0) {
            least = miss;
            input = COMMAND(DO_TARGET, {view->monsters[i].id});
        }
    }
    for (const struct quest_thing *thing = view->things; thing < view->things + view->thing_count;
         thing++) {
        int miss = miss_of(tapped, thing->spot, false);
        if (miss < least && (miss == 0 || thing->id < FIRST_CHEST_ID)) {
            least = miss;
            input = COMMAND(DO_TARGET, {thing->id});
        }
    }
    return input;
}

static enum karst_key_use work_panels(struct quest_screen *screen, int key)
{
    enum quest_panel asked = key == KEY_MAP || key == 'M'                              ? MAP_PANEL
                             : key == KEY_FEATS || key == 'F' || key == KARST_KEY_MENU ? FEATS_PANEL
                                                                                       : NO_PANEL;
    if (key == KEY_PLAYERS || key == 'O')
        return KARST_KEY_OPENS_PLAYERS;
    if (key == KEY_CHAT)
        return KARST_KEY_OPENS_LINE;
    if (key == KEY_PAD) {
        screen->is_pad_toggled = !screen->is_pad_toggled;
    } else if (screen->panel == FEATS_PANEL && (key == KEY_MORE || key == ' ')) {
        screen->page++;
    } else if (asked || (screen->panel && key == KARST_KEY_ESCAPE)) {
        screen->panel = asked == screen->panel ? NO_PANEL : asked;
        screen->page = 0;
    } else {
        return KARST_KEY_IGNORED;
    }
    return KARST_KEY_USED;
}

enum karst_key_use quest_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input)
{
    struct quest_screen *screen = memory;
    bool is_shifted, is_tap = key >= KEY_FIRST_TILE;
    int way = way_of(key, &is_shifted);
    enum karst_key_use use = work_panels(screen, key);
    if (use != KARST_KEY_IGNORED || !frame->is_asked ||
        (way == NO_KEY_WAY && !is_tap && key != ' ' && key != KARST_KEY_ESCAPE))
        return use;
    screen->is_walking = false;
    if (quest_own_hero(frame->view)->body.health == 0)
        *input = COMMAND(key == ' ' || is_tap ? DO_REVIVE : DO_NOTHING);
    else if (way != NO_KEY_WAY)
        *input = steer(screen, frame, way, is_shifted);
    else if (is_tap)
        *input = tap(frame->view, key - KEY_FIRST_TILE);
    else
        *input = COMMAND(key == ' ' ? DO_ACT : DO_STOP);
    return input->size > 0 ? KARST_KEY_PLAYS : KARST_KEY_USED;
}

/* With another key still down, the hero goes on that way. */
bool quest_key_up(void *memory, const struct karst_frame *frame, int key, struct karst_input *input)
{
    struct quest_screen *screen = memory;
    bool is_shifted;
    int way = way_of(key, &is_shifted);
    bool was_steering = screen->held_count > 0 && screen->held[screen->held_count - 1] == way;
    let_go(screen, way);
    if (!was_steering || !screen->is_walking)
        return false;
    screen->is_walking = screen->held_count > 0;
    *input = screen->is_walking ? COMMAND(DO_WALK, {screen->held[screen->held_count - 1]})
                                : COMMAND(DO_STOP);
    return frame->is_asked;
}
