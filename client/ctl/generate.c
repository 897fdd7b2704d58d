/* `ferryctl generate` prints a new random river crossing. */
#include "client/core/os/os_posix.h"
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/kinds/crossing/generator/generator.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_SEED, FLAG_DIFFICULTY, FLAG_JSON, FLAG_COUNT };

static bool parse_seed(const char *text, uint64_t *seed) {
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && errno == 0;
}

static int print_puzzle(const char *program, uint64_t seed, Difficulty difficulty) {
    Blueprint blueprint;
    Error err;
    Scene *scene =
        generate(seed, difficulty, &blueprint, &err) ? scene_of_blueprint(&blueprint, &err) : NULL;
    Buffer file = {0};
    if (scene) scene_write_file(scene, &file);
    bool is_written = scene && (!file.failed || error_out_of_memory(&err));
    if (is_written) fputs(buffer_text(&file), stdout);
    scene_release(scene);
    buffer_free(&file);
    return is_written ? EXIT_SUCCESS : cli_error(program, "%s", err.message);
}

int run_generate(int argc, char **argv) {
    const Option options[FLAG_COUNT] = {
        [FLAG_SEED] = {"seed", "N", "The same number gives the same puzzle (default: at random)"},
        [FLAG_DIFFICULTY] = {"difficulty", "easy|medium|hard", "How hard (default: medium)"},
        [FLAG_JSON] = json_option, /* a scene file is JSON already */
    };
    const Usage usage = {
        .program = "ferryctl generate",
        .operands = "",
        .summary =
            "Prints a new river crossing as a scene file. Its id alone is enough to play it.",
        .options = options,
        .option_count = FLAG_COUNT,
    };
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    const char *number = arguments.values[FLAG_SEED], *word = arguments.values[FLAG_DIFFICULTY];
    uint64_t seed = os_random();
    if (number && !parse_seed(number, &seed))
        return cli_usage_error(usage.program,
                               "--seed is '%s', and must be a whole number from 0 to %" PRIu64 ".",
                               number, UINT64_MAX);
    Difficulty difficulty = word ? difficulty_named(word) : DIFFICULTY_MEDIUM;
    if (difficulty == DIFFICULTY_COUNT)
        return cli_usage_error(usage.program,
                               "--difficulty is '%s', and must be easy, medium or hard.", word);
    return print_puzzle(usage.program, seed, difficulty);
}
