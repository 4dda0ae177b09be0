/* A game as the JSON that the web page shows, live and in a replay alike: a log of its lines and
 * events, and a picture of how things stand. It gives out neither the seed nor the state. */
#ifndef REPLAY_VIEW_PAGE_MODEL_H
#define REPLAY_VIEW_PAGE_MODEL_H

#include "replay/text/transcript.h"
#include "replay/view/canvas_json.h"
#include "replay/view/viewer.h"

/* Zeroed, it is empty. */
struct page_model {
    json_t *log;    /* the latest entries */
    int64_t logged; /* how many there have ever been */
    struct bitmap_table bitmaps;
};

/* Frees the log and the bitmaps. The model can be used again, and its numbering goes on. */
void page_model_clear(struct page_model *model);

/* Each adds an entry to the log. The first marks the start of a game. */
void page_model_begin(struct page_model *model);
void page_model_event(struct page_model *model, const struct karst_game *game,
                      const struct karst_event *event);
void page_model_say(struct page_model *model, enum line_kind kind, const char *line);

/* The entries from number `first` on, or as many of those as it still has. */
json_t *page_model_log(const struct page_model *model, int64_t first);
/* What the game's json() writes if it has a script, and otherwise its drawings. It is null if there
 * is nothing to draw. */
json_t *page_model_picture(struct page_model *model, const struct picture *picture,
                           struct page_room room);

/* What does not change from turn to turn: title, rules, players, instructions, skins and art. `ui`
 * may be NULL. */
json_t *page_model_game(const struct karst_setup *setup, const struct karst_ui *ui);
json_t *page_model_instructions(const struct karst_setup *setup);
json_t *page_model_standings(const struct run *run);
/* The first fields that a viewer's turn changed, and its first draws of the dice. */
json_t *page_model_details(const struct viewer *viewer);

#endif
