/* A party's panel as the page takes it: see Party in cli/web/page/types.d.ts. */
#ifndef CLI_WEB_PARTY_JSON_H
#define CLI_WEB_PARTY_JSON_H

#include <jansson.h>

#include "replay/screen/screen.h"

/* It is null for NULL. */
json_t *json_of_party(const struct party_panel *party);

#endif
