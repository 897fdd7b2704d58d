/* Serves pages.h over HTTP, on the loop's thread, and does no work between requests. An Http stays
 * at one address, and borrows the gateway. The loop's owner closes its handles with the rest. */
#pragma once

#include "server/net/gateway.h"

typedef struct {
    struct MHD_Daemon *daemon;
    const Gateway *gateway;
    /* Called before each page is written, since a sleeping server has let its rooms go stale. */
    void (*refresh)(uv_loop_t *uv);
    uv_poll_t poll;
    uv_timer_t timeout;
} HttpServer;

/* Give it the two fields above the handles. With an empty address it does nothing. */
bool http_open(HttpServer *http, const char *address, uv_loop_t *uv, Error *err);

/* Once the loop has ended. */
void http_close(HttpServer *http);
