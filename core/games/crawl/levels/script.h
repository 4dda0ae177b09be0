/* Running a level file. docs/crawl-levels.md describes the language.
 *
 * The text is interpreted as it is read. A part that is not `live`, such as the other side of a
 * chance, is read in just the same way but draws nothing and changes nothing. So reading a whole
 * file that way finds every mistake in it, and adds up the most work that it could ask for. */
#ifndef CRAWL_LEVELS_SCRIPT_H
#define CRAWL_LEVELS_SCRIPT_H

#include "core/games/crawl/levels/reader.h"
#include "core/games/crawl/levels/site.h"

enum { MAX_NESTING = 12, MAX_REPEATS = 200, MAX_REGIONS = 40, MAX_LISTS = 8, MAX_ENTRIES = 32 };

/* The most work that each kind of step can be. */
enum {
    WORK_NAME = 300,
    WORK_SQUARES = 600, /* going over each square of the level */
    WORK_DRAWS = 3000,  /* with a draw for each */
    WORK_SEARCH = 12000,
};

struct crawl_region {
    struct crawl_phrase name;
    struct crawl_squares squares;
};

struct crawl_list {
    struct crawl_phrase name;
    int entries[MAX_ENTRIES]; /* offsets in the file; the first `left` are yet to be picked */
    int count, left;
};

/* Where (0,0) is, and whether x and y count forwards (1) or backwards (-1) from there. */
struct crawl_frame {
    int x, y, x_step, y_step;
};

struct crawl_script {
    struct crawl_reader reader;
    struct crawl_site *site;
    bool is_live;
    bool is_own; /* a person's file, which is a dungeon by itself */
    int depth;   /* that the file asks for */
    int nesting;
    int way_down_at; /* the offset of whatever made it */

    struct crawl_squares here; /* where things go that are given no place */
    struct crawl_frame frame;
    const struct crawl_room *room; /* whose contents are being read, or NULL */

    struct crawl_region regions[MAX_REGIONS];
    struct crawl_list lists[MAX_LISTS];
    int region_count, list_count;
};

static inline bool should_act(const struct crawl_script *script)
{
    return script->is_live && !script->reader.has_failed;
}

/* Reads a statement from after its first word, which is at offset `at`, and does it if it is live.
 */
typedef void crawl_statement(struct crawl_script *script, int at);

/* ---- What statements have in common (script.c) ----------------------------------------------- */

void crawl_open_script(struct crawl_script *script, struct crawl_site *site, const char *text,
                       size_t size, struct karst_text *why);
/* Goes one level deeper, unless that is a fault. The caller comes back with `nesting--`. */
bool crawl_nest(struct crawl_script *script);
/* "3" or "2 to 5". Unless the script is live this gives the most that it could be. */
int crawl_read_amount(struct crawl_script *script, int least, int most);
/* "60%", as a number. */
int crawl_read_percent(struct crawl_script *script);
/* "(12,3)", as a square, which is NOWHERE unless the script is live. */
int crawl_read_point(struct crawl_script *script);

/* NULL if there is none. */
struct crawl_region *crawl_find_region(struct crawl_script *script,
                                       const struct crawl_phrase *name);
/* The same, but it makes an empty one if need be. NULL is a fault. */
struct crawl_region *crawl_define_region(struct crawl_script *script,
                                         const struct crawl_phrase *name);

typedef void crawl_entry_reader(struct crawl_script *script, void *result);
/* Calls `read` on what comes next, or on an entry of a list if that is "pick LIST". */
void crawl_read_or_pick(struct crawl_script *script, crawl_entry_reader *read, void *result);
crawl_statement crawl_do_shuffle;

/* ---- Names (lookup.c) ------------------------------------------------------------------------ */

/* The name that is nearest to a mistaken one, among those that are offered. */
struct crawl_suggestion {
    const struct crawl_phrase *typed;
    char nearest[PHRASE_SIZE];
    int distance;
};

void crawl_offer(struct crawl_suggestion *suggestion, const char *name);
/* Faults the phrase. `hint` is said if no name was near. */
void crawl_refuse_name(struct crawl_script *script, const struct crawl_suggestion *suggestion,
                       const char *what, const char *hint);

/* 0 if there is none. */
int crawl_terrain_named(const struct crawl_script *script, const struct crawl_phrase *name);
void crawl_offer_terrains(const struct crawl_script *script, struct crawl_suggestion *suggestion);

/* One kind; or else any of a class, which for monsters is a letter; or else any at all. */
struct crawl_wanted_kind {
    int kind, class;
};

/* Each reads a struct crawl_wanted_kind. A terrain always has a kind. */
crawl_entry_reader crawl_read_terrain, crawl_read_trap, crawl_read_monster, crawl_read_item;

/* ---- Selections (selections.c) --------------------------------------------------------------- */

/* These are empty unless the script is live. */
struct crawl_squares crawl_read_selection(struct crawl_script *script);
/* The same, or `here` at the end of a line. */
struct crawl_squares crawl_read_area(struct crawl_script *script);
/* "A to B": one square of each. False unless the script is live. */
bool crawl_read_ends(struct crawl_script *script, int *from, int *to);
crawl_statement crawl_do_region;

/* ---- Statements (maps.c, things.c and statements.c) ------------------------------------------ */

crawl_statement crawl_do_map, crawl_do_terrain, crawl_do_stairs, crawl_do_door, crawl_do_trap,
    crawl_do_fountain, crawl_do_boulder, crawl_do_monster, crawl_do_item, crawl_do_stock;

/* The terrain of a word such as "locked" if that comes next, or else 0. */
int crawl_accept_door(struct crawl_reader *reader);

/* Reads the whole file. False after a fault. */
bool crawl_run_script(struct crawl_script *script);

#endif
