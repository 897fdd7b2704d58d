/* Copies a room into a record for the store, leaving out what that has already. */
#pragma once

#include "server/room/state/room.h"

/* With the receipts of the sealed batch. The caller frees the record, even if memory has run out.
 */
bool room_save(Room *room, SavedRoom *record);
