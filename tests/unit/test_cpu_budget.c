#include "tests/unit/support/fake_server.h"

#include <stdio.h>

#define MS UINT64_C(1000000)

enum { MAX_ROOMS = 40 };

static struct {
    Client *client;
    uint64_t step_ns;
} rooms[MAX_ROOMS];
static size_t room_count;

/* A fake clock, which returns the total time that the rooms' ticks would have taken. */
static uint64_t stopwatch(void) {
    uint64_t sum = 0;
    for (size_t i = 0; i < room_count; i++)
        sum += rooms[i].step_ns * game_of(rooms[i].client)->tick;
    return sum;
}

static Client *open_room(uint64_t step_ns) {
    if (fake.client_count == 0) room_count = 0;
    fake.settings.max_rooms = MAX_ROOMS;
    char name[16];
    snprintf(name, sizeof name, "room %zu", room_count);
    Client *client = new_client("Ann");
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(name),
                                                        .create = true,
                                                        .scene = bytes_of_text("sphere")}});
    rooms[room_count].client = client;
    rooms[room_count++].step_ns = step_ns;
    fake.server.stopwatch = stopwatch;
    return client;
}

TEST(rooms_that_fit_together_miss_no_tick) {
    Client *expensive = open_room(5 * MS);
    for (int i = 0; i < 25; i++) open_room(MS / 5);
    tick(300);
    for (size_t i = 0; i < room_count; i++) assert_int_equal(game_of(rooms[i].client)->tick, 300);
    assert_string_equal(expensive->notice, "");
}

TEST(expensive_rooms_skip_ticks_and_are_paused_while_a_cheap_one_runs_on) {
    for (int i = 0; i < 30; i++) open_room(49 * MS / 10);
    Client *cheap = open_room(MS / 4);
    tick(10);
    uint64_t first = stopwatch();
    for (int i = 0; i < 90; i++) {
        uint64_t before = stopwatch();
        tick(1);
        assert_in_range(stopwatch() - before, 0, 15 * MS);
    }
    assert_in_range((stopwatch() - first) / 90, 7 * MS, 12 * MS);
    for (size_t i = 0; i < 30; i++) assert_in_range(game_of(rooms[i].client)->tick, 5, 12);
    tick(50);
    assert_string_equal(rooms[0].client->notice, "overrun");
    assert_int_equal(game_of(cheap)->tick, 150);
    assert_string_equal(cheap->notice, "");
}

TEST(many_expensive_rooms_do_not_slow_one_that_costs_more_than_an_equal_share) {
    for (int i = 0; i < 30; i++) open_room(49 * MS / 10);
    tick(20);
    Client *ordinary = open_room(2 * MS);
    tick(60);
    assert_int_equal(game_of(ordinary)->tick, 60);
}

TEST(resuming_repeatedly_gives_an_expensive_room_no_extra_time) {
    Client *expensive = open_room(100 * MS);
    tick(50);
    uint64_t first = stopwatch();
    for (int i = 0; i < 500; i++) {
        if (room_of(expensive)->saved.paused) command_of_type(expensive, MSG_RESUME);
        tick(1);
    }
    assert_in_range((stopwatch() - first) / 500, 5 * MS, 11 * MS);
}

TEST(a_new_room_is_found_to_be_expensive_after_two_ticks) {
    Client *expensive = open_room(100 * MS);
    tick(8);
    assert_int_equal(game_of(expensive)->tick, 2);
}

static uint64_t stall_ns;

static uint64_t stalling_stopwatch(void) {
    static uint64_t now;
    return now += stall_ns;
}

TEST(one_stall_of_the_system_costs_a_room_no_tick) {
    Client *client = open_room(0);
    fake.server.stopwatch = stalling_stopwatch;
    for (int i = 0; i < 50; i++) {
        stall_ns = i % 10 == 5 ? 500 * MS : MS / 10;
        tick(1);
    }
    assert_int_equal(game_of(client)->tick, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(rooms_that_fit_together_miss_no_tick),
        SERVER_TEST(a_new_room_is_found_to_be_expensive_after_two_ticks),
        SERVER_TEST(expensive_rooms_skip_ticks_and_are_paused_while_a_cheap_one_runs_on),
        SERVER_TEST(many_expensive_rooms_do_not_slow_one_that_costs_more_than_an_equal_share),
        SERVER_TEST(resuming_repeatedly_gives_an_expensive_room_no_extra_time),
        SERVER_TEST(one_stall_of_the_system_costs_a_room_no_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
