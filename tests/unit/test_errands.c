#include "server/errand.h"
#include "tests/unit/support/stage.h"

static const char RAFT[] = "{\"format\":1,\"kind\":\"crossing\",\"id\":\"raft\","
                           "\"cast\":[{\"role\":\"ann\"}],\"boat\":{\"seats\":1}}";

static uv_loop_t uv;
static Errands errands;

static void send_to_lobby(const Client *client, Message message) {
    assert_true(errands_handle(&errands, &uv, &stage.lobby, client->session, &message));
}

static void request_scene(const Client *client, const char *room, const char *id,
                          const char *file) {
    if (file) send_to_lobby(client, (Message){MSG_UPLOAD, .upload = {bytes_of_text(file)}});
    send_to_lobby(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(room),
                                                       .create = true,
                                                       .scene = bytes_of_text(id)}});
}

static void finish_errand(const Client *client) {
    uv_run(&uv, UV_RUN_DEFAULT);
    assert_true(errands_resume(&errands, &uv, &stage.lobby, client->session));
    tick(1);
}

TEST(a_clients_messages_keep_their_order_and_hold_up_nobody_else) {
    Client *ann = arrive("Ann");
    request_scene(ann, "first", "", RAFT);
    request_scene(ann, "second", "", "{");
    request_scene(ann, "third", "four-priests", NULL);
    assert_string_equal(enter("Bob", false)->scene, DEFAULT_SCENE);
    assert_string_equal(ann->scene, "");
    finish_errand(ann);
    assert_string_equal(ann->scene, "raft");
    assert_string_equal(ann->not_joined, "");
    finish_errand(ann);
    assert_string_equal(ann->not_joined, "bad_scene");
    assert_string_equal(ann->scene, "four-priests");
}

TEST(todays_puzzle_is_generated_once_and_other_days_each_time) {
    Client *ann = arrive("Ann");
    catalog_set_date(&stage.lobby.catalog, 20310405);
    request_scene(ann, "first", "daily", NULL);
    assert_non_null(errands.under_way);
    finish_errand(ann);
    assert_true(catalog_has(&stage.lobby.catalog, room_of(ann)->scene));
    request_scene(ann, "second", "daily-2031-04-05", NULL);
    assert_null(errands.under_way);
    request_scene(ann, "third", "daily-2031-04-06", NULL);
    assert_non_null(errands.under_way);
    finish_errand(ann);
    assert_false(catalog_has(&stage.lobby.catalog, room_of(ann)->scene));
}

TEST(an_abandoned_errand_makes_no_room) {
    Client *ann = arrive("Ann");
    request_scene(ann, "first", "", RAFT);
    errands_abandon(&errands);
    finish_errand(ann);
    assert_int_equal(stage.lobby.rooms.count, 0);
}

TEST(only_so_much_may_wait) {
    static const uint8_t file[MAX_SCENE];
    Client *ann = arrive("Ann");
    request_scene(ann, "first", "", RAFT);
    Message upload = {MSG_UPLOAD, .upload = {{file, sizeof file}}};
    for (int i = 0; i < 4; i++) send_to_lobby(ann, upload);
    assert_false(ann->session->throttle.is_flooding);
    send_to_lobby(ann, upload);
    assert_true(ann->session->throttle.is_flooding);
    errands_abandon(&errands);
    uv_run(&uv, UV_RUN_DEFAULT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_clients_messages_keep_their_order_and_hold_up_nobody_else),
        STAGE_TEST(todays_puzzle_is_generated_once_and_other_days_each_time),
        STAGE_TEST(an_abandoned_errand_makes_no_room),
        STAGE_TEST(only_so_much_may_wait),
    };
    if (uv_loop_init(&uv) != 0) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return uv_loop_close(&uv) == 0 ? failures : 1;
}
