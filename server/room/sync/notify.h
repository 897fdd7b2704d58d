/* Puts what a room's members need to know into its outbox. */
#pragma once

#include "server/room/state/room.h"

/* All that someone needs to show the room from nothing. */
void notify_full_state(Room *room, Member *member);

/* These also mark the room as having something to commit. */
void notify_clock(Room *room, uint32_t game);
void notify_game_changed(Room *room, uint32_t game);
void notify_games_changed(Room *room);
void notify_race(Room *room);
void notify_standing(Room *room, uint32_t game);

/* Its games must follow. */
void notify_scene(Room *room);

/* Shows each member the games that they may newly see, and withdraws those that they may not. */
void notify_visibility(Room *room);
/* This cannot wait like the rest: a copy that came back into use would seem never to have changed.
 */
void notify_unused_games(Room *room);

void notify_game_state(Room *room, uint32_t game, const Member *to);
void notify_member(Room *room, const Member *member);
void notify_member_privately(Room *room, const Member *member);
void notify_room_info(Room *room);
void notify_action(Room *room, const Member *member, const Message *action, bool to_all);

/* `to` is NULL for everyone. */
void notify_notice(Room *room, const Error *notice, const Member *to);
