/* Every press reaches the server once, whatever the frame rate and the network do. */
#include "common/game/action_log.h"
#include "tests/netsim/network.h"
#include "tests/unit/support/check.h"

static const char FIELD[] =
    "{'format':1,'kind':'arena','id':'field','player':{'controller':'walker'}}";
static const int FRAME_RATES[] = {240, 60, 12, 8, 6, 4, 2};

static SimNetwork network;

static int teardown(void **unused) {
    (void)unused;
    sim_network_free(&network);
    return 0;
}

/* The client presses only what the test tells it to. */
static SimClient *join(NetConditions conditions) {
    sim_network_init(&network, FIELD, 1);
    SimClient *client = sim_network_join(&network, STYLE_IDLE, conditions, 60);
    client->plays_from = INFINITY;
    sim_network_game(&network)->is_unlogged = false;
    return client;
}

static SimClient *join_and_settle(NetConditions conditions) {
    SimClient *client = join(conditions);
    sim_network_run(&network, 4);
    return client;
}

static void press_jump(SimClient *client) {
    sim_network_set_input(client, (RawInput){.jump = true});
    sim_network_set_input(client, (RawInput){0});
}

static uint32_t jumps_on_the_server(void) {
    uint32_t jumps = 0;
    LogEntry entry;
    Bytes log = buffer_bytes(&sim_network_game(&network)->log);
    while (log.size > 0 && action_log_read(&log, &entry))
        jumps += entry.action.type == MSG_INPUT && entry.action.input.jump;
    return jumps;
}

/* Runs for three seconds, and returns how often the player left the ground on the server. */
static uint32_t count_takeoffs(void) {
    uint32_t takeoffs = 0;
    bool was_in_air = false;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        sim_network_run(&network, 1.0 / TICKS_PER_SECOND);
        bool is_in_air = sim_network_server_pose(&network, 0).position.y > 0;
        takeoffs += is_in_air && !was_in_air;
        was_in_air = is_in_air;
    }
    return takeoffs;
}

TEST(each_jump_reaches_the_server_once_at_any_frame_rate) {
    SimClient *ann = join_and_settle(STEADY);
    for (size_t i = 0; i < COUNT_OF(FRAME_RATES); i++) {
        ann->frames_per_second = FRAME_RATES[i];
        for (int j = 0; j < 10; j++) {
            press_jump(ann);
            assert_int_equal(count_takeoffs(), 1);
        }
    }
    assert_int_equal(jumps_on_the_server(), 10 * COUNT_OF(FRAME_RATES));
}

TEST(a_jump_pressed_before_the_clock_is_set_reaches_the_server) {
    SimClient *ann = join(STEADY);
    while (!ann->is_in) sim_network_run(&network, 1.0 / 60);
    assert_false(netcode_can_send_input(&ann->netcode));
    press_jump(ann);
    assert_int_equal(count_takeoffs(), 1);
}

TEST(presses_within_one_frame_are_separate_jumps) {
    SimClient *ann = join_and_settle(STEADY);
    for (uint32_t i = 0; i < COUNT_OF(FRAME_RATES); i++) {
        ann->frames_per_second = FRAME_RATES[i];
        for (int j = 0; j < 3; j++) press_jump(ann);
        sim_network_run(&network, 3);
        assert_int_equal(jumps_on_the_server(), 3 * (i + 1));
    }
}

TEST(a_network_that_loses_half_the_packets_loses_and_doubles_no_jump) {
    SimClient *ann = join_and_settle(STEADY);
    ann->conditions = (NetConditions){.delay = 0.15, .jitter = 0.14, .loss = 0.5};
    uint32_t pressed = 0;
    for (size_t i = 0; i < COUNT_OF(FRAME_RATES); i++) {
        ann->frames_per_second = FRAME_RATES[i];
        for (int j = 0; j < 40; j++, pressed++) {
            press_jump(ann);
            sim_network_run(&network, rng_between(&network.rng, 0.1, 1));
        }
        sim_network_run(&network, 6);
        assert_int_equal(jumps_on_the_server(), pressed);
    }
}

TEST(jumps_pressed_during_an_outage_are_applied_after_it) {
    static const double outages[] = {0.2, 0.5, 1, 2, 4};
    SimClient *ann = join_and_settle(STEADY);
    for (size_t i = 0; i < COUNT_OF(outages); i++) {
        ann->conditions.loss = 1;
        for (int j = 0; j < 2; j++) {
            press_jump(ann);
            sim_network_run(&network, outages[i] / 2);
        }
        assert_int_equal(jumps_on_the_server(), 2 * i);
        ann->conditions = STEADY;
        sim_network_run(&network, 3);
        assert_int_equal(jumps_on_the_server(), 2 * (i + 1));
    }
}

TEST(a_jump_that_is_delayed_past_its_tick_is_applied_once) {
    SimClient *ann = join_and_settle(LOCAL);
    ann->conditions.delay = 0.6;
    press_jump(ann);
    assert_int_equal(count_takeoffs(), 1);
    assert_int_equal(jumps_on_the_server(), 1);
}

TEST(presses_during_a_pause_give_one_jump_after_it) {
    SimClient *ann = join_and_settle(STEADY);
    sim_network_command(ann, (Message){.type = MSG_PAUSE});
    for (int i = 0; i < 3; i++) {
        sim_network_run(&network, 0.5);
        press_jump(ann);
    }
    sim_network_command(ann, (Message){.type = MSG_RESUME});
    assert_int_equal(count_takeoffs(), 1);
    assert_int_equal(jumps_on_the_server(), 1);
}

static void run_to_next_frame(const SimClient *client) {
    for (double last = client->netcode.updated_at; client->netcode.updated_at == last;)
        sim_network_run(&network, 1.0 / 1200);
}

/* Holds a key from one frame until the first that comes at least `seconds` later, and returns how
 * far the player goes on the server. */
static double distance_of_tap(SimClient *client, double seconds) {
    run_to_next_frame(client);
    double from = sim_network_server_pose(&network, 0).position.x;
    double until = sim_network_seconds(&network) + seconds - 1e-6;
    sim_network_set_input(client, (RawInput){.x = 1, .from_keys = true});
    while (sim_network_seconds(&network) < until) run_to_next_frame(client);
    sim_network_set_input(client, (RawInput){.from_keys = true});
    sim_network_run(&network, 3);
    return sim_network_server_pose(&network, 0).position.x - from;
}

TEST(a_key_that_is_held_for_one_slow_frame_moves_as_far_as_at_any_frame_rate) {
    static const int slow_rates[] = {10, 5, 2};
    SimClient *ann = join_and_settle(STEADY);
    for (size_t i = 0; i < COUNT_OF(slow_rates); i++) {
        double distances[2];
        for (int is_slow = 0; is_slow < 2; is_slow++) {
            ann->frames_per_second = is_slow ? slow_rates[i] : 60;
            sim_network_run(&network, 30);
            distances[is_slow] = distance_of_tap(ann, 1.0 / slow_rates[i]);
        }
        assert_true(distances[0] > 0);
        assert_near(distances[1], distances[0], 1e-9);
    }
}

TEST(a_key_pressed_just_before_a_sudden_stall_moves_the_player) {
    SimClient *ann = join_and_settle(LOCAL);
    run_to_next_frame(ann);
    sim_network_set_input(ann, (RawInput){.x = 1, .from_keys = true});
    ann->frames_per_second = 1;
    run_to_next_frame(ann);
    sim_network_set_input(ann, (RawInput){.from_keys = true});
    sim_network_run(&network, 3);
    assert_true(sim_network_server_pose(&network, 0).position.x > 0.1);
}

#define NETWORK_TEST(name) cmocka_unit_test_teardown(name, teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(each_jump_reaches_the_server_once_at_any_frame_rate),
        NETWORK_TEST(a_jump_pressed_before_the_clock_is_set_reaches_the_server),
        NETWORK_TEST(presses_within_one_frame_are_separate_jumps),
        NETWORK_TEST(a_network_that_loses_half_the_packets_loses_and_doubles_no_jump),
        NETWORK_TEST(jumps_pressed_during_an_outage_are_applied_after_it),
        NETWORK_TEST(a_jump_that_is_delayed_past_its_tick_is_applied_once),
        NETWORK_TEST(presses_during_a_pause_give_one_jump_after_it),
        NETWORK_TEST(a_key_that_is_held_for_one_slow_frame_moves_as_far_as_at_any_frame_rate),
        NETWORK_TEST(a_key_pressed_just_before_a_sudden_stall_moves_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
