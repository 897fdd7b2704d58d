#include "common/kinds/arena/contacts.h"
#include "common/math/units.h"
#include "tests/unit/support/walkers.h"

#define STACK                                                                                      \
    "{'at':[0,%g,3]},{'at':[0.1,%g,3],'yaw':20},{'at':[0,%g,3.2],'yaw':45},{'at':[-0.2,%g,3]},"    \
    "{'at':[0,%g,3],'yaw':-10}"

static void assert_asleep(const Game *game, size_t count) {
    for (size_t i = 0; i < count; i++) assert_true(body_in(game, i)->is_asleep);
    assert_false(game_busy(game));
}

TEST(a_stack_of_five_stands_still_and_sleeps) {
    /* The result must not depend on whether the top or the bottom crate is stepped first. */
    Game games[] = {arena_for(0, WALKER(",'crates':[" STACK "]"), 0.0, 1.0, 2.0, 3.0, 4.0),
                    arena_for(0, WALKER(",'crates':[" STACK "]"), 4.0, 3.0, 2.0, 1.0, 0.0)};
    for (Game *game = games; game < games + COUNT_OF(games); game++) {
        run(game, 5);
        assert_asleep(game, 5);
        run(game, 3000);
        for (size_t i = 0; i < 5; i++)
            assert_true(vec_equal(body_in(game, i)->position, piece_in(game, PIECE_BODY, i)->at));
        game_free(game);
    }
}

TEST(dropped_crates_stack_and_sleep) {
    Game game = arena_for(0, WALKER(",'crates':[" STACK "]"), 0.5, 2.0, 3.1, 6.0, 12.0);
    run(&game, 100);
    assert_asleep(&game, 5);
    for (size_t i = 0; i < 5; i++) {
        Vec3 home = piece_in(&game, PIECE_BODY, i)->at;
        assert_vec_near(body_in(&game, i)->position, home.x, (double)i, home.z, 1e-6);
    }
    game_free(&game);
}

TEST(a_crate_rides_on_one_that_is_pushed_and_falls_when_it_is_swept_off) {
    Game game = arena_for(1, WALKER(",'crates':[{'at':[0,0,2],'size':[1,2,1]},{'at':[0,2,2]}],'"
                                    "solids':[{'size':[9,1,0.2],'at':[0,2.6,7]}]"));
    hold(&game, FORWARD, 70);
    assert_true(body_in(&game, 1)->position.z > 3);
    assert_near(body_in(&game, 1)->position.z, body_in(&game, 0)->position.z, 0.3);
    run(&game, 100);
    hold(&game, STANDING, 200);
    assert_true(body_in(&game, 0)->position.z > 8);
    assert_near(body_in(&game, 1)->position.y, 0, 0);
    assert_asleep(&game, 2);
    game_free(&game);
}

TEST(an_off_centre_push_rotates_a_crate) {
    for (int side = -1; side <= 1; side++) {
        Game game = arena_for(1, WALKER(",'crates':[{'at':[%g,0,1.5]}]"), -0.4 * side);
        hold(&game, FORWARD, 35);
        double turned = degrees_between(0, body_in(&game, 0)->yaw);
        /* Pushed on its right, it turns to the left, which is a negative yaw. */
        assert_true(side == 0 ? turned == 0 : turned * side < -5);
        hold(&game, STANDING, 150);
        assert_asleep(&game, 1);
        game_free(&game);
    }
}

TEST(friction_stops_a_crate_after_the_textbook_distance) {
    Game game = arena_for(0, WALKER(",'crates':[{'at':[0,0,3],'friction':5}]"));
    body_in(&game, 0)->velocity = vec(5, 0, 0);
    run(&game, 52);
    assert_vec_near(body_in(&game, 0)->position, 2.5 - 5 * TICK_SECONDS / 2, 0, 3, 1e-6);
    assert_asleep(&game, 1);
    game_free(&game);
}

TEST(a_crate_slides_down_only_a_steep_slope_and_a_ball_rolls_down_any) {
    for (int degrees = 20; degrees <= 40; degrees += 20) {
        Game game = arena_for(
            0, WALKER(",'solids':[%s],'bodies':[{'at':[3,5,8]}],'crates':[{'at':[0,5,8]}]"),
            ramp_of(degrees));
        run(&game, 1000);
        assert_asleep(&game, 2);
        assert_near(body_in(&game, 0)->position.y, 0, 0);
        assert_true(degrees == 20 ? body_in(&game, 1)->position.y > 1
                                  : body_in(&game, 1)->position.y == 0);
        game_free(&game);
    }
}

TEST(a_crate_slides_over_seams_and_falls_only_when_wholly_over_an_edge) {
    Game game = arena_for(
        0, WALKER(",'spawns':[[9,0,9]],'crates':[{'at':[0,1,0],'yaw':30,'friction':0}],'solids':["
                  "{'size':[1,1,3],'at':[0,0.5,0]},{'size':[1,1,3],'at':[1,0.5,0]},{'size':[1,1,3],"
                  "'at':[2,0.5,0]}]"));
    body_in(&game, 0)->velocity = vec(1, 0, 0);
    run(&game, 155);
    assert_vec_near(body_in(&game, 0)->position, 3.1, 1, 0, 1e-6);
    run(&game, 50);
    assert_near(body_in(&game, 0)->position.y, 0, 0);
    game_free(&game);
}

static void shove(Game *game, int ticks) {
    for (; ticks > 0; ticks--) {
        body_push(game->scene->spec, arena_in(game), 0, vec(0, 0, 0.5), body_in(game, 0)->position);
        run(game, 1);
    }
}

TEST(a_crate_pushed_against_a_wall_aligns_with_it_and_stops) {
    Game game = arena_for(0, WALKER(",'crates':[{'at':[0,0,2],'yaw':15,'size':[2,1,1]}],'solids':[{"
                                    "'size':[19,3,1],'at':[0,1.5,3.5]}]"));
    shove(&game, 200);
    assert_near(degrees_between(0, body_in(&game, 0)->yaw), 0, 2);
    Vec3 at = body_in(&game, 0)->position;
    assert_near(at.z, 2.5, 0.04);
    for (int tick = 0; tick < 50; tick++) {
        shove(&game, 1);
        assert_vec_near(body_in(&game, 0)->position, at.x, at.y, at.z, 0.002);
    }
    game_free(&game);
}

TEST(a_crate_presses_a_plate_and_keeps_a_door_from_closing_on_it) {
    Game game = arena_for(0, WALKER(",'crates':[{'at':[3,0,0],'size':[3,1,1],'friction':0}],'"
                                    "plates':[{'at':[3,0,0],'radius':1.5}],"
                                    "'doors':[{'size':[0.2,2,4],'at':[5.5,1,0]}]"));
    run(&game, 20);
    assert_true(is_open(&game, 0));
    *body_in(&game, 0) = (Body){.position = vec(6.9, 0, 0)};
    run(&game, 100);
    assert_true(is_open(&game, 0));
    *body_in(&game, 0) = (Body){.position = vec(7.2, 0, 0)};
    run(&game, 20);
    assert_false(is_open(&game, 0));
    game_free(&game);
}

TEST(a_crate_that_starts_inside_something_is_an_error_in_the_file) {
    const char *const cases[][2] = {
        {WALKER(",'crates':[{'at':[3,-0.5,0]}]"), "crates[0]: found a crate at [3, -0.5, 0] sunk"},
        {WALKER(",'crates':[{'at':[3,0,0]},{'at':[3,0.5,0]}]"),
         "crates[1]: found it sunk in a ball or another crate"},
        {WALKER(",'crates':[{'at':[3,0,0],'name':'x'}],'bodies':[{'at':[6,0,0],'name':'x'}]"),
         "crates[0]: found the name of a ball"},
        {WALKER(",'solids':[{'size':[2,1,2],'at':[0,2,0]}]"),
         "spawns[0]: found a player at [0, 0, 0] sunk"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer file = with_double_quotes(cases[i][0]);
        ErrorList errors = {0};
        assert_null(scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors));
        assert_contains(buffer_text(&errors.lines), cases[i][1]);
        buffer_free(&errors.lines);
        buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_of_five_stands_still_and_sleeps),
        cmocka_unit_test(dropped_crates_stack_and_sleep),
        cmocka_unit_test(a_crate_rides_on_one_that_is_pushed_and_falls_when_it_is_swept_off),
        cmocka_unit_test(an_off_centre_push_rotates_a_crate),
        cmocka_unit_test(friction_stops_a_crate_after_the_textbook_distance),
        cmocka_unit_test(a_crate_slides_down_only_a_steep_slope_and_a_ball_rolls_down_any),
        cmocka_unit_test(a_crate_slides_over_seams_and_falls_only_when_wholly_over_an_edge),
        cmocka_unit_test(a_crate_pushed_against_a_wall_aligns_with_it_and_stops),
        cmocka_unit_test(a_crate_presses_a_plate_and_keeps_a_door_from_closing_on_it),
        cmocka_unit_test(a_crate_that_starts_inside_something_is_an_error_in_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
