/* What differs between families of module: the commands that set one up, how a frame is handed
 * to it, and how its replies are parsed. Drivers work on plain bytes. They keep no time and do
 * no I/O. */
#ifndef CORE_RADIO_DRIVER_H
#define CORE_RADIO_DRIVER_H

#include "core/bytes.h"
#include "core/radio/band.h"

enum reply_kind {
    REPLY_OK,
    REPLY_ERROR, /* `number` is its code, if it has one */
    REPLY_BUSY,  /* the frame was not taken, but will be soon */
    REPLY_VALUE,
    REPLY_FRAME,
    REPLY_ESCAPED,   /* the echo of +++ */
    REPLY_IDENTITY,  /* `module` says which, or is NULL if only the family is known */
    REPLY_PREAMBLE,  /* `number` is the symbols that it really sends */
    REPLY_RESTARTED, /* it has lost its settings */
};

struct module_reply {
    enum reply_kind kind;
    char key[16];   /* of a value */
    char text[32];  /* the value, for people */
    int64_t number; /* the value; each further item of a list takes two more decimal places */
    const struct module *module;
    struct radio_frame frame;
};

/* Zeroed, a parser is between replies. */
struct reply_parser {
    uint8_t bytes[320];
    size_t size;
    size_t counted;           /* bytes still to come that a length field has announced */
    bool escaped;             /* the last byte changes the meaning of the next */
    bool holding;             /* `held` lacks only its end */
    struct module_reply held; /* a reply that comes in parts */
};

struct module_command {
    uint8_t bytes[40];
    size_t size;
};

/* A setting with no `ask` is written once and not read back; one with no `set` is only checked. */
struct module_setting {
    char what[48]; /* for people: "SF9" */
    char key[16];
    struct module_command ask, set;
    int64_t low, high; /* the replies that are right */
};

struct setup_script {
    struct module_setting settings[16];
    int count;
};

struct module_driver {
    void (*write_script)(const struct radio *radio, struct setup_script *script);
    void (*put_frame)(struct buffer *out, const uint8_t *frame, size_t size);
    /* Takes one byte of anything. True when that completes a reply. */
    bool (*parse)(struct reply_parser *parser, uint8_t byte, struct module_reply *reply);

    struct module_command identify; /* is answered with REPLY_IDENTITY */
    struct module_command commit;   /* ends the set-up, and is answered with REPLY_OK */
    struct module_command shutdown;
    int commit_ms;      /* how long the module may then ignore its host */
    bool confirms_send; /* with REPLY_OK */
};

extern const struct module_driver waveshare_driver, rnode_driver, rylr_driver;

/* The line has gone quiet: forgets any part of a reply. True if a whole frame was still held. */
bool parser_flush(struct reply_parser *parser, struct module_reply *reply);

/* ---- For the drivers ---- */

/* clang-format off */
#define MODULE_COMMAND(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

/* Adds a byte. Input that is too long to be a reply is discarded. */
void parser_keep(struct reply_parser *parser, uint8_t byte);

struct module_setting *script_add(struct setup_script *script, const char *key, int64_t wanted,
                                  const char *what, ...) KARST_PRINTF(4, 5);
/* Makes it a setting that AT+KEY? reads and AT+KEY=VALUE writes. A NULL value is the one wanted. */
void setting_by_at(struct module_setting *setting, const char *value);
/* Reads a number of 1 to `max_digits` digits, and returns what follows it; or NULL. */
const char *scan_digits(const char *at, size_t max_digits, int64_t *number);
/* Reads "+KEY=1,2,3". */
bool reply_from_at(const char *line, struct module_reply *reply);

#endif
