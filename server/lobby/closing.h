/* Closes a room for the host, who asks on the admin socket or with `close_room`. The Server owns
 * the requests whose replies wait for the disk. */
#pragma once

#include "server/lobby/server_state.h"

typedef struct {
    Name name; /* as the room spelt it */
    size_t member_count;
} ClosedRoom;

/* Removes the members at once, and deletes the room when its round's results are stored. They are
 * told `reason_text`, which may be empty. Returns false if no room has that name, which a class's
 * game never does. */
bool closing_close_room(Server *server, const Name *name, const char *reason_text,
                        ClosedRoom *closed);

/* Handles MSG_CLOSE_ROOM. */
void closing_on_request(Server *server, Session *session, const Message *request,
                        bool within_limit);

/* Call after each tick. It answers the requests whose rooms are gone from the database. */
void closing_poll(Server *server);
