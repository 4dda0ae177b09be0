#include "core/games/wumpus/ui/json.h"

/* More than this would not be legible, so a large cave shows the rooms nearest to the hunter. */
enum { MAX_SHOWN = 40 };

struct shown_rooms {
    bool has[WUMPUS_MAX_ROOMS + 1];
    int rooms[MAX_SHOWN], count;
};

static void select_room(struct shown_rooms *shown, int room)
{
    if (shown->count < MAX_SHOWN && !shown->has[room]) {
        shown->has[room] = true;
        shown->rooms[shown->count++] = room;
    }
}

static void select_neighbours(struct shown_rooms *shown, const struct chart *chart, int room)
{
    for (int other = 1; other <= chart->rules.rooms; other++)
        if (room_leads_to(&chart->cave.rooms[room], other) ||
            room_leads_to(&chart->cave.rooms[other], room))
            select_room(shown, other);
}

/* Breadth first from the hunter; then whatever else is known, such as where the bats came from. */
static void select_rooms(struct shown_rooms *shown, const struct chart *chart)
{
    select_room(shown, chart->room);
    select_neighbours(shown, chart, chart->room);
    for (int i = 0; i < chart->flight_length; i++)
        select_room(shown, chart->flight[i]);
    for (int room = 1; room <= chart->rules.rooms; room++)
        if (chart->rooms[room].known & SENSE_WUMPUS)
            select_room(shown, room);
    for (int done = 1, apart = 1; shown->count < MAX_SHOWN && apart <= chart->rules.rooms;) {
        if (done < shown->count)
            select_neighbours(shown, chart, shown->rooms[done++]);
        else if (chart->rooms[apart].visited || chart->rooms[apart].known)
            select_room(shown, apart++);
        else
            apart++;
    }
}

static void say_senses(struct karst_text *text, unsigned senses)
{
    const char *comma = "";
    karst_say(text, "[");
    for (const struct hazard *hazard = map_hazards; hazard < map_hazards + HAZARDS; hazard++) {
        if (senses & hazard->sense) {
            karst_say(text, "%s\"%s\"", comma, hazard->name);
            comma = ",";
        }
    }
    karst_say(text, "]");
}

static void say_room(struct karst_text *text, const struct chart *chart, int number)
{
    const struct room *room = &chart->cave.rooms[number];
    karst_say(text, "{\"number\":%d,\"exits\":[", number);
    for (int i = 0; i < room->exit_count; i++)
        karst_say(text, "%s%d", i ? "," : "", room->exits[i]);
    karst_say(text,
              "],\"visited\":%s,\"suspects\":", chart->rooms[number].visited ? "true" : "false");
    say_senses(text, chart_suspects(chart, number));
    karst_say(text, ",\"known\":");
    say_senses(text, chart->rooms[number].known);
    karst_say(text, "}");
}

static void say_chart(struct karst_text *text, const struct karst_game *game,
                      const struct chart *chart)
{
    bool playing = chart->ending == KARST_PLAYING;
    karst_say(text, "{\"seat\":%d,\"cave\":%d,\"room\":%d,\"arrows\":%d,\"ending\":", chart->seat,
              chart->cave_number, chart->room, chart->arrows);
    karst_say_json(text, playing ? NULL : game->outcomes[chart->ending]);
    karst_say(text, ",\"felt\":");
    say_senses(text, playing ? chart->rooms[chart->room].felt : 0);
    karst_say(text, ",\"flight\":[");
    for (int i = 0; i < chart->flight_length; i++)
        karst_say(text, "%s%d", i ? "," : "", chart->flight[i]);
    karst_say(text, "],\"rooms\":[");
    struct shown_rooms shown = {0};
    select_rooms(&shown, chart);
    for (int number = 1, said = 0; number <= chart->rules.rooms; number++) {
        if (shown.has[number]) {
            karst_say(text, "%s", said++ ? "," : "");
            say_room(text, chart, number);
        }
    }
    karst_say(text, "]}");
}

void wumpus_json(const struct karst_frame *frame, struct karst_text *text)
{
    const struct hunt *hunt = frame->memory;
    struct chart chart = map_current_chart(frame);
    karst_say(text, "{\"chart\":");
    say_chart(text, frame->setup->game, &chart);
    karst_say(text, ",\"revealed\":");
    if (hunt->shows_last)
        say_chart(text, frame->setup->game, &hunt->last);
    else
        karst_say(text, "null");
    karst_say(text, ",\"kills\":%u}", (unsigned)((const struct wumpus_view *)frame->view)->kills);
}
