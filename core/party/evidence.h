/* What a party records when it diverges. core/bytes.h and core/step.h give the types.
 *
 *     heard      varint turn, u8 seat, u8 present, u8 1 if refused, u64 hash
 *     evidence   u8 seat, varint turn
 *                u8 0, or u8 1 and the step
 *                varint size, the snapshot before; varint size, the snapshot after
 *                to the end, each draw: varint bound, varint result, string function, string file,
 *                varint line
 *
 * A member records one `heard` for each other seat that it hears of, whether that agrees with it
 * or not, its own evidence, and the evidence of any member that could afford to send it. */
#ifndef CORE_PARTY_EVIDENCE_H
#define CORE_PARTY_EVIDENCE_H

#include "core/dice.h"
#include "core/step.h"

/* What one seat said of a turn. */
struct heard {
    uint32_t turn;
    int seat;
    unsigned present; /* the members then: a drop gives a turn a second hash */
    bool refused;     /* it would not play the turn, as its rules or its state forbid an input */
    uint64_t hash;    /* after the turn; if it refused, of its state as that stood */
};

void heard_encode(const struct heard *heard, struct buffer *out);
void heard_decode(struct cursor *in, struct heard *heard);

/* One member's own account of the turn. The cursors point into the encoded bytes. */
struct evidence {
    int seat;
    uint32_t turn;
    bool has_step;        /* not at turn 0 */
    struct step step;     /* the turn's inputs, or the leave that followed it */
    struct cursor before; /* run_snapshot() of the live state; empty at turn 0 */
    struct cursor after;  /* empty if the turn was never played, as an input was refused */
    struct cursor draws;  /* for evidence_next_draw() */
};

enum { EVIDENCE_MAX_SITE = 255 };

/* A draw, with room for the names that it points to. */
struct evidence_draw {
    struct draw draw;
    char function[EVIDENCE_MAX_SITE + 1], file[EVIDENCE_MAX_SITE + 1];
};

void evidence_encode(const struct evidence *evidence, struct buffer *out);
/* False unless all of it is well formed. Its snapshots are for run_restore() to check. */
bool evidence_decode(const void *bytes, size_t size, struct evidence *evidence);

/* Appends to the bytes that `draws` is to cover. */
void evidence_put_draw(const struct draw *draw, struct buffer *out);
/* False when there are no more. */
bool evidence_next_draw(struct cursor *draws, struct evidence_draw *next);

#endif
