/* `ferryctl show` prints a scene as a file. */
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

int run_show(int argc, char **argv) {
    const Usage usage = {
        .program = "ferryctl show",
        .operands = "SCENE",
        .summary = "Prints a shipped scene or a scene file, with every default written out.",
        .options = &json_option, /* a scene file is JSON already */
        .option_count = 1,
        .min_operands = 1,
        .max_operands = 1,
    };
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    ErrorList errors = {0};
    Buffer file = {0};
    Scene *scene = scene_alias_open(arguments.operands[0], &errors);
    if (scene) scene_write_file(scene, &file);
    fputs(buffer_text(&file), stdout);
    fputs(buffer_text(&errors.lines), stderr);
    result = scene && !file.failed ? EXIT_SUCCESS : EXIT_FAILURE;
    scene_release(scene);
    buffer_free(&file);
    buffer_free(&errors.lines);
    return result;
}
