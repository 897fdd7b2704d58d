/* The server's event loop: it ticks while anyone is connected, sleeps on the socket otherwise, and
 * ends on SIGINT or SIGTERM. It borrows the gateway, and through it the lobby. */
#pragma once

#include "server/gateway.h"

/* Calls `ready` once signals are being caught. Returns after the clients have been told. */
bool loop_run(Gateway *gateway, void (*ready)(const Gateway *gateway), Refusal *why);
