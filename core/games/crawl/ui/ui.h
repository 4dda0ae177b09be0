#ifndef CRAWL_UI_UI_H
#define CRAWL_UI_UI_H

#include "core/karst_ui.h"

extern const struct karst_ui crawl_ui;

#endif
