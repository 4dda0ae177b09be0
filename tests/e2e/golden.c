/* The recordings in tests/golden. In expected.txt, a digest of zeros stands for none. */
#include "tests/support/shell.h"

TEST(released_recordings_verify_as_they_always_have)
{
    char *expected = test_format("%s", file_text(source_path("tests/golden/expected.txt")));
    int count = 0;
    for (char *rest, *line = strtok_r(expected, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char name[64], status[16], turns[16], digest[65];
        require(sscanf(line, "%63s %15s %15s %64s", name, status, turns, digest) == 4);
        json_t *verdict =
            sh_json("karst verify --json --paranoid '%s/%s'", source_path("tests/golden"), name);
        assert_string_equal(json_text_at(verdict, "status"), status);
        assert_string_equal(test_format("%.0f", json_number_at(verdict, "turns")), turns);
        if (strspn(digest, "0") < 64)
            assert_string_equal(json_text_at(verdict, "digest"), digest);
        count++;
    }
    assert_string_equal(sh_ok("ls '%s' | grep -c 'karst$'", source_path("tests/golden")),
                        test_format("%d\n", count));
}

TEST(a_released_partys_signatures_and_evidence_still_serve)
{
    const char *golden = source_path("tests/golden");
    assert_contains(sh_ok("karst verify --json '%s/party-signed.karst'", golden),
                    "\"signed\": [0, 1, 2]");
    json_t *found =
        sh_json("cd '%s' && karst diff --json party-evidence.karst party-tampered.karst", golden);
    assert_string_equal(json_text_at(found, "fields.0.path"), "players[0].hp");
}
