/* The handler of each command. lobby/dispatch.c chooses one, and command.h runs it. */
#pragma once

#include "server/room/commands/command.h"

/* basic.c: for any member. on_move takes every game action. */
CommandHandler on_move, on_say, on_point, on_wait, on_look, on_spectate;

/* owner.c: control of the games. In a race, a player may also restart their own game. */
CommandHandler on_pause_or_resume, on_restart, on_change_scene, on_tune, on_step, on_allow;

/* moderation.c: control of who is in the room. */
CommandHandler on_kick, on_unkick, on_ask_kicks, on_lock, on_admit, on_hand_over;

/* race.c: only in a race. */
CommandHandler on_start, on_finish, on_order, on_team, on_teams, on_follow, on_ask_results;

/* assist.c: help with a turn-based game. */
CommandHandler on_undo_or_redo, on_hint, on_review, on_show, on_map;

/* Call after each step of a game. If its solution is being shown, this makes the next move. */
void assist_continue_showing(Room *room, uint32_t game);
