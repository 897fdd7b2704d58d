#include "client/core/play_options.h"
#include "client/ctl/output.h"
#include "client/ctl/play/console.h"
#include "client/ctl/subcommands.h"

#include <stdlib.h>

enum { OPTION_JSON = PLAY_OPTION_COUNT, OPTION_LOCAL, OPTION_COUNT };

/* `address` is NULL for a private server. */
static bool play(const PlayOptions *options, const Profile *profile, const char *address,
                 bool as_json, Refusal *why) {
    LocalServer server = {0};
    ClientPlan plan;
    if (address ? !plan_remote(options, profile, address, &plan, why)
                : !local_server_start(&server, profile, SERVE_PRIVATELY, options->password, why))
        return false;
    if (!address) plan = plan_local(options, profile, &server);
    plan.bot = as_json;
    JoinPlan join = plan_join(options, &plan.uplink.address);
    bool played = console_run(&plan, &join, as_json ? &json_dialect : &words_dialect, why);
    local_server_stop(&server);
    return played;
}

int run_play(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_JSON] = {"json", NULL, "Read and print JSON lines, for programs"},
        [OPTION_LOCAL] = {"local", NULL, "Play on a private server, instead of at a host"},
    };
    play_options_describe(rows, PLAY_OPTION_COUNT);
    const Usage usage = {
        .program = "ferryctl play",
        .operands = "HOST[:PORT]",
        .summary = "Plays or watches, a command a line. The default room is \"" DEFAULT_ROOM "\".",
        .options = rows,
        .option_count = OPTION_COUNT,
        .most_operands = 1,
    };
    Arguments arguments;
    PlayOptions options;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == CARRY_ON)
        result = play_options_read(&options, &arguments, PLAY_OPTION_COUNT, usage.program);
    if (result != CARRY_ON) return result;
    if ((arguments.operand_count == 1) == (arguments.values[OPTION_LOCAL] != NULL))
        return complain_of_usage(usage.program, "It needs either HOST[:PORT] or --local.");
    if (!options.join.room) options.join.room = DEFAULT_ROOM;

    system_catch_signals();
    Profile profile = {0};
    Refusal why;
    bool played = wire_initialise(&why) && profile_open(&profile, options.profile, &why) &&
                  play(&options, &profile, arguments.operand_count ? arguments.operands[0] : NULL,
                       arguments.values[OPTION_JSON] != NULL, &why);
    profile_close(&profile);
    return played ? EXIT_SUCCESS : complain_of_refusal(usage.program, &why);
}
