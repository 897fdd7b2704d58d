/* The work that the Server does as a node of a fleet, apart from placing rooms: reporting its load,
 * looking after the rooms that no node holds, and draining. This module owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* Makes the Server a node, though it has no lease yet. */
void node_init(Server *server);

/* Call it every lease_poll_ms, and whenever the fleet's database thread has finished a job. */
void node_poll(Server *server);

/* Stops all play, stores every room as it is, ends the lease, and sends the clients to the other
 * nodes. It has ended when the fleet's phase is NODE_GONE. */
void node_drain(Server *server);
