/* Tests where players and balls spawn and respawn. */
#include "common/catalog/catalog.h"
#include "common/kinds/arena/kind.h"
#include "common/math/units.h"
#include "tests/unit/support/arenas.h"

static void assert_nobody_overlaps(const Game *game) {
    const ArenaSpec *spec = game->scene->spec;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        Vec3 at = mover_in(game, seat)->position;
        assert_false(level_overlaps_capsule(&spec->level, sphere_at_foot(at, MOVER_RADIUS)));
        for (uint32_t other = 0; other < seat; other++)
            assert_true(vec_distance(at, mover_in(game, other)->position) > 1 - 1e-5);
    }
}

TEST(sixteen_idle_players_fit_in_each_shipped_arena_and_change_nothing) {
    Catalog catalog;
    Error err;
    size_t arenas = 0;
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        if (catalog.scenes.items[i]->kind != &arena_kind) continue;
        Game game = shipped_arena_for(MAX_MOVERS, catalog.scenes.items[i]->id);
        assert_nobody_overlaps(&game);
        for (int tick = 0; tick < 500; tick++)
            if (game_step(&game) || game_busy(&game)) fail_msg("%s stirs", game.scene->id);
        game_free(&game);
        arenas++;
    }
    assert_true(arenas >= 7);
    catalog_free(&catalog);
}

TEST(a_crowd_spreads_on_its_own_side_of_walls_and_hazards) {
    Game game = arena_for(MAX_MOVERS, SPHERE(",'solids':[{'at':[0.6,0.5,0],'size':[0.01,1,40]}],"
                                             "'hazards':[{'at':[0,0,1],'size':[40,0.1,0.01]}],"
                                             "'bodies':[{'at':[-1.5,0,0],'radius':0.5}],"
                                             "'bumpers':[{'at':[-1,0,-2],'radius':0.5}]"));
    assert_nobody_overlaps(&game);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        Vec3 at = mover_in(&game, seat)->position;
        assert_true(at.x < 0.1 && at.z < 1);
        assert_true(vec_distance(at, vec(-1.5, 0, 0)) > 1 - 1e-5);
        assert_true(vec_distance(at, vec(-1, 0, -2)) > 1 - 1e-5);
    }
    game_free(&game);
}

TEST(nobody_starts_in_or_beyond_an_open_door) {
    Game game = arena_for(1, SPHERE(",'plates':[{}],'doors':[{'at':[1,0.5,0],'size':[0.2,1,40]}]"));
    run(&game, 20);
    assert_true(is_open(&game, 0));
    for (uint32_t seat = 1; seat < MAX_MOVERS; seat++) {
        sit(&game, seat);
        assert_true(mover_in(&game, seat)->position.x < 0.4 + 1e-6);
    }
    assert_nobody_overlaps(&game);
    game_free(&game);
}

TEST(seats_take_the_spawns_in_turn) {
    Game game = arena_for(3, SPHERE(",'spawns':[[1,0,2],[-9,0,0]]"));
    assert_vec_near(mover_in(&game, 0)->position, 1, 0, 2, 0);
    assert_vec_near(mover_in(&game, 1)->position, -9, 0, 0, 0);
    assert_near(vec_distance(mover_in(&game, 2)->position, vec(1, 0, 2)), 1.25, 0.25);
    game_free(&game);
}

TEST(players_who_had_no_room_can_still_move_apart) {
    Game game = arena_for(2, INSTANT(",'hazards':[{'at':[0.2,0,0],'size':[0.01,1,9]},"
                                     "{'at':[-0.2,0,0],'size':[0.01,1,9]},"
                                     "{'at':[0,0,0.9],'size':[9,1,0.01]},"
                                     "{'at':[0,0,-0.9],'size':[9,1,0.01]}]"));
    assert_vec_near(mover_in(&game, 1)->position, 0, 0, 0, 0);
    go(&game, 0, 1, 10);
    assert_vec_near(mover_in(&game, 0)->position, 0, 0, 0.8, 1e-9);
    game_free(&game);
}

TEST(players_and_balls_that_leave_the_world_respawn) {
    Game game = arena_for(1, ARENA_OF("'instant','speed':100},"
                                      "'bodies':[{'at':[0,0,5],'friction':0}]}"));
    body_in(&game, 0)->velocity.z = 100;
    go(&game, -1, 0, 1024);
    assert_vec_near(mover_in(&game, 0)->position, -2048, 0, 0, 0);
    assert_vec_near(body_in(&game, 0)->position, 0, 0, 5, 0);
    run(&game, 1);
    assert_vec_near(mover_in(&game, 0)->position, 0, 0, 0, 0);
    assert_int_equal(progress_in(&game)->respawns, 1);
    game_free(&game);
}

TEST(a_ball_that_falls_out_of_the_level_respawns) {
    Game game = arena_for(0, SPHERE(",'floor':false,'bodies':[{'at':[0,0,5]}]"));
    run(&game, 130);
    assert_int_equal(body_in(&game, 0)->teleports, 1);
    assert_near(body_in(&game, 0)->position.y, 0, 0.5);
    game_free(&game);
}

TEST(a_crowd_at_the_edge_of_the_world_starts_inside_it) {
    Game game = arena_for(MAX_MOVERS, SPHERE(",'spawns':[[2048,0,-2048]]"));
    run(&game, 10);
    assert_int_equal(progress_in(&game)->respawns, 0);
    assert_nobody_overlaps(&game);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_idle_players_fit_in_each_shipped_arena_and_change_nothing),
        cmocka_unit_test(a_crowd_spreads_on_its_own_side_of_walls_and_hazards),
        cmocka_unit_test(nobody_starts_in_or_beyond_an_open_door),
        cmocka_unit_test(seats_take_the_spawns_in_turn),
        cmocka_unit_test(players_who_had_no_room_can_still_move_apart),
        cmocka_unit_test(players_and_balls_that_leave_the_world_respawn),
        cmocka_unit_test(a_ball_that_falls_out_of_the_level_respawns),
        cmocka_unit_test(a_crowd_at_the_edge_of_the_world_starts_inside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
