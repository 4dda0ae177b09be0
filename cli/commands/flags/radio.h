/* The flags of radios and links, which mean the same to every command. */
#ifndef CLI_COMMANDS_FLAGS_RADIO_H
#define CLI_COMMANDS_FLAGS_RADIO_H

#include "cli/commands/flags/args.h"
#include "cli/io/link.h"

/* --band, --module, --sf, --bw, --freq, --power, --antenna-dbi, --preset, --cr, --firmware */
extern const struct flag radio_flags[];

/* Applies those that were given to `radio`, which starts as radio_on() of the command's
 * defaults. Either default may be NULL. The result is not settled yet. */
enum karst_status radio_read_flags(struct radio *radio, const struct args *args,
                                   struct karst_error *error);

/* --port, --channel, --listen, --connect. A command that has these also has radio_flags. */
extern const struct flag link_flags[];

enum karst_status link_read_flags(struct link_options *options, const struct args *args,
                                  struct karst_error *error);

#endif
