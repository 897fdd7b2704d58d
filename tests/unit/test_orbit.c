/* Checks the solar system against reference values, and for common mistakes in orbit code. */
#include "common/kinds/orrery/spec.h"
#include "tests/unit/support/mirror.h"

#define FILE_WITH(keys) "{'format':1,'kind':'orrery','id':'test'," keys "}"

enum { SUN, MERCURY, VENUS, EARTH, MOON, MARS, JUPITER, SATURN, URANUS, NEPTUNE, BODY_COUNT };

static Game shipped;
static const OrrerySpec *solar;

static int load_the_scene(__attribute__((unused)) void **unused) {
    shipped = game_of_shipped("solar-system");
    solar = shipped.scene->spec;
    return 0;
}

static int release_the_scene(__attribute__((unused)) void **unused) {
    game_free(&shipped);
    return 0;
}

static double distance_at(uint32_t a, uint32_t b, double ticks) {
    return vec_distance(orrery_position(solar, a, ticks), orrery_position(solar, b, ticks));
}

TEST(the_shipped_bodies_have_their_axes_rates_and_radii) {
    static const struct {
        const char *name;
        double axis_y, axis_z, orbit, spin, radius;
    } table[] = {
        {"mercury", 5, 1, 60, 30.0 / 58, 4},  {"venus", 2, 1, 55, 30.0 / 243, 6},
        {"earth", 1, 0, 50, 30, 9},           {"moon", 1, 0, 5, 0, 1.5},
        {"mars", 12, 5, 45, 30, 12},          {"jupiter", 10, 3, 35, 100, 16},
        {"saturn", 3, 1, 20, 75, 20},         {"uranus", 10, 1, 15, 50, 24},
        {"neptune", 8, 1, 10, 300.0 / 7, 28},
    };
    assert_int_equal(solar->links.count, BODY_COUNT);
    assert_string_equal(solar->links.names[SUN], "sun");
    assert_true(vec_is_zero(orrery_position(solar, SUN, 1234)));
    for (uint32_t body = MERCURY; body < BODY_COUNT; body++) {
        const Orbit *orbit = &solar->bodies[body].orbit;
        assert_string_equal(solar->links.names[body], table[body - 1].name);
        assert_int_equal(solar->links.parents[body], body == MOON ? EARTH : SUN);
        assert_vec_near(orbit->axis, 0, table[body - 1].axis_y, table[body - 1].axis_z, 0);
        assert_vec_near(orbit->arm, table[body - 1].radius, 0, 0, 0);
        assert_near(orbit->rate, table[body - 1].orbit, 0);
        assert_near(orbit->spin, table[body - 1].spin, 0);
    }
}

TEST(the_bodies_are_at_their_reference_positions_at_tick_50) {
    assert_vec_near(orrery_position(solar, EARTH, 50), 5.785088, 0, -6.894400, 1e-6);
    assert_vec_near(orrery_position(solar, MOON, 50), 7.279381, 0, -7.025134, 1e-6);
    assert_vec_near(orrery_position(solar, MERCURY, 50), 2, 0.679366, -3.396831, 1e-6);
    assert_vec_near(orrery_position(solar, NEPTUNE, 50), 27.574617, 0.603075, -4.824603, 1e-6);
}

TEST(a_body_with_no_axis_gets_the_default_one) {
    Game own = game_of_text(FILE_WITH("'bodies':[{'name':'a','offset':[3,4,2],'orbit':90}]"));
    const OrrerySpec *system = own.scene->spec;
    assert_vec_near(system->bodies[0].orbit.axis, 0.8, -0.6, 0, 1e-6);
    assert_vec_near(orrery_position(system, 0, 50), -1.2, -1.6, 5, 1e-6);
    game_free(&own);
}

TEST(the_default_axis_is_defined_for_every_offset) {
    assert_vec_near(orbit_default_axis(vec(0, 4, 2)), 1, 0, 0, 0);
    assert_vec_near(orbit_default_axis(vec(0, 0, 2)), 0, -1, 0, 0);
    assert_vec_near(orbit_default_axis(vec(5, 0, 0)), 0, -1, 0, 0);
    assert_vec_near(orbit_default_axis(vec(-3, 4, 7)), -0.8, -0.6, 0, 1e-15);
}

TEST(an_offset_outside_the_plane_still_circles_the_parent) {
    Orbit orbit = {vec(0, 2, 0), orbit_arm(vec(3, 4, 0), vec(0, 2, 0)), 90, 0};
    assert_vec_near(orbit_offset(&orbit, 0), 5, 0, 0, 1e-15);
    assert_vec_near(orbit_offset(&orbit, 100), -5, 0, 0, 1e-15);
}

TEST(the_moon_keeps_its_distance_and_one_face_to_the_earth) {
    for (int tick = 0; tick <= 3600; tick++) {
        assert_near(distance_at(MOON, EARTH, tick), 1.5, 1e-12);
        Vec3 to_earth =
            vec_sub(orrery_position(solar, EARTH, tick), orrery_position(solar, MOON, tick));
        Basis moon = orbit_orientation(&solar->bodies[MOON].orbit, tick);
        assert_vec_near(basis_to_local(&moon, to_earth), -1.5, 0, 0, 1e-12);
    }
}

TEST(nothing_drifts_in_a_year) {
    double year = 365.0 * 24 * 3600 * TICKS_PER_SECOND;
    for (uint32_t body = MERCURY; body < BODY_COUNT; body++)
        assert_true(
            vec_equal(orrery_position(solar, body, year + 50), orrery_position(solar, body, 50)));
}

TEST(no_spin_is_fast_enough_to_look_backwards) {
    for (uint32_t body = SUN; body < BODY_COUNT; body++) {
        const Orbit *orbit = &solar->bodies[body].orbit;
        assert_near(degrees_between(orbit_rotation(orbit, 0), orbit_rotation(orbit, 1)),
                    (orbit->rate + orbit->spin) / 50, 1e-12);
    }
    assert_scene_fault(FILE_WITH("'bodies':[{'name':'mars','offset':[12,0,0],'spin':10000}]"),
                       "bodies[0]: found orbit + spin of 10000 degrees a second");
}

TEST(the_length_of_an_axis_changes_neither_the_rate_nor_the_pole) {
    Basis mars = orbit_orientation(&solar->bodies[MARS].orbit, 50);
    assert_near(orbit_rotation(&solar->bodies[MARS].orbit, 50), 75, 0);
    assert_near(mars.right.x, cos_deg(75), 1e-15);
    assert_vec_near(basis_to_world(&mars, vec(0, 12, 5)), 0, 12, 5, 1e-14);
}

TEST(velocities_are_the_slopes_of_the_positions) {
    assert_vec_near(orrery_velocity(solar, EARTH, 0), 0, 0, -9 * 50 * RADIANS_PER_DEGREE, 1e-12);
    for (uint32_t body = SUN; body < BODY_COUNT; body++) {
        Vec3 step =
            vec_sub(orrery_position(solar, body, 77.001), orrery_position(solar, body, 76.999));
        Vec3 slope = vec_scale(step, 1 / (0.002 * TICK_SECONDS));
        assert_near(vec_distance(orrery_velocity(solar, body, 77), slope), 0, 1e-6);
    }
}

TEST(sizes_are_in_their_real_order) {
    static const int order[] = {SUN,   JUPITER, SATURN, URANUS,  NEPTUNE,
                                EARTH, VENUS,   MARS,   MERCURY, MOON};
    for (size_t i = 1; i < COUNT_OF(order); i++)
        assert_true(solar->bodies[order[i - 1]].radius > solar->bodies[order[i]].radius);
}

static double reach_of(uint32_t body) {
    return max_real(solar->bodies[body].radius, solar->bodies[body].rings.outer);
}

/* Every rate is a multiple of 5 degrees a second, so all of it repeats after 72 seconds. */
TEST(no_two_bodies_or_rings_ever_touch) {
    for (int tick = 0; tick < 72 * TICKS_PER_SECOND; tick++)
        for (uint32_t a = 0; a < BODY_COUNT; a++)
            for (uint32_t b = 0; b < a; b++)
                assert_true(distance_at(a, b, tick) > reach_of(a) + reach_of(b));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_bodies_have_their_axes_rates_and_radii),
        cmocka_unit_test(the_bodies_are_at_their_reference_positions_at_tick_50),
        cmocka_unit_test(a_body_with_no_axis_gets_the_default_one),
        cmocka_unit_test(the_default_axis_is_defined_for_every_offset),
        cmocka_unit_test(an_offset_outside_the_plane_still_circles_the_parent),
        cmocka_unit_test(the_moon_keeps_its_distance_and_one_face_to_the_earth),
        cmocka_unit_test(nothing_drifts_in_a_year),
        cmocka_unit_test(no_spin_is_fast_enough_to_look_backwards),
        cmocka_unit_test(the_length_of_an_axis_changes_neither_the_rate_nor_the_pole),
        cmocka_unit_test(velocities_are_the_slopes_of_the_positions),
        cmocka_unit_test(sizes_are_in_their_real_order),
        cmocka_unit_test(no_two_bodies_or_rings_ever_touch),
    };
    return cmocka_run_group_tests(tests, load_the_scene, release_the_scene);
}
