/* Fuzzes the inputs file format. The first byte chooses a shipped scene. A valid file is played,
 * and the file made from that game's log must play the same game. */
#include "common/replay/script.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

enum { TICKS = 60 };

/* Returns false if the file or one of its lines is rejected. The caller frees the game. */
static bool play(Game *game, Scene *scene, Bytes file) {
    Script script = {0};
    ErrorList errors = {0};
    assert_true(game_init(game, scene, false));
    TextReader text = {fmemopen((void *)file.data, file.size, "rb"), .max_size = MAX_SCRIPT};
    bool is_played = script_read(&script, scene, &text, &errors);
    fclose(text.file);
    if (is_played) {
        ScriptRunner playback = script_runner_make(&script, game);
        for (int tick = 0; tick < TICKS && is_played; tick++)
            is_played = script_runner_step(&playback, &errors);
    }

    assert_errors_match_result(&errors, is_played);
    script_free(&script);
    return is_played;
}

static void run(Bytes input) {
    Scene *scene = shipped_scene(choose(&input, 256));
    Game game, again = {0};
    Buffer file = {0};
    if (play(&game, scene, input)) {
        assert_game_round_trips(&game);
        assert_true(script_from_log(scene, buffer_bytes(&game.log), game.tick, &file));
        assert_true(play(&again, scene, buffer_bytes(&file)));
        assert_int_equal(game_hash(&again), game_hash(&game));
    }
    buffer_free(&file);
    game_free(&again);
    game_free(&game);
}

static void add_seed_file(const char *name, Bytes content) {
    Buffer seed = {0};
    buffer_printf(&seed, "%c\n", shipped_number(name));
    buffer_append(&seed, content);
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void seeds(void) {
    visit_files("tests/solutions/*.jsonl", add_seed_file);
    visit_files("tests/fuzz/seeds/inputs/*.jsonl", add_seed_file);
}

FUZZ_TARGET(inputs, .run = run, .seeds = seeds, .mutate = mutate_lines, .max_size = 2048,
            .quick_runs = 1000)
