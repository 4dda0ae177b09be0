/* The releases that are frozen in tests/compat. */
#ifndef TESTS_SUPPORT_RELEASES_H
#define TESTS_SUPPORT_RELEASES_H

/* Calls `check` with the name of each, in an empty folder that is also its home. Shell commands
 * find the release's folder in $frozen, and what mk/compat.mk has built from it in $built. */
void for_each_release(void (*check)(const char *release));

/* Sets those two variables for one release. */
void choose_release(const char *release);

#endif
