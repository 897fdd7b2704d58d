/* A scene file. One that loads has a canonical form that loads as itself, and can be played. */
#include "common/math/hash.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/target.h"
#include "tests/hashes/random_players.h"
#include "tests/unit/support/reruns.h"

enum { TICKS = 24 };

static Scene *load_again(const Scene *scene, Bytes file, SceneOrigin origin) {
    Faults faults = {0};
    Scene *again = scene_parse(file, origin, &faults);
    if (!again) fail_msg("%s", buffer_text(&faults.lines));
    assert_string_equal(buffer_text(&again->canonical), buffer_text(&scene->canonical));
    return again;
}

/* The copy is what a client or a replay would hold, so the same log must lead to the same state. */
static void play(Scene *scene, Scene *copy) {
    Game game, rerun;
    Refusal why;
    Dice dice = {hash_bytes(buffer_bytes(&scene->canonical))};
    assert_true(game_start(&game, scene, false) && game_start(&rerun, copy, false));
    for (int tick = 0; tick < TICKS; tick++) {
        /* Many turns for each tick, or few games this short would see an action. */
        for (int turn = scene->kind->steered ? 3 : 20; turn > 0; turn--) antics_play(&game, &dice);
        game_step(&game);
    }
    assert_game_survives(&game);
    assert_true(rerun_log(&rerun, buffer_bytes(&game.log), game.tick, &why));
    assert_int_equal(game_hash(&rerun), game_hash(&game));
    game_free(&game);
    game_free(&rerun);
}

static void run(Bytes input) {
    Faults faults = {0};
    Scene *scene =
        scene_parse(input, input.size % 8 ? SCENE_FROM_AUTHOR : SCENE_FROM_SERVER, &faults);
    assert_faults_explain(&faults, scene != NULL);
    if (!scene) return;
    Buffer file = {0};
    if (input.size % 2)
        scene_write_file(scene, &file);
    else
        buffer_append(&file, buffer_bytes(&scene->canonical));
    Scene *copy = load_again(scene, buffer_bytes(&file), SCENE_FROM_AUTHOR);
    Refusal why;
    if (scene->kind->playable(scene->spec, &why)) play(scene, copy);
    buffer_free(&file);
    scene_release(copy);
    scene_release(scene);
}

static void sow_file(const char *name, Bytes content) {
    (void)name;
    sow(content);
}

static void seeds(void) {
    visit_files("scenes/*.json", sow_file);
    visit_files("tests/crossing-cases/*.json", sow_file);
    visit_files("tests/generated/*.json", sow_file);
}

FUZZ_TARGET(scene, .run = run, .seeds = seeds, .mutate = mutate_json, .longest = 16384,
            .brief_runs = 500)
