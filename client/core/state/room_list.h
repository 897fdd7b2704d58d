/* The rooms and scenes that a server has listed. A RoomList starts zeroed and owns its lists. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    char name[MAX_NAME + 1], scene[MAX_ID + 1], title[MAX_TITLE + 1];
    uint32_t mode, players, seats, spectators;
    bool has_password;
} ListedRoom;

typedef struct {
    char id[MAX_ID + 1], kind[MAX_ID + 1], title[MAX_TITLE + 1];
} ListedScene;

typedef struct {
    LIST_OF(ListedRoom) rooms;
    LIST_OF(ListedScene) scenes;
} RoomList;

/* Adds a `listed_room` or a `listed_scene`. Entries beyond a few thousand are dropped. */
void room_list_add(RoomList *room_list, const Message *message);
void room_list_free(RoomList *room_list);

/* Returns the number of scenes if none has that id. */
size_t room_list_scene_index(const RoomList *room_list, const char *id);
