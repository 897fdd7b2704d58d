/* `ferryctl check` reports the errors in scene files, and warns of puzzles with no solution. */
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* About a tenth of a second. A puzzle that needs more gets no warning. */
static const SearchWork QUICK_SEARCH = {.states = 200000, .loads = 10000000, .bytes = 32 << 20};

static bool is_known_unsolvable(const Scene *scene) {
    Solution solution;
    if (scene->kind != &crossing_kind ||
        !crossing_solve(scene->spec, &(SearchBudget){.limit = QUICK_SEARCH}, &solution,
                        &(Error){0}))
        return false;
    bool is_solvable = solution.solvable;
    solution_free(&solution);
    return !is_solvable;
}

/* `warning` may be NULL. */
static void add_report(cJSON *reports, const char *name, const ErrorList *errors,
                       const char *warning) {
    cJSON *report = json_add_object(reports);
    cJSON_AddStringToObject(report, "scene", name);
    cJSON_AddBoolToObject(report, "valid", errors->count == 0);
    cJSON *messages = cJSON_AddArrayToObject(report, "faults");
    Buffer message = {0};
    for (const char *line = buffer_text(&errors->lines); *line; line += message.size + 1) {
        buffer_clear(&message);
        buffer_append(&message, (Bytes){(const uint8_t *)line, strcspn(line, "\n")});
        if (message.failed) break;
        cJSON_AddItemToArray(messages, cJSON_CreateString(buffer_text(&message)));
    }
    buffer_free(&message);
    cJSON *warnings = cJSON_AddArrayToObject(report, "warnings");
    if (warning) cJSON_AddItemToArray(warnings, cJSON_CreateString(warning));
}

static void print_report(const Scene *scene, const char *name, const char *warning) {
    Error err;
    bool is_playable = scene->kind->check_playable(scene->spec, &err);
    printf("%s: ok%s", name, warning || !is_playable ? "." : "");
    if (!is_playable) printf(" %s", err.message);
    if (warning) printf(" Warning: %s", warning);
    putchar('\n');
}

/* Adds to `reports`, or prints text if that is NULL. */
static bool check_one(const char *given, cJSON *reports) {
    char name[1024];
    text_copy(name, sizeof name, given);
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(given, &errors);
    fputs(buffer_text(&errors.lines), stderr);
    const char *warning =
        scene && is_known_unsolvable(scene) ? "This puzzle has no solution." : NULL;
    if (reports)
        add_report(reports, name, &errors, warning);
    else if (scene)
        print_report(scene, name, warning);
    scene_release(scene);
    buffer_free(&errors.lines);
    return errors.count == 0;
}

int run_check(int argc, char **argv) {
    const Usage usage = {
        .program = "ferryctl check",
        .operands = "SCENE...",
        .summary =
            "Reads scene files and prints a message for each fault. Exits 1 if there is any.\n"
            "It also warns of a puzzle that has no solution, which is not a fault.",
        .options = &json_option,
        .option_count = 1,
        .min_operands = 1,
        .max_operands = SIZE_MAX,
    };
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    cJSON *reports = arguments.values[0] ? cJSON_CreateArray() : NULL;
    result = EXIT_SUCCESS;
    for (size_t i = 0; i < arguments.operand_count; i++)
        if (!check_one(arguments.operands[i], reports)) result = EXIT_FAILURE;
    if (reports) print_json(reports);
    return result;
}
