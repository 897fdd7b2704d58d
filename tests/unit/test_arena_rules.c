/* Tests pads, gems, hazards, plates and doors. An instant mover walks 0.08 m per tick. */
#include "tests/unit/support/arenas.h"

#define FASTEST(keys) ARENA_OF("'instant','speed':100}" keys "}")
#define DOORWAY "'at':[4,0.5,0],'size':[0.2,1,4]"

TEST(a_sandbox_is_never_won) {
    Game game = arena_for(1, INSTANT(""));
    go(&game, 1, 0, 100);
    assert_false(scene_has_goal(game.scene));
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    game_free(&game);
}

TEST(a_touch_pad_stays_reached_and_a_stay_pad_does_not) {
    Game game = arena_for(1, INSTANT(",'pads':[{'at':[2,0,0],'needs':'touch'},{'at':[5,0,0]},"
                                     "{'at':[9,0,0]}]"));
    const bool *pads = progress_in(&game)->pads;
    go(&game, 1, 0, 12);
    assert_false(pads[0]);
    run(&game, 1);
    assert_true(pads[0]);
    run(&game, 50);
    assert_true(pads[0] && pads[1]);
    run(&game, 50);
    assert_true(pads[0] && !pads[1] && pads[2]);
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    sit(&game, 1);
    steer(&game, 1, 1, 0);
    go(&game, 0, 0, 60);
    assert_int_equal(game_status(&game), STATUS_WON);
    game_free(&game);
}

TEST(a_stop_pad_counts_only_when_the_player_has_nearly_stopped) {
    Game game = arena_for(1, MOMENTUM(",'pads':[{'at':[5.5,0,0],'needs':'stop'}]"));
    go(&game, 1, 0, 50);
    go(&game, 0, 0, 29);
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    assert_true(game_step(&game));
    assert_int_equal(game_status(&game), STATUS_WON);
    game_free(&game);
}

TEST(pads_and_plates_count_only_what_they_ask_for_at_their_own_height) {
#define DISCS                                                                                      \
    "[{'by':'player'},{'by':'body'},{'by':'any'},{'by':'player','at':[5,0,0]},"                    \
    "{'by':'body','at':[5,0,0]},{'by':'any','at':[5,0,0]},{'by':'any','at':[0,1,0]}]"
    static const bool wanted[] = {true, false, true, false, true, true, false};
    Game game = arena_for(1, INSTANT(",'bodies':[{'at':[5,0,0]}],'pads':" DISCS ",'plates':" DISCS
                                     ",'doors':[{'at':[0,0,9],'size':[1,1,1]}]"));
    run(&game, 1);
    assert_memory_equal(progress_in(&game)->pads, wanted, sizeof wanted);
    assert_memory_equal(progress_in(&game)->plates, wanted, sizeof wanted);
    game_free(&game);
}

TEST(small_gems_and_pads_are_not_skipped_at_top_speed) {
    Game game = arena_for(1, FASTEST(",'gems':[{'at':[3,0.4,0.59],'radius':0.1},"
                                     "{'at':[5,0.4,0.61],'radius':0.1}],"
                                     "'pads':[{'at':[7,0,0],'radius':0.1,'needs':'touch'}]"));
    go(&game, 1, 0, 10);
    const ArenaProgress *progress = progress_in(&game);
    assert_true(progress->gems[0] && !progress->gems[1] && progress->pads[0]);
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    game_free(&game);
}

TEST(only_players_collect_gems_and_the_last_one_wins) {
    Game game = arena_for(1, INSTANT(",'gems':[{'at':[2,0,0]},{'at':[2,0,4]}],"
                                     "'bodies':[{'at':[2,0,4]}]"));
    go(&game, 1, 0, 25);
    assert_true(progress_in(&game)->gems[0] && !progress_in(&game)->gems[1]);
    go(&game, 0, 1, 60);
    assert_int_equal(game_status(&game), STATUS_WON);
    game_free(&game);
}

TEST(a_thin_hazard_stops_the_fastest_player_who_keeps_their_gems) {
    Game game = arena_for(1, FASTEST(",'hazards':[{'at':[5,0,0],'size':[0.01,0.01,9]}],"
                                     "'gems':[{'at':[2,0,0]},{'at':[6,0,0]}]"));
    uint8_t teleports = arena_in(&game)->players[0].teleports;
    go(&game, 1, 0, 2);
    assert_true(game_step(&game));
    assert_vec_near(mover_in(&game, 0)->position, 0, 0, 0, 0);
    assert_vec_near(mover_in(&game, 0)->velocity, 0, 0, 0, 0);
    assert_int_not_equal(arena_in(&game)->players[0].teleports, teleports);
    assert_int_equal(progress_in(&game)->respawns, 1);
    assert_true(progress_in(&game)->gems[0] && !progress_in(&game)->gems[1]);
    game_free(&game);
}

TEST(a_player_may_overhang_a_hazard_and_a_ball_in_one_respawns) {
    Game game = arena_for(1, INSTANT(",'hazards':[{'at':[4,0,1.1],'size':[8,0.1,2]},"
                                     "{'at':[7,0,0],'size':[1,0.1,9]}],'bodies':[{'at':[4,0,0]}]"));
    go(&game, 1, 0, 42);
    go(&game, -1, 0, 42);
    go(&game, 0, 0, 100);
    assert_int_equal(body_in(&game, 0)->teleports, 1);
    assert_vec_near(body_in(&game, 0)->position, 4, 0, 0, 0);
    assert_int_equal(progress_in(&game)->respawns, 0);
    game_free(&game);
}

TEST(a_door_opens_after_a_delay_and_stays_open_for_its_linger_time) {
    Game game = arena_for(1, INSTANT(",'plates':[{'radius':0.1}],"
                                     "'doors':[{" DOORWAY ",'linger':2}]"));
    assert_true(game_step(&game));
    for (int tick = 0; tick < DOOR_DELAY_TICKS; tick++) {
        assert_false(is_open(&game, 0));
        bool has_changed = game_step(&game);
        assert_int_equal(has_changed, is_open(&game, 0));
    }
    assert_true(is_open(&game, 0));
    go(&game, 1, 0, 2);
    assert_false(progress_in(&game)->plates[0]);
    run(&game, 99);
    assert_true(is_open(&game, 0));
    assert_true(game_step(&game));
    assert_false(is_open(&game, 0));
    go(&game, -1, 0, 200);
    assert_vec_near(mover_in(&game, 0)->position, 4.6, 0, 0, 1e-6);
    game_free(&game);
}

TEST(a_door_needs_all_of_its_plates_or_any_one) {
    Game game = arena_for(1, INSTANT(",'spawns':[[0,0,0],[0,0,3]],"
                                     "'plates':[{},{'at':[0,0,3]},{'at':[0,0,9],'signal':'b'}],"
                                     "'doors':[{" DOORWAY "},{" DOORWAY ",'needs':'any'},"
                                     "{" DOORWAY ",'needs':'any','signal':'b'}]"));
    run(&game, 20);
    assert_true(!is_open(&game, 0) && is_open(&game, 1) && !is_open(&game, 2));
    sit(&game, 1);
    run(&game, 20);
    assert_true(is_open(&game, 0) && is_open(&game, 1) && !is_open(&game, 2));
    stand(&game, 0);
    stand(&game, 1);
    run(&game, 20);
    assert_true(!is_open(&game, 0) && !is_open(&game, 1));
    game_free(&game);
}

TEST(key_gems_open_a_door_permanently) {
    Game game = arena_for(1, INSTANT(",'gems':[{'at':[2,0,0],'signal':'k'},"
                                     "{'at':[-2,0,0],'signal':'k'},{'at':[9,0,0]}],"
                                     "'doors':[{" DOORWAY ",'signal':'k'}]"));
    go(&game, 1, 0, 100);
    assert_vec_near(mover_in(&game, 0)->position, 3.4, 0, 0, 1e-6);
    go(&game, -1, 0, 1000);
    go(&game, 1, 0, 1100);
    assert_int_equal(game_status(&game), STATUS_WON);
    game_free(&game);
}

TEST(a_door_waits_for_whatever_is_in_the_doorway) {
    for (uint32_t has_ball = 0; has_ball < 2; has_ball++) {
        Game game = arena_for(1,
                              INSTANT(",'plates':[{}],'bodies':[{'at':[4,2,%d],'bounciness':0}],"
                                      "'doors':[{" DOORWAY ",'linger':2}]"),
                              has_ball ? 1 : 9);
        go(&game, 1, 0, 43);
        go(&game, 0, 0, 500);
        assert_true(is_open(&game, 0));
        go(&game, -1, 0, 1 + DOOR_DELAY_TICKS + 2);
        assert_int_equal(is_open(&game, 0), has_ball);
        game_free(&game);
    }
}

TEST(the_time_limit_runs_from_the_first_move) {
    Game game = arena_for(1, INSTANT(",'time_limit':2,'gems':[{'at':[50,0,0]}]"));
    run(&game, 500);
    go(&game, 1, 0, 99);
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    assert_true(game_step(&game));
    assert_int_equal(game_status(&game), STATUS_LOST);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sandbox_is_never_won),
        cmocka_unit_test(a_touch_pad_stays_reached_and_a_stay_pad_does_not),
        cmocka_unit_test(a_stop_pad_counts_only_when_the_player_has_nearly_stopped),
        cmocka_unit_test(pads_and_plates_count_only_what_they_ask_for_at_their_own_height),
        cmocka_unit_test(small_gems_and_pads_are_not_skipped_at_top_speed),
        cmocka_unit_test(only_players_collect_gems_and_the_last_one_wins),
        cmocka_unit_test(a_thin_hazard_stops_the_fastest_player_who_keeps_their_gems),
        cmocka_unit_test(a_player_may_overhang_a_hazard_and_a_ball_in_one_respawns),
        cmocka_unit_test(a_door_opens_after_a_delay_and_stays_open_for_its_linger_time),
        cmocka_unit_test(a_door_needs_all_of_its_plates_or_any_one),
        cmocka_unit_test(key_gems_open_a_door_permanently),
        cmocka_unit_test(a_door_waits_for_whatever_is_in_the_doorway),
        cmocka_unit_test(the_time_limit_runs_from_the_first_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
