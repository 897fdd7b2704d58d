#include "common/kinds/range/state.h"
#include "tests/unit/support/mirror.h"

#define RANGE(keys) "{'format':1,'kind':'range','id':'test'" keys "}"

/* The default launch lands on the first target. Nothing can reach the second. */
#define TWO_TARGETS ",'targets':[{'at':[8.5,0,0]},{'at':[0,500,900]}]"

static const char *launch_by(Game *game, uint32_t seat, double speed, double angle, double yaw) {
    static Error err;
    Message action = launch_to_action((Launch){speed, angle, yaw});
    return game_apply(game, seat, &action, &err) == ACTION_REFUSED ? err.reason : "";
}

static const RangeState *state_of(const Game *game) {
    return game->state;
}

TEST(the_three_balls_of_parabola_give_the_check_values) {
    Game game = game_of_shipped("parabola");
    assert_int_equal(step_with_mirror(&game, 50), 0);
    for (size_t i = 0; i < STEP_METHOD_COUNT; i++)
        assert_vec_near(body_called(&game, step_method_names[i]).position, 5, 3.662254, 0, 1e-6);
    const Comparison *comparison = &state_of(&game)->comparison;
    assert_near(comparison_error(game.scene->spec, comparison), 9.8 * TICK_SECONDS / 2, 1e-9);
    assert_int_equal(step_with_mirror(&game, 37), 0);
    assert_true(game_step(&game));
    assert_false(game_busy(&game));
    for (size_t i = 0; i < STEP_METHOD_COUNT; i++)
        assert_vec_near(body_called(&game, step_method_names[i]).position, 8.736728, 0, 0, 1e-6);
    assert_vec_near(shot_apex(game.scene->spec, &comparison->shot), 4.4, 3.740224, 0, 1e-6);
    assert_near(comparison->widest_gap, 0, 1e-9);
    assert_int_equal(step_with_mirror(&game, 100), 0);
    game_free(&game);
}

TEST(the_translated_ball_is_turned_and_keeps_turning) {
    assert_true(vec_distance(comparison_axes(0).up, VEC_UP) > 0.5);
    assert_true(vec_distance(comparison_axes(0).up, comparison_axes(20).up) > 0.5);
}

TEST(each_seat_has_a_ball_and_the_comparison_follows_the_latest_launch) {
    Game game = game_of_shipped("parabola");
    assert_string_equal(launch_by(&game, 0, 50, 80, 0), "");
    assert_string_equal(launch_by(&game, 0, 10, 60, 0), "");
    assert_string_equal(launch_by(&game, 3, 10, 60, 90), "");
    assert_int_equal(state_of(&game)->shot_count, 2);
    assert_int_equal(settle(&game), 88);
    assert_vec_near(body_called(&game, "ball1").position, 8.736728, 0, 0, 1e-6);
    assert_vec_near(body_called(&game, "ball4").position, 0, 0, -8.736728, 1e-6);
    assert_vec_near(body_called(&game, "lerp").position, 0, 0, -8.736728, 1e-6);
    assert_int_equal(body_called(&game, "ball4").seat, 3);
    game_free(&game);
}

TEST(tuning_launches_the_three_balls_again) {
    Game game = game_of_shipped("parabola");
    settle(&game);
    assert_string_equal(try_tuning(&game, "gravity", 4.9), "");
    assert_int_equal(settle(&game), 176);
    game_free(&game);
}

TEST(every_flight_ends) {
    Game game = game_of_text(RANGE(",'launch':{'gravity':1}"));
    static const Launch launches[] = {{100, 45, 0}, {40, 90, 0}, {0, 0, 0}, {100, -90, 0}};
    static const ShotOutcome outcomes[] = {SHOT_GONE, SHOT_GONE, SHOT_ON_GROUND, SHOT_ON_GROUND};
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        assert_string_equal(launch_by(&game, 0, launches[i].speed, launches[i].angle, 0), "");
        assert_int_equal(step_with_mirror(&game, MAX_FLIGHT_TICKS), 1);
        assert_int_equal(range_latest_shot(game.state, 0)->shot.outcome, outcomes[i]);
    }
    game_free(&game);
}

TEST(a_thin_wall_stops_the_fastest_ball_and_shields_a_target) {
    Game game = game_of_text(RANGE(",'solids':[{'size':[0.02,9,9],'at':[5,4.5,0]}],"
                                   "'targets':[{'at':[5.7,0,0]}]"));
    play(&game, "launch 100 3");
    assert_int_equal(state_of(&game)->shots[0].shot.outcome, SHOT_ON_SOLID);
    assert_near(body_called(&game, "ball1").position.x, 5 - 0.01 - 0.2, 1e-6);
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    game_free(&game);
}

TEST(one_fast_shot_hits_two_small_targets_and_wins) {
    Game game = game_of_text(RANGE(",'shots':1,'from':[0,1,0],'targets':["
                                   "{'at':[3,1,0],'radius':0.1},{'at':[7,1,0],'radius':0.1}]"));
    assert_false(game_busy(&game));
    assert_string_equal(try_move(&game, "launch 100 0"), "");
    assert_int_equal(step_with_mirror(&game, 4), 2);
    assert_int_equal(state_of(&game)->shots[0].hits, 2);
    assert_int_equal(game_status(&game), STATUS_WON);
    game_free(&game);
}

TEST(a_swinging_target_is_hit_only_in_time) {
    for (uint32_t delay = 0; delay <= 100; delay += 100) {
        Game game = game_of_text(RANGE(",'targets':[{'at':[8.5,0,6],'to':[8.5,0,0],'period':4}]"));
        assert_int_equal(step_with_mirror(&game, 15 + delay), 0);
        assert_string_equal(try_move(&game, "launch"), "");
        step_with_mirror(&game, 90);
        assert_int_equal(game_status(&game), delay ? STATUS_PLAYING : STATUS_WON);
        game_free(&game);
    }
}

TEST(shots_are_shared_and_the_game_is_lost_when_the_last_has_landed) {
    Game game = game_of_text(RANGE(",'shots':2,'launch':{'max_speed':12}" TWO_TARGETS));
    assert_string_equal(launch_by(&game, 0, 12.5, 60, 0), "bad_command");
    assert_string_equal(launch_by(&game, 0, 10, 60, 0), "");
    assert_string_equal(launch_by(&game, 0, 10, 60, 0), "busy");
    assert_string_equal(launch_by(&game, 1, 3, 60, 0), "");
    assert_string_equal(launch_by(&game, 2, 3, 60, 0), "no_shots");
    assert_int_equal(settle(&game), 88);
    assert_int_equal(state_of(&game)->targets_hit, 1);
    assert_int_equal(game_status(&game), STATUS_LOST);
    game_free(&game);
}

TEST(words_fill_a_launch_in_order_or_by_name) {
    Game game = game_of_shipped("parabola");
    Message action = move_from_words(game.scene, "launch at 12 m/s and 45 degrees");
    assert_vec_near(vec(action.launch.speed, action.launch.angle, action.launch.yaw), 12, 45, 0, 0);
    action = move_from_words(game.scene, "launch Yaw -5");
    assert_vec_near(vec(action.launch.speed, action.launch.angle, action.launch.yaw), 10, 60, -5,
                    0);
    game_free(&game);
}

static void fill_the_view(Game *game) {
    for (size_t i = 0; i < range_parameters.count; i++) {
        const Parameter *row = &range_parameters.rows[i];
        assert_string_equal(try_tuning(game, row->name, row->default_value * 0.99 + 0.01), "");
    }
    RangeState *state = game->state;
    state->tick = state->shots_fired = 1U << 31;
    for (int volley = 0; volley < 2; volley++) {
        for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
            assert_string_equal(launch_by(game, seat, 20.00049 + seat, 80.1234, 33.3 - seat), "");
        assert_in_range(view_size(game), 1, MAX_VIEW);
        assert_int_equal(step_with_mirror(game, 400), MAX_MOVERS);
    }
    assert_int_equal(state->shot_count, MAX_KEPT_SHOTS);
}

TEST(sixteen_players_fit_in_a_view_that_is_checked) {
    static const char *const files[] = {RANGE(",'from':[1,1,1]"),
                                        RANGE(",'targets':[{'at':[0,500,900]}]")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Game game = game_of_text(files[i]);
        fill_the_view(&game);
        /* The three balls have six more numbers while they fly. */
        assert_in_range(view_size(&game) + 6 * sizeof(double), 1, MAX_VIEW);
        assert_string_equal(launch_by(&game, 0, 10, 60, 10), "");
        game_step(&game);
        assert_damaged_views_do_no_harm(&game);
        game_free(&game);
    }
}

TEST(errors_in_a_file_are_reported) {
    assert_scene_fault(RANGE(",'launch':{'speed':30,'max_speed':20}"), "max_speed");
    assert_scene_fault(RANGE(",'launch':{'gravity':0}"), "launch.gravity");
    assert_scene_fault(RANGE(",'shots':3"), "no targets");
    assert_scene_fault(RANGE(",'floor':false"), "ends on the floor");
    assert_scene_fault(RANGE(",'from':[0,-1,0]"), "from: found the ball sunk");
    assert_scene_fault(RANGE(",'solids':[{'size':[1,1,1],'at':[0,0,0]}]"), "ball sunk");
    assert_scene_fault(RANGE(",'gems':[]"), "unknown key");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_balls_of_parabola_give_the_check_values),
        cmocka_unit_test(the_translated_ball_is_turned_and_keeps_turning),
        cmocka_unit_test(each_seat_has_a_ball_and_the_comparison_follows_the_latest_launch),
        cmocka_unit_test(tuning_launches_the_three_balls_again),
        cmocka_unit_test(every_flight_ends),
        cmocka_unit_test(a_thin_wall_stops_the_fastest_ball_and_shields_a_target),
        cmocka_unit_test(one_fast_shot_hits_two_small_targets_and_wins),
        cmocka_unit_test(a_swinging_target_is_hit_only_in_time),
        cmocka_unit_test(shots_are_shared_and_the_game_is_lost_when_the_last_has_landed),
        cmocka_unit_test(words_fill_a_launch_in_order_or_by_name),
        cmocka_unit_test(sixteen_players_fit_in_a_view_that_is_checked),
        cmocka_unit_test(errors_in_a_file_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
