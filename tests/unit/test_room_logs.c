/* The logs that rooms keep for replays, and the limits at which logging stops. */
#include "common/game/action_log.h"
#include "common/replay/verifier.h"
#include "tests/unit/support/fake_server.h"

static Client *enter_scene(const char *name, const char *scene) {
    Client *client = new_client(name);
    send_to_server(client,
                   (Message){MSG_JOIN, .join = {bytes_of_text(scene), .create = true,
                                                .scene = bytes_of_text(scene), .practice = true}});
    tick(1);
    return client;
}

/* Returns the number of hashes in the log. */
static uint32_t assert_verifies(Game *game) {
    Buffer file = {0};
    Replay replay;
    Verifier verifier;
    assert_true(replay_write(game, &(ReplayHeader){0}, &file));
    assert_true(replay_read(buffer_bytes(&file), &replay, &(Error){0}));
    assert_true(verifier_init(&verifier, &replay));
    while (verifier.status == VERIFY_RUNNING) verifier_step(&verifier);
    assert_int_equal(verifier.status, VERIFY_VALID);
    uint32_t checks = 0;
    LogEntry entry;
    for (Bytes log = buffer_bytes(&replay.log); log.size > 0 && action_log_read(&log, &entry);)
        checks += entry.action.type == MSG_CHECK;
    verifier_free(&verifier);
    replay_free(&replay);
    buffer_free(&file);
    return checks;
}

TEST(a_game_is_hashed_each_second_of_play_and_at_its_end) {
    Client *ann = enter("Ann", false);
    tick(3 * TICKS_PER_SECOND - game_of(ann)->tick);
    assert_int_equal(assert_verifies(game_of(ann)), 0);
    make_moves(ann, PRIESTS_SOLUTION);
    tick(200);
    uint32_t played = game_of(ann)->ticks_played;
    assert_int_equal(assert_verifies(game_of(ann)),
                     (played + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
}

TEST(steps_while_paused_are_hashed_too) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "board devil");
    assert_string_equal(run_action_of_type(ann, MSG_PAUSE), "ok");
    for (int i = 0; i < TICKS_PER_SECOND; i++)
        assert_string_equal(run_action_of_type(ann, MSG_STEP), "ok");
    assert_int_equal(assert_verifies(game_of(ann)), 1);
}

TEST(hashes_go_back_with_the_log_when_a_commit_fails) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils");
    tick(60);
    fake.disk = DISK_FAILS;
    assert_string_equal(await_outcome(ann, move(ann, "cross devil")), "storage");
    fake.disk = DISK_WORKS;
    tick(120);
    assert_true(assert_verifies(game_of(ann)) >= 3);
}

static void assert_stops_at(Client *ann, uint32_t *ticks, uint32_t limit) {
    Client *bob = enter_scene("Bob", "long-bridge");
    *ticks = limit - 1;
    tick(1);
    assert_string_equal(ann->notice, "");
    assert_true(game_of(ann)->log.size > 0);
    tick(1);
    assert_string_equal(ann->notice, "not_ranked");
    assert_string_equal(bob->notice, "");
    assert_int_equal(game_of(ann)->log.capacity, 0);
    assert_false(replay_write(game_of(ann), &(ReplayHeader){0}, &(Buffer){0}));
    make_moves(ann, "cross 2 devils");
    assert_int_equal(stored_room(room_of(ann))->games.items[0].game.log.size, 0);

    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    make_moves(ann, PRIESTS_SOLUTION);
    assert_verifies(game_of(ann));
}

TEST(a_log_is_dropped_after_thirty_minutes_of_play) {
    Client *ann = enter_scene("Ann", "priests-and-devils");
    make_moves(ann, "board devil");
    tick(TICKS_PER_SECOND);
    assert_stops_at(ann, &game_of(ann)->ticks_played, 30 * 60 * TICKS_PER_SECOND);
}

TEST(a_log_is_dropped_after_four_hours_of_waiting) {
    Client *ann = enter_scene("Ann", "priests-and-devils");
    assert_stops_at(ann, &game_of(ann)->tick, 4 * 3600 * TICKS_PER_SECOND);
}

TEST(no_sandbox_keeps_a_log) {
    const char *const sandboxes[] = {"solar-system", "forces", "transforms", "parabola", "sphere"};
    for (size_t i = 0; i < COUNT_OF(sandboxes); i++) {
        Client *ann = enter_scene("Ann", sandboxes[i]);
        assert_true(game_of(ann)->seated[0]);
        assert_int_equal(game_of(ann)->log.size, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_game_is_hashed_each_second_of_play_and_at_its_end),
        SERVER_TEST(steps_while_paused_are_hashed_too),
        SERVER_TEST(hashes_go_back_with_the_log_when_a_commit_fails),
        SERVER_TEST(a_log_is_dropped_after_thirty_minutes_of_play),
        SERVER_TEST(a_log_is_dropped_after_four_hours_of_waiting),
        SERVER_TEST(no_sandbox_keeps_a_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
