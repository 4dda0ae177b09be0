#include "core/games/crawl/levels/script.h"

#include <string.h>

void crawl_open_script(struct crawl_script *script, struct crawl_site *site, const char *text,
                       size_t size, struct karst_text *why)
{
    static const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
    if (size >= sizeof byte_order_mark && !memcmp(text, byte_order_mark, sizeof byte_order_mark)) {
        text += sizeof byte_order_mark;
        size -= sizeof byte_order_mark;
    }
    *script = (struct crawl_script){
        .reader = {.text = text, .size = size > MAX_LEVEL_FILE ? 0 : (int)size, .why = why},
        .site = site,
        .depth = 1,
        .here = crawl_inner_squares(),
        .frame = {0, 0, 1, 1},
    };
    if (size > MAX_LEVEL_FILE)
        FAULT(&script->reader, 0, "a level file may have %d bytes at most", MAX_LEVEL_FILE);
}

bool crawl_nest(struct crawl_script *script)
{
    if (script->nesting == MAX_NESTING)
        return FAULT(&script->reader, script->reader.token.start,
                     "this is nested more than %d deep", MAX_NESTING);
    script->nesting++;
    return true;
}

int crawl_read_amount(struct crawl_script *script, int least, int most)
{
    int low = crawl_read_number(&script->reader, least, most);
    if (!crawl_accept(&script->reader, "to"))
        return low;
    int high = crawl_read_number(&script->reader, low, most);
    return script->is_live ? DRAW_BETWEEN(script->site, low, high) : high;
}

int crawl_read_percent(struct crawl_script *script)
{
    int percent = crawl_read_number(&script->reader, 0, 100);
    crawl_expect_sign(&script->reader, '%');
    return percent;
}

int crawl_read_point(struct crawl_script *script)
{
    struct crawl_reader *reader = &script->reader;
    struct crawl_frame frame = script->frame;
    int at = reader->token.start;
    crawl_expect_sign(reader, '(');
    int x = frame.x + frame.x_step * crawl_read_number(reader, 0, MAP_WIDTH - 1);
    crawl_expect_sign(reader, ',');
    int y = frame.y + frame.y_step * crawl_read_number(reader, 0, MAP_HEIGHT - 1);
    crawl_expect_sign(reader, ')');
    if (!script->is_live)
        return NOWHERE;
    if (x > 0 && x < MAP_WIDTH - 1 && y > 0 && y < MAP_HEIGHT - 1)
        return square_at(x, y);
    FAULT(reader, at, "this is square (%d,%d) of the level, which runs from (1,1) to (%d,%d)", x, y,
          MAP_WIDTH - 2, MAP_HEIGHT - 2);
    return NOWHERE;
}

/* ---- Regions --------------------------------------------------------------------------------- */

struct crawl_region *crawl_find_region(struct crawl_script *script, const struct crawl_phrase *name)
{
    for (int i = 0; i < script->region_count; i++)
        if (crawl_phrase_is(name, script->regions[i].name.words))
            return &script->regions[i];
    return NULL;
}

struct crawl_region *crawl_define_region(struct crawl_script *script,
                                         const struct crawl_phrase *name)
{
    struct crawl_region *region = crawl_find_region(script, name);
    if (!region && script->region_count == MAX_REGIONS) {
        FAULT(&script->reader, name->at, "a file may have %d regions and marks at most",
              MAX_REGIONS);
        return NULL;
    }
    if (!region) {
        region = &script->regions[script->region_count++];
        region->name = *name;
    }
    return region;
}

/* ---- Lists ----------------------------------------------------------------------------------- */

static struct crawl_list *find_list(struct crawl_script *script, const struct crawl_phrase *name)
{
    for (int i = 0; i < script->list_count; i++)
        if (crawl_phrase_is(name, script->lists[i].name.words))
            return &script->lists[i];
    return NULL;
}

static bool at_entry_end(const struct crawl_reader *reader)
{
    return crawl_at_line_end(reader) || crawl_at_sign(reader, ',');
}

/* What an entry means depends on where it is picked, so it is not read until then. */
static void skip_entry(struct crawl_reader *reader)
{
    if (at_entry_end(reader))
        crawl_expected(reader, "a name or a place");
    for (int brackets = 0; !crawl_at_line_end(reader) && (brackets > 0 || !at_entry_end(reader));) {
        if (crawl_at_word(reader, "pick"))
            FAULT(reader, reader->token.start, "a list cannot pick from a list");
        else if (crawl_accept_sign(reader, '('))
            brackets++;
        else if (crawl_accept_sign(reader, ')'))
            brackets--;
        else
            crawl_advance(reader);
    }
}

void crawl_do_shuffle(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    struct crawl_list list = {.name = crawl_read_word(reader, "a name for the list")};
    if (script->nesting > 0)
        FAULT(reader, at, "a list must be made outside any block");
    else if (find_list(script, &list.name))
        FAULT(reader, list.name.at, "there is already a list \"%s\"", list.name.words);
    else if (script->list_count == MAX_LISTS)
        FAULT(reader, at, "a file may have %d lists at most", MAX_LISTS);
    crawl_expect_sign(reader, '=');
    do {
        while (list.count > 0 && reader->token.kind == TOKEN_LINE_END)
            crawl_advance(reader);
        if (list.count == MAX_ENTRIES)
            FAULT(reader, reader->token.start, "a list may have %d entries at most", MAX_ENTRIES);
        else
            list.entries[list.count++] = reader->token.start;
        skip_entry(reader);
    } while (crawl_accept_sign(reader, ','));
    if (!reader->has_failed)
        script->lists[script->list_count++] = list;
}

/* No entry comes twice until all have come once. */
static int deal(struct crawl_site *site, struct crawl_list *list)
{
    if (list->left == 0)
        list->left = list->count;
    int index = DRAW_BETWEEN(site, 0, list->left - 1), entry = list->entries[index];
    list->entries[index] = list->entries[--list->left];
    list->entries[list->left] = entry;
    return entry;
}

void crawl_read_or_pick(struct crawl_script *script, crawl_entry_reader *read, void *result)
{
    struct crawl_reader *reader = &script->reader;
    if (!crawl_accept(reader, "pick")) {
        read(script, result);
        return;
    }
    struct crawl_phrase name = crawl_read_word(reader, "the name of a list");
    struct crawl_list *list = find_list(script, &name);
    if (!list) {
        FAULT(reader, name.at, "there is no list \"%s\"; make one first, with: shuffle %s = ...",
              name.words, name.words);
        return;
    }
    int resume = reader->token.start;
    for (int i = 0; i < (script->is_live ? 1 : list->count); i++) {
        crawl_seek(reader, script->is_live ? deal(script->site, list) : list->entries[i]);
        read(script, result);
        if (!at_entry_end(reader))
            crawl_expected(reader, "a comma");
    }
    crawl_seek(reader, resume);
}
