/* What a player sees of a real-time game through a bad network. */
#include "common/math/units.h"
#include "tests/netsim/network.h"
#include "tests/unit/support/check.h"

static const int frame_rates[] = {30, 60, 240};
static const char *const controllers[] = {"sphere", "momentum", "instant", "walker",
                                          "rigid-walker"};

static SimNetwork network;

/* Seats start far apart, so that nobody disturbs anyone. */
static void open_field(const char *controller, const char *more_keys, uint64_t seed) {
    Buffer scene = {0};
    buffer_printf(&scene,
                  "{'format':1,'kind':'arena','id':'field','player':{'controller':'%s'},"
                  "'spawns':[[0,0,0],[-900,0,500],[-900,0,-500]]%s}",
                  controller, more_keys);
    sim_network_init(&network, buffer_text(&scene), seed);
    buffer_free(&scene);
}

#define PEN                                                                                        \
    ",'solids':[{'size':[14,1,1],'at':[0,0.5,5],'yaw':10},{'size':[14,1,1],'at':[0,0.5,-5]},"      \
    "{'size':[1,1,14],'at':[5,0.5,0],'yaw':-20},{'size':[1,1,14],'at':[-5,0.5,0]}]"

static void for_each_case(void (*check)(const char *controller, int frame_rate, uint64_t seed)) {
    for (size_t i = 0; i < COUNT_OF(controllers) * COUNT_OF(frame_rates); i++) {
        check(controllers[i / COUNT_OF(frame_rates)], frame_rates[i % COUNT_OF(frame_rates)],
              i + 1);
        sim_network_free(&network);
    }
}

static void check_corrections(const char *controller, int frame_rate, uint64_t seed) {
    open_field(controller, PEN ",'bumpers':[{'at':[-3,0,2],'to':[3,0,2]}]", seed);
    SimClient *ann = sim_network_join(&network, STYLE_WANDER, LOSSY, frame_rate);
    sim_network_run(&network, 120);
    assert_true(ann->observer.corrections.count > 2000);
    assert_near(observer_correction(&ann->observer, 0.99), 0, 0.01);
}

TEST(an_undisturbed_mover_is_corrected_by_under_a_centimetre) {
    for_each_case(check_corrections);
}

#define HILLS                                                                                      \
    ",'bounds':{'min':[-6,-6],'max':[6,6]},'solids':["                                             \
    "{'size':[6,1,9],'at':[-3,0,4],'turn':{'axis':[1,0,0],'degrees':-25}},"                        \
    "{'size':[6,1,9],'at':[-4,-1,-3],'turn':{'axis':[0,0,1],'degrees':-40}},"                      \
    "{'size':[6,0.4,14],'at':[4,0,0]},{'size':[5,0.8,14],'at':[4.5,0,0]},"                         \
    "{'size':[4,1.2,14],'at':[5,0,0]},{'size':[3,1.6,14],'at':[5.5,0,0]}]"

TEST(a_walker_on_ramps_and_stairs_is_corrected_by_under_a_centimetre) {
    for (size_t i = 0; i < 2 * COUNT_OF(frame_rates); i++) {
        Buffer scene = {0};
        buffer_printf(&scene,
                      "{'format':1,'kind':'arena','id':'hills','player':{'controller':'%s'}" HILLS
                      "}",
                      i % 2 ? "walker" : "rigid-walker");
        sim_network_init(&network, buffer_text(&scene), i);
        SimClient *ann = sim_network_join(&network, STYLE_RUN_AND_JUMP, LOSSY, frame_rates[i / 2]);
        int ticks_uphill = 0;
        for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
            sim_network_run(&network, TICK_SECONDS);
            Pose pose = sim_network_server_pose(&network, 0);
            ticks_uphill += pose.is_grounded && pose.position.y > 0.15;
        }
        assert_true(ticks_uphill > 1000 && ann->observer.corrections.count > 2000);
        assert_near(observer_correction(&ann->observer, 0.99), 0, 0.01);
        sim_network_free(&network);
        buffer_free(&scene);
    }
}

/* On the screen, the crate never goes back, and stays against the one who pushes it. */
TEST(pushing_a_crate_looks_smooth) {
    for (size_t i = 0; i < 2 * COUNT_OF(frame_rates); i++) {
        int frame_rate = frame_rates[i / 2];
        open_field(i % 2 ? "walker" : "rigid-walker", ",'crates':[{'at':[3,0,0]}]", i);
        SimClient *ann = sim_network_join(&network, STYLE_GO_EAST, LOSSY, frame_rate);
        const RenderPose *own = &ann->netcode.smoothing.poses[0],
                         *crate = &ann->netcode.smoothing.poses[MAX_MOVERS];
        sim_network_run(&network, 2);
        for (int frame = 0; frame < 20 * frame_rate; frame++) {
            double before = crate->pose.position.x;
            sim_network_run(&network, 1.0 / frame_rate);
            double step = crate->pose.position.x - before,
                   apart = crate->pose.position.x - own->pose.position.x;
            assert_true(step >= 0 && apart > 0.99);
            if (frame < 3 * frame_rate) continue;
            assert_near(apart, 1, 0.01);
            assert_near(step * frame_rate, crate->pose.velocity.x, 0.25 * crate->pose.velocity.x);
        }
        assert_true(crate->pose.position.x > 50);
        sim_network_free(&network);
    }
}

static void check_response(const char *controller, int frame_rate, uint64_t seed) {
    open_field(controller, "", seed);
    SimClient *ann = sim_network_join(&network, STYLE_STOP_AND_GO, LOSSY, frame_rate);
    sim_network_run(&network, 60);
    assert_true(ann->observer.starts >= 20);
    assert_int_equal(ann->observer.slow_starts, 0);
}

TEST(the_own_mover_responds_on_the_next_frame) {
    for_each_case(check_response);
}

static void check_others(const char *controller, int frame_rate, uint64_t seed) {
    open_field(controller, "", seed);
    SimClient *ann = sim_network_join(&network, STYLE_IDLE, LOSSY, frame_rate);
    SimClient *bob = sim_network_join(&network, STYLE_GO_EAST, LOSSY, frame_rate);
    sim_network_join(&network, STYLE_STOP_AND_GO, LOSSY, frame_rate);
    ann->observer.watched = 1;
    bob->observer.watched = 2;
    sim_network_run(&network, 120);
    assert_true(ann->observer.frames > 115U * (unsigned)frame_rate);
    assert_near(ann->observer.backward_step, 0, 0);
    assert_int_equal(ann->observer.stalls, 0);
    assert_near(bob->observer.backward_step, 0, 0);
}

TEST(other_movers_never_step_backwards) {
    for_each_case(check_others);
}

/* The network has lost nothing so far, so the client has added no margin for losses. */
static void check_two_losses(const char *controller, int frame_rate, uint64_t seed) {
    open_field(controller, "", seed);
    SimClient *ann = sim_network_join(&network, STYLE_IDLE, STEADY, frame_rate);
    sim_network_join(&network, STYLE_GO_EAST, STEADY, 60);
    ann->observer.watched = 1;
    sim_network_run(&network, 6);
    double speed = sim_network_server_pose(&network, 1).velocity.x;
    ann->snapshots_to_lose = 2;
    for (int frame = 0; frame < frame_rate; frame++) {
        double before = ann->render.poses[1].pose.position.x;
        sim_network_run(&network, 1.0 / frame_rate);
        assert_near((ann->render.poses[1].pose.position.x - before) * frame_rate, speed,
                    0.3 * speed);
    }
    assert_int_equal(ann->snapshots_to_lose, 0);
}

TEST(other_movers_keep_moving_across_two_lost_snapshots) {
    for_each_case(check_two_losses);
}

static double distance_moved(const char *controller, NetConditions conditions, int frame_rate) {
    open_field(controller, "", 1);
    SimClient *ann = sim_network_join(&network, STYLE_STOP_AND_GO, conditions, frame_rate);
    sim_network_run(&network, 51.95);
    double distance = sim_network_server_pose(&network, 0).position.x;
    assert_true(distance > 40);
    assert_near(ann->render.poses[0].pose.position.x, distance, 1e-9);
    sim_network_free(&network);
    return distance;
}

/* Jitter makes the clock slew forwards at times, which lengthens a key press by a tick. */
TEST(the_same_keys_move_the_same_distance_at_any_frame_rate) {
    for (size_t c = 0; c < COUNT_OF(controllers); c++) {
        double expected = distance_moved(controllers[c], LOCAL, 240);
        for (size_t i = 0; i < COUNT_OF(frame_rates); i++) {
            assert_near(distance_moved(controllers[c], STEADY, frame_rates[i]), expected, 0);
            assert_near(distance_moved(controllers[c], LOSSY, frame_rates[i]), expected,
                        0.02 * expected);
        }
    }
}

static double bytes_a_second(const SimPath *path, size_t before, double seconds) {
    return (double)(path->bytes - before) / seconds;
}

TEST(sixteen_moving_spheres_fit_in_3200_bytes_a_second) {
    /* What ENet adds by itself, in pings and their acknowledgements. */
    const double keep_alives = 50;
    const NetConditions cases[] = {LOCAL, LOSSY};
    for (size_t w = 0; w < COUNT_OF(cases); w++) {
        sim_network_init(&network, "sphere", 1);
        for (int i = 0; i < MAX_MOVERS; i++) sim_network_join(&network, STYLE_WANDER, cases[w], 60);
        sim_network_run(&network, 5);
        const SimPath *path = &network.clients[0]->down;
        size_t bytes = path->bytes, snapshots = path->snapshots;
        sim_network_run(&network, 20);
        assert_int_equal(path->snapshots - snapshots, 20 * 25);
        assert_true(bytes_a_second(path, bytes, 20) + keep_alives <= 3200);
        sim_network_free(&network);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undisturbed_mover_is_corrected_by_under_a_centimetre),
        cmocka_unit_test(a_walker_on_ramps_and_stairs_is_corrected_by_under_a_centimetre),
        cmocka_unit_test(pushing_a_crate_looks_smooth),
        cmocka_unit_test(the_own_mover_responds_on_the_next_frame),
        cmocka_unit_test(other_movers_never_step_backwards),
        cmocka_unit_test(other_movers_keep_moving_across_two_lost_snapshots),
        cmocka_unit_test(the_same_keys_move_the_same_distance_at_any_frame_rate),
        cmocka_unit_test(sixteen_moving_spheres_fit_in_3200_bytes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
