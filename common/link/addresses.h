/* The addresses at which a server on this computer can be reached. A plain value. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_OWN_ADDRESSES = 4 };

typedef struct {
    char texts[MOST_OWN_ADDRESSES][24]; /* as one would type them: without the default port */
    size_t count;                       /* at least 1 */
    bool only_loopback;
} OwnAddresses;

/* `bound` is the dotted address that the server listens on. */
OwnAddresses own_addresses(const char *bound, uint16_t port);
