/* Each file in tests/fuzz is a libFuzzer target for one parser. */
#ifndef TESTS_FUZZ_COMMON_FUZZ_H
#define TESTS_FUZZ_COMMON_FUZZ_H

#include <stdlib.h>

#include "core/run.h"
#include "replay/diff/log_reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What must hold of whatever a parser accepts. */
#define INSIST(condition) ((condition) ? (void)0 : abort())

/* One of a few set-ups of karst's own games, at turn 0. Runs are kept from call to call. */
struct run *fuzz_run(uint8_t choice);
/* Does with a run all that a screen would. */
void fuzz_show(struct run *run, const struct step *step);
/* The path of a scratch file, one of two, that now holds these bytes. */
const char *fuzz_file(int which, const uint8_t *data, size_t size);
/* Opens what comes before and after a form feed as two logs; without one, both are all of it. The
 * readers must be closed whatever this returns. */
bool fuzz_logs(struct log_reader readers[2], const uint8_t *data, size_t size);

#endif
