/* The Server's list of rooms: finding, listing, creating, joining and closing them, and the quotas
 * that limit how many there are. */
#pragma once

#include "server/lobby/server_state.h"

/* False for a room that is about to close. */
bool rooms_is_listed(const Server *server, const Room *room);

/* Returns the listed room of that name, or NULL. */
Room *rooms_find(const Server *server, const Name *name);

/* Calls `visit` with a `listed_room` message for each listed room. */
void rooms_for_each_listed(const Server *server,
                           void (*visit)(void *context, const Message *listed), void *context);

/* Handles MSG_LIST. */
void rooms_send_list(const Server *server, Session *session);

/* Handles MSG_JOIN. After a `not_joined`, the session stays where it was. */
void rooms_join(Server *server, Session *session, const Message *join, bool within_limit);

/* The session must be in a room. */
void rooms_leave(const Server *server, Session *session);

/* An empty room closes at once, unless it is kept or has an unfinished game. */
bool rooms_is_unused(const Server *server, const Room *room);
void rooms_close_unused(Server *server);

/* Closes the largest abandoned rooms while together they use too much memory. */
void rooms_close_over_quota(Server *server);
