/* An emulated module: the part that all families share, and the table that each fills in.
 *
 * The firmwares follow what makers and owners have written of the real ones. They share no code
 * with the drivers in core/radio but the protobuf wire format, so that a mistake there is not
 * repeated here. */
#ifndef SIM_MODULES_EMULATED_MODULE_H
#define SIM_MODULES_EMULATED_MODULE_H

#include "core/dice.h"
#include "core/radio/radio.h"
#include "sim/modules/quirks.h"

enum { EMULATED_QUEUE = 24, EMULATED_REGISTERS = 16, PACKET_MAX = 255 };

/* The secrets that an emulated mesh node gives to its host, as a real one does. */
#define EMULATED_CHANNEL_KEY "secret-chan-key!"
#define EMULATED_NODE_KEY "secret-key-of-an-emulated-node-0"
#define EMULATED_WIFI_PASSWORD "secret-wifi-password"
enum { EMULATED_PIN = 918273, EMULATED_LATITUDE = 457654321 };

struct lora_packet {
    uint8_t bytes[PACKET_MAX];
    size_t size;
    int64_t ready_us; /* when it has crossed the serial line */
    int address;      /* that it is sent to */
    int sender;       /* the address that it comes from */
    int rssi_dbm, snr_db;
    enum { PACKET_WHOLE, PACKET_FIRST_HALF, PACKET_SECOND_HALF } part;
};

/* The latest values that a node has seen. */
struct recent {
    uint64_t values[160];
    size_t count;
};

/* What a reset clears in a mesh node. */
struct node_ram {
    int64_t boot_us;
    struct recent from_host, from_air;
    int refusals; /* for a full queue, so far */

    /* Meshtastic. */
    uint8_t unseen[1024]; /* from the host, while it is not looking */
    size_t unseen_size;
    int64_t alert_until_us, host_us; /* the second is the time of the host's last frame */
    bool is_shaking_hands, is_configured;
    int step;
    uint32_t nonce;
    int64_t minute, minutes_us[60]; /* its airtime, by the minute */
};

struct emulated_module {
    const struct firmware *firmware;
    const struct quirks *quirks;
    struct karst_dice *dice;
    int index; /* among the emulator's modules */
    bool is_on_tcp;
    int unread; /* messages that a mesh node holds for its owner */
    int64_t now_us;
    int64_t flash[EMULATED_REGISTERS]; /* the firmware's settings, which survive a reset */
    bool low_band;                     /* it is the 433 MHz model */

    /* The radio, as the firmware has set it. Only those on one network hear each other. */
    struct radio tuning;
    struct lora lora;
    int header_bytes, network, address;
    bool radio_on;
    bool empties_queue; /* after one wait, its packets go back to back */
    int64_t last_airtime_us;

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
        struct lora_packet first_half; /* that it has received */
        struct node_ram node;
    } ram;

    uint8_t output[8192]; /* for the host */
    size_t output_size;
};

/* What a module that wants to send knows of the channel. */
struct carrier {
    int64_t free_us;                  /* when it is next free, which may be now */
    int own_percent, channel_percent; /* see load.h */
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
    /* When its next packet may go. It is asked again then, if the channel is busy. */
    int64_t (*send_at)(struct emulated_module *device, const struct carrier *carrier);
    /* Queues a packet such as a stranger would send. */
    void (*chatter)(struct emulated_module *device);
};

extern const struct firmware waveshare_firmware, rnode_firmware, rylr_firmware, meshtastic_firmware,
    meshcore_firmware;

/* Writes to the host. What the host does not collect in time is lost. */
void emulated_write(struct emulated_module *device, const void *bytes, size_t size);
void emulated_print(struct emulated_module *device, const char *format, ...) KARST_PRINTF(2, 3);
/* Queues a packet, to be sent once it has crossed the serial line. NULL if the queue is full. */
struct lora_packet *emulated_queue(struct emulated_module *device, const uint8_t *bytes,
                                   size_t size);
void emulated_dequeue(struct emulated_module *device, int index);
/* Whether a mesh node, whose queue holds so many, takes its host's next packet. */
bool emulated_has_room(struct emulated_module *device, int capacity);
/* Whether a value is among the last `depth`. If not, it now is. */
bool recent_has(struct recent *recent, size_t depth, uint64_t value);

/* Sets `lora` from `tuning`, with Semtech's rule for a low data rate. */
void emulated_modulate(struct emulated_module *device, int coding, int preamble);

/* Reads `count` numbers with commas between, and returns what follows them; or NULL. */
const char *emulated_numbers(const char *text, int64_t *numbers, int count);

#endif
