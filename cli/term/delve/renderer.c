/* Delve on a terminal. */
#include "cli/term/delve/room.h"
#include "cli/term/tty.h"

static void next_turn(void *wounds)
{
    *(struct wounds *)wounds = (struct wounds){0};
}

static int hear(void *memory, const struct karst_event *event)
{
    struct wounds *wounds = memory;
    if (event->kind == DELVE_STRUCK)
        wounds->monsters[event->args[0]] += event->args[2];
    else if (event->kind == DELVE_MAULED)
        wounds->players[event->seat] += event->args[2];
    else if (event->kind == DELVE_ENTERED)
        next_turn(wounds);
    return event->kind == DELVE_MAPPED ? DELVE_HEIGHT : 0;
}

static void caption(const struct sight *sight, struct karst_text *text)
{
    const struct delve_view *view = sight->scene->view;
    int left = DELVE_ROOM_TURNS - view->turn;
    karst_say(text, "room %d of %d", view->room, view->depth);
    if (!view->choosing && view->outcome == KARST_PLAYING)
        karst_say(text, " · %d turn%s left", left, text_plural(left));
}

static const char *line_for(int key)
{
    static const struct {
        int letter, arrow;
        const char *line;
    } keys[] = {
        {'k', PRESS_UP, "move n"},
        {'j', PRESS_DOWN, "move s"},
        {'l', PRESS_RIGHT, "move e"},
        {'h', PRESS_LEFT, "move w"},
        {'K', PRESS_SHIFT_UP, "attack n"},
        {'J', PRESS_SHIFT_DOWN, "attack s"},
        {'L', PRESS_SHIFT_RIGHT, "attack e"},
        {'H', PRESS_SHIFT_LEFT, "attack w"},
        {'d', PRESS_NONE, "drop"},
        {'.', PRESS_NONE, "wait"},
        {'>', PRESS_NONE, "descend"},
        {'<', PRESS_NONE, "leave"},
    };
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i].letter == key || keys[i].arrow == key)
            return keys[i].line;
    return NULL;
}

static const char *hints(const struct sight *sight)
{
    const struct delve_view *view = sight->scene->view;
    if (view->prowling)
        return "hjkl move\tHJKL strike\t. wait\td drop";
    if (view->choosing)
        return "> descend\t< leave";
    return view->room < view->depth ? "> descend\t< leave\thjkl move\td drop"
                                    : "< leave\thjkl move\td drop";
}

const struct renderer delve_renderer = {
    .game = &delve_game,
    .skins = {[SKIN_LETTERS] = {"letters", false}, [SKIN_TILES] = {"tiles", false}},
    .hides_inputs = true,
    .memory_size = sizeof(struct wounds),
    .next_turn = next_turn,
    .hear = hear,
    .caption = caption,
    .measure = room_measure,
    .draw = room_draw,
    .draw_facts = roster_draw,
    .hindrance = room_hindrance,
    .line_for = line_for,
    .hints = hints,
    .keys = "  h j k l       move west, south, north or east (or the arrows)\n"
            "  H J K L       strike that way (or Shift and an arrow)\n"
            "  .             wait\n"
            "  d             drop the item that is marked (d)\n"
            "  >  <          descend or leave, once no monster lives\n",
    .legend = "",
};
