#include "client/core/text/replay.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"

#include <stdio.h>
#include <stdlib.h>

static const Usage usage = {
    .program = "ferryctl replay verify",
    .operands = "FILE",
    .summary = "Runs a replay again without a server, and confirms its result or names the first\n"
               "tick that differs. Exits 1 if it is not valid.",
    .options = &json_option,
    .option_count = 1,
    .min_operands = 1,
    .max_operands = 1,
};

/* `result` is NULL if nothing was confirmed. */
static void print_as_json(const ReplayResult *result) {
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

static void print_as_text(const Replay *replay, const Verifier *verifier) {
    Buffer words = {0};
    buffer_printf(&words, "Valid: %s.\n", replay->scene->title);
    describe_replay_result(replay, &words);
    buffer_append_byte(&words, ' ');
    describe_replay_players(replay, &words);
    describe_replay_assists(verifier, &words);
    puts(buffer_text(&words));
    buffer_free(&words);
}

static bool run_to_the_end(Verifier *verifier, const Replay *replay, Error *err) {
    if (!verifier_init(verifier, replay)) return error_out_of_memory(err);
    while (verifier->status == VERIFY_RUNNING) verifier_step(verifier);
    *err = verifier->err;
    return verifier->status == VERIFY_VALID;
}

int run_replay_verify(int argc, char **argv) {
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
                    run_to_the_end(&verifier, &replay, &err);
    if (!is_read)
        cli_error(usage.program, "%s", err.message);
    else if (!is_valid)
        cli_error(usage.program, "%s: %s", path, err.message);

    if (arguments.values[0])
        print_as_json(is_valid ? &replay.result : NULL);
    else if (is_valid)
        print_as_text(&replay, &verifier);
    verifier_free(&verifier);
    replay_free(&replay);
    buffer_free(&file);
    return is_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
