/* Encodes the datagrams of LAN discovery, each a magic prefix and one frame. They use the game's
 * port, but are unencrypted and outside any connection, so nothing in them can be trusted. */
#pragma once

#include "common/codec/message.h"

/* Appends a request, padded to the size of the largest reply. */
bool discovery_write_request(Buffer *datagram, uint32_t token);

/* Appends a reply. Returns false if it is larger than the request was, since the server could then
 * be used to amplify traffic towards a spoofed address. */
bool discovery_write_reply(Buffer *datagram, const Message *here, size_t request_size);

/* The message points into the datagram. */
bool discovery_read(Bytes datagram, MessageType expected, Message *message);
