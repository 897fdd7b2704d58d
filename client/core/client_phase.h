/* Moves a Client between its phases as the server welcomes it, redirects it, goes silent or says
 * goodbye. After each login it sends again whatever has not been answered. The state is all in the
 * Client. */
#pragma once

#include "client/core/client_state.h"

void client_end_with_error(Client *client, const Error *err);

/* The client is online again only when nothing that it shows dates from before the outage. */
void client_finish_reconnecting(Client *client);

/* `link` is NULL while there is no connection. */
void client_update_phase(Client *client, const SecureLink *link);

void client_on_welcome(Client *client, const Message *welcome);

void client_on_goodbye(Client *client, const Message *goodbye);

void client_on_nodes(Client *client, const Message *nodes);
void client_on_redirect(Client *client, const Message *redirect);

/* A node may refuse only because it is full, or cannot reach the database. If so, this tries the
 * other nodes and returns true. A client that is in a room or class stays there meanwhile. */
bool client_try_other_nodes(Client *client, const Error *refusal);
