/* Empty rooms leave memory, come back when they are asked for, and give way only if abandoned. */
#include "server/base/limits.h"
#include "server/lobby/room_list.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "tests/unit/support/crowd.h"

#include <stdio.h>

enum { SETTLE_TICKS = 10 };

typedef enum { WITH_GAME, KEPT_EMPTY, KEPT_WITH_GAME } Contents;

static Client *client_at(const char *name, const char *address) {
    Client *client = new_client(name);
    set_client_address(client, address);
    return client;
}

static void leave(Client *client) {
    send_to_server(client, (Message){.type = MSG_LEAVE});
    tick(SETTLE_TICKS);
}

/* Returns the reason if the join is refused, or "". */
static const char *try_join(Client *client, const char *room) {
    client->not_joined[0] = '\0';
    join(client, room, false);
    tick(1);
    return client->not_joined;
}

/* Makes a room and leaves it. Returns the reason if it cannot be made, or "". */
static const char *leave_a_room(Client *client, const char *room, Contents contents) {
    pass_time(1000);
    if (*try_join(client, room)) return client->not_joined;
    if (contents != WITH_GAME)
        assert_string_equal(run_action(client, (Message){MSG_ALLOW, .allow = {.keep = SWITCH_ON}}),
                            "ok");
    if (contents != KEPT_EMPTY) assert_string_equal(run_action_of_type(client, MSG_BOARD), "ok");
    leave(client);
    return "";
}

/* Returns how many of the rooms were made before one was refused. */
static int leave_rooms(Client *client, int count, Contents contents) {
    static int serial;
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%.6s %d", client->name, serial++);
        if (*leave_a_room(client, name, contents)) return i;
    }
    return count;
}

static const RoomSummary *stored(const char *text) {
    Name name;
    assert_true(name_parse(bytes_of_text(text), "A name", &name, &(Error){0}));
    return stored_rooms_find(&fake.server, name.folded_hash);
}

static void pass_days(uint64_t days, int64_t seconds) {
    pass_time(days * DAY_MS + (uint64_t)(seconds * 1000));
    tick(2);
}

TEST(an_empty_room_leaves_memory_and_comes_back_as_it_was) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils");
    uint32_t turns = game_turns(game_of(ann));
    Scene *listed = room_of(ann)->saved.scene;
    leave(ann);
    assert_int_equal(fake.server.rooms.count, 0);
    assert_int_equal(rooms_count(&fake.server), 1);
    assert_true(server_is_idle(&fake.server));
    assert_string_equal(try_join(ann, "MAIN"), "");
    assert_int_equal(game_turns(game_of(ann)), turns);
    assert_ptr_equal(room_of(ann)->saved.scene, listed);
    assert_ptr_equal(game_of(ann)->scene, listed);
    make_moves(ann, "cross devil");
    assert_log_leads_to_state(game_of(ann), false);
    assert_int_equal(rooms_count(&fake.server), 1);
}

TEST(a_room_that_holds_nothing_closes_at_once) {
    leave(enter("Ann", false));
    assert_int_equal(rooms_count(&fake.server) + fake.stored.count, 0);
}

TEST(a_room_stays_in_memory_until_its_last_change_is_stored) {
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils");
    fake.disk = DISK_FAILS;
    leave(ann);
    assert_int_equal(fake.server.rooms.count, 1);
    assert_null(stored("main"));
}

TEST(an_abandoned_room_lasts_a_day_and_a_kept_one_400_days_from_its_last_use) {
    Client *ann = new_client("Ann");
    leave_a_room(ann, "game", WITH_GAME);
    leave_a_room(ann, "name", KEPT_EMPTY);
    leave_a_room(ann, "kept", KEPT_WITH_GAME);
    pass_days(1, -10);
    assert_true(stored("game") && stored("name"));
    pass_days(0, 20);
    assert_true(!stored("game") && !stored("name") && stored("kept"));
    pass_days(300, 0);
    assert_string_equal(try_join(ann, "kept"), "");
    leave(ann);
    pass_days(KEPT_DAYS, -10);
    assert_non_null(stored("kept"));
    pass_days(0, 20);
    assert_int_equal(rooms_count(&fake.server) + fake.stored.count, 0);
}

TEST(a_refused_join_is_not_a_use_of_the_room) {
    Client *ann = enter("Ann", false), *eve = new_client("Eve");
    make_moves(ann, "cross 2 devils");
    run_action(ann, (Message){MSG_LOCK, .lock = {true}});
    leave(ann);
    pass_days(1, -60);
    assert_string_equal(try_join(eve, "main"), "room_locked");
    tick(SETTLE_TICKS);
    assert_non_null(stored("main"));
    pass_days(0, 120);
    assert_null(stored("main"));
}

TEST(a_room_that_expires_between_ticks_keeps_the_server_from_idling) {
    leave_a_room(new_client("Ann"), "main", WITH_GAME);
    assert_true(server_is_idle(&fake.server));
    pass_time(DAY_MS);
    assert_false(server_is_idle(&fake.server));
    tick(1);
    assert_int_equal(fake.stored.count, 0);
}

TEST(max_rooms_counts_only_the_rooms_in_use) {
    fake.settings.max_rooms = 1;
    Client *ann = new_client("Ann"), *bob = new_client("Bob");
    assert_int_equal(leave_rooms(ann, 5, KEPT_WITH_GAME), 5);
    leave_a_room(ann, "kept", KEPT_WITH_GAME);
    assert_string_equal(try_join(bob, "other"), "");
    assert_string_equal(try_join(ann, "new"), "too_many_rooms");
    assert_string_equal(try_join(ann, "kept"), "too_many_rooms");
    send_to_server(bob, (Message){.type = MSG_LEAVE});
    tick(1);
    assert_string_equal(try_join(ann, "kept"), "");
}

TEST(a_join_waits_for_an_empty_room_that_is_about_to_leave_memory) {
    fake.settings.max_rooms = 1;
    Client *ann = enter("Ann", false);
    make_moves(ann, "cross 2 devils");
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    Message other = {MSG_JOIN, .join = {.room = bytes_of_text("other"), .create = true}};
    assert_false(rooms_prepare_join(&fake.server, ann->session, &other));
    tick(1);
    assert_true(rooms_prepare_join(&fake.server, ann->session, &other));
    assert_non_null(stored("main"));
}

TEST(at_its_quota_an_address_loses_its_abandoned_rooms_and_is_then_refused) {
    fake.settings.max_stored = 1;
    Client *ann = client_at("Ann", "10.0.0.1"), *eve = client_at("Eve", "10.0.0.2");
    leave_a_room(ann, "game", WITH_GAME);
    leave_a_room(eve, "kept", KEPT_WITH_GAME);
    leave_a_room(eve, "first", WITH_GAME);
    assert_int_equal(leave_rooms(eve, 40, WITH_GAME), 40);
    assert_true(stored("game") && stored("kept") && !stored("first"));
    assert_in_range(leave_rooms(eve, 40, KEPT_WITH_GAME), 10, 15);
    assert_string_equal(eve->not_joined, "too_many_rooms");
    assert_string_equal(try_join(client_at("Mal", "10.0.0.2"), "more"), "too_many_rooms");
    assert_string_equal(try_join(eve, "kept"), "");
    assert_string_equal(leave_a_room(ann, "another", WITH_GAME), "");
    assert_non_null(stored("game"));
}

TEST(a_flood_closes_its_own_rooms_before_a_neighbours) {
    fake.settings.max_stored = 1;
    Client *teacher = client_at("Teacher", "10.0.0.1"), *eve = client_at("Eve", "10.0.0.1");
    leave_a_room(teacher, "tomorrow", KEPT_EMPTY);
    assert_int_equal(leave_rooms(eve, 55, KEPT_EMPTY), 55);
    assert_int_equal(leave_rooms(eve, 20, WITH_GAME), 20);
    assert_non_null(stored("tomorrow"));
}

TEST(a_full_server_closes_abandoned_rooms_and_never_a_kept_one) {
    fake.settings.max_stored = 1;
    Client *ann = client_at("Ann", "10.0.0.1");
    leave_a_room(ann, "kept", KEPT_WITH_GAME);
    leave_a_room(ann, "game", WITH_GAME);
    size_t kept = 1;
    for (int i = 0; i < ADDRESSES_TO_FILL_STORAGE + 2; i++) {
        char address[16];
        snprintf(address, sizeof address, "10.0.1.%d", i);
        assert_true(i > 0 || stored("game"));
        kept += (size_t)leave_rooms(client_at("Eve", address), 20, KEPT_WITH_GAME);
    }
    assert_true(stored("kept") && !stored("game"));
    assert_int_equal(fake.stored.count, kept);
    assert_string_equal(try_join(client_at("Bob", "10.0.2.1"), "new"), "too_many_rooms");
}

static Buffer large_file(void) {
    Buffer file = {0};
    buffer_printf(&file, "{\"format\":1,\"kind\":\"arena\",\"id\":\"yard\",\"player\":{"
                         "\"controller\":\"sphere\"},\"solids\":[");
    for (int i = 0; i < 1500; i++)
        buffer_printf(&file, "%s{\"size\":[1,1,1],\"at\":[%d,1,9]}", i ? "," : "", i);
    buffer_printf(&file, "]}");
    return file;
}

TEST(a_room_cannot_pass_the_quota_by_changing_its_scene) {
    fake.settings.max_stored = 1;
    Client *ann = new_client("Ann");
    leave_rooms(ann, 10, KEPT_WITH_GAME);
    assert_string_equal(try_join(ann, "main"), "");
    Buffer file = large_file();
    send_to_server(ann, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    assert_string_equal(run_action_of_type(ann, MSG_CHANGE_SCENE), "too_many_rooms");
    assert_string_equal(
        run_action(ann, (Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text("sphere")}}),
        "ok");
    buffer_free(&file);
}

TEST(rooms_that_have_grown_far_past_the_quota_stay_stored_but_are_not_loaded) {
    Client *ann = new_client("Ann");
    leave_a_room(ann, "kept", KEPT_WITH_GAME);
    leave_rooms(ann, 35, KEPT_WITH_GAME);
    fake.settings.max_stored = 1;
    assert_string_equal(try_join(ann, "kept"), "too_many_rooms");
    fake.settings.max_stored = 2;
    assert_string_equal(try_join(ann, "kept"), "");
}

TEST(rooms_with_equal_uploads_share_one_scene) {
    Buffer file = large_file();
    Client *clients[] = {new_client("Ann"), new_client("Bob")};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        send_to_server(clients[i], (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
        assert_string_equal(try_join(clients[i], clients[i]->name), "");
    }
    assert_ptr_equal(room_of(clients[0])->saved.scene, room_of(clients[1])->saved.scene);
    run_action(clients[1], (Message){MSG_ALLOW, .allow = {.keep = SWITCH_ON}});
    leave(clients[1]);
    assert_string_equal(try_join(clients[1], "Bob"), "");
    assert_ptr_equal(room_of(clients[0])->saved.scene, room_of(clients[1])->saved.scene);
    buffer_free(&file);
}

TEST(a_room_that_cannot_be_read_just_now_is_not_replaced) {
    Client *ann = new_client("Ann");
    leave_a_room(ann, "main", KEPT_WITH_GAME);
    fake.load_status = LOAD_FAILED;
    assert_string_equal(try_join(ann, "main"), "storage");
    fake.load_status = LOAD_SUCCEEDED;
    pass_time(1000);
    assert_string_equal(try_join(ann, "main"), "");
    assert_true(game_of(ann)->started);
}

static void begin_round(Client *owner) {
    assert_string_equal(run_action_of_type(owner, MSG_START), "ok");
    tick(COUNTDOWN_TICKS);
}

TEST(a_round_that_everyone_leaves_is_stored_with_what_they_had_done) {
    Client *ann = new_client("Ann"), *bob = new_client("Bob");
    join_race(ann, "main", "", false);
    join(bob, "main", false);
    tick(1);
    begin_round(ann);
    make_moves(ann, PRIESTS_SOLUTION);
    send_to_server(bob, (Message){.type = MSG_LEAVE});
    leave(ann);
    assert_int_equal(fake.rounds.count, 1);
    assert_int_equal(fake.rounds.items[0].racers.items[0].standing.place, 1);
    assert_int_equal(fake.rounds.items[0].racers.items[1].standing.outcome, OUTCOME_LEFT);
    assert_non_null(stored("main"));
}

TEST(every_board_of_a_stored_round_can_be_followed) {
    Client *teacher = new_client("Teacher"), *ann = new_client("Ann"), *bob = new_client("Bob");
    join_race(teacher, "main", "", true);
    join(ann, "main", false);
    join(bob, "main", false);
    tick(1);
    begin_round(teacher);
    leave(ann);
    leave(bob);
    leave(teacher);
    assert_non_null(stored("main"));
    join(teacher, "main", true);
    tick(1);
    assert_string_equal(run_action(teacher, (Message){MSG_FOLLOW, .follow = {1}}), "ok");
}

TEST(a_countdown_that_everyone_leaves_goes_back_to_the_line_up) {
    Client *teacher = new_client("Teacher"), *ann = new_client("Ann");
    join_race(teacher, "main", "", true);
    join(ann, "main", false);
    tick(1);
    assert_string_equal(run_action_of_type(teacher, MSG_START), "ok");
    leave(ann);
    leave(teacher);
    assert_string_equal(try_join(ann, "main"), "");
    assert_int_equal(room_of(ann)->saved.race->phase, PHASE_GATHERING);
}

TEST(a_join_waits_for_a_room_of_the_same_name_to_close) {
    Client *ann = enter("Ann", false);
    fake.disk = DISK_STALLS;
    leave(ann);
    Message same = {MSG_JOIN, .join = {.room = bytes_of_text("main"), .create = true}};
    assert_false(rooms_prepare_join(&fake.server, ann->session, &same));
    fake.disk = DISK_WORKS;
    finish_write(true);
    assert_true(rooms_prepare_join(&fake.server, ann->session, &same));
    assert_int_equal(fake.server.rooms.count, 0);
}

TEST(a_round_is_refused_once_its_addresss_results_fill_their_quota) {
    fake.settings.max_stored = 1;
    Client *ann = client_at("Ann", "10.0.0.1"), *bob = client_at("Bob", "10.0.0.2");
    join_race(ann, "main", "", false);
    join_race(bob, "other", "", false);
    size_t rounds = 0;
    for (tick(1); strcmp(run_action_of_type(ann, MSG_START), "ok") == 0; rounds++) {
        tick(COUNTDOWN_TICKS);
        assert_string_equal(run_action_of_type(ann, MSG_FINISH), "ok");
        assert_true(rounds < 200);
    }
    assert_string_equal(outcome(ann, ann->last_command_number), "too_many_rounds");
    assert_in_range(rounds, 100, 128);
    assert_int_equal(fake.rounds.count, rounds);
    begin_round(bob);
}

TEST(a_tally_includes_a_round_that_is_still_being_stored) {
    Client *ann = new_client("Ann");
    join_race(ann, "main", "", false);
    tick(1);
    begin_round(ann);
    command_of_type(ann, MSG_FINISH);
    assert_string_equal(run_action_of_type(ann, MSG_ASK_RESULTS), "ok");
    size_t size = ann->room.results.size;
    assert_true(size > 0);
    assert_string_equal(run_action_of_type(ann, MSG_ASK_RESULTS), "ok");
    assert_int_equal(ann->room.results.size, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(an_empty_room_leaves_memory_and_comes_back_as_it_was),
        SERVER_TEST(a_room_that_holds_nothing_closes_at_once),
        SERVER_TEST(a_room_stays_in_memory_until_its_last_change_is_stored),
        SERVER_TEST(an_abandoned_room_lasts_a_day_and_a_kept_one_400_days_from_its_last_use),
        SERVER_TEST(a_refused_join_is_not_a_use_of_the_room),
        SERVER_TEST(a_room_that_expires_between_ticks_keeps_the_server_from_idling),
        SERVER_TEST(max_rooms_counts_only_the_rooms_in_use),
        SERVER_TEST(a_join_waits_for_an_empty_room_that_is_about_to_leave_memory),
        SERVER_TEST(at_its_quota_an_address_loses_its_abandoned_rooms_and_is_then_refused),
        SERVER_TEST(a_flood_closes_its_own_rooms_before_a_neighbours),
        SERVER_TEST(a_full_server_closes_abandoned_rooms_and_never_a_kept_one),
        SERVER_TEST(a_room_cannot_pass_the_quota_by_changing_its_scene),
        SERVER_TEST(rooms_that_have_grown_far_past_the_quota_stay_stored_but_are_not_loaded),
        SERVER_TEST(rooms_with_equal_uploads_share_one_scene),
        SERVER_TEST(a_room_that_cannot_be_read_just_now_is_not_replaced),
        SERVER_TEST(a_round_that_everyone_leaves_is_stored_with_what_they_had_done),
        SERVER_TEST(every_board_of_a_stored_round_can_be_followed),
        SERVER_TEST(a_countdown_that_everyone_leaves_goes_back_to_the_line_up),
        SERVER_TEST(a_join_waits_for_a_room_of_the_same_name_to_close),
        SERVER_TEST(a_round_is_refused_once_its_addresss_results_fill_their_quota),
        SERVER_TEST(a_tally_includes_a_round_that_is_still_being_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
