/* Undo, hints, reviews, maps and showing the solution, as a room provides them. */
#include "client/core/text/hints.h"
#include "server/room/persist/commit.h"
#include "tests/unit/support/fake_server.h"

#define LOSING_MOVE "cross 2 priests"

static const ClientGame *seen(const Client *client) {
    return client_room_game(&client->room);
}

static uint32_t turns_made(const Client *client) {
    return game_turns(game_of(client));
}

static void assert_review(const Client *client, const char *expected) {
    Buffer text = {0};
    describe_review(client->room.scene, &client->room.hints.review, seen(client)->status, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void follow_hint(Client *client) {
    Buffer frame = {0};
    buffer_append(&frame, buffer_bytes(&client->room.hints.hint.move));
    Message action;
    assert_true(client_hints_read_move(client->room.scene, &frame, &action));
    assert_string_equal(run_action(client, action), "ok");
    buffer_free(&frame);
}

TEST(undo_and_redo_go_by_whole_crossings) {
    Client *ann = enter("Ann", false);
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "nothing_to_undo");
    assert_false(seen(ann)->assisted);
    make_moves(ann, "cross 2 devils;cross devil;cross 2 devils");
    assert_string_equal(run_action_of_type(ann, MSG_REDO), "nothing_to_redo");
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_true(turns_made(ann) == 1 && seen(ann)->undos == 1 && seen(ann)->redos == 2);
    assert_true(seen(ann)->assisted);
    assert_string_equal(run_action_of_type(ann, MSG_REDO), "ok");
    assert_int_equal(game_score(game_of(ann)).cost, 2);
    make_moves(ann, "cross devil");
    assert_string_equal(run_action_of_type(ann, MSG_REDO), "nothing_to_redo");
    assert_log_leads_to_state(game_of(ann), false);
}

TEST(undo_waits_for_the_boat_and_gives_no_time_back) {
    Client *ann = enter("Ann", false);
    uint32_t crossing = move(ann, "cross 2 devils");
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "busy");
    await_outcome(ann, crossing);
    uint32_t left = game_ticks_left(game_of(ann));
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_true(game_ticks_left(game_of(ann)) <= left);
}

TEST(undo_takes_back_a_loss) {
    Client *ann = enter("Ann", false);
    make_moves(ann, LOSING_MOVE);
    assert_int_equal(seen(ann)->status, STATUS_LOST);
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    make_moves(ann, PRIESTS_SOLUTION);
    assert_true(seen(ann)->status == STATUS_WON && seen(ann)->assisted);
    assert_int_equal(game_score(game_of(ann)).cost, 11);
    assert_log_leads_to_state(game_of(ann), false);
}

TEST(undo_after_a_timeout_removes_the_clock_wherever_the_boat_was) {
    for (uint32_t spare = 1; spare < 120; spare += 9) {
        Client *ann = enter("Ann", false);
        make_moves(ann, "cross 2 devils");
        tick(game_ticks_left(game_of(ann)) - spare);
        move(ann, "cross devil");
        tick(spare + 1);
        assert_int_equal(seen(ann)->clock, CLOCK_EXPIRED);
        assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
        Hint hint = ann->room.hints.hint;
        assert_int_equal(hint.undos, 1);
        assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
        assert_true(seen(ann)->status == STATUS_PLAYING && seen(ann)->clock == CLOCK_NONE);
        assert_string_equal(run_action_of_type(ann, MSG_WAIT), "ok");
        assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
        assert_int_equal(ann->room.hints.hint.cost_left, hint.cost_left);
        assert_log_leads_to_state(game_of(ann), false);
        assert_int_equal(fake_server_teardown(NULL) + fake_server_setup(NULL), 0);
    }
}

TEST(undo_reverts_a_restart_even_after_a_second_restart) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    make_moves(ann, "cross 2 devils;cross devil");
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    assert_true(turns_made(ann) == 0 && seen(ann)->undos == 1);
    assert_string_equal(run_action_of_type(bob, MSG_UNDO), "not_owner");
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_true(turns_made(ann) == 2 && seen(bob)->undos == 2 && seen(bob)->assisted);
    assert_log_leads_to_state(game_of(ann), false);
}

TEST(a_failed_commit_keeps_the_undo_history_and_the_game_before_a_restart) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils;cross devil");
    run_action_of_type(ann, MSG_RESTART);
    fake.disk = DISK_FAILS;
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "storage");
    assert_int_equal(turns_made(ann), 0);
    fake.disk = DISK_WORKS;
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_UNDO), "ok");
    assert_int_equal(turns_made(ann), 1);
}

TEST(a_deferred_hint_fails_if_the_assisted_flag_cannot_be_stored) {
    Client *ann = enter("Ann", false);
    uint32_t hint = command_of_type(ann, MSG_HINT);
    command(ann, (Message){MSG_SAY, .say = {bytes_of_text("Hmm")}});
    room_commit(room_of(ann));
    fake.disk = DISK_FAILS;
    assert_string_equal(outcome_after_tick(ann, hint), "storage");
    fake.disk = DISK_WORKS;
    tick(2);
    assert_false(game_of(ann)->assisted);
}

TEST(following_hints_wins_at_the_stated_cost) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross devil;cross devil");
    assert_false(seen(ann)->assisted);
    for (uint32_t left = 11; left > 0; left--) {
        assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
        assert_int_equal(ann->room.hints.hint.cost_left, left);
        follow_hint(ann);
    }
    assert_true(seen(ann)->status == STATUS_WON && seen(ann)->assisted);
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "game_over");
    assert_log_leads_to_state(game_of(ann), false);
}

TEST(after_a_loss_a_hint_says_how_far_to_undo) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils;cross devil;" LOSING_MOVE);
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "ok");
    const Hint *hint = &ann->room.hints.hint;
    assert_true(hint->undos == 1 && hint->cost_left == 9 && hint->move.size == 0);
}

TEST(a_puzzle_with_no_solution_says_so_and_gives_no_help) {
    Client *ann = new_client("Ann");
    upload(ann, "'cast':[{'role':'a','count':2}],'boat':{'seats':1}");
    join(ann, "main", false);
    tick(1);
    assert_string_equal(run_action_of_type(ann, MSG_HINT), "unsolvable");
    assert_string_equal(run_action(ann, (Message){MSG_SHOW, .show = {true}}), "unsolvable");
    assert_false(seen(ann)->assisted);
}

TEST(a_review_names_the_first_move_that_was_not_optimal) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils");
    assert_string_equal(run_action_of_type(ann, MSG_REVIEW), "not_over");
    make_moves(ann, "cross 2 devils;" PRIESTS_SOLUTION);
    assert_string_equal(run_action_of_type(ann, MSG_REVIEW), "ok");
    assert_review(
        ann,
        "That cost 13, and the best possible is 11. Move 2 was the first to go astray: it sent 2 "
        "devils to the near bank, where a best solution sent 1 devil to the near bank.");
    assert_false(seen(ann)->assisted);
}

TEST(show_me_finishes_the_game_from_where_it_stands_and_can_be_stopped) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross devil;cross devil");
    assert_string_equal(run_action(ann, (Message){MSG_SHOW, .show = {true}}), "ok");
    assert_true(seen(ann)->showing && seen(ann)->assisted && seen(ann)->clock == CLOCK_NONE);
    assert_string_equal(run_action_of_type(ann, MSG_SHOW), "ok");
    tick(1000);
    assert_true(turns_made(ann) == 3 && !seen(ann)->showing);
    command(ann, (Message){MSG_SHOW, .show = {true}});
    tick(2000);
    assert_true(seen(ann)->status == STATUS_WON && !seen(ann)->showing && turns_made(ann) == 13);
    command(ann, (Message){MSG_SHOW, .show = {true}});
    tick(2000);
    assert_true(seen(ann)->status == STATUS_WON && turns_made(ann) == 11);
    assert_log_leads_to_state(game_of(ann), false);
}

TEST(a_map_marks_the_game_as_assisted_until_it_is_won) {
    Client *ann = enter("Ann", false), *eve = enter("Eve", true);
    make_moves(ann, "cross 2 devils");
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "ok");
    assert_true(eve->room.hints.path.size > 0 && ann->room.hints.path.size == 0);
    assert_false(seen(ann)->assisted);
    assert_string_equal(run_action_of_type(ann, MSG_MAP), "ok");
    assert_true(seen(ann)->assisted);
    run_action_of_type(ann, MSG_RESTART);
    make_moves(ann, PRIESTS_SOLUTION);
    assert_string_equal(run_action_of_type(ann, MSG_MAP), "ok");
    assert_false(seen(ann)->assisted);
}

TEST(help_is_refused_to_spectators_and_when_it_is_turned_off) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false), *eve = enter("Eve", true);
    make_moves(bob, LOSING_MOVE);
    assert_string_equal(run_action_of_type(eve, MSG_HINT), "spectator");
    assert_string_equal(run_action_of_type(eve, MSG_UNDO), "spectator");
    Message off = {MSG_ALLOW,
                   .allow = {.chat = SWITCH_OFF, .hints = SWITCH_OFF, .undo = SWITCH_OFF}};
    assert_string_equal(run_action(bob, off), "not_owner");
    assert_string_equal(run_action(ann, off), "ok");
    const Message forbidden[] = {{.type = MSG_UNDO},
                                 {.type = MSG_REDO},
                                 {.type = MSG_HINT},
                                 {.type = MSG_REVIEW},
                                 {.type = MSG_MAP},
                                 {MSG_SHOW, .show = {true}},
                                 {MSG_SAY, .say = {bytes_of_text("psst")}}};
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        assert_string_equal(run_action(bob, forbidden[i]), "not_allowed");
    assert_false(seen(bob)->assisted);
}

TEST(only_the_last_thousand_crossings_can_be_undone) {
    Client *ann = new_client("Ann");
    upload(ann, "'cast':[{'role':'monk','count':2}],'boat':{'seats':2}");
    join(ann, "main", false);
    tick(1);
    for (int i = 0; i < MAX_UNDO_TURNS + 4; i++) make_moves(ann, "cross monk");
    assert_int_equal(seen(ann)->undos, MAX_UNDO_TURNS);
    make_moves(ann, "cross 2 monks");
    assert_string_equal(run_action_of_type(ann, MSG_REVIEW), "ok");
    assert_review(ann, "That cost 1005, and the best possible is 1. It had gone astray by move 5.");
}

TEST(a_map_is_not_sent_to_a_client_that_has_changed_rooms) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    uint32_t asked = command_of_type(ann, MSG_MAP);
    tick(1);
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    send_to_server(ann, (Message){MSG_JOIN, .join = {.room = bytes_of_text("other"),
                                                     .scene = bytes_of_text("sphere"),
                                                     .create = true}});
    fake.disk = DISK_WORKS;
    finish_write(true);
    assert_string_equal(await_outcome(ann, asked), "not_in_room");
    assert_null(strstr(take_received(ann), "trail"));
}

TEST(help_with_a_game_that_is_replaced_in_the_same_tick_is_stale) {
    Client *ann = enter("Ann", false);
    uint32_t asked = command_of_type(ann, MSG_MAP);
    command(ann, (Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text("sphere")}});
    assert_string_equal(outcome_after_tick(ann, asked), "stale");
    assert_null(strstr(take_received(ann), "trail"));
}

static void set_watching(Client *client, bool on) {
    assert_string_equal(run_action(client, (Message){MSG_SPECTATE, .spectate = {on}}), "ok");
}

TEST(a_spectators_map_marks_the_game_in_which_they_next_take_a_seat) {
    Client *ann = enter("Ann", false), *eve = enter("Eve", true);
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "ok");
    run_action_of_type(ann, MSG_RESTART);
    send_to_server(eve, (Message){.type = MSG_LEAVE});
    tick(1);
    assert_false(seen(ann)->assisted);
    join(eve, "main", false);
    tick(1);
    assert_true(seen(ann)->assisted && seen(eve)->assisted);
    assert_log_leads_to_state(game_of(ann), false);
    run_action_of_type(ann, MSG_RESTART);
    assert_false(seen(eve)->assisted);
}

TEST(giving_up_the_seat_to_read_the_map_or_a_review_is_still_help) {
    const MessageType aids[] = {MSG_MAP, MSG_REVIEW};
    Client *ann = enter("Ann", false);
    for (size_t i = 0; i < COUNT_OF(aids); i++) {
        make_moves(ann, LOSING_MOVE);
        set_watching(ann, true);
        assert_string_equal(run_action_of_type(ann, aids[i]), "ok");
        run_action_of_type(ann, MSG_RESTART);
        set_watching(ann, false);
        assert_true(seen(ann)->assisted);
        run_action_of_type(ann, MSG_RESTART);
        assert_false(seen(ann)->assisted);
    }
}

TEST(help_does_not_mark_a_game_that_is_won_but_waits_for_the_next) {
    Client *ann = enter("Ann", false), *eve = enter("Eve", true);
    run_action_of_type(eve, MSG_MAP);
    make_moves(ann, PRIESTS_SOLUTION);
    set_watching(eve, false);
    assert_false(seen(ann)->assisted);
    run_action_of_type(ann, MSG_RESTART);
    assert_true(seen(ann)->assisted);
}

TEST(a_spectator_gets_no_map_that_cannot_be_stored) {
    Client *eve = enter("Eve", true);
    fake.disk = DISK_FAILS;
    assert_string_equal(run_action_of_type(eve, MSG_MAP), "storage");
    fake.disk = DISK_WORKS;
    set_watching(eve, false);
    assert_false(seen(eve)->assisted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(undo_and_redo_go_by_whole_crossings),
        SERVER_TEST(undo_waits_for_the_boat_and_gives_no_time_back),
        SERVER_TEST(undo_takes_back_a_loss),
        SERVER_TEST(undo_after_a_timeout_removes_the_clock_wherever_the_boat_was),
        SERVER_TEST(undo_reverts_a_restart_even_after_a_second_restart),
        SERVER_TEST(a_failed_commit_keeps_the_undo_history_and_the_game_before_a_restart),
        SERVER_TEST(a_deferred_hint_fails_if_the_assisted_flag_cannot_be_stored),
        SERVER_TEST(following_hints_wins_at_the_stated_cost),
        SERVER_TEST(after_a_loss_a_hint_says_how_far_to_undo),
        SERVER_TEST(a_puzzle_with_no_solution_says_so_and_gives_no_help),
        SERVER_TEST(a_review_names_the_first_move_that_was_not_optimal),
        SERVER_TEST(show_me_finishes_the_game_from_where_it_stands_and_can_be_stopped),
        SERVER_TEST(a_map_marks_the_game_as_assisted_until_it_is_won),
        SERVER_TEST(help_is_refused_to_spectators_and_when_it_is_turned_off),
        SERVER_TEST(only_the_last_thousand_crossings_can_be_undone),
        SERVER_TEST(a_map_is_not_sent_to_a_client_that_has_changed_rooms),
        SERVER_TEST(help_with_a_game_that_is_replaced_in_the_same_tick_is_stale),
        SERVER_TEST(a_spectators_map_marks_the_game_in_which_they_next_take_a_seat),
        SERVER_TEST(giving_up_the_seat_to_read_the_map_or_a_review_is_still_help),
        SERVER_TEST(help_does_not_mark_a_game_that_is_won_but_waits_for_the_next),
        SERVER_TEST(a_spectator_gets_no_map_that_cannot_be_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
