/* The web server: serves the page over TCP at the gateway's address, and hands each WebSocket to
 * the gateway. A request takes one path:
 *
 *   http/daemon.c (limits) -> server.c -> request.c (checks, routes) -> response.c, or the upgrade
 *
 * A WebServer must not move, and borrows the gateway. The loop's owner closes its handles. */
#pragma once

#include "server/http/daemon.h"
#include "server/net/gateway.h"
#include "server/web/site.h"

/* Its owner sets the first two fields, and the others start as zeroes. */
typedef struct {
    Gateway *gateway;
    void (*wake)(uv_loop_t *uv); /* must start the ticks, which read the WebSockets */

    bool is_listening;
    Error problem; /* why it is not, although the settings ask for it */
    HttpDaemon daemon;
    Site site;
    size_t sockets, max_sockets; /* WebSockets, and how many there are descriptors for */
    bool has_served;             /* since memory was last given back */
    bool has_warned_of_proxy;
} WebServer;

/* Call this when the gateway is open, and before its socket is watched: to find a port number that
 * is free for both, it may open the gateway again. A TCP port that is taken is a failure only if
 * there is no UDP either. */
bool web_open(WebServer *web, uv_loop_t *uv, Error *err);

/* Call this when the ticks stop. It gives back the memory that page loads have used. */
void web_rest(WebServer *web);

/* Call this after the loop has ended. It frees the gateway, which gives back its WebSockets. */
void web_close(WebServer *web);
