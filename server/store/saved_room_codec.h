/* The part of a room's record that is written whole at each commit: all but its scene, its logs,
 * its results and the games that restarts set aside. */
#pragma once

#include "server/store/saved_room.h"

/* To read, give a record with only its scene; it is to be freed even if the stream fails. */
void image_stream(SavedRoom *record, Stream *stream);
