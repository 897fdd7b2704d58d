/* Who is in a room: their names, their seats, and which of them owns it. Members are made and
 * freed here. */
#pragma once

#include "server/room/room.h"

/* Whether a newcomer fits. In a full room, a spectator who is away gives up their place. */
bool roster_make_space(Room *room, bool spectate, uint64_t now_ms);

/* Adds the session, or brings it back to the place that was held for it, and greets it.
 * Gives false when memory has run out. */
bool roster_enter(Room *room, Session *session, bool spectate);

/* Holds a stored place for the session. Deal the seats once all are back. */
bool roster_recover(Room *room, Session *session, const MemberRecord *record, uint64_t now_ms);

/* Gives up the seat, and the ownership unless the room is kept, and frees the member. */
void roster_leave(Member *member, uint64_t now_ms);

/* The connection has gone; the seat and the ownership are held. */
void roster_mark_away(Member *member, uint64_t now_ms);

void roster_set_spectating(Member *member, bool spectating);

/* Fits the players to the scene's seats, and gives free ones to those who are waiting. */
void roster_deal_seats(Room *room);

/* For a room that has lost its owner. A kept room gets none. */
void roster_choose_owner(Room *room);

/* NULL if no member has that id. */
Member *roster_find(const Room *room, uint32_t id);

uint32_t roster_players(const Room *room);
uint32_t roster_spectators(const Room *room);
