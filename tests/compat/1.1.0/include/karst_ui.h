/* karst: a game's screen.
 *
 * A game draws text, sprites and buttons on a canvas of character cells, from one seat's view and a
 * flat memory of its own. The terminal, the browser, both replay viewers and an exported file all
 * show that one picture. Around it karst puts the title, the transcript, the prompt and the party,
 * unless the picture fills the screen.
 *
 * Drawing is as pure as the rules are: no clock, mutable global or I/O. What karst.h says of
 * growing holds here too; struct karst_frame, which only karst allocates, may gain members. */
#ifndef KARST_UI_H
#define KARST_UI_H

#include "karst.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Ink ------------------------------------------------------------------------------------- */

/* The named colours suit the screen's own background. KARST_RGB(0xffaf1f) gives any other. */
enum karst_colour {
    KARST_UNCOLOURED,
    KARST_RED,
    KARST_GREEN,
    KARST_YELLOW,
    KARST_BLUE,
    KARST_MAGENTA,
    KARST_CYAN,
    KARST_EXACT_COLOUR = 1 << 24,
};
#define KARST_RGB(colour) (KARST_EXACT_COLOUR | (colour))

enum { KARST_BOLD = 1, KARST_DIM = 2, KARST_REVERSE = 4 };

struct karst_ink {
    int32_t colour;
    unsigned style;
    int32_t paper; /* the colour behind */
};

#define KARST_INK(colour, style) ((struct karst_ink){colour, style, KARST_UNCOLOURED})
#define KARST_PLAIN KARST_INK(KARST_UNCOLOURED, 0)
#define KARST_FAINT KARST_INK(KARST_UNCOLOURED, KARST_DIM)
#define KARST_STRONG KARST_INK(KARST_UNCOLOURED, KARST_BOLD)

/* ---- Drawing --------------------------------------------------------------------------------- */

struct karst_canvas;

/* A rectangle of cells, each about twice as high as it is wide. Whatever falls outside the box that
 * it is drawn in is left out. */
struct karst_box {
    struct karst_canvas *canvas;
    int x, y, width, height;
};

/* The part of a box that lies in a rectangle, which is measured from the box's top left. */
KARST_API struct karst_box karst_inset(struct karst_box box, int x, int y, int width, int height);
/* Each takes a strip off one side of a box, or as much as there is, and returns the strip. */
KARST_API struct karst_box karst_cut_top(struct karst_box *box, int rows);
KARST_API struct karst_box karst_cut_bottom(struct karst_box *box, int rows);
KARST_API struct karst_box karst_cut_left(struct karst_box *box, int columns);

/* A place in a box, which moves on as it writes. */
struct karst_pen {
    struct karst_box box;
    int x, y;
};

#define KARST_PEN(box, x, y) (&(struct karst_pen){box, x, y})

/* Text is UTF-8. On a screen that lacks a character, the nearest in ASCII stands in. */
KARST_API void karst_write(struct karst_pen *pen, struct karst_ink ink, const char *format, ...)
    KARST_PRINTF(3, 4);
/* The same, after `gap` if it fits on this row, and otherwise at the start of the next. */
KARST_API void karst_flow(struct karst_pen *pen, const char *gap, struct karst_ink ink,
                          const char *format, ...) KARST_PRINTF(4, 5);
/* Writes text cut or padded to exactly so many columns. */
KARST_API void karst_column(struct karst_pen *pen, struct karst_ink ink, const char *text,
                            int columns);
/* A bar of so many columns, `part` in `whole` of it filled. Any part at all shows. */
KARST_API void karst_gauge(struct karst_pen *pen, struct karst_ink ink, int64_t part, int64_t whole,
                           int columns);
KARST_API void karst_next_row(struct karst_pen *pen);
/* Writes one character in every cell. */
KARST_API void karst_fill(struct karst_box box, struct karst_ink ink, const char *glyph);
/* Writes words from the pen on, and begins a new row for each that does not fit. */
KARST_API void karst_wrap(struct karst_pen *pen, struct karst_ink ink, const char *words);
/* Blanks a box, and writes one character in its middle. A browser makes it as large as the box. */
KARST_API void karst_letter(struct karst_box box, struct karst_ink ink, const char *glyph);
/* The columns that some text would take. */
KARST_API int karst_text_width(struct karst_box box, const char *text);

/* Whether the screen has 256 colours or more, and whether it can show sprites. */
KARST_API bool karst_has_colours(struct karst_box box);
KARST_API bool karst_has_pixels(struct karst_box box);
/* Whether it is played with a finger, for which a button needs 6 columns and 3 rows. Only a picture
 * that fills the screen is told so. */
KARST_API bool karst_has_touch(struct karst_box box);

/* What one character of a sprite's rows stands for. A palette ends with a zeroed entry. */
struct karst_swatch {
    char character;
    int32_t rgb;
};

/* Add it to a swatch's colour for one that is a third opaque, such as a shadow's. A terminal leaves
 * such pixels out. */
enum { KARST_TRANSLUCENT = 1 << 25 };

/* A small bitmap, written as rows of characters: # is the ink's colour, + a lighter tint of it, - a
 * darker shade, and anything else is clear unless the palette has it. What it points to must be
 * constant. */
struct karst_sprite {
    const char *const *rows;
    int width, height;
    const char *letter; /* what stands for it where there are no pixels */
    int left;           /* the column of `rows` at which it begins, in a sheet of several */
    const struct karst_swatch *palette;
    int frames; /* side by side, each `width` wide, for a figure in a viewport; 0 means 1 */
};

/* Fills a box with a sprite, over the ink's paper if that has a colour, and otherwise over what was
 * there. A terminal has two pixels a cell, one above the other, and shows the letter instead if the
 * box has too few. `id` is 0, or a number that a moving thing keeps so that a browser can glide it
 * from one place to the next. */
KARST_API void karst_sprite(struct karst_box box, const struct karst_sprite *sprite,
                            struct karst_ink ink, uint32_t id);

/* Makes a box a button, which presses `key` when it is tapped or clicked. It draws nothing. The
 * label says what the button does, for those who cannot see it. A later button covers an earlier.
 */
KARST_API void karst_button(struct karst_box box, int key, const char *label, ...)
    KARST_PRINTF(3, 4);

/* Squares of `across` by `down` cells. The first has `key`, the next to its right `key + 1`, and
 * the one below it `key + stride`. */
struct karst_grid {
    int key, stride, across, down;
};

/* Makes a box one button, whose key says which of its squares was tapped. */
KARST_API void karst_grid_button(struct karst_box box, struct karst_grid grid, const char *label);

/* ---- A viewport: a world of pixels that scrolls ---------------------------------------------- */

struct karst_rect {
    int x, y, width, height;
};

/* The `spare` members here are for later releases: leave them zero. */

/* What a viewport is to show. All of it is in the art's own pixels. */
struct karst_camera {
    int x, y;          /* the point of the world that is in the middle */
    int width, height; /* the art gets the whole scale, from 1 to 8, that comes nearest to this */
    int least_width, least_height; /* and that shows so much, if any scale does */
    int most_width, most_height;   /* beyond which the screen is left empty; or 0 */
    /* The keys of taps on the world, in squares that are counted from its origin; or zeros. */
    struct karst_grid taps;
    int32_t spare[4];
};

struct karst_viewport {
    struct karst_canvas *canvas;
    struct karst_rect shown;   /* of the world */
    struct karst_rect scenery; /* a little more, in which to place scenery */
    int finger;                /* the least width and height of a button that is to be tapped */
    int32_t spare[4];
};

/* Puts a viewport behind all the cells of a picture that fills the screen. False if the screen has
 * no pixels of its own, as a terminal has not: draw in letters then. */
KARST_API bool karst_open_viewport(struct karst_box box, const struct karst_camera *camera,
                                   struct karst_viewport *viewport);

/* From the bottom up. Within a layer, what moves lies over scenery, and otherwise what is placed
 * later lies on top. That order is not kept between pieces of scenery that scroll and stand in
 * different squares of 128 by 128. */
enum karst_layer {
    KARST_GROUND,
    KARST_STANDING, /* but here a greater `y` comes in front, so a tree hides who is behind it */
    KARST_OVERHEAD,
    KARST_FIXED, /* it does not scroll, and is measured from the viewport's top left */
};

/* A figure's looks. Transposing swaps rows and columns, and is done before the next two. */
enum { KARST_TRANSPOSED = 1, KARST_MIRRORED = 2, KARST_UPSIDE_DOWN = 4, KARST_FLASHING = 8 };
/* As a figure's frame: all of its sprite's in turn, 4 a second. It must have 2 or 4. */
enum { KARST_EVERY_FRAME = -1 };

struct karst_figure {
    struct karst_sprite sprite;
    enum karst_layer layer;
    int x, y;      /* where it stands */
    int left, top; /* from there to the sprite's top left corner */
    int frame;
    unsigned looks;
    int32_t colour;    /* an ink's, for the sprite's #, + and - */
    int width, height; /* to stretch it to, or 0 */
    /* What moves keeps a number, which all its parts share, and glides with it from one picture to
     * the next. Scenery has 0. A browser is sent that only when it changes. */
    uint32_t id;
    int32_t spare[2];
};

/* A picture shows its first 8,192 figures, and none whose sprite is over 256 pixels a side. */
KARST_API void karst_place(const struct karst_viewport *viewport, struct karst_figure figure);

enum karst_label_kind {
    KARST_CAPTION,
    KARST_BUBBLE,   /* speech, with a tail that points down */
    KARST_RISING,   /* it floats up and fades, from when its `id` is first seen */
    KARST_HEADLINE, /* large */
    KARST_SUBTITLE, /* a sentence on a dark ground */
};

/* Text over everything, centred above a point. It is as sharp as the screen's own. */
struct karst_label {
    enum karst_label_kind kind;
    bool is_fixed;
    int x, y;
    int top; /* from the point to the label's foot */
    int32_t colour;
    uint32_t id; /* a figure's, to glide with it */
    int32_t spare[2];
};

KARST_API void karst_label(const struct karst_viewport *viewport, struct karst_label label,
                           const char *format, ...) KARST_PRINTF(3, 4);
/* As karst_button(), for a part of the fixed layer. */
KARST_API void karst_viewport_button(const struct karst_viewport *viewport, struct karst_rect place,
                                     int key, const char *label);

/* ---- Sound ----------------------------------------------------------------------------------- */

/* Both name an entry in the screen's `sounds`, by a constant string. A browser plays them. */

/* The tune that goes with this picture. It fades into any other that follows. */
KARST_API void karst_music(struct karst_box box, const char *name);
/* An effect, which is played unless the picture before had one with the same `id`. */
KARST_API void karst_sound(struct karst_box box, const char *name, uint32_t id);

/* ---- Keys ------------------------------------------------------------------------------------ */

/* A key is a Unicode code point, or one of these. */
enum {
    KARST_KEY_TAB = '\t',
    KARST_KEY_ENTER = '\n',
    KARST_KEY_ESCAPE = 0x1b,
    KARST_KEY_BACKSPACE = 0x7f,
    KARST_KEY_UP = -64,
    KARST_KEY_DOWN,
    KARST_KEY_RIGHT,
    KARST_KEY_LEFT,
    KARST_KEY_SHIFT_UP,
    KARST_KEY_SHIFT_DOWN,
    KARST_KEY_SHIFT_RIGHT,
    KARST_KEY_SHIFT_LEFT,
    KARST_KEY_HOME,
    KARST_KEY_END,
    KARST_KEY_DELETE,
    KARST_KEY_PAGE_UP,
    KARST_KEY_PAGE_DOWN,
    KARST_KEY_CENTRE, /* the number pad's 5; its other keys are the arrows, Home and so on */
    KARST_KEY_MENU,   /* a gamepad's Y, in real time; its A is a space, and its B is Escape */
    KARST_KEY_OWN = 0x110000, /* from here up, for buttons that no keyboard has */
};

enum karst_key_use {
    KARST_KEY_IGNORED, /* karst may give it a meaning: ? is help, q quits, Tab changes the skin */
    KARST_KEY_USED,    /* it did something on the screen, as in a menu */
    KARST_KEY_PLAYS,   /* it made an input, which karst checks and plays */
    /* These ask karst to do something. */
    KARST_KEY_QUITS, /* the game is saved */
    KARST_KEY_ASKS_HINT,
    KARST_KEY_OPENS_HELP,
    KARST_KEY_OPENS_LINE,    /* for a typed command, or in real time for chat */
    KARST_KEY_OPENS_PLAYERS, /* in real time: who is here, and in which world */
};

/* ---- The table ------------------------------------------------------------------------------- */

/* All that a picture is made from. */
struct karst_frame {
    const struct karst_setup *setup; /* with its seed hidden */
    const char *const *names;        /* by seat, and safe to draw */
    const void *view;
    const void *memory;
    /* Whose view it is. In a game with secrets it is -1 for an onlooker, who is given the first
     * seat's view and must be shown only what every seat can see. */
    int seat;
    bool is_asked;     /* that seat is being asked for its input */
    const void *state; /* NULL unless a replay is asked to reveal what was hidden */
    const char *draft; /* the input that is being typed, as parse() would get it; or "" */
    int skin;          /* an index into `skins` */
    uint32_t turn;
    bool is_live;     /* false in a replay, where key() is never called */
    bool has_key_ups; /* key_up() will follow key(), as in a browser and not at a terminal */
};

/* One way for a game to look. A list of them ends with a zeroed entry. */
struct karst_skin {
    const char *name;
    bool is_printed; /* no picture: the transcript alone, as a teleprinter would give it */
};

/* Only `size` and draw() are required. */
struct karst_ui {
    size_t size; /* sizeof(struct karst_ui) */

    void (*draw)(const struct karst_frame *frame, struct karst_box box);
    /* The cells that the picture wants; it gets fewer on a small screen. 0 means 40 by 12. */
    int width, height;
    /* In place of those, for a picture that stretches: how much of `room` it wants. */
    void (*measure)(const struct karst_frame *frame, struct karst_box room, int *width,
                    int *height);
    /* A side panel, which gets whatever room is left beside the picture or below it. */
    void (*draw_panel)(const struct karst_frame *frame, struct karst_box box);
    /* A few words for the title bar. */
    void (*caption)(const struct karst_frame *frame, struct karst_text *text);

    /* What a key or a button does. Without this, inputs are typed as lines. It is not given /,
     * which opens the line for commands, nor Page Up and Page Down unless it fills the screen. */
    enum karst_key_use (*key)(void *memory, const struct karst_frame *frame, int key,
                              struct karst_input *input);
    /* If a legal input looks like a slip that cannot be undone, writes the question that its player
     * must agree to. `is_typed` is false for a key or a tap. Scripts and bots are never asked. */
    void (*confirm)(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                    struct karst_text *question);
    /* The most useful keys just now, each as "KEY what it does", with a tab between two. */
    const char *(*hints)(const struct karst_frame *frame);
    /* For the page of help, as lines that each end with \n: every key, and what the signs mean. */
    const char *keys, *legend;

    /* What the screen remembers, such as a map or an open menu. It starts zeroed, and must hold no
     * pointer, since seeking copies it. */
    size_t memory_size;
    void (*begin)(void *memory, const struct karst_setup *setup);
    /* A turn has been played, and its events come next. */
    void (*next_turn)(void *memory);
    /* An event that the seat may see. True if the picture says it all, so that its words can go. */
    bool (*event)(void *memory, const struct karst_event *event);
    /* How many of the latest turns' events the memory depends on, or 0 for all of them. A replay
     * can start from a keyframe only if that leaves so many. */
    uint32_t history;

    /* The first is the default, and must suit any screen. */
    const struct karst_skin *skins;
    /* Why the frame's skin cannot be shown in `room`, as a sentence; or NULL if it can. */
    const char *(*skin_fault)(const struct karst_frame *frame, struct karst_box room);

    /* The game is played by typing, and from its words alone: keys go on to the prompt unless key()
     * uses them, and the line-by-line skin draws no picture. */
    bool is_text_game;
    /* The picture shows what inputs did, so a terminal leaves them out of its transcript. */
    bool hides_inputs;

    /* A page of the game's own, in place of the canvas in a browser: see docs/web.md. json() writes
     * one JSON value for each frame, and art() one for the whole game. The page is a skin, whose
     * name `script_skin` gives. */
    const char *script, *style, *markup, *script_skin;
    void (*json)(const struct karst_frame *frame, struct karst_text *text);
    void (*art)(struct karst_text *text);

    /* draw() gets the whole screen, whatever its size, on a dark background if there are 256
     * colours. It must then tell the story itself, and draw a phone's buttons. karst shows its own
     * line, notices and questions over the picture. A party by turns keeps the usual layout. */
    bool fills_screen;
    /* The letters that a browser gives to key() with Ctrl, as 1 to 26, and does not act on itself.
     */
    const char *control_keys;
    /* A picture for the browser's set-up screen, in a box of 48 by 16. */
    void (*draw_poster)(struct karst_box box);

    /* What the picture shows, in words, for a player who types `look`. Lines have \n between them.
     */
    void (*describe)(const struct karst_frame *frame, struct karst_text *text);

    /* In real time: a key or a button has been let go. True if that makes an input. A key that is
     * held down does not repeat on a screen that has these. */
    bool (*key_up)(void *memory, const struct karst_frame *frame, int key,
                   struct karst_input *input);
    /* A seat has said a line of chat, which is safe to draw. */
    void (*chat)(void *memory, int seat, const char *words);
    /* Tunes and effects, written as docs/viewport.md says. */
    const char *sounds;
};

/* Appends any text as a JSON string, quotes included; or null for NULL. */
KARST_API void karst_say_json(struct karst_text *text, const char *string);

#ifdef __cplusplus
}
#endif

#endif
