/* Tests matrices, and the scene in which players move, turn and scale nodes. */
#include "common/kinds/transforms/state.h"
#include "common/math/random.h"
#include "tests/unit/support/mirror.h"

#define FILE_WITH(keys) "{'format':1,'kind':'transforms','id':'test'," keys "}"
#define PAIR "'nodes':[{'name':'parent'},{'name':'child','parent':'parent'}]"

enum { PARENT, CHILD };

static const Transform *locals_of(const Game *game) {
    return ((const TransformsState *)game->state)->locals;
}

static Affine world_of(const Game *game, uint32_t node) {
    return transforms_world(game->scene->spec, locals_of(game), node);
}

TEST(a_matrix_scales_then_turns_then_moves) {
    static const double expected[4][4] = {{0, 0, 4, 5}, {0, 3, 0, 6}, {-2, 0, 0, 7}, {0, 0, 0, 1}};
    Affine matrix = affine_from_transform((Transform){{5, 6, 7}, {0, 90, 0}, {2, 3, 4}});
    for (int cell = 0; cell < 16; cell++)
        assert_near(affine_cell(matrix, cell / 4, cell % 4), expected[cell / 4][cell % 4], 0);
    assert_vec_near(affine_point(matrix, vec(1, 1, 1)), 9, 9, 5, 0);
}

TEST(a_turn_is_about_z_then_x_then_y) {
    Affine matrix = affine_from_transform((Transform){VEC_ZERO, {90, 90, 90}, {1, 1, 1}});
    assert_vec_near(matrix.axes.right, 1, 0, 0, 0);
    assert_vec_near(matrix.axes.up, 0, 0, 1, 0);
    assert_vec_near(matrix.axes.forward, 0, -1, 0, 0);
}

TEST(a_child_goes_along_with_its_parent) {
    Game game = game_of_text(FILE_WITH(PAIR));
    play(&game, "move child to 1 0 0;scale parent 3;turn parent y by 90;move parent to 0 2 0");
    assert_vec_near(world_of(&game, CHILD).origin, 0, 2, -3, 0);
    assert_vec_near(world_of(&game, CHILD).axes.forward, 3, 0, 0, 0);
    assert_vec_near(locals_of(&game)[CHILD].position, 1, 0, 0, 0);
    game_free(&game);
}

TEST(only_a_turned_child_of_a_stretched_parent_shears) {
    Game game = game_of_text(FILE_WITH(PAIR));
    play(&game, "scale parent x 2;turn parent 10 20 30");
    assert_near(affine_shear(world_of(&game, CHILD)), 0, 1e-12);
    play(&game, "turn child y 45");
    assert_near(affine_shear(world_of(&game, PARENT)), 0, 1e-12);
    /* Its axes become (2, 0, -1) and (2, 0, 1), whose cosine is 3/5. */
    assert_near(affine_shear(world_of(&game, CHILD)), 36.869898, 1e-6);
    game_free(&game);
}

TEST(changes_add_up_wrap_and_stop_at_their_limits) {
    Game game = game_of_text(FILE_WITH(PAIR));
    const Transform *child = &locals_of(&game)[CHILD];
    play(&game, "move the Child by (1, 2, -3);move child by 0 4 -1;move child along x to 0.5");
    assert_vec_near(child->position, 0.5, 5, -4, 0);
    play(&game, "turn child to 270 170 -180;turn child by 20 degrees about y");
    assert_vec_near(child->turn, -90, -170, -180, 0);
    play(&game, "scale child to 1 2 3;scale child by 2;scale child x by 0");
    assert_vec_near(child->scale, 0.1, 4, 4, 0);
    play(&game, "reset child");
    assert_memory_equal(child, &locals_of(&game)[PARENT], sizeof *child);
    game_free(&game);
}

TEST(an_action_is_described_by_the_nodes_final_value) {
    Game game = game_of_shipped("transforms");
    Message action = transform_action(CHILD, PART_TURN, 1, true, 15);
    Error err;
    assert_int_equal(game_apply(&game, 0, &action, &err), ACTION_ACCEPTED);
    Buffer words = {0};
    game.scene->kind->text->describe_action(game.scene->spec, &action, &words);
    assert_string_equal(buffer_text(&words), "turned the child to 45 about y");
    buffer_free(&words);
    game_free(&game);
}

TEST(an_action_out_of_range_is_refused) {
    Game game = game_of_text(FILE_WITH(PAIR));
    uint64_t before = game_hash(&game);
    Message actions[] = {transform_action(2, PART_RESET, 0, false, 0),
                         transform_action(CHILD, PART_POSITION, 2, false, 5.1),
                         transform_action(CHILD, PART_SCALE, EVERY_AXIS, false, 0),
                         {.type = MSG_SAIL}};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        Error err;
        assert_int_equal(game_apply(&game, 0, &actions[i], &err), ACTION_REFUSED);
        assert_string_equal(err.reason, "bad_command");
    }
    assert_true(game_hash(&game) == before);
    game_free(&game);
}

TEST(any_actions_on_the_largest_tree_leave_a_valid_view) {
    Buffer keys = {0};
    buffer_append_text(&keys, "{'format':1,'kind':'transforms','id':'deep','nodes':[{'name':'0'}");
    for (int node = 1; node < MAX_NODES; node++)
        buffer_printf(&keys, ",{'name':'%d','parent':'%d'}", node, node - 1);
    buffer_append_text(&keys, "]}");
    Game game = game_of_text(buffer_text(&keys));
    Error err;
    assert_string_equal(try_tuning(&game, "ease_time", 2), "");
    Rng rng = {4};
    for (uint32_t i = 0; i < 300; i++) {
        Message action =
            transform_action(i % MAX_NODES, rng_below(&rng, PART_COUNT), i % 5 % 4, true, 0);
        action.transform.x = action.transform.y = action.transform.z =
            rng_between(&rng, -360, 360) / (i % 3 ? 100 : 1);
        assert_int_equal(game_apply(&game, 0, &action, &err), ACTION_ACCEPTED);
        assert_int_equal(step_with_mirror(&game, 1), 0);
    }
    assert_in_range(view_size(&game), MAX_NODES * 9 * 8, MAX_VIEW);
    buffer_free(&keys);
    game_free(&game);
}

TEST(a_view_with_a_scale_of_zero_is_refused) {
    Game game = game_of_text(FILE_WITH(PAIR));
    assert_damaged_views_do_no_harm(&game);
    Buffer view = {0};
    Stream writer = stream_writer(&view);
    scene_stream_view(game.scene, game.state, &writer);
    assert_int_equal(view.size, 1 + 2 * 9 * 8);
    memset(view.data + view.size - 8, 0, 8);
    Stream reader = stream_reader(buffer_bytes(&view));
    scene_stream_view(game.scene, game.state, &reader);
    assert_false(stream_ok(&reader));
    buffer_free(&view);
    game_free(&game);
}

TEST(errors_in_a_file_are_reported_with_their_json_paths) {
    assert_scene_fault(FILE_WITH("'title':'x'"), "nodes: found nothing, expected a list");
    assert_scene_fault(FILE_WITH("'nodes':[{'name':'a','scale':[1,0,1]}]"),
                       "nodes[0].scale[1]: found 0, expected a number from 0.1 to 4");
    assert_scene_fault(FILE_WITH("'nodes':[{'name':'a','parent':'b'},{'name':'b','parent':'a'}]"),
                       "nodes[1].parent: found \"a\", expected a parent that is neither \"b\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_scales_then_turns_then_moves),
        cmocka_unit_test(a_turn_is_about_z_then_x_then_y),
        cmocka_unit_test(a_child_goes_along_with_its_parent),
        cmocka_unit_test(only_a_turned_child_of_a_stretched_parent_shears),
        cmocka_unit_test(changes_add_up_wrap_and_stop_at_their_limits),
        cmocka_unit_test(an_action_is_described_by_the_nodes_final_value),
        cmocka_unit_test(an_action_out_of_range_is_refused),
        cmocka_unit_test(any_actions_on_the_largest_tree_leave_a_valid_view),
        cmocka_unit_test(a_view_with_a_scale_of_zero_is_refused),
        cmocka_unit_test(errors_in_a_file_are_reported_with_their_json_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
