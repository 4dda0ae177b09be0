/* An entry is a recording that has been checked for a board. The uploader and the server both
 * check it, by the same code.
 *
 * What comes out is a fresh recording of just the game and its signatures. Chat, a party member's
 * own records and evidence are left behind, so they are neither sent nor published. */
#ifndef REPLAY_SCORES_ENTRY_H
#define REPLAY_SCORES_ENTRY_H

#include "recorder/writer.h"
#include "replay/playback/playback.h"

enum { ENTRY_MAX_UPLOAD = 1 << 20, DIGEST_HEX_SIZE = 2 * DIGEST_SIZE + 1 };

struct entry {
    struct playback game; /* at its end */
    struct writer copy;   /* in memory */
    char digest[DIGEST_HEX_SIZE];
    struct buffer unpacked;
};

/* A game that a board does not take is KARST_REFUSED, with a reason such as "its seed was chosen".
 * Close the entry whatever happens. */

enum karst_status entry_read(struct entry *entry, const char *path,
                             const struct karst_game *const *games, struct karst_error *error);
/* A recording, plain or as one zstd frame, which may take so much processor time to replay. The
 * bytes must outlive the entry. */
enum karst_status entry_receive(struct entry *entry, const struct buffer *upload,
                                const struct karst_game *const *games, int64_t limit_ms,
                                struct karst_error *error);
void entry_close(struct entry *entry);

/* Puts the copy on the disk under `path`, whole or not at all, and replaces what was there. */
enum karst_status entry_save(const struct entry *entry, const char *path,
                             struct karst_error *error);

#endif
