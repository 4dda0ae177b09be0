#include "replay/net/address.h"
#include "tests/support/test.h"

static const struct address_defaults page = {true, ADDRESS_LOOPBACK, 8080},
                                     listening = {true, "", ADDRESS_NO_PORT},
                                     connecting = {false, "", ADDRESS_NO_PORT};

static const char *parsed(const char *typed, struct address_defaults defaults)
{
    struct address address;
    if (address_parse(typed, defaults, &address, &test_error) != KARST_OK)
        return "refused";
    return test_format("%s|%s", address.host, address.port);
}

TEST(each_flag_fills_in_its_own_host_and_port)
{
    static const char *const rows[][4] = {
        /* typed, and what it is to a page, to --listen and to --connect */
        {"7373", "127.0.0.1|7373", "|7373", "|7373"},
        {":7373", "127.0.0.1|7373", "|7373", "|7373"},
        {"", "127.0.0.1|8080", "refused", "refused"},
        {"cave", "cave|8080", "refused", "refused"},
        {"cave:0", "cave|0", "cave|0", "refused"},
        {"LAN:1", "0.0.0.0|1", "0.0.0.0|1", "LAN|1"},
        {"[::1]:65535", "::1|65535", "::1|65535", "::1|65535"},
        {"[::1]", "::1|8080", "refused", "refused"},
        {"[::1]80", "refused", "refused", "refused"},
        {"cave:", "refused", "refused", "refused"},
        {"cave:65536", "refused", "refused", "refused"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_string_equal(parsed(rows[i][0], page), rows[i][1]);
        assert_string_equal(parsed(rows[i][0], listening), rows[i][2]);
        assert_string_equal(parsed(rows[i][0], connecting), rows[i][3]);
    }
    assert_string_equal(parsed(test_format("%0256d:1", 0), page), "refused");
}
