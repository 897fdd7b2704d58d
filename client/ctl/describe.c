/* `ferryctl describe` prints the statement of a river crossing. */
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/statement.h"

#include <stdio.h>
#include <stdlib.h>

static int describe(const char *program, const Scene *scene, bool as_json) {
    if (scene->kind != &crossing_kind)
        return cli_error(program, "Only a crossing has a statement, and the kind of %s is %s.",
                         scene->id, scene->kind->name);
    Buffer statement = {0};
    crossing_write_statement(scene, &statement);
    int result = EXIT_SUCCESS;
    if (statement.failed) {
        Error err;
        error_out_of_memory(&err);
        result = cli_error(program, "%s", err.message);
    } else if (as_json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "id", scene->id);
        cJSON_AddStringToObject(object, "statement", buffer_text(&statement));
        print_json(object);
    } else {
        fputs(buffer_text(&statement), stdout);
    }
    buffer_free(&statement);
    return result;
}

int run_describe(int argc, char **argv) {
    const Usage usage = json_only_usage(
        "ferryctl describe", "SCENE",
        "Prints all that is needed to solve a river crossing, and how to write the answer.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    Scene *scene = open_scene_or_report(arguments.operands[0]);
    result = scene ? describe(usage.program, scene, arguments.values[0] != NULL) : EXIT_FAILURE;
    scene_release(scene);
    return result;
}
