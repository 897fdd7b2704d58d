/* The owner's say in who is in a room: kicking, locking and handing over. Each is taken back if it
 * cannot be stored, so someone who is kicked stays until it has been. */
#pragma once

#include "server/room/commands/context.h"
#include "server/session/pending_kicks.h"

bool moderation_kick(Request *request);
bool moderation_lock(Request *request);
bool moderation_hand_over(Request *request);

/* Whether a session may come in, or back in. The password is another matter. */
bool moderation_admits(const Room *room, const Session *session, Refusal *why);

/* Call before each step: puts out those whose kick has been stored. */
void moderation_expel(Room *room, Dismissals *dismissals, uint64_t now_ms);

/* Frees the member, and tells them why: now, or else when they come back. */
void moderation_put_out(Member *member, const Refusal *why, Dismissals *dismissals,
                        uint64_t now_ms);

/* After room_restore: gives the room back to whoever owned it before the lost commands. */
void moderation_restore_owner(Room *room);
