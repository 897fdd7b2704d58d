/* The owner's say in who is in a room: kicking, locking and handing over. Each is taken back if it
 * cannot be stored, so someone who is kicked stays until it has been. */
#pragma once

#include "server/room/commands/command.h"
#include "server/session/pending_kicks.h"

bool on_kick(RoomCommand *cmd);
bool on_lock(RoomCommand *cmd);
bool on_hand_over(RoomCommand *cmd);

/* Whether a session may come in, or back in. The password is another matter. */
bool moderation_check_entry(const Room *room, const Session *session, Error *err);

/* Call before each step: puts out those whose kick has been stored. */
void moderation_remove_kicked(Room *room, PendingKicks *dismissals, uint64_t now_ms);

/* Frees the member, and tells them why: now, or else when they come back. */
void moderation_remove_member(Member *member, const Error *err, PendingKicks *dismissals,
                              uint64_t now_ms);

/* After room_restore: gives the room back to whoever owned it before the lost commands. */
void moderation_restore_owner(Room *room);
