/* The server's Transport over UDP: binds the port, limits requests to connect, and answers LAN
 * discovery. The caller destroys the transport, which borrows the Server. */
#pragma once

#include "common/net/transport.h"
#include "server/lobby/server.h"

Transport *udp_server_create(const Server *server, Error *err);
