/* Lists the Server's rooms, for clients and for the host. In a fleet, the other nodes' rooms and
 * the stored ones are as of the last directory_is_fresh. This module owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* A room as the host sees it. It borrows from the room, or from its summary. */
typedef struct {
    Message listed;    /* a `listed_room` */
    const char *owner; /* empty if the owner is not in the room */
    bool keep, locked, is_alone;
    const char *node; /* the address of the node that has it in memory, or NULL */
} RoomListing;

typedef void RoomVisitor(void *context, const RoomListing *room);

/* Counts the rooms in memory and the stored ones, apart from games played alone. */
size_t rooms_count(const Server *server);

/* Visits up to MAX_LISTED_ROOMS rooms: those with members, and then the most recently used. */
void rooms_for_each_listed(const Server *server, RoomVisitor *visit, void *context);

/* The same for the games that are played alone, which only the host may see. */
void rooms_for_each_alone(const Server *server, RoomVisitor *visit, void *context);

/* Handles MSG_LIST. */
void rooms_send_list(const Server *server, Session *session);
