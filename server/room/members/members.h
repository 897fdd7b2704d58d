/* Who is in a room: their names, their seats, and which of them owns it. Members are made and
 * freed here. */
#pragma once

#include "server/room/state/room.h"

/* Whether a newcomer fits. In a full room, a spectator who is away gives up their place. */
bool members_make_space(Room *room, bool spectate, uint64_t now_ms);

/* Adds the session, or brings it back to the place that was held for it, and greets it.
 * Gives false when memory has run out. */
bool members_join(Room *room, Session *session, bool spectate);

/* Holds a stored place for the session. Deal the seats once all are back. */
bool members_recover(Room *room, Session *session, const SavedMember *record, uint64_t now_ms);

/* Gives up the seat, and the ownership unless the room is kept, and frees the member. */
void members_leave(Member *member, uint64_t now_ms);

/* The connection has gone; the seat and the ownership are held. */
void members_mark_away(Member *member, uint64_t now_ms);

void members_set_spectating(Member *member, bool spectating);

/* Fits the players to the scene's seats, and gives free ones to those who are waiting. */
void members_assign_seats(Room *room);

/* For a room that has lost its owner. A kept room gets none. */
void members_choose_owner(Room *room);

/* NULL if no member has that id. */
Member *members_find(const Room *room, uint32_t id);

uint32_t members_count_players(const Room *room);
uint32_t members_count_spectators(const Room *room);
