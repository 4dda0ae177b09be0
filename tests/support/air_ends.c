#include "tests/support/air_ends.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/commands/flags/radio.h"
#include "core/dice.h"

struct loop ends_loop = {.clock = &system_clock};

static void on_link_event(void *context, const struct link_event *event)
{
    struct end *end = context;
    if (event->kind == LINK_FRAME) {
        end->last = *event->frame;
        end->frames++;
    } else {
        struct karst_text told = {end->told, sizeof end->told, strlen(end->told)};
        karst_say(&told, "%s\n", event->words);
    }
}

void end_close(struct end *end)
{
    link_close(&end->link);
}

static void release(void *end)
{
    end_close(end);
    free(end);
}

static struct end *attempt(const char *format, va_list list) KARST_PRINTF(1, 0);
static struct end *attempt(const char *format, va_list list)
{
    static const struct command command = {
        .name = "test", .usage = "", .flags = {link_flags, radio_flags}};
    char line[1024], *words[32];
    vsnprintf(line, sizeof line, format, list);
    int count = 0;
    for (char *word = strtok(test_format("%s", line), " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    struct args args;
    assert_ok(args_parse(&args, &command, count, words, &test_error));
    struct end *end = test_defer(release, calloc(1, sizeof *end));
    struct link_options options;
    if (link_read_flags(&options, &args, &test_error) ||
        link_open(&end->link, &ends_loop, &options, (struct link_listener){on_link_event, end},
                  &test_error))
        end_close(end);
    return end;
}

struct end *end_open(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    struct end *end = attempt(format, list);
    va_end(list);
    if (!end->link.paths)
        fail_msg("%s", test_error.message);
    return end;
}

const char *end_trouble(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    struct end *end = attempt(format, list);
    va_end(list);
    require(!end->link.paths);
    return test_error.message;
}

void ends_serve(int wait_ms)
{
    loop_once_until(&ends_loop, loop_now_us(&ends_loop) + wait_ms * MILLISECOND_US);
}

void assert_reaches(struct end *from, struct end *to, size_t size, unsigned first)
{
    uint8_t frame[MODULE_MAX_FRAME];
    for (size_t i = 0; i < size; i++)
        frame[i] = (uint8_t)(first + i);
    to->last.size = 0;
    int64_t start_us = loop_now_us(&ends_loop), again_us = 0;
    while (to->last.size != size || memcmp(to->last.bytes, frame, size) != 0) {
        require(loop_now_us(&ends_loop) < start_us + 60 * SECOND_US);
        bool idle = !link_radio(&from->link) || radio_port_wait_us(&from->link.port, size) == 0;
        if (idle && loop_now_us(&ends_loop) >= again_us &&
            link_send(&from->link, LINK_TCP, frame, size) +
                link_send(&from->link, LINK_RADIO, frame, size))
            again_us = loop_now_us(&ends_loop) + 600 * MILLISECOND_US;
        ends_serve(5);
    }
}

static long peak_resident_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

void pour_noise(int fd, size_t size, unsigned highest)
{
    struct karst_dice dice = karst_dice_open(size, 0);
    long before_kib = peak_resident_kib();
    for (size_t poured = 0; poured < size; ends_serve(0)) {
        uint8_t noise[2048];
        for (size_t i = 0; i < sizeof noise; i++)
            noise[i] = (uint8_t)karst_below(&dice, highest + 1);
        ssize_t written = write(fd, noise, sizeof noise);
        require(written >= 0 || errno == EAGAIN);
        poured += max64(written, 0);
    }
    assert_in_range(peak_resident_kib() - before_kib, 0, 512);
}
