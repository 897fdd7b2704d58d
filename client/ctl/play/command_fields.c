#include "client/ctl/play/command_fields.h"

#include "common/text/unicode.h"

void read_wait_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue ticks = json_field(json, "ticks"), phase = json_field(json, "phase");
    /* On the wire, no ticks means until all is still. One is as soon as any answer comes. */
    command->action.wait.ticks = json_uint(&ticks, 0, MAX_WAIT_TICKS, 0);
    if (command->action.wait.ticks == 0 && json_present(&ticks)) command->action.wait.ticks = 1;
    if (!json_present(&phase)) return;
    if (json_present(&ticks)) json_unexpected(&phase, "either ticks or a phase");
    const char *phases[] = {phase_name(PHASE_COUNTDOWN), phase_name(PHASE_RUNNING),
                            phase_name(PHASE_FINISHED), NULL};
    command->action.wait.phase = PHASE_COUNTDOWN + json_choice(&phase, phases, 0);
}

/* Taken to the letter: the server tidies chat, and a path must stay as it is. */
static void read_text(const JsonValue *value, const char *expected, Command *command) {
    buffer_append_text(&command->text, cJSON_GetStringValue(value->node));
    if (command->text.size == 0) json_unexpected(value, "%s", expected);
}

void read_say_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue text = json_field(json, "text");
    read_text(&text, "something to say", command);
    if (command->text.size > MAX_CHAT) json_unexpected(&text, "at most %d bytes", MAX_CHAT);
    command->action.say.text = buffer_bytes(&command->text);
}

void read_scene_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue scene = json_field(json, "scene");
    read_text(&scene, "a scene's id or a file", command);
}

void read_records_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue scene = json_field(json, "scene");
    if (json_present(&scene)) read_scene_fields(room, json, command);
}

void read_results_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue file = json_field(json, "file");
    if (json_present(&file)) read_text(&file, "the path of a file", command);
}

void read_show_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue on = json_field(json, "on");
    command->action.show.on = json_bool(&on, true);
}

void read_allow_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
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
    bool names_one = false;
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        JsonValue value = json_field(json, switches[i].key);
        if (!json_present(&value)) continue;
        *switches[i].change = json_bool(&value, true) ? SWITCH_ON : SWITCH_OFF;
        names_one = true;
    }
    if (!names_one) json_unexpected(json, "true or false for chat, hints, undo, boards or keep");
}

static bool is_called(const char *name, const char *typed) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(typed));
    bool matches = folded.size > 0 && text_matches(name, buffer_text(&folded));
    buffer_free(&folded);
    return matches;
}

const ClientMember *command_find_member(const ClientRoom *room, const char *name) {
    for (size_t i = 0; i < room->members.count; i++)
        if (is_called(room->members.items[i].name, name)) return &room->members.items[i];
    return NULL;
}

static uint32_t read_member(const ClientRoom *room, const JsonValue *json) {
    JsonValue name = json_field(json, "name");
    const ClientMember *member = command_find_member(room, cJSON_GetStringValue(name.node));
    if (!member) json_unexpected(&name, "the name of someone in the room");
    return member ? member->id : 0;
}

void read_member_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    Message *action = &command->action;
    *(action->type == MSG_KICK ? &action->kick.member : &action->hand_over.member) =
        read_member(room, json);
}

void read_team_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue team = json_field(json, "team");
    command->action.team.member = read_member(room, json);
    /* Null is what a `room` event has for someone in no team. */
    if (!team.node) json_unexpected(&team, "a team's number, or 0 for none");
    command->action.team.team = json_uint(&team, 0, MAX_TEAMS, 0);
}

void read_teams_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    (void)room;
    JsonValue size = json_field(json, "size");
    json_require(&size, "the most that a team may have");
    command->action.teams.size = json_uint(&size, 1, MAX_SEATS, 1);
}

/* A copy goes by the name of anyone who plays it, and by that in the standings. */
static uint32_t find_game(const ClientRoom *room, const JsonValue *name) {
    const char *typed = cJSON_GetStringValue(name->node);
    const ClientMember *member = command_find_member(room, typed);
    if (member && member->part == PART_PLAYER) return member->game;
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        Buffer label = {0};
        client_room_game_name(room, game, &label);
        bool matches = is_called(buffer_text(&label), typed);
        buffer_free(&label);
        if (matches) return game;
    }
    json_unexpected(name, "the name of a racer or a team");
    return 0;
}

void read_follow_fields(const ClientRoom *room, const JsonValue *json, Command *command) {
    JsonValue name = json_field(json, "name"), game = json_field(json, "game");
    if (json_present(&name) && json_present(&game))
        json_unexpected(&game, "either a name or a game");
    command->action.follow.game =
        json_present(&game) ? json_uint(&game, 0, MAX_GAMES - 1, 0) : find_game(room, &name);
}
