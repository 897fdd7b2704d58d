#include "client/ctl/play/command.h"

#include "client/ctl/play/command_fields.h"
#include "common/replay/script_commands.h"

#include <string.h>

enum { MOST_KEYS = 5 };

typedef struct {
    const char *name;
    enum { IN_ANY_ROOM, IN_TURNS, IN_A_RACE } use;
    OrderType type;
    MessageType action;
    FieldReader *read;
    const char *keys[MOST_KEYS]; /* beside "do" */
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
    {"change_scene", .type = ORDER_CHANGE_SCENE, MSG_CHANGE_SCENE, read_scene_fields, {"scene"}},
    {"scene", .type = ORDER_SCENE},
    {"scenes", .type = ORDER_SCENES},
    {"records", .type = ORDER_RECORDS, .read = read_records_fields, {"scene"}},
    {"who", .type = ORDER_WHO},
    {"help", .type = ORDER_HELP},
    {"quit", .type = ORDER_QUIT},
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
    {"standings", IN_A_RACE, .type = ORDER_STANDINGS},
    {"results", IN_A_RACE, .action = MSG_TALLY, read_results_fields, {"file"}},
};

static bool is_of_use(const Verb *verb, const RoomView *room) {
    if (verb->use == IN_A_RACE) return room->mode == MODE_RACE;
    return verb->use == IN_ANY_ROOM || room->scene->kind->in_turns;
}

static void list_verbs(const RoomView *room, bool only_useful, const char *verbs[MOST_VERBS]) {
    const SceneKind *kind = room->scene->kind;
    size_t count = 0;
    for (const Verb *verb = room_verbs; verb < room_verbs + COUNT_OF(room_verbs); verb++)
        if (!only_useful || is_of_use(verb, room)) verbs[count++] = verb->name;
    if (kind->tuning) verbs[count++] = "tune";
    if (kind->steered) verbs[count++] = "input";
    for (const char *const *verb = kind->voice->verbs; *verb; verb++) verbs[count++] = *verb;
    verbs[count] = NULL;
}

void order_list_verbs(const RoomView *room, const char *verbs[MOST_VERBS]) {
    list_verbs(room, true, verbs);
}

void order_list_known_verbs(const RoomView *room, const char *verbs[MOST_VERBS]) {
    list_verbs(room, false, verbs);
}

static Order read_room_order(const RoomView *room, const Verb *verb, const JsonValue *command) {
    Order order = {verb->type, .action = {.type = verb->action}};
    const char *keys[MOST_KEYS + 2] = {"do"};
    for (size_t i = 0; i < MOST_KEYS; i++) keys[i + 1] = verb->keys[i];
    json_object(command, keys);
    if (verb->action == MSG_SPECTATE) order.action.spectate.on = strcmp(verb->name, "watch") == 0;
    if (verb->action == MSG_LOCK) order.action.lock.on = strcmp(verb->name, "lock") == 0;
    if (verb->read) verb->read(room, command, &order);
    return order;
}

static Order read_scene_order(const Scene *scene, const char *verb, const JsonValue *command) {
    Order order = {0};
    if (strcmp(verb, "input") == 0) {
        JsonValue ticks = json_field(command, "ticks");
        order.type = ORDER_STEER;
        order.steering = steering_from_json(command, (const char *const[]){"do", "ticks", NULL});
        order.ticks = json_uint(&ticks, 1, MAX_WAIT_TICKS, 0);
        return order;
    }
    if (strcmp(verb, "tune") == 0)
        tune_from_json(command, &order.text);
    else
        scene->kind->voice->action_from_json(scene->spec, verb, command, &order.text);
    Bytes frame = buffer_bytes(&order.text);
    message_read(&frame, &order.action);
    return order;
}

Order order_read(const RoomView *room, const JsonValue *command) {
    const char *verbs[MOST_VERBS];
    order_list_known_verbs(room, verbs);
    JsonValue verb = json_field(command, "do");
    if (!cJSON_IsObject(command->node))
        json_unexpected(command, "an object such as {\"do\":\"state\"}");
    else
        json_require(&verb, "a command such as \"state\"");
    uint32_t index = json_choice(&verb, verbs, MOST_VERBS);
    if (index == MOST_VERBS) return (Order){0};
    return index < COUNT_OF(room_verbs) ? read_room_order(room, &room_verbs[index], command)
                                        : read_scene_order(room->scene, verbs[index], command);
}
