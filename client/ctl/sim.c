/* `ferryctl sim` runs a scene without a server, and prints each tick as JSON or CSV. */
#include "client/core/os/os_posix.h"
#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"
#include "common/cli/options.h"
#include "common/game/game.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/replay/replay.h"
#include "common/replay/script.h"
#include "common/replay/script_commands.h"
#include "common/text/unicode.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- --set ---- */

/* The parameters that `--set NAME=VALUE` tunes before the first tick. */
typedef struct {
    struct {
        char name[MAX_ID + 1];
        double value;
    } items[MAX_GIVEN_OPTIONS];
    size_t count;
} Overrides;

/* Parses one NAME=VALUE. Whether the scene has such a parameter is checked later. */
static bool overrides_add(Overrides *overrides, const char *given, Error *err) {
    size_t name_size = strcspn(given, "=");
    if (name_size == 0 || name_size > MAX_ID || !given[name_size])
        return error_set(err, REASON_BAD_COMMAND, "--set takes NAME=VALUE, not '%s'.", given);
    char *name = overrides->items[overrides->count].name;
    text_copy(name, name_size + 1, given);

    /* Unlike JSON, a command line may have a plus sign, or no digit before the point. */
    const char *text = given + name_size + 1;
    char *end;
    double number = strtod(text, &end);
    bool is_plain = end > text && !*end && !strpbrk(text, "xXnN");
    cJSON *tree = is_plain ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
    if (!tree) return error_out_of_memory(err);
    ErrorList errors = {.source = name};
    JsonValue value = json_root(tree, &errors);
    overrides->items[overrides->count++].value = json_tuned_value(&value);
    char message[MAX_SENTENCE];
    error_list_first(&errors, message, sizeof message);
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
    return errors.count == 0 || error_set(err, REASON_BAD_COMMAND, "--set %s.", message);
}

static bool set_all(const Overrides *overrides, Tuning tuning, Error *err) {
    if (!tuning.table) return error_set(err, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    ParameterTable unchecked = *tuning.table;
    unchecked.validate = NULL;
    for (size_t i = 0; i < overrides->count; i++)
        if (!tuning_change((Tuning){&unchecked, tuning.authored, tuning.current},
                           overrides->items[i].name, overrides->items[i].value, err))
            return false;
    return !tuning.table->validate || tuning.table->validate(tuning.current, err);
}

/* Tunes a game that has just started. Constraints between parameters are checked only on the final
 * values, so the order of the flags does not matter. */
static bool overrides_apply(const Overrides *overrides, Game *game, Error *err) {
    if (overrides->count == 0) return true;
    Game model;
    if (!game_init(&model, game->scene, game->practice)) return error_out_of_memory(err);
    bool is_set = set_all(overrides, scene_tuning(model.scene, model.state), err);
    if (is_set) game_copy_tuning(game, &model);
    game_free(&model);
    return is_set;
}

/* ---- Printing a tick ---- */

enum { HASH_DIGITS = 16 };

static const char CSV_HEADER[] = "tick,hash,status,name,x,y,z,vx,vy,vz\n";

static void write_hash(Game *game, char digits[HASH_DIGITS + 1]) {
    snprintf(digits, HASH_DIGITS + 1, "%016" PRIx64, game_hash(game));
}

/* Adds the kind's own fields, except those that the line already has. */
static void add_state(const Game *game, cJSON *line) {
    cJSON *state = cJSON_CreateObject();
    game->scene->kind->text->state_to_json(game->scene->spec, game->state, state);
    while (state && state->child) {
        cJSON *field = cJSON_DetachItemViaPointer(state, state->child);
        if (cJSON_HasObjectItem(line, field->string) ||
            !cJSON_AddItemToObject(line, field->string, field))
            cJSON_Delete(field);
    }
    cJSON_Delete(state);
}

static void write_tick_json(Game *game, uint32_t tick, Buffer *out) {
    char hash[HASH_DIGITS + 1];
    write_hash(game, hash);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", tick);
    cJSON_AddStringToObject(line, "hash", hash);
    cJSON_AddStringToObject(line, "status", status_name(game_status(game)));
    scene_bodies_to_json(game->scene, game->state, NO_SEAT, line);
    add_state(game, line);
    json_write_compact(out, line);
    buffer_append_byte(out, '\n');
    cJSON_Delete(line);
}

static void append_name(const char *name, Buffer *out) {
    bool is_quoted = strpbrk(name, ",;\"") != NULL;
    if (is_quoted) buffer_append_byte(out, '"');
    /* The apostrophe stops a spreadsheet from running the name as a formula. */
    if (strspn(name, "=+-@") > 0) buffer_append_byte(out, '\'');
    for (; *name; name++) {
        if (*name == '"') buffer_append_byte(out, '"');
        buffer_append_byte(out, (uint8_t)*name);
    }
    if (is_quoted) buffer_append_byte(out, '"');
}

static void append_vector(Vec3 vector, Buffer *out) {
    const double parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append_byte(out, ',');
        json_format_real(out, parts[i]);
    }
}

/* Writes a row for each body, or one row with empty columns in a scene that has no bodies. */
static void write_tick_csv(Game *game, uint32_t tick, Buffer *out) {
    const Scene *scene = game->scene;
    BodyInfo bodies[MAX_POSES];
    size_t count = scene->kind->bodies ? scene->kind->bodies(scene->spec, game->state, bodies) : 0;
    char hash[HASH_DIGITS + 1];
    write_hash(game, hash);
    const char *status = status_name(game_status(game));
    if (count == 0) buffer_printf(out, "%u,%s,%s,,,,,,,\n", tick, hash, status);
    for (const BodyInfo *body = bodies; body < bodies + count; body++) {
        buffer_printf(out, "%u,%s,%s,", tick, hash, status);
        append_name(body->name, out);
        append_vector(body->position, out);
        append_vector(body->velocity, out);
        buffer_append_byte(out, '\n');
    }
}

/* ---- Running the scene ---- */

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
    if (!arguments->values[TICKS]) return cli_usage_error(usage.program, "It needs --ticks N.");
    if (!parse_uint(arguments->values[TICKS], 0, UINT32_MAX, &sim->ticks))
        return cli_usage_error(usage.program, "--ticks must be a whole number from 0 to %u.",
                               UINT32_MAX);
    if (arguments->values[CSV] && arguments->values[JSON])
        return cli_usage_error(usage.program, "It takes either --csv or --json.");
    Error err;
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].index == SET &&
            !overrides_add(&sim->overrides, arguments->given[i].value, &err))
            return cli_usage_error(usage.program, "%s", err.message);
    return KEEP_RUNNING;
}

/* A file that cannot be read to its end gets only that error, and none about its content. */
static bool read_script(Script *script, const Scene *scene, const char *path, ErrorList *errors) {
    bool is_piped = strcmp(path, "-") == 0;
    const char *name = is_piped ? "standard input" : path;
    TextReader text = {is_piped ? stdin : fopen(path, "rb"), .max_size = MAX_SCRIPT};
    errors->source = name;
    if (text.file) script_read(script, scene, &text, errors);
    int cause = text.file ? text.error : errno;
    bool is_unreadable = cause != 0;
    if (is_unreadable || text.size > MAX_SCRIPT) {
        buffer_clear(&errors->lines);
        errors->count = 0;
        if (is_unreadable)
            error_list_add(errors, NULL, "cannot be read: %s", strerror(cause));
        else
            error_list_add(errors, NULL, "is larger than the limit of %d KiB", MAX_SCRIPT / 1024);
    }
    if (text.file && !is_piped) fclose(text.file);
    if (errors->count == 0 && script->ignored_input_line)
        cli_error(usage.program, "%s: line %zu: nobody steers in this scene, so it only waits.",
                  name, script->ignored_input_line);
    return errors->count == 0;
}

/* Returns false if there is no use in printing more. A closed pipe is not a failure, because the
 * reader has seen enough. main reports any other write error. */
static bool print_lines(const Buffer *lines, bool is_last) {
    if (fputs(buffer_text(lines), stdout) != EOF && (!is_last || fflush(stdout) == 0)) return true;
    if (errno == EPIPE) clearerr(stdout);
    return false;
}

static void report_leftovers(ScriptRunner *playback) {
    uint32_t line = script_runner_finish(playback);
    if (line == 0) return;
    Status status = game_status(playback->game);
    if (status == STATUS_PLAYING)
        cli_error(usage.program,
                  "Inputs are left over after tick %u, from line %u on. Give more --ticks to play "
                  "them.",
                  playback->tick, line);
    else
        cli_error(usage.program, "Inputs are left over from line %u on, because the game was %s.",
                  line, status_name(status));
}

static void run_ticks(const SimOptions *sim, Script *script, Game *game, ErrorList *errors) {
    const char *const *flags = sim->arguments.values;
    ScriptRunner playback = script_runner_make(script, game);
    Buffer lines = {0};
    if (flags[CSV]) fputs(CSV_HEADER, stdout);
    while (playback.tick < sim->ticks && script_runner_step(&playback, errors)) {
        bool is_last = playback.tick == sim->ticks;
        if (!game->is_unlogged) game->is_unlogged = !replay_within_limits(game);
        if (flags[LAST] && !is_last) continue;
        buffer_clear(&lines);
        (flags[CSV] ? write_tick_csv : write_tick_json)(game, playback.tick, &lines);
        if (lines.failed) error_list_add(errors, NULL, "there is not enough memory to run it");
        if (lines.failed || (!print_lines(&lines, is_last) && !flags[REPLAY])) break;
    }
    if (playback.tick == sim->ticks && errors->count == 0) report_leftovers(&playback);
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
               keep_old_copy(usage.program, path, buffer_bytes(&file), &err) &&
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
        run_ticks(sim, &script, &game, errors);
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
