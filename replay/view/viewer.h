/* The model behind every replay viewer: one turn of a recording, as one side sees it.
 *
 *     viewer_open(&viewer, &options, error);
 *     viewer_go(&viewer, turn, error);
 *     ... draw viewer.picture, and the lines that options.output was given ...
 *     viewer_close(&viewer);
 *
 * A move of up to `lead_in` turns forward is a step, which adds those turns' lines to the output.
 * Any other move is a jump, which clears the output and then tells the turn and the `lead_in` turns
 * before it. Either way the picture is just what stepping from turn 0 would have made it. */
#ifndef REPLAY_VIEW_VIEWER_H
#define REPLAY_VIEW_VIEWER_H

#include "core/party/evidence.h"
#include "replay/playback/seek.h"
#include "replay/view/perspective.h"

/* Where the transcript goes. Any of the functions may be NULL. */
struct viewer_output {
    void (*clear)(void *context);
    /* What comes next belongs to this turn. */
    void (*begin_turn)(void *context, uint32_t turn);
    /* These two are as in struct transcript. Events that the picture says all of are left out. */
    void (*say)(void *context, enum line_kind kind, const char *line);
    void (*on_event)(void *context, const struct karst_event *event);
    void *context;
};

/* What these point to must outlive the viewer. */
struct viewer_options {
    const char *path;
    const struct karst_game *const *games;
    uint64_t number; /* of the game, in a batch */
    /* Gives a game's screen, or NULL if it has none. */
    const struct karst_ui *(*find_ui)(const struct karst_game *game);

    struct perspective perspective;
    uint32_t lead_in;
    struct viewer_output output;

    /* It is one side of a comparison, so it goes on past wrong hashes and trusts no keyframe. */
    bool is_compared;
    /* What that side's machine held when it diverged, to be shown at that turn; or NULL. */
    const struct evidence *evidence;
};

enum { VIEWER_MAX_DRAWS = 500 };

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct viewer {
    /* The turn that is shown. */
    uint32_t turn;
    struct picture picture;
    const struct run *run;
    char inputs[1024];                   /* its lines of input, on one line */
    struct draw draws[VIEWER_MAX_DRAWS]; /* the first of `draw_count` */
    uint32_t draw_count;
    bool has_recorded_hash; /* the seek's own is of the record that it has read ahead */
    uint64_t recorded_hash;
    bool shows_unrecorded_turn;

    /* Read its `turns`, `status` and `trouble`, or call seek_check_turn() and seek_trouble(). A
     * move that meets a divergence lowers `turns`. */
    struct seek seek;
    struct viewer_options options;

    /* Private. */
    struct karst_session session;
    struct session_listener listener;
    struct transcript transcript;
    struct karst_tracer tracer;
    bool must_jump;
};

/* Opens a recording at the last turn that can be reached, with no line told yet, so `run` then says
 * how the game ended. One that is damaged, diverges or was cut still opens. Close the viewer
 * whatever happens. */
enum karst_status viewer_open(struct viewer *viewer, const struct viewer_options *options,
                              struct karst_error *error);
void viewer_close(struct viewer *viewer);

/* Goes to a turn, or to the last if there are fewer. It fails only if the file can no longer be
 * read as it was. */
enum karst_status viewer_go(struct viewer *viewer, uint32_t turn, struct karst_error *error);
/* The same, but always as a jump. */
enum karst_status viewer_jump(struct viewer *viewer, uint32_t turn, struct karst_error *error);
/* Whether the evidence is of the turn after the last, as when its machine refused to play that. */
bool viewer_has_unrecorded_turn(const struct viewer *viewer);
/* At the last turn, shows what the machine held at that one. `turn` stays as it is. */
void viewer_show_unrecorded_turn(struct viewer *viewer);
/* Shows the same turn from another side, as after a jump. A picture that remembers the whole game
 * has to be given all of it again. */
enum karst_status viewer_set_perspective(struct viewer *viewer, struct perspective perspective,
                                         struct karst_error *error);
/* Finds the nearest turn after `from` (direction 1) or before it (-1) with a notable event, or -1.
 * The viewer stays at its turn, though it may have to jump back to it. */
enum karst_status viewer_find_notable(struct viewer *viewer, uint32_t from, int direction,
                                      int64_t *found, struct karst_error *error);

struct viewer_change {
    struct field field;
    int64_t before, after;
};

/* Finds the next field from `*index` on that the turn changed, and moves `*index` past it. At turn
 * 0 every field counts as changed. */
bool viewer_next_change(const struct viewer *viewer, uint32_t *index, struct viewer_change *change);
/* Such as "arrows 5→4" and "below(16)=11 @ wake". Neither is escaped. */
void viewer_say_change(const struct viewer *viewer, const struct viewer_change *change,
                       struct karst_text *text);
void viewer_say_draw(const struct draw *draw, struct karst_text *text);

#endif
