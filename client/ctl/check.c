/* `ferryctl check` reports the errors in scene files. */
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_report(cJSON *reports, const char *name, const ErrorList *errors) {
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
}

/* Adds to `reports`, or prints text if that is NULL. */
static bool check_one(const char *given, cJSON *reports) {
    char name[1024];
    text_copy(name, sizeof name, given);
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(given, &errors);
    fputs(buffer_text(&errors.lines), stderr);
    Error err;
    if (reports)
        add_report(reports, name, &errors);
    else if (scene && scene->kind->check_playable(scene->spec, &err))
        printf("%s: ok\n", name);
    else if (scene)
        printf("%s: ok. %s\n", name, err.message);
    scene_release(scene);
    buffer_free(&errors.lines);
    return errors.count == 0;
}

int run_check(int argc, char **argv) {
    const Usage usage = {
        .program = "ferryctl check",
        .operands = "SCENE...",
        .summary =
            "Reads scene files and prints a message for each fault. Exits 1 if there is any.",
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
