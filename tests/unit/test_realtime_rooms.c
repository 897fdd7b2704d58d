#include "tests/unit/support/fake_server.h"
#include "tests/unit/support/mirror.h"
#include "tests/unit/support/reruns.h"

static const PlayerInput EAST = {.x = AXIS_STEPS};

static Client *enter_sphere(const char *name, bool records) {
    Client *client = new_client(name);
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text("main"),
                                                        .create = true,
                                                        .scene = bytes_of_text("sphere"),
                                                        .record = records}});
    tick(1);
    return client;
}

/* Sends inputs from the next tick on, and confirms every snapshot so far. */
static void send_inputs(Client *client, PlayerInput input, uint32_t ticks) {
    uint32_t now = game_of(client)->tick;
    Buffer inputs = {0}, confirmed = {0};
    Stream stream = stream_writer(&inputs), confirmation = stream_writer(&confirmed);
    for (uint32_t i = 0; i < ticks; i++)
        input_stream(&stream, &input, i ? input : (PlayerInput){0});
    stream_uint(&confirmation, &(uint32_t){now - now % TICKS_PER_SNAPSHOT}, 0, UINT32_MAX);
    send_to_server(client, (Message){MSG_INPUTS, .steer = {0, client->state.state.epoch, 1,
                                                           buffer_bytes(&confirmed), now + 1,
                                                           buffer_bytes(&inputs)}});
    buffer_free(&inputs);
    buffer_free(&confirmed);
}

static const char *tune(Client *client, const char *name, double value) {
    return outcome_after_tick(client, command(client, (Message){MSG_TUNE, .tune = {name, value}}));
}

/* Returns a parameter's value in the last state that the client was sent. */
static double value_of(const Client *client, const char *name) {
    Game copy = game_from_scene(scene_retain(room_of(client)->saved.scene));
    Stream view = stream_reader(buffer_bytes(&client->view));
    scene_stream_view(copy.scene, copy.state, &view);
    assert_true(stream_ok(&view));
    Tuning tuning = scene_tuning(copy.scene, copy.state);
    double value = parameter_get(parameter_find(tuning.table, name, &(Error){0}), tuning.current);
    game_free(&copy);
    return value;
}

static double speed_of(const Client *client) {
    return body_called(game_of(client), "player").velocity.x;
}

static void assert_log_reruns(const Client *recorder) {
    Game *live = game_of(recorder), again = game_from_scene(scene_retain(live->scene));
    assert_bytes_equal(buffer_bytes(&recorder->log), buffer_bytes(&live->log));
    assert_true(rerun_log(&again, buffer_bytes(&recorder->log), live->tick, &(Error){0}));
    assert_int_equal(game_hash(&again), game_hash(live));
    game_free(&again);
}

TEST(only_the_owner_tunes_and_only_within_range) {
    Client *ann = enter_sphere("Ann", false), *bob = enter_sphere("Bob", false);
    assert_string_equal(tune(bob, "max_speed", 3), "not_owner");
    assert_string_equal(tune(bob, "", 0), "not_owner");
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(tune(fake.clients[i], "max_speed", 100.5), "bad_command");
        assert_string_equal(tune(fake.clients[i], "bounciness", -0.01), "bad_command");
        assert_string_equal(tune(fake.clients[i], "colour", 1), "bad_command");
    }
    assert_string_equal(tune(ann, "max_acceleration", 100), "ok");
    assert_near(value_of(bob, "max_speed"), 10, 0);
    assert_near(value_of(bob, "max_acceleration"), 100, 0);
    send_inputs(ann, EAST, 1);
    tick(1);
    assert_near(speed_of(ann), 2, 1e-12);
    assert_string_equal(tune(ann, "", 0), "ok");
    assert_near(value_of(bob, "max_acceleration"), 10, 0);
}

TEST(a_crossing_has_nothing_to_tune) {
    assert_string_equal(tune(enter("Ann", false), "", 0), "bad_command");
}

TEST(tuning_is_logged_and_outlasts_a_restart_but_not_a_change_of_scene) {
    Client *ann = enter_sphere("Ann", true);
    send_inputs(ann, EAST, 40);
    tick(20);
    assert_string_equal(tune(ann, "max_speed", 1.5), "ok");
    tick(40);
    assert_log_reruns(ann);

    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    assert_near(value_of(ann, "max_speed"), 1.5, 0);
    send_inputs(ann, EAST, 30);
    tick(30);
    assert_near(speed_of(ann), 1.5, 0);
    assert_log_reruns(ann);

    Message change = {MSG_CHANGE_SCENE, .change_scene = {bytes_of_text("sphere")}};
    assert_string_equal(outcome_after_tick(ann, command(ann, change)), "ok");
    assert_near(value_of(ann, "max_speed"), 10, 0);
}

TEST(a_step_is_one_tick_of_a_paused_game_for_its_owner) {
    Client *ann = enter_sphere("Ann", true), *bob = enter_sphere("Bob", false);
    assert_string_equal(run_action_of_type(ann, MSG_STEP), "not_paused");
    assert_string_equal(run_action_of_type(ann, MSG_PAUSE), "ok");
    uint32_t paused_at = game_of(ann)->tick;
    assert_string_equal(run_action_of_type(bob, MSG_STEP), "not_owner");
    send_inputs(ann, EAST, 5);
    tick(10);
    take_received(bob);
    assert_string_equal(run_action_of_type(ann, MSG_STEP), "ok");
    tick(10);
    assert_string_equal(take_received(bob), "poses state");
    assert_int_equal(bob->state.state.status, STATUS_PAUSED);
    assert_int_equal(bob->state.state.tick, paused_at + 1);
    assert_int_equal(game_of(ann)->tick, paused_at + 1);
    assert_near(speed_of(ann), 0.2, 1e-12);
    assert_log_reruns(ann);
}

TEST(inputs_sent_before_a_pause_are_not_played_after_it) {
    Client *ann = enter_sphere("Ann", false);
    send_inputs(ann, EAST, MAX_SENT_INPUTS);
    assert_string_equal(run_action_of_type(ann, MSG_PAUSE), "ok");
    assert_string_equal(run_action_of_type(ann, MSG_RESUME), "ok");
    tick(5);
    assert_near(speed_of(ann), 0, 0);
}

TEST(a_failed_commit_rolls_a_realtime_game_back_under_a_new_epoch) {
    Client *ann = enter_sphere("Ann", true);
    uint32_t epoch = ann->state.state.epoch;
    send_inputs(ann, EAST, MAX_SENT_INPUTS);
    tick(20);
    fake.disk = DISK_FAILS;
    assert_string_equal(tune(ann, "max_speed", 3), "storage");
    fake.disk = DISK_WORKS;
    assert_true(ann->state.state.epoch > epoch);
    assert_int_equal(ann->state.state.tick, 1);
    assert_near(value_of(ann, "max_speed"), 10, 0);
    tick(30);
    assert_near(speed_of(ann), 0, 0);
    send_inputs(ann, EAST, 5);
    tick(5);
    assert_near(speed_of(ann), 1, 1e-12);
    assert_log_reruns(ann);
}

static uint64_t cost_of_a_tick_ns;

static uint64_t stopwatch(void) {
    static uint64_t now;
    return now += cost_of_a_tick_ns;
}

TEST(a_room_that_keeps_overrunning_is_paused_with_a_notice) {
    Client *ann = enter_sphere("Ann", false), *bob = enter_sphere("Bob", false);
    fake.server.stopwatch = stopwatch;
    for (int period = 0; period < 6; period++) {
        cost_of_a_tick_ns = period % 2 ? 5000000 : 5000001;
        tick(100);
    }
    cost_of_a_tick_ns = 5000001;
    tick(100);
    assert_int_equal(bob->state.state.status, STATUS_PLAYING);
    assert_string_equal(bob->notice, "");
    tick(1);
    assert_int_equal(bob->state.state.status, STATUS_PAUSED);
    assert_string_equal(bob->notice, "overrun");
    assert_string_equal(run_action_of_type(ann, MSG_RESUME), "ok");
    tick(50);
    assert_int_equal(bob->state.state.status, STATUS_PLAYING);
}

TEST(a_log_stops_at_its_cap_and_the_game_goes_on) {
    enum { CAP = 8 << 20 };
    Client *ann = enter_sphere("Ann", true);
    Buffer *log = &game_of(ann)->log;
    uint8_t *filler = calloc(1, CAP);
    buffer_append(log, (Bytes){filler, CAP - 1 - log->size});
    free(filler);
    tick(1);
    assert_string_equal(ann->notice, "");
    send_inputs(ann, EAST, 1);
    tick(1);
    assert_string_equal(ann->notice, "not_recorded");
    size_t size = log->size;
    send_inputs(ann, (PlayerInput){.x = -AXIS_STEPS}, 3);
    tick(3);
    assert_near(speed_of(ann), -0.4, 1e-12);
    assert_int_equal(log->size, size);

    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    send_inputs(ann, EAST, 5);
    tick(5);
    assert_log_reruns(ann);
}

TEST(a_sandbox_is_logged_only_from_the_restart_after_someone_asks) {
    Client *ann = enter_sphere("Ann", false);
    send_inputs(ann, EAST, 5);
    tick(5);
    assert_int_equal(game_of(ann)->log.size, 0);
    Client *bob = enter_sphere("Bob", true);
    assert_string_equal(bob->notice, "not_recorded");
    assert_string_equal(ann->notice, "");
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    send_inputs(ann, EAST, 5);
    tick(5);
    assert_log_reruns(bob);
    assert_int_equal(ann->log.size, 0);
}

TEST(what_tuning_adds_to_a_log_counts_as_output) {
    Client *ann = enter_sphere("Ann", false);
    enter_sphere("Bob", true);
    Message faster = {MSG_TUNE, .tune = {"max_speed", 12}};
    size_t unlogged = bytes_charged_for(ann, faster);
    assert_string_equal(run_action_of_type(ann, MSG_RESTART), "ok");
    faster.tune.value++;
    assert_true(bytes_charged_for(ann, faster) >= unlogged + strlen("max_speed"));
}

TEST(the_log_of_a_busy_game_reruns_to_the_same_hash) {
    uint64_t seed = 1;
    Client *ann = enter_sphere("Ann", true);
    for (int i = 0; i < 5; i++) enter_sphere("Guest", false);
    for (int round = 0; round < 600; round++) {
        Client *client = fake.clients[random_below(&seed, (uint32_t)fake.client_count)];
        uint32_t choice = random_below(&seed, 40);
        PlayerInput input = {.x = (int8_t)((int)random_below(&seed, 201) - AXIS_STEPS)};
        input.z = (int8_t)((int)random_below(&seed, 201) - AXIS_STEPS);
        input.jump = choice % 2;
        if (!client->session) {
            log_in(client);
            join(client, "main", false);
        } else if (choice < 2 && client != ann) {
            disconnect_client(client);
        } else if (choice < 5) {
            command(client, (Message){MSG_SPECTATE, .spectate = {choice == 2}});
        } else if (choice < 9) {
            command_of_type(ann, choice == 5 ? MSG_PAUSE : choice == 6 ? MSG_STEP : MSG_RESUME);
        } else if (choice == 9) {
            tune(ann, "bounciness", random_below(&seed, 11) / 10.0);
        } else {
            send_inputs(client, input, choice);
        }
        tick(1 + choice % 3);
        if (round % 200 == 199) assert_log_reruns(ann);
    }
    assert_true(ann->log.size > 4000 && game_of(ann)->tick > 600);
}

TEST(snapshots_go_out_at_every_other_tick_until_rest_is_confirmed) {
    Client *ann = enter_sphere("Ann", false);
    take_received(ann);
    tick(6);
    assert_string_equal(take_received(ann), "snapshot snapshot snapshot");
    send_inputs(ann, EAST, 0);
    tick(100);
    assert_string_equal(take_received(ann), "");
    send_inputs(ann, EAST, 1);
    tick(4);
    send_inputs(ann, EAST, 0);
    tick(4);
    assert_string_equal(take_received(ann), "snapshot snapshot snapshot snapshot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(only_the_owner_tunes_and_only_within_range),
        SERVER_TEST(a_crossing_has_nothing_to_tune),
        SERVER_TEST(tuning_is_logged_and_outlasts_a_restart_but_not_a_change_of_scene),
        SERVER_TEST(a_step_is_one_tick_of_a_paused_game_for_its_owner),
        SERVER_TEST(inputs_sent_before_a_pause_are_not_played_after_it),
        SERVER_TEST(a_failed_commit_rolls_a_realtime_game_back_under_a_new_epoch),
        SERVER_TEST(a_room_that_keeps_overrunning_is_paused_with_a_notice),
        SERVER_TEST(a_log_stops_at_its_cap_and_the_game_goes_on),
        SERVER_TEST(a_sandbox_is_logged_only_from_the_restart_after_someone_asks),
        SERVER_TEST(what_tuning_adds_to_a_log_counts_as_output),
        SERVER_TEST(the_log_of_a_busy_game_reruns_to_the_same_hash),
        SERVER_TEST(snapshots_go_out_at_every_other_tick_until_rest_is_confirmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
