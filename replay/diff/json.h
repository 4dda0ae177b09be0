/* The results of the comparisons as JSON. docs/diff.md lists the keys. */
#ifndef REPLAY_DIFF_JSON_H
#define REPLAY_DIFF_JSON_H

#include "replay/diff/audit/audit.h"
#include "replay/diff/logs/logs.h"
#include "replay/diff/result.h"
#include "replay/diff/states.h"
#include "replay/diff/trace_set.h"
#include "replay/text/json.h"

json_t *json_of_diff(const struct diff *diff);
json_t *json_of_states_diff(const struct states_diff *diff);
json_t *json_of_trace_set(const struct trace_set *set);
json_t *json_of_logs_diff(const struct logs_diff *diff);
json_t *json_of_audit(const struct audit *audit);

#endif
