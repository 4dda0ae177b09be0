#include "core/games/crawl/ui/menus.h"

#include "core/games/crawl/events.h"
#include "core/games/crawl/ui/bindings.h"
#include "core/games/crawl/ui/describe.h"
#include "core/games/crawl/ui/messages.h"

/* ---- Entries --------------------------------------------------------------------------------- */

/* A full menu has its last entry replaced. */
static struct crawl_entry *add(struct crawl_menu *menu, int key, int colour, const char *words)
{
    menu->count += menu->count < MAX_ENTRIES;
    menu->has_choices |= key != 0;
    struct crawl_entry *entry = &menu->entries[menu->count - 1];
    *entry = (struct crawl_entry){.key = key, .colour = colour};
    struct karst_text text = KARST_TEXT(entry->text);
    karst_say(&text, "%s", words);
    return entry;
}

/* Adds an entry, and gives the text in which to write it. */
static struct karst_text add_text(struct crawl_menu *menu, int key, int colour)
{
    return KARST_TEXT(add(menu, key, colour, "")->text);
}

static void add_heading(struct crawl_menu *menu, const char *words)
{
    add(menu, 0, COLOUR_YELLOW, words)->is_heading = true;
}

static void add_item(struct crawl_menu *menu, int key, const struct crawl_seen_item *item)
{
    int colour = item->flags & ITEM_CURSED ? COLOUR_RED : COLOUR_WHITE;
    struct crawl_entry *entry = add(menu, key, colour, "");
    struct karst_text text = KARST_TEXT(entry->text), note = KARST_TEXT(entry->note);
    entry->sign = crawl_item_sign(item->look);
    crawl_say_item(&text, item, ARTICLE_A);
    if (item->flags & ITEM_FOR_SALE)
        karst_say(&note, "%d gold", crawl_price(item));
    else
        karst_say(&note, "%s", crawl_use_of(item));
}

static void add_message(struct crawl_menu *menu, const struct crawl_message *message)
{
    struct karst_text text = add_text(menu, 0, message->colour);
    crawl_say_message(&text, message);
}

/* ---- Items ----------------------------------------------------------------------------------- */

static bool suits(const struct crawl_view *view, int verb, int slot, struct karst_text *why)
{
    return view->pack[slot].look &&
           crawl_allows(view, (struct crawl_command){.verb = verb, .slot = slot}, why);
}

static bool may_drink(const struct crawl_view *view, int verb)
{
    return verb == VERB_QUAFF &&
           crawl_allows(view, (struct crawl_command){.verb = VERB_DRINK}, NULL);
}

bool crawl_has_item_for(const struct crawl_view *view, int verb, struct karst_text *why)
{
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (suits(view, verb, slot, NULL))
            return true;
    if (may_drink(view, verb))
        return true;
    /* The rules can say what is wrong with an item that is meant for this. */
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (view->pack[slot].look && crawl_verb_for(&view->pack[slot]) == verb)
            return suits(view, verb, slot, why);
    return karst_say(why, "You have nothing to %s.", crawl_verbs[verb].name);
}

/* By class. With a verb of VERBS it lists everything. */
static void add_pack(struct crawl_menu *menu, const struct crawl_view *view, int verb)
{
    for (int class = CLASS_WEAPON; class < CLASSES; class ++)
        for (int slot = 0; slot < PACK_SLOTS; slot++)
            if (look_class(view->pack[slot].look) == class &&
                (verb == VERBS || suits(view, verb, slot, NULL)))
                add_item(menu, pack_letter(slot), &view->pack[slot]);
    if (may_drink(view, verb))
        add(menu, KEY_FOUNTAIN, COLOUR_CYAN, "from the fountain");
    if (menu->count == 0)
        add(menu, 0, COLOUR_GREY, "It is empty.");
}

static void add_action(struct crawl_menu *menu, int verb)
{
    crawl_capitalise(add(menu, crawl_key_for(verb), COLOUR_WHITE, crawl_verbs[verb].name)->text);
}

static void add_actions(struct crawl_menu *menu, const struct crawl_view *view, int slot)
{
    const struct crawl_seen_item *item = &view->pack[slot];
    struct karst_text text = add_text(menu, 0, COLOUR_GREY);
    crawl_describe_item(&text, item);
    karst_say(&text, " Weight %d.", crawl_item_kinds[item->look].weight * item->count);
    int usual = crawl_verb_for(item);
    add_action(menu, usual);
    if (usual != VERB_THROW && suits(view, VERB_THROW, slot, NULL))
        add_action(menu, VERB_THROW);
    if (usual != VERB_DROP)
        add_action(menu, VERB_DROP);
}

static void add_pile(struct crawl_menu *menu, const struct crawl_view *view)
{
    if (crawl_allows(view, (struct crawl_command){.verb = VERB_PICKUP}, NULL))
        add(menu, KEY_ALL, COLOUR_WHITE, "all that is free");
    for (int i = 0; i < view->underfoot_count; i++)
        add_item(menu, pack_letter(i), &view->underfoot[i]);
}

static void add_discoveries(struct crawl_menu *menu, const struct crawl_view *view)
{
    for (int look = 0, class = CLASS_NONE; look < crawl_item_kind_count; look++) {
        const char *name = crawl_item_kinds[view->meanings[look]].name;
        if (!crawl_classes[look_class(look)].is_disguised || !view->meanings[look] || !name)
            continue;
        if (class != look_class(look))
            add_heading(menu, crawl_classes[look_class(look)].heading);
        class = look_class(look);
        struct karst_text text = add_text(menu, 0, COLOUR_WHITE);
        karst_say(&text, "%s: %s", crawl_item_kinds[look].disguise, name);
        menu->entries[menu->count - 1].sign = crawl_item_sign(look);
    }
    if (menu->count == 0)
        add(menu, 0, COLOUR_GREY,
            "None yet. Using a potion, scroll, wand or ring may tell you what it is.");
}

/* ---- The hero, and the game ------------------------------------------------------------------ */

static void add_figure(struct crawl_menu *menu, const char *name, bool is_signed, int value)
{
    struct karst_text note = KARST_TEXT(add(menu, 0, COLOUR_GREY, name)->note);
    karst_say(&note, is_signed ? "%+d" : "%d", value);
}

static void add_hero(struct crawl_menu *menu, const struct crawl_seen_hero *hero)
{
    add(menu, 0, COLOUR_WHITE, crawl_roles[hero->role].help);
    add_figure(menu, "Strength", false, hero->strength);
    add_figure(menu, "Aim", true, hero->accuracy);
    add_figure(menu, "Damage", true, hero->damage);
    add_figure(menu, "Experience", false, hero->experience);
    add_figure(menu, "Next level at", false, hero->next_level_at);
    add_figure(menu, "Weight carried", false, hero->weight);
    add_figure(menu, "Slowed above", false, hero->capacity);
    add_figure(menu, "Kills", false, hero->kills);
    add_figure(menu, "Score", false, hero->score);
}

static void add_history(struct crawl_menu *menu, const struct crawl_screen *screen)
{
    for (int number = screen->message_count - 1; crawl_message(screen, number); number--)
        add_message(menu, crawl_message(screen, number));
}

static void add_commands(struct crawl_menu *menu)
{
    for (const struct crawl_binding *binding = crawl_bindings; binding->keys; binding++)
        if (binding->mode != MODE_COMMANDS)
            add(menu, binding->keys[0], COLOUR_WHITE, binding->help);
}

static void add_question(struct crawl_menu *menu, const char *consequence)
{
    add(menu, 0, COLOUR_GREY, consequence);
    add(menu, 'n', COLOUR_WHITE, "No");
    add(menu, 'y', COLOUR_WHITE, "Yes");
}

/* The role that the hero has is marked, so that Enter keeps it. */
static void add_start(struct crawl_menu *menu, const struct karst_frame *frame)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_message *quest = crawl_message(frame->memory, 0);
    add(menu, 0, COLOUR_WHITE, quest ? quest->text : "");
    add(menu, 0, COLOUR_WHITE, "");
    add_heading(menu, "Who goes down?");
    for (int role = 0; role < ROLES; role++) {
        if (role == view->hero.role && menu->cursor == 0)
            menu->cursor = menu->count;
        struct karst_text text = add_text(menu, '1' + role, COLOUR_WHITE);
        karst_say(&text, "The %s", crawl_roles[role].name);
        menu->entries[menu->count - 1].help = crawl_roles[role].help;
    }
}

static void add_end(struct crawl_menu *menu, const struct karst_frame *frame)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_screen *screen = frame->memory;
    enum { LAST_WORDS = 4 };
    int end = screen->first_of_turn;
    while (crawl_message(screen, end) && crawl_message(screen, end)->event != EVENT_REVEALED &&
           crawl_message(screen, end)->event != EVENT_SCORED)
        end++;
    for (int number = greater(end - LAST_WORDS, screen->first_of_turn); number < end; number++)
        add_message(menu, crawl_message(screen, number));
    add(menu, 0, COLOUR_WHITE, "");
    struct karst_text text = add_text(menu, 0, COLOUR_YELLOW);
    karst_say(&text, "Score %d", view->hero.score);
    text = add_text(menu, 0, COLOUR_GREY);
    karst_say(&text, "The %s reached level %d and depth %d, with %d %s and %d gold, in %u %s.",
              crawl_roles[view->hero.role].name, view->hero.level, view->deepest, view->hero.kills,
              view->hero.kills == 1 ? "kill" : "kills", view->hero.gold, (unsigned)view->time,
              view->time == 1 ? "turn" : "turns");
    add(menu, 0, COLOUR_WHITE, "");
    for (int number = end; crawl_message(screen, number); number++)
        if (crawl_message(screen, number)->event == EVENT_REVEALED)
            add_message(menu, crawl_message(screen, number));
}

static void say_title(struct karst_text *title, const struct karst_frame *frame,
                      enum crawl_mode mode)
{
    static const char *const titles[] = {
        [MODE_PILE] = "Pick up what?",
        [MODE_DISCOVERIES] = "Discoveries",
        [MODE_HISTORY] = "Messages, the latest first",
        [MODE_COMMANDS] = "Commands",
        [MODE_SAVE] = "Save and leave?",
        [MODE_HINT] = "Take a hint?",
        [MODE_START] = "C R A W L",
    };
    static const char *const endings[] = {[CRAWL_WON] = "The wells are full",
                                          [CRAWL_ESCAPED] = "The wells stay dry",
                                          [CRAWL_TIME] = "Too late"};
    const struct crawl_view *view = frame->view;
    const struct crawl_command *pending = &((const struct crawl_screen *)frame->memory)->pending;
    if (mode == MODE_PACK)
        karst_say(title, "Your pack (weight %d of %d)", view->hero.weight, view->hero.capacity);
    else if (mode == MODE_WHICH_ITEM)
        karst_say(title, "%s what?", crawl_verbs[pending->verb].name);
    else if (mode == MODE_ITEM)
        crawl_say_item(title, &view->pack[pending->slot], ARTICLE_A);
    else if (mode == MODE_HERO)
        karst_say(title, "%s the %s", frame->names[0], crawl_roles[view->hero.role].name);
    else if (mode == MODE_END && view->outcome == CRAWL_DIED)
        crawl_say_cause(title, view->cause);
    else if (mode == MODE_END && view->outcome == CRAWL_WON && view->is_own_level)
        karst_say(title, "You found the way");
    else
        karst_say(title, "%s", mode == MODE_END ? endings[view->outcome] : titles[mode]);
}

static void add_entries(struct crawl_menu *menu, const struct karst_frame *frame,
                        enum crawl_mode mode)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_screen *screen = frame->memory;
    if (mode == MODE_PACK || mode == MODE_WHICH_ITEM)
        add_pack(menu, view, mode == MODE_PACK ? VERBS : screen->pending.verb);
    else if (mode == MODE_ITEM)
        add_actions(menu, view, screen->pending.slot);
    else if (mode == MODE_PILE)
        add_pile(menu, view);
    else if (mode == MODE_DISCOVERIES)
        add_discoveries(menu, view);
    else if (mode == MODE_HISTORY)
        add_history(menu, screen);
    else if (mode == MODE_HERO)
        add_hero(menu, &view->hero);
    else if (mode == MODE_COMMANDS)
        add_commands(menu);
    else if (mode == MODE_SAVE)
        add_question(menu, "karst play --resume goes on from here.");
    else if (mode == MODE_HINT)
        add_question(menu, "A bot says what it would do. The game is then unranked.");
    else if (mode == MODE_START)
        add_start(menu, frame);
    else
        add_end(menu, frame);
}

void crawl_make_menu(struct crawl_menu *menu, const struct karst_frame *frame, enum crawl_mode mode)
{
    struct karst_text title = KARST_TEXT(menu->title);
    say_title(&title, frame, mode);
    if (mode != MODE_HERO)
        crawl_capitalise(menu->title);
    menu->count = 0;
    menu->has_choices = false;
    menu->cursor = ((const struct crawl_screen *)frame->memory)->cursor;
    add_entries(menu, frame, mode);
    menu->cursor = clamped(menu->cursor, 0, menu->count - 1);
    while (menu->has_choices && !menu->entries[menu->cursor].key)
        menu->cursor = (menu->cursor + 1) % menu->count;
}
