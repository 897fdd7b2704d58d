#include "server/base/limits.h"
#include "server/room/members/members.h"
#include "tests/unit/support/crowd.h"

#include <stdio.h>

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

/* Returns the reason if the room cannot be created, or "". */
static const char *abandon_a_room(Client *client, bool is_kept) {
    char name[16];
    snprintf(name, sizeof name, "%.6s %u", client->name, client->last_command_number);
    client->not_joined[0] = '\0';
    pass_time(1000);
    join(client, name, false);
    tick(1);
    if (client->not_joined[0]) return client->not_joined;
    Message keep = {MSG_ALLOW, .allow = {.keep = SWITCH_ON}};
    assert_string_equal(run_action(client, is_kept ? keep : (Message){.type = MSG_BOARD}), "ok");
    send_to_server(client, (Message){.type = MSG_LEAVE});
    tick(2);
    return "";
}

static bool has_room(const char *name) {
    for (size_t i = 0; i < fake.server.rooms.count; i++)
        if (strcmp(fake.server.rooms.items[i]->saved.name.text, name) == 0) return true;
    return false;
}

TEST(a_keys_oldest_abandoned_room_is_evicted_but_never_a_kept_one) {
    fake.settings.max_rooms = 1000;
    Client *ann = new_client("Ann");
    assert_string_equal(abandon_a_room(ann, true), "");
    for (int i = 0; i < ROOMS_PER_KEY; i++) assert_string_equal(abandon_a_room(ann, false), "");
    assert_int_equal(fake.server.rooms.count, ROOMS_PER_KEY);
    assert_true(has_room("Ann 0") && !has_room("Ann 1") && has_room("Ann 2"));
    for (int i = 1; i < ROOMS_PER_KEY; i++) assert_string_equal(abandon_a_room(ann, true), "");
    assert_string_equal(abandon_a_room(ann, false), "too_many_rooms");
    assert_string_equal(abandon_a_room(new_client("Bob"), false), "");
}

TEST(an_address_has_only_its_share_of_rooms_whatever_its_keys) {
    fake.settings.max_rooms = 1000;
    fake.settings.max_per_address = 10;
    for (uint32_t i = 0; i <= 40; i++) {
        char name[16];
        snprintf(name, sizeof name, "room %u", i);
        assert_int_equal(add_crowd_member(i, "10.0.0.1", name, false)->member != NULL, i < 40);
    }
    assert_non_null(add_crowd_member(41, "10.0.0.2", "room 41", false)->member);
}

TEST(a_stranger_who_makes_many_rooms_closes_nobody_elses) {
    Client *ann = new_client("Ann"), *eve = new_client("Eve"), *mal = new_client("Mal");
    set_client_address(ann, "10.0.0.1");
    set_client_address(eve, "10.0.0.2");
    set_client_address(mal, "10.0.0.2");
    assert_string_equal(abandon_a_room(ann, false), "");
    pass_time((uint64_t)2 * ROOM_EVICTION_GRACE_MINUTES * 60000);
    for (int i = 0; i < 20; i++) assert_string_equal(abandon_a_room(eve, false), "");
    for (int i = 0; i < 9; i++) assert_string_equal(abandon_a_room(eve, true), "");
    assert_string_equal(abandon_a_room(eve, true), "too_many_rooms");
    assert_string_equal(abandon_a_room(mal, true), "too_many_rooms");
    assert_true(has_room("Ann 0"));
}

TEST(the_largest_abandoned_room_closes_when_they_hold_too_much) {
    Client *ann = new_client("Ann");
    for (int i = 0; i < 3; i++) assert_string_equal(abandon_a_room(ann, false), "");
    uint8_t *filler = calloc(MAX_ABANDONED_BYTES, 1);
    for (size_t i = 1; i < 3; i++) {
        assert_int_equal(fake.server.rooms.count, 3);
        buffer_append(&fake.server.rooms.items[i]->saved.results,
                      (Bytes){filler, MAX_ABANDONED_BYTES / (i + 1) * 3 / 2});
        pass_time(1000);
    }
    free(filler);
    assert_true(has_room("Ann 0") && !has_room("Ann 1") && has_room("Ann 2"));
}

TEST(a_small_file_that_expands_into_a_large_level_counts_as_large) {
    Buffer file = {0};
    buffer_printf(&file, "{\"format\":1,\"kind\":\"arena\",\"id\":\"yard\",\"player\":{"
                         "\"controller\":\"sphere\"},\"templates\":[{\"name\":\"t\",\"solids\":[");
    for (int i = 0; i < 90; i++) buffer_printf(&file, "{\"size\":[1,1,1],\"at\":[%d,1,0]},", 9 + i);
    buffer_printf(&file, "]}],\"instances\":[");
    for (int i = 0; i < 90; i++) buffer_printf(&file, "{\"template\":\"t\",\"at\":[0,0,%d]},", i);
    buffer_printf(&file, "]}");
    fake.settings.max_rooms = 30;
    Client *ann = new_client("Ann");
    for (int i = 0; i < 20; i++) {
        send_to_server(ann, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
        assert_string_equal(abandon_a_room(ann, true), "");
    }
    pass_time(1000);
    assert_in_range(fake.server.rooms.count, 10, 16);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_full_audience_keeps_out_spectators_but_not_players),
        SERVER_TEST(held_places_are_limited_and_the_newest_keys_lose_theirs),
        SERVER_TEST(a_keys_oldest_abandoned_room_is_evicted_but_never_a_kept_one),
        SERVER_TEST(an_address_has_only_its_share_of_rooms_whatever_its_keys),
        SERVER_TEST(a_stranger_who_makes_many_rooms_closes_nobody_elses),
        SERVER_TEST(the_largest_abandoned_room_closes_when_they_hold_too_much),
        SERVER_TEST(a_small_file_that_expands_into_a_large_level_counts_as_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
