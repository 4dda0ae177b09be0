#include "core/games/wumpus/bots/advice.h"

#include "core/text.h"

enum { COLUMNS = 10, MAX_SHOWN = 2 * COLUMNS };

/* Rounding never makes odds look impossible or certain when they are not. */
static void say_odds(chance odds, struct karst_text *text)
{
    int percent = (int)(((uint64_t)odds * 100 + CERTAIN / 2) / CERTAIN);
    if (odds == 0)
        karst_say(text, "%6s", "-");
    else if (percent == 0)
        karst_say(text, "%6s", "<1%");
    else if (percent == 100 && odds < CERTAIN)
        karst_say(text, "%6s", ">99%");
    else
        karst_say(text, "%5d%%", percent);
}

static void say_table(const struct beliefs *beliefs, const int *rooms, int count,
                      struct karst_text *text)
{
    const struct {
        const char *name;
        const chance *odds;
    } rows[] = {{"wumpus", beliefs->wumpus}, {"pit", beliefs->pit}, {"bats", beliefs->bats}};

    karst_say(text, "\n  %-6s", "room");
    for (int i = 0; i < count; i++) {
        char label[16];
        struct karst_text marked = TEXT(label);
        bool next_door = has_known_tunnel(&beliefs->map[beliefs->room], rooms[i]);
        karst_say(&marked, "%s%d",
                  rooms[i] == beliefs->room ? "@"
                  : next_door               ? "*"
                                            : "",
                  rooms[i]);
        karst_say(text, "%6s", label);
    }
    for (size_t row = 0; row < COUNT(rows); row++) {
        karst_say(text, "\n  %-6s", rows[row].name);
        for (int i = 0; i < count; i++)
            say_odds(rows[row].odds[rooms[i]], text);
    }
}

/* The hunter's room matters most, then its exits, then the rooms likeliest to hold something. */
static int64_t interest(const struct beliefs *beliefs, int room)
{
    int nearness = room == beliefs->room ? 2 : has_known_tunnel(&beliefs->map[beliefs->room], room);
    return (int64_t)nearness * 8 * CERTAIN + 4 * beliefs->wumpus[room] + beliefs->pit[room] +
           beliefs->bats[room];
}

static void pick_rooms(const struct beliefs *beliefs, int count, bool *shown)
{
    while (count-- > 0) {
        int best = 0;
        for (int room = 1; room <= beliefs->rules.rooms; room++)
            if (!shown[room] && (!best || interest(beliefs, room) > interest(beliefs, best)))
                best = room;
        shown[best] = true;
    }
}

void advice_say(const struct beliefs *beliefs, struct karst_text *text)
{
    int all = beliefs->rules.rooms, wanted = (int)min64(all, MAX_SHOWN), count = 0;
    if (beliefs->rules.tunnels >= MAX_SHOWN)
        wanted += COLUMNS;
    bool shown[ROOM_SLOTS] = {0};
    pick_rooms(beliefs, wanted, shown);

    int rooms[MAX_SHOWN + COLUMNS];
    chance elsewhere = 0;
    for (int room = 1; room <= all; room++) {
        if (shown[room])
            rooms[count++] = room;
        else
            elsewhere += beliefs->wumpus[room];
    }
    karst_say(text, "The odds for each room (@ you are here, * next door, - ruled out):");
    for (int first = 0; first < count; first += COLUMNS) {
        karst_say(text, "%s", first ? "\n" : "");
        say_table(beliefs, rooms + first, (int)min64(count - first, COLUMNS), text);
    }
    if (count < all) {
        karst_say(text, "\n\n  wumpus");
        say_odds(elsewhere, text);
        karst_say(text, " in the %d other room%s together", all - count, text_plural(all - count));
    }
}
