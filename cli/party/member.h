/* A member of a live party, as a source on the event loop. */
#ifndef CLI_PARTY_MEMBER_H
#define CLI_PARTY_MEMBER_H

#include "cli/party/live.h"

/* Takes a zeroed `live` whose plan is filled in. Opens the recording, the link and the keys, which
 * may turn the loop and ask for a passphrase. Close the member whatever happens. */
enum karst_status member_open(struct live_party *live, struct loop *loop,
                              struct karst_error *error);
/* Takes over a screen, and enters the lobby or the resumed game. Turn the loop until `stopped`, and
 * then look at `status`. */
enum karst_status member_enter(struct live_party *live, struct screen *screen,
                               struct karst_error *error);
void member_close(struct live_party *live);

#endif
