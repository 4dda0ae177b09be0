/* Reads the hashes and evidence that a party's members recorded about a divergence. */
#ifndef REPLAY_DIFF_EVIDENCE_H
#define REPLAY_DIFF_EVIDENCE_H

#include "core/party/evidence.h"
#include "recorder/reader.h"

/* These are far above what one party records. Anything beyond them is ignored. */
enum { PARTY_EVIDENCE_MAX_HASHES = 256, PARTY_EVIDENCE_MAX_RECORDS = 1024 };

/* Zeroed, it is empty. */
struct party_evidence {
    struct heard heard[PARTY_EVIDENCE_MAX_HASHES];
    size_t heard_count;
    struct evidence evidence[PARTY_EVIDENCE_MAX_RECORDS];
    struct buffer bytes[PARTY_EVIDENCE_MAX_RECORDS]; /* that the evidence points into */
    size_t evidence_count, evidence_bytes;
};

/* Adds a file's records. The file is read to its end, so damage anywhere in it is reported. */
enum karst_status party_evidence_read(struct party_evidence *party, const char *path,
                                      struct karst_error *error);
void party_evidence_free(struct party_evidence *party);

/* Reads the values in a snapshot without checking their ranges, since a peer's value that is out of
 * range is worth showing. Returns false unless there are exactly `count`. */
bool snapshot_values(struct cursor snapshot, int64_t *values, uint32_t count);

/* A draw's call site, as in "deal(rules.c:41)", valid until the end of the enclosing block. */
#define DRAW_SITE(draw) draw_site((char[1024]){0}, 1024, draw)
const char *draw_site(char *room, size_t size, const struct draw *draw);

#endif
