/* The smallest user of libkarst, built for other processors: prints each recording's status, its
 * digest, and a sum of the hash after every step of its first game. It also says if ISAAC64 is
 * wrong, which no golden recording would show. */
#include <inttypes.h>
#include <karst.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/isaac64_outputs.h"

static uint64_t sum_of_hashes(const char *path)
{
    struct karst_session *session;
    uint64_t sum = 0;
    bool more = karst_replay(path, karst_games(), 0, &session, NULL) == KARST_OK;
    while (more) {
        sum = sum * 31 + karst_hash(session);
        karst_next(session, &more, NULL);
    }
    karst_close(session);
    return sum;
}

int main(int argc, char **argv)
{
    if (isaac64_outputs_matched() != ISAAC64_KNOWN)
        printf("ISAAC64 gives other outputs here\n");
    for (int i = 1; i < argc; i++) {
        struct karst_report report = {.size = sizeof report};
        const char *slash = strrchr(argv[i], '/');
        enum karst_status status = karst_verify(argv[i], karst_games(), &report, NULL);
        printf("%s %s %" PRIu64 " ", slash ? slash + 1 : argv[i], karst_status_name(status),
               report.turns);
        for (size_t byte = 0; byte < sizeof report.digest; byte++)
            printf("%02x", report.digest[byte]);
        printf(" %016" PRIx64 "\n", sum_of_hashes(argv[i]));
    }
    return 0;
}
