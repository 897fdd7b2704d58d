/* `ferryctl generate` prints a new random river crossing, or a set of them with their answers. */
#include "client/core/os/os_posix.h"
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/commands.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/kinds/crossing/generator/series.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/kinds/crossing/statement.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_SEED, FLAG_DIFFICULTY, FLAG_COUNT, FLAG_JSONL, FLAG_JSON, OPTION_COUNT };

enum { MAX_GENERATED = 10000 };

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

static void add_answer(const CrossingSpec *puzzle, const Solution *solution, cJSON *line) {
    cJSON_AddNumberToObject(line, "cost", solution->cost);
    cJSON_AddStringToObject(line, "optimal_solutions", solution->optimal_solutions);
    cJSON *moves = cJSON_AddArrayToObject(line, "moves");
    for (const Move *move = solution->moves; move < solution->moves + solution->crossings; move++) {
        cJSON *entry = json_add_object(moves);
        cJSON_AddStringToObject(entry, "to", landing_names[move->to]);
        group_to_json(puzzle, "load", &move->load, entry);
    }
}

static bool print_line(const Scene *scene, Difficulty difficulty, Error *err) {
    Solution solution;
    if (!crossing_solve(scene->spec, &(SearchBudget){.limit = solver_default_budget}, &solution,
                        err))
        return false;
    Buffer statement = {0}, file = {0};
    crossing_write_statement(scene, &statement);
    scene_write_file(scene, &file);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "id", scene->id);
    cJSON_AddStringToObject(line, "difficulty", difficulty_names[difficulty]);
    cJSON_AddStringToObject(line, "statement", buffer_text(&statement));
    bool is_whole =
        cJSON_AddItemToObject(line, "scene", cJSON_Parse(buffer_text(&file))) && !statement.failed;
    add_answer(scene->spec, &solution, line);
    (is_whole ? print_json : cJSON_Delete)(line);
    buffer_free(&file);
    buffer_free(&statement);
    solution_free(&solution);
    return is_whole || error_out_of_memory(err);
}

static int print_series(const char *program, uint64_t seed, Difficulty difficulty, uint32_t count) {
    PuzzleSeries series = series_start(seed, difficulty);
    Error err;
    bool is_printed = true;
    for (uint32_t i = 0; i < count && is_printed && !ferror(stdout); i++) {
        Blueprint blueprint;
        Scene *scene =
            series_next(&series, &blueprint, &err) ? scene_of_blueprint(&blueprint, &err) : NULL;
        is_printed = scene && print_line(scene, difficulty, &err);
        scene_release(scene);
    }
    series_free(&series);
    return is_printed ? EXIT_SUCCESS : cli_error(program, "%s", err.message);
}

int run_generate(int argc, char **argv) {
    const Option options[OPTION_COUNT] = {
        [FLAG_SEED] = {"seed", "N", "The same number gives the same puzzle (default: at random)"},
        [FLAG_DIFFICULTY] = {"difficulty", "easy|medium|hard", "How hard (default: medium)"},
        [FLAG_COUNT] = {"count", "N", "Print N different puzzles, up to 10000, as with --jsonl"},
        [FLAG_JSONL] = {"jsonl", NULL, "Print a line for each, with its statement and its answer"},
        [FLAG_JSON] = json_option, /* a scene file is JSON already */
    };
    const Usage usage = {
        .program = "ferryctl generate",
        .operands = "",
        .summary =
            "Prints a new river crossing as a scene file. Its id alone is enough to play it.",
        .options = options,
        .option_count = OPTION_COUNT,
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
    const char *wanted = arguments.values[FLAG_COUNT];
    uint32_t count = 1;
    if (wanted && !parse_uint(wanted, 1, MAX_GENERATED, &count))
        return cli_usage_error(usage.program,
                               "--count is '%s', and must be a whole number from 1 to %d.", wanted,
                               MAX_GENERATED);
    return wanted || arguments.values[FLAG_JSONL]
               ? print_series(usage.program, seed, difficulty, count)
               : print_puzzle(usage.program, seed, difficulty);
}
