/* What differs between families of module: the words that set one up, how a frame is handed to it,
 * and how its replies read. Drivers work on plain bytes. They keep no time and do no I/O. */
#ifndef CORE_RADIO_DRIVER_H
#define CORE_RADIO_DRIVER_H

#include "cli/io/link_event.h"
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

struct reply {
    enum reply_kind kind;
    char key[16];   /* of a value */
    char text[32];  /* the value, for people */
    int64_t number; /* the value; each further item of a list takes two more decimal places */
    const struct module *module;
    struct link_frame frame;
};

/* Zeroed, a parser is between replies. */
struct parser {
    uint8_t bytes[320];
    size_t size;
    size_t counted;    /* bytes still to come that a length field has announced */
    bool escaped;      /* the last byte changes the meaning of the next */
    bool holding;      /* `held` lacks only its end */
    struct reply held; /* a reply that comes in parts */
};

struct order {
    uint8_t bytes[40];
    size_t size;
};

/* With no `ask` it is set once and taken on trust; with no `set` it is only checked. */
struct setting {
    char what[48]; /* for people: "SF9" */
    char key[16];
    struct order ask, set;
    int64_t low, high; /* the replies that are right */
};

struct script {
    struct setting settings[16];
    int count;
};

struct driver {
    void (*write_script)(const struct radio *radio, struct script *script);
    void (*put_frame)(struct buffer *out, const uint8_t *frame, size_t size);
    /* Takes one byte of anything. True when that completes a reply. */
    bool (*parse)(struct parser *parser, uint8_t byte, struct reply *reply);

    struct order identify; /* is answered with REPLY_IDENTITY */
    struct order commit;   /* ends the set-up, and is answered with REPLY_OK */
    struct order farewell;
    int commit_ms;      /* how long the module may then be deaf to its host */
    bool confirms_send; /* with REPLY_OK */
};

extern const struct driver waveshare_driver, rnode_driver, rylr_driver;
const struct driver *driver_of(const struct module *module);

/* The line has gone quiet: forgets any part of a reply. True if a whole frame was still held. */
bool parser_rest(struct parser *parser, struct reply *reply);

/* ---- For the drivers ---- */

/* clang-format off */
#define ORDER(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

/* Adds a byte. What is too long to be a reply is forgotten. */
void parser_keep(struct parser *parser, uint8_t byte);

struct setting *script_add(struct script *script, const char *key, int64_t wanted, const char *what,
                           ...) KARST_PRINTF(4, 5);
/* Makes it a setting that AT+KEY? reads and AT+KEY=VALUE writes. A NULL value is the one wanted. */
void setting_by_at(struct setting *setting, const char *value);
/* Reads "+KEY=1,2,3". */
bool reply_from_at(const char *line, struct reply *reply);

#endif
