/* Hands a race's finished round to the room's commit. The room owns it until then. */
#pragma once

#include "server/room/state/room.h"

/* Adds the round that has just finished to those that the room's next commit stores. */
void results_add_round(Room *room);
