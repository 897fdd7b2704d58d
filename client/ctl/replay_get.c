#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/os/files.h"
#include "common/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_OUT = CONNECT_OPTION_COUNT, OPTION_JSON, OPTION_COUNT };

static void report(const char *path, size_t size, bool as_json) {
    if (!as_json) {
        printf("Saved %zu bytes. Watch it with ferry, or check it with ferryctl replay verify.\n",
               size);
        return;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "file", path);
    cJSON_AddNumberToObject(result, "bytes", (double)size);
    print_json(result);
}

/* A server must not get to put just any bytes into a file. */
static bool is_a_replay(Bytes file, Error *err) {
    Replay replay;
    Error fault;
    if (!replay_read(file, &replay, &fault))
        return error_set(err, REASON_MALFORMED, "What the server sent was not saved. %s",
                         fault.message);
    replay_free(&replay);
    return true;
}

int run_replay_get(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_OUT] = {"out", "FILE", "Where to save it"}, [OPTION_JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {"ferryctl replay get",
                         "HOST[:PORT] ID",
                         "Fetches a replay, by the id that 'ferryctl records' shows.",
                         rows,
                         OPTION_COUNT,
                         2,
                         2};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != KEEP_RUNNING) return result;
    const char *path = arguments.values[OPTION_OUT];
    if (!path || !*path) return print_usage_error(usage.program, "Name a file with --out.");

    Query query = {0};
    Error err;
    Message question = {MSG_ASK_REPLAY, .ask_replay = {.id = bytes_of_text(arguments.operands[1])}};
    const Buffer *replay = &query.client.leaderboards.replay;
    bool is_saved = query_open(&query, &options, arguments.operands[0], &err) &&
                    client_ask(&query.client, &question, &err) && query_wait(&query, &err) &&
                    is_a_replay(buffer_bytes(replay), &err) &&
                    private_file_write(path, buffer_bytes(replay), REPLACE_OLD, &err);
    if (is_saved) report(path, replay->size, arguments.values[OPTION_JSON] != NULL);
    query_close(&query);
    return is_saved ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
