/* The server's event loop: it ticks while anyone is connected or the host has a command, sleeps on
 * the socket otherwise, reloads the host's scenes on SIGHUP, and ends on SIGINT or SIGTERM. It
 * borrows the gateway, and through it the lobby. */
#pragma once

#include "server/net/gateway.h"
#include "server/scenes/scene_dir.h"

/* Calls `ready` once signals are being caught. Returns after the clients have been told. */
bool loop_run(Gateway *gateway, SceneDir *scene_dir, const char *folder,
              void (*ready)(const Gateway *gateway), Error *err);

/* The clock by which it sets the lobby's time. */
uint64_t loop_now_ms(void);
