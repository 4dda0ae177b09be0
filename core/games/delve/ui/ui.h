/* Delve on a screen. */
#ifndef CORE_GAMES_DELVE_UI_UI_H
#define CORE_GAMES_DELVE_UI_UI_H

#include "core/karst_ui.h"

extern const struct karst_ui delve_ui;

#endif
