/* What only a request from another computer can show. tests/integration has the rest. */
#include "server/web/request.h"
#include "tests/unit/support/check.h"

static unsigned status_for(const char *peer, const char *host, const char *forwarded_for) {
    static Settings settings;
    static const Site site;
    assert_true(address_ranges_read("198.51.100.1", &settings.proxies, &(Error){0}));
    WebRequest request = {.method = "GET", .target = "/", .version = "HTTP/1.1"};
    assert_true(address_parse(peer, 5000, &request.peer));
    web_request_add_header(&request, "Host", host);
    if (forwarded_for) web_request_add_header(&request, "X-Forwarded-For", forwarded_for);
    unsigned status = web_request_answer(&request, &settings, &site).status;
    web_request_free(&request);
    return status;
}

TEST(a_private_address_may_not_use_any_name) {
    static const char *const peers[] = {"10.1.2.3",   "172.31.0.1",  "192.168.1.2",
                                        "100.64.0.1", "169.254.1.1", "::1",
                                        "fd00::2",    "fe80::1",     "::ffff:10.1.2.3"};
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        assert_int_equal(status_for(peers[i], "ferry.example.org", NULL), 403);
        assert_int_equal(status_for(peers[i], "ferry.lan", NULL), 200);
    }
}

TEST(the_internet_may_use_any_name) {
    assert_int_equal(status_for("203.0.113.7", "ferry.example.org", NULL), 200);
    assert_int_equal(status_for("2001:db8::7", "ferry.example.org", NULL), 200);
}

TEST(behind_a_public_proxy_the_clients_address_decides) {
    assert_int_equal(status_for("198.51.100.1", "ferry.example.org", "203.0.113.7"), 200);
    assert_int_equal(status_for("198.51.100.1", "ferry.example.org", "10.1.2.3"), 403);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_address_may_not_use_any_name),
        cmocka_unit_test(the_internet_may_use_any_name),
        cmocka_unit_test(behind_a_public_proxy_the_clients_address_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
