/* A room that was stored under older rules plays on by them, until its games start afresh. */
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"
#include "tests/unit/support/arenas.h"
#include "tests/unit/support/fake_server.h"

static Client *room_of_revision_1(RoomMode mode) {
    Client *ann = new_client("Ann");
    send_to_server(ann, (Message){MSG_JOIN, .join = {.room = bytes_of_text("main"),
                                                     .create = true,
                                                     .scene = bytes_of_text("pacemaker"),
                                                     .mode = mode}});
    Scene *old = scene_at_revision(room_of(ann)->saved.scene, 1);
    assert_true(games_start(room_of(ann), old, NULL));
    scene_release(old);
    notify_games_changed(room_of(ann));
    Client *bob = enter("Bob", false);
    assert_int_equal(bob->room.scene->revision, 1);
    return bob;
}

static void assert_moves_to_revision_2(Client *bob, MessageType command_type) {
    Client *ann = fake.clients[0];
    assert_string_equal(run_action(ann, (Message){MSG_TUNE, .tune = {"mass", 20}}), "ok");
    tick(5);
    assert_int_equal(game_of(bob)->scene->revision, 1);
    assert_string_equal(run_action_of_type(ann, command_type), "ok");
    assert_int_equal(game_of(bob)->scene->revision, 2);
    assert_int_equal(stored_room(room_of(bob))->scene->revision, 2);
    assert_int_equal(bob->room.scene->revision, 2);
    assert_true(client_game_is_visible(client_room_game(&bob->room)));
    assert_true(game_of(bob)->seated[bob->session->member->seat]);
    assert_near(arena_in(game_of(bob))->values.mass, 20, 0);
}

TEST(a_room_moves_to_the_newest_rules_when_it_is_restarted) {
    Client *bob = room_of_revision_1(MODE_COOP);
    assert_moves_to_revision_2(bob, MSG_RESTART);
    take_received(bob);
    assert_string_equal(run_action_of_type(fake.clients[0], MSG_RESTART), "ok");
    assert_null(strstr(take_received(bob), "scene"));
}

TEST(a_race_moves_to_the_newest_rules_with_its_next_round) {
    assert_moves_to_revision_2(room_of_revision_1(MODE_RACE), MSG_START);
}

TEST(a_racer_who_restarts_keeps_the_rules_of_the_round) {
    Client *bob = room_of_revision_1(MODE_RACE);
    race_count_down(room_of(bob));
    tick(COUNTDOWN_TICKS + 1);
    assert_string_equal(run_action_of_type(bob, MSG_RESTART), "ok");
    assert_int_equal(game_of(bob)->scene->revision, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_room_moves_to_the_newest_rules_when_it_is_restarted),
        SERVER_TEST(a_race_moves_to_the_newest_rules_with_its_next_round),
        SERVER_TEST(a_racer_who_restarts_keeps_the_rules_of_the_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
