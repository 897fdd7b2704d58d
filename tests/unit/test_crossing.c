#include "common/kinds/crossing/text.h"
#include "tests/unit/support/games.h"

static Game priests(void) {
    return game_from_scene(scene_from_case("priests-and-devils"));
}

TEST(a_hop_takes_12_ticks_and_a_trip_40) {
    static const struct {
        const char *move;
        uint32_t ticks;
    } rows[] = {{"board devil", 12}, {"sail", 40}, {"land devil", 12}, {"cross devil", 52}};
    Game game = priests();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(try_move(&game, rows[i].move), "");
        assert_int_equal(settle(&game), rows[i].ticks);
    }
    game_free(&game);
}

TEST(the_first_reason_that_applies_is_given_and_nothing_changes) {
    static const struct {
        const char *id, *before, *under_way, *move, *reason;
    } rows[] = {
        {"priests-and-devils", "cross 2 priests", NULL, "land devil", "game_over"},
        {"priests-and-devils", "", "board devil", "land priest", "busy"},
        {"priests-and-devils", "board devil", "sail", "sail", "busy"},
        {"priests-and-devils", "", NULL, "land priest", "not_here"},
        {"priests-and-devils", "cross 2 devils", NULL, "board priest", "not_here"},
        {"priests-and-devils", "", NULL, "cross 4 devils", "not_here"},
        {"priests-and-devils", "board devil;board devil", NULL, "board priest", "boat_full"},
        {"priests-and-devils", "", NULL, "sail to near", "boat_empty"},
        {"priests-and-devils", "board devil", NULL, "sail to near", "no_route"},
        {"priests-and-devils", "", "board devil", "sail to island", "bad_command"},
        {"priests-and-devils", "cross 2 priests", NULL, "sail to island", "bad_command"},
        {"heavy-family", "", NULL, "cross 2 adult and child", "boat_full"},
        {"heavy-family", "board child", NULL, "board adult", "too_heavy"},
        {"priests-3-crew-2", "", NULL, "sail", "boat_empty"},
        {"priests-3-crew-2", "board devil", NULL, "sail", "too_few"},
        {"wolf-goat-cabbage", "board goat", NULL, "sail to near", "no_rower"},
        {"couples-3-island-stop", "", NULL, "cross wife-a to far", "no_route"},
        {"couples-4-island", "board wife-a", NULL, "sail", "no_route"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_from_scene(scene_from_case(rows[i].id));
        play(&game, rows[i].before);
        if (rows[i].under_way) assert_string_equal(try_move(&game, rows[i].under_way), "");
        uint64_t hash = game_hash(&game);
        size_t logged = game.log.size;
        assert_string_equal(try_move(&game, rows[i].move), rows[i].reason);
        assert_int_equal(game_hash(&game), hash);
        assert_int_equal(game.log.size, logged);
        game_free(&game);
    }
}

TEST(actions_that_name_nothing_in_the_scene_are_bad_commands) {
    Message actions[] = {{MSG_BOARD, .board = {2, 0}},
                         {MSG_BOARD, .board = {0, 4}},
                         {MSG_LAND, .land = {1, 7}},
                         {MSG_CROSS, .cross = {0, hex("01")}},
                         {.type = MSG_PAUSE}};
    Game game = priests();
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        Error err;
        assert_int_equal(game_apply(&game, 0, &actions[i], &err), ACTION_REFUSED);
        assert_string_equal(err.reason, "bad_command");
    }
    game_free(&game);
}

TEST(the_figure_that_was_clicked_is_the_one_that_moves) {
    Game game = priests();
    const CrossingState *crossing = game.state;
    Error err;
    Message clicked = {MSG_BOARD, .board = {1, 6}}, any = {MSG_LAND, .land = {1, 0}};
    assert_int_equal(game_apply(&game, 0, &clicked, &err), ACTION_ACCEPTED);
    assert_int_equal(crossing->places[5], ABOARD);
    settle(&game);
    assert_int_equal(game_apply(&game, 0, &any, &err), ACTION_ACCEPTED);
    assert_int_equal(any.land.figure, 6);
    game_free(&game);
}

TEST(the_bank_left_is_checked_on_departure_and_the_other_on_arrival) {
    Game game = priests();
    play(&game, "board priest;board priest");
    assert_int_equal(game_status(&game), STATUS_PLAYING);
    assert_string_equal(try_move(&game, "sail"), "");
    assert_int_equal(game_status(&game), STATUS_LOST);
    game_free(&game);

    game = priests();
    play(&game, "cross 2 devils;cross devil;board priest");
    assert_string_equal(try_move(&game, "sail"), "");
    assert_int_equal(settle(&game), TRIP_TICKS);
    assert_int_equal(game_status(&game), STATUS_LOST);
    game_free(&game);
}

TEST(the_clock_starts_at_the_first_accepted_action_and_loses_at_zero) {
    Game game = game_from_scene(
        scene_from_keys("'cast':[{'role':'devil'}],'boat':{'seats':1},'time_limit':120"));
    assert_string_equal(try_move(&game, "sail"), "boat_empty");
    for (int i = 0; i < 7000; i++) assert_false(game_step(&game));
    assert_int_equal(game_clock(&game), CLOCK_STOPPED);
    play(&game, "board devil");
    for (int i = HOP_TICKS + 1; i < 120 * TICKS_PER_SECOND; i++) game_step(&game);
    assert_int_equal(game_ticks_left(&game), 1);
    assert_string_equal(try_move(&game, "sail"), "");
    assert_true(game_step(&game));
    assert_int_equal(game_clock(&game), CLOCK_EXPIRED);
    assert_int_equal(game_status(&game), STATUS_LOST);
    assert_false(game_busy(&game));
    game_free(&game);
}

TEST(a_win_on_the_last_tick_is_in_time) {
    /* Boarding, crossing and landing take 64 ticks: 1.28 s. */
    static const struct {
        const char *limit;
        bool practice;
        Status status;
        ClockState clock;
    } rows[] = {{"1.28", false, STATUS_WON, CLOCK_STOPPED},
                {"1.26", false, STATUS_LOST, CLOCK_EXPIRED},
                {"1.26", true, STATUS_WON, CLOCK_NONE},
                {"null", false, STATUS_WON, CLOCK_NONE}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char keys[128];
        snprintf(keys, sizeof keys, "'cast':[{'role':'cat'}],'boat':{'seats':1},'time_limit':%s",
                 rows[i].limit);
        Scene *scene = scene_from_keys(keys);
        Game game;
        assert_true(game_init(&game, scene, rows[i].practice));
        play(&game, "cross cat");
        assert_int_equal(game_status(&game), rows[i].status);
        assert_int_equal(game_clock(&game), rows[i].clock);
        game_free(&game);
        scene_release(scene);
    }
}

static void assert_says(Buffer *said, const char *expected) {
    assert_string_equal(buffer_text(said), expected);
    buffer_free(said);
}

TEST(an_ending_says_which_rule_broke_and_where) {
    static const char *const rows[][3] = {
        {"priests-and-devils", PRIESTS_SOLUTION, "Everyone reached the far bank in 11 crossings."},
        {"priests-and-devils", "cross priest", "On the near bank, 3 devils outnumbered 2 priests."},
        {"priests-and-devils", "cross 2 devils;cross devil;cross a priest and a devil",
         "On the far bank, counting the boat, 2 devils outnumbered 1 priest."},
        {"priests-4-seats-3", "cross 2 devils and priest",
         "In the boat, 2 devils outnumbered 1 priest."},
        {"priests-2-devils-3", "", "On the near bank, 3 devils outnumbered 2 priests."},
        {"wolf-goat-cabbage", "cross the farmer with the cabbage",
         "On the near bank, the wolf was with the goat without the farmer."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_from_scene(scene_from_case(rows[i][0]));
        play(&game, rows[i][1]);
        Buffer said = {0};
        crossing_describe_ending(game.scene->spec, game.state, &said);
        assert_says(&said, rows[i][2]);
        game_free(&game);
    }
}

TEST(rules_states_and_actions_are_described_in_text) {
    Game game = game_from_scene(
        scene_from_keys("'cast':[{'role':'witch','count':2,'pace':3},"
                        "{'role':'ogre','label':'Ogre','count':2,'rows':false}],'boat':{'seats':3},"
                        "'river':{'island':true,'direct':false},"
                        "'rules':[{'victim':'witch','outnumbered_by':'ogre','in_boat':false}]"));
    const CrossingSpec *puzzle = game.scene->spec;
    Buffer said = {0};
    scene_describe_rules(game.scene, &said);
    assert_says(&said, "Take everyone to the far bank in a boat that seats 3. Only witches can "
                       "row. Those who cross together go as slowly as the slowest. A witch takes 3 "
                       "minutes and an Ogre 1. Every trip stops at the island. Never let Ogres "
                       "outnumber witches, except while crossing. A docked boat's passengers count "
                       "with its bank.");
    play(&game, "cross one witch and an OGRE;land ogres");
    crossing_describe_state(puzzle, game.state, &said);
    assert_says(&said, "Near bank: 1 witch and 1 Ogre. Island: 1 Ogre. Far bank: nobody. The boat "
                       "is at the island, with 1 witch aboard. 1 crossing and 3 minutes so far.");
    Message action = move_from_words(game.scene, "board ogre");
    crossing_describe_action(puzzle, &action, &said);
    assert_says(&said, "put an Ogre in the boat");
    action = move_from_words(game.scene, "cross two witches to the far bank");
    crossing_describe_action(puzzle, &action, &said);
    assert_says(&said, "sent 2 witches to the far bank");
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hop_takes_12_ticks_and_a_trip_40),
        cmocka_unit_test(the_first_reason_that_applies_is_given_and_nothing_changes),
        cmocka_unit_test(actions_that_name_nothing_in_the_scene_are_bad_commands),
        cmocka_unit_test(the_figure_that_was_clicked_is_the_one_that_moves),
        cmocka_unit_test(the_bank_left_is_checked_on_departure_and_the_other_on_arrival),
        cmocka_unit_test(the_clock_starts_at_the_first_accepted_action_and_loses_at_zero),
        cmocka_unit_test(a_win_on_the_last_tick_is_in_time),
        cmocka_unit_test(an_ending_says_which_rule_broke_and_where),
        cmocka_unit_test(rules_states_and_actions_are_described_in_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
