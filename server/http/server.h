/* Serves pages.h over HTTP, on the loop's thread, and does no work between requests. An Http stays
 * at one address, and borrows the gateway. The loop's owner closes its handles with the rest. */
#pragma once

#include "server/net/gateway.h"

typedef struct {
    struct MHD_Daemon *daemon;
    const Gateway *gateway;
    /* Called before each page is written, since a sleeping server has let its rooms go stale. */
    void (*bring_up_to_date)(uv_loop_t *uv);
    uv_poll_t poll;
    uv_timer_t timeout;
} Http;

/* Give it the two fields above the handles. With an empty address it does nothing. */
bool http_open(Http *http, const char *address, uv_loop_t *uv, Refusal *why);

/* Once the loop has ended. */
void http_close(Http *http);
