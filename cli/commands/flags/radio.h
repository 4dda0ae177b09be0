/* The RADIO flags, which mean the same to every command. */
#ifndef CLI_COMMANDS_FLAGS_RADIO_H
#define CLI_COMMANDS_FLAGS_RADIO_H

#include "cli/args.h"
#include "core/radio/band.h"

/* --band, --module, --sf, --bw, --freq, --power, --antenna-dbi */
extern const struct flag radio_flags[];

/* Lays those that were given over `radio`, which starts as radio_on() of the command's defaults.
 * Either default may be NULL. The result is not settled yet. */
enum karst_status radio_read_flags(struct radio *radio, const struct args *args,
                                   struct karst_error *error);

#endif
