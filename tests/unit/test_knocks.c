/* Who is told of a knock at a locked room, how often, and for how long. */
#include "server/base/limits.h"
#include "tests/unit/support/fake_server.h"

static void set_lock(Client *owner, bool on) {
    assert_string_equal(run_action(owner, (Message){MSG_LOCK, .lock = {on}}), "ok");
}

static Client *enter_and_lock(void) {
    Client *owner = enter("Ann", false);
    set_lock(owner, true);
    take_received(owner);
    return owner;
}

static void knock(Client *client) {
    join(client, "main", false);
    tick(1);
}

static Client *knock_from(const char *name, size_t address) {
    Client *client = new_client(name);
    snprintf(client->session->address, sizeof client->session->address, "10.0.0.%zu", address);
    knock(client);
    return client;
}

static const char *admit(Client *owner, const char *who) {
    return run_action(owner, (Message){MSG_ADMIT, .admit = {bytes_of_text(who)}});
}

TEST(a_key_knocks_once_under_one_name_and_only_the_owner_hears_it) {
    Client *ann = enter("Ann", false), *cy = enter("Cy", false);
    set_lock(ann, true);
    Client *bob = knock_from("Bob", 1);
    take_received(ann);
    bob->session->name = name_from_text("Rude");
    knock(bob);
    assert_string_equal(take_received(ann), "");
    assert_int_equal(ann->room.knocks.count, 1);
    assert_string_equal(ann->room.knocks.items[0].name, "Bob");
    assert_null(strstr(take_received(cy), "knock"));
    assert_string_equal(admit(cy, "Bob"), "not_owner");
}

TEST(one_of_two_namesakes_is_admitted_by_fingerprint_once_that_is_stored) {
    Client *ann = enter_and_lock(), *bobs[] = {knock_from("Bob", 1), knock_from("Bob", 1)};
    Fingerprint second = key_fingerprint(&bobs[1]->session->key);
    assert_string_equal(admit(ann, "Bob"), "bad_command");
    fake.disk = DISK_FAILS;
    assert_string_equal(admit(ann, second.text), "storage");
    assert_int_equal(ann->room.knocks.count, 2);
    fake.disk = DISK_WORKS;
    assert_string_equal(admit(ann, second.text), "ok");
    assert_int_equal(ann->room.knocks.count, 1);
    knock(bobs[0]);
    knock(bobs[1]);
    assert_true(!bobs[0]->session->member && bobs[1]->session->member);
    set_lock(ann, false);
    assert_int_equal(ann->room.knocks.count + fake.server.knocks.count, 0);
}

TEST(an_address_and_a_room_have_limits_and_admitting_frees_a_place) {
    Client *ann = enter_and_lock();
    knock_from("First", 0);
    for (size_t i = 1; i < MAX_ROOM_KNOCKS_PER_ADDRESS; i++) knock_from("Bob", 0);
    Client *late = knock_from("Late", 0);
    assert_int_equal(ann->room.knocks.count, MAX_ROOM_KNOCKS_PER_ADDRESS);
    assert_string_equal(admit(ann, "Late"), "bad_command");
    assert_string_equal(admit(ann, "First"), "ok");
    knock(late);
    assert_string_equal(admit(ann, "Late"), "ok");
    for (size_t address = 1; address <= MAX_KNOCKS; address++) knock_from("Cy", address);
    assert_int_equal(fake.server.knocks.count, MAX_KNOCKS + 2);
    assert_int_equal(ann->room.knocks.count, MAX_KNOCKS);
}

TEST(the_server_keeps_only_so_many_knocks_in_all_and_from_one_address) {
    Client *ann = enter_and_lock();
    KnockList *knocks = &fake.server.knocks;
    Knock elsewhere = {.address = ip_limits_hash("10.0.0.1"), .tried_ms = fake.server.now_ms};
    while (knocks->count < MAX_KNOCKS_PER_ADDRESS) assert_true(LIST_PUSH(*knocks, elsewhere));
    knock_from("Bob", 1);
    knock_from("Cy", 2);
    while (knocks->count < MAX_SERVER_KNOCKS) assert_true(LIST_PUSH(*knocks, elsewhere));
    knock_from("Di", 3);
    assert_int_equal(ann->room.knocks.count, 1);
    assert_string_equal(ann->room.knocks.items[0].name, "Cy");
}

TEST(a_knock_with_a_wrong_password_counts_as_a_guess) {
    Client *ann = enter_and_lock(), *bob = new_client("Bob");
    room_of(ann)->saved.has_password = true;
    IpState ip = {0};
    bob->session->ip = &ip;
    send_to_server(bob, (Message){MSG_JOIN, .join = {bytes_of_text("main"),
                                                     .password = bytes_of_text("oar")}});
    bob->session->ip = NULL;
    assert_string_equal(bob->not_joined, "room_locked");
    assert_true(ip.room_guesses.spent > 0);
    assert_int_equal(fake.server.knocks.count, 0);
}

TEST(an_owner_who_returns_to_a_stored_room_sees_the_recent_knocks) {
    Client *ann = enter_and_lock();
    assert_string_equal(run_action(ann, (Message){MSG_ALLOW, .allow = {.keep = SWITCH_ON}}), "ok");
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    knock_from("Early", 1);
    pass_time(KNOCK_KEPT_MS / 2);
    knock_from("Recent", 1);
    pass_time(KNOCK_KEPT_MS / 2);
    tick(2);
    assert_int_equal(fake.server.rooms.count, 0);
    knock(ann);
    assert_int_equal(ann->room.knocks.count, 1);
    assert_string_equal(ann->room.knocks.items[0].name, "Recent");

    disconnect_client(ann);
    log_in(ann);
    knock(ann);
    assert_int_equal(ann->room.knocks.count, 1);
    pass_time(KNOCK_KEPT_MS / 2);
    tick(1);
    assert_int_equal(ann->room.knocks.count + fake.server.knocks.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_key_knocks_once_under_one_name_and_only_the_owner_hears_it),
        SERVER_TEST(one_of_two_namesakes_is_admitted_by_fingerprint_once_that_is_stored),
        SERVER_TEST(an_address_and_a_room_have_limits_and_admitting_frees_a_place),
        SERVER_TEST(the_server_keeps_only_so_many_knocks_in_all_and_from_one_address),
        SERVER_TEST(a_knock_with_a_wrong_password_counts_as_a_guess),
        SERVER_TEST(an_owner_who_returns_to_a_stored_room_sees_the_recent_knocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
