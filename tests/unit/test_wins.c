/* How a room adds its wins to its commits. */
#include "common/replay/replay.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_win_is_in_the_commit_that_announces_it_with_its_whole_log),
        SERVER_TEST(a_win_that_cannot_be_stored_is_won_again_once),
        SERVER_TEST(a_win_whose_log_has_stopped_is_stored_unranked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
