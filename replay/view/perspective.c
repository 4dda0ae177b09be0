#include "replay/view/perspective.h"

enum karst_status perspective_apply(struct perspective perspective, const struct karst_setup *setup,
                                    struct note note, struct transcript *transcript,
                                    struct karst_error *error)
{
    int seats = setup->game->join ? setup->game->max_seats : setup->seats;
    if (perspective.has_seat && !seats_include(seats_below(seats), perspective.seat))
        return fail(error, KARST_REFUSED,
                    "there is no seat %d: this game has %d seat%s, counted from 0",
                    perspective.seat, seats, text_plural(seats));
    transcript->audience =
        perspective.has_seat ? seat_bit(perspective.seat) : transcript_audience(setup, note);
    transcript->reveal = perspective.reveal;
    return KARST_OK;
}
