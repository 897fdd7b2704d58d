/* The Server's rooms: finding, listing, creating and joining them, and closing or unloading those
 * that are empty. */
#pragma once

#include "server/lobby/server_state.h"

/* A room as the host sees it. It borrows from the room, or from its summary. */
typedef struct {
    Message listed;    /* a `listed_room` */
    const char *owner; /* empty if the owner is not in the room */
    bool keep, locked, is_alone;
    const char *node; /* in a fleet, the address of the node that has it in memory, or else NULL */
} RoomListing;

/* Returns the room of that name if it is in memory and is not about to close, or NULL. */
Room *rooms_find(const Server *server, const Name *name);

/* Counts the rooms in memory and the stored ones, apart from games played alone. */
size_t rooms_count(const Server *server);

/* Visits up to MAX_LISTED_ROOMS rooms: those with members, and then the most recently used. */
void rooms_for_each_listed(const Server *server,
                           void (*visit)(void *context, const RoomListing *room), void *context);

/* The same for the games that are played alone, which only the host may see. */
void rooms_for_each_alone(const Server *server,
                          void (*visit)(void *context, const RoomListing *room), void *context);

/* Handles MSG_LIST. */
void rooms_send_list(const Server *server, Session *session);

/* Starts to load the room that a `join` asks for, if it is stored. Returns false while the join
 * should wait for that, or for an empty room to leave memory. */
bool rooms_prepare_join(Server *server, const Session *session, const Message *join);

/* Handles MSG_JOIN. After a `not_joined`, the session stays where it was. */
void rooms_join(Server *server, Session *session, const Message *join, bool within_limit);

/* The session must be in a room. */
void rooms_leave(const Server *server, Session *session);

/* Takes empty rooms out of memory. Each is either closed, or left in the database. */
void rooms_remove_empty(Server *server);
