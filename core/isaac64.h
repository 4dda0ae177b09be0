/* ISAAC64 beyond what karst.h has of it. */
#ifndef CORE_ISAAC64_H
#define CORE_ISAAC64_H

#include "core/karst.h"

/* Seeds a generator with the first two words of its key. The rest are zeros. */
void isaac64_key(struct karst_isaac64 *generator, uint64_t first, uint64_t second);

#endif
