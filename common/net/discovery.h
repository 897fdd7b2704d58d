/* The datagrams by which servers are found on a local network. They share the game's port, outside
 * ENet and unencrypted, so nothing in them is to be trusted. Each is a mark and one frame. */
#pragma once

#include "common/codec/message.h"

/* Appends a question, padded so that any answer fits within its size. */
bool discovery_write_request(Buffer *datagram, uint32_t token);

/* Appends a `here`, but only if it is no larger than the question was: otherwise a forged sender
 * could use a server to multiply traffic. */
bool discovery_write_reply(Buffer *datagram, const Message *here, size_t request_size);

/* The message points into the datagram. */
bool discovery_read(Bytes datagram, MessageType expected, Message *message);
