#include "client/core/text/events.h"
#include "client/ctl/output.h"
#include "client/ctl/play/json/parts.h"
#include "client/ctl/play/state_watcher.h"
#include "common/json/writer.h"

#include <stdio.h>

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

static void add_all_but_the_clock(const ClientRoom *room, const ClientGame *game, cJSON *event) {
    const Scene *scene = room->scene;
    cJSON_AddStringToObject(event, "status", status_name(game->status));
    cJSON_AddBoolToObject(event, "busy", game->busy);
    scene->kind->text->state_to_json(scene->spec, game->state, event);
    Tuning tuning = scene_tuning(scene, game->state);
    if (tuning.table)
        parameters_write(tuning.table, tuning.current,
                         cJSON_AddObjectToObject(event, "parameters"));
    if (scene->kind->turn_based) {
        cJSON_AddNumberToObject(event, "undos", game->undos);
        cJSON_AddNumberToObject(event, "redos", game->redos);
        cJSON_AddBoolToObject(event, "assisted", game->assisted);
        cJSON_AddBoolToObject(event, "showing", game->showing);
    }
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        Buffer ending = {0};
        describe_ending(room, game, &ending);
        add_json_sentence(event, "ending", &ending);
    }
    if (room->mode == MODE_RACE) add_game_name(room, (uint32_t)(game - room->games.items), event);
}

static void append_key(const ClientRoom *room, const ClientGame *game, Buffer *out) {
    cJSON *event = cJSON_CreateObject();
    if (client_game_is_visible(game)) add_all_but_the_clock(room, game, event);
    /* Steered things start and stop without a state, so one that says so is only a coincidence. */
    if (room->scene->kind->realtime) cJSON_DeleteItemFromObject(event, "busy");
    if (room->scene->kind->bodies && game->status == STATUS_PAUSED)
        cJSON_AddNumberToObject(event, "tick", game->tick);
    json_write_compact(out, event);
    cJSON_Delete(event);
}

static void add_game(const ClientRoom *room, const ClientGame *game, cJSON *event) {
    add_all_but_the_clock(room, game, event);
    const ClientMember *you = client_room_you(room);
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
}

void append_state_key(const ClientRoom *room, Buffer *out) {
    append_key(room, client_room_game(room), out);
}

void print_json_state(const ClientRoom *room) {
    cJSON *event = new_json_event("state");
    if (client_game_is_visible(client_room_game(room))) {
        add_game(room, client_room_game(room), event);
    } else {
        cJSON_AddStringToObject(event, "status", "hidden");
        cJSON_AddStringToObject(event, "message", HIDDEN_BOARDS);
    }
    print_json(event);
}

void append_board_key(const ClientRoom *room, uint32_t game, Buffer *out) {
    append_key(room, &room->games.items[game], out);
}

void print_json_board(const ClientRoom *room, uint32_t game) {
    cJSON *event = new_json_event("board");
    if (game < room->games.count && client_game_is_visible(&room->games.items[game])) {
        add_game(room, &room->games.items[game], event);
    } else {
        cJSON_AddStringToObject(event, "status", "hidden");
        add_game_name(room, game, event);
    }
    print_json(event);
}
