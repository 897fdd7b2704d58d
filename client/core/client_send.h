/* What a Client sends out: messages to the server, through its send queue, and events to its
 * listener. Messages are dropped unless it is logged in. Nothing here keeps its arguments. */
#pragma once

#include "client/core/client_state.h"

void client_emit(Client *client, Event event);

/* Returns NULL unless the client is logged in. */
SecureLink *client_usable_link(const Client *client);

void client_flush_send_queue(Client *client);

void client_send_frames(Client *client, const Buffer *frames);

void client_send_empty_message(Client *client, MessageType type);
