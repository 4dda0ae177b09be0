/* Bats in a window of its own, with its own main loop, at 60 turns a second over UDP.
 *
 *     cc bats_window.c bats.c $(pkg-config --cflags --libs karst sdl2) -o bats
 *     export KARST_PASSPHRASE='moths after midnight'
 *     ./bats ana ana.karst 4717                  # waits for company, and plays meanwhile
 *     ./bats bo bo.karst 0 ANAS-MACHINE:4717     # joins, at any time
 *     karst --load ./bats.so replay ana.karst
 *
 * There is no saving, loading or predicting to write: karst copies the state. */
#include <SDL.h>
#include <karst.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bats.h"

enum { PIXELS = 32 /* to a cell */, FRAME_US = 1000000 / 60, FLASH_FRAMES = 12 };

struct program {
    struct karst_udp *udp;
    struct karst_net *net;
    int player;
    uint8_t sent_ways; /* the directions that the world has been told are held */
    int flashes[BATS]; /* frames for which each bat still glows */
    SDL_Window *window;
    SDL_Renderer *renderer;
};

static int64_t now_us(void)
{
    return (int64_t)((double)SDL_GetPerformanceCounter() * 1e6 /
                     (double)SDL_GetPerformanceFrequency());
}

/* A catch flashes when it is predicted. Leaving out repeats keeps it from flashing again when the
 * host confirms it, or when a rollback plays its turn once more. */
static void on_event(void *context, const struct karst_net_event *event)
{
    struct program *program = context;
    if (event->kind == KARST_NET_SEATED && event->player == program->player)
        program->sent_ways = 0;
    if (event->kind != KARST_NET_GAME_EVENT)
        puts(event->kind == KARST_NET_CHAT ? "(chat)" : event->words);
    else if (event->game_event->kind == CAUGHT && !event->game_event->is_repeat)
        program->flashes[event->seat] = FLASH_FRAMES;
    fflush(stdout);
}

static void take_keys(struct program *program)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            karst_net_leave(program->net);
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    uint8_t ways = (uint8_t)(down[SDL_SCANCODE_UP] * NORTH | down[SDL_SCANCODE_DOWN] * SOUTH |
                             down[SDL_SCANCODE_RIGHT] * EAST | down[SDL_SCANCODE_LEFT] * WEST);
    /* While we have no seat the input is refused, and is tried again in the next frame. */
    if (ways != program->sent_ways &&
        karst_net_input(program->net, program->player, &(struct karst_input){1, {ways}}, NULL) ==
            KARST_OK)
        program->sent_ways = ways;
}

static void paint(SDL_Renderer *renderer, int32_t rgb, int x, int y, int width, int height)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){x, y, width, height});
}

/* A body between two wings, which beat with the turns. */
static void paint_flier(SDL_Renderer *renderer, const struct flier *flier, int32_t rgb, int size,
                        uint32_t turn)
{
    int x = flier->x * PIXELS / CELL + PIXELS / 2, y = flier->y * PIXELS / CELL + PIXELS / 2;
    int lift = turn / 6 % 2 ? size : 0;
    paint(renderer, rgb, x - size, y - size, 2 * size, 3 * size);
    for (int side = -1; side <= 1; side += 2) {
        paint(renderer, rgb, x - size + side * 2 * size, y - lift, 2 * size, size);
        paint(renderer, rgb, x - size / 2 + side * 7 * size / 2, y + size - 3 * lift, size, size);
    }
}

static void draw(struct program *program)
{
    SDL_Renderer *renderer = program->renderer;
    const struct karst_session *session = karst_net_predicted(program->net);
    paint(renderer, 0x1c1c3a, 0, 0, COLUMNS * PIXELS, ROWS * PIXELS);
    const struct cave *cave = session ? karst_state(session) : NULL;
    for (int i = 0; cave && i < MOTHS; i++)
        paint_flier(renderer, &cave->moths[i], 0xffffaf, 2, 2 * karst_turn(session));
    for (int seat = 0; cave && seat < BATS; seat++) {
        const struct bat *bat = &cave->bats[seat];
        if (!bat->is_here)
            continue;
        program->flashes[seat] -= program->flashes[seat] > 0;
        paint(renderer, bat_colours[seat], 4, 4 + 8 * seat, 4 + 4 * bat->caught, 5);
        paint_flier(renderer, &bat->flier, program->flashes[seat] ? 0xffffff : bat_colours[seat], 5,
                    karst_turn(session));
    }
    SDL_RenderPresent(renderer);
}

static bool has_stopped(const struct karst_net *net)
{
    struct karst_net_info info = {.size = sizeof info};
    karst_net_info(net, &info);
    return info.phase == KARST_NET_STOPPED;
}

/* Datagrams and keys go in, the update does all that is due, and the predicted game is drawn. */
static enum karst_status run(struct program *program, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int64_t frame_us = now_us(), next_us; status == KARST_OK && !has_stopped(program->net);) {
        karst_udp_receive(program->udp, program->net, now_us());
        take_keys(program);
        status = karst_net_update(program->net, now_us(), &next_us, error);
        if (now_us() >= frame_us) {
            draw(program);
            frame_us = SDL_max(frame_us + FRAME_US, now_us());
        }
        SDL_Delay((Uint32)SDL_clamp((SDL_min(next_us, frame_us) - now_us()) / 1000, 1, 4));
    }
    return status;
}

static enum karst_status enter(struct program *program, char **words, int count,
                               struct karst_error *error)
{
    struct karst_address contact;
    enum karst_status status = karst_udp_open(words[2], &program->udp, error);
    if (status == KARST_OK && count > 3)
        status = karst_udp_address(words[3], &contact, error);
    struct karst_options game = {sizeof game, (uint64_t)time(NULL),
                                 .settings = getenv("BATS_SETTINGS"), .path = words[1]};
    struct karst_net_options options = {
        .size = sizeof options,
        .game_options = &game,
        .send = karst_udp_send,
        .send_context = program->udp,
        .passphrase = getenv("KARST_PASSPHRASE"),
        .contacts = &contact,
        .contact_count = count > 3,
        .on_event = on_event,
        .event_context = program,
    };
    if (status == KARST_OK)
        status = karst_net_open(&karst_game_table, &options, &program->net, error);
    return status ? status
                  : karst_net_add_player(program->net, words[0], NULL, &program->player, error);
}

int main(int argc, char **argv)
{
    if (argc < 4 || argc > 5) {
        fprintf(stderr, "Usage: %s NAME RECORDING PORT [HOST:PORT]\n", argv[0]);
        return 2;
    }
    struct program program = {0};
    struct karst_error error;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(COLUMNS * PIXELS, ROWS * PIXELS, 0, &program.window,
                                    &program.renderer) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 2;
    }
    SDL_SetWindowTitle(program.window, argv[1]);
    enum karst_status status = enter(&program, argv + 1, argc - 1, &error);
    if (status == KARST_OK)
        status = run(&program, &error);
    if (status != KARST_OK)
        fprintf(stderr, "%s\n", error.message);
    karst_net_close(program.net);
    karst_udp_close(program.udp);
    SDL_Quit();
    return status != KARST_OK;
}
