/* Sends away connections that go too far: those that flood, and, while uploads and held messages
 * fill too much memory, the largest holders at the address that holds most. */
#pragma once

#include "server/net/connection.h"

/* Call a few times a second. */
void overload_disconnect(const Connections *all);
