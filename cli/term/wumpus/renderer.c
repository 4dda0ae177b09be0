/* Hunt the Wumpus on a terminal. */
#include "cli/term/renderer.h"

#include "cli/base/output.h"
#include "cli/term/wumpus/map.h"
#include "core/games/wumpus/state.h"

/* One cave ends and the next is dealt in the same turn. The last is shown until it has been seen.
 */
struct hunt {
    struct chart chart, last;
    bool shows_last;
};

static void begin(void *memory, const struct karst_setup *setup)
{
    chart_begin(&((struct hunt *)memory)->chart, setup);
}

static void move_on(void *memory)
{
    ((struct hunt *)memory)->shows_last = false;
}

static int hear(void *memory, const struct karst_event *event)
{
    struct hunt *hunt = memory;
    if (event->kind == WUMPUS_DEALT && hunt->chart.ending != KARST_PLAYING) {
        hunt->last = hunt->chart;
        hunt->shows_last = true;
    }
    chart_hear(&hunt->chart, event);
    return 0;
}

static void caption(const struct sight *sight, struct karst_text *text)
{
    const struct hunt *hunt = sight->memory;
    const struct wumpus_view *view = sight->scene->view;
    const struct karst_setup *setup = sight->scene->setup;
    if (hunt->shows_last) {
        karst_say(text, "the last cave, revealed");
        return;
    }
    if (setup->seats > 1)
        karst_say(text, "%s · ", SAFE(setup->players[view->seat].name));
    karst_say(text, "%u kill%s · %d arrow%s", (unsigned)view->kills, text_plural(view->kills),
              view->arrows, text_plural(view->arrows));
}

static struct extent measure(const struct sight *sight, struct box box)
{
    enum { LOG_WIDTH = 29, LOG_HEIGHT = 6, WIDEST = 68, NEARBY_HEIGHT = 5 };
    const struct chart *chart = &((const struct hunt *)sight->memory)->chart;
    if (box.width >= RINGS_LEAST_WIDTH + LOG_WIDTH)
        return (struct extent){(int)most(RINGS_LEAST_WIDTH, least(box.width * 9 / 16 - 1, WIDEST)),
                               box.height};
    if (!chart->rules.random_cave && box.width >= RINGS_LEAST_WIDTH &&
        box.height >= RINGS_LEAST_HEIGHT + LOG_HEIGHT)
        return (struct extent){box.width, (int)most(RINGS_LEAST_HEIGHT + 1, box.height / 2)};
    return (struct extent){box.width,
                           (int)most(least(NEARBY_HEIGHT, box.height - 3), box.height / 3)};
}

/* Reads what is being typed as the game will, so far as it makes sense yet. */
static bool read_draft(const char *draft, struct karst_input *input)
{
    char tidy[TEXT_MAX_LINE];
    struct karst_text text = TEXT(tidy);
    karst_say(&text, "%s", draft);
    text_tidy(tidy);
    return tidy[0] && wumpus_game.parse(tidy, input, NULL) == KARST_PARSED;
}

/* Picks out the draft's rooms, or else the last arrow's, and warns of a step that has no tunnel. */
static void plot(struct map *map, const char *draft, struct karst_text *warning)
{
    const struct chart *chart = map->chart;
    struct karst_input input = {0};
    if (!read_draft(draft, &input)) {
        for (; map->path_length < chart->flight_length; map->path_length++)
            map->path[map->path_length] = chart->flight[map->path_length];
        return;
    }
    bool shoots = input.bytes[0] == WUMPUS_SHOOT;
    for (int i = 0, from = chart->room; i < wumpus_input_count(&input) && !warning->length; i++) {
        const struct room *room = &chart->cave.rooms[from];
        int to = wumpus_input_room(&input, i);
        if (to < 1 || to > chart->rules.rooms)
            karst_say(warning, "There is no room %d.", to);
        else if (i == chart->rules.range)
            karst_say(warning, "An arrow flies %d room%s at most.", i, text_plural(i));
        else if (room->exit_count > 0 && !room_leads_to(room, to))
            karst_say(warning, "No tunnel from %d to %d%s.", from, to, shoots ? ": it strays" : "");
        else
            from = map->path[map->path_length++] = to;
        if (shoots && to == chart->room && !warning->length)
            karst_say(warning, "You are standing in room %d.", to);
    }
}

static void uncover(struct chart *chart, const struct wumpus *truth)
{
    chart->cave = truth->cave;
    chart->room = truth->room;
    for (int room = 1; room <= chart->rules.rooms; room++)
        chart->rooms[room] = (struct chart_room){
            .visited = chart->rooms[room].visited,
            .known = truth->hazard[room] | (room == truth->wumpus ? SENSE_WUMPUS : 0)};
}

static void draw_legend(struct box box)
{
    struct pen pen = {box, 1, 0};
    pen_say(&pen, INK(GREEN, 0), "@");
    pen_say(&pen, FAINT, " you  ");
    pen_say(&pen, INK(GREEN, 0), "[ ]");
    pen_say(&pen, FAINT, " visited  ? perhaps  ! surely");
    pen = (struct pen){box, 1, 1};
    for (int i = 0; i < HAZARDS; i++) {
        pen_say(&pen, INK(map_hazards[i].colour, 0), "%c", map_hazards[i].letter);
        pen_say(&pen, FAINT, " %s  ", map_hazards[i].name);
    }
}

static void draw(const struct sight *sight, struct box box)
{
    enum { LEGEND_ROWS = 2, ROOMY_RINGS = 17 };
    const struct hunt *hunt = sight->memory;
    struct chart chart = hunt->shows_last ? hunt->last : hunt->chart;
    if (sight->state && !hunt->shows_last)
        uncover(&chart, sight->state);
    struct map map = {.chart = &chart};
    char note[128];
    struct karst_text text = TEXT(note);
    plot(&map, sight->draft, &text);
    if (hunt->shows_last && sight->scene->seat >= 0)
        karst_say(&text, "Any key shows the next cave.");

    if (box.height > ROOMY_RINGS + LEGEND_ROWS)
        draw_legend(box_cut_bottom(&box, LEGEND_ROWS));
    bool has_rings = !chart.rules.random_cave && box.width >= RINGS_LEAST_WIDTH &&
                     box.height > RINGS_LEAST_HEIGHT;
    if (has_rings || note[0])
        pen_say(PEN(box_cut_bottom(&box, 1), 1, 0), INK(YELLOW, BOLD), "%s", note);
    if (has_rings)
        rings_draw(&map, box);
    else
        nearby_draw(&map, box);
}

static const char *hints(const struct sight *sight)
{
    (void)sight;
    return "5 move to 5\ts 2 3 4 shoot\tclimb end the hunt";
}

const struct renderer wumpus_renderer = {
    .game = &wumpus_game,
    .skins = {{"map", false}, {"1973", true}},
    .memory_size = sizeof(struct hunt),
    .begin = begin,
    .next_turn = move_on,
    .hear = hear,
    .seen = move_on,
    .caption = caption,
    .measure = measure,
    .draw = draw,
    .hints = hints,
    .keys = "  5 Enter       move to room 5\n"
            "  s 2 3 Enter   shoot through rooms 2 and 3; the map follows as you type\n"
            "  Esc           rub out what you have typed\n",
    .legend = "THE MAP\n"
              "  @12 you   [12] visited   >12< on the path\n"
              "  W? P? B?      a warning of wumpus, pit or bats could have come from here\n"
              "  W! P! B!      it is here\n\n",
};
