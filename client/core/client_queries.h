/* A Client's questions about the server's rooms and leaderboards. The Client owns the replies. */
#pragma once

#include "client/core/client_state.h"

/* Leads to EVENT_ROOM_LIST. It does nothing unless the client is online. */
void client_request_room_list(Client *client);

/* Each leads to EVENT_QUERY_REPLY, and may be called before the client is online. The first takes
 * any `ask_` message, without a token. The second takes an id or a path that the user gave, and
 * the `earlier` of `ask_leaderboard`. */
bool client_ask(Client *client, const Message *request, Error *err);
bool client_ask_leaderboard(Client *client, const char *id_or_path, uint32_t earlier, Error *err);

/* The rest is for the Client's other modules. */

void client_on_list_end(Client *client);

void client_on_query_reply(Client *client, const Message *reply);
