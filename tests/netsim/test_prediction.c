/* The client's netcode through the events of a game: rest, pauses, restarts, outages and fake
 * lag. */
#include "common/math/units.h"
#include "tests/netsim/network.h"
#include "tests/unit/support/check.h"

static SimNetwork network;

static int teardown(void **unused) {
    (void)unused;
    sim_network_free(&network);
    return 0;
}

#define FIELD(controller, keys)                                                                    \
    "{'format':1,'kind':'arena','id':'field','player':{'controller':'" controller "'}" keys "}"

static Vec3 drawn(const SimClient *client, size_t index) {
    return client->render.poses[index].pose.position;
}

static double position_error(const SimClient *client, size_t index) {
    return vec_distance(drawn(client, index), sim_network_server_pose(&network, index).position);
}

TEST(a_world_at_rest_sends_only_keep_alives) {
    sim_network_init(&network, "sphere", 1);
    SimClient *ann = sim_network_join(&network, STYLE_WANDER, LOSSY, 60);
    SimClient *bob = sim_network_join(&network, STYLE_WANDER, LOSSY, 60);
    sim_network_run(&network, 8);
    ann->observer.style = bob->observer.style = STYLE_IDLE;
    sim_network_run(&network, 4);
    SimPath down = ann->down, up = ann->up;
    sim_network_run(&network, 20);
    assert_int_equal(ann->down.snapshots, down.snapshots);
    assert_int_equal(ann->up.input_packets, up.input_packets);
    assert_in_range(ann->down.bytes - down.bytes, 1, 20 * 100);
    assert_near(position_error(ann, 0), 0, 1e-9);
    assert_near(position_error(ann, 1), 0, 0.006);

    ann->observer.style = STYLE_WANDER;
    ann->observer.corrections.count = 0;
    sim_network_run(&network, 0.6);
    assert_true(ann->observer.corrections.count > 0);
    assert_near(observer_correction(&ann->observer, 1), 0, 0.01);
}

TEST(a_pause_shows_the_servers_poses_and_held_keys_steer_its_steps) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 4);
    sim_network_command(ann, (Message){.type = MSG_PAUSE});
    sim_network_run(&network, 2);
    assert_near(position_error(ann, 0), 0, 0);
    assert_near(ann->render.tick, sim_network_game(&network)->tick, 0);
    double paused_at = drawn(ann, 0).x;
    for (int i = 0; i < 30; i++) {
        sim_network_command(ann, (Message){.type = MSG_STEP});
        sim_network_run(&network, 0.1);
    }
    sim_network_run(&network, 2);
    assert_near(drawn(ann, 0).x - paused_at, 30 * 4 * TICK_SECONDS, 1e-9);

    sim_network_command(ann, (Message){.type = MSG_RESUME});
    sim_network_run(&network, 1.5);
    ann->observer.corrections.count = 0;
    sim_network_run(&network, 2);
    assert_true(drawn(ann, 0).x > sim_network_server_pose(&network, 0).position.x);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(a_restart_and_a_respawn_snap_without_smoothing) {
    sim_network_init(&network, FIELD("instant", ",'hazards':[{'size':[1,1,9],'at':[6,0,0]}]"), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, LOSSY, 60);
    SimClient *bob = sim_network_join(&network, STYLE_IDLE, LOSSY, 60);
    int returns[2] = {0};
    sim_network_run(&network, 2.5);
    for (int frame = 0; frame < 600; frame++) {
        double before[] = {drawn(ann, 0).x, drawn(bob, 0).x};
        if (frame == 300) sim_network_command(ann, (Message){.type = MSG_RESTART});
        sim_network_run(&network, 1.0 / 60);
        double steps[] = {drawn(ann, 0).x - before[0], drawn(bob, 0).x - before[1]};
        for (size_t i = 0; i < 2; i++) returns[i] += steps[i] < -0.2;
    }
    /* Smoothing the way back to the start would take many frames each time. */
    assert_in_range(returns[0], 5, 9);
    assert_in_range(returns[1], 5, 9);
}

TEST(keys_released_after_a_win_do_not_move_the_next_game) {
    sim_network_init(&network, FIELD("instant", ",'pads':[{'at':[6,0,0]}]"), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 5);
    assert_int_equal(game_status(sim_network_game(&network)), STATUS_WON);
    ann->observer.style = STYLE_IDLE;
    sim_network_command(ann, (Message){.type = MSG_RESTART});
    sim_network_run(&network, 3);
    assert_vec_near(sim_network_server_pose(&network, 0).position, 0, 0, 0, 0);
}

TEST(a_pushed_ball_is_predicted_with_its_pusher) {
    sim_network_init(
        &network, FIELD("instant", ",'bodies':[{'at':[3,0,0],'bounciness':0},{'at':[0,0,30]}]"), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, LOSSY, 60);
    sim_network_run(&network, 2.5);
    for (int frame = 0; frame < 300; frame++) {
        double before = drawn(ann, MAX_MOVERS).x;
        sim_network_run(&network, 1.0 / 60);
        assert_true(drawn(ann, MAX_MOVERS).x - drawn(ann, 0).x > 0.85);
        assert_true(drawn(ann, MAX_MOVERS).x >= before - 0.001);
    }
    assert_true(drawn(ann, MAX_MOVERS).x > 15);
    assert_true(ann->render.poses[MAX_MOVERS].is_predicted);
    assert_false(ann->render.poses[MAX_MOVERS + 1].is_predicted);
}

TEST(an_outage_stops_the_mover_at_both_ends_until_it_is_over) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 4);
    ann->conditions.loss = 1;
    sim_network_run(&network, 3);
    Vec3 waiting = drawn(ann, 0);
    sim_network_run(&network, 3);
    assert_true(vec_is_zero(sim_network_server_pose(&network, 0).velocity));
    assert_near(vec_distance(drawn(ann, 0), waiting), 0, 1e-6);
    ann->conditions.loss = 0;
    sim_network_run(&network, 3);
    ann->observer.style = STYLE_IDLE;
    sim_network_run(&network, 3);
    assert_near(position_error(ann, 0), 0, 1e-9);
}

TEST(fake_lag_shows_in_the_stats_and_lengthens_the_prediction) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, LOCAL, 240);
    const RenderPose *own = &ann->netcode.smoothing.poses[0];
    sim_network_run(&network, 4);
    assert_true(own->pose.position.x - own->server_position.x < 4 * 0.2);
    ann->netcode.fake_lag = 0.5;
    sim_network_run(&network, 8);
    ann->observer.corrections.count = 0;
    sim_network_run(&network, 2);
    assert_near(ann->netcode.meter.stats.round_trip, 0.5, 0.03);
    assert_true(own->pose.position.x - own->server_position.x > 4 * 0.5);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(prediction_uses_the_tuned_parameters) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 3);
    sim_network_command(ann, (Message){MSG_TUNE, .tune = {"speed", 9}});
    sim_network_run(&network, 1);
    ann->observer.corrections.count = 0;
    sim_network_run(&network, 1);
    assert_near(ann->render.poses[0].pose.velocity.x, 9, 0);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(rules_of_an_unknown_revision_are_not_predicted) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 1);
    ann->room.revision++;
    sim_network_command(ann, (Message){.type = MSG_RESTART});
    sim_network_run(&network, 4);
    assert_false(ann->render.poses[0].is_predicted);
    assert_in_range(drawn(ann, 0).x, 8, 12);
}

TEST(orbits_run_on_smoothly_with_no_traffic_but_keep_alives) {
    sim_network_init(&network, "solar-system", 1);
    SimClient *ann = sim_network_join(&network, STYLE_IDLE, LOSSY, 60);
    sim_network_run(&network, 2);
    size_t bytes = ann->down.bytes;
    for (int frame = 0; frame < 60 * 60; frame++) {
        double before = ann->render.tick;
        sim_network_run(&network, 1.0 / 60);
        assert_near((ann->render.tick - before) * 60, TICKS_PER_SECOND, 0.21 * TICKS_PER_SECOND);
    }
    assert_in_range(ann->down.bytes - bytes, 1, 60 * 100);
    assert_in_range(sim_network_game(&network)->tick - ann->render.tick, 1, 12);
}

TEST(a_burst_of_snapshots_is_not_replayed_for_each_of_them) {
    sim_network_init(&network, FIELD("instant", ""), 1);
    SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    sim_network_run(&network, 4);
    Netcode *netcode = &ann->netcode;
    size_t replays = netcode->meter.stats.total_corrections;
    SnapshotPart frame = *snapshot_history_get(netcode->snapshots.parts, 0);
    Buffer rows = {0};
    snapshot_write(&rows, &frame, NULL, MAX_MOVERS);
    for (int i = 0; i < 1000; i++) {
        Message snapshot = {MSG_SNAPSHOT, .snapshot = {.epoch = netcode->epoch,
                                                       .tick = ++frame.tick,
                                                       .rows = buffer_bytes(&rows)}};
        assert_true(netcode_receive(netcode, &ann->room, &snapshot, netcode->smoothing.sampled_at));
    }
    buffer_free(&rows);
    assert_int_equal(client_room_game(&ann->room)->poses_tick, frame.tick);
    assert_in_range(netcode->meter.stats.total_corrections - replays, 1, 32);
}

#define NETWORK_TEST(name) cmocka_unit_test_teardown(name, teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_world_at_rest_sends_only_keep_alives),
        NETWORK_TEST(a_pause_shows_the_servers_poses_and_held_keys_steer_its_steps),
        NETWORK_TEST(a_restart_and_a_respawn_snap_without_smoothing),
        NETWORK_TEST(keys_released_after_a_win_do_not_move_the_next_game),
        NETWORK_TEST(a_pushed_ball_is_predicted_with_its_pusher),
        NETWORK_TEST(an_outage_stops_the_mover_at_both_ends_until_it_is_over),
        NETWORK_TEST(fake_lag_shows_in_the_stats_and_lengthens_the_prediction),
        NETWORK_TEST(a_burst_of_snapshots_is_not_replayed_for_each_of_them),
        NETWORK_TEST(prediction_uses_the_tuned_parameters),
        NETWORK_TEST(rules_of_an_unknown_revision_are_not_predicted),
        NETWORK_TEST(orbits_run_on_smoothly_with_no_traffic_but_keep_alives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
