/* Reads settings files, including the user's file, $XDG_CONFIG_HOME/karst/config. */
#ifndef CLI_COMMANDS_FLAGS_CONFIG_H
#define CLI_COMMANDS_FLAGS_CONFIG_H

#include "cli/commands/flags/args.h"
#include "core/setup.h"

/* Applies a settings file to a set-up. Its `rules` line is ignored if `has_preset`. */
enum karst_status config_apply(const char *path, struct karst_setup *setup, enum setup_use use,
                               bool has_preset, struct karst_error *error);

/* The rest are for live play only: the user's file never affects a simulation or a replay. */

/* --remember */
extern const struct flag remember_flags[];
/* --board URL */
extern const struct flag board_flags[];

/* Gives the command's flags the values that the user's file remembers (nick, skin, board, the
 * radio), where the command line has none. */
enum karst_status config_recall_flags(struct args *args, struct karst_error *error);
/* Call this after a command. If the command succeeded, this saves the values for --remember. If it
 * refused a value from the user's file, this adds the file and line to the error. It returns the
 * status to exit with. */
enum karst_status config_conclude(const struct args *args, enum karst_status status,
                                  struct karst_error *error);
/* Applies the settings that the user's file has for this game. */
enum karst_status config_recall_settings(struct karst_setup *setup, struct karst_error *error);

#endif
