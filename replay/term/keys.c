#include "replay/term/keys.h"

#include <string.h>

#include "replay/term/codes.h"

static void open_help(struct layout *layout)
{
    const struct karst_ui *ui = layout->scene.picture->ui;
    const struct karst_setup *setup = layout->scene.setup;
    layout_new_page(layout);
    layout_write_page(layout, "KEYS\n%s", ui->keys ? ui->keys : "");
    if (layout->scene.party)
        layout_write_page(layout, "  Enter         open the text line, to chat; Esc closes it\n");
    layout_write_page(layout, "  /             type a command; /help lists them\n");
    if (setup->game->tick_hz)
        layout_write_page(layout, "  p             pause, if you are alone\n");
    if (layout_next_skin(layout) >= 0)
        layout_write_page(layout, "  Tab           change the skin (or /skin NAME)\n");
    if (!layout_is_filled(layout))
        layout_write_page(layout, "  PgUp PgDn     read back through the log\n");
    layout_write_page(layout, "  Ctrl-C        stop for now; the game is saved\n\n%s",
                      ui->legend ? ui->legend : "");
    char rules[TEXT_MAX_LINE];
    struct karst_text text = TEXT(rules);
    if (setup->game->instructions)
        setup->game->instructions(setup, &text);
    layout_write_page(layout, "%s%s", rules[0] ? "HOW TO PLAY\n" : "", rules);
    layout_open_page(layout);
}

/* "/skin NAME" chooses one, and "/skin" or "/NAME" goes to and fro. False for any other line. */
static bool change_skin(struct term_screen *term, const char *line)
{
    struct layout *layout = &term->layout;
    const struct picture *picture = layout->scene.picture;
    char tidy[TEXT_MAX_LINE];
    struct karst_text text = TEXT(tidy);
    karst_say(&text, "%s", line);
    text_tidy(tidy);
    const char *name = text_command(tidy, "skin");
    int next = layout_next_skin(layout);
    if (tidy[0] != '/' || next < 0)
        return false;
    int skin = name && !*name ? next : picture_find_skin(picture, name ? name : tidy + 1);
    if (skin >= 0) {
        layout_set_skin(layout, !name && skin == picture->frame.skin ? next : skin);
    } else if (name) {
        text = TEXT(tidy);
        karst_say(&text, "The skins of %s are ", layout->scene.setup->game->title);
        for (int i = 0, count = picture_skin_count(picture); i < count; i++) {
            text_separate(&text, (size_t)i, (size_t)count, "and");
            karst_say(&text, "%s%s", picture->ui->skins[i].name, i + 1 == count ? "." : "");
        }
        term->screen.say(&term->screen, SAID_REFUSAL, tidy);
    }
    return skin >= 0 || name;
}

/* What is said from now until the next drawing is the reply to an answer. */
static void expect_reply(struct term_screen *term)
{
    layout_new_page(&term->layout);
    term->layout.log.scroll = 0;
    term->answering = true;
    term->owes_echo = term->was_chat = false;
}

static void send_line(struct term_screen *term, const char *prefix, const char *line)
{
    screen_answer_line(&term->screen, MANNER_TYPED, prefix, line);
    expect_reply(term);
}

static void quit(struct term_screen *term)
{
    screen_answer(&term->screen, ANSWER_QUIT);
}

/* After chat the line stays open, so that a second sentence cannot turn into moves. In real time
 * the moves are the more urgent. */
static void enter(struct term_screen *term)
{
    struct editor *editor = &term->editor;
    if (!editor->text[0]) {
        term->line_is_open = !term->line_is_open && (has_keys(term) || term->layout.scene.party);
        return;
    }
    bool is_chat = is_chatting(term) && editor->text[0] != '/';
    bool is_own = change_skin(term, editor->text);
    if (!is_own && !screen_is_asked(&term->screen)) {
        if (text_command(editor->text, "quit"))
            quit(term);
        return;
    }
    memcpy(term->typed, editor->text, sizeof term->typed);
    editor_set(editor, "");
    term->line_is_open = is_chat && !term->layout.party.is_world;
    if (!is_own) {
        send_line(term, is_chat ? "/say " : "", term->typed);
        term->owes_echo = !is_chat;
        term->was_chat = term->layout.scene.party && text_command(term->screen.answer.line, "say");
    }
}

static void press_on_line(struct term_screen *term, int key)
{
    struct editor *editor = &term->editor;
    if (key == KARST_KEY_ENTER) {
        enter(term);
    } else if (key == KARST_KEY_ESCAPE) {
        if (term->layout.scene.question && !term->line_is_open && screen_is_asked(&term->screen))
            screen_answer(&term->screen, ANSWER_CANCEL);
        editor_set(editor, "");
        term->line_is_open = term->pasting = false;
    } else if (key == KARST_KEY_UP) {
        editor_set(editor, term->typed);
    } else {
        editor_press(editor, key);
    }
}

/* A key that comes while nothing is being typed, and that the game has no use for. */
static void press_afresh(struct term_screen *term, int key)
{
    struct layout *layout = &term->layout;
    bool is_asked = screen_is_asked(&term->screen), has_prompt = !has_keys(term) && is_asked;
    if (key == '?' && is_printed(layout)) {
        if (is_asked)
            send_line(term, "", "help");
    } else if (key == '?') {
        open_help(layout);
    } else if (key == 'p' && !has_prompt && is_asked && layout->scene.setup->game->tick_hz) {
        send_line(term, "", "/pause");
    } else if (key == 'q' && !has_prompt && layout->scene.party) {
        term->line_is_open = true;
        editor_set(&term->editor, "/quit");
    } else if (key == 'q' && !has_prompt) {
        quit(term);
    } else if (key == '/' || key == KARST_KEY_ENTER || (!has_keys(term) && key != ' ')) {
        term->line_is_open = key == '/';
        press_on_line(term, key);
    }
}

/* Does what a key of the game's asks for. */
static void obey(struct term_screen *term, enum karst_key_use use, const struct karst_input *input)
{
    bool is_asked = screen_is_asked(&term->screen) && !term->lingering;
    if (use == KARST_KEY_PLAYS && is_asked) {
        screen_answer_input(&term->screen, MANNER_PRESSED, input);
        expect_reply(term);
    } else if (use == KARST_KEY_ASKS_HINT && is_asked) {
        send_line(term, "", "/hint");
    } else if (use == KARST_KEY_OPENS_PLAYERS && is_asked) {
        send_line(term, "", "/who");
    } else if (use == KARST_KEY_QUITS) {
        quit(term);
    } else if (use == KARST_KEY_OPENS_HELP) {
        open_help(&term->layout);
    } else if (use == KARST_KEY_OPENS_LINE && !term->lingering) {
        term->line_is_open = true;
    }
}

/* The game has the first use of a key, unless that is text or closes a page. A text game only
 * watches those go by. True if it has used the key. */
static bool offer_to_game(struct term_screen *term, int key)
{
    bool is_taken = term->pasting || is_typing(term) || layout_is_covered(&term->layout) ||
                    (term->lingering && !layout_is_filled(&term->layout));
    if (!term->layout.scene.setup || (is_taken && has_keys(term)))
        return false;
    struct karst_input input;
    enum karst_key_use use = picture_key(term->layout.scene.picture, key, &input);
    if (!is_taken)
        obey(term, use, &input);
    return use != KARST_KEY_IGNORED && !is_taken;
}

static void press_in_game(struct term_screen *term, int key)
{
    struct layout *layout = &term->layout;
    if (term->pasting) {
        term->line_is_open |= has_keys(term) || layout->scene.party;
        if (!term->lingering)
            press_on_line(term, key == '\t' ? ' ' : key);
        return;
    }
    /* Typing goes on through a page, but a key that would be a move only closes it. */
    bool was_paging = layout_is_covered(layout);
    bool types = key == '/' || (!has_keys(term) && key > ' ' && key != '?' && key != 'q');
    if (layout_press(layout, key) && !(was_paging && types))
        return;
    bool leaves = key == KARST_KEY_ENTER || key == KARST_KEY_ESCAPE || key == 'q' || key == ' ';
    if ((term->lingering && leaves) || (key == TTY_CONTROL('D') && !term->editor.text[0]))
        quit(term);
    else if (term->is_offering && key == 'p')
        screen_answer(&term->screen, ANSWER_GAME);
    else if (term->lingering)
        return;
    else if (is_typing(term) || !layout->scene.setup ||
             (key == KARST_KEY_ESCAPE && layout->scene.question))
        press_on_line(term, key);
    else
        press_afresh(term, key);
}

/* Enter alone takes the name that is offered. */
static void press_in_welcome(struct term_screen *term, int key)
{
    struct editor *editor = &term->editor;
    if (key == KARST_KEY_ESCAPE || key == TTY_CONTROL('D')) {
        quit(term);
    } else if (key != KARST_KEY_ENTER) {
        editor_press(editor, key);
    } else if (screen_is_asked(&term->screen)) {
        send_line(term, "/name ", editor->text[0] ? editor->text : term->layout.welcome.name);
        editor_set(editor, "");
    }
}

void term_press(void *context, int key)
{
    struct term_screen *term = context;
    struct layout *layout = &term->layout;
    term->printed = layout->log.end;
    log_clear(&term->notices);
    if (key == TTY_HANG_UP) {
        quit(term);
    } else if (key == TTY_PASTE_BEGIN || key == TTY_PASTE_END) {
        term->pasting = key == TTY_PASTE_BEGIN;
        layout_close_page(layout);
    } else if (layout->scene.welcome) {
        press_in_welcome(term, key);
    } else if (layout->scene.is_hand_over) {
        if (key == KARST_KEY_ENTER && !term->pasting && screen_is_asked(&term->screen))
            screen_answer_line(&term->screen, MANNER_PRESSED, "", "");
        else if ((key == 'q' || key == TTY_CONTROL('D')) && !term->pasting)
            quit(term);
    } else if (layout->scene.confirmation) {
        bool agrees = (key == 'y' || key == 'Y') && !term->pasting;
        if (screen_is_asked(&term->screen))
            screen_answer(&term->screen, agrees ? ANSWER_AGREE : ANSWER_CANCEL);
    } else if (!offer_to_game(term, key)) {
        press_in_game(term, key);
    }
}
