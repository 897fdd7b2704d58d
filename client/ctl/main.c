#include "client/ctl/subcommands.h"
#include "common/cli/options.h"
#include "common/text/suggestion.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} subcommands[] = {
    {"play", run_play, "Play or watch, in plain words or JSON lines"},
    {"rooms", run_rooms, "List a server's rooms"},
    {"records", run_records, "Print a scene's leaderboard"},
    {"results", run_results, "Print or delete the results of your races"},
    {"discover", run_discover, "Find servers on the local network"},
    {"ping", run_ping, "See whether a server is alive, and show its key"},
    {"load", run_load, "Measure a server with many clients"},
    {"admin", run_admin, "Manage the server that is running on this computer"},
    {"scenes", run_scenes, "List the shipped scenes"},
    {"show", run_show, "Print a scene as a file, to start your own from"},
    {"check", run_check, "Report the faults in scene files"},
    {"solve", run_solve, "Find a best solution of a river crossing"},
    {"generate", run_generate, "Make up a new river crossing"},
    {"sim", run_sim, "Run a scene without a server, and print every tick"},
    {"replay", run_replay, "Verify a replay, or fetch one from a server"},
    {"parameters", run_parameters, "List what can be tuned in a scene"},
    {"schema", run_schema, "Print the JSON Schema of scene files"},
};

static int run_without_subcommand(int argc, char **argv) {
    Buffer summary = {0};
    buffer_append_text(&summary, "Ferry in the terminal. Each subcommand has its own --help.\n");
    const char *names[COUNT_OF(subcommands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        names[i] = subcommands[i].name;
        buffer_printf(&summary, "\n  %-10s %s", names[i], subcommands[i].summary);
    }
    const Usage usage = {"ferryctl", "SUBCOMMAND", buffer_text(&summary), .min_operands = 1,
                         .max_operands = 1};
    Arguments arguments;
    int result = options_parse(&usage, argc < 2 ? argc : 2, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = cli_usage_error("ferryctl", "There is no subcommand '%s'. %s", argv[1],
                                 suggest(argv[1], names, IN_SINGLE_QUOTES).text);
    buffer_free(&summary);
    return result;
}

static int run(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    return run_without_subcommand(argc, argv);
}

int main(int argc, char **argv) {
    int result = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_error("ferryctl", "Its output could not be written.");
    return result;
}
