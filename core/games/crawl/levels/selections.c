/* Expressions that select squares. Every selection has only inner squares. */
#include "core/games/crawl/levels/script.h"

static struct crawl_squares read_term(struct crawl_script *script);

static struct crawl_squares only(int square)
{
    struct crawl_squares set = {0};
    if (square != NOWHERE)
        squares_add(&set, square);
    return set;
}

static int read_one_square(struct crawl_script *script)
{
    int at = script->reader.token.start;
    struct crawl_squares set = read_term(script);
    if (!script->is_live)
        return NOWHERE;
    int square = crawl_random_square(script->site->chance.dice, &set);
    if (square == NOWHERE)
        FAULT(&script->reader, at, "this selects no square");
    return square;
}

bool crawl_read_ends(struct crawl_script *script, int *from, int *to)
{
    *from = read_one_square(script);
    crawl_expect(&script->reader, "to");
    *to = read_one_square(script);
    return *from != NOWHERE && *to != NOWHERE;
}

/* ---- Terms that begin with a word of their own ----------------------------------------------- */

static struct crawl_squares read_rectangle(struct crawl_script *script)
{
    int a, b;
    if (!crawl_read_ends(script, &a, &b))
        return only(NOWHERE);
    return crawl_box_squares(
        (struct crawl_box){lesser(square_x(a), square_x(b)), lesser(square_y(a), square_y(b)),
                           greater(square_x(a), square_x(b)), greater(square_y(a), square_y(b))});
}

/* The whole number that is nearest to `step` steps of the way from one number to another. */
static int part_way(int from, int to, int step, int steps)
{
    return (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
}

static struct crawl_squares read_line(struct crawl_script *script)
{
    int a, b;
    if (!crawl_read_ends(script, &a, &b))
        return only(NOWHERE);
    struct crawl_squares line = only(a);
    for (int step = 1, steps = square_distance(a, b); step <= steps; step++)
        squares_add(&line, square_at(part_way(square_x(a), square_x(b), step, steps),
                                     part_way(square_y(a), square_y(b), step, steps)));
    return line;
}

static struct crawl_squares read_flood(struct crawl_script *script)
{
    crawl_spend(&script->reader, WORK_SEARCH);
    int start = read_one_square(script);
    struct crawl_squares flood = only(start);
    if (start != NOWHERE) {
        struct crawl_squares alike =
            crawl_squares_of(script->site, script->site->level->terrain[start]);
        crawl_spread(&flood, &alike);
    }
    return flood;
}

static struct crawl_squares read_reach(struct crawl_script *script)
{
    crawl_spend(&script->reader, WORK_SEARCH);
    int start = read_one_square(script);
    return start == NOWHERE ? only(NOWHERE)
                            : crawl_reachable(script->site->level->terrain, PASS_SOMEHOW, start);
}

static struct crawl_squares read_grown(struct crawl_script *script)
{
    enum { MOST_STEPS = 40 };
    struct crawl_squares set = read_term(script);
    bool has_steps = crawl_accept(&script->reader, "by");
    crawl_widen(&set, has_steps ? crawl_read_number(&script->reader, 1, MOST_STEPS) : 1);
    return set;
}

static struct crawl_squares read_everywhere(struct crawl_script *script)
{
    return script->is_live ? crawl_inner_squares() : only(NOWHERE);
}

static struct crawl_squares read_negated(struct crawl_script *script)
{
    struct crawl_squares set = read_term(script), rest = read_everywhere(script);
    crawl_squares_subtract(&rest, &set);
    return rest;
}

static struct crawl_squares read_random(struct crawl_script *script)
{
    struct crawl_squares set = read_term(script);
    return only(script->is_live ? crawl_random_square(script->site->chance.dice, &set) : NOWHERE);
}

static struct crawl_squares read_here(struct crawl_script *script)
{
    return script->is_live ? script->here : only(NOWHERE);
}

static const struct {
    const char *word;
    struct crawl_squares (*read)(struct crawl_script *script);
} terms[] = {
    {"rect", read_rectangle}, {"line", read_line},  {"flood", read_flood},
    {"reach", read_reach},    {"grow", read_grown}, {"not", read_negated},
    {"random", read_random},  {"here", read_here},  {"everywhere", read_everywhere},
};

/* ---- Other terms ----------------------------------------------------------------------------- */

static struct crawl_squares read_thinned(struct crawl_script *script)
{
    crawl_spend(&script->reader, WORK_DRAWS);
    int percent = crawl_read_percent(script);
    crawl_expect(&script->reader, "of");
    struct crawl_squares set = read_term(script);
    crawl_thin(script->site, &set, percent);
    return set;
}

static struct crawl_squares read_named(struct crawl_script *script)
{
    struct crawl_phrase name = crawl_read_phrase(&script->reader, "a place, such as (12,3)");
    const struct crawl_region *region = crawl_find_region(script, &name);
    int terrain = region ? 0 : crawl_terrain_named(script, &name);
    if (!region && !terrain) {
        struct crawl_suggestion suggestion = {.typed = &name};
        for (int i = 0; i < script->region_count; i++)
            crawl_offer(&suggestion, script->regions[i].name.words);
        for (int i = 0; i < LENGTH(terms); i++)
            crawl_offer(&suggestion, terms[i].word);
        crawl_offer_terrains(script, &suggestion);
        crawl_refuse_name(script, &suggestion, "mark, region or terrain",
                          "draw it on a map, or make it a region, before this line");
    }
    if (!should_act(script))
        return only(NOWHERE);
    return region ? region->squares : crawl_squares_of(script->site, terrain);
}

/* Whether the token that is so many ahead is a number with no % after it. */
static bool has_plain_number(struct crawl_reader reader, int ahead)
{
    reader.why = NULL;
    for (; ahead > 0; ahead--)
        crawl_advance(&reader);
    if (reader.token.kind != TOKEN_NUMBER)
        return false;
    crawl_advance(&reader);
    return !crawl_accept_sign(&reader, '%');
}

/* A point, or a selection in brackets. */
static struct crawl_squares read_bracketed(struct crawl_script *script)
{
    if (has_plain_number(script->reader, 1))
        return only(crawl_read_point(script));
    crawl_advance(&script->reader);
    struct crawl_squares set = crawl_read_selection(script);
    crawl_expect_sign(&script->reader, ')');
    return set;
}

static void read_entry(struct crawl_script *script, void *result)
{
    struct crawl_reader *reader = &script->reader;
    struct crawl_squares *set = result;
    crawl_spend(reader, WORK_SQUARES);
    for (int i = 0; i < LENGTH(terms); i++)
        if (crawl_accept(reader, terms[i].word)) {
            *set = terms[i].read(script);
            return;
        }
    if (crawl_at_sign(reader, '('))
        *set = read_bracketed(script);
    else if (reader->token.kind == TOKEN_NUMBER && !has_plain_number(*reader, 0))
        *set = read_thinned(script);
    else
        *set = read_named(script);
}

static struct crawl_squares read_term(struct crawl_script *script)
{
    struct crawl_squares set = {0};
    if (crawl_nest(script)) {
        crawl_read_or_pick(script, read_entry, &set);
        script->nesting--;
    }
    return set;
}

struct crawl_squares crawl_read_selection(struct crawl_script *script)
{
    struct crawl_squares set = read_term(script);
    for (;;) {
        void (*combine)(struct crawl_squares *, const struct crawl_squares *);
        if (crawl_accept(&script->reader, "plus"))
            combine = crawl_squares_join;
        else if (crawl_accept(&script->reader, "minus"))
            combine = crawl_squares_subtract;
        else if (crawl_accept(&script->reader, "within"))
            combine = crawl_squares_intersect;
        else
            return set;
        struct crawl_squares other = read_term(script);
        combine(&set, &other);
    }
}

struct crawl_squares crawl_read_area(struct crawl_script *script)
{
    return crawl_accept(&script->reader, "at") || !crawl_at_line_end(&script->reader)
               ? crawl_read_selection(script)
               : read_here(script);
}

void crawl_do_region(struct crawl_script *script, int at)
{
    (void)at;
    struct crawl_reader *reader = &script->reader;
    struct crawl_phrase name = crawl_read_word(reader, "a name for the region");
    bool is_taken = crawl_terrain_named(script, &name) || crawl_phrase_is(&name, "pick") ||
                    crawl_phrase_is(&name, "each");
    for (int i = 0; i < LENGTH(terms); i++)
        is_taken |= crawl_phrase_is(&name, terms[i].word);
    if (is_taken)
        FAULT(reader, name.at, "\"%s\" already has a meaning; give the region another name",
              name.words);
    crawl_expect_sign(reader, '=');
    struct crawl_squares squares = crawl_read_selection(script);
    struct crawl_region *region = crawl_define_region(script, &name);
    if (region && script->is_live)
        region->squares = squares;
}
