/* Playing on with bots after /bots, on the same screen. */
#ifndef CLI_PARTY_BOT_TAKEOVER_H
#define CLI_PARTY_BOT_TAKEOVER_H

#include "cli/party/live.h"
#include "cli/play/local_game.h"

/* Takes a member that has stopped. Writes in `farewell` what to say once the screen has gone, and
 * leaves `game` for the caller to close after the member. */
enum karst_status bot_takeover(struct live_party *live, struct local_game *game,
                               struct karst_text *farewell, struct karst_error *error);

#endif
