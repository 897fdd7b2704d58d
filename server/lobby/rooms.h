/* The lobby's rooms by name: listing them, joining and making them, and closing the unused. */
#pragma once

#include "server/lobby/lobby.h"

/* False for a room that is about to close. */
bool directory_shows(const Lobby *lobby, const Room *room);
/* Among those that it shows; NULL if there is none. */
Room *directory_find(const Lobby *lobby, const Name *name);

void directory_list(const Lobby *lobby, Session *session);

/* Answers with the room's greeting or with `not_joined`, which leaves the session where it was. */
void directory_join(Lobby *lobby, Session *session, const Message *join, bool is_paid);
/* Only for a session that is in a room. */
void directory_leave(const Lobby *lobby, Session *session);

/* An empty room closes at once, unless it holds an unfinished game. */
bool directory_finds_unused(const Lobby *lobby, const Room *room);
void directory_close_unused(Lobby *lobby);

/* Closes the largest abandoned rooms, if they hold too much between them. */
void directory_close_excess(Lobby *lobby);

/* Gives `send` a `listed_room` message for each room. */
void directory_list_rooms(const Lobby *lobby, void (*send)(void *context, const Message *listed),
                          void *context);
