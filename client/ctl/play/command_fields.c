#include "client/ctl/play/command_fields.h"

#include "common/text/unicode.h"

void read_wait_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue ticks = json_field(command, "ticks"), phase = json_field(command, "phase");
    /* On the wire, no ticks means until all is still. One is as soon as any answer comes. */
    order->action.wait.ticks = json_uint(&ticks, 0, MAX_WAIT_TICKS, 0);
    if (order->action.wait.ticks == 0 && json_present(&ticks)) order->action.wait.ticks = 1;
    if (!json_present(&phase)) return;
    if (json_present(&ticks)) json_unexpected(&phase, "either ticks or a phase");
    const char *phases[] = {phase_name(PHASE_COUNTDOWN), phase_name(PHASE_RUNNING),
                            phase_name(PHASE_FINISHED), NULL};
    order->action.wait.phase = PHASE_COUNTDOWN + json_choice(&phase, phases, 0);
}

/* Taken to the letter: the server tidies chat, and a path must stay as it is. */
static void read_text(const JsonValue *value, const char *expected, Order *order) {
    buffer_append_text(&order->text, cJSON_GetStringValue(value->node));
    if (order->text.size == 0) json_unexpected(value, "%s", expected);
}

void read_say_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue text = json_field(command, "text");
    read_text(&text, "something to say", order);
    if (order->text.size > MAX_CHAT) json_unexpected(&text, "at most %d bytes", MAX_CHAT);
    order->action.say.text = buffer_bytes(&order->text);
}

void read_scene_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue scene = json_field(command, "scene");
    read_text(&scene, "a scene's id or a file", order);
}

void read_records_fields(const RoomView *room, const JsonValue *command, Order *order) {
    JsonValue scene = json_field(command, "scene");
    if (json_present(&scene)) read_scene_fields(room, command, order);
}

void read_results_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue file = json_field(command, "file");
    if (json_present(&file)) read_text(&file, "the path of a file", order);
}

void read_show_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue on = json_field(command, "on");
    order->action.show.on = json_flag(&on, true);
}

void read_allow_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    Message *action = &order->action;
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
        JsonValue value = json_field(command, switches[i].key);
        if (!json_present(&value)) continue;
        *switches[i].change = json_flag(&value, true) ? SWITCH_ON : SWITCH_OFF;
        names_one = true;
    }
    if (!names_one) json_unexpected(command, "true or false for chat, hints, undo, boards or keep");
}

static bool is_called(const char *name, const char *typed) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(typed));
    bool matches = folded.size > 0 && text_folds_to(name, buffer_text(&folded));
    buffer_free(&folded);
    return matches;
}

const Person *order_find_person(const RoomView *room, const char *name) {
    for (size_t i = 0; i < room->people.count; i++)
        if (is_called(room->people.items[i].name, name)) return &room->people.items[i];
    return NULL;
}

static uint32_t read_member(const RoomView *room, const JsonValue *command) {
    JsonValue name = json_field(command, "name");
    const Person *person = order_find_person(room, cJSON_GetStringValue(name.node));
    if (!person) json_unexpected(&name, "the name of someone in the room");
    return person ? person->id : 0;
}

void read_member_fields(const RoomView *room, const JsonValue *command, Order *order) {
    Message *action = &order->action;
    *(action->type == MSG_KICK ? &action->kick.member : &action->hand_over.member) =
        read_member(room, command);
}

void read_team_fields(const RoomView *room, const JsonValue *command, Order *order) {
    JsonValue team = json_field(command, "team");
    order->action.team.member = read_member(room, command);
    /* Null is what a `room` event has for someone in no team. */
    if (!team.node) json_unexpected(&team, "a team's number, or 0 for none");
    order->action.team.team = json_uint(&team, 0, MAX_TEAMS, 0);
}

void read_teams_fields(const RoomView *room, const JsonValue *command, Order *order) {
    (void)room;
    JsonValue size = json_field(command, "size");
    json_require(&size, "the most that a team may have");
    order->action.teams.size = json_uint(&size, 1, MAX_SEATS, 1);
}

/* A copy goes by the name of anyone who plays it, and by that in the standings. */
static uint32_t find_copy(const RoomView *room, const JsonValue *name) {
    const char *typed = cJSON_GetStringValue(name->node);
    const Person *person = order_find_person(room, typed);
    if (person && person->part == PART_PLAYER) return person->game;
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        Buffer label = {0};
        room_view_name_copy(room, game, &label);
        bool matches = is_called(buffer_text(&label), typed);
        buffer_free(&label);
        if (matches) return game;
    }
    json_unexpected(name, "the name of a racer or a team");
    return 0;
}

void read_follow_fields(const RoomView *room, const JsonValue *command, Order *order) {
    JsonValue name = json_field(command, "name"), game = json_field(command, "game");
    if (json_present(&name) && json_present(&game))
        json_unexpected(&game, "either a name or a game");
    order->action.follow.game =
        json_present(&game) ? json_uint(&game, 0, MAX_GAMES - 1, 0) : find_copy(room, &name);
}
