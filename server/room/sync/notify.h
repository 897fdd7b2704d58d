/* Puts what a room's members need to know into its outbox. */
#pragma once

#include "server/room/room.h"

/* All that someone needs to show the room from nothing. */
void bulletin_greet(Room *room, Member *member);

/* These also mark the room as having something to commit. */
void bulletin_clock(Room *room, uint32_t game);
void bulletin_game_changed(Room *room, uint32_t game);
void bulletin_games_changed(Room *room);
void bulletin_race(Room *room);
void bulletin_standing(Room *room, uint32_t game);

/* Its games must follow. */
void bulletin_scene(Room *room);

/* Shows each member the games that they may newly see, and withdraws those that they may not. */
void bulletin_sights(Room *room);
/* This cannot wait like the rest: a copy that came back into use would seem never to have changed.
 */
void bulletin_unused_games(Room *room);

void bulletin_look(Room *room, uint32_t game, const Member *to);
void bulletin_member(Room *room, const Member *member);
void bulletin_member_alone(Room *room, const Member *member);
void bulletin_heading(Room *room);
void bulletin_deed(Room *room, const Member *member, const Message *action, bool to_all);

/* `to` is NULL for everyone. */
void bulletin_notice(Room *room, const Refusal *notice, const Member *to);
