/* `ferryctl scenes` lists the shipped scenes. */
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/catalog/catalog.h"

#include <stdio.h>
#include <stdlib.h>

static void print_as_text(const Catalog *catalog) {
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        const Scene *scene = catalog->scenes.items[i];
        printf("%-22s %s. %s\n", scene->id, scene->title, scene->description);
    }
}

int run_scenes(int argc, char **argv) {
    const Usage usage = json_only_usage("ferryctl scenes", "", "Lists the shipped scenes.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    Catalog catalog;
    Error err;
    if (!catalog_load_shipped(&catalog, &err)) return cli_error(usage.program, "%s", err.message);
    if (arguments.values[0])
        print_json(catalog_to_json(&catalog));
    else
        print_as_text(&catalog);
    catalog_free(&catalog);
    return EXIT_SUCCESS;
}
