/* HOST[:PORT] as a user types it. A plain value. */
#pragma once

#include "common/base/refusal.h"

typedef struct {
    char host[254]; /* lower case, and only characters that are safe in a file's name */
    uint16_t port;
    char text[262]; /* to show: without the default port */
} Address;

bool address_parse(const char *typed, Address *address, Refusal *why);
