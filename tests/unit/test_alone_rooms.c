/* Games played alone: whose they are, when they go on, and their own quotas. */
#include "server/base/limits.h"
#include "server/lobby/room_list.h"
#include "server/lobby/rooms.h"
#include "tests/unit/support/crowd.h"

enum { SETTLE_TICKS = 15, CLASS_SIZE = 40, TERM_DAYS = 100 };

#define OTHER_SCENE "wolf-goat-cabbage"

/* These return the reason if the join is refused, or "". */
static const char *try_join(Client *client, Message message) {
    client->not_joined[0] = '\0';
    send_to_server(client, message);
    tick(1);
    return client->not_joined;
}

static Message alone_join(const char *scene) {
    return (Message){MSG_JOIN, .join = {.scene = bytes_of_text(scene), .alone = true}};
}

static const char *play_alone(Client *client, const char *scene) {
    return try_join(client, alone_join(scene));
}

static const char *rejoin(Client *client, const char *scene) {
    Message message = alone_join(scene);
    message.join.rejoin = true;
    return try_join(client, message);
}

static const char *join_named(Client *client, const char *room, bool create) {
    return try_join(client,
                    (Message){MSG_JOIN, .join = {.room = bytes_of_text(room), .create = create}});
}

static Client *begin_game(const char *name) {
    Client *client = new_client(name);
    assert_string_equal(play_alone(client, ""), "");
    make_moves(client, "cross 2 devils");
    return client;
}

static void leave(Client *client) {
    send_to_server(client, (Message){.type = MSG_LEAVE});
    tick(SETTLE_TICKS);
}

static void lose_seat(Client *client) {
    disconnect_client(client);
    pass_time((uint64_t)fake.settings.seat_hold * 1000 + 1000);
    tick(SETTLE_TICKS);
    log_in(client);
    assert_null(client->session->member);
}

static void reload(Client *client) {
    disconnect_client(client);
    client->run++;
    log_in(client);
}

static void assert_game(const Client *client, const char *scene, uint32_t turns) {
    assert_string_equal(client->scene, scene);
    assert_int_equal(game_turns(game_of(client)), turns);
}

static void count_room(void *count, const RoomListing *room) {
    (void)room;
    ++*(size_t *)count;
}

static void assert_unlisted_and_closed_to(Client *other, const char *name) {
    size_t listed = 0, alone = 0;
    rooms_for_each_listed(&fake.server, count_room, &listed);
    rooms_for_each_alone(&fake.server, count_room, &alone);
    assert_int_equal(listed + rooms_count(&fake.server), 0);
    assert_int_equal(alone, 1);
    assert_string_equal(join_named(other, name, false), "no_such_room");
    assert_string_equal(join_named(other, name, true), "room_exists");
}

TEST(nobody_else_sees_or_enters_the_room_even_by_its_name) {
    Client *ann = begin_game("Ann"), *eve = new_client("Eve");
    Name name = room_of(ann)->saved.name;
    assert_unlisted_and_closed_to(eve, name.text);
    leave(ann);
    assert_int_equal(fake.server.rooms.count, 0);
    assert_unlisted_and_closed_to(eve, name.text);
    Message named = alone_join("");
    named.join.room = bytes_of_text(name.text);
    assert_string_equal(try_join(eve, named), "");
    assert_game(eve, DEFAULT_SCENE, 0);
    assert_string_equal(play_alone(ann, ""), "");
    assert_game(ann, DEFAULT_SCENE, 1);
}

TEST(the_fields_of_a_shared_room_are_ignored_and_it_cannot_be_kept) {
    Client *ann = new_client("Ann");
    Message message = alone_join("");
    message.join.mode = MODE_RACE;
    message.join.spectate = message.join.create_only = true;
    message.join.password = bytes_of_text("secret");
    assert_string_equal(try_join(ann, message), "");
    assert_int_equal(ann->part, PART_PLAYER);
    assert_false(room_of(ann)->saved.race || room_of(ann)->saved.has_password);
    assert_string_equal(run_action(ann, (Message){MSG_ALLOW, .allow = {.keep = SWITCH_ON}}),
                        "not_allowed");
}

TEST(the_same_scene_goes_on_unless_it_was_left_on_purpose) {
    Client *ann = begin_game("Ann");
    reload(ann);
    play_alone(ann, DEFAULT_SCENE);
    assert_game(ann, DEFAULT_SCENE, 1);
    lose_seat(ann);
    play_alone(ann, DEFAULT_SCENE);
    assert_game(ann, DEFAULT_SCENE, 1);
    leave(ann);
    play_alone(ann, "");
    assert_game(ann, DEFAULT_SCENE, 1);
    reload(ann);
    play_alone(ann, DEFAULT_SCENE);
    assert_game(ann, DEFAULT_SCENE, 1);
    leave(ann);
    play_alone(ann, DEFAULT_SCENE);
    assert_game(ann, DEFAULT_SCENE, 0);
}

TEST(another_scene_replaces_the_game_but_a_refused_one_does_not) {
    Client *ann = begin_game("Ann");
    reload(ann);
    assert_string_equal(play_alone(ann, "no-such-scene"), "unknown_scene");
    play_alone(ann, "");
    assert_game(ann, DEFAULT_SCENE, 1);
    play_alone(ann, OTHER_SCENE);
    assert_game(ann, OTHER_SCENE, 0);
    tick(SETTLE_TICKS);
    assert_int_equal(fake.server.rooms.count, 1);
    assert_int_equal(fake.stored.count, 1);
}

TEST(a_rejoin_keeps_a_scene_that_was_changed_even_before_its_first_move) {
    Client *ann = new_client("Ann");
    play_alone(ann, DEFAULT_SCENE);
    Message change = {MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(OTHER_SCENE)}};
    assert_string_equal(run_action(ann, change), "ok");
    lose_seat(ann);
    assert_string_equal(rejoin(ann, DEFAULT_SCENE), "");
    assert_game(ann, OTHER_SCENE, 0);
}

TEST(a_game_that_is_over_is_shown_only_while_its_seat_is_held) {
    Client *ann = new_client("Ann");
    play_alone(ann, "");
    make_moves(ann, "cross 2 priests");
    reload(ann);
    play_alone(ann, "");
    assert_int_equal(game_status(game_of(ann)), STATUS_LOST);
    lose_seat(ann);
    play_alone(ann, "");
    assert_game(ann, DEFAULT_SCENE, 0);
    leave(ann);
    assert_int_equal(fake.server.rooms.count + fake.stored.count, 0);
}

TEST(a_game_that_cannot_be_read_just_now_is_not_replaced) {
    Client *ann = begin_game("Ann");
    lose_seat(ann);
    fake.load_status = LOAD_FAILED;
    assert_string_equal(play_alone(ann, ""), "storage");
    fake.load_status = LOAD_SUCCEEDED;
    tick(SETTLE_TICKS);
    play_alone(ann, "");
    assert_game(ann, DEFAULT_SCENE, 1);
}

TEST(playing_alone_and_max_rooms_do_not_affect_each_other) {
    fake.settings.max_rooms = 1;
    begin_game("Ann");
    assert_string_equal(join_named(new_client("Bob"), "main", true), "");
    assert_string_equal(play_alone(new_client("Cy"), ""), "");
    assert_string_equal(join_named(new_client("Di"), "other", true), "too_many_rooms");
}

/* A private window has a new key on each visit. Returns NULL if it cannot play. */
static Session *play_with_new_key(const char *address) {
    static uint32_t serial;
    Session *session = add_crowd_member(++serial, address, NULL, false);
    return session->member ? session : NULL;
}

static void give_a_lesson(void) {
    Session *pupils[CLASS_SIZE];
    for (size_t i = 0; i < CLASS_SIZE; i++)
        assert_non_null(pupils[i] = play_with_new_key("10.0.0.1"));
    tick(1);
    for (size_t i = 0; i < CLASS_SIZE; i++) server_disconnect(&fake.server, pupils[i]);
    pass_time((uint64_t)fake.settings.seat_hold * 1000 + 1000);
    tick(SETTLE_TICKS);
}

TEST(a_class_plays_every_day_for_a_term_and_its_games_do_not_pile_up) {
    for (int day = 0; day < TERM_DAYS; day++) {
        give_a_lesson();
        assert_int_equal(fake.server.rooms.count, 0);
        assert_int_equal(fake.stored.count, CLASS_SIZE);
        pass_time(DAY_MS);
    }
    tick(2);
    assert_int_equal(fake.stored.count + fake.server.stored.alone_count, 0);
}

TEST(at_the_disk_quota_only_games_played_alone_give_way) {
    fake.settings.max_stored = 3;
    Client *ann = new_client("Ann");
    set_client_address(ann, "10.0.0.1");
    join_named(ann, "main", true);
    make_moves(ann, "cross 2 devils");
    leave(ann);
    for (int lesson = 0; lesson < 5; lesson++) give_a_lesson();
    size_t quota = (3 << 20) / ADDRESSES_TO_FILL_STORAGE;
    assert_in_range(fake.stored.count - 1, CLASS_SIZE, quota / STORED_ROOM_OVERHEAD);
    join_named(ann, "main", false);
    assert_game(ann, DEFAULT_SCENE, 1);
}

static size_t count_until_refused(const char *address) {
    size_t count = 0;
    while (count < 1000 && play_with_new_key(address)) count++;
    return count;
}

TEST(games_in_use_have_a_disk_quota_that_leaves_rooms_alone) {
    fake.settings.max_stored = 1;
    size_t quota = (1 << 20) / ADDRESSES_TO_FILL_STORAGE;
    assert_in_range(count_until_refused("10.0.0.1"), 10, quota / STORED_ROOM_OVERHEAD);
    Client *ann = new_client("Ann");
    set_client_address(ann, "10.0.0.1");
    assert_string_equal(play_alone(ann, ""), "too_many_rooms");
    assert_string_equal(join_named(ann, "main", true), "");
    assert_non_null(play_with_new_key("10.0.0.2"));
}

TEST(games_in_memory_have_a_quota_for_each_address_and_one_in_all) {
    fake.settings.max_clients = fake.settings.max_per_address = 10;
    assert_int_equal(count_until_refused("10.0.0.1"), 40);
    assert_int_equal(count_until_refused("10.0.0.2"), 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(nobody_else_sees_or_enters_the_room_even_by_its_name),
        SERVER_TEST(the_fields_of_a_shared_room_are_ignored_and_it_cannot_be_kept),
        SERVER_TEST(the_same_scene_goes_on_unless_it_was_left_on_purpose),
        SERVER_TEST(another_scene_replaces_the_game_but_a_refused_one_does_not),
        SERVER_TEST(a_rejoin_keeps_a_scene_that_was_changed_even_before_its_first_move),
        SERVER_TEST(a_game_that_is_over_is_shown_only_while_its_seat_is_held),
        SERVER_TEST(a_game_that_cannot_be_read_just_now_is_not_replaced),
        SERVER_TEST(playing_alone_and_max_rooms_do_not_affect_each_other),
        SERVER_TEST(a_class_plays_every_day_for_a_term_and_its_games_do_not_pile_up),
        SERVER_TEST(at_the_disk_quota_only_games_played_alone_give_way),
        SERVER_TEST(games_in_use_have_a_disk_quota_that_leaves_rooms_alone),
        SERVER_TEST(games_in_memory_have_a_quota_for_each_address_and_one_in_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
