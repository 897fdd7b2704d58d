#include "client/core/text/events.h"
#include "client/ctl/leaderboard.h"
#include "client/ctl/output.h"
#include "client/ctl/play/json/parts.h"
#include "client/ctl/play/state_map.h"
#include "common/json/writer.h"

#include <string.h>

static cJSON *read_line(const ClientRoom *room, Bytes line, ErrorList *errors) {
    (void)room;
    return json_parse(line, errors);
}

cJSON *new_json_event(const char *name) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", name);
    return event;
}

void add_json_sentence(cJSON *object, const char *key, Buffer *sentence) {
    cJSON_AddStringToObject(object, key, buffer_text(sentence));
    buffer_free(sentence);
}

static void print_scene(const ClientRoom *room) {
    const Scene *scene = room->scene;
    cJSON *event = new_json_event("scene"), *file = cJSON_Parse(buffer_text(&scene->canonical));
    for (const cJSON *field = file ? file->child : NULL; field; field = field->next)
        cJSON_AddItemToObject(event, field->string, cJSON_Duplicate(field, true));
    cJSON_Delete(file);
    Buffer rules = {0};
    scene->kind->text->describe_rules(scene->spec, &rules);
    add_json_sentence(event, "summary", &rules);
    print_json(event);
}

static void add_member(const ClientRoom *room, const ClientMember *member, cJSON *entry) {
    bool plays = member->part == PART_PLAYER;
    cJSON_AddStringToObject(entry, "name", member->name);
    cJSON_AddStringToObject(entry, "part", part_name(member->part));
    if (plays) cJSON_AddNumberToObject(entry, "seat", member->seat);
    if (plays && room->mode == MODE_RACE) cJSON_AddNumberToObject(entry, "game", member->game);
    if (room->mode == MODE_RACE) json_add_limit(entry, "team", member->team);
    cJSON_AddBoolToObject(entry, "owner", member->id == room->owner);
    cJSON_AddBoolToObject(entry, "away", member->away);
    cJSON_AddBoolToObject(entry, "bot", member->bot);
}

static void add_permissions(const RoomPermissions *policy, cJSON *event) {
    cJSON *allow = cJSON_AddObjectToObject(event, "allow");
    cJSON_AddBoolToObject(allow, "chat", policy->chat);
    cJSON_AddBoolToObject(allow, "hints", policy->hints);
    cJSON_AddBoolToObject(allow, "undo", policy->undo);
    cJSON_AddBoolToObject(allow, "boards", policy->boards);
    cJSON_AddBoolToObject(allow, "keep", policy->keep);
    cJSON_AddBoolToObject(event, "locked", policy->locked);
}

static void print_members(const ClientRoom *room) {
    const ClientMember *you = client_room_you(room);
    cJSON *event = new_json_event("room");
    cJSON_AddStringToObject(event, "room", room->name);
    cJSON_AddStringToObject(event, "mode", mode_name(room->mode));
    cJSON_AddStringToObject(event, "you", you->name);
    cJSON_AddStringToObject(event, "part", part_name(you->part));
    Buffer part = {0};
    describe_your_part(room, &part);
    add_json_sentence(event, "message", &part);
    cJSON_AddNumberToObject(event, "spectators", room->spectators);
    add_permissions(&room->permissions, event);
    cJSON *people = cJSON_AddArrayToObject(event, "people");
    for (size_t i = 0; i < room->members.count; i++)
        add_member(room, &room->members.items[i], json_add_object(people));
    print_json(event);
}

static void print_race(const ClientRoom *room) {
    cJSON *event = new_json_event("race");
    add_json_race(room, event);
    print_json(event);
}

static void print_arrival(const ClientRoom *room) {
    print_json_state(room);
    print_members(room);
    if (room->mode == MODE_RACE) print_race(room);
}

static void print_scenes(const RoomList *room_list) {
    cJSON *event = new_json_event("scenes"), *scenes = cJSON_AddArrayToObject(event, "scenes");
    for (size_t i = 0; i < room_list->scenes.count; i++) {
        const ListedScene *scene = &room_list->scenes.items[i];
        add_scene_entry(scenes, scene->id, scene->kind, scene->title);
    }
    print_json(event);
}

static void print_help(const ClientRoom *room) {
    const char *verbs[MAX_VERBS];
    command_list_verbs(room, verbs);
    int count = 0;
    while (verbs[count]) count++;
    cJSON *event = new_json_event("help");
    cJSON_AddItemToObject(event, "commands", cJSON_CreateStringArray(verbs, count));
    print_json(event);
}

static void print_with_reason(const char *name, const Error *refusal) {
    cJSON *event = new_json_event(name);
    if (refusal) {
        cJSON_AddStringToObject(event, "reason", refusal->reason);
        cJSON_AddStringToObject(event, "message", refusal->message);
    }
    print_json(event);
}

static void print_refusal(const Error *refusal) {
    print_with_reason("refused", refusal);
}

static void print_map(const ClientRoom *room) {
    StateMap chart;
    Error err;
    if (!state_map_init(room, &chart, &err)) {
        print_refusal(&err);
        return;
    }
    cJSON *answer = new_json_event("ok");
    state_map_to_json(&chart, answer);
    Buffer message = {0};
    state_map_describe(&chart, &message);
    add_json_sentence(answer, "message", &message);
    state_map_free(&chart);
    print_json(answer);
}

static void print_acceptance(const ClientRoom *room, const Command *command) {
    if (command->action.type == MSG_MAP) {
        print_map(room);
        return;
    }
    cJSON *answer = new_json_event("ok");
    if (command->action.type == MSG_HINT) add_json_hint(room, answer);
    if (command->action.type == MSG_REVIEW) add_json_review(room, answer);
    if (command->action.type == MSG_ASK_RESULTS) add_json_results(room, answer);
    if (command->type == COMMAND_STANDINGS) add_json_race(room, answer);
    print_json(answer);
}

static void print_records(const Leaderboard *board) {
    cJSON *answer = new_json_event("ok");
    cJSON_AddItemToObject(answer, "records", records_to_json(board));
    cJSON_AddItemToObject(answer, "best", best_to_json(&board->yours));
    cJSON_AddBoolToObject(answer, "open", board->is_open);
    print_json(answer);
}

static void add_ranking(const Ranking *ranking, cJSON *event) {
    cJSON_AddStringToObject(event, "verdict", ranking->verdict);
    json_add_limit(event, "place", ranking->place);
    cJSON_AddNumberToObject(event, "cost", ranking->cost);
    cJSON_AddNumberToObject(event, "ticks", ranking->ticks);
    cJSON_AddItemToObject(event, "replay",
                          ranking->replay[0] ? cJSON_CreateString(ranking->replay)
                                             : cJSON_CreateNull());
}

static void print_news(const ClientRoom *room, const Event *event) {
    cJSON *line = new_json_event(event->topic);
    cJSON_AddStringToObject(line, "name", event->name);
    cJSON_AddStringToObject(line, "message", event->text);
    if (strcmp(event->topic, "allow") == 0) add_permissions(&room->permissions, line);
    if (strcmp(event->topic, "ranking") == 0) add_ranking(&room->ranking, line);
    print_json(line);
}

static void print_event(const ClientRoom *room, const Event *event) {
    if (event->type == EVENT_NEWS) {
        print_news(room, event);
    } else if (event->type == EVENT_CHAT) {
        cJSON *line = new_json_event("chat");
        cJSON_AddStringToObject(line, "name", event->name);
        cJSON_AddStringToObject(line, "text", event->text);
        print_json(line);
    } else if (event->type == EVENT_STANDING) {
        cJSON *line = new_json_event("standing");
        add_json_standing(room, event->number, line);
        print_json(line);
    } else {
        print_with_reason(event->type == EVENT_RECONNECTING  ? "reconnecting"
                          : event->type == EVENT_RECONNECTED ? "reconnected"
                                                             : "closed",
                          event->error);
    }
}

const Format json_format = {
    .read = read_line,
    .arrival = print_arrival,
    .state_key = append_state_key,
    .state = print_json_state,
    .board_key = append_board_key,
    .board = print_json_board,
    .race = print_race,
    .scene = print_scene,
    .members = print_members,
    .scenes = print_scenes,
    .records = print_records,
    .help = print_help,
    .accepted = print_acceptance,
    .refused = print_refusal,
    .event = print_event,
};
