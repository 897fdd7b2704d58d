/* The lobby's rooms by name: listing them, joining and making them, and closing the unused. */
#pragma once

#include "server/lobby.h"

void directory_list(const Lobby *lobby, const Session *session);

/* Answers with the room's greeting or with `not_joined`, which leaves the session where it was. */
void directory_join(Lobby *lobby, Session *session, const Message *join);

/* An empty room closes at once, unless it holds an unfinished game. */
void directory_close_unused(Lobby *lobby);

/* Gives `send` a `listed_room` message for each room. */
void directory_list_rooms(const Lobby *lobby, void (*send)(void *context, const Message *listed),
                          void *context);
