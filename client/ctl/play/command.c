#include "client/ctl/play/command.h"

#include "client/ctl/play/command_fields.h"
#include "common/replay/script_commands.h"

#include <string.h>

enum { MAX_KEYS = 5 };

typedef struct {
    const char *name;
    enum { IN_ANY_ROOM, IN_TURNS, IN_A_RACE } use;
    CommandType type;
    MessageType action;
    FieldReader *read;
    const char *keys[MAX_KEYS]; /* beside "do" */
} Verb;

static const Verb room_verbs[] = {
    {"state", .action = MSG_LOOK},
    {"wait", .action = MSG_WAIT, read_wait_fields, {"ticks", "phase"}},
    {"say", .action = MSG_SAY, read_say_fields, {"text"}},
    {"pause", .action = MSG_PAUSE},
    {"resume", .action = MSG_RESUME},
    {"restart", .action = MSG_RESTART},
    {"step", .action = MSG_STEP},
    {"watch", .action = MSG_SPECTATE},
    {"play", .action = MSG_SPECTATE},
    {"allow", .action = MSG_ALLOW, read_allow_fields, {"chat", "hints", "undo", "boards", "keep"}},
    {"kick", .action = MSG_KICK, read_member_fields, {"name"}},
    {"hand_over", .action = MSG_HAND_OVER, read_member_fields, {"name"}},
    {"lock", .action = MSG_LOCK},
    {"unlock", .action = MSG_LOCK},
    {"change_scene", .type = COMMAND_CHANGE_SCENE, MSG_CHANGE_SCENE, read_scene_fields, {"scene"}},
    {"scene", .type = COMMAND_SCENE},
    {"scenes", .type = COMMAND_SCENES},
    {"records", .type = COMMAND_RECORDS, .read = read_records_fields, {"scene"}},
    {"who", .type = COMMAND_WHO},
    {"help", .type = COMMAND_HELP},
    {"quit", .type = COMMAND_QUIT},
    {"undo", IN_TURNS, .action = MSG_UNDO},
    {"redo", IN_TURNS, .action = MSG_REDO},
    {"hint", IN_TURNS, .action = MSG_HINT},
    {"review", IN_TURNS, .action = MSG_REVIEW},
    {"show", IN_TURNS, .action = MSG_SHOW, read_show_fields, {"on"}},
    {"map", IN_TURNS, .action = MSG_MAP},
    {"start", IN_A_RACE, .action = MSG_START},
    {"finish", IN_A_RACE, .action = MSG_FINISH},
    {"team", IN_A_RACE, .action = MSG_TEAM, read_team_fields, {"name", "team"}},
    {"teams", IN_A_RACE, .action = MSG_TEAMS, read_teams_fields, {"size"}},
    {"follow", IN_A_RACE, .action = MSG_FOLLOW, read_follow_fields, {"name", "game"}},
    {"standings", IN_A_RACE, .type = COMMAND_STANDINGS},
    {"results", IN_A_RACE, .action = MSG_ASK_RESULTS, read_results_fields, {"file"}},
};

static bool is_of_use(const Verb *verb, const ClientRoom *room) {
    if (verb->use == IN_A_RACE) return room->mode == MODE_RACE;
    return verb->use == IN_ANY_ROOM || room->scene->kind->turn_based;
}

static void list_verbs(const ClientRoom *room, bool only_useful, const char *verbs[MAX_VERBS]) {
    const SceneKind *kind = room->scene->kind;
    size_t count = 0;
    for (const Verb *verb = room_verbs; verb < room_verbs + COUNT_OF(room_verbs); verb++)
        if (!only_useful || is_of_use(verb, room)) verbs[count++] = verb->name;
    if (kind->tuning) verbs[count++] = "tune";
    if (kind->realtime) verbs[count++] = "input";
    for (const char *const *verb = kind->text->verbs; *verb; verb++) verbs[count++] = *verb;
    verbs[count] = NULL;
}

void command_list_verbs(const ClientRoom *room, const char *verbs[MAX_VERBS]) {
    list_verbs(room, true, verbs);
}

void command_list_all_verbs(const ClientRoom *room, const char *verbs[MAX_VERBS]) {
    list_verbs(room, false, verbs);
}

static Command read_room_command(const ClientRoom *room, const Verb *verb, const JsonValue *json) {
    Command command = {verb->type, .action = {.type = verb->action}};
    const char *keys[MAX_KEYS + 2] = {"do"};
    for (size_t i = 0; i < MAX_KEYS; i++) keys[i + 1] = verb->keys[i];
    json_object(json, keys);
    if (verb->action == MSG_SPECTATE) command.action.spectate.on = strcmp(verb->name, "watch") == 0;
    if (verb->action == MSG_LOCK) command.action.lock.on = strcmp(verb->name, "lock") == 0;
    if (verb->read) verb->read(room, json, &command);
    return command;
}

static Command read_scene_command(const Scene *scene, const char *verb, const JsonValue *json) {
    Command command = {0};
    if (strcmp(verb, "input") == 0) {
        JsonValue ticks = json_field(json, "ticks");
        command.type = COMMAND_INPUT;
        command.input = input_from_json(json, (const char *const[]){"do", "ticks", NULL});
        command.ticks = json_uint(&ticks, 1, MAX_WAIT_TICKS, 0);
        return command;
    }
    if (strcmp(verb, "tune") == 0)
        tune_from_json(json, &command.text);
    else
        scene->kind->text->action_from_json(scene->spec, verb, json, &command.text);
    Bytes frame = buffer_bytes(&command.text);
    message_read(&frame, &command.action);
    return command;
}

Command command_read(const ClientRoom *room, const JsonValue *json) {
    const char *verbs[MAX_VERBS];
    command_list_all_verbs(room, verbs);
    JsonValue verb = json_field(json, "do");
    if (!cJSON_IsObject(json->node))
        json_unexpected(json, "an object such as {\"do\":\"state\"}");
    else
        json_require(&verb, "a command such as \"state\"");
    uint32_t index = json_choice(&verb, verbs, MAX_VERBS);
    if (index == MAX_VERBS) return (Command){0};
    return index < COUNT_OF(room_verbs) ? read_room_command(room, &room_verbs[index], json)
                                        : read_scene_command(room->scene, verbs[index], json);
}
