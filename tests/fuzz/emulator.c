/* What a host writes to an emulated module, which a second one then hears. */
#include "sim/modules/emulator.h"

#include "core/radio/settle.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct emulator emulator;
    static const uint8_t open_session[] = {0x94, 0xc3, 0, 2, 0x18, 1};
    struct quirks quirks = quirks_standard();
    for (const struct module *module = modules; module < modules + MODULE_COUNT; module++) {
        struct radio radio = radio_on(&bands[3], module);
        INSIST(radio_settle(&radio, NULL) == KARST_OK);
        emulator_init(&emulator, 2, &radio, &quirks, 0, SECOND_US);
        emulator_advance(&emulator, SECOND_US);
        for (int node = 0; node < 2; node++)
            emulator_write(&emulator, node, open_session, sizeof open_session);
        emulator_advance(&emulator, 2 * SECOND_US);
        emulator_write(&emulator, 0, data, size);
        emulator_advance(&emulator, 60 * SECOND_US);
    }
    return 0;
}
