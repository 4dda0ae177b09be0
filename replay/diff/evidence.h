/* What the recordings of a party hold about a divergence, and reading a snapshot as plain values.
 */
#ifndef REPLAY_DIFF_EVIDENCE_H
#define REPLAY_DIFF_EVIDENCE_H

#include "core/party/evidence.h"
#include "recorder/reader.h"

/* Far more than the members of one party have to say. Anything further is passed over. */
enum { TESTIMONY_MAX_HEARD = 256, TESTIMONY_MAX_EVIDENCE = 64 };

/* Zeroed, it is empty. */
struct testimony {
    struct heard heard[TESTIMONY_MAX_HEARD];
    size_t heard_count;
    struct evidence evidence[TESTIMONY_MAX_EVIDENCE];
    struct buffer bytes[TESTIMONY_MAX_EVIDENCE]; /* that the evidence points into */
    size_t evidence_count, evidence_bytes;
};

/* Adds what a file holds. It is read to its end, so damage anywhere in it comes to light. */
enum karst_status testimony_read(struct testimony *testimony, const char *path,
                                 struct karst_error *error);
void testimony_free(struct testimony *testimony);

/* The values in a snapshot, unchecked: a peer's may be out of range, and that is worth showing.
 * False unless it holds exactly `count`. */
bool snapshot_values(struct cursor snapshot, int64_t *values, uint32_t count);

#endif
