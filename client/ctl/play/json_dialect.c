#include "client/core/narration.h"
#include "client/ctl/output.h"
#include "client/ctl/play/dialect.h"
#include "client/ctl/play/order.h"
#include "common/json/writer.h"

#include <stdio.h>

static cJSON *read_line(const RoomView *room, Bytes line, Faults *faults) {
    (void)room;
    return json_parse(line, faults);
}

static cJSON *new_event(const char *name) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", name);
    return event;
}

static void add_sentence(cJSON *object, const char *key, Buffer *sentence) {
    cJSON_AddStringToObject(object, key, buffer_text(sentence));
    buffer_free(sentence);
}

static cJSON *state_without_clock(const RoomView *room) {
    const GameView *game = room_view_game(room);
    cJSON *event = new_event("state");
    cJSON_AddStringToObject(event, "status", status_name(game->status));
    cJSON_AddBoolToObject(event, "busy", game->busy);
    room->scene->kind->voice->state_to_json(room->scene->spec, game->state, event);
    Tuning tuning = scene_tuning(room->scene, game->state);
    if (tuning.table)
        parameters_write(tuning.table, tuning.current,
                         cJSON_AddObjectToObject(event, "parameters"));
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        Buffer ending = {0};
        describe_ending(room, game, &ending);
        add_sentence(event, "ending", &ending);
    }
    return event;
}

static void append_gist(const RoomView *room, Buffer *out) {
    cJSON *event = state_without_clock(room);
    const GameView *game = room_view_game(room);
    /* Steered things start and stop without a state, so one that says so is only a coincidence. */
    if (room->scene->kind->steered) cJSON_DeleteItemFromObject(event, "busy");
    if (room->scene->kind->bodies && game->status == STATUS_PAUSED)
        cJSON_AddNumberToObject(event, "tick", game->tick);
    json_write_compact(out, event);
    cJSON_Delete(event);
}

static void print_state(const RoomView *room) {
    const GameView *game = room_view_game(room);
    cJSON *event = state_without_clock(room);
    const Person *you = room_view_you(room);
    if (room->scene->kind->bodies) {
        cJSON_AddNumberToObject(event, "tick", game->tick);
        scene_bodies_to_json(room->scene, game->state,
                             you->part == PART_PLAYER ? you->seat : NO_SEAT, event);
    }
    /* Always with a decimal point, so that a typed reader sees one type. */
    char seconds[32] = "null";
    if (game->clock != CLOCK_NONE)
        snprintf(seconds, sizeof seconds, "%.*f", game->ticks_left % 5 ? 2 : 1,
                 (double)game->ticks_left / TICKS_PER_SECOND);
    cJSON_AddRawToObject(event, "time_left", seconds);
    print_json(event);
}

static void print_scene(const RoomView *room) {
    const Scene *scene = room->scene;
    cJSON *event = new_event("scene"), *file = cJSON_Parse(buffer_text(&scene->canonical));
    for (const cJSON *field = file ? file->child : NULL; field; field = field->next)
        cJSON_AddItemToObject(event, field->string, cJSON_Duplicate(field, true));
    cJSON_Delete(file);
    Buffer rules = {0};
    scene->kind->voice->rules(scene->spec, &rules);
    add_sentence(event, "summary", &rules);
    print_json(event);
}

static void print_people(const RoomView *room) {
    const Person *you = room_view_you(room);
    cJSON *event = new_event("room");
    cJSON_AddStringToObject(event, "room", room->name);
    cJSON_AddStringToObject(event, "mode", mode_name(room->mode));
    cJSON_AddStringToObject(event, "you", you->name);
    cJSON_AddStringToObject(event, "part", part_name(you->part));
    Buffer part = {0};
    describe_your_part(room, &part);
    add_sentence(event, "message", &part);
    cJSON_AddNumberToObject(event, "spectators", room->spectators);
    cJSON *people = cJSON_AddArrayToObject(event, "people");
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        cJSON *entry = json_add_object(people);
        cJSON_AddStringToObject(entry, "name", person->name);
        cJSON_AddStringToObject(entry, "part", part_name(person->part));
        if (person->part == PART_PLAYER) cJSON_AddNumberToObject(entry, "seat", person->seat);
        cJSON_AddBoolToObject(entry, "owner", person->id == room->owner);
        cJSON_AddBoolToObject(entry, "away", person->away);
        cJSON_AddBoolToObject(entry, "bot", person->bot);
    }
    print_json(event);
}

static void print_arrival(const RoomView *room) {
    print_state(room);
    print_people(room);
}

static void print_scenes(const Listing *listing) {
    cJSON *event = new_event("scenes"), *scenes = cJSON_AddArrayToObject(event, "scenes");
    for (size_t i = 0; i < listing->scenes.count; i++) {
        const ListedScene *scene = &listing->scenes.items[i];
        add_scene_entry(scenes, scene->id, scene->kind, scene->title);
    }
    print_json(event);
}

static void print_help(const RoomView *room) {
    const char *verbs[MOST_VERBS];
    order_list_verbs(room->scene, verbs);
    int count = 0;
    while (verbs[count]) count++;
    cJSON *event = new_event("help");
    cJSON_AddItemToObject(event, "commands", cJSON_CreateStringArray(verbs, count));
    print_json(event);
}

static void print_with_reason(const char *name, const Refusal *refusal) {
    cJSON *event = new_event(name);
    if (refusal) {
        cJSON_AddStringToObject(event, "reason", refusal->reason);
        cJSON_AddStringToObject(event, "message", refusal->message);
    }
    print_json(event);
}

static void print_answer(const Refusal *refusal) {
    print_with_reason(refusal ? "refused" : "ok", refusal);
}

static void print_event(const Event *event) {
    if (event->type == EVENT_CHAT || event->type == EVENT_NEWS) {
        bool is_chat = event->type == EVENT_CHAT;
        cJSON *line = new_event(is_chat ? "chat" : event->topic);
        cJSON_AddStringToObject(line, "name", event->name);
        cJSON_AddStringToObject(line, is_chat ? "text" : "message", event->text);
        print_json(line);
    } else {
        print_with_reason(event->type == EVENT_RECONNECTING  ? "reconnecting"
                          : event->type == EVENT_RECONNECTED ? "reconnected"
                                                             : "closed",
                          event->refusal);
    }
}

const Dialect json_dialect = {
    .read = read_line,
    .arrival = print_arrival,
    .gist = append_gist,
    .state = print_state,
    .scene = print_scene,
    .people = print_people,
    .scenes = print_scenes,
    .help = print_help,
    .answer = print_answer,
    .event = print_event,
};
