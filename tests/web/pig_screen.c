/* A screen for examples/pig.c, from a plug-in of its own. It has three skins and buttons too small
 * for a finger. With -DSCRIPTED it brings a page as well. */
#include <karst_ui.h>

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    karst_fill(karst_inset(box, 0, 0, box.width, 1), KARST_FAINT, "─");
    karst_write(KARST_PEN(box, 1, 1), KARST_INK(KARST_GREEN, KARST_BOLD), "%s 骰子 <b>",
                frame->skin == 0 ? "sunlit" : "moonlit");
    karst_gauge(KARST_PEN(box, 1, 2), KARST_INK(KARST_RED, 0), frame->turn + 1, 4, 12);
    karst_write(KARST_PEN(box, 1, 4), KARST_INK(KARST_CYAN, KARST_REVERSE), " r ");
    karst_button(karst_inset(box, 1, 4, 3, 1), 'r', "Roll <i>");
}

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    karst_say(text, "After %u", (unsigned)frame->turn);
}

static enum karst_key_use key(void *memory, const struct karst_frame *frame, int pressed,
                              struct karst_input *input)
{
    (void)memory;
    *input = (struct karst_input){.size = 1};
    return pressed == 'r' && frame->skin == 1 ? KARST_KEY_PLAYS : KARST_KEY_IGNORED;
}

static void json(const struct karst_frame *frame, struct karst_text *text)
{
    karst_say(text, "{\"rolls\": %u}", (unsigned)frame->turn);
}

static const struct karst_ui ui = {
    .size = sizeof ui,
    .draw = draw,
    .height = 6,
    .caption = caption,
    .key = key,
    .skins = (const struct karst_skin[]){{"day", false}, {"night", false}, {"paper", true}, {0}},
    .json = json,
#ifdef SCRIPTED
    .markup = "<p id='sty'>Oink</p>",
    .style = "#sty { color: rgb(1, 2, 3) }",
    .script = "karst.register('pig', { Renderer: class {"
              "  constructor(slots) { this.slots = slots; }"
              "  draw({ picture }) {"
              "    const roll = karst.button({ 'data-line': 'roll' }, `Roll ${picture.rolls}`);"
              "    karst.refill(this.slots.keys, roll);"
              "  }"
              "} });",
#endif
};

const struct karst_plugin karst_plugin_table = {
    .size = sizeof(struct karst_plugin), .game = "pig", .ui = &ui};
