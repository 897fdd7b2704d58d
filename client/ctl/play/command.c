#include "client/ctl/play/command.h"

#include "common/game/marker.h"
#include "common/replay/script_commands.h"
#include "common/text/name.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <string.h>

/* ---- Reading the fields of each command ---- */

static void read_wait_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue ticks = json_field(json, "ticks"), phase = json_field(json, "phase");
    /* On the wire, 0 ticks means until all is still. One tick is as soon as any answer could
     * come. */
    command->action.wait.ticks = json_uint(&ticks, 0, MAX_WAIT_TICKS, 0);
    if (command->action.wait.ticks == 0 && json_present(&ticks)) command->action.wait.ticks = 1;
    if (!json_present(&phase)) return;
    if (json_present(&ticks)) json_unexpected(&phase, "either ticks or a phase");
    const char *phases[] = {phase_name(PHASE_COUNTDOWN), phase_name(PHASE_RUNNING),
                            phase_name(PHASE_FINISHED), NULL};
    command->action.wait.phase = PHASE_COUNTDOWN + json_choice(&phase, phases, 0);
}

/* The text is not tidied: the server does that to chat, and a path must stay as it is. */
static void read_text(const JsonValue *value, const char *expected, Command *command) {
    buffer_append_text(&command->text, cJSON_GetStringValue(value->node));
    if (command->text.size == 0) json_unexpected(value, "%s", expected);
}

static void read_say_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue text = json_field(json, "text");
    read_text(&text, "something to say", command);
    if (command->text.size > MAX_CHAT) json_unexpected(&text, "at most %d bytes", MAX_CHAT);
    command->action.say.text = buffer_bytes(&command->text);
}

static void read_scene_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue scene = json_field(json, "scene");
    read_text(&scene, "a scene's id or a file", command);
}

static void read_optional_scene(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue scene = json_field(json, "scene");
    if (json_present(&scene)) read_scene_fields(room, json, command);
}

static void read_results_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue file = json_field(json, "file");
    if (json_present(&file)) read_text(&file, "the path of a file", command);
}

static void read_show_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue on = json_field(json, "on");
    command->action.show.on = json_bool(&on, true);
}

static void read_hand_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue on = json_field(json, "on");
    command->action.raise_hand.on = json_bool(&on, true);
}

static void read_allow_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    Message *action = &command->action;
    const struct {
        const char *key;
        uint32_t *change;
    } switches[] = {{"chat", &action->allow.chat},
                    {"hints", &action->allow.hints},
                    {"undo", &action->allow.undo},
                    {"boards", &action->allow.boards},
                    {"keep", &action->allow.keep}};
    bool has_switch = false;
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        JsonValue value = json_field(json, switches[i].key);
        if (!json_present(&value)) continue;
        *switches[i].change = json_bool(&value, true) ? SWITCH_ON : SWITCH_OFF;
        has_switch = true;
    }
    if (!has_switch) json_unexpected(json, "true or false for chat, hints, undo, boards or keep");
}

static bool name_matches(const char *name, const char *typed) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(typed));
    bool matches = folded.size > 0 && text_matches(name, buffer_text(&folded));
    buffer_free(&folded);
    return matches;
}

static uint32_t read_subject(const Scene *scene, const JsonValue *value) {
    const char *typed = cJSON_GetStringValue(value->node);
    const SceneText *text = scene->kind->text;
    uint32_t subject = typed && text->find_subject ? text->find_subject(scene->spec, typed) : 0;
    if (subject) return subject;
    if (!typed || isdigit((unsigned char)*typed)) return json_uint(value, 0, MAX_SUBJECT, 0);
    json_unexpected(value, "the name or the number of something in the scene");
    return 0;
}

static void read_point_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue subject = json_field(json, "subject"), at = json_field(json, "at");
    Message *action = &command->action;
    if (json_present(&subject)) action->point.subject = read_subject(room->scene, &subject);
    if (!json_present(&subject) && !json_present(&at))
        json_unexpected(json, "a subject, or a place as \"at\"");
    double *coordinates[] = {&action->point.x, &action->point.y, &action->point.z};
    if (!json_present(&at) || !json_list(&at, COUNT_OF(coordinates), COUNT_OF(coordinates))) return;
    for (JsonValue item = {0}; json_next(&at, &item);)
        *coordinates[item.index] = json_number(&item, -MARKER_REACH, MARKER_REACH, 0);
}

const ClientMember *command_find_member(const ClientRoom *room, const char *name) {
    for (size_t i = 0; i < room->members.count; i++)
        if (name_matches(room->members.items[i].name, name)) return &room->members.items[i];
    Name typed = name_from_text(name ? name : "");
    for (size_t i = 0; i < room->members.count; i++) {
        Name shown = name_from_text(room->members.items[i].name);
        if (names_look_alike(&shown, &typed)) return &room->members.items[i];
    }
    return NULL;
}

static uint32_t read_member(const ClientRoom *room, const JsonValue *json) {
    JsonValue name = json_field(json, "name");
    const ClientMember *member = command_find_member(room, cJSON_GetStringValue(name.node));
    if (!member) json_unexpected(&name, "the name of someone in the room");
    return member ? member->id : 0;
}

static void read_member_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    Message *action = &command->action;
    *(action->type == MSG_KICK ? &action->kick.member : &action->hand_over.member) =
        read_member(room, json);
}

static void read_person_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue name = json_field(json, "name");
    Message *action = &command->action;
    bool admits = action->type == MSG_ADMIT;
    read_text(&name,
              admits ? "the name or the fingerprint of someone who is knocking"
                     : "the name or the fingerprint of someone who was kicked",
              command);
    if (command->text.size > MAX_TYPED) json_unexpected(&name, "at most %d bytes", MAX_TYPED);
    *(admits ? &action->admit.who : &action->unkick.who) = buffer_bytes(&command->text);
}

static void read_order_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue by = json_field(json, "by");
    json_require(&by, "\"cost\" or \"time\"");
    command->action.order.cost_first =
        json_choice(&by, (const char *const[]){"cost", "time", NULL}, 0) == 0;
}

static void read_team_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue team = json_field(json, "team");
    command->action.team.member = read_member(room, json);
    /* Null is accepted, because a `room` event uses it for a member who is in no team. */
    if (!team.node) json_unexpected(&team, "a team's number, or 0 for none");
    command->action.team.team = json_uint(&team, 0, MAX_TEAMS, 0);
}

static void read_teams_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue size = json_field(json, "size");
    json_require(&size, "the most that a team may have");
    command->action.teams.size = json_uint(&size, 1, MAX_SEATS, 1);
}

/* A race's game is named by any of its players, or by its name in the standings. */
static uint32_t find_game(const ClientRoom *room, const JsonValue *name) {
    const char *typed = cJSON_GetStringValue(name->node);
    const ClientMember *member = command_find_member(room, typed);
    if (member && member->part == PART_PLAYER) return member->game;
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        Buffer label = {0};
        client_room_game_name(room, game, &label);
        bool matches = name_matches(buffer_text(&label), typed);
        buffer_free(&label);
        if (matches) return game;
    }
    json_unexpected(name, "the name of a racer or a team");
    return 0;
}

static void read_follow_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue name = json_field(json, "name"), game = json_field(json, "game");
    if (json_present(&name) && json_present(&game))
        json_unexpected(&game, "either a name or a game");
    command->action.follow.game =
        json_present(&game) ? json_uint(&game, 0, MAX_GAMES - 1, 0) : find_game(room, &name);
}

/* ---- The table of commands ---- */

enum { MAX_KEYS = 5 };

typedef struct {
    const char *name;
    enum { IN_ANY_ROOM, IN_TURNS, IN_A_RACE, IN_A_CLASS } use;
    CommandType type;
    MessageType action;
    /* Fills in a command whose action already has its type. */
    void (*read)(const ClientRoom *room, const JsonValue *json, Command *command);
    const char *keys[MAX_KEYS]; /* besides "do" */
} Verb;

static const Verb room_verbs[] = {
    {"state", .action = MSG_LOOK},
    {"wait", .action = MSG_WAIT, read_wait_fields, {"ticks", "phase"}},
    {"say", .action = MSG_SAY, read_say_fields, {"text"}},
    {"point", .action = MSG_POINT, read_point_fields, {"subject", "at"}},
    {"pause", .action = MSG_PAUSE},
    {"resume", .action = MSG_RESUME},
    {"restart", .action = MSG_RESTART},
    {"step", .action = MSG_STEP},
    {"watch", .action = MSG_SPECTATE},
    {"play", .action = MSG_SPECTATE},
    {"allow", .action = MSG_ALLOW, read_allow_fields, {"chat", "hints", "undo", "boards", "keep"}},
    {"kick", .action = MSG_KICK, read_member_fields, {"name"}},
    {"kicks", .action = MSG_ASK_KICKS},
    {"unkick", .action = MSG_UNKICK, read_person_fields, {"name"}},
    {"admit", .action = MSG_ADMIT, read_person_fields, {"name"}},
    {"hand_over", .action = MSG_HAND_OVER, read_member_fields, {"name"}},
    {"lock", .action = MSG_LOCK},
    {"unlock", .action = MSG_LOCK},
    {"change_scene", .type = COMMAND_CHANGE_SCENE, MSG_CHANGE_SCENE, read_scene_fields, {"scene"}},
    {"scene", .type = COMMAND_SCENE},
    {"scenes", .type = COMMAND_SCENES},
    {"records", .type = COMMAND_RECORDS, .read = read_optional_scene, {"scene"}},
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
    {"order", IN_A_RACE, .action = MSG_ORDER, read_order_fields, {"by"}},
    {"team", IN_A_RACE, .action = MSG_TEAM, read_team_fields, {"name", "team"}},
    {"teams", IN_A_RACE, .action = MSG_TEAMS, read_teams_fields, {"size"}},
    {"follow", IN_A_RACE, .action = MSG_FOLLOW, read_follow_fields, {"name", "game"}},
    {"standings", IN_A_RACE, .type = COMMAND_STANDINGS},
    {"results", IN_A_RACE, .action = MSG_ASK_RESULTS, read_results_fields, {"file"}},
    {"next", IN_A_CLASS, COMMAND_NEXT, .read = read_optional_scene, {"scene"}},
    {"assignments", IN_A_CLASS, .type = COMMAND_ASSIGNMENTS},
    {"raise_hand", IN_A_CLASS, COMMAND_HAND, MSG_RAISE_HAND, read_hand_fields, {"on"}},
};

static bool needs_game(const Verb *verb) {
    return verb->use != IN_A_CLASS && verb->type != COMMAND_HELP && verb->type != COMMAND_QUIT;
}

static bool works_in_class(const Verb *verb) {
    MessageType action = verb->action;
    if (verb->use == IN_TURNS) return action != MSG_SHOW;
    return !needs_game(verb) || verb->type == COMMAND_SCENE || verb->type == COMMAND_WHO ||
           action == MSG_LOOK || action == MSG_WAIT || action == MSG_SAY || action == MSG_POINT ||
           action == MSG_RESTART;
}

static bool is_available(const Verb *verb, const ClientRoom *room) {
    if (!room->scene) return !needs_game(verb);
    if (room->is_class_game && !works_in_class(verb)) return false;
    if (verb->use == IN_A_CLASS) return room->is_class_game;
    if (verb->use == IN_A_RACE) return room->mode == MODE_RACE;
    return verb->use == IN_ANY_ROOM || room->scene->kind->turn_based;
}

void command_list_verbs(const ClientRoom *room, bool only_available, const char *verbs[MAX_VERBS]) {
    size_t count = 0;
    for (const Verb *verb = room_verbs; verb < room_verbs + COUNT_OF(room_verbs); verb++)
        if (!only_available || is_available(verb, room)) verbs[count++] = verb->name;
    if (room->scene) {
        const SceneKind *kind = room->scene->kind;
        if (kind->tuning && !(only_available && room->is_class_game)) verbs[count++] = "tune";
        if (kind->realtime) verbs[count++] = "input";
        for (const char *const *verb = kind->text->verbs; *verb; verb++) verbs[count++] = *verb;
    }
    verbs[count] = NULL;
}

static Command read_room_command(const ClientRoom *room, const Verb *verb, const JsonValue *json) {
    Command command = {verb->type, .action = {.type = verb->action}};
    const char *keys[MAX_KEYS + 2] = {"do"};
    for (size_t i = 0; i < MAX_KEYS; i++) keys[i + 1] = verb->keys[i];
    json_object(json, keys);
    if (!room->scene && needs_game(verb)) {
        json_unexpected(json, "a command that needs no game");
        return command;
    }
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

uint32_t command_read_verb(const JsonValue *json, const char *const *verbs) {
    JsonValue verb = json_field(json, "do");
    if (!cJSON_IsObject(json->node))
        json_unexpected(json, "an object such as {\"do\":\"state\"}");
    else
        json_require(&verb, "a command such as \"state\"");
    return json_choice(&verb, verbs, MAX_VERBS);
}

Command command_read(const ClientRoom *room, const JsonValue *json) {
    const char *verbs[MAX_VERBS];
    command_list_verbs(room, false, verbs);
    uint32_t index = command_read_verb(json, verbs);
    if (index == MAX_VERBS) return (Command){0};
    return index < COUNT_OF(room_verbs) ? read_room_command(room, &room_verbs[index], json)
                                        : read_scene_command(room->scene, verbs[index], json);
}

void command_error_from_list(const ErrorList *errors, Error *err) {
    char message[MAX_SENTENCE];
    error_list_first(errors, message, sizeof message);
    error_set(err, REASON_BAD_COMMAND, "%s", message);
}
