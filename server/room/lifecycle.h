/* Creates and destroys rooms. The caller owns a room from room_create or room_load on. */
#pragma once

#include "server/room/state/room.h"

/* Creates the room that a `join` message asks for. Returns NULL if memory runs out. */
Room *room_create(const Name *name, Scene *scene, const Message *join, const Session *creator,
                  RoomServices services);

/* Rebuilds a stored room, and moves `stored` into it. The caller then restores the members that are
 * listed in saved.members. Returns NULL if the bytes are invalid or memory runs out. */
Room *room_load(EncodedRoom *stored, RoomServices services);

/* True if it has no members, no commit in progress and no replies to send. */
bool room_is_idle(const Room *room);

/* The room must be idle, unless the whole server is being freed. */
void room_destroy(Room *room);
