/* What the server prints on stdout when it is ready: where it listens, its key's fingerprint, and
 * how others can join. Programs read the first two lines. */
#pragma once

#include "server/net/gateway.h"

void banner_print(const Gateway *gateway);
