#include "client/core/state/room_list.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 4096 };

static void add_room(RoomList *room_list, const Message *message) {
    ListedRoom room = {
        .mode = message->listed_room.mode,
        .players = message->listed_room.players,
        .seats = message->listed_room.seats,
        .spectators = message->listed_room.spectators,
        .has_password = message->listed_room.has_password,
    };
    text_copy(room.name, sizeof room.name, message->listed_room.name);
    text_copy(room.scene, sizeof room.scene, message->listed_room.scene);
    text_copy(room.title, sizeof room.title, message->listed_room.title);
    if (room_list->rooms.count < MAX_LISTED) (void)LIST_PUSH(room_list->rooms, room);
}

static void add_scene(RoomList *room_list, const Message *message) {
    ListedScene scene;
    text_copy(scene.id, sizeof scene.id, message->listed_scene.id);
    text_copy(scene.kind, sizeof scene.kind, message->listed_scene.kind);
    text_copy(scene.title, sizeof scene.title, message->listed_scene.title);
    if (room_list->scenes.count >= MAX_LISTED) return;
    (void)LIST_PUSH(room_list->scenes, scene);
    /* A server with a daily puzzle accepts generated ids, which the client makes from these
     * aliases. */
    if (strcmp(scene.id, DAILY_ID) != 0) return;
    static const char *const titles[] = {"New Easy Puzzle", "New Medium Puzzle", "New Hard Puzzle"};
    for (size_t i = 0; i < DIFFICULTY_COUNT; i++) {
        text_copy(scene.id, sizeof scene.id, difficulty_names[i]);
        text_copy(scene.title, sizeof scene.title, titles[i]);
        (void)LIST_PUSH(room_list->scenes, scene);
    }
}

void room_list_add(RoomList *room_list, const Message *message) {
    (message->type == MSG_LISTED_ROOM ? add_room : add_scene)(room_list, message);
}

void room_list_free(RoomList *room_list) {
    free(room_list->rooms.items);
    free(room_list->scenes.items);
    *room_list = (RoomList){0};
}

size_t room_list_scene_index(const RoomList *room_list, const char *id) {
    size_t i = 0;
    while (i < room_list->scenes.count && strcmp(room_list->scenes.items[i].id, id) != 0) i++;
    return i;
}
