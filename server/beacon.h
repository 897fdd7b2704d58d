/* Answers programs that look for servers on the local network. It never speaks unasked, and never
 * to the internet. ENet's hook takes no context, so a process has one beacon. */
#pragma once

#include "server/gateway.h"

/* Borrows the gateway for as long as its host is serviced. */
void beacon_attach(Gateway *gateway);
