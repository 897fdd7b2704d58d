/* Checks the sphere, momentum and instant controllers against reference values, in real games. */
#include "tests/unit/support/arenas.h"

static const double TOLERANCE = 1e-6, REACHED = 1e-9;

static double speed_in(const Game *game) {
    return vec_length(mover_in(game, 0)->velocity);
}

static uint32_t tick_of_reaching(Game *game, double speed) {
    do game_step(game);
    while (fabs(speed_in(game) - speed) > REACHED && game->tick < 1000);
    return game->tick;
}

TEST(the_sphere_bounces_off_its_bound_in_tick_50) {
    Game game = shipped_arena_for(1, "sphere");
    go(&game, 1, 0, 49);
    assert_vec_near(mover_in(&game, 0)->position, 4.9, 0, 0, TOLERANCE);
    assert_vec_near(mover_in(&game, 0)->velocity, 9.8, 0, 0, TOLERANCE);
    run(&game, 1);
    assert_vec_near(mover_in(&game, 0)->position, 5, 0, 0, 0);
    assert_vec_near(mover_in(&game, 0)->velocity, -5, 0, 0, TOLERANCE);
    game_free(&game);
}

TEST(every_bound_scales_the_velocity_by_the_bounciness) {
    for (int side = 0; side < 4; side++) {
        Vec3 way = vec_rotate_y(vec(1, 0, 0), 90.0 * side);
        Game game = shipped_arena_for(1, "sphere");
        go(&game, way.x, way.z, 50);
        assert_vec_near(mover_in(&game, 0)->velocity, -5 * way.x, 0, -5 * way.z, TOLERANCE);
        game_free(&game);
    }
}

static void step_one_axis(double *position, double *velocity, double input) {
    *velocity = move_toward(*velocity, input * 10, 0.2);
    *position += *velocity * 0.02;
    if (fabs(*position) <= 5) return;
    *position = clamp(*position, -5, 5);
    *velocity *= -0.5;
}

TEST(the_sphere_treats_each_axis_by_itself_even_in_a_corner) {
    uint64_t seed = 1;
    Game game = shipped_arena_for(1, "sphere");
    for (int tick = 0; tick < 20000; tick++) {
        if (tick % 100 == 0)
            steer(&game, 0, random_below(&seed, 200) / 99.0 - 1,
                  random_below(&seed, 200) / 99.0 - 1);
        Mover expected = *mover_in(&game, 0);
        Vec3 input = input_direction(expected.input), *at = &expected.position;
        step_one_axis(&at->x, &expected.velocity.x, input.x);
        step_one_axis(&at->z, &expected.velocity.z, input.z);
        game_step(&game);
        assert_vec_near(mover_in(&game, 0)->position, at->x, 0, at->z, REACHED);
        assert_near(vec_distance(mover_in(&game, 0)->velocity, expected.velocity), 0, REACHED);
    }
    game_free(&game);
}

TEST(the_sphere_reaches_its_speed_sooner_on_a_diagonal_and_passes_it_in_a_turn) {
    Game straight = arena_for(1, SPHERE("")), diagonal = arena_for(1, SPHERE(""));
    steer(&straight, 0, 1, 0);
    assert_int_equal(tick_of_reaching(&straight, 10), 50);
    steer(&diagonal, 0, 1, 1);
    assert_int_equal(tick_of_reaching(&diagonal, 10), 36);
    run(&diagonal, 14);
    double peak = 0;
    for (int tick = 0; tick < 100; tick++) {
        go(&diagonal, 1, 0, 1);
        peak = max_real(peak, speed_in(&diagonal));
    }
    assert_near(peak, 10.796925, TOLERANCE);
    game_free(&straight);
    game_free(&diagonal);
}

TEST(momentum_speeds_up_and_glides_to_rest) {
    Game game = shipped_arena_for(1, "momentum");
    steer(&game, 0, 1, 0);
    assert_int_equal(tick_of_reaching(&game, 5), 21);
    run(&game, 29);
    assert_vec_near(mover_in(&game, 0)->position, 4.072, 0, 0, TOLERANCE);
    steer(&game, 0, 0, 0);
    assert_int_equal(tick_of_reaching(&game, 0), 50 + 32);
    assert_vec_near(mover_in(&game, 0)->position, 5.5848, 0, 0, TOLERANCE);
    game_free(&game);
}

TEST(momentum_is_no_faster_on_a_diagonal_or_after_a_knock) {
    Game game = shipped_arena_for(1, "momentum");
    go(&game, 1, 1, 50);
    assert_near(vec_length(mover_in(&game, 0)->position), 4.072, TOLERANCE);
    mover_knock_back(mover_in(&game, 0), CONTROLLER_MOMENTUM, vec(-40, 0, 0));
    run(&game, 1);
    assert_near(speed_in(&game), 5, REACHED);
    assert_true(mover_in(&game, 0)->velocity.x < -4.9);
    game_free(&game);
}

TEST(momentum_that_friction_would_hold_still_is_refused) {
    assert_scene_fault(ARENA_OF("'momentum','acceleration':0.1,'friction':1}}"),
                       "player: The acceleration (0.1) must be more than the friction (1)");
    Game game = shipped_arena_for(1, "momentum");
    assert_string_equal(try_tuning(&game, "friction", 20), "bad_command");
    assert_string_equal(try_tuning(&game, "friction", 19), "");
    game_free(&game);
}

TEST(instant_starts_and_stops_at_once) {
    Game game = shipped_arena_for(1, "instant");
    steer(&game, 0, 1, 1);
    assert_int_equal(tick_of_reaching(&game, 4), 1);
    run(&game, 49);
    assert_vec_near(mover_in(&game, 0)->position, 2.828427, 0, 2.828427, TOLERANCE);
    go(&game, 0, 0, 1);
    assert_vec_near(mover_in(&game, 0)->position, 2.828427, 0, 2.828427, TOLERANCE);
    assert_true(mover_is_still(mover_in(&game, 0)));
    game_free(&game);
}

TEST(instant_slides_a_short_way_after_a_knock) {
    Game game = shipped_arena_for(1, "instant");
    mover_knock_back(mover_in(&game, 0), CONTROLLER_INSTANT, vec(5, 0, 0));
    assert_int_equal(tick_of_reaching(&game, 0), 32);
    assert_vec_near(mover_in(&game, 0)->position, 1.5128, 0, 0, TOLERANCE);
    game_free(&game);
}

TEST(instant_with_little_friction_would_slide_across_the_level) {
    Game game = arena_for(1, ARENA_OF("'instant','speed':0.1,'friction':1}}"));
    mover_knock_back(mover_in(&game, 0), CONTROLLER_INSTANT, vec(5, 0, 0));
    settle(&game);
    assert_vec_near(mover_in(&game, 0)->position, 12.45, 0, 0, TOLERANCE);
    game_free(&game);
}

TEST(half_an_input_gives_half_the_speed) {
    Game game = arena_for(1, INSTANT(""));
    go(&game, 0.3, -0.4, 1);
    assert_vec_near(mover_in(&game, 0)->velocity, 1.2, 0, -1.6, REACHED);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sphere_bounces_off_its_bound_in_tick_50),
        cmocka_unit_test(every_bound_scales_the_velocity_by_the_bounciness),
        cmocka_unit_test(the_sphere_treats_each_axis_by_itself_even_in_a_corner),
        cmocka_unit_test(the_sphere_reaches_its_speed_sooner_on_a_diagonal_and_passes_it_in_a_turn),
        cmocka_unit_test(momentum_speeds_up_and_glides_to_rest),
        cmocka_unit_test(momentum_is_no_faster_on_a_diagonal_or_after_a_knock),
        cmocka_unit_test(momentum_that_friction_would_hold_still_is_refused),
        cmocka_unit_test(instant_starts_and_stops_at_once),
        cmocka_unit_test(instant_slides_a_short_way_after_a_knock),
        cmocka_unit_test(instant_with_little_friction_would_slide_across_the_level),
        cmocka_unit_test(half_an_input_gives_half_the_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
