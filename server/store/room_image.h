/* A room's image: the small fields of a SavedRoom as bytes. Each field is named once, in a function
 * that both reads and writes it. Every released format can be read. The caller owns both rooms. */
#pragma once

#include "server/store/encoded_room.h"

/* The revision of the rules that the image's games follow. Its scene must be loaded with it. */
uint32_t room_image_revision(Bytes image);

/* Fills in a room that has only its scene. Returns false if the bytes are invalid. */
bool room_image_read(EncodedRoom *stored, SavedRoom *room);

/* The end has the members and the race. They are most of the work, so the database thread writes
 * it, from the copies in `change`. Both return false if memory runs out. */
bool room_image_write_start(SavedRoom *room, EncodedRoom *change);
bool room_image_write_end(EncodedRoom *change);
