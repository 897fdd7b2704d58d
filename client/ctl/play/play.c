/* `ferryctl play` parses its options, starts a private server if asked, and runs the console. */
#include "client/core/play_options.h"
#include "client/ctl/output.h"
#include "client/ctl/play/console.h"
#include "client/ctl/subcommands.h"

#include <stdlib.h>

enum {
    OPTION_JSON = PLAY_OPTION_COUNT,
    OPTION_LOCAL,
    OPTION_ALONE,
    OPTION_CODE,
    OPTION_STAY,
    OPTION_COUNT
};

static const char PROGRAM[] = "ferryctl play";

/* A teacher's code is refused before it can make this device a teacher's. */
static bool check_pupil_code(const char *code, Error *err) {
    CodeKind kind;
    return class_code_parse(bytes_of_text(code), &(ClassCode){""}, &kind, err) &&
           (kind != CODE_TEACHER ||
            error_set(err, REASON_NO_SUCH_PUPIL,
                      "That is a teacher's code, which is for 'ferryctl class --teacher-code'. To "
                      "play, give a pupil's code or the class's."));
}

/* `code` is NULL outside a class. */
static bool play(const PlayOptions *options, const Profile *profile, const Arguments *arguments,
                 const char *code, Error *err) {
    const char *address = arguments->operand_count ? arguments->operands[0] : NULL;
    bool as_json = arguments->values[OPTION_JSON] != NULL;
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
    def.code = code;
    bool has_name = options->name || def.connection.address.link.name[0];
    AttendanceDef pupil = {has_name ? def.name : NULL, options->join.scene, join.record,
                           arguments->values[OPTION_STAY] != NULL};
    bool played = console_run(&def, &join, &pupil, as_json ? &json_format : &text_format, err);
    local_server_stop(&server);
    return played;
}

static bool can_play_alone(const Arguments *arguments, const JoinDef *join) {
    ServerUrl url;
    return arguments->operand_count == 1 && !join->room && !join->spectate &&
           join->mode == MODE_COOP &&
           !(url_parse(arguments->operands[0], &url, &(Error){0}) && url.is_invitation);
}

/* Returns the name of a flag that chooses something other than a class, or NULL. */
static const char *find_room_flag(const Option *rows, const Arguments *arguments) {
    static const size_t flags[] = {OPTION_ROOM,         OPTION_ALONE,    OPTION_LOCAL,
                                   OPTION_MODE,         OPTION_SPECTATE, OPTION_PRACTICE,
                                   OPTION_ROOM_PASSWORD};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (arguments->values[flags[i]]) return rows[flags[i]].name;
    return NULL;
}

/* The code comes from the flag or the link. FERRY_CODE applies only if nothing else is asked for.
 * The result may point into `url`. */
static int find_code(const Option *rows, const Arguments *arguments, ServerUrl *url,
                     const char **code) {
    if (arguments->operand_count == 0 || !url_parse(arguments->operands[0], url, &(Error){0}))
        *url = (ServerUrl){0};
    const LinkTarget *link = &url->link;
    const char *flag = find_room_flag(rows, arguments), *variable = getenv("FERRY_CODE");
    bool links_elsewhere = link->room[0] || link->scene[0] || link->replay[0] || link->spectate;
    *code = arguments->values[OPTION_CODE];
    /* A pupil may have the class's link for an address, and give their own code with it. */
    if (!*code && link->code[0]) *code = link->code;
    if (!*code && !flag && !links_elsewhere && variable && *variable) *code = variable;
    if (*code && flag)
        return cli_usage_error(PROGRAM, "A code opens a class, so leave out --%s.", flag);
    if (*code && links_elsewhere)
        return cli_usage_error(PROGRAM, "A code opens a class, so give only the server's link.");
    if (!*code && arguments->values[OPTION_STAY])
        return cli_usage_error(PROGRAM, "--stay is for a class, so it needs --code.");
    return KEEP_RUNNING;
}

int run_play(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_JSON] = {"json", NULL, "Read and print JSON lines, for programs"},
        [OPTION_LOCAL] = {"local", NULL, "Play on a private server, instead of at a host"},
        [OPTION_ALONE] = {"alone", NULL, "Play at the host, in an unlisted room of your own"},
        [OPTION_CODE] = {"code", "CODE",
                         "Play in a class, with your code or its (or set FERRY_CODE)"},
        [OPTION_STAY] = {"stay", NULL, "In a class with nothing to play, wait for the next round"},
    };
    play_options_describe(rows, PLAY_OPTION_COUNT);
    const Usage usage = {
        .program = PROGRAM,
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
    ServerUrl url;
    const char *code = NULL;
    if (result == KEEP_RUNNING) result = find_code(rows, &arguments, &url, &code);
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
    bool played = (!code || check_pupil_code(code, &err)) && net_init(&err) &&
                  profile_open(&profile, options.profile, &err) &&
                  play(&options, &profile, &arguments, code, &err);
    profile_close(&profile);
    return played ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
