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
    .least_operands = 1,
    .most_operands = 1,
};

typedef struct {
    Arguments arguments;
    uint32_t ticks;
    Settings settings;
} Request;

static int read_request(Request *request, int argc, char **argv) {
    Arguments *arguments = &request->arguments;
    int result = options_parse(&usage, argc, argv, arguments);
    if (result != CARRY_ON) return result;
    if (!arguments->values[TICKS]) return complain_of_usage(usage.program, "It needs --ticks N.");
    if (!parse_uint(arguments->values[TICKS], 0, UINT32_MAX, &request->ticks))
        return complain_of_usage(usage.program, "--ticks must be a whole number from 0 to %u.",
                                 UINT32_MAX);
    if (arguments->values[CSV] && arguments->values[JSON])
        return complain_of_usage(usage.program, "It takes either --csv or --json.");
    Refusal why;
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].row == SET &&
            !settings_add(&request->settings, arguments->given[i].value, &why))
            return complain_of_usage(usage.program, "%s", why.message);
    return CARRY_ON;
}

static bool read_script(Script *script, const Scene *scene, const char *path, Faults *faults) {
    bool is_piped = strcmp(path, "-") == 0;
    const char *name = is_piped ? "standard input" : path;
    Buffer file = {0};
    Refusal why;
    bool is_read = is_piped ? file_read_rest(stdin, name, MAX_SCRIPT, &file, &why)
                            : file_read(path, MAX_SCRIPT, &file, &why);
    faults->source = is_read ? name : NULL;
    if (!is_read) faults_add(faults, NULL, "%s", why.message);
    is_read = is_read && script_read(script, scene, buffer_bytes(&file), faults);
    if (is_read && script->steers_in_vain)
        complain(usage.program, "%s: line %zu: nobody steers in this scene, so it only waits.",
                 name, script->steers_in_vain);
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

static void play(const Request *request, const Script *script, Game *game, Faults *faults) {
    const char *const *flags = request->arguments.values;
    Playback playback = playback_start(script, game);
    Buffer lines = {0};
    if (flags[CSV]) fputs(report_csv_header, stdout);
    while (playback.tick < request->ticks && playback_step(&playback, faults)) {
        bool is_last = playback.tick == request->ticks;
        if (!game->is_unlogged) game->is_unlogged = !replay_has_room_for(game);
        if (flags[LAST] && !is_last) continue;
        buffer_clear(&lines);
        (flags[CSV] ? report_as_csv : report_as_json)(game, playback.tick, &lines);
        if (lines.failed) faults_add(faults, NULL, "there is not enough memory to run it");
        if (lines.failed || (!print(&lines, is_last) && !flags[REPLAY])) break;
    }
    buffer_free(&lines);
}

static void save_replay(Game *game, const char *path, Faults *faults) {
    Buffer file = {0};
    Refusal why;
    bool is_saved = (replay_has_room_for(game) && !game->is_unlogged) ||
                    refuse(&why, REASON_NOT_RECORDED,
                           "A replay holds at most 30 minutes of play, 4 hours in all, and 8 MiB "
                           "of actions. Give fewer --ticks.");
    is_saved = is_saved &&
               (replay_write(game, &(ReplayHeading){0}, &file) || refuse_for_memory(&why)) &&
               file_write(path, buffer_bytes(&file), &why);
    faults->source = usage.program;
    if (!is_saved) faults_add(faults, NULL, "%s", why.message);
    buffer_free(&file);
}

static void simulate(const Request *request, Scene *scene, Faults *faults) {
    const char *const *flags = request->arguments.values;
    Game game = {0};
    Script script = {0};
    Refusal why;
    bool is_ready =
        scene->kind->playable(scene->spec, &why) &&
        (game_start(&game, scene, flags[PRACTICE] != NULL) || refuse_for_memory(&why)) &&
        settings_apply(&request->settings, &game, &why);
    game.is_unlogged = !flags[REPLAY];
    faults->source = usage.program;
    if (!is_ready)
        faults_add(faults, NULL, "%s", why.message);
    else if (!flags[INPUTS] || read_script(&script, scene, flags[INPUTS], faults))
        play(request, &script, &game, faults);
    if (flags[REPLAY] && faults->count == 0) save_replay(&game, flags[REPLAY], faults);
    script_free(&script);
    game_free(&game);
}

int run_sim(int argc, char **argv) {
    Request request = {0};
    int result = read_request(&request, argc, argv);
    if (result != CARRY_ON) return result;
    system_ignore_closed_pipes();
    Faults faults = {0};
    Scene *scene = scene_open_named(request.arguments.operands[0], &faults);
    if (scene) simulate(&request, scene, &faults);
    fputs(buffer_text(&faults.lines), stderr);
    scene_release(scene);
    buffer_free(&faults.lines);
    return faults.count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
