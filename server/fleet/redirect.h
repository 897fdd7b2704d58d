/* Tells clients about the other nodes, and sends them there. This module owns nothing. */
#pragma once

#include "server/fleet/claims.h"
#include "server/session/session.h"

/* Sends `nodes`, if this is a fleet and the client follows redirects. */
void redirect_send_nodes(const Fleet *fleet, const Session *session);

/* The same for a client that has no session, and is known to follow redirects. */
void redirect_write_nodes(const Fleet *fleet, Sender sender);

/* Sends a client that follows redirects to a node, and closes its connection. If `node` is NULL,
 * the client chooses one. The client repeats its unanswered requests there, so none of them may
 * have been begun. */
void redirect_session(Fleet *fleet, Session *session, const FleetNode *node);

/* Ends a session's connection because this node has lost its room, or is stopping. Any client then
 * connects again, and one that follows redirects goes straight to `node`, which may be NULL. */
void redirect_or_dismiss(Fleet *fleet, Session *session, const FleetNode *node);

/* Says why a client cannot have a claim here. `what` is "room" or "class". It returns false. */
bool redirect_error(const Fleet *fleet, ClaimId id, const char *what, Error *err);
