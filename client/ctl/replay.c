#include "client/ctl/subcommands.h"
#include "common/cli/options.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} verbs[] = {
    {"get", run_replay_get, "Fetch a replay from a server"},
    {"verify", run_replay_verify, "Run a replay again, and confirm its result"},
};

int run_replay(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < COUNT_OF(verbs); i++)
        if (strcmp(argv[1], verbs[i].name) == 0) return verbs[i].run(argc - 1, argv + 1);
    Buffer summary = {0};
    buffer_append_text(&summary, "Works with replays. 'ferry FILE' plays one in the window.\n");
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        buffer_printf(&summary, "\n  %-10s %s", verbs[i].name, verbs[i].summary);
    const Usage usage = {"ferryctl replay", "SUBCOMMAND", buffer_text(&summary), .min_operands = 1,
                         .max_operands = 1};
    Arguments arguments;
    int result = options_parse(&usage, argc < 2 ? argc : 2, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = print_usage_error(usage.program, "There is no subcommand '%s'.", argv[1]);
    buffer_free(&summary);
    return result;
}
