/* The kinematic walker. */
#include "common/math/units.h"
#include "tests/unit/support/walkers.h"

static const PlayerInput JUMP = {.jump = true};

TEST(it_walks_5_and_runs_10_metres_in_50_ticks) {
    for (int runs = 0; runs <= 1; runs++) {
        Game game = arena_for(1, WALKER(""));
        hold(&game, heading(0, runs), 50);
        assert_vec_near(mover_in(&game, 0)->position, 0, 0, runs ? 10 : 5, 1e-6);
        assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, runs ? 10 : 5, 1e-6);
        game_free(&game);
    }
}

TEST(a_jump_peaks_at_tick_26_and_lands_at_tick_52) {
    Game game = arena_for(1, WALKER(""));
    const Mover *mover = mover_in(&game, 0);
    hold(&game, JUMP, 26);
    assert_near(mover->position.y, 2.6494, 1e-6);
    assert_true(mover->velocity.y > 0);
    run(&game, 1);
    assert_true(mover->velocity.y < 0);
    run(&game, 24);
    assert_true(mover->is_airborne);
    run(&game, 1);
    assert_false(mover->is_airborne);
    assert_near(mover->position.y, 0, 0);
    game_free(&game);
}

TEST(partial_input_is_slower_and_looking_down_loses_no_speed) {
    Game game = arena_for(1, WALKER(""));
    hold(&game, input_quantize(0, 0.25, 90, 90), 50);
    assert_vec_near(mover_in(&game, 0)->position, 1.25, 0, 0, 1e-6);
    hold(&game, input_quantize(1, 1, 0, 0), 1);
    assert_near(vec_length(mover_in(&game, 0)->velocity), 5, 1e-6);
    game_free(&game);
}

TEST(a_jump_pressed_in_the_air_is_discarded) {
    Game game = arena_for(1, WALKER(""));
    hold(&game, JUMP, 50);
    hold(&game, JUMP, 10);
    assert_near(mover_in(&game, 0)->position.y, 0, 0);
    game_free(&game);
}

TEST(it_does_not_cling_to_a_ceiling) {
    Game game = arena_for(1, WALKER(",'solids':[{'size':[9,1,9],'at':[0,2.8,0]}]"));
    hold(&game, JUMP, 3);
    assert_near(mover_in(&game, 0)->position.y, 0.5, 1e-6);
    run(&game, 1);
    assert_near(mover_in(&game, 0)->velocity.y, -2 * GRAVITY * TICK_SECONDS, 1e-6);
    game_free(&game);
}

TEST(it_stands_a_minute_on_30_degrees_without_drift_or_flicker) {
    Game game = arena_for(1, WALKER(",'solids':[%s]"), ramp_of(30));
    const Mover *mover = mover_in(&game, 0);
    hold(&game, FORWARD, 100);
    Vec3 stopped = mover->position;
    assert_true(stopped.y > 2);
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        hold(&game, STANDING, 1);
        assert_false(mover->is_airborne);
        assert_true(vec_equal(mover->position, stopped));
    }
    assert_false(game_busy(&game));
    game_free(&game);
}

static double highest_reached(Game game, PlayerInput input, uint32_t ticks) {
    double highest = 0;
    for (; ticks > 0; ticks--) {
        hold(&game, input, 1);
        highest = max_real(highest, mover_in(&game, 0)->position.y);
    }
    game_free(&game);
    return highest;
}

static const double approaches[] = {0, 20, -45};

TEST(it_climbs_44_degrees_and_not_46) {
    for (size_t i = 0; i < 2 * COUNT_OF(approaches); i++) {
        PlayerInput input = heading(approaches[i / 2], i % 2);
        assert_true(
            highest_reached(arena_for(1, WALKER(",'solids':[%s]"), ramp_of(44)), input, 120) > 3);
        assert_near(
            highest_reached(arena_for(1, WALKER(",'solids':[%s]"), ramp_of(46)), input, 120), 0,
            1e-6);
    }
}

TEST(it_cannot_jump_its_way_up_a_slope_that_is_too_steep) {
    PlayerInput hopping = RUNNING;
    hopping.jump = true;
    assert_true(highest_reached(arena_for(1, WALKER(",'solids':[%s]"), ramp_of(50)), hopping, 500) <
                2.7);
}

TEST(it_keeps_its_speed_along_a_slope_and_does_not_swerve) {
    Game game = arena_for(1, WALKER(",'solids':[%s]"), ramp_of(30));
    hold(&game, FORWARD, 60);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 2.5, 5 * cos_deg(30), 1e-6);
    hold(&game, heading(90, false), 10);
    assert_vec_near(mover_in(&game, 0)->velocity, 5, 0, 0, 1e-6);
    hold(&game, heading(45, false), 10);
    assert_near(vec_length(mover_in(&game, 0)->velocity), 5, 1e-6);
    game_free(&game);
}

TEST(it_climbs_a_step_of_29_centimetres_and_not_one_of_35) {
    const PlayerInput creeping = {.z = 10};
    for (size_t i = 0; i <= 2 * COUNT_OF(approaches); i++) {
        bool creeps = i == 2 * COUNT_OF(approaches);
        PlayerInput input = creeps ? creeping : heading(approaches[i / 2], i % 2);
        uint32_t ticks = creeps ? 500 : 80;
        assert_near(highest_reached(arena_for(1, WALKER(",'solids':[%s]"), stairs_of(1, 0.29, 0)),
                                    input, ticks),
                    0.29, 1e-6);
        assert_near(highest_reached(arena_for(1, WALKER(",'solids':[%s]"), stairs_of(1, 0.35, 0)),
                                    input, ticks),
                    0, 1e-6);
    }
}

static void go_up_and_down(Game game, bool runs, double least_height) {
    const Mover *mover = mover_in(&game, 0);
    for (int tick = 0; mover->position.y < least_height - 1e-6; tick++) {
        hold(&game, heading(0, runs), 1);
        assert_false(mover->is_airborne);
        assert_true(tick < 200);
    }
    for (int tick = 0; mover->position.z > 0; tick++) {
        hold(&game, heading(180, runs), 1);
        assert_false(mover->is_airborne);
        assert_true(tick < 200);
    }
    assert_near(mover->position.y, 0, 0);
    game_free(&game);
}

TEST(it_stays_grounded_up_and_down_ramps_and_stairs) {
    for (int runs = 0; runs <= 1; runs++) {
        for (int degrees = 4; degrees <= 44; degrees += 10)
            go_up_and_down(arena_for(1, WALKER(",'solids':[%s]"), ramp_of(degrees)), runs,
                           8 * sin_deg(degrees));
        const double flights[][2] = {{0.1, 0.3}, {0.18, 0.28}, {0.29, 0.3}, {0.29, 0.6}, {0.3, 1}};
        for (size_t i = 0; i < COUNT_OF(flights); i++)
            go_up_and_down(
                arena_for(1, WALKER(",'solids':[%s]"), stairs_of(10, flights[i][0], flights[i][1])),
                runs, 10 * flights[i][0]);
    }
}

TEST(it_runs_up_any_stairs_that_it_can_walk_up) {
    for (int speed = 10; speed <= 100; speed += 30) {
        Game game = arena_for(1, WALKER(",'solids':[%s]"), stairs_of(10, 0.2, 0.15));
        tune(&game, "run_speed", speed);
        assert_true(highest_reached(game, RUNNING, 60) > 2 - 1e-6);
    }
}

TEST(a_spawn_may_be_given_on_the_surface_of_a_slope) {
    Game game = arena_for(1, WALKER(",'spawns':[[0,%.17g,8]],'solids':[%s]"),
                          5 * sin_deg(30) / cos_deg(30), ramp_of(30));
    Vec3 start = mover_in(&game, 0)->position;
    run(&game, 50);
    assert_false(mover_in(&game, 0)->is_airborne);
    assert_vec_near(mover_in(&game, 0)->position, 0, start.y, 8, 1e-9);
    game_free(&game);
}

TEST(it_slows_down_to_cross_more_solids_than_a_collider_set_holds) {
    Buffer tiles = {0};
    for (int x = -13; x < 13; x++)
        for (int z = 0; z < 26; z++)
            buffer_printf(&tiles, "{'size':[0.15,0.1,0.15],'at':[%g,-0.05,%g]},", 0.15 * x,
                          2 + 0.15 * z);
    Game game = arena_for(1, WALKER(",'solids':[%s]"), buffer_text(&tiles));
    hold(&game, RUNNING, 150);
    assert_true(mover_in(&game, 0)->position.z > 10);
    assert_near(mover_in(&game, 0)->velocity.y, 0, 0);
    game_free(&game);
    buffer_free(&tiles);
}

TEST(walking_off_a_ledge_starts_the_fall_from_rest) {
    Game game =
        arena_for(1, WALKER(",'spawns':[[0,3,0]],'solids':[{'size':[2,3,2],'at':[0,1.5,0]}]"));
    const Mover *mover = mover_in(&game, 0);
    double last_height = 3;
    for (int tick = 0; !mover->is_airborne; tick++) {
        last_height = mover->position.y;
        hold(&game, FORWARD, 1);
        assert_true(tick < 20);
    }
    assert_near(mover->position.y, last_height, 0);
    run(&game, 1);
    assert_near(mover->velocity.y, -2 * GRAVITY * TICK_SECONDS, 1e-9);
    game_free(&game);
}

TEST(it_slides_along_a_wall) {
    Game game = arena_for(1, WALKER(",'solids':[{'size':[99,3,1],'at':[0,1.5,2]}]"));
    hold(&game, heading(45, false), 50);
    assert_vec_near(mover_in(&game, 0)->position, 5 * sin_deg(45), 0, 1, 1e-6);
    game_free(&game);
}

TEST(wedged_between_steep_slopes_it_can_jump_out) {
    Game game = arena_for(
        1, WALKER(",'floor':false,'spawns':[[0,3,0]],'solids':["
                  "{'size':[6,0.2,6],'at':[1.2,2,0],'turn':{'axis':[0,0,1],'degrees':60}},"
                  "{'size':[6,0.2,6],'at':[-1.2,2,0],'turn':{'axis':[0,0,1],'degrees':-60}}]"));
    run(&game, 100);
    double wedged_at = mover_in(&game, 0)->position.y;
    assert_false(game_busy(&game));
    hold(&game, JUMP, 26);
    assert_near(mover_in(&game, 0)->position.y - wedged_at, 2.6494, 1e-6);
    game_free(&game);
}

TEST(it_grows_only_as_far_as_there_is_room) {
    Game game = arena_for(1, WALKER(",'solids':[{'size':[2,0.05,2],'at':[0,2.025,0]}]"));
    tune(&game, "height", 3);
    run(&game, 5);
    assert_near(mover_in(&game, 0)->height, 2, 1e-6);
    hold(&game, FORWARD, 50);
    assert_near(mover_in(&game, 0)->height, 3, 0);
    game_free(&game);
}

TEST(it_gives_a_body_one_impulse_a_tick_from_its_intended_velocity) {
    /* It is blocked from the start, so its actual velocity is zero. */
    Game game = arena_for(1, WALKER(",'crates':[{'at':[0,0,1],'mass':20}]"));
    for (int tick = 0; tick < 5; tick++) {
        hold(&game, FORWARD, 1);
        assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 0, 1e-6);
        assert_vec_near(body_in(&game, 0)->velocity, 0, 0, 0.1 * 5 / 20, 1e-9);
    }
    assert_vec_near(body_in(&game, 0)->position, 0, 0, 1, 0);
    game_free(&game);
}

TEST(the_crate_underfoot_is_not_pushed_even_with_a_wall_or_a_crate_beside) {
    Game game = arena_for(
        1, WALKER(",'spawns':[[0,1,0]],'crates':[{'at':[0,0,0],'size':[8,1,8],'mass':0.1},"
                  "{'at':[0,1,2],'mass':1000}],'solids':[{'size':[1,3,9],'at':[2,2.6,0]}]"));
    hold(&game, FORWARD, 30);
    assert_true(body_in(&game, 1)->velocity.z > 0);
    hold(&game, heading(110, true), 20);
    assert_near(mover_in(&game, 0)->position.x, 1, 1e-6);
    assert_vec_near(body_in(&game, 0)->position, 0, 0, 0, 0);
    assert_true(body_in(&game, 0)->is_asleep);
    game_free(&game);
}

TEST(two_walkers_can_push_a_crate_that_one_cannot) {
    Game game = arena_for(2, WALKER(",'spawns':[[-0.6,0,0],[0.6,0,0]],'crates':[{'at':[0,0,2],'"
                                    "size':[2.4,1,1],'mass':7}]"));
    hold(&game, FORWARD, 50);
    assert_near(body_in(&game, 0)->position.z, 2, 1e-3);
    game_set_input(&game, 1, FORWARD);
    run(&game, 100);
    assert_true(body_in(&game, 0)->position.z > 4);
    game_free(&game);
}

TEST(stepping_down_onto_a_steep_slope_does_not_jerk_it_aside) {
    Game game = arena_for(
        1, WALKER(",'spawns':[[-3,0.6,3.2]],'solids':[%s,{'size':[4,0.9,4],'at':[-3,0,2]}]"),
        ramp_of(46));
    for (int tick = 0; tick < 60; tick++) {
        Vec3 from = mover_in(&game, 0)->position;
        hold(&game, heading(90, false), 1);
        assert_near(mover_in(&game, 0)->position.z, from.z, 0.06);
    }
    assert_near(mover_in(&game, 0)->position.y, 0, 0);
    assert_false(mover_in(&game, 0)->is_airborne);
    game_free(&game);
}

TEST(trying_a_step_under_a_slanting_roof_adds_no_speed) {
    Game game = arena_for(1, WALKER(",'solids':[{'size':[1,3,40],'at':[1,1.5,0]},{'size':[9,0.1,4],"
                                    "'at':[0,2.15,0],'turn':{'axis':[1,0,0],'degrees':-45}}]"));
    for (int tick = 0; tick < 20; tick++) {
        hold(&game, heading(80, false), 1);
        assert_near(mover_in(&game, 0)->velocity.z, 5 * cos_deg(80), 1e-6);
    }
    game_free(&game);
}

TEST(it_can_stand_wedged_in_a_gap_that_slowly_widens) {
    Game game = arena_for(1, WALKER(",'spawns':[[0,3,0]],'solids':[{'size':[1,4,9],'at':[-1,0,0]},{"
                                    "'size':[1,4,9],'at':[0.98,0,0],'yaw':2}]"));
    run(&game, 50);
    assert_true(mover_in(&game, 0)->position.y > 1.5);
    assert_false(mover_in(&game, 0)->is_airborne);
    assert_false(game_busy(&game));
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_can_stand_wedged_in_a_gap_that_slowly_widens),
        cmocka_unit_test(trying_a_step_under_a_slanting_roof_adds_no_speed),
        cmocka_unit_test(stepping_down_onto_a_steep_slope_does_not_jerk_it_aside),
        cmocka_unit_test(it_walks_5_and_runs_10_metres_in_50_ticks),
        cmocka_unit_test(a_jump_peaks_at_tick_26_and_lands_at_tick_52),
        cmocka_unit_test(partial_input_is_slower_and_looking_down_loses_no_speed),
        cmocka_unit_test(a_jump_pressed_in_the_air_is_discarded),
        cmocka_unit_test(it_does_not_cling_to_a_ceiling),
        cmocka_unit_test(it_stands_a_minute_on_30_degrees_without_drift_or_flicker),
        cmocka_unit_test(it_climbs_44_degrees_and_not_46),
        cmocka_unit_test(it_cannot_jump_its_way_up_a_slope_that_is_too_steep),
        cmocka_unit_test(it_keeps_its_speed_along_a_slope_and_does_not_swerve),
        cmocka_unit_test(it_climbs_a_step_of_29_centimetres_and_not_one_of_35),
        cmocka_unit_test(it_stays_grounded_up_and_down_ramps_and_stairs),
        cmocka_unit_test(it_runs_up_any_stairs_that_it_can_walk_up),
        cmocka_unit_test(a_spawn_may_be_given_on_the_surface_of_a_slope),
        cmocka_unit_test(it_slows_down_to_cross_more_solids_than_a_collider_set_holds),
        cmocka_unit_test(walking_off_a_ledge_starts_the_fall_from_rest),
        cmocka_unit_test(it_slides_along_a_wall),
        cmocka_unit_test(wedged_between_steep_slopes_it_can_jump_out),
        cmocka_unit_test(it_grows_only_as_far_as_there_is_room),
        cmocka_unit_test(it_gives_a_body_one_impulse_a_tick_from_its_intended_velocity),
        cmocka_unit_test(the_crate_underfoot_is_not_pushed_even_with_a_wall_or_a_crate_beside),
        cmocka_unit_test(two_walkers_can_push_a_crate_that_one_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
