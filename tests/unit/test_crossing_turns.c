/* Tests a crossing's turns, hints and graph against games played by the real rules. */
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/unit/support/reference.h"

static void *solve_scene(const Scene *scene) {
    Error err;
    void *table = scene->kind->turn_based->solve(
        scene->spec, &(SearchBudget){.limit = solver_default_budget}, &err);
    assert_non_null(table);
    return table;
}

static Message only_message_in(const Buffer *frame) {
    Bytes bytes = buffer_bytes(frame);
    Message message;
    assert_true(message_read(&bytes, &message));
    assert_int_equal(bytes.size, 0);
    return message;
}

/* Returns the cost that the first hint stated. Each later hint must agree with it. */
static uint32_t follow_hints(Game *game, const void *table) {
    const CrossingState *crossing = game->state;
    uint32_t spent_before = crossing->cost, stated = UINT32_MAX;
    Buffer frame = {0};
    for (;; buffer_clear(&frame)) {
        uint32_t left;
        assert_true(crossing_kind.turn_based->best_action(game->scene->spec, table, crossing, &left,
                                                          &frame));
        if (stated == UINT32_MAX) stated = left;
        assert_int_equal(crossing->cost - spent_before + left, stated);
        if (frame.size == 0) break;
        Message action = only_message_in(&frame);
        assert_int_equal(action.type, left > 0 ? MSG_CROSS : MSG_LAND);
        assert_true(left == 0 || action.cross.to > 0);
        Error err;
        assert_int_not_equal(game_apply(game, 0, &action, &err), ACTION_REFUSED);
        settle(game);
    }
    assert_int_equal(game_status(game), STATUS_WON);
    assert_int_equal(crossing->cost - spent_before, stated);
    buffer_free(&frame);
    return stated;
}

static void follow_hints_from_every_state(Scene *scene) {
    Reference reference = reference_search(scene->spec);
    assert_true(reference.best.is_known);
    void *table = solve_scene(scene);
    Game game;
    assert_true(game_init(&game, scene, true));
    game.is_unlogged = true;
    for (size_t i = 0; i < reference.states.count; i++) {
        const Position *position = &reference.states.items[i].position;
        const PathCost *best = &reference.states.items[i].to_goal;
        if (!best->is_known || cost_is_over_limit(scene->spec, best->cost)) continue;
        *(CrossingState *)game.state = crossing_at(scene->spec, position);
        assert_int_equal(follow_hints(&game, table), best->cost);
        assert_int_equal(crossing_kind.turn_based->turn_count(game.state), best->crossings);
    }
    game_free(&game);
    crossing_kind.turn_based->free_solution(table);
    reference_free(&reference);
}

TEST(hints_win_every_shipped_crossing_from_every_state) {
    Catalog catalog = {0};
    Error err;
    assert_true(catalog_load_shipped(&catalog, &err));
    size_t crossings = 0;
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        if (catalog.scenes.items[i]->kind != &crossing_kind) continue;
        follow_hints_from_every_state(catalog.scenes.items[i]);
        crossings++;
    }
    assert_true(crossings >= 12);
    catalog_free(&catalog);
}

static Game game_after(const char *id, const char *moves) {
    Game game = game_from_scene(scene_from_case(id));
    play(&game, moves);
    return game;
}

TEST(passengers_count_with_their_bank) {
    static const struct {
        const char *id, *moves;
        uint32_t cost_left;
    } rows[] = {
        {"priests-and-devils", "board priest;board priest", 11},
        {"priests-and-devils", "board devil;board devil;sail", 10},
        {"wolf-goat-cabbage",
         "cross farmer, goat;cross farmer;cross farmer, wolf;cross farmer, goat;"
         "cross farmer, cabbage;cross farmer;board goat;sail",
         0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_after(rows[i].id, rows[i].moves);
        void *table = solve_scene(game.scene);
        assert_int_equal(game_status(&game), STATUS_PLAYING);
        assert_int_equal(follow_hints(&game, table), rows[i].cost_left);
        crossing_kind.turn_based->free_solution(table);
        game_free(&game);
    }
}

TEST(there_is_no_hint_without_a_way_to_win) {
    static const char *const rows[][2] = {
        {"priests-and-devils", "cross priest"},
        {"priests-and-devils", "cross 2 devils;cross devil;cross priest, devil"},
        {"priests-5-devils-2", "cross priest, 2 devils"}, /* only the boat was unsafe */
        {"priests-4-seats-2", ""},
        {"priests-2-devils-3", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_after(rows[i][0], rows[i][1]);
        void *table = solve_scene(game.scene);
        uint32_t cost;
        Buffer frame = {0};
        assert_false(crossing_kind.turn_based->best_action(game.scene->spec, table, game.state,
                                                           &cost, &frame));
        assert_int_equal(frame.size, 0);
        crossing_kind.turn_based->free_solution(table);
        game_free(&game);
    }
}

TEST(a_turn_is_reported_as_one_cross_action) {
    static const char *const rows[][3] = {
        {"board priest", "land priest;board devil;board devil;sail", "cross 2 devils to far"},
        {"cross 2 devils", "land devil;sail", "cross devil to near"},
        {"", "board priest;sail", "cross priest to far"}, /* lost on departure */
        {"cross 2 devils;cross devil", "board priest;sail", "cross priest, devil to far"},
        {"cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;"
         "cross priest, devil;cross 2 priests;cross devil;cross 2 devils;cross devil",
         "cross 2 devils", "cross 2 devils to far"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_after("priests-and-devils", rows[i][0]);
        CrossingState before = *(CrossingState *)game.state;
        play(&game, rows[i][1]);
        assert_int_equal(crossing_kind.turn_based->turn_count(game.state),
                         crossing_kind.turn_based->turn_count(&before) + 1);
        Buffer frame = {0};
        crossing_kind.turn_based->action_between(game.scene->spec, &before, game.state, &frame);
        Message told = only_message_in(&frame), expected = move_from_words(game.scene, rows[i][2]);
        assert_int_equal(told.type, MSG_CROSS);
        assert_int_equal(told.cross.to, expected.cross.to);
        assert_bytes_equal(told.cross.load, expected.cross.load);
        buffer_free(&frame);
        game_free(&game);
    }
}

TEST(the_graph_finds_a_game_until_it_is_lost) {
    Game game = game_after("priests-and-devils", "board devil;board devil");
    StateGraph graph;
    Error err;
    assert_true(graph_build(game.scene->spec, &(SearchBudget){.limit = solver_default_budget},
                            &graph, &err));
    assert_int_equal(graph_find(&graph, game.state), 0);
    assert_string_equal(try_move(&game, "sail"), "");
    uint32_t bound_for = graph_find(&graph, game.state);
    assert_int_equal(graph.nodes[bound_for].cost_to_goal, 10);
    settle(&game);
    assert_int_equal(graph_find(&graph, game.state), bound_for);
    play(&game, "cross devil;cross priest, devil");
    assert_int_equal(graph_find(&graph, game.state), GRAPH_NONE);
    graph_free(&graph);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_win_every_shipped_crossing_from_every_state),
        cmocka_unit_test(passengers_count_with_their_bank),
        cmocka_unit_test(there_is_no_hint_without_a_way_to_win),
        cmocka_unit_test(a_turn_is_reported_as_one_cross_action),
        cmocka_unit_test(the_graph_finds_a_game_until_it_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
