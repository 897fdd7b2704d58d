/* A class's game over more time, and more wins, than a test of the real server can wait for. */
#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/classes/classroom.h"
#include "server/room/lifecycle.h"
#include "tests/unit/support/fake_server.h"

enum { MINUTE = 60 * TICKS_PER_SECOND };

/* The fake database holds no classes, so this puts a class and its one game in memory. */
static Client *begin_homework(void) {
    Server *server = &fake.server;
    Client *client = new_client("Ann");
    SavedClass saved = {.id = 1, .settings = DEFAULT_CLASS_SETTINGS};
    assert_true(LIST_PUSH(saved.pupils, ((Pupil){1, "Ann", "Brave Otter", .is_waiting = false})));
    assert_true(LIST_PUSH(saved.assignments, ((Assignment){.id = 1, .lesson = 1})));
    assert_true(LIST_PUSH(saved.devices, ((Device){.id = 1, .pupil = 1})));
    assert_true(classroom_admit(classroom_update(&server->classes, &saved), client->session, 1));

    Work work = {1, .history.effort = {.pupil = 1, .assignment = 1}};
    RoomLoad load = {.name = work_room_name(work_id(&work))};
    assert_true(work_write(&work, &load.stored.work));
    Scene *scene = catalog_open(&server->catalog, bytes_of_text(DEFAULT_SCENE), &(Error){0});
    assert_true(LIST_PUSH(server->rooms, room_create_for_work(&load, scene, server->services)));
    scene_release(scene);
    send_to_server(client, (Message){MSG_JOIN, .join = {.assignment = 1}});
    tick(1);
    return client;
}

static uint32_t minutes_worked(const Client *client) {
    return room_of(client)->saved.work->history.effort.ticks / MINUTE;
}

TEST(a_window_that_is_left_open_counts_for_two_minutes) {
    Client *ann = begin_homework();
    make_moves(ann, "cross 1 devil");
    tick(5 * MINUTE);
    assert_int_equal(minutes_worked(ann), MAX_IDLE_SECONDS / 60);
    assert_int_equal(room_of(ann)->saved.work->stalled_ticks / MINUTE, 5);
    make_moves(ann, "cross 1 devil");
    tick(MINUTE);
    assert_int_equal(minutes_worked(ann), MAX_IDLE_SECONDS / 60 + 1);
}

TEST(a_slow_game_counts_all_its_time_and_still_has_a_replay) {
    Client *ann = begin_homework();
    for (uint32_t minute = 0; minute < 32; minute++) {
        make_moves(ann, "cross 1 devil");
        tick(MINUTE);
    }
    assert_int_equal(minutes_worked(ann), 32);
    assert_false(game_of(ann)->is_unlogged);
    assert_true(replay_within_limits(game_of(ann)));
    assert_log_leads_to_state(game_of(ann), true);
}

TEST(a_long_run_of_better_late_wins_never_displaces_the_win_on_time) {
    enum { DUE = 1000, WINS = 3 * MAX_KEPT_WINS, FIRST_COST = 100 };
    const Assignment homework = {.due = DUE};
    MarkHistory history = {0};
    for (uint32_t i = 0; i < WINS; i++) {
        Mark win = {.is_solved = true, .cost = FIRST_COST - i, .won_at = DUE - 1 + i};
        assert_true(mark_history_add(&history, &win, &homework));
        assert_false(mark_history_add(&history, &win, &homework));
    }
    assert_int_equal(mark_history_result(&history, &homework).cost, FIRST_COST - 1);
    assert_int_equal(mark_history_result(&history, &(Assignment){0}).cost, FIRST_COST - WINS + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_window_that_is_left_open_counts_for_two_minutes),
        SERVER_TEST(a_slow_game_counts_all_its_time_and_still_has_a_replay),
        cmocka_unit_test(a_long_run_of_better_late_wins_never_displaces_the_win_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
