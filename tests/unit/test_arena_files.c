/* Tests templates in arena files, and the errors that are reported for bad files. */
#include "tests/unit/support/arenas.h"

#define CUBE "'size':[1,1,1]"
#define GATE                                                                                       \
    ",'templates':[{'name':'gate','plates':[{}],'gems':[{'at':[0,0,9],'signal':'vault'}],"         \
    "'doors':[{'at':[0,0.5,3],'size':[4,1,0.2],'yaw':10}],"                                        \
    "'bumpers':[{'name':'guard','at':[3,0,0],'to':[3,0,2]}]}],"                                    \
    "'instances':[{'template':'gate'},{'template':'gate','name':'far','at':[20,1,0],'yaw':90}],"   \
    "'doors':[{'at':[0,0,-9]," CUBE ",'signal':'vault'}]"

TEST(an_instance_moves_turns_and_names_its_pieces) {
    Game game = arena_for(0, SPHERE(GATE));
    const Piece *door = piece_in(&game, PIECE_DOOR, 2), *guard = piece_in(&game, PIECE_BUMPER, 1);
    assert_string_equal(piece_in(&game, PIECE_DOOR, 0)->name, "door1");
    assert_string_equal(piece_in(&game, PIECE_DOOR, 1)->name, "gate1.door1");
    assert_string_equal(door->name, "far.door1");
    assert_string_equal(guard->name, "far.guard");
    assert_vec_near(door->box.centre, 23, 1.5, 0, 0);
    assert_vec_near(door->box.axes.forward, sin_deg(100), 0, cos_deg(100), 1e-12);
    assert_vec_near(piece_position(guard, 0), 20, 1, -3, 1e-12);
    assert_vec_near(piece_position(guard, 100), 22, 1, -3, 1e-12);
    game_free(&game);
}

TEST(a_signal_is_private_only_if_the_template_both_gives_and_takes_it) {
    Game game = arena_for(1, INSTANT(GATE));
    run(&game, 20);
    assert_true(!is_open(&game, 0) && is_open(&game, 1) && !is_open(&game, 2));
    for (size_t gem = 0; gem < 2; gem++)
        assert_int_equal(piece_in(&game, PIECE_GEM, gem)->signal_id,
                         piece_in(&game, PIECE_DOOR, 0)->signal_id);
    game_free(&game);
}

TEST(a_box_takes_its_turn_before_its_yaw) {
    Game game = arena_for(0, SPHERE(",'solids':[{'at':[9,0,0]," CUBE ",'yaw':90,"
                                    "'turn':{'axis':[5,0,0],'degrees':90}}]"));
    assert_vec_near(piece_in(&game, PIECE_SOLID, 0)->box.axes.up, 1, 0, 0, 1e-12);
    game_free(&game);
}

TEST(with_no_spawns_players_start_as_near_the_origin_as_the_bounds_allow) {
    Game game = arena_for(1, SPHERE(",'bounds':{'min':[3,-9],'max':[8,9]}"));
    assert_vec_near(mover_in(&game, 0)->position, 3, 0, 0, 0);
    game_free(&game);
}

TEST(the_example_in_the_manual_can_be_won) {
    Buffer page = source_file("docs/motion.md");
    const char *start = strstr(buffer_text(&page), "```json\n");
    assert_non_null(start);
    start += strlen("```json\n");
    Game game =
        game_from_scene(scene_from_file((Bytes){(const uint8_t *)start, strcspn(start, "`")}));
    sit(&game, 0);
    go(&game, 0, 1, 50);
    go(&game, 0, -1, 50);
    go(&game, 1, 0, 100);
    assert_int_equal(game_status(&game), STATUS_WON);
    buffer_free(&page);
    game_free(&game);
}

static const char *const errors[][2] = {
    {"{'format':1,'kind':'arena','id':'test'}",
     "player: found nothing, expected an object such as"},
    {ARENA_OF("null}}"), "player.controller: "},
    {ARENA_OF("'tank'}}"), "player.controller: found \"tank\""},
    {ARENA_OF("'sphere','speed':1}}"), "player.speed: "},
    {ARENA_OF("'sphere','max_speed':101}}"), "player.max_speed: found 101"},
    {SPHERE(",'targets':[]"), "targets: "},
    {SPHERE(",'needs_players':17"), "needs_players: found 17"},
    {SPHERE(",'bounds':{'min':[0,0]}"), "bounds.max: found nothing, expected two numbers"},
    {SPHERE(",'bounds':{'min':[0,0],'max':[1,-1]}"), "bounds.max: "},
    {SPHERE(",'spawns':[]"), "spawns: "},
    {SPHERE(",'spawns':[[0,0]]"), "spawns[0]: "},
    {SPHERE(",'spawns':[[0,0,0],[2,0,0]],'bounds':{'min':[0,0],'max':[1,1]}"),
     "spawns[1]: found a player at [2, 0, 0] outside the bounds"},
    {SPHERE(",'spawns':[[0,-1,0]]"), "spawns[0]: found a player at [0, -1, 0] sunk in a solid"},
    {SPHERE(",'solids':[{" CUBE "}]"), "spawns[0]: found a player at [0, 0, 0] sunk in a solid"},
    {SPHERE(",'doors':[{" CUBE "}],'plates':[{}]"),
     "spawns[0]: found a player at [0, 0, 0] in a door"},
    {SPHERE(",'hazards':[{" CUBE "}]"), "spawns[0]: found a player at [0, 0, 0] in a hazard"},
    {SPHERE(",'solids':[{}]"), "solids[0].size: found nothing, expected three numbers"},
    {SPHERE(",'solids':[{'size':[1,0,1]}]"), "solids[0].size[1]: found 0"},
    {SPHERE(",'solids':[{" CUBE ",'turn':{'axis':[0,0,0],'degrees':1}}]"), "solids[0].turn.axis: "},
    {SPHERE(",'solids':[{" CUBE ",'turn':{}}]"), "solids[0].turn.degrees: found nothing"},
    {SPHERE(",'solids':[{" CUBE ",'colour':'red'}]"), "solids[0].colour: found \"red\""},
    {SPHERE(",'solids':[3]"), "solids[0]: found 3"},
    {SPHERE(",'gems':[{},{'at':[2049,0,0]}]"), "gems[1].at[0]: found 2049"},
    {SPHERE(",'gems':[{'name':'gem2'},{}]"), "gems[1]: found the name \"gem2\" again"},
    {SPHERE(",'pads':[{'needs':'hop'}]"), "pads[0].needs: found \"hop\""},
    {SPHERE(",'bodies':[{'mass':0}]"), "bodies[0].mass: found 0"},
    {SPHERE(",'bodies':[{'name':'player3'}]"), "bodies[0].name: found \"player3\""},
    {SPHERE(",'bodies':[{'at':[5,-0.2,0]}]"),
     "bodies[0]: found a ball at [5, -0.2, 0] sunk in a solid"},
    {SPHERE(",'bodies':[{'at':[5,0,0]}],'hazards':[{'at':[5,0,0]," CUBE "}]"),
     "bodies[0]: found a ball at [5, 0, 0] in a hazard"},
    {SPHERE(",'bodies':[{'at':[5,0,0]}],'doors':[{'at':[5,0,0]," CUBE "}],'plates':[{}]"),
     "bodies[0]: found a ball at [5, 0, 0] in a door"},
    {SPHERE(",'doors':[{" CUBE "}]"),
     "doors[0]: found the signal \"a\", expected one that a plate"},
    {SPHERE(",'plates':[{'signal':'b'}]"),
     "plates[0]: found the signal \"b\", expected one that a door"},
    {SPHERE(",'templates':[{}]"), "templates[0].name: found nothing"},
    {SPHERE(",'templates':[{'name':'t'},{'name':'t'}]"), "templates[1].name: found \"t\""},
    {SPHERE(",'templates':[{'name':'t','gems':[{'radius':0}]}]"), "templates[0].gems[0].radius: "},
    {SPHERE(",'instances':[{'template':'t'}]"), "instances[0].template: found \"t\""},
    {SPHERE(",'templates':[{'name':'t'}],'instances':[{'template':'u'}]"),
     "instances[0].template: found \"u\""},
    {SPHERE(",'templates':[{'name':'t','plates':[{}]}],'instances':[{'template':'t'}]"),
     "instances (t1.plate1): found the signal \"a\""},
    {SPHERE(",'templates':[{'name':'t','gems':[{'at':[9,0,0]}]}],"
            "'instances':[{'template':'t','at':[2040,0,0]}]"),
     "instances[0]: found an object, expected a place that keeps all its pieces within 2048 m"},
    {SPHERE(",'templates':[{'name':'t','gems':[{}]}],'instances':[{'template':'t',"
            "'name':'a-name-that-is-long-enough-by-itself-but-not-with-that-of-a-gem'}]"),
     "instances[0]: found an object, expected a shorter name"},
};

TEST(each_error_is_reported_with_its_json_path) {
    for (size_t i = 0; i < COUNT_OF(errors); i++) assert_scene_fault(errors[i][0], errors[i][1]);
}

TEST(the_pieces_of_instances_count_towards_the_limits) {
    Buffer own = {0}, placed = {0};
    buffer_append_text(&own, ARENA_OF("'sphere'}"));
    append_row(&own, "bodies", MAX_LOOSE_BODIES + 1, VEC_ZERO, 1, "");
    buffer_append_text(&own, "}");
    assert_scene_fault(buffer_text(&own), "bodies: ");
    buffer_append_text(&placed, ARENA_OF("'sphere'},'templates':[{'name':'t','pads':[{},{}]}]"));
    append_row(&placed, "instances", MAX_PADS / 2 + 1, VEC_ZERO, 1, ",'template':'t'");
    buffer_append_text(&placed, "}");
    assert_scene_fault(buffer_text(&placed),
                       "instances[32]: found an object, expected no more than 64 pads in all");
    buffer_free(&own);
    buffer_free(&placed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_moves_turns_and_names_its_pieces),
        cmocka_unit_test(a_signal_is_private_only_if_the_template_both_gives_and_takes_it),
        cmocka_unit_test(a_box_takes_its_turn_before_its_yaw),
        cmocka_unit_test(with_no_spawns_players_start_as_near_the_origin_as_the_bounds_allow),
        cmocka_unit_test(the_example_in_the_manual_can_be_won),
        cmocka_unit_test(each_error_is_reported_with_its_json_path),
        cmocka_unit_test(the_pieces_of_instances_count_towards_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
