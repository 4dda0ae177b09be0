/* Verifies a batch on many threads, with the very result of verify_file().
 *
 * Each thread has a playback of its own, and the games are the trials of sim/batch.h. The threads
 * vouch only for sound games. At the first trouble of any kind, the end of the file included, the
 * caller's playback goes on alone from the last of those, so it is that one which reports. */
#ifndef SIM_VERIFY_THREADS_H
#define SIM_VERIFY_THREADS_H

#include "replay/playback/verify.h"

/* Takes a playback that has just been opened, of any kind of recording. `paranoid` adds the
 * self-check. */
struct verdict verify_on_threads(struct playback *p, bool paranoid, int threads);

#endif
