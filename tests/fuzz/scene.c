/* Fuzzes scene files. A scene that loads must be playable without a crash, and its canonical form
 * must load as the same scene. */
#include "common/math/hash.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/target.h"
#include "tests/hashes/random_players.h"
#include "tests/unit/support/reruns.h"

enum { TICKS = 24 };

static Scene *load_again(const Scene *scene, Bytes file, SceneOrigin origin) {
    ErrorList errors = {0};
    Scene *again = scene_parse(file, origin, &errors);
    if (!again) fail_msg("%s", buffer_text(&errors.lines));
    assert_string_equal(buffer_text(&again->canonical), buffer_text(&scene->canonical));
    return again;
}

/* The copy is what a client or a replay would hold, so the same log must lead to the same state. */
static void play(Scene *scene, Scene *copy) {
    Game game, rerun;
    Error err;
    Rng rng = {hash_bytes(buffer_bytes(&scene->canonical))};
    assert_true(game_init(&game, scene, false) && game_init(&rerun, copy, false));
    for (int tick = 0; tick < TICKS; tick++) {
        /* Act many times in each tick, or few games this short would contain an action. */
        for (int turn = scene->kind->realtime ? 3 : 20; turn > 0; turn--)
            random_players_act(&game, &rng);
        game_step(&game);
    }
    assert_game_round_trips(&game);
    assert_true(rerun_log(&rerun, buffer_bytes(&game.log), game.tick, &err));
    assert_int_equal(game_hash(&rerun), game_hash(&game));
    game_free(&game);
    game_free(&rerun);
}

static void run(Bytes input) {
    ErrorList errors = {0};
    Scene *scene =
        scene_parse(input, input.size % 8 ? SCENE_FROM_AUTHOR : SCENE_FROM_SERVER, &errors);
    assert_errors_match_result(&errors, scene != NULL);
    if (!scene) return;
    Buffer file = {0};
    if (input.size % 2)
        scene_write_file(scene, &file);
    else
        buffer_append(&file, buffer_bytes(&scene->canonical));
    Scene *copy = load_again(scene, buffer_bytes(&file), SCENE_FROM_AUTHOR);
    Error err;
    if (scene->kind->check_playable(scene->spec, &err)) play(scene, copy);
    buffer_free(&file);
    scene_release(copy);
    scene_release(scene);
}

static void add_file_seed(const char *name, Bytes content) {
    (void)name;
    add_seed(content);
}

static void seeds(void) {
    visit_files("scenes/*.json", add_file_seed);
    visit_files("tests/crossing-cases*/*.json", add_file_seed);
    visit_files("tests/generated/*.json", add_file_seed);
}

FUZZ_TARGET(scene, .run = run, .seeds = seeds, .mutate = mutate_json, .max_size = 16384,
            .quick_runs = 500)
