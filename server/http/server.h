/* The monitoring port: /healthz, /rooms and /metrics over HTTP, served on the event loop's thread.
 * An HttpServer must not move, and borrows the gateway. The loop's owner closes its handles. */
#pragma once

#include "server/http/daemon.h"
#include "server/net/gateway.h"

typedef struct {
    const Gateway *gateway;
    /* Is called before each response, because a sleeping server has not expired seats or rooms. */
    void (*refresh)(uv_loop_t *uv);
    HttpDaemon daemon;
} HttpServer;

/* Set `gateway` and `refresh` first. With an empty address, this does nothing. */
bool http_open(HttpServer *http, const char *address, uv_loop_t *uv, Error *err);

/* Call this after the loop has ended. */
void http_close(HttpServer *http);
