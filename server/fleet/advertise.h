/* Works out where clients reach this node. It owns nothing. */
#pragma once

#include "common/net/address.h"
#include "server/fleet/fleet.h"

/* Sets the node's address and URL. `bound` is where it listens. */
void advertise_node(const Settings *settings, NetAddress bound, bool has_web, FleetNode *node);
