/* The server's event loop. It ticks while anyone is connected or an admin command is running, and
 * otherwise sleeps on the socket. SIGHUP reloads the scene folder, and SIGINT or SIGTERM ends the
 * loop. It owns the HTTP and admin servers, and borrows the gateway and the scene folder. */
#pragma once

#include "server/net/gateway.h"
#include "server/scenes/scene_dir.h"

/* Prints the banner once signals are being caught, and returns when the server has stopped. */
bool loop_run(Gateway *gateway, SceneDir *scene_dir, const char *folder, Error *err);

/* The monotonic clock that the loop passes to server_set_time. */
uint64_t loop_now_ms(void);
