/* Tests the orrery's files, its time, and what clients are sent. */
#include "common/kinds/orrery/state.h"
#include "tests/unit/support/mirror.h"

#define FILE_WITH(keys) "{'format':1,'kind':'orrery','id':'test'," keys "}"
#define SUN "{'name':'sun'},"
#define CIRCLING "'offset':[4,0,0],'orbit':10"

static void run(Game *game, int ticks) {
    for (int i = 0; i < ticks; i++) assert_false(game_step(game) || game_busy(game));
}

TEST(errors_in_a_file_are_reported_with_their_json_paths) {
    static const char *const cases[][2] = {
        {"", "bodies: found a list of 0, expected a list in [ ] of 1 to 64"},
        {"7", "bodies[0]: found 7, expected an object"},
        {"{}", "bodies[0].name: found nothing, expected a name"},
        {SUN "{'name':' SUN'}", "bodies[1].name: found \" SUN\", expected a name of its own"},
        {SUN "{'name':'a','parent':'son'," CIRCLING "}",
         "bodies[1].parent: found \"son\", expected \"sun\""},
        {"{'name':'a','parent':'a'," CIRCLING "}", "neither \"a\" itself nor descended"},
        {"{'name':'a','parent':'b'," CIRCLING "},{'name':'b','parent':'c'," CIRCLING "},"
         "{'name':'c','parent':'a'," CIRCLING "}",
         "bodies[2].parent: found \"a\", expected a parent that is neither \"c\""},
        {"{'name':'a','axis':[0,0,0]," CIRCLING "}", "bodies[0].axis: found an axis of no length"},
        {"{'name':'a','axis':[-2,0,0]," CIRCLING "}", "offset: found an offset along the axis"},
        {SUN "{'name':'a','parent':'sun'}", "bodies[1].offset: found no distance"},
        {"{'name':'a','orbit':5}", "bodies[0].offset: found no distance"},
        {"{'name':'a','orbit':5,'offset':[1,2]}", "expected three numbers"},
        {"{'name':'a','spin':8990," CIRCLING "}", "orbit + spin of 9000"},
        {"{'name':'a','spin':-9010," CIRCLING "}", "orbit + spin of -9000"},
        {"{'name':'a','radius':2,'rings':{'inner':1}}", "rings.inner: found 1, expected a number"},
        {"{'name':'a','rings':{'inner':3,'outer':3}}", "rings.outer: found 3"},
        {"{'name':'a','surface':'cheese'}", "expected \"craters\", \"continents\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char keys[400];
        snprintf(keys, sizeof keys, FILE_WITH("'bodies':[%s]"), cases[i][0]);
        assert_scene_fault(keys, cases[i][1]);
    }
}

TEST(a_parent_may_come_later_and_its_turning_is_not_inherited) {
    Game game = game_of_text(
        FILE_WITH("'bodies':[{'name':'a','parent':'b','offset':[0,0,1]},"
                  "{'name':'b','offset':[4,0,0],'axis':[0,1,0],'orbit':90,'spin':8909}]"));
    run(&game, 50);
    assert_vec_near(body_called(&game, "a").position, 0, 0, -3, 1e-12);
    game_free(&game);
}

TEST(a_change_of_speed_causes_no_jump_and_applies_from_then_on) {
    Game game = game_of_shipped("solar-system");
    run(&game, 50);
    BodyInfo before = body_called(&game, "earth");
    assert_vec_near(before.position, 5.785088, 0, -6.894400, 1e-6);
    static const double speeds[] = {2, 0, -0.5, -1.5};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        char words[32];
        snprintf(words, sizeof words, "speed %g", speeds[i]);
        BodyInfo was = body_called(&game, "earth");
        assert_string_equal(try_move(&game, words), "");
        assert_true(vec_equal(body_called(&game, "earth").position, was.position));
        assert_near(vec_length(body_called(&game, "earth").velocity),
                    fabs(speeds[i]) * vec_length(before.velocity), 1e-12);
        run(&game, 40);
    }
    assert_true(vec_equal(body_called(&game, "earth").position, before.position));
    game_free(&game);
}

TEST(a_client_simulates_the_same_positions_from_the_scene_and_one_view) {
    Game game = game_of_text(
        FILE_WITH("'parameters':{'time_scale':0.3},"
                  "'bodies':[{'name':'a','offset':[0.1,0.7,0.3],'orbit':33.3,'rings':{}}]"));
    run(&game, 7);
    play(&game, "speed to -1.1");
    run(&game, 9);
    Game client = game_from_scene(scene_from_file(buffer_bytes(&game.scene->canonical)));
    run(&client, 7);
    play(&client, "speed -1.1");
    run(&client, 9);
    assert_int_equal(step_with_mirror(&game, 1000), 0);
    run(&client, 1000);
    assert_true(vec_equal(body_called(&client, "a").position, body_called(&game, "a").position));
    assert_near(orrery_time(client.state), 7 * 0.3 - 1009 * 1.1, 1e-9);
    game_free(&client);
    game_free(&game);
}

TEST(the_largest_view_is_small_and_time_runs_on_past_it) {
    Game game = game_of_shipped("solar-system");
    play(&game, "speed 10");
    OrreryState *orrery = game.state;
    orrery->ticks_since = UINT32_MAX;
    assert_int_equal(view_size(&game), 23);
    run(&game, 1);
    assert_near(orrery_time(orrery), 10 * (UINT32_MAX + 1.0), 0);
    game_free(&game);
}

TEST(a_view_with_an_impossible_time_is_refused) {
    static const char *const views[] = {"00000000000000f87f00", "00000000000000f07f00",
                                        "00000000000000e0c300", "0000000000",
                                        "01000000000000005940000000000000000000"};
    Game game = game_of_shipped("solar-system");
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        Stream reader = stream_reader(hex(views[i]));
        scene_stream_view(game.scene, game.state, &reader);
        assert_false(stream_ok(&reader));
        assert_near(vec_length(body_called(&game, "earth").position), 9, 1e-9);
    }
    play(&game, "speed 3");
    assert_damaged_views_do_no_harm(&game);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_in_a_file_are_reported_with_their_json_paths),
        cmocka_unit_test(a_parent_may_come_later_and_its_turning_is_not_inherited),
        cmocka_unit_test(a_change_of_speed_causes_no_jump_and_applies_from_then_on),
        cmocka_unit_test(a_client_simulates_the_same_positions_from_the_scene_and_one_view),
        cmocka_unit_test(the_largest_view_is_small_and_time_runs_on_past_it),
        cmocka_unit_test(a_view_with_an_impossible_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
