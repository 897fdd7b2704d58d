/* What the browser's WebSocket can do beyond common/net/transport.h. */
#pragma once

#include "client/core/net/url.h"
#include "common/net/transport.h"

/* Begins to connect to another node of the page's fleet. The caller destroys the transport, which
 * is NULL if no socket can be opened. */
Transport *websocket_connect_to_node(const ServerUrl *node);
