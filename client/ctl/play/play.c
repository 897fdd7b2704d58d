/* `ferryctl play` parses its options, starts a private server if asked, and runs the console. */
#include "client/core/play_options.h"
#include "client/ctl/output.h"
#include "client/ctl/play/console.h"
#include "client/ctl/subcommands.h"

#include <stdlib.h>

enum { OPTION_JSON = PLAY_OPTION_COUNT, OPTION_LOCAL, OPTION_ALONE, OPTION_COUNT };

/* `address` is NULL for a private server. */
static bool play(const PlayOptions *options, const Profile *profile, const char *address,
                 bool as_json, Error *err) {
    LocalServer server = {0};
    ClientDef def;
    if (address ? !play_options_remote_def(options, profile, address, &def, err)
                : !local_server_start(&server, profile, SERVE_PRIVATELY, options->password, err))
        return false;
    if (!address) def = play_options_local_def(options, profile, &server);
    if (def.connection.address.link.replay[0])
        return error_set(err, REASON_BAD_ADDRESS,
                         "That is the link of a replay. Watch it with ferry, or fetch it with "
                         "ferryctl replay get.");
    def.bot = as_json;
    JoinDef join = play_options_join_def(options, &def.connection.address);
    bool played = console_run(&def, &join, as_json ? &json_format : &text_format, err);
    local_server_stop(&server);
    return played;
}

static bool can_play_alone(const Arguments *arguments, const JoinDef *join) {
    ServerUrl url;
    return arguments->operand_count == 1 && !join->room && !join->spectate &&
           join->mode == MODE_COOP &&
           !(url_parse(arguments->operands[0], &url, &(Error){0}) && url.is_invitation);
}

int run_play(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_JSON] = {"json", NULL, "Read and print JSON lines, for programs"},
        [OPTION_LOCAL] = {"local", NULL, "Play on a private server, instead of at a host"},
        [OPTION_ALONE] = {"alone", NULL, "Play at the host, in an unlisted room of your own"},
    };
    play_options_describe(rows, PLAY_OPTION_COUNT);
    const Usage usage = {
        .program = "ferryctl play",
        .operands = "HOST[:PORT] | LINK",
        .summary = "Plays or watches, a command a line. The default room is \"" DEFAULT_ROOM "\".",
        .options = rows,
        .option_count = OPTION_COUNT,
        .max_operands = 1,
    };
    Arguments arguments;
    PlayOptions options;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = play_options_read(&options, &arguments, PLAY_OPTION_COUNT, usage.program);
    if (result != KEEP_RUNNING) return result;
    if ((arguments.operand_count == 1) == (arguments.values[OPTION_LOCAL] != NULL))
        return cli_usage_error(usage.program, "It needs either HOST[:PORT] or --local.");
    options.join.alone = arguments.values[OPTION_ALONE] != NULL;
    if (options.join.alone && !can_play_alone(&arguments, &options.join))
        return cli_usage_error(usage.program, "--alone needs a host, and takes no invitation, "
                                              "--room, --mode or --spectate.");
    if (!options.join.room) options.join.room = DEFAULT_ROOM;

    os_catch_signals();
    Profile profile = {0};
    Error err;
    bool played = net_init(&err) && profile_open(&profile, options.profile, &err) &&
                  play(&options, &profile, arguments.operand_count ? arguments.operands[0] : NULL,
                       arguments.values[OPTION_JSON] != NULL, &err);
    profile_close(&profile);
    return played ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
