#include "cli/web/page.h"

#include <sodium.h>
#include <string.h>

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

static void allow(struct buffer *page, const char *directive, const unsigned char *source)
{
    enum { VARIANT = sodium_base64_VARIANT_ORIGINAL };
    uint8_t hash[crypto_hash_sha256_BYTES];
    char spelled[sodium_base64_ENCODED_LEN(sizeof hash, VARIANT)];
    crypto_hash_sha256(hash, source, strlen((const char *)source));
    page_markup(page, directive);
    page_markup(page, " 'sha256-");
    page_markup(page, sodium_bin2base64(spelled, sizeof spelled, hash, sizeof hash, VARIANT));
    page_markup(page, "'; ");
}

void page_begin(struct buffer *page, const char *title)
{
    page_markup(page, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"");
    allow(page, "style-src", page_css);
    allow(page, "script-src", page_js);
    page_markup(page, "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; "
                      "form-action 'self'\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1, "
                      "interactive-widget=resizes-content\">\n"
                      "<link rel=\"icon\" href=\"" ICON "\">\n<title>");
    page_text(page, title);
    page_markup(page, "</title>\n<style>");
    page_markup(page, (const char *)page_css);
    page_markup(page, "</style>\n<body>\n");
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

void page_app(struct buffer *page, const char *title, const json_t *reel)
{
    page_begin(page, title);
    page_markup(page, (const char *)page_html);
    if (reel) {
        page_markup(page, "<script type=\"application/json\" id=\"reel\">");
        if (json_dump_callback(reel, put_json, page, JSON_COMPACT) != 0)
            page->failed = true;
        page_markup(page, "</script>\n");
    }
    page_markup(page, "<script type=\"module\">");
    page_markup(page, (const char *)page_js);
    page_markup(page, "</script>\n");
    page_end(page);
}
