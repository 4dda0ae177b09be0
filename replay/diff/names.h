/* Names for machines and seats. Each macro gives unescaped text, valid until the end of the
 * enclosing block. */
#ifndef REPLAY_DIFF_NAMES_H
#define REPLAY_DIFF_NAMES_H

#include "core/text.h"
#include "replay/diff/result.h"

enum { NAME_ROOM = 1024 };

#define NAMED(function, ...) function((char[NAME_ROOM]){0}, __VA_ARGS__)

/* "seat 1 (bo)", a file's path, or "this build". */
#define WHO(diff, machine) NAMED(name_machine, diff, machine)
/* "here", "on seat 1", "in b.karst" or "in this build". */
#define WHERE(diff, side) NAMED(name_place, diff, side)
/* "seat 1 (bo) and seat 2 (cy)" */
#define SEATS(diff, seats) NAMED(name_seats, diff, seats)

const char *name_machine(char *room, const struct diff *diff, const struct diff_machine *machine);
const char *name_place(char *room, const struct diff *diff, int side);
const char *name_seats(char *room, const struct diff *diff, unsigned seats);

#endif
