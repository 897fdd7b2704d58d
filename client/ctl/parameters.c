/* `ferryctl parameters` lists what can be tuned in a scene. */
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/game/game.h"
#include "common/json/values.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <stdlib.h>

static void add_value(cJSON *entry, const char *key, const Parameter *row, double value) {
    if (row->is_switch)
        cJSON_AddBoolToObject(entry, key, value != 0);
    else
        json_add_real(entry, key, value);
}

static void print_as_json(Tuning tuning) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; tuning.table && i < tuning.table->count; i++) {
        const Parameter *row = &tuning.table->rows[i];
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "name", row->name);
        add_value(entry, "value", row, parameter_get(row, tuning.authored));
        add_value(entry, "default", row, row->default_value);
        add_value(entry, "min", row, row->min);
        add_value(entry, "max", row, row->max);
        cJSON_AddStringToObject(entry, "unit", row->unit);
        cJSON_AddStringToObject(entry, "help", row->help);
    }
    print_json(list);
}

static void print_row(const Parameter *row, double value) {
    if (row->is_switch)
        printf("%s = %s (default %s)\n", row->name, value != 0 ? "true" : "false",
               row->default_value != 0 ? "true" : "false");
    else
        printf("%s = %g%s%s (default %g, from %g to %g)\n", row->name, value,
               row->unit[0] ? " " : "", row->unit, row->default_value, row->min, row->max);
    printf("    %s\n", row->help);
}

static void print_as_text(Tuning tuning) {
    if (!tuning.table) puts("This scene has nothing to tune.");
    for (size_t i = 0; tuning.table && i < tuning.table->count; i++)
        print_row(&tuning.table->rows[i], parameter_get(&tuning.table->rows[i], tuning.authored));
}

int run_parameters(int argc, char **argv) {
    const Usage usage =
        json_only_usage("ferryctl parameters", "SCENE",
                        "Lists what can be tuned in a scene, with its value, default and range.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(arguments.operands[0], &errors);
    Game game = {0};
    if (scene && !scene->kind->tuning)
        (arguments.values[0] ? print_as_json : print_as_text)((Tuning){0});
    else if (scene && game_init(&game, scene, false))
        (arguments.values[0] ? print_as_json : print_as_text)(scene_tuning(scene, game.state));
    else if (scene)
        error_list_add(&errors, NULL, "there is not enough memory to read it");
    fputs(buffer_text(&errors.lines), stderr);
    game_free(&game);
    scene_release(scene);
    buffer_free(&errors.lines);
    return errors.count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
