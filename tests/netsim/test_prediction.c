/* A pilot through the events of a game: rest, pauses, restarts, outages and dialled lag. */
#include "common/motion/units.h"
#include "tests/netsim/network.h"
#include "tests/unit/support/check.h"

static Airway airway;

static int land(void **unused) {
    (void)unused;
    airway_close(&airway);
    return 0;
}

#define FIELD(controller, keys)                                                                    \
    "{'format':1,'kind':'arena','id':'field','player':{'controller':'" controller "'}" keys "}"

static Vec3 drawn(const Flyer *flyer, size_t index) {
    return flyer->picture.shown[index].pose.position;
}

static double miss(const Flyer *flyer, size_t index) {
    return vec_distance(drawn(flyer, index), airway_true_pose(&airway, index).position);
}

TEST(a_world_at_rest_sends_only_keep_alives) {
    airway_open(&airway, "sphere", 1);
    Flyer *ann = airway_join(&airway, HABIT_WANDER, ROUGH, 60);
    Flyer *bob = airway_join(&airway, HABIT_WANDER, ROUGH, 60);
    airway_run(&airway, 8);
    ann->observer.habit = bob->observer.habit = HABIT_IDLE;
    airway_run(&airway, 4);
    Lane down = ann->down, up = ann->up;
    airway_run(&airway, 20);
    assert_int_equal(ann->down.snapshots, down.snapshots);
    assert_int_equal(ann->up.steers, up.steers);
    assert_in_range(ann->down.bytes - down.bytes, 1, 20 * 100);
    assert_near(miss(ann, 0), 0, 1e-9);
    assert_near(miss(ann, 1), 0, 0.006);

    ann->observer.habit = HABIT_WANDER;
    ann->observer.corrections.count = 0;
    airway_run(&airway, 0.6);
    assert_true(ann->observer.corrections.count > 0);
    assert_near(observer_correction(&ann->observer, 1), 0, 0.01);
}

TEST(a_pause_shows_the_servers_poses_and_held_keys_steer_its_steps) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 4);
    airway_command(ann, (Message){.type = MSG_PAUSE});
    airway_run(&airway, 2);
    assert_near(miss(ann, 0), 0, 0);
    assert_near(ann->picture.tick, airway_game(&airway)->tick, 0);
    double paused_at = drawn(ann, 0).x;
    for (int i = 0; i < 30; i++) {
        airway_command(ann, (Message){.type = MSG_STEP});
        airway_run(&airway, 0.1);
    }
    airway_run(&airway, 2);
    assert_near(drawn(ann, 0).x - paused_at, 30 * 4 * TICK_SECONDS, 1e-9);

    airway_command(ann, (Message){.type = MSG_RESUME});
    airway_run(&airway, 1.5);
    ann->observer.corrections.count = 0;
    airway_run(&airway, 2);
    assert_true(drawn(ann, 0).x > airway_true_pose(&airway, 0).position.x);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(a_restart_and_a_respawn_are_not_flown_to) {
    airway_open(&airway, FIELD("instant", ",'hazards':[{'size':[1,1,9],'at':[6,0,0]}]"), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, ROUGH, 60);
    Flyer *bob = airway_join(&airway, HABIT_IDLE, ROUGH, 60);
    int returns[2] = {0};
    airway_run(&airway, 2.5);
    for (int frame = 0; frame < 600; frame++) {
        double before[] = {drawn(ann, 0).x, drawn(bob, 0).x};
        if (frame == 300) airway_command(ann, (Message){.type = MSG_RESTART});
        airway_run(&airway, 1.0 / 60);
        double steps[] = {drawn(ann, 0).x - before[0], drawn(bob, 0).x - before[1]};
        for (size_t i = 0; i < 2; i++) returns[i] += steps[i] < -0.2;
    }
    /* A glide back to the start would take many frames each time. */
    assert_in_range(returns[0], 5, 9);
    assert_in_range(returns[1], 5, 9);
}

TEST(keys_that_were_let_go_after_a_win_do_not_move_the_next_game) {
    airway_open(&airway, FIELD("instant", ",'pads':[{'at':[6,0,0]}]"), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 5);
    assert_int_equal(game_status(airway_game(&airway)), STATUS_WON);
    ann->observer.habit = HABIT_IDLE;
    airway_command(ann, (Message){.type = MSG_RESTART});
    airway_run(&airway, 3);
    assert_vec_near(airway_true_pose(&airway, 0).position, 0, 0, 0, 0);
}

TEST(a_pushed_ball_is_predicted_with_its_pusher) {
    airway_open(&airway,
                FIELD("instant", ",'bodies':[{'at':[3,0,0],'bounciness':0},{'at':[0,0,30]}]"), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, ROUGH, 60);
    airway_run(&airway, 2.5);
    for (int frame = 0; frame < 300; frame++) {
        double before = drawn(ann, MAX_MOVERS).x;
        airway_run(&airway, 1.0 / 60);
        assert_true(drawn(ann, MAX_MOVERS).x - drawn(ann, 0).x > 0.85);
        assert_true(drawn(ann, MAX_MOVERS).x >= before - 0.001);
    }
    assert_true(drawn(ann, MAX_MOVERS).x > 15);
    assert_true(ann->picture.shown[MAX_MOVERS].is_predicted);
    assert_false(ann->picture.shown[MAX_MOVERS + 1].is_predicted);
}

TEST(an_outage_stops_the_mover_at_both_ends_and_then_heals) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 4);
    ann->weather.loss = 1;
    airway_run(&airway, 3);
    Vec3 waiting = drawn(ann, 0);
    airway_run(&airway, 3);
    assert_true(vec_is_zero(airway_true_pose(&airway, 0).velocity));
    assert_near(vec_distance(drawn(ann, 0), waiting), 0, 1e-6);
    ann->weather.loss = 0;
    airway_run(&airway, 3);
    ann->observer.habit = HABIT_IDLE;
    airway_run(&airway, 3);
    assert_near(miss(ann, 0), 0, 1e-9);
}

TEST(dialled_lag_shows_in_the_readings_and_parts_the_two_positions) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, NEAR, 240);
    const Shown *own = &ann->pilot.easel.shown[0];
    airway_run(&airway, 4);
    assert_true(own->pose.position.x - own->on_server.x < 4 * 0.2);
    ann->pilot.added_lag = 0.5;
    airway_run(&airway, 8);
    ann->observer.corrections.count = 0;
    airway_run(&airway, 2);
    assert_near(ann->pilot.meter.readings.round_trip, 0.5, 0.03);
    assert_true(own->pose.position.x - own->on_server.x > 4 * 0.5);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(tuning_is_felt_by_prediction) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 3);
    airway_command(ann, (Message){MSG_TUNE, .tune = {"speed", 9}});
    airway_run(&airway, 1);
    ann->observer.corrections.count = 0;
    airway_run(&airway, 1);
    assert_near(ann->picture.shown[0].pose.velocity.x, 9, 0);
    assert_near(observer_correction(&ann->observer, 1), 0, 0);
}

TEST(rules_of_an_unknown_revision_are_not_predicted) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 1);
    ann->room.revision++;
    airway_command(ann, (Message){.type = MSG_RESTART});
    airway_run(&airway, 4);
    assert_false(ann->picture.shown[0].is_predicted);
    assert_in_range(drawn(ann, 0).x, 8, 12);
}

TEST(orbits_run_on_smoothly_with_no_traffic_but_keep_alives) {
    airway_open(&airway, "solar-system", 1);
    Flyer *ann = airway_join(&airway, HABIT_IDLE, ROUGH, 60);
    airway_run(&airway, 2);
    size_t bytes = ann->down.bytes;
    for (int frame = 0; frame < 60 * 60; frame++) {
        double before = ann->picture.tick;
        airway_run(&airway, 1.0 / 60);
        assert_near((ann->picture.tick - before) * 60, TICKS_PER_SECOND, 0.21 * TICKS_PER_SECOND);
    }
    assert_in_range(ann->down.bytes - bytes, 1, 60 * 100);
    assert_in_range(airway_game(&airway)->tick - ann->picture.tick, 1, 12);
}

TEST(a_burst_of_snapshots_is_not_replayed_for_each_of_them) {
    airway_open(&airway, FIELD("instant", ""), 1);
    Flyer *ann = airway_join(&airway, HABIT_CRUISE, STEADY, 60);
    airway_run(&airway, 4);
    Pilot *pilot = &ann->pilot;
    size_t replays = pilot->meter.readings.corrections_made;
    Frame frame = *history_frame(pilot->tracks.parts, 0);
    Buffer rows = {0};
    frame_write(&rows, &frame, NULL, MAX_MOVERS);
    for (int i = 0; i < 1000; i++) {
        Message snapshot = {
            MSG_SNAPSHOT,
            .snapshot = {.epoch = pilot->epoch, .tick = ++frame.tick, .rows = buffer_bytes(&rows)}};
        assert_true(pilot_hear(pilot, &ann->room, &snapshot, pilot->easel.drawn_at));
    }
    buffer_free(&rows);
    assert_int_equal(room_view_game(&ann->room)->poses_tick, frame.tick);
    assert_in_range(pilot->meter.readings.corrections_made - replays, 1, 32);
}

#define FLIGHT(name) cmocka_unit_test_teardown(name, land)

int main(void) {
    const struct CMUnitTest tests[] = {
        FLIGHT(a_world_at_rest_sends_only_keep_alives),
        FLIGHT(a_pause_shows_the_servers_poses_and_held_keys_steer_its_steps),
        FLIGHT(a_restart_and_a_respawn_are_not_flown_to),
        FLIGHT(keys_that_were_let_go_after_a_win_do_not_move_the_next_game),
        FLIGHT(a_pushed_ball_is_predicted_with_its_pusher),
        FLIGHT(an_outage_stops_the_mover_at_both_ends_and_then_heals),
        FLIGHT(dialled_lag_shows_in_the_readings_and_parts_the_two_positions),
        FLIGHT(a_burst_of_snapshots_is_not_replayed_for_each_of_them),
        FLIGHT(tuning_is_felt_by_prediction),
        FLIGHT(rules_of_an_unknown_revision_are_not_predicted),
        FLIGHT(orbits_run_on_smoothly_with_no_traffic_but_keep_alives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
