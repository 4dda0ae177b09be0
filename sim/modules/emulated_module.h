/* An emulated module: the part that all families share, and the table that each fills in.
 *
 * The firmwares follow what makers and owners have written of the real ones. They share no code
 * with the drivers in core/radio, so that a mistake there is not repeated here. */
#ifndef SIM_MODULES_EMULATED_MODULE_H
#define SIM_MODULES_EMULATED_MODULE_H

#include "core/radio/band.h"
#include "sim/modules/quirks.h"

enum { EMULATED_QUEUE = 24, EMULATED_REGISTERS = 16, PACKET_MAX = 255 };

struct lora_packet {
    uint8_t bytes[PACKET_MAX];
    size_t size;
    int64_t ready_us; /* when it has crossed the serial line */
    int address;      /* that it is sent to */
    int sender;       /* the address that it comes from */
    int rssi_dbm, snr_db;
};

struct emulated_module {
    const struct firmware *firmware;
    const struct quirks *quirks;
    int64_t now_us;
    int64_t flash[EMULATED_REGISTERS]; /* the firmware's settings, which survive a reset */
    bool low_band;                     /* it is the 433 MHz model */

    /* The radio, as the firmware has set it. Only those on one network hear each other. */
    struct radio tuning;
    struct lora lora;
    int header_bytes, network, address;
    int64_t slot_us; /* of carrier sense; 0 for none */
    bool radio_on;

    /* Everything from here on is zeroed by a reset. */
    struct module_ram {
        int64_t dead_until_us, busy_until_us;
        int64_t timer_us; /* when the firmware wants its `timer` called; 0 for never */
        int64_t registers[EMULATED_REGISTERS];
        uint8_t input[1024];
        size_t input_size;
        bool commanding, in_frame, escaped, garbled;
        int to_lose; /* packets */
        struct lora_packet queue[EMULATED_QUEUE];
        int queued;
    } ram;

    uint8_t output[8192]; /* for the host */
    size_t output_size;
};

struct firmware {
    void (*factory)(struct emulated_module *device); /* fills in `flash` */
    void (*boot)(struct emulated_module *device);
    /* Takes what the host wrote, in the pieces in which it came. */
    void (*read)(struct emulated_module *device, const uint8_t *bytes, size_t size);
    void (*received)(struct emulated_module *device, const struct lora_packet *packet);
    /* These may be NULL. */
    void (*timer)(struct emulated_module *device);
    void (*missed)(struct emulated_module *device);
    void (*sent)(struct emulated_module *device);
};

extern const struct firmware waveshare_firmware, rnode_firmware, rylr_firmware;

/* Writes to the host. What the host does not collect in time is lost. */
void emulated_write(struct emulated_module *device, const void *bytes, size_t size);
void emulated_print(struct emulated_module *device, const char *format, ...) KARST_PRINTF(2, 3);
/* Queues a packet, to be sent once it has crossed the serial line. NULL if the queue is full. */
struct lora_packet *emulated_queue(struct emulated_module *device, const uint8_t *bytes,
                                   size_t size);
/* Sets `lora` from `tuning`, with Semtech's rule for a low data rate. */
void emulated_modulate(struct emulated_module *device, int coding, int preamble);

/* Reads `count` numbers with commas between, and returns what follows them; or NULL. */
const char *emulated_numbers(const char *text, int64_t *numbers, int count);

#endif
