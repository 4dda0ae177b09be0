/* A game in words, a line at a time. Live play and replay both come through here, which is why they
 * print the same bytes. Lines are escaped, so they are safe for a terminal as they are. */
#ifndef REPLAY_TEXT_TRANSCRIPT_H
#define REPLAY_TEXT_TRANSCRIPT_H

#include "core/setup.h"
#include "replay/playback/playback.h"
#include "replay/view/picture.h"

enum line_kind {
    /* The transcript. */
    SAID_STORY,
    SAID_INPUT, /* an accepted input, in its canonical form */
    SAID_CHAT,
    SAID_SECRET, /* an event that the audience was not meant to see */
    /* What a screen says besides. */
    SAID_NOTICE,
    SAID_REFUSAL,
};

struct transcript {
    void (*say)(void *context, enum line_kind kind, const char *line);
    /* If set, gets each event that is told, just before its words. */
    void (*on_event)(void *context, const struct karst_event *event);
    void *context;

    /* What any of these seats may see is told. With none, it is what every seat may see. */
    unsigned audience;
    bool reveal; /* tell the rest too, as secrets */

    struct picture *picture; /* if set, it follows the events that are told */
    bool omits_drawn;        /* leave out the events that the picture says all of */
    bool is_silent;          /* steps go to the picture alone, as when catching up with a game */
};

/* Who sat at the screen: our seat in a party; else the people; else everyone. If that makes several
 * who keep secrets from each other, it is nobody: an onlooker. */
unsigned transcript_audience(const struct karst_setup *setup, struct note note);

/* Tells the step that a run with events has just taken, or turn 0 if `step` is NULL. The step that
 * ends the game brings the standings. */
void transcript_step(const struct transcript *transcript, const struct run *run,
                     const struct step *step);
/* Parts of that, for real-time play. A predicted event has no words until it is confirmed, and only
 * the picture is given one twice. */
void transcript_event(const struct transcript *transcript, const struct run *run,
                      const struct karst_event *event);
void transcript_standings(const struct transcript *transcript, const struct run *run);
void transcript_chat(const struct transcript *transcript, const char *name, const char *text);
/* Says why a game stopped, unless the rules ended it. */
void transcript_ending(const struct transcript *transcript, const struct run *run,
                       enum ending ending);
/* Tells a playback's latest record, by whichever of those fits. */
void transcript_record(const struct transcript *transcript, const struct playback *p);
/* Tells a whole game, from a playback with events that is at turn 0. */
void transcript_playback(const struct transcript *transcript, struct playback *p);
/* Escapes any text and says it line by line. The text is used up. */
void transcript_say(const struct transcript *transcript, enum line_kind kind, char *text);

#endif
