/* A program written for libkarst 1.1.0. With every_call_plugin.c it calls every function that is
 * new in that release, and prints what it is told. It takes the plug-in's path and that of stored/,
 * and leaves in the working folder the two files that it reads from there. */
#include <inttypes.h>
#include <karst_ui.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct karst_error error;
static const struct karst_game *steps;
static const struct karst_bot *stroller;

#define MUST(call) must(call, #call)
static void must(enum karst_status status, const char *call)
{
    if (status != KARST_OK) {
        fprintf(stderr, "%s: %s\n", call, error.message);
        exit(1);
    }
}

static void show(const char *what, const struct karst_session *session)
{
    printf("%s: turn %" PRIu32 ", hash %016" PRIx64 "\n", what, karst_turn(session),
           karst_hash(session));
}

static void play(struct karst_session *session, int turns)
{
    for (int i = 0; i < turns && !karst_outcome(session); i++) {
        struct karst_input inputs[KARST_MAX_SEATS] = {[1] = {1, {3}}}; /* seat 1 is never due */
        MUST(karst_bot_input(session, 0, &inputs[0], &error));
        MUST(karst_play(session, inputs, &error));
    }
}

static struct karst_session *create(const char *path)
{
    struct karst_options options = {.size = sizeof options,
                                    .seed = 5,
                                    .seats = 1,
                                    .path = path,
                                    .bots = &stroller,
                                    .simulated = true,
                                    .file = "a\r\nb",
                                    .file_size = 4};
    struct karst_session *session;
    MUST(karst_create(steps, &options, &session, &error));
    return session;
}

static void load(const char *path)
{
    MUST(karst_load(path, &error));
    for (const struct karst_game *const *game = karst_catalog(); *game; game++)
        steps = strcmp((*game)->name, "steps") == 0 ? *game : steps;
    stroller = karst_catalog_bots(steps)[0];
    printf("bots: %s, %s\n", stroller->name, karst_bot_named(NULL, "random")->name);
}

static void use_helpers(void)
{
    char data[32];
    struct karst_text text = KARST_TEXT(data);
    karst_say_json(&text, "ab");
    karst_say_json(&text, NULL);
    static struct karst_isaac64 generator;
    karst_isaac64_seed(&generator, 77);
    printf("json %s, isaac64 %016" PRIx64 "\n", data, karst_isaac64_next(&generator));
}

static void read_fields_and_actions(void)
{
    struct karst_session *session = create(NULL);
    play(session, 3);
    int count = karst_field_count(session, KARST_STATE), index;
    for (int i = 0; i < count; i++) {
        struct karst_field_info info;
        int64_t value;
        MUST(karst_field_info(session, KARST_STATE, i, &info, &error));
        MUST(karst_field_index(session, 0, info.path, &index, &error));
        MUST(karst_field_values(session, 0, index, 1, &value, &error));
        printf("%d %s = %" PRId64 ", up to %" PRId64 "\n", index, info.path, value, info.max);
    }
    bool legal[4];
    char line[16];
    struct karst_input input;
    int64_t scores[KARST_MAX_SCORES], metrics[KARST_MAX_METRICS];
    MUST(karst_action(session, 0, 1, &input, &error));
    printf("%d of %d actions; the second is %s, and the last %s\n",
           karst_legal_actions(session, 0, legal), karst_action_count(session),
           karst_format(session, &input, line, sizeof line),
           karst_status_name(karst_action(session, 0, 3, &(struct karst_input){0}, NULL)));
    count = karst_scores(session, 0, scores) + karst_metrics(session, metrics);
    printf("%d numbers: %" PRId64 " and %" PRId64 "\n", count, scores[0], metrics[0]);
    karst_close(session);
}

static void copy_and_restore(const char *stored)
{
    struct karst_session *session = create(NULL), *clone;
    play(session, 4);
    MUST(karst_clone(session, &clone, &error));
    play(session, 2);
    show("clone", clone);
    MUST(karst_copy(clone, session, &error));
    show("copy", clone);

    const void *snapshot;
    size_t size;
    MUST(karst_snapshot(session, &snapshot, &size, &error));
    FILE *file = fopen("steps.snapshot", "wb");
    fwrite(snapshot, 1, size, file);
    fclose(file);
    MUST(karst_restart(clone, 6, &error));
    show("restart", clone);

    char path[4096], bytes[512];
    snprintf(path, sizeof path, "%s/steps.snapshot", stored);
    file = fopen(path, "rb");
    size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    MUST(karst_restore(clone, bytes, size, &error));
    fclose(file);
    MUST(karst_seat_bot(clone, 0, stroller, NULL, &error));
    play(clone, 99);
    play(session, 99);
    show("the original's end", session);
    show("a stored snapshot's end", clone);
    karst_close(clone);
    karst_close(session);
}

static void resume_seek_and_branch(void)
{
    struct karst_session *session = create("steps.karst"), *branch;
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    play(session, 4);
    karst_close(session);
    const struct karst_bot *bots[KARST_MAX_SEATS] = {stroller};
    MUST(karst_resume_with_bots("steps.karst", karst_catalog(), bots, &session, &error));
    play(session, 99);
    show("resumed", session);
    karst_close(session);

    uint32_t last;
    MUST(karst_replay("steps.karst", karst_catalog(), 0, &session, &error));
    MUST(karst_last_turn(session, &last, &error));
    MUST(karst_seek(session, last - 9, &error));
    MUST(karst_branch(session, "branch.karst", &branch, &error));
    show("branch", branch);
    karst_close(branch);
    karst_close(session);
}

static void render(void)
{
    struct karst_session *session = create(NULL);
    struct karst_image image;
    MUST(karst_watch(session, 0, NULL, &error));
    play(session, 2);
    MUST(karst_render(session, KARST_IMAGE_ANSI, 80, 24, &image, &error));
    for (const char *at = (const char *)image.bytes; (at = strchr(at, '<')); at++)
        printf("%.*s\n", (int)strcspn(at, ">") + 1, at);
    printf("%d by %d cells\n", image.width, image.height);
    MUST(karst_render(session, KARST_IMAGE_RGB, 80, 24, &image, &error));
    printf("pixels: %d\n", image.width >= 80 && image.height >= 24);
    karst_close(session);
}

static void learn(const char *stored)
{
    struct karst_options game = {.size = sizeof game, .seats = 1, .path = "episodes.karst"};
    struct karst_learner learner = {sizeof learner, 0, (const int[]){1, 6}, 2, sizeof(int16_t)};
    struct karst_envs_options options = {sizeof options, &game, &learner, .count = 2};
    int16_t seen[32][2];
    bool legal[32][4];
    struct karst_transition moves[32];
    struct karst_rows rows = {sizeof rows, seen, legal[0], moves};
    struct karst_envs *envs;
    MUST(karst_envs_open(steps, &options, &envs, &error));
    MUST(karst_envs_reset(envs, (const uint64_t[]){1, 2}, &rows, &error));
    for (int i = 0; i < 10; i++)
        MUST(karst_envs_step(envs, (const int64_t[]){2, 2}, &rows, &error));
    printf("environment: sees %d %d, reward %" PRId64 ", outcome %" PRId32 "\n", seen[1][0],
           seen[1][1], moves[1].reward, moves[1].outcome);

    char path[4096];
    size_t count;
    struct karst_session *like;
    struct karst_dataset *dataset;
    snprintf(path, sizeof path, "%s/episodes.karst", stored);
    MUST(karst_envs_session(envs, 0, &like, &error));
    MUST(karst_dataset_open(path, like, &learner, &dataset, &error));
    MUST(karst_dataset_read(dataset, &rows, 32, &count, &error));
    printf("dataset: %zu steps; in game %" PRIu64 " at turn %" PRIu32 " it saw %d %d, could %d %d"
           " and played %" PRId32 "\n",
           count, moves[13].game, moves[13].turn, seen[13][0], seen[13][1], legal[13][0],
           legal[13][3], moves[13].action);
    karst_dataset_close(dataset);
    MUST(karst_envs_close(envs, &error));
}

/* Two members of a world, on a clock of their own and a network that loses nothing. */
static struct karst_net *nets[2];
static int64_t now_us;
static struct datagram {
    int to;
    size_t size;
    uint8_t bytes[KARST_MAX_DATAGRAM];
} queue[256];
static size_t queued;

static void post(void *context, const struct karst_address *to, const void *bytes, size_t size)
{
    (void)context;
    if (queued < sizeof queue / sizeof *queue) {
        queue[queued] = (struct datagram){to->bytes[0], size, {0}};
        memcpy(queue[queued++].bytes, bytes, size);
    }
}

static void on_event(void *context, const struct karst_net_event *event)
{
    (void)context;
    if (event->kind == KARST_NET_CHAT)
        printf("seat %d says %s\n", event->seat, event->words);
}

static void pass_seconds(int seconds)
{
    for (int64_t until_us = now_us + seconds * 1000000, next_us; now_us < until_us;
         now_us += 10000) {
        for (size_t i = 0; i < queued; i++) {
            struct karst_address from = {1, {(uint8_t)!queue[i].to}};
            if (nets[queue[i].to])
                karst_net_receive(nets[queue[i].to], &from, queue[i].bytes, queue[i].size, now_us);
        }
        queued = 0;
        for (int i = 0; i < 2 && nets[i]; i++)
            MUST(karst_net_update(nets[i], now_us, &next_us, &error));
    }
}

static void show_member(const char *what, const struct karst_net *net)
{
    struct karst_net_info info = {.size = sizeof info};
    karst_net_info(net, &info);
    printf("%s: phase %d, paused %d", what, info.phase, info.is_paused);
    if (info.phase != KARST_NET_STOPPED)
        printf(", world %" PRIu32 ", seat %d", info.world, karst_net_seat(net, 0));
    printf("\n");
}

static void share_a_world(void)
{
    struct karst_options game = {.size = sizeof game, .seed = 5};
    struct karst_net_options options = {sizeof options, &game, .send = post, .passphrase = "compat",
                                        .on_event = on_event};
    MUST(karst_net_open(steps, &options, &nets[0], &error));
    MUST(karst_net_add_player(nets[0], "ana", NULL, NULL, &error));
    pass_seconds(5);
    MUST(karst_net_pause(nets[0], true, &error));
    show_member("alone", nets[0]);

    options = (struct karst_net_options){
        sizeof options,       &game,
        .send = post,         .passphrase = "compat",
        .never_founds = true, .contacts = &(struct karst_address){1, {0}},
        .contact_count = 1};
    int player;
    MUST(karst_net_open(steps, &options, &nets[1], &error));
    MUST(karst_net_add_player(nets[1], "bo", NULL, &player, &error));
    pass_seconds(5);
    MUST(karst_net_input(nets[1], player, &(struct karst_input){1, {3}}, &error));
    MUST(karst_net_say(nets[1], player, "hello", &error));
    pass_seconds(2);
    show_member("guest", nets[1]);
    int64_t confirmed, predicted;
    MUST(karst_field(karst_net_confirmed(nets[0]), "walkers[1].far", &confirmed, &error));
    MUST(karst_field(karst_net_predicted(nets[1]), "walkers[1].far", &predicted, &error));
    printf("bo is at %" PRId64 " and %" PRId64 "\n", confirmed, predicted);

    karst_net_remove_player(nets[1], player);
    karst_net_leave(nets[1]);
    MUST(karst_net_move(nets[0], 7, &error));
    pass_seconds(5);
    show_member("moved", nets[0]);
    show_member("left", nets[1]);
}

/* A socket that sends itself a datagram. */
static void use_udp(void)
{
    char place[32];
    struct karst_udp *udp = NULL;
    for (int port = 47170; port < 47270 && !udp; port++) {
        snprintf(place, sizeof place, "127.0.0.1:%d", port);
        karst_udp_open(place, &udp, &error);
    }
    struct karst_address address;
    MUST(udp ? karst_udp_address(place, &address, &error) : KARST_SYSTEM);
    karst_udp_send(udp, &address, "?", 1);
    struct pollfd wait = {karst_udp_descriptor(udp), POLLIN, 0};
    int before = poll(&wait, 1, 60000);
    karst_udp_receive(udp, nets[0], now_us);
    printf("datagrams: %d, and then %d\n", before, poll(&wait, 1, 0));
    karst_udp_close(udp);
    karst_udp_close(NULL);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    load(argv[1]);
    use_helpers();
    read_fields_and_actions();
    copy_and_restore(argv[2]);
    resume_seek_and_branch();
    render();
    learn(argv[2]);
    share_a_world();
    use_udp();
    karst_net_close(nets[0]);
    karst_net_close(nets[1]);
    return 0;
}
