/* A UDP socket that listens on all of this computer's addresses, and tells which of them each
 * datagram was sent to. These are the Linux socket calls that ENet does not wrap. The caller owns
 * the socket. */
#pragma once

#include "common/base/buffer.h"
#include "common/net/address.h"

typedef struct {
    Bytes bytes;
    NetAddress sender;
    NetAddress local; /* the address that was asked, or for a broadcast the one to reply from */
    bool is_broadcast;
} Datagram;

/* Returns a non-blocking socket, or -1 with errno set. It fails if any socket has the port. */
int wildcard_socket_open(uint16_t port);

/* Lets another socket of this user be bound to one address on the wildcard socket's port. That
 * socket then gets the address's datagrams. Call this before binding it. */
bool wildcard_socket_share_port(int socket);

/* Reads the next datagram into `space`. Returns false if none is waiting. The port of `local` is
 * not set. */
bool wildcard_socket_read(int socket, void *space, size_t capacity, Datagram *datagram);

/* Sends a datagram to the sender of `request`, from its local address. Any UDP socket will do. */
void datagram_reply(int socket, const Datagram *request, Bytes reply);
