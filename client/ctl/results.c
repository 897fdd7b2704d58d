/* `ferryctl results` prints or deletes the results of the races that a profile has made. */
#include "client/core/state/race_results.h"
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/race_output.h"
#include "client/ctl/subcommands.h"
#include "common/text/name.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OPTION_ONLY_ROOM = CONNECT_OPTION_COUNT,
    OPTION_CSV,
    OPTION_DELETE,
    OPTION_JSON,
    OPTION_COUNT
};

static bool print_rows(Bytes rows, const Arguments *arguments, Error *err) {
    if (arguments->values[OPTION_JSON]) {
        print_json(results_to_json(rows));
    } else if (arguments->values[OPTION_CSV]) {
        Buffer file = {0};
        race_results_write_csv(rows, &file);
        bool is_written = !file.failed;
        if (is_written) fwrite(file.data, 1, file.size, stdout);
        buffer_free(&file);
        return is_written || error_out_of_memory(err);
    } else if (rows.size > 0) {
        print_results(rows, true);
    } else {
        printf("This profile has no results on that server%s.\n",
               arguments->values[OPTION_ONLY_ROOM] ? " from a room of that name" : "");
    }
    return true;
}

static void print_deleted(uint32_t rows, const Arguments *arguments) {
    if (!arguments->values[OPTION_JSON]) {
        printf("Deleted %u %s of results.\n", rows, rows == 1 ? "row" : "rows");
        return;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "deleted", rows);
    print_json(report);
}

/* The replies of all the profile's keys to one request. */
typedef struct {
    Message request;
    Buffer rows;
    uint32_t deleted_rows;
} Replies;

static bool ask_with_key(Query *query, void *context, Error *err) {
    Replies *replies = context;
    if (!client_ask(&query->client, &replies->request, err) || !query_wait(query, err))
        return false;
    replies->deleted_rows += query->client.leaderboards.deleted_rows;
    race_results_merge(&replies->rows, buffer_bytes(&query->client.leaderboards.results));
    return !replies->rows.failed || error_out_of_memory(err);
}

static bool ask(const PlayOptions *options, const Arguments *arguments, Error *err) {
    const char *given = arguments->values[OPTION_ONLY_ROOM];
    Name room = {0};
    /* An empty name must not be taken for every room, least of all by --delete. */
    if (given && !name_parse(bytes_of_text(given), "A room's name", &room, err)) return false;
    bool deletes = arguments->values[OPTION_DELETE] != NULL;
    Message request = {MSG_ASK_RESULT_PAGE, .ask_results = {.room = bytes_of_text(room.text)}};
    if (deletes)
        request =
            (Message){MSG_DELETE_RESULTS, .delete_results = {.room = bytes_of_text(room.text)}};
    Replies replies = {.request = request};
    bool succeeded = query_each_key(options, arguments->operands[0], ask_with_key, &replies, err);
    if (succeeded && deletes)
        print_deleted(replies.deleted_rows, arguments);
    else if (succeeded)
        succeeded = print_rows(buffer_bytes(&replies.rows), arguments, err);
    buffer_free(&replies.rows);
    return succeeded;
}

int run_results(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_ONLY_ROOM] = {"room", "NAME", "Only the results of rooms of this name"},
        [OPTION_CSV] = {"csv", NULL, "Print a table for a spreadsheet"},
        [OPTION_DELETE] = {"delete", NULL, "Delete the results from the server, for good"},
        [OPTION_JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {"ferryctl results",
                         "HOST[:PORT]",
                         "Prints the results of every race that this profile has made.",
                         rows,
                         OPTION_COUNT,
                         1,
                         1};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != KEEP_RUNNING) return result;
    if (arguments.values[OPTION_CSV] && arguments.values[OPTION_JSON])
        return cli_usage_error(usage.program, "Give either --csv or --json.");
    if (arguments.values[OPTION_CSV] && arguments.values[OPTION_DELETE])
        return cli_usage_error(usage.program, "Export with --csv first and check the file. Then "
                                              "give --delete on its own.");
    Error err;
    return ask(&options, &arguments, &err) ? EXIT_SUCCESS
                                           : print_connection_error(usage.program, &err);
}
