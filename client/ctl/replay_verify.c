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
    .least_operands = 1,
    .most_operands = 1,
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

static void print_in_words(const Replay *replay, const Verifier *verifier) {
    Buffer words = {0};
    buffer_printf(&words, "Valid: %s.\n", replay->scene->title);
    describe_replay_result(replay, &words);
    buffer_append_byte(&words, ' ');
    describe_replay_players(replay, &words);
    describe_replay_help(verifier, &words);
    puts(buffer_text(&words));
    buffer_free(&words);
}

static bool run_to_the_end(Verifier *verifier, const Replay *replay, Refusal *why) {
    if (!verifier_start(verifier, replay)) return refuse_for_memory(why);
    while (verifier->finding == FINDING_NONE_YET) verifier_step(verifier);
    *why = verifier->why;
    return verifier->finding == FINDING_VALID;
}

int run_replay_verify(int argc, char **argv) {
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != CARRY_ON) return result;
    const char *path = arguments.operands[0];
    Buffer file = {0};
    Replay replay = {0};
    Verifier verifier = {0};
    Refusal why;
    bool is_read = file_read(path, LARGEST_REPLAY, &file, &why);
    bool is_valid = is_read && replay_read(buffer_bytes(&file), &replay, &why) &&
                    run_to_the_end(&verifier, &replay, &why);
    if (!is_read)
        complain(usage.program, "%s", why.message);
    else if (!is_valid)
        complain(usage.program, "%s: %s", path, why.message);

    if (arguments.values[0])
        print_as_json(is_valid ? &replay.result : NULL);
    else if (is_valid)
        print_in_words(&replay, &verifier);
    verifier_free(&verifier);
    replay_free(&replay);
    buffer_free(&file);
    return is_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
