/* The statements of a level file: which there are, blocks of them, and those that lay out a level.
 */
#include "core/games/crawl/levels/catalogue.h"
#include "core/games/crawl/levels/script.h"

static void do_statement(struct crawl_script *script);

/* ---- Blocks ---------------------------------------------------------------------------------- */

static void skip_line_ends(struct crawl_reader *reader)
{
    while (reader->token.kind == TOKEN_LINE_END)
        crawl_advance(reader);
}

/* Up to "end", "else" or the end of the file. */
static void do_lines(struct crawl_script *script)
{
    struct crawl_reader *reader = &script->reader;
    for (skip_line_ends(reader); reader->token.kind != TOKEN_END; skip_line_ends(reader)) {
        if (crawl_at_word(reader, "end") || crawl_at_word(reader, "else"))
            return;
        do_statement(script);
        if (!crawl_at_line_end(reader))
            crawl_expected(reader, "the end of the line");
    }
}

/* Reads a colon and one statement, or a colon and the lines after it. Says if it was the latter. */
static bool do_branch(struct crawl_script *script, bool is_taken)
{
    crawl_expect_sign(&script->reader, ':');
    bool is_block = crawl_at_line_end(&script->reader), was_live = script->is_live;
    if (!crawl_nest(script))
        return false;
    script->is_live = was_live && is_taken;
    if (is_block)
        do_lines(script);
    else
        do_statement(script);
    script->is_live = was_live;
    script->nesting--;
    return is_block;
}

static void do_body(struct crawl_script *script, bool is_taken, int at)
{
    struct crawl_reader *reader = &script->reader;
    if (!do_branch(script, is_taken) || crawl_accept(reader, "end"))
        return;
    if (reader->token.kind == TOKEN_END)
        FAULT(reader, at, "this block has no \"end\"");
    else
        crawl_expected(reader, "\"end\"");
}

static void do_chance(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    int percent = crawl_read_percent(script);
    bool is_taken = script->is_live && DRAW_PERCENT(script->site, percent);
    bool is_block = do_branch(script, is_taken);
    int after = reader->token.start;
    skip_line_ends(reader);
    int otherwise = reader->token.start;
    if (crawl_accept(reader, "else"))
        do_body(script, !is_taken, otherwise);
    else if (!is_block)
        crawl_seek(reader, after);
    else if (!crawl_accept(reader, "end"))
        FAULT(reader, at, "this block has no \"end\"");
}

static void do_repeat(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    int count = crawl_read_amount(script, 0, MAX_REPEATS), body = reader->token.start;
    int64_t repeats = reader->repeats;
    /* Since each token is work, this is refused long before it could overflow. */
    reader->repeats *= greater(count, 1);
    do_body(script, count > 0, at);
    for (int i = 1; i < count && should_act(script); i++) {
        crawl_seek(reader, body);
        do_body(script, true, at);
    }
    reader->repeats = repeats;
}

static void do_body_in(struct crawl_script *script, const struct crawl_squares *area, int at)
{
    struct crawl_squares here = script->here;
    script->here = *area;
    do_body(script, true, at);
    script->here = here;
}

static void do_in(struct crawl_script *script, int at)
{
    struct crawl_squares area = crawl_read_selection(script);
    do_body_in(script, &area, at);
}

/* ---- The level as a whole -------------------------------------------------------------------- */

static void do_name(struct crawl_script *script, int at)
{
    char unused[LEVEL_NAME_SIZE];
    (void)at;
    crawl_read_text(&script->reader, script->is_live ? script->site->level->name : unused,
                    sizeof unused);
}

static void do_greeting(struct crawl_script *script, int at)
{
    char unused[GREETING_SIZE];
    (void)at;
    crawl_read_text(&script->reader, script->is_live ? script->site->level->greeting : unused,
                    sizeof unused);
}

static void do_depth(struct crawl_script *script, int at)
{
    if (script->nesting > 0)
        FAULT(&script->reader, at, "the depth must be given outside any block");
    script->depth = crawl_read_number(&script->reader, 1, MAIN_LEVELS);
}

static void do_no(struct crawl_script *script, int at)
{
    static const char *const flags[] = {"teleport", "digging", "wanderers"};
    (void)at;
    for (int i = 0; i < LENGTH(flags); i++)
        if (crawl_accept(&script->reader, flags[i])) {
            if (script->is_live)
                script->site->level->flags |= (uint8_t)(1 << i);
            return;
        }
    crawl_expected(&script->reader, "teleport, digging or wanderers");
}

static void do_light(struct crawl_script *script, int at)
{
    (void)at;
    struct crawl_squares area = crawl_read_area(script);
    if (should_act(script))
        crawl_squares_join(&script->site->level->lit, &area);
}

static void do_darken(struct crawl_script *script, int at)
{
    (void)at;
    struct crawl_squares area = crawl_read_area(script);
    if (should_act(script))
        crawl_squares_subtract(&script->site->level->lit, &area);
}

static bool read_area_to_carve(struct crawl_script *script, struct crawl_squares *area, int at)
{
    *area = crawl_read_area(script);
    if (should_act(script) && crawl_squares_count(area) == 0)
        FAULT(&script->reader, at, "this selects no square");
    return should_act(script);
}

static void do_cavern(struct crawl_script *script, int at)
{
    struct crawl_squares area;
    if (read_area_to_carve(script, &area, at))
        crawl_carve_cavern(script->site, &area);
}

static void do_maze(struct crawl_script *script, int at)
{
    struct crawl_squares area;
    if (read_area_to_carve(script, &area, at))
        crawl_carve_maze(script->site, &area);
}

/* ---- Rooms and corridors --------------------------------------------------------------------- */

static void read_room_plan(struct crawl_script *script, struct crawl_room_plan *plan)
{
    struct crawl_reader *reader = &script->reader;
    if (reader->token.kind == TOKEN_NUMBER) {
        plan->width = crawl_read_amount(script, 1, MAP_WIDTH - 2);
        crawl_expect(reader, "by");
        plan->height = crawl_read_amount(script, 1, MAP_HEIGHT - 2);
    }
    while (!crawl_at_line_end(reader) && !crawl_at_sign(reader, ':')) {
        if (crawl_accept(reader, "at")) {
            plan->corner = crawl_read_point(script);
        } else if (crawl_accept(reader, "lit")) {
            plan->lighting = LIGHTING_LIT;
        } else if (crawl_accept(reader, "dark")) {
            plan->lighting = LIGHTING_DARK;
        } else if (crawl_accept(reader, "aside")) {
            plan->is_aside = true;
        } else if (crawl_accept(reader, "doors")) {
            plan->door = crawl_accept_door(reader);
            if (!plan->door)
                crawl_expected(reader, "gap, open, closed, locked or secret");
        } else if (!crawl_accept_sign(reader, ',')) {
            crawl_expected(reader, "a size such as 7 by 4, at, lit, dark, aside or doors");
        }
    }
}

static void do_room(struct crawl_script *script, int at)
{
    struct crawl_room_plan plan = {0};
    read_room_plan(script, &plan);
    const struct crawl_room *room = should_act(script) ? crawl_add_room(script->site, plan) : NULL;
    if (should_act(script) && !room && script->site->room_count == MAX_ROOMS)
        FAULT(&script->reader, at, "a level can have %d rooms at most", MAX_ROOMS);
    else if (should_act(script) && !room)
        FAULT(&script->reader, at, "there is no space for this room");
    if (crawl_at_line_end(&script->reader))
        return;

    const struct crawl_room *outer_room = script->room;
    struct crawl_frame outer_frame = script->frame;
    struct crawl_squares floor = {0};
    if (room) {
        script->room = room;
        script->frame = (struct crawl_frame){room->floor.left, room->floor.top, 1, 1};
        floor = crawl_box_squares(room->floor);
    }
    do_body_in(script, &floor, at);
    crawl_squares_join(&script->site->reserved, &floor);
    script->room = outer_room;
    script->frame = outer_frame;
}

static void do_rooms(struct crawl_script *script, int at)
{
    (void)at;
    int count = crawl_read_amount(script, 1, MAX_ROOMS);
    if (should_act(script))
        crawl_add_plain_rooms(script->site, count);
}

/* A themed room is a level file that is run on the same site. */
static void do_themed(struct crawl_script *script, int at)
{
    crawl_expect(&script->reader, "room");
    if (!should_act(script))
        return;
    const struct crawl_level_file *file =
        crawl_pick_theme(script->site->chance, &script->site->themes);
    if (!file)
        return;
    struct crawl_script inner;
    crawl_open_script(&inner, script->site, file->text, file->size, NULL);
    inner.is_live = true;
    if (!crawl_run_script(&inner))
        FAULT(&script->reader, at, "there is no space for a themed room");
}

static void do_corridor(struct crawl_script *script, int at)
{
    int from, to;
    crawl_accept(&script->reader, "from");
    if (crawl_read_ends(script, &from, &to) && should_act(script) &&
        !crawl_dig_corridor(script->site, from, to))
        FAULT(&script->reader, at, "no corridor can be dug between these through rock alone");
}

static void do_corridors(struct crawl_script *script, int at)
{
    (void)at;
    if (script->is_live)
        crawl_join_rooms(script->site);
}

/* ---- Every statement ------------------------------------------------------------------------- */

static const struct {
    const char *word;
    crawl_statement *run;
    int work; /* besides that of its names and selections */
} statements[] = {
    {"monster", crawl_do_monster, 3 * WORK_SQUARES},
    {"item", crawl_do_item, 3 * WORK_SQUARES},
    {"terrain", crawl_do_terrain, WORK_SQUARES},
    {"trap", crawl_do_trap, 2 * WORK_SQUARES},
    {"fountain", crawl_do_fountain, 2 * WORK_SQUARES},
    {"boulder", crawl_do_boulder, 2 * WORK_SQUARES},
    {"door", crawl_do_door, WORK_DRAWS},
    {"stairs", crawl_do_stairs, 2 * WORK_SQUARES},
    {"stock", crawl_do_stock, WORK_SEARCH},
    {"repeat", do_repeat, 0},
    {"in", do_in, 0},
    {"region", crawl_do_region, WORK_NAME},
    {"shuffle", crawl_do_shuffle, WORK_NAME},
    {"map", crawl_do_map, 0},
    {"room", do_room, WORK_SEARCH},
    {"rooms", do_rooms, 5 * WORK_SEARCH},
    {"themed", do_themed, 3 * WORK_SEARCH},
    {"corridor", do_corridor, WORK_SEARCH},
    {"corridors", do_corridors, 80 * WORK_SEARCH},
    {"cavern", do_cavern, 2 * WORK_SEARCH},
    {"maze", do_maze, WORK_SEARCH},
    {"light", do_light, 0},
    {"darken", do_darken, 0},
    {"name", do_name, 0},
    {"greeting", do_greeting, 0},
    {"depth", do_depth, 0},
    {"no", do_no, 0},
};

static void do_statement(struct crawl_script *script)
{
    struct crawl_reader *reader = &script->reader;
    int at = reader->token.start;
    if (reader->token.kind == TOKEN_NUMBER) {
        do_chance(script, at);
        return;
    }
    for (int i = 0; i < LENGTH(statements); i++)
        if (crawl_at_word(reader, statements[i].word)) {
            crawl_spend(reader, statements[i].work);
            crawl_advance(reader);
            statements[i].run(script, at);
            return;
        }
    struct crawl_phrase word = crawl_read_word(reader, "a statement, such as map or monster");
    struct crawl_suggestion suggestion = {.typed = &word};
    for (int i = 0; i < LENGTH(statements); i++)
        crawl_offer(&suggestion, statements[i].word);
    crawl_refuse_name(script, &suggestion, "statement",
                      "a line begins with a word such as map, room, stairs, monster or item");
}

bool crawl_run_script(struct crawl_script *script)
{
    struct crawl_reader *reader = &script->reader;
    reader->repeats = !script->is_live;
    crawl_seek(reader, 0);
    do_lines(script);
    if (crawl_at_word(reader, "end"))
        FAULT(reader, reader->token.start, "there is no block to end; one begins after a colon");
    else if (reader->token.kind != TOKEN_END)
        FAULT(reader, reader->token.start, "\"else\" must follow a chance, such as 60%%:");
    return !reader->has_failed;
}
