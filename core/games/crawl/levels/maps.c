/* Drawn maps. */
#include "core/games/crawl/levels/script.h"

enum { TAB_STOP = 8, ANY_TRAP = TERRAIN_KINDS };

/* As the screen shows them in ASCII, but for those that it shows alike. */
static const uint8_t legend[CHARACTER_OTHER + 1] = {
    ['-'] = TERRAIN_WALL,        ['|'] = TERRAIN_WALL,
    ['.'] = TERRAIN_FLOOR,       ['#'] = TERRAIN_CORRIDOR,
    ['/'] = TERRAIN_DOORWAY,     ['\''] = TERRAIN_OPEN_DOOR,
    ['+'] = TERRAIN_CLOSED_DOOR, ['*'] = TERRAIN_LOCKED_DOOR,
    ['?'] = TERRAIN_SECRET_DOOR, ['<'] = TERRAIN_STAIRS_UP,
    ['>'] = TERRAIN_STAIRS_DOWN, ['{'] = TERRAIN_FOUNTAIN,
    ['~'] = TERRAIN_WATER,       [':'] = TERRAIN_CHASM,
    ['='] = TERRAIN_BARS,        ['0'] = TERRAIN_BOULDER,
    [','] = TERRAIN_RUBBLE,      ['"'] = TERRAIN_MOSS,
    ['8'] = TERRAIN_COLUMN,      ['^'] = ANY_TRAP,
};

static bool is_mark(int character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* One character of a drawing that is not blank. */
struct crawl_pen {
    int at, next; /* its offset, and the one after */
    int character, column, row;
};

static struct crawl_pen pen_before(int offset)
{
    return (struct crawl_pen){.next = offset, .column = -1};
}

/* Moves on to the next such character before an offset, if there is one. */
static bool move_pen(const struct crawl_reader *reader, struct crawl_pen *pen, int end)
{
    while (pen->next < end) {
        pen->at = pen->next;
        pen->character = crawl_read_character(reader, &pen->next);
        pen->column++;
        if (pen->character == '\n') {
            pen->column = -1;
            pen->row++;
        } else if (pen->character == '\t') {
            pen->column |= TAB_STOP - 1;
        } else if (pen->character != ' ') {
            return true;
        }
    }
    return false;
}

struct crawl_drawing {
    int start, end;       /* offsets; the last is that of the word "end" */
    struct crawl_box box; /* the columns and rows that are not blank */
    struct crawl_region *marks['z' - 'a' + 1];
};

static struct crawl_region **mark_of(struct crawl_drawing *drawing, int letter)
{
    return &drawing->marks[(letter | 0x20) - 'a'];
}

/* Whether the word "end" is at an offset, with no more than a comment after it. */
static bool is_end(struct crawl_reader reader, int at)
{
    reader.why = NULL;
    crawl_seek(&reader, at);
    return crawl_accept(&reader, "end") && crawl_at_line_end(&reader) && !reader.has_failed;
}

static void add_to_drawing(struct crawl_script *script, struct crawl_drawing *drawing,
                           const struct crawl_pen *pen)
{
    struct crawl_box *box = &drawing->box;
    *box = (struct crawl_box){lesser(box->left, pen->column), lesser(box->top, pen->row),
                              greater(box->right, pen->column), pen->row};
    if (box->right - box->left >= MAP_WIDTH || box->bottom - box->top >= MAP_HEIGHT) {
        FAULT(&script->reader, pen->at, "a map may be %d wide and %d high at most", MAP_WIDTH,
              MAP_HEIGHT);
    } else if (!is_mark(pen->character)) {
        if (!legend[pen->character])
            FAULT(&script->reader, pen->at,
                  "a map is drawn with letters and - | . # / ' + * ? < > { ~ : = 0 , \" 8 ^");
    } else if (!*mark_of(drawing, pen->character)) {
        struct crawl_phrase name = {{(char)pen->character}, pen->at};
        struct crawl_region *mark = crawl_define_region(script, &name);
        *mark_of(drawing, pen->character) = mark;
        if (mark && script->is_live)
            mark->squares = (struct crawl_squares){0};
    }
}

/* The offset of the word "end" that closes a drawing, or 0. */
static int find_end(const struct crawl_reader *reader, int start)
{
    int row = -1;
    for (struct crawl_pen pen = pen_before(start); move_pen(reader, &pen, reader->size);) {
        if (pen.row > row && (pen.character | 0x20) == 'e' && is_end(*reader, pen.at))
            return pen.at;
        row = pen.row;
    }
    return 0;
}

/* Reads from the end of the line that begins a map to just after its "end". */
static struct crawl_drawing read_drawing(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    struct crawl_drawing drawing = {.start = reader->token.end,
                                    .box = {INT32_MAX, INT32_MAX, 0, 0}};
    drawing.end = find_end(reader, drawing.start);
    if (!drawing.end)
        FAULT(reader, at, "this map has no \"end\" on a line of its own");
    crawl_spend(reader, 4 * greater(0, drawing.end - drawing.start) + WORK_DRAWS);
    for (struct crawl_pen pen = pen_before(drawing.start);
         !reader->has_failed && move_pen(reader, &pen, drawing.end);)
        add_to_drawing(script, &drawing, &pen);
    if (drawing.box.left > drawing.box.right)
        FAULT(reader, at, "this map is blank");
    crawl_seek(reader, drawing.end);
    crawl_advance(reader);
    return drawing;
}

static void draw(struct crawl_script *script, struct crawl_drawing *drawing, bool is_lit)
{
    struct crawl_site *site = script->site;
    struct crawl_frame frame = script->frame;
    for (struct crawl_pen pen = pen_before(drawing->start);
         move_pen(&script->reader, &pen, drawing->end);) {
        int square = square_at(frame.x + frame.x_step * (pen.column - drawing->box.left),
                               frame.y + frame.y_step * (pen.row - drawing->box.top));
        int terrain = is_mark(pen.character) ? TERRAIN_FLOOR : legend[pen.character];
        if (terrain != TERRAIN_WALL && !square_is_inner(square)) {
            FAULT(&script->reader, pen.at, "only a wall can be on the edge of the level");
            return;
        }
        crawl_paint(site, square, terrain == ANY_TRAP ? crawl_random_trap(site->chance) : terrain);
        if (is_mark(pen.character))
            squares_add(&(*mark_of(drawing, pen.character))->squares, square);
        if (is_lit && terrain != TERRAIN_WALL && !terrain_is_door(terrain))
            squares_add(&site->level->lit, square);
        if (terrain == TERRAIN_STAIRS_DOWN)
            script->way_down_at = pen.at;
    }
}

/* Where a drawing goes: from a corner, or else in the middle of the room or the level. */
static struct crawl_box place(const struct crawl_script *script, struct crawl_box drawn, int corner)
{
    struct crawl_box around = {0, 0, MAP_WIDTH - 1, MAP_HEIGHT - 1};
    if (script->room)
        around = script->room->floor;
    int across = drawn.right - drawn.left, down = drawn.bottom - drawn.top;
    int x = corner ? square_x(corner) : (around.left + around.right - across) / 2;
    int y = corner ? square_y(corner) : (around.top + around.bottom - down) / 2;
    return (struct crawl_box){x, y, x + across, y + down};
}

void crawl_do_map(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    int corner = NOWHERE;
    bool is_lit = false, is_mirrored = false;
    while (!crawl_at_line_end(reader)) {
        if (crawl_accept(reader, "at"))
            corner = crawl_read_point(script);
        else if (crawl_accept(reader, "lit"))
            is_lit = true;
        else if (crawl_accept(reader, "mirrored"))
            is_mirrored = true;
        else if (!crawl_accept_sign(reader, ',') && !crawl_accept_sign(reader, ':'))
            crawl_expected(reader, "at, lit, mirrored or a new line");
    }
    struct crawl_drawing drawing = read_drawing(script, at);
    if (!should_act(script))
        return;

    struct crawl_box box = place(script, drawing.box, corner);
    if (box.left < 0 || box.top < 0 || box.right >= MAP_WIDTH || box.bottom >= MAP_HEIGHT) {
        FAULT(reader, at, "this map would go over the edge of the level");
        return;
    }
    int flips = is_mirrored ? DRAW_BETWEEN(script->site, 0, 3) : 0;
    script->frame =
        (struct crawl_frame){flips & 1 ? box.right : box.left, flips & 2 ? box.bottom : box.top,
                             flips & 1 ? -1 : 1, flips & 2 ? -1 : 1};
    draw(script, &drawing, is_lit);
}
