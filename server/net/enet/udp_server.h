/* The server's Transport over UDP: binds the port, limits requests to connect, and answers LAN
 * discovery. The caller destroys the transport, which borrows the Server.
 *
 * Clients and NAT routers accept a reply only from the address that they asked, and ENet cannot
 * choose the address that it sends from. So a server that listens on 0.0.0.0 opens an ENet host for
 * each of its addresses when a client first asks there, and closes it when the last has left. */
#pragma once

#include "common/net/transport.h"
#include "server/lobby/server.h"

/* Binds the first of the IPv4 addresses that is this computer's. :: stands for 0.0.0.0. */
Transport *udp_server_create(const Server *server, const AddressList *choices, Error *err);
