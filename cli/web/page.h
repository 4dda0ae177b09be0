/* HTML pages, from the files in cli/web/page, which mk/web.mk builds into the program.
 *
 * A page is one whole document that fetches nothing. Its policy admits the style sheets and scripts
 * of karst and of its loaded games by their hashes, so no other script, <style> or style="" in it
 * has any effect. */
#ifndef CLI_WEB_PAGE_H
#define CLI_WEB_PAGE_H

#include <jansson.h>

#include "core/bytes.h"

/* All of the .html, .css and .js files, each kind joined into one string. */
extern const char host_page_markup[], host_page_style[], host_page_script[];

/* Writes everything up to the start of the body. The title is anybody's text. */
void page_begin(struct buffer *page, const char *title);
/* Appends karst's own markup, of any length. */
void page_markup(struct buffer *page, const char *markup);
/* Appends anybody's text, for an element or for an attribute in quotes. */
void page_text(struct buffer *page, const char *text);
/* The same, between two pieces of markup. */
void page_between(struct buffer *page, const char *before, const char *text, const char *after);
void page_end(struct buffer *page);

/* The whole of the page that plays any of a list of games or, if it is given a replay, shows that.
 */
void page_app(struct buffer *page, const char *title, const struct karst_game *const *games,
              const json_t *replay);

#endif
