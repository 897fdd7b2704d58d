/* Enforces the owner's kicks and locks. A kick is rolled back if it cannot be stored, so a kicked
 * member stays until it is committed. */
#pragma once

#include "server/room/state/room.h"
#include "server/session/pending_kicks.h"

/* Checks that a session may join or rejoin the room. It does not check the password. */
bool moderation_check_entry(const Room *room, const Session *session, Error *err);

/* Call before each tick. It removes the members whose kick has been committed. */
void moderation_remove_kicked(Room *room, PendingKicks *kicks, uint64_t now_ms);

/* Frees the member and tells the client why, at once or when it reconnects. */
void moderation_remove_member(Member *member, const Error *err, PendingKicks *kicks,
                              uint64_t now_ms);
