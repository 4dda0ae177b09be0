/* What differs between families of module: the commands that set one up, how a frame is handed
 * to it, and how its replies are parsed. Drivers work on plain bytes. They keep no time and do
 * no I/O. */
#ifndef CORE_RADIO_DRIVER_H
#define CORE_RADIO_DRIVER_H

#include "core/bytes.h"
#include "core/radio/node_report.h"

enum reply_kind {
    /* The first four can be the answer to a frame. */
    REPLY_OK,
    REPLY_ERROR,     /* `number` is its code, if it has one */
    REPLY_BUSY,      /* the frame was not taken, but will be soon */
    REPLY_OVER_DUTY, /* the frame was not taken, and none will be for a while */
    REPLY_VALUE,
    REPLY_FRAME,
    REPLY_ESCAPED,   /* the echo of +++ */
    REPLY_IDENTITY,  /* `module` says which, or is NULL if only the family is known */
    REPLY_PREAMBLE,  /* `number` is the symbols that it really sends */
    REPLY_RESTARTED, /* it has lost its settings */
    REPLY_PROGRESS,  /* a part of a mesh node's report */
    REPLY_REPORT,    /* the parser's `report` is whole */
};

struct module_reply {
    enum reply_kind kind;
    char key[16];   /* of a value */
    char text[32];  /* the value, for people */
    int64_t number; /* the value; each further item of a list takes two more decimal places */
    const struct module *module;
    struct radio_frame frame; /* of the answer to a frame, only the id, if the module gives one */
    const char *trouble;      /* why a frame was not taken, as a sentence for people; or NULL */
};

enum { FRAMING_MAX_BODY = 512 };

/* Zeroed, a parser is between replies. */
struct reply_parser {
    uint8_t bytes[FRAMING_MAX_BODY + 8];
    size_t size;
    bool overflowed;          /* what is in `bytes` was too long for any reply */
    bool in_frame;            /* a delimiter has come, so `bytes` do not begin in mid-frame */
    size_t counted;           /* bytes still to come that a length field has announced */
    bool escaped;             /* the last byte changes the meaning of the next */
    bool holding;             /* `held` lacks only its end */
    struct module_reply held; /* a reply that comes in parts */
    struct node_report report;
};

struct module_command {
    uint8_t bytes[144];
    size_t size;
};

/* A setting with no `ask` is written once and not read back; one with no `set` is only checked. */
struct module_setting {
    char what[48]; /* for people: "SF9" */
    char key[16];
    struct module_command ask, set;
    int64_t low, high;                /* the replies that are right */
    const char *if_lower, *if_higher; /* what to do about a wrong reply; NULL for the usual */
    bool is_optional;                 /* a module may answer that it does not know it */
};

struct setup_script {
    struct module_setting settings[16];
    int count;
};

struct module_driver {
    /* NULL for a mesh node, which is never set up. */
    void (*write_script)(const struct radio *radio, struct setup_script *script);
    void (*put_frame)(struct buffer *out, const struct radio_frame *frame);
    /* Takes one byte of anything. True when that completes a reply. */
    bool (*parse)(struct reply_parser *parser, uint8_t byte, struct module_reply *reply);

    struct module_command identify; /* is answered with REPLY_IDENTITY */
    struct module_command commit;   /* ends the set-up, and is answered with REPLY_OK */
    struct module_command shutdown;
    int commit_ms;      /* how long the module may then ignore its host */
    bool confirms_send; /* with REPLY_OK */

    /* For a mesh node. */
    struct module_command query; /* is answered with REPLY_REPORT */
    const char *query_warning;   /* what its owner should know first, or NULL */
    enum karst_status (*read_report)(const struct node_report *report, struct radio *node,
                                     struct karst_text *cautions, struct karst_error *error);
    struct module_command poll; /* is written every `poll_s` */
    int poll_s;
};

extern const struct module_driver waveshare_driver, rnode_driver, rylr_driver, meshtastic_driver,
    meshcore_driver;

/* The line has gone quiet: forgets any part of a reply. True if a whole frame was still held. */
bool parser_flush(struct reply_parser *parser, struct module_reply *reply);

/* ---- For the drivers ---- */

/* clang-format off */
#define MODULE_COMMAND(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

#define NODE_QUEUE_IS_FULL \
    "The node's queue is full, because the mesh is busy. Frames go once there is room."

void parser_keep(struct reply_parser *parser, uint8_t byte);
/* Ends what has been kept, which stays in `bytes`, and returns its size. That is 0 if it was too
 * long to keep, so that no part of a stranger's long packet is ever read as a reply. */
size_t parser_end(struct reply_parser *parser);

/* A mesh node's frames: some fixed bytes, a u16 length, and a body. */
struct framing {
    const char *start;
    bool is_big_endian;
};

typedef bool body_reader(struct node_report *report, struct cursor body,
                         struct module_reply *reply);

void framing_put(struct buffer *out, const struct framing *framing, const struct buffer *body);
/* Skips whatever lies between frames. A whole body is given to `read` and then wiped, since it may
 * hold secrets. */
bool framing_take(struct reply_parser *parser, const struct framing *framing, uint8_t byte,
                  body_reader *read, struct module_reply *reply);

/* Makes it a REPLY_FRAME. False if no frame of ours has so many bytes, or so few. */
bool reply_with_frame(struct module_reply *reply, struct cursor bytes);

static inline int signed_byte(uint8_t byte)
{
    return byte > 127 ? byte - 256 : byte;
}

struct module_setting *script_add(struct setup_script *script, const char *key, int64_t wanted,
                                  const char *what, ...) KARST_PRINTF(4, 5);
/* Makes it a setting that AT+KEY? reads and AT+KEY=VALUE writes. A NULL value is the one wanted. */
void setting_by_at(struct module_setting *setting, const char *value);
/* Reads a number of 1 to `max_digits` digits, and returns what follows it; or NULL. */
const char *scan_digits(const char *at, size_t max_digits, int64_t *number);
/* Gives "2.7.26" as 207 and "v1.17.1" as 117; or 0. */
int scan_version(struct cursor text);
/* Reads "+KEY=1,2,3". */
bool reply_from_at(const char *line, struct module_reply *reply);

#endif
