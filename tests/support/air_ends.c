#include "tests/support/air_ends.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/commands/flags/radio.h"
#include "core/dice.h"

enum { MAX_ENDS = 16 };
static struct end *ends[MAX_ENDS];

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
    for (int i = 0; i < MAX_ENDS; i++)
        ends[i] = ends[i] == end ? NULL : ends[i];
    link_close(end->link);
    end->link = NULL;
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
    if (link_read_flags(&options, &args, &test_error) == KARST_OK)
        link_open(&end->link, &options, (struct link_listener){on_link_event, end}, &test_error);
    return end;
}

struct end *end_open(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    struct end *end = attempt(format, list);
    va_end(list);
    if (!end->link)
        fail_msg("%s", test_error.message);
    int place = 0;
    while (ends[place])
        require(++place < MAX_ENDS);
    return ends[place] = end;
}

const char *end_trouble(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    struct end *end = attempt(format, list);
    va_end(list);
    require(!end->link);
    return test_error.message;
}

void ends_serve(int wait_ms)
{
    struct pollfd fds[MAX_ENDS * LINK_MAX_FDS];
    int count = 0;
    for (int i = 0; i < MAX_ENDS; i++)
        count += ends[i] ? link_watch(ends[i]->link, fds + count, &wait_ms) : 0;
    poll(fds, count, wait_ms);
    for (int i = 0; i < MAX_ENDS; i++)
        if (ends[i])
            link_serve(ends[i]->link);
}

void assert_reaches(struct end *from, struct end *to, size_t size, unsigned first)
{
    uint8_t frame[MODULE_MAX_FRAME];
    for (size_t i = 0; i < size; i++)
        frame[i] = (uint8_t)(first + i);
    to->last.size = 0;
    int64_t start_us = link_now_us(), again_us = 0;
    while (to->last.size != size || memcmp(to->last.bytes, frame, size) != 0) {
        require(link_now_us() < start_us + 60 * SECOND_US);
        bool idle = !link_radio(from->link) || link_radio_wait_us(from->link, size) == 0;
        if (idle && link_now_us() >= again_us && link_send(from->link, LINK_ALL, frame, size))
            again_us = link_now_us() + 600 * MILLISECOND_US;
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
    struct karst_dice dice = dice_open(size, 0);
    long before_kib = peak_resident_kib();
    for (size_t poured = 0; poured < size; ends_serve(0)) {
        uint8_t noise[2048];
        for (size_t i = 0; i < sizeof noise; i++)
            noise[i] = (uint8_t)karst_below(&dice, highest + 1);
        ssize_t written = write(fd, noise, sizeof noise);
        require(written >= 0 || errno == EAGAIN);
        poured += most(written, 0);
    }
    assert_in_range(peak_resident_kib() - before_kib, 0, 512);
}
