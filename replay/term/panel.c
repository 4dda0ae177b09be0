#include "replay/term/panel.h"

#include <inttypes.h>
#include <string.h>

#include "replay/term/layout.h"

enum { QUIET_MS = 10000 };

static struct karst_ink ink_of(const struct panel_member *member)
{
    if (member->is_self)
        return KARST_STRONG;
    if (member->silent_ms < 0 || member->is_missing)
        return KARST_INK(KARST_RED, 0);
    return KARST_INK(member->awaited ? KARST_YELLOW : KARST_UNCOLOURED, 0);
}

/* In brief, a silence is told only once it is long enough to wonder about. */
static void say_hearing(const struct panel_member *member, bool in_brief, struct karst_text *text)
{
    if (member->is_self) {
        karst_say(text, " (you)");
        return;
    }
    if (member->has_signal)
        karst_say(text, " %d dBm", member->rssi_dbm);
    if (member->silent_ms < 0) {
        karst_say(text, " not heard yet");
    } else if (!in_brief || member->silent_ms >= QUIET_MS) {
        karst_say(text, " heard ");
        text_duration(text, member->silent_ms);
        karst_say(text, " ago");
    }
}

static void flow_airtime(const struct party_panel *party, struct karst_pen *pen)
{
    if (party->airtime_allowed_ms == 0)
        return;
    char words[64];
    struct karst_text text = TEXT(words);
    text_duration(&text, party->airtime_left_ms / 1000 * 1000);
    karst_say(&text, " of ");
    text_duration(&text, party->airtime_allowed_ms);
    bool is_low = party->airtime_left_ms < party->airtime_allowed_ms / 5;
    karst_flow(pen, "   ", KARST_INK(is_low ? KARST_RED : KARST_UNCOLOURED, 0), "airtime left %s",
               words);
}

static void flow_words(struct karst_pen *pen, struct karst_ink ink, const char *raw)
{
    char safe[TEXT_MAX_LINE];
    safe_text(safe, sizeof safe, raw);
    for (char *rest, *word = strtok_r(safe, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        karst_flow(pen, " ", ink, "%s", word);
}

static void end_row(struct karst_pen *pen)
{
    if (pen->x > 0)
        karst_next_row(pen);
}

static void flow_members(const struct party_panel *party, struct karst_pen *pen)
{
    for (int i = 0; i < party->member_count; i++) {
        const struct panel_member *member = &party->members[i];
        char hearing[64];
        struct karst_text text = TEXT(hearing);
        say_hearing(member, true, &text);
        karst_flow(pen, "   ", ink_of(member), "%s%s%s", SAFE(member->name), hearing,
                   member->awaited ? ", awaited" : "");
    }
}

static void list_members(const struct party_panel *party, struct karst_pen *pen)
{
    enum { NAME_WIDTH = 14, ROLE_WIDTH = 11 };
    for (int i = 0; i < party->member_count; i++) {
        const struct panel_member *member = &party->members[i];
        char hearing[64];
        struct karst_text text = TEXT(hearing);
        say_hearing(member, false, &text);
        pen->x = 1;
        karst_column(pen, ink_of(member), SAFE(member->name), NAME_WIDTH);
        pen->x++;
        karst_column(pen, member->playing ? KARST_INK(KARST_GREEN, 0) : KARST_FAINT, member->doing,
                     ROLE_WIDTH);
        karst_write(pen, KARST_PLAIN, "%s", hearing);
        karst_next_row(pen);
    }
}

void panel_draw_table(const struct party_panel *party, struct karst_box *box)
{
    enum { TABLE_WIDTH = 55, OTHER_ROWS = 10 };
    struct karst_box rest = *box;
    struct karst_pen pen = {karst_cut_top(&rest, box->height - 3), 0, 0};
    if (box->width >= TABLE_WIDTH && party->member_count + OTHER_ROWS <= box->height)
        list_members(party, &pen);
    else
        flow_members(party, &pen);
    end_row(&pen);
    flow_words(&pen, KARST_INK(KARST_CYAN, KARST_BOLD), party->status);
    end_row(&pen);
    flow_words(&pen, KARST_FAINT, party->link);
    flow_airtime(party, &pen);
    end_row(&pen);
    karst_cut_top(box, (int)min64(pen.y, pen.box.height));
    karst_fill(karst_cut_top(box, 1), KARST_FAINT, "─");
}

/* Its height goes by the number of members alone, so that the game above it keeps still. */
void panel_draw_strip(const struct party_panel *party, struct karst_box *box)
{
    enum { MEMBER_WIDTH = 24, AIRTIME_WIDTH = 28 };
    bool is_compact = layout_is_compact(*box);
    int needed = party->member_count * MEMBER_WIDTH + AIRTIME_WIDTH;
    struct karst_box strip = karst_cut_bottom(box, is_compact || party->is_world ? 1
                                                   : needed > box->width         ? 3
                                                                                 : 2);
    if (!is_compact || party->status[0])
        karst_write(KARST_PEN(karst_cut_bottom(&strip, 1), 0, 0), KARST_INK(KARST_CYAN, 0), "%s",
                    SAFE(party->status));
    struct karst_pen pen = {strip, 0, 0};
    flow_members(party, &pen);
    flow_airtime(party, &pen);
}
