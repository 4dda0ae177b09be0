/* What goes beside the room, most needed first: the party, the monsters, packs and the floor. */
#include "cli/base/output.h"
#include "cli/term/delve/room.h"
#include "core/games/delve/state.h"

enum { GAUGE_WIDTH = 6, WIDE_GAUGE_WIDTH = 10, ROW_WITHOUT_NAME = 18 };

struct roster {
    const struct sight *sight;
    const struct delve_view *view;
    struct pen pen;
    int name_width, gauge_width;
};

static void say_letter(struct pen *pen, struct delve_picture picture, int letter)
{
    pen_say(pen, room_ink(picture, pen->box.canvas), "%c", letter);
}

static void say_item_letter(struct pen *pen, const struct delve_item *item)
{
    say_letter(pen, delve_item_picture(item), delve_kinds[item->kind].letter);
}

static void say_health(struct roster *roster, const struct delve_actor *actor, int wound)
{
    struct pen *pen = &roster->pen;
    enum colour colour = 4 * actor->hp <= actor->max_hp   ? RED
                         : 2 * actor->hp <= actor->max_hp ? YELLOW
                                                          : GREEN;
    if (roster->gauge_width > 0) {
        pen_gauge(pen, INK(colour, 0), actor->hp, actor->max_hp, roster->gauge_width);
        pen->x++;
    }
    pen_say(pen, INK(colour, 0), "%2d/%-2d", actor->hp, actor->max_hp);
    if (wound > 0)
        pen_say(pen, INK(RED, BOLD), " -%d", wound);
}

static void say_actor(struct roster *roster, const struct delve_actor *actor, const char *name,
                      struct ink ink, int wound)
{
    struct pen *pen = &roster->pen;
    pen->x++;
    pen_column(pen, actor->at ? ink : FAINT, name, roster->name_width);
    pen->x++;
    if (!actor->at) {
        pen_say(pen, FAINT, "%s", actor->hp > 0 ? "gone" : "dead");
    } else {
        say_health(roster, actor, wound);
        if (actor->coin > 0)
            pen_say(pen, INK(YELLOW, 0), " $%d", actor->coin);
        pen->x++;
        for (int i = 0; i < actor->held; i++)
            say_item_letter(pen, &actor->pack[i]);
    }
    pen_next_row(pen);
}

static void list_actors(struct roster *roster)
{
    const struct delve_view *view = roster->view;
    const struct scene *scene = roster->sight->scene;
    const struct wounds *wounds = roster->sight->memory;
    for (int seat = 0; seat < view->seats; seat++) {
        say_letter(&roster->pen, delve_player_picture(seat), '1' + seat);
        say_actor(roster, &view->players[seat], SAFE(scene->setup->players[seat].name),
                  seat == scene->seat ? STRONG : PLAIN, wounds->players[seat]);
    }
    FOR_EACH_SEAT (index, view->prowling) {
        const struct delve_actor *monster = &view->monsters[index];
        const struct delve_species_facts *species = &delve_species[monster->species];
        say_letter(&roster->pen, delve_monster_picture(monster->species), species->letter);
        say_actor(roster, monster, species->name, PLAIN, wounds->monsters[index]);
    }
}

/* The effect matters more than the name, so it is the name that gets cut. */
static void say_item(struct pen *pen, const struct delve_item *item, const char *remark)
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
    pen_column(pen, PLAIN, name, (int)least((int64_t)naming.length, most(spare, LEAST_NAME)));
    pen_say(pen, FAINT, " %s", effect);
    pen_next_row(pen);
}

/* Begins a list of so many rows, if at least one of them will be seen. */
static bool head(struct pen *pen, int rows, const char *title, const char *name)
{
    if (rows == 0 || pen->y + 1 >= pen->box.height)
        return false;
    pen->y += pen->y + 1 + rows < pen->box.height;
    pen_say(pen, FAINT, "%s%s", title, name);
    pen_next_row(pen);
    return true;
}

static void draw_pack(struct pen *pen, const struct delve_actor *player)
{
    struct box rest = pen->box;
    box_cut_top(&rest, pen->y);
    if (rest.height < DELVE_SMALL / 2)
        return;
    struct box row = box_cut_top(&rest, DELVE_SMALL / 2);
    for (int i = 0; i < player->held && row.width >= DELVE_SMALL; i++) {
        room_draw_picture(delve_item_picture(&player->pack[i]), GROUND,
                          box_cut_left(&row, DELVE_SMALL));
        box_cut_left(&row, 1);
    }
    pen->y += row.height;
}

static void list_pack(struct roster *roster, int seat)
{
    const struct scene *scene = roster->sight->scene;
    const struct delve_actor *player = &roster->view->players[seat];
    bool is_own = seat == scene->seat;
    if (!player->at || !head(&roster->pen, player->held, is_own ? "Your pack" : "The pack of ",
                             is_own ? "" : SAFE(scene->setup->players[seat].name)))
        return;
    for (int i = 0; i < player->held; i++)
        say_item(&roster->pen, &player->pack[i],
                 is_own && i == delve_least_useful(player) ? " (d)" : "");
    if (roster->sight->skin == SKIN_TILES)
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
    struct pen *pen = &roster->pen;
    if (!head(pen, seats_count(roster->view->prowling), "What they will leave", ""))
        return;
    FOR_EACH_SEAT (index, roster->view->prowling) {
        const struct delve_loot *loot = &truth->loot[index];
        int species = roster->view->monsters[index].species;
        say_letter(pen, delve_monster_picture(species), delve_species[species].letter);
        pen_say(pen, INK(MAGENTA, 0), " → ");
        if (loot->item.noun) {
            say_item(pen, &loot->item, "");
            continue;
        }
        pen_say(pen, PLAIN, loot->coin ? "$%d" : "nothing", loot->coin);
        pen_next_row(pen);
    }
}

void roster_draw(const struct sight *sight, struct box box)
{
    enum { SHORTEST_NAME = 6, LONGEST_NAME = 14 };
    const struct scene *scene = sight->scene;
    struct roster roster = {sight, scene->view, {box, 0, 0}, SHORTEST_NAME, 0};
    for (int seat = 0; seat < roster.view->seats; seat++)
        roster.name_width =
            (int)most(roster.name_width, text_columns(SAFE(scene->setup->players[seat].name)));
    int64_t fitting = most(box.width - ROW_WITHOUT_NAME - GAUGE_WIDTH, SHORTEST_NAME);
    roster.name_width = (int)least(roster.name_width, least(fitting, LONGEST_NAME));
    int spare = box.width - ROW_WITHOUT_NAME - roster.name_width;
    roster.gauge_width = spare > 2 * WIDE_GAUGE_WIDTH ? WIDE_GAUGE_WIDTH
                         : spare > GAUGE_WIDTH        ? GAUGE_WIDTH
                                                      : 0;
    roster.pen.y = box.height > DELVE_HEIGHT + 1;

    list_actors(&roster);
    if (sight->state)
        list_loot(&roster, sight->state);
    if (scene->seat >= 0)
        list_pack(&roster, scene->seat);
    list_floor(&roster);
    for (int seat = 0; seat < roster.view->seats; seat++)
        if (seat != scene->seat)
            list_pack(&roster, seat);
}
