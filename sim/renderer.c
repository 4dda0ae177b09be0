/* karst.h: a screen that follows a session, laid out as the terminal's is, and drawn on request. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/session.h"
#include "replay/render/render.h"
#include "replay/term/layout.h"
#include "sim/catalog.h"

enum { MAX_SIDE = 1000, TOLD_TURNS = 24 /* the transcript that a seek leaves */ };

/* It points into itself, so it must not be moved. */
struct renderer {
    struct session_listener listener;
    struct transcript transcript;
    struct picture picture;
    struct layout layout;
    int seat;
    uint32_t turn; /* the latest that it was told of */
    struct buffer image;
};

static void say(void *layout, enum line_kind kind, const char *line)
{
    layout_say(layout, kind, line);
}

static void follow(void *context, const struct run *run, const struct step *step)
{
    struct renderer *renderer = context;
    bool goes_on = step && run->turn == renderer->turn + (step->kind == STEP_TURN);
    renderer->turn = run->turn;
    if (!step)
        picture_restart(&renderer->picture);
    if (!goes_on) {
        layout_clear(&renderer->layout);
        layout_begin(&renderer->layout, renderer->picture.ui);
    }
    transcript_step(&renderer->transcript, run, step);
}

static void close_renderer(struct renderer *renderer)
{
    picture_close(&renderer->picture);
    layout_clear(&renderer->layout);
    buffer_free(&renderer->image);
    free(renderer);
}

static enum karst_status choose_skin(struct renderer *renderer, const char *skin,
                                     struct karst_error *error)
{
    struct guess guess = {.typed = skin};
    for (const struct karst_skin *each = renderer->picture.ui->skins; each && each->name; each++)
        if (guess_offer(&guess, renderer->layout.wanted_skin = each->name))
            return KARST_OK;
    return renderer->layout.wanted_skin ? guess_refuse(&guess, "skin", error)
                                        : fail(error, KARST_REFUSED, "this game has no skins");
}

static enum karst_status open_renderer(struct renderer *renderer, const struct run *run,
                                       const char *skin, struct karst_error *error)
{
    struct picture *picture = &renderer->picture;
    enum karst_status status = picture_open(picture, catalog_ui(run->game), &run->setup, error);
    if (status != KARST_OK)
        return status;
    renderer->transcript = (struct transcript){.say = say,
                                               .context = &renderer->layout,
                                               .audience = seat_bit(renderer->seat),
                                               .picture = picture,
                                               .omits_drawn = true};
    renderer->listener = (struct session_listener){
        follow, renderer, (uint32_t)max64(picture_history(picture), TOLD_TURNS), picture->memory,
        .memory_size = picture->ui->memory_size};
    return skin ? choose_skin(renderer, skin, error) : KARST_OK;
}

enum karst_status karst_watch(struct karst_session *session, int seat, const char *skin,
                              struct karst_error *error)
{
    const struct run *run = session->run;
    if (!seats_include(run->seated, seat))
        return fail(error, KARST_REFUSED, "seat %d is not taken", seat);
    if (session->has_stepped && !session_is_replay(session))
        return fail(error, KARST_REFUSED,
                    "a screen learns from events, so it must watch from before the first step");
    struct renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return fail_memory(error);
    renderer->seat = seat;
    enum karst_status status = open_renderer(renderer, run, skin, error);
    if (status != KARST_OK) {
        close_renderer(renderer);
        return status;
    }
    if (session->renderer) {
        session_unlisten(session, &session->renderer->listener);
        close_renderer(session->renderer);
    }
    session->renderer = renderer;
    session->close_renderer = close_renderer;
    session_listen(session, &renderer->listener);
    if (session->has_stepped)
        return karst_seek(session, run->turn, error);
    follow(renderer, run, NULL);
    return KARST_OK;
}

static void draw(struct renderer *renderer, struct run *run, struct karst_box screen)
{
    struct picture *picture = &renderer->picture;
    picture_look(picture, run, renderer->seat);
    layout_show(&renderer->layout, &(struct scene){.setup = picture->frame.setup,
                                                   .picture = picture,
                                                   .turn = run->turn,
                                                   .due = run_due(run),
                                                   .seat = -1,
                                                   .outcome = run_outcome(run)});
    char corner[32];
    karst_say((struct karst_text[]){TEXT(corner)}, "turn %" PRIu32, run->turn);
    if (!layout_is_filled(&renderer->layout))
        layout_draw_title(&renderer->layout, karst_cut_top(&screen, 1), corner);
    layout_draw_game(&renderer->layout, screen);
}

enum karst_status karst_render(struct karst_session *session, enum karst_image_kind kind,
                               int columns, int rows, struct karst_image *image,
                               struct karst_error *error)
{
    struct renderer *renderer = session->renderer;
    bool is_rgb = kind == KARST_IMAGE_RGB;
    if (!renderer)
        return fail(error, KARST_REFUSED, "no screen is watching this game");
    if (!is_rgb && kind != KARST_IMAGE_ANSI)
        return fail(error, KARST_REFUSED, "there is no kind of image %d", (int)kind);
    if (columns < 1 || columns > MAX_SIDE || rows < 1 || rows > MAX_SIDE)
        return fail(error, KARST_REFUSED, "a screen has 1 to %s cells each way", GROUPED(MAX_SIDE));

    struct karst_canvas canvas = {.unicode = true,
                                  .colours = KARST_EXACT_COLOUR,
                                  .lists_sprites = is_rgb,
                                  .pixel_width = is_rgb ? columns * CELL_WIDTH : 0,
                                  .pixel_height = is_rgb ? rows * CELL_HEIGHT : 0};
    struct karst_box screen = canvas_clear(&canvas, columns, rows);
    buffer_free(&renderer->image);
    if (screen.width > 0) {
        draw(renderer, session->run, screen);
        (is_rgb ? render_rgb : render_ansi)(&canvas, &renderer->image);
    }
    *image = (struct karst_image){is_rgb ? canvas.pixel_width : columns,
                                  is_rgb ? canvas.pixel_height : rows, renderer->image.data};
    canvas_free(&canvas);
    return screen.width > 0 && !renderer->image.failed ? KARST_OK : fail_memory(error);
}
