/* Queues the reliable messages that keep clients' copies of a room up to date in its outbox. */
#pragma once

#include "server/room/state/room.h"

/* Sends everything that a client needs to show the room. */
void notify_full_state(Room *room, Member *member);

/* Call when the win's commit has succeeded. The ranking goes with that commit's messages, or after
 * the full state that the member is waiting for. */
void notify_ranking(Room *room, Member *member, const Message *ranking);

/* These report a change to saved state, so they also mark the room dirty. */
void notify_clock(Room *room, uint32_t game);
void notify_game_changed(Room *room, uint32_t game);
void notify_games_changed(Room *room);
void notify_race(Room *room);
void notify_standing(Room *room, uint32_t game);
void notify_member(Room *room, const Member *member);

/* The caller must then send the states of the new games. */
void notify_scene(Room *room);

/* Sends each member the games that have become visible, and hides those that no longer are. */
void notify_visibility(Room *room);

/* Hides the games beyond games_in_use. This cannot wait for notify_visibility, because a game that
 * came back into use in between would seem unchanged. */
void notify_unused_games(Room *room);

void notify_game_state(Room *room, uint32_t game, const Member *to);
void notify_member_privately(Room *room, const Member *member);
void notify_room_info(Room *room);

/* `to` is NULL for everyone. */
void notify_notice(Room *room, const Error *notice, const Member *to);
