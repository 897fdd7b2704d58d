/* Joining and leaving a room, and its members' seats, teams and owner. This module creates
 * and frees Members, and notifies the room of each change. */
#pragma once

#include "server/room/state/room.h"

/* Returns true if a newcomer fits. In a full room, it removes a spectator who is away. */
bool members_make_space(Room *room, bool spectate, uint64_t now_ms);

/* Adds the session, or returns it to the place that was held for it, and sends it the full state.
 * Returns false if memory runs out. */
bool members_join(Room *room, Session *session, bool spectate);

/* Adds a saved member, who starts as away. Assign the seats once all of them have been added. */
bool members_recover(Room *room, Session *session, const SavedMember *saved, uint64_t now_ms);

/* Frees the member, and passes on their seat. Unless the room is kept, an owner gets a stand-in. */
void members_leave(Member *member, uint64_t now_ms);

/* Call when the connection is lost. The member keeps the seat and the ownership. */
void members_mark_away(Member *member, uint64_t now_ms);

void members_set_spectating(Member *member, bool spectating);

/* Fits the players into the scene's seats, and gives free seats to those who are waiting. */
void members_assign_seats(Room *room);

/* If `owner` is NULL, this chooses a stand-in, except in a kept room. */
void members_set_owner(Room *room, Member *owner);

/* Counts the members of a race's team, without its spectators. */
uint32_t members_team_size(const Room *room, uint32_t team);

/* Divides all but the spectators evenly into teams of at most `size`. A size of 1 ends teams. */
void members_form_teams(Room *room, uint32_t size);

/* Puts a member in a team, or in none if `team` is 0. */
void members_set_team(Member *member, uint32_t team);

/* Makes a member leave, and tells their client why. */
void members_remove(Member *member, const Error *err, uint64_t now_ms);
