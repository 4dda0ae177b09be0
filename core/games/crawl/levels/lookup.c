/* The names of terrain, monsters and items in a level file, and what a mistaken one might mean. */
#include <string.h>

#include "core/games/crawl/levels/script.h"

/* ---- Suggestions ----------------------------------------------------------------------------- */

/* How many letters must be added, removed or changed, whatever their case. */
static int edit_distance(const char *typed, const char *name)
{
    int length = (int)strlen(typed), row[PHRASE_SIZE];
    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int changed = diagonal + ((typed[i - 1] | 0x20) != (*name | 0x20));
            diagonal = row[i];
            row[i] = lesser(changed, 1 + lesser(row[i], row[i - 1]));
        }
    }
    return row[length];
}

static bool has_word(const char *name, const char *word)
{
    for (const char *at = name; *at; at++) {
        const char *rest = at == name || at[-1] == ' ' ? crawl_after(at, word) : NULL;
        if (rest && (*rest == ' ' || *rest == '\0'))
            return true;
    }
    return false;
}

void crawl_offer(struct crawl_suggestion *suggestion, const char *name)
{
    const char *typed = suggestion->typed->words;
    int length = (int)strlen(typed), farthest = length < 2 ? 0 : 1 + length / 4;
    int distance = has_word(name, typed) ? 1 : edit_distance(typed, name);
    if (distance > farthest || (suggestion->nearest[0] && distance >= suggestion->distance))
        return;
    struct karst_text nearest = KARST_TEXT(suggestion->nearest);
    karst_say(&nearest, "%s", name);
    suggestion->distance = distance;
}

void crawl_refuse_name(struct crawl_script *script, const struct crawl_suggestion *suggestion,
                       const char *what, const char *hint)
{
    struct karst_text *why = crawl_fault(&script->reader, suggestion->typed->at);
    karst_say(why, "there is no %s \"%s\"; ", what, suggestion->typed->words);
    if (suggestion->nearest[0])
        karst_say(why, "did you mean \"%s\"?", suggestion->nearest);
    else
        karst_say(why, "%s", hint);
}

/* ---- Terrain --------------------------------------------------------------------------------- */

static const struct {
    const char *name;
    uint8_t terrain;
} other_names[] = {{"water", TERRAIN_WATER},
                   {"grating", TERRAIN_BARS},
                   {"stairs up", TERRAIN_STAIRS_UP},
                   {"stairs down", TERRAIN_STAIRS_DOWN}};

static bool terrain_exists(const struct crawl_script *script, int terrain)
{
    return crawl_terrains[terrain].since <= script->site->chance.rules;
}

int crawl_terrain_named(const struct crawl_script *script, const struct crawl_phrase *name)
{
    for (int terrain = TERRAIN_ROCK; terrain < TERRAIN_KINDS; terrain++)
        if (terrain_exists(script, terrain) && crawl_phrase_is(name, crawl_terrains[terrain].name))
            return terrain;
    for (int i = 0; i < LENGTH(other_names); i++)
        if (crawl_phrase_is(name, other_names[i].name))
            return other_names[i].terrain;
    return 0;
}

static void offer_from(const struct crawl_script *script, struct crawl_suggestion *suggestion,
                       int first)
{
    for (int terrain = first; terrain < TERRAIN_KINDS; terrain++)
        if (terrain_exists(script, terrain))
            crawl_offer(suggestion, crawl_terrains[terrain].name);
}

void crawl_offer_terrains(const struct crawl_script *script, struct crawl_suggestion *suggestion)
{
    offer_from(script, suggestion, TERRAIN_ROCK);
    for (int i = 0; i < LENGTH(other_names); i++)
        crawl_offer(suggestion, other_names[i].name);
}

static struct crawl_phrase read_name(struct crawl_script *script, const char *wanted)
{
    crawl_spend(&script->reader, WORK_NAME);
    return crawl_read_phrase(&script->reader, wanted);
}

void crawl_read_terrain(struct crawl_script *script, void *result)
{
    struct crawl_phrase name = read_name(script, "a kind of terrain");
    int terrain = crawl_terrain_named(script, &name);
    *(struct crawl_wanted_kind *)result = (struct crawl_wanted_kind){.kind = terrain};
    if (terrain == TERRAIN_CAVE_MOUTH && script->is_own)
        FAULT(&script->reader, name.at, "a dungeon of one level has no caverns");
    if (terrain)
        return;
    struct crawl_suggestion suggestion = {.typed = &name};
    crawl_offer_terrains(script, &suggestion);
    crawl_refuse_name(script, &suggestion, "terrain", "try floor, wall, water, chasm or moss");
}

void crawl_read_trap(struct crawl_script *script, void *result)
{
    struct crawl_phrase name = read_name(script, "a kind of trap");
    int terrain = crawl_terrain_named(script, &name);
    *(struct crawl_wanted_kind *)result = (struct crawl_wanted_kind){.kind = terrain};
    if (terrain >= TERRAIN_FIRST_TRAP || crawl_phrase_is(&name, "any"))
        return;
    struct crawl_suggestion suggestion = {.typed = &name};
    offer_from(script, &suggestion, TERRAIN_FIRST_TRAP);
    crawl_refuse_name(script, &suggestion, "trap", "try deadfall, snare or any");
}

/* ---- Monsters -------------------------------------------------------------------------------- */

static bool monster_exists(const struct crawl_script *script, int kind)
{
    return kind >= FIRST_MONSTER && crawl_monster_kinds[kind].since <= script->site->chance.rules;
}

static bool is_met_at_random(const struct crawl_script *script, char letter)
{
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++)
        if (crawl_monster_kinds[kind].letter == letter && crawl_monster_kinds[kind].frequency &&
            monster_exists(script, kind))
            return true;
    return false;
}

void crawl_read_monster(struct crawl_script *script, void *result)
{
    struct crawl_wanted_kind *choice = result;
    struct crawl_phrase name = read_name(script, "a monster's name or letter");
    *choice = (struct crawl_wanted_kind){.kind = crawl_monster_named(name.words)};
    if (monster_exists(script, choice->kind) || crawl_phrase_is(&name, "any"))
        return;
    if (strlen(name.words) == 1) {
        choice->class = (unsigned char)name.words[0];
        if (!is_met_at_random(script, name.words[0]))
            FAULT(&script->reader, name.at, "no monster that is met at random has the letter %s",
                  name.words);
        return;
    }
    struct crawl_suggestion suggestion = {.typed = &name};
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++)
        if (monster_exists(script, kind))
            crawl_offer(&suggestion, crawl_monster_kinds[kind].name);
    crawl_refuse_name(script, &suggestion, "monster", "try a name such as cave rat, or a letter");
}

/* ---- Items ----------------------------------------------------------------------------------- */

static bool item_exists(const struct crawl_script *script, int kind)
{
    return kind != ITEM_NONE && crawl_item_kinds[kind].name &&
           crawl_item_kinds[kind].since <= script->site->chance.rules;
}

static bool find_item(const struct crawl_script *script, const struct crawl_phrase *name,
                      struct crawl_wanted_kind *choice)
{
    *choice = (struct crawl_wanted_kind){0};
    for (int class = CLASS_NONE + 1; class < CLASSES; class ++)
        if (crawl_phrase_is(name, crawl_classes[class].name))
            choice->class = class;
    if (choice->class || crawl_phrase_is(name, "any"))
        return true;
    choice->kind = crawl_item_named(name->words);
    return item_exists(script, choice->kind);
}

/* "arrows" as "arrow", and "potions of haste" as "potion of haste". */
static struct crawl_phrase singular(struct crawl_phrase name)
{
    char *end = name.words;
    while (*end && !crawl_after(end, " of "))
        end++;
    if (end > name.words && crawl_after(end - 1, "s"))
        memmove(end - 1, end, strlen(end) + 1);
    return name;
}

static void refuse_item(struct crawl_script *script, const struct crawl_phrase *name)
{
    struct crawl_suggestion suggestion = {.typed = name};
    for (int class = CLASS_NONE + 1; class < CLASS_PRIZE; class ++)
        crawl_offer(&suggestion, crawl_classes[class].name);
    for (int kind = ITEM_NONE; kind < crawl_item_kind_count; kind++) {
        if (!item_exists(script, kind))
            continue;
        char words[PHRASE_SIZE];
        struct karst_text text = KARST_TEXT(words);
        struct crawl_seen_item item = {(uint8_t)kind, (uint8_t)kind, .count = 1};
        crawl_say_item(&text, &item, ARTICLE_NONE);
        crawl_offer(&suggestion, words);
    }
    crawl_refuse_name(script, &suggestion, "item",
                      "try a name such as potion of healing, or a class such as wand");
}

void crawl_read_item(struct crawl_script *script, void *result)
{
    struct crawl_wanted_kind *choice = result;
    struct crawl_phrase name = read_name(script, "an item's name or class"), one = singular(name);
    if (!find_item(script, &name, choice) && !find_item(script, &one, choice))
        refuse_item(script, &name);
    else if (script->is_own && (choice->kind == ITEM_PRIZE || choice->class == CLASS_PRIZE))
        FAULT(&script->reader, name.at, "a dungeon of one level has no prize but its way down");
}
