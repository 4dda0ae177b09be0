#include "core/games/delve/ui/ui.h"

#include "core/games/delve/ui/json.h"
#include "core/games/delve/ui/room.h"
#include "core/text.h"
#include "delve_page.inc"

static void next_turn(void *wounds)
{
    *(struct wounds *)wounds = (struct wounds){0};
}

static bool follow(void *memory, const struct karst_event *event)
{
    struct wounds *wounds = memory;
    if (event->kind == DELVE_STRUCK)
        wounds->monsters[event->args[0]] += event->args[2];
    else if (event->kind == DELVE_MAULED)
        wounds->players[event->seat] += event->args[2];
    else if (event->kind == DELVE_ENTERED)
        next_turn(wounds);
    return event->kind == DELVE_MAPPED;
}

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    const struct delve_view *view = frame->view;
    int left = DELVE_ROOM_TURNS - view->turn;
    karst_say(text, "room %d of %d", view->room, view->depth);
    if (!view->choosing && view->outcome == KARST_PLAYING)
        karst_say(text, " · %d turn%s left", left, text_plural(left));
}

static enum karst_key_use press(void *memory, const struct karst_frame *frame, int key,
                                struct karst_input *input)
{
    (void)memory, (void)frame;
    /* In the order of the actions: moves and attacks north, south, east and west, then the rest. */
    static const char letters[DELVE_LEAVE + 1] = {'k', 'j', 'l', 'h', 'K', 'J',
                                                  'L', 'H', 'd', '.', '>', '<'};
    for (int action = 0; action <= DELVE_LEAVE; action++) {
        if (key == letters[action] || (action < DELVE_DROP && key == KARST_KEY_UP + action)) {
            delve_input(input, action);
            return KARST_KEY_PLAYS;
        }
    }
    return KARST_KEY_IGNORED;
}

static const char *hints(const struct karst_frame *frame)
{
    const struct delve_view *view = frame->view;
    if (view->prowling)
        return "hjkl move\tHJKL strike\t. wait\td drop";
    if (view->choosing)
        return "> descend\t< leave";
    return view->room < view->depth ? "> descend\t< leave\thjkl move\td drop"
                                    : "< leave\thjkl move\td drop";
}

static const struct karst_skin skins[] = {
    [SKIN_LETTERS] = {"letters", false}, [SKIN_TILES] = {"tiles", false}, {0}};

const struct karst_ui delve_ui = {
    .size = sizeof(struct karst_ui),
    .draw = room_draw,
    .measure = room_measure,
    .draw_panel = roster_draw,
    .caption = caption,
    .key = press,
    .hints = hints,
    .memory_size = sizeof(struct wounds),
    .next_turn = next_turn,
    .event = follow,
    .history = 1,
    .skins = skins,
    .skin_fault = room_skin_fault,
    .hides_inputs = true,
    .script = delve_page_script,
    .style = delve_page_style,
    .markup = delve_page_markup,
    .json = delve_json,
    .art = delve_art_json,
    .keys = "  h j k l       move west, south, north or east (or the arrows)\n"
            "  H J K L       strike that way (or Shift and an arrow)\n"
            "  .             wait\n"
            "  d             drop the item that is marked (d)\n"
            "  >  <          descend or leave, once no monster lives\n",
};
