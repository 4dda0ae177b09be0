#include "core/games/crawl/ui/keys.h"

#include "core/games/crawl/ui/aim.h"
#include "core/games/crawl/ui/bindings.h"
#include "core/games/crawl/ui/describe.h"
#include "core/games/crawl/ui/map.h"
#include "core/games/crawl/ui/menus.h"
#include "core/games/crawl/ui/messages.h"

enum { MENU_LEAP = 18, CURSOR_LEAP = 8 };

/* One key's worth of everything. */
struct crawl_press {
    struct crawl_screen *screen;
    const struct karst_frame *frame;
    const struct crawl_view *view;
    struct karst_input *input;
    struct karst_text remark;
};

static enum karst_key_use press_on_map(struct crawl_press *press, int key);

/* ---- Directions ------------------------------------------------------------------------------ */

static int direction_in(const int keys[DIRECTIONS], int key)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (keys[direction] == key)
            return direction;
    return NO_DIRECTION;
}

static int walk_direction(const struct crawl_screen *screen, int key)
{
    static const int pad[DIRECTIONS] = {KARST_KEY_UP,        KARST_KEY_PAGE_UP, KARST_KEY_RIGHT,
                                        KARST_KEY_PAGE_DOWN, KARST_KEY_DOWN,    KARST_KEY_END,
                                        KARST_KEY_LEFT,      KARST_KEY_HOME};
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (key == DIRECTION_KEYS[direction] ||
            (screen->digits_walk && key == "89632147"[direction]))
            return direction;
    return direction_in(pad, key);
}

static int run_direction(int key)
{
    static const int arrows[DIRECTIONS] = {[NORTH] = KARST_KEY_SHIFT_UP,
                                           [EAST] = KARST_KEY_SHIFT_RIGHT,
                                           [SOUTH] = KARST_KEY_SHIFT_DOWN,
                                           [WEST] = KARST_KEY_SHIFT_LEFT};
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (key == DIRECTION_KEYS[direction] - 'a' + 'A')
            return direction;
    return key ? direction_in(arrows, key) : NO_DIRECTION;
}

/* The square that was tapped, or NOWHERE. */
static int tapped_square(int key)
{
    return key >= KEY_SQUARE && key < KEY_SQUARE + SQUARES ? key - KEY_SQUARE : NOWHERE;
}

/* ---- Making a command ------------------------------------------------------------------------ */

static enum karst_key_use open_mode(struct crawl_press *press, enum crawl_mode mode)
{
    press->screen->mode = mode;
    press->screen->cursor = 0;
    return KARST_KEY_USED;
}

static enum karst_key_use play(struct crawl_press *press, struct crawl_command command)
{
    open_mode(press, MODE_MAP);
    if (!crawl_allows(press->view, command, &press->remark))
        return KARST_KEY_USED;
    crawl_encode(command, press->input);
    return KARST_KEY_PLAYS;
}

/* Plays a command that has its item, once it has any direction that it needs. */
static enum karst_key_use aim_or_play(struct crawl_press *press, int verb, int slot)
{
    press->screen->pending = (struct crawl_command){.verb = verb, .slot = slot};
    if (crawl_verbs[verb].takes & TAKES_DIRECTION)
        return open_mode(press, MODE_DIRECTION);
    return play(press, press->screen->pending);
}

static enum karst_key_use begin_verb(struct crawl_press *press, int verb)
{
    press->screen->pending.verb = verb;
    if (!(crawl_verbs[verb].takes & TAKES_SLOT))
        return aim_or_play(press, verb, 0);
    bool has_item = crawl_has_item_for(press->view, verb, &press->remark);
    return open_mode(press, has_item ? MODE_WHICH_ITEM : MODE_MAP);
}

/* ---- Prompts --------------------------------------------------------------------------------- */

static enum karst_key_use press_on_more(struct crawl_press *press, int key)
{
    if (key == ' ' || key == KARST_KEY_ENTER || key == KARST_KEY_ESCAPE)
        crawl_turn_page(press->screen);
    return KARST_KEY_USED;
}

static enum karst_key_use press_for_direction(struct crawl_press *press, int key)
{
    struct crawl_command command = press->screen->pending;
    command.direction = walk_direction(press->screen, key);
    if (key == KARST_KEY_ENTER || key == 'f')
        command.direction = crawl_usual_direction(press->view, command.verb);
    else if (tapped_square(key))
        command.direction = crawl_direction_to(press->view->hero.square, tapped_square(key));
    if (command.direction != NO_DIRECTION)
        return play(press, command);
    return open_mode(press, key == KARST_KEY_ESCAPE ? MODE_MAP : MODE_DIRECTION);
}

/* The next square, in reading order, that has a sign: a monster's, an item's or a landmark's. With
 * a `letter`, only terrain that has it. */
static int next_of_interest(const struct crawl_view *view, int from, int letter)
{
    for (int step = 1; step <= SQUARES; step++) {
        int square = (from + step) % SQUARES, terrain = view->terrain[square];
        bool is_landmark = terrain_is_stairs(terrain) || terrain == TERRAIN_FOUNTAIN ||
                           terrain >= TERRAIN_FIRST_TRAP;
        if (letter ? crawl_terrains[terrain].letter == letter
                   : is_landmark || view->items[square] || crawl_seen_at(view, square))
            return square;
    }
    return from;
}

static int moved(int square, int direction, int steps)
{
    for (; direction >= 0 && steps > 0 && square_is_inner(square_next(square, direction)); steps--)
        square = square_next(square, direction);
    return square;
}

static enum karst_key_use press_on_cursor(struct crawl_press *press, int key)
{
    struct crawl_screen *screen = press->screen;
    bool travels = screen->mode == MODE_TRAVEL;
    bool ends = key == KARST_KEY_ENTER || key == '.' || key == KARST_KEY_CENTRE;
    screen->cursor = moved(screen->cursor, walk_direction(screen, key), 1);
    screen->cursor = moved(screen->cursor, run_direction(key), CURSOR_LEAP);
    if (square_is_inner(tapped_square(key)))
        screen->cursor = tapped_square(key);
    if (key == ' ' || key == KARST_KEY_TAB || key == ';' || key == '<' || key == '>')
        screen->cursor =
            next_of_interest(press->view, screen->cursor, key == '<' || key == '>' ? key : 0);
    if (key == '_' || (travels && (ends || tapped_square(key))))
        return play(press, (struct crawl_command){.verb = VERB_TRAVEL, .square = screen->cursor});
    return ends || key == KARST_KEY_ESCAPE ? open_mode(press, MODE_MAP) : KARST_KEY_USED;
}

/* ---- Menus ----------------------------------------------------------------------------------- */

/* Moves the mark, or scrolls. False if the key does neither. */
static bool scroll(struct crawl_screen *screen, const struct crawl_menu *menu, int key)
{
    int step = key == KARST_KEY_UP                        ? -1
               : key == KARST_KEY_DOWN                    ? 1
               : key == KARST_KEY_PAGE_UP                 ? -MENU_LEAP
               : key == KARST_KEY_PAGE_DOWN || key == ' ' ? MENU_LEAP
                                                          : 0;
    if (!step && key < KEY_ENTRY)
        return false;
    int entry = clamped(step ? menu->cursor + step : key - KEY_ENTRY, 0, menu->count - 1);
    screen->cursor = menu->has_choices && step && !menu->entries[entry].key ? menu->cursor : entry;
    return true;
}

static enum karst_key_use choose(struct crawl_press *press, enum crawl_mode mode, int key)
{
    struct crawl_command *pending = &press->screen->pending;
    open_mode(press, MODE_MAP);
    switch (mode) {
    case MODE_PACK:
        pending->slot = pack_slot(key);
        return open_mode(press, MODE_ITEM);
    case MODE_WHICH_ITEM:
        return aim_or_play(press, key == KEY_FOUNTAIN ? VERB_DRINK : pending->verb,
                           greater(pack_slot(key), 0));
    case MODE_ITEM:
        return aim_or_play(press, crawl_binding_of(key)->verb, pending->slot);
    case MODE_PILE:
        return play(press,
                    (struct crawl_command){.verb = VERB_PICKUP, .number = pack_slot(key) + 1});
    case MODE_COMMANDS:
        return press_on_map(press, key);
    case MODE_START:
        press->screen->has_started = true;
        if (key - '1' == press->view->hero.role)
            return KARST_KEY_USED;
        return play(press, (struct crawl_command){.verb = VERB_BECOME, .number = key - '1'});
    default:
        return key != 'y'          ? KARST_KEY_USED
               : mode == MODE_SAVE ? KARST_KEY_QUITS
                                   : KARST_KEY_ASKS_HINT;
    }
}

static enum karst_key_use press_on_menu(struct crawl_press *press, enum crawl_mode mode, int key)
{
    struct crawl_menu menu;
    crawl_make_menu(&menu, press->frame, mode);
    if (key == KARST_KEY_ENTER && menu.has_choices)
        key = menu.entries[menu.cursor].key;
    for (int i = 0; i < menu.count; i++)
        if (key && menu.entries[i].key == key)
            return choose(press, mode, key);
    if (mode == MODE_START && key != KARST_KEY_UP && key != KARST_KEY_DOWN && key < KEY_ENTRY)
        return choose(press, mode, '1' + press->view->hero.role);
    if (!scroll(press->screen, &menu, key) && (key == KARST_KEY_ESCAPE || key == KARST_KEY_ENTER))
        open_mode(press, mode == MODE_ITEM ? MODE_PACK : MODE_MAP);
    return KARST_KEY_USED;
}

/* The other keys are karst's, which offers the standings and another game. */
static enum karst_key_use press_on_end(struct crawl_press *press, int key)
{
    struct crawl_menu menu;
    crawl_make_menu(&menu, press->frame, MODE_END);
    if (key == 'v' || key == '\\') {
        press->screen->shows_last_map = key == 'v' && !press->screen->shows_last_map;
        return open_mode(press, key == 'v' ? MODE_MAP : MODE_DISCOVERIES);
    }
    bool scrolls = key != KARST_KEY_PAGE_UP && scroll(press->screen, &menu, key);
    return scrolls ? KARST_KEY_USED : KARST_KEY_IGNORED;
}

/* ---- The map --------------------------------------------------------------------------------- */

static enum karst_key_use pick_up(struct crawl_press *press)
{
    if (press->view->underfoot_count > 1)
        return open_mode(press, MODE_PILE);
    bool is_for_sale =
        press->view->underfoot_count && press->view->underfoot[0].flags & ITEM_FOR_SALE;
    return play(press, (struct crawl_command){.verb = VERB_PICKUP, .number = is_for_sale});
}

/* Or attacks, if it is next to the hero. */
static enum karst_key_use go_to(struct crawl_press *press, int square)
{
    int hero = press->view->hero.square;
    if (square_distance(hero, square) == 1)
        return play(press, (struct crawl_command){.verb = VERB_MOVE,
                                                  .direction = crawl_direction_to(hero, square)});
    return play(press, (struct crawl_command){.verb = VERB_TRAVEL, .square = square});
}

static enum karst_key_use explore(struct crawl_press *press)
{
    const struct crawl_seen_monster *threat = crawl_nearest_threat(press->view);
    if (!threat)
        return begin_verb(press, VERB_EXPLORE);
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[threat->kind];
    karst_say(&press->remark, "Not with ");
    crawl_say_monster(&press->remark, threat->kind, ARTICLE_A);
    karst_say(&press->remark, " (%c) in sight. %s", kind->letter, kind->lore ? kind->lore : "");
    return KARST_KEY_USED;
}

/* It is safe to hold the key down, since it stops while there is still time to think. */
static enum karst_key_use close_in(struct crawl_press *press)
{
    const struct crawl_seen_monster *foe = crawl_nearest_foe(press->view);
    if (!foe)
        karst_say(&press->remark, "There is nothing in sight to fight.");
    else if (crawl_is_in_danger(&press->view->hero))
        karst_say(&press->remark, "You are too badly hurt to fight without thinking.");
    else
        return go_to(press, foe->square);
    return KARST_KEY_USED;
}

static enum karst_key_use search(struct crawl_press *press, int turns)
{
    const struct crawl_verb_kind *verb = &crawl_verbs[VERB_SEARCH];
    return play(press, (struct crawl_command){.verb = VERB_SEARCH,
                                              .number = clamped(turns, verb->least, verb->most)});
}

static enum karst_key_use obey(struct crawl_press *press, const struct crawl_binding *binding,
                               int count)
{
    struct crawl_screen *screen = press->screen;
    const struct crawl_view *view = press->view;
    struct crawl_command shot;
    switch (binding->keys[0]) {
    case 'o':
        return explore(press);
    case 'x':
        return close_in(press);
    case ',':
        return pick_up(press);
    case 's':
        return search(press, count ? count : USUAL_SEARCH);
    case '.':
        return count > 1 ? search(press, count) : begin_verb(press, VERB_WAIT);
    case 'f':
        return crawl_best_shot(view, &shot, &press->remark) ? play(press, shot) : KARST_KEY_USED;
    case ';':
    case '_':
        screen->mode = binding->mode;
        screen->cursor = binding->mode == MODE_LOOK && view->monster_count
                             ? view->monsters[0].square
                             : view->hero.square;
        return KARST_KEY_USED;
    case ':':
        crawl_describe_square(&press->remark, view, view->hero.square);
        return KARST_KEY_USED;
    case '+':
        screen->zoom = (screen->zoom + 1) % ZOOMS;
        return KARST_KEY_USED;
    case '=':
        screen->digits_walk = !screen->digits_walk;
        karst_say(&press->remark, screen->digits_walk ? "Digits walk, as on a number pad."
                                                      : "Digits make a count.");
        return KARST_KEY_USED;
    case '#':
        return KARST_KEY_OPENS_LINE;
    case '?':
        return KARST_KEY_OPENS_HELP;
    default:
        return binding->mode ? open_mode(press, binding->mode) : begin_verb(press, binding->verb);
    }
}

static enum karst_key_use press_on_map(struct crawl_press *press, int key)
{
    struct crawl_screen *screen = press->screen;
    int count = screen->count, walk = walk_direction(screen, key), run = run_direction(key);
    screen->count = 0;
    if (walk != NO_DIRECTION || run != NO_DIRECTION)
        return play(press,
                    (struct crawl_command){.verb = walk != NO_DIRECTION ? VERB_MOVE : VERB_RUN,
                                           .direction = greater(walk, run)});
    if (key == KARST_KEY_CENTRE || (key == '5' && screen->digits_walk))
        key = '.';
    if (key >= '0' && key <= '9') {
        screen->count = lesser(10 * count + key - '0', crawl_verbs[VERB_SEARCH].most);
        karst_say(&press->remark,
                  "Count %d: now s to search. (For a number pad, = makes digits walk.)",
                  screen->count);
        return KARST_KEY_USED;
    }
    if (tapped_square(key) == press->view->hero.square)
        key = press->view->underfoot_count ? ',' : ':';
    if (tapped_square(key))
        return go_to(press, tapped_square(key));
    if (crawl_binding_of(key))
        return obey(press, crawl_binding_of(key), count);
    if (key > ' ' && key <= '~')
        karst_say(&press->remark, "%c is no command. m lists them all.", key);
    /* One Enter too many after a --More-- must not open karst's line. */
    return key == KARST_KEY_TAB ? KARST_KEY_IGNORED : KARST_KEY_USED;
}

enum crawl_mode crawl_mode(const struct karst_frame *frame)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_screen *screen = frame->memory;
    if (view->outcome != KARST_PLAYING)
        return screen->mode != MODE_MAP || screen->shows_last_map ? screen->mode : MODE_END;
    if (!frame->is_asked)
        return MODE_MAP;
    if (view->may_choose_role && !screen->has_started)
        return MODE_START;
    return crawl_has_more(screen) ? MODE_MORE : screen->mode;
}

enum karst_key_use crawl_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input)
{
    struct crawl_screen *screen = memory;
    struct crawl_press press = {screen, frame, frame->view, input, KARST_TEXT(screen->remark)};
    enum crawl_mode mode = crawl_mode(frame);
    if (press.view->outcome != KARST_PLAYING)
        return mode == MODE_DISCOVERIES ? press_on_menu(&press, mode, key)
                                        : press_on_end(&press, key);
    if (!frame->is_asked)
        return KARST_KEY_IGNORED;
    if (key == '?' && mode != MODE_COMMANDS)
        return KARST_KEY_OPENS_HELP;
    if (mode >= FIRST_MENU)
        return press_on_menu(&press, mode, key);
    if (mode == MODE_MORE)
        return press_on_more(&press, key);
    if (mode == MODE_DIRECTION)
        return press_for_direction(&press, key);
    return mode == MODE_MAP ? press_on_map(&press, key) : press_on_cursor(&press, key);
}
