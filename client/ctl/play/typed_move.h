/* Turns a sentence that a player types in a river crossing into the commands of `ferryctl play`. */
#pragma once

#include "client/core/state/room.h"
#include "common/kinds/crossing/sentences/step.h"

/* Reads the line as a move of the room's scene, which must be a crossing. */
bool typed_move_read(const ClientRoom *room, Bytes line, Sentence *sentence, Error *err);

/* Returns a JSON command, or a list of them if several figures board or land, which the caller
 * deletes. Returns NULL if the sentence is ambiguous, or only some of those figures could move. */
cJSON *typed_move_to_json(const ClientRoom *room, const Sentence *sentence, Error *err);
