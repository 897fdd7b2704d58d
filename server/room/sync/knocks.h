/* Tells a locked room's owner who is knocking. A key has one knock at a room, however often it
 * tries, and a knock keeps its place under the limits until the owner admits it or it expires. So
 * nobody can send an owner a stream of names. The RoomServices point at the list. */
#pragma once

#include "server/room/state/room.h"

/* Notes that the room has refused the session. Returns KNOCK_NONE if a limit has been reached. */
KnockOutcome knocks_add(Room *room, const Session *session, uint64_t now_ms);

/* Forgets the key's knock at the room, if it has one. */
void knocks_remove(Room *room, const PublicKey *key);

/* True if it is a knock at this room that the owner can admit. */
bool knock_is_waiting(const Room *room, const Knock *knock);

/* Call after the owner, the lock or the admitted keys have changed. */
void knocks_notify(Room *room);

/* Call after a full state, which has made the member's client forget its knocks. */
void knocks_notify_again(Room *room, const Member *member);

/* `rooms` are those in memory. */
void knocks_expire(KnockList *knocks, const RoomPointers *rooms, uint64_t now_ms);
