/* Saving a board's entry to a folder that fails. */
#include <sys/stat.h>
#include <unistd.h>

#include "replay/scores/entry.h"
#include "tests/support/test.h"

TEST(a_folder_that_cannot_be_synced_is_reported_and_left_in_place)
{
    require(mkdir("real", 0700) == 0 && symlink("real", "hall") == 0);
    require(chmod("real", 0333) == 0 && chmod(".", 0777) == 0);
    static struct entry entry;
    entry.copy.pending = (struct buffer){.data = (uint8_t[]){1}, .size = 1};

    bool is_root = geteuid() == 0; /* who may read any folder */
    if (is_root && seteuid(65534) != 0)
        skip();
    enum karst_status status = entry_save(&entry, "hall/a.karst", &test_error);
    require((!is_root || seteuid(0) == 0) && chmod("real", 0700) == 0);

    assert_int_equal(status, KARST_SYSTEM);
    assert_contains(test_error.message, "Permission denied");
    require(access("hall/a.karst", F_OK) == 0);
}
