/* The full screen of a live game: keys and typing in, lines out.
 *
 * What a letter does depends on one thing. While the text line is open it is text: a command, or
 * in a party chat. Otherwise it belongs to the game, which either gives it a meaning at once or
 * has it typed at a prompt of its own. */
#include <stdlib.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/desk.h"
#include "cli/term/editor.h"
#include "cli/term/panel.h"
#include "cli/term/stage.h"
#include "cli/term/term.h"
#include "cli/term/tty.h"

enum { PRINT_MS_A_CHARACTER = 8, PRINT_FRAME_MS = 16, LONGEST_PRINT = 2000 };

struct play {
    struct screen screen;
    struct stage stage;
    struct editor editor;
    bool line_is_open, pasting, lingering, quitting;

    char line[TEXT_MAX_LINE + sizeof "/say "]; /* for the caller */
    char typed[TEXT_MAX_LINE];                 /* the last thing entered */
    bool answering;                            /* what is said now is the answer to that */
    bool owes_echo;                            /* and the log does not have it yet */

    int64_t printed, printed_at_ms; /* the place that a printing skin has reached, and when */
};

/* ---- What the game says ---------------------------------------------------------------------- */

static void begin(struct screen *screen, const struct karst_setup *setup)
{
    struct play *play = (struct play *)screen;
    stage_begin(&play->stage, setup);
    play->line_is_open |= play->editor.text[0] != '\0';
    play->printed_at_ms = clock_ms();
}

static void hear(struct screen *screen, const struct karst_event *event)
{
    stage_hear(&((struct play *)screen)->stage, event);
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct play *play = (struct play *)screen;
    struct stage *stage = &play->stage;
    bool is_answer = play->answering && (kind == SAID_NOTICE || kind == SAID_REFUSAL);
    if (play->printed >= stage->log.end)
        play->printed_at_ms = clock_ms();
    if (is_answer && play->owes_echo) {
        char echo[TEXT_MAX_LINE];
        struct karst_text text = TEXT(echo);
        karst_say(&text, "> %s", SAFE(play->typed));
        log_add(&stage->log, SAID_INPUT, echo);
        play->printed = stage->log.end;
    }
    play->owes_echo &= kind == SAID_STORY;
    if (is_answer)
        log_add(&stage->page, SAID_STORY, line);
    stage_say(stage, kind, line);
    if (kind == SAID_INPUT && play->answering)
        play->printed = stage->log.end;
}

static void show(struct screen *screen, const struct scene *scene)
{
    stage_show(&((struct play *)screen)->stage, scene);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool has_game_keys(const struct play *play)
{
    const struct renderer *renderer = stage_renderer(&play->stage);
    return renderer && renderer->line_for;
}

static bool is_chatting(const struct play *play)
{
    const struct scene *scene = &play->stage.scene;
    return scene->party && (play->line_is_open || !scene->setup);
}

static void draw_prompt(const struct play *play, struct pen *pen, unsigned style)
{
    const struct scene *scene = &play->stage.scene;
    struct ink ink = INK(UNCOLOURED, style ? style : BOLD);
    bool is_named = scene->setup && scene->seat >= 0 && scene->setup->seats > 1;
    if (is_chatting(play))
        pen_say(pen, style ? ink : INK(GREEN, BOLD), "%s> ",
                *play->editor.text == '/' ? "" : "say");
    else if (scene->question)
        pen_say(pen, ink, "%s ", scene->question);
    else
        pen_say(pen, ink, "%s> ", is_named ? SAFE(scene->setup->players[scene->seat].name) : "");
    editor_draw(&play->editor, pen, INK(UNCOLOURED, style));
}

static void draw_whose_turn(const struct scene *scene, struct pen *pen)
{
    if (scene->outcome) {
        pen_say(pen, STRONG, "The game is over.");
    } else if (scene->seat < 0) {
        pen_say(pen, PLAIN, "Waiting");
        FOR_EACH_SEAT (seat, scene->due)
            pen_say(pen, PLAIN, "%s%s", seat == seats_first(scene->due) ? " for " : ", ",
                    SAFE(scene->setup->players[seat].name));
    } else if (scene->setup->seats > 1) {
        pen_say(pen, STRONG, "Your move, %s.", SAFE(scene->setup->players[scene->seat].name));
    } else {
        pen_say(pen, STRONG, "Your move.");
    }
}

static void say_hints(const struct play *play, const struct sight *sight, struct karst_text *text)
{
    const struct stage *stage = &play->stage;
    const struct renderer *renderer = stage_renderer(stage);
    if (play->lingering) {
        karst_say(text, "PgUp read back\tEnter leave");
    } else if (!stage->scene.setup) {
        karst_say(text, "/help commands\tPgUp read back\t/quit leave");
    } else if (play->line_is_open) {
        karst_say(text, "Enter send\t/help commands\tEsc back to the game");
    } else if (stage->scene.seat < 0 && !stage->scene.party) {
        karst_say(text, "q quit\tTab skin\t? keys");
    } else {
        karst_say(text, "%s", stage->scene.party ? "Enter chat\t" : "");
        if (renderer)
            karst_say(text, "%s\tTab %s\t", renderer->hints(sight),
                      renderer->skins[(stage->skin + 1) % RENDERER_SKINS].name);
        karst_say(text, "? keys");
    }
}

/* In a compact layout the hints share a row with the prompt, until something is typed. */
static void draw_foot(const struct play *play, const struct sight *sight, struct box foot)
{
    const struct scene *scene = &play->stage.scene;
    struct pen pen = {foot, 0, 0};
    bool is_typing = play->line_is_open || play->editor.text[0] || !scene->setup;
    if (!play->lingering && (is_typing || (scene->seat >= 0 && !has_game_keys(play))))
        draw_prompt(play, &pen, 0);
    else
        draw_whose_turn(scene, &pen);
    if (play->stage.hindrance && !is_typing)
        pen_say(&pen, INK(YELLOW, 0), "  %s", play->stage.hindrance);

    char hints[256];
    struct karst_text text = TEXT(hints);
    say_hints(play, sight, &text);
    pen.x += 2;
    if (foot.height > 1)
        pen_next_row(&pen);
    if (foot.height > 1 || !play->editor.text[0])
        stage_draw_hints(&pen, hints);
}

static void draw_printed(struct play *play, struct box screen)
{
    struct log *log = &play->stage.log;
    int64_t characters = (clock_ms() - play->printed_at_ms) / PRINT_MS_A_CHARACTER;
    play->printed_at_ms += characters * PRINT_MS_A_CHARACTER;
    play->printed = least(most(play->printed + characters, log->end - LONGEST_PRINT), log->end);
    struct pen head = log_print(log, screen, play->printed);
    if (play->printed < log->end)
        pen_show_cursor(&head);
    else if (play->lingering)
        pen_say(&head, PLAIN, "PRESS ENTER TO LEAVE.");
    else if (play->stage.scene.seat >= 0 || play->line_is_open || play->editor.text[0])
        draw_prompt(play, &head, CAPITALS);
}

static void draw_full(struct play *play, struct box screen)
{
    struct stage *stage = &play->stage;
    const struct scene *scene = &stage->scene;
    char corner[32], draft[TEXT_MAX_LINE];
    struct karst_text text = TEXT(corner);
    karst_say(&text, scene->setup ? "turn %s" : "lobby", GROUPED(scene->turn));
    stage_draw_title(stage, box_cut_top(&screen, 1), corner);

    struct sight sight = stage_sight(stage);
    text = TEXT(draft);
    karst_say(&text, "%s %s", scene->question ? play->typed : "", play->editor.text);
    sight.draft = play->line_is_open ? "" : draft;

    struct box foot = box_cut_bottom(&screen, stage_is_compact(screen) ? 1 : 2);
    if (scene->party && scene->setup)
        panel_draw_strip(scene->party, &screen);
    else if (scene->party)
        panel_draw_table(scene->party, &screen);
    stage_draw_game(stage, &sight, screen);
    draw_foot(play, &sight, foot);
    play->printed = stage->log.end;
}

/* An answer gets the whole screen if the log is too low for it, or would break up its table. */
static bool needs_page(const struct stage *stage)
{
    enum { SHORT_ANSWER = 3 };
    if (!stage->log.box.canvas || stage_is_printed(stage))
        return false;
    int rows = log_rows(&stage->page, stage->log.box);
    return rows > most(stage->log.box.height, SHORT_ANSWER) ||
           (stage->page.count > SHORT_ANSWER && rows > stage->page.count);
}

static void draw(struct play *play)
{
    struct stage *stage = &play->stage;
    struct box screen = tty_blank();
    if (play->answering && needs_page(stage))
        stage_open_page(stage);
    play->answering = false;
    if (stage_draw_cover(stage, screen))
        play->printed = stage->log.end;
    else if (stage_is_printed(stage))
        draw_printed(play, screen);
    else
        draw_full(play, screen);
    tty_show();
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void open_help(struct stage *stage)
{
    const struct renderer *renderer = stage_renderer(stage);
    stage_new_page(stage);
    stage_write_page(stage, "KEYS\n%s", renderer ? renderer->keys : "");
    if (stage->scene.party)
        stage_write_page(stage, "  Enter         open the text line, to chat; Esc closes it\n");
    stage_write_page(stage,
                     "  /             type a command; /help lists them\n"
                     "  Tab           change the skin (or /skin NAME)\n"
                     "  PgUp PgDn     read back through the log\n"
                     "  Ctrl-C        stop for now; the game is saved\n\n%s",
                     renderer ? renderer->legend : "");
    char rules[TEXT_MAX_LINE];
    struct karst_text text = TEXT(rules);
    if (stage->setup.game->instructions)
        stage->setup.game->instructions(&stage->setup, &text);
    stage_write_page(stage, "%s%s", rules[0] ? "HOW TO PLAY\n" : "", rules);
    stage_open_page(stage);
}

/* "/skin NAME" chooses one, and "/skin" or "/NAME" goes to and fro. False for any other line. */
static bool change_skin(struct play *play, const char *line)
{
    struct stage *stage = &play->stage;
    const struct renderer *renderer = stage_renderer(stage);
    char tidy[TEXT_MAX_LINE];
    struct karst_text text = TEXT(tidy);
    karst_say(&text, "%s", line);
    text_tidy(tidy);
    const char *name = desk_command(tidy, "skin");
    if (tidy[0] != '/' || !renderer)
        return false;
    int next = (stage->skin + 1) % RENDERER_SKINS;
    for (int skin = 0; skin < RENDERER_SKINS; skin++) {
        if (strcmp(name ? name : tidy + 1, renderer->skins[skin].name) == 0 || (name && !*name)) {
            stage_set_skin(stage, (name && *name) || skin != stage->skin ? skin : next);
            return true;
        }
    }
    if (!name)
        return false;
    text = TEXT(tidy);
    karst_say(&text, "The skins of %s are %s and %s.", renderer->game->title,
              renderer->skins[0].name, renderer->skins[1].name);
    say(&play->screen, SAID_REFUSAL, tidy);
    return true;
}

static const char *send(struct play *play, const char *prefix, const char *line)
{
    struct karst_text text = TEXT(play->line);
    karst_say(&text, "%s%s", prefix, line);
    stage_new_page(&play->stage);
    play->stage.log.scroll = 0;
    play->answering = true;
    play->owes_echo = false;
    return play->line;
}

/* After chat the line stays open, so that a second sentence cannot turn into moves. */
static const char *enter(struct play *play, bool line_is_wanted)
{
    struct editor *editor = &play->editor;
    if (!editor->text[0]) {
        play->line_is_open =
            !play->line_is_open && (has_game_keys(play) || play->stage.scene.party);
        return NULL;
    }
    bool is_chat = is_chatting(play) && editor->text[0] != '/';
    bool is_own = change_skin(play, editor->text);
    play->quitting = !line_is_wanted && desk_command(editor->text, "quit");
    if (!is_own && !line_is_wanted)
        return NULL;
    memcpy(play->typed, editor->text, sizeof play->typed);
    editor_set(editor, "");
    play->line_is_open = is_chat;
    if (is_own)
        return NULL;
    send(play, is_chat ? "/say " : "", play->typed);
    play->owes_echo = !is_chat;
    return play->line;
}

static const char *press_on_line(struct play *play, int key, bool line_is_wanted)
{
    struct editor *editor = &play->editor;
    if (key == PRESS_ENTER)
        return enter(play, line_is_wanted);
    if (key == PRESS_ESCAPE) {
        editor_set(editor, "");
        play->line_is_open = play->pasting = false;
    } else if (key == PRESS_UP) {
        editor_set(editor, play->typed);
    } else {
        editor_press(editor, key);
    }
    return NULL;
}

/* A key that comes while nothing is being typed. */
static const char *press_afresh(struct play *play, int key, bool line_is_wanted)
{
    struct stage *stage = &play->stage;
    const char *meaning = has_game_keys(play) ? stage->renderer->line_for(key) : NULL;
    if (key == '?' && stage_is_printed(stage))
        meaning = "help";
    if (meaning)
        return line_is_wanted ? send(play, "", meaning) : NULL;

    bool has_prompt = !has_game_keys(play) && line_is_wanted;
    if (key == '?') {
        open_help(stage);
    } else if (key == 'q' && !has_prompt && stage->scene.party) {
        play->line_is_open = true;
        editor_set(&play->editor, "/quit");
    } else if (key == 'q' && !has_prompt) {
        play->quitting = true;
    } else if (key == '/' || key == PRESS_ENTER || (!has_game_keys(play) && key != ' ')) {
        play->line_is_open = key == '/';
        return press_on_line(play, key, line_is_wanted);
    }
    return NULL;
}

/* Returns the line that the key completes, if it does. */
static const char *press(struct play *play, int key, bool line_is_wanted)
{
    struct stage *stage = &play->stage;
    if (key == PRESS_PASTE_BEGIN || key == PRESS_PASTE_END) {
        play->pasting = key == PRESS_PASTE_BEGIN;
        stage->page_is_open = false;
        return NULL;
    }
    play->printed = stage->log.end;
    if (stage_renderer(stage) && stage->renderer->seen)
        stage->renderer->seen(stage->memory);
    if (play->pasting) {
        play->line_is_open |= has_game_keys(play) || stage->scene.party;
        return play->lingering ? NULL
                               : press_on_line(play, key == '\t' ? ' ' : key, line_is_wanted);
    }

    /* Typing goes on through a page, but a key that would be a move only closes it. */
    bool was_paging = stage->page_is_open;
    bool types = key == '/' || (!has_game_keys(play) && key > ' ' && key != '?' && key != 'q');
    if (stage_press(stage, key) && !(was_paging && types))
        return NULL;
    if (play->lingering) {
        play->quitting = key == PRESS_ENTER || key == PRESS_ESCAPE || key == 'q' || key == ' ' ||
                         key == PRESS_CONTROL('D');
    } else if (key == PRESS_CONTROL('D') && !play->editor.text[0]) {
        play->quitting = true;
    } else if (play->line_is_open || play->editor.text[0] || !stage->scene.setup) {
        return press_on_line(play, key, line_is_wanted);
    } else {
        return press_afresh(play, key, line_is_wanted);
    }
    return NULL;
}

static enum screen_wake wait_for_line(struct screen *screen, struct pollfd *others, int count,
                                      int timeout_ms, const char **line)
{
    struct play *play = (struct play *)screen;
    draw(play);
    if (play->printed < play->stage.log.end && (timeout_ms < 0 || timeout_ms > PRINT_FRAME_MS))
        timeout_ms = PRINT_FRAME_MS;
    int key;
    if (tty_wait(others, count, timeout_ms, &key) == SCREEN_QUIT)
        play->quitting = true;
    else if (key != PRESS_NONE && key != PRESS_UNKNOWN && press(play, key, line) && line) {
        *line = play->line;
        return SCREEN_LINE;
    }
    return play->quitting ? SCREEN_QUIT : SCREEN_OTHER;
}

/* ---- Opening and closing --------------------------------------------------------------------- */

/* The screen takes its text with it, so the last turn is left behind in the shell's. */
static void print_last_turn(const struct stage *stage)
{
    const struct log *log = &stage->log;
    int64_t back = 0;
    while (log_back(log, back) && log_back(log, back)->place >= log->news)
        back++;
    while (back-- > 0) {
        const struct log_line *line = log_back(log, back);
        if (line->kind == SAID_STORY || (line->kind == SAID_NOTICE && stage->scene.party))
            print_wrapped(stdout, line->text, 0, 0, terminal_columns(stdout) - 1);
    }
    fflush(stdout);
}

static void close_screen(struct screen *screen)
{
    struct play *play = (struct play *)screen;
    play->lingering = play->stage.scene.outcome && !play->stage.scene.party;
    while (play->lingering && !play->quitting)
        wait_for_line(screen, NULL, 0, -1, NULL);
    tty_close();
    print_last_turn(&play->stage);
    stage_close(&play->stage);
    free(play);
}

struct screen *term_open(const struct karst_game *game, const char *skin)
{
    struct play *play = !game || renderer_for(game) ? calloc(1, sizeof *play) : NULL;
    if (!play || !tty_open()) {
        free(play);
        return NULL;
    }
    play->screen = (struct screen){true, begin, hear, say, show, wait_for_line, close_screen};
    play->stage.wanted_skin = skin;
    play->stage.scene.seat = -1;
    return &play->screen;
}
