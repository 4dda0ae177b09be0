/* What a radio module says to its driver. */
#include "core/radio/driver.h"
#include "tests/fuzz/common/fuzz.h"

static void check_reply(const struct module_reply *reply)
{
    INSIST(reply->kind != REPLY_FRAME || reply->frame.size <= sizeof reply->frame.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct module_driver *const drivers[] = {&waveshare_driver, &rnode_driver, &rylr_driver};
    for (size_t d = 0; d < COUNT(drivers); d++) {
        struct reply_parser parser = {0};
        struct module_reply reply;
        for (size_t i = 0; i < size; i++)
            if (drivers[d]->parse(&parser, data[i], &reply))
                check_reply(&reply);
        if (parser_flush(&parser, &reply))
            check_reply(&reply);
    }
    return 0;
}
