/* Making, replacing and restoring a room's games. Those that give false, for want of memory, have
 * changed nothing. None tells anyone. */
#pragma once

#include "server/room/state/room.h"

bool games_start(Room *room, Scene *scene);

/* A restart keeps the tuning. */
bool games_restart(Room *room);

/* This one also sets aside a game in which turns were played, for games_undo_restart. */
bool games_restart_one(Room *room, uint32_t game);
void games_undo_restart(Room *room, uint32_t game);

bool games_grow_to(Room *room, uint32_t count);
bool games_restore(Room *room, const SavedRoom *record);
void games_free(Room *room);

/* After a game has gone back to `record`: frees each seat whose player of that time has given it
 * up, so that whoever has it now inherits neither their body nor their credit. */
void games_vacate_left_seats(Room *room, const SavedRoom *record);

/* Brings each game's seats into line with the members, through its log. Gives a bit for each game
 * that changed. */
uint64_t games_sync_seats(Room *room);
