/* The full screen of a live game: keys and typing in, answers out.
 *
 * What a letter does depends on one thing. While the text line is open it is text: a command, or
 * in a party chat. Otherwise it belongs to the game, which either gives it a meaning at once or
 * has it typed at a prompt of its own. */
#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/term/editor.h"
#include "cli/term/layout.h"
#include "cli/term/panel.h"
#include "cli/term/term.h"
#include "cli/term/tty.h"

enum { PRINT_US_A_CHARACTER = 8000, PRINT_FRAME_US = 16000, LONGEST_PRINT = 2000 };

struct play {
    struct screen screen;
    struct layout layout;
    struct editor editor;
    bool line_is_open, pasting, lingering;

    char typed[TEXT_MAX_LINE]; /* the last thing entered */
    bool answering;            /* what is said now is the answer to that */
    bool owes_echo;            /* and the log does not have it yet */

    int64_t printed, printed_at_us; /* the place that a printing skin has reached, and when */
};

/* ---- What the game says ---------------------------------------------------------------------- */

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    struct play *play = (struct play *)screen;
    layout_begin(&play->layout, ui);
    play->line_is_open |= play->editor.text[0] != '\0';
    play->printed_at_us = loop_now_us(screen->loop);
}

static void clear(struct screen *screen)
{
    struct play *play = (struct play *)screen;
    layout_clear(&play->layout);
    editor_set(&play->editor, "");
    play->typed[0] = '\0';
    play->line_is_open = play->answering = play->owes_echo = false;
    play->printed = 0;
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct play *play = (struct play *)screen;
    struct layout *layout = &play->layout;
    bool is_answer = play->answering && (kind == SAID_NOTICE || kind == SAID_REFUSAL);
    if (play->printed >= layout->log.end)
        play->printed_at_us = loop_now_us(play->screen.loop);
    if (is_answer && play->owes_echo) {
        char echo[TEXT_MAX_LINE];
        struct karst_text text = TEXT(echo);
        karst_say(&text, "> %s", SAFE(play->typed));
        log_add(&layout->log, SAID_INPUT, echo);
        play->printed = layout->log.end;
    }
    play->owes_echo &= kind == SAID_STORY;
    if (is_answer)
        log_add(&layout->page, SAID_STORY, line);
    layout_say(layout, kind, line);
    if (kind == SAID_INPUT && play->answering)
        play->printed = layout->log.end;
}

static void show(struct screen *screen, const struct scene *scene)
{
    layout_show(&((struct play *)screen)->layout, scene);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool has_keys(const struct play *play)
{
    return picture_has_keys(play->layout.scene.picture);
}

static bool is_printed(const struct layout *layout)
{
    return picture_is_printed(layout->scene.picture);
}

static bool is_chatting(const struct play *play)
{
    const struct scene *scene = &play->layout.scene;
    return scene->party && (play->line_is_open || !scene->setup);
}

static void draw_prompt(const struct play *play, struct karst_pen *pen, unsigned style)
{
    const struct scene *scene = &play->layout.scene;
    struct karst_ink ink = KARST_INK(KARST_UNCOLOURED, style ? style : KARST_BOLD);
    bool is_named = scene->setup && scene->seat >= 0 && scene->setup->seats > 1;
    if (is_chatting(play))
        karst_write(pen, style ? ink : KARST_INK(KARST_GREEN, KARST_BOLD), "%s> ",
                    *play->editor.text == '/' ? "" : "say");
    else if (scene->question)
        karst_write(pen, ink, "%s ", scene->question);
    else
        karst_write(pen, ink, "%s> ",
                    is_named ? SAFE(scene->setup->players[scene->seat].name) : "");
    editor_draw(&play->editor, pen, KARST_INK(KARST_UNCOLOURED, style));
}

static void draw_whose_turn(const struct scene *scene, struct karst_pen *pen)
{
    if (scene->outcome) {
        karst_write(pen, KARST_STRONG, "The game is over.");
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

static void say_hints(const struct play *play, struct karst_text *text)
{
    const struct layout *layout = &play->layout;
    const struct picture *picture = layout->scene.picture;
    int next_skin = layout_next_skin(layout);
    if (play->lingering) {
        karst_say(text, "PgUp read back\tEnter leave");
    } else if (!layout->scene.setup) {
        karst_say(text, "/help commands\tPgUp read back\t/quit leave");
    } else if (play->line_is_open) {
        karst_say(text, "Enter send\t/help commands\tEsc back to the game");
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
static void draw_foot(const struct play *play, struct karst_box foot)
{
    const struct scene *scene = &play->layout.scene;
    struct karst_pen pen = {foot, 0, 0};
    bool is_typing = play->line_is_open || play->editor.text[0] || !scene->setup;
    if (!play->lingering && (is_typing || (scene->seat >= 0 && !has_keys(play))))
        draw_prompt(play, &pen, 0);
    else
        draw_whose_turn(scene, &pen);
    if (play->layout.skin_fault && !is_typing)
        karst_write(&pen, KARST_INK(KARST_YELLOW, 0), "  %s", play->layout.skin_fault);

    char hints[256];
    struct karst_text text = TEXT(hints);
    say_hints(play, &text);
    pen.x += 2;
    if (foot.height > 1)
        karst_next_row(&pen);
    if (foot.height > 1 || !play->editor.text[0])
        layout_draw_hints(&pen, hints);
}

static void draw_printed(struct play *play, struct karst_box screen)
{
    struct log *log = &play->layout.log;
    int64_t characters =
        (loop_now_us(play->screen.loop) - play->printed_at_us) / PRINT_US_A_CHARACTER;
    play->printed_at_us += characters * PRINT_US_A_CHARACTER;
    play->printed = least(most(play->printed + characters, log->end - LONGEST_PRINT), log->end);
    struct karst_pen head = log_print(log, screen, play->printed);
    if (play->printed < log->end) {
        canvas_show_cursor(&head);
        loop_wake_at(play->screen.loop, loop_now_us(play->screen.loop) + PRINT_FRAME_US);
        return;
    }
    if (play->lingering)
        karst_write(&head, KARST_PLAIN, "PRESS ENTER TO LEAVE.");
    else if (play->layout.scene.seat >= 0 || play->line_is_open || play->editor.text[0])
        draw_prompt(play, &head, TTY_CAPITALS);
}

static void draw_full(struct play *play, struct karst_box screen)
{
    struct layout *layout = &play->layout;
    const struct scene *scene = &layout->scene;
    char corner[32], draft[TEXT_MAX_LINE];
    struct karst_text text = TEXT(corner);
    karst_say(&text, scene->setup ? "turn %s" : "lobby", GROUPED(scene->turn));
    layout_draw_title(layout, karst_cut_top(&screen, 1), corner);

    text = TEXT(draft);
    karst_say(&text, "%s %s", scene->question ? play->typed : "", play->editor.text);
    if (scene->picture)
        picture_set_draft(scene->picture, play->line_is_open ? "" : draft);

    struct karst_box foot = karst_cut_bottom(&screen, layout_is_compact(screen) ? 1 : 2);
    if (scene->party && scene->setup)
        panel_draw_strip(scene->party, &screen);
    else if (scene->party)
        panel_draw_table(scene->party, &screen);
    layout_draw_game(layout, screen);
    draw_foot(play, foot);
    play->printed = layout->log.end;
}

/* An answer gets the whole screen if the log is too low for it, or would break up its table. */
static bool needs_page(const struct layout *layout)
{
    enum { SHORT_ANSWER = 3 };
    if (!layout->log.box.canvas || is_printed(layout))
        return false;
    int rows = log_rows(&layout->page, layout->log.box);
    return rows > most(layout->log.box.height, SHORT_ANSWER) ||
           (layout->page.count > SHORT_ANSWER && rows > layout->page.count);
}

static void draw_hand_over(const struct scene *scene, struct karst_box screen)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    karst_say(&text, HAND_OVER_WORDS, SAFE(scene->setup->players[scene->seat].name));
    int spare = (int)most(screen.width - karst_text_width(screen, words), 0);
    struct karst_pen pen = {screen, spare / 2, screen.height / 2 - 1};
    for (const char *word = words; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        karst_flow(&pen, word == words ? "" : " ", KARST_STRONG, "%.*s", length, word);
        word += length;
    }
    layout_draw_hints(KARST_PEN(screen, 0, screen.height - 1), "Enter ready\tq quit");
}

static void draw(void *context, struct karst_box screen)
{
    struct play *play = context;
    struct layout *layout = &play->layout;
    if (play->answering && needs_page(layout))
        layout_open_page(layout);
    play->answering = false;
    if (layout_draw_cover(layout, screen))
        play->printed = layout->log.end;
    else if (layout->scene.is_hand_over)
        draw_hand_over(&layout->scene, screen);
    else if (is_printed(layout))
        draw_printed(play, screen);
    else
        draw_full(play, screen);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void open_help(struct layout *layout)
{
    const struct karst_ui *ui = layout->scene.picture->ui;
    const struct karst_setup *setup = layout->scene.setup;
    layout_new_page(layout);
    layout_write_page(layout, "KEYS\n%s", ui->keys ? ui->keys : "");
    if (layout->scene.party)
        layout_write_page(layout, "  Enter         open the text line, to chat; Esc closes it\n");
    layout_write_page(layout, "  /             type a command; /help lists them\n");
    if (layout_next_skin(layout) >= 0)
        layout_write_page(layout, "  Tab           change the skin (or /skin NAME)\n");
    layout_write_page(layout,
                      "  PgUp PgDn     read back through the log\n"
                      "  Ctrl-C        stop for now; the game is saved\n\n%s",
                      ui->legend ? ui->legend : "");
    char rules[TEXT_MAX_LINE];
    struct karst_text text = TEXT(rules);
    if (setup->game->instructions)
        setup->game->instructions(setup, &text);
    layout_write_page(layout, "%s%s", rules[0] ? "HOW TO PLAY\n" : "", rules);
    layout_open_page(layout);
}

/* "/skin NAME" chooses one, and "/skin" or "/NAME" goes to and fro. False for any other line. */
static bool change_skin(struct play *play, const char *line)
{
    struct layout *layout = &play->layout;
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
        say(&play->screen, SAID_REFUSAL, tidy);
    }
    return skin >= 0 || name;
}

/* What is said from now until the next drawing is the reply to an answer. */
static void expect_reply(struct play *play)
{
    layout_new_page(&play->layout);
    play->layout.log.scroll = 0;
    play->answering = true;
    play->owes_echo = false;
}

static void send_line(struct play *play, const char *prefix, const char *line)
{
    screen_answer_line(&play->screen, prefix, line);
    expect_reply(play);
}

static void quit(struct play *play)
{
    screen_answer(&play->screen, ANSWER_QUIT);
}

/* After chat the line stays open, so that a second sentence cannot turn into moves. */
static void enter(struct play *play)
{
    struct editor *editor = &play->editor;
    if (!editor->text[0]) {
        play->line_is_open = !play->line_is_open && (has_keys(play) || play->layout.scene.party);
        return;
    }
    bool is_chat = is_chatting(play) && editor->text[0] != '/';
    bool is_own = change_skin(play, editor->text);
    if (!is_own && !screen_is_asked(&play->screen)) {
        if (text_command(editor->text, "quit"))
            quit(play);
        return;
    }
    memcpy(play->typed, editor->text, sizeof play->typed);
    editor_set(editor, "");
    play->line_is_open = is_chat;
    if (!is_own) {
        send_line(play, is_chat ? "/say " : "", play->typed);
        play->owes_echo = !is_chat;
    }
}

static void press_on_line(struct play *play, int key)
{
    struct editor *editor = &play->editor;
    if (key == KARST_KEY_ENTER) {
        enter(play);
    } else if (key == KARST_KEY_ESCAPE) {
        editor_set(editor, "");
        play->line_is_open = play->pasting = false;
    } else if (key == KARST_KEY_UP) {
        editor_set(editor, play->typed);
    } else {
        editor_press(editor, key);
    }
}

/* A key that comes while nothing is being typed, and that the game has no use for. */
static void press_afresh(struct play *play, int key)
{
    struct layout *layout = &play->layout;
    bool is_asked = screen_is_asked(&play->screen), has_prompt = !has_keys(play) && is_asked;
    if (key == '?' && is_printed(layout)) {
        if (is_asked)
            send_line(play, "", "help");
    } else if (key == '?') {
        open_help(layout);
    } else if (key == 'q' && !has_prompt && layout->scene.party) {
        play->line_is_open = true;
        editor_set(&play->editor, "/quit");
    } else if (key == 'q' && !has_prompt) {
        quit(play);
    } else if (key == '/' || key == KARST_KEY_ENTER || (!has_keys(play) && key != ' ')) {
        play->line_is_open = key == '/';
        press_on_line(play, key);
    }
}

/* The game has the first use of a key, unless that is text or closes a page. A text game only
 * watches those go by. True if it has used the key. */
static bool offer_to_game(struct play *play, int key)
{
    bool is_taken = play->pasting || play->line_is_open || play->editor.text[0] ||
                    play->layout.page_is_open || play->lingering;
    if (is_taken && has_keys(play))
        return false;
    struct karst_input input;
    enum karst_key_use use = picture_key(play->layout.scene.picture, key, &input);
    if (use == KARST_KEY_PLAYS && !is_taken && screen_is_asked(&play->screen)) {
        screen_answer_input(&play->screen, &input);
        expect_reply(play);
    }
    return use != KARST_KEY_IGNORED && !is_taken;
}

static void press_in_game(struct play *play, int key)
{
    struct layout *layout = &play->layout;
    if (play->pasting) {
        play->line_is_open |= has_keys(play) || layout->scene.party;
        if (!play->lingering)
            press_on_line(play, key == '\t' ? ' ' : key);
        return;
    }
    /* Typing goes on through a page, but a key that would be a move only closes it. */
    bool was_paging = layout->page_is_open;
    bool types = key == '/' || (!has_keys(play) && key > ' ' && key != '?' && key != 'q');
    if (layout_press(layout, key) && !(was_paging && types))
        return;
    bool leaves = key == KARST_KEY_ENTER || key == KARST_KEY_ESCAPE || key == 'q' || key == ' ';
    if ((play->lingering && leaves) || (key == TTY_CONTROL('D') && !play->editor.text[0]))
        quit(play);
    else if (play->lingering)
        return;
    else if (play->line_is_open || play->editor.text[0] || !layout->scene.setup)
        press_on_line(play, key);
    else
        press_afresh(play, key);
}

static void press(void *context, int key)
{
    struct play *play = context;
    struct layout *layout = &play->layout;
    play->printed = layout->log.end;
    if (key == TTY_HANG_UP) {
        quit(play);
    } else if (key == TTY_PASTE_BEGIN || key == TTY_PASTE_END) {
        play->pasting = key == TTY_PASTE_BEGIN;
        layout->page_is_open = false;
    } else if (layout->scene.is_hand_over) {
        if (key == KARST_KEY_ENTER && !play->pasting && screen_is_asked(&play->screen))
            screen_answer_line(&play->screen, "", "");
        else if ((key == 'q' || key == TTY_CONTROL('D')) && !play->pasting)
            quit(play);
    } else if (!offer_to_game(play, key)) {
        press_in_game(play, key);
    }
}

/* ---- Opening and closing --------------------------------------------------------------------- */

/* The screen takes its text with it, so the last turn is left behind in the shell's. */
static void print_last_turn(const struct layout *layout)
{
    const struct log *log = &layout->log;
    int64_t back = 0;
    while (log_back(log, back) && log_back(log, back)->place >= log->news)
        back++;
    while (back-- > 0) {
        const struct log_line *line = log_back(log, back);
        if (line->kind == SAID_STORY || (line->kind == SAID_NOTICE && layout->scene.party))
            print_wrapped(stdout, line->text, 0, 0, terminal_columns(stdout) - 1);
    }
    fflush(stdout);
}

static void close_screen(struct screen *screen)
{
    struct play *play = (struct play *)screen;
    struct answer answer;
    play->lingering = play->layout.scene.outcome && !play->layout.scene.party;
    screen->wants_answer = false;
    while (play->lingering && !screen_take(screen, &answer))
        loop_once(screen->loop);
    tty_close();
    print_last_turn(&play->layout);
    layout_clear(&play->layout);
    free(play);
}

struct screen *term_open(struct loop *loop, const char *skin)
{
    struct play *play = calloc(1, sizeof *play);
    if (!play || !tty_open(loop, (struct tty_client){draw, press, play})) {
        free(play);
        return NULL;
    }
    play->screen = (struct screen){.loop = loop,
                                   .is_watched = true,
                                   .draws_pictures = true,
                                   .begin = begin,
                                   .clear = clear,
                                   .say = say,
                                   .show = show,
                                   .close = close_screen};
    play->layout.wanted_skin = skin;
    play->layout.scene.seat = -1;
    return &play->screen;
}
