/* Running scripts, and writing a script from a game's log. */
#include "common/catalog/catalog.h"
#include "common/catalog/scene_open.h"
#include "common/game/action_log.h"
#include "common/replay/script.h"
#include "tests/hashes/random_players.h"
#include "tests/unit/support/games.h"

enum { ROUNDS = 6, MAX_GAME = 1200 };

static Script script_of(const Scene *scene, Bytes file) {
    Script script = {0};
    ErrorList errors = {0};
    TextReader text = {fmemopen((void *)file.data, file.size, "rb"), .max_size = MAX_SCRIPT};
    if (!script_read(&script, scene, &text, &errors)) fail_msg("%s", buffer_text(&errors.lines));
    fclose(text.file);
    return script;
}

static void step(ScriptRunner *runner) {
    ErrorList errors = {0};
    if (!script_runner_step(runner, &errors)) fail_msg("%s", buffer_text(&errors.lines));
}

static void check_recording(const Game *live, const uint64_t *hashes, uint32_t ticks) {
    Buffer file = {0};
    assert_true(script_from_log(live->scene, buffer_bytes(&live->log), ticks, &file));
    Script script = script_of(live->scene, buffer_bytes(&file));
    Game again = game_from_scene(scene_retain(live->scene));
    ScriptRunner runner = script_runner_make(&script, &again);
    while (runner.tick < ticks) {
        step(&runner);
        if (game_hash(&again) != hashes[runner.tick])
            fail_msg("%s departs at tick %u of:\n%s", live->scene->id, runner.tick,
                     buffer_text(&file));
    }
    game_free(&again);
    script_free(&script);
    buffer_free(&file);
}

TEST(a_recording_plays_again_with_the_same_hash_at_every_tick) {
    Catalog catalog;
    Error err;
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t round = 0; round < ROUNDS * catalog.scenes.count; round++) {
        Rng rng = {round};
        Game live = game_from_scene(scene_retain(catalog.scenes.items[round / ROUNDS]));
        uint64_t hashes[MAX_GAME + 1];
        uint32_t ticks = 0;
        for (; ticks < MAX_GAME && game_status(&live) == STATUS_PLAYING; ticks++) {
            /* Some rounds crowd many entries into one tick. */
            for (int turns = round % 2 && ticks % 100 == 0 ? 300 : 1; turns > 0; turns--)
                random_players_act(&live, &rng);
            game_step(&live);
            hashes[ticks + 1] = game_hash(&live);
        }
        assert_true(live.log.size > 0);
        check_recording(&live, hashes, ticks);
        check_recording(&live, hashes, rng_below(&rng, ticks));
        game_free(&live);
    }
    catalog_free(&catalog);
}

TEST(a_damaged_log_gives_no_recording) {
    static const char *const logs[] = {
        "0000 600201",         /* cut short */
        "0500 5e00 0400 5f00", /* back in time */
        "0010 5e00",           /* no such seat */
        "0000 60023000",       /* no such role */
        "0000 4000",           /* not a game action */
    };
    Scene *scene = scene_from_case("priests-and-devils");
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Buffer file = {0};
        if (script_from_log(scene, hex(logs[i]), 100, &file)) fail_msg("%s was taken", logs[i]);
        buffer_free(&file);
    }
    scene_release(scene);
}

/* `expected` lists each entry of the log as "TICK:SEAT:ACTION ". */
static void check_log(const char *lines, const char *expected) {
    Game game = game_from_scene(scene_from_case("priests-and-devils"));
    Buffer file = with_double_quotes(lines), actual = {0};
    Script script = script_of(game.scene, buffer_bytes(&file));
    for (ScriptRunner runner = script_runner_make(&script, &game); runner.tick < 200;)
        step(&runner);
    LogEntry entry;
    for (Bytes log = buffer_bytes(&game.log); log.size > 0 && action_log_read(&log, &entry);)
        if (entry.action.type != MSG_CHECK)
            buffer_printf(&actual, "%u:%u:%s ", entry.tick, entry.seat,
                          message_info(entry.action.type).name);
    assert_string_equal(buffer_text(&actual), expected);
    buffer_free(&actual);
    buffer_free(&file);
    script_free(&script);
    game_free(&game);
}

TEST(players_sit_from_the_start_unless_they_join_late) {
    check_log("", "0:0:sit ");
    check_log("{'player':3} {'player':'player1'}", "0:0:sit 0:1:sit 0:3:sit ");
    check_log("{'player':1,'do':'sit'} {'do':'sit'}", "0:1:sit 0:0:sit ");
    check_log("{'ticks':7} {'do':'sit'}", "7:0:sit ");
    check_log("{'ticks':7} {'do':'stand'} {} {'do':'sit'}", "0:0:sit 7:0:stand 8:0:sit ");
}

TEST(timelines_run_in_parallel_and_file_order_breaks_ties) {
    check_log("{'ticks':5} {'player':1,'ticks':2} {'player':1,'ticks':3} {'player':1,'do':'stand'}"
              "{'do':'stand'} {'player':2,'ticks':4} {'player':2,'do':'stand'}",
              "0:0:sit 0:1:sit 0:2:sit 4:2:stand 5:1:stand 5:0:stand ");
}

TEST(a_wait_lasts_until_nothing_moves) {
    check_log("{'do':'wait'} {'do':'board','role':'devil'} {'do':'wait'} {'do':'sail'}",
              "0:0:sit 0:0:board 12:0:sail ");
    check_log("{'do':'cross','load':{'devil':1}} {'do':'cross','load':{'devil':1}}",
              "0:0:sit 0:0:cross 52:0:cross ");
}

TEST(a_jump_is_pressed_once_and_the_view_is_kept_after_the_last_line) {
    ErrorList errors = {0};
    Game game = game_from_scene(scene_open("sphere", &errors));
    Buffer file =
        with_double_quotes("{'x':2,'yaw':-22.5,'pitch':100,'run':true,'jump':true,'ticks':3}");
    Script script = script_of(game.scene, buffer_bytes(&file));
    ScriptRunner runner = script_runner_make(&script, &game);
    const PlayerInput held = {.x = 100, .yaw = 33750, .pitch = 9000, .run = true};
    while (runner.tick < 5) {
        step(&runner);
        assert_true(input_equal(game.scene->kind->realtime->current_input(game.state, 0),
                                runner.tick <= 3 ? held : input_released(held)));
    }
    uint32_t jumps = 0;
    LogEntry entry;
    for (Bytes log = buffer_bytes(&game.log); log.size > 0 && action_log_read(&log, &entry);)
        jumps += entry.action.type == MSG_INPUT && entry.action.input.jump;
    assert_int_equal(jumps, 1);
    buffer_free(&file);
    script_free(&script);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_plays_again_with_the_same_hash_at_every_tick),
        cmocka_unit_test(a_damaged_log_gives_no_recording),
        cmocka_unit_test(players_sit_from_the_start_unless_they_join_late),
        cmocka_unit_test(timelines_run_in_parallel_and_file_order_breaks_ties),
        cmocka_unit_test(a_wait_lasts_until_nothing_moves),
        cmocka_unit_test(a_jump_is_pressed_once_and_the_view_is_kept_after_the_last_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
