/* Chooses the link that `welcome` gives a client to pass on to other players. It owns nothing. */
#pragma once

#include "common/base/buffer.h"
#include "common/net/address.h"

/* `client_address` is a session's. `local` is where the page is served, and may be read again.
 * This appends nothing if the address by which the client came is the best one to give out. */
void welcome_link_write(const char *public_url, const char *client_address, LocalAddresses *local,
                        Buffer *link);
