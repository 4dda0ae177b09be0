/* What monsters, items and terrain are called, and finding them by name. */
#include <string.h>

#include "core/games/crawl/level.h"

static void say_article(struct karst_text *text, int article, const char *next_word)
{
    if (article == ARTICLE_THE)
        karst_say(text, "the ");
    else if (article == ARTICLE_A)
        karst_say(text, strchr("aeiou", next_word[0]) ? "an " : "a ");
}

/* The name, with no article or number. A plural gets its s before any "of". */
static void say_noun(struct karst_text *text, int look, int kind, bool is_plural)
{
    const struct crawl_class_kind *class = &crawl_classes[look_class(look)];
    const char *s = is_plural ? "s" : "", *name = crawl_item_kinds[kind].name;
    if (!class->is_disguised) {
        const char *of = strstr(name, " of ");
        int length = of ? (int)(of - name) : (int)strlen(name);
        bool ends_in_y = is_plural && name[length - 1] == 'y';
        karst_say(text, "%.*s%s%s", length - ends_in_y, name, ends_in_y ? "ies" : s, of ? of : "");
    } else if (kind != ITEM_NONE) {
        karst_say(text, "%s%s of %s", class->name, s, name);
    } else if (look_class(look) == CLASS_SCROLL) {
        karst_say(text, "%s%s headed %s", class->name, s, crawl_item_kinds[look].disguise);
    } else {
        karst_say(text, "%s %s%s", crawl_item_kinds[look].disguise, class->name, s);
    }
}

void crawl_say_item(struct karst_text *text, const struct crawl_seen_item *item, int article)
{
    const struct crawl_item_kind *row = &crawl_item_kinds[item->kind];
    int class = look_class(item->look);
    bool is_known = item->flags & ITEM_KNOWN;
    char words[96];
    struct karst_text phrase = KARST_TEXT(words);
    if (item->flags & ITEM_CURSED)
        karst_say(&phrase, "cursed ");
    if (is_known && item_takes_bonus(row))
        karst_say(&phrase, "%+d ", item->bonus);
    say_noun(&phrase, item->look, crawl_classes[class].is_disguised ? item->kind : item->look,
             item->count > 1);
    if (is_known && (class == CLASS_WAND || class == CLASS_TOOL) && article != ARTICLE_THE)
        karst_say(&phrase, " (%d left)", item->bonus);

    if (item->count > 1)
        karst_say(text, article == ARTICLE_THE ? "the %d " : "%d ", item->count);
    else
        say_article(text, class == CLASS_PRIZE && article != ARTICLE_NONE ? ARTICLE_THE : article,
                    words);
    karst_say(text, "%s", words);
}

void crawl_say_monster(struct karst_text *text, int kind, int article)
{
    const struct crawl_monster_kind *row = &crawl_monster_kinds[kind];
    if (kind >= FIRST_MONSTER && !(row->traits & UNIQUE))
        say_article(text, article, row->name);
    karst_say(text, "%s", row->name);
}

void crawl_say_terrain(struct karst_text *text, int terrain, int article)
{
    bool is_stuff = terrain == TERRAIN_UNSEEN || terrain == TERRAIN_ROCK ||
                    terrain == TERRAIN_FLOOR || terrain == TERRAIN_WATER ||
                    terrain == TERRAIN_RUBBLE || terrain == TERRAIN_MOSS;
    if (article == ARTICLE_THE || !is_stuff)
        say_article(text, article, crawl_terrains[terrain].name);
    karst_say(text, "%s", crawl_terrains[terrain].name);
}

void crawl_say_cause(struct karst_text *text, int cause)
{
    karst_say(text, cause >= CAUSE_HUNGER ? "starved" : "killed by ");
    if (cause < CAUSE_ITEM) {
        crawl_say_monster(text, cause, ARTICLE_A);
    } else if (cause < CAUSE_TERRAIN) {
        uint8_t kind = (uint8_t)(cause - CAUSE_ITEM);
        crawl_say_item(text, &(struct crawl_seen_item){kind, kind, .count = 1}, ARTICLE_A);
    } else if (cause < CAUSE_HUNGER) {
        crawl_say_terrain(text, cause - CAUSE_TERRAIN, ARTICLE_A);
    }
}

static char small_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

const char *crawl_after(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (small_letter(*text) != small_letter(*start))
            return NULL;
    return text;
}

/* Whether some text is a name, with or without its "the". */
static bool is_name(const char *text, const char *name)
{
    const char *rest = crawl_after(text, name), *bare = crawl_after(name, "the ");
    if (!rest && bare)
        rest = crawl_after(text, bare);
    return rest && *rest == '\0';
}

int crawl_monster_named(const char *name)
{
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++)
        if (is_name(name, crawl_monster_kinds[kind].name))
            return kind;
    return MONSTER_NONE;
}

/* The rest of a text after a class's "potion of ", or NULL. */
static const char *after_class(const char *text, int class)
{
    const char *rest = crawl_after(text, crawl_classes[class].name);
    return rest ? crawl_after(rest, " of ") : NULL;
}

int crawl_item_named(const char *name)
{
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++) {
        const struct crawl_item_kind *row = &crawl_item_kinds[kind];
        const char *rest = after_class(name, row->class);
        if (row->name && (crawl_classes[row->class].is_disguised ? rest && is_name(rest, row->name)
                                                                 : is_name(name, row->name)))
            return kind;
    }
    return ITEM_NONE;
}

int crawl_item_named_in_plural(const char *name)
{
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++) {
        char plural[96];
        struct karst_text text = KARST_TEXT(plural);
        if (!crawl_item_kinds[kind].name)
            continue;
        say_noun(&text, kind, kind, true);
        if (is_name(name, plural))
            return kind;
    }
    return ITEM_NONE;
}

/* The length of a UTF-8 character that is safe to print, or 0. */
static size_t plain_character(const uint8_t *bytes)
{
    static const uint32_t least[] = {0, ' ', 0xa0, 0x800, 0x10000};
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t point = length == 1 ? bytes[0] : bytes[0] ^ (0xff00U >> length & 0xff);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    bool turns_text = (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
    bool is_valid = point >= least[length] && point <= 0x10ffff && (bytes[0] & 0xc0) != 0x80;
    return is_valid && !is_surrogate && point != 0x7f && !turns_text ? length : 0;
}

bool crawl_is_plain_text(const char *text, size_t size)
{
    if (!memchr(text, '\0', size))
        return false;
    size_t length = 1;
    for (; *text && length; text += length)
        length = plain_character((const uint8_t *)text);
    return length > 0;
}
