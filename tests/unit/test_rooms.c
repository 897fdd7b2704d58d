/* Rooms, seats and commands, with a database that works. */
#include "client/core/state/kicks.h"
#include "server/room/members/people.h"
#include "tests/unit/support/fake_server.h"

enum { SEAT_HOLD_MS = 120 * 1000 };

static const char ONE_SEAT[] = "'players':1,'cast':[{'role':'devil'}],'boat':{'seats':1}";

static uint32_t use_one_seat(Client *owner) {
    upload(owner, ONE_SEAT);
    return command_of_type(owner, MSG_CHANGE_SCENE);
}

static size_t members_known_to(const Client *client) {
    size_t count = 0;
    for (size_t id = 0; id < MAX_IDS; id++) count += client->knows[id];
    return count;
}

TEST(commands_are_refused_by_the_first_reason_that_applies) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", true), *outsider = new_client("Cy");
    assert_string_equal(outcome_after_tick(outsider, command_of_type(outsider, MSG_SIT)),
                        "not_in_room");
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_SIT)), "bad_command");
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_SAY)), "bad_command");
    assert_string_equal(outcome_after_tick(bob, move(bob, "sail to island")), "bad_command");
    uint32_t first = move(ann, "board priest"), second = move(ann, "board priest");
    assert_string_equal(outcome_after_tick(ann, first), "ok");
    assert_string_equal(outcome(ann, second), "busy");
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_PAUSE)), "ok");
    assert_string_equal(outcome_after_tick(ann, move(ann, "sail")), "paused");
    assert_string_equal(outcome_after_tick(bob, move(bob, "sail")), "spectator");
    assert_string_equal(outcome_after_tick(bob, command_of_type(bob, MSG_RESUME)), "not_owner");
    command_of_type(ann, MSG_RESTART);
    assert_string_equal(outcome_after_tick(ann, move(ann, "sail")), "stale");
    move(ann, "cross priest");
    tick(20);
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_PAUSE)), "game_over");
}

TEST(a_pause_stops_the_clock_and_a_restart_ends_a_cross) {
    Client *ann = enter("Ann", false);
    uint32_t cross = move(ann, "cross 2 devils");
    tick(5);
    command_of_type(ann, MSG_PAUSE);
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_WAIT)), "ok");
    tick(200);
    assert_string_equal(outcome_after_tick(ann, command_of_type(ann, MSG_LOOK)), "ok");
    assert_int_equal(ann->state.state.ticks_left, 120 * TICKS_PER_SECOND - 5);
    assert_int_equal(ann->state.state.clock, CLOCK_STOPPED);
    command_of_type(ann, MSG_RESTART);
    assert_string_equal(outcome_after_tick(ann, cross), "stale");
}

TEST(a_command_that_is_sent_again_is_applied_once) {
    Client *ann = enter("Ann", false);
    uint32_t number = move(ann, "board devil");
    disconnect_client(ann);
    tick(1);
    log_in(ann);
    assert_true(ann->resumed);
    join(ann, "main", false);
    size_t logged = game_of(ann)->log.size;
    send_numbered(ann, number, move_from_words(room_of(ann)->saved.scene, "board devil"));
    assert_string_equal(outcome_after_tick(ann, number), "ok");
    assert_string_equal(take_received(ann),
                        "welcome enter scene member room state ready room answer");
    assert_int_equal(game_of(ann)->log.size, logged);
}

TEST(a_command_beyond_the_window_breaks_the_protocol) {
    Client *ann = enter("Ann", false);
    for (int i = 0; i < COMMAND_WINDOW; i++) command_of_type(ann, MSG_LOOK);
    Message late = {MSG_COMMAND, .command = {COMMAND_WINDOW + 1, 0, 1, hex("4600")}};
    assert_false(dispatch_message(&fake.server, ann->session, &late));
}

TEST(a_new_client_instance_gets_no_answers_meant_for_an_old_one) {
    Client *ann = enter("Ann", false);
    command(ann, (Message){MSG_WAIT, .wait = {.ticks = 10}});
    command(ann, (Message){MSG_WAIT, .wait = {.ticks = MAX_WAIT_TICKS}});
    /* The second new instance has the same id as the original one. */
    for (int i = 0; i < 2; i++) {
        disconnect_client(ann);
        ann->run ^= 1;
        log_in(ann);
        assert_false(ann->resumed);
    }
    join(ann, "main", false);
    tick(20);
    assert_string_equal(outcome(ann, 1), "unanswered");
    assert_int_equal(room_of(ann)->outbox.replies.count, 0);
}

TEST(a_dropped_player_holds_seat_and_room_for_a_while) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    assert_string_equal(outcome_after_tick(ann, use_one_seat(ann)), "ok");
    uint32_t id = ann->id;
    disconnect_client(ann);
    pass_time(SEAT_HOLD_MS - 1000);
    log_in(ann);
    join(ann, "main", false);
    tick(1);
    assert_int_equal(ann->id, id);
    assert_int_equal(ann->part, PART_PLAYER);
    assert_int_equal(bob->part, PART_WAITING);
    assert_int_equal(bob->owner, id);

    disconnect_client(ann);
    pass_time(SEAT_HOLD_MS);
    tick(1);
    assert_int_equal(bob->part, PART_PLAYER);
    assert_int_equal(bob->owner, bob->id);
    assert_false(bob->knows[id]);
    log_in(ann);
    assert_false(ann->resumed);
}

TEST(a_duplicate_name_gets_a_suffix) {
    enter("Zoë", false);
    Client *second = enter("ZOE\u0308", false), *third = enter("zoë (2)", false);
    assert_string_equal(second->shown_name, "ZOË (2)");
    assert_string_equal(third->shown_name, "zoë (2) (2)");
}

TEST(a_room_with_nobody_present_does_not_advance) {
    Client *ann = enter("Ann", false);
    assert_string_equal(outcome_after_tick(ann, move(ann, "board devil")), "ok");
    Game *game = game_of(ann);
    uint64_t hash = game_hash(game);
    disconnect_client(ann);
    tick(100);
    assert_int_equal(game_hash(game), hash);
}

TEST(only_the_same_client_instance_can_leave_a_held_seat_without_rejoining) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    disconnect_client(ann);
    disconnect_client(bob);
    bob->run++;
    log_in(ann);
    log_in(bob);
    send_to_server(ann, (Message){.type = MSG_LEAVE});
    send_to_server(bob, (Message){.type = MSG_LEAVE});
    assert_null(ann->session->member);
    assert_non_null(bob->session->member);
}

TEST(asking_for_a_new_room_never_enters_someone_elses) {
    Message make = {MSG_JOIN, .join = {bytes_of_text("Ford"), .create = true, .create_only = true}};
    Client *ann = new_client("Ann"), *bob = new_client("Bob");
    send_to_server(ann, make);
    send_to_server(bob, make);
    assert_string_equal(bob->not_joined, "room_exists");
    assert_null(bob->session->member);
    disconnect_client(ann);
    log_in(ann);
    send_to_server(ann, make);
    assert_string_equal(ann->not_joined, "");
    assert_false(ann->session->member->away);
}

TEST(a_refused_join_leaves_the_client_where_it_was) {
    Client *ann = enter("Ann", false), *bob = new_client("Bob");
    Bytes locked = bytes_of_text("locked"), fresh = bytes_of_text("new");
    send_to_server(
        bob, (Message){MSG_JOIN, .join = {.room = locked, .password = fresh, .create = true}});
    const struct {
        Message join;
        const char *upload, *reason;
    } rows[] = {
        {{MSG_JOIN, .join = {.create = true}}, NULL, "bad_name"},
        {{MSG_JOIN, .join = {.room = fresh}}, NULL, "no_such_room"},
        {{MSG_JOIN, .join = {.room = locked}}, NULL, "room_password"},
        {{MSG_JOIN, .join = {.room = fresh, .create = true, .mode = 9}}, NULL, "unknown_mode"},
        {{MSG_JOIN, .join = {.room = fresh, .create = true, .scene = fresh}},
         NULL,
         "unknown_scene"},
        {{MSG_JOIN, .join = {.room = fresh, .create = true}}, "'cast':[", "bad_scene"},
        {{MSG_JOIN, .join = {.room = fresh, .create = true}},
         "'cast':[{'role':'ant','count':41}],'boat':{'seats':2}",
         "bad_scene"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].upload) upload(ann, rows[i].upload);
        send_to_server(ann, rows[i].join);
        assert_string_equal(take_received(ann), "not_joined");
        assert_string_equal(ann->not_joined, rows[i].reason);
        assert_string_equal(room_of(ann)->saved.name.text, "main");
    }
}

TEST(a_large_audience_is_counted_and_not_listed) {
    Client *ann = enter("Ann", false), *last = NULL;
    for (int i = 0; i < 70; i++) last = enter("Fan", true);
    assert_int_equal(ann->spectators, 70);
    assert_int_equal(members_known_to(ann), 1 + MAX_LISTED_SPECTATORS);
    assert_true(last->knows[last->id] && !ann->knows[last->id]);
    assert_string_equal(outcome_after_tick(ann, move(ann, "board devil")), "ok");
    assert_string_equal(take_received(last), "did state");
    assert_string_equal(outcome_after_tick(last, command_of_type(last, MSG_SPECTATE)), "ok");
    assert_int_equal(last->part, PART_PLAYER);
    assert_true(ann->knows[last->id]);
    assert_int_equal(ann->spectators, 69);
}

/* ---- Names ---- */

static bool look_alike(const char *a, const char *b) {
    Name first = name_from_text(a), second = name_from_text(b);
    return names_look_alike(&first, &second);
}

TEST(latin_greek_and_cyrillic_look_alikes_are_one_name) {
    const char *alike[][2] = {{"Ann", "\u0410nn"},
                              {"ann", "\u0391\u039D\u039D"},
                              {"Zoë", "\u0396\u03BF\u0451"},
                              {"Bill", "Bi\u0406I"},
                              {"Cy", "\u03F9\u0443"},
                              {"\u0413\u041F", "\u0393\u03A0"},
                              {"Ann (2)", "\uFF21n\u200Bn (2)"},
                              {"\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"}};
    for (size_t i = 0; i < COUNT_OF(alike); i++) assert_true(look_alike(alike[i][0], alike[i][1]));
    const char *different[][2] = {{"Ian", "Lan"},
                                  {"Ali", "All"},
                                  {"Zoe", "Zoë"},
                                  {"Anna", "\u0410\u043D\u043D\u0430"},
                                  {"李明", "李朋"}};
    for (size_t i = 0; i < COUNT_OF(different); i++)
        assert_false(look_alike(different[i][0], different[i][1]));
}

static void leave(Client *client) {
    send_to_server(client, (Message){.type = MSG_LEAVE});
    tick(1);
}

static const char *come_back(Client *client) {
    join(client, "main", false);
    tick(1);
    return client->shown_name;
}

TEST(namesakes_keep_their_names_in_any_order_of_return) {
    enter("Host", false);
    Client *first = enter("Ann", false), *second = enter("Ann", false);
    leave(first);
    leave(second);
    assert_string_equal(enter("Ann", false)->shown_name, "Ann (3)");
    assert_string_equal(come_back(second), "Ann (2)");
    assert_string_equal(come_back(first), "Ann");
}

TEST(the_name_of_a_passing_guest_is_free_again_but_the_makers_is_not) {
    Client *maker = enter("Ann", false), *guest = enter("Bob", false);
    enter("Cy", false);
    leave(maker);
    leave(guest);
    assert_string_equal(enter("Bob", false)->shown_name, "Bob");
    assert_string_equal(enter("Ann", false)->shown_name, "Ann (2)");
}

TEST(a_rollback_does_not_forget_names) {
    Client *host = enter("Host", false), *first = enter("Ann", false);
    fake.disk = DISK_FAILS;
    Client *second = enter("Ann", false);
    assert_string_equal(run_action_of_type(host, MSG_PAUSE), "storage");
    leave(first);
    leave(second);
    assert_string_equal(come_back(second), "Ann (2)");
}

TEST(a_full_list_of_people_forgets_guests_before_racers_and_never_the_maker) {
    Client *maker = enter("Ann", false), *racer = enter("Bob", false), *guest = enter("Cy", false);
    people_remember(maker->session->member);
    people_remember(racer->session->member)->has_raced = true;
    Session stranger = {.key = guest->session->key};
    for (int i = 0; i < 2 * MAX_PEOPLE; i++) {
        assert_non_null(people_remember(&(Member){room_of(guest), .session = &stranger}));
        stranger.key.bytes[1 + i / 255]++;
    }
    const Room *room = room_of(guest);
    assert_int_equal(room->saved.people.count, MAX_PEOPLE);
    assert_true(people_find(room, &maker->session->key) && people_find(room, &racer->session->key));
    assert_null(people_find(room, &guest->session->key));
}

/* ---- The owner ---- */

static const char *hand_over(Client *from, const Client *to) {
    return run_action(from, (Message){MSG_HAND_OVER, .hand_over = {to->id}});
}

static const char *kick(Client *owner, const Client *whom) {
    return run_action(owner, (Message){MSG_KICK, .kick = {whom->id}});
}

static const char *lock(Client *owner) {
    return run_action(owner, (Message){MSG_LOCK, .lock = {true}});
}

TEST(the_maker_has_the_room_back_whatever_the_stand_ins_did) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false), *cy = enter("Cy", false);
    leave(ann);
    assert_int_equal(bob->owner, bob->id);
    assert_string_equal(run_action(bob, (Message){MSG_ALLOW, .allow = {.keep = SWITCH_ON}}),
                        "not_allowed");
    assert_string_equal(run_action(bob, (Message){MSG_ALLOW, .allow = {.chat = SWITCH_OFF}}), "ok");
    assert_string_equal(hand_over(bob, cy), "ok");
    assert_string_equal(lock(cy), "ok");
    come_back(ann);
    assert_true(ann->owner == ann->id && cy->owner == ann->id);
    assert_true(keys_equal(&stored_room(room_of(ann))->permanent_owner, &ann->session->key));
}

TEST(a_room_that_was_handed_over_stays_so_and_a_stand_in_cannot_keep_its_maker_out) {
    Client *ann = enter("Ann", false), *cy = enter("Cy", false), *bob = enter("Bob", false);
    assert_string_equal(hand_over(ann, bob), "ok");
    leave(ann);
    leave(bob);
    assert_string_equal(lock(cy), "ok");
    come_back(ann);
    assert_int_equal(ann->owner, cy->id);
    assert_string_equal(kick(cy, ann), "not_allowed");
    come_back(bob);
    assert_int_equal(ann->owner, bob->id);
    assert_true(keys_equal(&room_of(bob)->saved.maker, &ann->session->key));
    assert_string_equal(kick(bob, ann), "ok");
}

TEST(a_room_cannot_be_handed_to_someone_who_is_being_kicked) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    command(ann, (Message){MSG_KICK, .kick = {bob->id}});
    assert_string_equal(hand_over(ann, bob), "bad_command");
}

/* ---- Kicks ---- */

static const char *unkick(Client *owner, const char *who) {
    return run_action(owner, (Message){MSG_UNKICK, .unkick = {bytes_of_text(who)}});
}

TEST(a_kick_is_undone_by_name_or_fingerprint_even_in_a_locked_room) {
    Client *ann = enter("Ann", false), *bobs[2];
    for (size_t i = 0; i < 2; i++) {
        bobs[i] = enter("Bob", false);
        assert_string_equal(kick(ann, bobs[i]), "ok");
        leave(bobs[i]);
    }
    Client *cy = enter("Cy", false);
    lock(ann);
    assert_string_equal(unkick(cy, "Bob"), "not_owner");
    assert_string_equal(run_action_of_type(cy, MSG_ASK_KICKS), "not_owner");
    const char *unclear[] = {"Bob", "Cy", "", "\xff"};
    for (size_t i = 0; i < COUNT_OF(unclear); i++)
        assert_string_equal(unkick(ann, unclear[i]), "bad_command");

    assert_string_equal(unkick(ann, key_fingerprint(&bobs[1]->session->key).text), "ok");
    Bytes rows = buffer_bytes(&ann->room.kicks);
    KickedPerson left;
    assert_true(kicks_next(&rows, &left) && rows.size == 0);
    assert_string_equal(left.fingerprint, key_fingerprint(&bobs[0]->session->key).text);
    come_back(bobs[0]);
    come_back(bobs[1]);
    assert_true(!bobs[0]->session->member && bobs[1]->session->member);
    assert_string_equal(unkick(ann, "bob"), "ok");
    come_back(bobs[0]);
    assert_non_null(bobs[0]->session->member);
}

TEST(a_kick_cannot_be_undone_before_it_is_done_or_without_the_disk) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false);
    uint32_t kicked = command(ann, (Message){MSG_KICK, .kick = {bob->id}});
    assert_string_equal(unkick(ann, "Bob"), "busy");
    assert_string_equal(await_outcome(ann, kicked), "ok");
    fake.disk = DISK_FAILS;
    assert_string_equal(unkick(ann, "Bob"), "storage");
    assert_true(kick_list_has(&room_of(ann)->saved.kicked, &bob->session->key));
}

TEST(a_full_list_of_kicks_refuses_another_and_forgets_none) {
    Client *ann = enter("Ann", false), *bob = enter("Bob", false), *cy = enter("Cy", false);
    kick(ann, bob);
    KickList *kicks = &room_of(ann)->saved.kicked;
    for (Kick stranger = {0}; kicks->count < MAX_KICKS; stranger.key.bytes[1]++)
        assert_true(LIST_PUSH(*kicks, stranger));
    assert_string_equal(kick(ann, cy), "not_allowed");
    assert_true(kick_list_has(kicks, &bob->session->key));
    assert_string_equal(unkick(ann, "Bob"), "ok");
    assert_string_equal(kick(ann, cy), "ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(commands_are_refused_by_the_first_reason_that_applies),
        SERVER_TEST(a_pause_stops_the_clock_and_a_restart_ends_a_cross),
        SERVER_TEST(a_command_that_is_sent_again_is_applied_once),
        SERVER_TEST(a_command_beyond_the_window_breaks_the_protocol),
        SERVER_TEST(a_new_client_instance_gets_no_answers_meant_for_an_old_one),
        SERVER_TEST(a_dropped_player_holds_seat_and_room_for_a_while),
        SERVER_TEST(a_duplicate_name_gets_a_suffix),
        SERVER_TEST(a_room_with_nobody_present_does_not_advance),
        SERVER_TEST(only_the_same_client_instance_can_leave_a_held_seat_without_rejoining),
        SERVER_TEST(asking_for_a_new_room_never_enters_someone_elses),
        SERVER_TEST(a_refused_join_leaves_the_client_where_it_was),
        SERVER_TEST(a_large_audience_is_counted_and_not_listed),
        SERVER_TEST(latin_greek_and_cyrillic_look_alikes_are_one_name),
        SERVER_TEST(namesakes_keep_their_names_in_any_order_of_return),
        SERVER_TEST(the_name_of_a_passing_guest_is_free_again_but_the_makers_is_not),
        SERVER_TEST(a_rollback_does_not_forget_names),
        SERVER_TEST(a_full_list_of_people_forgets_guests_before_racers_and_never_the_maker),
        SERVER_TEST(the_maker_has_the_room_back_whatever_the_stand_ins_did),
        SERVER_TEST(a_room_that_was_handed_over_stays_so_and_a_stand_in_cannot_keep_its_maker_out),
        SERVER_TEST(a_room_cannot_be_handed_to_someone_who_is_being_kicked),
        SERVER_TEST(a_kick_is_undone_by_name_or_fingerprint_even_in_a_locked_room),
        SERVER_TEST(a_kick_cannot_be_undone_before_it_is_done_or_without_the_disk),
        SERVER_TEST(a_full_list_of_kicks_refuses_another_and_forgets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
