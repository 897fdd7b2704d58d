/* Loads and joins the games of classes. Such a game is found by its pupil and its assignment. It
 * has no summary in memory, so the number of unfinished games costs the server nothing. rooms.h
 * unloads it. The Server owns the loads. */
#pragma once

#include "server/lobby/server_state.h"

/* Starts to load the game that a `join` asks for. Returns false while the join should wait. */
bool class_games_prepare_join(Server *server, const Session *session, const Message *join);

/* Returns the game, ready for the session to enter as a player or as a spectator, or NULL. */
Room *class_games_open(Server *server, Session *session, const Message *join, bool *spectates,
                       Error *err);

/* Forgets the loads that have failed. */
void class_games_sweep(Server *server);
