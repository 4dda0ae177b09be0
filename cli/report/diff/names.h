/* What a report calls things. Each macro gives raw text, until the end of the enclosing block. */
#ifndef CLI_REPORT_DIFF_NAMES_H
#define CLI_REPORT_DIFF_NAMES_H

#include "core/text.h"
#include "replay/diff/diff.h"

enum { NAME_ROOM = 1024 };

#define NAMED(function, ...) function((char[NAME_ROOM]){0}, __VA_ARGS__)

/* "seat 1 (bo)", a file's path, or "this build". */
#define WHO(diff, account) NAMED(name_account, diff, account)
/* "here", "on seat 1", "in b.karst" or "in this build". */
#define WHERE(diff, side) NAMED(name_place, diff, side)
/* "seat 1 (bo) and seat 2 (cy)" */
#define SEATS(diff, seats) NAMED(name_seats, diff, seats)
#define FIELD(diff, index) NAMED(name_field, diff, index)
/* "deal(rules.c:41)" */
#define SITE(draw) NAMED(name_site, draw)

const char *name_account(char *room, const struct diff *diff, const struct account *account);
const char *name_place(char *room, const struct diff *diff, int side);
const char *name_seats(char *room, const struct diff *diff, unsigned seats);
const char *name_field(char *room, const struct diff *diff, uint32_t index);
const char *name_site(char *room, const struct draw *draw);

/* Where the two sides' steps differ: each seat's input, or else the steps as a whole. Returns how
 * many of `terms` it filled. */
int name_inputs(const struct diff *diff, struct term terms[KARST_MAX_SEATS]);

#endif
