/* Creates and destroys rooms. The caller owns a room from room_create or room_restore on. */
#pragma once

#include "server/room/state/room.h"

/* Creates the room that a `join` message asks for. Returns NULL if memory runs out. */
Room *room_create(const Name *name, Scene *scene, const Message *join, const Session *creator,
                  RoomServices services);

/* Creates a class's game for the work in `load->stored`, which must hold nothing else. Returns NULL
 * if memory runs out. */
Room *room_create_for_work(RoomLoad *load, Scene *scene, RoomServices services);

/* Moves a decoded room out of `load`. The caller may then restore the members that are listed in
 * saved.members. Returns NULL if memory runs out. */
Room *room_restore(RoomLoad *load, RoomServices services);

/* True if it has no members, no commit in progress and no replies to send. */
bool room_is_idle(const Room *room);

/* The room must be idle, unless the whole server is being freed. */
void room_destroy(Room *room);
