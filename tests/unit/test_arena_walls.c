/* Tests how players move along walls, over seams and into corners. */
#include "tests/unit/support/arenas.h"

static const char *const controllers[] = {"sphere", "momentum", "instant"};

/* A wall along X at z = 0.5 and a floor, both turned by `yaw`, in `count` pieces. */
static Game corridor(const char *controller, double yaw, Vec3 origin, size_t count) {
    Buffer wall = {0}, floor = {0}, size = {0};
    double length = 40.0 / (double)count;
    buffer_printf(&size, ",'size':[%g,2,2]", length);
    append_row(&wall, "solids", count, vec(length / 2 - 2, 1, 1.5), length, buffer_text(&size));
    append_row(&floor, "solids", count, vec(length / 2 - 2, -1, 0), length, buffer_text(&size));
    Game game =
        arena_for(1,
                  ARENA_OF("'%s'},'floor':false,'spawns':[[%g,0,%g]],"
                           "'templates':[{'name':'wall'%s},{'name':'floor'%s}],'instances':["
                           "{'template':'wall','yaw':%g,'at':[%g,0,%g]},"
                           "{'template':'floor','yaw':%g,'at':[%g,0,%g]}]}"),
                  controller, origin.x, origin.z, buffer_text(&wall), buffer_text(&floor), yaw,
                  origin.x, origin.z, yaw, origin.x, origin.z);
    buffer_free(&wall);
    buffer_free(&floor);
    buffer_free(&size);
    return game;
}

TEST(a_wall_and_a_floor_in_pieces_behave_like_whole_ones) {
    for (int round = 0; round < 60; round++) {
        const char *controller = controllers[round % 3];
        double yaw = 6.0 * (round - round % 3);
        Vec3 origin = round % 2 ? vec(1900, 0, -1900) : VEC_ZERO;
        Vec3 input = vec_rotate_y(vec(0.9, 0, 0.4), yaw);
        Game whole = corridor(controller, yaw, origin, 1);
        Game pieces = corridor(controller, yaw, origin, 80);
        go(&whole, input.x, input.z, 150);
        go(&pieces, input.x, input.z, 150);
        Vec3 end = mover_in(&whole, 0)->position;
        assert_true(vec_distance(end, origin) > 10);
        assert_vec_near(mover_in(&pieces, 0)->position, end.x, 0, end.z, 1e-4);
        game_free(&whole);
        game_free(&pieces);
    }
}

TEST(a_ball_rolls_over_tiles_without_hopping) {
    Buffer tiles = {0};
    append_row(&tiles, "solids", 100, vec(0, 0.2, 5), 0.3, ",'size':[0.3,0.2,2]");
    Game game =
        arena_for(0, SPHERE("%s,'bodies':[{'at':[0,0.3,5],'friction':0}]"), buffer_text(&tiles));
    body_in(&game, 0)->velocity.x = 7;
    for (int tick = 1; tick <= 200; tick++) {
        game_step(&game);
        assert_vec_near(body_in(&game, 0)->position, 0.14 * tick, 0.3, 5, 1e-5);
    }
    buffer_free(&tiles);
    game_free(&game);
}

/* Two thin walls that meet 8 m along X. */
static Game wedge(const char *controller, double degrees) {
    return arena_for(1,
                     ARENA_OF("'%s'},'spawns':[[-10,0,0]],'templates':[{'name':'wall','solids':"
                              "[{'at':[-15,0.5,0],'size':[30,1,0.01]}]}],'instances':["
                              "{'template':'wall','at':[8,0,0],'yaw':%g},"
                              "{'template':'wall','at':[8,0,0],'yaw':%g}]}"),
                     controller, degrees / 2, -degrees / 2);
}

TEST(a_player_pressed_into_a_corner_is_still_and_can_leave) {
    static const double angles[] = {5, 20, 60, 90, 120, 150};
    for (size_t round = 0; round < 3 * COUNT_OF(angles); round++) {
        double degrees = angles[round / 3];
        Game game = wedge(controllers[round % 3], degrees);
        /* A sphere steers each axis by itself, and so does not slide along a blunt wall. */
        go(&game, 1, round % 3 == CONTROLLER_SPHERE ? 0 : 0.1, 1500);
        for (int tick = 0; tick < 50; tick++) {
            game_step(&game);
            assert_vec_near(mover_in(&game, 0)->position, 8 - 0.505 / sin_deg(degrees / 2), 0, 0,
                            round % 3 == CONTROLLER_SPHERE ? 1e-3 : 1e-6);
            /* Other clients extrapolate from this velocity, so it must be zero. */
            if (round % 3 != CONTROLLER_SPHERE)
                assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 0, 1e-9);
        }
        double before = mover_in(&game, 0)->position.x;
        go(&game, -1, 0, 25);
        assert_true(mover_in(&game, 0)->position.x < before - 1);
        game_free(&game);
    }
}

TEST(a_sphere_leaves_a_slanted_wall_at_a_right_angle) {
    Game game = arena_for(1, ARENA_OF("'sphere','bounciness':1,'max_acceleration':0},"
                                      "'solids':[{'at':[5,0.5,0],'size':[9,1,0.01],'yaw':-45}]}"));
    mover_in(&game, 0)->velocity.x = 10;
    run(&game, 50);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 10, 1e-9);
    game_free(&game);
}

TEST(a_top_down_mover_slides_along_a_wall_and_does_not_bounce) {
    Game game = arena_for(1, INSTANT(",'solids':[{'at':[1.5,0.5,0],'size':[1,1,40]}]"));
    go(&game, 0.6, 0.8, 50);
    assert_vec_near(mover_in(&game, 0)->position, 0.5, 0, 3.2, 1e-6);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 3.2, 1e-9);
    game_free(&game);
}

TEST(a_ramp_blocks_a_top_down_mover_like_a_wall) {
    Game game = arena_for(1, MOMENTUM(",'solids':[{'at':[4,0,0],'size':[6,0.1,6],"
                                      "'turn':{'axis':[0,0,1],'degrees':15}}]"));
    go(&game, 1, 0, 200);
    assert_vec_near(mover_in(&game, 0)->position, 3.75, 0, 0, 0.05);
    assert_near(mover_in(&game, 0)->position.y, 0, 0);
    game_free(&game);
}

/* Too many solids are within a tick's reach at this speed, though not at a walk. */
TEST(nothing_gets_stuck_beside_many_small_solids) {
    Buffer tiny_solids = {0};
    append_row(&tiny_solids, "solids", 300, vec(0, 0.05, 1.5), 0.002, ",'size':[0.01,0.1,0.01]");
    Game game = arena_for(1, ARENA_OF("'instant','speed':100}%s,'bodies':[{'at':[0,9,2.1]}]}"),
                          buffer_text(&tiny_solids));
    go(&game, -1, 0, 10);
    assert_true(mover_in(&game, 0)->position.x < -5);
    run(&game, 300);
    assert_true(body_in(&game, 0)->is_asleep);
    assert_vec_near(body_in(&game, 0)->position, 0, 0, 2.1, 0);
    buffer_free(&tiny_solids);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_and_a_floor_in_pieces_behave_like_whole_ones),
        cmocka_unit_test(a_ball_rolls_over_tiles_without_hopping),
        cmocka_unit_test(a_player_pressed_into_a_corner_is_still_and_can_leave),
        cmocka_unit_test(a_sphere_leaves_a_slanted_wall_at_a_right_angle),
        cmocka_unit_test(a_top_down_mover_slides_along_a_wall_and_does_not_bounce),
        cmocka_unit_test(a_ramp_blocks_a_top_down_mover_like_a_wall),
        cmocka_unit_test(nothing_gets_stuck_beside_many_small_solids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
