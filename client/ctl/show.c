/* `ferryctl show` prints a scene as a file. */
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

int run_show(int argc, char **argv) {
    /* --json changes nothing, because a scene file is JSON already. */
    const Usage usage =
        json_only_usage("ferryctl show", "SCENE",
                        "Prints a shipped scene or a scene file, with every default written out.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    Buffer file = {0};
    Scene *scene = open_scene_or_report(arguments.operands[0]);
    if (scene) scene_write_file(scene, &file);
    fputs(buffer_text(&file), stdout);
    result = scene && !file.failed ? EXIT_SUCCESS : EXIT_FAILURE;
    scene_release(scene);
    buffer_free(&file);
    return result;
}
