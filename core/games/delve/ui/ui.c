#include "core/games/delve/ui/ui.h"

#include "core/games/delve/ui/json.h"
#include "core/games/delve/ui/keys.h"
#include "core/games/delve/ui/room.h"
#include "core/text.h"
#include "delve_page.inc"

static void next_turn(void *memory)
{
    *(struct last_turn *)memory = (struct last_turn){0};
}

static bool follow(void *memory, const struct karst_event *event)
{
    struct last_turn *last = memory;
    if (event->kind == DELVE_STRUCK)
        last->monster_wounds[event->args[0]] += event->args[2];
    else if (event->kind == DELVE_MAULED)
        last->player_wounds[event->seat] += event->args[2];
    else if (event->kind == DELVE_WAITED)
        last->at_stairs |= seat_bit(event->seat);
    else if (event->kind == DELVE_ENTERED)
        next_turn(last);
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
    .key = delve_key,
    .confirm = delve_confirm,
    .hints = hints,
    .memory_size = sizeof(struct last_turn),
    .next_turn = next_turn,
    .event = follow,
    .history = 1,
    .skins = skins,
    .skin_fault = room_skin_fault,
    .hides_inputs = true,
    .script = delve_page_script,
    .style = delve_page_style,
    .markup = delve_page_markup,
    .script_skin = "tiles",
    .json = delve_json,
    .art = delve_art_json,
    .keys = "  h j k l       move west, south, north or east (or the arrows)\n"
            "                into a monster, these strike it\n"
            "  H J K L       strike that way (or Shift and an arrow)\n"
            "  .             wait\n"
            "  d             drop the item that is marked (d)\n"
            "  >  <          descend or leave, once no monster lives\n",
};
