/* Converts between a SavedRoom and its bytes. The caller owns both. */
#pragma once

#include "server/store/encoded_room.h"

/* Encodes the room as a change to `stored`, which is all zeroes before the first commit. The caller
 * then fills in `change->members`, and frees `change` even if memory has run out. */
bool saved_room_encode(SavedRoom *room, const EncodedRoom *stored, uint64_t uptime_s,
                       EncodedRoom *change);

/* Returns false if the bytes are invalid or memory runs out. It also fills in the name and the
 * epochs of `stored`, which the database keeps only inside the image. */
bool saved_room_decode(EncodedRoom *stored, SavedRoom *room);

/* Decodes only the Work of a class's game, and does nothing for any other room. */
bool saved_room_decode_work(const EncodedRoom *stored, SavedRoom *room);
