/* The link that a client is told to give out. */
#include "server/session/ip_limits.h"
#include "server/session/welcome_link.h"
#include "tests/unit/support/games.h"

static void assert_link(const char *public_url, const char *client, const char *bound,
                        const char *expected) {
    NetAddress client_address, bound_address;
    assert_true(address_parse(client, 0, &client_address));
    assert_true(address_parse(bound, 9000, &bound_address));
    LocalAddresses local = local_addresses(bound_address);
    Buffer link = {0};
    welcome_link_write(public_url, ip_limits_key(client_address).text, &local, &link);
    assert_string_equal(buffer_text(&link), expected);
    buffer_free(&link);
}

TEST(everyone_gets_the_public_url) {
    assert_link("https://school.test/ferry", "127.0.0.1", "10.0.0.5", "https://school.test/ferry/");
    assert_link("https://school.test/ferry", "10.0.0.9", "10.0.0.5", "https://school.test/ferry/");
}

TEST(only_a_client_on_this_computer_gets_the_address_on_the_local_network) {
    assert_link("", "127.0.0.1", "10.0.0.5", "http://10.0.0.5:9000/");
    assert_link("", "::1", "10.0.0.5", "http://10.0.0.5:9000/");
    assert_link("", "10.0.0.9", "10.0.0.5", "");
    assert_link("", "2001:db8::9", "10.0.0.5", "");
}

TEST(a_server_on_loopback_has_no_link_to_give_out) {
    assert_link("", "127.0.0.1", "127.0.0.1", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_gets_the_public_url),
        cmocka_unit_test(only_a_client_on_this_computer_gets_the_address_on_the_local_network),
        cmocka_unit_test(a_server_on_loopback_has_no_link_to_give_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
