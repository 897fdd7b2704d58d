#include "client/ctl/subcommands.h"
#include "common/cli/options.h"

#include <stdio.h>

static const Subcommand subcommands[] = {
    {"play", run_play, "Play or watch, in plain words or JSON lines"},
    {"rooms", run_rooms, "List a server's rooms"},
    {"records", run_records, "Print a scene's leaderboard"},
    {"results", run_results, "Print or delete the results of your races"},
    {"class", run_class, "Teach a class: its pupils, assignments and marks"},
    {"discover", run_discover, "Find servers on the local network"},
    {"ping", run_ping, "See whether a server is alive, and show its key"},
    {"load", run_load, "Measure a server with many clients"},
    {"admin", run_admin, "Manage the server that is running on this computer"},
    {"scenes", run_scenes, "List the shipped scenes"},
    {"show", run_show, "Print a scene as a file, to start your own from"},
    {"check", run_check, "Report the faults in scene files"},
    {"solve", run_solve, "Find a best solution of a river crossing"},
    {"describe", run_describe, "State a river crossing in full, for a reader to solve"},
    {"grade", run_grade, "Judge a list of moves for a river crossing"},
    {"generate", run_generate, "Make up new river crossings"},
    {"env", run_env, "Step a game without a server or a clock, for an agent"},
    {"sim", run_sim, "Run a scene without a server, and print every tick"},
    {"replay", run_replay, "Verify a replay, or fetch one from a server"},
    {"parameters", run_parameters, "List what can be tuned in a scene"},
    {"schema", run_schema, "Print the JSON Schema of scene files"},
};

int main(int argc, char **argv) {
    int result =
        subcommand_run("ferryctl", "Ferry in the terminal. Each subcommand has its own --help.",
                       subcommands, COUNT_OF(subcommands), argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_error("ferryctl", "Its output could not be written.");
    return result;
}
