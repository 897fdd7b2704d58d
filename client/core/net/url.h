/* Parses and writes server addresses: HOST[:PORT] as a user types it, or an invitation,
 * ferry://HOST[:PORT]/ROOM. common/net/typed_address.h says which forms are read. A ServerUrl
 * is a plain value. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char host[254]; /* lower case, and only characters that are safe in a file's name */
    uint16_t port;
    char text[262]; /* for display; it omits the default port */
    bool is_invitation;
    char room[MAX_TYPED + 1]; /* empty unless an invitation names one */
} ServerUrl;

bool url_parse(const char *text, ServerUrl *address, Error *err);

/* Checks only the scheme. */
bool url_is_invitation(const char *typed);

void url_write_invitation(const ServerUrl *server, const char *room, Buffer *out);
