/* The datagrams of discovery, and who counts as a neighbour. Nothing here touches a network. */
#include "common/net/address.h"
#include "common/net/discovery.h"
#include "tests/unit/support/check.h"

#include <arpa/inet.h>
#include <string.h>

static Message largest_answer(char name[MAX_NAME + 1]) {
    memset(name, 'x', MAX_NAME);
    name[MAX_NAME] = 0;
    return (Message){MSG_DISCOVER_REPLY,
                     .here = {UINT32_MAX, UINT32_MAX, name, 65535, 65535, 65535, 65535, true}};
}

TEST(the_largest_answer_fits_the_smallest_question) {
    char name[MAX_NAME + 1];
    Message here = largest_answer(name), read;
    Buffer request = {0}, answer = {0};
    assert_true(discovery_write_request(&request, 0));
    assert_true(discovery_write_reply(&answer, &here, request.size));
    assert_true(discovery_read(buffer_bytes(&answer), MSG_DISCOVER_REPLY, &read));
    assert_string_equal(read.here.name, name);

    size_t size = answer.size;
    buffer_clear(&answer);
    assert_true(discovery_write_reply(&answer, &here, size));
    buffer_clear(&answer);
    assert_false(discovery_write_reply(&answer, &here, size - 1));
    /* Two servers must not be able to keep each other talking. */
    assert_false(discovery_read(buffer_bytes(&answer), MSG_DISCOVER, &read));
    buffer_free(&request);
    buffer_free(&answer);
}

TEST(only_a_whole_question_with_its_mark_is_read) {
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

TEST(neighbours_are_private_or_on_an_own_network) {
    static const char *const near[] = {"127.0.0.1",      "10.255.0.1",    "172.16.0.0",
                                       "172.31.255.255", "192.168.4.4",   "169.254.1.1",
                                       "100.127.0.1",    "198.51.100.127"};
    static const char *const far[] = {"11.0.0.0",    "172.15.255.255", "172.32.0.0", "192.169.0.1",
                                      "100.128.0.0", "198.51.100.128", "203.0.113.9"};
    LocalNetworks own = {{{inet_addr("198.51.100.7"), inet_addr("255.255.255.128")}}, 1};
    for (size_t i = 0; i < COUNT_OF(near); i++)
        assert_true(address_is_local(&own, (NetAddress){.ipv4 = inet_addr(near[i])}));
    for (size_t i = 0; i < COUNT_OF(far); i++)
        assert_false(address_is_local(&own, (NetAddress){.ipv4 = inet_addr(far[i])}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_answer_fits_the_smallest_question),
        cmocka_unit_test(only_a_whole_question_with_its_mark_is_read),
        cmocka_unit_test(neighbours_are_private_or_on_an_own_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
