/* How a room adds its wins to its commits. */
#include "common/replay/replay.h"
#include "server/room/tick/speed.h"
#include "tests/unit/support/fake_server.h"

static const WinList *wins_being_written(void) {
    assert_int_equal(fake.server.commits.writing.commits.count, 1);
    return &fake.server.commits.writing.commits.items[0].wins;
}

static Client *start_winning_move(void) {
    Client *ann = enter("Ann", false);
    char moves[] = PRIESTS_SOLUTION, *last = strrchr(moves, ';');
    *last = 0;
    make_moves(ann, moves);
    move(ann, last + 1);
    tick(1);
    return ann;
}

/* Lets each commit succeed until the one that has the win. */
static void stall_at_the_win(const Client *client) {
    fake.disk = DISK_STALLS;
    for (int ticks = 0; game_status(game_of(client)) != STATUS_WON; ticks++) {
        assert_true(ticks < 1000);
        if (fake.server.commits.is_writing) finish_write(true);
        tick(1);
    }
}

TEST(a_win_is_in_the_commit_that_announces_it_with_its_whole_log) {
    Client *ann = start_winning_move();
    stall_at_the_win(ann);
    assert_int_equal(ann->state.state.status, STATUS_PLAYING);
    assert_int_equal(wins_being_written()->count, 1);
    Replay replay;
    Error err;
    assert_true(replay_read(buffer_bytes(&wins_being_written()->items[0].replay), &replay, &err));
    assert_bytes_equal(buffer_bytes(&replay.log), buffer_bytes(&game_of(ann)->log));
    replay_free(&replay);

    command_of_type(ann, MSG_RESTART);
    finish_write(true);
    assert_int_equal(ann->state.state.status, STATUS_WON);
    tick(1);
    assert_int_equal(wins_being_written()->count, 0);
}

TEST(a_win_that_cannot_be_stored_is_won_again_once) {
    Client *ann = start_winning_move();
    stall_at_the_win(ann);
    finish_write(false);
    assert_int_equal(game_status(game_of(ann)), STATUS_PLAYING);
    stall_at_the_win(ann);
    assert_int_equal(wins_being_written()->count, 1);
    finish_write(true);
    command_of_type(ann, MSG_RESTART);
    tick(1);
    assert_int_equal(wins_being_written()->count, 0);
}

TEST(a_win_whose_log_has_stopped_is_stored_unranked) {
    Client *ann = start_winning_move();
    game_of(ann)->is_unlogged = true;
    stall_at_the_win(ann);
    const Win *win = &wins_being_written()->items[0];
    assert_int_equal(win->best_rank, RANK_TOO_LONG);
    assert_int_equal(win->replay.size, 0);
    assert_true(win->winners.items[0].is_credited);
}

/* Runs ticks that each take `ms`. In every `skip_every` of them, the room's game stands still. */
static void run_room(const Client *client, int ticks, uint64_t ms, int skip_every) {
    for (int i = 1; i <= ticks; i++) {
        room_measure_speed(room_of(client), fake.settings.tick_rate, fake.server.now_ms);
        if (!skip_every || i % skip_every != 0) game_step(game_of(client));
        pass_time(ms);
    }
}

static Rank rank_of_win(const Client *client) {
    stall_at_the_win(client);
    return wins_being_written()->items[0].best_rank;
}

static Client *start_game(void) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "board devil");
    return ann;
}

TEST(a_game_whose_ticks_are_often_skipped_is_slowed_until_it_restarts) {
    Client *ann = start_game();
    run_room(ann, 1000, 20, 100);
    assert_false(game_of(ann)->was_slowed);
    run_room(ann, 300, 20, 3);
    assert_true(game_of(ann)->was_slowed);
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    assert_false(game_of(ann)->was_slowed);
}

TEST(a_server_that_cannot_keep_up_slows_a_game_but_a_stall_or_a_pause_does_not) {
    Client *ann = start_game();
    run_room(ann, 2, 5000, 0);
    assert_string_equal(run_action_of_type(ann, MSG_PAUSE), "ok");
    tick(500);
    assert_string_equal(run_action_of_type(ann, MSG_RESUME), "ok");
    tick(2);
    assert_false(game_of(ann)->was_slowed);
    run_room(ann, 150, 33, 0);
    assert_true(game_of(ann)->was_slowed);
}

TEST(a_moment_at_a_low_tick_rate_makes_a_win_unranked) {
    Client *ann = start_winning_move();
    fake.settings.tick_rate = TICKS_PER_SECOND - 1;
    tick(1);
    fake.settings.tick_rate = TICKS_PER_SECOND;
    assert_int_equal(rank_of_win(ann), RANK_SLOWED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_win_is_in_the_commit_that_announces_it_with_its_whole_log),
        SERVER_TEST(a_win_that_cannot_be_stored_is_won_again_once),
        SERVER_TEST(a_win_whose_log_has_stopped_is_stored_unranked),
        SERVER_TEST(a_game_whose_ticks_are_often_skipped_is_slowed_until_it_restarts),
        SERVER_TEST(a_server_that_cannot_keep_up_slows_a_game_but_a_stall_or_a_pause_does_not),
        SERVER_TEST(a_moment_at_a_low_tick_rate_makes_a_win_unranked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
