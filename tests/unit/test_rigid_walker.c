/* The rigid-body walker. */
#include "common/math/units.h"
#include "common/motion/rigid_walker.h"
#include "tests/unit/support/walkers.h"

TEST(its_first_50_ticks_match_the_reference_values) {
    Game game = arena_for(1, RIGID(""));
    hold(&game, FORWARD, 1);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 0.72, 1e-6);
    run(&game, 49);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 7.162893, 1e-6);
    assert_vec_near(mover_in(&game, 0)->position, 0, 0, 5.910679, 1e-6);
    game_free(&game);
}

TEST(its_steady_speed_is_nine_tenths_of_its_target) {
    const struct {
        PlayerInput input;
        double speed;
    } cases[] = {{FORWARD, 7.2},
                 {RUNNING, 14.4},
                 {{.z = -AXIS_STEPS}, 3.6},
                 {{.x = AXIS_STEPS}, 3.6},
                 {{.z = AXIS_STEPS / 2}, 3.6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game game = arena_for(1, RIGID(""));
        hold(&game, cases[i].input, 300);
        assert_near(vec_length(mover_in(&game, 0)->velocity), cases[i].speed, 1e-9);
        game_free(&game);
    }
}

TEST(a_jump_with_forward_held_flies_at_8_metres_a_second) {
    Game game = arena_for(1, RIGID(""));
    hold(&game, FORWARD, 300);
    hold(&game, (PlayerInput){.z = AXIS_STEPS, .jump = true}, 30);
    assert_near(mover_in(&game, 0)->velocity.z, 8, 1e-6);
    game_free(&game);
}

TEST(it_stops_20_ticks_after_the_keys_are_released) {
    Game game = arena_for(1, RIGID(""));
    hold(&game, FORWARD, 300);
    double released_at = mover_in(&game, 0)->position.z;
    hold(&game, STANDING, 19);
    assert_true(game_busy(&game));
    run(&game, 1);
    assert_false(game_busy(&game));
    assert_near(mover_in(&game, 0)->position.z - released_at, 1.120930, 1e-6);
    game_free(&game);
}

TEST(a_jump_is_not_cut_short_by_the_ground_check_nor_made_twice) {
    Game game = arena_for(1, RIGID(""));
    const Mover *mover = mover_in(&game, 0);
    hold(&game, (PlayerInput){.jump = true}, 1);
    hold(&game, (PlayerInput){.jump = true}, 24);
    assert_near(mover->position.y, 1.2247, 1e-6);
    assert_true(mover->velocity.y > 0);
    run(&game, 1);
    assert_true(mover->velocity.y < 0);
    run(&game, 23);
    assert_true(mover->is_airborne);
    run(&game, 1);
    assert_true(!mover->is_airborne && mover->position.y > 0);
    run(&game, 1);
    assert_near(mover->position.y, 0, 0);
    game_free(&game);
}

TEST(the_traditional_values_are_within_range_and_jump_43_centimetres) {
    Game game = arena_for(
        1,
        ARENA_OF("'rigid-walker','jump_impulse':30,'ground_check':0.01,'stick_distance':0.5") "}}");
    hold(&game, (PlayerInput){.jump = true}, 15);
    assert_near(mover_in(&game, 0)->position.y, 0.43, 0.005);
    game_free(&game);
}

TEST(the_slope_curve_weakens_its_push) {
    Game game = arena_for(1, RIGID(",'solids':[%s]"), ramp_of(30));
    const MoverParams *params = &arena_in(&game)->values;
    assert_near(rigid_walker_slope_factor(params, 30), 0.740741, 1e-6);
    assert_near(rigid_walker_slope_factor(params, 45), 0.5, 1e-6);
    assert_near(rigid_walker_slope_factor(params, 60), 0.259259, 1e-6);
    hold(&game, FORWARD, 200);
    double gain = 0.8 * 0.7407407 - GRAVITY * sin_deg(30) * TICK_SECONDS;
    assert_near(vec_length(mover_in(&game, 0)->velocity), 9 * gain, 1e-4);
    hold(&game, STANDING, 50);
    Vec3 stopped = mover_in(&game, 0)->position;
    run(&game, 500);
    assert_true(vec_equal(mover_in(&game, 0)->position, stopped));
    game_free(&game);
}

TEST(its_velocity_turns_with_the_view_on_the_ground_or_with_air_control) {
    for (int variant = 0; variant < 3; variant++) {
        Game game = arena_for(1, RIGID(""));
        tune(&game, "air_control", variant == 2);
        hold(&game, FORWARD, 300);
        if (variant > 0) hold(&game, (PlayerInput){.z = AXIS_STEPS, .jump = true}, 5);
        hold(&game, heading(90, false), 1);
        Vec3 velocity = vec_xz(mover_in(&game, 0)->velocity);
        assert_vec_near(velocity,
                        variant == 0   ? 7.2
                        : variant == 2 ? 8
                                       : 0,
                        0, variant == 1 ? 8 : 0, 1e-6);
        game_free(&game);
    }
}

TEST(it_pushes_in_the_air_only_with_air_control) {
    for (int control = 0; control <= 1; control++) {
        Game game = arena_for(1, RIGID(""));
        tune(&game, "air_control", control);
        hold(&game, (PlayerInput){.jump = true}, 5);
        hold(&game, FORWARD, 1);
        assert_near(mover_in(&game, 0)->velocity.z, 0.8 * control, 1e-9);
        game_free(&game);
    }
}

static int ticks_in_the_air_over_a_crest(double stick_distance) {
    Game game = arena_for(
        1, RIGID(",'spawns':[[0,10,28]],'solids':[%s,{'size':[40,1,20],'at':[0,9.5,%.17g]}]"),
        ramp_of(30), 13 + 20 * cos_deg(30));
    tune(&game, "stick_distance", stick_distance);
    int ticks = 0;
    for (int tick = 0; tick < 150; tick++) {
        hold(&game, heading(180, false), 1);
        ticks += mover_in(&game, 0)->is_airborne;
    }
    game_free(&game);
    return ticks;
}

TEST(it_sticks_to_ground_that_falls_away) {
    int sticking = ticks_in_the_air_over_a_crest(0.6), loose = ticks_in_the_air_over_a_crest(0);
    assert_true(loose > 20 && sticking < loose / 3);
}

TEST(it_shares_its_momentum_with_a_crate_and_stands_on_one_without_waking_it) {
    Game game = arena_for(2, RIGID(",'spawns':[[0,0,0],[9,1,0]],'crates':[{'at':[0,0,3],'mass':10,'"
                                   "friction':0},{'at':[9,0,0],'size':[4,1,4]}]"));
    for (int tick = 0; vec_is_zero(body_in(&game, 0)->velocity); tick++) {
        hold(&game, FORWARD, 1);
        assert_true(tick < 50);
    }
    assert_near(body_in(&game, 0)->velocity.z, mover_in(&game, 0)->velocity.z, 1e-9);
    game_set_input(&game, 1, FORWARD);
    run(&game, 10);
    assert_true(body_in(&game, 1)->is_asleep);
    game_free(&game);
}

TEST(a_running_jump_that_clips_an_edge_is_not_launched) {
    for (int take_off = 40; take_off < 56; take_off++) {
        for (int tenths = 3; tenths <= 12; tenths += 3) {
            Game game =
                arena_for(1, RIGID(",'solids':[{'size':[9,%g,30],'at':[0,0,27]}]"), tenths / 5.0);
            hold(&game, RUNNING, (uint32_t)take_off);
            hold(&game, (PlayerInput){.z = AXIS_STEPS, .run = true, .jump = true}, 1);
            for (int tick = 0; tick < 60; tick++) {
                hold(&game, RUNNING, 1);
                assert_true(mover_in(&game, 0)->position.y < 2.2);
            }
            game_free(&game);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_jump_that_clips_an_edge_is_not_launched),
        cmocka_unit_test(its_first_50_ticks_match_the_reference_values),
        cmocka_unit_test(its_steady_speed_is_nine_tenths_of_its_target),
        cmocka_unit_test(a_jump_with_forward_held_flies_at_8_metres_a_second),
        cmocka_unit_test(it_stops_20_ticks_after_the_keys_are_released),
        cmocka_unit_test(a_jump_is_not_cut_short_by_the_ground_check_nor_made_twice),
        cmocka_unit_test(the_traditional_values_are_within_range_and_jump_43_centimetres),
        cmocka_unit_test(the_slope_curve_weakens_its_push),
        cmocka_unit_test(its_velocity_turns_with_the_view_on_the_ground_or_with_air_control),
        cmocka_unit_test(it_pushes_in_the_air_only_with_air_control),
        cmocka_unit_test(it_sticks_to_ground_that_falls_away),
        cmocka_unit_test(it_shares_its_momentum_with_a_crate_and_stands_on_one_without_waking_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
