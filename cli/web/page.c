#include "cli/web/page.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "core/karst_ui.h"

#define ICON                                                                              \
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E" \
    "%3Cpath d='M8 1l7 5-2.7 8.5h-8.6L1 6z' fill='%23231b45'/%3E"                         \
    "%3Ccircle cx='8' cy='8.5' r='3.2' fill='%23ffc24b'/%3E%3C/svg%3E"

void page_markup(struct buffer *page, const char *markup)
{
    put_bytes(page, markup, strlen(markup));
}

void page_text(struct buffer *page, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            page_markup(page, entities[found - special]);
        else
            put_u8(page, (uint8_t)*text);
    }
}

void page_between(struct buffer *page, const char *before, const char *text, const char *after)
{
    page_markup(page, before);
    page_text(page, text);
    page_markup(page, after);
}

/* The games whose own pages go into a document. Each name has one, that of its newest rules. */
struct game_pages {
    int count;
    const char *names[CATALOG_MAX_GAMES];
    uint32_t versions[CATALOG_MAX_GAMES];
    const struct karst_ui *uis[CATALOG_MAX_GAMES];
};

static void find_game_pages(struct game_pages *pages, const struct karst_game *const *games)
{
    pages->count = 0;
    for (const struct karst_game *const *game = games; *game; game++) {
        const struct karst_ui *ui = catalog_ui(*game);
        int at = 0;
        while (at < pages->count && strcmp(pages->names[at], (*game)->name) != 0)
            at++;
        if (!ui || !ui->script ||
            (at < pages->count && pages->versions[at] > (*game)->rules_version))
            continue;
        pages->count += at == pages->count;
        pages->names[at] = (*game)->name;
        pages->versions[at] = (*game)->rules_version;
        pages->uis[at] = ui;
    }
}

static void put_hash(struct buffer *page, const char *source)
{
    enum { VARIANT = sodium_base64_VARIANT_ORIGINAL };
    uint8_t hash[crypto_hash_sha256_BYTES];
    char spelled[sodium_base64_ENCODED_LEN(sizeof hash, VARIANT)];
    crypto_hash_sha256(hash, (const uint8_t *)source, strlen(source));
    page_between(page, " 'sha256-",
                 sodium_bin2base64(spelled, sizeof spelled, hash, sizeof hash, VARIANT), "'");
}

static void put_element(struct buffer *page, const char *start, const char *content,
                        const char *end)
{
    page_markup(page, start);
    page_markup(page, content ? content : "");
    page_markup(page, end);
}

static void put_head(struct buffer *page, const char *title, const struct game_pages *pages)
{
    page_markup(page, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"style-src");
    put_hash(page, host_page_style);
    for (int i = 0; i < pages->count; i++)
        put_hash(page, pages->uis[i]->style ? pages->uis[i]->style : "");
    page_markup(page, "; script-src");
    put_hash(page, host_page_script);
    for (int i = 0; i < pages->count; i++)
        put_hash(page, pages->uis[i]->script);
    page_between(page,
                 "; default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; "
                 "form-action 'self'\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1, "
                 "interactive-widget=resizes-content\">\n"
                 "<link rel=\"icon\" href=\"" ICON "\">\n<title>",
                 title, "</title>\n");
    put_element(page, "<style>", host_page_style, "</style>\n<body>\n");
}

void page_begin(struct buffer *page, const char *title)
{
    put_head(page, title, &(struct game_pages){0});
}

void page_end(struct buffer *page)
{
    page_markup(page, "</body>\n</html>\n");
}

/* In JSON a < can stand only within a string, and without it nothing can close the element. */
static int put_json(const char *bytes, size_t size, void *context)
{
    struct buffer *page = context;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<')
            page_markup(page, "\\u003c");
        else
            put_u8(page, (uint8_t)bytes[i]);
    }
    return page->failed ? -1 : 0;
}

/* A game's style sheet and markup stay out of force until the page is about that game. */
void page_app(struct buffer *page, const char *title, const struct karst_game *const *games,
              const json_t *replay)
{
    struct game_pages pages;
    find_game_pages(&pages, games);
    put_head(page, title, &pages);
    page_markup(page, host_page_markup);
    if (replay) {
        page_markup(page, "<script type=\"application/json\" id=\"replay\">");
        if (json_dump_callback(replay, put_json, page, JSON_COMPACT) != 0)
            page->failed = true;
        page_markup(page, "</script>\n");
    }
    put_element(page, "<script type=\"module\">", host_page_script, "</script>\n");
    for (int i = 0; i < pages.count; i++) {
        page_between(page, "<style media=\"not all\" data-of=\"", pages.names[i], "\">");
        put_element(page, "", pages.uis[i]->style, "</style>\n");
        page_between(page, "<template data-of=\"", pages.names[i], "\">");
        put_element(page, "", pages.uis[i]->markup, "</template>\n");
        put_element(page, "<script type=\"module\">", pages.uis[i]->script, "</script>\n");
    }
    page_end(page);
}
