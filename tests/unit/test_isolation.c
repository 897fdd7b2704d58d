/* No scene or series of commands makes a tick do more than a bounded amount of work, or makes
 * another room miss a tick. These tests count work, and never measure time. */
#include "common/base/work.h"
#include "server/base/limits.h"
#include "server/room/state/games.h"
#include "tests/unit/support/arenas.h"
#include "tests/unit/support/crowd.h"

/* A tick and the commands before it may take little more than the 20 ms of a tick. */
enum { MAX_TICK_WORK = 23 * 1000 * 1000 };

static Buffer heavy_file(const char *id) {
    char path[64];
    snprintf(path, sizeof path, "tests/heavy-scenes/%s.json", id);
    return source_file(path);
}

static Scene *heavy_scene(const char *id, uint32_t revision) {
    Buffer file = heavy_file(id);
    Scene *scene =
        scene_parse_at_revision(buffer_bytes(&file), SCENE_FROM_AUTHOR, revision, &(ErrorList){0});
    assert_non_null(scene);
    buffer_free(&file);
    return scene;
}

TEST(a_step_is_given_up_at_its_limit_and_changes_nothing) {
    const char *const ids[] = {"heap", "crate-storm", "triggers"};
    for (uint32_t i = 0; i < COUNT_OF(ids) * ARENA_REVISION; i++) {
        Game tried = game_from_scene(heavy_scene(ids[i / ARENA_REVISION], 1 + i % ARENA_REVISION));
        Game unlimited = game_from_scene(scene_retain(tried.scene));
        for (int tick = 0; tick < 2; tick++) {
            uint64_t hash = game_hash(&tried), began = work_count();
            bool changed;
            game_step(&unlimited);
            uint32_t needed = (uint32_t)(work_count() - began);
            for (uint32_t limit = needed - 1; limit > 0; limit /= 8) {
                began = work_count();
                assert_false(game_try_step(&tried, limit, &changed));
                assert_in_range(work_count() - began, limit, limit + 40000);
                assert_true(game_hash(&tried) == hash);
            }
            assert_true(game_try_step(&tried, needed, &changed));
            assert_true(game_hash(&tried) == game_hash(&unlimited));
        }
        game_free(&tried);
        game_free(&unlimited);
    }
}

/* ---- Rooms ---- */

static Client *open_room(const char *name, const char *id, RoomMode mode) {
    Client *owner = new_client("Ann");
    Buffer file = heavy_file(id);
    fake.settings.max_rooms = MAX_CLIENTS;
    send_to_server(owner, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    send_to_server(
        owner,
        (Message){MSG_JOIN, .join = {.room = bytes_of_text(name), .create = true, .mode = mode}});
    buffer_free(&file);
    assert_string_equal(room_of(owner)->saved.scene->id, id);
    return owner;
}

static Client *open_race(const char *id, uint32_t racers) {
    Client *owner = open_room("race", id, MODE_RACE);
    for (uint32_t i = 1; i < racers; i++) add_crowd_member(i, "10.0.0.1", "race", false);
    assert_string_equal(run_action_of_type(owner, MSG_START), "ok");
    while (room_of(owner)->saved.race->phase != PHASE_RUNNING) tick(1);
    assert_int_equal(room_of(owner)->games_in_use, racers);
    return owner;
}

/* An ordinary room, with a crowd of walkers who fall over crates. */
static Client *open_bystander(void) {
    Client *client = new_client("Bob");
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text("bystander"),
                                                        .create = true,
                                                        .scene = bytes_of_text("walker")}});
    for (uint32_t i = 1; i < MAX_MOVERS; i++)
        add_crowd_member(100 + i, "10.0.0.2", "bystander", false);
    tick(3);
    return client;
}

/* Runs a tick, with the count of work as the server's stopwatch. `began` is the count before that
 * tick's commands. */
static void bounded_tick(const Client *bystander, uint64_t began) {
    uint32_t ticks = game_of(bystander)->tick;
    fake.server.stopwatch = work_count;
    tick(1);
    assert_in_range(work_count() - began, 0, MAX_TICK_WORK);
    assert_int_equal(game_of(bystander)->tick, ticks + 1);
}

static void race_and_keep_resuming(const char *id) {
    Client *owner = open_race(id, MAX_GAMES), *bystander = open_bystander();
    for (int i = 0; i < 40; i++) {
        uint64_t began = work_count();
        if (i % 12 == 0) command_of_type(owner, MSG_RESUME);
        bounded_tick(bystander, began);
    }
    assert_string_equal(bystander->notice, "");
    assert_true(room_of(owner)->cost.overruns >= 25);
}

TEST(a_race_of_64_heaps_delays_nobody) {
    race_and_keep_resuming("heap");
}

TEST(a_race_of_64_crate_storms_delays_nobody) {
    race_and_keep_resuming("crate-storm");
}

TEST(a_race_of_64_ranges_delays_nobody) {
    Client *owner = open_race("slabs", MAX_GAMES), *bystander = open_bystander();
    for (uint32_t i = 0; i < MAX_GAMES; i++)
        assert_int_equal(game_apply(&room_game(room_of(owner), i)->game, 0,
                                    &(Message){MSG_LAUNCH, .launch = {30, 89, 0}}, &(Error){0}),
                         ACTION_ACCEPTED);
    uint32_t ticks = room_of(owner)->saved.race->ticks;
    for (int i = 0; i < 20; i++) bounded_tick(bystander, work_count());
    assert_in_range(room_of(owner)->saved.race->ticks - ticks, 1, 10);
}

TEST(many_heavy_rooms_that_resume_together_delay_nobody) {
    Client *owners[24];
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        char name[16];
        snprintf(name, sizeof name, "room %zu", i);
        owners[i] = open_room(name, "heap", MODE_COOP);
        command_of_type(owners[i], MSG_PAUSE);
        /* As if the scene had been light in its trial. */
        room_of(owners[i])->cost.average_ns = 0;
    }
    Client *bystander = open_bystander();
    for (int i = 0; i < 30; i++) {
        uint64_t began = work_count();
        for (size_t j = 0; i % 10 == 0 && j < COUNT_OF(owners); j++)
            command_of_type(owners[j], MSG_RESUME);
        bounded_tick(bystander, began);
    }
}

TEST(a_race_that_is_cut_short_gives_every_racer_the_same_ticks) {
    Client *owner = open_race("small-heap", MAX_GAMES);
    Room *room = room_of(owner);
    bool was_cut_short = false;
    for (int i = 0; i < 30; i++) {
        if (i == 8) command_of_type(owner, MSG_PAUSE);
        if (i == 11) command_of_type(owner, MSG_RESUME);
        if (i == 17) command_of_type(owner, MSG_RESTART);
        tick(1);
        for (uint32_t game = 0; game < MAX_GAMES; game++) {
            uint32_t ticks = room_game(room, game)->game.ticks_played;
            assert_in_range(room->saved.race->ticks - ticks, 0, 1);
            was_cut_short |= ticks < room->saved.race->ticks;
        }
    }
    assert_true(was_cut_short);
    assert_in_range(room->saved.race->ticks, 3, 15);
    assert_log_leads_to_state(&room_game(room, MAX_GAMES - 1)->game, false);
}

TEST(racers_who_win_in_a_tick_that_was_cut_short_share_their_place) {
    Client *owner = open_race("small-heap", MAX_GAMES);
    Room *room = room_of(owner);
    for (uint32_t game = 0; game < MAX_GAMES; game++)
        mover_in(&room_game(room, game)->game, 0)->position = vec(50, 0, 0);
    tick(1);
    assert_int_equal(game_status(game_of(owner)), STATUS_WON);
    assert_int_equal(room->saved.race->standings[0].place, 0);
    tick(10);
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        assert_int_equal(room->saved.race->standings[game].place, 1);
        assert_int_equal(room->saved.race->standings[game].ticks, 1);
    }
}

TEST(a_step_over_the_limit_pauses_its_room_and_cannot_be_single_stepped) {
    Client *owner = open_room("main", "crate-storm", MODE_COOP);
    tick(3);
    assert_string_equal(owner->notice, "overrun");
    assert_int_equal(owner->state.state.status, STATUS_PAUSED);
    uint32_t ticks = game_of(owner)->tick;
    assert_string_equal(run_action_of_type(owner, MSG_STEP), "overrun");
    assert_int_equal(game_of(owner)->tick, ticks);
    assert_log_leads_to_state(game_of(owner), false);
}

TEST(a_heavy_single_step_is_left_to_the_tick) {
    Client *owner = open_room("main", "small-heap", MODE_COOP);
    tick(1);
    assert_string_equal(run_action_of_type(owner, MSG_PAUSE), "ok");
    uint64_t began = work_count();
    uint32_t ticks = game_of(owner)->tick, number = command_of_type(owner, MSG_STEP);
    assert_in_range(work_count() - began, 0, 2 * WORK_BETWEEN_TICKS);
    assert_string_equal(outcome_after_tick(owner, number), "ok");
    assert_int_equal(game_of(owner)->tick, ticks + 1);
    assert_int_equal(owner->state.state.tick, ticks + 1);
}

TEST(a_spawn_that_is_too_much_work_pauses_the_room_until_that_player_goes) {
    Client *owner = open_room("main", "no-room", MODE_COOP), *bystander = open_bystander();
    Client *second = new_client("Cat");
    uint64_t began = work_count();
    join(second, "main", false);
    assert_in_range(work_count() - began, 0, 2 * WORK_BETWEEN_TICKS);
    for (int i = 0; i < 3; i++) bounded_tick(bystander, work_count());
    assert_string_equal(owner->notice, "overrun");
    assert_false(game_of(owner)->seated[1]);
    assert_string_equal(run_action(second, (Message){MSG_SPECTATE, .spectate = {true}}), "ok");
    assert_string_equal(run_action_of_type(owner, MSG_RESUME), "ok");
    tick(10);
    assert_int_equal(owner->state.state.status, STATUS_PLAYING);
    assert_log_leads_to_state(game_of(owner), false);
}

TEST(spawns_that_did_not_fit_in_a_command_are_made_by_the_next_tick) {
    Client *client = open_bystander();
    room_of(client)->cost.work_limit = 1000;
    command_of_type(client, MSG_RESTART);
    room_of(client)->saved.paused = true;
    assert_false(game_of(client)->seated[MAX_MOVERS - 1]);
    tick(1);
    const ClientGame *seen = client_room_game(&client->room);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
        assert_true(((const ArenaState *)seen->state)->players[seat].is_present);
    assert_int_equal(seen->tick, 0);
}

TEST(an_upload_is_known_to_be_expensive_before_its_first_tick) {
    Client *heavy = open_room("heavy", "heap", MODE_COOP),
           *light = open_room("light", "no-room", MODE_COOP);
    assert_true(room_of(heavy)->cost.average_ns > 5000000);
    assert_in_range(room_of(light)->cost.average_ns, 1, 500000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_step_is_given_up_at_its_limit_and_changes_nothing),
        SERVER_TEST(a_race_of_64_heaps_delays_nobody),
        SERVER_TEST(a_race_of_64_crate_storms_delays_nobody),
        SERVER_TEST(a_race_of_64_ranges_delays_nobody),
        SERVER_TEST(many_heavy_rooms_that_resume_together_delay_nobody),
        SERVER_TEST(a_race_that_is_cut_short_gives_every_racer_the_same_ticks),
        SERVER_TEST(racers_who_win_in_a_tick_that_was_cut_short_share_their_place),
        SERVER_TEST(a_step_over_the_limit_pauses_its_room_and_cannot_be_single_stepped),
        SERVER_TEST(a_heavy_single_step_is_left_to_the_tick),
        SERVER_TEST(a_spawn_that_is_too_much_work_pauses_the_room_until_that_player_goes),
        SERVER_TEST(spawns_that_did_not_fit_in_a_command_are_made_by_the_next_tick),
        SERVER_TEST(an_upload_is_known_to_be_expensive_before_its_first_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
