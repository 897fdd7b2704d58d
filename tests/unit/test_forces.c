#include "common/kinds/forces/state.h"
#include "tests/unit/support/mirror.h"

#define FORCES(keys) "{'format':1,'kind':'forces','id':'test'" keys "}"

static double speed_of(const Game *game, const char *name) {
    return body_called(game, name).velocity.x;
}

TEST(each_mode_changes_velocity_by_its_formula) {
    Game game = game_of_text(FORCES(",'pucks':{'drag':0}"));
    assert_string_equal(try_move(&game, "push 5"), "");
    assert_near(speed_of(&game, "impulse-light"), 0, 0);
    for (int tick = 1; tick <= 2; tick++) {
        game_step(&game);
        assert_near(speed_of(&game, "force-light"), 0.1, 1e-12);
        assert_near(speed_of(&game, "force-heavy"), 0.02, 1e-12);
        assert_near(speed_of(&game, "acceleration-light"), 0.1, 1e-12);
        assert_near(speed_of(&game, "acceleration-heavy"), 0.1, 1e-12);
        assert_near(speed_of(&game, "impulse-middle"), 2.5, 1e-12);
        assert_near(speed_of(&game, "impulse-heavy"), 1, 1e-12);
        assert_near(speed_of(&game, "velocity-change-light"), 5, 1e-12);
        assert_near(speed_of(&game, "velocity-change-heavy"), 5, 1e-12);
    }
    game_free(&game);
}

TEST(a_force_held_for_a_second_equals_an_impulse) {
    Game game = game_of_text(FORCES(",'pucks':{'drag':0}"));
    assert_string_equal(try_move(&game, "push 3 for 50 ticks"), "");
    step_with_mirror(&game, 60);
    assert_near(speed_of(&game, "force-middle"), 1.5, 1e-12);
    assert_near(speed_of(&game, "impulse-middle"), 1.5, 1e-12);
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const ForcesState *forces = game.state;
        assert_near(forces->pucks[lane].speed, lane_change(forces, lane), 1e-12);
    }
    game_free(&game);
}

TEST(the_scene_opens_with_a_push_and_then_sends_one_state) {
    Game game = game_of_shipped("forces");
    assert_true(game_busy(&game));
    assert_int_equal(step_with_mirror(&game, 1000), 1);
    assert_false(game_busy(&game));
    assert_near(body_called(&game, "velocity-change-heavy").position.x, 12 * 0.98, 0.011);
    assert_int_equal(step_with_mirror(&game, 100), 0);
    game_free(&game);
}

TEST(the_ends_of_a_lane_stop_the_hardest_push) {
    Game game = game_of_text(FORCES(",'pucks':{'drag':0,'light_mass':0.1}"));
    assert_string_equal(try_move(&game, "push 1000 500"), "");
    assert_int_equal(step_with_mirror(&game, 500), 1);
    assert_near(body_called(&game, "impulse-light").position.x, 10, 0);
    play(&game, "push ticks 500 amount -1000");
    assert_near(body_called(&game, "force-heavy").position.x, -LANE_BEHIND, 0);
    game_free(&game);
}

TEST(tuning_repeats_the_last_push) {
    Game game = game_of_shipped("forces");
    play(&game, "push 6");
    assert_string_equal(try_tuning(&game, "heavy_mass", 12), "");
    assert_string_equal(try_tuning(&game, "drag", 0), "");
    step_with_mirror(&game, 1);
    assert_near(body_called(&game, "impulse-heavy").position.x, 0.5 * TICK_SECONDS, 1e-12);
    game_free(&game);
}

TEST(the_view_is_small_and_checked) {
    Game game = game_of_shipped("forces");
    for (size_t i = 0; i < forces_parameters.count; i++)
        assert_string_equal(try_tuning(&game, forces_parameters.rows[i].name, 3), "");
    game_step(&game);
    assert_in_range(view_size(&game), 1, MAX_VIEW / 3);
    assert_damaged_views_do_no_harm(&game);
    game_free(&game);
}

TEST(errors_in_a_file_are_reported) {
    assert_scene_fault(FORCES(",'pucks':{'light_mass':0}"), "pucks.light_mass");
    assert_scene_fault(FORCES(",'push':{'ticks':0}"), "push.ticks");
    assert_scene_fault(FORCES(",'push':{'amont':1}"), "\"amount\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_changes_velocity_by_its_formula),
        cmocka_unit_test(a_force_held_for_a_second_equals_an_impulse),
        cmocka_unit_test(the_scene_opens_with_a_push_and_then_sends_one_state),
        cmocka_unit_test(the_ends_of_a_lane_stop_the_hardest_push),
        cmocka_unit_test(tuning_repeats_the_last_push),
        cmocka_unit_test(the_view_is_small_and_checked),
        cmocka_unit_test(errors_in_a_file_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
