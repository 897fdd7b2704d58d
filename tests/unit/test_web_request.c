/* What only a request from another computer can show. tests/integration has the rest. */
#include "server/web/request.h"
#include "tests/unit/support/check.h"

static Fleet fleet;

static unsigned status_for(const char *peer, const char *host, const char *forwarded_for) {
    static Settings settings;
    static const Site site;
    assert_true(address_ranges_read("198.51.100.1", &settings.proxies, &(Error){0}));
    WebRequest request = {.method = "GET", .target = "/", .version = "HTTP/1.1"};
    assert_true(address_parse(peer, 5000, &request.peer));
    web_request_add_header(&request, "Host", host);
    if (forwarded_for) web_request_add_header(&request, "X-Forwarded-For", forwarded_for);
    unsigned status = web_request_answer(&request, &settings, &fleet, &site).status;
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

/* ---- In a fleet ---- */

static int join_fleet(void **state) {
    (void)state;
    static FleetNode nodes[] = {{1, "a.example.org:7458", "http://a.example.org:7458", .rooms = 0},
                                {2, "10.0.0.2:7459", "https://school.example/b", .rooms = 0},
                                {3, "10.0.0.3:7460", "", .rooms = 0}};
    static FleetNode past[] = {{4, "203.0.113.4:7461", "http://203.0.113.4:7461", .rooms = 0}};
    fleet = (Fleet){.node_id = 1,
                    .self = nodes[0],
                    .nodes = {nodes, .count = COUNT_OF(nodes)},
                    .past_nodes = {past, .count = COUNT_OF(past)}};
    return 0;
}

static int leave_fleet(void **state) {
    (void)state;
    fleet = (Fleet){0};
    return 0;
}

static unsigned socket_status_for(const char *host, const char *origin) {
    static const Settings settings;
    static const Site site;
    WebRequest request = {.method = "GET", .target = "/ws", .version = "HTTP/1.1"};
    assert_true(address_parse("203.0.113.7", 5000, &request.peer));
    web_request_add_header(&request, "Host", host);
    web_request_add_header(&request, "Origin", origin);
    web_request_add_header(&request, "Connection", "Upgrade");
    web_request_add_header(&request, "Upgrade", "websocket");
    web_request_add_header(&request, "Sec-WebSocket-Version", "13");
    web_request_add_header(&request, "Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ==");
    unsigned status = web_request_answer(&request, &settings, &fleet, &site).status;
    web_request_free(&request);
    return status;
}

TEST(a_node_answers_to_the_name_that_it_advertises) {
    assert_int_equal(status_for("10.1.2.3", "a.example.org:7458", NULL), 200);
    assert_int_equal(status_for("10.1.2.3", "b.example.org:7458", NULL), 403);
}

TEST(a_node_takes_the_sockets_of_its_fleets_pages) {
    static const char *const origins[] = {
        "https://school.example", "http://10.0.0.2:7459",         "http://203.0.113.4:7461",
        "http://localhost:7459",  "http://192.168.1.9:7461",      "http://[::1]:7458",
        "http://pc.lan:7459",     "http://alias.example.org:7459"};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        assert_int_equal(socket_status_for("alias.example.org:7458", origins[i]), 101);
    leave_fleet(NULL);
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        assert_int_equal(socket_status_for("alias.example.org:7458", origins[i]), 403);
}

TEST(a_node_refuses_the_sockets_of_other_pages) {
    static const char *const origins[] = {
        "http://school.example",   "https://school.example:8443", "http://other.example:7458",
        "http://203.0.113.9:7461", "http://localhost:3000",       "https://localhost:7459",
        "http://10.0.0.3:7460",    "https://school.example/b",    "null"};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        assert_int_equal(socket_status_for("a.example.org:7458", origins[i]), 403);
}

#define IN_FLEET(test) cmocka_unit_test_setup_teardown(test, join_fleet, leave_fleet)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_address_may_not_use_any_name),
        cmocka_unit_test(the_internet_may_use_any_name),
        cmocka_unit_test(behind_a_public_proxy_the_clients_address_decides),
        IN_FLEET(a_node_answers_to_the_name_that_it_advertises),
        IN_FLEET(a_node_takes_the_sockets_of_its_fleets_pages),
        IN_FLEET(a_node_refuses_the_sockets_of_other_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
