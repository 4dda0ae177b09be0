/* What `karst diff` finds of two recordings, as the page that shows them side by side takes it.
 * page_model.d.ts has the shape. */
#ifndef REPLAY_VIEW_FINDINGS_H
#define REPLAY_VIEW_FINDINGS_H

#include <jansson.h>

#include "replay/diff/result.h"

json_t *json_of_findings(const struct diff *diff);

#endif
