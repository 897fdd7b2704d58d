/* No client hears of a change until it is stored, and a change that cannot be stored is rolled
 * back. */
#include "common/kinds/crossing/model/state.h"
#include "server/store/room_codec.h"
#include "tests/unit/support/fake_server.h"

#include <string.h>

static uint32_t change_scene(Client *client, const char *id) {
    return command(client, (Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(id)}});
}

static void assert_log_is_stored(const Client *client) {
    assert_bytes_equal(buffer_bytes(&stored_room(room_of(client))->games.items[0].game.log),
                       buffer_bytes(&game_of(client)->log));
}

TEST(messages_are_sent_only_after_the_commit_and_in_order) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", true);
    fake.disk = DISK_STALLS;
    move(ann, "board devil");
    tick(5);
    assert_string_equal(take_received(ann), "");
    assert_string_equal(take_received(bob), "");
    finish_write(true);
    assert_string_equal(take_received(ann), "did state answer");
    assert_string_equal(take_received(bob), "did state");
}

TEST(the_game_continues_during_a_slow_commit_and_later_messages_wait_for_it) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    move(ann, "board devil");
    tick(HOP_TICKS);
    uint32_t second = move(ann, "board devil");
    Client *bob = new_client("Bob");
    join(bob, "main", true);
    tick(1);
    finish_write(true);
    assert_string_equal(take_received(ann), "did state answer");
    assert_string_equal(take_received(bob), "welcome");
    assert_string_equal(outcome_after_tick(ann, second), "unanswered");
    finish_write(true);
    assert_string_equal(take_received(ann), "state did state member room answer");
    assert_string_equal(take_received(bob), "enter scene member member room state ready room");
    assert_string_equal(outcome(ann, second), "ok");
    assert_bytes_equal(buffer_bytes(&ann->view), buffer_bytes(&bob->view));
}

static void reconnect(Client *client) {
    disconnect_client(client);
    log_in(client);
    join(client, "main", false);
}

TEST(a_client_that_reconnects_during_a_commit_gets_the_full_state_before_its_answer) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    uint32_t number = move(ann, "board devil");
    tick(1);
    reconnect(ann);
    finish_write(true);
    fake.disk = DISK_WORKS;
    assert_string_equal(outcome_after_tick(ann, number), "ok");
    assert_string_equal(take_received(ann),
                        "welcome enter scene member room state ready room answer");
}

/* Makes the last move of a win, and stalls the commit that holds the win. */
static Win *stall_at_win(Client *client) {
    make_moves(client,
               "cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;"
               "cross priest, devil;cross 2 priests;cross devil;cross 2 devils;cross devil");
    move(client, "cross 2 devils");
    fake.disk = DISK_STALLS;
    for (int ticks = 0; ticks < 10 * TICKS_PER_SECOND; ticks++) {
        tick(1);
        if (!fake.server.commits.is_writing) continue;
        const WinList *wins = &fake.server.commits.writing.commits.items[0].wins;
        if (wins->count > 0) return wins->items;
        finish_write(true);
    }
    fail_msg("the game was not won");
    return NULL;
}

TEST(a_client_that_reconnects_while_its_win_is_committed_gets_the_ranking) {
    Client *ann = enter("Ann", false);
    stall_at_win(ann)->has_ranks = true;
    take_received(ann);
    reconnect(ann);
    finish_write(true);
    fake.disk = DISK_WORKS;
    tick(1);
    assert_non_null(strstr(take_received(ann), "state ready ranking"));
    reconnect(ann);
    tick(1);
    assert_non_null(strstr(take_received(ann), "state ranking ready"));
}

TEST(receipts_commit_with_the_change) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    uint32_t taken = move(ann, "cross 2 devils"), refused = move(ann, "sail");
    tick(1);
    SavedRoom change;
    assert_true(saved_room_decode(&fake.server.commits.writing.commits.items[0].change, &change));
    const SavedMember *member = &change.members.items[0];
    assert_true(keys_equal(&member->key, &ann->session->key));
    assert_int_equal(member->client_instance, ann->run);
    assert_int_equal(member->receipts[taken].number, taken);
    assert_string_equal(member->receipts[taken].reason, "");
    assert_int_equal(member->receipts[refused].number, refused);
    assert_string_equal(member->receipts[refused].reason, "busy");
    assert_true(change.games.items[0].game.log.size > 0);
    saved_room_free(&change);
}

TEST(the_stored_log_equals_the_live_log) {
    Client *ann = enter("Ann", false);
    for (int game = 0; game < 2; game++) {
        for (int i = 0; i < 3; i++) {
            move(ann, "cross devil");
            tick(60);
            assert_log_is_stored(ann);
        }
        assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_RESTART)), "ok");
        assert_log_is_stored(ann);
    }
}

TEST(a_failed_commit_restores_the_stored_state) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    for (int change = 0; change < 4; change++) {
        fake.disk = DISK_WORKS;
        assert_string_equal(
            outcome_after_tick(ann, move(ann, change % 2 ? "land devil" : "board devil")), "ok");
        tick(HOP_TICKS - 1);
        uint64_t hash = game_hash(game_of(ann));
        uint32_t epoch = ann->state.state.epoch;
        take_received(bob);
        fake.disk = DISK_FAILS;
        uint32_t number = change == 0   ? move(ann, "sail")
                          : change == 1 ? command_of_type(ann, MSG_PAUSE)
                          : change == 2 ? command_of_type(ann, MSG_RESTART)
                                        : change_scene(ann, "four-priests");
        assert_string_equal(outcome_after_tick(ann, number), "storage");
        assert_int_equal(game_hash(game_of(ann)), hash);
        assert_log_is_stored(ann);
        assert_string_equal(take_received(bob),
                            "enter scene member member room state ready notice");
        assert_string_equal(bob->scene, DEFAULT_SCENE);
        assert_int_equal(bob->state.state.epoch, epoch);
        assert_int_equal(bob->state.state.status, STATUS_PLAYING);
    }
}

TEST(a_failed_commit_also_fails_the_commands_that_followed_it) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    uint32_t first = move(ann, "board devil");
    tick(HOP_TICKS);
    uint32_t second = move(ann, "sail");
    finish_write(false);
    assert_string_equal(outcome(ann, first), "storage");
    assert_string_equal(outcome(ann, second), "storage");
    assert_false(game_of(ann)->started);
}

TEST(each_room_in_a_group_has_its_own_result) {
    Client *ann = enter("Ann", false), *bob = new_client("Bob");
    join(bob, "other", false);
    tick(1);
    fake.disk = DISK_STALLS;
    uint32_t rejected = move(ann, "board devil"), accepted = move(bob, "board devil");
    tick(1);
    assert_int_equal(fake.server.commits.writing.commits.count, 2);
    fake.server.commits.writing.commits.items[0].failure = "the database rejected this room";
    finish_write(true);
    assert_string_equal(outcome(ann, rejected), "storage");
    assert_string_equal(outcome(bob, accepted), "ok");
    assert_log_is_stored(ann);
    assert_log_is_stored(bob);
}

TEST(a_kicked_member_stays_until_the_kick_is_stored) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", true);
    Message kick = {MSG_KICK, .kick = {bob->id}};
    fake.disk = DISK_FAILS;
    assert_string_equal(outcome_after_tick(ann, command(ann, kick)), "storage");
    fake.disk = DISK_STALLS;
    move(ann, "board devil");
    tick(1);
    uint32_t number = command(ann, kick);
    finish_write(true); /* This commit began before the kick. */
    tick(3);
    assert_non_null(bob->session->member);
    fake.disk = DISK_WORKS;
    finish_write(true);
    assert_string_equal(await_outcome(ann, number), "ok");
    assert_null(bob->session->member);
}

TEST(a_room_that_was_never_stored_goes_back_to_its_first_scene) {
    fake.disk = DISK_FAILS;
    Client *ann = enter("Ann", false);
    assert_string_equal(outcome_after_tick(ann, change_scene(ann, "four-priests")), "storage");
    assert_string_equal(ann->scene, DEFAULT_SCENE);
}

TEST(a_stored_cross_still_ends_after_later_commits_fail) {
    Client *ann = enter("Ann", false);
    uint32_t cross = move(ann, "cross 2 devils");
    tick(20);
    fake.disk = DISK_FAILS;
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_RESTART)), "storage");
    tick(30);
    assert_string_equal(outcome(ann, cross), "unanswered");
    fake.disk = DISK_WORKS;
    tick(100);
    assert_string_equal(outcome(ann, cross), "ok");
    assert_int_equal(((const CrossingState *)game_of(ann)->state)->boat, LANDING_FAR);
}

TEST(someone_who_left_during_a_failed_commit_is_still_answered) {
    Client *ann = enter("Ann", false);
    uint32_t cross = move(ann, "cross devil");
    tick(HOP_TICKS + TRIP_TICKS - 1);
    fake.disk = DISK_STALLS;
    tick(1);
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    finish_write(false);
    assert_string_equal(outcome_after_tick(ann, cross), "not_in_room");
}

TEST(a_wait_ends_however_often_its_commit_fails) {
    Client *ann = enter("Ann", false);
    uint32_t wait = command(ann, (Message){MSG_WAIT, .wait = {.ticks = 2}});
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_LOOK)), "ok");
    fake.disk = DISK_FAILS;
    for (int i = 0; i < 3; i++)
        assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_RESTART)), "storage");
    assert_string_equal(outcome_after_tick(ann, wait), "ok");
}

TEST(giving_up_a_seat_survives_a_rollback) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_FAILS;
    move(ann, "board devil");
    assert_string_equal(
        outcome_after_tick(ann, command(ann, (Message){MSG_SPECTATE, .spectate = {true}})), "ok");
    assert_int_equal(ann->part, PART_SPECTATOR);
}

TEST(a_failing_disk_is_tried_once_a_second_and_not_every_tick) {
    Client *ann = enter("Ann", false);
    move(ann, "board devil");
    tick(HOP_TICKS + 2 * TICKS_PER_SECOND);
    fake.disk = DISK_FAILS;
    take_received(ann);
    tick(2 * TICKS_PER_SECOND - 1);
    assert_string_equal(take_received(ann), "enter scene member room state ready notice room");
}

static Client *enter_scene(const char *scene) {
    Client *client = new_client("Ann");
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text("main"),
                                                        .create = true,
                                                        .scene = bytes_of_text(scene)}});
    tick(1);
    return client;
}

TEST(motion_is_saved_within_five_seconds_and_goes_on_when_it_cannot_be) {
    Client *ann = enter_scene("solar-system");
    for (int i = 0; i < 20 * TICKS_PER_SECOND; i++) {
        tick(1);
        const Game *saved = &stored_room_at(0)->games.items[0].game;
        assert_true(game_of(ann)->tick - saved->tick < 4 * TICKS_PER_SECOND);
    }
    fake.disk = DISK_FAILS;
    tick(20 * TICKS_PER_SECOND);
    assert_int_equal(game_of(ann)->tick, 1 + 40 * TICKS_PER_SECOND);
}

TEST(the_end_of_a_realtime_game_is_not_announced_unless_it_is_stored) {
    Client *ann = new_client("Ann");
    Buffer file =
        with_double_quotes("{'format':1,'kind':'arena','id':'brief','time_limit':1,'player':{'"
                           "controller':'instant'},'gems':[{'at':[9,0,9]}]}");
    send_to_server(ann, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    buffer_free(&file);
    join(ann, "main", false);
    assert_string_equal(ann->not_joined, "");
    game_of(ann)->started = true;
    tick(1);
    fake.disk = DISK_FAILS;
    for (int i = 0; i < 3 * TICKS_PER_SECOND; i++) {
        tick(1);
        assert_int_equal(ann->state.state.status, STATUS_PLAYING);
    }
    assert_string_equal(ann->notice, "storage");
    fake.disk = DISK_WORKS;
    tick(TICKS_PER_SECOND);
    assert_int_equal(ann->state.state.status, STATUS_LOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(messages_are_sent_only_after_the_commit_and_in_order),
        SERVER_TEST(the_game_continues_during_a_slow_commit_and_later_messages_wait_for_it),
        SERVER_TEST(a_client_that_reconnects_during_a_commit_gets_the_full_state_before_its_answer),
        SERVER_TEST(a_client_that_reconnects_while_its_win_is_committed_gets_the_ranking),
        SERVER_TEST(receipts_commit_with_the_change),
        SERVER_TEST(the_stored_log_equals_the_live_log),
        SERVER_TEST(a_failed_commit_restores_the_stored_state),
        SERVER_TEST(a_failed_commit_also_fails_the_commands_that_followed_it),
        SERVER_TEST(each_room_in_a_group_has_its_own_result),
        SERVER_TEST(a_kicked_member_stays_until_the_kick_is_stored),
        SERVER_TEST(a_room_that_was_never_stored_goes_back_to_its_first_scene),
        SERVER_TEST(a_stored_cross_still_ends_after_later_commits_fail),
        SERVER_TEST(someone_who_left_during_a_failed_commit_is_still_answered),
        SERVER_TEST(a_wait_ends_however_often_its_commit_fails),
        SERVER_TEST(giving_up_a_seat_survives_a_rollback),
        SERVER_TEST(a_failing_disk_is_tried_once_a_second_and_not_every_tick),
        SERVER_TEST(motion_is_saved_within_five_seconds_and_goes_on_when_it_cannot_be),
        SERVER_TEST(the_end_of_a_realtime_game_is_not_announced_unless_it_is_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
