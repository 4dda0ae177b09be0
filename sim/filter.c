#include "sim/filter.h"

#include "core/number.h"
#include "core/text.h"

#define SIGNS "=!<>"

static enum karst_status find_side(const struct contest *contest, const char *typed, int *side,
                                   struct karst_error *error)
{
    int64_t number;
    if (number_whole(typed, 0, contest->side_count - 1, &number, NULL) == KARST_OK) {
        *side = (int)number;
        return KARST_OK;
    }
    struct guess guess = {.typed = typed};
    int found = 0;
    for (int i = 0; i < contest->side_count; i++) {
        char name[KARST_MAX_NAME + 1];
        struct karst_text text = TEXT(name);
        karst_say(&text, "%.*s", (int)strcspn(contest->sides[i].name, ":"), contest->sides[i].name);
        if (guess_offer(&guess, name)) {
            *side = i;
            found++;
        }
    }
    if (found == 1)
        return KARST_OK;
    return fail(error, KARST_REFUSED,
                "%s bot here is called '%.32s'; name a --bot, or number it from 0",
                found ? "more than one" : "no", typed);
}

enum karst_status filter_column(const struct contest *contest, const char *typed, int *column,
                                struct karst_error *error)
{
    char path[128];
    struct karst_text text = TEXT(path);
    karst_say(&text, "%s", typed);
    text_tidy(path);
    char *dot = strchr(path, '.');
    int side = 0;
    if (dot)
        *dot = '\0';
    if ((dot && find_side(contest, path, &side, error)) ||
        guess_among(dot ? dot + 1 : path, contest->columns, "metric", column, error))
        return KARST_REFUSED;
    *column += side * contest->width;
    return KARST_OK;
}

static unsigned comparison_of(const char *signs, size_t length)
{
    static const struct {
        const char *signs;
        unsigned comparison;
    } known[] = {
        {"=", FILTER_EQUAL},
        {"==", FILTER_EQUAL},
        {"!=", FILTER_LESS | FILTER_MORE},
        {"<", FILTER_LESS},
        {"<=", FILTER_LESS | FILTER_EQUAL},
        {">", FILTER_MORE},
        {">=", FILTER_MORE | FILTER_EQUAL},
    };
    for (size_t i = 0; i < COUNT(known); i++)
        if (strlen(known[i].signs) == length && strncmp(known[i].signs, signs, length) == 0)
            return known[i].comparison;
    return 0;
}

static enum karst_status parse_term(struct term *term, const struct contest *contest, char *typed,
                                    struct karst_error *error)
{
    char *signs = typed + strcspn(typed, SIGNS), *value = signs + strspn(signs, SIGNS);
    term->comparison = comparison_of(signs, (size_t)(value - signs));
    if (!term->comparison)
        return fail(error, KARST_REFUSED,
                    "'%.40s' is not a condition such as outcome=%s or turns>20; "
                    "compare with =, !=, <, <=, > or >=",
                    typed, contest->outcomes[0]);
    *signs = '\0';
    if (filter_column(contest, typed, &term->column, error) != KARST_OK)
        return KARST_REFUSED;
    if (term->column % contest->width != 0)
        return number_whole(value, -INT64_MAX, INT64_MAX, &term->value, error);

    int outcome;
    if (term->comparison != FILTER_EQUAL && term->comparison != (FILTER_LESS | FILTER_MORE))
        return fail(error, KARST_REFUSED, "outcomes have no order; compare them with = or !=");
    if (guess_among(text_trim(value), contest->outcomes, "outcome", &outcome, error) != KARST_OK)
        return KARST_REFUSED;
    term->value = outcome;
    return KARST_OK;
}

/* A comma before three digits and no more lies within a number, as in turns>1,000. */
static size_t term_length(const char *typed)
{
    size_t length = strcspn(typed, ",");
    while (typed[length] && strspn(typed + length + 1, "0123456789") == 3)
        length += 1 + strcspn(typed + length + 1, ",");
    return length;
}

enum karst_status filter_parse(struct filter *filter, const struct contest *contest,
                               const char *typed, struct karst_error *error)
{
    for (;; typed++) {
        if (filter->count == FILTER_MAX_TERMS)
            return fail(error, KARST_REFUSED, "there can be at most %d conditions",
                        FILTER_MAX_TERMS);
        char term[256];
        struct karst_text text = TEXT(term);
        size_t length = term_length(typed);
        karst_say(&text, "%.*s", (int)length, typed);
        if (parse_term(&filter->terms[filter->count++], contest, term, error) != KARST_OK)
            return KARST_REFUSED;
        typed += length;
        if (!*typed)
            return KARST_OK;
    }
}

bool filter_passes(const struct filter *filter, const struct contest *contest, const int64_t *row)
{
    for (const struct term *term = filter->terms; term < filter->terms + filter->count; term++) {
        int64_t value = row[term->column];
        unsigned order = value < term->value   ? FILTER_LESS
                         : value > term->value ? FILTER_MORE
                                               : FILTER_EQUAL;
        if (!(term->comparison & order))
            return false;
    }
    int winners = 0;
    for (int side = 0; side < contest->side_count; side++, row += contest->width)
        winners += *row == 0;
    return !filter->disagree || (winners > 0 && winners < contest->side_count);
}
