/* Settings as this machine's own user gives them, in flags and settings files. Only here is a
 * setting's value ever taken for a path. The texts that are read last until the program ends. */
#ifndef CLI_BASE_FILE_SETTING_H
#define CLI_BASE_FILE_SETTING_H

#include "core/base.h"

bool file_setting_is(const struct karst_game *game, const char *key);
/* As setup_set(), but it reads a file. A relative path starts from the folder of the file `beside`,
 * or with "" from the current one. */
enum karst_status file_setting_set(struct karst_setup *setup, const char *key, const char *value,
                                   const char *beside, struct karst_error *error);
/* Makes a set-up's file last as long, so that the set-up can outlive the run that it came from. */
enum karst_status file_setting_keep(struct karst_setup *setup, struct karst_error *error);

#endif
