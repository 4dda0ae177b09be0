#include "cli/world/world.h"

#include <sodium.h>
#include <stdlib.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/board/upload.h"
#include "cli/party/passphrase.h"
#include "cli/world/place.h"
#include "cli/world/transport.h"
#include "core/net/autoplayer.h"
#include "replay/net/udp.h"

#define ADVISE_AFTER_US (3 * NET_SECOND)

struct live_world {
    const struct world_plan *plan;
    struct loop loop;
    struct loop_source source;
    struct world_transport transport;
    struct karst_net *net;
    struct uploader *uploader;
    struct screen_visitors visitors;
    struct world_place places[NET_MAX_PLAYERS]; /* the first is the program's own screen */
    struct autoplayer bots[NET_MAX_PLAYERS];
    int bot_count;

    int64_t began_us, wake_us;
    bool has_begun; /* the net waits for the first player to give a name */
    bool has_advised, has_ended, waits_for_page;
    enum karst_status status;
    struct karst_error error;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `place` is a name being declared. */
#define FOR_EACH_PLACE(place, world)                                                             \
    for (struct world_place *place = (world)->places; place < (world)->places + NET_MAX_PLAYERS; \
         place++)                                                                                \
        if (place->net)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Keeps the first failure, whose message is in `error`, and leaves the world. */
static void note_status(struct live_world *world, enum karst_status status,
                        const struct karst_error *error)
{
    if (status == KARST_OK || world->status != KARST_OK)
        return;
    world->status = status;
    world->error = *error;
    world->has_begun = true;
    karst_net_leave(world->net);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void advise(struct live_world *world)
{
    char words[TEXT_MAX_LINE];
    transport_advise(&world->transport, world->plan, (struct karst_text[]){TEXT(words)});
    display_say(&world->places[0].display, SAID_NOTICE, "%s", words);
    world->has_advised = true;
}

static void on_event(void *context, const struct karst_net_event *event)
{
    struct live_world *world = context;
    struct display *display = &world->places[0].display;
    struct karst_error error;
    for (int i = 0; i < world->bot_count; i++)
        autoplayer_hear(&world->bots[i], event);
    /* Something has answered, so the advice would be wrong. */
    if (event->kind == KARST_NET_STRANGER || event->kind == KARST_NET_FULL ||
        event->kind == KARST_NET_ENTERED)
        world->has_advised |= world->plan->connect_count > 0;
    if (event->kind == KARST_NET_STRANGER) {
        char address[64];
        udp_say_address((struct karst_text[]){TEXT(address)}, event->address);
        display_say(display, SAID_NOTICE, "%s: %s", address, event->words);
        return;
    }
    FOR_EACH_PLACE (place, world)
        note_status(world, place_tell(place, event, &error), &error);
    if (event->kind == KARST_NET_FOUNDED && world->transport.udp && !world->has_advised)
        advise(world);
    if (event->kind == KARST_NET_MOVING && world->net->kept_path)
        display_say(display, SAID_NOTICE, "What you played there is kept in %s.",
                    world->net->kept_path);
    world->has_ended |= event->kind == KARST_NET_ENDED;
}

/* ---- Further pages --------------------------------------------------------------------------- */

/* A picture that fills the screen has its own way to do that. */
static void point_to_help(const struct world_place *place)
{
    const struct karst_ui *ui = catalog_ui(place->net->plan.setup.game);
    if (place->takes_lines && !(ui && ui->fills_screen && place->display.screen->draws_pictures))
        display_say(&place->display, SAID_NOTICE, "(Type ? for help.)");
}

static bool arrive(void *context, struct screen *screen, const char *nick)
{
    struct live_world *world = context;
    struct world_place *place = world->places;
    while (place < world->places + NET_MAX_PLAYERS && place->net)
        place++;
    bool watches = world->plan->only_watches;
    if (place == world->places + NET_MAX_PLAYERS)
        return false;
    *place = (struct world_place){.net = world->net,
                                  .player = -1,
                                  .is_person = !watches,
                                  .takes_lines = true,
                                  .is_in_party = true};
    place_open(place, screen);
    world->places[0].is_in_party = true;
    struct karst_error error;
    if (!watches && (!nick || place_seat(place, nick, NULL) != KARST_OK))
        note_status(world, place_ask_name(place, &error), &error);
    place_tell(place, &(struct karst_net_event){KARST_NET_ENTERED, "", -1, .player = -1}, NULL);
    point_to_help(place);
    return true;
}

static void send_away(struct world_place *place)
{
    karst_net_remove_player(place->net, place->player);
    place_close(place);
}

static void depart(void *context, struct screen *screen)
{
    struct live_world *world = context;
    FOR_EACH_PLACE (place, world) {
        if (place->display.screen == screen)
            send_away(place);
    }
}

/* ---- On the loop ----------------------------------------------------------------------------- */

/* A game that is played alone in a browser waits while no page is open. */
static void wait_for_page(struct live_world *world)
{
    bool is_away = !world->transport.udp;
    FOR_EACH_PLACE (place, world)
        is_away &= place->display.screen->is_away;
    if (is_away != world->waits_for_page && karst_net_pause(world->net, is_away, NULL) == KARST_OK)
        world->waits_for_page = is_away;
}

static void play_bots(struct live_world *world)
{
    for (int i = 0; i < world->bot_count && world->status == KARST_OK; i++) {
        struct karst_error error;
        struct karst_input input;
        note_status(world, autoplayer_choose(&world->bots[i], world->net->node, &input, &error),
                    &error);
        if (world->status == KARST_OK && input.size > 0 &&
            karst_net_input(world->net, world->bots[i].player, &input, NULL) == KARST_OK)
            world->wake_us = 0;
    }
}

static void prepare(void *context, struct loop *loop)
{
    const struct live_world *world = context;
    if (world->transport.udp && world->has_begun)
        loop_watch(loop, karst_udp_descriptor(world->transport.udp), POLLIN);
    if (world->has_begun)
        loop_wake_at(loop, world->wake_us);
}

static void serve(void *context, struct loop *loop)
{
    struct live_world *world = context;
    struct karst_error error;
    int64_t now_us = loop_now_us(loop);
    if (world->transport.udp && world->has_begun)
        karst_udp_receive(world->transport.udp, world->net, now_us);
    FOR_EACH_PLACE (place, world) {
        bool stays = place_obey(place);
        world->has_begun |= !place->asks_name || (!stays && place->is_own);
        if (!stays && place->is_own)
            karst_net_leave(world->net);
        else if (!stays)
            send_away(place);
    }
    if (world->has_begun)
        note_status(world, karst_net_update(world->net, now_us, &world->wake_us, &error), &error);
    wait_for_page(world);
    FOR_EACH_PLACE (place, world)
        place_show(place, world->transport.description, now_us);
    play_bots(world);
    if (!world->has_advised && world->plan->only_watches &&
        now_us - world->began_us > ADVISE_AFTER_US &&
        net_info(world->net->node).phase == KARST_NET_LOOKING)
        advise(world);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

static enum karst_status create_recording(void *context, struct writer *writer,
                                          struct karst_error *error)
{
    const struct world_plan *plan = ((struct live_world *)context)->plan;
    return store_create(plan->destination, plan->request.setup.game, writer, error);
}

static enum karst_status add_players(struct live_world *world, int first, struct karst_error *error)
{
    const struct world_plan *plan = world->plan;
    for (int i = first, player; i < plan->player_count; i++) {
        const struct planned_player *planned = &plan->players[i];
        if (net_add_player(world->net->node, &planned->who, NULL, &player, error) != KARST_OK)
            return KARST_REFUSED;
        if (planned->bot)
            world->bots[world->bot_count++] = (struct autoplayer){
                catalog_bots(plan->request.setup.game), planned->bot, .player = player};
    }
    return KARST_OK;
}

/* A person who has no name, at a screen that cannot ask for one, plays as a newcomer. */
static enum karst_status seat_new_players(struct live_world *world, struct karst_error *error)
{
    const struct world_plan *plan = world->plan;
    struct world_place *own = world->places;
    if (plan->lacks_name && own->display.screen->draws_pictures && plan->request.setup.game->join)
        return place_ask_name(own, error);
    bool is_named = own->is_person && !plan->lacks_name;
    return is_named && place_seat(own, plan->players[0].who.name, error)
               ? KARST_REFUSED
               : add_players(world, is_named, error);
}

static enum karst_status open_member(struct live_world *world, struct karst_error *error)
{
    const struct world_plan *plan = world->plan;
    struct world_transport *transport = &world->transport;
    enum karst_status status = transport_open(transport, plan, error);
    struct member_plan member = {plan->request.setup,
                                 {.send = transport->udp ? karst_udp_send : NULL,
                                  .send_context = transport->udp,
                                  .contacts = transport->contacts,
                                  .contact_count = transport->contact_count,
                                  .world = plan->world,
                                  .never_founds = plan->only_watches,
                                  .on_event = on_event,
                                  .event_context = world},
                                 .seed_chosen = plan->request.seed_chosen,
                                 .create = create_recording,
                                 .context = world,
                                 .resumed = plan->resumed};
    if (status == KARST_OK && transport->udp)
        status = passphrase_key(plan->passphrase_file, &world->loop, member.key, error);
    if (status == KARST_OK)
        status = member_create(&member, &world->net, error);
    sodium_memzero(member.key, sizeof member.key);

    if (status == KARST_OK && plan->resumed)
        status = add_players(world, 0, error);
    if (status == KARST_OK)
        status = member_load(world->net, error);
    for (int i = 0; i < plan->player_count && status == KARST_OK && plan->resumed; i++)
        if (plan->players[i].seat >= 0)
            net_prefer_seat(world->net->node, i, plan->players[i].seat);
    return status;
}

static void play(struct live_world *world, struct screen *screen)
{
    const struct world_plan *plan = world->plan;
    struct world_place *own = world->places;
    world->visitors = (struct screen_visitors){arrive, depart, world};
    screen->visitors = &world->visitors;
    *own = (struct world_place){.net = world->net,
                                .player = plan->player_count > 0 ? 0 : -1,
                                .is_person = plan->player_count > 0 && !plan->players[0].bot,
                                .takes_lines = plan->takes_lines,
                                .is_in_party = world->transport.udp,
                                .is_own = true};
    place_open(own, screen);
    struct karst_error error;
    if (!plan->resumed)
        note_status(world, seat_new_players(world, &error), &error);
    world->source = (struct loop_source){.prepare = prepare, .serve = serve, .context = world};
    world->began_us = loop_now_us(&world->loop);
    loop_add(&world->loop, &world->source);
    serve(world, &world->loop);
    point_to_help(own);
    while (net_info(world->net->node).phase != KARST_NET_STOPPED)
        loop_once(&world->loop);
    loop_remove(&world->loop, &world->source);

    if (world->has_ended && karst_save(karst_net_confirmed(world->net), NULL) == KARST_OK &&
        !world->transport.udp)
        uploader_post(world->uploader, world->net->recording.writer.path);
    uploader_close(world->uploader);
    world->uploader = NULL;
    for (struct world_place *place = own + NET_MAX_PLAYERS - 1; place >= own; place--) {
        if (place->net && world->status != KARST_OK)
            display_fail(&place->display, &world->error);
        if (place->net)
            place_close(place);
    }
}

static void say_farewell(const struct live_world *world)
{
    const struct writer *writer = &world->net->recording.writer;
    const char *karst = program_words();
    if (!writer->path || writer->size == 0)
        return;
    const char *path = QUOTED(writer->path);
    if (world->status == KARST_DIVERGED)
        notify(
            "The others play on. To find the cause, get one of their recordings: %s diff %s THEIRS",
            karst, path);
    else if (world->has_ended)
        notify("Recorded. See it again with: %s replay %s", karst, path);
    else if (world->transport.udp)
        notify("Saved. To go on from there, add this to the same command: --resume=%s", path);
    else
        notify("Saved. Go on with: %s play --resume %s", karst, path);
}

enum karst_status world_run(const struct world_plan *plan, struct karst_error *error)
{
    struct live_world *world = calloc(1, sizeof *world);
    if (!world)
        return fail_memory(error);
    world->plan = plan;
    world->loop = LOOP(&system_clock);
    struct upload_options upload = {plan->board, &world->loop, display_say_lasting,
                                    &world->places[0].display};
    struct screen *screen;
    enum karst_status status;
    interrupt_catch();
    if (!(status = uploader_open(&world->uploader, upload, error)) &&
        !(status = open_member(world, error)) &&
        !(status = screen_open(plan->screen, &world->loop, &screen, error))) {
        play(world, screen);
        say_farewell(world);
        bool bot_gave_up = world->transport.udp && world->bot_count > 0 && !world->has_ended;
        *error = world->error;
        status = world->status ? world->status : bot_gave_up ? KARST_DIVERGED : KARST_OK;
    }
    uploader_close(world->uploader);
    for (int i = 0; i < world->bot_count; i++)
        autoplayer_close(&world->bots[i]);
    karst_net_close(world->net);
    karst_udp_close(world->transport.udp);
    free(world);
    return status;
}
