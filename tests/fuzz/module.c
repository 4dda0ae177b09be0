/* What a radio module says to its driver, and what a mesh node's report then leads to. */
#include <string.h>

#include "core/party/party.h"
#include "core/radio/follow.h"
#include "core/radio/pace.h"
#include "core/radio/probe.h"
#include "core/text.h"
#include "tests/fuzz/common/fuzz.h"

/* Whatever is followed must be fit to show, and to play with. */
static void follow(const struct module *module, const struct node_report *report,
                   const struct band *band)
{
    char words[4096];
    struct karst_text text = TEXT(words);
    struct radio radio = radio_on(band, module), node = radio_on(NULL, module);
    if (driver_of(module)->read_report(report, &node, &text, NULL) != KARST_OK ||
        follow_node(&radio, node, &text, NULL) != KARST_OK)
        return;
    radio_describe(&text, &radio);
    INSIST(text_is_utf8(words) && !strchr(words, '\x1b'));
    INSIST(radio.duty_permille > 0 && radio.duty_permille <= radio.band->duty_permille);
    INSIST(radio.channel_index >= 0 && radio.channel_index < MESH_CHANNELS);
    INSIST(radio_airtime_us(&radio, radio_max_frame(&radio)) > 0);
    if (party_check_radio(&radio, NULL) == KARST_OK)
        pace_describe(&text, &radio);
}

static void check_reply(const struct module *module, const struct reply_parser *parser,
                        const struct module_reply *reply)
{
    INSIST(reply->kind != REPLY_FRAME || reply->frame.size <= sizeof reply->frame.bytes);
    for (int i = 0; i <= BAND_COUNT && reply->kind == REPLY_REPORT; i++)
        follow(module, &parser->report, i < BAND_COUNT ? &bands[i] : NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (const struct module *module = modules; module < modules + MODULE_COUNT; module++) {
        struct reply_parser parser = {0};
        struct module_reply reply;
        for (size_t i = 0; i < size; i++)
            if (driver_of(module)->parse(&parser, data[i], &reply))
                check_reply(module, &parser, &reply);
        if (parser_flush(&parser, &reply))
            check_reply(module, &parser, &reply);
    }
    return 0;
}
