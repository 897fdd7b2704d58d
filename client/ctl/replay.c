/* `ferryctl replay` fetches a replay from a server, or verifies one by running it again. */
#include "client/core/text/replay.h"
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"
#include "common/cli/options.h"
#include "common/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- replay get ---- */

enum { OPTION_OUT = CONNECT_OPTION_COUNT, OPTION_JSON, OPTION_COUNT };

static int run_replay_get(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_OUT] = {"out", "FILE", "Where to save it"}, [OPTION_JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {
        "ferryctl replay get",
        "HOST[:PORT] ID | LINK",
        "Fetches a replay, by the id that 'ferryctl records' shows or by its link.",
        rows,
        OPTION_COUNT,
        1,
        2};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != KEEP_RUNNING) return result;
    const char *path = arguments.values[OPTION_OUT];
    if (!path || !*path) return cli_usage_error(usage.program, "Name a file with --out.");

    ServerUrl url;
    Error err;
    if (!url_parse(arguments.operands[0], &url, &err))
        return print_connection_error(usage.program, &err);
    bool has_id = arguments.operand_count == 2;
    if (has_id == (url.link.replay[0] != 0))
        return cli_usage_error(usage.program, "It needs either HOST[:PORT] ID or a replay's link.");
    const char *id = has_id ? arguments.operands[1] : url.link.replay;

    Query query = {0};
    Message ask = {MSG_ASK_REPLAY, .ask_replay = {.id = bytes_of_text(id)}};
    const Buffer *replay = &query.client.leaderboards.replay;
    bool is_saved = query_open(&query, &options, arguments.operands[0], &err) &&
                    client_ask(&query.client, &ask, &err) && query_wait(&query, &err) &&
                    save_fetched_replay(usage.program, path, buffer_bytes(replay),
                                        arguments.values[OPTION_JSON] != NULL, &err);
    query_close(&query);
    return is_saved ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}

/* ---- replay verify ---- */

/* `result` is NULL if the replay is not valid. */
static void print_verdict_json(const ReplayResult *result) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddBoolToObject(line, "valid", result != NULL);
    cJSON_AddItemToObject(line, "status",
                          result ? cJSON_CreateString(status_name(result->status))
                                 : cJSON_CreateNull());
    cJSON_AddItemToObject(line, "cost",
                          result ? cJSON_CreateNumber(result->cost) : cJSON_CreateNull());
    cJSON_AddItemToObject(line, "ticks",
                          result ? cJSON_CreateNumber(result->ticks_played) : cJSON_CreateNull());
    print_json(line);
}

static void print_verdict_text(const Replay *replay, const Verifier *verifier) {
    Buffer text = {0};
    buffer_printf(&text, "Valid: %s.\n", replay->scene->title);
    describe_replay_result(replay, &text);
    buffer_append_byte(&text, ' ');
    describe_replay_players(replay, &text);
    describe_replay_assists(verifier, &text);
    puts(buffer_text(&text));
    buffer_free(&text);
}

static bool verify(Verifier *verifier, const Replay *replay, Error *err) {
    if (!verifier_init(verifier, replay)) return error_out_of_memory(err);
    while (verifier->status == VERIFY_RUNNING) verifier_step(verifier);
    *err = verifier->err;
    return verifier->status == VERIFY_VALID;
}

static int run_replay_verify(int argc, char **argv) {
    const Usage usage = json_only_usage(
        "ferryctl replay verify", "FILE",
        "Runs a replay again without a server, and confirms its result or names the first\n"
        "tick that differs. Exits 1 if it is not valid.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    const char *path = arguments.operands[0];
    Buffer file = {0};
    Replay replay = {0};
    Verifier verifier = {0};
    Error err;
    bool is_read = file_read(path, MAX_REPLAY_SIZE, &file, &err);
    bool is_valid = is_read && replay_read(buffer_bytes(&file), &replay, &err) &&
                    verify(&verifier, &replay, &err);
    if (!is_read)
        cli_error(usage.program, "%s", err.message);
    else if (!is_valid)
        cli_error(usage.program, "%s: %s", path, err.message);

    if (arguments.values[0])
        print_verdict_json(is_valid ? &replay.result : NULL);
    else if (is_valid)
        print_verdict_text(&replay, &verifier);
    verifier_free(&verifier);
    replay_free(&replay);
    buffer_free(&file);
    return is_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* ---- Choosing between them ---- */

int run_replay(int argc, char **argv) {
    static const Subcommand verbs[] = {
        {"get", run_replay_get, "Fetch a replay from a server"},
        {"verify", run_replay_verify, "Run a replay again, and confirm its result"},
    };
    return subcommand_run("ferryctl replay",
                          "Works with replays. 'ferry FILE' plays one in the window.", verbs,
                          COUNT_OF(verbs), argc, argv);
}
