#include "client/core/os/os_posix.h"
#include "client/core/scene_aliases.h"
#include "client/ctl/sim/report.h"
#include "client/ctl/sim/settings.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"
#include "common/replay/replay.h"
#include "common/replay/script_runner.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS, INPUTS, SET, PRACTICE, CSV, LAST, REPLAY, JSON, OPTION_COUNT };

static const Option options[OPTION_COUNT] = {
    [TICKS] = {"ticks", "N", "How many ticks to run, at 50 a second"},
    [INPUTS] = {"inputs", "FILE", "What the players do, a JSON object a line; - is standard input"},
    [SET] = {"set", "NAME=VALUE", "Tune a parameter before the first tick; may be repeated"},
    [PRACTICE] = {"practice", NULL, "Go without the scene's time limit"},
    [CSV] = {"csv", NULL, "Print a table, with a row for each body at each tick"},
    [LAST] = {"last", NULL, "Print only the last tick"},
    [REPLAY] = {"replay", "FILE", "Save the run as a replay, for ferry to play"},
    [JSON] = {"json", NULL, "Print only JSON, as it does without --csv"},
};

static const Usage usage = {
    .program = "ferryctl sim",
    .operands = "SCENE",
    .summary = "Runs a scene without a server, and prints a JSON line for each tick.",
    .options = options,
    .option_count = OPTION_COUNT,
    .min_operands = 1,
    .max_operands = 1,
};

typedef struct {
    Arguments arguments;
    uint32_t ticks;
    Overrides overrides;
} SimOptions;

static int read_options(SimOptions *sim, int argc, char **argv) {
    Arguments *arguments = &sim->arguments;
    int result = options_parse(&usage, argc, argv, arguments);
    if (result != KEEP_RUNNING) return result;
    if (!arguments->values[TICKS]) return print_usage_error(usage.program, "It needs --ticks N.");
    if (!parse_uint(arguments->values[TICKS], 0, UINT32_MAX, &sim->ticks))
        return print_usage_error(usage.program, "--ticks must be a whole number from 0 to %u.",
                                 UINT32_MAX);
    if (arguments->values[CSV] && arguments->values[JSON])
        return print_usage_error(usage.program, "It takes either --csv or --json.");
    Error err;
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].index == SET &&
            !overrides_add(&sim->overrides, arguments->given[i].value, &err))
            return print_usage_error(usage.program, "%s", err.message);
    return KEEP_RUNNING;
}

static bool read_script(Script *script, const Scene *scene, const char *path, ErrorList *errors) {
    bool is_piped = strcmp(path, "-") == 0;
    const char *name = is_piped ? "standard input" : path;
    Buffer file = {0};
    Error err;
    bool is_read = is_piped ? file_read_stream(stdin, name, MAX_SCRIPT, &file, &err)
                            : file_read(path, MAX_SCRIPT, &file, &err);
    errors->source = is_read ? name : NULL;
    if (!is_read) error_list_add(errors, NULL, "%s", err.message);
    is_read = is_read && script_read(script, scene, buffer_bytes(&file), errors);
    if (is_read && script->ignored_input_line)
        cli_error(usage.program, "%s: line %zu: nobody steers in this scene, so it only waits.",
                  name, script->ignored_input_line);
    buffer_free(&file);
    return is_read;
}

/* Gives false if there is no use in printing more. Whoever closes a pipe has seen enough, which
 * is no failure; main reports any other. */
static bool print(const Buffer *lines, bool is_last) {
    if (fputs(buffer_text(lines), stdout) != EOF && (!is_last || fflush(stdout) == 0)) return true;
    if (errno == EPIPE) clearerr(stdout);
    return false;
}

static void play(const SimOptions *sim, const Script *script, Game *game, ErrorList *errors) {
    const char *const *flags = sim->arguments.values;
    ScriptRunner playback = script_runner_make(script, game);
    Buffer lines = {0};
    if (flags[CSV]) fputs(report_csv_header, stdout);
    while (playback.tick < sim->ticks && script_runner_step(&playback, errors)) {
        bool is_last = playback.tick == sim->ticks;
        if (!game->is_unlogged) game->is_unlogged = !replay_within_limits(game);
        if (flags[LAST] && !is_last) continue;
        buffer_clear(&lines);
        (flags[CSV] ? report_as_csv : report_as_json)(game, playback.tick, &lines);
        if (lines.failed) error_list_add(errors, NULL, "there is not enough memory to run it");
        if (lines.failed || (!print(&lines, is_last) && !flags[REPLAY])) break;
    }
    buffer_free(&lines);
}

static void save_replay(Game *game, const char *path, ErrorList *errors) {
    Buffer file = {0};
    Error err;
    bool is_saved =
        (replay_within_limits(game) && !game->is_unlogged) ||
        error_set(&err, REASON_NOT_RECORDED,
                  "A replay holds at most 30 minutes of play, 4 hours in all, and 8 MiB "
                  "of actions. Give fewer --ticks.");
    is_saved = is_saved &&
               (replay_write(game, &(ReplayHeader){0}, &file) || error_out_of_memory(&err)) &&
               file_write(path, buffer_bytes(&file), &err);
    errors->source = usage.program;
    if (!is_saved) error_list_add(errors, NULL, "%s", err.message);
    buffer_free(&file);
}

static void simulate(const SimOptions *sim, Scene *scene, ErrorList *errors) {
    const char *const *flags = sim->arguments.values;
    Game game = {0};
    Script script = {0};
    Error err;
    bool is_ready =
        scene->kind->check_playable(scene->spec, &err) &&
        (game_init(&game, scene, flags[PRACTICE] != NULL) || error_out_of_memory(&err)) &&
        overrides_apply(&sim->overrides, &game, &err);
    game.is_unlogged = !flags[REPLAY];
    errors->source = usage.program;
    if (!is_ready)
        error_list_add(errors, NULL, "%s", err.message);
    else if (!flags[INPUTS] || read_script(&script, scene, flags[INPUTS], errors))
        play(sim, &script, &game, errors);
    if (flags[REPLAY] && errors->count == 0) save_replay(&game, flags[REPLAY], errors);
    script_free(&script);
    game_free(&game);
}

int run_sim(int argc, char **argv) {
    SimOptions sim = {0};
    int result = read_options(&sim, argc, argv);
    if (result != KEEP_RUNNING) return result;
    os_ignore_sigpipe();
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(sim.arguments.operands[0], &errors);
    if (scene) simulate(&sim, scene, &errors);
    fputs(buffer_text(&errors.lines), stderr);
    scene_release(scene);
    buffer_free(&errors.lines);
    return errors.count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
