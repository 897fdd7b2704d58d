/* Starts, replaces and steps a room's games. These functions notify nobody. One that starts games
 * and returns false has run out of memory, and has left the old games in place. */
#pragma once

#include "server/room/state/room.h"

/* Replaces all the games with new ones. They copy the tuning of `model`, which may be NULL. */
bool games_start(Room *room, Scene *scene, const Game *model);

/* A restart keeps the tuning. It moves a room that was stored under older rules to the newest, and
 * then sets has_new_rules. */
bool games_restart(Room *room);

/* This also keeps the old game, if any turn was played in it, for games_undo_restart. One game of a
 * race keeps the rules of the others. */
bool games_restart_one(Room *room, uint32_t game);
void games_undo_restart(Room *room, uint32_t game);

bool games_grow_to(Room *room, uint32_t count);

/* Frees the games, and what is cached about their scene unless that is also `next_scene`. */
void games_discard(Room *room, const Scene *next_scene);

/* Prepares games that have just been decoded for further play. */
void games_resume(Room *room);

/* After a rollback, vacates each seat whose saved player has since left it, so that the seat's new
 * player inherits neither a body nor the credit for earlier moves. */
void games_vacate_left_seats(Room *room);

/* Makes each game's seats match the members, by logging `sit` and `stand` actions. Returns a bit
 * for each game that changed. A `sit` that exceeds the room's work limit is left for the tick. */
uint64_t games_sync_seats(Room *room);

/* The work that a room's commands may do between two ticks, at most. */
enum { WORK_BETWEEN_TICKS = 100 * 1000 };

uint32_t games_work_left(const Room *room);

/* Steps a game within the room's work limit. If the step does not fit, the game is unchanged, and
 * the room's RoomCost says why. */
bool games_try_step(Room *room, uint32_t game, bool *has_changed);
