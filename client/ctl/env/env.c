/* `ferryctl env` steps a game for an agent. It prints a state, and then answers each line that it
 * reads with exactly one line: the new state, or a refusal. */
#include "client/ctl/env/moves.h"
#include "client/ctl/env/solo_game.h"
#include "client/ctl/output.h"
#include "client/ctl/play/command.h"
#include "client/ctl/play/game_json.h"
#include "client/ctl/play/stdin_reader.h"
#include "client/ctl/subcommands.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/kind.h"
#include "common/replay/script_commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    SoloGame solo;
    cJSON *answer; /* to the current line, or NULL */
    bool has_quit;
} Env;

static cJSON *begin_answer(Env *env) {
    env->answer = cJSON_CreateObject();
    return env->answer;
}

/* ---- The commands ---- */

static size_t append_verbs(const char *const *more, const char **verbs, size_t count) {
    for (; *more; more++)
        if (strcmp(*more, "reset") != 0) verbs[count++] = *more;
    return count;
}

/* Fills in the commands that work in the scene, followed by NULL. */
static void list_verbs(const SceneKind *kind, const char *verbs[MAX_VERBS]) {
    static const char *const in_turns[] = {"undo", "redo", "hint", "review", "map", "show", NULL};
    static const char *const in_any_scene[] = {"state", "wait",   "step", "restart", "change_scene",
                                               "scene", "scenes", "help", "quit",    NULL};
    size_t count = 0;
    verbs[count++] = "reset";
    if (!kind->turn_based) verbs[count++] = "input";
    count = append_verbs(kind->text->verbs, verbs, count);
    if (kind == &crossing_kind) verbs[count++] = "loads";
    if (kind->turn_based) count = append_verbs(in_turns, verbs, count);
    if (kind->tuning) verbs[count++] = "tune";
    count = append_verbs(in_any_scene, verbs, count);
    verbs[count] = NULL;
}

/* Returns NULL, and adds to the error list, unless the line names a command of this scene. */
static const char *read_verb(const SceneKind *kind, const JsonValue *json) {
    const char *verbs[MAX_VERBS];
    list_verbs(kind, verbs);
    uint32_t index = command_read_verb(json, verbs);
    return index < MAX_VERBS ? verbs[index] : NULL;
}

static bool run_reset(Env *env, const JsonValue *json, Error *err) {
    json_object(json, (const char *const[]){"do", "scene", NULL});
    JsonValue scene = json_field(json, "scene");
    const char *name = cJSON_GetStringValue(scene.node);
    if (json_present(&scene) && !(name && *name)) json_unexpected(&scene, "a scene's id or a file");
    return json->errors->count == 0 && solo_game_reset(&env->solo, name, err);
}

/* Where nobody steers, an input only lets time pass. */
static bool run_input(Env *env, const JsonValue *json, Error *err) {
    static const char *const other_keys[] = {"do", "ticks", NULL};
    PlayerInput input = input_from_json(json, other_keys);
    JsonValue count = json_field(json, "ticks");
    uint32_t ticks = json_uint(&count, 1, MAX_WAIT_TICKS, 1);
    if (json->errors->count > 0) return false;
    if (env->solo.game.scene->kind->realtime) return solo_game_steer(&env->solo, input, ticks, err);
    if (!input_is_idle(input))
        return error_set(err, REASON_BAD_COMMAND, "Nobody steers in this scene.");
    return solo_game_wait(&env->solo, ticks, err);
}

static bool run_loads(Env *env, const JsonValue *json) {
    json_object(json, (const char *const[]){"do", NULL});
    add_json_loads(env->solo.game.scene->spec, begin_answer(env));
    return json->errors->count == 0;
}

/* The map is built first, so that one that is too large does not mark the game as assisted. */
static bool run_map(Env *env, Error *err) {
    const ClientRoom *room = &env->solo.room;
    StateMap map;
    if (!state_map_for_room(room, &map, err)) return false;
    bool has_path = solo_game_ask(&env->solo, MSG_MAP, err) &&
                    (state_map_set_path(&map, buffer_bytes(&room->hints.path), true) ||
                     error_out_of_memory(err));
    if (has_path) add_json_map(&map, begin_answer(env));
    state_map_free(&map);
    client_hints_clear(&env->solo.room.hints);
    return has_path;
}

static bool list_scenes(Env *env, Error *err) {
    Catalog catalog;
    if (!catalog_load_shipped(&catalog, err)) return false;
    cJSON_AddItemToObject(begin_answer(env), "scenes", catalog_to_json(&catalog));
    catalog_free(&catalog);
    return true;
}

static bool run_action(Env *env, Message *action, Error *err) {
    SoloGame *solo = &env->solo;
    switch (action->type) {
    case MSG_LOOK:
        return true;
    case MSG_STEP:
        return solo_game_wait(solo, 1, err);
    case MSG_WAIT:
        if (action->wait.phase) return error_set(err, REASON_BAD_COMMAND, "This is not a race.");
        return solo_game_wait(solo, action->wait.ticks, err);
    case MSG_MAP:
        return run_map(env, err);
    case MSG_HINT:
        if (!solo_game_ask(solo, MSG_HINT, err)) return false;
        add_json_hint(&solo->room, begin_answer(env));
        return true;
    case MSG_REVIEW:
        if (!solo_game_ask(solo, MSG_REVIEW, err)) return false;
        add_json_review(&solo->room, game_status(&solo->game), begin_answer(env));
        return true;
    default:
        return solo_game_apply(solo, action, err);
    }
}

/* Runs a command that `ferryctl play` has too. */
static bool run_play_command(Env *env, Command *command, Error *err) {
    const Scene *scene = env->solo.game.scene;
    const char *verbs[MAX_VERBS];
    switch (command->type) {
    case COMMAND_CHANGE_SCENE:
        return solo_game_reset(&env->solo, buffer_text(&command->text), err);
    case COMMAND_SCENES:
        return list_scenes(env, err);
    case COMMAND_SCENE:
        add_json_scene(scene, begin_answer(env));
        return true;
    case COMMAND_HELP:
        list_verbs(scene->kind, verbs);
        add_json_commands(verbs, begin_answer(env));
        return true;
    case COMMAND_QUIT:
        env->has_quit = true;
        return true;
    default:
        return run_action(env, &command->action, err);
    }
}

/* If the command is badly written, it adds to the error list instead of setting `err`. */
static bool run_command(Env *env, const JsonValue *json, Error *err) {
    const char *verb = read_verb(env->solo.game.scene->kind, json);
    if (!verb) return false;
    /* A scene of transforms has a `reset` of its own, which names a node. */
    if (strcmp(verb, "reset") == 0 && !json_field(json, "node").node)
        return run_reset(env, json, err);
    if (strcmp(verb, "input") == 0) return run_input(env, json, err);
    if (strcmp(verb, "loads") == 0) return run_loads(env, json);
    Command command = command_read(&env->solo.room, json);
    bool is_done = json->errors->count == 0 && run_play_command(env, &command, err);
    buffer_free(&command.text);
    return is_done;
}

/* ---- Reading and printing lines ---- */

static void print_state(Env *env) {
    const SoloGame *solo = &env->solo;
    const Scene *scene = solo->game.scene;
    ClientGame view = solo_game_view(solo);
    cJSON *event = new_json_event("state");
    add_json_status(&solo->room, &view, event);
    add_json_motion(&solo->room, &view, 0, event);
    if (scene->kind == &crossing_kind) add_json_moves(scene->spec, view.state, event);
    if (env->answer && cJSON_AddItemToObject(event, "answer", env->answer)) env->answer = NULL;
    print_json(event);
}

static void answer_line(Env *env, Bytes line, bool is_too_long) {
    ErrorList errors = {0};
    Error err;
    if (is_too_long) error_list_add(&errors, NULL, "a line has at most %d bytes", MAX_LINE);
    cJSON *tree = is_too_long ? NULL : json_parse(line, &errors);
    JsonValue json = json_root(tree, &errors);
    if (tree && run_command(env, &json, &err)) {
        print_state(env);
    } else {
        if (errors.count > 0) command_error_from_list(&errors, &err);
        print_json(new_json_error_event("refused", &err));
    }
    cJSON_Delete(env->answer);
    env->answer = NULL;
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
}

static void answer_lines(Env *env) {
    StdinReader reader = {.keeps_blank_lines = true};
    print_state(env);
    while (!env->has_quit && !ferror(stdout)) {
        Bytes line = {0};
        LineResult result = stdin_reader_next(&reader, &line);
        if (result == LINE_NO_MORE) break;
        if (result == LINE_NOT_YET)
            stdin_reader_fill(&reader);
        else
            answer_line(env, line, result == LINE_TOO_LONG);
    }
    stdin_reader_free(&reader);
}

int run_env(int argc, char **argv) {
    enum { PRACTICE, JSON, OPTION_COUNT };
    static const Option options[OPTION_COUNT] = {
        [PRACTICE] = {"practice", NULL, "Go without a motion scene's time limit"},
        [JSON] = {"json", NULL, "Print only JSON, as it always does"},
    };
    static const Usage usage = {
        .program = "ferryctl env",
        .operands = "SCENE",
        .summary = "Runs a game for an agent, with no server and no clock. It prints the state as\n"
                   "a JSON line, and answers each line that it reads with one more. For a list of\n"
                   "the commands, send {\"do\":\"help\"}.",
        .options = options,
        .option_count = OPTION_COUNT,
        .min_operands = 1,
        .max_operands = 1,
    };
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    Env env = {.solo = {.practice = arguments.values[PRACTICE] != NULL}};
    Error err;
    if (!solo_game_reset(&env.solo, arguments.operands[0], &err))
        return cli_error(usage.program, "%s", err.message);
    answer_lines(&env);
    solo_game_free(&env.solo);
    return EXIT_SUCCESS;
}
