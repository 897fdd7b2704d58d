#include "server/base/limits.h"
#include "tests/unit/support/crowd.h"

static const Message HELLO = {MSG_SAY, .say = {{(const uint8_t *)"hello", 5}}};

static void spend_all_points(const Client *client) {
    RateLimit *limit = &client->session->rate_limit;
    while (rate_limit_take(limit, &(Message){.type = MSG_LEAVE}, fake.server.rate_clock_ms))
        continue;
}

static const char *run_now(Client *client, Message action) {
    uint32_t number = command(client, action);
    server_tick(&fake.server);
    return outcome(client, number);
}

TEST(chat_has_a_burst_and_a_rate_that_scales_with_the_tick_rate) {
    for (uint32_t speed = 1; speed <= 10; speed *= 10) {
        fake.settings.tick_rate = speed * TICKS_PER_SECOND;
        Client *ann = enter("Ann", false);
        pass_time(1000);
        uint32_t said = 0;
        while (strcmp(run_now(ann, HELLO), "ok") == 0) said++;
        assert_string_equal(outcome(ann, ann->last_command_number), "rate_limited");
        assert_int_equal(said, 50);
        pass_time(1000 / speed);
        for (said = 0; strcmp(run_now(ann, HELLO), "ok") == 0;) said++;
        assert_int_equal(said, 5);
    }
}

TEST(rate_limited_is_reported_after_bad_command_and_before_other_errors) {
    Client *ann = enter("Ann", true);
    spend_all_points(ann);
    assert_string_equal(run_now(ann, (Message){.type = MSG_SIT}), "bad_command");
    assert_string_equal(run_now(ann, (Message){MSG_BOARD, .board = {.role = 9}}), "bad_command");
    assert_string_equal(run_now(ann, (Message){.type = MSG_BOARD}), "rate_limited");
    pass_time(10);
    assert_string_equal(run_now(ann, (Message){.type = MSG_BOARD}), "spectator");
}

TEST(join_and_list_are_rate_limited_but_leave_is_not) {
    Client *ann = enter("Ann", false);
    spend_all_points(ann);
    join(ann, "other", false);
    send_to_server(ann, (Message){.type = MSG_LIST});
    assert_string_equal(take_received(ann), "not_joined notice");
    assert_string_equal(ann->not_joined, "rate_limited");
    assert_string_equal(ann->notice, "rate_limited");
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    assert_null(ann->session->member);
}

TEST(a_resent_command_is_neither_rate_limited_nor_run_twice) {
    Client *ann = enter("Ann", false);
    assert_string_equal(run_action(ann, HELLO), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_MAP), "ok");
    take_received(ann);
    spend_all_points(ann);
    send_numbered(ann, 1, HELLO);
    send_numbered(ann, 2, (Message){.type = MSG_MAP});
    tick(1);
    assert_string_equal(take_received(ann), "answer trail answer");
    assert_string_equal(outcome(ann, 1), "ok");
    assert_string_equal(outcome(ann, 2), "ok");
}

TEST(an_upload_over_the_size_or_rate_limit_creates_no_room) {
    static const uint8_t file[MAX_SCENE + 1];
    Client *ann = new_client("Ann");
    for (int i = 0; i < 4; i++) {
        send_to_server(ann, (Message){MSG_UPLOAD, .upload = {{file, sizeof file}}});
        join(ann, "main", false);
        assert_string_equal(ann->not_joined, i < 3 ? "too_large" : "rate_limited");
    }
}

TEST(logging_in_again_costs_the_address_what_the_connection_had_spent) {
    fake.settings.max_per_address = MIN_SHARE;
    Client *ann = new_client("Ann");
    set_client_address(ann, "10.0.0.1");
    IpState *ip = ann->session->ip;
    Error err;
    uint32_t logins = 0;
    for (; ip_limits_take_login(ip, &fake.settings, fake.server.rate_clock_ms, &err); logins++) {
        spend_all_points(ann);
        disconnect_client(ann);
        log_in(ann);
    }
    assert_string_equal(err.reason, "rate_limited");
    /* Each login cost one second, plus the ten that its points take to refill. */
    assert_int_equal(logins, MIN_SHARE * LOGINS_PER_SHARE / 11 + 1);
}

static const char *try_password(Client *client, const char *password) {
    client->not_joined[0] = '\0';
    client->session->rate_limit = (RateLimit){0};
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text("den"),
                                                        .password = bytes_of_text(password),
                                                        .create = true}});
    return client->not_joined;
}

TEST(many_wrong_room_passwords_block_their_address_for_a_second) {
    Client *ann = new_client("Ann"), *eve = new_client("Eve"), *bob = new_client("Bob");
    set_client_address(ann, "10.0.0.1");
    set_client_address(eve, "10.0.0.1");
    set_client_address(bob, "10.0.0.2");
    assert_string_equal(try_password(ann, "right"), "");
    for (int i = 0; i < WRONG_PASSWORDS_BURST; i++)
        assert_string_equal(try_password(eve, "wrong"), "room_password");
    assert_string_equal(try_password(eve, "wrong"), "rate_limited");
    assert_string_equal(try_password(eve, "right"), "rate_limited");
    assert_string_equal(try_password(ann, "right"), "");
    assert_string_equal(try_password(bob, "right"), "");
    pass_time(1000);
    assert_string_equal(try_password(eve, "right"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(chat_has_a_burst_and_a_rate_that_scales_with_the_tick_rate),
        SERVER_TEST(rate_limited_is_reported_after_bad_command_and_before_other_errors),
        SERVER_TEST(join_and_list_are_rate_limited_but_leave_is_not),
        SERVER_TEST(a_resent_command_is_neither_rate_limited_nor_run_twice),
        SERVER_TEST(an_upload_over_the_size_or_rate_limit_creates_no_room),
        SERVER_TEST(logging_in_again_costs_the_address_what_the_connection_had_spent),
        SERVER_TEST(many_wrong_room_passwords_block_their_address_for_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
