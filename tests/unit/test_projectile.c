#include "common/math/random.h"
#include "common/motion/projectile.h"
#include "tests/unit/support/check.h"

static Arc reference_arc(void) {
    return (Arc){VEC_ZERO, launch_velocity(10, 60, 0), 9.8};
}

TEST(each_method_gives_the_reference_values) {
    Arc arc = reference_arc();
    Basis turned = basis_rotate(BASIS_IDENTITY, vec(1, 2, 3), 70);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        Projectile ball = {arc.from, arc.velocity};
        Vec3 before = arc.from;
        double fraction = 0, apex = 0;
        uint32_t tick = 0, apex_tick = 0;
        while (!step_hits_ground(before, ball.position, &fraction)) {
            before = ball.position;
            projectile_step(&ball, arc.gravity, method, &turned);
            if (++tick == 50) assert_vec_near(ball.position, 5, 3.662254, 0, 1e-6);
            if (ball.position.y > apex) apex_tick = tick;
            apex = max_real(apex, ball.position.y);
        }
        assert_near(apex, 3.740224, 1e-6);
        assert_int_equal(apex_tick, 44);
        assert_int_equal(tick, 88);
        assert_vec_near(vec_lerp(before, ball.position, fraction), 8.736728, 0, 0, 1e-6);
    }
    assert_near(arc_stepped_apex_tick(&arc), 44, 0);
}

TEST(the_exact_parabola_gives_the_reference_values) {
    Arc arc = reference_arc();
    assert_near(arc_exact(&arc, arc_exact_apex_seconds(&arc)).y, 3.826531, 1e-6);
    assert_near(arc_exact_flight_seconds(&arc), 1.767399, 1e-6);
    assert_vec_near(arc_exact(&arc, arc_exact_flight_seconds(&arc)), 8.836994, 0, 0, 1e-6);
}

TEST(the_methods_match_the_formula_and_lie_below_the_exact_parabola) {
    Rng rng = {5};
    for (int round = 0; round < 60; round++) {
        double speed = rng_between(&rng, 0, 100), angle = rng_between(&rng, -90, 90);
        Arc arc = {vec(1, 2, 3), launch_velocity(speed, angle, round * 6), 1 + round / 2.0};
        Projectile ball = {arc.from, arc.velocity};
        for (int tick = 1; tick <= 500; tick++) {
            Basis axes = basis_rotate(BASIS_IDENTITY, vec(1, round, 3), tick * 7);
            projectile_step(&ball, arc.gravity, (StepMethod)(round % STEP_METHOD_COUNT), &axes);
            double seconds = tick * TICK_SECONDS;
            assert_near(vec_distance(ball.position, arc_stepped(&arc, tick)), 0, 1e-9);
            assert_near(vec_distance(ball.velocity, arc_stepped_velocity(&arc, tick)), 0, 1e-9);
            assert_vec_near(vec_sub(arc_exact(&arc, seconds), ball.position), 0,
                            arc.gravity * seconds * TICK_SECONDS / 2, 0, 1e-9);
        }
    }
}

TEST(a_turned_body_flies_right_only_because_its_step_is_converted) {
    Arc arc = reference_arc();
    Basis on_its_side = basis_rotate(BASIS_IDENTITY, vec(0, 0, 1), 90);
    Projectile ball = {arc.from, arc.velocity};
    Vec3 unconverted = arc.from;
    for (int tick = 0; tick < 50; tick++) {
        projectile_step(&ball, arc.gravity, STEP_BY_TRANSLATING, &on_its_side);
        unconverted =
            vec_mul_add(unconverted, basis_to_world(&on_its_side, ball.velocity), TICK_SECONDS);
    }
    assert_vec_near(ball.position, 5, 3.662254, 0, 1e-6);
    assert_vec_near(unconverted, -3.662254, 5, 0, 1e-6);
}

TEST(the_path_is_straight_within_a_tick) {
    Arc arc = reference_arc();
    Vec3 between = vec_lerp(arc_stepped(&arc, 20), arc_stepped(&arc, 21), 0.25);
    assert_near(vec_distance(arc_stepped(&arc, 20.25), between), 0, 1e-12);
}

TEST(yaw_turns_a_launch_to_its_right) {
    assert_vec_near(launch_velocity(2, 0, 90), 0, 0, -2, 0);
    assert_vec_near(launch_velocity(2, 90, 33), 0, 2, 0, 0);
}

TEST(only_a_falling_step_hits_the_ground) {
    double fraction = 1;
    assert_false(step_hits_ground(VEC_ZERO, vec(1, 0, 0), &fraction));
    assert_false(step_hits_ground(vec(0, 2, 0), vec(1, 1, 0), &fraction));
    assert_true(step_hits_ground(VEC_ZERO, vec(1, -1, 0), &fraction));
    assert_near(fraction, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_gives_the_reference_values),
        cmocka_unit_test(the_exact_parabola_gives_the_reference_values),
        cmocka_unit_test(the_methods_match_the_formula_and_lie_below_the_exact_parabola),
        cmocka_unit_test(a_turned_body_flies_right_only_because_its_step_is_converted),
        cmocka_unit_test(the_path_is_straight_within_a_tick),
        cmocka_unit_test(yaw_turns_a_launch_to_its_right),
        cmocka_unit_test(only_a_falling_step_hits_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
