/* The JSON format of `ferryctl play`, for programs. Each line read or printed is one object. */
#include "client/core/state/kicks.h"
#include "client/core/text/events.h"
#include "client/core/text/race.h"
#include "client/ctl/output.h"
#include "client/ctl/play/format.h"
#include "client/ctl/play/game_json.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/race_output.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <string.h>

static cJSON *read_line(const ClientRoom *room, Bytes line, ErrorList *errors) {
    (void)room;
    return json_parse(line, errors);
}

/* ---- States ---- */

static void add_game_name(const ClientRoom *room, uint32_t game, cJSON *event) {
    Buffer name = {0};
    client_room_game_name(room, game, &name);
    cJSON_AddNumberToObject(event, "game", game);
    if (name.size > 0)
        add_json_sentence(event, "name", &name);
    else
        cJSON_AddNullToObject(event, "name");
    buffer_free(&name);
}

static void add_game(const ClientRoom *room, const ClientGame *game, cJSON *event) {
    const ClientMember *you = client_room_you(room);
    add_json_status(room, game, event);
    if (room->mode == MODE_RACE) add_game_name(room, (uint32_t)(game - room->games.items), event);
    add_json_motion(room, game, you->part == PART_PLAYER ? you->seat : NO_SEAT, event);
}

static void append_key(const ClientRoom *room, const ClientGame *game, Buffer *out) {
    cJSON *event = cJSON_CreateObject();
    if (client_game_is_visible(game)) {
        add_json_status(room, game, event);
        if (room->mode == MODE_RACE)
            add_game_name(room, (uint32_t)(game - room->games.items), event);
    }
    /* In a real-time game `busy` changes without a state message, so it must not trigger a
     * print. */
    if (room->scene->kind->realtime) cJSON_DeleteItemFromObject(event, "busy");
    if (room->scene->kind->bodies && game->status == STATUS_PAUSED)
        cJSON_AddNumberToObject(event, "tick", game->tick);
    json_write_compact(out, event);
    cJSON_Delete(event);
}

static void append_state_key(const ClientRoom *room, Buffer *out) {
    append_key(room, client_room_game(room), out);
}

static void print_json_state(const ClientRoom *room) {
    cJSON *event = new_json_event("state");
    if (client_game_is_visible(client_room_game(room))) {
        add_game(room, client_room_game(room), event);
    } else {
        cJSON_AddStringToObject(event, "status", "hidden");
        cJSON_AddStringToObject(event, "message", HIDDEN_BOARDS);
    }
    print_json(event);
}

static void append_board_key(const ClientRoom *room, uint32_t game, Buffer *out) {
    append_key(room, &room->games.items[game], out);
}

static void print_json_board(const ClientRoom *room, uint32_t game) {
    cJSON *event = new_json_event("board");
    if (game < room->games.count && client_game_is_visible(&room->games.items[game])) {
        add_game(room, &room->games.items[game], event);
    } else {
        cJSON_AddStringToObject(event, "status", "hidden");
        add_game_name(room, game, event);
    }
    print_json(event);
}

/* ---- Races ---- */

static void add_json_standing(const ClientRoom *room, uint32_t game, cJSON *object) {
    const Standing *standing = &room->race.standings[game];
    cJSON_AddNumberToObject(object, "game", game);
    cJSON_AddStringToObject(object, "name", standing->name);
    standing_add_to_json(standing, object);
}

static void add_json_race(const ClientRoom *room, cJSON *object) {
    const ClientRace *race = &room->race;
    cJSON_AddStringToObject(object, "phase", phase_name(race->phase));
    /* On the wire, a round is counted only once it runs. */
    cJSON_AddNumberToObject(object, "round", race->round + (race->phase < PHASE_RUNNING));
    cJSON_AddNumberToObject(object, "ticks", race->ticks);
    cJSON_AddBoolToObject(object, "paused", race->paused);
    cJSON_AddStringToObject(object, "order", race_order_name(race));
    cJSON *standings = cJSON_AddArrayToObject(object, "standings");
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(race, games);
    for (size_t i = 0; i < count; i++)
        add_json_standing(room, games[i], json_add_object(standings));
    Buffer message = {0};
    describe_phase(race, scene_cost_unit(room->scene), &message);
    add_json_sentence(object, "message", &message);
}

/* ---- The room, answers and news ---- */

static void print_scene(const ClientRoom *room) {
    cJSON *event = new_json_event("scene");
    add_json_scene(room->scene, event);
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

static void add_permissions(const RoomPermissions *permissions, cJSON *event) {
    cJSON *allow = cJSON_AddObjectToObject(event, "allow");
    cJSON_AddBoolToObject(allow, "chat", permissions->chat);
    cJSON_AddBoolToObject(allow, "hints", permissions->hints);
    cJSON_AddBoolToObject(allow, "undo", permissions->undo);
    cJSON_AddBoolToObject(allow, "boards", permissions->boards);
    cJSON_AddBoolToObject(allow, "keep", permissions->keep);
    cJSON_AddBoolToObject(event, "locked", permissions->locked);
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
    cJSON *members = cJSON_AddArrayToObject(event, "people");
    for (size_t i = 0; i < room->members.count; i++)
        add_member(room, &room->members.items[i], json_add_object(members));
    print_json(event);
}

static void add_json_kicks(const ClientRoom *room, cJSON *answer) {
    cJSON *list = cJSON_AddArrayToObject(answer, "kicks");
    Bytes rows = buffer_bytes(&room->kicks);
    for (KickedPerson person; kicks_next(&rows, &person);) {
        cJSON *entry = json_add_object(list);
        cJSON_AddItemToObject(
            entry, "name", person.name[0] ? cJSON_CreateString(person.name) : cJSON_CreateNull());
        cJSON_AddStringToObject(entry, "fingerprint", person.fingerprint);
    }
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
    command_list_verbs(room, true, verbs);
    cJSON *event = new_json_event("help");
    add_json_commands(verbs, event);
    print_json(event);
}

static void print_refused(const Error *error) {
    print_json(new_json_error_event("refused", error));
}

static void print_map(const ClientRoom *room) {
    StateMap map;
    Error err;
    if (!state_map_for_room(room, &map, &err)) {
        print_refused(&err);
        return;
    }
    cJSON *answer = new_json_event("ok");
    add_json_map(&map, answer);
    state_map_free(&map);
    print_json(answer);
}

static void print_accepted(const ClientRoom *room, const Command *command) {
    if (command->action.type == MSG_MAP) {
        print_map(room);
        return;
    }
    cJSON *answer = new_json_event("ok");
    if (command->action.type == MSG_HINT) add_json_hint(room, answer);
    if (command->action.type == MSG_REVIEW)
        add_json_review(room, client_room_game(room)->status, answer);
    if (command->action.type == MSG_ASK_RESULTS)
        cJSON_AddItemToObject(answer, "results", results_to_json(buffer_bytes(&room->results)));
    if (command->action.type == MSG_ASK_KICKS) add_json_kicks(room, answer);
    if (command->type == COMMAND_STANDINGS) add_json_race(room, answer);
    print_json(answer);
}

static void print_teacher_hint(const ClientRoom *room, const char *text) {
    cJSON *event = new_json_event("teacher_hint");
    if (text)
        cJSON_AddStringToObject(event, "message", text);
    else
        add_json_hint(room, event);
    print_json(event);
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
    cJSON_AddBoolToObject(event, "held", ranking->is_held);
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
    if (strcmp(event->topic, "knock") == 0)
        cJSON_AddStringToObject(line, "fingerprint",
                                room->knocks.items[room->knocks.count - 1].fingerprint);
    print_json(line);
}

static void print_marker(const ClientMarker *marker, const char *sentence) {
    cJSON *line = new_json_event("marker");
    cJSON_AddStringToObject(line, "name", marker->name);
    cJSON_AddNumberToObject(line, "game", marker->game);
    cJSON_AddNumberToObject(line, "subject", marker->subject);
    const double at[] = {marker->at.x, marker->at.y, marker->at.z};
    cJSON_AddItemToObject(line, "at", cJSON_CreateDoubleArray(at, COUNT_OF(at)));
    cJSON_AddStringToObject(line, "message", sentence);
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
    } else if (event->type == EVENT_MARKER) {
        print_marker(client_markers_newest(&room->markers), event->text);
    } else if (event->type == EVENT_STANDING) {
        cJSON *line = new_json_event("standing");
        add_json_standing(room, event->number, line);
        print_json(line);
    } else {
        print_json(new_json_error_event(event->type == EVENT_RECONNECTING  ? "reconnecting"
                                        : event->type == EVENT_RECONNECTED ? "reconnected"
                                                                           : "closed",
                                        event->error));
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
    .accepted = print_accepted,
    .refused = print_refused,
    .event = print_event,
    .class_news = print_json,
    .teacher_hint = print_teacher_hint,
};
