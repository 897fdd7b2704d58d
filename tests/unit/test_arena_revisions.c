/* What revision 2 of the arena's rules corrects, and that revision 1 still plays as it did. */
#include "tests/unit/support/walkers.h"

static const char *const controllers[] = {"sphere", "momentum", "instant", "walker",
                                          "rigid-walker"};

/* Replaces a game that has just begun with the same one under revision 1. */
static void use_revision_1(Game *game) {
    Game old = game_from_scene(scene_at_revision(game->scene, 1));
    for (uint32_t seat = 0; game->seated[seat]; seat++) sit(&old, seat);
    game_free(game);
    *game = old;
}

TEST(a_scene_loads_at_each_revision_that_the_program_has) {
    Buffer file = with_double_quotes(SPHERE(""));
    ErrorList errors = {0};
    Scene *old = scene_parse_at_revision(buffer_bytes(&file), SCENE_FROM_AUTHOR, 1, &errors);
    Scene *newest = scene_at_revision(old, ARENA_REVISION);
    assert_int_equal(old->revision, 1);
    assert_int_equal(newest->revision, 2);
    assert_bytes_equal(buffer_bytes(&old->canonical), buffer_bytes(&newest->canonical));
    assert_null(scene_parse_at_revision(buffer_bytes(&file), SCENE_FROM_AUTHOR, 3, &errors));
    assert_contains(buffer_text(&errors.lines),
                    "revision 3 of its rules, which needs a newer Ferry");
    scene_release(old);
    scene_release(newest);
    buffer_free(&errors.lines);
    buffer_free(&file);
}

/* ---- Steep faces ---- */

/* Holds an input and taps jump for 20 s. Frees the game, and returns the greatest height. */
static double height_by_jumping(Game game, PlayerInput input, uint32_t period) {
    double greatest = 0;
    for (uint32_t tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        input.jump = tick % period == 0;
        hold(&game, input, 1);
        greatest = max_real(greatest, mover_in(&game, 0)->position.y);
    }
    game_free(&game);
    return greatest;
}

static Game facing(const char *controller, const char *solids) {
    return arena_for(1, ARENA_OF("'%s'},'solids':[%s]}"), controller, solids);
}

TEST(no_walker_climbs_a_steep_face_by_jumping) {
    char corner[512];
    for (int tilt = 75; tilt <= 85; tilt += 5) {
        snprintf(corner, sizeof corner, "%s,{'at':[2,10,0],'size':[1,30,60]}", ramp_of(tilt));
        for (uint32_t period = 1; period < 30; period += 9) {
            PlayerInput ahead = heading(0, period % 2), aside = heading(30, period % 2);
            assert_true(height_by_jumping(facing("rigid-walker", ramp_of(tilt)), ahead, period) <
                        2);
            assert_true(height_by_jumping(facing("rigid-walker", corner), aside, period) < 2);
            assert_true(height_by_jumping(facing("walker", ramp_of(tilt)), ahead, period) < 3);
            assert_true(height_by_jumping(facing("walker", corner), aside, period) < 3);
        }
    }
    Game old = facing("rigid-walker", ramp_of(85));
    use_revision_1(&old);
    assert_true(height_by_jumping(old, FORWARD, 1) > 9);
}

TEST(the_bricks_of_a_leaning_wall_are_not_ledges) {
    for (uint32_t period = 1; period < 30; period += 6)
        assert_true(height_by_jumping(facing("rigid-walker", stairs_of(50, 0.3, 0.026)), FORWARD,
                                      period) < 2);
    assert_true(height_by_jumping(facing("rigid-walker", stairs_of(20, 0.3, 0.3)), FORWARD, 1) > 6);
}

TEST(a_face_is_ground_exactly_if_the_rigid_walker_can_get_up_it) {
    for (int tilt = 55; tilt <= 85; tilt += 10) {
        for (int runs = 0; runs <= 1; runs++) {
            Game old = facing("rigid-walker", ramp_of(tilt));
            use_revision_1(&old);
            bool walks_up = height_by_jumping(old, heading(0, runs), UINT32_MAX) > 5;
            assert_int_equal(walks_up, tilt < (runs ? 70 : 60));
            assert_int_equal(
                height_by_jumping(facing("rigid-walker", ramp_of(tilt)), heading(0, runs), 7) > 5,
                walks_up);
        }
    }
    Game climber = facing("rigid-walker", ramp_of(85));
    tune(&climber, "steep_factor", 1);
    assert_true(height_by_jumping(climber, FORWARD, 7) > 9);
}

TEST(a_rigid_walker_slides_off_a_steep_face_and_jumps_from_its_foot) {
    Game game = arena_for(1, RIGID(",'spawns':[[0,6,3]],'solids':[%s]"), ramp_of(80));
    hold(&game, STANDING, 150);
    assert_near(mover_in(&game, 0)->position.y, 0, 1e-9);
    hold(&game, FORWARD, 100);
    for (int tick = 0; tick < 100 && mover_in(&game, 0)->is_airborne; tick++) run(&game, 1);
    assert_near(mover_in(&game, 0)->ground_normal.y, 1, 1e-9);
    assert_true(height_by_jumping(game, FORWARD, UINT32_MAX) > 1.1);
}

TEST(a_rigid_walker_that_is_wedged_between_steep_faces_can_walk_out) {
    Game game = arena_for(
        1, RIGID(",'spawns':[[0,9,0]],'solids':["
                 "{'at':[1,5,0],'size':[0.2,10,6],'turn':{'axis':[0,0,1],'degrees':-10}},"
                 "{'at':[-1,5,0],'size':[0.2,10,6],'turn':{'axis':[0,0,1],'degrees':10}}]"));
    hold(&game, STANDING, 100);
    assert_false(mover_in(&game, 0)->is_airborne);
    assert_true(mover_in(&game, 0)->position.y > 1);
    hold(&game, FORWARD, 100);
    assert_true(mover_in(&game, 0)->position.z > 5);
    game_free(&game);
}

/* ---- Bounds ---- */

#define BOUNDS ",'bounds':{'min':[-3,-3],'max':[3.3,3.3]}"

/* Runs for 6 s, and frees the game. Returns how far the first body got along Z. */
static double furthest_body(Game game) {
    double furthest = -INFINITY;
    for (int tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
        hold(&game, RUNNING, 1);
        furthest = max_real(furthest, body_in(&game, 0)->position.z);
    }
    game_free(&game);
    return furthest;
}

TEST(no_controller_pushes_a_ball_or_a_crate_past_the_bounds) {
    const char *const lists[] = {"bodies", "crates"};
    for (size_t i = 0; i < COUNT_OF(controllers) * COUNT_OF(lists); i++) {
        Game game = arena_for(1, ARENA_OF("'%s'}" BOUNDS ",'%s':[{'at':[0,0,1.5]}]}"),
                              controllers[i / 2], lists[i % 2]);
        Game old = game_from_scene(scene_at_revision(game.scene, 1));
        sit(&old, 0);
        assert_near(furthest_body(game), 3.3, 1e-12);
        assert_true(furthest_body(old) > 3.5);
    }
}

TEST(bounds_hold_what_a_bumper_knocks_and_what_respawns) {
    Game game = arena_for(
        0, SPHERE(BOUNDS ",'bodies':[{'at':[0,0,2]}],"
                         "'bumpers':[{'at':[0,0,0],'to':[0,0,9],'period':1,'knock':50}]"));
    assert_near(furthest_body(game), 3.3, 1e-12);
    /* The player takes the ball's place while it falls into the hazard. */
    game = arena_for(0, SPHERE(BOUNDS ",'spawns':[[0,2,3.3]],'bodies':[{'at':[0,2,3.3]}],"
                                      "'hazards':[{'at':[0,0,0],'size':[20,0.2,20]}]"));
    run(&game, 25);
    sit(&game, 0);
    run(&game, 15);
    assert_int_equal(body_in(&game, 0)->teleports, 1);
    assert_true(furthest_body(game) <= 3.3);
}

TEST(a_body_that_starts_outside_the_bounds_can_only_come_closer) {
    Game game =
        arena_for(0, SPHERE(BOUNDS ",'bodies':[{'at':[0,0,-9],'friction':0,'bounciness':0}]"));
    run(&game, 10);
    assert_vec_near(body_in(&game, 0)->position, 0, 0, -9, 0);
    body_in(&game, 0)->velocity.z = -10;
    body_in(&game, 0)->is_asleep = false;
    run(&game, 10);
    assert_vec_near(body_in(&game, 0)->position, 0, 0, -9, 0);
    body_in(&game, 0)->velocity.z = 10;
    body_in(&game, 0)->is_asleep = false;
    assert_near(furthest_body(game), 3.3, 1e-12);
}

/* ---- Dense solids ---- */

/* The floor is of 0.1 m tiles for z from 2 to 10, and for x from -3 to 3. Plain slabs adjoin it. */
static Game on_tiles(uint32_t players, const char *controller, const char *keys) {
    Buffer file = {0};
    buffer_printf(&file, ARENA_OF("'%s'},'floor':false%s,'templates':[{'name':'row'"), controller,
                  keys);
    append_row(&file, "solids", 60, vec(-2.95, -0.05, 0), 0.1, ",'size':[0.1,0.1,0.1]");
    buffer_append_text(&file, "}],'instances':[");
    for (int row = 0; row < 80; row++)
        buffer_printf(&file, "{'template':'row','at':[0,0,%g]},", 2.05 + 0.1 * row);
    buffer_append_text(
        &file,
        "],'solids':[{'at':[0,-0.5,0],'size':[6,1,4]},{'at':[0,-0.5,60],'size':[60,1,100]}]}");
    Game game = arena_for(players, "%s", buffer_text(&file));
    buffer_free(&file);
    return game;
}

TEST(every_controller_crosses_small_tiles_as_it_does_a_plain_floor) {
    for (size_t i = 0; i < COUNT_OF(controllers) * 2; i++) {
        Game tiled = on_tiles(1, controllers[i / 2], "");
        Game plain = arena_for(1, ARENA_OF("'%s'}}"), controllers[i / 2]);
        for (int tick = 0; tick < 160; tick++) {
            PlayerInput input = i % 2 ? RUNNING : FORWARD;
            input.jump = tick == 35;
            hold(&tiled, input, 1);
            hold(&plain, input, 1);
            assert_near(vec_distance(mover_in(&tiled, 0)->position, mover_in(&plain, 0)->position),
                        0, 0.001);
        }
        assert_true(mover_in(&tiled, 0)->position.z > 10);
        game_free(&tiled);
        game_free(&plain);
    }
    Game old = on_tiles(1, "walker", "");
    use_revision_1(&old);
    hold(&old, FORWARD, 160);
    assert_true(mover_in(&old, 0)->position.z < 3);
    game_free(&old);
}

TEST(large_balls_and_crates_fall_on_small_tiles_and_are_pushed_over_them) {
    const char *const bodies[] = {",'bodies':[{'at':[0,2,4],'radius':1}]",
                                  ",'crates':[{'at':[0,2,4],'size':[2,1,2],'mass':1}]"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Game game = on_tiles(1, "walker", bodies[i]);
        hold(&game, STANDING, 150);
        assert_vec_near(body_in(&game, 0)->position, 0, 0, 4, 1e-6);
        assert_true(body_in(&game, 0)->is_asleep);
        assert_true(furthest_body(game) > 10);
    }
}

TEST(players_who_share_a_spawn_on_small_tiles_start_apart) {
    Game game = on_tiles(8, "walker", ",'spawns':[[0,0,6]]");
    for (uint32_t seat = 0; seat < 8; seat++) {
        assert_false(mover_in(&game, seat)->is_airborne);
        for (uint32_t other = 0; other < seat; other++)
            assert_true(vec_distance(mover_in(&game, seat)->position,
                                     mover_in(&game, other)->position) > 0.999);
    }
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_loads_at_each_revision_that_the_program_has),
        cmocka_unit_test(no_walker_climbs_a_steep_face_by_jumping),
        cmocka_unit_test(the_bricks_of_a_leaning_wall_are_not_ledges),
        cmocka_unit_test(a_face_is_ground_exactly_if_the_rigid_walker_can_get_up_it),
        cmocka_unit_test(a_rigid_walker_slides_off_a_steep_face_and_jumps_from_its_foot),
        cmocka_unit_test(a_rigid_walker_that_is_wedged_between_steep_faces_can_walk_out),
        cmocka_unit_test(no_controller_pushes_a_ball_or_a_crate_past_the_bounds),
        cmocka_unit_test(bounds_hold_what_a_bumper_knocks_and_what_respawns),
        cmocka_unit_test(a_body_that_starts_outside_the_bounds_can_only_come_closer),
        cmocka_unit_test(every_controller_crosses_small_tiles_as_it_does_a_plain_floor),
        cmocka_unit_test(large_balls_and_crates_fall_on_small_tiles_and_are_pushed_over_them),
        cmocka_unit_test(players_who_share_a_spawn_on_small_tiles_start_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
