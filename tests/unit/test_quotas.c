#include "server/base/limits.h"
#include "server/room/members/members.h"
#include "tests/unit/support/crowd.h"

TEST(a_full_audience_keeps_out_spectators_but_not_players) {
    Session *first = add_crowd_member(0, "10.0.0.1", "main", true), *last = NULL;
    for (uint32_t i = 1; i < MAX_SPECTATORS; i++)
        last = add_crowd_member(i, "10.0.0.1", "main", true);
    Room *room = first->member->room;
    Session *player = add_crowd_member(MAX_SPECTATORS, "10.0.0.1", "main", false);
    assert_true(session_has_seat(player));
    Client *ann = new_client("Ann");
    join(ann, "main", true);
    assert_string_equal(ann->not_joined, "room_full");
    server_disconnect(&fake.server, last);
    join(ann, "main", true);
    assert_ptr_equal(room_of(ann), room);
    assert_null(last->member);
    assert_int_equal(room_count_spectators(room), MAX_SPECTATORS);
}

TEST(held_places_are_limited_and_the_newest_keys_lose_theirs) {
    fake.settings.max_clients = fake.settings.max_per_address = MIN_SHARE;
    static const char *const addresses[] = {"10.0.0.1", "10.0.0.2", "10.0.0.3"};
    static const size_t held[] = {16, 32, 32};
    Session *first = add_crowd_member(0, addresses[0], "main", false);
    server_disconnect(&fake.server, first);
    for (uint32_t a = 0; a < COUNT_OF(addresses); a++) {
        for (uint32_t i = 1; i < 100; i++)
            server_disconnect(&fake.server,
                              add_crowd_member(a * 100 + i, addresses[a], "main", false));
        pass_time(1000);
        assert_int_equal(fake.server.sessions.count, held[a]);
    }
    assert_true(session_has_seat(first));
    pass_time(1000000);
    pass_time(1000);
    assert_int_equal(fake.server.sessions.count, 0);
    for (size_t i = 0; i < IP_TABLE_BUCKETS; i++) assert_null(fake.server.ip_table.buckets[i]);
    for (size_t i = 0; i < SESSION_BUCKETS; i++) assert_null(fake.server.by_key[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_full_audience_keeps_out_spectators_but_not_players),
        SERVER_TEST(held_places_are_limited_and_the_newest_keys_lose_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
