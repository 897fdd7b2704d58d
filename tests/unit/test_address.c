#include "common/net/address.h"
#include "protocol/protocol.h"
#include "tests/unit/support/check.h"

static NetAddress parsed(const char *host, uint16_t port) {
    NetAddress address;
    assert_true(address_parse(host, port, &address));
    return address;
}

TEST(both_families_are_printed_in_their_usual_forms) {
    static const char *const rows[][3] = {
        {"192.168.1.20", "192.168.1.20", "192.168.1.20:80"},
        {"2001:DB8:0:0:0:0:0:1", "2001:db8::1", "[2001:db8::1]:80"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AddressText host = address_host(parsed(rows[i][0], 80)),
                    typed = address_text(parsed(rows[i][0], 80)),
                    on_default_port = address_text(parsed(rows[i][0], DEFAULT_PORT));
        assert_string_equal(host.text, rows[i][1]);
        assert_string_equal(typed.text, rows[i][2]);
        assert_string_equal(on_default_port.text, rows[i][1]);
    }
}

TEST(names_and_ports_are_not_parsed_as_addresses) {
    static const char *const texts[] = {"", "localhost", "10.0.0", "10.0.0.256", "10.0.0.1:80"};
    NetAddress address;
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_false(address_parse(texts[i], 0, &address));
}

TEST(hosts_are_compared_by_family_and_address_but_not_by_port) {
    assert_true(address_same_host(parsed("10.0.0.1", 1), parsed("10.0.0.1", 2)));
    assert_false(address_same_host(parsed("10.0.0.1", 1), parsed("10.0.0.2", 1)));
    assert_false(address_same_host(parsed("a00:1::1", 1), parsed("a00:1::2", 1)));
    /* These two begin with the same four bytes. */
    assert_false(address_same_host(parsed("10.0.0.1", 1), parsed("a00:1::", 1)));
}

TEST(an_ipv6_address_is_not_mistaken_for_a_local_ipv4_one) {
    assert_true(address_is_loopback(parsed("::1", 0)));
    assert_false(address_is_loopback(parsed("7f00:1::", 0)));
    assert_false(address_is_local(&(LocalNetworks){0}, parsed("a00:1::", 0)));
}

TEST(an_ipv6_address_is_local_if_it_is_private_or_on_a_network_of_this_computer) {
    LocalNetworks own = {.ipv6 = {{{0x20, 0x01, 0x0D, 0xB8, 7}, {0xFF, 0xFF, 0xFF, 0xFF, 0xFF}}},
                         .ipv6_count = 1};
    static const char *const local[] = {"::1",     "fc00::1",         "fdff::1",
                                        "febf::1", "2001:db8:7ff::9", "::ffff:10.0.0.1"};
    static const char *const remote[] = {"::2", "fe00::1", "fec0::1", "2001:db8:800::9"};
    for (size_t i = 0; i < COUNT_OF(local); i++)
        assert_true(address_is_local(&own, parsed(local[i], 0)));
    for (size_t i = 0; i < COUNT_OF(remote); i++)
        assert_false(address_is_local(&own, parsed(remote[i], 0)));
}

TEST(a_server_bound_to_ipv6_is_reached_at_a_real_address) {
    LocalAddresses loopback = local_addresses(parsed("::1", 80));
    assert_string_equal(loopback.items[0].text, "[::1]:80");
    assert_true(loopback.only_loopback);
    LocalAddresses any = local_addresses(parsed("::", 80));
    for (size_t i = 0; i < any.count; i++) assert_string_not_equal(any.items[i].text, "[::]:80");
    AddressList found = address_lookup("::1", 80);
    assert_int_equal(found.count, 1);
    assert_true(address_same_host(found.items[0], parsed("::1", 80)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_families_are_printed_in_their_usual_forms),
        cmocka_unit_test(names_and_ports_are_not_parsed_as_addresses),
        cmocka_unit_test(hosts_are_compared_by_family_and_address_but_not_by_port),
        cmocka_unit_test(an_ipv6_address_is_not_mistaken_for_a_local_ipv4_one),
        cmocka_unit_test(
            an_ipv6_address_is_local_if_it_is_private_or_on_a_network_of_this_computer),
        cmocka_unit_test(a_server_bound_to_ipv6_is_reached_at_a_real_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
