/* `ferryctl records` prints a scene's leaderboard. */
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"

#include <stdlib.h>

enum { OPTION_BOARD = CONNECT_OPTION_COUNT, OPTION_EARLIER, OPTION_JSON, OPTION_COUNT };

int run_records(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_BOARD] = {"scene", "SCENE", "An id, daily or a file (default: " DEFAULT_SCENE ")"},
        [OPTION_EARLIER] = {"earlier", "N", "The records of an earlier version; 1 is the newest"},
        [OPTION_JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {"ferryctl records",
                         "HOST[:PORT]",
                         "Prints a scene's leaderboard, best first.",
                         rows,
                         OPTION_COUNT,
                         1,
                         1};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != KEEP_RUNNING) return result;

    uint32_t earlier = 0;
    const char *scene = arguments.values[OPTION_BOARD], *version = arguments.values[OPTION_EARLIER];
    if (version && !parse_uint(version, 1, UINT32_MAX, &earlier))
        return cli_usage_error(usage.program, "--earlier takes a whole number from 1 up.");
    Query query = {0};
    Error err;
    bool is_read = query_open(&query, &options, arguments.operands[0], &err) &&
                   client_ask_leaderboard(&query.client, scene && *scene ? scene : DEFAULT_SCENE,
                                          earlier, &err) &&
                   query_wait(&query, &err);
    const Leaderboard *board = &query.client.leaderboards.leaderboard;
    if (is_read && earlier > board->earlier_versions)
        is_read = error_set(&err, REASON_NO_MATCH,
                            "This scene has earlier records of %u %s, so --earlier cannot be %u.",
                            board->earlier_versions,
                            board->earlier_versions == 1 ? "version" : "versions", earlier);
    if (is_read && arguments.values[OPTION_JSON])
        print_json(records_to_json(board));
    else if (is_read && earlier > 0)
        print_records_only(board);
    else if (is_read)
        print_leaderboard(board, LEADERBOARD_PLACES);
    query_close(&query);
    return is_read ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
