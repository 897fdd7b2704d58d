/* Reads this computer's default IPv4 route from Linux. The result is a plain value. */
#pragma once

#include <net/if.h>
#include <stdint.h>

typedef struct {
    char interface[IF_NAMESIZE];
    uint32_t gateway, source; /* in network byte order, or 0 if the route names none */
} DefaultRoute;

/* Returns the route that the system prefers, or all zeroes if there is none. */
DefaultRoute default_route(void);
