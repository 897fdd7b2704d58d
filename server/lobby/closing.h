/* Closes a room for the host, who asks on the admin socket or with `close_room`. In a fleet, the
 * room may be on any node, or only in the database. Its members are removed at once, and it is
 * deleted when its round's results are stored. A class's game has no name, so it is never closed.
 * The Server owns the `close_room` requests that have not been answered. */
#pragma once

#include "server/lobby/server_state.h"

#define TASK_CLOSE "close"
#define TASK_CLOSE_LISTED "close_listed"

/* Its owner sets the first three fields, and the others start as zeroes. It must not move. */
typedef struct {
    Name name;               /* It becomes the name as the room spelt it. */
    const char *reason_text; /* what the members are told, which may be empty */
    bool includes_alone;     /* A game that is played alone may be closed too. */
    enum {
        CLOSING_NEW,
        CLOSING_ASKING,   /* the other nodes, in case one has the room in memory */
        CLOSING_CLAIMING, /* the stored room */
        CLOSING_NOTHING,  /* There is no such room. */
        CLOSED_HERE,
        CLOSED_ELSEWHERE,
    } stage;
    size_t member_count;
    bool is_stored; /* by the other node that closed it */
    uint32_t times_asked;
    FleetQuestion question;
    struct PendingClaim *claim;
} Closing;

/* Call this once a tick, until it returns true. It sets `err` if the room was not closed. */
bool closing_advance(Server *server, Closing *closing, Error *err);
void closing_free(Server *server, Closing *closing);

/* Does this node's part of another node's Closing. */
void closing_run_task(Server *server, NodeTask task, cJSON *answer);

/* Handles MSG_CLOSE_ROOM. */
void closing_on_request(Server *server, Session *session, const Message *request,
                        bool within_limit);

/* Call after each tick. It answers the requests whose rooms are gone from the database. */
void closing_poll(Server *server);
void closing_free_requests(Server *server);
