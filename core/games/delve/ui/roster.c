/* What goes beside the room, most needed first: the party, the monsters, packs and the floor. */
#include "core/games/delve/state.h"
#include "core/games/delve/ui/room.h"
#include "core/text.h"

enum { GAUGE_WIDTH = 6, WIDE_GAUGE_WIDTH = 10, ROW_WITHOUT_NAME = 18 };

struct roster {
    const struct karst_frame *frame;
    const struct delve_view *view;
    struct karst_pen pen;
    int name_width, gauge_width;
};

static void say_letter(struct karst_pen *pen, struct delve_picture picture, int letter)
{
    karst_write(pen, room_ink(picture, pen->box), "%c", letter);
}

static void say_item_letter(struct karst_pen *pen, const struct delve_item *item)
{
    say_letter(pen, delve_item_picture(item), delve_kinds[item->kind].letter);
}

static void say_health(struct roster *roster, const struct delve_actor *actor, int wound)
{
    struct karst_pen *pen = &roster->pen;
    enum karst_colour colour = 4 * actor->hp <= actor->max_hp   ? KARST_RED
                               : 2 * actor->hp <= actor->max_hp ? KARST_YELLOW
                                                                : KARST_GREEN;
    if (roster->gauge_width > 0) {
        karst_gauge(pen, KARST_INK(colour, 0), actor->hp, actor->max_hp, roster->gauge_width);
        pen->x++;
    }
    karst_write(pen, KARST_INK(colour, 0), "%2d/%-2d", actor->hp, actor->max_hp);
    if (wound > 0)
        karst_write(pen, KARST_INK(KARST_RED, KARST_BOLD), " -%d", wound);
}

static void say_actor(struct roster *roster, const struct delve_actor *actor, const char *name,
                      struct karst_ink ink, int wound)
{
    struct karst_pen *pen = &roster->pen;
    pen->x++;
    karst_column(pen, actor->at ? ink : KARST_FAINT, name, roster->name_width);
    pen->x++;
    if (!actor->at) {
        karst_write(pen, KARST_FAINT, "%s", actor->hp > 0 ? "gone" : "dead");
    } else {
        say_health(roster, actor, wound);
        if (actor->coin > 0)
            karst_write(pen, KARST_INK(KARST_YELLOW, 0), " $%d", actor->coin);
        pen->x++;
        for (int i = 0; i < actor->held; i++)
            say_item_letter(pen, &actor->pack[i]);
    }
    karst_next_row(pen);
}

static void list_actors(struct roster *roster)
{
    const struct delve_view *view = roster->view;
    const struct last_turn *last = roster->frame->memory;
    for (int seat = 0; seat < view->seats; seat++) {
        say_letter(&roster->pen, delve_player_picture(seat), '1' + seat);
        say_actor(roster, &view->players[seat], roster->frame->names[seat],
                  seat == asked_seat(roster->frame) ? KARST_STRONG : KARST_PLAIN,
                  last->player_wounds[seat]);
    }
    FOR_EACH_SEAT (index, view->prowling) {
        const struct delve_actor *monster = &view->monsters[index];
        const struct delve_species_facts *species = &delve_species[monster->species];
        say_letter(&roster->pen, delve_monster_picture(monster->species), species->letter);
        say_actor(roster, monster, species->name, KARST_PLAIN, last->monster_wounds[index]);
    }
}

/* The effect matters more than the name, so it is the name that gets cut. */
static void say_item(struct karst_pen *pen, const struct delve_item *item, const char *remark)
{
    enum { LEAST_NAME = 12 };
    char name[64], effect[64];
    struct karst_text naming = TEXT(name), telling = TEXT(effect);
    delve_item_name(item, &naming);
    delve_item_effect(item, &telling);
    karst_say(&telling, "%s", remark);
    say_item_letter(pen, item);
    pen->x++;
    int spare = pen->box.width - pen->x - (int)telling.length - 1;
    karst_column(pen, KARST_PLAIN, name,
                 (int)min64((int64_t)naming.length, max64(spare, LEAST_NAME)));
    karst_write(pen, KARST_FAINT, " %s", effect);
    karst_next_row(pen);
}

/* Begins a list of so many rows, if at least one of them will be seen. */
static bool head(struct karst_pen *pen, int rows, const char *title, const char *name)
{
    if (rows == 0 || pen->y + 1 >= pen->box.height)
        return false;
    pen->y += pen->y + 1 + rows < pen->box.height;
    karst_write(pen, KARST_FAINT, "%s%s", title, name);
    karst_next_row(pen);
    return true;
}

static void draw_pack(struct karst_pen *pen, const struct delve_actor *player)
{
    struct karst_box rest = pen->box;
    karst_cut_top(&rest, pen->y);
    if (rest.height < DELVE_SMALL / 2)
        return;
    struct karst_box row = karst_cut_top(&rest, DELVE_SMALL / 2);
    for (int i = 0; i < player->held && row.width >= DELVE_SMALL; i++) {
        room_draw_picture(delve_item_picture(&player->pack[i]), GROUND,
                          karst_cut_left(&row, DELVE_SMALL));
        karst_cut_left(&row, 1);
    }
    pen->y += row.height;
}

static void list_pack(struct roster *roster, int seat)
{
    const struct delve_actor *player = &roster->view->players[seat];
    bool is_own = seat == asked_seat(roster->frame);
    if (!player->at || !head(&roster->pen, player->held, is_own ? "Your pack" : "The pack of ",
                             is_own ? "" : roster->frame->names[seat]))
        return;
    for (int i = 0; i < player->held; i++)
        say_item(&roster->pen, &player->pack[i],
                 is_own && i == delve_least_useful(player) ? " (d)" : "");
    if (roster->frame->skin == SKIN_TILES)
        draw_pack(&roster->pen, player);
}

static void list_floor(struct roster *roster)
{
    const struct delve_view *view = roster->view;
    if (head(&roster->pen, view->floor_count, "On the floor", ""))
        for (int i = 0; i < view->floor_count; i++)
            say_item(&roster->pen, &view->floor[i].item, "");
}

static void list_loot(struct roster *roster, const struct delve *truth)
{
    struct karst_pen *pen = &roster->pen;
    if (!head(pen, seats_count(roster->view->prowling), "What they will leave", ""))
        return;
    FOR_EACH_SEAT (index, roster->view->prowling) {
        const struct delve_loot *loot = &truth->loot[index];
        int species = roster->view->monsters[index].species;
        say_letter(pen, delve_monster_picture(species), delve_species[species].letter);
        karst_write(pen, KARST_INK(KARST_MAGENTA, 0), " → ");
        if (loot->item.noun) {
            say_item(pen, &loot->item, "");
            continue;
        }
        karst_write(pen, KARST_PLAIN, loot->coin ? "$%d" : "nothing", loot->coin);
        karst_next_row(pen);
    }
}

void roster_draw(const struct karst_frame *frame, struct karst_box box)
{
    enum { SHORTEST_NAME = 6, LONGEST_NAME = 14 };
    struct roster roster = {frame, frame->view, {box, 0, 0}, SHORTEST_NAME, 0};
    for (int seat = 0; seat < roster.view->seats; seat++)
        roster.name_width =
            (int)max64(roster.name_width, karst_text_width(box, frame->names[seat]));
    int64_t fitting = max64(box.width - ROW_WITHOUT_NAME - GAUGE_WIDTH, SHORTEST_NAME);
    roster.name_width = (int)min64(roster.name_width, min64(fitting, LONGEST_NAME));
    int spare = box.width - ROW_WITHOUT_NAME - roster.name_width;
    roster.gauge_width = spare > 2 * WIDE_GAUGE_WIDTH ? WIDE_GAUGE_WIDTH
                         : spare > GAUGE_WIDTH        ? GAUGE_WIDTH
                                                      : 0;
    roster.pen.y = box.height > DELVE_HEIGHT + 1;

    list_actors(&roster);
    if (frame->state)
        list_loot(&roster, frame->state);
    if (asked_seat(frame) >= 0)
        list_pack(&roster, asked_seat(frame));
    list_floor(&roster);
    for (int seat = 0; seat < roster.view->seats; seat++)
        if (seat != asked_seat(frame))
            list_pack(&roster, seat);
}
