#include "client/ctl/subcommands.h"
#include "common/cli/options.h"

int run_env(int argc, char **argv) {
    (void)argc;
    return cli_error("ferryctl", "The subcommand %s is not built yet.", argv[0]);
}
