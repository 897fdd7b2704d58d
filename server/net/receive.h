/* Turns a connection's packets into the lobby's messages. Handshakes are costly, so a tick spends
 * only so long on them, and the rest wait their turn. It works on what the gateway owns. */
#pragma once

#include "server/net/gateway.h"

/* Call first in each tick: goes on with errands that are done, and with handshakes that wait. */
void receive_begin_tick(Gateway *gateway);

/* Whether a datagram from that connection is to be read. Beyond its allowance they are dropped. */
bool receive_allows_datagram(Gateway *gateway, Connection *connection);
void receive_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet);

void receive_close_malformed(Connection *connection);
