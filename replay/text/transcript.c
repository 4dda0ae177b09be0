#include "replay/text/transcript.h"

#include <inttypes.h>
#include <string.h>

#include "replay/scores/standings.h"

enum { MAX_WORDS = 8192 };

unsigned transcript_audience(const struct karst_setup *setup, struct note note)
{
    if (note.seat >= 0)
        return seat_bit(note.seat);
    unsigned people = 0;
    for (int seat = 0; seat < setup->seats; seat++)
        people |= setup->players[seat].bot[0] ? 0 : seat_bit(seat);
    if (setup->game->input_audience && setup->seats == 1)
        return seat_bit(0);
    if (setup->game->input_audience && seats_count(people) != 1)
        return KARST_NOBODY;
    return people && people != seats_below(setup->seats) ? people : KARST_EVERYONE;
}

void transcript_say(const struct transcript *transcript, enum line_kind kind, char *text)
{
    for (char *next; *text; text = next) {
        next = text + strcspn(text, "\n");
        if (*next)
            *next++ = '\0';
        char line[MAX_WORDS];
        struct karst_text safe = TEXT(line);
        text_escape(&safe, text);
        transcript->say(transcript->context, kind, line);
    }
}

static bool may_see(const struct transcript *transcript, const struct run *run, unsigned audience)
{
    return transcript->audience ? audience & transcript->audience : (run->seated & ~audience) == 0;
}

static bool shows_input(const struct transcript *transcript, const struct run *run, int seat,
                        const struct karst_input *input)
{
    return transcript->reveal || !run->game->input_audience ||
           may_see(transcript, run,
                   run->game->input_audience(run->state, seat, input) | seat_bit(seat));
}

static void tell_step(const struct transcript *transcript, const struct run *run,
                      const struct names *names, const struct step *step)
{
    char words[MAX_WORDS];
    struct karst_text text = TEXT(words);
    for (int seat = 0; step->kind == STEP_TURN && seat < KARST_MAX_SEATS; seat++) {
        if (step->inputs[seat].size > 0) {
            karst_say(&text, "%s> ", seats_count(run->seated) > 1 ? names->of[seat] : "");
            if (shows_input(transcript, run, seat, &step->inputs[seat]))
                run->game->format(&step->inputs[seat], &text);
            else
                karst_say(&text, "(a secret move)");
            karst_say(&text, "\n");
        }
    }
    if (step->kind == STEP_JOIN || step->kind == STEP_LEAVE)
        karst_say(&text, "(%s %s the game.)", names->of[step->seat],
                  step->kind == STEP_JOIN ? "joins" : "leaves");
    else if (step->kind == STEP_EDIT)
        karst_say(&text, "(A wizard sets %s to %" PRId64 ".)", step->path, step->value);
    else if (step->kind == STEP_SHOW)
        karst_say(&text, "(A wizard looks behind the scenes.)");
    else if (step->kind == STEP_HINT)
        karst_say(&text, "(%s takes a hint.)", names->of[step->seat]);
    transcript_say(transcript, step->kind == STEP_TURN ? SAID_INPUT : SAID_STORY, words);
}

static void tell_event(const struct transcript *transcript, const struct run *run,
                       const struct names *names, const struct karst_event *event)
{
    bool open = may_see(transcript, run, event->audience);
    if (!open && !transcript->reveal)
        return;
    bool is_drawn = transcript->picture && picture_event(transcript->picture, event);
    if (transcript->is_silent || (is_drawn && transcript->omits_drawn))
        return;
    if (transcript->on_event && !event->is_repeat)
        transcript->on_event(transcript->context, event);
    if (event->is_predicted)
        return;
    char words[MAX_WORDS];
    struct karst_text text = TEXT(words);
    run->game->words(event, names->of, seats_count(run->seated), &text);
    transcript_say(transcript, open ? SAID_STORY : SAID_SECRET, words);
}

/* The names come last, since only a terminal knows how wide they are. */
static void tell_standings(const struct transcript *transcript, const struct run *run,
                           const struct names *names)
{
    const struct karst_game *game = run->game;
    struct standing rows[KARST_MAX_SEATS];
    int count = standings_of(run, rows);
    if (count == 0)
        return;
    char words[MAX_WORDS], haul[1024];
    struct karst_text text = TEXT(words);
    karst_say(&text, "\nStandings\n  ");
    for (int column = 0; game->scores[column]; column++)
        karst_say(&text, " %s", scores_column(game, column));
    for (const struct standing *row = rows; row < rows + count; row++) {
        karst_say(&text, "\n%d.", row->place);
        for (int column = 0; game->scores[column]; column++)
            karst_say(&text, " %*" PRId64, (int)strlen(scores_column(game, column)),
                      row->scores[column]);
        struct karst_text taken = TEXT(haul);
        standing_note(run, row, &taken);
        karst_say(&text, "  %s%s%s", names->of[row->seat], haul[0] ? ": " : "", haul);
    }
    transcript_say(transcript, SAID_STORY, words);
}

void transcript_step(const struct transcript *transcript, const struct run *run,
                     const struct step *step)
{
    struct names names;
    if (!transcript->is_silent)
        names_escape(&names, &run->setup);
    if (step && step->kind == STEP_TURN && transcript->picture)
        picture_next_turn(transcript->picture);
    if (step && !transcript->is_silent)
        tell_step(transcript, run, &names, step);
    for (int i = 0; i < run->events->count; i++)
        tell_event(transcript, run, &names, &run->events->list[i]);
    if (run_over(run) && !transcript->is_silent)
        tell_standings(transcript, run, &names);
}

void transcript_event(const struct transcript *transcript, const struct run *run,
                      const struct karst_event *event)
{
    struct names names;
    names_escape(&names, &run->setup);
    tell_event(transcript, run, &names, event);
}

void transcript_standings(const struct transcript *transcript, const struct run *run)
{
    struct names names;
    names_escape(&names, &run->setup);
    tell_standings(transcript, run, &names);
}

void transcript_chat(const struct transcript *transcript, const char *name, const char *text)
{
    char line[TEXT_ESCAPED(KARST_MAX_NAME + TEXT_MAX_CHAT) + 8];
    struct karst_text safe = TEXT(line);
    karst_say(&safe, "<");
    text_escape(&safe, name);
    karst_say(&safe, "> ");
    text_escape(&safe, text);
    transcript->say(transcript->context, SAID_CHAT, line);
}

void transcript_ending(const struct transcript *transcript, const struct run *run,
                       enum ending ending)
{
    char words[128];
    struct karst_text text = TEXT(words);
    if (ending == END_ABANDONED)
        karst_say(&text, "(The game is abandoned after turn %" PRIu32 ".)", run->turn);
    else if (ending == END_DIVERGED)
        karst_say(&text, "(The game stops at turn %" PRIu32 ": the machines disagree.)", run->turn);
    transcript_say(transcript, SAID_STORY, words);
}

void transcript_record(const struct transcript *transcript, const struct playback *p)
{
    if (p->record.type == RECORD_STEP)
        transcript_step(transcript, &p->run, &p->step);
    else if (p->record.type == RECORD_CHAT)
        transcript_chat(transcript, p->run.setup.players[p->seat].name, p->chat);
    else if (p->record.type == RECORD_END)
        transcript_ending(transcript, &p->run, p->ending);
}

void transcript_playback(const struct transcript *transcript, struct playback *p)
{
    transcript_step(transcript, &p->run, NULL);
    while (playback_next(p))
        transcript_record(transcript, p);
}
