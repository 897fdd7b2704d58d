/* LAN discovery's datagrams, and which addresses count as local. No test here uses a socket. */
#include "common/net/address.h"
#include "common/net/discovery.h"
#include "tests/unit/support/check.h"

#include <arpa/inet.h>
#include <string.h>

static Message largest_reply(char name[MAX_NAME + 1]) {
    memset(name, 'x', MAX_NAME);
    name[MAX_NAME] = 0;
    return (Message){MSG_DISCOVER_REPLY,
                     .here = {UINT32_MAX, UINT32_MAX, name, 65535, 65535, 65535, 65535, true}};
}

TEST(the_largest_reply_fits_the_smallest_request) {
    char name[MAX_NAME + 1];
    Message here = largest_reply(name), read;
    Buffer request = {0}, reply = {0};
    assert_true(discovery_write_request(&request, 0));
    assert_true(discovery_write_reply(&reply, &here, request.size));
    assert_true(discovery_read(buffer_bytes(&reply), MSG_DISCOVER_REPLY, &read));
    assert_string_equal(read.here.name, name);

    size_t size = reply.size;
    buffer_clear(&reply);
    assert_true(discovery_write_reply(&reply, &here, size));
    buffer_clear(&reply);
    assert_false(discovery_write_reply(&reply, &here, size - 1));
    /* A reply must not parse as a request, or two servers could reply to each other for ever. */
    assert_false(discovery_read(buffer_bytes(&reply), MSG_DISCOVER, &read));
    buffer_free(&request);
    buffer_free(&reply);
}

TEST(a_request_needs_its_magic_and_its_whole_frame) {
    Buffer request = {0};
    Message read;
    assert_true(discovery_write_request(&request, 77));
    assert_true(discovery_read(buffer_bytes(&request), MSG_DISCOVER, &read));
    assert_int_equal(read.discover.token, 77);
    for (size_t size = 0; size < request.size; size++)
        assert_false(discovery_read((Bytes){request.data, size}, MSG_DISCOVER, &read));
    request.data[3] ^= 1;
    assert_false(discovery_read(buffer_bytes(&request), MSG_DISCOVER, &read));
    buffer_free(&request);
}

TEST(local_addresses_are_private_or_on_a_network_of_this_computer) {
    static const char *const local[] = {"127.0.0.1",      "10.255.0.1",    "172.16.0.0",
                                        "172.31.255.255", "192.168.4.4",   "169.254.1.1",
                                        "100.127.0.1",    "198.51.100.127"};
    static const char *const remote[] = {"11.0.0.0",    "172.15.255.255", "172.32.0.0",
                                         "192.169.0.1", "100.128.0.0",    "198.51.100.128",
                                         "203.0.113.9"};
    LocalNetworks own = {{{inet_addr("198.51.100.7"), inet_addr("255.255.255.128")}}, .count = 1};
    for (size_t i = 0; i < COUNT_OF(local); i++)
        assert_true(address_is_local(&own, (NetAddress){.ipv4 = inet_addr(local[i])}));
    for (size_t i = 0; i < COUNT_OF(remote); i++)
        assert_false(address_is_local(&own, (NetAddress){.ipv4 = inet_addr(remote[i])}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_reply_fits_the_smallest_request),
        cmocka_unit_test(a_request_needs_its_magic_and_its_whole_frame),
        cmocka_unit_test(local_addresses_are_private_or_on_a_network_of_this_computer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
