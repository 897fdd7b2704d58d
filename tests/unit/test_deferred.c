#include "server/base/limits.h"
#include "server/net/deferred.h"
#include "tests/unit/support/crowd.h"

static const char RAFT[] = "{\"format\":1,\"kind\":\"crossing\",\"id\":\"raft\","
                           "\"cast\":[{\"role\":\"ann\"}],\"boat\":{\"seats\":1}}";

static uv_loop_t uv;
static DeferredQueue queue;

static void submit(const Client *client, Message message) {
    assert_true(deferred_submit(&queue, &uv, &fake.server, client->session, &message));
}

static void request_scene(const Client *client, const char *room, const char *id,
                          const char *file) {
    if (file) submit(client, (Message){MSG_UPLOAD, .upload = {bytes_of_text(file)}});
    submit(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(room),
                                                .create = true,
                                                .scene = bytes_of_text(id)}});
}

static void finish_job(const Client *client) {
    uv_run(&uv, UV_RUN_DEFAULT);
    assert_true(deferred_poll(&queue, &uv, &fake.server, client->session));
    tick(1);
}

TEST(deferred_messages_keep_their_order_and_do_not_delay_other_clients) {
    Client *ann = new_client("Ann");
    request_scene(ann, "first", "", RAFT);
    request_scene(ann, "second", "", "{");
    request_scene(ann, "third", "four-priests", NULL);
    assert_string_equal(enter("Bob", false)->scene, DEFAULT_SCENE);
    assert_string_equal(ann->scene, "");
    finish_job(ann);
    assert_string_equal(ann->scene, "raft");
    assert_string_equal(ann->not_joined, "");
    finish_job(ann);
    assert_string_equal(ann->not_joined, "bad_scene");
    assert_string_equal(ann->scene, "four-priests");
}

TEST(todays_puzzle_is_generated_once_and_other_days_each_time) {
    Client *ann = new_client("Ann");
    catalog_set_date(&fake.server.catalog, 20310405);
    request_scene(ann, "first", "daily", NULL);
    assert_non_null(queue.job);
    finish_job(ann);
    assert_true(catalog_has(&fake.server.catalog, room_of(ann)->saved.scene));
    request_scene(ann, "second", "daily-2031-04-05", NULL);
    assert_null(queue.job);
    request_scene(ann, "third", "daily-2031-04-06", NULL);
    assert_non_null(queue.job);
    finish_job(ann);
    assert_false(catalog_has(&fake.server.catalog, room_of(ann)->saved.scene));
}

TEST(an_abandoned_scene_load_creates_no_room) {
    Client *ann = new_client("Ann");
    request_scene(ann, "first", "", RAFT);
    deferred_free(&queue);
    finish_job(ann);
    assert_int_equal(fake.server.rooms.count, 0);
}

TEST(too_many_deferred_bytes_count_as_flooding) {
    static const uint8_t file[MAX_SCENE];
    Client *ann = new_client("Ann");
    request_scene(ann, "first", "", RAFT);
    Message upload = {MSG_UPLOAD, .upload = {{file, sizeof file}}};
    for (int i = 0; i < 4; i++) submit(ann, upload);
    assert_false(ann->session->rate_limit.is_flooding);
    submit(ann, upload);
    assert_true(ann->session->rate_limit.is_flooding);
    deferred_free(&queue);
    uv_run(&uv, UV_RUN_DEFAULT);
}

static void send_action(Client *client, Message action) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &action));
    submit(client, (Message){MSG_COMMAND,
                             .command = {++client->last_command_number, 0,
                                         room_of(client)->saved.last_epoch, buffer_bytes(&frame)}});
    buffer_free(&frame);
}

/* Returns how many ticks the answer took. */
static uint32_t await_answer(const Client *client) {
    uint32_t ticks = 0;
    for (; !client->answers[client->last_command_number] && ticks < 5000; ticks++)
        finish_job(client);
    return ticks;
}

static Client *owner_with_spectators(uint32_t size) {
    Client *ann = enter("Ann", false);
    for (uint32_t i = 0; i < size; i++) add_crowd_member(i, "10.0.0.1", "main", true);
    tick(TICKS_PER_SECOND);
    return ann;
}

TEST(chat_to_many_spectators_is_delayed_by_the_output_limit) {
    static char line[MAX_CHAT + 1];
    memset(line, 'x', MAX_CHAT);
    Client *ann = owner_with_spectators(1000);
    uint32_t ticks = 0;
    for (int i = 0; i < 20; i++) {
        send_action(ann, (Message){MSG_SAY, .say = {bytes_of_text(line)}});
        ticks += await_answer(ann);
        assert_string_equal(outcome(ann, ann->last_command_number), "ok");
    }
    uint32_t min_ticks =
        (19 * 1000 * MAX_CHAT - OUTPUT_BURST) / (OUTPUT_PER_SECOND / TICKS_PER_SECOND);
    assert_in_range(ticks, min_ticks, min_ticks + TICKS_PER_SECOND);
}

static void change_to_a_large_scene(Client *client) {
    Buffer file = {0};
    buffer_printf(&file, "{\"format\":1,\"kind\":\"arena\",\"id\":\"yard\",\"player\":{"
                         "\"controller\":\"sphere\"},\"solids\":[");
    for (int i = 0; i < 2000; i++)
        buffer_printf(&file, "{\"size\":[1.25,1.25,1.25],\"at\":[%d,1,%d]},", 9 + i % 50 * 3,
                      9 + i / 50 * 3);
    buffer_printf(&file, "]}");
    submit(client, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    send_action(client, (Message){.type = MSG_CHANGE_SCENE});
    buffer_free(&file);
}

TEST(a_scene_change_waits_until_the_previous_scene_is_sent) {
    Client *ann = owner_with_spectators(99);
    change_to_a_large_scene(ann);
    assert_int_equal(await_answer(ann), 1);
    size_t sent = 100 * room_of(ann)->saved.scene->canonical.size;
    assert_true(sent > (size_t)2 * SCENE_BYTES_PER_SECOND);
    send_action(ann, (Message){.type = MSG_PAUSE});
    assert_int_equal(await_answer(ann), 1);
    ann->session->rate_limit = (RateLimit){0};
    change_to_a_large_scene(ann);
    size_t ticks = (sent - SCENE_BYTES_PER_SECOND) * TICKS_PER_SECOND / SCENE_BYTES_PER_SECOND;
    assert_in_range(await_answer(ann), ticks - 2, ticks + 3);
    assert_string_equal(outcome(ann, ann->last_command_number), "ok");
}

TEST(a_scene_too_large_for_the_number_of_members_is_rejected) {
    Client *ann = owner_with_spectators(1000);
    change_to_a_large_scene(ann);
    await_answer(ann);
    assert_string_equal(outcome(ann, ann->last_command_number), "too_large");
}

TEST(what_follows_a_heavy_single_step_waits_for_it) {
    Client *ann = new_client("Ann");
    Buffer file = source_file("tests/heavy-scenes/small-heap.json");
    request_scene(ann, "main", "", buffer_text(&file));
    buffer_free(&file);
    finish_job(ann);
    send_action(ann, (Message){.type = MSG_PAUSE});
    await_answer(ann);
    uint32_t ticks = game_of(ann)->tick;
    for (int i = 0; i < 13; i++) send_action(ann, (Message){.type = MSG_STEP});
    send_action(ann, (Message){.type = MSG_LOOK});
    assert_in_range(await_answer(ann), 13, 15);
    assert_int_equal(ann->state.state.tick, ticks + 13);
}

TEST(commands_that_touch_every_game_of_a_race_are_spread_over_ticks) {
    Client *ann = new_client("Ann");
    join_race(ann, "main", "pacemaker", false);
    for (uint32_t i = 1; i < MAX_GAMES; i++) add_crowd_member(i, "10.0.0.1", "main", false);
    tick(TICKS_PER_SECOND);
    uint32_t epoch = room_of(ann)->saved.last_epoch;
    for (int i = 0; i < 20; i++) send_action(ann, (Message){.type = MSG_RESTART});
    assert_in_range((room_of(ann)->saved.last_epoch - epoch) / MAX_GAMES, 1, 3);
    assert_in_range(await_answer(ann), 10, 40);
    assert_int_equal(room_of(ann)->saved.last_epoch - epoch, 20 * MAX_GAMES);
}

TEST(the_replays_of_wins_count_as_output) {
    Client *ann = new_client("Ann");
    request_scene(ann, "main", "", RAFT);
    finish_job(ann);
    Session *bob = add_crowd_member(1, "10.0.0.1", "main", false),
            *cat = add_crowd_member(2, "10.0.0.1", "main", true);
    bob->rate_limit = cat->rate_limit = (RateLimit){0};
    send_action(ann, (Message){MSG_CROSS, .cross = {.load = hex("01")}});
    await_answer(ann);
    assert_int_equal(game_status(game_of(ann)), STATUS_WON);
    assert_true(bob->rate_limit.output.spent > 1000 * room_of(ann)->saved.scene->canonical.size);
    assert_int_equal(cat->rate_limit.output.spent, 0);
}

TEST(what_a_failed_commit_sends_again_counts_as_output) {
    Client *ann = owner_with_spectators(100);
    fake.disk = DISK_FAILS;
    send_action(ann, (Message){MSG_BOARD, .board = {0}});
    await_answer(ann);
    assert_string_equal(outcome(ann, ann->last_command_number), "storage");
    assert_true(ann->session->rate_limit.output.spent / 1000 >
                100 * room_of(ann)->saved.scene->canonical.size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(deferred_messages_keep_their_order_and_do_not_delay_other_clients),
        SERVER_TEST(todays_puzzle_is_generated_once_and_other_days_each_time),
        SERVER_TEST(an_abandoned_scene_load_creates_no_room),
        SERVER_TEST(too_many_deferred_bytes_count_as_flooding),
        SERVER_TEST(what_follows_a_heavy_single_step_waits_for_it),
        SERVER_TEST(commands_that_touch_every_game_of_a_race_are_spread_over_ticks),
        SERVER_TEST(the_replays_of_wins_count_as_output),
        SERVER_TEST(what_a_failed_commit_sends_again_counts_as_output),
        SERVER_TEST(chat_to_many_spectators_is_delayed_by_the_output_limit),
        SERVER_TEST(a_scene_change_waits_until_the_previous_scene_is_sent),
        SERVER_TEST(a_scene_too_large_for_the_number_of_members_is_rejected),
    };
    if (uv_loop_init(&uv) != 0) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return uv_loop_close(&uv) == 0 ? failures : 1;
}
