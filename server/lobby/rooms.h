/* The lobby's rooms by name: listing them, joining and making them, and closing the unused. */
#pragma once

#include "server/lobby/server.h"

/* False for a room that is about to close. */
bool rooms_is_listed(const Server *server, const Room *room);
/* Among those that it shows; NULL if there is none. */
Room *rooms_find(const Server *server, const Name *name);

void rooms_send_list(const Server *server, Session *session);

/* Answers with the room's greeting or with `not_joined`, which leaves the session where it was. */
void rooms_join(Server *server, Session *session, const Message *join, bool within_limit);
/* Only for a session that is in a room. */
void rooms_leave(const Server *server, Session *session);

/* An empty room closes at once, unless it holds an unfinished game. */
bool rooms_is_unused(const Server *server, const Room *room);
void rooms_close_unused(Server *server);

/* Closes the largest abandoned rooms, if they hold too much between them. */
void rooms_close_over_quota(Server *server);

/* Gives `send` a `listed_room` message for each room. */
void rooms_for_each_listed(const Server *server, void (*send)(void *context, const Message *listed),
                           void *context);
