/* Races, teams and teachers' rooms. */
#include "client/core/state/race_results.h"
#include "tests/unit/support/fake_server.h"

#include <sched.h>

#define BRIDGE_IN_17 "cross pip, rosa;cross pip;cross hugo, grandpa;cross rosa;cross pip, rosa"
#define BRIDGE_IN_19 "cross pip, rosa;cross pip;cross pip, hugo;cross pip;cross pip, grandpa"

static Client *enter_race(const char *name, const char *scene, bool spectate) {
    Client *client = new_client(name);
    join_race(client, "main", scene, spectate);
    tick(1);
    return client;
}

static Client *racer(const char *name) {
    return enter_race(name, "", false);
}

static Client *watcher(const char *name) {
    return enter_race(name, "", true);
}

static void start(Client *owner) {
    assert_string_equal(run_action_of_type(owner, MSG_START), "ok");
    assert_string_equal(run_action(owner, (Message){MSG_WAIT, .wait = {.phase = PHASE_RUNNING}}),
                        "ok");
}

static uint32_t game_index_of(const Client *client) {
    return client_room_you(&client->room)->game;
}

static const Standing *standing_of(const Client *client) {
    return &client->room.race.standings[game_index_of(client)];
}

static uint32_t boards_seen(const Client *client) {
    uint32_t count = 0;
    for (size_t i = 0; i < client->room.games.count; i++)
        count += client_game_is_visible(&client->room.games.items[i]);
    return count;
}

TEST(a_round_counts_down_ranks_its_winners_and_can_be_run_again) {
    Client *ann = racer("Ann"), *bob = racer("Bob");
    assert_string_equal(await_outcome(ann, move(ann, "board devil")), "not_started");
    assert_string_equal(run_action_of_type(bob, MSG_START), "not_owner");
    assert_string_equal(run_action_of_type(ann, MSG_START), "ok");
    tick(COUNTDOWN_TICKS - 3);
    assert_string_equal(await_outcome(bob, move(bob, "board devil")), "not_started");
    tick(1);
    assert_int_equal(bob->room.race.phase, PHASE_RUNNING);
    assert_string_equal(run_action_of_type(ann, MSG_START), "under_way");

    make_moves(bob, "cross devil;cross devil;" PRIESTS_SOLUTION);
    assert_true(standing_of(bob)->place == 1 && standing_of(bob)->cost == 13);
    assert_string_equal(run_action_of_type(bob, MSG_UNDO), "game_over");
    assert_string_equal(run_action_of_type(bob, MSG_RESTART), "game_over");
    make_moves(ann, PRIESTS_SOLUTION);
    assert_true(standing_of(ann)->place == 1 && standing_of(ann)->ticks > standing_of(bob)->ticks);
    assert_int_equal(standing_of(bob)->place, 2);
    assert_int_equal(standing_of(ann)->ticks, game_of(ann)->ticks_played);
    assert_int_equal(bob->room.race.phase, PHASE_FINISHED);

    start(ann);
    assert_true(bob->room.race.round == 2 && standing_of(bob)->place == 0);
    assert_int_equal(game_turns(game_of(bob)), 0);
}

TEST(wins_in_one_tick_at_one_cost_share_a_place) {
    Client *all[] = {racer("Ann"), racer("Bob"), racer("Cat")};
    start(all[0]);
    for (size_t i = 0; i < 3; i++)
        make_moves(all[i],
                   "cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;"
                   "cross priest, devil;cross 2 priests;cross devil;cross 2 devils;cross devil");
    move(all[1], "cross 2 devils");
    make_moves(all[2], "cross 2 devils");
    make_moves(all[0], "cross 2 devils");
    assert_true(standing_of(all[1])->place == 1 && standing_of(all[2])->place == 1);
    assert_int_equal(standing_of(all[0])->place, 3);
}

TEST(racers_are_sent_only_their_own_game_and_spectators_all_games) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *eve = watcher("Eve");
    start(ann);
    make_moves(ann, "cross 2 devils");
    make_moves(bob, "cross 2 priests");
    assert_string_equal(run_action(bob, (Message){MSG_FOLLOW, .follow = {0}}), "not_allowed");
    assert_true(ann->games_received == 1 && bob->games_received == 2 && eve->games_received == 3);
    assert_int_equal(ann->room.race.standings[1].outcome, OUTCOME_LOST);
}

TEST(in_a_realtime_race_a_spectator_follows_one_game) {
    Client *ann = enter_race("Ann", "soft-landing", false), *bob = racer("Bob"),
           *eve = watcher("Eve");
    start(ann);
    tick(50);
    assert_true(ann->games_received == 1 && bob->games_received == 2 && eve->games_received == 1);
    assert_string_equal(run_action(eve, (Message){MSG_FOLLOW, .follow = {2}}), "bad_command");
    assert_string_equal(run_action(eve, (Message){MSG_FOLLOW, .follow = {1}}), "ok");
    eve->games_received = 0;
    tick(100);
    assert_true(eve->games_received == 2 && boards_seen(eve) == 1);
}

TEST(a_racer_who_starts_to_spectate_cannot_rejoin_the_round) {
    Client *ann = racer("Ann"), *bob = racer("Bob");
    start(ann);
    assert_string_equal(run_action(bob, (Message){MSG_SPECTATE, .spectate = {true}}), "ok");
    assert_int_equal(boards_seen(bob), 2);
    assert_string_equal(run_action(bob, (Message){MSG_SPECTATE, .spectate = {false}}), "ok");
    assert_true(bob->part == PART_WAITING && ann->room.race.standings[1].outcome == OUTCOME_LEFT);
    run_action_of_type(ann, MSG_FINISH);
    start(ann);
    assert_true(bob->part == PART_PLAYER && boards_seen(bob) == 1);
}

TEST(a_racer_who_reconnects_keeps_their_game) {
    Client *ann = racer("Ann"), *bob = racer("Bob");
    start(ann);
    make_moves(bob, "cross 2 devils");
    disconnect_client(bob);
    tick(200);
    log_in(bob);
    join(bob, "main", false);
    tick(1);
    make_moves(bob, "cross devil");
    assert_true(standing_of(bob)->turns == 2 && bob->games_received == 2);
}

TEST(a_restart_keeps_the_clock_and_the_assisted_flag) {
    Client *ann = racer("Ann"), *bob = racer("Bob");
    start(ann);
    make_moves(bob, "cross 2 devils");
    make_moves(ann, "cross 2 devils");
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    assert_true(game_of(ann)->assisted && standing_of(ann)->restarts == 1);
    assert_int_equal(game_ticks_left(game_of(ann)), game_ticks_left(game_of(bob)));
    assert_true(game_turns(game_of(ann)) == 0 && game_turns(game_of(bob)) == 1);
    assert_string_equal(run_action(ann, (Message){MSG_SHOW, .show = {true}}), "not_allowed");
}

TEST(the_time_limit_ends_the_round_and_a_pause_holds_it) {
    Client *ann = racer("Ann");
    start(ann);
    run_action_of_type(ann, MSG_PAUSE);
    tick(200 * TICKS_PER_SECOND);
    run_action_of_type(ann, MSG_RESUME);
    assert_int_equal(ann->room.race.phase, PHASE_RUNNING);
    tick(120 * TICKS_PER_SECOND);
    assert_true(ann->room.race.phase == PHASE_FINISHED &&
                ann->room.race.ticks == 120 * TICKS_PER_SECOND);
    assert_int_equal(standing_of(ann)->outcome, OUTCOME_UNFINISHED);
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "game_over");
}

TEST(a_team_shares_one_game) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *cat = racer("Cat");
    assert_string_equal(run_action(ann, (Message){MSG_TEAMS, .teams = {2}}), "ok");
    start(ann);
    assert_true(game_index_of(ann) == game_index_of(bob) &&
                game_index_of(cat) != game_index_of(ann));
    make_moves(ann, "cross 2 devils");
    make_moves(bob, "cross devil");
    assert_string_equal(standing_of(ann)->name, "Team 1");
    assert_true(standing_of(ann)->turns == 2 && standing_of(cat)->turns == 0);
    assert_string_equal(run_action(ann, (Message){MSG_TEAMS, .teams = {1}}), "under_way");
}

TEST(there_are_sixty_four_seats) {
    Client *teacher = watcher("Teacher"), *last = NULL;
    for (int i = 0; i < MAX_SEATS; i++) last = racer("Pupil");
    Client *late = racer("Late");
    start(teacher);
    assert_true(game_index_of(last) == MAX_SEATS - 1 && late->part == PART_WAITING);
    make_moves(last, PRIESTS_SOLUTION);
    assert_true(boards_seen(teacher) == MAX_SEATS && standing_of(last)->place == 1);
    assert_int_equal(last->games_received, (uint64_t)1 << (MAX_SEATS - 1));
}

TEST(a_scene_with_no_goal_cannot_be_raced) {
    assert_string_equal(enter_race("Ann", "solar-system", false)->not_joined, "no_goal");
    Client *bob = racer("Bob");
    assert_string_equal(
        run_action(bob, (Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text("sphere")}}),
        "no_goal");
}

TEST(a_teacher_keeps_the_room_while_away_and_gets_every_round) {
    Client *teacher = watcher("Teacher"), *ann = racer("Ann");
    start(teacher);
    send_to_server(teacher, (Message){.type = MSG_LEAVE});
    make_moves(ann, PRIESTS_SOLUTION);
    assert_int_equal(ann->owner, 0);
    assert_string_equal(run_action_of_type(ann, MSG_START), "not_owner");
    assert_string_equal(run_action_of_type(ann, MSG_ASK_RESULTS), "not_owner");
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    pass_time(DAY_MS / 2);
    tick(1);

    join(ann, "main", false);
    join(teacher, "main", true);
    tick(1);
    start(teacher);
    assert_string_equal(run_action_of_type(teacher, MSG_ASK_RESULTS), "ok");
    Bytes rows = buffer_bytes(&teacher->room.results);
    ResultRow row;
    assert_true(race_results_next(&rows, &row) && row.round == 1 && row.standing.place == 1);
    assert_true(race_results_next(&rows, &row) && row.round == 2 &&
                row.standing.outcome == OUTCOME_RACING);
    assert_false(race_results_next(&rows, &row));
}

TEST(hidden_boards_are_for_the_owner_alone) {
    Client *teacher = watcher("Teacher"), *ann = racer("Ann"), *eve = watcher("Eve");
    start(teacher);
    assert_string_equal(run_action(teacher, (Message){MSG_ALLOW, .allow = {.boards = SWITCH_OFF}}),
                        "ok");
    eve->games_received = 0;
    make_moves(ann, "cross 2 devils");
    assert_string_equal(run_action_of_type(eve, MSG_LOOK), "ok");
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "not_allowed");
    assert_true(eve->games_received == 0 && boards_seen(eve) == 0 && boards_seen(teacher) == 1);
    assert_int_equal(eve->room.race.standings[0].turns, 1);
    run_action(teacher, (Message){MSG_ALLOW, .allow = {.boards = SWITCH_ON}});
    assert_int_equal(boards_seen(eve), 1);
}

TEST(the_boards_that_are_shown_again_count_as_the_owners_output) {
    Client *teacher = watcher("Teacher");
    racer("Ann");
    watcher("Eve");
    start(teacher);
    Message show = {MSG_ALLOW, .allow = {.boards = SWITCH_ON}};
    size_t for_no_change = bytes_charged_for(teacher, show);
    run_action(teacher, (Message){MSG_ALLOW, .allow = {.boards = SWITCH_OFF}});
    assert_true(bytes_charged_for(teacher, show) > for_no_change);
}

TEST(a_win_whose_commit_fails_is_won_again_and_listed_once) {
    Client *ann = racer("Ann");
    start(ann);
    make_moves(ann, "cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;"
                    "cross priest, devil;cross 2 priests;cross devil;cross 2 devils;cross devil");
    uint32_t last = move(ann, "cross 2 devils");
    tick(1);
    fake.disk = DISK_FAILS;
    tick(200);
    assert_int_equal(ann->room.race.phase, PHASE_RUNNING);
    fake.disk = DISK_WORKS;
    assert_string_equal(await_outcome(ann, last), "ok");
    run_action_of_type(ann, MSG_ASK_RESULTS);
    Bytes rows = buffer_bytes(&ann->room.results);
    ResultRow row;
    assert_true(race_results_next(&rows, &row) && row.standing.place == 1 && rows.size == 0);
}

/* ---- The order ---- */

/* Di wins first with help, then Ann at a cost of 19, and last Bob at a cost of 17. */
static void race_the_bridge(Client *ann, Client *bob, Client *di) {
    start(ann);
    assert_string_equal(run_action_of_type(di, MSG_HINT), "ok");
    make_moves(di, BRIDGE_IN_17);
    assert_int_equal(standing_of(di)->place, 1);
    make_moves(ann, BRIDGE_IN_19);
    assert_true(standing_of(ann)->place == 1 && standing_of(di)->place == 2);
    make_moves(bob, BRIDGE_IN_17);
    assert_int_equal(standing_of(di)->place, 3);
}

TEST(unaided_wins_come_first_and_then_cost_or_time_as_the_owner_chooses) {
    Client *ann = enter_race("Ann", "bridge-and-torch", false), *bob = racer("Bob"),
           *di = racer("Di");
    race_the_bridge(ann, bob, di);
    assert_true(standing_of(bob)->place == 1 && standing_of(ann)->place == 2);

    Message by_time = {MSG_ORDER, .order = {.cost_first = false}};
    assert_string_equal(run_action(bob, by_time), "not_owner");
    assert_string_equal(run_action(ann, by_time), "ok");
    assert_true(!bob->room.race.is_cost_first && stored_room(room_of(ann))->race->is_time_first);
    assert_int_equal(standing_of(bob)->place, 1);
    race_the_bridge(ann, bob, di);
    assert_true(standing_of(ann)->place == 1 && standing_of(bob)->place == 2);
    start(ann);
    assert_string_equal(run_action(ann, by_time), "under_way");
}

TEST(a_restart_drops_the_cost_so_far_but_not_the_time) {
    Client *ann = enter_race("Ann", "bridge-and-torch", false), *bob = racer("Bob");
    start(ann);
    make_moves(ann, "cross grandpa;cross grandpa");
    run_action_of_type(ann, MSG_RESTART);
    make_moves(bob, BRIDGE_IN_17);
    make_moves(ann, BRIDGE_IN_17);
    assert_true(standing_of(ann)->cost == 17 && standing_of(ann)->place == 2);
}

TEST(racers_who_are_level_share_a_rank_before_they_win) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *cat = racer("Cat");
    start(ann);
    make_moves(cat, "cross 2 devils");
    const uint32_t ranks[] = {2, 2, 1};
    for (uint32_t game = 0; game < 3; game++)
        assert_int_equal(client_race_rank(&bob->room.race, game), ranks[game]);
}

/* ---- Progress and the best cost ---- */

TEST(progress_is_the_share_of_the_best_cost_that_is_behind_you) {
    Client *ann = enter_race("Ann", "wolf-goat-cabbage", false);
    start(ann);
    for (int trip = 0; trip < 6; trip++) {
        make_moves(ann, "cross farmer, goat");
        assert_int_equal(standing_of(ann)->percent, trip % 2 ? 0 : 14);
    }
    make_moves(ann, "cross farmer, goat;cross farmer;cross farmer, wolf");
    assert_int_equal(standing_of(ann)->percent, 42);
    make_moves(ann, "cross farmer");
    assert_true(standing_of(ann)->outcome == OUTCOME_LOST && standing_of(ann)->percent == 42);
    run_action_of_type(ann, MSG_UNDO);
    run_action_of_type(ann, MSG_UNDO);
    assert_int_equal(standing_of(ann)->percent, 28);
    run_action_of_type(ann, MSG_RESTART);
    assert_int_equal(standing_of(ann)->percent, 0);
}

TEST(progress_in_an_unsolvable_puzzle_counts_the_figures_that_are_across_now) {
    Client *ann = new_client("Ann");
    upload(ann, "'cast':[{'role':'monk','count':2}],'boat':{'seats':1}");
    join_race(ann, "main", "", false);
    tick(1);
    start(ann);
    make_moves(ann, "cross monk");
    assert_int_equal(standing_of(ann)->percent, 50);
    make_moves(ann, "cross monk");
    assert_int_equal(standing_of(ann)->percent, 0);
    assert_false(room_of(ann)->saved.race->has_best_cost);
}

static const char *change_scene(Client *owner, const char *id) {
    return run_action(owner, (Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(id)}});
}

TEST(the_best_cost_is_stored_with_the_round_and_follows_the_scene) {
    Client *ann = enter_race("Ann", "bridge-and-torch", false);
    const struct {
        const char *scene;
        uint32_t best_cost;
    } rounds[] = {{"bridge-and-torch", 17}, {"wolf-goat-cabbage", 7}, {"over-the-wall", 0}};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        assert_string_equal(change_scene(ann, rounds[i].scene), "ok");
        start(ann);
        const Race *stored = stored_room(room_of(ann))->race;
        assert_int_equal(stored->has_best_cost, rounds[i].best_cost > 0);
        assert_int_equal(stored->best_cost, rounds[i].best_cost);
    }
}

/* The server never polls this cache, so its searches are pending until the test ends them. */
static SolverCache slow_solver;

static void use_slow_solver(Room *room) {
    room_release_solve_result(room);
    room->services.solver = &slow_solver;
    room->saved.race->has_best_cost = false;
}

static void tick_without_solver(uint32_t count) {
    for (; count > 0; count--) {
        server_tick(&fake.server);
        pass_time(1000 / TICKS_PER_SECOND);
    }
}

static void finish_slow_search(Room *room) {
    const void *solution;
    while (room_solve(room, &solution, &(Error){0}) == SOLVE_PENDING) {
        sched_yield();
        solver_cache_poll(&slow_solver);
    }
    tick(1);
    room_release_solve_result(room);
    solver_cache_free(&slow_solver);
    room->services.solver = &fake.server.solver;
}

TEST(a_round_waits_a_while_for_the_solver_and_then_goes_on_without_it) {
    Client *ann = enter_race("Ann", "wolf-goat-cabbage", false);
    use_slow_solver(room_of(ann));
    command_of_type(ann, MSG_START);
    tick_without_solver(19 * TICKS_PER_SECOND);
    assert_int_equal(ann->room.race.phase, PHASE_COUNTDOWN);
    tick_without_solver(2 * TICKS_PER_SECOND);
    move(ann, "cross farmer, goat");
    tick_without_solver(5 * TICKS_PER_SECOND);
    assert_int_equal(standing_of(ann)->percent, 50);
    finish_slow_search(room_of(ann));
    assert_int_equal(standing_of(ann)->percent, 14);
}

TEST(a_round_that_was_loaded_without_its_best_cost_ends_once_that_is_known) {
    Client *ann = enter_race("Ann", "wolf-goat-cabbage", false);
    start(ann);
    use_slow_solver(room_of(ann));
    move(ann, "cross farmer, goat");
    uint32_t finish = command_of_type(ann, MSG_FINISH);
    tick_without_solver(5 * TICKS_PER_SECOND);
    assert_true(ann->room.race.phase == PHASE_RUNNING && standing_of(ann)->percent == 0);
    finish_slow_search(room_of(ann));
    assert_string_equal(outcome(ann, finish), "ok");
    const Race *stored = stored_room(room_of(ann))->race;
    assert_true(stored->phase == PHASE_FINISHED && stored->has_best_cost && stored->best_cost == 7);
    assert_int_equal(stored->standings[0].percent, 14);
}

/* ---- Help ---- */

static void set_watching(Client *client, bool on) {
    assert_string_equal(run_action(client, (Message){MSG_SPECTATE, .spectate = {on}}), "ok");
}

static void finish_and_start(Client *owner) {
    assert_string_equal(run_action_of_type(owner, MSG_FINISH), "ok");
    start(owner);
}

TEST(a_map_seen_as_a_spectator_marks_the_next_round_of_the_whole_team) {
    Client *ann = racer("Ann"), *eve = watcher("Eve"), *bob = racer("Bob"), *cat = racer("Cat");
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "ok");
    set_watching(eve, false);
    run_action(ann, (Message){MSG_TEAM, .team = {eve->id, 1}});
    run_action(ann, (Message){MSG_TEAM, .team = {bob->id, 1}});
    start(ann);
    assert_true(standing_of(bob)->assisted && game_of(bob)->assisted);
    assert_false(standing_of(ann)->assisted || standing_of(cat)->assisted);
    assert_log_leads_to_state(game_of(bob), false);
    finish_and_start(ann);
    assert_false(standing_of(eve)->assisted);
}

TEST(help_in_a_round_that_was_given_up_marks_the_next_one) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *cat = racer("Cat");
    start(ann);
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
    assert_string_equal(run_action_of_type(bob, MSG_HINT), "ok");
    send_to_server(bob, (Message){.type = MSG_LEAVE});
    join(bob, "main", false);
    set_watching(cat, true);
    assert_string_equal(run_action_of_type(cat, MSG_MAP), "ok");
    set_watching(cat, false);
    finish_and_start(ann);
    assert_true(standing_of(bob)->assisted && standing_of(cat)->assisted);
    assert_false(standing_of(ann)->assisted);
}

TEST(those_who_have_finished_may_read_the_review_and_help_stays_with_its_scene) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *eve = watcher("Eve");
    start(ann);
    make_moves(bob, PRIESTS_SOLUTION);
    assert_string_equal(run_action_of_type(bob, MSG_REVIEW), "ok");
    run_action_of_type(ann, MSG_FINISH);
    assert_string_equal(run_action_of_type(ann, MSG_REVIEW), "ok");
    assert_string_equal(run_action_of_type(eve, MSG_REVIEW), "ok");
    set_watching(eve, false);
    start(ann);
    assert_false(standing_of(ann)->assisted || standing_of(bob)->assisted ||
                 standing_of(eve)->assisted);

    set_watching(eve, true);
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "ok");
    set_watching(eve, false);
    change_scene(ann, "wolf-goat-cabbage");
    start(ann);
    assert_false(standing_of(eve)->assisted);
    change_scene(ann, DEFAULT_SCENE);
    start(ann);
    assert_true(standing_of(eve)->assisted);
}

TEST(with_hints_off_the_map_is_refused_between_rounds) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *eve = watcher("Eve");
    run_action(ann, (Message){MSG_ALLOW, .allow = {.hints = SWITCH_OFF}});
    start(ann);
    run_action_of_type(ann, MSG_FINISH);
    Client *all[] = {ann, bob, eve};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        assert_string_equal(run_action_of_type(all[i], MSG_MAP), "not_allowed");
    assert_string_equal(run_action_of_type(bob, MSG_REVIEW), "ok");
    run_action(ann, (Message){MSG_ALLOW, .allow = {.hints = SWITCH_ON}});
    assert_string_equal(run_action_of_type(bob, MSG_MAP), "ok");
}

TEST(a_map_that_is_read_after_finishing_marks_the_rematch_and_nothing_else) {
    Client *ann = racer("Ann"), *bob = racer("Bob"), *cy = racer("Cy");
    start(ann);
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
    make_moves(ann, PRIESTS_SOLUTION);
    assert_string_equal(run_action_of_type(ann, MSG_MAP), "ok");
    run_action_of_type(ann, MSG_FINISH);
    assert_string_equal(run_action_of_type(bob, MSG_MAP), "ok");
    assert_string_equal(run_action_of_type(cy, MSG_REVIEW), "ok");
    const Standing *standings = room_of(ann)->saved.race->standings;
    assert_false(standings[1].assisted);
    start(ann);
    assert_true(standings[0].assisted && standings[1].assisted && !standings[2].assisted);
    make_moves(ann, PRIESTS_SOLUTION);
    run_action_of_type(ann, MSG_FINISH);
    start(ann);
    assert_false(standings[0].assisted || standings[1].assisted);
}

/* ---- Pauses ---- */

static void pause_after(Client *owner, uint32_t ticks) {
    command_of_type(owner, MSG_RESUME);
    tick(ticks);
    assert_string_equal(run_action_of_type(owner, MSG_PAUSE), "ok");
}

static uint32_t stored_pauses(const Client *client) {
    return stored_room(room_of(client))->games.items[game_index_of(client)].quick_pauses;
}

TEST(only_quick_pauses_by_a_steered_games_own_players_count) {
    Client *ann = enter_race("Ann", "bank-shot", false), *bob = racer("Bob"), *eve = watcher("Eve");
    start(ann);
    pause_after(ann, 1);
    pause_after(ann, 5 * TICKS_PER_SECOND + 1);
    assert_int_equal(stored_pauses(ann), 0);
    for (int i = 0; i < 3; i++) pause_after(ann, 5 * TICKS_PER_SECOND);
    assert_true(stored_pauses(ann) == 3 && !ann->notice[0]);
    pause_after(ann, 1);
    assert_string_equal(ann->notice, "not_ranked");
    run_action(ann, (Message){MSG_HAND_OVER, .hand_over = {eve->id}});
    pause_after(eve, 1);
    assert_true(stored_pauses(bob) == 0 && !bob->notice[0]);
}

TEST(stopping_a_steered_game_by_disconnecting_counts_as_a_pause) {
    Client *ann = enter_race("Ann", "bank-shot", false);
    start(ann);
    for (int i = 0; i < 5; i++) {
        assert_string_equal(ann->notice, "");
        disconnect_client(ann);
        log_in(ann);
        join(ann, "main", false);
        tick(1);
    }
    assert_int_equal(stored_pauses(ann), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_round_counts_down_ranks_its_winners_and_can_be_run_again),
        SERVER_TEST(wins_in_one_tick_at_one_cost_share_a_place),
        SERVER_TEST(racers_are_sent_only_their_own_game_and_spectators_all_games),
        SERVER_TEST(in_a_realtime_race_a_spectator_follows_one_game),
        SERVER_TEST(a_racer_who_starts_to_spectate_cannot_rejoin_the_round),
        SERVER_TEST(a_racer_who_reconnects_keeps_their_game),
        SERVER_TEST(a_restart_keeps_the_clock_and_the_assisted_flag),
        SERVER_TEST(the_time_limit_ends_the_round_and_a_pause_holds_it),
        SERVER_TEST(a_team_shares_one_game),
        SERVER_TEST(there_are_sixty_four_seats),
        SERVER_TEST(a_scene_with_no_goal_cannot_be_raced),
        SERVER_TEST(a_teacher_keeps_the_room_while_away_and_gets_every_round),
        SERVER_TEST(hidden_boards_are_for_the_owner_alone),
        SERVER_TEST(the_boards_that_are_shown_again_count_as_the_owners_output),
        SERVER_TEST(a_win_whose_commit_fails_is_won_again_and_listed_once),
        SERVER_TEST(unaided_wins_come_first_and_then_cost_or_time_as_the_owner_chooses),
        SERVER_TEST(a_restart_drops_the_cost_so_far_but_not_the_time),
        SERVER_TEST(racers_who_are_level_share_a_rank_before_they_win),
        SERVER_TEST(progress_is_the_share_of_the_best_cost_that_is_behind_you),
        SERVER_TEST(progress_in_an_unsolvable_puzzle_counts_the_figures_that_are_across_now),
        SERVER_TEST(the_best_cost_is_stored_with_the_round_and_follows_the_scene),
        SERVER_TEST(a_round_waits_a_while_for_the_solver_and_then_goes_on_without_it),
        SERVER_TEST(a_round_that_was_loaded_without_its_best_cost_ends_once_that_is_known),
        SERVER_TEST(a_map_seen_as_a_spectator_marks_the_next_round_of_the_whole_team),
        SERVER_TEST(help_in_a_round_that_was_given_up_marks_the_next_one),
        SERVER_TEST(those_who_have_finished_may_read_the_review_and_help_stays_with_its_scene),
        SERVER_TEST(with_hints_off_the_map_is_refused_between_rounds),
        SERVER_TEST(a_map_that_is_read_after_finishing_marks_the_rematch_and_nothing_else),
        SERVER_TEST(only_quick_pauses_by_a_steered_games_own_players_count),
        SERVER_TEST(stopping_a_steered_game_by_disconnecting_counts_as_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
