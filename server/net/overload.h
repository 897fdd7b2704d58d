/* Disconnects clients that overload the server: those that keep exceeding their rate limit and,
 * while uploads and deferred messages use too much memory, the largest users at the address that
 * uses the most. It owns nothing. */
#pragma once

#include "server/net/connection.h"

/* Call a few times a second. */
void overload_disconnect(const Connections *all);
