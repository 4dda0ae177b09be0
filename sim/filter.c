#include "sim/filter.h"

#include "core/number.h"
#include "core/text.h"

#define SIGNS "=!<>"

static enum karst_status find_variant(const struct comparison *comparison, const char *typed,
                                      int *variant, struct karst_error *error)
{
    int64_t number;
    if (number_whole(typed, 0, comparison->variant_count - 1, &number, NULL) == KARST_OK) {
        *variant = (int)number;
        return KARST_OK;
    }
    struct guess guess = {.typed = typed};
    int found = 0;
    for (int i = 0; i < comparison->variant_count; i++) {
        char name[KARST_MAX_NAME + 1];
        struct karst_text text = TEXT(name);
        karst_say(&text, "%.*s", (int)strcspn(comparison->variants[i].name, ":"),
                  comparison->variants[i].name);
        if (guess_offer(&guess, name)) {
            *variant = i;
            found++;
        }
    }
    if (found == 1)
        return KARST_OK;
    return fail(error, KARST_REFUSED,
                "%s bot here is called '%.32s'; name a --bot, or number it from 0",
                found ? "more than one" : "no", typed);
}

enum karst_status filter_column(const struct comparison *comparison, const char *typed, int *column,
                                struct karst_error *error)
{
    char path[128];
    struct karst_text text = TEXT(path);
    karst_say(&text, "%s", typed);
    text_tidy(path);
    char *dot = strchr(path, '.');
    int variant = 0;
    if (dot)
        *dot = '\0';
    if ((dot && find_variant(comparison, path, &variant, error)) ||
        guess_among(dot ? dot + 1 : path, comparison->columns, "metric", column, error))
        return KARST_REFUSED;
    *column += variant * comparison->width;
    return KARST_OK;
}

static unsigned relation_of(const char *signs, size_t length)
{
    static const struct {
        const char *signs;
        unsigned relation;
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
            return known[i].relation;
    return 0;
}

/* A column whose values have names is compared with a name, and any other with a number. */
static enum karst_status parse_value(struct filter_term *term, const struct comparison *comparison,
                                     const char *typed, struct karst_error *error)
{
    int column = term->column % comparison->width;
    struct guess guess = {.typed = typed};
    for (term->value = 0; term->value <= KARST_MAX_NAMED; term->value++) {
        const char *name = comparison_value_name(comparison, column, term->value);
        if (name && guess_offer(&guess, name))
            break;
    }
    if (!guess.known[0])
        return number_whole(typed, -INT64_MAX, INT64_MAX, &term->value, error);
    if (term->relation != FILTER_EQUAL && term->relation != (FILTER_LESS | FILTER_MORE))
        return fail(error, KARST_REFUSED,
                    "%ss have no order; compare them with = or !=", comparison->columns[column]);
    return term->value <= KARST_MAX_NAMED
               ? KARST_OK
               : guess_refuse(&guess, comparison->columns[column], error);
}

static enum karst_status parse_term(struct filter_term *term, const struct comparison *comparison,
                                    char *typed, struct karst_error *error)
{
    char *signs = typed + strcspn(typed, SIGNS), *value = signs + strspn(signs, SIGNS);
    term->relation = relation_of(signs, (size_t)(value - signs));
    if (!term->relation)
        return fail(error, KARST_REFUSED,
                    "'%.40s' is not a condition such as outcome=%s or turns>20; "
                    "compare with =, !=, <, <=, > or >=",
                    typed, comparison->outcomes[0]);
    *signs = '\0';
    if (filter_column(comparison, typed, &term->column, error) != KARST_OK)
        return KARST_REFUSED;
    return parse_value(term, comparison, text_trim(value), error);
}

/* A comma before three digits and no more lies within a number, as in turns>1,000. */
static size_t term_length(const char *typed)
{
    size_t length = strcspn(typed, ",");
    while (typed[length] && strspn(typed + length + 1, "0123456789") == 3)
        length += 1 + strcspn(typed + length + 1, ",");
    return length;
}

enum karst_status filter_parse(struct filter *filter, const struct comparison *comparison,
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
        if (parse_term(&filter->terms[filter->count++], comparison, term, error) != KARST_OK)
            return KARST_REFUSED;
        typed += length;
        if (!*typed)
            return KARST_OK;
    }
}

bool filter_passes(const struct filter *filter, const struct comparison *comparison,
                   const int64_t *row)
{
    for (const struct filter_term *term = filter->terms; term < filter->terms + filter->count;
         term++) {
        int64_t value = row[term->column];
        unsigned order = value < term->value   ? FILTER_LESS
                         : value > term->value ? FILTER_MORE
                                               : FILTER_EQUAL;
        if (!(term->relation & order))
            return false;
    }
    int winners = 0;
    for (int variant = 0; variant < comparison->variant_count; variant++, row += comparison->width)
        winners += *row == 0;
    return !filter->disagree || (winners > 0 && winners < comparison->variant_count);
}
