/* A game's scene and log are enough to reproduce it exactly. */
#include "common/game/action_log.h"
#include "common/kinds/crossing/model/spec.h"
#include "tests/unit/support/games.h"
#include "tests/unit/support/reruns.h"

static const char *const cases[] = {"priests-and-devils", "couples-4-island", "heavy-family",
                                    "bridge-1-2-5-10"};

static void act_at_random(Game *game, uint64_t *seed) {
    const CrossingSpec *puzzle = game->scene->spec;
    uint32_t role = random_below(seed, puzzle->role_count), to = random_below(seed, 4);
    uint8_t load[MAX_ROLES] = {0};
    load[role]++;
    load[random_below(seed, puzzle->role_count)]++;
    Message actions[] = {{MSG_BOARD, .board = {role, random_below(seed, 3)}},
                         {MSG_LAND, .land = {role, 0}},
                         {MSG_SAIL, .sail = {to}},
                         {MSG_CROSS, .cross = {to, {load, puzzle->role_count}}},
                         {.type = to % 2 ? MSG_SIT : MSG_STAND}};
    uint32_t seat = random_below(seed, game->scene->players);
    Error err;
    game_apply(game, seat, &actions[random_below(seed, COUNT_OF(actions))], &err);
}

TEST(rerunning_a_log_gives_the_same_state_at_any_tick) {
    uint32_t started = 0;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round, hashes[600];
        Game live = game_from_scene(scene_from_case(cases[round % COUNT_OF(cases)]));
        for (size_t i = 0; i + 1 < COUNT_OF(hashes); i++) {
            game_step(&live);
            while (random_below(&seed, 4) == 0) act_at_random(&live, &seed);
            hashes[live.tick] = game_hash(&live);
        }
        const uint32_t ticks[] = {1 + random_below(&seed, live.tick), live.tick};
        for (size_t i = 0; i < COUNT_OF(ticks); i++) {
            Game again = game_from_scene(scene_retain(live.scene));
            Error err;
            assert_true(rerun_log(&again, buffer_bytes(&live.log), ticks[i], &err));
            assert_int_equal(game_hash(&again), hashes[ticks[i]]);
            if (i == 1) assert_bytes_equal(buffer_bytes(&again.log), buffer_bytes(&live.log));
            game_free(&again);
        }
        started += live.started;
        game_free(&live);
    }
    assert_int_equal(started, 40);
}

static bool restore(Game *game, Bytes save) {
    Stream stream = stream_reader(save);
    game_stream_state(game, &stream);
    return stream_ok(&stream);
}

TEST(a_save_from_any_tick_of_a_move_ends_the_same_way) {
    for (int ticks = 0; ticks < 3 * 12 + 40; ticks++) {
        Game live = game_from_scene(scene_from_case("priests-and-devils"));
        Game restored = game_from_scene(scene_retain(live.scene));
        play(&live, "board priest");
        assert_string_equal(try_move(&live, "cross 2 devils"), "");
        for (int i = 0; i < ticks; i++) game_step(&live);
        Buffer save = {0};
        Stream stream = stream_writer(&save);
        game_stream_state(&live, &stream);
        assert_false(restore(&restored, (Bytes){save.data, save.size - 1}));
        assert_true(restore(&restored, buffer_bytes(&save)));
        assert_true(game_busy(&restored));
        assert_int_equal(settle(&restored), settle(&live));
        assert_int_equal(game_hash(&restored), game_hash(&live));
        buffer_free(&save);
        game_free(&live);
        game_free(&restored);
    }
}

TEST(a_damaged_log_is_refused) {
    static const char *const rows[][2] = {
        {"0000 600201", "malformed"},                   /* cut short */
        {"0500 5e00 0400 5f00", "malformed"},           /* back in time */
        {"0010 5e00", "malformed"},                     /* no such seat */
        {"0000 630400020200 e80700 5e00", "malformed"}, /* a tick after the game's last */
        {"0000 60020100 0100 60020100", "busy"},
        {"0000 4000", "bad_command"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Game game = game_from_scene(scene_from_case("priests-and-devils"));
        Error err;
        if (rerun_log(&game, hex(rows[i][0]), 2000, &err)) fail_msg("%s was run", rows[i][0]);
        assert_string_equal(err.reason, rows[i][1]);
        game_free(&game);
    }
}

/* If this changes, old replays no longer verify: raise the kind's revision. */
TEST(the_hash_of_a_won_game_is_pinned) {
    Game game = game_from_scene(scene_from_case("priests-and-devils"));
    play(&game, PRIESTS_SOLUTION);
    assert_int_equal(game.scene->kind->revision, 1);
    assert_int_equal(game_hash(&game), 0xDDF087EE31E398D8U);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rerunning_a_log_gives_the_same_state_at_any_tick),
        cmocka_unit_test(a_save_from_any_tick_of_a_move_ends_the_same_way),
        cmocka_unit_test(a_damaged_log_is_refused),
        cmocka_unit_test(the_hash_of_a_won_game_is_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
