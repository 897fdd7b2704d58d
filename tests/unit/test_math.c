/* The deterministic trigonometry, and the vector conventions on which all motion depends. */
#include "common/math/curve.h"
#include "common/math/hash.h"
#include "common/math/random.h"
#include "common/math/rotation.h"
#include "tests/unit/support/check.h"

enum { SAMPLES = 20000 };

static const long double HALF_TURN = 3.14159265358979323846264338327950288L;

static Vec3 random_vector(Rng *rng) {
    double x = rng_between(rng, -10, 10), y = rng_between(rng, -10, 10);
    return vec(x, y, rng_between(rng, -10, 10));
}

TEST(sine_and_cosine_agree_with_libm) {
    Rng rng = {1};
    for (int i = 0; i < SAMPLES; i++) {
        double reach = i % 2 ? 720 : 1e12, degrees = rng_between(&rng, -reach, reach);
        long double radians = fmodl(degrees, 360) * HALF_TURN / 180;
        assert_near(sin_deg(degrees), (double)sinl(radians), 1e-15);
        assert_near(cos_deg(degrees), (double)cosl(radians), 1e-15);
    }
    assert_near(sin_deg(1e-200) / 1e-200, RADIANS_PER_DEGREE, 1e-17);
}

TEST(quarter_turns_are_exact) {
    static const double sines[] = {0, 1, 0, -1};
    for (int quarter = -400; quarter <= 400; quarter++) {
        assert_true(sin_deg(90.0 * quarter) == sines[(quarter + 400) % 4]);
        assert_true(cos_deg(90.0 * quarter) == sines[(quarter + 401) % 4]);
    }
    for (int eighth = -3; eighth <= 4; eighth++) {
        double degrees = 45.0 * eighth;
        assert_true(atan2_deg(round_half_up(sin_deg(degrees)), round_half_up(cos_deg(degrees))) ==
                    degrees);
    }
}

TEST(arctangent_agrees_with_libm) {
    Rng rng = {2};
    for (int i = 0; i < SAMPLES; i++) {
        double y = rng_between(&rng, -1, 1) * pow(10, rng_between(&rng, -6, 6));
        double x = rng_between(&rng, -1, 1);
        assert_near(atan2_deg(y, x), (double)(atan2l(y, x) * 180 / HALF_TURN), 1e-13);
    }
    assert_true(atan2_deg(0, 0) == 0);
}

TEST(angles_wrap_and_take_the_short_way) {
    assert_true(degrees_wrap(360) == 0 && degrees_wrap(-90) == 270);
    assert_true(degrees_wrap(725) == 5 && degrees_wrap(-1e-20) == 0);
    assert_true(degrees_between(350, 10) == 20 && degrees_between(10, 350) == -20);
    assert_true(degrees_between(0, 180) == 180 && degrees_between(0, -180) == 180);
}

TEST(axes_are_left_handed_and_turn_clockwise_from_above) {
    Vec3 right = vec(1, 0, 0), forward = vec(0, 0, 1);
    assert_true(vec_equal(vec_cross(VEC_UP, forward), right));
    assert_true(vec_equal(vec_rotate(forward, VEC_UP, 90), right));
    assert_true(vec_equal(vec_rotate(right, VEC_UP, 90), vec(0, 0, -1)));
    assert_true(vec_equal(vec_rotate_y(forward, 0), forward));
    assert_true(vec_equal(vec_rotate_y(forward, 90), right));
    /* Pitch is a turn about +X, and a positive one looks down. */
    assert_true(vec_equal(vec_rotate(forward, right, 90), vec(0, -1, 0)));
}

TEST(move_toward_never_overshoots) {
    assert_true(move_toward(1, 5, 1.5) == 2.5 && move_toward(1, -5, 1.5) == -0.5);
    assert_true(move_toward(1, 2, 1) == 2 && move_toward(0.1, 0.3, 7) == 0.3);
    assert_vec_near(vec_move_toward(vec(1, 1, 1), vec(4, 5, 1), 2.5), 2.5, 3, 1, 1e-15);
    assert_true(vec_equal(vec_move_toward(VEC_UP, vec(0.3, 0.1, 0), 9), vec(0.3, 0.1, 0)));
    assert_true(vec_equal(vec_move_toward(VEC_UP, VEC_UP, 0), VEC_UP));
}

TEST(limit_only_shortens_and_a_tiny_vector_normalizes_to_zero) {
    assert_vec_near(vec_limit(vec(6, 0, 8), 5), 3, 0, 4, 1e-15);
    assert_true(vec_equal(vec_limit(vec(0.3, 0, 0.4), 5), vec(0.3, 0, 0.4)));
    assert_true(vec_is_zero(vec_limit(vec(1, 2, 3), 0)) && vec_is_zero(vec_limit(VEC_ZERO, 0)));
    assert_vec_near(vec_normalize(vec(0, -3, 4)), 0, -0.6, 0.8, 1e-15);
    assert_true(vec_is_zero(vec_normalize(vec(1e-5, 0, 0))));
    assert_true(vec_equal(vec_normalize(vec(0, 1.1e-5, 0)), VEC_UP));
}

TEST(project_takes_a_normal_of_any_length) {
    assert_vec_near(vec_project_plane(vec(1, 2, 3), vec(0, 7, 0)), 1, 0, 3, 1e-15);
    assert_vec_near(vec_project_plane(vec(2, 0, 5), vec(1, 1, 0)), 1, -1, 5, 1e-15);
    assert_true(vec_equal(vec_project_plane(vec(1, 2, 3), VEC_ZERO), vec(1, 2, 3)));
}

TEST(lerp_clamps_its_fraction) {
    assert_true(lerp(2, 6, 0.25) == 3 && lerp(2, 6, -1) == 2 && lerp(2, 6, 9) == 6);
    assert_true(vec_equal(vec_lerp(VEC_ZERO, vec(2, 4, 8), 0.5), vec(1, 2, 4)));
    assert_true(vec_equal(vec_lerp(VEC_ZERO, vec(2, 4, 8), 3), vec(2, 4, 8)));
}

TEST(a_rotation_is_rigid_whatever_the_length_of_its_axis) {
    assert_vec_near(vec_rotate(vec(1, 0, 0), vec(5, 5, 5), 120), 0, 1, 0, 1e-15);
    assert_true(vec_equal(vec_rotate(vec(1, 2, 3), VEC_ZERO, 70), vec(1, 2, 3)));
    Rng rng = {3};
    for (int i = 0; i < SAMPLES / 10; i++) {
        Vec3 v = random_vector(&rng), axis = random_vector(&rng);
        double degrees = rng_between(&rng, -720, 720);
        Vec3 turned = vec_rotate(v, axis, degrees);
        assert_near(vec_length(turned), vec_length(v), 1e-13);
        assert_near(vec_dot(turned, axis), vec_dot(v, axis), 1e-12);
        assert_near(vec_distance(vec_rotate(turned, vec_scale(axis, 13), -degrees), v), 0, 1e-13);
        assert_near(vec_distance(vec_rotate_y(v, degrees), vec_rotate(v, VEC_UP, degrees)), 0,
                    1e-13);
        Basis basis = basis_rotate(BASIS_IDENTITY, axis, degrees);
        assert_near(vec_distance(basis_to_world(&basis, v), turned), 0, 1e-13);
        assert_near(vec_distance(basis_to_local(&basis, turned), v), 0, 1e-13);
    }
}

TEST(the_slope_curve_matches_its_reference_values) {
    static const CurveKey slope[] = {{-90, 1}, {0, 1}, {90, 0}};
    static const double cases[][2] = {{30, 0.740741}, {45, 0.5}, {60, 0.259259}, {-200, 1},
                                      {-45, 1},       {0, 1},    {90, 0},        {200, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(curve_at(slope, COUNT_OF(slope), cases[i][0]), cases[i][1], 1e-6);
    assert_true(curve_at(slope, 1, 50) == 1);
}

TEST(the_hash_and_the_rng_give_their_published_values) {
    assert_true(hash_bytes(bytes_of_text("")) == 0xCBF29CE484222325U);
    assert_true(hash_bytes(bytes_of_text("foobar")) == 0x85944171F73967E8U);
    /* SplitMix64 begins with 0xE220A8397B1DCDAF from a seed of 0. */
    assert_int_equal(rng_below(&(Rng){0}, 1U << 16), 0xE220);
    assert_true(rng_between(&(Rng){0}, 0, 0x1p53) == (double)(0xE220A8397B1DCDAFU >> 11));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(arctangent_agrees_with_libm),
        cmocka_unit_test(angles_wrap_and_take_the_short_way),
        cmocka_unit_test(axes_are_left_handed_and_turn_clockwise_from_above),
        cmocka_unit_test(move_toward_never_overshoots),
        cmocka_unit_test(limit_only_shortens_and_a_tiny_vector_normalizes_to_zero),
        cmocka_unit_test(project_takes_a_normal_of_any_length),
        cmocka_unit_test(lerp_clamps_its_fraction),
        cmocka_unit_test(a_rotation_is_rigid_whatever_the_length_of_its_axis),
        cmocka_unit_test(the_slope_curve_matches_its_reference_values),
        cmocka_unit_test(the_hash_and_the_rng_give_their_published_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
