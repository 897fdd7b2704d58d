/* Tests collisions between players, balls and bumpers, and that things come to rest. */
#include "tests/unit/support/arenas.h"

#define COASTING(bounciness) ARENA_OF("'sphere','max_acceleration':0,'bounciness':" bounciness "}")

static void assert_all_comes_to_rest(Game *game) {
    run(game, 1500);
    for (int tick = 0; tick < 10; tick++) {
        game_step(game);
        assert_false(game_busy(game));
    }
}

TEST(spheres_that_meet_head_on_share_their_momentum) {
    for (int quarters = 0; quarters <= 4; quarters++) {
        double bounciness = quarters / 4.0;
        Game game = arena_for(2, COASTING("%g") ",'spawns':[[0,0,0],[3,0,0]]}", bounciness);
        mover_in(&game, 0)->velocity.x = 8;
        run(&game, 50);
        assert_vec_near(mover_in(&game, 0)->velocity, 4 * (1 - bounciness), 0, 0, 1e-9);
        assert_vec_near(mover_in(&game, 1)->velocity, 4 * (1 + bounciness), 0, 0, 1e-9);
        game_free(&game);
    }
}

TEST(a_glancing_collision_conserves_momentum_and_energy) {
    Game game = arena_for(2, COASTING("1") ",'spawns':[[0,0,0],[3,0,0.6]]}");
    mover_in(&game, 0)->velocity.x = 10;
    run(&game, 50);
    assert_vec_near(mover_in(&game, 0)->velocity, 3.6, 0, -4.8, 1e-5);
    assert_vec_near(mover_in(&game, 1)->velocity, 6.4, 0, 4.8, 1e-5);
    game_free(&game);
}

TEST(a_collision_moves_a_ball_according_to_its_mass) {
    static const double masses[] = {0.5, 2, 18};
    for (const double *mass = masses; mass < masses + COUNT_OF(masses); mass++) {
        Game game = arena_for(1,
                              COASTING("1") ",'bodies':[{'at':[3,0,0],'radius':0.5,'mass':%g,"
                                            "'friction':0,'bounciness':1}]}",
                              *mass);
        mover_in(&game, 0)->velocity.x = 5;
        run(&game, 50);
        assert_near(body_in(&game, 0)->velocity.x, 5 * 4 / (2 + *mass), 1e-9);
        assert_near(mover_in(&game, 0)->velocity.x, 5 * (2 - *mass) / (2 + *mass), 1e-9);
        game_free(&game);
    }
}

TEST(a_player_knocks_another_back_and_friction_stops_them) {
    Game games[] = {arena_for(2, MOMENTUM(",'spawns':[[0,0,0],[4,0,0]]")),
                    arena_for(2, ARENA_OF("'instant','speed':5},'spawns':[[0,0,0],[4,0,0]]}"))};
    for (Game *game = games; game < games + COUNT_OF(games); game++) {
        while (mover_in(game, 1)->position.x == 4 && game->tick < 100) go(game, 1, 0, 1);
        steer(game, 0, 0, 0);
        assert_all_comes_to_rest(game);
        assert_vec_near(mover_in(game, 1)->position, 4 + 1.5128, 0, 0, 1e-6);
        assert_true(mover_in(game, 0)->position.x <= 3 + 1e-6);
        game_free(game);
    }
}

TEST(a_bumper_sends_a_player_away_at_its_own_speed) {
    Game game = arena_for(1, MOMENTUM(",'bumpers':[{'at':[3,0,0],'radius':0.5}]"));
    while (vec_is_zero(mover_in(&game, 0)->queued_push) && game.tick < 100) go(&game, 1, 0, 1);
    steer(&game, 0, 0, 0);
    assert_int_equal(settle(&game), 32);
    assert_vec_near(mover_in(&game, 0)->position, 2 - 1.5128, 0, 0, 1e-6);
    game_free(&game);
}

TEST(a_moving_bumper_knocks_what_stands_in_its_way) {
    Game game = arena_for(1, INSTANT(",'bodies':[{'at':[0,0,5]}],'bumpers':["
                                     "{'at':[-4,0,0],'to':[-0.5,0,0]},"
                                     "{'at':[-4,0,5],'to':[-0.5,0,5]}]"));
    assert_all_comes_to_rest(&game);
    assert_vec_near(mover_in(&game, 0)->position, 2.8, 0, 0, 0.5);
    assert_vec_near(body_in(&game, 0)->position, 11, 0, 5, 2);
    game_free(&game);
}

TEST(a_bumper_passes_through_what_it_has_pinned_to_a_wall) {
    Game game = arena_for(1, MOMENTUM(",'solids':[{'at':[1.005,0.5,0],'size':[0.01,1,9]}],"
                                      "'bumpers':[{'at':[-2,0,0],'to':[3,0,0],'knock':50}]"));
    for (int tick = 0; tick < 400; tick++) {
        game_step(&game);
        assert_true(mover_in(&game, 0)->position.x <= 0.5 + 1e-6);
    }
    game_free(&game);
}

TEST(a_dropped_ball_bounces_and_then_sleeps_until_it_is_pushed) {
    Game game = arena_for(1, MOMENTUM(",'bodies':[{'at':[3,5,0],'bounciness':0.5}]"));
    while (body_in(&game, 0)->velocity.y <= 0 && game.tick < 100) game_step(&game);
    assert_near(body_in(&game, 0)->velocity.y, 0.5 * sqrt(2 * 9.81 * 5), 0.1);
    assert_all_comes_to_rest(&game);
    assert_true(body_in(&game, 0)->is_asleep && body_in(&game, 0)->is_grounded);
    assert_vec_near(body_in(&game, 0)->position, 3, 0, 0, 0);
    go(&game, 1, 0, 40);
    assert_false(body_in(&game, 0)->is_asleep);
    steer(&game, 0, 0, 0);
    assert_all_comes_to_rest(&game);
    assert_true(body_in(&game, 0)->is_asleep && body_in(&game, 0)->position.x > 6);
    game_free(&game);
}

TEST(a_ball_comes_to_rest_in_a_steep_groove) {
    Game game = arena_for(
        0, SPHERE(",'bodies':[{'at':[0.1,4,5]}],'solids':["
                  "{'at':[0,0,5],'size':[0.1,9,3],'turn':{'axis':[0,0,1],'degrees':15}},"
                  "{'at':[0,0,5],'size':[0.1,9,3],'turn':{'axis':[0,0,1],'degrees':-15}}]"));
    assert_all_comes_to_rest(&game);
    assert_true(body_in(&game, 0)->is_asleep);
    assert_vec_near(body_in(&game, 0)->position, 0, 0.45 / sin_deg(15) - 0.4, 5, 1e-5);
    game_free(&game);
}

TEST(a_stack_comes_to_rest_and_falls_when_its_bottom_ball_is_knocked_away) {
    Game game = arena_for(1, INSTANT(",'bodies':[{'at':[3,0,0]},{'at':[3,1,0]},{'at':[3,2,0]}]"));
    assert_all_comes_to_rest(&game);
    assert_vec_near(body_in(&game, 2)->position, 3, 1.6, 0, 1e-5);
    go(&game, 1, 0, 60);
    steer(&game, 0, 0, 0);
    assert_all_comes_to_rest(&game);
    assert_true(body_in(&game, 2)->position.y < 0.81);
    game_free(&game);
}

TEST(a_player_can_shove_a_whole_row_of_balls_from_rest) {
    for (int way = -1; way <= 1; way += 2) {
        Buffer row = {0};
        append_row(&row, "bodies", 5, vec(3 - 2 * way, 0, 0), way, ",'radius':0.5");
        Game game = arena_for(1, MOMENTUM("%s"), buffer_text(&row));
        go(&game, 1, 0, 200);
        assert_true(mover_in(&game, 0)->position.x > 2);
        buffer_free(&row);
        game_free(&game);
    }
}

TEST(a_heap_in_a_pit_comes_to_rest) {
    Buffer balls = {0};
    buffer_append_text(&balls, "'bodies':[");
    for (int i = 0; i < 30; i++)
        buffer_printf(&balls, "{'at':[%g,%d,%g],'radius':%g},", 0.5 * sin_deg(i * 137.5), i,
                      0.5 * cos_deg(i * 137.5), 0.3 + 0.05 * (i % 4));
    Game game = arena_for(0,
                          SPHERE(",%s],'templates':[{'name':'side','solids':[{'at':[1.2,20,0],"
                                 "'size':[0.1,40,3]}]}],'instances':[{'template':'side'},"
                                 "{'template':'side','yaw':90},{'template':'side','yaw':180},"
                                 "{'template':'side','yaw':270}]"),
                          buffer_text(&balls));
    assert_all_comes_to_rest(&game);
    buffer_free(&balls);
    game_free(&game);
}

TEST(a_ball_falls_when_the_player_or_the_door_beneath_it_goes) {
    Game game = arena_for(1, INSTANT(",'bodies':[{'at':[0,2,0]},{'at':[0,2,5]}],"
                                     "'doors':[{'at':[0,1,5],'size':[2,0.2,2]}],"
                                     "'gems':[{'at':[9,0,0],'signal':'a'},{'at':[99,0,0]}]"));
    assert_all_comes_to_rest(&game);
    assert_near(body_in(&game, 0)->position.y, 1, 1e-5);
    assert_near(body_in(&game, 1)->position.y, 1.1, 1e-5);
    go(&game, 1, 0, 300);
    assert_near(body_in(&game, 0)->position.y, 0, 0);
    assert_near(body_in(&game, 1)->position.y, 0, 0);
    game_free(&game);
}

TEST(a_ball_held_on_a_slope_rolls_on_when_it_is_let_go) {
    Game game = arena_for(1, INSTANT(",'bodies':[{'at':[1.5,1.2,0],'friction':2,'bounciness':0}],"
                                     "'solids':[{'at':[2.2,1,0],'size':[3.6,0.01,2],"
                                     "'turn':{'axis':[0,0,1],'degrees':30}}]"));
    assert_all_comes_to_rest(&game);
    assert_true(body_in(&game, 0)->position.y > 0.1);
    stand(&game, 0);
    assert_all_comes_to_rest(&game);
    assert_near(body_in(&game, 0)->position.y, 0, 0);
    game_free(&game);
}

TEST(a_ball_that_a_bumper_nudges_off_a_ledge_falls) {
    Game game =
        arena_for(0, SPHERE(",'solids':[{'at':[0,1,5],'size':[1,2,1]}],"
                            "'bodies':[{'at':[0,2,5],'friction':100}],"
                            "'bumpers':[{'at':[-3,2,5],'to':[1,2,5],'knock':0,'period':60}]"));
    run(&game, 1500);
    assert_near(body_in(&game, 0)->position.y, 0, 0);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_that_meet_head_on_share_their_momentum),
        cmocka_unit_test(a_glancing_collision_conserves_momentum_and_energy),
        cmocka_unit_test(a_collision_moves_a_ball_according_to_its_mass),
        cmocka_unit_test(a_player_knocks_another_back_and_friction_stops_them),
        cmocka_unit_test(a_bumper_sends_a_player_away_at_its_own_speed),
        cmocka_unit_test(a_moving_bumper_knocks_what_stands_in_its_way),
        cmocka_unit_test(a_bumper_passes_through_what_it_has_pinned_to_a_wall),
        cmocka_unit_test(a_dropped_ball_bounces_and_then_sleeps_until_it_is_pushed),
        cmocka_unit_test(a_ball_comes_to_rest_in_a_steep_groove),
        cmocka_unit_test(a_stack_comes_to_rest_and_falls_when_its_bottom_ball_is_knocked_away),
        cmocka_unit_test(a_player_can_shove_a_whole_row_of_balls_from_rest),
        cmocka_unit_test(a_heap_in_a_pit_comes_to_rest),
        cmocka_unit_test(a_ball_falls_when_the_player_or_the_door_beneath_it_goes),
        cmocka_unit_test(a_ball_held_on_a_slope_rolls_on_when_it_is_let_go),
        cmocka_unit_test(a_ball_that_a_bumper_nudges_off_a_ledge_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
