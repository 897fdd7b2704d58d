#include "client/ctl/subcommands.h"

#include "common/cli/options.h"
#include "common/text/suggestion.h"

#include <string.h>

enum { MAX_SUBCOMMANDS = 40 };

/* `help` stands for `--help`, and `help WORDS` for `WORDS --help`. */
static void rewrite_help(int argc, char **argv) {
    static char flag[] = "--help";
    memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
    argv[argc - 1] = flag;
}

int subcommand_run(const char *program, const char *summary, const Subcommand *subcommands,
                   size_t count, int argc, char **argv) {
    while (argc > 1 && strcmp(argv[1], "help") == 0) rewrite_help(argc, argv);
    for (size_t i = 0; argc > 1 && i < count; i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    Buffer help = {0};
    buffer_printf(&help, "%s\n", summary);
    const char *names[MAX_SUBCOMMANDS + 1] = {0};
    for (size_t i = 0; i < count && i < MAX_SUBCOMMANDS; i++) {
        names[i] = subcommands[i].name;
        buffer_printf(&help, "\n  %-11s %s", names[i], subcommands[i].summary);
    }
    const Usage usage = {program, "SUBCOMMAND", buffer_text(&help), .min_operands = 1,
                         .max_operands = 1};
    Arguments arguments;
    int result = options_parse(&usage, argc < 2 ? argc : 2, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = cli_usage_error(program, "There is no subcommand '%s'. %s", argv[1],
                                 suggest(argv[1], names, IN_SINGLE_QUOTES).text);
    buffer_free(&help);
    return result;
}
