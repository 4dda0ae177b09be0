#include "cli/term/draw.h"

#include <string.h>

#include "cli/base/output.h"
#include "cli/loop/loop.h"
#include "cli/term/tty.h"
#include "replay/term/panel.h"

enum { PRINT_US_A_CHARACTER = 8000, PRINT_FRAME_US = 16000, LONGEST_PRINT = 2000 };
enum { MOST_NOTICE_ROWS = 4 };

static void draw_prompt(const struct term_screen *term, struct karst_pen *pen, unsigned style)
{
    const struct scene *scene = &term->layout.scene;
    if (scene->confirmation)
        return;
    struct karst_ink ink = KARST_INK(KARST_UNCOLOURED, style ? style : KARST_BOLD);
    bool is_named = scene->setup && scene->seat >= 0 && scene->setup->seats > 1;
    if (is_chatting(term))
        karst_write(pen, style ? ink : KARST_INK(KARST_GREEN, KARST_BOLD), "%s> ",
                    *term->editor.text == '/' ? "" : "say");
    else if (scene->question)
        karst_write(pen, ink, "%s ", scene->question);
    else
        karst_write(pen, ink, "%s> ",
                    is_named ? SAFE(scene->setup->players[scene->seat].name) : "");
    editor_draw(&term->editor, pen, KARST_INK(KARST_UNCOLOURED, style));
}

static void draw_whose_turn(const struct scene *scene, struct karst_pen *pen)
{
    if (scene->outcome) {
        karst_write(pen, KARST_STRONG, "The game is over.");
    } else if (scene->setup->game->tick_hz) {
        karst_write(pen, KARST_PLAIN, "%s", scene->seat < 0 ? "Watching." : "");
    } else if (scene->seat < 0) {
        karst_write(pen, KARST_PLAIN, "Waiting");
        FOR_EACH_SEAT (seat, scene->due)
            karst_write(pen, KARST_PLAIN, "%s%s", seat == seats_first(scene->due) ? " for " : ", ",
                        SAFE(scene->setup->players[seat].name));
    } else if (scene->setup->seats > 1) {
        karst_write(pen, KARST_STRONG, "Your move, %s.",
                    SAFE(scene->setup->players[scene->seat].name));
    } else {
        karst_write(pen, KARST_STRONG, "Your move.");
    }
}

static void say_hints(const struct term_screen *term, struct karst_text *text)
{
    const struct layout *layout = &term->layout;
    const struct picture *picture = layout->scene.picture;
    int next_skin = layout_next_skin(layout);
    if (term->lingering) {
        karst_say(text, "%sPgUp %s\tEnter leave", term->is_offering ? "p play again\t" : "",
                  layout_is_filled(layout) ? "standings" : "read back");
    } else if (!layout->scene.setup) {
        karst_say(text, "/help commands\tPgUp read back\t/quit leave");
    } else if (term->line_is_open) {
        karst_say(text, "Enter send\t/help commands\tEsc back to the game");
    } else if (layout->scene.question) {
        karst_say(text, "Esc never mind\t? keys");
    } else if (layout->scene.seat < 0 && !layout->scene.party) {
        karst_say(text, "q quit\t%s? keys", next_skin >= 0 ? "Tab skin\t" : "");
    } else {
        karst_say(text, "%s", layout->scene.party ? "Enter chat\t" : "");
        const char *hints = picture_hints(picture);
        karst_say(text, "%s%s", hints, *hints ? "\t" : "");
        if (next_skin >= 0)
            karst_say(text, "Tab %s\t", picture->ui->skins[next_skin].name);
        karst_say(text, "? keys");
    }
}

/* In a compact layout the hints share a row with the prompt, until something is typed. */
static void draw_foot(const struct term_screen *term, struct karst_box foot)
{
    const struct scene *scene = &term->layout.scene;
    struct karst_pen pen = {foot, 0, 0};
    bool has_line = is_typing(term) || !scene->setup;
    if (!term->lingering && (has_line || (scene->seat >= 0 && !has_keys(term))))
        draw_prompt(term, &pen, 0);
    else if (scene->setup)
        draw_whose_turn(scene, &pen);
    if (term->layout.skin_fault && !has_line)
        karst_write(&pen, KARST_INK(KARST_YELLOW, 0), "  %s", term->layout.skin_fault);

    char hints[256];
    struct karst_text text = TEXT(hints);
    say_hints(term, &text);
    pen.x += pen.x > 0 ? 2 : 0;
    if (foot.height > 1)
        karst_next_row(&pen);
    if (foot.height > 1 || !term->editor.text[0])
        layout_draw_hints(&pen, hints);
}

static void draw_printed(struct term_screen *term, struct karst_box screen)
{
    struct log *log = &term->layout.log;
    int64_t characters =
        (loop_now_us(term->screen.loop) - term->printed_at_us) / PRINT_US_A_CHARACTER;
    term->printed_at_us += characters * PRINT_US_A_CHARACTER;
    term->printed = min64(max64(term->printed + characters, log->end - LONGEST_PRINT), log->end);
    struct karst_pen head = log_print(log, screen, term->printed);
    if (term->printed < log->end) {
        canvas_show_cursor(&head);
        loop_wake_at(term->screen.loop, loop_now_us(term->screen.loop) + PRINT_FRAME_US);
        return;
    }
    if (term->lingering)
        karst_write(&head, KARST_PLAIN, "PRESS ENTER TO LEAVE.");
    else if (term->layout.scene.seat >= 0 || term->line_is_open || term->editor.text[0])
        draw_prompt(term, &head, TTY_CAPITALS);
}

static void draw_full(struct term_screen *term, struct karst_box screen)
{
    struct layout *layout = &term->layout;
    const struct scene *scene = &layout->scene;
    char corner[32], draft[TEXT_MAX_LINE];
    struct karst_text text = TEXT(corner);
    karst_say(&text, scene->setup ? "turn %s" : "lobby", GROUPED(scene->turn));
    layout_draw_title(layout, karst_cut_top(&screen, 1), corner);

    text = TEXT(draft);
    karst_say(&text, "%s %s", scene->question ? term->typed : "", term->editor.text);
    if (scene->picture && scene->setup)
        picture_set_draft(scene->picture, term->line_is_open ? "" : draft);

    struct karst_box foot = karst_cut_bottom(&screen, layout_is_compact(screen) ? 1 : 2);
    if (scene->party && scene->setup)
        panel_draw_strip(scene->party, &screen);
    else if (scene->party)
        panel_draw_table(scene->party, &screen);
    layout_draw_game(layout, screen);
    draw_foot(term, foot);
    term->printed = layout->log.end;
}

/* Notices lie over the top of the picture until the next key, and the line over its foot. */
static void draw_filled(struct term_screen *term, struct karst_box screen)
{
    struct layout *layout = &term->layout;
    bool has_line = is_typing(term) && !layout->scene.welcome;
    struct karst_box picture = screen, foot = screen;
    foot = karst_cut_bottom(term->lingering ? &picture : &foot, has_line || term->lingering);
    layout_draw_game(layout, picture);
    int rows = (int)min64(log_rows(&term->notices, screen), MOST_NOTICE_ROWS);
    struct karst_box top = karst_cut_top(&picture, rows);
    karst_fill(top, KARST_PLAIN, " ");
    log_draw(&term->notices, top);
    karst_fill(foot, KARST_PLAIN, " ");
    draw_foot(term, foot);
    term->printed = layout->log.end;
}

/* An answer gets the whole screen if the log is too low for it, or would break up its table. */
static bool needs_page(const struct layout *layout, struct karst_box screen)
{
    enum { SHORT_ANSWER = 3 };
    if (layout_is_filled(layout))
        return log_rows(&layout->page, screen) > MOST_NOTICE_ROWS;
    if (!layout->log.box.canvas || is_printed(layout))
        return false;
    int rows = log_rows(&layout->page, layout->log.box);
    return rows > max64(layout->log.box.height, SHORT_ANSWER) ||
           (layout->page.count > SHORT_ANSWER && rows > layout->page.count);
}

static void draw_hand_over(const struct scene *scene, struct karst_box screen)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    karst_say(&text, HAND_OVER_WORDS, SAFE(scene->setup->players[scene->seat].name));
    int spare = (int)max64(screen.width - karst_text_width(screen, words), 0);
    karst_wrap(KARST_PEN(screen, spare / 2, screen.height / 2 - 1), KARST_STRONG, words);
    layout_draw_hints(KARST_PEN(screen, 0, screen.height - 1), "Enter ready\tq quit");
}

/* A card in the middle of the screen. */
static void draw_welcome(const struct term_screen *term, struct karst_box screen)
{
    enum { WIDTH = 52, HEIGHT = 10 };
    const struct scene *scene = &term->layout.scene;
    struct karst_box card = karst_inset(screen, (screen.width - WIDTH) / 2,
                                        (screen.height - HEIGHT) / 2, WIDTH, HEIGHT);
    karst_fill(card, KARST_PLAIN, " ");
    card = karst_inset(card, 2, 1, card.width - 4, card.height - 2);
    karst_write(KARST_PEN(card, 0, 0), KARST_INK(KARST_YELLOW, KARST_BOLD), "%s",
                scene->setup->game->title);
    struct karst_pen pen = {card, 0, 2};
    karst_write(&pen, KARST_STRONG, "Your name: ");
    editor_draw(&term->editor, &pen, KARST_PLAIN);
    char offer[TEXT_MAX_LINE];
    struct karst_text text = TEXT(offer);
    if (scene->welcome->name[0])
        karst_say(&text, "Or press Enter to go on as %s%s%s.", SAFE(scene->welcome->name),
                  scene->welcome->haul[0] ? ": " : "", SAFE(scene->welcome->haul));
    karst_wrap(KARST_PEN(card, 0, 4), KARST_PLAIN, offer);
    layout_draw_hints(KARST_PEN(card, 0, card.height - 1), "Enter begin\tEsc quit");
    canvas_drop_buttons(screen.canvas);
}

/* It covers the foot of the screen, whatever the skin; or the top of a picture that fills the
 * screen, where that has its notices. */
static void draw_confirmation(const struct layout *layout, struct karst_box screen)
{
    const char *question = layout->scene.confirmation;
    int width = karst_text_width(screen, question);
    int rows = width <= screen.width ? 1 : width / screen.width + 2;
    struct karst_box foot =
        (layout_is_filled(layout) ? karst_cut_top : karst_cut_bottom)(&screen, rows + 1);
    karst_fill(foot, KARST_PLAIN, " ");
    karst_wrap(KARST_PEN(foot, 0, 0), KARST_INK(KARST_YELLOW, KARST_BOLD), question);
    layout_draw_hints(KARST_PEN(foot, 0, rows), "y yes\tn no");
}

void term_draw(void *context, struct karst_box screen)
{
    struct term_screen *term = context;
    struct layout *layout = &term->layout;
    if (term->answering && needs_page(layout, screen))
        layout_open_page(layout);
    term->answering = false;
    if (layout_draw_cover(layout, screen))
        term->printed = layout->log.end;
    else if (layout->scene.is_hand_over)
        draw_hand_over(&layout->scene, screen);
    else if (is_printed(layout))
        draw_printed(term, screen);
    else if (layout_is_filled(layout))
        draw_filled(term, screen);
    else
        draw_full(term, screen);
    /* A button's key would be taken for text, or for an answer. */
    if (is_typing(term) || layout->scene.confirmation)
        canvas_drop_buttons(screen.canvas);
    if (layout->scene.confirmation)
        draw_confirmation(layout, screen);
    if (layout->scene.welcome)
        draw_welcome(term, screen);
}
