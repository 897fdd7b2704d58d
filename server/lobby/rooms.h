/* The Server's rooms: finding, creating and joining them, and closing or unloading those
 * that are empty. */
#pragma once

#include "server/lobby/server_state.h"

/* Returns the room of that name if it is in memory and is not about to close, or NULL. */
Room *rooms_find(const Server *server, const Name *name);

/* Starts to load the room that a `join` asks for, if it is stored. Returns false while the join
 * should wait for that, or for an empty room to leave memory. */
bool rooms_prepare_join(Server *server, const Session *session, const Message *join);

/* Starts to load the rooms that have been taken over with their members. */
void rooms_load_occupied(Server *server);

/* Handles MSG_JOIN. After a `not_joined`, the session stays where it was. */
void rooms_join(Server *server, Session *session, const Message *join, bool within_limit);

/* The session must be in a room. */
void rooms_leave(const Server *server, Session *session);

/* Takes empty rooms out of memory. Each is either closed, or left in the database. */
void rooms_remove_empty(Server *server);
