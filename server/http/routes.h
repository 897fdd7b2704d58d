/* What each HTTP route says. They read the gateway and its lobby, and append to the caller's
 * buffer. */
#pragma once

#include "server/net/gateway.h"

typedef struct {
    const char *path, *content_type;
    /* Gives the status. */
    unsigned (*write)(const Gateway *gateway, Buffer *body);
} HttpRoute;

/* NULL if there is none at that path. */
const HttpRoute *http_find_route(const char *path);
