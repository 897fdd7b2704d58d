/* Keeps a node's rooms and classes in step with its claims: it finds the node for each join, gives
 * up whatever has been lost, and releases whatever has left memory. Outside a fleet, every join is
 * served here. This module owns nothing. */
#pragma once

#include "server/fleet/claims.h"
#include "server/lobby/server_state.h"

/* Starts to claim the room that a `join` asks for. While it is PLACE_PENDING, the join must wait.
 */
Placement placement_of_join(Server *server, const Session *session, const Message *join);

/* Answers a join that is not PLACE_HERE. Returns true if it has redirected the client, which ends
 * the connection, and otherwise sets `err`. */
bool placement_redirect_join(Server *server, Session *session, const Message *join, Error *err);

/* True if a game played alone, which this node does not hold, has that name. */
bool placement_is_name_in_use(const Server *server, const Name *name);

/* Call it every lease_poll_ms, whether or not the server is ticking. */
void placement_poll(Server *server);
