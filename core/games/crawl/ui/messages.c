#include "core/games/crawl/ui/messages.h"

#include <string.h>

#include "core/games/crawl/events.h"
#include "core/games/crawl/ui/ink.h"

/* With --More-- this fits two rows of 80 columns: the message line, and the border of the map,
 * where no monster can be. */
enum { PAGE_LENGTH = 138 };

/* ---- Following the game ---------------------------------------------------------------------- */

void crawl_next_turn(void *memory)
{
    struct crawl_screen *screen = memory;
    screen->first_of_turn = screen->first_unread = screen->message_count;
    screen->trail_count = screen->count = screen->cursor = 0;
    screen->remark[0] = '\0';
    screen->mode = MODE_MAP;
    screen->has_started = true;
}

static int colour_of(const struct karst_event *event)
{
    switch (event->kind) {
    case EVENT_BLED:
    case EVENT_STARVED:
    case EVENT_WEAKENED:
    case EVENT_ROBBED:
    case EVENT_SPRANG:
    case EVENT_CLUNG:
    case EVENT_DIED:
        return COLOUR_RED;
    case EVENT_ATTACKED:
    case EVENT_HUNGERED:
    case EVENT_BURDENED:
        return COLOUR_ORANGE;
    case EVENT_KILLED:
    case EVENT_SLEW:
    case EVENT_ADVANCED:
        return COLOUR_GREEN;
    case EVENT_LEARNT:
    case EVENT_GREETED:
    case EVENT_CLAIMED:
    case EVENT_DRAUGHT:
    case EVENT_FOUND:
        return COLOUR_CYAN;
    case EVENT_AFFECTED:
        return event->args[ARG_WHO] == MONSTER_HERO ? COLOUR_YELLOW : COLOUR_WHITE;
    default:
        return COLOUR_WHITE;
    }
}

/* Besides the rules' minor events, these tell nothing that the map and the status lines do not. */
static bool is_minor(int event)
{
    static const uint8_t weights[] = {
#define EVENT(constant, name, weight, sentence) weight,
#include "core/games/crawl/event_list.h"
#undef EVENT
    };
    return weights[event] == MINOR || event == EVENT_MISSED || event == EVENT_DODGED ||
           event == EVENT_WHISTLED || event == EVENT_SPOTTED || event == EVENT_SIGHTED ||
           event == EVENT_NOTICED || event == EVENT_WOKE;
}

/* A sentence that comes twice in a turn is counted instead. */
static void keep(struct crawl_screen *screen, const struct crawl_message *message)
{
    int first = greater(screen->first_of_turn, screen->message_count - MESSAGES);
    for (int number = first; number < screen->message_count; number++) {
        struct crawl_message *earlier = &screen->messages[number % MESSAGES];
        if (strcmp(earlier->text, message->text) == 0) {
            earlier->repeats = (uint8_t)lesser(earlier->repeats + 1, UINT8_MAX);
            return;
        }
    }
    screen->messages[screen->message_count++ % MESSAGES] = *message;
    screen->first_unread = greater(first, screen->message_count - MESSAGES);
}

static void add_letter(struct crawl_message *message, const struct karst_event *event)
{
    if (event->kind == EVENT_NOTICED) {
        message->letter = crawl_monster_kinds[event->args[ARG_WHO]].letter;
        message->letter_colour = crawl_monster_kinds[event->args[ARG_WHO]].colour;
    } else if (event->kind == EVENT_SPOTTED) {
        message->letter = crawl_classes[look_class(event->args[ARG_LOOK])].letter;
        message->letter_colour = crawl_item_kinds[event->args[ARG_LOOK]].colour;
    } else if (event->kind == EVENT_SIGHTED || event->kind == EVENT_FOUND) {
        message->letter = crawl_terrains[event->args[ARG_DETAIL]].letter;
        message->letter_colour = crawl_terrains[event->args[ARG_DETAIL]].colour;
    }
}

static void introduce(struct crawl_screen *screen, int kind)
{
    if (screen->has_met[kind] || !crawl_monster_kinds[kind].lore)
        return;
    screen->has_met[kind] = true;
    struct crawl_message lore = {.event = EVENT_NOTICED, .colour = COLOUR_DARK, .is_minor = true};
    struct karst_text text = KARST_TEXT(lore.text);
    karst_say(&text, "%s", crawl_monster_kinds[kind].lore);
    keep(screen, &lore);
}

bool crawl_follow(void *memory, const struct karst_event *event)
{
    struct crawl_screen *screen = memory;
    if (event->kind == EVENT_FLEW && screen->trail_count < MAX_TRAILS)
        screen->trails[screen->trail_count++] = (struct crawl_trail){
            (uint16_t)event->args[ARG_NUMBER], crawl_effects[event->args[ARG_DETAIL]].colour};

    struct crawl_message message = {.event = (uint8_t)event->kind,
                                    .colour = (uint8_t)colour_of(event),
                                    .is_minor = is_minor(event->kind)};
    struct karst_text text = KARST_TEXT(message.text);
    crawl_words(event, (const char *const[]){""}, 1, &text);
    add_letter(&message, event);
    if (text.length > 0)
        keep(screen, &message);
    if (event->kind == EVENT_NOTICED)
        introduce(screen, event->args[ARG_WHO]);
    return false;
}

/* ---- Pages ----------------------------------------------------------------------------------- */

const struct crawl_message *crawl_message(const struct crawl_screen *screen, int number)
{
    bool is_kept = number >= greater(screen->message_count - MESSAGES, 0);
    return is_kept && number < screen->message_count ? &screen->messages[number % MESSAGES] : NULL;
}

/* "You see an olm (o).", "The olm bites. (x2)" */
void crawl_say_message(struct karst_text *text, const struct crawl_message *message)
{
    int stop = (int)strlen(message->text) - 1;
    if (message->letter)
        karst_say(text, "%.*s (%c)%s", stop, message->text, message->letter, message->text + stop);
    else
        karst_say(text, "%s", message->text);
    if (message->repeats)
        karst_say(text, " (x%d)", message->repeats + 1);
}

static int length_of(const struct crawl_message *message)
{
    char words[2 * MESSAGE_SIZE];
    struct karst_text text = KARST_TEXT(words);
    crawl_say_message(&text, message);
    return (int)text.length + 1;
}

struct crawl_page {
    int first, end;
    int spare; /* the characters that are left for minor messages */
};

static struct crawl_page page_from(const struct crawl_screen *screen, int first)
{
    struct crawl_page page = {first, first, PAGE_LENGTH};
    for (const struct crawl_message *next; (next = crawl_message(screen, page.end)); page.end++) {
        int length = next->is_minor ? 0 : length_of(next);
        if (length > greater(page.spare, 0) && page.spare < PAGE_LENGTH)
            break;
        page.spare -= length;
    }
    return page;
}

bool crawl_has_more(const struct crawl_screen *screen)
{
    return page_from(screen, screen->first_unread).end < screen->message_count;
}

void crawl_turn_page(struct crawl_screen *screen)
{
    screen->first_unread = page_from(screen, screen->first_unread).end;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void write_message(struct karst_pen *pen, const struct crawl_message *message, bool is_old)
{
    char words[2 * MESSAGE_SIZE];
    struct karst_text text = KARST_TEXT(words);
    karst_say(&text, " ");
    crawl_say_message(&text, message);
    struct karst_ink ink =
        crawl_ink(message->colour, message->colour == COLOUR_RED ? KARST_BOLD : 0);
    karst_wrap(pen, is_old ? crawl_faded(pen->box, ink) : ink, words);
    if (message->letter && !message->repeats && !is_old)
        karst_write(KARST_PEN(pen->box, pen->x - (int)strlen("o)."), pen->y),
                    crawl_ink(message->letter_colour, KARST_BOLD), "%c", message->letter);
}

/* Minor messages get the room that is left, in the order in which they came. Some are told on
 * the first or the last screen instead. */
static void write_page(struct karst_pen *pen, const struct crawl_screen *screen,
                       struct crawl_page page)
{
    for (int number = page.first; number < page.end; number++) {
        const struct crawl_message *message = crawl_message(screen, number);
        bool is_on_card = message->event == EVENT_REVEALED || message->event == EVENT_SCORED ||
                          (screen->has_started && message->event <= EVENT_BEGAN_OWN);
        if (message->is_minor && (is_on_card || length_of(message) > page.spare))
            continue;
        page.spare -= message->is_minor ? length_of(message) : 0;
        write_message(pen, message, false);
    }
}

void crawl_write_messages(struct karst_pen *pen, const struct crawl_screen *screen, bool is_paged)
{
    struct crawl_page page = page_from(screen, screen->first_unread);
    write_page(pen, screen, page);
    while (!is_paged && page.end < screen->message_count) {
        page = page_from(screen, page.end);
        write_page(pen, screen, page);
    }
}

void crawl_draw_old_messages(struct karst_box box, const struct crawl_screen *screen)
{
    struct karst_pen pen = {box, 0, 0};
    for (int n = screen->first_of_turn - 1; crawl_message(screen, n) && pen.y < box.height; n--) {
        write_message(&pen, crawl_message(screen, n), true);
        karst_next_row(&pen);
    }
}
