#include "replay/screen/display.h"

#include <string.h>

enum { MAX_NOTICE = 16384, MAX_BACKLOG = 16384 };

static void keep_line(struct buffer *backlog, enum line_kind kind, const char *line)
{
    put_u8(backlog, kind);
    put_bytes(backlog, line, strlen(line) + 1);
    size_t dropped = 0;
    while (backlog->size > MAX_BACKLOG && !backlog->failed && dropped < backlog->size / 2)
        dropped += strlen((char *)backlog->data + dropped + 1) + 2;
    if (dropped > 0)
        memmove(backlog->data, backlog->data + dropped, backlog->size -= dropped);
}

static void pass_line(void *context, enum line_kind kind, const char *line)
{
    struct viewpoint *viewpoint = context;
    struct display *display = viewpoint->display;
    if (display->own_seats)
        keep_line(&viewpoint->backlog, kind, line);
    if (display->shown == viewpoint)
        display->screen->say(display->screen, kind, line);
}

static void pass_event(void *context, const struct karst_event *event)
{
    struct viewpoint *viewpoint = context;
    struct screen *screen = viewpoint->display->screen;
    if (viewpoint->display->shown == viewpoint && screen->event)
        screen->event(screen, viewpoint->picture.frame.setup->game, event);
}

/* While it is silent, steps reach the pictures but are not put into words. */
static void set_silent(struct display *display, bool is_silent)
{
    display->common.transcript.is_silent = is_silent;
    FOR_EACH_SEAT (seat, display->own_seats)
        display->own[seat].transcript.is_silent = is_silent;
}

static void tell_step(void *context, const struct run *run, const struct step *step)
{
    struct display *display = context;
    if (display->session)
        set_silent(display, display->session->is_catching_up);
    transcript_step(&display->common.transcript, run, step);
    FOR_EACH_SEAT (seat, display->own_seats)
        transcript_step(&display->own[seat].transcript, run, step);
}

static void reset_viewpoint(struct viewpoint *viewpoint, struct display *display, unsigned audience)
{
    picture_close(&viewpoint->picture);
    buffer_free(&viewpoint->backlog);
    *viewpoint =
        (struct viewpoint){display,
                           {.say = pass_line,
                            .on_event = pass_event,
                            .context = viewpoint,
                            .audience = audience,
                            .picture = &viewpoint->picture,
                            .omits_drawn = display->screen && display->screen->draws_pictures},
                           .backlog = {0}};
}

static void forget_game(struct display *display)
{
    FOR_EACH_SEAT (seat, display->own_seats)
        reset_viewpoint(&display->own[seat], display, KARST_NOBODY);
    reset_viewpoint(&display->common, display, KARST_NOBODY);
    display->own_seats = 0;
    display->shown = &display->common;
}

void display_open(struct display *display, struct screen *screen)
{
    *display = (struct display){screen, .listener = {.on_step = tell_step, .context = display}};
    forget_game(display);
}

void display_close(struct display *display, FILE *parting)
{
    if (display->screen)
        display->screen->close(display->screen);
    display->screen = NULL;
    if (display->parting.size > 0)
        fwrite(display->parting.data, 1, display->parting.size, parting);
    buffer_free(&display->parting);
    forget_game(display);
}

void display_fail(struct display *display, const struct karst_error *failure)
{
    if (display->screen)
        display->screen->failure = *failure;
}

enum karst_status display_begin(struct display *display, const struct karst_setup *setup,
                                const struct karst_ui *ui, struct note note,
                                struct karst_error *error)
{
    struct screen *screen = display->screen;
    forget_game(display);
    display->common.transcript.audience = transcript_audience(setup, note);
    enum karst_status status = picture_open(&display->common.picture, ui, setup, error);
    display->listener.history = status == KARST_OK ? picture_history(&display->common.picture) : 0;
    bool takes_turns = screen->is_watched && display->common.transcript.audience == KARST_NOBODY;
    for (int seat = 0; takes_turns && seat < setup->seats && status == KARST_OK; seat++) {
        if (setup->players[seat].bot[0])
            continue;
        display->own_seats |= seat_bit(seat);
        reset_viewpoint(&display->own[seat], display, seat_bit(seat));
        status = picture_open(&display->own[seat].picture, ui, setup, error);
    }
    screen->begin(screen, ui);
    return status;
}

void display_take_seat(struct display *display, int seat)
{
    display->common.transcript.audience = seat >= 0 ? seat_bit(seat) : KARST_NOBODY;
}

const struct transcript *display_transcript(const struct display *display)
{
    return &display->shown->transcript;
}

const struct picture *display_picture(const struct display *display)
{
    return &display->shown->picture;
}

void display_say(const struct display *display, enum line_kind kind, const char *format, ...)
{
    char words[MAX_NOTICE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    transcript_say(display_transcript(display), kind, words);
}

void display_say_lasting(void *context, const char *line, const char *link)
{
    struct display *display = context;
    char whole[MAX_NOTICE];
    struct karst_text text = TEXT(whole);
    karst_say(&text, "%s%s%s", line, link ? " " : "", link ? link : "");
    bool is_kept = display->screen->is_full_screen;
    if (is_kept && link)
        display_say(display, SAID_NOTICE, "%s the link is printed when you leave.", line);
    else
        display_say(display, SAID_NOTICE, "%s", whole);
    karst_say(&text, "\n");
    put_bytes(&display->parting, whole, is_kept ? text.length : 0);
}

/* Among people who keep no secrets, the view is that of whoever is asked. */
struct scene display_scene(struct display *display, struct run *run, int seat)
{
    struct picture *picture = &display->shown->picture;
    picture_look(picture, run, seat >= 0 ? seat : seats_first(display->shown->transcript.audience));
    picture->frame.is_asked = seat >= 0;
    picture->frame.is_live = true;
    picture->frame.has_key_ups = display->screen->has_key_ups && run->game->tick_hz;
    return (struct scene){.setup = picture->frame.setup,
                          .picture = picture,
                          .turn = run->turn,
                          .due = run_due(run),
                          .seat = seat,
                          .outcome = run_outcome(run)};
}

bool display_needs_hand_over(const struct display *display, int seat)
{
    return seats_have(display->own_seats, seat) && display->shown != &display->own[seat];
}

struct scene display_hand_over(struct display *display, struct run *run, int seat)
{
    display->screen->clear(display->screen);
    display->shown = &display->common;
    struct scene scene = display_scene(display, run, -1);
    scene.picture = NULL;
    scene.seat = seat;
    scene.is_hand_over = true;
    return scene;
}

void display_switch(struct display *display, int seat)
{
    struct screen *screen = display->screen;
    if (!display->own_seats)
        return;
    display->shown = seat >= 0 ? &display->own[seat] : &display->common;
    screen->clear(screen);
    const struct buffer *backlog = &display->shown->backlog;
    for (size_t at = 0; at < backlog->size && !backlog->failed;) {
        const char *line = (const char *)backlog->data + at + 1;
        screen->say(screen, (enum line_kind)backlog->data[at], line);
        at += strlen(line) + 2;
    }
}
