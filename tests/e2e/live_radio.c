/* Real parties on the emulated modules of `karst air`, through the real libserialport. The air
 * runs in real time, so all the parties play at once, and each mishap waits for its cue. */
#include <poll.h>

#include "cli/loop/clock.h"
#include "core/radio/airtime.h"
#include "sim/modules/emulated_module.h"
#include "tests/support/air.h"
#include "tests/support/clock.h"
#include "tests/support/members.h"

enum { MAX_PARTIES = 16, CUE_MS = 240000, ROUNDS_A_NUDGE = 30 };

struct radio_party {
    const char *name, *module;
    struct member *members[4];
    const struct cue *cues; /* those still to come */
};

/* Once a member has printed something, on stdout or stderr, something is done. */
struct cue {
    int member;
    const char *text;
    void (*act)(struct radio_party *party);
    const char *nudge; /* a line that the member types now and then until it has */
};

static struct radio_party parties[MAX_PARTIES];
static int party_count;

static const char *const nicks[] = {"ana", "bo", "cy", "dee"};

/* The widest channel that has no duty limit is the quickest. */
static const char *port_of(const struct radio_party *party, int index)
{
    return test_format("--port %s-air/%d --band us915 --module %s", party->name, index,
                       party->module);
}

static void air_do(const struct radio_party *party, const char *command)
{
    air_tell(test_format("%s-air", party->name), command);
}

static struct radio_party *open_air(const char *name, const char *module, const char *flags,
                                    const struct cue *cues)
{
    require(party_count < MAX_PARTIES);
    struct radio_party *party = &parties[party_count++];
    *party = (struct radio_party){name, module, .cues = cues};
    air_start(test_format("%s-air", name), test_format("--module %s %s", module, flags));
    return party;
}

static struct member *seat(struct radio_party *party, int index, const char *link,
                           const char *flags)
{
    const char *name = test_format("%s/%s", party->name, nicks[index]);
    return party->members[index] = member_start(name, "%s %s", link, flags);
}

static struct radio_party *start_bots(const char *name, const char *module, const struct cue *cues)
{
    struct radio_party *party = open_air(name, module, "--loss 0.3", cues);
    for (int i = 0; i < 3; i++)
        seat(party, i, port_of(party, i), UNATTENDED);
    return party;
}

static bool has_printed(const struct member *member, const char *text)
{
    return strstr(file_text(member->out), text) || strstr(file_text(member->err), text);
}

static void follow_cues(void)
{
    int64_t deadline_us = system_clock.now_us(&system_clock) + CUE_MS * MILLISECOND_US;
    bool waiting = true;
    for (int round = 0; waiting; round++, poll(NULL, 0, 100)) {
        waiting = false;
        for (struct radio_party *party = parties; party < parties + party_count; party++) {
            const struct cue *cue = party->cues;
            if (!cue || !cue->text)
                continue;
            waiting = true;
            struct member *member = party->members[cue->member];
            if (has_printed(member, cue->text)) {
                party->cues++;
                if (cue->act)
                    cue->act(party);
            } else if (system_clock.now_us(&system_clock) > deadline_us) {
                fail_msg("%s never said \"%s\":\n%s", member->recording, cue->text,
                         file_text(member->err));
            } else if (cue->nudge && round % ROUNDS_A_NUDGE == 0) {
                member_type(member, cue->nudge);
            }
        }
    }
}

/* ---- Mishaps --------------------------------------------------------------------------------- */

static void unplug_bo(struct radio_party *party)
{
    air_do(party, "unplug 1");
}

static void kill_cy(struct radio_party *party)
{
    member_kill(party->members[2]);
}

/* While Bo is unplugged the game cannot run on to its end, so Cy dies in the middle of it. */
static void restart_cy_and_plug_bo(struct radio_party *party)
{
    kill_cy(party);
    member_resume(party->members[2], "%s", port_of(party, 2));
    air_do(party, "plug 1");
}

static const struct cue unplugged_and_killed[] = {
    {2, "cy> ", .act = unplug_bo},
    {1, "was unplugged", .act = restart_cy_and_plug_bo},
    {1, "is back", .act = NULL},
    {2, "Back at turn", .act = NULL},
    {0},
};

/* Ana proposes it, and Bo's bot agrees. A proposal lapses if Cy's last moves still come in. */
static const struct cue dropped[] = {
    {2, "cy> ", .act = kill_cy},
    {0, "(cy leaves the game.)", .nudge = "/drop cy"},
    {0},
};

/* Ana has only a radio and Cy only TCP. */
static struct radio_party *start_bridge(void)
{
    struct radio_party *party = open_air("bridge", "rylr998", "--loss 0.3", NULL);
    seat(party, 0, port_of(party, 0), UNATTENDED);
    struct member *bridge = seat(party, 1, port_of(party, 1), LISTENING " " UNATTENDED);
    seat(party, 2, member_address(bridge), UNATTENDED);
    return party;
}

/* ---- Mesh nodes ------------------------------------------------------------------------------ */

/* Off the public default, so that no share of the air slows the game. */
#define BUSY_MESH                                                                                  \
    "--loss 0.3 --band us915 --freq 920 --sf 7 --bw 500 --trace --quirk strangers-ms=400 --quirk " \
    "backlog=5"

static void reset_bo(struct radio_party *party)
{
    air_do(party, "reset 1");
}

static const struct cue restarted[] = {
    {2, "cy> ", .act = reset_bo},
    {1, "restarted", .act = NULL},
    {1, "is back", .act = NULL},
    {0},
};

static struct radio_party *start_mesh(const char *module, const char *quirks)
{
    struct radio_party *party =
        open_air(module, module, test_format(BUSY_MESH " %s", quirks), restarted);
    for (int i = 0; i < 3; i++)
        seat(party, i, port_of(party, i), UNATTENDED);
    return party;
}

/* Ana and Bo have Meshtastic, and Cy and Dee MeshCore, all on TCP ports. Bo and Cy are connected.
 */
static struct radio_party *start_mesh_bridge(void)
{
    const char *flags = "--bot greedy --party-size 4 --set depth=1 --seed 294"; /* six turns */
    struct radio_party *party = open_air("meshes", "meshtastic", "--tcp " BUSY_MESH, restarted);
    air_start("other-air", "--module meshcore --tcp " BUSY_MESH);
    seat(party, 0, air_link_flags("meshes-air", 0), flags);
    seat(party, 1, air_link_flags("meshes-air", 1), test_format(LISTENING " %s", flags));
    seat(party, 3, air_link_flags("other-air", 0), flags);
    seat(party, 2, air_link_flags("other-air", 1),
         test_format("%s %s", member_address(party->members[1]), flags));
    return party;
}

/* The files that hold a secret of the handshake as it is, in hex or in decimal. */
static const char *files_with_secrets(void)
{
    return sh("grep -rlai -D skip -e secret- -e '73 *65 *63 *72 *65 *74' -e %d -e %d .",
              EMULATED_PIN, EMULATED_LATITUDE)
        .out;
}

static void assert_no_secret_is_kept(void)
{
    assert_string_equal(files_with_secrets(), "");
    file_put("planted", EMULATED_WIFI_PASSWORD);
    assert_string_equal(files_with_secrets(), "./planted\n");
}

/* ---- The lobby ------------------------------------------------------------------------------- */

static void talk_fast(struct radio_party *party)
{
    for (int line = 1; line <= 6; line++)
        member_type(party->members[0], test_format("line %d", line));
    member_type(party->members[0], "/ping");
}

static const struct cue talking[] = {
    {0, "bo is here", .act = talk_fast},
    {1, "<ana> line 6", .act = NULL},
    {0, " dBm. They hear you: ", .act = NULL},
    {0, "has a different passphrase", .act = NULL},
    {2, "has a different passphrase", .act = NULL},
    {2, "Modules of different families cannot talk", .act = NULL},
    {2, "type /bots", .act = NULL},
    {0},
};

static struct radio_party *start_talking(void)
{
    struct radio_party *party = open_air("talk", "rylr998", "", talking);
    file_put("wrong", "Talk");
    for (int i = 0; i < 3; i++)
        seat(party, i, port_of(party, i), i == 2 ? "--passphrase-file wrong" : "");
    return party;
}

TEST(every_family_finishes_a_delve_through_loss_and_mishaps)
{
    struct radio_party *whole[] = {
        start_bots("rnode", "rnode", NULL),
        start_bots("waveshare", "waveshare", NULL),
        start_bots("rylr998", "rylr998", NULL),
        start_bots("rylr896", "rylr896", NULL),
        start_bots("mishaps", "waveshare", unplugged_and_killed),
        start_bridge(),
        start_mesh("meshtastic", "--firmware 2.8 --quirk log-text=2"),
        start_mesh("meshcore", "--quirk boot-ms=4000"),
    };
    struct radio_party *dropping = start_bots("drop", "rylr998", dropped),
                       *talkers = start_talking(), *meshes = start_mesh_bridge();
    follow_cues();

    for (size_t i = 0; i < COUNT(whole); i++)
        assert_one_signed_game(whole[i]->members, 3);
    assert_one_signed_game(meshes->members, 4);
    assert_contains(file_text("meshtastic-air.log"), "a stranger sent");
    assert_contains(file_text("meshcore-air.log"), "a stranger sent");
    assert_no_secret_is_kept();
    assert_one_signed_game(dropping->members, 2);
    assert_contains(file_text(dropping->members[0]->out), "(cy leaves the game.)");
    assert_string_equal(file_text(talkers->members[1]->out),
                        "<ana> line 1\n<ana> line 2\n<ana> line 3\n"
                        "<ana> line 4\n<ana> line 5\n<ana> line 6\n");
}
