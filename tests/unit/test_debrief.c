/* Lets seeded random pupils play every shipped crossing, and compares the debrief with what the
 * review said during their games, and with the trips that they were seen to make. */
#include "client/core/text/debrief.h"
#include "common/catalog/catalog.h"
#include "common/classes/path.h"
#include "common/game/hints.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/unit/support/games.h"

enum { CLASS_SIZE = 30, MAX_STEPS = 30, MAX_TRIES = 1000 };

typedef struct {
    Position position;
    uint32_t is_lost, can_win;
} Stop;

typedef struct {
    Stop from, to;
} Trip;

typedef struct {
    Game game;
    Buffer path;
    LIST_OF(Trip) trips;
    /* The first mistake. `turn` is 0 if there was none. */
    uint32_t turn, extra_cost;
    Trip mistake;
    Buffer played, better, ending;
} Player;

typedef struct {
    Scene *scene;
    void *solution;
    Player players[MAX_PUPILS];
    size_t count;
    Debrief debrief;
    Buffer rows;
} Lesson;

static Lesson lesson;

/* Takes over the caller's reference to the scene. */
static void begin_lesson(Scene *scene) {
    lesson.scene = scene;
    lesson.solution = scene->kind->turn_based->solve(
        scene->spec, &(SearchBudget){.limit = solver_default_budget}, &(Error){0});
    assert_non_null(lesson.solution);
}

static void end_lesson(void) {
    for (Player *player = lesson.players; player < lesson.players + lesson.count; player++) {
        game_free(&player->game);
        free(player->trips.items);
        buffer_free(&player->path);
        buffer_free(&player->played);
        buffer_free(&player->better);
        buffer_free(&player->ending);
    }
    debrief_free(&lesson.debrief);
    buffer_free(&lesson.rows);
    lesson.scene->kind->turn_based->free_solution(lesson.solution);
    scene_release(lesson.scene);
    memset(&lesson, 0, sizeof lesson);
}

static void restart(Player *player) {
    game_free(&player->game);
    assert_true(game_init(&player->game, lesson.scene, true));
}

static Player *add_player(void) {
    Player *player = &lesson.players[lesson.count++];
    assert_true(game_init(&player->game, lesson.scene, true));
    return player;
}

static Stop stop_at(const CrossingState *crossing) {
    const CrossingSpec *puzzle = lesson.scene->spec;
    Buffer frame = {0};
    bool can_win = crossing_kind.turn_based->best_action(puzzle, lesson.solution, crossing,
                                                         &(uint32_t){0}, &frame);
    buffer_free(&frame);
    return (Stop){position_of(puzzle, crossing), crossing_is_lost(puzzle, crossing), can_win};
}

static void note_first_mistake(Player *player, Trip trip) {
    Buffer frame = {0};
    hints_write_review(&player->game, lesson.solution, &frame);
    Message review;
    assert_true(message_read(&(Bytes){frame.data, frame.size}, &review));
    bool is_lost = game_status(&player->game) == STATUS_LOST;
    player->turn =
        !review.appraisal.solvable && is_lost ? game_turns(&player->game) : review.appraisal.astray;
    if (player->turn) {
        player->mistake = trip;
        buffer_append(&player->played, review.appraisal.played);
        buffer_append(&player->better, review.appraisal.better);
        uint32_t cost_left = 0;
        if (is_lost)
            crossing_kind.text->describe_ending(lesson.scene->spec, player->game.state,
                                                &player->ending);
        else if (crossing_kind.turn_based->best_action(lesson.scene->spec, lesson.solution,
                                                       player->game.state, &cost_left, &frame))
            player->extra_cost = review.appraisal.cost + cost_left - review.appraisal.best_cost;
    }
    buffer_free(&frame);
}

/* Returns false if the move is refused. */
static bool make_move(Player *player, Message move) {
    Game *game = &player->game;
    Trip trip = {.from = stop_at(game->state)};
    uint32_t turns = game_turns(game);
    if (game_apply(game, 0, &move, &(Error){0}) == ACTION_REFUSED) return false;
    settle(game);
    if (game_turns(game) <= turns) return true;
    trip.to = stop_at(game->state);
    path_append(&player->path, game);
    assert_true(LIST_PUSH(player->trips, trip));
    if (!player->turn) note_first_mistake(player, trip);
    return true;
}

/* The moves are separated by semicolons, and include "undo" and "restart". */
static void add_player_who_plays(const char *moves) {
    Player *player = add_player();
    while (*moves) {
        char move[64];
        size_t size = strcspn(moves, ";");
        snprintf(move, sizeof move, "%.*s", (int)size, moves);
        if (strcmp(move, "restart") == 0)
            restart(player);
        else if (strcmp(move, "undo") == 0)
            assert_true(make_move(player, (Message){.type = MSG_UNDO}));
        else
            assert_true(make_move(player, move_from_words(lesson.scene, move)));
        moves += size + (moves[size] == ';');
    }
}

static bool make_best_move(Player *player) {
    Buffer frame = {0};
    Message move;
    bool is_made =
        crossing_kind.turn_based->best_action(lesson.scene->spec, lesson.solution,
                                              player->game.state, &(uint32_t){0}, &frame) &&
        message_read(&(Bytes){frame.data, frame.size}, &move) && make_move(player, move);
    buffer_free(&frame);
    return is_made;
}

static void make_random_move(Player *player, uint64_t *seed) {
    const CrossingSpec *puzzle = lesson.scene->spec;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        uint8_t load[MAX_ROLES] = {0};
        for (uint32_t seats = 1 + random_below(seed, puzzle->seats); seats > 0; seats--)
            load[random_below(seed, puzzle->role_count)]++;
        uint32_t to = 1 + random_below(seed, LANDING_COUNT);
        if (make_move(player, (Message){MSG_CROSS, .cross = {to, {load, puzzle->role_count}}}))
            return;
    }
}

static void add_random_player(uint64_t *seed, uint32_t steps, uint32_t percent_random) {
    Player *player = add_player();
    for (; steps > 0 && game_status(&player->game) != STATUS_WON; steps--) {
        uint32_t roll = random_below(seed, 20);
        bool is_lost = game_status(&player->game) == STATUS_LOST;
        if (is_lost ? roll < 8 : roll == 0)
            restart(player);
        else if (is_lost || roll == 1)
            make_move(player, (Message){.type = MSG_UNDO});
        else if (roll == 2)
            make_move(player, (Message){.type = MSG_REDO});
        else if (random_below(seed, 100) < percent_random || !make_best_move(player))
            make_random_move(player, seed);
    }
}

/* Leaves the debrief as a client reads it, and checks that nothing was lost on the way. */
static void build_debrief(void) {
    PupilPath paths[MAX_PUPILS];
    for (uint32_t i = 0; i < lesson.count; i++)
        paths[i] = (PupilPath){i + 1, buffer_bytes(&lesson.players[i].path)};
    Debrief built = {0};
    assert_true(debrief_build(&built, lesson.scene, lesson.solution, paths, lesson.count));
    debrief_write(&built, lesson.scene, &lesson.rows);
    assert_false(lesson.rows.failed);
    assert_true(debrief_read(&lesson.debrief, lesson.scene, buffer_bytes(&lesson.rows)));
    Buffer again = {0};
    debrief_write(&lesson.debrief, lesson.scene, &again);
    assert_bytes_equal(buffer_bytes(&again), buffer_bytes(&lesson.rows));
    buffer_free(&again);
    debrief_free(&built);
}

static Trip trip_of(uint32_t index) {
    const DebriefMove *move = &lesson.debrief.moves.items[index];
    const DebriefState *states = lesson.debrief.states.items;
    return (Trip){stop_at(&states[move->from].crossing), stop_at(&states[move->to].crossing)};
}

static bool trips_equal(const Trip *a, const Trip *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static void check_mistake(const Player *player, const DebriefMistake *mistake) {
    Trip trip = trip_of(mistake->move);
    assert_true(trips_equal(&trip, &player->mistake));
    assert_int_equal(mistake->extra_cost, player->extra_cost);
    assert_bytes_equal(buffer_bytes(&mistake->better), buffer_bytes(&player->better));
    if (player->played.size > 0)
        assert_bytes_equal(buffer_bytes(&lesson.debrief.moves.items[mistake->move].action),
                           buffer_bytes(&player->played));
    uint32_t pupils = 0, turn = UINT32_MAX;
    for (const Player *other = lesson.players; other < lesson.players + lesson.count; other++) {
        if (!other->turn || !trips_equal(&other->mistake, &trip)) continue;
        pupils++;
        if (other->turn < turn) turn = other->turn;
    }
    assert_int_equal(mistake->turn, turn);
    assert_int_equal(mistake->pupils, pupils);
    Buffer effect = {0};
    describe_mistake_effect(lesson.scene, &lesson.debrief, mistake, &effect);
    if (player->ending.size > 0)
        assert_bytes_equal(buffer_bytes(&effect), buffer_bytes(&player->ending));
    buffer_free(&effect);
}

static void check_paths_and_mistakes(bool are_paths_whole) {
    const Debrief *debrief = &lesson.debrief;
    size_t listed = 0;
    for (size_t i = 0; i < lesson.count; i++) {
        const Player *player = &lesson.players[i];
        if (player->trips.count == 0) continue;
        assert_true(listed < debrief->paths.count);
        const DebriefPath *path = &debrief->paths.items[listed++];
        assert_int_equal(path->pupil, i + 1);
        assert_int_equal(path->mistake != DEBRIEF_NONE, player->turn > 0);
        if (player->turn) check_mistake(player, &debrief->mistakes.items[path->mistake]);
        if (!are_paths_whole) continue;
        assert_int_equal(path->moves.count, player->trips.count);
        for (size_t j = 0; j < path->moves.count; j++) {
            Trip trip = trip_of(path->moves.items[j]);
            assert_true(trips_equal(&trip, &player->trips.items[j]));
        }
    }
    assert_int_equal(listed, debrief->paths.count);
    for (size_t i = 1; i < debrief->mistakes.count; i++)
        assert_true(debrief->mistakes.items[i - 1].pupils >= debrief->mistakes.items[i].pupils);
}

static bool has_made(const Player *player, const Trip *trip) {
    for (size_t i = 0; i < player->trips.count; i++)
        if (trips_equal(&player->trips.items[i], trip)) return true;
    return false;
}

static void check_counts_of_moves(void) {
    for (uint32_t move = 0; move < lesson.debrief.moves.count; move++) {
        Trip trip = trip_of(move);
        uint32_t pupils = 0;
        for (size_t i = 0; i < lesson.count; i++) pupils += has_made(&lesson.players[i], &trip);
        assert_int_equal(lesson.debrief.moves.items[move].pupils, pupils);
    }
}

/* Returns the move of the best solution that leaves a state, or NULL. */
static const DebriefMove *best_move_from(uint32_t state) {
    for (size_t i = 0; i < lesson.debrief.moves.count; i++) {
        const DebriefMove *move = &lesson.debrief.moves.items[i];
        if (move->is_best && move->from == state) return move;
    }
    return NULL;
}

static void check_best_solution(void) {
    Game game = game_from_scene(scene_retain(lesson.scene));
    for (const DebriefMove *move = best_move_from(0); move; move = best_move_from(move->to)) {
        Message cross;
        assert_true(message_read(&(Bytes){move->action.data, move->action.size}, &cross));
        assert_int_not_equal(game_apply(&game, 0, &cross, &(Error){0}), ACTION_REFUSED);
        settle(&game);
    }
    uint32_t best_cost = 0;
    bool is_solvable = hints_best_cost(lesson.scene, lesson.solution, &best_cost);
    assert_int_equal(game_status(&game) == STATUS_WON, is_solvable);
    assert_int_equal(game_score(&game).cost, best_cost);
    assert_int_equal(lesson.debrief.states.items[0].can_win, is_solvable);
    assert_int_equal(lesson.debrief.states.items[0].cost_left, best_cost);
    game_free(&game);
}

static void check_graph(void) {
    const Debrief *debrief = &lesson.debrief;
    StateGraph graph;
    assert_true(debrief_graph(debrief, lesson.scene, &graph));
    uint32_t safe = 0;
    for (size_t i = 0; i < debrief->states.count; i++) {
        const CrossingState *crossing = &debrief->states.items[i].crossing;
        bool is_lost = crossing_is_lost(lesson.scene->spec, crossing);
        assert_int_equal(graph_find(&graph, crossing) == GRAPH_NONE, is_lost);
        safe += !is_lost;
    }
    assert_int_equal(graph.node_count, safe);
    for (const GraphEdge *edge = graph.edges; edge < graph.edges + graph.edge_count; edge++)
        assert_in_range(graph.nodes[edge->to].crossings - graph.nodes[edge->from].crossings, 0, 1);
    assert_int_equal(graph.goal != GRAPH_NONE, debrief->states.items[0].can_win);
    for (uint32_t node = 0; graph.goal != GRAPH_NONE && node != graph.goal;) {
        uint32_t next = graph.nodes[node].next;
        assert_true(graph.nodes[next].cost_to_goal < graph.nodes[node].cost_to_goal);
        node = next;
    }
    graph_free(&graph);
}

/* Returns the number of different first mistakes. */
static size_t check_random_class(Scene *scene, uint64_t seed) {
    begin_lesson(scene);
    for (uint32_t i = 0; i < CLASS_SIZE; i++) add_random_player(&seed, i ? MAX_STEPS : 0, 2 * i);
    build_debrief();
    check_paths_and_mistakes(true);
    check_counts_of_moves();
    check_graph();
    check_best_solution();
    size_t mistakes = lesson.debrief.mistakes.count;
    end_lesson();
    return mistakes;
}

TEST(the_debrief_of_every_shipped_crossing_agrees_with_the_review) {
    Catalog catalog = {0};
    assert_true(catalog_load_shipped(&catalog, &(Error){0}));
    size_t crossings = 0;
    for (size_t i = 0; i < catalog.scenes.count; i++)
        if (catalog.scenes.items[i]->kind == &crossing_kind)
            assert_true(check_random_class(scene_retain(catalog.scenes.items[i]), ++crossings) > 1);
    assert_true(crossings >= 16);
    catalog_free(&catalog);
}

TEST(without_a_solution_the_first_mistake_is_the_first_broken_rule) {
    assert_true(check_random_class(scene_from_case("priests-4-seats-2"), 1) > 1);
    /* This one is lost before anybody has moved. */
    assert_int_equal(check_random_class(scene_from_case("priests-2-devils-3"), 1), 0);
}

TEST(a_class_that_passes_the_limits_keeps_every_first_mistake) {
    uint64_t seed = 1;
    begin_lesson(
        scene_from_keys("'boat':{'seats':3},'cast':[{'role':'a','count':3},{'role':'b','count':3},"
                        "{'role':'c','count':3},{'role':'d','count':3},{'role':'e','count':3},"
                        "{'role':'f','count':3}]"));
    while (lesson.count < MAX_PUPILS) add_random_player(&seed, MAX_STEPS, 80);
    build_debrief();
    assert_true(lesson.debrief.states.count >= MAX_DEBRIEF_STATES - MAX_PATH_TURNS ||
                lesson.debrief.moves.count >= MAX_DEBRIEF_MOVES - MAX_PATH_TURNS);
    check_paths_and_mistakes(false);
    check_best_solution();
    end_lesson();
}

static void assert_mistake_reads(size_t index, uint32_t pupils, const char *expected) {
    Buffer text = {0};
    describe_mistake(lesson.scene, &lesson.debrief, &lesson.debrief.mistakes.items[index], &text);
    assert_string_equal(buffer_text(&text), expected);
    assert_int_equal(lesson.debrief.mistakes.items[index].pupils, pupils);
    buffer_free(&text);
}

static void play_wolf_goat_and_cabbage(void) {
    begin_lesson(scene_from_case("wolf-goat-cabbage"));
    add_player_who_plays("cross farmer, wolf;undo;cross farmer, goat");
    add_player_who_plays("board farmer;board wolf;sail;restart;cross farmer, cabbage");
    add_player_who_plays("cross farmer, goat;undo;cross farmer, goat;restart;cross farmer, wolf");
    add_player_who_plays("cross farmer, goat;cross farmer, goat;undo;cross farmer");
    add_player_who_plays("cross farmer, goat;cross farmer, goat;cross farmer, wolf");
    add_player_who_plays("cross farmer, goat;cross farmer;cross farmer, wolf;cross farmer, goat;"
                         "cross farmer, cabbage;cross farmer;board goat;sail;sail");
    add_player_who_plays("cross farmer, goat;cross farmer");
    build_debrief();
}

TEST(mistakes_count_although_they_were_undone_and_are_put_into_words) {
    play_wolf_goat_and_cabbage();
    assert_int_equal(lesson.debrief.mistakes.count, 3);
    assert_mistake_reads(0, 3,
                         "On the near bank, with the boat: the farmer, the wolf, the goat and the "
                         "cabbage. On the far bank: nobody. On move 1 they sent the farmer and the "
                         "wolf to the far bank. On the near bank, the goat was with the cabbage "
                         "without the farmer. This was better: Send the farmer and the goat to the "
                         "far bank.");
    assert_mistake_reads(1, 2,
                         "On the near bank: the wolf and the cabbage. On the far bank, with the "
                         "boat: the farmer and the goat. On move 2 they sent the farmer and the "
                         "goat to the near bank. That added 2 crossings. This was better: Send the "
                         "farmer to the near bank.");
    assert_mistake_reads(2, 1,
                         "On the near bank: nobody. On the far bank, with the boat: the farmer, "
                         "the wolf, the goat and the cabbage. On move 8 they sent the farmer and "
                         "the goat to the near bank. That added 2 crossings. Everyone had arrived, "
                         "and only had to go ashore.");
    assert_int_equal(lesson.debrief.paths.items[6].mistake, DEBRIEF_NONE);
    end_lesson();
}

TEST(of_several_best_solutions_it_shows_the_one_that_most_pupils_took) {
    static const char *const openings[] = {"cross 2 devils", "cross priest, devil"};
    for (size_t most = 0; most < COUNT_OF(openings); most++) {
        begin_lesson(scene_from_case("priests-and-devils"));
        for (size_t i = 0; i < 3; i++) add_player_who_plays(openings[i == 0 ? 1 - most : most]);
        for (size_t i = 0; i < 3; i++) add_player_who_plays("cross devil");
        build_debrief();
        assert_int_equal(best_move_from(0)->pupils, 2);
        check_best_solution();
        end_lesson();
    }
}

/* Returns whether the rows were accepted, in which case they can be described and mapped. */
static bool try_rows(Bytes rows) {
    Debrief debrief = {0};
    bool is_read = debrief_read(&debrief, lesson.scene, rows);
    for (size_t i = 0; is_read && i < debrief.mistakes.count; i++) {
        Buffer text = {0};
        describe_mistake(lesson.scene, &debrief, &debrief.mistakes.items[i], &text);
        assert_contains(buffer_text(&text), "they sent");
        buffer_free(&text);
    }
    StateGraph graph = {0};
    if (is_read) assert_true(debrief_graph(&debrief, lesson.scene, &graph));
    graph_free(&graph);
    debrief_free(&debrief);
    return is_read;
}

static void assert_row_is_refused(Message row) {
    Buffer rows = {0};
    buffer_append(&rows, buffer_bytes(&lesson.rows));
    assert_true(message_write(&rows, &row));
    assert_false(try_rows(buffer_bytes(&rows)));
    buffer_free(&rows);
}

TEST(damaged_rows_are_refused_or_do_no_harm) {
    play_wolf_goat_and_cabbage();
    Bytes cross = buffer_bytes(&lesson.debrief.moves.items[0].action);
    assert_false(try_rows((Bytes){0}));
    assert_false(try_rows((Bytes){lesson.rows.data, lesson.rows.size - 1}));
    assert_row_is_refused((Message){MSG_DEBRIEF_STATE, .debrief_state = {.view = hex("09")}});
    assert_row_is_refused((Message){MSG_DEBRIEF_MOVE, .debrief_move = {0, 99, .action = cross}});
    assert_row_is_refused((Message){MSG_DEBRIEF_MOVE, .debrief_move = {0, 1, .action = hex("")}});
    assert_row_is_refused((Message){MSG_DEBRIEF_MISTAKE, .debrief_mistake = {99, 1, .pupils = 1}});
    assert_row_is_refused((Message){MSG_DEBRIEF_PATH, .debrief_path = {1, .mistake = 4}});
    assert_row_is_refused((Message){MSG_DEBRIEF_PATH, .debrief_path = {1, .moves = hex("63")}});
    uint64_t seed = 1;
    size_t accepted = 0;
    for (size_t i = 0; i < 4 * lesson.rows.size; i++) {
        uint8_t *byte = &lesson.rows.data[i / 4], kept = *byte;
        *byte = (uint8_t)random_below(&seed, i % 2 ? 8 : 256);
        accepted += try_rows(buffer_bytes(&lesson.rows));
        *byte = kept;
    }
    assert_in_range(accepted, 1, 4 * lesson.rows.size - 1);
    end_lesson();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_debrief_of_every_shipped_crossing_agrees_with_the_review),
        cmocka_unit_test(without_a_solution_the_first_mistake_is_the_first_broken_rule),
        cmocka_unit_test(a_class_that_passes_the_limits_keeps_every_first_mistake),
        cmocka_unit_test(mistakes_count_although_they_were_undone_and_are_put_into_words),
        cmocka_unit_test(of_several_best_solutions_it_shows_the_one_that_most_pupils_took),
        cmocka_unit_test(damaged_rows_are_refused_or_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
