/* What a pilot sends, and when. Each adds to its outgoing frames if anything is due. */
#pragma once

#include "client/core/predict/netcode.h"

/* Inputs and confirmations. With neither to give, it sends nothing. */
void send_inputs_if_due(Netcode *netcode, double now);

/* Keeps the clock right while no snapshots do. These stand in for the link's keep-alives. */
void send_ping_if_due(Netcode *netcode, double now);
