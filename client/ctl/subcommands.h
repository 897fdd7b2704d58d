/* The subcommands of ferryctl, each in a file or folder of its own name. Each takes that name as
 * argv[0], and returns the exit code. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Subcommand;

/* Runs the one that argv[1] names, or else prints the help or an error. It may reorder argv. */
int subcommand_run(const char *program, const char *summary, const Subcommand *subcommands,
                   size_t count, int argc, char **argv);

int run_play(int argc, char **argv);
int run_rooms(int argc, char **argv);
int run_records(int argc, char **argv);
int run_results(int argc, char **argv);
int run_class(int argc, char **argv);
int run_discover(int argc, char **argv);
int run_ping(int argc, char **argv);
int run_load(int argc, char **argv);
int run_admin(int argc, char **argv);
int run_scenes(int argc, char **argv);
int run_show(int argc, char **argv);
int run_check(int argc, char **argv);
int run_solve(int argc, char **argv);
int run_describe(int argc, char **argv);
int run_grade(int argc, char **argv);
int run_generate(int argc, char **argv);
int run_env(int argc, char **argv);
int run_sim(int argc, char **argv);
int run_replay(int argc, char **argv);
int run_parameters(int argc, char **argv);
int run_schema(int argc, char **argv);
