#include "common/motion/input.h"
#include "tests/unit/support/check.h"

TEST(a_key_reaches_full_input_at_tick_17_and_fades_as_slowly) {
    double axis = 0;
    for (int tick = 1; tick <= 16; tick++) {
        axis = input_smooth_key_axis(axis, 1);
        assert_near(axis, 0.06 * tick, 1e-9);
    }
    assert_near(axis = input_smooth_key_axis(axis, 1), 1, 0);
    for (int tick = 1; tick <= 16; tick++) assert_true((axis = input_smooth_key_axis(axis, 0)) > 0);
    assert_near(input_smooth_key_axis(axis, 0), 0, 0);
}

TEST(the_opposite_key_starts_from_zero_and_tiny_values_become_zero) {
    assert_near(input_smooth_key_axis(1, -1), -0.06, 1e-12);
    assert_near(input_smooth_key_axis(-0.5, 1), 0.06, 1e-12);
    assert_near(input_smooth_key_axis(0.0609, 0), 0, 0);
    assert_near(input_smooth_key_axis(0.0611, 0), 0.0011, 1e-12);
}

TEST(whole_inputs_and_points_of_the_compass_are_exact) {
    for (int axis = -1; axis <= 1; axis++) {
        assert_vec_near(input_direction(input_quantize(axis, 0, 0, 0)), axis, 0, 0, 0);
        assert_vec_near(input_direction(input_quantize(0, axis, 0, 0)), 0, 0, axis, 0);
    }
    for (int point = -32; point <= 32; point++)
        assert_near(input_yaw(input_quantize(0, 0, 22.5 * point, 0)), 22.5 * ((point + 32) % 16),
                    0);
    for (int point = -4; point <= 4; point++)
        assert_near(input_pitch(input_quantize(0, 0, 0, 22.5 * point)), 22.5 * point, 0);
}

TEST(axes_are_clamped_and_then_limited_to_a_length_of_one) {
    assert_vec_near(input_direction(input_quantize(1e308, 0, 0, 0)), 1, 0, 0, 0);
    assert_vec_near(input_direction(input_quantize(-9, 2, 0, 0)), -sqrt(0.5), 0, sqrt(0.5), 1e-15);
    assert_vec_near(input_direction(input_quantize(0.304, -0.396, 0, 0)), 0.3, 0, -0.4, 0);
    assert_near(input_pitch(input_quantize(0, 0, 0, -1e308)), -90, 0);
    assert_near(input_yaw(input_quantize(0, 0, 359.999, 0)), 0, 0);
    assert_true(input_quantize(0, 0, -1e308, 0).yaw < YAW_STEPS);
}

TEST(what_is_not_finite_counts_as_zero) {
    const double values[] = {NAN, INFINITY, -INFINITY};
    for (const double *value = values; value < values + COUNT_OF(values); value++)
        assert_true(input_equal(input_quantize(*value, *value, *value, *value), (PlayerInput){0}));
}

static PlayerInput random_input(uint64_t *seed) {
    PlayerInput input =
        input_quantize(random_below(seed, 3) - 1.0, random_below(seed, 201) / 100.0 - 1,
                       random_below(seed, 3) * 179.99, random_below(seed, 3) * 90.0 - 90);
    input.run = random_below(seed, 2);
    input.jump = random_below(seed, 2);
    return input;
}

TEST(an_input_round_trips_through_a_message_and_a_stream) {
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        PlayerInput before = random_input(&seed), sent = random_input(&seed), copy = sent,
                    read = {0};
        Message action = input_to_action(sent);
        assert_true(input_equal(input_from_action(&action), sent));
        Buffer bytes = {0};
        Stream writer = stream_writer(&bytes);
        input_stream(&writer, &copy, before);
        Stream reader = stream_reader(buffer_bytes(&bytes));
        input_stream(&reader, &read, before);
        assert_true(stream_ok(&reader) && input_equal(read, sent));
        buffer_free(&bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_reaches_full_input_at_tick_17_and_fades_as_slowly),
        cmocka_unit_test(the_opposite_key_starts_from_zero_and_tiny_values_become_zero),
        cmocka_unit_test(whole_inputs_and_points_of_the_compass_are_exact),
        cmocka_unit_test(axes_are_clamped_and_then_limited_to_a_length_of_one),
        cmocka_unit_test(what_is_not_finite_counts_as_zero),
        cmocka_unit_test(an_input_round_trips_through_a_message_and_a_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
